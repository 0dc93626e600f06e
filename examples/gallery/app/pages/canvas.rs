use std::f32::consts::TAU;

use tilepane::shape::*;

use super::super::parts::{
    AMBER, INDIGO, NIGHT, PALETTE, PEACH, ROSE, TEAL, VIOLET, card, cards, setting, sheen,
};
use super::super::prelude::*;

const HEART: &str = "M0 30C-54-4-21-46 0-16C21-46 54-4 0 30z";
const PLANETS: [&str; 4] = ["Mercury", "Venus", "Earth", "Mars"];

pub(super) struct Canvas {
    heart: Path,
    photo: Image,
    progress: i32,
    turn: i32,
    planets: [Vec2; 4],
    chosen: usize,
    orbiting: bool,
    stars: i32,
    galaxy: Points,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            heart: Path::from_svg(HEART).unwrap_or_default(),
            photo: Image::from_fn(64, 64, |x, y| {
                VIOLET
                    .mix(PEACH, (x + y) as f32 / 126.0)
                    .mix(NIGHT, f32::from(u8::from((x / 16 + y / 16) % 2 == 0)) * 0.15)
            }),
            progress: 68,
            turn: -12,
            planets: [vec2(-125.0, 20.0), vec2(-45.0, -22.0), vec2(40.0, 14.0), vec2(125.0, -16.0)],
            chosen: 2,
            orbiting: false,
            stars: 20,
            galaxy: galaxy(20),
        }
    }
}

impl Canvas {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        cards().show(ui, |ui| {
            card(ui, "Fills", "Both fill rules, gradients, shadows and SVG path data.", |ui| {
                canvas().name(tr("Fills")).height(160).show(ui, |painter| self.fills(painter));
            });
            card(ui, "Strokes", "Joins, caps, dashes and smooth curves.", |ui| {
                canvas().name(tr("Strokes")).height(122).show(ui, |painter| self.strokes(painter, &theme));
                setting(ui, "Progress", &mut self.progress, 0..=100, "%");
            });
            card(ui, "Shapes that answer", "Drag a planet. A highlight rasters nothing below it.", |ui| {
                canvas().name(tr("Planets")).height(160).show(ui, |painter| self.planets(painter, &theme));
            });
            card(ui, "Groups", "Text and a picture, turned, clipped and faded.", |ui| {
                canvas().name(tr("Groups")).height(122).show(ui, |painter| self.groups(painter));
                setting(ui, "Turn", &mut self.turn, -180..=180, "°");
            });
            card(ui, "Levels and trails", "The moons have a layer of their own.", |ui| {
                let seconds = if self.orbiting { ui.now().as_secs_f32() } else { 0.0 };
                canvas()
                    .name(tr("Orbits"))
                    .height(160)
                    .radius(8)
                    .show(ui, |painter| orbits(painter, seconds));
                switch(&mut self.orbiting, "Orbit").show(ui);
                if self.orbiting {
                    ui.wake_after(ms(0));
                }
            });
            card(ui, "Bulk points", "Drawn progressively, and hit through an index.", |ui| {
                canvas().name(tr("Galaxy")).height(160).radius(8).background(NIGHT).show(ui, |painter| {
                    let middle = painter.size() / 2.0;
                    let stars =
                        points(&self.galaxy, 1.2, PEACH.with_alpha(0.3)).translate(middle.x, middle.y);
                    stars.progressive().highlight(|s| s.color(Color::WHITE).scale(6)).show(painter);
                });
                let before = self.stars;
                setting(ui, "Stars", &mut self.stars, 1..=200, "k");
                if self.stars != before {
                    self.galaxy = galaxy(self.stars);
                }
            });
        });
    }

    fn fills(&self, painter: &mut Painter) {
        let size = painter.size();
        let at = |column: f32, row: f32| size * vec2((column + 0.5) / 4.0, (row + 0.5) / 2.0);
        let star = |center| {
            polygon((0..5).map(move |n| center + Vec2::from_angle(TAU * (n as f32 * 0.4 - 0.25)) * 33.0))
        };
        painter.fill(star(at(0.0, 0.0)), AMBER);
        star(at(1.0, 0.0)).fill(AMBER).fill_rule(FillRule::EvenOdd).show(painter);
        painter.fill(ellipse(at(2.0, 0.0), 36, 24), sheen(TEAL));
        let tile = rounded_rect(Rect::new(at(3.0, 0.0), at(3.0, 0.0)).inflated(26.0), 12);
        tile.fill(sheen(INDIGO)).shadow(0, 4, 10, INDIGO.with_alpha(0.5)).show(painter);
        painter.fill(
            ring(at(0.0, 1.0), 17, 30),
            Gradient::conic(0, [(0.0, VIOLET), (0.5, PEACH), (1.0, VIOLET)]),
        );
        for (start, sweep, color) in [(-90, 150, INDIGO), (66, 110, TEAL), (182, 82, ROSE)] {
            painter.fill(sector(at(1.0, 1.0), 10, 30, start, sweep), color);
        }
        for (turn, color) in [(0.75, INDIGO), (0.083, TEAL), (0.417, VIOLET)] {
            painter
                .fill(circle(at(2.0, 1.0) + Vec2::from_angle(TAU * turn) * 12.0, 19), color.with_alpha(0.7));
        }
        (&self.heart).fill(sheen(ROSE)).translate(at(3.0, 1.0).x, at(3.0, 1.0).y).show(painter);
    }

    fn strokes(&self, painter: &mut Painter, theme: &Theme) {
        let (size, center) = (painter.size(), vec2(61.0, 61.0));
        for (radius, share, color) in [(54, 1.0, ROSE), (39, 0.8, AMBER), (24, 0.55, TEAL)] {
            painter.stroke(circle(center, radius), 11, theme.sunken);
            painter.stroke(
                arc(center, radius, -90, 3.6 * share * self.progress as f32),
                Stroke::round(11),
                color,
            );
        }
        let at = |x: f32, y: f32| vec2(150.0 + x * (size.x - 160.0), y);
        for (x, cap, join) in
            [(0.0, Cap::Butt, Join::Miter), (0.37, Cap::Round, Join::Round), (0.74, Cap::Square, Join::Bevel)]
        {
            let peak = polyline([at(x, 40.0), at(x + 0.12, 14.0), at(x + 0.24, 40.0)]);
            painter.stroke(peak, Stroke::new(9).cap(cap).join(join), INDIGO);
        }
        let wave = |drop: f32| {
            smooth(
                [88.0, 66.0, 84.0, 72.0, 90.0, 64.0]
                    .into_iter()
                    .zip(0..)
                    .map(move |(y, n)| at(n as f32 / 5.0, y + drop)),
            )
        };
        painter.stroke(wave(0.0), Stroke::new(3).dashes([10, 6]).dash_offset(-self.progress), VIOLET);
        painter.stroke(wave(24.0), Stroke::round(4).dashes([0, 9]), theme.muted_text);
    }

    fn planets(&mut self, painter: &mut Painter, theme: &Theme) {
        let middle = painter.size() / 2.0;
        group().translate(middle.x, middle.y - 8.0).show(painter, |painter| {
            painter.stroke(smooth(self.planets), Stroke::new(1.5).dashes([4, 4]), theme.strong_border);
            for (index, (name, center)) in PLANETS.into_iter().zip(&mut self.planets).enumerate() {
                let planet = circle(*center, 18)
                    .fill(sheen(PALETTE[index]))
                    .when(index == self.chosen, |planet| planet.stroke(2.5, theme.text))
                    .highlight(|s| s.scale(1.2).shadow(0, 2, 10, PALETTE[index]))
                    .key(name)
                    .name(tr(name))
                    .clickable()
                    .draggable()
                    .focusable()
                    .cursor(Cursor::Grab)
                    .show(painter);
                if planet.clicked() || planet.drag_started() {
                    self.chosen = index;
                }
                if planet.dragged() {
                    *center = (*center + planet.drag_delta()).min(middle - 36.0).max(32.0 - middle);
                }
                text(tr(name), *center + Vec2::Y * 25.0).anchor(0.5, 0).font_size(12).show(painter);
            }
        });
    }

    fn groups(&self, painter: &mut Painter) {
        let size = painter.size();
        let frame = Rect::new(Vec2::splat(-42.0), Vec2::splat(42.0));
        for column in 0..3 {
            let placed =
                group().translate(size.x * (column as f32 + 0.5) / 3.0, size.y / 2.0).rotate(self.turn);
            let styled = placed
                .when(column == 1, |g| g.clip(circle(Vec2::ZERO, 42)))
                .when(column == 2, |g| g.opacity(0.65));
            styled.show(painter, |painter| {
                picture(&self.photo, frame).show(painter);
                painter.fill(Rect::new(vec2(-42.0, 2.0), vec2(42.0, 26.0)), NIGHT);
                let name = text(tr(["Turned", "Clipped", "Faded"][column]), vec2(0.0, 14.0)).anchor(0.5, 0.5);
                name.font_size(13).font_weight(600).color(Color::WHITE).show(painter)
            });
        }
    }
}

