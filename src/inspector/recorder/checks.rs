//! Which widgets a test checks, and the assertions that say that one is as it is now.

use rustc_hash::{FxHashMap, FxHashSet};
use tilepane_core::semantics::Semantics;
use tilepane_core::style::Role;
use tilepane_core::tree::{NodeId, Tree, WindowId};

use super::screen::{Change, Screen};
use crate::identify::query::Query;

/// A longer value is checked by its length and its start.
const LONGEST_VALUE: usize = 200;
/// How many of the widgets that changed last are checked at the end.
const FINAL_CHECKS: usize = 6;
/// The first of many new widgets stand for the rest, as a dialog's title does.
const NEW_CHECKS: usize = 2;

/// The widgets that input changed and nothing checks yet, oldest first.
#[derive(Default)]
pub(super) struct Unchecked(Vec<(WindowId, NodeId)>);

impl Unchecked {
    pub(super) fn add(&mut self, window: WindowId, change: &Change) {
        let new = change.widgets.iter().filter(|node| change.new.contains(node)).take(NEW_CHECKS);
        let changed = change.widgets.iter().filter(|node| !change.new.contains(node));
        self.0.extend(new.chain(changed).map(|&node| (window, node)));
    }

    pub(super) fn remove(&mut self, window: WindowId, nodes: &[NodeId]) {
        let widgets: FxHashSet<_> = nodes.iter().map(|&node| (window, node)).collect();
        self.0.retain(|widget| !widgets.contains(widget));
    }

    /// Those to check at the end.
    pub(super) fn last(&self, screens: &FxHashMap<WindowId, Screen>) -> Vec<(WindowId, NodeId)> {
        let says_something = |&(window, node): &(WindowId, NodeId)| {
            let widget = screens.get(&window).and_then(|screen| screen.widget(node));
            widget.is_some_and(|widget| {
                widget.role != Role::Window && !(widget.name.is_empty() && widget.value.is_empty())
            })
        };
        let mut all: Vec<_> = self.0.iter().copied().filter(says_something).collect();
        all.split_off(all.len().saturating_sub(FINAL_CHECKS))
    }
}

pub(super) fn of(tree: &Tree, all: &[Semantics], widget: &Semantics) -> Vec<String> {
    let (query, behavior) = (Query::picking(tree, all, widget), &tree.nodes[widget.node].behavior);
    let (code, value) = (query.code(), &widget.value);
    let get = format!("app.get({code})");
    let is_told = code.contains(&format!("{value:?}")) && *value == widget.name;
    let has_value =
        widget.role != Role::PasswordInput && !is_told && (widget.role.edits_text() || !value.is_empty());
    let mut lines = match value.char_indices().nth(LONGEST_VALUE) {
        _ if !has_value => Vec::new(),
        None => vec![format!("assert_eq!({get}.value(), {value:?});")],
        Some((cut, _)) => vec![
            format!("assert!({get}.value().starts_with({:?}));", &value[..cut]),
            format!("assert_eq!({get}.value().len(), {});", value.len()),
        ],
    };
    let states = [
        ("is_selected", behavior.selected),
        ("is_expanded", behavior.expanded),
        ("is_invalid", behavior.invalid.then_some(true)),
        ("is_disabled", (behavior.disabled || widget.role == Role::Button).then_some(behavior.disabled)),
    ];
    let state = |(method, holds): (&str, Option<bool>)| {
        Some(format!("assert!({}{get}.{method}());", if holds? { "" } else { "!" }))
    };
    lines.extend(states.into_iter().filter_map(state));
    if lines.is_empty() {
        lines.push(format!("assert!(app.find({code}).is_some());"));
    }
    lines
}
