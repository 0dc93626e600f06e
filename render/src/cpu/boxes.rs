//! Boxes and their shadows.

use std::collections::VecDeque;

use tilepane_core::Color;
use tilepane_core::geometry::{LayerPixels, LayerRect, Rect, RoundedRect, Sides};
use tilepane_core::glam::{IVec2, Vec2, Vec4};

use super::blend::pack;
use super::coverage::{blurred, rounded_rect};
use super::pixmap::{Pixmap, Target};
use crate::backend::{BLUR_REACH, ClipShape, SHARPEST_BLUR, clear_of_corners};

pub(super) type Outline = RoundedRect<LayerPixels>;

/// In a box of up to this many pixels the corners cost more than all the rest.
const SMALL_BOX: u64 = 8192;
const MOST_PICTURES: usize = 8;

/// A filled box with a border.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Frame {
    pub(super) outer: Outline,
    pub(super) inner: Outline,
    pub(super) fill: Color,
    pub(super) border: Sides<Color>,
}

/// The last few small boxes, each moved to the origin, since a page has many that are alike.
#[derive(Default)]
pub(super) struct Boxes(VecDeque<(Frame, Pixmap)>);

impl Boxes {
    pub(super) fn draw(&mut self, pen: &mut Pen, frame: Frame) {
        let Frame { outer, inner, fill, .. } = frame;
        let (corner, area) = (outer.rect.min, pen.area.intersection(outer.rect));
        if outer == inner && !outer.is_rounded() {
            return pen.target.fill(area, pen.clips, u8::MAX, pack(fill.premultiplied()));
        }
        if area.is_empty() || area != outer.rect || area.area() > SMALL_BOX {
            return pen.framed(frame);
        }
        let frame = Frame { outer: outer.translated(-corner), inner: inner.translated(-corner), ..frame };
        let index = self.0.iter().position(|(known, _)| *known == frame).unwrap_or_else(|| {
            let mut pixels = Pixmap::new(area.size());
            Pen { target: &mut pixels.at(IVec2::ZERO), area: frame.outer.rect, clips: &[] }.framed(frame);
            self.0.truncate(MOST_PICTURES - 1);
            self.0.push_front((frame, pixels));
            0
        });
        pen.target.copy(area, pen.clips, u8::MAX, &self.0[index].1, corner);
    }
}

/// Where a primitive goes, measured from the tile's corner so that an `f32` is exact.
pub(super) struct Pen<'a, 'b> {
    pub(super) target: &'a mut Target<'b>,
    pub(super) area: LayerRect,
    pub(super) clips: &'a [ClipShape],
}

/// The colour of the border at a point. Sides meet on the line from the outer corner to the inner one.
fn border_color(point: Vec2, outer: Rect, inner: Rect, [top, right, bottom, left]: [Vec4; 4]) -> Vec4 {
    let (near, far) =
        ((point - outer.min, inner.min - outer.min), (outer.max - point, outer.max - inner.max));
    let is_near = (near.0 * far.1).cmplt(far.0 * near.1);
    let (depth, width) = (Vec2::select(is_near, near.0, far.0), Vec2::select(is_near, near.1, far.1));
    let past_mitre = (depth.y * width.x - depth.x * width.y) / width.length().max(1e-6);
    let [side, end] =
        [if is_near.test(0) { left } else { right }, if is_near.test(1) { top } else { bottom }];
    end.lerp(side, (0.5 + past_mitre).clamp(0.0, 1.0))
}

pub(super) fn covered(point: Vec2, outline: Outline) -> f32 {
    rounded_rect(point, outline.rect.to_rect(), outline.radii)
}

impl Pen<'_, '_> {
    /// Paints something whose columns are all alike between the left and right of both `calm` parts, and
    /// whose rows are between their tops and bottoms. Only its corners are shaded pixel by pixel.
    fn stretched(&mut self, calm: [LayerRect; 2], shade: impl Fn(Vec2) -> Vec4) {
        let (min, max) = (calm[0].min.max(calm[1].min), calm[0].max.min(calm[1].max));
        let pixel = |x: i32, y: i32| pack(shade(IVec2::new(x, y).as_vec2() + 0.5));
        let (area, keeps_row) = (self.area, self.clips.is_empty());
        let from = min.x.clamp(area.min.x, area.max.x);
        let (from, to) =
            ((from - area.min.x) as usize, (max.x.clamp(from, area.max.x) - area.min.x) as usize);
        self.target.paint(area, self.clips, u8::MAX, |start, row| {
            let is_calm = (min.y..max.y).contains(&start.y);
            if keeps_row && is_calm && start.y > min.y.max(area.min.y) {
                return;
            }
            let y = if is_calm { min.y } else { start.y };
            for index in (0..from).chain(to..row.len()) {
                row[index] = pixel(start.x + index as i32, y);
            }
            row[from..to].fill(pixel(min.x, y));
        });
    }

    fn framed(&mut self, Frame { outer, inner, fill, border }: Frame) {
        let (fill, colors, is_plain) = (
            fill.premultiplied(),
            border.to_array().map(Color::premultiplied),
            border == Sides::all(border.top),
        );
        // A mitre runs on past the inner corner, into the corner's curve.
        let mitres = if is_plain {
            0.0
        } else {
            2.0 + (outer.corner_reach() + (outer.rect.size() - inner.rect.size())).max_element() as f32
        };
        self.stretched([clear_of_corners(outer, 0.0), clear_of_corners(inner, mitres)], |point| {
            let border = if is_plain {
                colors[0]
            } else {
                border_color(point, outer.rect.to_rect(), inner.rect.to_rect(), colors)
            };
            let (outer, inner) = (covered(point, outer), covered(point, inner));
            fill * inner.min(outer) + (border + fill * (1.0 - border.w)) * (outer - inner).max(0.0)
        });
    }

    pub(super) fn shadow(&mut self, outline: Outline, sigma: f32, hole: Outline, inset: bool, color: Color) {
        let (color, flip) = (color.premultiplied(), |share: f32| if inset { 1.0 - share } else { share });
        self.stretched(
            [clear_of_corners(outline, BLUR_REACH * sigma), clear_of_corners(hole, 0.0)],
            |point| {
                let shown = 1.0 - flip(covered(point, hole));
                let is_blurred = sigma > SHARPEST_BLUR && shown > 0.0;
                let cast = if is_blurred {
                    blurred(point, outline.rect.to_rect(), outline.radii, sigma)
                } else {
                    covered(point, outline)
                };
                color * shown * flip(cast.clamp(0.0, 1.0))
            },
        );
    }
}
