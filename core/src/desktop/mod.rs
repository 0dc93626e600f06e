//! Windows on the desktop, as plain data: their places, their frames and what they belong to.

mod placement;
#[cfg(feature = "serde")]
mod saved;
#[cfg(test)]
mod tests;

use glam::{IVec2, Vec2};

pub use placement::{Monitor, WindowPlacement};

/// No window system makes a window with a longer side.
pub(crate) const LONGEST_SIDE: f32 = 16384.0;

/// Who draws a window's title bar and border.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WindowFrame {
    /// The system does.
    #[default]
    System,
    /// The view shows a title bar, and the window gets a thin border that resizes it. macOS keeps its own border and
    /// its three buttons, over the view.
    Custom,
    /// Nobody does.
    None,
}

/// How a window is tied to the one that declares it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WindowRelation {
    /// It only closes with it.
    #[default]
    Independent,
    /// It opens centred on it, and stays above it.
    Owned,
    /// It is owned, and its owner takes no input meanwhile.
    Modal,
}

/// A side or a corner of a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs)]
pub enum WindowEdge {
    Top,
    Right,
    Bottom,
    Left,
    TopLeft,
    TopRight,
    BottomRight,
    BottomLeft,
}

impl WindowEdge {
    /// The sides, and then the corners.
    pub const ALL: [Self; 8] = {
        use WindowEdge::*;
        [Top, Right, Bottom, Left, TopLeft, TopRight, BottomRight, BottomLeft]
    };

    /// Which way it lies from the window's middle: -1, 0 or 1 along each axis.
    pub fn direction(self) -> IVec2 {
        IVec2::from(match self {
            Self::Top => (0, -1),
            Self::Right => (1, 0),
            Self::Bottom => (0, 1),
            Self::Left => (-1, 0),
            Self::TopLeft => (-1, -1),
            Self::TopRight => (1, -1),
            Self::BottomRight => (1, 1),
            Self::BottomLeft => (-1, 1),
        })
    }
}

/// What the view has asked the window system to do with the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FrameAction {
    /// Moves the window until the button is released.
    Move,
    /// Moves one of its edges until then.
    Resize(WindowEdge),
    /// Shows the window's menu at this point of it, in the view's pixels.
    Menu(Vec2),
}
