//! Which rows a list, a table or a tree builds: those in view, and those that the keyboard or selected text needs.

use std::borrow::Cow;
use std::ops::Range;

use tilepane_core::geometry::Axis;
use tilepane_core::glam::Vec2;
use tilepane_core::{Element, Response, Styled, TextBuffer, Ui};

use super::arrangement::{self, Arrangement, Breadth};
use super::blanks::Runs;
use super::items::{Items, Mark, Model};
use super::landmarks::{Change, Landmarks};
use super::look;
use super::presence::Presence;
use super::scroll_state::{ScrollAlign, Sight, Target};
use super::selected_text::SelectedText;
use crate::data::virtual_rows::{Row, RowLayout, Source, VirtualRows};

/// How many more rows than are built are looked for on each side, among blank items.
const SPARE_ROWS: usize = 4;

/// What the user of a list or a table asks of its rows. A scroll state goes with the items, in [`Model::scroll`].
#[derive(Default)]
pub(super) struct RowOptions {
    pub(super) scroll_to: Option<usize>,
    pub(super) sticks_to_end: bool,
    pub(super) empty_note: Option<TextBuffer>,
    pub(super) arrangement: Arrangement,
    /// Whether rows are made as broad as the broadest while they are scrolled across. A table sizes its own.
    pub(super) spans_overflow: bool,
}

pub(super) struct Viewport {
    rows: VirtualRows,
    runs: Runs,
    built: Range<usize>,
    /// The item of each built row, and whether that was found to have a height.
    shown: Vec<(usize, bool)>,
    has_blanks: bool,
    landmarks: Landmarks,
    /// The item that the view stays with. In a grid it is any of the first row in view.
    held: usize,
    breadth: Breadth,
    /// The row to bring into view in the next run.
    wanted: Option<usize>,
    /// Whether it has gone to its first row since the last run.
    is_restarted: bool,
    /// The last run's `scroll_to`.
    asked: Option<usize>,
    text: SelectedText,
    presence: Presence,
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
            landmarks: Landmarks::default(),
            held: 0,
            breadth: Breadth::default(),
            wanted: None,
            is_restarted: false,
            asked: None,
            text: SelectedText::default(),
            presence: Presence::default(),
        }
    }
}

impl Viewport {
    /// Brings a row into view when rows are next shown.
    pub(super) fn reveal(&mut self, index: usize) {
        self.wanted = Some(index);
    }

    /// Goes to the first row of the enclosing scroller, and forgets the place.
    pub(super) fn restart(&mut self, ui: &mut Ui) {
        *self = Self {
            asked: self.asked,
            text: std::mem::take(&mut self.text),
            presence: std::mem::take(&mut self.presence),
            is_restarted: true,
            ..Self::default()
        };
        ui.stop_scrolling();
        ui.shift_scroll(-ui.scroll_offset().y);
    }

    pub(super) fn first_in_view(&self) -> usize {
        self.rows.anchor().0
    }

    pub(super) fn built(&self) -> Range<usize> {
        self.built.clone()
    }

    /// How many items a page key moves by.
    pub(super) fn page(&self) -> usize {
        self.rows.rows_in_view().saturating_sub(1).max(1) * self.layout().1
    }

    /// The way that the rows run, and how many items each has.
    pub(super) fn layout(&self) -> (RowLayout, usize) {
        (self.rows.layout(), self.runs.columns.max(1))
    }

    /// Catches up with the items, the options and the scroll state. Returns the row that `scroll_to` has just asked
    /// to see.
    pub(super) fn prepare<I: Items>(
        &mut self,
        ui: &mut Ui,
        model: &Model<I>,
        options: &RowOptions,
    ) -> Option<usize> {
        let (axis, sticks) = (options.arrangement.axis(), options.sticks_to_end);
        ui.set_sticks_to_end(sticks.then_some(axis));
        let is_new = std::mem::replace(&mut self.asked, options.scroll_to) != options.scroll_to;
        let asked = options.scroll_to.filter(|_| is_new).zip(model.count().checked_sub(1));
        let asked = asked.map(|(index, last)| index.min(last));
        let nearest = asked.or(self.wanted.take()).map(|index| Target::Aligned(index, ScrollAlign::Nearest));
        let is_steered = std::mem::take(&mut self.is_restarted) || nearest.is_some();
        let target =
            model.scroll.as_ref().and_then(|link| link.begin(ui, &model.items, axis, sticks, is_steered));
        self.presence.begin(ui, model, |ui, index| self.rows.is_in_view(ui, index));
        if model.count() == 0 {
            *self = Self { presence: std::mem::take(&mut self.presence), ..Self::default() };
            return None;
        }
        self.runs.count = model.count();
        self.rows.anchor_within_rows(ui);
        // At the very top, new rows above should come into view. In a list that sticks to its end they are older
        // history, and should not.
        if sticks || self.first_in_view() > 0 || self.rows.layout().offset(ui) > 0.0 {
            self.keep_place(ui, model);
        }
        let (layout, columns) = options.arrangement.measure(ui);
        if (layout, columns) != self.layout() {
            self.runs = Runs::even(model.count(), columns);
            self.rows.set_layout(ui, &self.runs, layout, columns, self.held);
        }
        if asked.is_some() {
            // The extra run sees the program withdraw its request, so that a later one for the same row counts as new.
            ui.rerun();
        }
        match target.or(nearest) {
            Some(target) => self.go(ui, target, sticks),
            None if sticks => self.rows.stay_at_end(ui, &self.runs),
            None => {}
        }
        asked
    }

