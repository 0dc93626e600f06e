use std::fmt::Display;

use tilepane_core::style::{Align, Role};
use tilepane_core::{Color, Element, Interactive, Painted, Response, Styled, TextBuffer, Typeset, Ui};

use crate::{Icon, Theme, Themed, column, icon, label, row};

/// Edits a `bool`. Made by [`checkbox`] or [`switch`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Toggle<'a> {
    element: Element,
    value: &'a mut bool,
    text: TextBuffer,
    role: Role,
}

crate::styled!(Toggle<'_>);

/// A box that is ticked while `value` is true, with text beside it. Its value reads `true` or `false`.
///
/// ```
/// # use tilepane_core::{Interactive, Ui};
/// # use tilepane_widgets::prelude::*;
/// fn terms(agreed: &mut bool, ui: &mut Ui) -> bool {
///     checkbox(agreed, "I agree").show(ui);
///     button("Continue").disabled(!*agreed).show(ui).clicked()
/// }
/// ```
pub fn checkbox(value: &mut bool, text: impl Display) -> Toggle<'_> {
    Toggle { element: row(), value, text: TextBuffer::new(text), role: Role::Checkbox }
}

/// Like a [`checkbox`], for a setting that takes effect at once.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::prelude::*;
/// fn setting(is_dark: &mut bool, ui: &mut Ui) {
///     if switch(is_dark, "Dark theme").show(ui).changed() {
///         ui.set_theme(if *is_dark { Theme::dark() } else { Theme::light() });
///     }
/// }
/// ```
pub fn switch(value: &mut bool, text: impl Display) -> Toggle<'_> {
    Toggle { role: Role::Switch, ..checkbox(value, text) }
}

impl Toggle<'_> {
    /// Declares the widget. Its response says whether the value [`changed`](Response::changed).
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let theme = ui.theme();
        let element = self.element.shared_defaults(ui, self.role, |e, theme: &Theme, role| {
            let e = e.role(role).clickable().focusable().lend_states();
            e.min_width(theme.size.mark * if role == Role::Switch { 2.0 } else { 1.0 })
                .gap(theme.space.small)
                .align_items(Align::Center)
                .when_disabled(|s| s.color(theme.disabled_text))
        });
        element.show(ui, |ui| {
            if ui.response().clicked() {
                *self.value = !*self.value;
                ui.mark_changed();
            }
            ui.set_value(*self.value);
            if self.role == Role::Switch {
                slide(ui, &theme, *self.value)
            } else {
                tick(ui, &theme, *self.value)
            }
            if !self.text.is_empty() {
                label(&self.text).min_width(0).show(ui);
            }
        })
    }
}

/// The size and the states that the marks of checkboxes, switches and radio buttons share.
pub(crate) fn mark(theme: &Theme) -> Element {
    let mark = column()
        .size(theme.size.mark, theme.size.mark)
        .shrink(0)
        .hover(|s| s.tint(theme.text.with_alpha(0.08)));
    mark.pressed(|s| s.tint(theme.text.with_alpha(0.18)))
        .keyboard_focused(|s| theme.focus_ring(s))
        .when_invalid(|s| s.border(1, theme.danger))
}

fn tick(ui: &mut Ui, theme: &Theme, on: bool) {
    let (fill, edge) =
        if on { (theme.accent, Color::TRANSPARENT) } else { (theme.field, theme.strong_border) };
    let square = mark(theme).radius(theme.radius.small).center().background(fill).border(1, edge);
    let square = square.color(theme.on_accent);
    square
        .when_disabled(|s| {
            s.background(theme.sunken).border_color(theme.control_border).color(theme.disabled_text)
        })
        .show(ui, |ui| {
            if on {
                icon(Icon::Check).font_size(theme.size.mark - 4.0).show(ui);
            }
        });
}

fn slide(ui: &mut Ui, theme: &Theme, on: bool) {
    let (side, knob) = (theme.size.mark, theme.size.mark - 2.0);
    let track = mark(theme)
        .size(2.0 * side, side + 2.0)
        .padding(2)
        .radius(side / 2.0 + 1.0)
        .background(if on { theme.accent } else { theme.strong_border });
    track.when_disabled(|s| s.background(theme.border)).show(ui, |ui| {
        let fill = if on { theme.on_accent } else { Color::WHITE };
        let knob = column().size(knob, knob).radius(knob / 2.0).background(fill).margin_start(if on {
            knob
        } else {
            0.0
        });
        knob.when_disabled(|s| s.background(theme.disabled_text.with_alpha(0.55))).show(ui, |_| ())
    });
}
