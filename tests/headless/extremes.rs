//! Boxes, filters, pictures and shapes whose sizes run from a speck to far beyond the window.

use std::sync::LazyLock;

use fastrand::Rng;
use tilepane::prelude::*;
use tilepane::shape::*;
use tilepane::testing::Harness;

use crate::support::{ShowEmpty, seeds, window};

static PICTURES: LazyLock<[Image; 6]> = LazyLock::new(|| {
    [(1, 1), (1, 300), (2100, 3), (2, 2), (17, 33), (300, 200)].map(|(width, height)| {
        Image::from_fn(width, height, |x, y| {
            Color::rgba((x * 7) as u8, (y * 5) as u8, 160, 255 - (x % 90) as u8)
        })
    })
});

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn length(rng: &mut Rng) -> f32 {
    let most = pick(rng, &[1e-3, 1.0, 3.0, 12.0, 40.0, 40.0, 150.0, 150.0, 400.0, 3e3, 1e5, 1e9]);
    if rng.bool() { rng.f32() * most } else { (rng.f32() * most).ceil() }
}

fn offset(rng: &mut Rng) -> f32 {
    length(rng) * pick(rng, &[1.0, 1.0, -0.5])
}

fn color(rng: &mut Rng) -> Color {
    Color::rgba(rng.u8(..), rng.u8(..), rng.u8(..), pick(rng, &[255, 255, 130]))
}

fn gradient(rng: &mut Rng) -> Gradient<Vec<(f32, Color)>> {
    let stops = vec![(0.0, color(rng)), (rng.f32(), color(rng)), (1.0, color(rng))];
    match rng.u8(..3) {
        0 => Gradient::linear(rng.i32(0..8) * 45, stops),
        1 => Gradient::radial(length(rng), length(rng), stops),
        _ => Gradient::conic(rng.i32(0..360), stops),
    }
}

fn filter(rng: &mut Rng) -> Filter {
    let sigma = pick(rng, &[0.0, 0.2, 2.0, 4.9, 5.0, 11.0, 21.0, 45.0]);
    match rng.u8(..6) {
        0 => Filter::drop_shadow(rng.i32(-30..30), rng.i32(-30..30), sigma, color(rng)),
        1 => Filter::bloom(sigma, pick(rng, &[0.0, 0.5, 1.0]), 1),
        2 => Filter::invert(0.8),
        _ => Filter::blur(sigma),
    }
}

fn styled(element: Element, rng: &mut Rng) -> Element {
    match rng.u8(..20) {
        0 | 1 => element.radius(length(rng)).clip(),
        2 => element.elliptical_radii([(); 4].map(|()| px(length(rng))), [(); 4].map(|()| px(length(rng)))),
        3 => element.border(length(rng), color(rng)),
        4 => element.border_left(length(rng), color(rng)).border_top(length(rng), color(rng)),
        5 | 6 => element.shadow(offset(rng), offset(rng), length(rng), color(rng)),
        7 => element.shadows([Shadow::new(offset(rng), 2, length(rng), color(rng)).spread(offset(rng))]),
        8 => element
            .shadows([Shadow::new(3, offset(rng), length(rng), color(rng)).spread(offset(rng)).inset()]),
        9 => element.gradient(gradient(rng)),
        10 => element.filter([filter(rng)]),
        11 => element.filter([filter(rng), filter(rng)]),
        12 => element.backdrop_filter([filter(rng)]),
        13 => element.opacity(0.6),
        14 => element.rotate(pick(rng, &[0.01, 7.0, 90.0])),
        15 => element.scale(pick(rng, &[0.01, 0.4, 1.7, 300.0])),
        16 => element.transform([Step::perspective(rng.i32(30..400)), Step::rotate_y(rng.i32(20..90))]),
        17 => element.mask(gradient(rng)),
        _ => element.background(color(rng)),
    }
}

