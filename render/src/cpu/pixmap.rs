mod stretch;
mod warp;
mod weighted;

use tilepane_core::geometry::{LayerRect, PixelRect};
use tilepane_core::glam::{IVec2, Vec2};

use super::blend::{blend_four, blend_row, fill_row, scale, tint_row};
use super::coverage::clip_row;
use crate::backend::ClipShape;
pub(super) use stretch::Stretcher;
pub(super) use warp::Warp;

/// Rows of premultiplied pixels.
pub(super) struct Pixmap {
    size: IVec2,
    pixels: Vec<u32>,
}

impl Pixmap {
    /// Transparent pixels.
    pub(super) fn new(size: IVec2) -> Self {
        Self { size, pixels: vec![0; size.x as usize * size.y as usize] }
    }

    /// Transparent pixels, widened as [`Target::stamp`] needs.
    pub(super) fn for_stamp(size: IVec2) -> Self {
        Self::new(size.with_x((size.x as u32).next_multiple_of(4) as i32))
    }

    /// Whatever pixels `memory` holds.
    pub(super) fn reusing(mut memory: Vec<u32>, size: IVec2) -> Self {
        memory.resize(size.x as usize * size.y as usize, 0);
        Self { size, pixels: memory }
    }

    pub(super) fn into_memory(self) -> Vec<u32> {
        self.pixels
    }

    pub(super) fn size(&self) -> IVec2 {
        self.size
    }

    pub(super) fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub(super) fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.pixels
    }

    pub(super) fn row(&self, start: IVec2, length: usize) -> &[u32] {
        &self.pixels[index(self.size, start)..][..length]
    }

    /// The pixel at a position, or transparency outside.
    #[cfg(test)]
    pub(super) fn get(&self, position: IVec2) -> u32 {
        let inside = position.cmpge(IVec2::ZERO).all() && position.cmplt(self.size).all();
        if inside { self.pixels[index(self.size, position)] } else { 0 }
    }

    /// Draws in coordinates where its corner is at `origin`.
    pub(super) fn at(&mut self, origin: IVec2) -> Target<'_> {
        Target::new(&mut self.pixels, self.size, origin)
    }
}

fn index(size: IVec2, position: IVec2) -> usize {
    position.y as usize * size.x as usize + position.x as usize
}

/// The `N` pixels from an index on, with transparency for those past the end.
#[inline(always)]
pub(super) fn read<T: Copy + Default, const N: usize>(pixels: &[T], index: usize) -> [T; N] {
    #[cold]
    fn padded<T: Copy + Default, const N: usize>(pixels: &[T], index: usize) -> [T; N] {
        std::array::from_fn(|step| pixels.get(index + step).copied().unwrap_or_default())
    }
    match pixels.get(index..index + N).and_then(<[T]>::first_chunk) {
        Some(chunk) => *chunk,
        None => padded(pixels, index),
    }
}

/// Sets the `N` pixels from an index on, as far as there are any.
#[inline(always)]
pub(super) fn write<const N: usize>(pixels: &mut [u32], index: usize, values: [u32; N]) {
    #[cold]
    fn in_part(pixels: &mut [u32], index: usize, values: &[u32]) {
        pixels.iter_mut().skip(index).zip(values).for_each(|(pixel, value)| *pixel = *value);
    }
    match pixels.get_mut(index..index + N).and_then(<[u32]>::first_chunk_mut) {
        Some(chunk) => *chunk = values,
        None => in_part(pixels, index, &{ values }),
    }
}

/// Rows of pixels that are being drawn into.
pub(super) struct Target<'a> {
    pixels: &'a mut [u32],
    size: IVec2,
    origin: IVec2,
    scratch: Vec<u32>,
}

/// The first pixel of each row of an area.
pub(super) fn row_starts<S: Copy>(area: PixelRect<S>) -> impl Iterator<Item = IVec2> {
    (area.min.y..area.max.y).filter(move |_| !area.is_empty()).map(move |y| area.min.with_y(y))
}

impl<'a> Target<'a> {
    pub(super) fn new(pixels: &'a mut [u32], size: IVec2, origin: IVec2) -> Self {
        Self { pixels, size, origin, scratch: Vec::new() }
    }

    /// All that can be drawn on.
    pub(super) fn rect<S: Copy>(&self) -> PixelRect<S> {
        PixelRect::new(self.origin, self.origin + self.size)
    }

