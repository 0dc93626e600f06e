//! Which ranges a plot shows: those that fit its data or follow it, unless they have been moved.

use super::bars::Spacings;
use super::fit::{Extent, Fitter, Heights};
use super::frame::Span;
use super::heat::Heat;
use super::link::{Home, Link};
use super::projection::Interval;
use super::scale::Ruler;
use super::series::Plotted;
use super::state::View;

/// What the last run measured.
#[derive(Default)]
pub(super) struct Fits {
    spacings: Spacings,
    heights: [Heights; 2],
}

pub(super) struct Ranges<'a> {
    heights: &'a mut [Heights; 2],
    fitters: [Fitter<'a>; 3],
    series: &'a [Plotted<'a>],
    heat: Option<&'a Heat<'a>>,
    /// The range of all the data along x, and the one at rest.
    whole: Span,
    home: Home,
    /// How much of x a group of bars has.
    pub(super) slot: f64,
}

impl<'a> Ranges<'a> {
    pub(super) fn new(
        fits: &'a mut Fits,
        fitters: [Fitter<'a>; 3],
        series: &'a [Plotted<'a>],
        heat: Option<&'a Heat<'a>>,
        latest: Option<f64>,
        link: &Link,
    ) -> Self {
        let Fitter { scale, projection, .. } = fitters[0];
        let slot = fits.spacings.slot(series, projection.origin());
        let (whole, data) =
            fitters[0].x_span(series, slot, heat.map_or(Extent::NOTHING, |heat| heat.extent(0, projection)));
        let range = match data.is_nothing() {
            true if scale.ends == [None; 2] && scale.categories().is_empty() => None,
            false if latest.is_some() => {
                // Time goes on while a series reports only gaps.
                let newest = series.iter().filter_map(|one| one.points.as_slice().last());
                let end = newest.map(|point| point.x).filter(|x| x.is_finite()).fold(data.max, f64::max);
                Some(projection.interval(data.min, end))
            }
            _ => Some(projection.interval(whole.min, whole.max)),
        };
        let home = link.agree(|terms| &mut terms.home, Home { range, latest });
        let shared = home.range.filter(|_| home.range != range).and_then(|range| projection.span(range));
        Self { heights: &mut fits.heights, fitters, series, heat, whole: shared.unwrap_or(whole), home, slot }
    }

    /// Whether x shows only the newest data at rest.
    pub(super) fn follows(&self) -> bool {
        self.home.latest.is_some()
    }

    fn latest(&self, length: f64) -> Option<Span> {
        let all = self.home.range.unwrap_or(Interval { origin: 0.0, min: 0.0, max: length });
        self.fitters[0].projection.span(Interval { min: all.max - length, ..all })
    }

    /// The axes under these views, and their ranges at rest. A y axis that has not been moved fits what is in view.
    pub(super) fn decide(&mut self, views: [View; 3]) -> ([Ruler<'a>; 3], [Span; 3]) {
        let moved = [0, 1, 2].map(|axis| match views[axis] {
            View::AtRest => None,
            View::Fixed(interval) => self.fitters[axis].projection.span(interval),
            View::Latest(length) => self.latest(length),
        });
        let x = self.home.latest.and_then(|length| self.latest(length)).unwrap_or(self.whole);
        let [y, y2] = [0, 1].map(|side| {
            let (fitter, window) =
                (&self.fitters[1 + side], moved[0].filter(|_| moved[1 + side].is_none()).unwrap_or(x));
            let cells = self
                .heat
                .filter(|_| side == 0)
                .map_or(Extent::NOTHING, |heat| heat.extent(1, fitter.projection));
            let series = self.series.iter().filter(|one| one.side == side);
            fitter.y_span(series, (window, self.slot), cells, &mut self.heights[side])
        });
        let home = [x, y, y2];
        let ruler = |axis: usize| {
            let Fitter { scale, projection, .. } = self.fitters[axis];
            Ruler { scale, projection, span: moved[axis].unwrap_or(home[axis]) }
        };
        ([0, 1, 2].map(ruler), home)
    }
}