fn shape(painter: &mut Painter, rng: &mut Rng, step: usize) {
    let mut point = || vec2(offset(rng), offset(rng));
    let (at, to, corners): (_, _, Vec<_>) = (point(), point(), (0..3 + step).map(|_| point()).collect());
    let rng = &mut Rng::with_seed(u64::from(at.x.to_bits()));
    let pen = Stroke::new(length(rng)).cap(pick(rng, &[Cap::Butt, Cap::Round, Cap::Square]));
    let pen = pen.join(pick(rng, &[Join::Miter, Join::Round, Join::Bevel]));
    let ink: Ink = if rng.u8(..4) == 0 { gradient(rng).into() } else { color(rng).into() };
    let (zoom, turn) = (pick(rng, &[1.0, 1.0, 1.0, 1e-3, 0.3, 50.0]), pick(rng, &[0.0, 0.0, 33.0]));
    let shape = match rng.u8(..9) {
        0 => circle(at, length(rng)).fill(ink),
        1 => circle(at, length(rng)).stroke(pen, ink),
        2 => polygon(corners).fill(ink),
        3 => polygon(corners).stroke(pen, ink),
        4 => polyline(corners).stroke(pen, ink),
        5 => smooth(corners).stroke(pen, ink),
        6 => {
            let shown = picture(&PICTURES[rng.usize(..PICTURES.len())], Rect::new(at.min(to), at.max(to)));
            shown.scale(zoom).rotate(turn).show(painter);
            return;
        }
        7 => {
            let ends = Lines::new(corners.iter().map(|&corner| [at, corner]));
            lines(&ends, length(rng), color(rng)).scale(zoom).show(painter);
            return;
        }
        _ => {
            points(&Points::new(corners), length(rng), color(rng)).scale(zoom).show(painter);
            return;
        }
    };
    let shape = if rng.u8(..6) == 0 { shape.shadow(3, -4, rng.f32() * 40.0, color(rng)) } else { shape };
    shape.scale(zoom).rotate(turn).show(painter);
}

fn patch(ui: &mut Ui, seed: u64, step: usize) {
    let rng = &mut Rng::with_seed(seed);
    let nudge = if rng.u8(..3) == 0 { step as f32 * 3.0 } else { 0.0 };
    let element =
        column().key(seed).absolute().left(offset(rng).min(150.0) + nudge).top(offset(rng).min(150.0));
    let element =
        (0..rng.u8(1..4)).fold(element.size(length(rng), length(rng)), |element, _| styled(element, rng));
    let picture = &PICTURES[rng.usize(..PICTURES.len())];
    match rng.u8(..5) {
        0 => _ = element.empty(ui),
        1 => {
            _ = element
                .show(ui, |ui| image(picture).fit(ImageFit::Fill).size(percent(100), percent(100)).show(ui))
        }
        2 => _ = element.show(ui, |ui| label("Some words").font_size(pick(rng, &[1, 14, 120, 140])).show(ui)),
        _ => {
            let first = rng.u64(..1 << 60);
            let draw = |painter: &mut Painter| {
                (first..first + 3).for_each(|seed| shape(painter, &mut Rng::with_seed(seed), step))
            };
            element.show(ui, |ui| canvas().size(140, 140).shrink(0).show(ui, draw));
        }
    }
}

/// Patches behind a scroller, in it and over it.
fn scene(seed: u64) -> Harness<'static, usize> {
    let view = move |&mut step: &mut usize, ui: &mut Ui| {
        patch(ui, seed * 8, step);
        scroll().both_ways().grow(1).show(ui, |ui| {
            column().relative().size(900, 900).shrink(0).show(ui, |ui| {
                label("A page with words on it. ".repeat(30)).show(ui);
                (1..3).for_each(|index| patch(ui, seed * 8 + index, step))
            })
        });
        patch(ui, seed * 8 + 3, step);
    };
    let rng = &mut Rng::with_seed(seed);
    let size = pick(rng, &[(1, 1), (2, 200), (200, 3), (230, 170), (230, 170), (230, 170), (700, 420)]);
    window(0, view).size(size.0, size.1).scale(pick(rng, &[1.0, 1.25, 0.5, 2.0])).backend(Backend::Cpu)
}

#[test]
fn frames_equal_fresh_ones_at_any_size() {
    for seed in seeds("EXTREME_SEEDS", 90) {
        let mut app = scene(seed);
        app.move_pointer(0.5, 0.5);
        for step in 1..4 {
            *app.state_mut() = step;
            app.scroll_by(step as i32 % 2 * 3, 7);
            assert!(app.image() == app.fresh_image(), "seed {seed}, step {step}");
        }
    }
}

#[test]
fn a_shadow_that_reaches_the_last_coordinate_starts_like_any_other() {
    let card = |width: f32| {
        window(0, move |left, ui| {
            let card = column().absolute().left(*left).top(2).size(width, 1750);
            card.shadow(1, 65, 3, Color::BLACK).empty(ui);
        })
    };
    let [mut vast, mut ordinary] = [9e8, 2000.0].map(card);
    for left in (1..100).step_by(3) {
        (*vast.state_mut(), *ordinary.state_mut()) = (left, left);
        assert!(vast.image() == ordinary.image(), "at {left}");
    }
}
