use std::ops::Range;

use tilepane_core::geometry::Rect;
use tilepane_core::style::{BehaviorFlags, Cursor, Role};
use tilepane_core::text::{SpanStyle, TextSpan};
use tilepane_core::{Element, Interactive, Painted, Response, Styled, Ui};

use crate::text::span::Span;
use crate::{Theme, Themed};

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
    /// Adds a [`span`](crate::span), or plain text.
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
        self.element.when(self.is_selectable, Interactive::selectable).show(ui, |ui| {
            // Links are boxes over the text, placed from the corner that it starts at.
            Element::new().relative().show(ui, |ui| {
                let mut document = ui.state::<Document>();
                document.text.clear();
                document.spans.clear();
                document.links.clear();
                write(&mut Writer { ui, document: &mut document, theme: &theme });
                let text = Element::new().role(Role::Label).when(self.is_selectable, Interactive::selectable);
                text.show(ui, |ui| document.show(ui))
            })
        })
    }
}

impl Document {
    fn show(&mut self, ui: &mut Ui) {
        ui.set_rich_text(&self.text, &self.spans, None);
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
