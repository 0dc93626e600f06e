use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use cosmic_text::{Align, Hinting, LayoutLine, ShapeLine, Wrap};
use glam::Vec2;

use super::fonts::Fonts;
use super::lines::{TextLine, baseline};
use super::style::{TextAlign, TextStyle};
use crate::Color;
use crate::geometry::Rect;

/// Lets text that was measured at some width fit again after rounding errors in layout.
const WRAP_TOLERANCE: f32 = 0.05;

/// What an editor draws with its text. Offsets are bytes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextMarks {
    /// Where the caret blinks. The text scrolls sideways to keep it in view.
    pub caret: Option<usize>,
    /// The selected bytes.
    pub selection: Range<usize>,
    /// The colour behind them.
    pub selection_color: Color,
    /// Replaces the text's colour but not the caret's, as for a hint.
    pub text_color: Option<Color>,
}

/// The text of a node, with its shaped and wrapped forms.
#[derive(Default)]
pub struct TextBlock {
    pub(crate) text: String,
    pub(crate) marks: Option<Box<TextMarks>>,
    shaped: Option<Box<Shaped>>,
    /// Where the first line's box starts and how wide it is, in the node.
    area: Rect,
    /// How far an editor's text is moved left.
    scroll: f32,
}

struct Shaped {
    style: TextStyle,
    /// Each with the offset of its first byte.
    paragraphs: Vec<(usize, ShapeLine)>,
    /// The size and first baseline when no line wraps.
    unwrapped: (Vec2, f32),
    longest_word: Option<f32>,
    lines: Vec<Arc<TextLine>>,
    /// The width that `lines` were wrapped to; infinite if they did not need it.
    wrapped_to: Option<f32>,
}

fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{1c}'..='\u{1e}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// The paragraphs of `text`, each with the offset of its first byte.
fn paragraphs(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let rest = &text[start..];
        let found = rest.char_indices().find(|&(_, c)| is_line_break(c));
        next = found
            .map(|(end, c)| start + end + if rest[end..].starts_with("\r\n") { 2 } else { c.len_utf8() });
        Some((start, &rest[..found.map_or(rest.len(), |(end, _)| end)]))
    })
}

/// An editor shows one line, so breaks become spaces. Every byte keeps its offset.
fn on_one_line(text: &str) -> Cow<'_, str> {
    if !text.contains(is_line_break) {
        return text.into();
    }
    let spaced = |c: char| std::iter::repeat_n(' ', c.len_utf8());
    text.chars()
        .fold(String::new(), |mut line, c| {
            if is_line_break(c) {
                line.extend(spaced(c))
            } else {
                line.push(c)
            }
            line
        })
        .into()
}

impl Shaped {
    fn break_lines(&self, width: f32, wrap: Wrap) -> impl Iterator<Item = (usize, bool, LayoutLine)> {
        let (width, wrap) =
            if width.is_finite() { (Some(width + WRAP_TOLERANCE), wrap) } else { (None, Wrap::None) };
        self.paragraphs.iter().flat_map(move |(start, paragraph)| {
            let lines =
                paragraph.layout(self.style.size, width, wrap, Some(Align::Left), None, Hinting::Disabled);
            lines.into_iter().map(|line| (*start, paragraph.rtl, line))
        })
    }

    /// The size, and the first baseline.
    fn extent(&self, width: f32, wrap: Wrap) -> (Vec2, f32) {
        let (mut size, mut first_baseline) = (Vec2::ZERO, None);
        for (_, _, line) in self.break_lines(width, wrap) {
            size = Vec2::new(size.x.max(line.w.ceil()), size.y + self.style.line_advance());
            first_baseline.get_or_insert_with(|| baseline(&line, &self.style));
        }
        (size, first_baseline.unwrap_or_default())
    }

    /// The width to break lines at in a box this wide; infinite if none need breaking.
    fn wrap_width(&self, width: f32) -> f32 {
        if self.style.wrap && width + WRAP_TOLERANCE < self.unwrapped.0.x {
            width.max(0.0)
        } else {
            f32::INFINITY
        }
    }
}

impl TextBlock {
    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The caret and selection, if this is an editor's text.
    pub fn marks(&self) -> Option<&TextMarks> {
        self.marks.as_deref()
    }

    /// Forgets the shaped text.
    pub fn invalidate(&mut self) {
        self.shaped = None;
    }

    /// Shapes the text in `style` unless that is done, and says whether it had to.
    pub fn shape(&mut self, style: &TextStyle, fonts: &Fonts) -> bool {
        let style = TextStyle { wrap: style.wrap && self.marks.is_none(), ..*style };
        if self.shaped.as_ref().is_some_and(|shaped| shaped.style == style) {
            return false;
        }
        let text = if self.marks.is_some() { on_one_line(&self.text) } else { self.text.as_str().into() };
        let mut fonts = fonts.lock();
        let mut shaped = Shaped {
            style,
            paragraphs: paragraphs(&text)
                .map(|(start, paragraph)| (start, fonts.shape(paragraph, &style)))
                .collect(),
            unwrapped: Default::default(),
            longest_word: None,
            lines: Vec::new(),
            wrapped_to: None,
        };
        shaped.unwrapped = shaped.extent(f32::INFINITY, Wrap::None);
        self.shaped = Some(Box::new(shaped));
        true
    }

