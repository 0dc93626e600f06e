//! A client of the harness's AccessKit tree, built on the library that the platform adapters use.

use std::fmt::Write;

use accesskit_consumer::{NodeRef, Tree, TreeChangeHandler};
use tilepane::accesskit::{Action, ActionData, ActionRequest, Role, TreeId};
use tilepane::testing::Harness;

pub(crate) struct ScreenReader(Tree);

struct Deaf;

impl TreeChangeHandler for Deaf {
    fn node_added(&mut self, _: &NodeRef) {}
    fn node_updated(&mut self, _: &NodeRef, _: &NodeRef) {}
    fn focus_moved(&mut self, _: Option<&NodeRef>, _: Option<&NodeRef>) {}
    fn node_removed(&mut self, _: &NodeRef) {}
}

fn all(node: NodeRef) -> Vec<NodeRef> {
    [node].into_iter().chain(node.children().flat_map(all)).collect()
}

impl ScreenReader {
    pub(crate) fn connect<S>(app: &mut Harness<S>) -> Self {
        app.disconnect_screen_reader();
        Self(Tree::new(app.accessibility_update().unwrap(), true))
    }

    /// Takes what has changed, and returns the number of nodes in it.
    pub(crate) fn listen<S>(&mut self, app: &mut Harness<S>) -> usize {
        let Some(update) = app.accessibility_update() else { return 0 };
        let count = update.nodes.len();
        self.0.update_and_process_changes(update, &mut Deaf);
        count
    }

    #[track_caller]
    pub(crate) fn get(&self, name: &str) -> NodeRef<'_> {
        let is_named = |node: &NodeRef| match node.role() {
            Role::Label => node.value().as_deref() == Some(name),
            _ => node.label().as_deref() == Some(name),
        };
        let found = all(self.0.state().root()).into_iter().find(is_named);
        found.unwrap_or_else(|| panic!("there is no {name:?} in\n{}", self.dump()))
    }

    pub(crate) fn ask<S>(
        &mut self,
        app: &mut Harness<S>,
        name: &str,
        action: Action,
        data: Option<ActionData>,
    ) {
        let target_node = self.get(name).locate().0;
        app.accessibility_action(ActionRequest { action, target_tree: TreeId::ROOT, target_node, data });
        self.listen(app);
    }

    /// The run of a widget's text that starts with these words.
    #[track_caller]
    pub(crate) fn run(&self, widget: &str, start: &str) -> NodeRef<'_> {
        let is_it = |node: &NodeRef| {
            node.role() == Role::TextRun && node.data().value().is_some_and(|text| text.starts_with(start))
        };
        all(self.get(widget))
            .into_iter()
            .find(is_it)
            .unwrap_or_else(|| panic!("no run starts with {start:?}"))
    }

    /// All that it knows, without the ids, which depend on the order that nodes came in.
    pub(crate) fn dump(&self) -> String {
        let mut text = String::new();
        for node in all(self.0.state().root()) {
            let mut data = node.data().clone();
            data.clear_children();
            data.clear_active_descendant();
            data.clear_next_on_line();
            data.clear_previous_on_line();
            data.clear_text_selection();
            let selection = node
                .text_selection()
                .map(|range| [range.start(), range.end()].map(|end| end.to_global_usv_index()));
            let indent = "  ".repeat(node.index_path().len());
            let active = node.active_descendant().map(|active| active.index_path());
            writeln!(text, "{indent}{data:?} {selection:?} {active:?} {}", node.is_focused()).unwrap();
        }
        text
    }
}
