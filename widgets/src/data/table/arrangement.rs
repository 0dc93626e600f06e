//! Which columns a run shows, in which order and how wide, and which of them are near the viewport.

use std::ops::Range;

use tilepane_core::{Element, Interactive, Styled, Ui};

use super::column::{Column, ColumnPin, NARROWEST, WIDEST};
use super::state::{Settings, TableState};
use crate::Theme;

/// How far beyond each side of the viewport cells are built.
const OVERSCAN: f32 = 100.0;
/// Pinned columns leave at least this much of the table to those that scroll.
const LEAST_SCROLLING: f32 = 2.0 * NARROWEST;
/// Above whatever widgets in the cells that scroll are stacked at.
pub(in crate::data) const PINNED_Z: usize = 1000;

/// A column that is shown. Its index among those is its *place*.
pub(super) struct Slot<'a> {
    pub(super) column: &'a Column,
    /// Among the declared columns.
    pub(super) index: usize,
    pub(super) key: usize,
    pub(super) pin: Option<ColumnPin>,
    pub(super) width: f32,
    pub(super) grow: f32,
    /// The sum of the widths before it.
    start: f32,
}

pub(super) struct Arrangement<'a> {
    pub(super) slots: Vec<Slot<'a>>,
    /// Of each declared column.
    pub(super) places: Vec<Option<usize>>,
    pub(super) is_reordered: bool,
    /// Of all the columns, before they grow.
    pub(super) width: f32,
    /// The width that the table has for them.
    pub(super) room: f32,
    /// The places that scroll sideways. The others stick.
    pub(super) scrolling: Range<usize>,
    /// Those of them whose cells are built.
    pub(super) near: Range<usize>,
    /// The place that takes the spare width when no growing column is left to.
    pub(super) filler: Option<usize>,
}

impl<'a> Arrangement<'a> {
    /// Chooses the columns and their order. The state has [followed](TableState::follow) them.
    pub(super) fn new(columns: &'a [Column], state: &TableState) -> Self {
        let sequence = state.sequence.as_deref().unwrap_or_default();
        let settings = |index: usize| state.settings(&state.known[index].id);
        let slot = |index: usize| {
            let column = &columns[index];
            let pin = settings(index).pin.unwrap_or(column.pin);
            Slot {
                column,
                index,
                key: state.known[index].key,
                pin,
                width: column.width,
                grow: column.grow,
                start: 0.0,
            }
        };
        let is_shown = |index: &usize| !settings(*index).is_hidden.unwrap_or(columns[*index].is_hidden);
        let mut slots: Vec<Slot> = sequence.iter().copied().filter(is_shown).map(slot).collect();
        // Without a title there would be no menu to bring the others back with.
        if slots.is_empty() {
            slots.extend(sequence.first().copied().map(slot));
        }
        slots.sort_by_key(|slot| ColumnPin::rank(slot.pin));
        let mut places = vec![None; columns.len()];
        slots.iter().enumerate().for_each(|(place, slot)| places[slot.index] = Some(place));
        let (is_reordered, all) = (!slots.is_sorted_by_key(|slot| slot.index), 0..slots.len());
        let is_meant_to_fill = columns.iter().any(|column| column.grow > 0.0);
        let last = slots.iter().rposition(|slot| slot.column.is_resizable).or(all.clone().next_back());
        let filler = last.filter(|_| is_meant_to_fill);
        Self { slots, places, is_reordered, width: 0.0, room: 0.0, scrolling: all.clone(), near: all, filler }
    }

