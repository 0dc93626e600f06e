//! Upright lines that each lie in one column of pixels, as those of a crowded chart do. Sixteen neighbours are shaded
//! together, to the same bytes as one by one.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use tilepane_core::geometry::LayerRect;
use tilepane_core::glam::IVec2;

use super::STEPS;
use crate::backend::InstanceBatch;
use crate::cpu::blend::lanes::{LANES, dispatch, level, over, saturate, scaled, to_factors};
use crate::cpu::pixmap::{Target, read, write};

/// The ends of the lines in sixteen columns, in steps.
struct Strip {
    left: i32,
    tops: [i32; LANES],
    bottoms: [i32; LANES],
}

/// Draws the lines if they are all of that kind and go from left to right, and says whether they are.
pub(super) fn draw(
    target: &mut Target,
    lines: &InstanceBatch,
    shift: IVec2,
    area: LayerRect,
    pixel: u32,
) -> bool {
    let items = lines.ends.as_chunks::<2>().0;
    let is_column = |[a, b]: &[IVec2; 2]| a.x == b.x && a.x & (STEPS - 1) == STEPS / 2;
    if !(lines.has_lines
        && lines.radius == 0.5
        && items.iter().all(is_column)
        && items.is_sorted_by(|a, b| a[0].x < b[0].x))
    {
        return false;
    }
    let column = |item: &[IVec2; 2]| (item[0].x >> STEPS.ilog2()) + shift.x;
    let [first, end] = [area.min.x, area.max.x].map(|edge| items.partition_point(|item| column(item) < edge));
    // Ends are brought near the area, which changes none of its pixels.
    let (above, below) = ((area.min.y - 2) * STEPS, (area.max.y + 2) * STEPS);
    let mut rest = &items[first..end.max(first)];
    while let Some(first) = rest.first() {
        let mut strip = Strip { left: column(first), tops: [below; LANES], bottoms: [above; LANES] };
        while let Some(item) = rest.first().filter(|item| column(item) < strip.left + LANES as i32) {
            let (lane, [a, b]) =
                ((column(item) - strip.left) as usize, item.map(|end| end.y + shift.y * STEPS));
            (strip.tops[lane], strip.bottoms[lane]) =
                (a.min(b).clamp(above, below), a.max(b).clamp(above, below));
            rest = &rest[1..];
        }
        dispatch!(level(), simd => strip.draw(simd, target, area, pixel));
    }
    true
}

impl Strip {
    #[inline(always)]
    fn draw<S: Simd>(&self, simd: S, target: &mut Target, area: LayerRect, pixel: u32) {
        let extremes = |ends: &[i32; LANES]| {
            ends.iter().fold([i32::MAX, i32::MIN], |[min, max], end| [min.min(*end), max.max(*end)])
        };
        let row = |steps: i32| (steps >> STEPS.ilog2()).clamp(area.min.y, area.max.y);
        let ([first, last_top], [first_bottom, last]) = (extremes(&self.tops), extremes(&self.bottoms));
        let (first, end) = (row(first - STEPS / 2), row(last + 2 * STEPS));
        if first >= end {
            return;
        }
        // Between these rows, all sixteen are covered.
        let full = row(last_top + STEPS)..row(first_bottom);
        let [tops, bottoms] = [self.tops, self.bottoms]
            .map(|ends| ends.map(|end| (end - area.min.y * STEPS) as f32 / STEPS as f32));
        let (tops, bottoms) = (f32x16::load_array(simd, tops), f32x16::load_array(simd, bottoms));
        let (color, stride) = (u32x16::splat(simd, pixel), target.width());
        let pixels = target.pixels_from(IVec2::new(self.left, first));
        for (y, index) in (first..end).zip((0..).step_by(stride)) {
            let is_full = full.contains(&y);
            if is_full && pixel >> 24 == 255 {
                write(pixels, index, [pixel; LANES]);
                continue;
            }
            let middle = (y - area.min.y) as f32 + 0.5;
            let above = match is_full {
                true => color,
                false => scaled(
                    color,
                    to_factors(saturate((-tops + (middle + 1.0)).min(bottoms + (1.0 - middle)))),
                ),
            };
            let below = u32x16::load_array(simd, read(pixels, index));
            write(pixels, index, over(above, below).to_array());
        }
    }
}

#[cfg(test)]
mod tests {
    use tilepane_core::Color;

    use super::super::{Nib, capsule, draw_one};
    use super::*;
    use crate::cpu::blend::lanes::same_at_every_level;
    use crate::cpu::pixmap::Pixmap;

    #[test]
    fn columns_get_the_bytes_of_single_lines_at_every_simd_level() {
        let (mut rng, size, shift) = (fastrand::Rng::with_seed(2), IVec2::new(70, 50), IVec2::new(-3, 5));
        for round in 0..60 {
            let (pixel, spread) = ([0xff20_40c0, 0x8010_2060][round % 2], [60, 300, 4000][round % 3]);
            let columns: Vec<i32> = (-5..80).filter(|_| round % 4 > 0 || rng.bool()).collect();
            let mut end =
                |x: i32, y: i32| IVec2::new(x * STEPS + STEPS / 2, y + rng.i32(-spread..spread) / 2);
            let ends = columns.into_iter().flat_map(|x| [end(x, 10), end(x, 150)]).collect();
            let lines =
                InstanceBatch { ends, has_lines: true, is_square: false, radius: 0.5, color: Color::BLACK };
            let area = LayerRect::new(IVec2::new(rng.i32(0..9), rng.i32(0..9)), size - rng.i32(0..9));
            let drawn = |draw: &dyn Fn(&mut Target)| {
                let mut pixmap = Pixmap::reusing(vec![0xc033_6699; 70 * 50], size);
                draw(&mut pixmap.at(IVec2::ZERO));
                pixmap.into_memory()
            };
            let nib = Nib { radius: 0.5, hole: 0.0, is_square: false, pixel, area, clips: &[], uncut: area };
            let singly =
                drawn(&|target| lines.items().for_each(|ends| draw_one(target, &nib, capsule(ends, shift))));
            let together =
                same_at_every_level(|| drawn(&|target| assert!(draw(target, &lines, shift, area, pixel))));
            assert!(singly == together, "round {round}");
        }
    }
}
