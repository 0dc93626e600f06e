//! The blend modes of the Compositing and Blending specification. `gpu/effects.wgsl` has the same formulas.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use tilepane_core::style::Blend;

use super::blend::lanes::{Colors, LANES, dispatch, level, load, saturate, store};

/// Red, green and blue, not premultiplied.
type Rgb<S> = [f32x16<S>; 3];

const LEAST: f32 = 1e-6;

/// Changes `above` into the colours that, drawn over `below` in the usual way, give the same as in this mode.
pub(super) fn mix_row(mode: Blend, above: &mut [u32], below: &[u32]) {
    dispatch!(level(), simd => for (chunk, below) in above.chunks_mut(LANES).zip(below.chunks(LANES)) {
        let above = load(simd, chunk);
        if !above.simd_eq(0).all_true() {
            let (above, below) = (Colors::unpack(above), Colors::unpack(load(simd, below)));
            let front = straight(above);
            let mut result = mixed(mode, straight(below), front);
            for (result, front) in result.iter_mut().zip(front) {
                *result = (front + (saturate(*result) - front) * below.a) * above.a;
            }
            store(Colors { r: result[0], g: result[1], b: result[2], a: above.a }.pack(), chunk);
        }
    })
}

#[inline(always)]
fn straight<S: Simd>(Colors { r, g, b, a }: Colors<S>) -> Rgb<S> {
    let a = a.max(LEAST);
    [(r / a).min(1.0), (g / a).min(1.0), (b / a).min(1.0)]
}

#[inline(always)]
fn mixed<S: Simd>(mode: Blend, back: Rgb<S>, mut front: Rgb<S>) -> Rgb<S> {
    let (color, lit_like) = match mode {
        Blend::Hue => (with_saturation_of(front, back), back),
        Blend::Saturation => (with_saturation_of(back, front), back),
        Blend::Color => (front, back),
        Blend::Luminosity => (back, front),
        _ => {
            for (front, back) in front.iter_mut().zip(back) {
                *front = mixed_channel(mode, back, *front);
            }
            return front;
        }
    };
    with_luminosity(color, luminosity(lit_like))
}

#[inline(always)]
fn mixed_channel<S: Simd>(mode: Blend, back: f32x16<S>, front: f32x16<S>) -> f32x16<S> {
    match mode {
        Blend::Multiply => back * front,
        Blend::Screen => back + front - back * front,
        Blend::Overlay => hard_light(front, back),
        Blend::Darken => back.min(front),
        Blend::Lighten => back.max(front),
        Blend::ColorDodge => back / (1.0 - front).max(LEAST),
        Blend::ColorBurn => 1.0 - (1.0 - back) / front.max(LEAST),
        Blend::HardLight => hard_light(back, front),
        Blend::SoftLight => {
            let lifted = back.simd_le(0.25).select(((16.0 * back - 12.0) * back + 4.0) * back, back.sqrt());
            back + (2.0 * front - 1.0) * front.simd_le(0.5).select(back * (1.0 - back), lifted - back)
        }
        Blend::Difference => (back - front).abs(),
        Blend::Exclusion => back + front - 2.0 * back * front,
        Blend::Normal | Blend::Hue | Blend::Saturation | Blend::Color | Blend::Luminosity => front,
    }
}

#[inline(always)]
fn hard_light<S: Simd>(back: f32x16<S>, front: f32x16<S>) -> f32x16<S> {
    front.simd_le(0.5).select(2.0 * back * front, 1.0 - 2.0 * (1.0 - back) * (1.0 - front))
}

#[inline(always)]
fn luminosity<S: Simd>([r, g, b]: Rgb<S>) -> f32x16<S> {
    r * 0.3 + g * 0.59 + b * 0.11
}

/// The least channel and the greatest.
#[inline(always)]
fn extremes<S: Simd>([r, g, b]: Rgb<S>) -> (f32x16<S>, f32x16<S>) {
    (r.min(g).min(b), r.max(g).max(b))
}

/// The colour at another luminosity, made paler if it would otherwise leave the range.
#[inline(always)]
fn with_luminosity<S: Simd>([r, g, b]: Rgb<S>, wanted: f32x16<S>) -> Rgb<S> {
    let (own, (least, greatest)) = (luminosity([r, g, b]), extremes([r, g, b]));
    let room = (wanted / (own - least).max(LEAST)).min((1.0 - wanted) / (greatest - own).max(LEAST)).min(1.0);
    [wanted + (r - own) * room, wanted + (g - own) * room, wanted + (b - own) * room]
}

#[inline(always)]
fn with_saturation_of<S: Simd>([r, g, b]: Rgb<S>, other: Rgb<S>) -> Rgb<S> {
    let ((least, greatest), (low, high)) = (extremes([r, g, b]), extremes(other));
    let factor = (high - low) / (greatest - least).max(LEAST);
    [(r - least) * factor, (g - least) * factor, (b - least) * factor]
}

#[cfg(test)]
mod tests {
    use super::super::blend::lanes::same_at_every_level;
    use super::super::blend::scale;
    use super::*;

    #[test]
    fn every_mode_keeps_alpha_and_is_the_same_at_every_simd_level() {
        use Blend::*;
        let mut rng = fastrand::Rng::with_seed(1);
        let [above, below] = [(); 2]
            .map(|()| [(); 999].map(|()| scale(rng.u32(..) | 0xff00_0000, rng.u8(..).saturating_mul(2))));
        let simple =
            [Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight];
        for mode in simple.into_iter().chain([Difference, Exclusion, Hue, Saturation, Color, Luminosity]) {
            let mixed = same_at_every_level(|| {
                let mut row = above;
                mix_row(mode, &mut row, &below);
                row
            });
            assert!(mixed != above && mixed.map(|pixel| pixel >> 24) == above.map(|pixel| pixel >> 24));
        }
    }
}
