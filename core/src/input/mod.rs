//! The input that a host reports.

mod edit;
mod keys;
mod mnemonic;
mod touch;
mod velocity;

use std::ops::Range;
use std::path::PathBuf;

use glam::Vec2;

pub use edit::EditCommand;
pub use keys::{Chord, Key, KeyPress, Mods};
pub use mnemonic::{MarkedText, Mnemonic};
pub use touch::{Pinch, PointerKind, Touch, TouchPhase};
pub use velocity::VelocityTracker;

use crate::Image;

/// A button of the pointer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PointerButton {
    /// Usually the left.
    #[default]
    Primary,
    /// Usually the right.
    Secondary,
    /// Usually the wheel.
    Middle,
    /// The one at the side that goes back in a browser.
    Back,
    /// The one that goes forward.
    Forward,
}

/// One thing that the user did. Positions and distances are logical pixels in the window.
#[derive(Clone, Debug, PartialEq)]
pub enum InputEvent {
    /// The pointer is now here.
    PointerMoved(Vec2),
    /// The pointer left the window.
    PointerLeft,
    /// A button went down.
    PointerDown {
        /// Which.
        button: PointerButton,
        /// 2 for the second press of a double click, and so on.
        count: u8,
    },
    /// A button came up.
    PointerUp(PointerButton),
    /// A touchpad or a fine wheel scrolled. Positive `y` reveals what is below.
    Wheel(Vec2),
    /// A wheel with notches turned by this much, which a scroller glides through.
    WheelNotch(Vec2),
    /// The fingers that were scrolling left a touchpad at this speed, in logical pixels a second, and the system adds
    /// no momentum of its own.
    Fling(Vec2),
    /// Fingers on a touchpad pinched or turned, where the pointer is.
    Pinch {
        /// What to multiply a size by.
        scale: f32,
        /// In degrees, clockwise.
        rotation: f32,
    },
    /// A finger or a pen on the screen did something.
    Touch(Touch),
    /// A key went down or repeated.
    Key(KeyPress),
    /// The input method is composing this text, in place of what it showed before. It ends with an empty one.
    Preedit {
        /// The text so far.
        text: String,
        /// Its bytes that are being converted, or the caret's place in it.
        selection: Range<usize>,
    },
    /// The input method finished this text.
    Commit(String),
    /// The input method will not get to finish its text, which is accepted as it stands.
    FinishComposition,
    /// These modifiers are now held.
    Modifiers(Mods),
    /// The window gained or lost the keyboard.
    WindowFocus(bool),
    /// The user asked to close the window.
    CloseRequested,
    /// These files are being dragged over the window. With none, the drag has left it.
    FilesHovered(Vec<PathBuf>),
    /// These files were dropped on the window.
    FilesDropped(Vec<PathBuf>),
}

impl InputEvent {
    /// Whether it changes neither text nor the focus, so that it can go ahead of a paste that has to wait.
    pub fn is_passive(&self) -> bool {
        use InputEvent::*;
        matches!(
            self,
            PointerMoved(_)
                | PointerLeft
                | Wheel(_)
                | WheelNotch(_)
                | Fling(_)
                | Pinch { .. }
                | Modifiers(_)
                | FilesHovered(_)
        )
    }
}

/// Where copied text and pictures go. It holds one or the other.
pub trait Clipboard {
    /// The text that is there.
    fn text(&mut self) -> Option<String>;
    /// Replaces it.
    fn set_text(&mut self, text: &str);

    /// The picture that is there. By default there is never one.
    fn image(&mut self) -> Option<Image> {
        None
    }

    /// Replaces what is there with a picture. By default it does nothing.
    fn set_image(&mut self, _image: &Image) {}

    /// The primary selection of X11 and Wayland: the text that was last selected, in any program. It is apart from
    /// what was copied. By default there is none.
    fn primary_text(&mut self) -> Option<String> {
        None
    }

    /// Replaces the primary selection. By default it does nothing.
    fn set_primary_text(&mut self, _text: &str) {}
}