    /// Gives the columns their widths and places in the enclosing scroller.
    pub(super) fn measure(&mut self, ui: &mut Ui, state: &TableState) {
        self.room = ui.content_box().width().max(0.0);
        let settings = |slot: &Slot| state.settings(&state.known[slot.index].id);
        let is_free = |slot: &&Slot| settings(slot).width.is_none();
        let is_held = |slot: &&Slot| settings(slot).table_width.is_some();
        let free_shares: f32 = self.slots.iter().filter(is_free).map(|slot| slot.grow).sum();
        let shares = free_shares + self.slots.iter().filter(is_held).map(|slot| slot.grow).sum::<f32>();
        for slot in &mut self.slots {
            let settings = settings(slot);
            if let Some(width) = settings.width {
                let growth = settings.table_width.filter(|_| slot.grow > 0.0 && self.room > 0.0);
                let growth = growth.map_or(0.0, |then| ((self.room - then) * (slot.grow / shares)).floor());
                (slot.width, slot.grow) = ((width + growth).clamp(slot.width.min(width), WIDEST), 0.0);
            }
        }
        // Growing columns give back what they have gained, and as much as the table has lost, before it overflows.
        let mut excess = (self.slots.iter().map(|slot| slot.width).sum::<f32>() - self.room).ceil();
        for slot in &mut self.slots {
            let Settings { width, table_width, resized_at, .. } = settings(slot);
            if let Some((width, then)) = width.zip(table_width.or(resized_at))
                && slot.column.grow > 0.0
                && self.room > 0.0
            {
                let least = (width - (then - self.room).max(0.0).ceil()).max(slot.column.width.min(width));
                let given = excess.min(slot.width - least).max(0.0);
                (slot.width, excess) = (slot.width - given, excess - given);
            }
            // In flexbox, shares that add up to less than one leave a gap.
            slot.grow /= free_shares.clamp(f32::MIN_POSITIVE, 1.0);
            (slot.start, self.width) = (self.width, self.width + slot.width);
        }
        if let Some(place) = self.filler.filter(|_| free_shares == 0.0) {
            self.slots[place].grow = 1.0;
        }
        if self.width > self.room {
            self.stick();
        }
        self.find_near(ui);
    }

    /// Sticks as many pinned columns as leave room to scroll in, from the outside in.
    fn stick(&mut self) {
        let count = |pin| self.slots.iter().filter(|slot| slot.pin == Some(pin)).count();
        let mut scrolling = count(ColumnPin::Start)..self.slots.len() - count(ColumnPin::End);
        loop {
            let [start, end] =
                [0..scrolling.start, scrolling.end..self.slots.len()].map(|side| self.span(side));
            if start + end <= (self.room - LEAST_SCROLLING).max(0.0) {
                return self.scrolling = scrolling;
            } else if start > end {
                scrolling.start -= 1;
            } else {
                scrolling.end += 1;
            }
        }
    }

    fn find_near(&mut self, ui: &mut Ui) {
        let offset = ui.scroll_offset().x;
        // From right to left, offsets are negative.
        let (from, to) = (offset.abs() - OVERSCAN, offset.abs() + ui.size().x + OVERSCAN);
        let (first, slots) = (self.scrolling.start, &self.slots[self.scrolling.clone()]);
        // One is always built, since its margins hold the room of the rest.
        let start =
            slots.partition_point(|slot| slot.start + slot.width < from).min(slots.len().saturating_sub(1));
        let end = slots.partition_point(|slot| slot.start < to).max(start + 1).min(slots.len());
        self.near = first + start..first + end;
        if self.near != self.scrolling {
            ui.watch_sideways_scroll(offset - OVERSCAN / 2.0..=offset + OVERSCAN / 2.0);
        }
    }

    /// The width of some places together.
    pub(super) fn span(&self, places: Range<usize>) -> f32 {
        let edge = |place: usize| self.slots.get(place).map_or(self.width, |slot| slot.start);
        edge(places.end) - edge(places.start)
    }

    pub(super) fn has_stuck(&self) -> bool {
        self.scrolling.len() < self.slots.len()
    }

    pub(super) fn is_stuck(&self, place: usize) -> bool {
        !self.scrolling.contains(&place)
    }

    /// Gives a title or a cell its column's width, and keeps it at its side if that is pinned.
    pub(super) fn position(&self, cell: Element, place: usize, theme: &Theme) -> Element {
        let slot = &self.slots[place];
        let cell = cell.column_index(place).width(slot.width).grow(slot.grow).shrink(0);
        if place < self.scrolling.start {
            let cell = cell.sticky().inset_start(slot.start).z_index(PINNED_Z);
            cell.when(place + 1 == self.scrolling.start, |e| e.border_end(1, theme.control_border))
        } else if place >= self.scrolling.end {
            let cell = cell.sticky().inset_end(self.span(place + 1..self.slots.len())).z_index(PINNED_Z);
            cell.when(place == self.scrolling.end, |e| e.border_start(1, theme.control_border))
        } else {
            cell
        }
    }
}