    /// Cuts an area that is not empty into parts of `height` rows, each with a target for only those rows.
    pub(super) fn bands<S: Copy>(
        &mut self,
        area: PixelRect<S>,
        height: i32,
    ) -> impl Iterator<Item = (Target<'_>, PixelRect<S>)> {
        let (size, origin) = (self.size, self.origin);
        let [first, end] = [area.min.y, area.max.y].map(|y| index(size, IVec2::new(0, y - origin.y)));
        let chunks = self.pixels[first..end].chunks_mut(height as usize * size.x as usize);
        chunks.zip((area.min.y..).step_by(height as usize)).map(move |(pixels, top)| {
            let rows = height.min(area.max.y - top);
            let part = PixelRect::new(area.min.with_y(top), area.max.with_y(top + rows));
            (Target::new(pixels, size.with_y(rows), origin.with_y(top)), part)
        })
    }

    pub(super) fn row(&self, start: IVec2, length: usize) -> &[u32] {
        &self.pixels[index(self.size, start - self.origin)..][..length]
    }

    /// The pixels from one row to the next.
    pub(super) fn width(&self) -> usize {
        self.size.x as usize
    }

    /// The rest of a row, and all the rows after it.
    #[inline]
    pub(super) fn pixels_from(&mut self, start: IVec2) -> &mut [u32] {
        &mut self.pixels[index(self.size, start - self.origin)..]
    }

    pub(super) fn row_mut(&mut self, start: IVec2, length: usize) -> &mut [u32] {
        &mut self.pixels[index(self.size, start - self.origin)..][..length]
    }

    pub(super) fn clear<S: Copy>(&mut self, area: PixelRect<S>) {
        row_starts(area).for_each(|start| self.row_mut(start, area.size().x as usize).fill(0));
    }

    /// Blends one colour.
    pub(super) fn fill<S: Copy>(&mut self, area: PixelRect<S>, clips: &[ClipShape], opacity: u8, pixel: u32) {
        if clips.is_empty() {
            let (width, pixel) = (area.size().x as usize, scale(pixel, opacity));
            row_starts(area).for_each(|start| tint_row(self.row_mut(start, width), pixel));
        } else {
            self.paint(area, clips, opacity, |_, row| fill_row(row, pixel));
        }
    }

    /// Blends the rows that `shade` fills in, given each one's first pixel. Unless there are clips, the
    /// row still holds what `shade` wrote last.
    pub(super) fn paint<S: Copy>(
        &mut self,
        area: PixelRect<S>,
        clips: &[ClipShape],
        opacity: u8,
        mut shade: impl FnMut(IVec2, &mut [u32]),
    ) {
        let mut row = std::mem::take(&mut self.scratch);
        row.resize(area.size().x.max(0) as usize, 0);
        for start in row_starts(area) {
            shade(start, &mut row);
            clips.iter().for_each(|clip| clip_row(&mut row, start.as_vec2() + 0.5, clip));
            blend_row(self.row_mut(start, row.len()), &row, opacity);
        }
        self.scratch = row;
    }

    /// Blends all of a small pixmap whose width is a multiple of four.
    #[inline]
    pub(super) fn stamp(&mut self, stamp: &Pixmap, corner: IVec2) {
        let (first, width) = (index(self.size, corner - self.origin), stamp.size.x as usize);
        for (below, above) in
            self.pixels[first..].chunks_mut(self.size.x as usize).zip(stamp.pixels.chunks_exact(width))
        {
            below
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(above.as_chunks().0)
                .for_each(|(below, above)| blend_four(below, *above));
        }
    }

    /// Blends part of another pixmap, whose corner is at `corner`.
    pub(super) fn copy<S: Copy>(
        &mut self,
        area: PixelRect<S>,
        clips: &[ClipShape],
        opacity: u8,
        source: &Pixmap,
        corner: IVec2,
    ) {
        if !clips.is_empty() {
            return self.paint(area, clips, opacity, |start, row| {
                row.copy_from_slice(source.row(start - corner, row.len()))
            });
        }
        let width = area.size().x as usize;
        row_starts(area).for_each(|start| {
            blend_row(self.row_mut(start, width), source.row(start - corner, width), opacity)
        });
    }
}

/// The part of `area` that lies between the corners of some upright clips, each way. They cut nothing in its rows
/// or its columns.
pub(super) fn between_corners(area: LayerRect, clips: &[ClipShape]) -> LayerRect {
    clips.iter().fold(area, |inner, clip| {
        let reach = clip.radii.into_iter().fold(Vec2::ZERO, Vec2::max).ceil().as_ivec2();
        let LayerRect { min, max, .. } = LayerRect::around_rect(clip.rect);
        LayerRect::new(inner.min.max(min.saturating_add(reach)), inner.max.min(max.saturating_sub(reach)))
    })
}
