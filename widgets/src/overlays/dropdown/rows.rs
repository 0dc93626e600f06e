//! The options that a list shows, by their rows, and where those lie.

use std::ops::Range;

use super::filter::Filter;
use crate::Theme;
use crate::controls::options::Options;
use crate::overlays::overlay::row_height;

/// A heading is no row: it lies above the first of its group.
pub(super) struct Rows<'a, T, D> {
    pub(super) options: &'a Options<'a, T, D>,
    pub(super) filter: &'a Filter,
}

/// Knows an option again after the program has added and removed others.
pub(super) struct Identity {
    text: String,
    heading: String,
}

impl<T, D> Rows<'_, T, D> {
    pub(super) fn len(&self) -> usize {
        self.filter.matches.len()
    }

    pub(super) fn option(&self, row: usize) -> usize {
        self.filter.matches[row]
    }

    pub(super) fn value(&self, row: usize) -> &T {
        &self.options.items[self.option(row)].0
    }

    pub(super) fn text(&self, row: usize) -> &str {
        self.filter.text(self.option(row))
    }

    pub(super) fn heading(&self, row: usize) -> &str {
        self.filter.heading(self.option(row))
    }

    pub(super) fn is_enabled(&self, row: usize) -> bool {
        self.filter.matches.get(row).is_some_and(|&option| self.options.is_enabled(option))
    }

    /// The first enabled row. Someone who has spelled out a disabled option does not mean another.
    pub(super) fn best(&self) -> Option<usize> {
        let is_spelled = |row| {
            let pair = self.filter.query.as_ref().zip(self.filter.candidate(self.option(row)));
            pair.is_some_and(|(query, candidate)| query.equals(candidate))
        };
        (0..self.len()).find(|&row| self.is_enabled(row)).filter(|&row| is_spelled(row) || !is_spelled(0))
    }

    pub(super) fn identity(&self, row: usize) -> Identity {
        Identity { text: self.text(row).into(), heading: self.heading(row).into() }
    }

    /// The row that an option has now, which `was` another.
    pub(super) fn find(&self, identity: &Identity, was: usize) -> Option<usize> {
        let is_same = |&row: &usize| self.text(row) == identity.text && self.heading(row) == identity.heading;
        let moved = || (0..self.len()).filter(is_same).min_by_key(|row| row.abs_diff(was));
        Some(was).filter(|row| *row < self.len() && is_same(row)).or_else(moved)
    }

    pub(super) fn heights(&self, theme: &Theme) -> Heights<'_> {
        Heights {
            row: self.options.height.unwrap_or(row_height(theme)),
            heading: row_height(theme) - 2.0,
            sections: &self.filter.sections,
            count: self.len(),
        }
    }
}

pub(super) struct Heights<'a> {
    pub(super) row: f32,
    pub(super) heading: f32,
    sections: &'a [usize],
    pub(super) count: usize,
}

impl Heights<'_> {
    /// Where a row starts, with any heading above it. That is also where the one before it ends.
    pub(super) fn start(&self, row: usize) -> f32 {
        row as f32 * self.row + self.sections.partition_point(|&first| first < row) as f32 * self.heading
    }

    pub(super) fn row_at(&self, y: f32) -> usize {
        let above = self.sections.partition_point(|&first| self.start(first) <= y);
        let next = self.sections.get(above).copied().unwrap_or(self.count);
        let first = above.checked_sub(1).map_or(0, |section| self.sections[section]);
        (((y - above as f32 * self.heading) / self.row) as usize).clamp(first, next)
    }

    /// The rows of the group that a row is in, unless it comes before any heading.
    pub(super) fn section(&self, row: usize) -> Option<Range<usize>> {
        let next = self.sections.partition_point(|&first| first <= row);
        Some(self.sections[next.checked_sub(1)?]..self.sections.get(next).copied().unwrap_or(self.count))
    }
}
