//! Turns what a client asks into an action on a node.

use accesskit::{Action as Ak, ActionData, ActionRequest, ScrollUnit, TextPosition};
use tilepane_core::glam::Vec2;
use tilepane_core::route::Action;
use tilepane_core::semantics::Request;
use tilepane_core::tree::{NodeId, Tree};

use super::AccessTree;
use super::describe::{Described, Ids};

/// In logical pixels.
const SCROLL_ITEM: f32 = 40.0;

impl AccessTree {
    /// The node whose run a position is in, and the byte of its text.
    fn locate(&self, position: TextPosition) -> Option<(NodeId, usize)> {
        let (serial, part) = Ids::split(position.node);
        let id = *self.by_serial.get(&serial)?;
        let Described { runs, parts, .. } = &self.entries.get(&id)?.described;
        Some((
            id,
            runs.get((part + runs.len()).checked_sub(parts.len())?)?.offset_of(position.character_index),
        ))
    }

    /// `None` if the node has gone, or the request makes no sense for it.
    pub(crate) fn action_for(&self, tree: &Tree, request: ActionRequest) -> Option<(NodeId, Action)> {
        let id = *self.by_serial.get(&Ids::split(request.target_node).0)?;
        let node = tree.nodes.get(id).filter(|_| self.entries.contains_key(&id))?;
        let step = match request.data {
            Some(ActionData::ScrollUnit(ScrollUnit::Page)) => node.layout_box.content.size(),
            _ => Vec2::splat(SCROLL_ITEM),
        };
        let action = match (request.action, request.data) {
            (Ak::Click, _) => Action::Click,
            (Ak::Expand | Ak::Collapse, _)
                if node.behavior.expanded == Some(request.action == Ak::Collapse) =>
            {
                Action::Click
            }
            (Ak::ShowContextMenu, _) => Action::RightClick,
            (Ak::Focus, _) => Action::Focus,
            (Ak::ScrollIntoView, _) => {
                let run_start = self.locate(TextPosition { node: request.target_node, character_index: 0 });
                run_start.map_or(Action::ScrollIntoView, |(_, offset)| Action::ScrollToText(offset))
            }
            (Ak::ScrollUp, _) => Action::ScrollBy(step * Vec2::NEG_Y),
            (Ak::ScrollDown, _) => Action::ScrollBy(step * Vec2::Y),
            (Ak::ScrollLeft, _) => Action::ScrollBy(step * Vec2::NEG_X),
            (Ak::ScrollRight, _) => Action::ScrollBy(step * Vec2::X),
            (Ak::SetScrollOffset, Some(ActionData::SetScrollOffset(to))) => {
                Action::ScrollBy(Vec2::new(to.x as f32, to.y as f32) - node.scroll.as_ref()?.offset)
            }
            (Ak::Increment, _) => Action::Request(Request::Increment),
            (Ak::Decrement, _) => Action::Request(Request::Decrement),
            (Ak::SetValue, Some(ActionData::NumericValue(number))) => {
                Action::Request(Request::SetNumber(number))
            }
            (Ak::SetValue, Some(ActionData::Value(text))) => Action::Request(Request::SetText(text.into())),
            (Ak::ReplaceSelectedText, Some(ActionData::Value(text))) => {
                Action::Request(Request::Insert(text.into()))
            }
            (Ak::SetTextSelection, Some(ActionData::SetTextSelection(selection))) => {
                let [(start, anchor), (end, caret)] =
                    [self.locate(selection.anchor)?, self.locate(selection.focus)?];
                let action = match start == end {
                    true => Action::Request(Request::Select { anchor, caret }),
                    false => Action::SelectTo { anchor, node: end, caret },
                };
                return Some((start, action));
            }
            _ => return None,
        };
        Some((id, action))
    }
}
