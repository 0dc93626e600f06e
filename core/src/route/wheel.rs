use std::time::Duration;

use glam::{Vec2, Vec2Swizzles};

use crate::input::Mods;
use crate::style::Interest;
use crate::tree::{NodeId, Signals, Tree};

/// Turns closer together than this are one gesture.
const GESTURE_PAUSE: Duration = Duration::from_millis(400);

/// Keeps a gesture with the scroller where it began, so that one passing under the pointer cannot steal it.
#[derive(Default)]
pub(super) struct Wheel {
    /// The target, and the time of the last turn.
    latch: Option<(NodeId, Duration)>,
}

fn tracks_wheel(tree: &Tree, id: NodeId) -> bool {
    let node = &tree.nodes[id];
    node.behavior.interest.contains(Interest::WHEEL) && node.is_enabled()
}

impl Wheel {
    pub(super) fn has_target(&self) -> bool {
        self.latch.is_some()
    }

    /// The widget that took the last turn for itself.
    pub(super) fn tracker(&self, tree: &Tree) -> Option<NodeId> {
        self.latch.map(|(id, _)| id).filter(|&id| tracks_wheel(tree, id))
    }

    pub(super) fn release(&mut self) {
        self.latch = None;
    }

    pub(super) fn turn(
        &mut self,
        tree: &mut Tree,
        delta: Vec2,
        samples: Vec<Vec2>,
        move_by: fn(&mut Tree, NodeId, Vec2),
    ) {
        tree.dismiss_tooltip();
        let scroll = if tree.mods == Mods::SHIFT && delta.x == 0.0 { delta.yx() } else { delta };
        let continues = |&(id, last): &(NodeId, Duration)| {
            let Some(node) = tree.nodes.get(id).filter(|_| tree.now() - last < GESTURE_PAUSE) else {
                return false;
            };
            tracks_wheel(tree, id)
                || node.scroll.as_ref().is_some_and(|state| state.range * scroll != Vec2::ZERO)
        };
        let target = self.latch.filter(continues).map(|(id, _)| id).or_else(|| {
            let mut around = tree.containers(*tree.hovered.first()?);
            around.find(|&id| tracks_wheel(tree, id) || tree.can_scroll(id, scroll))
        });
        self.latch = target.map(|id| (id, tree.now()));
        // A menu stays where it opened, so it would be left behind.
        if target.is_some() {
            tree.dismiss_menus(target);
        }
        match target {
            Some(id) if tracks_wheel(tree, id) => {
                (tree.gesture.wheel, tree.gesture.wheel_samples) = (delta, samples);
                tree.signal(id, Signals::WHEEL);
            }
            Some(id) => move_by(tree, id, scroll),
            None => {}
        }
    }
}
