use tilepane_core::geometry::PixelRect;
use tilepane_core::glam::{IVec2, Vec2, Vec4};

use super::blend::{blend_four, blend_row, unpack};
use super::coverage::clip_row;
use crate::backend::ClipShape;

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

    pub(super) fn size(&self) -> IVec2 {
        self.size
    }

    pub(super) fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub(super) fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.pixels
    }

    fn index(&self, position: IVec2) -> usize {
        position.y as usize * self.size.x as usize + position.x as usize
    }

    pub(super) fn row(&self, start: IVec2, length: usize) -> &[u32] {
        &self.pixels[self.index(start)..][..length]
    }

    /// The pixel at a position, or transparency outside.
    pub(super) fn get(&self, position: IVec2) -> u32 {
        let inside = position.cmpge(IVec2::ZERO).all() && position.cmplt(self.size).all();
        if inside { self.pixels[self.index(position)] } else { 0 }
    }

    /// Draws in coordinates where its corner is at `origin`.
    pub(super) fn at(&mut self, origin: IVec2) -> Target<'_> {
        Target { pixmap: self, origin, scratch: Vec::new() }
    }
}

/// Filters between the four pixels around `point`, whose centres are at halves.
pub(super) fn bilinear(point: Vec2, pixel: impl Fn(IVec2) -> u32) -> Vec4 {
    let first = (point - 0.5).floor();
    let (weight, first) = (point - 0.5 - first, first.as_ivec2());
    let [a, b, c, d] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| pixel(first + step));
    if a == b && b == c && c == d {
        return unpack(a);
    }
    unpack(a).lerp(unpack(b), weight.x).lerp(unpack(c).lerp(unpack(d), weight.x), weight.y)
}

/// A pixmap that is being drawn into.
pub(super) struct Target<'a> {
    pixmap: &'a mut Pixmap,
    origin: IVec2,
    scratch: Vec<u32>,
}

/// The first pixel of each row of an area.
fn row_starts<S: Copy>(area: PixelRect<S>) -> impl Iterator<Item = IVec2> {
    (area.min.y..area.max.y).filter(move |_| !area.is_empty()).map(move |y| area.min.with_y(y))
}

impl Target<'_> {
    fn row_mut(&mut self, start: IVec2, length: usize) -> &mut [u32] {
        let index = self.pixmap.index(start - self.origin);
        &mut self.pixmap.pixels[index..][..length]
    }

    /// The pixel at a position, or transparency outside.
    pub(super) fn get(&self, position: IVec2) -> u32 {
        self.pixmap.get(position - self.origin)
    }

    pub(super) fn clear<S: Copy>(&mut self, area: PixelRect<S>) {
        row_starts(area).for_each(|start| self.row_mut(start, area.size().x as usize).fill(0));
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
        let (first, width) = (self.pixmap.index(corner - self.origin), stamp.size.x as usize);
        for (below, above) in self.pixmap.pixels[first..]
            .chunks_mut(self.pixmap.size.x as usize)
            .zip(stamp.pixels.chunks_exact(width))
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

/// Each pixel of a row with its position.
pub(super) fn positioned(start: IVec2, row: &mut [u32]) -> impl Iterator<Item = (IVec2, &mut u32)> {
    (start.x..).map(move |x| start.with_x(x)).zip(row)
}
