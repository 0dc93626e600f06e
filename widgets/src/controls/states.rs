//! The looks of hovering, pressing and the focus that many controls share.

use tilepane_core::{Color, Element, Painted, Styled};

use crate::Theme;

/// A box that is tinted under the pointer, and ringed inside its edge for the keyboard.
pub(crate) fn target(element: Element, theme: &Theme) -> Element {
    element
        .hover(|s| s.tint(theme.hover_tint))
        .pressed(|s| s.tint(theme.pressed_tint))
        .keyboard_focused(|s| s.outline(2, -2, theme.accent))
}

/// The tints for hovering and for pressing. The theme's own are too faint to see on a strong fill.
pub(crate) fn tints(theme: &Theme, is_filled: bool) -> [Color; 2] {
    if is_filled {
        [0.12, 0.24].map(|alpha| theme.text.with_alpha(alpha))
    } else {
        [theme.hover_tint, theme.pressed_tint]
    }
}
