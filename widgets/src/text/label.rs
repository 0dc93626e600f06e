use std::fmt::Display;

use tilepane_core::style::Role;
use tilepane_core::{Element, Interactive, Painted, Response, Styled, TextBuffer, Typeset, Ui};

use crate::Theme;

/// Text to read. Made by [`label`] or [`heading`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Label {
    element: Element,
    text: TextBuffer,
    is_heading: bool,
    is_muted: bool,
}

crate::styled!(Label);

/// Text that wraps to its width.
///
/// ```
/// # use tilepane_core::{Typeset, Ui};
/// # use tilepane_widgets::prelude::*;
/// fn unread(count: usize, ui: &mut Ui) {
///     label("Inbox").font_weight(600).show(ui);
///     label(format_args!("{count} unread")).muted().show(ui);
/// }
/// ```
pub fn label(text: impl Display) -> Label {
    Label { element: Element::new(), text: TextBuffer::new(text), is_heading: false, is_muted: false }
}

/// The title of a section: larger and heavier than a [`label`].
///
/// ```
/// # use tilepane_core::{Styled, Ui};
/// # use tilepane_widgets::prelude::*;
/// fn title(ui: &mut Ui) {
///     heading("Settings").margin_bottom(8).show(ui);
/// }
/// ```
pub fn heading(text: impl Display) -> Label {
    Label { is_heading: true, ..label(text) }
}

impl Label {
    /// Uses the theme's colour for captions.
    pub fn muted(self) -> Self {
        Self { is_muted: true, ..self }
    }

    /// Lets the user [select](Interactive::selectable) the text, and copy it.
    pub fn selectable(self) -> Self {
        Interactive::selectable(self)
    }

    /// Declares the label.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let variant = [self.is_heading, self.is_muted];
        let element =
            self.element.shared_defaults(ui, variant, |e, theme: &Theme, [is_heading, is_muted]| {
                e.role(Role::Label)
                    .when(is_heading, |e| {
                        e.role(Role::Heading).font_size(theme.font.heading).font_weight(600)
                    })
                    .when(is_muted, |e| e.color(theme.muted_text))
            });
        element.show_text(ui, &self.text)
    }
}
