//! Going to a row or to the end, over as many layouts as it takes to measure the rows there.

use std::collections::VecDeque;

use tilepane_core::Ui;
use tilepane_core::tree::ScrollMetrics;

use super::{Estimate, Row, RowLayout, Source, Viewport, VirtualRows};

/// So few new rows at the end are all measured, which leaves the old ones where they were drawn.
const NEAR_END: usize = 32;

#[derive(Clone, Copy)]
pub(super) enum Goal {
    /// Puts the point `in_row` of the way down the anchor at `in_view` of the way down the viewport.
    Point { in_row: f32, in_view: f32 },
    /// Puts the top of the viewport this many pixels down the anchor, or at its bottom.
    Inside(f32),
    /// Puts it this share of the way down the anchor, where it was before the rows were laid out anew.
    Kept(f32),
    /// Goes on from the anchor to the last row.
    End,
}

impl Goal {
    /// The offset that reaches it.
    pub(super) fn offset(self, anchor: &Row, view: &Viewport) -> f32 {
        let height = anchor.pitch - view.gap;
        match self {
            Self::Point { in_row, in_view } => anchor.top + in_row * height - in_view * view.height,
            Self::Inside(pixels) => anchor.top + pixels.clamp(-view.gap.max(0.0), anchor.pitch.max(0.0)),
            Self::Kept(share) => anchor.top + share * height,
            Self::End => f32::INFINITY,
        }
    }
}

impl VirtualRows {
    /// Scrolls so that `in_row` of the way down the row of `unit` is `in_view` of the way down the viewport.
    pub(crate) fn go_to(&mut self, source: &impl Source, unit: usize, in_row: f32, in_view: f32) {
        self.jump(source, unit, self.anchor.top);
        self.goal = Some(Goal::Point { in_row, in_view });
    }

    /// Scrolls so that the viewport starts this many pixels below the top of the row of `unit`.
    pub(crate) fn go_inside(&mut self, source: &impl Source, unit: usize, pixels: f32) {
        self.jump(source, unit, self.anchor.top);
        self.goal = Some(Goal::Inside(pixels));
    }

    /// Takes up another layout with so many units to a row, and keeps the row of `unit` as far into view as the
    /// anchor is.
    pub(crate) fn set_layout(
        &mut self,
        ui: &Ui,
        source: &impl Source,
        layout: RowLayout,
        units: usize,
        unit: usize,
    ) {
        let old = std::mem::replace(&mut self.layout, layout);
        let pitch = if self.anchor.pitch > 0.0 { self.anchor.pitch } else { self.estimate.of_row(1) };
        self.estimate = Estimate::new(pitch.into(), units as f64);
        let is_at_end = old.offset(ui) >= self.end_offset - ScrollMetrics::END_SLACK;
        self.end_offset = if is_at_end { f32::NEG_INFINITY } else { f32::INFINITY };
        if self.goal.is_none() && !self.built.is_empty() {
            let share = (old.offset(ui) - self.anchor.top) / (pitch - self.view.gap).max(1.0);
            self.jump(source, unit, self.anchor.top);
            self.goal = Some(Goal::Kept(share.clamp(0.0, 1.0)));
        }
        if old.axis() != layout.axis() {
            self.built.clear();
        }
    }

    pub(crate) fn go_to_end(&mut self, source: &impl Source) {
        if source.units().saturating_sub(self.anchor.units.start) > self.rows_in_view + NEAR_END {
            self.jump(source, source.units() - 1, self.anchor.top);
        }
        (self.goal, self.revealing) = (Some(Goal::End), None);
    }

    /// Scrolls to the end, if the user has left it there. A glide that is bound for the end finds it by itself.
    pub(crate) fn stay_at_end(&mut self, ui: &Ui, source: &impl Source) {
        let (metrics, is_at_end) =
            (ui.scroll_metrics(), self.layout.offset(ui) >= self.end_offset - ScrollMetrics::END_SLACK);
        let is_free = self.revealing.is_none() && matches!(self.goal, None | Some(Goal::Kept(_) | Goal::End));
        if is_free && !metrics.is_gliding && (metrics.follows_end || is_at_end) {
            self.go_to_end(source);
        }
    }

    /// Gives up going to the end when the view is there, so that the rows that are built can stay.
    pub(super) fn arrive_at_end(&mut self, source: &impl Source, view: &Viewport) {
        if matches!(self.goal, Some(Goal::End)) {
            let (rows, end) = self.plan(source, view);
            if rows.iter().all(|row| row.is_measured) && (end - view.offset).abs() < ScrollMetrics::END_SLACK
            {
                self.goal = None;
            }
        }
    }

    /// Scrolls just enough to show the whole row of `unit`, or its top, when rows are next shown.
    pub(crate) fn reveal(&mut self, unit: usize) {
        self.revealing = Some(unit);
    }

    /// Gives up whatever it was going to.
    pub(crate) fn stop(&mut self) {
        (self.goal, self.revealing, self.awaits_height) = (None, None, false);
    }

    /// Where a row belongs depends on the height of the viewport, so the goal stands until that has unfolded, or
    /// something else scrolls it.
    pub(super) fn await_height(&mut self, ui: &Ui, view: &Viewport) {
        if self.awaits_height && (view.offset - self.left_at).abs() > ScrollMetrics::END_SLACK {
            self.stop();
        }
        let depends = self.revealing.is_some() || matches!(self.goal, Some(Goal::Point { .. }));
        self.awaits_height = depends && ui.is_folded();
    }

    /// Sets a goal if the row that is being revealed is cut off. Says whether it did.
    pub(super) fn uncut(&mut self, rows: &VecDeque<Row>, offset: f32, view: &Viewport) -> bool {
        let is_wanted = |row: &&Row| self.revealing.is_some_and(|unit| row.units.contains(&unit));
        let Some(row) = rows.iter().find(is_wanted) else { return false };
        let edge = match row.bottom() - view.gap {
            _ if self.awaits_height && self.goal.is_some() => return false,
            // It is too tall only for now, so it keeps to the edge that it has come to.
            bottom if self.awaits_height && bottom > offset + view.height - ScrollMetrics::END_SLACK => {
                f32::from((row.top - offset).abs() > ScrollMetrics::END_SLACK)
            }
            bottom if row.top < offset || bottom - row.top > view.height => 0.0,
            bottom if bottom > offset + view.height => 1.0,
            _ => return false,
        };
        (self.anchor, self.goal) = (row.clone(), Some(Goal::Point { in_row: edge, in_view: edge }));
        true
    }

    pub(super) fn seek(&mut self, source: &impl Source, share: f64) {
        let place = share * source.units() as f64;
        let row = source.row_at((place as usize).min(source.units() - 1));
        self.go_to(source, row.start, ((place - row.start as f64) / row.len() as f64) as f32, share as f32);
    }
}
