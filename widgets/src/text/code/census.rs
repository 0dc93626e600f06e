//! Counts the matches of a search, on another thread if the text is long.

use std::ops::Range;

use tilepane_core::Ui;

use crate::text::text_input::area::Seen;
use crate::text::text_input::{Buffer, Search};
use crate::{Document, Job, Task};

/// A text of up to this many bytes is counted at once.
const SHORT: usize = 1 << 15;

#[derive(Clone, Default)]
pub(super) struct Count {
    pub(super) all: usize,
    /// How many start before the offset that was asked about.
    pub(super) before: usize,
    /// The first from that offset on, or else the first of all.
    pub(super) next: Option<Range<usize>>,
}

impl Count {
    fn of(search: &Search, text: &Buffer, offset: usize, is_cancelled: impl Fn() -> bool) -> Self {
        let mut count = Self::default();
        for found in search.blocks(text, 0..text.len()).take_while(|_| !is_cancelled()).flatten() {
            let is_before = found.start < offset;
            if count.all == 0 || (!is_before && count.before == count.all) {
                count.next = Some(found);
            }
            (count.all, count.before) = (count.all + 1, count.before + usize::from(is_before));
        }
        count
    }
}

#[derive(Default)]
pub(super) struct Census {
    seen: Seen,
    search: Search,
    offset: usize,
    task: Task<Count>,
    /// The latest. While another is under way it is still shown, so that the bar does not flicker.
    pub(super) count: Option<Count>,
}

impl Census {
    /// Brings the count up to date, also for an `offset` if there is one, and says whether it is.
    pub(super) fn update(&mut self, ui: &mut Ui, document: &Document, offset: Option<usize>) -> bool {
        let (editor, offset) = (&document.editor, offset.unwrap_or(self.offset));
        let is_same_text = self.seen.is_of(editor) && self.seen.version == editor.version();
        if !is_same_text || (&self.search, self.offset) != (document.search(), offset) {
            (self.seen, self.search, self.offset) = (Seen::of(editor), document.search().clone(), offset);
            self.task.cancel();
            if document.len() <= SHORT || self.search.text.is_empty() {
                self.count = Some(Count::of(&self.search, &editor.text(), offset, || false));
            } else {
                let (search, text) = (self.search.clone(), editor.text().snapshot());
                let count = move |job: &Job| Count::of(&search, &text, offset, || job.is_cancelled());
                self.task = Task::spawn_on(ui, rayon_core::spawn, count).awaited(ui);
            }
        }
        self.count = self.task.finished(ui).or(self.count.take());
        !self.task.is_running()
    }

    /// Notes that the count's next match has been selected, which it is as true of.
    pub(super) fn select_next(&mut self) -> Option<Range<usize>> {
        let count = self.count.as_mut()?;
        let next = count.next.clone()?;
        (self.offset, count.before) = (next.start, count.before % count.all);
        Some(next)
    }
}
