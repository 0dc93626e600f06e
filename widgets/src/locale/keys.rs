//! The names of keys and of edit commands.

use std::fmt;

use tilepane_core::TextBuffer;
use tilepane_core::input::{Chord, EditCommand};

use super::{Locale, Word};

impl Locale {
    /// A chord in the platform's notation, with this language's names for the keys: `Strg+Umschalt+S`.
    pub fn shortcut(&self, chord: impl Into<Chord>) -> TextBuffer {
        let english = TextBuffer::new(chord.into());
        let keys = || Word::ALL.iter().filter(|word| word.name().starts_with("Key"));
        TextBuffer::new(fmt::from_fn(|f| {
            let mut rest = &*english;
            while !rest.is_empty() {
                let (marks, named) =
                    rest.split_at(rest.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(rest.len()));
                let (name, after) = named.split_at(named.find('+').unwrap_or(named.len()));
                let own = keys().find(|word| word.english() == name).map(|word| self.say(*word));
                write!(f, "{marks}{}", own.as_deref().unwrap_or(name))?;
                rest = after;
            }
            Ok(())
        }))
    }
}

impl From<EditCommand> for Word {
    fn from(command: EditCommand) -> Self {
        match command {
            EditCommand::Undo => Self::Undo,
            EditCommand::Redo => Self::Redo,
            EditCommand::Cut => Self::Cut,
            EditCommand::Copy => Self::Copy,
            EditCommand::Paste => Self::Paste,
            EditCommand::Delete => Self::Delete,
            EditCommand::SelectAll => Self::SelectAll,
        }
    }
}
