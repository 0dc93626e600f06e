//! What floating panels have in common to the eye, and the tooltip.

use tilepane_core::style::{Role, Side};
use tilepane_core::text::{EllipsisAt, TextAlign};
use tilepane_core::tree::Dismissal;
use tilepane_core::{Element, Interactive, Painted, Response, Styled, Typeset, Ui};

use crate::{Theme, Themed};

/// The look of a floating panel. Its text does not take after the widget that it is declared in.
pub(crate) fn surface(element: Element, theme: &Theme) -> Element {
    let edge = if theme.is_dark { theme.control_border } else { theme.border };
    let panel = element.background(theme.raised).border(1, edge).radius(theme.radius.panel);
    let panel = panel.shadow(0, 8, 24, theme.shadow).color(theme.text).font_size(theme.font.body);
    let panel = panel.letter_spacing(0).tabular_digits(false).ellipsis_at(EllipsisAt::End);
    panel.font_weight(400).italic(false).text_wrap(true).max_lines(0).text_align(TextAlign::Start)
}

/// Of one item or option.
pub(crate) fn row_height(theme: &Theme) -> f32 {
    (theme.font.body + 2.0 * theme.space.small).round()
}

/// The colour of what goes with an item's text.
pub(crate) fn faint<W: Styled>(widget: W, theme: &Theme) -> W {
    widget.color(theme.muted_text).when_disabled(|s| s.color(theme.disabled_text))
}

/// The keys at the end of an item.
pub(crate) fn show_shortcut(ui: &mut Ui, theme: &Theme, keys: &str) {
    let hint = Element::new().shrink(0).text_wrap(false).right_to_left(false);
    faint(hint, theme).font_size(theme.font.caption).show(ui, |ui| ui.set_text(keys));
}

/// The bubble that a host shows for [`Interactive::tooltip`].
pub fn tooltip(ui: &mut Ui, anchor: &Response, text: &str) {
    let theme = ui.theme();
    let bubble = Element::new().anchored(anchor, Side::Below, 6, true).role(Role::Tooltip).ignores_pointer();
    let bubble = bubble
        .dismissal(Dismissal::Never)
        .max_width(320)
        .padding_x(theme.space.small)
        .padding_y(theme.space.tiny)
        .radius(theme.radius.control)
        .shadow(0, 2, 8, theme.shadow);
    bubble
        .background(theme.text)
        .color(theme.surface)
        .font_size(theme.font.caption)
        .show(ui, |ui| ui.set_text(text));
}
