//! The theme's lengths, in logical pixels.

/// The steps of the space in and between widgets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spacing {
    /// Between lines that belong together, and around the items of a menu.
    pub tiny: f32,
    /// Between a mark and its text, and between buttons.
    pub small: f32,
    /// Beside the text of a control.
    pub medium: f32,
    /// Between the fields of a form.
    pub large: f32,
    /// Around the content of a dialog.
    pub huge: f32,
}

/// The radii of corners.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Radii {
    /// Checkboxes and other marks.
    pub small: f32,
    /// Buttons, fields and rows.
    pub control: f32,
    /// Popups and dialogs.
    pub panel: f32,
}

/// The sizes of text.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TypeScale {
    /// Tooltips, badges and notes under fields.
    pub caption: f32,
    /// Most text.
    pub body: f32,
    /// The title of a dialog.
    pub title: f32,
    /// A [`heading`](crate::heading).
    pub heading: f32,
}

/// The heights of widgets at the theme's size of text. They grow with larger text.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sizes {
    /// Checkboxes, radio buttons and the thumbs of sliders.
    pub mark: f32,
    /// The rows of lists and trees.
    pub item: f32,
    /// The rows of tables, and what stands beside buttons and inputs. Their own height is their text's, with `space.tiny`.
    pub control: f32,
}

impl Default for Sizes {
    fn default() -> Self {
        Self { mark: 18.0, item: 28.0, control: 32.0 }
    }
}

impl Default for Spacing {
    fn default() -> Self {
        Self { tiny: 4.0, small: 8.0, medium: 12.0, large: 16.0, huge: 24.0 }
    }
}

impl Default for Radii {
    fn default() -> Self {
        Self { small: 5.0, control: 6.0, panel: 10.0 }
    }
}

impl Default for TypeScale {
    fn default() -> Self {
        Self { caption: 13.0, body: 14.0, title: 17.0, heading: 21.0 }
    }
}
