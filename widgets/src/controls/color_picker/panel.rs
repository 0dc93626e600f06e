//! The controls that edit a colour, wherever they are shown.

use tilepane_core::{Color, Element, Interactive, Response, Styled, TextBuffer, Typeset, Ui};

use super::hsv::Hsv;
use super::parse::Vocabulary;
use super::sliders;
use super::swatches::{sample, swatches};
use crate::controls::draft::{Draft, Format, error_below, with_error};
use crate::text::text_input::line_box;
use crate::{Localized, Themed, Word, column, row};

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
    /// What that was before the typing, so that the colours on the way to a grey leave no hue behind.
    before_typing: Option<Hsv>,
    draft: Draft<Color>,
}

impl Memory {
    /// Drops refused text along with the panel that showed it.
    pub(super) fn close(&mut self) {
        self.draft.discard();
    }
}

struct ColorText {
    /// The colour's alpha, if that cannot be changed.
    fixed_alpha: Option<u8>,
}

impl Format<Color> for ColorText {
    type Error = Word;

    fn write(&self, color: Color) -> TextBuffer {
        TextBuffer::new(color)
    }

    fn read(&self, text: &str) -> Result<Color, Word> {
        match (Vocabulary::ENGLISH.parse(text)?, self.fixed_alpha) {
            (color, None) => Ok(color),
            (color, Some(a)) if [u8::MAX, a].contains(&color.a) => Ok(Color { a, ..color }),
            _ => Err(Word::OpacityFixed),
        }
    }
}

impl Panel<'_> {
    /// Declares the controls in the enclosing column, and returns the field's response.
    pub(super) fn show(self, ui: &mut Ui, color: &mut Color, memory: &mut Memory) -> Response {
        let Memory { hsv, before_typing, draft } = memory;
        *hsv = before_typing.unwrap_or(*hsv);
        *before_typing = draft.is_typed().then_some(*hsv);
        hsv.follow(*color);
        let before = *hsv;
        sliders::square(ui, hsv);
        sliders::hue(ui, hsv);
        if self.has_alpha {
            sliders::opacity(ui, hsv);
        }
        if *hsv != before {
            (*color, *before_typing) = (hsv.color(), None);
            draft.discard();
        }
        let fixed_alpha = (!self.has_alpha).then_some(color.a);
        let input = field(ui, color, draft, &ColorText { fixed_alpha });
        if !self.swatches.is_empty() {
            let current = if self.has_alpha { *color } else { color.with_alpha(1) };
            if let Some(new) = swatches(ui, self.swatches, current) {
                *color = Color { a: fixed_alpha.unwrap_or(new.a), ..new };
                draft.discard();
            }
        }
        input
    }
}

fn field(ui: &mut Ui, color: &mut Color, draft: &mut Draft<Color>, text: &ColorText) -> Response {
    let theme = ui.theme();
    column().gap(theme.space.tiny).show_with(ui, |ui| {
        draft.follow(*color, text);
        let error = draft.error(text).map(|word| ui.say(word));
        let input = row().gap(theme.space.small).show_with(ui, |ui| {
            column().relative().width(theme.size.control).shrink(0).show(ui, |ui| sample(ui, *color, |_| ()));
            let input = line_box(
                Element::new().name(ui.say(Word::Hex)).monospace().natural_width(80).grow(1),
                &theme,
            );
            with_error(input, error.as_ref()).show(ui, |ui| _ = draft.edit(ui, color, text, None))
        });
        if let Some(error) = error {
            error_below(ui, &error);
        }
        input
    })
}
