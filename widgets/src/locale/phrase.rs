//! A word with its arguments.

use std::borrow::Cow;

use super::words::Word;

/// A value in a [`Phrase`].
#[derive(Clone, Debug, PartialEq)]
pub enum Argument<'a> {
    /// A whole number, which can choose a plural.
    Count(u64),
    /// A name, or a number or a date that the locale has written.
    Text(Cow<'a, str>),
}

impl From<usize> for Argument<'_> {
    fn from(count: usize) -> Self {
        Self::Count(count as u64)
    }
}

impl<'a> From<&'a str> for Argument<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Argument<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

/// Something for [`Locale::say`](crate::Locale::say) to say. Made by [`Word::with`].
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase<'a> {
    word: Word,
    /// No word has more.
    arguments: [Option<(&'static str, Argument<'a>)>; 4],
}

impl From<Word> for Phrase<'_> {
    fn from(word: Word) -> Self {
        Self { word, arguments: Default::default() }
    }
}

impl Word {
    /// Gives the word one of the arguments that its pattern names.
    pub fn with<'a>(self, name: &'static str, value: impl Into<Argument<'a>>) -> Phrase<'a> {
        Phrase::from(self).with(name, value)
    }
}

impl<'a> Phrase<'a> {
    /// Gives it another argument.
    pub fn with(mut self, name: &'static str, value: impl Into<Argument<'a>>) -> Self {
        let place =
            self.arguments.iter_mut().find(|place| place.as_ref().is_none_or(|(own, _)| *own == name));
        if let Some(place) = place {
            *place = Some((name, value.into()));
        }
        self
    }

    /// What is said.
    pub fn word(&self) -> Word {
        self.word
    }

    /// The arguments, by name.
    pub fn arguments(&self) -> impl Iterator<Item = (&'static str, &Argument<'a>)> {
        self.arguments.iter().flatten().map(|(name, value)| (*name, value))
    }

    /// One argument.
    pub fn get(&self, name: &str) -> Option<&Argument<'a>> {
        self.arguments().find(|(own, _)| *own == name).map(|(_, value)| value)
    }
}
