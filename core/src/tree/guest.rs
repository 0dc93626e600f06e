//! What a host that shows a tree among things of its own asks of it.

use glam::Vec2;

use super::{Content, NodeId, Tree};
use crate::geometry::Axis;
use crate::style::{Interest, TouchAction};

impl Tree {
    /// Gives the tree of a nested UI this window's preferences and modifier keys, counts its loads as this window's,
    /// and takes over its warnings.
    pub fn sync_guest(&mut self, guest: &mut Self) {
        guest.follow_owner(&self.window);
        (guest.mods, guest.clock.loads) = (self.mods, self.clock.loads.clone());
        self.take_warnings(guest);
    }

    /// Whether the pointer or a finger is on a box that shows something or takes presses, rather than on bare layout.
    pub fn is_pointer_on_something(&self) -> bool {
        self.has_something_on(&self.hovered) || self.has_something_on(&self.gesture.touched)
    }

    pub(crate) fn has_something_on(&self, path: &[NodeId]) -> bool {
        let input = Interest::CLICK | Interest::DRAG | Interest::FOCUS | Interest::TOUCHES | Interest::PINCH;
        path.iter().filter_map(|&id| self.nodes.get(id)).any(|node| {
            let paint_style = &node.paint_style.value;
            paint_style.background.is_visible()
                || paint_style.gradient.is_some()
                || !node.compositing.backdrop.value.is_empty()
                || !matches!(node.content, Content::Empty)
                || node.behavior.interest.intersects(input)
        })
    }

    /// Whether something under the pointer scrolls, or tracks the wheel.
    pub fn wants_wheel(&self) -> bool {
        self.hovered.iter().filter_map(|&id| self.nodes.get(id)).any(|node| {
            node.behavior.interest.contains(Interest::WHEEL)
                || node.scroll.as_ref().is_some_and(|scroll| scroll.range != Vec2::ZERO)
        })
    }

    /// All the input that the boxes under the pointer and the fingers have asked for, and one that holds it.
    pub fn hovered_interest(&self) -> Interest {
        let nodes = self.hovered.iter().chain(&self.gesture.held).chain(&self.gesture.touched);
        let nodes = nodes.filter_map(|&id| self.nodes.get(id));
        nodes.fold(Interest::empty(), |all, node| all | node.behavior.interest)
    }

    /// The swipes that the boxes under the fingers have no use for.
    pub fn touch_action(&self) -> TouchAction {
        let keeps = |axis| {
            let mut nodes = self.gesture.touched.iter().filter_map(|&id| self.nodes.get(id));
            nodes.any(|node| node.behavior.touch_action().keeps(axis) || node.scrolls_along(axis))
        };
        match [Axis::X, Axis::Y].map(keeps) {
            [true, true] => TouchAction::None,
            [true, false] => TouchAction::PanY,
            [false, true] => TouchAction::PanX,
            [false, false] => TouchAction::Pan,
        }
    }

    /// Leaves nothing focused, so that Tab starts from an end. A trap keeps the focus.
    pub fn release_focus(&mut self) {
        if self.trap().is_none() {
            self.set_focus(None);
            self.focus.bookmark = None;
        }
    }
}
