//! Discs, rings and lines with round ends, by each pixel's distance. `gpu/instances.wgsl` has the same formulas.
//!
//! Pixels are shaded four rows by four at a time, and each row starts where the line does, so that a thin line
//! wastes few of them whatever its slope.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x4, u32x16};
use tilepane_core::geometry::LayerRect;
use tilepane_core::glam::{IVec2, Vec2};

use crate::backend::ClipShape;
use crate::cpu::blend::lanes::{over, saturate, scaled, to_factors};
use crate::cpu::coverage::clip_row;
use crate::cpu::pixmap::{Target, read, write};

const SIDE: i32 = 4;

/// How items are drawn, and where.
#[derive(Clone, Copy)]
pub(super) struct Nib<'a> {
    pub(super) radius: f32,
    /// The radius of what is left out of the middle, if it is positive.
    pub(super) hole: f32,
    pub(super) is_square: bool,
    pub(super) pixel: u32,
    pub(super) area: LayerRect,
    pub(super) clips: &'a [ClipShape],
    /// The clips cut nothing in the rows or the columns of this.
    pub(super) uncut: LayerRect,
}

/// One item, measured from a pixel near its start so that its numbers are the same in any target.
#[derive(Clone, Copy)]
pub(super) struct Capsule {
    pub(super) anchor: IVec2,
    pub(super) start: Vec2,
    pub(super) along: Vec2,
}

/// Without a call to the library, for numbers that an `i32` holds.
#[inline(always)]
fn floor(point: Vec2) -> IVec2 {
    let floor = |at: f32| at as i32 - i32::from((at as i32) as f32 > at);
    IVec2::new(floor(point.x), floor(point.y))
}

impl Nib<'_> {
    #[inline(always)]
    pub(super) fn draw<S: Simd>(
        &self,
        simd: S,
        target: &mut Target,
        Capsule { anchor, start, along }: Capsule,
    ) {
        let (reach, end) = (self.radius + 0.5, start + along);
        let (least, most) = (start.min(end) - self.radius, start.max(end) + self.radius);
        let whole = LayerRect::new(floor(least), -floor(-most));
        let LayerRect { min, max, .. } = whole.translated(anchor).intersection(self.area).translated(-anchor);
        if !min.cmplt(max).all() {
            return;
        }
        // How far to each side of the line's middle a row can be touched. The margin is for rounding.
        let slope = along.x / along.y;
        let spread = reach * (1.0 + slope * slope).sqrt() + 1.0 / 64.0;
        let is_sheared = !self.is_square && 2.0 * spread < whole.size().x as f32;
        let width = if is_sheared { (2.0 * spread).ceil() as i32 } else { whole.size().x };
        let (slope, lead) =
            if is_sheared { (slope, start.x - spread - 0.5) } else { (0.0, whole.min.x as f32) };
        let to_share = along / along.length_squared().max(1e-6);
        let columns = i32x16::from_fn(simd, |lane| lane as i32 % SIDE);
        let rows = i32x16::from_fn(simd, |lane| lane as i32 / SIDE);
        let (stride, color) = (target.width(), u32x16::splat(simd, self.pixel));
        let pixels = target.pixels_from(anchor + min);
        let steps = width.min(max.x - min.x);

        for top in (min.y..max.y).step_by(SIDE as usize) {
            let down = (rows + top).to_float::<f32x16<S>>() + (0.5 - start.y);
            let firsts: i32x16<S> = (down * slope + lead).ceil().to_int();
            let (mut x, rights) = (firsts.max(min.x) + columns, (firsts + width).min(max.x));
            let rights = rows.simd_lt(max.y - top).select(rights, x);
            // A row that has ended may lie anywhere past its start.
            let mut indices = (rows + (top - min.y)) * stride as i32 + (x.min(max.x) - min.x);
            for step in (0..steps).step_by(SIDE as usize) {
                let is_wanted = x.simd_lt(rights);
                if step > 0 && is_wanted.all_false() {
                    break;
                }
                let across = x.to_float::<f32x16<S>>() + (0.5 - start.x);
                let share = saturate(across * to_share.x + down * to_share.y);
                let coverage = self.coverage(across - share * along.x, down - share * along.y);
                let mut above = scaled(color, is_wanted.select(to_factors(coverage), u32x16::splat(simd, 0)));
                if !self.clips.is_empty() {
                    let (columns, top) = ((x + anchor.x).to_array(), anchor.y + top);
                    above = u32x16::load_array(simd, self.cut(above.to_array(), columns, top));
                }
                let index = |lane: usize| indices[lane] as u32 as usize;
                blend_rows(above, pixels, [index(0), index(4), index(8), index(12)]);
                (x, indices) = (x + SIDE, indices + SIDE);
            }
        }
    }

    /// For pixels that are this far from the nearest point of the line.
    #[inline(always)]
    fn coverage<S: Simd>(&self, x: f32x16<S>, y: f32x16<S>) -> f32x16<S> {
        let reach = f32x16::splat(x.token(), self.radius + 0.5);
        if self.is_square {
            return saturate(reach - x.abs()) * saturate(reach - y.abs());
        }
        let distance = (x * x + y * y).sqrt();
        let covered = saturate(reach - distance);
        if self.hole > 0.0 { covered - saturate(-distance + (self.hole + 0.5)) } else { covered }
    }

    /// Cuts four rows of pixels from `top` down, given the column of each.
    #[cold]
    fn cut(&self, mut pixels: [u32; 16], columns: [i32; 16], top: i32) -> [u32; 16] {
        let rows = pixels.chunks_mut(SIDE as usize).zip(columns.into_iter().step_by(SIDE as usize));
        for (y, (row, x)) in (top..).zip(rows) {
            let (start, LayerRect { min, max, .. }) = (IVec2::new(x, y), self.uncut);
            if !(min.y..max.y).contains(&start.y) && (start.x < min.x || start.x + SIDE > max.x) {
                self.clips.iter().for_each(|clip| clip_row(row, start.as_vec2() + 0.5, clip));
            }
        }
        pixels
    }
}

