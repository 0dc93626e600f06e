//! Takes the series from their values to coordinates, and stacks them.

use tilepane_core::Color;

use super::data::PlotData;
use super::fit::{Extent, Fitter};
use super::heat::Heat;
use super::point::Precision;
use super::projection::{Projected, Projection};
use super::series::{Kind, Look, Plotted};
use super::settings::Settings;
use super::stack::Stack;

/// The series of one kind on one y axis make a stack.
const STACKS: [(Kind, usize); 4] = [(Kind::Area, 0), (Kind::Area, 1), (Kind::Bars, 0), (Kind::Bars, 1)];

/// A series that is not hidden.
pub(super) struct Given<'a> {
    /// Its place among all the series.
    pub(super) index: usize,
    pub(super) look: &'a Look,
    pub(super) color: Color,
    pub(super) data: &'a PlotData,
}

/// What the last run worked out, which follows the data at the cost of its changes.
#[derive(Default)]
pub(super) struct Staging {
    projected: Vec<Projected>,
    stacks: [Stack; STACKS.len()],
}

impl Staging {
    /// Also gives what fits x, y and the second y. A plot without data takes the `origin` of those linked to it.
    pub(super) fn stage<'a>(
        &'a mut self,
        settings: &'a Settings<'a>,
        given: &'a [Given<'a>],
        heat: Option<&Heat>,
        origin: Option<f64>,
    ) -> ([Fitter<'a>; 3], Vec<Plotted<'a>>) {
        let mut fitters = [0, 1, 2].map(|axis| {
            let on_it = given.iter().filter(|one| axis == 0 || one.look.side + 1 == axis);
            let mut others = heat
                .filter(|_| axis < 2)
                .map_or(Extent::NOTHING, |heat| heat.extent(axis, Projection::PLAIN));
            if axis == 0 {
                others = others.union(settings.hidden_x);
            } else if on_it.clone().any(|one| one.look.kind.stands_on_zero()) {
                others = others.with(0.0);
            }
            Fitter::for_series(&settings.scales[axis], axis.min(1), on_it.map(|one| one.data), others)
        });
        if let (Some(origin), Projection::PLAIN) = (origin, fitters[0].projection)
            && heat.is_none()
            && settings.hidden_x.is_nothing()
            && settings.scales[0].ends == [None; 2]
            && given.iter().all(|one| one.data.is_empty())
        {
            fitters[0].projection = Projection::Linear(origin);
        }

        self.projected.resize_with(given.len(), Projected::default);
        let has_doubles = given.iter().any(|one| one.data.precision(0) == Precision::Double);
        let project = |(one, projected): (&'a Given, &'a mut Projected)| {
            let Given { index, look, color, data } = *one;
            let is_stacked = settings.is_stacked && look.kind.stands_on_zero();
            let y = if is_stacked { Projection::PLAIN } else { fitters[1 + look.side].projection };
            // Bars stack only where they share their x, which an `f32` and an `f64` do only as they are written.
            let as_written = is_stacked
                && look.kind == Kind::Bars
                && has_doubles
                && data.precision(0) == Precision::Single;
            let (points, width) =
                (projected.update(data, [fitters[0].projection, y], as_written), look.width(data.len()));
            Plotted {
                index,
                name: &look.name,
                kind: look.kind,
                side: look.side,
                color,
                width,
                data,
                points,
                bands: Vec::new(),
            }
        };
        let mut series: Vec<_> = given.iter().zip(&mut self.projected).map(project).collect();
        for (stack, (kind, side)) in self.stacks.iter_mut().zip(STACKS) {
            let members: Vec<_> = series
                .iter_mut()
                .filter(|one| settings.is_stacked && (one.kind, one.side) == (kind, side))
                .collect();
            if members.is_empty() {
                *stack = Stack::default();
                continue;
            }
            let points: Vec<_> = members.iter().map(|one| one.points).collect();
            stack.update(&points, kind == Kind::Bars, fitters[1 + side].projection);
            let stack = &*stack;
            members.into_iter().enumerate().for_each(|(index, one)| one.bands = stack.bands(index));
        }
        (fitters, series)
    }
}