    /// The width that the shaped text takes when `available` is on offer, like CSS's `fit-content`.
    pub fn fit_width(&mut self, available: f32) -> f32 {
        let Some(shaped) = &mut self.shaped else { return 0.0 };
        if shaped.wrap_width(available).is_infinite() {
            return shaped.unwrapped.0.x;
        }
        let longest_word = shaped.longest_word.unwrap_or_else(|| shaped.extent(0.0, Wrap::Word).0.x);
        shaped.longest_word = Some(longest_word);
        available.max(longest_word)
    }

    /// The height of the shaped text at this width.
    pub fn height_at(&self, width: f32) -> f32 {
        let Some(shaped) = &self.shaped else { return 0.0 };
        let width = shaped.wrap_width(width);
        if width.is_finite() { shaped.extent(width, Wrap::WordOrGlyph).0.y } else { shaped.unwrapped.0.y }
    }

    /// From the top of the shaped text to its first baseline.
    pub fn first_baseline(&self) -> f32 {
        self.shaped.as_ref().map_or(0.0, |shaped| shaped.unwrapped.1)
    }

    /// Breaks the shaped text into lines for the content box `area`, leaving the fraction `above`
    /// of the spare height above them.
    pub fn arrange(&mut self, area: Rect, above: f32, fonts: &Fonts) {
        let Some(shaped) = &mut self.shaped else { return };
        let width = shaped.wrap_width(area.width());
        if shaped.wrapped_to != Some(width) {
            let mut fonts = fonts.lock();
            let lines = shaped.break_lines(width, Wrap::WordOrGlyph);
            let lines =
                lines.map(|(start, rtl, line)| TextLine::new(&line, start, rtl, &shaped.style, &mut fonts));
            shaped.lines = lines.map(Arc::new).collect();
            shaped.wrapped_to = Some(width);
        }
        let height = shaped.lines.len() as f32 * shaped.style.line_advance();
        let top = area.min.y + (area.height() - height) * above;
        self.area = Rect::new(area.min.with_y(top), area.max.with_y(top + height));

        let caret = self.marks.as_ref().and_then(|marks| marks.caret);
        self.scroll = match (caret, shaped.lines.first()) {
            (Some(caret), Some(line)) => {
                let x = line.x_of(&self.text, caret);
                self.scroll.max(x - area.width()).min(x).min(line.width - area.width()).max(0.0)
            }
            _ => 0.0,
        };
    }

    /// Each arranged line, with its box in the node.
    pub fn lines(&self) -> impl Iterator<Item = (Rect, &Arc<TextLine>)> {
        self.shaped.iter().flat_map(move |shaped| {
            let advance = shaped.style.line_advance();
            shaped.lines.iter().enumerate().map(move |(index, line)| {
                let before = match (shaped.style.align, line.right_to_left) {
                    (TextAlign::Center, _) => 0.5,
                    (TextAlign::Start, false) | (TextAlign::End, true) => 0.0,
                    (TextAlign::Start, true) | (TextAlign::End, false) => 1.0,
                };
                let spare = self.area.width() - line.width;
                // Text that would spill out of the start of its box is aligned to the start instead.
                let spills = spare < 0.0 && (self.marks.is_some() || spare * before < -self.area.min.x);
                let x = if spills { -self.scroll } else { spare * before };
                let origin = self.area.min + Vec2::new(x, index as f32 * advance);
                (Rect::from_origin_size(origin, Vec2::new(line.width, advance)), line)
            })
        })
    }

    /// The caret, as a box of no width in the node.
    pub fn caret(&self) -> Option<Rect> {
        let offset = self.marks.as_ref()?.caret?;
        let (rect, line) = self.lines().take_while(|(_, line)| line.start <= offset).last()?;
        let x = rect.min.x + line.x_of(&self.text, offset);
        Some(Rect::new(rect.min.with_x(x), rect.max.with_x(x)))
    }

    /// The boxes behind the selected text, in the node.
    pub fn selection(&self) -> impl Iterator<Item = Rect> {
        self.marks.iter().filter(|marks| !marks.selection.is_empty()).flat_map(move |marks| {
            self.lines().flat_map(move |(rect, line)| {
                let to_rect = move |span: Range<f32>| {
                    Rect::new(
                        rect.min.with_x(rect.min.x + span.start),
                        rect.max.with_x(rect.min.x + span.end),
                    )
                };
                line.spans(&self.text, &marks.selection).into_iter().map(to_rect)
            })
        })
    }

    /// The caret position nearest to a point in the node.
    pub fn offset_at(&self, point: Vec2) -> usize {
        let line = self.lines().find(|(rect, _)| point.y < rect.max.y).or_else(|| self.lines().last());
        line.map_or(0, |(rect, line)| line.offset_at(&self.text, point.x - rect.min.x))
    }
}
