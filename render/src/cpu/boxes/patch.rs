//! A picture that is stretched by repeating one of its columns and one of its rows.

use tilepane_core::geometry::LayerRect;
use tilepane_core::glam::IVec2;

use super::Pen;
use crate::cpu::blend::lanes::{dispatch, level};
use crate::cpu::blend::{blend_span, tint_span};

pub(super) struct Patch<'a> {
    pub(super) pixels: &'a [u32],
    pub(super) width: usize,
    /// Where its first pixel goes.
    pub(super) corner: IVec2,
    /// The columns that all come from one, and the rows.
    pub(super) repeated: LayerRect,
}

impl Patch<'_> {
    /// The pixel of the picture that goes to a position.
    fn source(&self, position: IVec2) -> IVec2 {
        position - self.corner - (position - self.repeated.min).clamp(IVec2::ZERO, self.repeated.size() - 1)
    }

    pub(super) fn draw(&self, pen: &mut Pen, area: LayerRect) {
        let from = self.repeated.min.x.clamp(area.min.x, area.max.x);
        let to = self.repeated.max.x.clamp(from, area.max.x);
        let [left, middle, right] =
            [area.min.x, self.repeated.min.x, to].map(|x| self.source(area.min.with_x(x)).x as usize);
        let [from, to, end] = [from, to, area.max.x].map(|x| (x - area.min.x) as usize);
        let line = |start: IVec2| &self.pixels[self.source(start).y as usize * self.width..][..self.width];
        if !pen.clips.is_empty() {
            return pen.target.paint(area, pen.clips, u8::MAX, |start, row| {
                let line = line(start);
                row[..from].copy_from_slice(&line[left..][..from]);
                row[from..to].fill(line[middle]);
                row[to..].copy_from_slice(&line[right..][..end - to]);
            });
        }
        dispatch!(level(), simd => for y in area.min.y..area.max.y {
            let start = area.min.with_y(y);
            let (line, row) = (line(start), pen.target.row_mut(start, end));
            blend_span(simd, &mut row[..from], &line[left..], u8::MAX);
            tint_span(simd, &mut row[from..to], line[middle]);
            blend_span(simd, &mut row[to..], &line[right..], u8::MAX);
        })
    }
}
