//! What assistive technology does to a node, without a pointer or a key.

use glam::Vec2;

use super::HitTest;
use crate::style::Interest;
use crate::tree::{NodeId, Request, Signals, Tree};

/// Something that a screen reader can do to a widget.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Clicks it.
    Click,
    /// Clicks it with the secondary button.
    RightClick,
    /// Gives it the focus.
    Focus,
    /// Scrolls whatever contains it until it shows.
    ScrollIntoView,
    /// Scrolls until the line at this byte of its text shows.
    ScrollToText(usize),
    /// Moves a scroller's content by this many logical pixels.
    ScrollBy(Vec2),
    /// Selects from a byte of its selectable text to one of another's.
    SelectTo {
        /// Where the selection begins.
        anchor: usize,
        /// The text that it ends in.
        node: NodeId,
        /// Where it ends there.
        caret: usize,
    },
    /// Asks the widget itself.
    Request(Request),
}

/// Carries out an action, as far as the user could with a pointer and a keyboard.
pub fn assist(tree: &mut Tree, screen: &dyn HitTest, id: NodeId, action: Action) {
    let is_in_reach = tree.is_within_trap(id) && !screen.is_hidden(id);
    let Some(node) = tree.nodes.get(id).filter(|_| is_in_reach) else { return };
    let (is_enabled, is_clickable) = (node.is_enabled(), node.behavior.interest.contains(Interest::CLICK));
    let is_prose = node.selectable_text().is_some() && node.passage().is_none() && is_enabled;
    match action {
        Action::SelectTo { anchor, node, caret } if is_prose => {
            tree.select_text([(id, anchor), (node, caret)])
        }
        Action::Request(Request::Select { anchor, caret }) if is_prose => {
            tree.select_text([(id, anchor), (id, caret)])
        }
        Action::ScrollIntoView => tree.reveal(id),
        Action::ScrollToText(offset) => tree.reveal_text(id, offset),
        Action::ScrollBy(distance) if distance.is_finite() => tree.scroll_by(id, distance),
        Action::RightClick if tree.context_menu_owner(id).is_some() => {
            tree.finish_composition();
            tree.open_context_menu_beside(id);
        }
        Action::Click | Action::RightClick if is_enabled && is_clickable => {
            tree.finish_composition();
            tree.gesture.clicks = 1;
            tree.signal(id, if action == Action::Click { Signals::CLICKED } else { Signals::RIGHT_CLICKED });
        }
        Action::Focus if tree.can_focus(id) => {
            tree.focus.by_keyboard = true;
            tree.visit(id);
        }
        Action::Request(request) if is_enabled => {
            tree.finish_composition();
            tree.request(id, request);
        }
        _ => {}
    }
}
