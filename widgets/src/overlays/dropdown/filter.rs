//! Narrows options down to those that hold what was typed.

use std::fmt::{Display, Write};

use memchr::memmem::Finder;
use rustc_hash::FxHashSet;

use crate::overlays::type_ahead::{fold, fold_into};

/// Texts, end to end.
#[derive(Default, PartialEq)]
struct Texts {
    all: String,
    ends: Vec<usize>,
}

impl Texts {
    fn clear(&mut self) {
        self.all.clear();
        self.ends.clear();
    }

    fn add(&mut self, write: impl FnOnce(&mut String)) {
        write(&mut self.all);
        self.ends.push(self.all.len());
    }

    fn get(&self, index: usize) -> &str {
        &self.all[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    fn iter(&self) -> impl Iterator<Item = &str> {
        self.ends.iter().scan(0, |start, &end| Some(&self.all[std::mem::replace(start, end)..end]))
    }
}

/// How far an option is from text that folds as it does: the same, the same but for case, or neither.
pub(super) fn remoteness(option: &str, typed: &str) -> (bool, bool) {
    let (option, typed) = (option.trim(), typed.trim());
    (option.to_lowercase() != typed.to_lowercase(), option != typed)
}

/// Folds the options only when they change, and searches them only when they or the query do.
#[derive(Default)]
pub(super) struct Filter {
    texts: Texts,
    /// Memory for the next run's.
    spare: Texts,
    folded: Texts,
    /// What `matches` are for.
    typed: Option<String>,
    /// The options that equal the query, then those that start with it, then those that hold its every word.
    pub(super) matches: Vec<usize>,
}

impl Filter {
    /// Says whether they have changed.
    pub(super) fn set_options(&mut self, options: impl Iterator<Item = impl Display>) -> bool {
        self.spare.clear();
        options.for_each(|option| self.spare.add(|all| _ = write!(all, "{option}")));
        let has_other_options = self.spare != self.texts;
        if has_other_options {
            std::mem::swap(&mut self.spare, &mut self.texts);
            self.folded.clear();
            self.texts.iter().for_each(|text| self.folded.add(|all| fold_into(all, text.trim())));
            self.typed = None;
        }
        has_other_options
    }

    pub(super) fn has_options(&self) -> bool {
        !self.texts.ends.is_empty()
    }

    pub(super) fn search(&mut self, typed: &str) {
        if self.typed.as_deref() == Some(typed) {
            return;
        }
        let query = fold(typed.trim());
        // Only spaces separate words. Tabs and line breaks come from pasted cells, which should not match one option.
        let words: FxHashSet<&str> = query.split(' ').filter(|word| !word.is_empty()).collect();
        let words: Vec<Finder> = words.into_iter().map(Finder::new).collect();
        let holds_all = |text: &str| words.iter().all(|word| word.find(text.as_bytes()).is_some());
        let (mut equal, mut starting, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for (index, text) in self.folded.iter().enumerate().filter(|(_, text)| holds_all(text)) {
            match (!query.is_empty()).then(|| text.strip_prefix(&query)).flatten() {
                Some(_) if text.len() == query.len() => equal.push(index),
                Some(_) => starting.push(index),
                None => others.push(index),
            }
        }
        equal.sort_by_cached_key(|&index| remoteness(self.texts.get(index), typed));
        (self.matches, self.typed) = ([equal, starting, others].concat(), Some(typed.into()));
    }

    /// The row that an option is shown in.
    pub(super) fn row_of(&self, option: Option<usize>) -> Option<usize> {
        option.and_then(|option| self.matches.iter().position(|&index| index == option))
    }
}
