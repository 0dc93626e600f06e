//! Which ranges a plot shows: those that fit its data, until the user pans or zooms.

use tilepane_core::glam::{DVec2, Vec2, dvec2};
use tilepane_core::input::{Key, Mods};
use tilepane_core::{Response, Ui};

use super::axes::Scale;
use super::bars;
use super::frame::{Frame, Span};
use super::series::{Kind, Plotted};
use crate::structure::pan_zoom::DOUBLING_TURN;

/// The shortest and the longest range, as multiples of the one at rest.
const ZOOM_LIMITS: [f64; 2] = [1e-9, 100.0];
const KEY_ZOOM: f64 = 1.5;
/// The share of a range that an arrow key pans by.
const KEY_PAN: f64 = 0.1;
/// The share of a range that is left free beside the data.
const MARGIN: f64 = 0.05;

/// The ranges at rest.
pub(super) fn home(scales: &[Scale; 2], series: &[Plotted]) -> [Span; 2] {
    let (mut min, mut max) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    let has = |kind| series.iter().any(|series| series.kind == kind);
    let (slot, stands_on_zero) = (bars::slot(series), has(Kind::Area) || has(Kind::Bars));
    for series in series {
        let Some((low, high)) = series.data.points().bounds() else { continue };
        let reach = dvec2(if series.kind == Kind::Bars { slot / 2.0 } else { 0.0 }, 0.0);
        (min, max) = (min.min(low - reach), max.max(high + reach));
    }
    if stands_on_zero {
        (min.y, max.y) = (min.y.min(0.0), max.y.max(0.0));
    }
    let categories = scales[0].categories.len();
    if categories > 0 {
        (min.x, max.x) = (min.x.min(-0.5), max.x.max(categories as f64 - 0.5));
    }
    let x_margin = if has(Kind::Scatter) && categories == 0 { MARGIN / 2.0 } else { 0.0 };
    let y_margins = [min.y, max.y].map(|end| if stands_on_zero && end == 0.0 { 0.0 } else { MARGIN });
    [fit(min.x, max.x, [x_margin; 2], scales[0].ends), fit(min.y, max.y, y_margins, scales[1].ends)]
}

fn fit(min: f64, max: f64, margins: [f64; 2], ends: [Option<f64>; 2]) -> Span {
    let around = |value: f64| {
        let reach = if value == 0.0 { 1.0 } else { value.abs() / 10.0 };
        Span::new(value - reach, value + reach)
    };
    let data = if min < max {
        let span = Span::new(min, max);
        Span::new(span.min - span.length() * margins[0], span.max + span.length() * margins[1])
    } else if min == max {
        around(min)
    } else {
        Span::new(0.0, 1.0)
    };
    match ends {
        [Some(min), Some(max)] if min == max => around(min),
        [Some(min), None] if min >= data.max => Span::new(min, around(min).max),
        [None, Some(max)] if max <= data.min => Span::new(around(max).min, max),
        [min, max] => Span::new(min.unwrap_or(data.min), max.unwrap_or(data.max)),
    }
}

/// Where the user has taken each axis.
#[derive(Default)]
pub(super) struct Moved([Option<Span>; 2]);

/// Answers input in one run.
pub(super) struct Navigation<'a> {
    pub(super) moved: &'a mut Moved,
    pub(super) home: [Span; 2],
    /// Whether the user may move each axis.
    pub(super) is_free: [bool; 2],
}

impl Navigation<'_> {
    pub(super) fn spans(&self) -> [Span; 2] {
        [0, 1].map(|axis| self.moved.0[axis].filter(|_| self.is_free[axis]).unwrap_or(self.home[axis]))
    }

    /// Moves the ranges by shares of their lengths.
    fn pan(&mut self, shares: DVec2) {
        for (axis, span) in self.spans().into_iter().enumerate().filter(|(axis, _)| shares[*axis] != 0.0) {
            let distance = span.length() * shares[axis];
            self.moved.0[axis] = Some(Span::new(span.min + distance, span.max + distance));
        }
    }

    /// Multiplies the lengths of the ranges, about the point that is these shares of the way along them.
    fn zoom(&mut self, factors: DVec2, about: DVec2) {
        for (axis, span) in self.spans().into_iter().enumerate().filter(|(axis, _)| factors[*axis] != 1.0) {
            let [shortest, longest] = ZOOM_LIMITS.map(|limit| limit * self.home[axis].length());
            // New data can leave a range beyond the limits, and it should not jump then.
            let length = (span.length() * factors[axis])
                .min(longest.max(span.length()))
                .max(shortest.max(span.shortest()).min(span.length()));
            let min = span.min + (span.length() - length) * about[axis];
            self.moved.0[axis] = Some(Span::new(min, min + length));
        }
    }

    pub(super) fn take_keys(&mut self, ui: &mut Ui) {
        let arrows =
            [(Key::Left, -DVec2::X), (Key::Right, DVec2::X), (Key::Up, DVec2::Y), (Key::Down, -DVec2::Y)];
        for (key, direction) in arrows {
            if self.is_free[usize::from(direction.x == 0.0)] && ui.key_pressed(key) {
                self.pan(direction * KEY_PAN);
            }
        }
        for (symbol, factor) in [('+', 1.0 / KEY_ZOOM), ('=', 1.0 / KEY_ZOOM), ('-', KEY_ZOOM)] {
            if ui.key_pressed(Key::Char(symbol)) {
                self.zoom(DVec2::splat(factor), DVec2::splat(0.5));
            }
        }
        if ui.key_pressed(Key::Home) || ui.key_pressed(Key::Char('0')) {
            *self.moved = Moved::default();
        }
    }

    /// `frame` is the one that the user saw.
    pub(super) fn follow_pointer(&mut self, response: &Response, mods: Mods, frame: &Frame) {
        let shares = |pixels: Vec2| (pixels / frame.area.size()).as_dvec2() * dvec2(1.0, -1.0);
        if response.double_clicked() {
            *self.moved = Moved::default();
        }
        self.pan(-shares(response.drag_delta()));
        let mut wheel = response.wheel();
        if mods.contains(Mods::SHIFT) {
            // Some systems turn the wheel sideways while Shift is held.
            wheel = Vec2::Y * wheel.element_sum();
        }
        self.pan(shares(Vec2::X * wheel.x));
        let factor = (f64::from(wheel.y) / f64::from(DOUBLING_TURN)).exp2();
        let [x, y] = [Mods::ALT, Mods::SHIFT].map(|spares| if mods.contains(spares) { 1.0 } else { factor });
        let pointer = response.pointer().unwrap_or(frame.area.center());
        let about = shares(pointer - frame.area.min) + DVec2::Y;
        self.zoom(dvec2(x, y), about.clamp(DVec2::ZERO, DVec2::ONE));
    }
}
