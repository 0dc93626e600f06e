//! What a program says about the look of one line.

use std::borrow::Cow;
use std::ops::Range;

use tilepane_core::Color;
use tilepane_core::text::{SpanStyle, TextSpan};

use crate::text::text_input::Buffer;

/// One change to the style of some text.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    Color(Color),
    Background(Color),
    Bold,
    Italic,
    Underline,
    Strikethrough,
}

impl Mark {
    fn apply(self, style: &mut SpanStyle) {
        match self {
            Self::Color(color) => style.color = Some(color),
            Self::Background(color) => style.background = color,
            Self::Bold => style.weight = Some(700),
            Self::Italic => style.italic = Some(true),
            Self::Underline => style.underline = true,
            Self::Strikethrough => style.strikethrough = true,
        }
    }

    /// Changes the style of these bytes, and leaves the rest of it as the spans have it.
    pub(super) fn lay_over(self, spans: &mut Vec<TextSpan>, bytes: Range<usize>) {
        if bytes.is_empty() {
            return;
        }
        let touched = spans.partition_point(|span| span.range.end <= bytes.start)
            ..spans.partition_point(|span| span.range.start < bytes.end);
        let (mut parts, mut next) = (Vec::new(), bytes.start);
        let mut add = |range: Range<usize>, mut style: SpanStyle, is_marked: bool| {
            if is_marked {
                self.apply(&mut style);
            }
            parts.extend((!range.is_empty()).then_some(TextSpan { range, style }));
        };
        for TextSpan { range, style } in &spans[touched.clone()] {
            add(range.start..bytes.start, *style, false);
            add(next..range.start, SpanStyle::default(), true);
            next = range.end.min(bytes.end);
            add(range.start.max(bytes.start)..next, *style, true);
            add(next..range.end, *style, false);
        }
        add(next..bytes.end, SpanStyle::default(), true);
        spans.splice(touched, parts);
    }
}

/// A line in view, to be given colours. See [`CodeEditor::style_lines`](crate::CodeEditor::style_lines).
///
/// Ranges are bytes of the line's own text. They may overlap, and each method changes only what it names, so the
/// highlighter's colours show on a program's background.
pub struct CodeLine<'a> {
    pub(super) text: &'a Buffer,
    pub(super) index: usize,
    pub(super) bytes: Range<usize>,
    pub(super) background: Option<Color>,
    /// In bytes of the whole text.
    pub(super) marks: &'a mut Vec<(Range<usize>, Mark)>,
}

impl<'a> CodeLine<'a> {
    /// Which line it is, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Where it lies in the whole text, without its line break.
    pub fn range(&self) -> Range<usize> {
        self.bytes.clone()
    }

    /// Its text, without its line break.
    pub fn text(&self) -> Cow<'a, str> {
        self.text.get(self.range())
    }

    /// Fills the whole line, across the editor and its gutter.
    pub fn background(&mut self, color: Color) -> &mut Self {
        self.background = Some(color);
        self
    }

    fn mark(&mut self, range: Range<usize>, mark: Mark) -> &mut Self {
        let [start, end] =
            [range.start, range.end].map(|offset| self.bytes.start + offset.min(self.bytes.len()));
        self.marks.extend((start < end).then(|| (self.text.floor(start)..self.text.ceil(end), mark)));
        self
    }

    /// Sets the colour of some of the text.
    pub fn color(&mut self, range: Range<usize>, color: Color) -> &mut Self {
        self.mark(range, Mark::Color(color))
    }

    /// Sets the colour behind some of the text.
    pub fn highlight(&mut self, range: Range<usize>, color: Color) -> &mut Self {
        self.mark(range, Mark::Background(color))
    }

    /// Makes some of the text bold. The font should be as wide in bold, as a monospace one is.
    pub fn bold(&mut self, range: Range<usize>) -> &mut Self {
        self.mark(range, Mark::Bold)
    }

    /// Makes some of the text italic. The font should be as wide in italics, as a monospace one is.
    pub fn italic(&mut self, range: Range<usize>) -> &mut Self {
        self.mark(range, Mark::Italic)
    }

    /// Draws a line under some of the text.
    pub fn underline(&mut self, range: Range<usize>) -> &mut Self {
        self.mark(range, Mark::Underline)
    }

    /// Draws a line through some of the text.
    pub fn strikethrough(&mut self, range: Range<usize>) -> &mut Self {
        self.mark(range, Mark::Strikethrough)
    }
}
