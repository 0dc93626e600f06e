use std::f32::consts::TAU;

use tilepane::prelude::*;
use tilepane::shape::{Path, Stroke, arc, circle, line, polygon, polyline};

use super::super::parts::{AMBER, INDIGO, ROSE, TEAL, VIOLET, card, cards, setting};

const SAMPLES: usize = 160;

pub(super) struct Canvas {
    progress: i32,
    points: i32,
}

impl Default for Canvas {
    fn default() -> Self {
        Self { progress: 68, points: 5 }
    }
}

impl Canvas {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        card(ui, "A chart", "The marker follows the pointer, and only it is drawn again.", |ui| {
            canvas()
                .name("Waves")
                .height(170)
                .tracks_pointer()
                .cursor(Cursor::Crosshair)
                .show(ui, |painter| chart(painter, &theme));
        });
        cards().show(ui, |ui| {
            card(ui, "Strokes", "Arcs with round ends.", |ui| {
                canvas().name("Rings").height(124).show(ui, |painter| self.rings(painter, &theme));
                setting(ui, "Progress", &mut self.progress, 0..=100, "%");
            });
            card(ui, "Fills", "Polygons, circles and Bézier curves.", |ui| {
                canvas().name("Shapes").height(124).show(ui, |painter| self.shapes(painter));
                setting(ui, "Points", &mut self.points, 3..=16, "");
            });
        });
    }

    fn rings(&self, painter: &mut Painter, theme: &Theme) {
        let center = painter.size() / 2.0;
        for (radius, share, color) in [(55, 1.0, ROSE), (40, 0.8, AMBER), (25, 0.55, TEAL)] {
            painter.stroke(circle(center, radius), 11, theme.sunken);
            painter.stroke(
                arc(center, radius, -90, 3.6 * share * self.progress as f32),
                Stroke::round(11),
                color,
            );
        }
    }

    fn shapes(&self, painter: &mut Painter) {
        let size = painter.size();
        let [left, middle, right] = [0.17, 0.5, 0.83].map(|x| size * vec2(x, 0.5));
        let corners = 2 * self.points;
        let corner = |index: i32| {
            left + Vec2::from_angle(TAU * (index as f32 / corners as f32 - 0.25))
                * if index % 2 == 0 { 48.0 } else { 22.0 }
        };
        painter.fill(polygon((0..corners).map(corner)), AMBER);

        for (turn, color) in [(0.75, INDIGO), (0.083, TEAL), (0.417, VIOLET)] {
            painter.fill(circle(middle + Vec2::from_angle(TAU * turn) * 18.0, 29), color.with_alpha(0.7));
        }
        let at = |x: f32, y: f32| right + vec2(x, y);
        let heart = |path: &mut Path| {
            path.move_to(at(0.0, 40.0)).cubic_to(at(-72.0, -6.0), at(-28.0, -62.0), at(0.0, -22.0));
            path.cubic_to(at(28.0, -62.0), at(72.0, -6.0), at(0.0, 40.0)).close();
        };
        painter.fill(heart, ROSE);
    }
}

fn chart(painter: &mut Painter, theme: &Theme) {
    let size = painter.size();
    for step in 0..=4 {
        let y = ((size.y - 1.0) * step as f32 / 4.0).floor() + 0.5;
        painter.stroke(line(vec2(0.0, y), vec2(size.x, y)), 1, theme.border);
    }
    let wave = |t: f32, phase: f32| {
        size * vec2(
            t,
            0.62 - 0.25 * t + 0.17 * (t * 11.0 + phase).sin() + 0.06 * (t * 29.0 + 2.0 * phase).sin(),
        )
    };
    let series = |phase: f32| (0..=SAMPLES).map(move |index| wave(index as f32 / SAMPLES as f32, phase));
    painter.fill(polygon(series(0.0).chain([size, size * Vec2::Y])), theme.accent.with_alpha(0.12));
    painter.stroke(polyline(series(2.4)), Stroke::round(2), TEAL);
    painter.stroke(polyline(series(0.0)), Stroke::round(2), theme.accent);

    if let Some(pointer) = painter.response().pointer() {
        let point = wave(pointer.x / size.x, 0.0);
        painter.stroke(line(point * Vec2::X, point.with_y(size.y)), 1, theme.strong_border);
        painter.fill(circle(point, 7), theme.surface);
        painter.fill(circle(point, 4.5), theme.accent);
    }
}
