//! Which rows play `enter` and `exit`. Rows come and go as they pass the view, but only items that do should show it.

use std::ops::Range;

use rustc_hash::FxHashSet;
use tilepane_core::tree::NodeId;
use tilepane_core::{Response, Ui};

use super::items::{Items, Mark, Model, around};

/// How many items on each side of the view are remembered, once a row has had an `enter` style.
const REMEMBERED: usize = 1 << 16;
/// So few are read again in every run, since an edit out of view may leave no other trace.
const ALWAYS_READ: usize = 1 << 13;

/// The items at one moment: all, or those around the view.
#[derive(Default)]
struct Roll {
    count: usize,
    /// The index of the first digest.
    start: usize,
    digests: Vec<u64>,
}

impl Roll {
    fn of<I: Items>(model: &Model<I>, items: Range<usize>) -> Self {
        let digests = items.clone().map(|index| model.digest(index)).collect();
        Self { count: model.count(), start: items.start, digests }
    }

    /// Whether it reaches well to both sides of an item.
    fn surrounds(&self, index: usize) -> bool {
        let near = around(index, REMEMBERED / 2, self.count);
        self.start <= near.start && near.end <= self.start + self.digests.len()
    }

    /// The digests of those `rows` whose items have come since.
    fn new_among<I: Items>(&self, rows: &[(Mark, Response)], have_most_stayed: bool) -> FxHashSet<u64> {
        // An item that a partial roll lacks may have been sorted here. Among the same neighbours, it was inserted.
        let is_sure = have_most_stayed || self.digests.len() == self.count;
        let may_be_new = |mark: &&Mark| if I::MOVES { is_sure } else { mark.index >= self.count };
        let mut new: FxHashSet<u64> =
            rows.iter().map(|(mark, _)| mark).filter(may_be_new).map(|mark| mark.digest).collect();
        if !new.is_empty() {
            self.digests.iter().for_each(|digest| _ = new.remove(digest));
        }
        new
    }
}

#[derive(Default)]
pub(super) struct Presence {
    /// The rows of the last run, and of this one so far.
    rows: Vec<(Mark, Response)>,
    declared: Vec<(Mark, Response)>,
    /// The rows of removed items, while they play `exit`.
    leaving: Vec<Response>,
    roll: Roll,
    /// The number of a frame in which the items have changed, and what they were before it. It takes several runs
    /// to find which rows fit, so the new ones stay new until it ends.
    edit: Option<(u64, Roll)>,
    has_enter: bool,
}

impl Presence {
    /// Notes what has become of the items since the last run, and lets the rows of removed ones linger.
    pub(super) fn begin<I: Items>(
        &mut self,
        ui: &mut Ui,
        model: &Model<I>,
        was_in_view: impl Fn(&Ui, usize) -> bool,
    ) {
        self.edit.take_if(|(frame, _)| *frame != ui.frame_number());
        self.leaving.retain(|row| ui.is_leaving(row));
        let mut displaced = self.rows.clone();
        displaced.retain(|(mark, _)| mark.index >= model.count() || model.digest(mark.index) != mark.digest);
        if model.count() != self.roll.count || !displaced.is_empty() {
            let before = std::mem::replace(&mut self.roll, Roll { count: model.count(), ..Roll::default() });
            self.edit.get_or_insert((ui.frame_number(), before));
        }

        displaced.retain(|(mark, row)| ui.has_exit(row) && was_in_view(ui, mark.index));
        let marks: Vec<Mark> = displaced.iter().map(|(mark, _)| *mark).collect();
        for ((_, row), _) in displaced.iter().zip(model.locate(&marks)).filter(|(_, now)| now.is_none()) {
            ui.set_exit(row, true);
            self.leaving.push(*row);
            // The next run finds how much room it keeps.
            ui.rerun();
        }
    }

    pub(super) fn is_any_leaving(&self) -> bool {
        !self.leaving.is_empty()
    }

    pub(super) fn note(&mut self, mark: Mark, row: Response) {
        self.declared.push((mark, row));
    }

    /// Keeps the rows that have only come into view or left it from animating. The view is near item `first`.
    pub(super) fn end<I: Items>(&mut self, ui: &mut Ui, model: &Model<I>, first: usize) {
        let earlier = std::mem::replace(&mut self.rows, std::mem::take(&mut self.declared));
        if !earlier.iter().map(|(_, row)| row.id()).eq(self.rows.iter().map(|(_, row)| row.id())) {
            self.change_rows::<I>(ui, &earlier);
        }
        self.has_enter =
            self.has_enter || self.rows.iter().any(|(_, row)| ui.is_new(row) && ui.has_enter(row));
        if I::MOVES && !self.has_enter {
            let digests = self.rows.iter().map(|(mark, _)| mark.digest).collect();
            self.roll = Roll { count: model.count(), start: 0, digests };
        } else if I::MOVES && (model.count() <= ALWAYS_READ || !self.roll.surrounds(first)) {
            self.roll = Roll::of(model, around(first, REMEMBERED, model.count()));
        }
    }

    fn change_rows<I: Items>(&mut self, ui: &mut Ui, earlier: &[(Mark, Response)]) {
        let ids = |rows: &[(Mark, Response)]| rows.iter().map(|(_, row)| row.id()).collect();
        let [before, now]: [FxHashSet<NodeId>; 2] = [earlier, &self.rows].map(ids);
        let stayed = before.intersection(&now).count();
        if stayed == 0 && self.edit.is_none() {
            // After a jump they would linger among rows that were never their neighbours.
            self.leaving.drain(..).for_each(|row| ui.set_exit(&row, false));
        }
        let leaving: FxHashSet<NodeId> = self.leaving.iter().map(Response::id).collect();
        for (_, row) in earlier {
            if !now.contains(&row.id()) && !leaving.contains(&row.id()) && ui.has_exit(row) {
                ui.set_exit(row, false);
            }
        }

        // Even a row with no `enter` counts, since it may declare more once it knows its size.
        let entering: Vec<_> =
            self.rows.iter().copied().filter(|(_, row)| !before.contains(&row.id())).collect();
        let new =
            self.edit.as_ref().map(|(_, roll)| roll.new_among::<I>(&entering, 2 * stayed >= before.len()));
        for (mark, row) in &entering {
            if !new.as_ref().is_some_and(|new| new.contains(&mark.digest)) {
                ui.skip_enter(row);
            }
        }
    }
}
