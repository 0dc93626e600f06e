//! Boxes and their shadows. Only their corners are shaded: the columns between those are all alike, and so are the rows.

mod frame;
mod patch;
mod shadow;
#[cfg(test)]
mod tests;

use std::ops::Range;

use tilepane_core::Lru;
use tilepane_core::geometry::{LayerPixels, LayerRect, RoundedRect};
use tilepane_core::glam::{IVec2, Vec2};

use super::blend::pack;
use super::pixmap::Target;
use crate::backend::ClipShape;
pub(super) use frame::Frame;
use patch::Patch;
pub(super) use shadow::Shadow;

pub(super) type Outline = RoundedRect<LayerPixels>;

/// Larger corners are shaded as they are drawn, which costs little more than reading them from memory.
const MOST_PATCH_PIXELS: u64 = 32 << 10;
const BUDGET: usize = 1 << 20;

/// Where a primitive goes, measured from the tile's corner so that an `f32` is exact.
pub(super) struct Pen<'a, 'b> {
    pub(super) target: &'a mut Target<'b>,
    pub(super) area: LayerRect,
    pub(super) clips: &'a [ClipShape],
}

/// Something whose pixels depend only on how far they are from the nearest edges of two outlines.
trait Shape: Copy {
    fn outlines(&mut self) -> [&mut Outline; 2];
    /// All else that decides its pixels, or `None` if its size does too.
    fn style(&self) -> Option<[u32; 3]>;
    /// Nothing is drawn outside.
    fn bounds(&self) -> LayerRect;
    /// The columns that are alike, and the rows. Either may be none.
    fn calm(&self) -> LayerRect;
    /// Gives a function that fills in these columns of any row.
    fn shader(&self, columns: Range<i32>) -> impl Fn(i32, &mut [u32]);
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    /// The rest does not give it where a shape's bounds are cut off at the last coordinate.
    size: IVec2,
    outlines: [([IVec2; 2], [u32; 8]); 2],
    style: [u32; 3],
}

/// The corners of recent shapes, since a page has many that differ only in place and size.
pub(super) struct Boxes(Lru<Key, Vec<u32>>);

impl Default for Boxes {
    fn default() -> Self {
        Self(Lru::new(BUDGET))
    }
}

impl Boxes {
    pub(super) fn draw(&mut self, pen: &mut Pen, frame: Frame) {
        let Frame { outer, inner, fill, .. } = frame;
        if outer == inner && !outer.is_rounded() {
            let area = pen.area.intersection(outer.rect);
            return pen.target.fill(area, pen.clips, u8::MAX, pack(fill.premultiplied()));
        }
        self.shape(pen, frame)
    }

    pub(super) fn shadow(&mut self, pen: &mut Pen, shadow: Shadow) {
        self.shape(pen, shadow)
    }

    fn shape(&mut self, pen: &mut Pen, shape: impl Shape) {
        let bounds = shape.bounds();
        let area = pen.area.intersection(bounds);
        if area.is_empty() {
            return;
        }
        let calm = repeated(shape.calm(), bounds);
        let excess = calm.size() - 1;
        let small = LayerRect::from_size(bounds.size() - excess);
        let Some(style) = shape.style().filter(|_| small.area() <= MOST_PATCH_PIXELS) else {
            return shade(pen, shape, area);
        };
        let mut shrunk = shape;
        let outlines = shrunk.outlines().map(|Outline { rect, radii }| {
            *rect = LayerRect::new(rect.min - bounds.min, rect.max - bounds.min - excess);
            ([rect.min, rect.max], bytemuck::cast::<[Vec2; 4], _>(*radii))
        });
        let width = small.max.x as usize;
        self.0.trim();
        let pixels = self.0.get_or_insert_with(Key { size: small.max, outlines, style }, || {
            let (mut pixels, shader) = (vec![0; small.area() as usize], shrunk.shader(0..small.max.x));
            (0..).zip(pixels.chunks_exact_mut(width)).for_each(|(y, row)| shader(y, row));
            let bytes = size_of_val(&*pixels);
            (pixels, bytes)
        });
        Patch { pixels, width, corner: bounds.min, repeated: calm }.draw(pen, area);
    }
}

/// The calm columns and rows within `bounds`. Where there are none, the last one stands in.
fn repeated(calm: LayerRect, bounds: LayerRect) -> LayerRect {
    let (min, max) = (calm.min.max(bounds.min), calm.max.min(bounds.max));
    let has_any = min.cmplt(max);
    LayerRect::new(IVec2::select(has_any, min, bounds.max - 1), IVec2::select(has_any, max, bounds.max))
}

/// Draws a shape row by row, and keeps nothing.
fn shade(pen: &mut Pen, shape: impl Shape, area: LayerRect) {
    let calm = repeated(shape.calm(), area);
    let (left, right) = (area.min.x..calm.min.x + 1, calm.max.x..area.max.x);
    let (split, mut row) = (left.len(), vec![0; left.len() + right.len()]);
    let (left, right) = (shape.shader(left), (!right.is_empty()).then(|| shape.shader(right)));
    let mut y = area.min.y;
    while y < area.max.y {
        left(y, &mut row[..split]);
        right.iter().for_each(|right| right(y, &mut row[split..]));
        let end = if y == calm.min.y { calm.max.y } else { y + 1 };
        let rows = |rect: LayerRect| LayerRect::new(rect.min.with_y(y), rect.max.with_y(end));
        let patch =
            Patch { pixels: &row, width: row.len(), corner: area.min.with_y(y), repeated: rows(calm) };
        patch.draw(pen, rows(area));
        y = end;
    }
}

/// The part that two calm parts share. Unlike an intersection, it can have columns and no rows.
fn calm_in_both(a: LayerRect, b: LayerRect) -> LayerRect {
    LayerRect::new(a.min.max(b.min), a.max.min(b.max))
}
