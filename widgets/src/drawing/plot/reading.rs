//! The values nearest to the pointer, and the crosshair that marks them.

use tilepane_core::geometry::Rect;
use tilepane_core::glam::{DVec2, Vec2, dvec2};
use tilepane_core::shape::{circle, line};
use tilepane_core::{Drawable, Painter};

use super::bounds::Bounds;
use super::heat::Heat;
use super::scene::Scene;
use super::series::{Kind, Plotted};
use super::state::{PlotReading, ReadPoint};
use super::tooltip::{Entry, Tooltip};

/// From how many pixels away the pointer picks a dot.
const REACH: f32 = 24.0;

/// A series with the index of one of its points.
pub(super) type Picked<'a> = (&'a Plotted<'a>, usize);

pub(super) enum Reading<'a> {
    Dot(Picked<'a>),
    /// The points of several series that share an x, and which of them is nearest.
    Column(Vec<Picked<'a>>, Picked<'a>),
    /// The column and the row of a cell of the heat map.
    Cell([usize; 2]),
}

fn x_of((series, index): Picked) -> f64 {
    series.points.as_slice()[index].x
}

impl<'a> Scene<'a> {
    fn place(&self, (series, index): Picked, margin: f32) -> Vec2 {
        self.frames[series.side].place_near(series.tip(index), margin)
    }

    pub(super) fn shows(&self, (series, index): Picked) -> bool {
        index < series.data.len() && self.frames[series.side].shows(series.tip(index))
    }

    /// What is at the pointer.
    pub(super) fn read_at(&self, pointer: Vec2) -> Option<Reading<'a>> {
        let target =
            Some(self.frames[0].point_at(pointer)).filter(|_| self.frames[0].area.contains(pointer))?;
        let cell = || self.heat?.cell_at(target, self.rulers_of(0)).map(Reading::Cell);
        match self.nearest(pointer) {
            Some(dot) if dot.0.kind == Kind::Scatter => Some(Reading::Dot(dot)),
            Some(corner) => self.read_column(x_of(corner), Some(pointer)),
            None => cell().or_else(|| self.read_column(self.aim(pointer, target.x), Some(pointer))),
        }
    }

    /// Of the points that crowd within a pixel of `x`, the x of the one nearest to the pointer, so that a spike can be read.
    fn aim(&self, pointer: Vec2, x: f64) -> f64 {
        let pixel = self.frames[0].scale().x.recip();
        let window = Bounds::between((x - pixel).max(self.readable.min), (x + pixel).min(self.readable.max));
        let joined = self.series.iter().filter(|series| series.kind != Kind::Scatter);
        let candidates = joined.flat_map(|series| {
            let distance = |point| self.frames[series.side].place(point).distance_squared(pointer.as_dvec2());
            series.outlines().filter_map(move |points| {
                let point = points.as_slice()[points.nearest_within(window, distance)?];
                Some((distance(point), point.x))
            })
        });
        candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(x, |(_, x)| x)
    }

    /// The nearest dot, or corner of a line that doubles back or lies over a heat map, if one is within reach.
    fn nearest(&self, pointer: Vec2) -> Option<Picked<'a>> {
        let has_only_dots =
            self.heat.is_none() && self.series.iter().all(|series| series.kind == Kind::Scatter);
        let candidates = self.series.iter().rev().filter_map(|series| {
            let (frame, points) = (&self.frames[series.side], series.points);
            let reach = if has_only_dots { REACH } else { REACH / 3.0 }.max(series.width / 2.0);
            let index = match series.kind {
                Kind::Scatter => points.dots().nearest(pointer, frame.mapping(), reach),
                Kind::Line | Kind::Area
                    if series.bands.is_empty() && (self.heat.is_some() || !points.is_ordered()) =>
                {
                    let window = frame.bounds_of(Rect::new(pointer, pointer).inflated(reach));
                    points.nearest_within(window, |point| {
                        frame.place(point).distance_squared(pointer.as_dvec2())
                    })
                }
                _ => None,
            };
            Some((series, index?))
        });
        let distance = |picked: &Picked| self.place(*picked, 1.0).distance(pointer);
        candidates.filter(|picked| self.shows(*picked)).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The points in view whose x is nearest to `target`. Of a series' points at one x, it takes the nearest to the
    /// pointer, or else the highest.
    pub(super) fn read_column(&self, target: f64, pointer: Option<Vec2>) -> Option<Reading<'a>> {
        let candidates =
            self.series.iter().filter(|series| series.kind != Kind::Scatter).filter_map(|series| {
                let frame = &self.frames[series.side];
                let y = pointer.map_or(frame.spans[1].max, |pointer| frame.point_at(pointer).y);
                let reach = if series.kind == Kind::Bars { self.slot / 2.0 } else { 0.0 };
                let window = [self.readable.min.min(target - reach), self.readable.max.max(target + reach)];
                Some((series, series.points.nearest_by_x(dvec2(target, y), window)?))
            });
        let mut points: Vec<_> = candidates.collect();
        let distance = |picked: &Picked| (x_of(*picked) - target).abs();
        let nearest = points.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        points.retain(|picked| (x_of(*picked) - x_of(nearest)).abs() * self.frames[0].scale().x < 1.0);
        Some(Reading::Column(points, nearest))
    }

    /// What is nearest to a coordinate of x: a column, or failing that a dot, or a cell in the middle of the view.
    pub(super) fn read_near(&self, x: f64) -> Option<Reading<'a>> {
        let (along, across) = (self.readable, self.frames[0].spans[1]);
        let target = dvec2(x, across.min.midpoint(across.max));
        let dot = || {
            let all = self.series.iter().filter(|series| series.kind == Kind::Scatter);
            let nearest = all.filter_map(|series| {
                Some((series, series.points.nearest_by_x(target, [along.min, along.max])?))
            });
            let distance = |picked: &Picked| (x_of(*picked) - x).abs();
            nearest.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(Reading::Dot)
        };
        let cell = || self.heat?.cell_at(target, self.rulers_of(0)).map(Reading::Cell);
        self.read_column(x, None).or_else(dot).or_else(cell)
    }

    /// Draws a line across the plot at a coordinate of x, from `start` if that is given.
    pub(super) fn draw_rule(&self, painter: &mut Painter, x: f64, start: Option<Vec2>) {
        let (frame, upright) = (&self.frames[0], self.frames[0].upright());
        let at = upright.place_near(DVec2::splat(x), 0.0);
        let [far, axis] = [upright.area.min.y, upright.area.max.y].map(|y| frame.turn(at.with_y(y)));
        let (far, axis) = if frame.is_horizontal { (axis, far) } else { (far, axis) };
        line(start.unwrap_or(far), axis).stroke(1, self.theme.strong_border).crisp().show(painter);
    }
}

