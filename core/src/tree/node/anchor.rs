//! Where a popup floats, and what dismisses it.

use glam::Vec2;

use super::id::NodeId;
use crate::geometry::Rect;
use crate::style::Side;

/// Where a popup floats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    /// The node that it sits beside. It names none for [`Spot::Window`].
    pub node: NodeId,
    /// What it is placed by.
    pub spot: Spot,
    /// The side that it prefers.
    pub side: Side,
    /// Its distance from the node or the window's edges, in logical pixels.
    pub gap: f32,
    /// How far it is moved along that side, down or towards the end.
    pub shift: f32,
    /// Whether it is centred on that side rather than level with the node's start.
    pub centered: bool,
    /// Whether it gets shorter rather than cover the node.
    pub keeps_clear: bool,
    /// What asks it to go.
    pub dismissal: Dismissal,
}

/// What a popup is placed by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    /// The box of its anchor.
    Widget,
    /// A point, from its anchor's corner.
    Point(Vec2),
    /// The window, from 0 at the start and the top to 1 at the end and the bottom.
    Window(Vec2),
}

/// What makes a popup [`dismissed`](crate::Response::dismissed).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dismissal {
    /// Escape, or a press outside it and its anchor, which can then toggle it.
    OutsideAnchor,
    /// Escape, or any press outside it.
    Outside,
    /// Only Escape.
    Escape,
    /// Nothing. It stays above the other popups, and within reach while the focus is trapped.
    Never,
}

/// What the place pass found out about a popup.
#[derive(Clone, Copy, Debug, Default)]
pub struct Floating {
    /// Where it is in the window.
    pub bounds: Rect,
    /// The most height that it may have.
    pub room: Option<f32>,
    /// Whether the keys act on it, so that it is drawn even while its anchor is out of view.
    pub is_in_use: bool,
}
