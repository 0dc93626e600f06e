use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use smol_str::SmolStr;

use super::fonts::Fonts;
use super::lines::{Cell, GlyphRun, Line, Shortened};
use super::marks::TextMarks;
use super::paragraph::{Paragraph, Shaper};
use super::shaped::{ShapedText, UNCUT, on_one_line};
use super::style::{TextAlign, TextSpan, TextStyle};
use super::wrap::{self, WRAP_TOLERANCE};
use crate::geometry::Rect;

/// Text may spill into its padding until it is this near to a clip.
const CLEARANCE: f32 = 4.0;
/// In ems. An ellipsis would leave too little to read in a narrower box.
const NARROW: f32 = 4.0;

/// A text with its shaped and wrapped forms. Places are in the logical pixels of its box.
#[derive(Default)]
pub struct TextBlock {
    pub(crate) text: SmolStr,
    pub(crate) spans: Box<[TextSpan]>,
    pub(crate) marks: Option<Box<TextMarks>>,
    /// Grows whenever a character moves.
    pub(crate) revision: u32,
    shaped: Option<Box<ShapedText>>,
    /// The box of the lines.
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
        block.arrange(Rect::from_origin_size(Vec2::X * left, Vec2::X * needed), 0.0, fonts);
        block
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The parts that have a style of their own.
    pub fn spans(&self) -> &[TextSpan] {
        &self.spans
    }

    /// The caret and selection, if the text can have them.
    pub fn marks(&self) -> Option<&TextMarks> {
        self.marks.as_deref()
    }

    /// Whether it is kept on one line that scrolls sideways.
    pub fn is_one_line(&self) -> bool {
        self.marks().is_some_and(|marks| marks.one_line)
    }

    /// Whether it has been broken into lines since it last changed.
    pub fn is_arranged(&self) -> bool {
        !self.lines().is_empty()
    }

    /// Forgets the shaped text.
    pub(crate) fn invalidate(&mut self) {
        self.shaped = None;
    }

    /// Whether part of it is blank until the installed fonts are known.
    pub(crate) fn awaits_fonts(&self) -> bool {
        self.shaped.as_ref().is_some_and(|shaped| shaped.is_provisional)
    }

    /// The style that it is shaped in, in a box that has this one.
    fn used_style(&self, style: &TextStyle) -> TextStyle {
        if self.is_one_line() { TextStyle { wrap: false, max_lines: 0, ..*style } } else { *style }
    }

    /// The shaped text, if it was shaped for `style`.
    pub(crate) fn shaped_for(&self, style: &TextStyle) -> Option<&ShapedText> {
        self.shaped.as_deref().filter(|shaped| shaped.style == self.used_style(style))
    }

