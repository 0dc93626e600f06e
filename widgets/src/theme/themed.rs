use tilepane_core::{Element, Painted, Response, Shown, Styled, Typeset, Ui};

use crate::Theme;

/// A box with a theme of its own. Made by [`themed`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct ThemedBox {
    element: Element,
    theme: Theme,
}

crate::styled!(ThemedBox);

/// A column in `theme`'s background, in which `ui.theme()` is that theme. So it is for the popups and dialogs
/// that are declared inside.
///
/// ```
/// # use tilepane_core::{Color, Styled, Ui};
/// # use tilepane_widgets::{Theme, button, themed};
/// fn sidebar(ui: &mut Ui) {
///     let mut night = Theme::dark();
///     night.accent = Color::hex(0x5eead4);
///     themed(night).padding(16).show(ui, |ui| button("Upgrade").primary().show(ui));
/// }
/// ```
pub fn themed(theme: Theme) -> ThemedBox {
    ThemedBox { element: Element::new(), theme }
}

/// Sets the styles that widgets inherit rather than read from the theme.
pub(crate) fn inheriting(element: Element, theme: &Theme) -> Element {
    let painted = element.background(theme.background).color(theme.text).font_size(theme.font.body);
    painted.scrollbar_color(theme.strong_border).focus_color(theme.accent).selection_color(theme.selection)
}

impl ThemedBox {
    /// Declares the box with its content.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> Response {
        let element = self.element.defaults(|e| inheriting(e, &self.theme));
        element.show(ui, |ui| ui.with_shared(self.theme, content))
    }

    /// Like [`show`](Self::show), but returns what `content` returns.
    #[track_caller]
    pub fn show_with<R>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
        let element = self.element.defaults(|e| inheriting(e, &self.theme));
        element.show_with(ui, |ui| ui.with_shared(self.theme, content))
    }
}
