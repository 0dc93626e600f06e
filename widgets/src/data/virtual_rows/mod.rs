//! Builds only the rows of a scroller that are near its viewport, whatever their number and heights.
//!
//! One row, the anchor, has a known place. Its neighbours are placed from it by their measured heights, and
//! a spacer stands in for the rest on either side. Rows keep their places as others come and go, so scrolling
//! rasters only new ones. The spacers are kept short enough for an `f32` to be exact: now and then all rows
//! and the scroll offset are moved together, and the scrollbar is told of the remainder.

mod estimate;
mod goal;
mod layout;
mod row;

use std::collections::VecDeque;
use std::ops::{Range, RangeInclusive};

use tilepane_core::geometry::Axis;
use tilepane_core::tree::{ScrollMetrics, Unbuilt};
use tilepane_core::{Response, Ui};

use super::scroll_state::{Sight, Span};
use estimate::Estimate;
use goal::Goal;
pub(crate) use layout::RowLayout;
pub(crate) use row::{Row, Source};

/// In logical pixels.
const LONGEST_SPACER: f64 = 32_768.0;
/// It only has to hold a quick series of turns of the wheel, and while it keeps this height it is not laid out again.
const LONGEST_BOTTOM_SPACER: f64 = 8192.0;
/// How far beyond each edge of the viewport rows are built.
const OVERSCAN: f32 = 200.0;
/// Rows are moved by multiples of this, which are whole pixels at every usual scale.
const SHIFT_STEP: f32 = 4.0;
/// Endless rows without height would otherwise all be built. The rest are reached by scrolling.
const MOST_ROWS: usize = 1 << 16;
/// Sums of heights are out by less than this. Scrolling to make up for it could tip an offset into the next pixel.
const ROUNDING_ERROR: f32 = 0.01;

/// The scroller as it was last laid out, in the coordinates of rows.
#[derive(Clone, Copy, Default)]
struct Viewport {
    offset: f32,
    /// Less whatever comes before the first spacer and after the last, such as padding.
    height: f32,
    /// The larger of those two.
    inset: f32,
    gap: f32,
    /// How much of the padding before and after that shows rows too.
    padding: [f32; 2],
}

impl Viewport {
    /// The offsets at which these rows, of so many `units` in all, reach a little beyond both edges.
    fn covered_offsets(&self, rows: &VecDeque<Row>, units: usize) -> RangeInclusive<f32> {
        let (first, last, reserve) = (&rows[0], &rows[rows.len() - 1], self.inset + OVERSCAN / 8.0);
        let least = if first.units.start > 0 { first.top + reserve } else { f32::MIN };
        least..=if last.units.end < units { last.bottom() - self.height - reserve } else { f32::MAX }
    }
}

/// The state of one scroller.
pub(crate) struct VirtualRows {
    layout: RowLayout,
    anchor: Row,
    goal: Option<Goal>,
    /// Whether it keeps to the row that it is going to, since a fold has yet to give it its height.
    awaits_height: bool,
    built: Vec<(Row, Response)>,
    spacer: Option<Response>,
    bottom_spacer: Option<Response>,
    /// From the top of the scroller to the first spacer.
    origin: f32,
    estimate: Estimate,
    /// Of each of `built`, in this run.
    pitches: Vec<Option<f32>>,
    /// It lasts until the heights around it are known.
    revealing: Option<usize>,
    /// How many layouts in a row have left the viewport in need of more rows.
    short_layouts: i32,
    /// The scroll offset that shows the end. It is infinite while the last row is not built.
    end_offset: f32,
    rows_in_view: usize,
    /// The scroll offset that the rows were built for.
    planned: f32,
    /// The scroll offset that the last run left.
    left_at: f32,
    view: Viewport,
}

impl VirtualRows {
    /// Until rows are measured, each is taken to be this high and to hold this many units.
    pub(crate) fn new(height: f64, units: f64) -> Self {
        Self {
            layout: RowLayout::default(),
            anchor: Row::default(),
            goal: None,
            awaits_height: false,
            built: Vec::new(),
            spacer: None,
            bottom_spacer: None,
            origin: 0.0,
            estimate: Estimate::new(height, units),
            pitches: Vec::new(),
            revealing: None,
            short_layouts: 0,
            end_offset: 0.0,
            rows_in_view: 0,
            planned: 0.0,
            left_at: 0.0,
            view: Viewport::default(),
        }
    }

    /// The first unit of a row near the top of the viewport, and that row's top in the scroller's content.
    pub(crate) fn anchor(&self) -> (usize, f32) {
        (self.anchor.units.start, self.origin + self.anchor.top)
    }

    /// Says where an edit has moved the anchor's first unit to.
    pub(crate) fn follow_anchor(&mut self, unit: usize) {
        self.anchor.units.start = unit;
    }

