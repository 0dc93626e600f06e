//! What the parts of a table share in a run.

use std::ops::Range;

use super::arrangement::Arrangement;
use super::column::Column;
use super::look::Look;
use super::sort::Sort;
use super::state::TableState;
use crate::Theme;

/// What the header edits.
pub(in crate::data) struct Head<'a> {
    pub(super) columns: &'a [Column],
    pub(super) state: &'a mut TableState,
    pub(super) sort: Option<&'a mut Sort>,
    /// Whether the state is the program's.
    pub(super) is_shared: bool,
}

/// What all the rows of a run have in common.
pub(in crate::data) struct Body<'a> {
    pub(super) arrangement: Arrangement<'a>,
    pub(super) look: Look,
    pub(super) theme: &'a Theme,
    pub(super) has_cell_cursor: bool,
    pub(super) is_copyable: bool,
}

impl Body<'_> {
    /// Where the first declared column starts in a row, and its width. A tree has its names there.
    pub(in crate::data) fn first_column(&self) -> (f32, f32) {
        let Arrangement { slots, places, width, room, .. } = &self.arrangement;
        let Some(place) = places.first().copied().flatten() else { return (0.0, 0.0) };
        let shares = |places: Range<usize>| slots[places].iter().map(|slot| slot.grow).sum::<f32>();
        let spare = (room - width).max(0.0) / shares(0..slots.len()).max(1.0);
        let span = |places: Range<usize>| self.arrangement.span(places.clone()) + spare * shares(places);
        (span(0..place), span(place..place + 1))
    }
}