impl<'a> Reading<'a> {
    /// Its points, and the one that gives its x.
    fn points(&self) -> Option<(&[Picked<'a>], Picked<'a>)> {
        match self {
            Self::Dot(dot) => Some((std::slice::from_ref(dot), *dot)),
            Self::Column(points, nearest) => Some((points, *nearest)),
            Self::Cell(_) => None,
        }
    }

    fn cell(&self, scene: &Scene<'a>) -> Option<(&'a Heat<'a>, [usize; 2])> {
        if let Self::Cell(cell) = self { Some((scene.heat?, *cell)) } else { None }
    }

    /// Its coordinate.
    pub(super) fn x(&self, scene: &Scene<'a>) -> Option<f64> {
        let of_cell = || {
            self.cell(scene).map(|(heat, cell)| scene.rulers[0].projection.coordinate(heat.middle(cell).x))
        };
        self.points().map(|(_, nearest)| x_of(nearest)).or_else(of_cell)
    }

    /// Where its first point is, or the nearest place in view.
    pub(super) fn place(&self, scene: &Scene<'a>) -> Option<Vec2> {
        let of_cell = || {
            self.cell(scene)
                .map(|(heat, cell)| heat.rect(cell, scene.rulers_of(0), &scene.frames[0]).center())
        };
        self.points().map(|(points, _)| scene.place(points[0], 0.0)).or_else(of_cell)
    }

    /// What the user and the program are told of it.
    pub(super) fn describe(&self, scene: &Scene<'a>) -> Option<(Tooltip<'a>, PlotReading)> {
        let Some((points, (nearest, index))) = self.points() else {
            return self.cell(scene).map(|(heat, cell)| heat.describe(cell, scene.rulers_of(0)));
        };
        let describe = |&(series, index): &Picked<'a>| {
            let [x, y] = [0, 1].map(|axis| series.data.exact(index, axis));
            let entry = Entry {
                color: series.color,
                name: series.name,
                value: scene.rulers[1 + series.side].write(y),
            };
            (entry, ReadPoint { name: series.name.into(), index, point: dvec2(x.value, y.value) })
        };
        let ((entries, points), x) = (points.iter().map(describe).unzip(), nearest.data.exact(index, 0));
        Some((Tooltip { heading: scene.rulers[0].write(x), entries }, PlotReading { x: x.value, points }))
    }

    pub(super) fn draw(&self, painter: &mut Painter, scene: &Scene<'a>) {
        let (theme, frame) = (scene.theme, &scene.frames[0]);
        if let Some((heat, cell)) = self.cell(scene) {
            let rect = heat.rect(cell, scene.rulers_of(0), frame);
            let rect = rect.union(Rect::new(rect.center(), rect.center()).inflated(3.0));
            painter.stroke(rect.inflated(-0.5), 1, theme.surface);
            painter.stroke(rect.inflated(0.75), 1.5, theme.text);
        }
        let Some((points, nearest)) = self.points() else { return };
        let marked = points.iter().copied().filter(|(series, _)| series.kind != Kind::Bars);
        // Bars have their highlights, and a line would only hide them.
        if marked.clone().next().is_none() {
            return;
        }
        // A dot's lines go only to the axes. Whole ones would cross their last place, and damage far more.
        let dot = matches!(self, Self::Dot(_)).then(|| scene.place(nearest, 0.0));
        scene.draw_rule(painter, x_of(nearest), dot);
        if let Some(at) = dot {
            let ends = match frame.is_horizontal {
                true => [frame.area.max.y, frame.area.min.y].map(|y| at.with_y(y)),
                false => [frame.area.min.x, frame.area.max.x].map(|x| at.with_x(x)),
            };
            line(ends[nearest.0.side], at).stroke(1, theme.strong_border).crisp().show(painter);
        }
        for picked @ (series, _) in marked.filter(|picked| scene.shows(*picked)) {
            let (at, radius) = (scene.place(picked, 1.0), (series.width / 2.0 + 2.5).max(5.0));
            let dot = circle(Vec2::ZERO, radius).fill(series.color.with_alpha(1)).stroke(2, theme.surface);
            dot.translate(at.x, at.y).show(painter);
        }
    }
}
