//! Where a turn of the wheel goes.

use std::time::Duration;

use glam::{Vec2, Vec2Swizzles};

use crate::input::Mods;
use crate::tree::{NodeId, Scroll, Signals, Tree, Turn};

/// Turns closer together than this are one gesture.
const GESTURE_PAUSE: Duration = Duration::from_millis(400);

/// What a box does with the wheel.
#[derive(Clone, Copy)]
pub enum WheelUse<'a> {
    /// Its view takes the turns.
    Tracks,
    /// It scrolls.
    Scrolls(&'a Scroll),
}

/// Keeps a gesture with the scroller where it began, so that one passing under the pointer cannot steal it.
#[derive(Clone, Copy, Default)]
pub struct WheelLatch {
    /// The target, and the time of the last turn.
    latch: Option<(NodeId, Duration)>,
}

/// How far a turn of the wheel scrolls: Shift turns it sideways.
pub fn scroll_delta(delta: Vec2, mods: Mods) -> Vec2 {
    if mods == Mods::SHIFT && delta.x == 0.0 { delta.yx() } else { delta }
}

fn use_in(tree: &Tree, id: NodeId) -> Option<WheelUse<'_>> {
    let node = tree.nodes.get(id).filter(|node| !node.is_hidden())?;
    if node.tracks_wheel() { Some(WheelUse::Tracks) } else { node.scroll.as_deref().map(WheelUse::Scrolls) }
}

impl WheelLatch {
    /// Ends the gesture, as when the pointer moves.
    pub fn release(&mut self) {
        self.latch = None;
    }

    /// The box that takes a turn: the gesture's, or else the first `around` the pointer that can use it.
    pub fn target<'a>(
        &mut self,
        (delta, now): (Vec2, Duration),
        mut around: impl Iterator<Item = NodeId>,
        use_of: impl Fn(NodeId) -> Option<WheelUse<'a>>,
    ) -> Option<NodeId> {
        let takes = |id, scrolls: &dyn Fn(&Scroll) -> bool| match use_of(id) {
            Some(WheelUse::Scrolls(scroll)) => scrolls(scroll),
            other => other.is_some(),
        };
        let latched = self.latch.filter(|&(id, last)| {
            now.saturating_sub(last) < GESTURE_PAUSE
                && takes(id, &|scroll| scroll.range * delta != Vec2::ZERO)
        });
        let target = latched
            .map(|(id, _)| id)
            .or_else(|| around.find(|&id| takes(id, &|scroll| scroll.can_scroll(delta))));
        self.latch = target.map(|id| (id, now));
        target
    }

    pub(super) fn has_target(&self) -> bool {
        self.latch.is_some()
    }

    /// What the gesture that is under way goes to.
    pub(super) fn latched(&self, tree: &Tree) -> Option<NodeId> {
        let is_fresh = |&(_, last): &_| tree.now().saturating_sub(last) < GESTURE_PAUSE;
        self.latch.filter(is_fresh).map(|(id, _)| id).filter(|&id| use_in(tree, id).is_some())
    }

    /// The widget that took the last turn for itself.
    pub(super) fn tracker(&self, tree: &Tree) -> Option<NodeId> {
        self.latch.map(|(id, _)| id).filter(|&id| matches!(use_in(tree, id), Some(WheelUse::Tracks)))
    }

    pub(super) fn route(&mut self, tree: &mut Tree, delta: Vec2, samples: Vec<Vec2>, glides: bool) {
        tree.dismiss_tooltip();
        let scroll = scroll_delta(delta, tree.mods);
        let around = tree.hovered.first().into_iter().flat_map(|&id| tree.containers(id));
        let Some(id) = self.target((scroll, tree.now()), around, |id| use_in(tree, id)) else { return };
        if self.tracker(tree).is_none() {
            return self.apply(tree, id, Turn { delta: scroll, time: tree.now(), glides });
        }
        tree.dismiss_menus(Some(id));
        (tree.gesture.wheel, tree.gesture.wheel_samples) = (delta, samples);
        tree.signal(id, Signals::WHEEL);
    }

    /// Moves the tree's scroller, which the compositor may have moved already.
    pub(super) fn apply(&mut self, tree: &mut Tree, scroller: NodeId, turn: Turn) {
        self.latch = Some((scroller, tree.now()));
        // A menu stays where it opened, so it would be left behind.
        tree.dismiss_menus(Some(scroller));
        tree.turn_wheel(scroller, turn);
    }
}
