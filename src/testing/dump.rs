//! Widgets as text, for dumps and for the messages of failed queries.

use tilepane_core::geometry::Rect;
use tilepane_core::semantics::{self, Semantics};
use tilepane_core::tree::NodeId;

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

pub(super) fn describe(driver: &Driver, widget: &Semantics) -> String {
    let Semantics { node, role, name, value } = widget;
    let bounds = driver.pipeline.placement.window_rect(&driver.tree, *node).unwrap_or_default();
    // A label's value is its name again.
    let value = if value == name { String::new() } else { quoted(" = ", value) };
    let focused = if driver.tree.focused() == Some(*node) { " focused" } else { "" };
    let disabled = if driver.tree.nodes[*node].behavior.disabled { " disabled" } else { "" };
    format!("{role:?}{}{value} {}{focused}{disabled}", quoted(" ", name), rect(bounds))
}

pub(super) fn widgets(driver: &Driver) -> String {
    let mut around: Vec<NodeId> = Vec::new();
    let line = |widget: Semantics| {
        while around.pop_if(|outer| !driver.tree.ancestry(widget.node).any(|id| id == *outer)).is_some() {}
        around.push(widget.node);
        format!("{}{}\n", "  ".repeat(around.len() - 1), describe(driver, &widget))
    };
    semantics::collect(&driver.tree).into_iter().map(line).collect()
}
