//! Text with what lies behind and over it: spans' backgrounds, the selection, lines and the caret.

use std::ops::Range;

use tilepane_core::Color;
use tilepane_core::geometry::{Rect, SpaceRect, line_pixels};
use tilepane_core::glam::Vec2;
use tilepane_core::text::{TextBlock, TextSpan};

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

/// The bytes of the lines at these heights, with the break after the last.
fn bytes_at(text: &TextBlock, band: &Range<f32>) -> Range<usize> {
    let line = |y: f32| text.line_around(text.caret_at(Vec2::new(0.0, y)));
    line(band.start).start..line(band.end).end + 1
}

impl Recorder<'_> {
    fn text_clip(&self, text: &TextBlock) -> Option<Outline> {
        if !text.is_one_line() {
            return self.node.cuts_content().then(|| self.padding_box());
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

    /// Neighbours with one background share its rounded corners, and where two backgrounds meet there are none.
    fn backgrounds(
        &mut self,
        text: &TextBlock,
        spans: &[TextSpan],
        cut: impl Fn(Range<usize>) -> Range<usize>,
    ) {
        let mut boxes: Vec<(SpaceRect, Color)> = Vec::new();
        for run in
            spans.chunk_by(|a, b| a.range.end == b.range.start && a.style.background == b.style.background)
        {
            let (bytes, color) = (run[0].range.start..run[run.len() - 1].range.end, run[0].style.background);
            if color.is_visible() {
                boxes
                    .extend(text.boxes(cut(bytes)).into_iter().map(|(rect, _)| (self.line_box(rect), color)));
            }
        }
        boxes.sort_by_key(|(rect, _)| (rect.min.y, rect.min.x));
        let is_joint = |index: usize| match boxes.get(index.wrapping_sub(1)).zip(boxes.get(index)) {
            Some(((left, _), (right, _))) => left.min.y == right.min.y && left.max.x >= right.min.x,
            None => false,
        };
        for (index, &(rect, color)) in boxes.iter().enumerate() {
            let [left, right] = [index, index + 1]
                .map(|edge| Vec2::splat(if is_joint(edge) { 0.0 } else { BACKGROUND_RADIUS * self.scale }));
            self.fill(Outline::new(rect, [left, right, right, left]), self.text_clip(text), color);
        }
    }

    /// With a `band`, only the lines at those heights are drawn.
    pub(super) fn text(
        &mut self,
        text: &TextBlock,
        band: Option<Range<f32>>,
        selected: Option<(Range<usize>, Color)>,
        shows_caret: bool,
    ) {
        let (clip, marks) = (self.text_clip(text), text.marks());
        let shown = band.as_ref().map_or(0..usize::MAX, |band| bytes_at(text, band));
        let cut = |bytes: Range<usize>| bytes.start.max(shown.start)..bytes.end.min(shown.end);
        let spans = &text.spans()[text.spans().partition_point(|span| span.range.end <= shown.start)..];
        let spans = &spans[..spans.partition_point(|span| span.range.start < shown.end)];
        self.backgrounds(text, spans, cut);
        if let Some((bytes, color)) =
            marks.map(|marks| (marks.selection.clone(), marks.selection_color)).or(selected)
        {
            for rect in text.selection_boxes(cut(bytes)) {
                self.fill(square(self.line_box(rect)), clip, color);
            }
        }
        let plain = marks.and_then(|marks| marks.text_color).unwrap_or(self.paint_style.color);
        let band = band.unwrap_or(f32::NEG_INFINITY..f32::INFINITY);
        let runs = text.runs(self.is_excerpt).skip_while(|(origin, _)| origin.y < band.start);
        for (origin, shaped) in runs.take_while(|(origin, _)| origin.y <= band.end) {
            let color = shaped.span.and_then(|index| text.spans()[index].style.color).unwrap_or(plain);
            let origin = Vec2::new(origin.x * self.scale, self.baseline(origin.y));
            let run = TextRun { shaped, origin, scale: self.scale, color };
            if color.is_visible() {
                self.push(run.pixels(run.shaped.ink), clip, Paint::Text(run));
            }
        }
        for span in spans {
            let style = span.style;
            for (_, drop) in [(style.underline, UNDERLINE), (style.strikethrough, STRIKETHROUGH)]
                .into_iter()
                .filter(|rule| rule.0)
            {
                self.rule(text, cut(span.range.clone()), drop, style.size, style.color.unwrap_or(plain));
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

    /// An exported picture has none, although Alt is held for the key that asked for it.
    pub(super) fn underline_mnemonic(&mut self, text: &TextBlock, bytes: Range<usize>) {
        if !self.is_excerpt {
            self.rule(text, bytes, UNDERLINE, None, self.paint_style.color);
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
