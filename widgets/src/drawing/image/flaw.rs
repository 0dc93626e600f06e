//! Why a picture cannot be shown. It is found on another thread, and put into words when it is shown.

use std::fmt::Display;

use tilepane_core::TextBuffer;

use crate::{Locale, Phrase, Word};

/// Each phrase is the `cause` of the next.
#[derive(Clone)]
pub(super) struct Flaw(Vec<Phrase<'static>>);

impl<P: Into<Phrase<'static>>> From<P> for Flaw {
    fn from(cause: P) -> Self {
        Self(vec![cause.into()])
    }
}

impl Flaw {
    pub(super) fn damaged(detail: impl Display) -> Self {
        Word::ImageDamaged.with("detail", detail.to_string()).into()
    }

    /// Makes it the cause of something else.
    pub(super) fn causing(mut self, effect: impl Into<Phrase<'static>>) -> Self {
        self.0.push(effect.into());
        self
    }

    pub(super) fn say(&self, locale: &Locale) -> TextBuffer {
        let (first, rest) = self.0.split_at(1);
        rest.iter().fold(locale.say(first[0].clone()), |cause, effect| {
            locale.say(effect.clone().with("cause", &*cause))
        })
    }
}
