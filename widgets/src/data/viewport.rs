//! Which rows a list, a table or a tree builds: those in view, and those that the keyboard or selected text needs.

use std::borrow::Cow;
use std::ops::Range;

use tilepane_core::{Element, Response, Styled, TextBuffer, Ui, percent};

use super::blanks::Runs;
use super::items::{Items, Mark, Model};
use super::look;
use super::selected_text::SelectedText;
use crate::data::virtual_rows::{Row, VirtualRows};

/// How many rows from the top of the view are remembered, to find the place again by.
const LANDMARKS: usize = 16;
/// How many more rows than are built are looked for on each side, among blank items.
const SPARE_ROWS: usize = 4;
/// How far above the first row a kept row waits, so that not even its shadow shows.
const PARKING_DISTANCE: f32 = 1000.0;

/// What the user of a list or a table asks of its rows.
#[derive(Default)]
pub(super) struct RowOptions {
    pub(super) scroll_to: Option<usize>,
    pub(super) sticks_to_end: bool,
    pub(super) empty_note: Option<TextBuffer>,
}

pub(super) struct Viewport {
    rows: VirtualRows,
    runs: Runs,
    built: Range<usize>,
    /// The item of each built row, and whether that was found to have a height.
    shown: Vec<(usize, bool)>,
    has_blanks: bool,
    landmarks: Vec<Mark>,
    /// The last run's `scroll_to`.
    asked: Option<usize>,
    text: SelectedText,
}

impl Default for Viewport {
    fn default() -> Self {
        let rows = VirtualRows::new(look::ROW_HEIGHT.into(), 1.0);
        Self {
            rows,
            runs: Runs::default(),
            built: 0..0,
            shown: Vec::new(),
            has_blanks: false,
            landmarks: Vec::new(),
            asked: None,
            text: SelectedText::default(),
        }
    }
}

impl Viewport {
    /// Brings a row into view when rows are next shown.
    pub(super) fn reveal(&mut self, index: usize) {
        self.rows.reveal(index);
    }

    /// Goes to the first row of the enclosing scroller, and forgets the place.
    pub(super) fn restart(&mut self, ui: &mut Ui) {
        *self = Self { asked: self.asked, text: std::mem::take(&mut self.text), ..Self::default() };
        ui.stop_scrolling();
        ui.shift_scroll(-ui.scroll_offset().y);
    }

    pub(super) fn first_in_view(&self) -> usize {
        self.rows.anchor().0
    }

    pub(super) fn built(&self) -> Range<usize> {
        self.built.clone()
    }

    /// How many rows a page key moves by.
    pub(super) fn page(&self) -> usize {
        self.rows.rows_in_view().saturating_sub(1).max(1)
    }

    /// Catches up with the items and the options. Returns the row that the program has just asked to see.
    pub(super) fn prepare<I: Items>(
        &mut self,
        ui: &mut Ui,
        model: &Model<I>,
        options: &RowOptions,
    ) -> Option<usize> {
        let Some(last) = model.count().checked_sub(1) else {
            *self = Self::default();
            return None;
        };
        self.runs.count = model.count();
        self.rows.anchor_within_rows(ui);
        // At the very top, new rows above should come into view. In a list that sticks to its end they are older
        // history, and should not.
        if options.sticks_to_end || self.first_in_view() > 0 || ui.scroll_offset().y > 0.0 {
            self.keep_place(model);
        }
        let is_new = std::mem::replace(&mut self.asked, options.scroll_to) != options.scroll_to;
        let asked = options.scroll_to.filter(|_| is_new).map(|index| index.min(last));
        if let Some(index) = asked {
            self.reveal(index);
            // The extra run sees the program withdraw its request, so that a later one for the same row counts as new.
            ui.rerun();
        }
        if options.sticks_to_end {
            self.rows.stay_at_end(ui, &self.runs);
        }
        asked
    }

    /// Passes over the items around the view that show nothing, once a row has been seen without height.
    pub(super) fn skip_blanks(&mut self, mut is_blank: impl FnMut(usize) -> bool) {
        let (count, anchor) = (self.runs.count, self.first_in_view());
        self.runs = Runs::default();
        self.runs.count = count;
        if self.has_blanks && count > 0 {
            let before = self.shown.partition_point(|&(item, _)| item < anchor);
            let wanted = [before, self.shown.len() - before].map(|rows| rows + SPARE_ROWS);
            // A row that is built needs no trial, since layout shows whether it is blank.
            let is_built = |item| self.shown.binary_search(&(item, true)).is_ok();
            self.runs = Runs::find(count, anchor, wanted, |item| !is_built(item) && is_blank(item));
        }
    }

