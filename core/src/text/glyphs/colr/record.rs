//! A graph of paints as a flat list of steps in pixels, with its bounds.

use glam::{Affine2, Vec2, Vec4};
use skrifa::GlyphId;
use skrifa::color::{self, Brush, ColorPainter, CompositeMode, Transform};
use skrifa::instance::{Location, Size};
use skrifa::outline::{DrawSettings, OutlineGlyphCollection, OutlinePen};
use skrifa::raw::types::BoundingBox;
use swash::zeno::{Command, Point};

use super::shade::Shade;
use crate::Color;
use crate::geometry::Rect;
use crate::text::soundness::MOST_EMS;

/// In all the outlines of one glyph.
const MOST_SEGMENTS: usize = 500_000;
/// The place in any palette that stands for the colour of the text.
const FOREGROUND: u16 = 0xffff;

pub(super) enum Step {
    PushClip(Clip),
    PopClip,
    Fill(Shade),
    PushLayer,
    PopLayer(CompositeMode),
}

pub(super) struct Clip {
    pub(super) path: Vec<Command>,
    pub(super) bounds: Rect,
    /// No less than the pixels that the path passes through.
    pub(super) length: f32,
}

pub(in crate::text) struct Drawing {
    pub(super) steps: Vec<Step>,
    /// From the pen on the baseline.
    pub(in crate::text) bounds: Rect,
    pub(super) takes_color: bool,
    /// In pixels to the em.
    pub(super) size: f32,
}

struct Tracer {
    clip: Clip,
    to_pixels: Affine2,
    last: Vec2,
}

impl Tracer {
    fn point(&mut self, x: f32, y: f32) -> Point {
        let point = self.to_pixels.transform_point2(Vec2::new(x, y));
        // The way back, when the outline closes, is no longer.
        self.clip.length += 2.0 * (point - std::mem::replace(&mut self.last, point)).abs().element_sum();
        self.clip.bounds = Rect::new(self.clip.bounds.min.min(point), self.clip.bounds.max.max(point));
        Point::new(point.x, point.y)
    }
}

impl OutlinePen for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        let command = Command::MoveTo(self.point(x, y));
        self.clip.path.push(command);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let command = Command::LineTo(self.point(x, y));
        self.clip.path.push(command);
    }

    fn quad_to(&mut self, ax: f32, ay: f32, x: f32, y: f32) {
        let command = Command::QuadTo(self.point(ax, ay), self.point(x, y));
        self.clip.path.push(command);
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        let command = Command::CurveTo(self.point(ax, ay), self.point(bx, by), self.point(x, y));
        self.clip.path.push(command);
    }

    fn close(&mut self) {
        self.clip.path.push(Command::Close);
    }
}

pub(super) struct Recorder<'a> {
    outlines: OutlineGlyphCollection<'a>,
    location: &'a Location,
    palette: &'a [color::Color],
    foreground: Color,
    /// From the units of the paint that is being visited, and those from before each open transform.
    to_pixels: Affine2,
    outer_transforms: Vec<Affine2>,
    /// What each open clip leaves, with those around it.
    clips: Vec<Rect>,
    /// Where each open layer has paint, from the glyph's own on.
    layers: Vec<Rect>,
    segments: usize,
    steps: Vec<Step>,
    takes_color: bool,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(
        outlines: OutlineGlyphCollection<'a>,
        location: &'a Location,
        (palette, foreground): (&'a [color::Color], Color),
        to_pixels: Affine2,
    ) -> Self {
        Self {
            outlines,
            location,
            palette,
            foreground,
            to_pixels,
            outer_transforms: Vec::new(),
            clips: Vec::new(),
            layers: vec![Rect::NOTHING],
            segments: 0,
            steps: Vec::new(),
            takes_color: false,
        }
    }

    /// `None` if the glyph has no end, or reaches absurdly far.
    pub(super) fn finish(self, size: f32) -> Option<Drawing> {
        let (bounds, reach) = (*self.layers.first()?, MOST_EMS * size.max(1.0));
        let is_modest =
            [bounds.min, bounds.max].iter().all(|corner| corner.abs().cmple(Vec2::splat(reach)).all());
        (is_modest && self.segments <= MOST_SEGMENTS).then_some(Drawing {
            steps: self.steps,
            bounds,
            takes_color: self.takes_color,
            size,
        })
    }

    fn room(&self) -> Rect {
        self.clips.last().copied().unwrap_or(Rect::EVERYTHING)
    }

    fn push_clip(&mut self, trace: impl FnOnce(&Self, &mut Tracer)) {
        let clip = Clip { path: Vec::new(), bounds: Rect::NOTHING, length: 0.0 };
        let mut tracer = Tracer { clip, to_pixels: self.to_pixels, last: Vec2::ZERO };
        if self.segments <= MOST_SEGMENTS {
            trace(self, &mut tracer);
        }
        self.segments += tracer.clip.path.len();
        self.clips.push(self.room().intersection(tracer.clip.bounds));
        self.steps.push(Step::PushClip(tracer.clip));
    }

    fn paint_over(&mut self, area: Rect) {
        if let Some(painted) = self.layers.last_mut().filter(|_| !area.is_empty()) {
            *painted = Rect::new(painted.min.min(area.min), painted.max.max(area.max));
        }
    }
}

