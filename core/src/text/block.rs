use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use smol_str::SmolStr;

use super::edit::shape_alike;
use super::fonts::Fonts;
use super::lines::{Cell, GlyphRun, Line};
use super::marks::TextMarks;
use super::paragraph::on_one_line;
use super::shaped::{ShapedText, Spans, UNCUT, as_slice};
use super::style::{TextAlign, TextSpan, TextStyle};
use crate::geometry::Rect;

/// What [`TextBlock::set`] changed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TextChange {
    None,
    /// Only the colours and lines of spans.
    Paint,
    /// The glyphs. It holds how many bytes were shaped at once, to keep the others.
    Glyphs(usize),
}

/// A text with its shaped and wrapped forms. Places are in the logical pixels of its box.
#[derive(Default)]
pub struct TextBlock {
    pub(crate) text: SmolStr,
    spans: Spans,
    pub(crate) marks: Option<Box<TextMarks>>,
    /// Grows whenever a character moves.
    pub(crate) revision: u32,
    shaped: Option<Box<ShapedText>>,
    /// The top edge of the lines' box.
    pub(super) area: Rect,
    /// How far a one-line editor's text is moved left.
    pub(super) scroll: f32,
}

impl TextBlock {
    /// `text` as a box of this style and width would lay it out, from the corner of its content.
    pub(crate) fn laid_out(
        text: &str,
        marks: TextMarks,
        style: &TextStyle,
        width: f32,
        fonts: &Fonts,
    ) -> Self {
        let mut block = Self { text: text.into(), marks: Some(Box::new(marks)), ..Self::default() };
        let grows = !(style.wrap || block.is_one_line());
        let shaped = block.set_shaped(block.shape_anew(style, fonts));
        let needed = if grows { shaped.fit_width(width).max(width) } else { width };
        let left = if style.right_to_left { width - needed } else { 0.0 };
        block.arrange(Rect::from_origin_size(Vec2::X * left, Vec2::X * needed), 0.0);
        block
    }

    /// The text.
    #[inline]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The parts that have a style of their own.
    #[inline]
    pub fn spans(&self) -> &[TextSpan] {
        as_slice(&self.spans)
    }

    /// The caret and selection, if the text can have them.
    #[inline]
    pub fn marks(&self) -> Option<&TextMarks> {
        self.marks.as_deref()
    }

    /// Whether it is kept on one line that scrolls sideways.
    pub fn is_one_line(&self) -> bool {
        self.marks().is_some_and(|marks| marks.one_line)
    }

    /// Whether it has been given a box for its lines since it last changed.
    pub fn is_arranged(&self) -> bool {
        self.shaped.as_ref().is_some_and(|shaped| !shaped.room.is_nan())
    }

    /// Sets the text and its spans, and keeps what it can of their shaping. `one_line` is what the marks will say.
    #[inline]
    pub(crate) fn set(&mut self, text: &str, spans: &[TextSpan], one_line: bool) -> TextChange {
        let is_same_text = self.text == text && self.is_one_line() == one_line;
        if is_same_text && self.spans() == spans {
            return TextChange::None;
        }
        let keeps_glyphs = is_same_text && shape_alike(self.spans(), spans);
        self.spans = (!spans.is_empty()).then(|| Arc::new(spans.into()));
        if keeps_glyphs {
            self.shaped.iter_mut().for_each(|shaped| shaped.spans.clone_from(&self.spans));
            return TextChange::Paint;
        }
        self.text = text.into();
        let kept = self.shaped.take().filter(|_| self.is_one_line() == one_line);
        let edited =
            kept.and_then(|mut shaped| Some((shaped.edit(&self.text_to_shape(), &self.spans)?, shaped)));
        let bytes;
        (bytes, self.shaped) = edited.unzip();
        TextChange::Glyphs(bytes.unwrap_or(0))
    }

    fn text_to_shape(&self) -> SmolStr {
        match self.is_one_line().then(|| on_one_line(&self.text)) {
            Some(Cow::Owned(line)) => line.into(),
            _ => self.text.clone(),
        }
    }

    /// Forgets the shaped text.
    pub(crate) fn invalidate(&mut self) {
        self.shaped = None;
    }

    /// Whether part of it is blank until the installed fonts are known.
    pub(crate) fn awaits_fonts(&self) -> bool {
        self.shaped.as_ref().is_some_and(|shaped| shaped.is_provisional())
    }

    /// The graphemes that are drawn as empty boxes, since no font has them.
    pub fn missing(&self) -> Vec<&str> {
        self.shaped.as_deref().map(ShapedText::missing).unwrap_or_default()
    }

    /// The most width that a line loses to an ellipsis which was not asked for, since a clip would cut it.
    pub fn shortfall(&self) -> f32 {
        let Some(shaped) = self.shaped.as_deref() else { return 0.0 };
        let lost = |whole: &Line| Some(whole.width - self.shortened(shaped, whole, false)?.0.width);
        shaped.lines().iter().filter_map(lost).fold(0.0, f32::max)
    }

    /// The style that it is shaped in, in a box that has this one.
    fn used_style(&self, style: &TextStyle) -> TextStyle {
        if self.is_one_line() { TextStyle { wrap: false, max_lines: 0, ..*style } } else { *style }
    }

    /// The shaped text, if it was shaped for `style`.
    pub(crate) fn shaped_for(&self, style: &TextStyle) -> Option<&ShapedText> {
        // Comparing a style where it lies is faster than comparing a copy.
        let is_same =
            |own: &TextStyle| if self.is_one_line() { *own == self.used_style(style) } else { own == style };
        self.shaped.as_deref().filter(|shaped| is_same(&shaped.style))
    }

