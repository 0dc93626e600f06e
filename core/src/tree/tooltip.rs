//! Whose tooltip shows: that of the widget under the pointer, or of the one that the keyboard went to since.

use std::time::Duration;

use super::{NodeId, Tree};
use crate::style::BehaviorFlags;

const DELAY: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    None,
    Waiting(NodeId, Duration),
    Shown(NodeId),
    /// Hidden by a press or a key, until the pointer or the focus leaves the node.
    Dismissed(NodeId),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Tooltip {
    stage: Stage,
    /// What the keyboard went to, if the pointer has not moved since.
    pub(crate) visited: Option<NodeId>,
}

impl Tooltip {
    pub(super) fn deadline(&self) -> Option<Duration> {
        if let Stage::Waiting(_, due) = self.stage { Some(due) } else { None }
    }

    pub(super) fn advance(&mut self, now: Duration) {
        if let Stage::Waiting(node, due) = self.stage
            && due <= now
        {
            self.stage = Stage::Shown(node);
        }
    }
}

impl Tree {
    pub(super) fn let_tooltip_follow_focus(&mut self) {
        self.tooltip = Tooltip { stage: Stage::None, visited: self.focused() };
        self.retarget_tooltip();
    }

    /// Starts or ends the tooltip's delay after the hovered nodes or the focus changed.
    pub(crate) fn retarget_tooltip(&mut self) {
        let has_tooltip = |&id: &NodeId| self.nodes.get(id).is_some_and(|node| node.tooltip().is_some());
        let owner = match self.tooltip.visited {
            Some(id) if self.focused() == Some(id) => {
                // The keyboard rests on a whole row or cell, and cannot reach the text or the icon in it.
                let is_row = self.nodes[id].behavior.has(BehaviorFlags::ROW);
                let parts = self.subtree(id).take_while(|_| is_row);
                let mut parts =
                    parts.filter(|&part| !(self.nodes[part].is_control() || self.nodes[part].is_hidden()));
                Some(id)
                    .filter(has_tooltip)
                    .or_else(|| parts.find(has_tooltip))
                    .or_else(|| self.path_from(id).find(has_tooltip))
            }
            Some(_) => None,
            None => self.hovered.iter().copied().find(has_tooltip),
        };
        self.tooltip.stage = match (self.tooltip.stage, owner) {
            (_, None) => Stage::None,
            (Stage::Waiting(old, _) | Stage::Shown(old) | Stage::Dismissed(old), Some(new)) if old == new => {
                return;
            }
            // Moving along a toolbar, the user has already waited once.
            (Stage::Shown(_), Some(new)) => Stage::Shown(new),
            (_, Some(new)) => Stage::Waiting(new, self.now() + DELAY),
        };
    }

    /// Ends the delay, as a long press does.
    pub(crate) fn hasten_tooltip(&mut self) {
        self.tooltip.advance(Duration::MAX);
    }

    pub(crate) fn dismiss_tooltip(&mut self) {
        if let Stage::Waiting(node, _) | Stage::Shown(node) = self.tooltip.stage {
            self.tooltip.stage = Stage::Dismissed(node);
        }
    }

    /// The node whose tooltip is to be shown, and its text.
    pub(crate) fn due_tooltip(&self) -> Option<(NodeId, &str)> {
        let Stage::Shown(id) = self.tooltip.stage else { return None };
        Some((id, self.nodes.get(id)?.tooltip().filter(|text| self.is_present(id) && !text.is_empty())?))
    }
}
