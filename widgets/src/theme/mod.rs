mod accent;
mod choice;
mod measures;
mod syntax;
pub(crate) mod themed;

use std::rc::Rc;

use tilepane_core::{Color, Painted, StateStyle, Ui};

pub use choice::ThemeChoice;
pub(crate) use choice::follow_theme;
pub use measures::{Radii, Sizes, Spacing, TypeScale};
pub use syntax::SyntaxColors;

/// The colours and measures that the widgets are drawn with.
///
/// Start from [`light`](Self::light) or [`dark`](Self::dark), and change any field.
///
/// ```
/// # use tilepane_core::Color;
/// # use tilepane_widgets::prelude::*;
/// let mut theme = Theme::light();
/// theme.accent = Color::hex(0x0f766e);
/// theme.radius.control = 8.0;
/// assert!(theme.on_accent.contrast(theme.accent) >= 4.5);
/// ```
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
    /// The empty part of a slider or a progress bar.
    pub track: Color,
    /// The edges of cards, and separators.
    pub border: Color,
    /// The edges of buttons.
    pub control_border: Color,
    /// The edges of fields and checkboxes, which have no text to show where they are.
    pub strong_border: Color,
    /// Text.
    pub text: Color,
    /// Captions and hints.
    pub muted_text: Color,
    /// The text of disabled widgets.
    pub disabled_text: Color,
    /// What is chosen, focused or most important.
    pub accent: Color,
    /// Errors, and actions that destroy something.
    pub danger: Color,
    /// What went well.
    pub success: Color,
    /// What needs care.
    pub warning: Color,
    /// Text on the accent, and on those three.
    pub on_accent: Color,
    /// Behind a selected row or item.
    pub chosen: Color,
    /// Behind selected text.
    pub selection: Color,
    /// Laid over a hovered control.
    pub hover_tint: Color,
    /// Laid over a pressed control.
    pub pressed_tint: Color,
    /// Shadows.
    pub shadow: Color,
    /// Laid over the window behind a dialog.
    pub backdrop: Color,
    /// The series of a plot and the slices of a pie, in turn.
    pub series: [Color; 8],
    /// Highlighted code.
    pub syntax: SyntaxColors,
    /// The sizes of text.
    pub font: TypeScale,
    /// The radii of corners.
    pub radius: Radii,
    /// The space in and between widgets.
    pub space: Spacing,
    /// The heights of rows and marks.
    pub size: Sizes,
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
            strong_border: Color::hex(0x868e9e),
            text: Color::hex(0x1a1e27),
            muted_text: Color::hex(0x5b6373),
            disabled_text: Color::hex(0x9ba2b0),
            accent: Color::hex(0x3655d4),
            danger: Color::hex(0xbe2331),
            success: Color::hex(0x14703c),
            warning: Color::hex(0x8f5304),
            chosen: Color::rgba(54, 85, 212, 28),
            on_accent: Color::WHITE,
            selection: Color::rgba(54, 85, 212, 77),
            hover_tint: Color::rgba(20, 30, 70, 16),
            pressed_tint: Color::rgba(20, 30, 70, 36),
            shadow: Color::rgba(20, 28, 56, 40),
            backdrop: Color::rgba(16, 20, 34, 102),
            series: [0x3f62e0, 0xc2570c, 0x0b8577, 0xcc3573, 0x8250d8, 0x587f14, 0x0b7cb0, 0x6b7385]
                .map(Color::hex),
            syntax: SyntaxColors::light(),
            font: TypeScale::default(),
            radius: Radii::default(),
            space: Spacing::default(),
            size: Sizes::default(),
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
            strong_border: Color::hex(0x727a8b),
            text: Color::hex(0xe7e9ee),
            muted_text: Color::hex(0xa0a8b8),
            disabled_text: Color::hex(0x626979),
            accent: Color::hex(0x8ca6ff),
            danger: Color::hex(0xff8d93),
            success: Color::hex(0x5fd08c),
            warning: Color::hex(0xf2b75a),
            chosen: Color::rgba(140, 166, 255, 34),
            on_accent: Color::hex(0x10152b),
            selection: Color::rgba(140, 166, 255, 77),
            hover_tint: Color::rgba(220, 230, 255, 20),
            pressed_tint: Color::rgba(220, 230, 255, 40),
            shadow: Color::rgba(0, 0, 0, 130),
            backdrop: Color::rgba(0, 0, 0, 140),
            series: [0x7f9cff, 0xf7a35c, 0x45cdb8, 0xf582ae, 0xb99af7, 0xa9cf5c, 0x5cc4f0, 0xa0a8b8]
                .map(Color::hex),
            syntax: SyntaxColors::dark(),
            ..Self::light()
        }
    }

    /// The same colours with smaller text, rows and spaces, for tools that show much at once.
    ///
    /// ```
    /// # use tilepane_widgets::prelude::*;
    /// assert_eq!(Theme::dark().compact().size.control, 26.0);
    /// ```
    #[must_use]
    pub fn compact(self) -> Self {
        Self {
            font: TypeScale { caption: 12.0, body: 13.0, title: 15.0, heading: 18.0 },
            radius: Radii { small: 4.0, control: 5.0, panel: 8.0 },
            space: Spacing { tiny: 2.0, small: 6.0, medium: 8.0, large: 12.0, huge: 16.0 },
            size: Sizes { mark: 16.0, item: 24.0, control: 26.0 },
            ..self
        }
    }

    /// A faint fill in a tone such as `danger`, for text in that tone to stand on.
    pub fn soft(&self, tone: Color) -> Color {
        tone.with_alpha(if self.is_dark { 0.16 } else { 0.11 })
    }

    /// The colour of the [series](Self::series) at an index. After the last, they start again.
    pub fn series_color(&self, index: usize) -> Color {
        self.series[index % self.series.len()]
    }

    /// The ring that shows where the keyboard is: `.keyboard_focused(|s| theme.focus_ring(s))`.
    pub fn focus_ring<'a>(&self, style: StateStyle<'a>) -> StateStyle<'a> {
        style.outline(2, 1, self.accent)
    }
}

/// Gives [`Ui`] its theme.
///
/// ```
/// # use tilepane_core::{Painted, Ui};
/// # use tilepane_widgets::prelude::*;
/// fn error(message: &str, ui: &mut Ui) {
///     let theme = ui.theme();
///     label(message).color(theme.danger).background(theme.soft(theme.danger)).show(ui);
/// }
/// ```
pub trait Themed {
    /// The theme of the window, or of the nearest [`themed`](crate::themed) box. It does not borrow the `Ui`.
    fn theme(&mut self) -> Rc<Theme>;

    /// Gives the window this theme, whatever the system's setting. Setting the same one again costs only the
    /// comparison.
    fn set_theme(&mut self, theme: Theme);

    /// Makes the window follow the system's light or dark setting, with these themes.
    fn set_themes(&mut self, light: Theme, dark: Theme);
}

impl Themed for Ui<'_> {
    #[inline]
    fn theme(&mut self) -> Rc<Theme> {
        self.shared()
    }

    #[track_caller]
    fn set_theme(&mut self, theme: Theme) {
        choice::set_one(self, theme);
    }

    #[track_caller]
    fn set_themes(&mut self, light: Theme, dark: Theme) {
        choice::set_pair(self, [light, dark]);
    }
}
