//! Lets the pointer cross other items on its way to an open submenu.

use std::time::Duration;

use tilepane_core::geometry::Rect;
use tilepane_core::glam::Vec2;

/// How long the pointer may rest on the way before the item under it takes over.
pub(super) const PATIENCE: Duration = Duration::from_millis(300);
/// Added to the submenu's height at either end, for a hand that is not exact.
const SLACK: f32 = 8.0;

/// Whether a move, if it went on, would cross the submenu's near edge.
pub(super) fn heads_for(from: Vec2, to: Vec2, submenu: Rect) -> bool {
    let edge = if submenu.center().x > from.x { submenu.min.x } else { submenu.max.x };
    let steps = (edge - from.x) / (to.x - from.x);
    let arrival = from.y + (to.y - from.y) * steps;
    steps > 0.0 && (submenu.min.y - SLACK..=submenu.max.y + SLACK).contains(&arrival)
}
