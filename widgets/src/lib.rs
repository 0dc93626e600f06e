//! tilepane's theme and controls. They use only what the core crate offers to every user, so each
//! is also an example of how to write a widget.
//!
//! Applications depend on the `tilepane` crate, which re-exports these.

mod button;
mod canvas;
mod containers;
mod icon;
mod image;
mod label;
mod overlay;
mod rich_text;
mod slider;
mod text_input;
mod theme;
mod toggle;
mod virtual_rows;

pub use button::{Button, button};
pub use canvas::{Canvas, canvas};
pub use containers::{Scroll, column, grid, row, scroll, window};
pub use icon::{ICON_FONT, Icon, IconView, icon};
pub use image::{ImageView, image};
pub use label::{Label, heading, label};
pub use overlay::{Popup, popup, tooltip};
pub use rich_text::{RichText, Span, Writer, rich_text, span};
pub use slider::{Number, Slider, slider};
pub use text_input::{TextInput, password_input, text_area, text_input};
pub use theme::{Theme, Themed};
pub use toggle::{Toggle, checkbox, switch};

/// Gives a widget the style methods, which apply to its `element` field.
macro_rules! styled {
    ($widget:ty $(, $number:ident)?) => {
        impl$(<$number>)? tilepane_core::Styled for $widget {
            #[inline]
            fn element(&mut self) -> &mut tilepane_core::Element {
                &mut self.element
            }
        }
    };
}
use styled;
