//! Turns the moves of several fingers, or a touchpad's report, into a pinch.

use glam::Vec2;

use super::HitTest;
use super::pointer::wants;
use crate::input::{Mods, Pinch};
use crate::style::Interest;
use crate::tree::{NodeId, Signals, Tree};

/// The turn of the wheel that counts as doubling the distance between the fingers.
const DOUBLING_TURN: f32 = 240.0;
/// Fingers that are nearer to their centre than this say nothing of a scale or an angle.
const LEAST_RADIUS: f32 = 2.0;

fn report(tree: &mut Tree, id: NodeId, pinch: Pinch) {
    if pinch.center.is_finite()
        && pinch.pan.is_finite()
        && pinch.scale.is_normal()
        && pinch.rotation.is_finite()
    {
        tree.dismiss_tooltip();
        tree.dismiss_menus(Some(id));
        tree.gesture.pinches.push((id, pinch));
        tree.signal(id, Signals::PINCHED);
    }
}

/// Windows reports a touchpad's pinch as Control with the wheel. A widget that tracks the wheel sees to that itself.
pub(super) fn of_wheel(tree: &Tree, delta: Vec2) -> Option<f32> {
    let taker = tree.hovered.iter().find(|&&id| wants(tree, id, Interest::PINCH | Interest::WHEEL))?;
    (tree.mods == Mods::CTRL && !wants(tree, *taker, Interest::WHEEL))
        .then(|| (-delta.y / DOUBLING_TURN).clamp(-32.0, 32.0).exp2())
}

/// Says whether anything under the pointer takes pinches.
pub(super) fn at_pointer(
    tree: &mut Tree,
    screen: &dyn HitTest,
    pointer: Option<Vec2>,
    scale: f32,
    rotation: f32,
) -> bool {
    let taker = tree.hovered.iter().copied().find(|&id| wants(tree, id, Interest::PINCH));
    let Some((id, pointer)) = taker.zip(pointer) else { return false };
    report(tree, id, Pinch { center: screen.to_local(tree, id, pointer), pan: Vec2::ZERO, scale, rotation });
    true
}

/// `moves` has where each finger on a node was in the window, and where it is.
pub(super) fn by_fingers(tree: &mut Tree, screen: &dyn HitTest, id: NodeId, moves: &[[Vec2; 2]]) {
    if !wants(tree, id, Interest::PINCH) || moves.iter().all(|[from, to]| from == to) {
        return;
    }
    let count = moves.len() as f32;
    let [from, to] = [0, 1].map(|end| moves.iter().map(|ends| ends[end]).sum::<Vec2>() / count);
    let (mut radii, mut turn) = (Vec2::ZERO, 0.0);
    for [before, after] in moves.iter().map(|[before, after]| [*before - from, *after - to]) {
        let both = Vec2::new(before.length(), after.length());
        if both.min_element() >= LEAST_RADIUS {
            radii += both;
            // A finger near the centre turns a lot for a small move, so it counts for less.
            turn += before.perp_dot(after).atan2(before.dot(after)) * both.x;
        }
    }
    let (scale, rotation) =
        if radii.x > 0.0 { (radii.y / radii.x, (turn / radii.x).to_degrees()) } else { (1.0, 0.0) };
    let locate = |point| {
        tree.nodes[id].layout_box.container.map_or(point, |frame| screen.to_local(tree, frame, point))
    };
    report(
        tree,
        id,
        Pinch { center: screen.to_local(tree, id, to), pan: locate(to) - locate(from), scale, rotation },
    );
}