    pub(crate) fn layout(&self) -> RowLayout {
        self.layout
    }

    /// Keeps what is being read in place when something above it grows inside the first row in view. If the user has
    /// scrolled another row there since the last run, that becomes the anchor.
    pub(crate) fn anchor_within_rows(&mut self, ui: &mut Ui) {
        let growth = if self.layout.axis() == Axis::Y { ui.anchor_within_rows() } else { 0.0 };
        let (top, mut rows) = (self.layout.offset(ui) - growth, self.built.iter().map(|(row, _)| row));
        if self.goal.is_none()
            && (top - self.left_at).abs() > ROUNDING_ERROR
            && let Some(row) = rows.find(|row| (row.top..row.bottom()).contains(&top))
        {
            self.anchor = row.clone();
        }
        (self.end_offset, self.planned) = (self.end_offset + growth, self.planned + growth);
        if let Some((last, _)) = self.built.last_mut() {
            last.pitch += growth;
        }
    }

    /// Whether any of the row of `unit` was in the viewport when rows were last shown.
    pub(crate) fn is_in_view(&self, ui: &Ui, unit: usize) -> bool {
        let (top, mut rows) = (self.layout.offset(ui), self.built.iter().map(|(row, _)| row));
        rows.any(|row| row.units.contains(&unit) && row.bottom() > top && row.top < top + self.view.height)
    }

    /// How many of the built rows fit in the viewport, at their mean height.
    pub(crate) fn rows_in_view(&self) -> usize {
        self.rows_in_view
    }

    fn jump(&mut self, source: &impl Source, unit: usize, top: f32) {
        let units = source.row_at(unit.min(source.units() - 1));
        self.anchor = match self.built.iter().find(|(row, _)| row.units == units) {
            Some((row, _)) => row.clone(),
            None => Row { units, ordinal: self.anchor.ordinal + 4 * MOST_ROWS as i64, top, ..Row::default() },
        };
    }

    fn row(&self, units: Range<usize>, ordinal: i64) -> Row {
        let index = self.built.first().and_then(|(first, _)| usize::try_from(ordinal - first.ordinal).ok());
        let measured = index.and_then(|index| *self.pitches.get(index)?);
        // If the estimated height is too large, each layout adds too few rows. So it shrinks each time that they fall
        // short.
        let caution = 0.25_f32.powi((self.short_layouts - 2).clamp(0, 6));
        let pitch = measured.unwrap_or_else(|| self.estimate.of_row(units.len()) * caution);
        Row { units, ordinal, top: 0.0, pitch, is_measured: measured.is_some() }
    }

    /// After a long way, the rows on the way are not worth measuring.
    fn catch_up(&mut self, source: &impl Source, view: &Viewport) {
        let (Some((first, _)), Some((last, _))) = (self.built.first(), self.built.last()) else { return };
        if view.offset < first.top - view.height - OVERSCAN || view.offset > last.bottom() + OVERSCAN {
            let (start, distance) =
                (self.anchor.units.start as f64, f64::from(view.offset - self.anchor.top));
            let unit = ((start + distance / self.estimate.of_units(1.0)) as usize).min(source.units() - 1);
            let skipped = self.estimate.of_units(source.row_at(unit).start as f64 - start);
            self.jump(source, unit, self.anchor.top + skipped as f32);
        }
    }

    /// The rows from the anchor to beyond both edges of the viewport, and the offset that they are built for.
    fn plan(&self, source: &impl Source, view: &Viewport) -> (VecDeque<Row>, f32) {
        let units = source.row_at(self.anchor.units.start.min(source.units() - 1));
        let anchor = Row { top: self.anchor.top, ..self.row(units, self.anchor.ordinal) };
        let reach = |goal: Goal| goal.offset(&anchor, view);
        let (mut offset, margin) = (self.goal.map_or(view.offset, reach), OVERSCAN + view.inset);
        let mut rows = VecDeque::from([anchor]);
        let extend_down = |rows: &mut VecDeque<Row>, offset: f32| {
            while let Some(last) =
                rows.back().filter(|last| last.units.end < source.units() && rows.len() < MOST_ROWS)
                && last.bottom() < offset + view.height + margin
            {
                rows.push_back(Row {
                    top: last.bottom(),
                    ..self.row(source.row_at(last.units.end), last.ordinal + 1)
                });
            }
        };
        extend_down(&mut rows, offset);
        offset = offset.min(rows[rows.len() - 1].bottom() - view.gap - view.height);
        while rows[0].units.start > 0 && rows[0].top > offset - margin && rows.len() < 2 * MOST_ROWS {
            let row = self.row(source.row_at(rows[0].units.start - 1), rows[0].ordinal - 1);
            rows.push_front(Row { top: rows[0].top - row.pitch, ..row });
        }
        offset = offset.max(rows[0].top);
        extend_down(&mut rows, offset);
        (rows, offset)
    }

