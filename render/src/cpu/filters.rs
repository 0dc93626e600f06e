//! Filters on a surface, with transparency beyond it. No pixel depends on where the surface starts.

mod blur;
mod color;
#[cfg(test)]
mod tests;

use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::{DMat3, IVec2, IVec4};

use super::blend::{blend_row, pack};
use super::coverage::mask_row;
use super::effect::{self, SpareGpu};
use super::pixmap::{Pixmap, Target, Warp, row_starts};
use crate::backend::{Cells, FilterStep, GroupEffect};
use blur::Blurred;

/// Replaces an area, which is not empty, with part of a picture.
pub(super) type Paint<'a> = dyn Fn(&mut Target, DeviceRect) + Sync + 'a;

/// What goes into a filter or comes out of one. Most are painted a band at a time, and never held whole.
pub(super) struct Picture<'a> {
    rect: DeviceRect,
    content: Content<'a>,
}

enum Content<'a> {
    Held(Pixmap),
    Painted(Box<Paint<'a>>),
}

/// `corner` is where the surface starts in the window. Only effects need the `spare` device.
pub(super) fn apply(surface: &mut Pixmap, corner: IVec2, filters: &[FilterStep], spare: Option<&SpareGpu>) {
    let picture = Picture::held(std::mem::replace(surface, Pixmap::new(IVec2::ZERO)), corner);
    *surface = picture.filtered(filters, spare).into_pixels();
}

impl<'a> Picture<'a> {
    pub(super) fn held(pixels: Pixmap, corner: IVec2) -> Self {
        Self { rect: DeviceRect::new(corner, corner + pixels.size()), content: Content::Held(pixels) }
    }

    pub(super) fn painted(rect: DeviceRect, paint: impl Fn(&mut Target, DeviceRect) + Sync + 'a) -> Self {
        Self { rect, content: Content::Painted(Box::new(paint)) }
    }

    /// Replaces an area. It is transparent where the picture does not reach.
    pub(super) fn paint(&self, target: &mut Target, area: DeviceRect) {
        let inside = area.intersection(self.rect);
        if inside != area {
            target.clear(area);
        }
        match &self.content {
            _ if inside.is_empty() => {}
            Content::Held(pixels) => each_row(target, inside, |start, row| {
                row.copy_from_slice(pixels.row(start - self.rect.min, row.len()))
            }),
            Content::Painted(paint) => paint(target, inside),
        }
    }

    pub(super) fn into_pixels(self) -> Pixmap {
        if let Content::Held(pixels) = self.content {
            return pixels;
        }
        let mut pixels = Pixmap::new(self.rect.size());
        self.paint(&mut pixels.at(self.rect.min), self.rect);
        pixels
    }

    pub(super) fn filtered(self, filters: &[FilterStep], spare: Option<&SpareGpu>) -> Self {
        filters.iter().fold(self, |picture, filter| match (filter, &picture.content) {
            (&FilterStep::Recolor(matrix, offset), Content::Painted(_)) => {
                Self::painted(picture.rect, move |target, area| {
                    picture.paint(target, area);
                    each_row(target, area, |_, row| color::recolor(row, matrix, offset));
                })
            }
            _ => picture.through(filter, spare),
        })
    }

