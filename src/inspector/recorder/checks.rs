//! The assertions that say that a widget is as it is now.

use tilepane_core::semantics::Semantics;
use tilepane_core::style::Role;
use tilepane_core::tree::Tree;

use crate::identify::query::Query;

/// A longer value is checked by its length and its start.
const LONGEST_VALUE: usize = 200;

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
