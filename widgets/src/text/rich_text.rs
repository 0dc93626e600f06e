use std::fmt::Display;
use std::ops::Range;

use tilepane_core::geometry::Rect;
use tilepane_core::style::{BehaviorFlags, Cursor, Role};
use tilepane_core::text::{MONOSPACE, SpanStyle, TextSpan};
use tilepane_core::{
    BadNumber, Color, Element, Interactive, Painted, Response, Scalar, Styled, TextBuffer, Ui,
};

use crate::text::text_input::selectable;
use crate::{Theme, Themed};

/// Part of a [`rich_text`], with its own style. Made by [`span`].
#[must_use = "a span does nothing until it is added to a text"]
pub struct Span {
    text: TextBuffer,
    style: SpanStyle,
    bad: BadNumber,
}

/// Text in the style of what is around it, until its methods say otherwise.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::prelude::*;
/// fn hint(ui: &mut Ui) {
///     rich_text().show(ui, |text| {
///         text.add("Run ").add(span("cargo test").monospace().bold()).add(" first.");
///     });
/// }
/// ```
pub fn span(text: impl Display) -> Span {
    Span { text: TextBuffer::new(text), style: SpanStyle::default(), bad: BadNumber::default() }
}

impl<T: Display> From<T> for Span {
    fn from(text: T) -> Self {
        span(text)
    }
}

impl Span {
    fn with(mut self, change: impl FnOnce(&mut SpanStyle)) -> Self {
        change(&mut self.style);
        self
    }

    /// Makes it bold.
    pub fn bold(self) -> Self {
        self.font_weight(700)
    }

    /// Makes it italic.
    pub fn italic(self) -> Self {
        self.with(|style| style.italic = Some(true))
    }

    /// Uses the bundled font whose characters are all equally wide.
    pub fn monospace(self) -> Self {
        self.font_family(MONOSPACE)
    }

    /// Draws a line under it.
    pub fn underline(self) -> Self {
        self.with(|style| style.underline = true)
    }

    /// Draws a line through it.
    pub fn strikethrough(self) -> Self {
        self.with(|style| style.strikethrough = true)
    }

    /// Sets its weight, from 100 to 900.
    pub fn font_weight(mut self, weight: impl Scalar) -> Self {
        let weight = self.bad.check("font_weight", weight, BadNumber::UNSIGNED).map(|weight| weight as u16);
        self.with(|style| style.weight = weight.or(style.weight))
    }

    /// Sets its size in logical pixels. Its line grows to fit.
    pub fn font_size(mut self, size: impl Scalar) -> Self {
        let size = self.bad.check("font_size", size, f32::MIN_POSITIVE..=f32::MAX);
        self.with(|style| style.size = size.or(style.size))
    }

    /// Names its font.
    pub fn font_family(self, family: &'static str) -> Self {
        self.with(|style| style.family = Some(family))
    }

    /// Sets its colour.
    pub fn color(self, color: Color) -> Self {
        self.with(|style| style.color = Some(color))
    }

    /// Sets the colour behind it.
    pub fn background(self, color: Color) -> Self {
        self.with(|style| style.background = color)
    }
}

/// Text in several styles, with links. Made by [`rich_text`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct RichText {
    element: Element,
    is_selectable: bool,
}
crate::styled!(RichText);

/// Text that is written span by span, and wraps as one.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::{rich_text, span};
/// fn terms(shown: &mut bool, ui: &mut Ui) {
///     rich_text().show(ui, |text| {
///         text.add("You have ").add(span("not").bold()).add(" read the ");
///         *shown |= text.link("terms").clicked();
///     });
/// }
/// ```
pub fn rich_text() -> RichText {
    RichText { element: Element::new(), is_selectable: false }
}

#[derive(Default)]
struct Document {
    text: String,
    spans: Vec<TextSpan>,
    links: Vec<Range<usize>>,
    /// Where each link was when the text was last laid out. One that wraps has several boxes.
    link_boxes: Vec<Vec<Rect>>,
}

