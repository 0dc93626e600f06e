//! The shapes that show a line, an area, a band of a stack or crowded bars.

use tilepane_core::canvas::{Lines, Points};
use tilepane_core::figures::{lines, points};
use tilepane_core::geometry::Rect;
use tilepane_core::glam::{Vec2, dvec2, vec2};
use tilepane_core::shape::{Outline, Path, Stroke, polygon, polyline};
use tilepane_core::{Color, Painter};

use super::columns::{Columns, EMPTY, Envelope, Grid};
use super::frame::Frame;
use super::series::{Kind, Plotted};
use super::store::Store;
use super::trace::{Trace, trace};

/// A line with more corners is drawn progressively. Only one that doubles back, or is full of gaps, has them.
const MOST_CORNERS_AT_ONCE: usize = 50_000;
/// Bulks of so few lines get no layers of their own, and a tile passes over those that miss it.
const PIECE: usize = 128;
/// A line that is this many times as long as the frame is wide costs less as a bulk than as a path.
const LONGEST_PATH: f32 = 24.0;
/// From so many points to the column, a stack is filled column by column.
const DENSE_STACK: f32 = 0.5;

/// All that the outlines of a series depend on, besides its points.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Setting {
    pub(super) frame: Frame,
    pub(super) pixel_scale: f32,
    /// Whether a transform stretches the canvas's pixels, so that columns would leave seams.
    pub(super) is_magnified: bool,
    /// The coordinate that areas and bars stand on.
    pub(super) zero: f64,
    /// How far the middle of a bar is from its x, and how wide it is.
    pub(super) bar: Option<[f64; 2]>,
}

/// What is drawn in one colour.
#[derive(Default)]
struct Coat {
    path: Path,
    /// Upright lines that each fill part of a column of device pixels.
    columns: Vec<Lines>,
}

#[derive(Default)]
pub(super) struct Outlines {
    fill: Coat,
    rough: Coat,
    stroke: Path,
    segments: Vec<Lines>,
    dots: Option<Points>,
}

/// Traced straight onto `path`, the outline would continue its last contour.
fn append(path: &mut Path, outline: impl Outline) {
    let mut contour = Path::new();
    outline.trace(&mut contour);
    path.append(&contour);
}

fn bulks(items: impl Iterator<Item = [Vec2; 2]>) -> Vec<Lines> {
    let items: Vec<_> = items.collect();
    let size = if items.len() > MOST_CORNERS_AT_ONCE { items.len() } else { PIECE };
    items.chunks(size).map(|piece| Lines::new(piece.iter().copied())).collect()
}

struct Builder<'a> {
    setting: &'a Setting,
    grid: Grid,
    /// Where zero is on the upright canvas.
    zero: f32,
    outlines: Outlines,
}

impl Coat {
    fn add(
        &mut self,
        envelope: &Envelope,
        grid: &Grid,
        &Setting { frame, pixel_scale, is_magnified, .. }: &Setting,
    ) {
        let half = 0.5 / pixel_scale;
        if !is_magnified {
            // A line's round end reaches half a pixel further.
            let shortened = |[top, bottom]: [Vec2; 2]| {
                let inset = Vec2::Y * half.min((bottom.y - top.y) / 2.0);
                [frame.turn(top + inset), frame.turn(bottom - inset)]
            };
            return self.columns.extend(bulks(grid.stretches(envelope).map(shortened)));
        }
        for [top, bottom] in grid.stretches(envelope) {
            Rect::new(frame.turn(top - Vec2::X * half), frame.turn(bottom + Vec2::X * half))
                .trace(&mut self.path);
        }
    }

    fn draw(&self, painter: &mut Painter, color: Color, pixel_scale: f32) {
        if !self.path.segments().is_empty() {
            painter.fill(&self.path, color);
        }
        // A line is drawn at least a pixel wide, so a little less is exactly that after any rounding.
        self.columns.iter().for_each(|piece| _ = lines(piece, 0.9999 / pixel_scale, color).show(painter));
    }
}

