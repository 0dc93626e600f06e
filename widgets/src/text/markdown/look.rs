//! The colours and measures of a document, which follow from the text around it.

use tilepane_core::glam::Vec2;
use tilepane_core::text::{MONOSPACE, SpanStyle, TextDirection, TextStyle};
use tilepane_core::{Color, Ui};

use super::prose::Run;
use crate::Themed;

/// The size of code, in ems. Its font looks larger than Inter.
pub(super) const CODE_SIZE: f32 = 0.93;
pub(super) const STRONG: u16 = 650;

/// All that blocks are drawn with, apart from the theme. No memo is skipped when it changes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Look {
    pub(super) text: TextStyle,
    /// Of the text. Fills and lines are tints of it, so that they suit any background.
    pub(super) color: Color,
    link: Color,
    pub(super) toggles_tasks: bool,
    pub(super) has_own_highlighter: bool,
    /// Grows when an address stands for another picture.
    pub(super) pictures: u64,
}

impl Look {
    /// That of the enclosing box. A new one has no colour yet, and most will have the theme's.
    pub(super) fn read(ui: &mut Ui, is_new: bool) -> Self {
        let (theme, text, inherited) = (ui.theme(), ui.text_style(), ui.text_color());
        // Reading the size runs the view again once it is styled, even if it then has the colour that it has now.
        let color = if is_new && ui.size() == Vec2::ZERO { theme.text } else { inherited };
        let link = match ui.is_disabled() {
            true => theme.disabled_text,
            false if color == theme.on_accent => color,
            false => theme.accent,
        };
        Self { text, color, link, toggles_tasks: false, has_own_highlighter: false, pictures: 0 }
    }

    /// So many times the size of the text, in whole pixels.
    pub(super) fn ems(&self, ems: f32) -> f32 {
        (self.text.size * ems).round()
    }

    pub(super) fn muted(&self) -> Color {
        self.color.with_alpha(0.72)
    }

    pub(super) fn fill(&self) -> Color {
        self.color.with_alpha(0.05)
    }

    pub(super) fn line(&self) -> Color {
        self.color.with_alpha(0.14)
    }

    /// The style of a run in text of this size.
    pub(super) fn style(&self, run: &Run, size: f32) -> SpanStyle {
        let mut style = SpanStyle::default();
        style.italic = run.marks.is_emphasised.then_some(true);
        style.weight = run.marks.is_strong.then_some(STRONG);
        style.strikethrough = run.marks.is_struck;
        style.ligatures = run.marks.is_html.then_some(false);
        style.underline = run.link.is_some();
        style.color = run.link.as_ref().map(|_| self.link).or(run.picture.as_ref().map(|_| self.muted()));
        if run.marks.is_code {
            (style.family, style.size) = (Some(MONOSPACE), Some(size * CODE_SIZE));
            // Brackets at its ends stay with it in right-to-left text.
            style.isolate = Some(TextDirection::LeftToRight);
            style.background = self.color.with_alpha(0.08);
        }
        style
    }
}
