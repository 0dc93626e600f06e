//! Widgets as text, for dumps and for the messages of failed queries.

use tilepane_core::geometry::Rect;
use tilepane_core::semantics::{self, Semantics};
use tilepane_core::tree::{Node, NodeId, Tree};

use crate::decimals::rounded;
use crate::driver::Driver;

/// `x,y widthxheight`, to two decimals so that rounding errors do not show.
pub(super) fn rect(rect: Rect) -> String {
    let [x, y, width, height] = [rect.min.x, rect.min.y, rect.width(), rect.height()].map(rounded);
    format!("{x},{y} {width}x{height}")
}

/// The text in quotes after `prefix`, with line breaks escaped. Nothing if it is empty.
pub(super) fn quoted(prefix: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{prefix}{text:?}") }
}

/// The role, the name and the value.
fn meaning(Semantics { role, name, value, .. }: &Semantics) -> String {
    // A label's value is its name again.
    let value = if value == name { String::new() } else { quoted(" = ", value) };
    format!("{role:?}{}{value}", quoted(" ", name))
}

pub(super) fn describe(driver: &Driver, widget: &Semantics) -> String {
    let node = widget.node;
    let bounds = driver.pipeline.placement.window_rect(&driver.tree, node).unwrap_or_default();
    let focused = if driver.tree.focused() == Some(node) { " focused" } else { "" };
    let disabled = if driver.tree.nodes[node].behavior.disabled { " disabled" } else { "" };
    format!("{} {}{focused}{disabled}", meaning(widget), rect(bounds))
}

/// A word for each state that a widget is in.
pub(super) fn states(node: &Node, is_focused: bool) -> Vec<&'static str> {
    let behavior = &node.behavior;
    let all = [
        (is_focused, "focused"),
        (behavior.disabled, "disabled"),
        (behavior.selected == Some(true), "selected"),
        (behavior.expanded == Some(true), "expanded"),
        (behavior.expanded == Some(false), "collapsed"),
        (behavior.invalid, "invalid"),
    ];
    all.into_iter().filter_map(|(is_in, word)| is_in.then_some(word)).collect()
}

/// Every widget, with the number of those around it.
pub(super) fn nested(tree: &Tree) -> Vec<(usize, Semantics)> {
    let mut around: Vec<NodeId> = Vec::new();
    let with_depth = |widget: Semantics| {
        while around.pop_if(|outer| !tree.ancestry(widget.node).any(|id| id == *outer)).is_some() {}
        around.push(widget.node);
        (around.len() - 1, widget)
    };
    semantics::collect(tree).into_iter().map(with_depth).collect()
}

pub(super) fn widgets(driver: &Driver) -> String {
    let line = |(depth, widget)| format!("{}{}\n", "  ".repeat(depth), describe(driver, &widget));
    nested(&driver.tree).into_iter().map(line).collect()
}

/// The widgets without their geometry: all of them, or one and those in it.
pub(super) fn outline(tree: &Tree, root: Option<NodeId>) -> String {
    let mut widgets = nested(tree);
    widgets.retain(|(_, widget)| root.is_none_or(|root| tree.ancestry(widget.node).any(|id| id == root)));
    let outermost = widgets.first().map_or(0, |(depth, _)| *depth);
    let line = |(depth, widget): (usize, Semantics)| {
        let states = states(&tree.nodes[widget.node], tree.focused() == Some(widget.node));
        let states: String = states.into_iter().flat_map(|state| [" ", state]).collect();
        format!("{}{}{states}\n", "  ".repeat(depth - outermost), meaning(&widget))
    };
    widgets.into_iter().map(line).collect()
}
