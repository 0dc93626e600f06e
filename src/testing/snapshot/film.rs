//! A film strip: frames at even times on one sheet, each above its time.

use std::time::Duration;

use image::{RgbaImage, imageops};
use tilepane_core::geometry::{DeviceRect, Rect};
use tilepane_core::glam::{UVec2, Vec2};
use tilepane_core::tree::NodeId;
use tilepane_core::{Color, figures};

use super::causes;
use crate::testing::session::Session;

// These are logical pixels.
const GAP: f32 = 12.0;
const CAPTION_HEIGHT: f32 = 22.0;
const CAPTION_WIDTH: f32 = 52.0;
/// Frames go on to another row rather than make the sheet wider than this.
const WIDEST_ROW: f32 = 1600.0;

// The sheet takes nothing from the theme, so that only the frames can change a baseline.
const GROUND: Color = Color::rgb(0xe6, 0xe8, 0xed);
const EDGE: Color = Color::rgb(0xc3, 0xc8, 0xd2);
const INK: Color = Color::rgb(0x45, 0x4c, 0x5a);

#[derive(Clone, Copy, Debug)]
pub(super) struct Film {
    pub(super) duration: Duration,
    pub(super) frames: u32,
}

fn sheet(frames: &[(Duration, RgbaImage)], size: UVec2, scale: f32) -> Result<RgbaImage, String> {
    let pixels = |logical: f32| (logical * scale).round() as u32;
    let (gap, room) =
        (pixels(GAP), UVec2::new(size.x.max(pixels(CAPTION_WIDTH)), size.y + pixels(CAPTION_HEIGHT)));
    let count = frames.len() as u32;
    let rows = count.div_ceil((pixels(WIDEST_ROW) / (room.x + gap)).max(1));
    let columns = count.div_ceil(rows);
    let corner = |index: u32| {
        UVec2::new(index % columns, index / columns) * (room + gap) + gap + UVec2::X * (room.x - size.x) / 2
    };
    let whole = (UVec2::new(columns, rows) * (room + gap) + UVec2::new(gap, gap / 2)).as_vec2() / scale;
    let exported = crate::export().scale(scale).size(whole.x, whole.y).background(GROUND).canvas(|painter| {
        for ((time, _), index) in frames.iter().zip(0..) {
            let frame = Rect::from_origin_size(corner(index).as_vec2(), size.as_vec2());
            painter.fill(frame.inflated(1.0).scaled(1.0 / scale), EDGE);
            let below =
                Vec2::new(frame.center().x, frame.max.y) / scale + Vec2::Y * (CAPTION_HEIGHT / 2.0 + 2.0);
            let caption = format!("{} ms", (time.as_secs_f64() * 1e4).round() / 10.0);
            figures::text(caption, below).anchor(0.5, 0.5).font_size(12).color(INK).show(painter);
        }
    });
    let mut sheet =
        exported.map_err(|error| format!("the film strip cannot be drawn: {error}"))?.pixels().clone();
    for ((_, frame), index) in frames.iter().zip(0..) {
        imageops::replace(&mut sheet, frame, corner(index).x.into(), corner(index).y.into());
    }
    Ok(sheet)
}

impl<S> Session<'_, S> {
    /// Advances the clock through the film. A widget's frames all show the area that it is in at any time.
    pub(super) fn film(
        &mut self,
        film: Film,
        widget: Option<NodeId>,
        margin: f32,
    ) -> Result<RgbaImage, String> {
        let (start, mut frames, mut area) = (self.now, Vec::new(), DeviceRect::EMPTY);
        for index in 0..film.frames {
            let time = film.duration * index / (film.frames - 1);
            self.advance(start + time - self.now);
            area = area.union(causes::area(self.driver(), widget, margin).unwrap_or(DeviceRect::EMPTY));
            frames.push((time, self.picture(None, 0.0)?));
        }
        if area.is_empty() {
            return Err("there is nothing in view in any frame".into());
        }
        let (corner, size) = (area.min.as_uvec2(), area.size().as_uvec2());
        for (_, frame) in &mut frames {
            *frame = imageops::crop_imm(frame, corner.x, corner.y, size.x, size.y).to_image();
        }
        sheet(&frames, size, self.driver().tree.window.scale)
    }
}
