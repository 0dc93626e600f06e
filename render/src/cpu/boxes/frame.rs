//! A filled box with a border. `gpu/quad.wgsl` has the same formulas.

use std::ops::Range;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use tilepane_core::Color;
use tilepane_core::geometry::{LayerRect, Rect, Sides};
use tilepane_core::glam::{IVec2, Vec4};

use super::{Outline, Shape, calm_in_both};
use crate::backend::clear_of_corners;
use crate::cpu::blend::lanes::{Colors, Points, dispatch, for_each_chunk, level, saturate, store};
use crate::cpu::coverage::{length, rounded_rect};

#[derive(Clone, Copy)]
pub(in crate::cpu) struct Frame {
    pub(in crate::cpu) outer: Outline,
    pub(in crate::cpu) inner: Outline,
    pub(in crate::cpu) fill: Color,
    pub(in crate::cpu) border: Sides<Color>,
}

impl Frame {
    fn has_mitres(&self) -> bool {
        self.border != Sides::all(self.border.top)
    }
}

impl Shape for Frame {
    fn outlines(&mut self) -> [&mut Outline; 2] {
        [&mut self.outer, &mut self.inner]
    }

    fn style(&self) -> Option<[u32; 3]> {
        let [fill, border] = [self.fill, self.border.top].map(|color| u32::from_le_bytes(color.to_array()));
        (!self.has_mitres()).then_some([0, fill, border])
    }

    fn bounds(&self) -> LayerRect {
        self.outer.rect
    }

    fn calm(&self) -> LayerRect {
        let Self { outer, inner, .. } = *self;
        // A mitre runs on past the inner corner, into the corner's curve.
        let mitres = if self.has_mitres() {
            2.0 + (outer.corner_reach() + (outer.rect.size() - inner.rect.size())).max_element() as f32
        } else {
            0.0
        };
        calm_in_both(clear_of_corners(outer, 0.0), clear_of_corners(inner, mitres))
    }

    fn shader(&self, columns: Range<i32>) -> impl Fn(i32, &mut [u32]) {
        let (fill, has_mitres) = (self.fill.premultiplied(), self.has_mitres());
        let sides = self.border.to_array().map(Color::premultiplied).map(|side| side + fill * (1.0 - side.w));
        let [outer, inner] = [self.outer, self.inner].map(|outline| outline.rect.to_rect());
        move |y, row| {
            let start = IVec2::new(columns.start, y);
            dispatch!(level(), simd => for_each_chunk(simd, start, row, #[inline(always)] |at, chunk| {
                let border =
                    if has_mitres { border_colors(at, outer, inner, &sides) } else { Colors::splat(simd, sides[0]) };
                let whole = rounded_rect(at, outer, &self.outer.radii);
                let filled = rounded_rect(at, inner, &self.inner.radii).min(whole);
                store((Colors::splat(simd, fill) * filled + border * (whole - filled)).pack(), chunk)
            }))
        }
    }
}

/// Sides meet on the line from the outer corner to the inner one.
#[inline(always)]
fn border_colors<S: Simd>(at: Points<S>, outer: Rect, inner: Rect, sides: &[Vec4; 4]) -> Colors<S> {
    let ([top, right, bottom, left], near, far) = (*sides, inner.min - outer.min, outer.max - inner.max);
    let x = NearerSide::new([at.x - outer.min.x, outer.max.x - at.x], [near.x, far.x], [left, right]);
    let y = NearerSide::new([at.y - outer.min.y, outer.max.y - at.y], [near.y, far.y], [top, bottom]);
    let past_mitre = (y.depth * x.width - x.depth * y.width) / length(x.width, y.width).max(1e-6);
    let share = saturate(past_mitre + 0.5);
    x.colors * share + y.colors * (1.0 - share)
}

/// Of two opposite sides, the one that each point is fewer widths from.
struct NearerSide<S: Simd> {
    depth: f32x16<S>,
    width: f32x16<S>,
    colors: Colors<S>,
}

impl<S: Simd> NearerSide<S> {
    #[inline(always)]
    fn new(depths: [f32x16<S>; 2], widths: [f32; 2], colors: [Vec4; 2]) -> Self {
        let (simd, is_first) = (depths[0].simd, (depths[0] * widths[1]).simd_lt(depths[1] * widths[0]));
        Self {
            depth: is_first.select(depths[0], depths[1]),
            width: is_first.select(f32x16::splat(simd, widths[0]), f32x16::splat(simd, widths[1])),
            colors: Colors::splat(simd, colors[0]).or(Colors::splat(simd, colors[1]), is_first),
        }
    }
}
