//! How an input shows why it refuses its text.

use std::fmt::Display;

use tilepane_core::style::Side;
use tilepane_core::{Element, Interactive, Painted, Response, Styled, Ui, percent};

use crate::controls::field::error_line;
use crate::{Themed, row};

/// Marks an input as wrong if there is an `error`.
pub(crate) fn with_error(input: Element, error: Option<impl Display>) -> Element {
    error.into_iter().fold(input, |input, error| input.invalid(true).description(error))
}

/// Says under an input what is wrong with it.
#[track_caller]
pub(crate) fn error_below(ui: &mut Ui, text: &str) {
    let theme = ui.theme();
    // It wraps to the input's width rather than widening the input.
    error_line(row().width(0).min_width(percent(100)).color(theme.danger), ui, text, &theme);
}

/// Says it in a bubble, for an input that has no room under it.
pub(crate) fn bubble(ui: &mut Ui, input: &Response, error: &str) {
    let theme = ui.theme();
    let bubble = row()
        .anchored(input, Side::Below, 6, false)
        .ignores_pointer()
        .max_width(320)
        .padding_x(theme.space.small)
        .padding_y(theme.space.tiny)
        .radius(theme.radius.control)
        .shadow(0, 2, 8, theme.shadow)
        .background(theme.danger)
        .color(theme.on_accent);
    error_line(bubble, ui, error, &theme);
}