/// Blends four pixels at each index. A row may run on into the next, as long as it is transparent there, since the
/// next is written after it.
#[inline(always)]
fn blend_rows<S: Simd>(above: u32x16<S>, pixels: &mut [u32], [a, b, c, d]: [usize; 4]) {
    let simd = above.token();
    let upper = u32x4::load_array(simd, read(pixels, a)).combine(u32x4::load_array(simd, read(pixels, b)));
    let lower = u32x4::load_array(simd, read(pixels, c)).combine(u32x4::load_array(simd, read(pixels, d)));
    let (upper, lower) = over(above, upper.combine(lower)).split();
    let ((first, second), (third, fourth)) = (upper.split(), lower.split());
    write(pixels, a, first.to_array());
    write(pixels, b, second.to_array());
    write(pixels, c, third.to_array());
    write(pixels, d, fourth.to_array());
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::cpu::blend::lanes::{dispatch, level, same_at_every_level};
    use crate::cpu::pixmap::Pixmap;

    #[test]
    fn an_item_covers_each_pixel_by_its_distance_in_any_part_and_at_every_simd_level() {
        let (mut rng, area) = (fastrand::Rng::with_seed(4), LayerRect::from_size(IVec2::new(45, 38)));
        for round in 0..300 {
            let mut point = || IVec2::new(rng.i32(-20..200), rng.i32(-20..170)).as_vec2() / 4.0;
            let (start, along) = (point(), point() - 20.0);
            let along = along
                * [Vec2::ONE, Vec2::ONE, Vec2::X, Vec2::Y, Vec2::ZERO, Vec2::new(0.125, 1.0)][round % 6];
            let (radius, is_point) = (0.5 + rng.f32() * [1.0, 9.0][rng.usize(..2)], along == Vec2::ZERO);
            let (is_square, hole) =
                (is_point && rng.bool(), if is_point && rng.bool() { radius / 2.0 } else { -1.0 });
            let drawn = |parts: &[LayerRect]| {
                let mut pixmap = Pixmap::new(area.size());
                for &area in parts {
                    let nib =
                        Nib { radius, hole, is_square, pixel: 255 << 24, area, clips: &[], uncut: area };
                    let capsule = Capsule { anchor: IVec2::ZERO, start, along };
                    dispatch!(level(), simd => nib.draw(simd, &mut pixmap.at(IVec2::ZERO), capsule));
                }
                pixmap.into_memory()
            };
            let whole = drawn(&[area]);
            for (at, pixel) in area.cells(IVec2::ONE).zip(&whole) {
                let from = at.as_vec2() + 0.5 - start;
                let away =
                    from - along * (from.dot(along) / along.length_squared().max(1e-6)).clamp(0.0, 1.0);
                let within = |radius: f32, distance: f32| (radius + 0.5 - distance).clamp(0.0, 1.0);
                let wanted = match is_square {
                    true => within(radius, away.x.abs()) * within(radius, away.y.abs()),
                    false => within(radius, away.length()) - within(hole, away.length()),
                };
                assert!(((pixel >> 24) as f32 - wanted * 255.0).abs() < 0.6, "at {at} in round {round}");
            }
            let middle = LayerRect::new(IVec2::new(13, 9), IVec2::new(rng.i32(14..45), 30));
            let parts = [area.without(middle).as_slice(), &[middle]].concat();
            assert!(same_at_every_level(|| drawn(&parts)) == whole, "round {round}");
        }
    }
}
