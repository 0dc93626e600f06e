//! The harness as a screen reader.

use accesskit::{ActionRequest, TreeUpdate};
use tilepane_core::semantics::{self, Semantics};
use tilepane_core::style::Role;
use tilepane_core::tree::Tree;

use super::dump::describe;
use super::harness::Harness;
use super::trace::Detail;

/// The controls and pictures that a screen reader has nothing to call.
pub(super) fn nameless(tree: &Tree) -> impl Iterator<Item = Semantics> {
    semantics::collect(tree).into_iter().filter(|widget| {
        // A table's rows and cells may be blank.
        let is_content = matches!(widget.role, Role::Label | Role::Row | Role::Cell);
        let needs_name = (tree.nodes[widget.node].is_control() && !is_content) || widget.role == Role::Image;
        needs_name && semantics::spoken_name(tree, widget.node).trim().is_empty()
    })
}

impl<S> Harness<'_, S> {
    /// Checks that a screen reader has something to call every control and every picture.
    ///
    /// # Panics
    /// If some have no name. The message lists them, each with its place in the source.
    #[track_caller]
    pub fn assert_all_named(&mut self) {
        let driver = self.caught_up().driver();
        let tree = &driver.tree;
        let list: String = nameless(tree)
            .map(|widget| format!("\n  {} at {}", describe(driver, &widget), tree.nodes[widget.node].site()))
            .collect();
        assert!(list.is_empty(), "these have no name. Give each a `.name(..)`:{list}");
    }

    /// What a screen reader would be sent: the whole tree at the first call, and then what has changed since the
    /// last, if anything. Until the first call no work is done for one.
    pub fn accessibility_update(&mut self) -> Option<TreeUpdate> {
        let driver = self.caught_up().driver_mut();
        driver.access_tree.get_or_insert_default();
        driver.accessibility_update()
    }

    /// Forgets that a screen reader listens, so that the next update is the whole tree again.
    pub fn disconnect_screen_reader(&mut self) {
        self.session_mut().driver_mut().stop_describing();
    }

    /// Delivers a screen reader's request for a node of the last [update](Self::accessibility_update).
    #[track_caller]
    pub fn accessibility_action(&mut self, request: ActionRequest) {
        let session =
            self.act("Ask for {} as a screen reader", Detail::Name(format!("{:?}", request.action)));
        session.driver_mut().push_request(request);
        session.send([]);
    }
}