fn orbits(painter: &mut Painter, seconds: f32) {
    let middle = painter.size() / 2.0;
    let moons =
        [(vec2(60.0, 26.0), 2.6, PEACH), (vec2(104.0, 45.0), 1.7, TEAL), (vec2(148.0, 64.0), 1.1, ROSE)];
    level(0).clear(NIGHT).show(painter, |painter| {
        for (radii, ..) in moons {
            painter.stroke(ellipse(middle, radii.x, radii.y), 1, Color::WHITE.with_alpha(0.16));
        }
        circle(middle, 13).fill(sheen(AMBER)).shadow(0, 0, 18, AMBER).show(painter)
    });
    level(1).trails(ms(700)).show(painter, |painter| {
        for (radii, speed, color) in moons {
            let at = middle + Vec2::from_angle(speed * (seconds + 2.0)) * radii;
            circle(Vec2::ZERO, 5).fill(color).translate(at.x, at.y).show(painter);
        }
    });
}

/// Two spiral arms of so many thousand stars.
fn galaxy(thousands: i32) -> Points {
    let mut rng = fastrand::Rng::with_seed(1);
    Points::new((0..thousands * 1000).map(|star| {
        let (out, arm) = (rng.f32().powf(0.8), (star % 2) as f32 * TAU / 2.0);
        let scatter = Vec2::from_angle(rng.f32() * TAU) * rng.f32().powi(2) * 0.22;
        (Vec2::from_angle(arm + out * 7.5) * out + scatter) * vec2(140.0, 64.0)
    }))
}
