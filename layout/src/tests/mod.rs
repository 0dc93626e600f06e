//! The place and order passes and hit tests, on trees that are built with `core` alone.

mod hits;
mod model;
mod order;
mod place;

use tilepane_core::glam::Vec2;
use tilepane_core::host::{HostInput, HostOutput};
use tilepane_core::text::Fonts;
use tilepane_core::tree::{Dirty, NodeId, Tree};
use tilepane_core::{Element, FrameStats, Interactive, Styled, Ui, run_view};

use crate::{Flow, Placement};

struct Window {
    tree: Tree,
    flow: Flow,
    placement: Placement,
}

impl Window {
    const SIZE: Vec2 = Vec2::new(400.0, 300.0);

    fn new(scale: f32) -> Self {
        let mut tree = Tree::new(Fonts::bundled(), || {});
        tree.set_viewport(Self::SIZE, scale);
        Self { tree, flow: Flow::default(), placement: Placement::default() }
    }

    /// Runs the passes up to order, and returns their work.
    fn show(&mut self, view: impl FnOnce(&mut Ui)) -> FrameStats {
        let Self { tree, flow, placement } = self;
        let (mut input, mut output) = (HostInput::<()>::default(), HostOutput::<()>::default());
        run_view(tree, Vec::new(), &mut input, &mut output, |ui| _ = Element::new().show(ui, view));
        tree.restyle();
        let queued = tree.take_dirty(Dirty::LAYOUT);
        let layout = tree.run_pass(|tree, stats| flow.update(tree, queued, stats));
        tree.accept_layout(layout);
        tree.accept_run();
        let removed = std::mem::take(&mut tree.changes.removed);
        flow.forget(tree, &removed);
        placement.forget(&removed);
        tree.apply_scroll_requests(crate::sticky_offset);
        let changes = tree.take_dirty(Dirty::PLACING);
        tree.run_pass(|tree, stats| placement.update(tree, flow, changes, stats));
        std::mem::take(&mut tree.stats)
    }

    fn name(&self, id: NodeId) -> String {
        tilepane_core::semantics::name(&self.tree, id)
    }

    fn find(&self, name: &str) -> NodeId {
        self.tree.nodes.keys().find(|&id| self.name(id) == name).expect("no box has that name")
    }
}

#[track_caller]
fn block(name: impl std::fmt::Display, width: f32, height: f32) -> Element {
    Element::new().key(name.to_string()).name(name).size(width, height).shrink(0)
}

#[track_caller]
fn empty(element: Element, ui: &mut Ui) {
    element.show(ui, |_| {});
}
