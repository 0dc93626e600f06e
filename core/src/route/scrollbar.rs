//! Presses on a scrollbar, and drags of its thumb.

use glam::Vec2;

use super::HitTest;
use super::keyboard::PAGE;
use crate::geometry::Axis;
use crate::tree::{NodeId, Tree};

/// A thumb that the pointer holds.
#[derive(Clone, Copy)]
pub(super) struct Thumb {
    pub(super) scroller: NodeId,
    pub(super) axis: Axis,
    /// The distance along the axis from the thumb's shift to the pointer.
    grip: f32,
}

/// Grabs the thumb, or scrolls a page towards the pointer.
pub(super) fn press(
    tree: &mut Tree,
    screen: &dyn HitTest,
    scroller: NodeId,
    axis: Axis,
    position: Vec2,
) -> Option<Thumb> {
    let (bar, along) = (tree.nodes[scroller].scrollbar(axis)?, axis.index());
    let grip = (screen.to_local(tree, scroller, position) - bar.shift)[along];
    if (bar.thumb.min[along]..=bar.thumb.max[along]).contains(&grip) {
        return Some(Thumb { scroller, axis, grip });
    }
    let mut page = Vec2::ZERO;
    page[along] =
        (tree.nodes[scroller].viewport().size()[along] * PAGE).copysign(grip - bar.thumb.min[along]);
    tree.scroll_by(scroller, page);
    None
}

impl Thumb {
    pub(super) fn drag(self, tree: &mut Tree, screen: &dyn HitTest, position: Vec2) {
        let Self { scroller, axis, grip } = self;
        if let Some(bar) = tree.nodes.get(scroller).and_then(|node| node.scrollbar(axis)) {
            let shift = screen.to_local(tree, scroller, position)[axis.index()] - grip;
            tree.scroll_to_share(scroller, axis, f64::from(shift / bar.travel));
        }
    }
}
