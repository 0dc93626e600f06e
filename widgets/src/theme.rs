use std::rc::Rc;

use tilepane_core::{Color, Painted, StateStyle, Ui};

/// The colours and measures that the widgets are drawn with.
///
/// Start from [`light`](Self::light) or [`dark`](Self::dark), and change any field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Theme {
    /// Whether text is lighter than what it is on.
    pub is_dark: bool,
    /// The window.
    pub background: Color,
    /// Cards and panels.
    pub surface: Color,
    /// Popups.
    pub raised: Color,
    /// Buttons.
    pub control: Color,
    /// Text inputs and empty checkboxes.
    pub field: Color,
    /// Disabled controls and wells.
    pub sunken: Color,
    /// The empty part of a slider or a switch.
    pub track: Color,
    /// The edges of cards, and separators.
    pub border: Color,
    /// The edges of controls.
    pub control_border: Color,
    /// The edges of small controls, and of hovered fields.
    pub strong_border: Color,
    /// Text.
    pub text: Color,
    /// Captions and hints.
    pub muted_text: Color,
    /// The text of disabled widgets.
    pub disabled_text: Color,
    /// What is chosen, focused or most important.
    pub accent: Color,
    /// Text on the accent.
    pub on_accent: Color,
    /// Behind selected text.
    pub selection: Color,
    /// Laid over a hovered control.
    pub hover_tint: Color,
    /// Laid over a pressed control.
    pub pressed_tint: Color,
    /// Shadows.
    pub shadow: Color,
    /// The size of text.
    pub font_size: f32,
    /// The radius of a control's corners.
    pub radius: f32,
}

impl Default for Theme {
    fn default() -> Self {
        Self::light()
    }
}

impl Theme {
    /// Dark text on near white.
    pub fn light() -> Self {
        Self {
            is_dark: false,
            background: Color::hex(0xf6f7f9),
            surface: Color::WHITE,
            raised: Color::WHITE,
            control: Color::WHITE,
            field: Color::WHITE,
            sunken: Color::hex(0xeef0f4),
            track: Color::hex(0xcfd4de),
            border: Color::hex(0xe1e4ea),
            control_border: Color::hex(0xcbd0da),
            strong_border: Color::hex(0x8a92a2),
            text: Color::hex(0x1a1e27),
            muted_text: Color::hex(0x626a7a),
            disabled_text: Color::hex(0x9ba2b0),
            accent: Color::hex(0x3b5bdb),
            on_accent: Color::WHITE,
            selection: Color::rgba(59, 91, 219, 77),
            hover_tint: Color::rgba(20, 30, 70, 16),
            pressed_tint: Color::rgba(20, 30, 70, 36),
            shadow: Color::rgba(20, 28, 56, 40),
            font_size: 14.0,
            radius: 6.0,
        }
    }

    /// Light text on near black.
    pub fn dark() -> Self {
        Self {
            is_dark: true,
            background: Color::hex(0x131519),
            surface: Color::hex(0x1b1e24),
            raised: Color::hex(0x252932),
            control: Color::hex(0x292d37),
            field: Color::hex(0x15171c),
            sunken: Color::hex(0x22252d),
            track: Color::hex(0x3d4350),
            border: Color::hex(0x2c303a),
            control_border: Color::hex(0x3d4350),
            strong_border: Color::hex(0x6d7586),
            text: Color::hex(0xe7e9ee),
            muted_text: Color::hex(0x9aa2b2),
            disabled_text: Color::hex(0x626979),
            accent: Color::hex(0x86a1ff),
            on_accent: Color::hex(0x10152b),
            selection: Color::rgba(134, 161, 255, 77),
            hover_tint: Color::rgba(220, 230, 255, 20),
            pressed_tint: Color::rgba(220, 230, 255, 40),
            shadow: Color::rgba(0, 0, 0, 130),
            ..Self::light()
        }
    }

    /// The ring that shows where the keyboard is: `.keyboard_focused(|s| theme.focus_ring(s))`.
    pub fn focus_ring<'a>(&self, style: StateStyle<'a>) -> StateStyle<'a> {
        style.outline(2, 1, self.accent)
    }
}

/// Gives [`Ui`] its theme.
pub trait Themed {
    /// The window's theme. It does not borrow the `Ui`.
    fn theme(&mut self) -> Rc<Theme>;

    /// Changes the window's theme. Setting the same one again costs only the comparison.
    fn set_theme(&mut self, theme: Theme);
}

impl Themed for Ui<'_> {
    #[inline]
    fn theme(&mut self) -> Rc<Theme> {
        self.shared()
    }

    #[track_caller]
    fn set_theme(&mut self, theme: Theme) {
        self.set_shared(theme);
    }
}
