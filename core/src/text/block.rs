use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::families::DEFAULT_FAMILY;
use super::fonts::Fonts;
use super::lines::{Cell, GlyphRun, Line, Shortened};
use super::marks::TextMarks;
use super::paragraph::{Paragraph, Shaper};
use super::style::{TextAlign, TextSpan, TextStyle};
use super::wrap::{self, WRAP_TOLERANCE, Wrapped};
use crate::geometry::Rect;

/// Text may spill into its padding until it is this near to a clip.
const CLEARANCE: f32 = 4.0;
/// In ems. An ellipsis would leave too little to read in a narrower box.
const NARROW: f32 = 4.0;
const UNCUT: Range<f32> = f32::NEG_INFINITY..f32::INFINITY;

/// A text with its shaped and wrapped forms. Places are in the logical pixels of its box.
#[derive(Default)]
pub struct TextBlock {
    pub(crate) text: SmolStr,
    pub(crate) spans: Box<[TextSpan]>,
    pub(crate) marks: Option<Box<TextMarks>>,
    /// Grows whenever a character moves.
    pub(crate) revision: u32,
    shaped: Option<Box<Shaped>>,
    /// The box of the lines.
    pub(super) area: Rect,
    /// How far a one-line editor's text is moved left.
    pub(super) scroll: f32,
}

struct Shaped {
    style: TextStyle,
    paragraphs: SmallVec<[Paragraph; 1]>,
    /// The ascent less the descent of the style's own font. Other fonts never move the baseline.
    rise: f32,
    is_provisional: bool,
    /// The size when no line wraps.
    unwrapped: Vec2,
    /// NaN until it is needed.
    narrowest: f32,
    lines: SmallVec<[Line; 1]>,
    /// The width that `lines` were wrapped to; infinite if they did not need it, and NaN before there are any.
    wrapped_to: f32,
    /// The stretch that the clips around its box leave.
    in_view: Range<f32>,
}

fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{1c}'..='\u{1e}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// The bytes of each paragraph.
fn paragraphs(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let rest = &text[start..];
        let found = rest.char_indices().find(|&(_, c)| is_line_break(c));
        next = found
            .map(|(end, c)| start + end + if rest[end..].starts_with("\r\n") { 2 } else { c.len_utf8() });
        Some(start..start + found.map_or(rest.len(), |(end, _)| end))
    })
}

/// Breaks become spaces. Every byte keeps its offset.
fn on_one_line(text: &str) -> Cow<'_, str> {
    if !text.contains(is_line_break) {
        return text.into();
    }
    let space = |c: char| [" ", "\u{a0}", "\u{2005}"][c.len_utf8() - 1];
    let parts = text.split_inclusive(is_line_break);
    parts
        .flat_map(|part| match part.chars().next_back().filter(|&c| is_line_break(c)) {
            Some(c) => [&part[..part.len() - c.len_utf8()], space(c)],
            None => [part, ""],
        })
        .collect::<String>()
        .into()
}

impl Shaped {
    fn wrap(&self, width: f32) -> impl Iterator<Item = Wrapped> {
        wrap::lines(&self.paragraphs, width, self.style.wrap, self.style.max_lines.into())
    }

    /// The height of a line, and from its top to its baseline, with the glyphs centred in that height.
    fn metrics(&self, line: &Wrapped) -> (f32, f32) {
        let style = TextStyle { size: self.style.size.max(line.font_size), ..self.style };
        (style.line_advance(), ((style.line_advance() + self.rise * style.size) * 32.0).round() / 64.0)
    }

    fn extent(&self, width: f32) -> Vec2 {
        self.wrap(width).fold(Vec2::ZERO, |size, line| {
            Vec2::new(size.x.max(line.width.ceil()), size.y + self.metrics(&line).0)
        })
    }

    /// The width to break or cut lines at in a box this wide; infinite if none need it.
    fn wrap_width(&self, width: f32) -> f32 {
        let yields = self.style.wrap || self.style.max_lines > 0;
        if yields && width + WRAP_TOLERANCE < self.unwrapped.x { width.max(0.0) } else { f32::INFINITY }
    }