    /// Shapes the text, and leaves the result to the caller.
    pub(crate) fn shape_anew(&self, style: &TextStyle, fonts: &Fonts) -> Box<ShapedText> {
        let text = if self.is_one_line() { on_one_line(&self.text) } else { self.text.as_str().into() };
        Box::new(ShapedText::new(&text, &self.spans, self.used_style(style), fonts))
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

    /// Breaks the shaped text into lines for the content box `area`, leaving the fraction `above`
    /// of the spare height above them.
    pub(crate) fn arrange(&mut self, area: Rect, above: f32, fonts: &Fonts) {
        let Some(shaped) = &mut self.shaped else { return };
        let width = shaped.wrap_width(area.width());
        let rewraps = std::mem::replace(&mut shaped.wrapped_to, width) != width;
        if rewraps {
            let (mut fonts, mut bottom) = (fonts.lock(), 0.0);
            let lines = shaped.wrap(width).map(|line| {
                let (height, baseline) = shaped.metrics(&line);
                bottom += height;
                Line::new(
                    &shaped.paragraphs[line.paragraph as usize],
                    line,
                    bottom - height..bottom,
                    baseline,
                    &mut fonts,
                )
            });
            shaped.lines = lines.collect();
        }
        let height = shaped.lines.last().map_or(0.0, |line| line.y.end);
        let top = area.min.y + (area.height() - height) * above;
        let before = (self.area, self.scroll);
        self.area = Rect::new(area.min.with_y(top), area.max.with_y(top + height));
        self.scroll = self.scroll_to_caret();
        self.revision = self.revision.wrapping_add(u32::from(rewraps || before != (self.area, self.scroll)));
    }

    /// Ends with an ellipsis each line that its own `clip`, or one around it, would cut. Only what is drawn changes:
    /// carets and screen readers still find the whole line.
    pub(crate) fn shorten(&mut self, clip: Option<Rect>, fonts: &Fonts) {
        // A hint has a caret too, but is not what is being edited.
        let is_edited = |marks: &TextMarks| {
            (marks.caret.is_some() && marks.text_color.is_none()) || !marks.selection.is_empty()
        };
        if self.marks().is_some_and(is_edited) {
            return self
                .shaped
                .iter_mut()
                .flat_map(|shaped| &mut shaped.lines)
                .for_each(|line| line.shortened = None);
        }
        let clip = if self.is_one_line() { Some(self.area) } else { clip };
        for index in 0..self.lines().len() {
            let room = clip.and_then(|clip| self.room_if_cut(&self.lines()[index], clip));
            let in_box = room.and_then(|room| self.shortened(index, room, fonts));
            let whole = self.line_box(in_box.as_ref().unwrap_or(&self.lines()[index]));
            let in_view = self.shortened_to_view(index, whole, fonts);
            if let Some(shaped) = &mut self.shaped {
                shaped.lines[index].shortened =
                    (in_box.is_some() || in_view.is_some()).then(|| Box::new(Shortened { in_box, in_view }));
            }
        }
    }

    /// Says whether that changed.
    pub(crate) fn set_in_view(&mut self, stretch: Option<Range<f32>>) -> bool {
        let Some(shaped) = &mut self.shaped else { return false };
        std::mem::replace(&mut shaped.in_view, stretch.unwrap_or(UNCUT)) != shaped.in_view
    }

    /// What fits of a line that takes up `whole`, and its left end, if a clip around the box would cut it.
    fn shortened_to_view(&mut self, index: usize, whole: Rect, fonts: &Fonts) -> Option<(Line, f32)> {
        let seen = self.shaped.as_ref()?.in_view.clone();
        if seen.start <= whole.min.x && seen.end >= whole.max.x {
            return None;
        }
        let left = if seen.start > whole.min.x { seen.start + CLEARANCE } else { whole.min.x };
        let right = if seen.end < whole.max.x { seen.end - CLEARANCE } else { whole.max.x };
        let line = self.shortened(index, right - left, fonts)?;
        let x = if seen.end < whole.max.x { left } else { right - line.wrapped.width };
        Some((line, x))
    }

    /// The width to shorten a line to, if it has to be.
    fn room_if_cut(&self, line: &Line, clip: Rect) -> Option<f32> {
        let style = self.shaped.as_ref()?.style;
        let (whole, area) = (self.line_box(line), self.area);
        let is_narrow = area.width() < NARROW * style.size;
        let paddings = [area.min.x - clip.min.x, clip.max.x - area.max.x];
        let clear = paddings.map(|padding| (padding - CLEARANCE).max(0.0));
        let [left, right] = if is_narrow { paddings } else { clear }.map(|spill| spill + WRAP_TOLERANCE);
        let fits = whole.min.x >= area.min.x - left && whole.max.x <= area.max.x + right;
        let spill = if is_narrow && style.align == TextAlign::Center { clear[0].min(clear[1]) } else { 0.0 };
        (!(fits || style.wrap || style.max_lines > 0)).then_some(area.width() + 2.0 * spill)
    }

    fn shortened(&mut self, index: usize, room: f32, fonts: &Fonts) -> Option<Line> {
        let is_one_line = self.is_one_line();
        let (shaped, mut fonts) = (self.shaped.as_mut()?, fonts.lock());
        let line = &shaped.lines[index];
        let paragraph = &mut shaped.paragraphs[line.wrapped.paragraph as usize];
        // Most text is never cut, so the ellipsis is not shaped until now.
        if paragraph.ellipsis.is_none() {
            let text = if is_one_line { on_one_line(&self.text) } else { self.text.as_str().into() };
            let style = TextStyle { max_lines: 1, ..shaped.style };
            let mut shaper =
                Shaper { fonts: &mut fonts, text: &text, spans: &self.spans, style, is_provisional: false };
            *paragraph = shaper.paragraph(paragraph.bytes.clone());
        }
        let cut = wrap::shortened(paragraph, &line.wrapped, room);
        let mut line = Line::new(paragraph, cut, line.y.clone(), line.baseline, &mut fonts);
        // Not even the ellipsis fits.
        if line.wrapped.width > room + CLEARANCE {
            line.runs.clear();
        }
        Some(line)
    }

    fn scroll_to_caret(&self) -> f32 {
        let Some(line) = self.lines().first().filter(|_| self.is_one_line()) else { return 0.0 };
        let most = (line.wrapped.width - self.area.width()).max(0.0);
        match self.caret() {
            Some(caret) => {
                let x = caret.min.x - self.line_box(line).min.x;
                self.scroll.max(x - self.area.width()).min(x).clamp(0.0, most)
            }
            None if self.is_line_right_to_left(line) => most,
            None => 0.0,
        }
    }

    pub(super) fn lines(&self) -> &[Line] {
        self.shaped.as_ref().map_or(&[], |shaped| &shaped.lines)
    }

    pub(super) fn wraps(&self) -> bool {
        self.shaped.as_ref().is_some_and(|shaped| shaped.style.wrap)
    }

    fn paragraph_of(&self, line: &Line) -> Option<&Paragraph> {
        self.shaped.as_ref()?.paragraphs.get(line.wrapped.paragraph as usize)
    }

    pub(super) fn is_line_right_to_left(&self, line: &Line) -> bool {
        self.paragraph_of(line).is_some_and(|paragraph| paragraph.level.is_rtl())
    }

    pub(super) fn line_box(&self, line: &Line) -> Rect {
        let style = self.shaped.as_ref().map(|shaped| shaped.style).unwrap_or_default();
        let (is_right_to_left, spare) =
            (self.is_line_right_to_left(line), self.area.width() - line.wrapped.width);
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
        Rect::from_origin_size(origin, Vec2::new(line.wrapped.width, line.y.end - line.y.start))
    }

    pub(super) fn cells(&self, line: &Line) -> Vec<Cell> {
        let cells = |paragraph| line.cells(paragraph, &self.text, self.line_box(line).min.x);
        self.paragraph_of(line).map(cells).unwrap_or_default()
    }

    /// The glyphs, each run with the left end of its line's baseline. An excerpt has no clips around it.
    pub fn runs(&self, is_excerpt: bool) -> impl Iterator<Item = (Vec2, &Arc<GlyphRun>)> {
        self.lines().iter().flat_map(move |line| {
            let (line, left) = match line.shortened.as_deref() {
                Some(Shortened { in_view: Some((line, left)), .. }) if !is_excerpt => (line, Some(*left)),
                Some(Shortened { in_box: Some(line), .. }) => (line, None),
                _ => (line, None),
            };
            let corner = self.line_box(line).min;
            let origin = Vec2::new(left.unwrap_or(corner.x), corner.y + line.baseline);
            line.runs.iter().map(move |run| (origin, run))
        })
    }
}