    /// Once every height is known, the anchor moves into view and the rows that led there can go.
    fn settle(&mut self, rows: &mut VecDeque<Row>, offset: f32, view: &Viewport, units: usize) {
        let margin = OVERSCAN + view.inset;
        while rows.len() > 1 && rows.pop_front_if(|row| row.bottom() <= offset - margin).is_some() {}
        while rows.len() > 1 && rows.pop_back_if(|row| row.top >= offset + view.height + margin).is_some() {}
        let top = if self.goal.take().is_some() { offset } else { view.offset };
        self.anchor = rows.iter().find(|row| row.bottom() > top).unwrap_or(&rows[0]).clone();
        self.estimate.learn(rows, units);
    }

    /// A row that plays its `exit` keeps its room, which counts towards the next row or else the last.
    fn pitch_of(&self, ui: &mut Ui, row: &Response, gap: f32, is_last: bool) -> Option<f32> {
        let followers = [Some(row), self.bottom_spacer.as_ref().filter(|_| is_last)].into_iter().flatten();
        let leaving: f32 = followers.map(|next| self.layout.room_before(ui, next, gap)).sum();
        Some(self.layout.height_of(ui, row)? + gap + leaving)
    }

    fn measure(&mut self, ui: &mut Ui) -> Viewport {
        let (layout, size) = (self.layout, ui.size());
        let (content, gap) = (layout.extent(ui.content_box(), size), layout.length(ui.gaps()));
        // A grid has nothing before its cells, and until it is laid out anew its spacer may be anywhere.
        let spacer =
            self.spacer.filter(|_| layout == RowLayout::Down).and_then(|spacer| ui.bounds_of(&spacer));
        self.origin = spacer.map_or(content.start, |bounds| bounds.min.y);
        self.pitches.clear();
        for (index, (_, row)) in self.built.iter().enumerate() {
            self.pitches.push(self.pitch_of(ui, row, gap, index + 1 == self.built.len()));
        }
        let inset = self.origin.max(layout.length(size) - content.end);
        // Rows go out of sight under a header, but not under padding.
        let (clip, has_header) =
            (layout.extent(ui.scroll_metrics().viewport, size), self.origin > content.start + ROUNDING_ERROR);
        let padding = [if has_header { 0.0 } else { content.start - clip.start }, clip.end - content.end];
        Viewport {
            offset: layout.offset(ui),
            height: (content.end - self.origin).max(0.0),
            inset,
            gap,
            padding,
        }
    }

