//! A drawing's pixels.

use glam::{IVec2, Vec2, Vec4};
use swash::zeno::{Mask, Scratch, Vector};

use super::blend::composite;
use super::record::{Clip, Drawing, Step};
use super::shade::Shade;
use crate::geometry::{LayerRect, Rect};
use crate::text::glyphs::GlyphBitmap;

/// How many pixels a glyph may visit in all, and how many its open layers may hold: in square ems, and at any size.
const MOST_WORK: (f32, f32) = (512.0, 2e6);
const MOST_MEMORY: (f32, f32) = (12.0, 1e6);
/// zeno counts 256ths of a pixel in 32 bits, and multiplies them.
const FARTHEST: f32 = 16_000.0;

/// A value for each pixel of an area.
struct Plane<T> {
    area: LayerRect,
    values: Vec<T>,
}

impl<T: Copy> Plane<T> {
    fn new(area: LayerRect, value: T) -> Self {
        Self { area, values: vec![value; pixels_in(area)] }
    }

    /// Where the rows of `part`, which lies in the area, are in `values`.
    fn rows(&self, part: LayerRect) -> impl Iterator<Item = std::ops::Range<usize>> + use<T> {
        let (corner, stride) = (part.min - self.area.min, self.area.max.x - self.area.min.x);
        let size = if part.is_empty() { IVec2::ZERO } else { part.max - part.min };
        (0..size.y)
            .map(move |y| ((corner.y + y) * stride + corner.x) as usize)
            .map(move |at| at..at + size.x as usize)
    }

    /// Visits each value that lies under one of `above`, with its pixel.
    fn merge<U: Copy>(&mut self, above: &Plane<U>, mut merge: impl FnMut(&mut T, U, IVec2)) {
        let part = self.area.intersection(above.area);
        for ((own, other), y) in self.rows(part).zip(above.rows(part)).zip(part.min.y..) {
            for ((value, &other), x) in
                self.values[own].iter_mut().zip(&above.values[other]).zip(part.min.x..)
            {
                merge(value, other, IVec2::new(x, y));
            }
        }
    }
}

fn pixels_in(area: LayerRect) -> usize {
    if area.is_empty() { 0 } else { (area.max - area.min).as_uvec2().element_product() as usize }
}

fn covering(bounds: Rect) -> LayerRect {
    LayerRect::new(bounds.min.floor().as_ivec2(), bounds.max.ceil().as_ivec2())
}

impl Drawing {
    /// `None` if that would take absurdly much time or memory.
    pub(in crate::text) fn raster(&self, scratch: &mut Scratch) -> Option<GlyphBitmap> {
        let area = Some(covering(self.bounds)).filter(|area| !area.is_empty())?;
        self.check_cost(area)?;
        let (mut clips, mut layers) = (vec![Plane::new(area, u8::MAX)], vec![Plane::new(area, Vec4::ZERO)]);
        for step in &self.steps {
            match step {
                Step::PushClip(clip) => clips.push(coverage(clip, clips.last()?, scratch)),
                Step::PopClip => _ = clips.pop(),
                Step::Fill(shade) => fill(layers.last_mut()?, clips.last()?, shade),
                // Outside the clip, both sides of a composite are empty.
                Step::PushLayer => layers.push(Plane::new(clips.last()?.area, Vec4::ZERO)),
                Step::PopLayer(mode) => {
                    let above = layers.pop()?;
                    layers
                        .last_mut()?
                        .merge(&above, |below, above, _| *below = composite(*mode, above, *below));
                }
            }
        }
        let straight = |color: &Vec4| {
            let color = if color.w > 0.0 { (*color / color.w).with_w(color.w) } else { Vec4::ZERO };
            (color * 255.0 + 0.5).to_array().map(|channel| channel as u8)
        };
        let data = layers.first()?.values.iter().flat_map(straight).collect();
        let size = (area.max - area.min).as_uvec2();
        Some(GlyphBitmap { offset: area.min, size, colored: true, takes_color: self.takes_color, data })
    }

    fn check_cost(&self, area: LayerRect) -> Option<()> {
        let [most_work, most_memory] =
            [MOST_WORK, MOST_MEMORY].map(|(ems, least)| (ems * self.size * self.size).max(least));
        let (mut clips, mut layers, mut work) = (vec![area], vec![pixels_in(area) as f32], 0.0);
        for step in &self.steps {
            match step {
                Step::PushClip(clip) => {
                    let left = clips.last()?.intersection(covering(clip.bounds));
                    if !left.is_empty() {
                        let reach = clip.bounds.min.abs().max(clip.bounds.max.abs()).max_element();
                        work += if reach < FARTHEST { clip.length } else { f32::INFINITY };
                    }
                    clips.push(left);
                }
                Step::PopClip => _ = clips.pop(),
                Step::PushLayer => layers.push(layers.last()? + pixels_in(*clips.last()?) as f32),
                Step::PopLayer(_) => _ = layers.pop(),
                Step::Fill(_) => {}
            }
            if !matches!(step, Step::PopClip) {
                work += pixels_in(*clips.last()?) as f32;
            }
            (work <= most_work && *layers.last()? <= most_memory).then_some(())?;
        }
        Some(())
    }
}

/// What a clip leaves of the one around it.
fn coverage(clip: &Clip, outer: &Plane<u8>, scratch: &mut Scratch) -> Plane<u8> {
    let mut plane = Plane::new(outer.area.intersection(covering(clip.bounds)), 0);
    if !plane.area.is_empty() {
        let (corner, size) = (plane.area.min.as_vec2(), (plane.area.max - plane.area.min).as_uvec2());
        Mask::with_scratch(&clip.path[..], scratch)
            .size(size.x, size.y)
            .offset(Vector::new(-corner.x, -corner.y))
            .render_into(&mut plane.values, None);
        plane.merge(outer, |own, outer, _| *own = ((u16::from(*own) * u16::from(outer) + 127) / 255) as u8);
    }
    plane
}

fn fill(layer: &mut Plane<Vec4>, clip: &Plane<u8>, shade: &Shade) {
    layer.merge(clip, |below, coverage, pixel| {
        if coverage > 0 {
            let color = shade.at(pixel.as_vec2() + Vec2::splat(0.5)) * (f32::from(coverage) / 255.0);
            *below = color + *below * (1.0 - color.w);
        }
    });
}