    /// Shapes the text, and leaves the result to the caller.
    pub(crate) fn shape_anew(&self, style: &TextStyle, fonts: &Fonts) -> Box<ShapedText> {
        Box::new(ShapedText::new(self.text_to_shape(), self.spans.clone(), self.used_style(style), fonts))
    }

    pub(crate) fn set_shaped(&mut self, mut shaped: Box<ShapedText>) -> &ShapedText {
        shaped.in_view = self.shaped.as_ref().map_or(UNCUT, |old| old.in_view.clone());
        self.shaped.insert(shaped)
    }

    /// Shapes the text in `style` unless that is done, and says whether it had to.
    pub(crate) fn shape(&mut self, style: &TextStyle, fonts: &Fonts) -> bool {
        let is_needed = self.shaped_for(style).is_none();
        if is_needed {
            self.set_shaped(self.shape_anew(style, fonts));
        }
        is_needed
    }

    /// Gives the shaped text the content box `area`, leaving the fraction `above` of the spare height above its
    /// lines. Those are found when something asks for them.
    pub(crate) fn arrange(&mut self, area: Rect, above: f32) {
        let Some(shaped) = &mut self.shaped else { return };
        let is_new = shaped.set_room(area.width());
        let spare = if above > 0.0 { area.height() - shaped.height_at(area.width()) } else { 0.0 };
        let (top, before) = (area.min.y + spare * above, (self.area, self.scroll));
        self.area = Rect::new(area.min.with_y(top), area.max.with_y(top));
        self.scroll = self.scroll_to_caret();
        self.revision = self.revision.wrapping_add(u32::from(is_new || before != (self.area, self.scroll)));
    }

    /// Says which stretch across its box the box's own clip leaves, if it has one.
    pub(crate) fn set_clip(&mut self, stretch: Option<Range<f32>>) {
        if let Some(shaped) = &mut self.shaped {
            shaped.in_box = stretch.unwrap_or(UNCUT);
        }
    }

    /// Says whether that changed.
    pub(crate) fn set_in_view(&mut self, stretch: Option<Range<f32>>) -> bool {
        let Some(shaped) = &mut self.shaped else { return false };
        std::mem::replace(&mut shaped.in_view, stretch.unwrap_or(UNCUT)) != shaped.in_view
    }

    fn scroll_to_caret(&self) -> f32 {
        let Some(line) = self.is_one_line().then(|| self.lines().first()).flatten() else { return 0.0 };
        let most = (line.width - self.area.width()).max(0.0);
        match self.caret() {
            Some(caret) => {
                let x = caret.min.x - self.line_box(line).min.x;
                self.scroll.max(x - self.area.width()).min(x).clamp(0.0, most)
            }
            None if line.is_right_to_left() => most,
            None => 0.0,
        }
    }

    pub(super) fn lines(&self) -> &[Line] {
        self.shaped.as_ref().map_or(&[], |shaped| shaped.lines())
    }

    pub(super) fn wraps(&self) -> bool {
        self.shaped.as_ref().is_some_and(|shaped| shaped.style.wrap)
    }

    pub(super) fn line_box(&self, line: &Line) -> Rect {
        let style = self.shaped.as_ref().map(|shaped| shaped.style).unwrap_or_default();
        let (is_right_to_left, spare) = (line.is_right_to_left(), self.area.width() - line.width);
        let share_before = match (style.align, is_right_to_left || style.right_to_left) {
            (TextAlign::Center, _) => 0.5,
            (TextAlign::Left, _) | (TextAlign::Start, false) | (TextAlign::End, true) => 0.0,
            (TextAlign::Right, _) | (TextAlign::Start, true) | (TextAlign::End, false) => 1.0,
        };
        let x = match spare * share_before {
            _ if spare < 0.0 && self.is_one_line() => -self.scroll,
            // Text that would spill out of its box shows its start.
            x if x < -self.area.min.x && spare < 0.0 => {
                if is_right_to_left {
                    spare
                } else {
                    0.0
                }
            }
            x => x,
        };
        let origin = self.area.min + Vec2::new(x, line.y.start);
        Rect::from_origin_size(origin, Vec2::new(line.width, line.y.end - line.y.start))
    }

    /// The graphemes of a line from left to right, or at least those in and beside `bytes`.
    pub(super) fn cells(&self, line: &Line, bytes: Range<usize>) -> Vec<Cell> {
        let cells = |shaped: &ShapedText| shaped.cells(line, bytes, &self.text, self.line_box(line).min.x);
        self.shaped.as_deref().map(cells).unwrap_or_default()
    }

    /// The glyphs, each run with the left end of its line's baseline. An excerpt has no clips around it.
    pub fn runs(&self, is_excerpt: bool) -> impl Iterator<Item = (Vec2, Arc<GlyphRun>)> {
        let lines = self
            .shaped
            .as_deref()
            .into_iter()
            .flat_map(|shaped| shaped.lines().iter().map(move |line| (shaped, line)));
        lines.flat_map(move |(shaped, whole)| {
            let (corner, shortened) = (self.line_box(whole).min, self.shortened(shaped, whole, is_excerpt));
            let (kept, cut, left) = match shortened {
                Some((line, left)) => (&[][..], shaped.runs(&line).to_vec(), left),
                None => (&shaped.runs(whole)[..], Vec::new(), corner.x),
            };
            let origin = Vec2::new(left, corner.y + whole.baseline);
            kept.iter().cloned().chain(cut).map(move |run| (origin, run))
        })
    }
}