    pub(super) fn go(&mut self, ui: &mut Ui, target: Target, sticks: bool) {
        let (rows, runs, last) = (&mut self.rows, &self.runs, self.runs.count - 1);
        ui.stop_scrolling();
        rows.stop();
        match target {
            // A last row that is taller than the list would otherwise show its top, and not be followed.
            Target::Aligned(index, ScrollAlign::Nearest) if sticks && index >= runs.row_at(last).start => {
                rows.go_to_end(runs)
            }
            Target::Aligned(index, ScrollAlign::Nearest) => rows.reveal(index),
            Target::Aligned(index, ScrollAlign::Start) => rows.go_to(runs, index, 0.0, 0.0),
            Target::Aligned(index, ScrollAlign::Center) => rows.go_to(runs, index, 0.5, 0.5),
            Target::Aligned(index, ScrollAlign::End) => rows.go_to(runs, index, 1.0, 1.0),
            Target::Inside(index, pixels) if index <= last => rows.go_inside(runs, index, pixels),
            Target::Inside(..) | Target::End => rows.go_to_end(runs),
        }
        if let Target::Aligned(index, ScrollAlign::Start) | Target::Inside(index, _) = target {
            self.held = index;
        }
    }

    /// Passes over the items around the view that show nothing, once a row has been seen without height.
    pub(super) fn skip_blanks(&mut self, mut is_blank: impl FnMut(usize) -> bool) {
        let (count, anchor) = (self.runs.count, self.first_in_view());
        self.runs = Runs::even(count, self.runs.columns);
        if self.has_blanks && count > 0 && !matches!(self.rows.layout(), RowLayout::Wrapping { .. }) {
            let before = self.shown.partition_point(|&(item, _)| item < anchor);
            let wanted = [before, self.shown.len() - before].map(|rows| rows + SPARE_ROWS);
            // A row that is built needs no trial, since layout shows whether it is blank.
            let is_built = |item| self.shown.binary_search(&(item, true)).is_ok();
            self.runs = Runs::find(count, anchor, wanted, |item| !is_built(item) && is_blank(item));
        }
    }

    /// Follows the first item in view as others come and go, but stays where it is when they are reordered.
    fn keep_place<I: Items>(&mut self, ui: &mut Ui, model: &Model<I>) {
        self.hold_first_in_view();
        match self.landmarks.compare(model, self.held..self.built.end) {
            Some(Change::Moved(index)) => {
                self.held = index;
                self.rows.follow_anchor(index);
            }
            Some(Change::Reordered) => ui.hold_scroll(),
            None => {}
        }
    }

    fn hold_first_in_view(&mut self) {
        let (first, (_, columns)) = (self.first_in_view(), self.layout());
        if first / columns != self.held / columns {
            self.held = first;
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
            self.presence.end(ui, model, 0);
            let note = options.empty_note.as_deref().filter(|_| !self.presence.is_any_leaving());
            note.inspect(|note| look::empty_note(ui, note));
            if let Some(link) = &model.scroll {
                let sight = Sight::empty(options.arrangement.axis(), Vec2::ZERO);
                link.publish(&model.items, sight, std::iter::empty());
            }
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
        // A row that is turned the other way starts anew, or its old size would be taken for its length.
        let is_sideways = options.arrangement.axis() == Axis::X;
        let mut show = |ui: &mut Ui, index: usize, style: &dyn Fn(Element) -> Element| {
            let mark = model.mark(index);
            (mark, show_row(ui, model, mark, style(Element::new().key((mark.id, is_sideways)).shrink(0))))
        };
        let mut declare = |ui: &mut Ui, index: usize, style: &dyn Fn(Element) -> Element| {
            for unbuilt in self.text.take_unread_before(index) {
                ui.read_unbuilt_row(|ui| _ = show(ui, unbuilt, &|e| e));
            }
            let (mark, row) = show(ui, index, style);
            self.text.note(ui, mark, &row);
            self.presence.note(mark, row);
            if row.wanted_in_view() {
                called_back = Some(index);
            }
            row
        };
        let layout = self.rows.layout();
        let is_grid = options.arrangement.is_grid();
        let breadth =
            (options.spans_overflow && !is_grid).then(|| self.breadth.update(ui, layout.axis())).flatten();
        let park = |e: Element| arrangement::park(e, layout);
        let place = |e: Element| arrangement::place(e, layout, breadth);
        let mut kept = kept.iter().copied().filter(|&index| index < count).peekable();
        self.shown.clear();
        // Kept rows are declared in the order of their indices too, which Tab follows.
        self.rows.show(ui, &self.runs, None, |ui, Row { units, .. }| {
            while let Some(index) = kept.next_if(|&index| index < units.end) {
                (index < units.start).then(|| declare(ui, index, &park));
            }
            built.get_or_insert(units.clone()).end = units.end;
            if is_grid {
                self.shown.extend(units.clone().map(|index| (index, true)));
                let first = declare(ui, units.start, &place);
                units.clone().skip(1).for_each(|index| _ = declare(ui, index, &place));
                return first;
            }
            let index = self.runs.item_of(units);
            let page = self.runs.is_empty_page(units).then(|| layout.length(ui.window_size()));
            let lengthen = if layout.axis() == Axis::X { Element::min_width } else { Element::min_height };
            let row = declare(ui, index, &|e| page.into_iter().fold(place(e), lengthen));
            let height = ui.size_of(&row).map(|size| layout.length(size));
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
        self.hold_first_in_view();
        self.landmarks.note(model, self.built());
        self.presence.end(ui, model, self.built.start);
        if let Some(link) = &model.scroll
            && let Some(sight) = self.rows.sight(ui, count)
        {
            let sight = Sight { held: self.held, columns: self.layout().1, ..sight };
            link.publish(&model.items, sight, self.shown.iter().map(|&(index, _)| index));
        }
    }
}
