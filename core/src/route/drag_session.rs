//! Finds what a dragged payload is over: the target that accepts it, and the scroller whose edge it is near.

use glam::Vec2;

use super::{Hit, HitTest};
use crate::geometry::Axis;
use crate::style::Position;
use crate::tree::{NodeId, Tree};

/// Scrolling begins this far inside a scroller's edge, in logical pixels.
const EDGE: f32 = 32.0;
/// It goes on this far outside, since a hand overshoots.
const OVERSHOOT: f32 = 64.0;
/// In logical pixels a second, where it begins and at the edge.
const SLOWEST: f32 = 60.0;
const FASTEST: f32 = 900.0;

#[derive(Default)]
pub(super) struct DropTracker {
    last_scrolled: Option<NodeId>,
}

impl DropTracker {
    pub(super) fn update(&mut self, tree: &mut Tree, screen: &dyn HitTest, pointer: Vec2, hit: Option<Hit>) {
        let target = hit.and_then(|hit| target_around(tree, hit.node));
        tree.move_drag_session(
            pointer,
            target.map(|(id, owner)| (id, screen.to_local(tree, owner, pointer))),
        );

        let under = || hit.into_iter().flat_map(|hit| tree.containers(hit.node));
        let scrolling = self.last_scrolled.into_iter().chain(under()).find_map(|id| {
            let speed = speed(tree, screen, id, pointer)?;
            Some((id, speed))
        });
        let innermost =
            under().find(|&id| tree.nodes[id].scroll.as_ref().is_some_and(|s| s.range != Vec2::ZERO));
        self.last_scrolled = scrolling.map(|(id, _)| id).or(innermost);
        tree.edge_scroll = scrolling;
    }
}

/// The innermost node whose code accepts the payload, with its box.
fn target_around(tree: &Tree, hit: NodeId) -> Option<(NodeId, NodeId)> {
    let path: Vec<NodeId> = tree.path_from(hit).collect();
    tree.listeners()
        .filter(|(_, owner, subscriptions)| subscriptions.accepts_drop && tree.nodes[*owner].is_enabled())
        .filter_map(|(id, owner, _)| Some((path.iter().position(|id| *id == owner)?, id, owner)))
        .min()
        .map(|(_, id, owner)| (id, owner))
}

/// How fast a scroller moves with the pointer where it is, if it does.
fn speed(tree: &Tree, screen: &dyn HitTest, id: NodeId, pointer: Vec2) -> Option<Vec2> {
    let node = tree.nodes.get(id)?;
    let (mut viewport, header) = (node.viewport(), node.scroll.as_ref()?.bar_top);
    viewport.min.y += header;
    let local = screen.to_local(tree, id, pointer);
    let (from_start, from_end) = (local - viewport.min, viewport.max - local);
    let inside = from_start.min(from_end);
    let along = |axis: Axis| {
        let (axis, mut speed) = (axis.index(), Vec2::ZERO);
        let edge = EDGE.min(viewport.size()[axis] / 4.0);
        if (-OVERSHOOT..edge).contains(&inside[axis]) && inside[1 - axis] >= 0.0 {
            let depth = (1.0 - inside[axis] / edge).min(1.0);
            let size = SLOWEST + (FASTEST - SLOWEST) * depth * depth;
            speed[axis] = size.copysign(from_start[axis] - from_end[axis]);
        }
        if tree.can_scroll(id, speed) { speed } else { Vec2::ZERO }
    };
    // What is dragged from a header, as a column is, stays at the top edge all the way.
    let source = tree.nodes[tree.drag_session.scope].parent;
    let part = source.and_then(|source| {
        tree.containers(source).find(|&part| tree.nodes[part].layout_box.container == Some(id))
    });
    let is_from_header =
        header > 0.0 && part.is_some_and(|part| tree.nodes[part].layout.position == Position::Sticky);
    Some(along(Axis::X) + if is_from_header { Vec2::ZERO } else { along(Axis::Y) })
        .filter(|speed| *speed != Vec2::ZERO)
}
