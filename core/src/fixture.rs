//! A tree with a view and no later pass, for testing route, build and style by themselves.

use std::time::Duration;

use crate::host::{HostInput, HostOutput};
use crate::text::Fonts;
use crate::tree::{Dirty, Node, NodeId, Tree};
use crate::{Element, Interactive, Ui, run_view, semantics};

pub(crate) type View<S> = fn(&mut S, &mut Ui);

pub(crate) struct Fixture<S> {
    pub(crate) tree: Tree,
    pub(crate) state: S,
    pub(crate) view: View<S>,
}

/// A box that a test can find.
pub(crate) fn named(name: impl std::fmt::Display) -> Element {
    Element::new().name(name)
}

/// Runs `view` once, inside a root box.
pub(crate) fn run<S>(tree: &mut Tree, state: &mut S, view: View<S>) {
    let (mut input, mut output) = (HostInput::<()>::default(), HostOutput::<()>::default());
    run_view(tree, Vec::new(), &mut input, &mut output, |ui| {
        _ = named("root").show(ui, |ui| view(state, ui))
    });
}

impl<S> Fixture<S> {
    /// It starts settled.
    pub(crate) fn new(state: S, view: View<S>) -> Self {
        let mut fixture = Self { tree: Tree::new(Fonts::bundled(), || ()), state, view };
        fixture.settle();
        fixture
    }

    /// Changes the state, and runs only the build pass. The counters and the queues then show just that.
    pub(crate) fn build(&mut self, change: impl FnOnce(&mut S)) {
        self.forget_work();
        change(&mut self.state);
        run(&mut self.tree, &mut self.state, self.view);
    }

    /// Builds and styles until the view is at rest, and accepts the result.
    pub(crate) fn settle(&mut self) {
        loop {
            while self.tree.wants_run() {
                run(&mut self.tree, &mut self.state, self.view);
            }
            self.tree.restyle();
            self.tree.grant_focus_request();
            if !self.tree.wants_run() {
                return self.tree.accept_run();
            }
        }
    }

    /// Sets the clock, and settles.
    pub(crate) fn settle_at(&mut self, now: Duration) {
        self.forget_work();
        self.tree.advance_clock(now);
        self.settle();
    }

    /// Clears the counters, and the queues of the passes that are absent.
    pub(crate) fn forget_work(&mut self) {
        self.tree.stats = Default::default();
        self.tree.take_dirty(Dirty::all() - Dirty::STYLE);
    }

    pub(crate) fn find(&self, name: &str) -> Option<NodeId> {
        self.tree.nodes.keys().find(|&id| self.name(id) == name)
    }

    #[track_caller]
    pub(crate) fn id(&self, name: &str) -> NodeId {
        self.find(name).unwrap_or_else(|| panic!("no node is called {name:?}"))
    }

    #[track_caller]
    pub(crate) fn node(&self, name: &str) -> &Node {
        &self.tree.nodes[self.id(name)]
    }

    pub(crate) fn name(&self, id: NodeId) -> String {
        semantics::name(&self.tree, id)
    }

    /// The names of the nodes that have any of these bits, sorted.
    pub(crate) fn dirty(&self, bits: Dirty) -> Vec<String> {
        let nodes = self.tree.nodes.iter().filter(|(_, node)| node.dirty.intersects(bits));
        let mut names: Vec<String> = nodes.map(|(id, _)| self.name(id)).collect();
        names.sort();
        names
    }
}
