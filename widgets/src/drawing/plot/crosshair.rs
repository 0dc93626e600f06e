//! Where the crosshair is: under the pointer, or where the keyboard or the program has put it.

use tilepane_core::glam::{IVec2, Vec2};
use tilepane_core::input::{Key, Mods};
use tilepane_core::{Response, Ui};

use super::bounds::Bounds;
use super::projection::{Interval, Projection};
use super::reading::Reading;
use super::scene::Scene;
use super::series::Kind;

/// A place that the keyboard can step to. They are ordered along x.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Stop {
    x: f64,
    /// The index of a series of dots and the number of its dot, dropped ones included. None stands for all the other
    /// series.
    dot: Option<(usize, usize)>,
}

#[derive(Clone, Copy)]
enum Held {
    /// The projection is the one that its x is in.
    Stop(Stop, Projection),
    Cell([usize; 2]),
}

#[derive(Default)]
pub(super) struct Crosshair {
    held: Option<Held>,
    pointer: Option<Vec2>,
}

impl Crosshair {
    pub(super) fn send_to(&mut self, x: Option<f64>) {
        self.held = x.map(|x| Held::Stop(Stop { x, dot: None }, Projection::PLAIN));
    }

    fn stop(&self, scene: &Scene) -> Option<Stop> {
        let Some(Held::Stop(stop, projection)) = self.held else { return None };
        let own = scene.rulers[0].projection;
        let at: Interval = projection.interval(stop.x, stop.x);
        Some(Stop { x: if own == projection { stop.x } else { own.ends(at)?[0] }, ..stop })
    }

    /// `scene` has the frames that the user saw.
    pub(super) fn take_keys(&mut self, ui: &mut Ui, scene: &Scene) {
        let frame = &scene.frames[0];
        for (key, direction) in
            [(Key::Left, -Vec2::X), (Key::Right, Vec2::X), (Key::Up, -Vec2::Y), (Key::Down, Vec2::Y)]
        {
            let step = (frame.turn(direction).as_dvec2() * frame.scale().signum()).as_ivec2();
            if (step.x != 0 || scene.heat.is_some()) && ui.key_pressed(Mods::SHIFT + key) {
                self.held =
                    self.step_cell(step, scene).or_else(|| self.step(step.x > 0, scene)).or(self.held);
            }
        }
        if self.held.is_some() && (ui.response().lost_focus() || ui.key_pressed(Key::Escape)) {
            self.held = None;
        }
    }

    fn step_cell(&self, step: IVec2, scene: &Scene) -> Option<Held> {
        let from = if let Some(Held::Cell(cell)) = self.held { Some(cell) } else { None };
        scene.heat?.step(from, step, scene.rulers_of(0), &scene.frames[0]).map(Held::Cell)
    }

    fn step(&self, is_forward: bool, scene: &Scene) -> Option<Held> {
        let (from, frame, mut best) = (self.stop(scene), &scene.frames[0], None);
        // On a dense line the keys move by whole pixels, as the pointer does.
        let is_apart = |from: Stop, to: Stop| {
            from.dot.or(to.dot).is_some() || (to.x - from.x).abs() * frame.scale().x >= 1.0
        };
        let precedes = |a: Stop, b: Stop| if is_forward { a < b } else { a > b };
        for series in scene.series {
            let (is_dots, dropped) = (series.kind == Kind::Scatter, series.data.store().version().dropped);
            series.points.each_within(
                Bounds::between(scene.readable.min, scene.readable.max),
                |index, point| {
                    let to = Stop { x: point.x, dot: is_dots.then_some((series.index, dropped + index)) };
                    if from.is_none_or(|from| precedes(from, to) && is_apart(from, to))
                        && best.is_none_or(|best| precedes(to, best))
                        && (!is_dots || scene.shows((series, index)))
                    {
                        best = Some(to);
                    }
                },
            );
        }
        Some(Held::Stop(best?, scene.rulers[0].projection))
    }

    fn read_held<'a>(&self, scene: &Scene<'a>) -> Option<Reading<'a>> {
        if let Held::Cell(cell) = self.held? {
            return scene.heat?.shows(cell, scene.rulers_of(0)).then_some(Reading::Cell(cell));
        }
        let stop = self.stop(scene).filter(|stop| scene.readable.contains(stop.x))?;
        let Some((owner, number)) = stop.dot else { return scene.read_near(stop.x) };
        let owner = scene.series.iter().find(|series| series.index == owner)?;
        let dot = (owner, number.checked_sub(owner.data.store().version().dropped)?);
        scene.shows(dot).then_some(Reading::Dot(dot))
    }

    /// What it reads, and the place that its tooltip is beside. The pointer takes it back by moving.
    pub(super) fn read<'a>(&mut self, response: &Response, scene: &Scene<'a>) -> Option<(Reading<'a>, Vec2)> {
        let pointer = response.pointer();
        let has_moved = std::mem::replace(&mut self.pointer, pointer) != pointer && pointer.is_some();
        if let Some(reading) = self.read_held(scene).filter(|_| !has_moved) {
            let place = reading.place(scene)?;
            return Some((reading, place));
        }
        self.held = None;
        let pointer = pointer.filter(|_| !response.is_dragging())?;
        Some((scene.read_at(pointer)?, pointer))
    }
}