    fn narrowest(&mut self) -> f32 {
        if self.narrowest.is_nan() {
            self.narrowest = match self.paragraphs.first().and_then(|first| first.ellipsis.as_ref()) {
                Some(ellipsis) if self.style.max_lines > 0 => ellipsis.advance.ceil().min(self.unwrapped.x),
                _ => wrap::longest_word(&self.paragraphs).ceil(),
            };
        }
        self.narrowest
    }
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
        block.shape(style, fonts);
        let grows = !(style.wrap || block.is_one_line());
        let needed = if grows { block.fit_width(width).max(width) } else { width };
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
    #[doc(hidden)]
    pub fn is_arranged(&self) -> bool {
        !self.lines().is_empty()
    }

    /// Forgets the shaped text.
    #[doc(hidden)]
    pub fn invalidate(&mut self) {
        self.shaped = None;
    }

    /// Whether part of it is blank until the installed fonts are known.
    pub(crate) fn awaits_fonts(&self) -> bool {
        self.shaped.as_ref().is_some_and(|shaped| shaped.is_provisional)
    }

    /// Shapes the text in `style` unless that is done, and says whether it had to.
    #[doc(hidden)]
    pub fn shape(&mut self, style: &TextStyle, fonts: &Fonts) -> bool {
        let style =
            if self.is_one_line() { TextStyle { wrap: false, max_lines: 0, ..*style } } else { *style };
        if self.shaped.as_ref().is_some_and(|shaped| shaped.style == style) {
            return false;
        }
        let text = if self.is_one_line() { on_one_line(&self.text) } else { self.text.as_str().into() };
        let mut fonts = fonts.lock();
        let mut shaper =
            Shaper { fonts: &mut fonts, text: &text, spans: &self.spans, style, is_provisional: false };
        // One paragraph past the limit is enough to know that the text goes on.
        let most = if style.max_lines > 0 { usize::from(style.max_lines) + 1 } else { usize::MAX };
        let paragraphs = paragraphs(&text).take(most).map(|bytes| shaper.paragraph(bytes)).collect();
        let family = shaper.family(&style).unwrap_or(DEFAULT_FAMILY);
        let mut shaped = Shaped {
            style,
            paragraphs,
            is_provisional: shaper.is_provisional,
            rise: fonts.families.list[family].rise(),
            unwrapped: Vec2::ZERO,
            narrowest: f32::NAN,
            lines: SmallVec::new(),
            wrapped_to: f32::NAN,
            in_view: self.shaped.as_ref().map_or(UNCUT, |shaped| shaped.in_view.clone()),
        };
        shaped.unwrapped = shaped.extent(f32::INFINITY);
        self.shaped = Some(Box::new(shaped));
        true
    }

    /// The width that the shaped text takes when `available` is on offer, like CSS's `fit-content`.
    #[doc(hidden)]
    pub fn fit_width(&mut self, available: f32) -> f32 {
        let Some(shaped) = &mut self.shaped else { return 0.0 };
        if shaped.wrap_width(available).is_infinite() {
            shaped.unwrapped.x
        } else {
            available.max(shaped.narrowest())
        }
    }

    /// The height of the shaped text at this width.
    #[doc(hidden)]
    pub fn height_at(&self, width: f32) -> f32 {
        let Some(shaped) = &self.shaped else { return 0.0 };
        let width = shaped.wrap_width(width);
        if width.is_finite() { shaped.extent(width).y } else { shaped.unwrapped.y }
    }

    /// From the top of the shaped text to its first baseline, at this width.
    #[doc(hidden)]
    pub fn first_baseline(&self, width: f32) -> f32 {
        let first = |shaped: &Shaped| Some(shaped.metrics(&shaped.wrap(shaped.wrap_width(width)).next()?).1);
        self.shaped.as_deref().and_then(first).unwrap_or(0.0)
    }

    /// Breaks the shaped text into lines for the content box `area`, leaving the fraction `above`
    /// of the spare height above them.
    #[doc(hidden)]
    pub fn arrange(&mut self, area: Rect, above: f32, fonts: &Fonts) {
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
    #[doc(hidden)]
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
