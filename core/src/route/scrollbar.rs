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

/// The thumb, if a point on a scrollbar is on it. Otherwise which way the point is from it.
pub(super) fn thumb_at(
    tree: &Tree,
    screen: &dyn HitTest,
    (scroller, axis): (NodeId, Axis),
    position: Vec2,
) -> Option<Result<Thumb, f32>> {
    let (bar, along) = (tree.nodes[scroller].scrollbar(axis)?, axis.index());
    let grip = (screen.to_local(tree, scroller, position) - bar.shift)[along];
    let is_on_thumb = (bar.thumb.min[along]..=bar.thumb.max[along]).contains(&grip);
    Some(if is_on_thumb { Ok(Thumb { scroller, axis, grip }) } else { Err(grip - bar.thumb.min[along]) })
}

/// Grabs the thumb, or scrolls a page towards the pointer.
pub(super) fn press(
    tree: &mut Tree,
    screen: &dyn HitTest,
    scroller: NodeId,
    axis: Axis,
    position: Vec2,
) -> Option<Thumb> {
    let thumb = thumb_at(tree, screen, (scroller, axis), position)?;
    if let Err(way) = thumb {
        let page = (tree.nodes[scroller].viewport().size()[axis.index()] * PAGE).copysign(way);
        tree.scroll_by(scroller, Vec2::AXES[axis.index()] * page);
    }
    thumb.ok()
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
