//! Draws a picture with square pixels, and the outlines of the causes over it.

use tilepane::glam::IVec2;
use tilepane::prelude::*;
use tilepane::shape::{picture, rounded_rect, text};

/// It has to stand out on any picture, whatever the window's theme.
pub(in super::super) const MARK: Color = Color::hex(0xd6187c);

/// Where a picture is in its pane. Lengths are in the screen's pixels.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Lens {
    corner: IVec2,
    room: IVec2,
    zoom: f32,
    scale: f32,
}

impl Lens {
    pub(super) fn new(camera: &Camera, room: Vec2, scale: f32) -> Self {
        let [corner, room] = [camera.offset(), room].map(|it| (it * scale).round().as_ivec2());
        Self { corner, room, zoom: camera.zoom(), scale }
    }

    pub(super) fn snapped(self, length: f32) -> f32 {
        (length * self.scale).round() / self.scale
    }

    pub(super) fn pixel_at(self, point: Vec2) -> Vec2 {
        ((point * self.scale - self.corner.as_vec2()) / self.zoom).floor()
    }

    /// A part of the picture, in the pane's logical pixels.
    fn project(self, part: Rect) -> Rect {
        let [min, max] = [part.min, part.max].map(|it| self.corner.as_vec2() + (it * self.zoom).round());
        Rect::new(min / self.scale, max / self.scale)
    }
}

pub(super) fn color_at(image: &Image, at: Vec2) -> Option<Color> {
    Rect::new(Vec2::ZERO, image.size().as_vec2()).contains(at).then_some(())?;
    let index = at.y as usize * image.size().x as usize + at.x as usize;
    let [r, g, b, a] = *image.premultiplied_bytes().as_chunks().0.get(index)?;
    let straight = |channel: u8| (u32::from(channel) * 255 / u32::from(a.max(1))) as u8;
    Some(Color::rgba(straight(r), straight(g), straight(b), a))
}

/// The part of a picture that is in view, with one pixel for each of the screen's. It costs what the pane's size
/// does, whatever the picture's.
fn magnify(image: &Image, lens: Lens) -> Option<(Image, Rect)> {
    let size = image.size().as_ivec2();
    let min = lens.corner.max(IVec2::ZERO);
    let max = (lens.corner + (size.as_vec2() * lens.zoom).round().as_ivec2()).min(lens.room);
    min.cmplt(max).all().then_some(())?;
    let sources = |axis: usize| -> Vec<usize> {
        let source = |at: i32| (f64::from(at - lens.corner[axis]) + 0.5) / f64::from(lens.zoom);
        (min[axis]..max[axis]).map(|at| (source(at) as usize).min(size[axis] as usize - 1)).collect()
    };
    let (columns, rows) = (sources(0), sources(1));
    let pixels = image.premultiplied_bytes().as_chunks::<4>().0;
    let mut magnified = Vec::with_capacity(columns.len() * rows.len());
    for same in rows.chunk_by(|a, b| a == b) {
        let (row, start) = (&pixels[same[0] * size.x as usize..], magnified.len());
        match lens.zoom == 1.0 {
            true => magnified.extend_from_slice(&row[columns[0]..][..columns.len()]),
            false => magnified.extend(columns.iter().map(|&column| row[column])),
        }
        same[1..].iter().for_each(|_| magnified.extend_from_within(start..start + columns.len()));
    }
    let image =
        Image::from_premultiplied_rgba(columns.len() as u32, rows.len() as u32, magnified.into_flattened());
    Some((image.ok()?, Rect::new(min.as_vec2() / lens.scale, max.as_vec2() / lens.scale)))
}

/// Keeps a magnified picture for as long as the view stands still.
#[derive(Default)]
pub(super) struct Layer {
    source: Option<(u64, Lens)>,
    magnified: Option<(Image, Rect)>,
}

impl Layer {
    pub(super) fn draw(&mut self, painter: &mut Painter, image: &Image, lens: Lens, theme: &Theme) {
        let whole = lens.project(Rect::new(Vec2::ZERO, image.size().as_vec2()));
        let near = Rect::new(Vec2::ZERO, lens.room.as_vec2() / lens.scale).inflated(4.0);
        let frame = whole.inflated(1.0 / lens.scale).intersection(near);
        if frame.is_empty() {
            return;
        }
        frame.fill(theme.control_border).crisp().show(painter);
        if lens.zoom < 1.0 {
            picture(image, whole).show(painter);
            return;
        }
        if self.source.replace((image.id(), lens)) != self.source {
            self.magnified = magnify(image, lens);
        }
        if let Some((image, rect)) = &self.magnified {
            picture(image, *rect).show(painter);
        }
    }
}

/// The line lies outside the widget, so that it hides none of its pixels.
pub(super) fn outline(painter: &mut Painter, part: Rect, number: usize, lens: Lens) {
    let near = Rect::new(Vec2::ZERO, lens.room.as_vec2() / lens.scale).inflated(40.0);
    let rect = lens.project(part).inflated(3.0).intersection(near);
    if part.is_empty() || rect.is_empty() {
        return;
    }
    painter.stroke(rounded_rect(rect, 3), 1.5, MARK);
    let width = 9.0 + 7.0 * number.to_string().len() as f32;
    let tag = Rect::from_origin_size(rect.min - vec2(width - 5.0, 11.0), vec2(width, 16.0));
    painter.fill(rounded_rect(tag, 8), MARK);
    let number = text(number, tag.center()).anchor(0.5, 0.5).font_size(11).font_weight(600);
    number.color(Color::WHITE).show(painter);
}
