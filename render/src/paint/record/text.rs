//! Text with what lies behind and over it: spans' backgrounds, the selection, lines and the caret.

use std::ops::Range;

use tilepane_core::Color;
use tilepane_core::geometry::{Rect, SpaceRect, line_pixels};
use tilepane_core::glam::Vec2;
use tilepane_core::text::TextBlock;

use super::Recorder;
use crate::commit::display::{Outline, Paint, TextRun};

/// In ems: how far below the baseline an underline and a line through the text start, and their thickness.
const UNDERLINE: f32 = 0.14;
const STRIKETHROUGH: f32 = -0.33;
const RULE: f32 = 1.0 / 14.0;
/// In logical pixels.
const BACKGROUND_RADIUS: f32 = 3.0;

fn square(rect: SpaceRect) -> Outline {
    Outline::new(rect, [Vec2::ZERO; 4])
}

impl Recorder<'_> {
    fn text_clip(&self, text: &TextBlock) -> Option<Outline> {
        if !text.is_one_line() {
            return self.node.layout.clips().then(|| self.padding_box());
        }
        // Scrolled text ends at the padding, with room for a caret at either end.
        let (across, along) = (self.padding_box().rect, self.content_box().inflated(line_pixels(self.scale)));
        Some(square(SpaceRect::new(across.min.with_x(along.min.x), across.max.with_x(along.max.x))))
    }

    fn baseline(&self, y: f32) -> f32 {
        (y * self.scale + self.text_drop).round()
    }

    /// Rounded where the box itself lies, so that the boxes of neighbouring texts meet.
    fn line_box(&self, rect: Rect) -> SpaceRect {
        self.snapped(rect.translated(Vec2::Y * self.text_drop / self.scale))
    }

    pub(super) fn text(
        &mut self,
        text: &TextBlock,
        selected: Option<(Range<usize>, Color)>,
        shows_caret: bool,
    ) {
        let (clip, marks) = (self.text_clip(text), text.marks());
        // Neighbours with one background share its rounded corners.
        let runs = text
            .spans()
            .chunk_by(|a, b| a.range.end == b.range.start && a.style.background == b.style.background);
        for run in runs.filter(|run| run[0].style.background.is_visible()) {
            let span = &run[0];
            for (rect, _) in text.boxes(span.range.start..run[run.len() - 1].range.end) {
                let outline =
                    Outline::new(self.line_box(rect), [Vec2::splat(BACKGROUND_RADIUS * self.scale); 4]);
                self.fill(outline, clip, span.style.background);
            }
        }
        if let Some((bytes, color)) =
            marks.map(|marks| (marks.selection.clone(), marks.selection_color)).or(selected)
        {
            for rect in text.selection_boxes(bytes) {
                self.fill(square(self.line_box(rect)), clip, color);
            }
        }
        let plain = marks.and_then(|marks| marks.text_color).unwrap_or(self.paint_style.color);
        for (origin, shaped) in text.runs(self.is_excerpt) {
            let color = shaped.span.and_then(|index| text.spans()[index].style.color).unwrap_or(plain);
            let origin = Vec2::new(origin.x * self.scale, self.baseline(origin.y));
            let run = TextRun { shaped, origin, scale: self.scale, color };
            if color.is_visible() {
                self.push(run.pixels(run.shaped.ink), clip, Paint::Text(run));
            }
        }
        for span in text.spans() {
            let style = span.style;
            for (_, drop) in [(style.underline, UNDERLINE), (style.strikethrough, STRIKETHROUGH)]
                .into_iter()
                .filter(|rule| rule.0)
            {
                self.rule(text, span.range.clone(), drop, style.size, style.color.unwrap_or(plain));
            }
        }
        if let Some(marks) = marks {
            self.rule(text, marks.composing.clone(), UNDERLINE, None, plain);
        }
        if shows_caret && let Some(caret) = text.caret() {
            let mut rect = self.line_box(caret);
            rect.max.x += line_pixels(self.scale);
            self.live(|this| this.fill(square(rect), clip, this.paint_style.color));
        }
    }

    /// A line along some bytes, `drop` ems below their baseline.
    fn rule(&mut self, text: &TextBlock, bytes: Range<usize>, drop: f32, size: Option<f32>, color: Color) {
        let em = size.filter(|size| size.is_normal()).unwrap_or(self.node.text_style.size).abs() * self.scale;
        for (covered, baseline) in text.boxes(bytes) {
            let mut rect = self.snapped(covered);
            rect.min.y = (self.baseline(baseline) + (drop * em).round()) as i32;
            rect.max.y = rect.min.y.saturating_add(line_pixels(RULE * em));
            self.fill(square(rect), self.text_clip(text), color);
        }
    }
}
