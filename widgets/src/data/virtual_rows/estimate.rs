//! How high the rows that are not built are likely to be.

use std::collections::VecDeque;
use std::ops::Range;

use super::row::Row;

const LEAST_ESTIMATE: f64 = 4.0;
/// The weight that the estimate of heights keeps each time that other rows are measured.
const ESTIMATE_MEMORY: f64 = 0.95;

/// Sums over rows that were measured, with the older ones counting less.
#[derive(Clone, Default)]
pub(super) struct Estimate {
    pixels: f64,
    rows: f64,
    units: f64,
    /// The rows that were added last.
    latest: Range<usize>,
}

impl Estimate {
    /// Until rows are measured, each is taken to be this high and to hold this many units.
    pub(super) fn new(height: f64, units: f64) -> Self {
        const FAINT: f64 = 1e-12;
        Self { pixels: height * FAINT, rows: FAINT, units: units * FAINT, latest: 0..0 }
    }

    /// Whether any rows have been measured.
    pub(super) fn has_learned(&self) -> bool {
        !self.latest.is_empty()
    }

    pub(super) fn of_units(&self, units: f64) -> f64 {
        self.pixels / self.units * units
    }

    pub(super) fn of_row(&self, units: usize) -> f32 {
        self.of_units(units as f64).max(self.pixels / self.rows).max(LEAST_ESTIMATE) as f32
    }

    pub(super) fn learn(&mut self, rows: &VecDeque<Row>, all_units: usize) {
        let (first, last) = (&rows[0], &rows[rows.len() - 1]);
        let units = first.units.start..last.units.end;
        if std::mem::replace(&mut self.latest, units.clone()) != units {
            let kept = if units.len() == all_units { 0.0 } else { ESTIMATE_MEMORY };
            self.pixels = self.pixels * kept + f64::from(last.bottom() - first.top).max(rows.len() as f64);
            self.rows = self.rows * kept + rows.len() as f64;
            self.units = self.units * kept + units.len() as f64;
        }
    }
}
