//! Draws the series, from outlines that are kept until the data or the frame changes.

use tilepane_core::Painter;
use tilepane_core::canvas::{Lines, Points};
use tilepane_core::figures::{group, lines, points};
use tilepane_core::glam::{DVec2, vec2};
use tilepane_core::shape::{Outline, Path, Stroke, polygon, polyline};

use super::axes::Scale;
use super::bars::Lane;
use super::data::PlotData;
use super::frame::Frame;
use super::series::{Kind, Plotted};
use super::trace::{Trace, trace};
use crate::Theme;

/// A line with more corners is drawn progressively. Only one that doubles back, or is full of gaps, has them.
const MOST_CORNERS_AT_ONCE: usize = 50_000;

/// All that the outlines of a series depend on.
#[derive(PartialEq)]
struct Source {
    data: PlotData,
    kind: Kind,
    lane: Option<Lane>,
    frame: Frame,
    pixel_scale: f32,
}

#[derive(Default)]
struct Outlines {
    fill: Path,
    stroke: Path,
    segments: Option<Lines>,
    dots: Option<Points>,
}

/// Traced straight onto `path`, the outline would continue its last contour.
fn append(path: &mut Path, outline: impl Outline) {
    let mut contour = Path::new();
    outline.trace(&mut contour);
    path.append(&contour);
}

impl Outlines {
    fn new(Source { data, kind, lane, frame, pixel_scale }: &Source) -> Self {
        let mut outlines = Self::default();
        if let Some(lane) = lane {
            return Self { fill: lane.skyline(data, frame, *pixel_scale), ..outlines };
        }
        let Trace { runs, dots } = trace(data, frame, *pixel_scale);
        outlines.dots = (!dots.is_empty()).then(|| Points::new(dots));
        // A line with more corners than pixels is mostly joins. Bulk lines have none, and need no tessellation.
        if runs.iter().map(Vec::len).sum::<usize>() as f32 > frame.area.width() {
            let pairs = runs.iter().flat_map(|run| run.windows(2));
            outlines.segments = Some(Lines::new(pairs.map(|pair| [pair[0], pair[1]])));
        } else {
            runs.iter().for_each(|run| append(&mut outlines.stroke, polyline(run.iter().copied())));
        }
        let zero = frame.place_near(DVec2::ZERO, 1.0).y;
        for run in runs.iter().filter(|_| *kind == Kind::Area) {
            let feet = [run.last(), run.first()].into_iter().flatten().map(|end| vec2(end.x, zero));
            append(&mut outlines.fill, polygon(run.iter().copied().chain(feet)));
        }
        outlines
    }

    fn draw(&self, painter: &mut Painter, theme: &Theme, &Plotted { kind, color, width, .. }: &Plotted) {
        if !self.fill.segments().is_empty() {
            painter.fill(&self.fill, if kind == Kind::Area { theme.soft(color) } else { color });
        }
        if !self.stroke.segments().is_empty() {
            painter.stroke(&self.stroke, Stroke::round(width), color);
        }
        if let Some(segments) = &self.segments {
            let is_long = segments.as_slice().len() > MOST_CORNERS_AT_ONCE;
            lines(segments, width, color).when(is_long, |lines| lines.progressive()).show(painter);
        }
        if let Some(dots) = &self.dots {
            points(dots, width + 2.0, color).show(painter);
        }
    }
}

/// The outlines that the last run drew.
#[derive(Default)]
pub(super) struct Marks(Vec<(Source, Outlines)>);

impl Marks {
    pub(super) fn draw(
        &mut self,
        painter: &mut Painter,
        theme: &Theme,
        series: &[Plotted],
        scales: &[Scale; 2],
        frame: Frame,
        pixel_scale: f32,
    ) {
        let (mut old, mut lanes) = (std::mem::take(&mut self.0), Lane::all(series));
        group().clip(frame.area).show(painter, |painter| {
            for one in series {
                let lane = if one.kind == Kind::Bars { lanes.next() } else { None };
                if one.kind == Kind::Scatter {
                    let dots = points(one.data.points(), one.width, one.color).key(one.index);
                    dots.mapped(frame.mapping()).progressive().show(painter);
                } else if let Some(lane) = lane.filter(|lane| !lane.is_dense(&frame)) {
                    lane.draw(painter, theme, one, scales, &frame, pixel_scale);
                } else {
                    let source = Source { data: one.data.clone(), kind: one.kind, lane, frame, pixel_scale };
                    let kept = old.iter().position(|(other, _)| *other == source);
                    let outlines =
                        kept.map_or_else(|| Outlines::new(&source), |kept| old.swap_remove(kept).1);
                    outlines.draw(painter, theme, one);
                    self.0.push((source, outlines));
                }
            }
        });
    }
}