    /// Declares rows in the enclosing scroller through `show_row`, which must show one box without margins.
    /// The row of the unit `wanted` is among them: it is brought to the nearer edge if it would not be.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        source: &impl Source,
        wanted: Option<usize>,
        show_row: impl FnMut(&mut Ui, &Row) -> Response,
    ) {
        let rows = self.arrange(ui, source, wanted);
        self.declare(ui, source, &rows, show_row);
    }

    /// The first half of [`show`](Self::show): chooses the rows and their places, and scrolls.
    pub(crate) fn arrange(
        &mut self,
        ui: &mut Ui,
        source: &impl Source,
        wanted: Option<usize>,
    ) -> VecDeque<Row> {
        let view = self.measure(ui);
        self.await_height(ui, &view);
        match self.layout.sought(ui) {
            Some(share) => self.seek(source, share),
            None if self.goal.is_none() => self.catch_up(source, &view),
            None => self.arrive_at_end(source, &view),
        }
        self.revealing = self.revealing.map(|unit| unit.min(source.units() - 1));
        let wanted = wanted.or(self.revealing);
        // Keep the built rows while they cover the viewport. Measuring others would move the scrollbar's thumb.
        let is_near = self.built.iter().any(|(row, _)| row.ordinal == self.anchor.ordinal);
        let earlier = Viewport { offset: if is_near { self.planned } else { view.offset }, ..view };
        let (mut rows, mut offset) = self.plan(source, &earlier);
        let will_do = view.covered_offsets(&rows, source.units()).contains(&view.offset);
        if self.goal.is_none() && (wanted.is_some() || !will_do) {
            (rows, offset) = self.plan(source, &view);
        }
        if let Some(unit) =
            wanted.filter(|unit| !(rows[0].units.start..rows[rows.len() - 1].units.end).contains(unit))
        {
            let edge = if unit < rows[0].units.start { 0.0 } else { 1.0 };
            self.go_to(source, unit, edge, edge);
            (rows, offset) = self.plan(source, &view);
        }
        if (view.height > 0.0 || self.awaits_height) && self.uncut(&rows, offset, &view) {
            (rows, offset) = self.plan(source, &view);
        }
        if self.revealing.is_some() {
            ui.stop_scrolling();
        }
        let scrolled = match (self.goal, offset - view.offset) {
            (Some(Goal::End), distance) if (0.0..ScrollMetrics::END_SLACK).contains(&distance) => 0.0,
            (goal, distance) => goal.map_or(0.0, |_| distance),
        };
        if self.awaits_height {
            self.short_layouts = 0;
        } else if rows.iter().all(|row| row.is_measured) {
            (self.short_layouts, self.revealing) = (0, None);
            self.settle(&mut rows, offset, &view, source.units());
        } else if self.pitches.iter().all(Option::is_some) {
            self.short_layouts = self.short_layouts.saturating_add(1);
        }
        let before = self.estimate.of_units(rows[0].units.start as f64);
        let shift = shift_for_spacer(
            rows[0].top,
            if before > 0.0 { (before.min(LONGEST_SPACER) as f32).max(2.0 * view.gap) } else { 0.0 },
        );
        rows.iter_mut().chain([&mut self.anchor]).for_each(|row| row.top += shift);
        self.layout.shift(ui, shift + scrolled);
        self.planned = offset + shift;
        let (now, covered) = (self.layout.offset(ui), view.covered_offsets(&rows, source.units()));
        self.layout.watch(ui, covered.start().min(now)..=covered.end().max(now));
        (self.view, self.left_at) = (view, now);
        rows
    }

    /// The second half.
    pub(crate) fn declare(
        &mut self,
        ui: &mut Ui,
        source: &impl Source,
        rows: &VecDeque<Row>,
        mut show_row: impl FnMut(&mut Ui, &Row) -> Response,
    ) {
        let (view, before) = (self.view, self.estimate.of_units(rows[0].units.start as f64));
        let (first, last) = (rows[0].clone(), rows[rows.len() - 1].clone());
        let after = self.estimate.of_units((source.units() - last.units.end) as f64);
        let top_spacer = if first.units.start > 0 { first.top } else { 0.0 };
        self.spacer = self.layout.spacer(top_spacer, view.gap, true).map(|spacer| spacer.show(ui, |_| ()));
        self.built.clear();
        for row in rows {
            let response = show_row(ui, row);
            // A row that was there before a jump or a sort has its height already, so no layout will report it.
            let pitch = self.pitch_of(ui, &response, view.gap, row.ordinal == last.ordinal);
            if pitch.is_some_and(|pitch| !row.is_measured || pitch != row.pitch) {
                ui.rerun();
            }
            self.built.push((row.clone(), response));
        }
        let bottom_spacer = after.min(LONGEST_BOTTOM_SPACER).round();
        self.bottom_spacer =
            self.layout.spacer(bottom_spacer as f32, view.gap, false).map(|spacer| spacer.show(ui, |_| ()));

        self.end_offset = if after > 0.0 { f32::INFINITY } else { last.bottom() - view.gap - view.height };
        self.rows_in_view =
            (view.height * self.built.len() as f32 / (last.bottom() - first.top).max(1.0)) as usize;
        let unbuilt = Unbuilt { before: before - f64::from(first.top), after: after - bottom_spacer };
        self.layout.set_unbuilt(ui, (before + after > 0.0).then_some(unbuilt));
    }

    /// The rows that were last shown, of so many `units` in all. `None` until the scroller has been laid out.
    pub(super) fn sight(&self, ui: &Ui, units: usize) -> Option<Sight> {
        let ((first, _), (last, _), view) = (self.built.first()?, self.built.last()?, self.view);
        let span =
            |(row, _): &(Row, _)| Span { items: row.units.clone(), extent: row.top..row.bottom() - view.gap };
        let [before, after] =
            [first.units.start, units - last.units.end].map(|units| self.estimate.of_units(units as f64));
        (view.height > 0.0).then(|| Sight {
            end: last.bottom() - view.gap - view.height,
            window: -view.padding[0]..view.height + view.padding[1],
            spans: self.built.iter().map(span).collect(),
            unbuilt: [before - f64::from(first.top), after],
            item_length: self.estimate.has_learned().then(|| self.estimate.of_units(1.0)),
            ..Sight::empty(self.layout.axis(), ui.scroll_offset().abs())
        })
    }
}

/// How far to move the rows so that the first spacer, now `top` high, is about as high as is `wanted`.
fn shift_for_spacer(top: f32, wanted: f32) -> f32 {
    match wanted {
        0.0 if top.abs() < ROUNDING_ERROR => 0.0,
        0.0 => -top,
        _ if (wanted / 2.0..=wanted * 2.0 + SHIFT_STEP).contains(&top) => 0.0,
        _ => ((wanted - top) / SHIFT_STEP).ceil() * SHIFT_STEP,
    }
}