impl ColorPainter for Recorder<'_> {
    fn push_transform(&mut self, Transform { xx, yx, xy, yy, dx, dy }: Transform) {
        self.outer_transforms.push(self.to_pixels);
        let (old, columns) = (self.to_pixels, [Vec2::new(xx, yx), Vec2::new(xy, yy)]);
        let [x, y] = columns.map(|column| old.transform_vector2(column));
        self.to_pixels = Affine2::from_cols(x, y, old.transform_point2(Vec2::new(dx, dy)));
    }

    fn pop_transform(&mut self) {
        self.to_pixels = self.outer_transforms.pop().unwrap_or(self.to_pixels);
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        self.push_clip(|recorder, tracer| {
            let settings = DrawSettings::unhinted(Size::unscaled(), recorder.location);
            // A damaged outline clips to as much of it as could be read.
            _ = recorder.outlines.get(glyph).map(|outline| outline.draw(settings, tracer));
        });
    }

    fn push_clip_box(&mut self, BoundingBox { x_min, y_min, x_max, y_max }: BoundingBox<f32>) {
        self.push_clip(|_, tracer| {
            tracer.move_to(x_min, y_min);
            [(x_max, y_min), (x_max, y_max), (x_min, y_max)]
                .into_iter()
                .for_each(|(x, y)| tracer.line_to(x, y));
            tracer.close();
        });
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
        self.steps.push(Step::PopClip);
    }

    fn fill(&mut self, brush: Brush<'_>) {
        let color = |index: u16, alpha: f32| {
            self.takes_color |= index == FOREGROUND;
            let bytes = match self.palette.get(usize::from(index)) {
                _ if index == FOREGROUND => self.foreground.to_array(),
                Some(color) => [color.red, color.green, color.blue, color.alpha],
                None => [0; 4],
            };
            Vec4::from_array(bytes.map(f32::from)) / 255.0 * Vec4::ONE.with_w(alpha.clamp(0.0, 1.0))
        };
        if let Some(shade) = Shade::new(&brush, self.to_pixels, color) {
            self.steps.push(Step::Fill(shade));
            self.paint_over(self.room());
        }
    }

    fn push_layer(&mut self, _: CompositeMode) {
        self.layers.push(Rect::NOTHING);
        self.steps.push(Step::PushLayer);
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        use CompositeMode::*;
        let (Some(source), Some(backdrop)) = (self.layers.pop(), self.layers.last_mut()) else { return };
        // An endless paint has an end where it is masked by another.
        match mode {
            Clear => *backdrop = Rect::NOTHING,
            Src | SrcOut | DestAtop => *backdrop = source,
            Dest | DestOut | SrcAtop => {}
            SrcIn | DestIn => {
                *backdrop = Some(backdrop.intersection(source))
                    .filter(|both| !both.is_empty())
                    .unwrap_or(Rect::NOTHING)
            }
            _ => self.paint_over(source),
        }
        self.steps.push(Step::PopLayer(mode));
    }
}
