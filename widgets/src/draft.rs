//! The text of a field that stands for a value of another type, such as a date or a colour.

use std::fmt::Display;

use tilepane_core::{Interactive, Painted, Response, Styled, Ui, percent};

use crate::field::error_line;
use crate::{TextInput, Themed, row};

/// What is typed stays as it is until Enter or until the focus leaves, and is only then rewritten or refused.
pub(crate) struct Draft<T> {
    pub(crate) text: String,
    /// What the text was last written from.
    source: Option<T>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Written,
    Edited,
    Refused,
}

impl<T> Default for Draft<T> {
    fn default() -> Self {
        Self { text: String::new(), source: None, stage: Stage::Written }
    }
}

impl<T: Copy + PartialEq> Draft<T> {
    /// Writes the text again if `value` is new.
    pub(crate) fn follow(&mut self, value: T, write: impl FnOnce() -> String) {
        if self.source != Some(value) {
            *self = Self { text: write(), source: Some(value), stage: Stage::Written };
        }
    }

    /// Has [`follow`](Self::follow) keep the text for `value`, which came of it.
    pub(crate) fn adopt(&mut self, value: T) {
        self.source = self.source.and(Some(value));
    }

    /// Has the next [`follow`](Self::follow) write over what was typed.
    pub(crate) fn discard(&mut self) {
        (self.source, self.stage) = (None, Stage::Written);
    }

    pub(crate) fn is_edited(&self) -> bool {
        self.stage != Stage::Written
    }

    /// Whether the user is still at work on the text, and should not yet be told of its faults.
    pub(crate) fn is_unfinished(&self) -> bool {
        self.stage == Stage::Edited
    }

    /// Hears the input that shows the text, and says whether the user has finished with it.
    pub(crate) fn hear(&mut self, input: &Response) -> bool {
        if input.changed() && self.stage == Stage::Written {
            self.stage = Stage::Edited;
        }
        input.submitted() || input.lost_focus()
    }

    /// The value that was typed, if one was. Text that `read` refuses is kept.
    pub(crate) fn finish<V, E>(&mut self, read: impl FnOnce(&str) -> Result<V, E>) -> Option<V> {
        let value = self.is_edited().then(|| read(&self.text))?.ok();
        match value {
            Some(_) => self.discard(),
            None => self.stage = Stage::Refused,
        }
        value
    }
}

/// Marks an input as wrong if there is an `error`.
pub(crate) fn refusing(input: TextInput, error: Option<impl Display>) -> TextInput {
    error.into_iter().fold(input, |input, error| input.invalid(true).description(error))
}

/// Says under a field what is wrong with it.
#[track_caller]
pub(crate) fn complaint(ui: &mut Ui, text: &str) {
    let theme = ui.theme();
    // It wraps to the field's width rather than widening the field.
    error_line(row().width(0).min_width(percent(100)).color(theme.danger), ui, text, &theme);
}
