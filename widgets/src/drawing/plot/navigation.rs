//! Pans and zooms.

use tilepane_core::glam::{DVec2, Vec2, dvec2};
use tilepane_core::input::{Key, Mods};
use tilepane_core::{Response, Ui};

use super::frame::{Frame, Span};
use super::projection::Projection;
use super::state::View;
use crate::structure::pan_zoom::DOUBLING_TURN;

/// The shortest and the longest range, as multiples of the one at rest.
const ZOOM_LIMITS: [f64; 2] = [1e-9, 100.0];
const KEY_ZOOM: f64 = 1.5;
/// The share of a range that an arrow key pans by.
const KEY_PAN: f64 = 0.1;

/// Answers input in one run. Each array has x, y and the second y.
pub(super) struct Navigation {
    pub(super) views: [View; 3],
    pub(super) projections: [Projection; 3],
    pub(super) spans: [Span; 3],
    /// The ranges at rest.
    pub(super) home: [Span; 3],
    /// Whether the user may move each axis.
    pub(super) is_free: [bool; 3],
    /// Whether x shows the newest data at rest.
    pub(super) follows: bool,
    /// The one that the user saw.
    pub(super) frame: Frame,
}

impl Navigation {
    /// A distance on the canvas, as shares of the lengths of x and y.
    fn shares(&self, pixels: Vec2) -> DVec2 {
        let shares = self.frame.turn(pixels / self.frame.area.size()).as_dvec2();
        shares * self.frame.scale().signum()
    }

    /// Changes each free range by what x or y is given. All of them stay put from then on, or y would fit itself
    /// to the new x under the user's hand.
    fn change(&mut self, amounts: DVec2, neutral: f64, change: impl Fn(usize, Span, f64) -> Span) {
        let amounts = [amounts.x, amounts.y, amounts.y];
        let is_moved = |axis: usize| self.is_free[axis] && amounts[axis] != neutral;
        for axis in (0..3).filter(|&axis| is_moved(axis) || (self.is_free[axis] && is_moved(0))) {
            if is_moved(axis) {
                self.spans[axis] = change(axis, self.spans[axis], amounts[axis]);
            }
            self.views[axis] =
                View::Fixed(self.projections[axis].interval(self.spans[axis].min, self.spans[axis].max));
        }
    }

    /// Moves the ranges by shares of their lengths.
    fn pan(&mut self, shares: DVec2) {
        self.change(shares, 0.0, |_, span, share| {
            Span::new(span.min + span.length() * share, span.max + span.length() * share)
        });
    }

    /// Multiplies the lengths of the ranges, about the point that is these shares of the way along them.
    fn zoom(&mut self, factors: DVec2, about: DVec2) {
        let home = self.home;
        self.change(factors, 1.0, |axis, span, factor| {
            let [shortest, longest] =
                ZOOM_LIMITS.map(|limit| (limit * home[axis].length()).min(f64::MAX / 2.0));
            // New data can leave a range beyond the limits, and it should not jump then.
            let length = (span.length() * factor)
                .min(longest.max(span.length()))
                .max(shortest.max(span.shortest()).min(span.length()));
            let min = span.min + (span.length() - length) * about[axis.min(1)];
            Span::new(min, min + length)
        });
    }

    pub(super) fn take_keys(&mut self, ui: &mut Ui) {
        for (key, direction) in
            [(Key::Left, -Vec2::X), (Key::Right, Vec2::X), (Key::Up, -Vec2::Y), (Key::Down, Vec2::Y)]
        {
            let direction = self.frame.turn(direction).as_dvec2() * self.frame.scale().signum();
            if self.is_free[usize::from(direction.x == 0.0)] && ui.key_pressed(key) {
                self.pan(direction * KEY_PAN);
            }
        }
        for (symbol, factor) in [('+', 1.0 / KEY_ZOOM), ('=', 1.0 / KEY_ZOOM), ('-', KEY_ZOOM)] {
            if ui.key_pressed(Key::Char(symbol)) {
                // The keys point at nothing, so a plot that follows its data goes on doing so.
                let follows =
                    matches!((self.views[0], self.follows), (View::Latest(_), _) | (View::AtRest, true));
                self.zoom(DVec2::splat(factor), dvec2(if follows { 1.0 } else { 0.5 }, 0.5));
                if let (View::Fixed(interval), true) = (self.views[0], follows) {
                    self.views[0] = View::Latest(interval.max - interval.min);
                }
            }
        }
        if ui.key_pressed(Key::Home) || ui.key_pressed(Key::Char('0')) {
            self.reset();
        }
    }

    fn reset(&mut self) {
        (self.views, self.spans) = (Default::default(), self.home);
    }

    pub(super) fn follow_pointer(&mut self, response: &Response, mods: Mods) {
        if response.double_clicked() {
            self.reset();
        }
        self.pan(-self.shares(response.drag_delta()));
        let mut wheel = response.wheel();
        if mods.contains(Mods::SHIFT) {
            // Some systems turn the wheel sideways while Shift is held.
            wheel = Vec2::Y * wheel.element_sum();
        }
        self.pan(self.shares(Vec2::X * wheel.x));
        let factor = (f64::from(wheel.y) / f64::from(DOUBLING_TURN)).exp2();
        let [x, y] = [Mods::ALT, Mods::SHIFT].map(|spares| if mods.contains(spares) { 1.0 } else { factor });
        self.zoom_at(dvec2(x, y), response.pointer());
        if let Some(pinch) = response.pinch() {
            self.pan(-self.shares(pinch.pan));
            self.zoom_at(DVec2::splat(f64::from(pinch.scale).recip()), Some(pinch.center));
        }
    }

    /// Zooms about a point of the canvas, or about the middle.
    fn zoom_at(&mut self, factors: DVec2, point: Option<Vec2>) {
        let middle = self.frame.area.center();
        let about = self.shares(point.unwrap_or(middle) - middle) + 0.5;
        self.zoom(factors, about.clamp(DVec2::ZERO, DVec2::ONE));
    }
}
