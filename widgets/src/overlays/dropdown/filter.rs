//! Narrows options down to those that match what was typed, and puts them in order.

use std::fmt::{Display, Write};

use rustc_hash::FxHashMap;

use super::matcher::{Candidate, Query};
use crate::controls::options::Options;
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

    fn len(&self) -> usize {
        self.ends.len()
    }

    fn get(&self, index: usize) -> &str {
        &self.all[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    fn iter(&self) -> impl Iterator<Item = &str> {
        self.ends.iter().scan(0, |start, &end| Some(&self.all[std::mem::replace(start, end)..end]))
    }
}

/// What was read of the options.
#[derive(Default, PartialEq)]
struct Read {
    texts: Texts,
    /// One for each option, or none at all.
    headings: Texts,
}

/// Folds the options only when they change, and searches them only when they or the query do.
#[derive(Default)]
pub(super) struct Filter {
    /// Whether letters may be left out of a word. Matches are then in one ranking, and not in groups.
    is_fuzzy: bool,
    read: Read,
    /// Memory for the next run's.
    spare: Read,
    /// Empty until something is searched for.
    folded: Texts,
    /// The number of each option's group, and each group's folded heading.
    groups: Vec<usize>,
    folded_headings: Vec<String>,
    /// What `matches` are for.
    pub(super) query: Option<Query>,
    /// The option in each row.
    pub(super) matches: Vec<usize>,
    /// The rows that have a heading above them.
    pub(super) sections: Vec<usize>,
}

impl Filter {
    pub(super) fn fuzzy() -> Self {
        Self { is_fuzzy: true, ..Self::default() }
    }

    /// Says whether the options have changed.
    pub(super) fn read<T, D: Display>(&mut self, options: &Options<T, D>) -> bool {
        let Read { texts, headings } = &mut self.spare;
        texts.clear();
        headings.clear();
        options.items.iter().for_each(|(_, text)| texts.add(|all| _ = write!(all, "{text}")));
        if options.has_groups() {
            options.items.iter().for_each(|(value, _)| headings.add(|all| options.write_heading(value, all)));
        }
        let has_other_options = self.spare != self.read;
        if has_other_options {
            std::mem::swap(&mut self.spare, &mut self.read);
            self.folded.clear();
            self.query = None;
            self.number_groups();
        }
        has_other_options
    }

    fn number_groups(&mut self) {
        let mut numbers = FxHashMap::default();
        self.folded_headings.clear();
        let number = |heading| {
            *numbers.entry(heading).or_insert_with(|| {
                self.folded_headings.push(fold(heading));
                self.folded_headings.len() - 1
            })
        };
        self.groups = self.read.headings.iter().map(number).collect();
    }

    pub(super) fn has_options(&self) -> bool {
        self.read.texts.len() > 0
    }

    pub(super) fn text(&self, option: usize) -> &str {
        self.read.texts.get(option)
    }

    pub(super) fn heading(&self, option: usize) -> &str {
        if self.groups.is_empty() { "" } else { self.read.headings.get(option) }
    }

    /// An option as it is matched. It is there only during a search for something.
    pub(super) fn candidate(&self, option: usize) -> Option<Candidate<'_>> {
        let heading = self.groups.get(option).map_or("", |&group| &self.folded_headings[group]);
        (option < self.folded.len()).then(|| Candidate {
            text: self.text(option),
            folded: self.folded.get(option),
            heading,
        })
    }

    pub(super) fn search(&mut self, typed: &str) {
        if self.query.as_ref().is_some_and(|query| query.typed == typed) {
            return;
        }
        let (query, count) = (Query::new(typed, self.is_fuzzy), self.read.texts.len());
        self.matches.clear();
        self.sections.clear();
        if query.is_empty() {
            self.matches.extend(0..count);
        } else {
            if self.folded.len() < count {
                self.read.texts.iter().for_each(|text| self.folded.add(|all| fold_into(all, text.trim())));
            }
            // One integer sorts about twice as fast as a pair.
            let key = |option| Some(u64::from(query.rank(self.candidate(option)?)?) << 32 | option as u64);
            let mut ranked: Vec<u64> = (0..count).filter_map(key).collect();
            ranked.sort_unstable();
            self.matches.extend(ranked.into_iter().map(|key| key as u32 as usize));
        }
        if !self.groups.is_empty() && (query.is_empty() || !self.is_fuzzy) {
            self.gather_groups();
        }
        self.query = Some(query);
    }

    /// Puts each group where its first match is, so that the best match stays in the first row.
    fn gather_groups(&mut self) {
        let mut first_rows = vec![usize::MAX; self.folded_headings.len()];
        for (row, &option) in self.matches.iter().enumerate().rev() {
            first_rows[self.groups[option]] = row;
        }
        self.matches.sort_by_key(|&option| first_rows[self.groups[option]]);
        let starts_section = |&row: &usize| match row.checked_sub(1) {
            Some(above) => self.groups[self.matches[above]] != self.groups[self.matches[row]],
            None => !self.heading(self.matches[row]).is_empty(),
        };
        self.sections = (0..self.matches.len()).filter(starts_section).collect();
    }

    /// The row that an option is shown in.
    pub(super) fn row_of(&self, option: Option<usize>) -> Option<usize> {
        option.and_then(|option| self.matches.iter().position(|&index| index == option))
    }
}
