use std::fmt::Display;

use tilepane_core::style::Role;
use tilepane_core::{
    Color, Element, Interactive, Painted, Response, Styled, TextBuffer, Typeset, Ui, percent,
};

use crate::{Icon, Localized, Theme, Themed, icon, label, row};

/// A short status or a count. Made by [`badge`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Badge {
    element: Element,
    text: TextBuffer,
    icon: Option<Icon>,
    tone: fn(&Theme) -> Color,
    is_solid: bool,
}

crate::styled!(Badge);

/// A word or a number on a small pill, which is grey unless it is given a tone. A count gets the locale's digits.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::badge;
/// fn status(failures: u32, ui: &mut Ui) {
///     match failures {
///         0 => badge("Passed").success(),
///         _ => badge(format_args!("{failures} failed")).danger(),
///     }
///     .show(ui);
/// }
/// ```
pub fn badge(text: impl Display) -> Badge {
    Badge {
        element: row(),
        text: TextBuffer::new(text),
        icon: None,
        tone: |theme| theme.muted_text,
        is_solid: false,
    }
}

impl Badge {
    /// Uses the theme's accent, for what is new or chosen.
    pub fn accent(self) -> Self {
        Self { tone: |theme| theme.accent, ..self }
    }

    /// Uses the theme's colour for what went well.
    pub fn success(self) -> Self {
        Self { tone: |theme| theme.success, ..self }
    }

    /// Uses the theme's colour for what needs care.
    pub fn warning(self) -> Self {
        Self { tone: |theme| theme.warning, ..self }
    }

    /// Uses the theme's colour for errors.
    pub fn danger(self) -> Self {
        Self { tone: |theme| theme.danger, ..self }
    }

    /// Fills it with its tone at full strength, as for a count of unread messages.
    pub fn solid(self) -> Self {
        Self { is_solid: true, ..self }
    }

    /// Puts an icon before the text.
    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Declares the badge.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let theme = ui.theme();
        let (tone, height) = ((self.tone)(&theme), theme.size.mark + 2.0);
        // It is opaque, since the tint of a selected row would add to its own and leave too little contrast.
        let soft = theme.soft(tone).over(theme.surface);
        let (fill, ink) = if self.is_solid { (tone, theme.on_accent) } else { (soft, tone) };
        let element = self.element.defaults(|e| {
            e.role(Role::Label)
                .hugging()
                .center()
                .min_width(height)
                .max_width(percent(100))
                .min_height(height)
                .padding_x(theme.space.small)
                .gap(theme.space.tiny)
                .radius(height / 2.0)
                .background(fill)
                .color(ink)
                .font_size(theme.font.caption)
                .font_weight(500)
                .when_disabled(|s| s.background(theme.sunken).color(theme.disabled_text))
        });
        element.show(ui, |ui| {
            if let Some(symbol) = self.icon {
                icon(symbol).font_size(theme.font.caption).margin_start(-2).show(ui);
            }
            let is_count = self.text.bytes().all(|byte| byte.is_ascii_digit());
            let count = is_count.then(|| ui.locale().digits(&self.text));
            label(count.as_ref().unwrap_or(&self.text)).min_width(0).ellipsis().show(ui)
        })
    }
}