    /// Follows the first rows that have stayed together, so that one that is moved away does not take the view along.
    fn keep_place<I: Items>(&mut self, model: &Model<I>) {
        if self.landmarks.first().is_none_or(|&first| model.is_in_place(first)) {
            return;
        }
        let survivors: Vec<usize> = model.locate(&self.landmarks).into_iter().flatten().collect();
        let together = survivors.windows(2).position(|pair| pair[1] == pair[0] + 1).unwrap_or(0);
        if let Some(index) = survivors.get(together) {
            self.rows.follow_anchor(index.saturating_sub(together));
        }
    }

    /// Declares the rows in view in the enclosing scroller, and out of sight any others that are `kept`, which are sorted.
    /// `show_row` styles and shows the element that it is given.
    pub(super) fn show<'a, I: Items>(
        &mut self,
        ui: &mut Ui,
        model: &mut Model<'a, I>,
        options: &RowOptions,
        kept: &[usize],
        mut show_row: impl FnMut(&mut Ui, &mut Model<'a, I>, Mark, Element) -> Response,
    ) {
        let count = model.count();
        if count == 0 {
            ui.stop_scrolling();
            ui.set_unbuilt(None);
            options.empty_note.as_deref().inspect(|note| look::empty_note(ui, note));
            return;
        }
        let (mut built, mut called_back, mut has_blanks) = (None, None, false);
        let ends = self.text.prepare(ui, model);
        let mut kept = Cow::Borrowed(kept);
        for index in ends.into_iter().flatten() {
            if let Err(at) = kept.binary_search(&index) {
                kept.to_mut().insert(at, index);
            }
        }
        let mut show = |ui: &mut Ui, index: usize, style: &dyn Fn(Element) -> Element| {
            let mark = model.mark(index);
            (mark, show_row(ui, model, mark, style(Element::new().key(mark.id).shrink(0))))
        };
        let mut declare = |ui: &mut Ui, index: usize, style: &dyn Fn(Element) -> Element| {
            for unbuilt in self.text.take_unread_before(index) {
                ui.read_unbuilt_row(|ui| _ = show(ui, unbuilt, &|e| e));
            }
            let (mark, row) = show(ui, index, style);
            self.text.note(ui, mark, &row);
            if row.wanted_in_view() {
                called_back = Some(index);
            }
            row
        };
        let park =
            |e: Element| e.absolute().left(0).right(0).bottom(percent(100)).margin_bottom(PARKING_DISTANCE);
        let mut kept = kept.iter().copied().filter(|&index| index < count).peekable();
        self.shown.clear();
        // Kept rows are declared in the order of their indices too, which Tab follows.
        self.rows.show(ui, &self.runs, None, |ui, Row { units, .. }| {
            while let Some(index) = kept.next_if(|&index| index < units.end) {
                (index < units.start).then(|| declare(ui, index, &park));
            }
            built.get_or_insert(units.clone()).end = units.end;
            let index = self.runs.item_of(units);
            let page = self.runs.is_empty_page(units).then(|| ui.window_size().y);
            let row = declare(ui, index, &|e| page.into_iter().fold(e, Styled::min_height));
            let height = ui.size_of(&row).map(|size| size.y);
            has_blanks |= units.len() > 1 || height == Some(0.0);
            self.shown.push((index, page.is_none() && height > Some(0.0)));
            row
        });
        self.built = built.unwrap_or_default();
        kept.for_each(|index| _ = declare(ui, index, &park));
        for unbuilt in self.text.take_unread_before(count) {
            ui.read_unbuilt_row(|ui| _ = show(ui, unbuilt, &|e| e));
        }
        if !std::mem::replace(&mut self.has_blanks, has_blanks) && has_blanks {
            ui.rerun();
        }

        called_back.inspect(|&index| self.reveal(index));
        self.landmarks.clear();
        if I::MOVES {
            self.landmarks
                .extend((self.first_in_view()..count).take(LANDMARKS).map(|index| model.mark(index)));
        }
    }
}
