//! Where bars stand, and how they are drawn.

use rustc_hash::FxHashMap;
use tilepane_core::geometry::Rect;
use tilepane_core::glam::{Vec2, dvec2};
use tilepane_core::shape::rounded_rect;
use tilepane_core::{Drawable, Interactive, Painter};

use super::bounds::Bounds;
use super::cached::{Cached, slot};
use super::frame::Frame;
use super::scale::Ruler;
use super::series::{Kind, Plotted, highlighted};
use super::stack::sum_at;
use super::store::{Store, Version};
use crate::Theme;

/// The share of its slot that a group of bars fills.
const FILLED: f64 = 0.72;
/// Bars that are thinner than this many pixels are drawn as one shape.
const THINNEST: f64 = 2.0;
/// So are more bars than this in view, which can only be if they share their places.
const MOST: usize = 4000;

fn bars<'a>(series: &'a [Plotted]) -> impl Iterator<Item = &'a Plotted<'a>> + Clone {
    series.iter().filter(|series| series.kind == Kind::Bars)
}

/// The least distances between bars that the last run found.
#[derive(Default)]
pub(super) struct Spacings(Vec<Cached<Version, Option<f64>>>);

impl Spacings {
    /// How much of the x axis each group of bars has to itself. `origin` is that of the axis.
    pub(super) fn slot(&mut self, series: &[Plotted], origin: f64) -> f64 {
        let all = bars(series).filter_map(|series| series.outlines().next());
        let spacings = all.clone().enumerate().filter_map(|(index, points)| {
            *slot(&mut self.0, index).get(points.version(), || points.spacing())
        });
        // Series of one bar each have the distance between them. A lone bar has 1, unless that is lost beside its x.
        let places = all.map(|points| points.bounds().max.x).filter(|x| x.is_finite());
        let apart = || Store::new(places.clone().map(|x| dvec2(x, 0.0)).collect()).spacing();
        let lone = || {
            places.clone().map(|x| (x.abs() * 1e-9).max((origin.abs() * 1e-19).max(1.0))).fold(1.0, f64::max)
        };
        spacings.reduce(f64::min).or_else(apart).unwrap_or_else(lone)
    }
}

/// The part of each slot that one series has, in units of x.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    /// From the bar's x to its middle.
    pub(super) shift: f64,
    pub(super) width: f64,
}

impl Lane {
    /// Those of the series that are bars, in their order. Those of a stack share one.
    pub(super) fn all(series: &[Plotted], slot: f64) -> impl Iterator<Item = Self> + use<> {
        let owner = |series: &Plotted| if series.bands.is_empty() { series.index } else { series.side };
        let mut owners: Vec<_> = bars(series).map(owner).collect();
        owners.sort_unstable();
        owners.dedup();
        let width = slot * FILLED / owners.len().max(1) as f64;
        let lane = |series| {
            let before = owners.partition_point(|other| *other < owner(series));
            Self { shift: width * (before as f64 + 0.5) - slot * FILLED / 2.0, width }
        };
        bars(series).map(lane).collect::<Vec<_>>().into_iter()
    }

    /// The points whose bars show.
    fn window(self, frame: &Frame) -> Bounds {
        let (x, half) = (frame.spans[0], self.width / 2.0);
        Bounds::between(x.min - self.shift - half, x.max - self.shift + half)
    }

    pub(super) fn is_dense(self, series: &Plotted, frame: &Frame) -> bool {
        self.width * frame.scale().x < THINNEST || series.points.count_within(self.window(frame)) > MOST
    }

    pub(super) fn draw(
        self,
        painter: &mut Painter,
        theme: &Theme,
        series: &Plotted,
        [x_axis, y_axis]: [Ruler; 2],
        frame: &Frame,
        pixel_scale: f32,
    ) {
        let (upright, y) = (frame.upright(), y_axis.projection);
        let dropped = series.data.store().version().dropped;
        // How far each stack has come, by its x and its side, since a series may have several bars in one.
        let mut reached = FxHashMap::default();
        series.points.each_within(self.window(frame), |index, point| {
            let (mut foot, mut tip, is_negative) = (y.coordinate(0.0), point.y, point.y < 0.0);
            if !series.bands.is_empty() {
                let Some((below, _)) = series.bands.get(usize::from(is_negative)) else { return };
                let below = || below.map_or(0.0, |sums| y.value(sum_at(sums, point.x, is_negative)));
                let sum = reached.entry((point.x.to_bits(), is_negative)).or_insert_with(below);
                (foot, tip) = (y.coordinate(*sum), y.coordinate(*sum + point.y));
                *sum += point.y;
            }
            let left = point.x + self.shift - self.width / 2.0;
            let [a, b] =
                [dvec2(left, foot), dvec2(left + self.width, tip)].map(|at| upright.place_near(at, 8.0));
            let inset = Vec2::X * ((b.x - a.x) / 8.0).min(1.0);
            let snap = |corner: Vec2| (corner * pixel_scale).round() / pixel_scale;
            let (mut a, b) = (snap(a + inset), snap(b - inset));
            let mut radius = (theme.radius.small / 2.0).min((b.x - a.x) / 4.0);
            if !series.bands.is_empty() {
                // A hairline parts it from the bar that it stands on.
                let is_parted = foot != y.coordinate(0.0) && (b.y - a.y).abs() > 3.0;
                a.y += if is_parted { (b.y - a.y).signum() / pixel_scale } else { 0.0 };
                radius = radius.min(1.5);
            }
            let rect = Rect::new(frame.turn(a.min(b)), frame.turn(a.max(b)));
            let [x, y] =
                [(x_axis, 0), (y_axis, 1)].map(|(ruler, axis)| ruler.write(series.data.exact(index, axis)));
            let bar = rounded_rect(rect, radius).fill(series.color).key((series.index, dropped + index));
            bar.name(format_args!("{}, {x}: {y}", series.name))
                .highlight(|s| s.fill(highlighted(series.color, theme)))
                .show(painter);
        });
    }
}
