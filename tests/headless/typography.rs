//! Font features, spacing, ellipses, hyphens and languages.

mod breaks;
mod ellipses;
mod everywhere;
mod features;
mod spans;
mod words;

use std::ops::Range;

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::text::{Caret, SpanStyle, TextBlock, TextSpan};

use crate::support::{window, with_world_fonts};

/// Some text, each part with its style.
#[derive(Clone, Default)]
struct Sample {
    text: String,
    spans: Vec<TextSpan>,
}

impl From<&str> for Sample {
    fn from(text: &str) -> Self {
        Self { text: text.into(), spans: Vec::new() }
    }
}

impl Sample {
    fn then(mut self, text: &str) -> Self {
        self.text += text;
        self
    }

    fn span(mut self, text: &str, change: impl FnOnce(&mut SpanStyle)) -> Self {
        let mut style = SpanStyle::default();
        change(&mut style);
        self.spans.push(TextSpan { range: self.text.len()..self.text.len() + text.len(), style });
        self.then(text)
    }

    fn red(self, text: &str) -> Self {
        self.span(text, |style| style.color = Some(Color::RED))
    }

    /// What `read` finds in its layout, and the size of its box.
    fn read<T>(&self, style: impl Fn(Element) -> Element, read: impl Fn(&TextBlock) -> T) -> (T, Vec2) {
        let app = window(None, |found, ui| {
            style(column().name("Text").align_self(Align::Start)).show(ui, |ui| {
                ui.set_rich_text(&self.text, &self.spans, None);
                *found = ui.text_layout().filter(|block| block.is_arranged()).map(&read);
            });
        });
        let mut app = with_fonts(app);
        let size = app.get("Text").rect().size();
        (app.state_mut().take().expect("the text should be laid out"), size)
    }

    /// The glyphs that have ink, each with its pen, in the order that they are seen in.
    fn glyphs(&self, style: impl Fn(Element) -> Element) -> Vec<(String, Vec2)> {
        let glyphs = |block: &TextBlock| {
            let mut all = Vec::new();
            for (origin, run) in block.runs(false) {
                let inked = run.glyphs.iter().filter(|glyph| glyph.ink.width() > 0.0);
                all.extend(inked.map(|glyph| (format!("{:?}", glyph.id), origin + glyph.position)));
            }
            all
        };
        self.read(style, glyphs).0
    }

    fn shapes(&self, style: impl Fn(Element) -> Element) -> Vec<String> {
        self.glyphs(style).into_iter().map(|(id, _)| id).collect()
    }

    fn size(&self, style: impl Fn(Element) -> Element) -> Vec2 {
        self.read(style, |_| ()).1
    }

    fn boxes(&self, bytes: Range<usize>, style: impl Fn(Element) -> Element) -> Vec<Rect> {
        self.read(style, |block| block.boxes(bytes.clone()).into_iter().map(|(rect, _)| rect).collect()).0
    }

    /// The exact width of its one line.
    fn width(&self, style: impl Fn(Element) -> Element) -> f32 {
        self.boxes(0..self.text.len(), style).into_iter().map(Rect::width).sum()
    }

    fn lines(&self, style: impl Fn(Element) -> Element) -> Vec<String> {
        let lines = |block: &TextBlock| {
            let mut all: Vec<_> =
                (0..self.text.len()).map(|at| block.line_around(Caret::before(at))).collect();
            all.dedup();
            all.into_iter().map(|bytes| self.text[bytes].to_owned()).collect()
        };
        self.read(style, lines).0
    }
}

fn sample(text: &str) -> Sample {
    text.into()
}

fn plain(element: Element) -> Element {
    element
}

fn with_fonts<S>(app: Harness<S>) -> Harness<S> {
    with_world_fonts(app).font(dejavu::sans::regular()).font(dejavu::sans_mono::regular())
}

#[track_caller]
fn assert_close(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 0.01, "{actual} is not {expected}");
}

#[track_caller]
fn assert_same_glyphs(actual: &[(String, Vec2)], expected: &[(String, Vec2)]) {
    let is_same = |(a, b): (&(String, Vec2), &(String, Vec2))| a.0 == b.0 && a.1.abs_diff_eq(b.1, 0.01);
    assert!(
        actual.len() == expected.len() && actual.iter().zip(expected).all(is_same),
        "{actual:?}\n{expected:?}"
    );
}
