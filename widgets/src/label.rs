use std::fmt::Display;

use tilepane_core::style::Role;
use tilepane_core::{Element, Painted, Response, Styled, TextBuffer, Ui};

use crate::Themed;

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
pub fn label(text: impl Display) -> Label {
    Label { element: Element::new(), text: TextBuffer::new(text), is_heading: false, is_muted: false }
}

/// The title of a section: larger and heavier than a [`label`].
pub fn heading(text: impl Display) -> Label {
    Label { is_heading: true, ..label(text) }
}

impl Label {
    /// Uses the theme's colour for captions.
    pub fn muted(self) -> Self {
        Self { is_muted: true, ..self }
    }

    /// Declares the label.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let theme = ui.theme();
        let element = self.element.defaults(|e| {
            e.role(Role::Label)
                .when(self.is_heading, |e| {
                    e.role(Role::Heading).font_size((theme.font_size * 1.5).round()).font_weight(600)
                })
                .when(self.is_muted, |e| e.color(theme.muted_text))
        });
        element.show(ui, |ui| ui.set_text(&self.text))
    }
}