    /// Reads all that a filter needs of the picture, so that the result borrows nothing.
    pub(super) fn through(self, filter: &FilterStep, spare: Option<&SpareGpu>) -> Picture<'static> {
        let (rect, corner) = (self.rect, self.rect.min);
        match *filter {
            FilterStep::Blur(blur) => {
                let blurred = Blurred::new(&|target, area| self.paint(target, area), rect, blur);
                Picture::painted(rect, move |target, area| blurred.paint(target, area))
            }
            FilterStep::DropShadow(offset, blur, color) => {
                let (moved, color) =
                    (Picture::held(self.into_pixels(), corner + offset), pack(color.premultiplied()));
                let silhouette = |target: &mut Target, area| {
                    moved.paint(target, area);
                    each_row(target, area, |_, row| color::silhouette(row, color));
                };
                let (shadow, original) = (Blurred::new(&silhouette, rect, blur), moved.into_pixels());
                Picture::painted(rect, move |target, area| {
                    shadow.paint(target, area);
                    target.copy(area, &[], u8::MAX, &original, corner);
                })
            }
            FilterStep::Bloom { blur, threshold, strength } => {
                let original = Picture::held(self.into_pixels(), corner);
                let bright = |target: &mut Target, area| {
                    original.paint(target, area);
                    each_row(target, area, |_, row| color::keep_bright(row, threshold));
                };
                let (glow, original) = (Blurred::new(&bright, rect, blur), original.into_pixels());
                Picture::painted(rect, move |target, area| {
                    glow.paint(target, area);
                    each_row(target, area, |start, row| {
                        color::add_to_glow(row, strength, original.row(start - corner, row.len()))
                    });
                })
            }
            FilterStep::Recolor(matrix, offset) => {
                self.changed(|pixels| color::recolor(pixels.pixels_mut(), matrix, offset))
            }
            FilterStep::Mosaic(cells) => self.changed(|pixels| mosaic(pixels, corner, cells)),
            FilterStep::Reflect(ref step) => self.changed(|pixels| reflect(pixels, corner, step)),
            FilterStep::Effect(ref step) => self.changed(|pixels| {
                spare.into_iter().for_each(|spare| effect::apply(pixels, corner, step, spare))
            }),
        }
    }

    fn changed(self, change: impl FnOnce(&mut Pixmap)) -> Picture<'static> {
        let (corner, mut pixels) = (self.rect.min, self.into_pixels());
        change(&mut pixels);
        Picture::held(pixels, corner)
    }
}

pub(super) fn each_row(target: &mut Target, area: DeviceRect, mut change: impl FnMut(IVec2, &mut [u32])) {
    row_starts(area).for_each(|start| change(start, target.row_mut(start, area.size().x as usize)));
}

fn channels(pixel: u32) -> IVec4 {
    IVec4::from(pixel.to_le_bytes().map(i32::from))
}

fn from_channels(channels: IVec4) -> u32 {
    u32::from_le_bytes(channels.to_array().map(|channel| channel as u8))
}

fn reflect(surface: &mut Pixmap, corner: IVec2, (mirror, group_effect): &(DMat3, GroupEffect)) {
    let rect = DeviceRect::new(corner, corner + surface.size());
    let warp = Warp::tile(surface, corner.as_vec2(), rect.inflated(1).to_rect(), mirror.as_mat3());
    let (mut image, clip) = (Pixmap::new(surface.size()), &group_effect.clip);
    image.at(corner).paint(rect.intersection(clip.rect), &clip.shapes, u8::MAX, |start, row| {
        warp.shade(start, row);
        group_effect.mask.iter().for_each(|mask| mask_row(row, start, mask));
    });
    let original = std::mem::replace(surface, image);
    blend_row(surface.pixels_mut(), original.pixels(), u8::MAX);
}

fn mosaic(surface: &mut Pixmap, corner: IVec2, cells: Cells) {
    let (whole, width) = (DeviceRect::new(corner, corner + surface.size()), surface.size().x as usize);
    let mut next = corner;
    while next.cmplt(whole.max).all() {
        let cell = cells.around(next);
        let part = cell.intersection(whole).translated(-corner);
        let rows = (part.min.y as usize..part.max.y as usize)
            .map(|y| y * width + part.min.x as usize..y * width + part.max.x as usize);
        let sum: IVec4 =
            rows.clone().flat_map(|row| &surface.pixels()[row]).map(|pixel| channels(*pixel)).sum();
        let count = cell.area() as i32;
        rows.for_each(|row| surface.pixels_mut()[row].fill(from_channels((sum + count / 2) / count)));
        next = if cell.max.x < whole.max.x { next.with_x(cell.max.x) } else { corner.with_y(cell.max.y) };
    }
}
