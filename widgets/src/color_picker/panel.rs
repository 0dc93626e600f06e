//! The controls that edit a colour, wherever they are shown.

use tilepane_core::input::Key;
use tilepane_core::{Color, Interactive, Styled, Typeset, Ui};

use super::hsv::{Hsv, parse};
use super::sliders;
use super::swatches::{sample, swatches};
use crate::draft::{Draft, complaint, refusing};
use crate::{Themed, column, row, text_input};

pub(super) const WIDTH: f32 = 234.0;

#[derive(Clone, Copy)]
pub(super) struct Panel<'a> {
    pub(super) has_alpha: bool,
    pub(super) swatches: &'a [Color],
}

/// What the controls hold besides the colour. It outlasts a popup.
#[derive(Default)]
pub(super) struct Memory {
    hsv: Hsv,
    draft: Draft<Color>,
}

impl Panel<'_> {
    /// Takes what was typed, for a panel that goes before its field can lose the focus.
    pub(super) fn close(self, color: &mut Color, Memory { draft, .. }: &mut Memory) {
        *color = draft.finish(|text| self.read(text, *color)).unwrap_or(*color);
        draft.discard();
    }

    /// Declares the controls in the enclosing column.
    pub(super) fn show(self, ui: &mut Ui, color: &mut Color, Memory { hsv, draft }: &mut Memory) {
        hsv.follow(*color);
        let before = *hsv;
        sliders::square(ui, hsv);
        sliders::hue(ui, hsv);
        if self.has_alpha {
            sliders::opacity(ui, hsv);
        }
        if *hsv != before {
            *color = hsv.color();
        }
        *color = self.field(ui, *color, draft).unwrap_or(*color);
        if !self.swatches.is_empty() {
            let current = if self.has_alpha { *color } else { color.with_alpha(1) };
            *color =
                swatches(ui, self.swatches, current).map_or(*color, |new| self.keeping_alpha(new, *color));
        }
    }

    fn keeping_alpha(self, new: Color, old: Color) -> Color {
        if self.has_alpha { new } else { Color { a: old.a, ..new } }
    }

    fn read(self, text: &str, old: Color) -> Result<Color, &'static str> {
        let new = parse(text).ok_or("Enter a colour such as #3B76F0, rgb(59, 118, 240) or teal")?;
        let is_allowed = self.has_alpha || [u8::MAX, old.a].contains(&new.a);
        is_allowed.then(|| self.keeping_alpha(new, old)).ok_or("This colour's opacity cannot be changed")
    }

    /// Returns the colour that was typed.
    fn field(self, ui: &mut Ui, color: Color, draft: &mut Draft<Color>) -> Option<Color> {
        let theme = ui.theme();
        column().gap(theme.space.tiny).show_with(ui, |ui| {
            draft.follow(color, || color.to_string());
            let is_refused = draft.is_edited() && !draft.is_unfinished();
            let error = is_refused.then(|| self.read(&draft.text, color).err()).flatten();
            let input = row().gap(theme.space.small).show_with(ui, |ui| {
                column().relative().width(32).shrink(0).show(ui, |ui| sample(ui, color, |_| ()));
                let input = text_input(&mut draft.text).name("Hex").monospace().natural_width(80).grow(1);
                refusing(input, error).show(ui)
            });
            if let Some(error) = error {
                complaint(ui, error);
            }
            if draft.is_edited() && ui.key_pressed(Key::Escape) {
                draft.discard();
            }
            draft.hear(&input).then(|| draft.finish(|text| self.read(text, color)))?
        })
    }
}
