//! Which ranges a plot shows: those that fit its data or follow it, unless they have been moved.

use super::bars::Spacings;
use super::fit::{Extent, Fitter, Heights};
use super::frame::Span;
use super::heat::Heat;
use super::link::{Home, Link};
use super::projection::Interval;
use super::scale::Ruler;
use super::series::Plotted;
use super::settings::Settings;
use super::state::View;
use crate::Locale;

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
    locale: &'a Locale,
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
        &Settings { latest, hidden_x, ref locale, .. }: &'a Settings,
        link: &Link,
    ) -> Self {
        let Fitter { scale, projection, .. } = fitters[0];
        let slot = fits.spacings.slot(series, projection.origin());
        // Bars keep to their categories, even if those in between have none.
        let slot = if scale.categories().is_empty() { slot } else { slot.min(1.0) };
        let cells = heat.map_or(Extent::NOTHING, |heat| heat.extent(0, projection));
        let (whole, data) = fitters[0].x_span(series, slot, cells.union(hidden_x.projected(projection)));
        let is_open = scale.ends == [None; 2] && scale.categories().is_empty();
        let range = match data.is_nothing() {
            true if is_open => None,
            false if latest.is_some() => {
                // Time goes on while a series reports only gaps.
                let newest = series.iter().filter_map(|one| one.points.as_slice().last());
                let end = newest.map(|point| point.x).filter(|x| x.is_finite()).fold(data.max, f64::max);
                Some(projection.interval(data.min, end))
            }
            // The room around a lone point is no data, which the linked plots would have to show.
            false if is_open && data.min == data.max => Some(projection.interval(data.min, data.max)),
            _ => Some(projection.interval(whole.min, whole.max)),
        };
        let is_given = scale.ends.map(|end| end.and_then(|end| projection.place(end)).is_some());
        let home = link.agree(|terms| &mut terms.home, Home { range, is_given, latest });
        let shared = home.range.filter(|_| home.range != range).and_then(|range| projection.ends(range));
        let shared = shared.map(|[min, max]| match min == max {
            true => fitters[0].span(Extent { min, max }, [0.0; 2]),
            false => Span::new(min, max),
        });
        Self {
            locale,
            heights: &mut fits.heights,
            fitters,
            series,
            heat,
            whole: shared.unwrap_or(whole),
            home,
            slot,
        }
    }

    /// Whether x shows only the newest data at rest.
    pub(super) fn follows(&self) -> bool {
        self.home.latest.is_some()
    }

    fn latest(&self, length: f64) -> Option<Span> {
        let all = self.home.range.unwrap_or(Interval { origin: 0.0, min: 0.0, max: length });
        self.fitters[0].projection.span(Interval { min: all.max - length, ..all })
    }

    /// What an axis shows under a view, given its range at rest.
    fn under(&self, view: View, axis: usize, home: Span) -> Span {
        let projection = self.fitters[axis].projection;
        let moved = match view {
            View::AtRest => None,
            // A log axis has no place for a start at zero, so that end fits the data.
            View::Fixed(interval) => projection.span(interval).or_else(|| {
                let end = projection.place(interval.values().end)?;
                Some(Span::new(if home.min < end { home.min } else { end - 1.0 }, end))
            }),
            View::Latest(length) => self.latest(length),
        };
        moved.unwrap_or(home)
    }

    /// The axes under these views, and their ranges at rest. A y axis that has not been moved fits what is in view.
    pub(super) fn decide(&mut self, views: [View; 3]) -> ([Ruler<'a>; 3], [Span; 3]) {
        let x = self.home.latest.and_then(|length| self.latest(length)).unwrap_or(self.whole);
        let [y, y2] = [0, 1].map(|side| {
            let window = if views[1 + side] == View::AtRest { self.under(views[0], 0, x) } else { x };
            let (fitter, slack) = (&self.fitters[1 + side], self.fitters[0].slack(window));
            let cells = self
                .heat
                .filter(|_| side == 0)
                .map_or(Extent::NOTHING, |heat| heat.extent(1, fitter.projection));
            let series = self.series.iter().filter(|one| one.side == side);
            fitter.y_span(series, (window, slack, self.slot), cells, &mut self.heights[side])
        });
        let home = [x, y, y2];
        let ruler = |axis: usize| {
            let Fitter { scale, projection, .. } = self.fitters[axis];
            Ruler { scale, locale: self.locale, projection, span: self.under(views[axis], axis, home[axis]) }
        };
        ([0, 1, 2].map(ruler), home)
    }
}
