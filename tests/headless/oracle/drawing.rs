//! The random shapes of a canvas. Each is a seed.

use std::sync::LazyLock;

use fastrand::Rng;
use tilepane::prelude::*;
use tilepane::shape::*;

use super::values::{PICTURE, color, fraction, gradient, random_text};

/// Few enough to be drawn among other shapes, and enough for a layer of their own.
static BULKS: LazyLock<[(Points, Lines); 2]> = LazyLock::new(|| {
    [30, 2000].map(|count| {
        let mut rng = Rng::with_seed(count);
        let starts: Vec<Vec2> = (0..count).map(|_| vec2(rng.f32() * 90.0, rng.f32() * 60.0)).collect();
        (Points::new(starts.iter().copied()), Lines::new(starts.iter().map(|&start| [start, start * 1.05])))
    })
});

fn ink(rng: &mut Rng) -> Ink {
    if rng.u8(..4) == 0 { gradient(rng).into() } else { color(rng).into() }
}

fn pen(rng: &mut Rng) -> Stroke {
    let cap = [Cap::Butt, Cap::Round, Cap::Square][rng.usize(..3)];
    let pen = Stroke::new(fraction(rng, 9.0))
        .cap(cap)
        .join([Join::Miter, Join::Round, Join::Bevel][rng.usize(..3)]);
    if rng.u8(..4) == 0 { pen.dashes([fraction(rng, 9.0), 5.0]) } else { pen }
}

/// `phase` moves some shapes, so that edits leave trails.
fn arranged<F: Figure>(shape: Shape<F>, rng: &mut Rng, phase: i32) -> Shape<F> {
    (0..2).fold(shape, |shape, _| match rng.u8(..12) {
        0 => shape.opacity(rng.f32()),
        1 => shape.rotate(rng.i32(-60..60)),
        2 => shape.scale(0.5 + rng.f32()),
        3 | 4 => shape.translate(phase as f32 * 2.5, fraction(rng, 9.0)),
        5 => shape.z_index(rng.i32(-1..2)),
        6 => shape.key(rng.u64(..)).name(random_text(rng)).clickable().focusable(),
        7 => shape.tooltip("Shape"),
        _ => shape,
    })
}

fn dressed<F: Figure + Drawn>(shape: Shape<F>, rng: &mut Rng, phase: i32) -> Shape<F> {
    let shape = arranged(shape, rng, phase);
    match rng.u8(..8) {
        0 => shape.shadow(rng.i32(-5..5), 3, fraction(rng, 24.0), color(rng)),
        1..=3 => shape
            .highlight(|s| s.color(color(rng)).scale(1.3))
            .hit_margin(25)
            .highlighted(rng.u8(..4) == 0 && phase > 5),
        4 => shape.highlight(|s| s.stroke(2, ink(rng)).shadow(0, 2, 4, color(rng)).opacity(0.7)),
        _ => shape,
    }
}

pub(super) fn draw_shape(painter: &mut Painter, seed: u64, phase: i32) {
    let (rng, size) = (&mut Rng::with_seed(seed), painter.size());
    let at: Vec<Vec2> = (0..rng.usize(2..6))
        .map(|_| vec2(fraction(rng, size.x * 1.2), fraction(rng, size.y * 1.2)))
        .collect();
    let rect = Rect::new(at[0].min(at[1]), at[0].max(at[1]));
    let members: Vec<u64> = (0..rng.usize(1..4)).map(|_| rng.u64(..)).collect();
    let inside = |painter: &mut Painter| members.iter().for_each(|&seed| draw_shape(painter, seed, phase));
    let (dots, rules) = &BULKS[usize::from(rng.u8(..3) == 0)];
    let mut traced = |shape: Shape<Traced>, rng: &mut Rng| dressed(shape, rng, phase).show(painter);
    match rng.u8(..18) {
        0 => _ = traced(circle(at[0], rng.f32() * 30.0).fill(ink(rng)), rng),
        1 => {
            _ = traced(
                polygon(at).fill(ink(rng)).fill_rule(if rng.bool() {
                    FillRule::EvenOdd
                } else {
                    FillRule::NonZero
                }),
                rng,
            )
        }
        2 => _ = traced(polyline(at).stroke(pen(rng), ink(rng)), rng),
        3 => _ = traced(smooth(at).stroke(pen(rng), ink(rng)), rng),
        4 => _ = traced(rect.fill(ink(rng)).when(rng.bool(), Shape::crisp), rng),
        5 => _ = traced(line(at[0], at[0].with_x(at[1].x)).stroke(fraction(rng, 3.0), ink(rng)).crisp(), rng),
        6 => {
            _ = traced(
                sector(at[0], 8, 30, rng.i32(0..360), rng.i32(0..400))
                    .fill(ink(rng))
                    .stroke(pen(rng), ink(rng)),
                rng,
            )
        }
        7 | 8 => _ = dressed(text(random_text(rng), at[0]).anchor(0.5, 0.5), rng, phase).show(painter),
        9 => _ = dressed(picture(&PICTURE, rect), rng, phase).show(painter),
        10 => {
            _ = dressed(points(dots, fraction(rng, 4.0), color(rng)).progressive(), rng, phase).show(painter)
        }
        11 => _ = dressed(lines(rules, fraction(rng, 2.0), color(rng)), rng, phase).show(painter),
        12 => _ = arranged(group().clip(rect), rng, phase).show(painter, inside),
        13 => _ = arranged(group().clip(ellipse(at[0], 40, 25)), rng, phase).show(painter, inside),
        14 => _ = arranged(group().opacity(0.6), rng, phase).show(painter, inside),
        15 => level(rng.u32(..2)).clear(color(rng)).show(painter, inside),
        16 => level(rng.u32(1..3)).trails(ms(150)).show(painter, inside),
        _ => painter.hover_layer(inside),
    }
}
