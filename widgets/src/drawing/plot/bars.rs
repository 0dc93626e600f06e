//! Where bars stand, and how they are drawn.

use tilepane_core::geometry::Rect;
use tilepane_core::glam::{DVec2, Vec2, dvec2, vec2};
use tilepane_core::shape::{Outline, Path, rounded_rect};
use tilepane_core::{Drawable, Interactive, Painter};

use super::axes::Scale;
use super::data::PlotData;
use super::frame::Frame;
use super::series::{Kind, Plotted, highlighted};
use crate::Theme;

/// The share of its slot that a group of bars fills.
const FILLED: f64 = 0.72;
/// Bars that are thinner than this many pixels are drawn as one shape.
const THINNEST: f64 = 2.0;

fn bars<'a>(series: &'a [Plotted]) -> impl Iterator<Item = &'a Plotted<'a>> {
    series.iter().filter(|series| series.kind == Kind::Bars)
}

/// How much of the x axis each group of bars has to itself.
pub(super) fn slot(series: &[Plotted]) -> f64 {
    bars(series).filter_map(|series| series.data.spacing()).reduce(f64::min).unwrap_or(1.0)
}

/// The part of each slot that one series has, in units of x.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Lane {
    offset: f64,
    width: f64,
    slot: f64,
}

impl Lane {
    /// Those of the series that are bars, in their order.
    pub(super) fn all(series: &[Plotted]) -> impl Iterator<Item = Self> + use<> {
        let (slot, count) = (slot(series), bars(series).count());
        let width = slot * FILLED / count.max(1) as f64;
        (0..count).map(move |before| Self {
            offset: width * before as f64 - slot * FILLED / 2.0,
            width,
            slot,
        })
    }

    pub(super) fn is_dense(self, frame: &Frame) -> bool {
        self.width * frame.scale().x < THINNEST
    }

    /// The bars that show, each with its index and its point.
    fn rects(self, data: &PlotData, frame: &Frame) -> impl Iterator<Item = (usize, DVec2, Rect)> {
        let near = data.around(frame.spans[0].min - self.slot, frame.spans[0].max + self.slot);
        let points = near.map(|index| (index, data.as_slice()[index])).filter(|(_, point)| point.is_finite());
        let rects = points.map(move |(index, point)| {
            let left = point.x + self.offset;
            let [a, b] =
                [dvec2(left, 0.0), dvec2(left + self.width, point.y)].map(|at| frame.place_near(at, 8.0));
            (index, point, Rect::new(a.min(b), a.max(b)))
        });
        rects.filter(|(.., rect)| rect.max.x >= frame.area.min.x && rect.min.x <= frame.area.max.x)
    }

    /// The longest bars of each column of device pixels.
    pub(super) fn skyline(self, data: &PlotData, frame: &Frame, pixel_scale: f32) -> Path {
        let mut columns = vec![Rect::NOTHING; (frame.area.max.x * pixel_scale).min(65_536.0) as usize + 1];
        for (.., rect) in self.rects(data, frame) {
            if let Some(column) = columns.get_mut((rect.center().x * pixel_scale) as usize) {
                *column = column.union(rect);
            }
        }
        let mut path = Path::new();
        for (number, column) in columns.iter().enumerate().filter(|(_, column)| column.height() > 0.0) {
            let corner = vec2(number as f32 / pixel_scale, column.min.y);
            Rect::from_origin_size(corner, vec2(1.0 / pixel_scale, column.height())).trace(&mut path);
        }
        path
    }

    pub(super) fn draw(
        self,
        painter: &mut Painter,
        theme: &Theme,
        series: &Plotted,
        scales: &[Scale; 2],
        frame: &Frame,
        pixel_scale: f32,
    ) {
        for (index, point, rect) in self.rects(series.data, frame) {
            let [x, y] = [0, 1].map(|axis| scales[axis].write(point[axis], frame.spans[axis]));
            let inset = Vec2::X * (rect.width() / 8.0).min(1.0);
            let snap = |corner: Vec2| (corner * pixel_scale).round() / pixel_scale;
            let rect = Rect::new(snap(rect.min + inset), snap(rect.max - inset));
            let radius = (theme.radius.small / 2.0).min(rect.width() / 4.0);
            let bar = rounded_rect(rect, radius).fill(series.color).key((series.index, index));
            bar.name(format_args!("{}, {x}: {y}", series.name))
                .highlight(|s| s.fill(highlighted(series.color, theme)))
                .show(painter);
        }
    }
}
