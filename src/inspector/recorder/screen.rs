//! What a window shows, to tell what an event, a timer or another thread has changed.

use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};
use tilepane_core::geometry::Rect;
use tilepane_core::glam::Vec2;
use tilepane_core::semantics::{self, Semantics};
use tilepane_core::style::Role;
use tilepane_core::tree::NodeId;

use crate::driver::Driver;

pub(super) struct Screen {
    pub(super) widgets: Vec<Semantics>,
    /// Each widget's place in that list, whether it is disabled, selected and expanded, and its bounds.
    states: FxHashMap<NodeId, (usize, [bool; 3], Option<Rect>)>,
    focus: Option<NodeId>,
    pub(super) size: Vec2,
    /// When the next timer is due.
    pub(super) deadline: Option<Duration>,
}

/// How one screen differs from the one before.
#[derive(Default)]
pub(super) struct Change {
    /// The widgets that are new or say something new.
    pub(super) widgets: Vec<NodeId>,
    pub(super) new: FxHashSet<NodeId>,
    /// Whether widgets came or went.
    pub(super) is_structural: bool,
    /// Whether that, any widget's meaning or the focus changed.
    pub(super) is_meant: bool,
    pub(super) has_moved: bool,
}

impl Screen {
    pub(super) fn of(driver: &Driver) -> Self {
        let (tree, placement) = (&driver.tree, &driver.pipeline.placement);
        let widgets = semantics::collect(tree);
        // A tooltip comes wherever the pointer rests, and nothing depends on it.
        let told = widgets.iter().enumerate().filter(|(_, widget)| widget.role != Role::Tooltip);
        let states = told.map(|(index, &Semantics { node, .. })| {
            let behavior = &tree.nodes[node].behavior;
            let flags = [behavior.disabled, behavior.selected == Some(true), behavior.expanded == Some(true)];
            (node, (index, flags, placement.window_rect(tree, node)))
        });
        Self {
            states: states.collect(),
            widgets,
            focus: tree.focused(),
            size: tree.system_viewport().0,
            deadline: tree.next_deadline(),
        }
    }

    pub(super) fn widget(&self, node: NodeId) -> Option<&Semantics> {
        Some(&self.widgets[self.states.get(&node)?.0])
    }

    pub(super) fn since(&self, old: &Self) -> Change {
        let mut change = Change { is_structural: self.states.len() != old.states.len(), ..Change::default() };
        for widget in &self.widgets {
            let Some((_, flags, rect)) = self.states.get(&widget.node) else { continue };
            let before = old.states.get(&widget.node);
            change.new.extend(before.is_none().then_some(widget.node));
            change.has_moved |= before.is_some_and(|before| before.2 != *rect);
            if before.is_none_or(|before| (&old.widgets[before.0], &before.1) != (widget, flags)) {
                change.widgets.push(widget.node);
            }
        }
        change.is_structural |= !change.new.is_empty();
        change.is_meant = change.is_structural || !change.widgets.is_empty() || self.focus != old.focus;
        change
    }
}