/// Collects the spans of a [`rich_text`].
pub struct Writer<'a, 'tree> {
    ui: &'a mut Ui<'tree>,
    document: &'a mut Document,
    theme: &'a Theme,
}

impl Writer<'_, '_> {
    /// Adds a [`span`], or plain text.
    #[track_caller]
    pub fn add(&mut self, span: impl Into<Span>) -> &mut Self {
        let (Span { text, style, bad }, Document { text: all, spans, .. }) =
            (span.into(), &mut *self.document);
        bad.report(self.ui);
        let start = all.len();
        all.push_str(&text);
        if style != SpanStyle::default() && start < all.len() {
            spans.push(TextSpan { range: start..all.len(), style });
        }
        self
    }

    /// Adds a link, which is [`clicked`](Response::clicked) as a button is: by the pointer, by Enter, or by a
    /// screen reader.
    #[track_caller]
    pub fn link(&mut self, span: impl Into<Span>) -> Response {
        let (span, start, theme) = (span.into(), self.document.text.len(), self.theme);
        let color = if self.ui.is_disabled() {
            theme.disabled_text
        } else {
            span.style.color.unwrap_or(theme.accent)
        };
        self.add(span.color(color).underline());
        let Document { text, links, link_boxes, .. } = &mut *self.document;
        let boxes = link_boxes.get(links.len()).map_or(&[][..], Vec::as_slice);
        links.push(start..text.len());
        let first = boxes.first().copied().unwrap_or_default();
        let link = link_box(theme, first)
            .role(Role::Link)
            .behavior(BehaviorFlags::READ_LAST)
            .name(&text[start..])
            .cursor(Cursor::Pointer)
            .lend_states();
        // One that an ellipsis cuts off has no place for the focus to show.
        link.clickable().when(!boxes.is_empty(), Interactive::focusable).show(self.ui, |ui| {
            for rest in boxes.iter().skip(1) {
                link_box(theme, rest.translated(-first.min)).show(ui, |_| ());
            }
        })
    }
}

fn link_box(theme: &Theme, bounds: Rect) -> Element {
    let placed =
        Element::new().absolute().left(bounds.min.x).top(bounds.min.y).size(bounds.width(), bounds.height());
    placed
        .radius(3)
        .hover(|s| s.background(theme.hover_tint))
        .pressed(|s| s.background(theme.pressed_tint))
        .keyboard_focused(|s| s.outline(2, 0, theme.accent))
}

impl RichText {
    /// Lets the user select the text with the pointer, and copy it.
    pub fn selectable(self) -> Self {
        Self { is_selectable: true, ..self }
    }

    /// Declares the text that `write` adds.
    #[track_caller]
    pub fn show(self, ui: &mut Ui, write: impl FnOnce(&mut Writer)) -> Response {
        let theme = ui.theme();
        self.element.show(ui, |ui| {
            // Links are boxes over the text, placed from the corner that it starts at.
            Element::new().relative().show(ui, |ui| {
                let mut document = ui.state::<Document>();
                document.text.clear();
                document.spans.clear();
                document.links.clear();
                write(&mut Writer { ui, document: &mut document, theme: &theme });
                let text =
                    Element::new().role(Role::Label).when(self.is_selectable, selectable::takes_selection);
                text.show(ui, |ui| document.show(ui, self.is_selectable))
            })
        })
    }
}

impl Document {
    fn show(&mut self, ui: &mut Ui, is_selectable: bool) {
        let marks = is_selectable.then(|| selectable::follow(ui, &self.text));
        ui.set_rich_text(&self.text, &self.spans, marks);
        if self.links.is_empty() {
            return;
        }
        // New text has no lines until it is laid out, and then the view runs again.
        let Some(layout) = ui.text_layout().filter(|layout| layout.is_arranged()) else { return };
        let boxes_of =
            |link: &Range<usize>| layout.boxes(link.clone()).into_iter().map(|(bounds, _)| bounds).collect();
        let boxes: Vec<Vec<Rect>> = self.links.iter().map(boxes_of).collect();
        if boxes != self.link_boxes {
            self.link_boxes = boxes;
            ui.rerun();
        }
    }
}
