//! The text of a number input, and how it and the program's value follow each other.

use super::rules::{Refusal, Rules};
use crate::Number;

/// Like `==`, but NaN is itself.
pub(super) fn is_same<T: Number>(a: T, b: T) -> bool {
    a == b || (a.to_f64().is_nan() && b.to_f64().is_nan())
}

pub(super) struct Draft<T> {
    pub(super) text: String,
    /// The value as the input last saw it.
    seen: T,
    /// While the text is the user's, the value from before they began.
    before_typing: Option<T>,
    /// Whether the user has pressed Enter or left since they last typed.
    is_finished: bool,
    /// Whether the last run gave the program a typed value.
    has_just_written: bool,
    was_refused: bool,
}

impl<T: Number> Draft<T> {
    pub(super) fn new(value: T) -> Self {
        Self {
            text: String::new(),
            seen: value,
            before_typing: None,
            is_finished: false,
            has_just_written: false,
            was_refused: false,
        }
    }

    /// Shows the program's value, unless the user is typing and it is the one that they typed.
    pub(super) fn catch_up(&mut self, value: T, rules: &Rules<T>) {
        // A change straight after the user's is its echo, as when the program keeps the value in another unit.
        let is_echo = std::mem::take(&mut self.has_just_written);
        if self.before_typing.is_none() || !(is_same(value, self.seen) || is_echo) {
            self.show(value, rules);
        }
        self.seen = value;
    }

    /// Replaces the text.
    pub(super) fn show(&mut self, value: T, rules: &Rules<T>) {
        (*rules.write(value)).clone_into(&mut self.text);
        (self.seen, self.before_typing) = (value, None);
    }

    /// Takes in a change that the user made to the text.
    pub(super) fn typed(&mut self, value: &mut T, rules: &Rules<T>) {
        self.before_typing.get_or_insert(*value);
        self.is_finished = false;
        if let Ok(number) = rules.read(&self.text) {
            (*value, self.seen, self.has_just_written) = (number, number, true);
        }
    }

    /// Takes typed text that was refused and no longer is, because the program changed the rules.
    pub(super) fn reconsider(&mut self, value: &mut T, rules: &Rules<T>) {
        let is_refused = self.before_typing.is_some() && self.verdict(rules).is_err();
        if std::mem::replace(&mut self.was_refused, is_refused) && self.before_typing.is_some() && !is_refused
        {
            self.typed(value, rules);
        }
    }

    /// Ends the typing, and says whether the text is a number. If so, it is written as it was understood.
    pub(super) fn finish(&mut self, value: &mut T, rules: &Rules<T>) -> bool {
        self.is_finished = true;
        let is_accepted = self.verdict(rules).is_ok();
        if is_accepted {
            self.show(*value, rules);
        } else if let Some(before) = self.before_typing {
            // Nobody meant the 15 that was taken on the way to a refused 150.
            (*value, self.seen, self.has_just_written) = (before, before, true);
        }
        is_accepted
    }

    /// The value to go back to, if what was typed is not a number that the input takes.
    pub(super) fn way_back(&self, rules: &Rules<T>) -> Option<T> {
        self.before_typing.filter(|_| self.verdict(rules).is_err())
    }

    fn verdict(&self, rules: &Rules<T>) -> Result<T, Refusal> {
        if self.before_typing.is_some() { rules.read(&self.text) } else { rules.check(self.seen) }
    }

    /// What to tell the user, if anything.
    pub(super) fn error(&self, rules: &Rules<T>) -> Option<String> {
        let refusal = self.verdict(rules).err()?;
        (self.is_finished || !refusal.is_premature).then_some(refusal.reason)
    }
}
