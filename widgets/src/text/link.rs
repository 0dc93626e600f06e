use std::fmt::Display;

use tilepane_core::style::{Cursor, Role};
use tilepane_core::text::{SpanStyle, TextSpan};
use tilepane_core::{Element, Interactive, Painted, Response, Styled, TextBuffer, Ui};

use crate::Theme;

/// Text that leads somewhere. Made by [`link`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Link {
    element: Element,
    text: TextBuffer,
}

crate::styled!(Link);

/// Underlined text that is [`clicked`](Response::clicked) as a button is. For one inside a sentence, see
/// [`rich_text`](crate::rich_text).
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::link;
/// fn footer(shows_licence: &mut bool, ui: &mut Ui) {
///     *shows_licence |= link("Licence").show(ui).clicked();
/// }
/// ```
pub fn link(text: impl Display) -> Link {
    Link { element: Element::new(), text: TextBuffer::new(text) }
}

impl Link {
    /// Declares the link.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let element = self.element.shared_defaults(ui, (), |e, theme: &Theme, ()| {
            e.role(Role::Link)
                .clickable()
                .focusable()
                .cursor(Cursor::Pointer)
                .hugging()
                .radius(3)
                .color(theme.accent)
                .hover(|s| s.background(theme.hover_tint))
                .pressed(|s| s.background(theme.pressed_tint))
                .keyboard_focused(|s| theme.focus_ring(s))
                .when_disabled(|s| s.color(theme.disabled_text))
        });
        let mut style = SpanStyle::default();
        style.underline = true;
        let underline = (!self.text.is_empty()).then(|| TextSpan { range: 0..self.text.len(), style });
        element.show(ui, |ui| ui.set_rich_text(&self.text, underline.as_slice(), None))
    }
}
