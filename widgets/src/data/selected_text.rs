//! The rows' part in the window's selected text: those that it ends in stay built, and the others are read on demand.

use std::ops::Range;

use tilepane_core::tree::{NodeId, SelectionEdge};
use tilepane_core::{Response, Ui};

use super::items::{Items, Mark, Model, Place};

/// A list can be endless, so no more of its rows than this are read.
pub(super) const MOST_READ: usize = 1 << 22;
/// Merely selecting more than this many does not read them, since that would hold up a frame.
const MOST_UNASKED: usize = 1000;

/// A row that the selection ends in.
#[derive(Clone, Copy)]
struct End {
    node: NodeId,
    place: Place,
    /// Present if its item has gone and `place` is another's: whether that one came before it.
    is_replaced_by_earlier: Option<bool>,
}

#[derive(Default)]
pub(super) struct SelectedText {
    /// The rows of the last run, in order.
    shown: Vec<(Mark, NodeId)>,
    ends: [Option<End>; 2],
    /// The rows that this run has yet to build or read.
    unread: Range<usize>,
}

impl SelectedText {
    /// Where a row was in the last run.
    fn last_place(&self, node: NodeId) -> Option<Place> {
        let known = self.ends.iter().flatten().find(|end| end.node == node).map(|end| end.place);
        known.or_else(|| {
            let at = self.shown.iter().position(|&(_, id)| id == node)?;
            let row = self.shown[at].0;
            let neighbour =
                |at: usize| Some(self.shown.get(at)?.0).filter(|it| it.index.abs_diff(row.index) == 1);
            Some(Place { row, before: neighbour(at.wrapping_sub(1)), after: neighbour(at + 1) })
        })
    }

    /// Finds the items that the selection ends in. Returns their indices.
    pub(super) fn prepare<I: Items>(&mut self, ui: &mut Ui, model: &Model<I>) -> [Option<usize>; 2] {
        let edges = ui.selection_edges();
        let rows = edges.map_or([None; 2], |edges| {
            edges.map(|edge| {
                if let SelectionEdge::In(node) = edge { Some(node).zip(self.last_place(node)) } else { None }
            })
        });
        self.shown.clear();
        let survivor = |(_, place): (NodeId, Place)| Some((model.index_of(place.row)?, place.row.index));
        let survivors = rows.map(|row| row.and_then(survivor));
        let mut lost = 0;
        self.ends = [0, 1].map(|end| {
            let (node, mut old) = rows[end]?;
            if let Some((index, _)) = survivors[end] {
                return Some(End { node, place: model.place(index), is_replaced_by_earlier: None });
            }
            // If its neighbours have gone too, as from the start of a log, it is likely to have moved as the other end has.
            if let Some((now, then)) = survivors[1 - end] {
                old.row.index = old.row.index.saturating_add(now).saturating_sub(then);
            }
            let place = model.follow(old)?;
            let is = |a: Option<Mark>, b: Option<Mark>| a.zip(b).is_some_and(|(a, b)| a.id == b.id);
            let is_earlier =
                is(Some(place.row), old.before) || (place.after.is_none() && place.row.index < old.row.index);
            lost += usize::from(
                !(is(Some(place.row), old.before)
                    || is(place.before, old.before)
                    || is(Some(place.row), old.after)),
            );
            Some(End { node, place, is_replaced_by_earlier: Some(is_earlier) })
        });
        if lost == 2 {
            ui.clear_text_selection();
        }
        let indices = self.ends.map(|end| Some(end?.place.row.index));
        self.unread = edges.filter(|_| ui.is_reading_selection()).map_or(0..0, |edges| {
            let far = |end: usize| if edges[end] == SelectionEdge::After { model.count() } else { 0 };
            let [start, end] = [0, 1].map(|end| indices[end].unwrap_or_else(|| far(end)));
            start.min(end)..start.max(end)
        });
        if self.unread.len() > MOST_UNASKED && ui.decline_reading_selection() {
            self.unread = 0..0;
        }
        if self.unread.len() > MOST_READ {
            ui.warn(format_args!("only {MOST_READ} of the {} selected rows are copied", self.unread.len()));
            self.unread.end = self.unread.start + MOST_READ;
        }
        indices
    }

    /// The rows before this one that have to be read, since they are not built.
    pub(super) fn take_unread_before(&mut self, index: usize) -> Range<usize> {
        let rows = self.unread.start..self.unread.end.min(index);
        self.unread.start = self.unread.start.max(index.saturating_add(1));
        rows
    }

    /// Notes a row that has been declared.
    pub(super) fn note(&mut self, ui: &mut Ui, mark: Mark, row: &Response) {
        self.shown.push((mark, row.id()));
        for end in self.ends.iter_mut().flatten().filter(|end| end.place.row == mark) {
            if let Some(is_earlier) = end.is_replaced_by_earlier {
                ui.pass_selection_on(end.node, row, is_earlier);
            }
        }
    }
}