impl Builder<'_> {
    fn fill_polygon(&mut self, corners: impl Iterator<Item = Vec2>) {
        let frame = self.setting.frame;
        append(&mut self.outlines.fill.path, polygon(corners.map(|corner| frame.turn(corner))));
    }

    fn fill_columns(&mut self, envelope: &Envelope) {
        self.outlines.fill.add(envelope, &self.grid, self.setting);
    }

    /// Down to zero from both ends of a run, to close it.
    fn feet(&self, run: &[Vec2]) -> Vec<Vec2> {
        [run.last(), run.first()].into_iter().flatten().map(|end| vec2(end.x, self.zero)).collect()
    }

    fn line(&mut self, series: &Plotted) {
        let (grid, zero, frame) = (self.grid, self.zero, self.setting.frame);
        let Columns { all, density } = grid.columns(series.points, 0.0);
        let is_dense = density >= 1.0;
        let Trace { runs, dots, rough } = trace(&all, &grid, is_dense);
        if series.kind == Kind::Area && is_dense {
            // The line covers its own part of a column.
            self.fill_columns(
                &grid.envelope(&all, true).map(|_, [top, bottom]| [zero.min(bottom), zero.max(top)]),
            );
        } else if series.kind == Kind::Area {
            runs.iter().for_each(|run| self.fill_polygon(run.iter().copied().chain(self.feet(run))));
        }
        let radius = series.width / 2.0;
        let rough = rough
            .map(|_, [top, bottom]| [top - radius, bottom + radius])
            .widened(series.width * grid.pixel_scale);
        self.outlines.rough.add(&rough, &grid, self.setting);
        self.outlines.dots =
            (!dots.is_empty()).then(|| Points::new(dots.into_iter().map(|dot| frame.turn(dot))));
        // A crowded line is mostly joins. Bulk lines have none, and need no tessellation.
        let pairs =
            runs.iter().flat_map(|run| run.windows(2)).map(|pair| [frame.turn(pair[0]), frame.turn(pair[1])]);
        let width = grid.frame.area.width();
        if is_dense
            || pairs.clone().count() as f32 > width
            || pairs.clone().map(|[a, b]| a.distance(b)).sum::<f32>() > LONGEST_PATH * width
        {
            self.outlines.segments = bulks(pairs);
        } else {
            runs.iter().for_each(|run| {
                append(&mut self.outlines.stroke, polyline(run.iter().map(|corner| frame.turn(*corner))))
            });
        }
    }

    /// Fills from the sums `below`, or from zero, to `sums`. A column shows the furthest that each of them goes.
    fn band(&mut self, below: Option<&Store>, sums: &Store, is_negative: bool) {
        let (grid, zero) = (self.grid, self.zero);
        let [shift, width] = self.setting.bar.unwrap_or_default();
        let (upper, lower) = (grid.columns(sums, shift), below.map(|below| grid.columns(below, shift)));
        if self.setting.bar.is_none() && upper.density < DENSE_STACK {
            let run = |columns: &Columns| trace(&columns.all, &grid, false).runs.concat();
            let upper = run(&upper);
            let back =
                lower.map_or_else(|| self.feet(&upper), |lower| run(&lower).into_iter().rev().collect());
            return self.fill_polygon(upper.into_iter().chain(back));
        }
        let outer = usize::from(is_negative != grid.frame.is_flipped);
        let envelope = |columns: Columns| grid.envelope(&columns.all, self.setting.bar.is_none());
        let lower = lower.map(envelope);
        let band = envelope(upper).map(|number, ends| {
            let foot = lower.as_ref().map(|lower| lower.0[number]).filter(|ends| *ends != EMPTY);
            let foot = foot.map_or(zero, |ends| ends[outer]);
            [ends[outer].min(foot), ends[outer].max(foot)]
        });
        self.fill_bars(band, width);
    }

    /// Fills columns, each as wide as so much of x.
    fn fill_bars(&mut self, envelope: Envelope, width: f64) {
        self.fill_columns(
            &envelope.widened((width * self.grid.frame.scale().x) as f32 * self.grid.pixel_scale),
        );
    }
}

impl Outlines {
    pub(super) fn new(series: &Plotted, setting: &Setting) -> Self {
        let grid = Grid::new(&setting.frame, setting.pixel_scale);
        let zero = grid.frame.place_near(dvec2(0.0, setting.zero), 1.0).y;
        let mut builder = Builder { setting, grid, zero, outlines: Self::default() };
        for (side, &(below, sums)) in series.bands.iter().enumerate() {
            builder.band(below, sums, side == 1);
        }
        match setting.bar {
            _ if !series.bands.is_empty() => {}
            Some([shift, width]) => {
                let tips = grid.envelope(&grid.columns(series.points, shift).all, false);
                builder.fill_bars(tips.map(|_, [top, bottom]| [top.min(zero), bottom.max(zero)]), width);
            }
            None => builder.line(series),
        }
        builder.outlines
    }

    pub(super) fn draw(&self, painter: &mut Painter, series: &Plotted, fill: Color, pixel_scale: f32) {
        let Plotted { color, width, .. } = *series;
        self.fill.draw(painter, fill, pixel_scale);
        self.rough.draw(painter, color, pixel_scale);
        if !self.stroke.segments().is_empty() {
            painter.stroke(&self.stroke, Stroke::round(width), color);
        }
        for piece in &self.segments {
            let is_long = piece.as_slice().len() > MOST_CORNERS_AT_ONCE;
            lines(piece, width, color).when(is_long, |lines| lines.progressive()).show(painter);
        }
        if let Some(dots) = &self.dots {
            points(dots, width + 2.0, color).show(painter);
        }
    }
}
