//! Fingers and pens.

use std::time::Duration;

use glam::Vec2;

/// What the user points with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PointerKind {
    /// A mouse or a touchpad.
    #[default]
    Mouse,
    /// A finger on a touch screen.
    Finger,
    /// A pen, where the system tells it from the others.
    Pen,
}

/// What a [`Touch`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchPhase {
    /// It has come down.
    Down,
    /// It has moved, or presses differently.
    Moved,
    /// It has lifted.
    Up,
    /// The system or a widget around has taken it over. What it began should come to nothing.
    Cancelled,
}

/// One report of a finger or a pen on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// Tells it from the others that are down.
    pub id: u64,
    /// What happened.
    pub phase: TouchPhase,
    /// In logical pixels: in the window as input, and from a widget's corner when a view reads it.
    pub position: Vec2,
    /// When, by any steady clock. Its speed is measured by this, however long the event waits.
    pub time: Duration,
    /// A finger or a pen.
    pub kind: PointerKind,
    /// From 0 to 1, if the device tells.
    pub pressure: Option<f32>,
    /// 2 if it came down soon after a touch near the same place, and so on.
    pub count: u8,
}

impl Touch {
    /// That of a finger, with no pressure and no tap before it.
    pub fn new(id: u64, phase: TouchPhase, position: Vec2, time: Duration) -> Self {
        Self { id, phase, position, time, kind: PointerKind::Finger, pressure: None, count: 1 }
    }
}

/// One step of a pinch over a [pinchable](crate::Interactive::pinchable) widget.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pinch {
    /// The point between the fingers, after the step, as [`Response::pointer`](crate::Response::pointer) would give it.
    pub center: Vec2,
    /// How far that moved, as a [drag's](crate::Response::drag_delta) distance is given.
    pub pan: Vec2,
    /// What to multiply a size by. It is above 1 as the fingers part.
    pub scale: f32,
    /// In degrees, clockwise.
    pub rotation: f32,
}
