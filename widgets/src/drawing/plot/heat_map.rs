//! A grid of values as a program keeps it, and what a view says of its colours.

use std::fmt::Display;
use std::ops::{Range, RangeBounds};
use std::sync::Arc;

use tilepane_core::Color;

use super::fit::Extent;
use super::point::{Precision, WHOLE_LIMIT};
use super::scale::{Scale, Spacing};
use crate::Number;

/// The values of a [`HeatMap`], in rows. One that is NaN or infinite is a missing cell.
///
/// Clones share them and are compared at no cost, so make a large one once and keep it in your state.
///
/// ```
/// # use tilepane_widgets::HeatData;
/// let table = HeatData::new(3, [1.0, 2.0, 3.0, 4.0, f64::NAN]);
/// assert_eq!((table.rows(), table.get(0, 1), table.get(1, 1), table.get(2, 1)), (2, Some(4.0), None, None));
/// ```
#[derive(Clone)]
pub struct HeatData(pub(super) Arc<Cells>);

pub(super) struct Cells {
    /// Columns and rows.
    pub(super) size: [usize; 2],
    /// The last row may be short.
    pub(super) values: Vec<f64>,
    pub(super) precision: Precision,
    pub(super) extent: Extent,
    pub(super) least_positive: f64,
    pub(super) mean: f64,
}

impl PartialEq for HeatData {
    fn eq(&self, other: &Self) -> bool {
        let (own, other) = (&self.0, &other.0);
        let bits = |value: &f64| value.to_bits();
        Arc::ptr_eq(own, other)
            || ((own.size, own.precision) == (other.size, other.precision)
                && own.values.iter().map(bits).eq(other.values.iter().map(bits)))
    }
}

impl std::fmt::Debug for HeatData {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} by {} cells", self.columns(), self.rows())
    }
}

impl HeatData {
    /// Takes the values row after row, so many to a row. With no columns it takes none.
    pub fn new<T: Number>(columns: usize, values: impl IntoIterator<Item = T>) -> Self {
        let values = values.into_iter().take_while(|_| columns > 0).map(T::to_f64);
        Self::of(columns, values.collect(), Precision::of::<T>())
    }

    /// Takes each row's values. Short rows end in missing cells.
    pub fn from_rows<T: Number>(rows: impl IntoIterator<Item: IntoIterator<Item = T>>) -> Self {
        let rows: Vec<Vec<f64>> =
            rows.into_iter().map(|row| row.into_iter().map(T::to_f64).collect()).collect();
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        let padded =
            rows.into_iter().flat_map(|row| row.into_iter().chain(std::iter::repeat(f64::NAN)).take(columns));
        Self::of(columns, padded.collect(), Precision::of::<T>())
    }

    fn of(columns: usize, values: Vec<f64>, precision: Precision) -> Self {
        let (mut extent, mut least_positive, mut sum, mut count) = (Extent::NOTHING, f64::INFINITY, 0.0, 0.0);
        for &value in values.iter().filter(|value| value.is_finite()) {
            (extent, sum, count) = (extent.with(value), sum + value, count + 1.0);
            least_positive = if value > 0.0 { least_positive.min(value) } else { least_positive };
        }
        // Cells keep no remainders, so the last digits of such whole numbers would be wrong.
        let is_rounded = extent.min <= -WHOLE_LIMIT || extent.max >= WHOLE_LIMIT;
        let precision = if is_rounded { precision.max(Precision::Double) } else { precision };
        let size = [columns, values.len().div_ceil(columns.max(1))];
        let mean = Some(sum / count).filter(|mean| mean.is_finite()).unwrap_or(0.0);
        Self(Arc::new(Cells { size, values, precision, extent, least_positive, mean }))
    }

    /// How many cells a row has.
    pub fn columns(&self) -> usize {
        self.0.size[0]
    }

    /// How many rows it has.
    pub fn rows(&self) -> usize {
        self.0.size[1]
    }

    /// The value of a cell, unless it is missing.
    pub fn get(&self, column: usize, row: usize) -> Option<f64> {
        let index = (column < self.columns() && row < self.rows()).then(|| row * self.columns() + column)?;
        self.0.values.get(index).copied().filter(|value| value.is_finite())
    }
}

/// Cells that are coloured by their values, for [`Plot::heat_map`](crate::Plot::heat_map). A cell's x and y are its
/// column and its row.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::prelude::*;
/// fn visits(counts: &HeatData, ui: &mut Ui) {
///     let days = ["Mon", "Tue", "Wed", "Thu", "Fri"];
///     plot().heat_map(HeatMap::new("Visits", counts).range(0.0..)).y_categories(days).x_title("Hour").show(ui);
/// }
/// ```
#[must_use = "a heat map does nothing until it is given to a plot"]
pub struct HeatMap<'a> {
    pub(super) data: HeatData,
    /// Its title is the map's name.
    pub(super) scale: Scale<'a>,
    pub(super) colors: Vec<Color>,
    /// The outer edges along x and along y.
    pub(super) edges: [Option<[f64; 2]>; 2],
}

impl<'a> HeatMap<'a> {
    /// The name stands over its colour bar, and in its tooltip.
    pub fn new(name: impl Display, data: &HeatData) -> Self {
        let scale = Scale { title: name.to_string(), ..Scale::default() };
        Self { data: data.clone(), scale, colors: Vec::new(), edges: [None; 2] }
    }

    fn spread(mut self, axis: usize, Range { start, end }: Range<f64>) -> Self {
        self.edges[axis] = (end - start).is_normal().then_some([start, end]);
        self
    }

    /// Spreads the columns evenly from one x to another. A range is ignored unless its ends are finite and different.
    pub fn over_x(self, range: Range<f64>) -> Self {
        self.spread(0, range)
    }

    /// Like [`over_x`](Self::over_x), for the rows.
    pub fn over_y(self, range: Range<f64>) -> Self {
        self.spread(1, range)
    }

    /// Sets the values that get the first and the last colour, as do those beyond them. An end that is left out fits
    /// the data.
    pub fn range(mut self, range: impl RangeBounds<f64>) -> Self {
        self.scale.set_range(range);
        self
    }

    /// Gives each power of ten an equal part of the colours. Zero and negative values get the first.
    pub fn log(mut self) -> Self {
        self.scale.spacing = Spacing::Log;
        self
    }

    /// Replaces the theme's colours, from the lowest value to the highest.
    pub fn colors(self, colors: impl IntoIterator<Item = Color>) -> Self {
        Self { colors: colors.into_iter().collect(), ..self }
    }

    /// Sets how values are written, at the colour bar and in the tooltip.
    pub fn format(mut self, format: impl Fn(f64) -> String + 'a) -> Self {
        self.scale.format = Some(Box::new(format));
        self
    }
}
