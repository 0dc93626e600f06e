use std::ops::Range;

use tilepane_core::geometry::Rect;
use tilepane_core::style::{BehaviorFlags, Cursor, Role};
use tilepane_core::text::{SpanStyle, TextSpan};
use tilepane_core::{Element, Interactive, Painted, Response, Styled, Ui};

use crate::text::inline_widget;
use crate::text::span::Span;
use crate::{Theme, Themed};

/// What stands for a widget in the text.
pub(crate) const PLACEHOLDER: &str = "\u{fffc}";

/// Text in several styles, with links and widgets. Made by [`rich_text`].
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
    /// The bytes of each link and widget.
    parts: Vec<Range<usize>>,
    /// The box that shows the text, while that has any parts.
    tracker: Option<Response>,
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
        let span = span.into();
        span.bad.report(self.ui);
        self.push(&span.text, span.style);
        self
    }

    /// Adds a link, which is [`clicked`](Response::clicked) as a button is: by the pointer, by Enter, or by a
    /// screen reader.
    #[track_caller]
    pub fn link(&mut self, span: impl Into<Span>) -> Response {
        let (span, start, theme) = (span.into(), self.end(), self.theme);
        let color = if self.ui.is_disabled() {
            theme.disabled_text
        } else {
            span.style.color.unwrap_or(theme.accent)
        };
        let link = Element::new().name(&*span.text);
        self.add(span.color(color).underline());
        self.link_from(start, link)
    }

    /// Adds whatever `content` declares as one word, and returns what that returns.
    ///
    /// It has the size of its own layout, but is no wider than the text. Its first words stand on the line's
    /// baseline, or else its bottom edge does. A negative `margin_bottom` lowers one without words.
    ///
    /// ```
    /// # use tilepane_core::Ui;
    /// # use tilepane_widgets::prelude::*;
    /// fn notice(retries: &mut u32, ui: &mut Ui) {
    ///     rich_text().show(ui, |text| {
    ///         text.add("The build ").widget(|ui| badge("failed").show(ui));
    ///         if text.add(" at noon. ").widget(|ui| button("Retry").show(ui)).clicked() {
    ///             *retries += 1;
    ///         }
    ///     });
    /// }
    /// ```
    #[track_caller]
    pub fn widget<R>(&mut self, content: impl FnOnce(&mut Ui) -> R) -> R {
        self.measured_widget(content).0
    }

    /// Also returns the width that the widget has when there is room.
    #[track_caller]
    pub(crate) fn measured_widget<R>(&mut self, content: impl FnOnce(&mut Ui) -> R) -> (R, f32) {
        let (start, place) = (self.end(), self.next_boxes().and_then(|boxes| boxes.first().copied()));
        let (result, blank, natural_width) = inline_widget::show(self.ui, place, content);
        let mut style = SpanStyle::default();
        style.inline_box = Some(blank);
        self.push(PLACEHOLDER, style);
        self.document.parts.push(start..self.end());
        (result, natural_width)
    }

    /// How many bytes have been added.
    pub(crate) fn end(&self) -> usize {
        self.document.text.len()
    }

    pub(crate) fn push(&mut self, text: &str, style: SpanStyle) {
        let start = self.end();
        self.document.text.push_str(text);
        if style != SpanStyle::default() && !text.is_empty() {
            self.document.spans.push(TextSpan { range: start..self.end(), style });
        }
    }

    /// Lays `link` over all that was added from the byte `start` on.
    #[track_caller]
    pub(crate) fn link_from(&mut self, start: usize, link: Element) -> Response {
        let (boxes, theme) = (self.next_boxes(), self.theme);
        // One that an ellipsis cuts off has no place for the focus to show.
        let takes_focus = boxes.is_none_or(|boxes| !boxes.is_empty());
        let mut boxes = boxes.unwrap_or_default().iter().map(|(bounds, _)| *bounds);
        let (first, others) = (boxes.next().unwrap_or_default(), boxes.collect::<Vec<_>>());
        self.document.parts.push(start..self.end());
        let link = link_box(link, theme, first)
            .role(Role::Link)
            .behavior(BehaviorFlags::READ_LAST)
            .cursor(Cursor::Pointer)
            .lend_states();
        link.clickable().when(takes_focus, Interactive::focusable).show(self.ui, |ui| {
            for other in others {
                link_box(Element::new(), theme, other.translated(-first.min)).show(ui, |_| ());
            }
        })
    }

    /// Where the next part was when the text was last laid out. One that wraps has several boxes.
    fn next_boxes(&self) -> Option<&[(Rect, f32)]> {
        self.ui.tracked_boxes(self.document.tracker.as_ref()?, self.document.parts.len())
    }
}

fn link_box(element: Element, theme: &Theme, bounds: Rect) -> Element {
    let placed =
        element.absolute().left(bounds.min.x).top(bounds.min.y).size(bounds.width(), bounds.height());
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
        let text = Element::new().role(Role::Label).when(self.is_selectable, Interactive::selectable);
        let element = self.element.when(self.is_selectable, Interactive::selectable);
        element.show(ui, |ui| show_written(ui, Element::new(), text, write))
    }
}

/// Declares what `write` adds as the content of `text`. Its links and widgets lie over it, from the corner of
/// `frame`, which must have no padding.
pub(crate) fn show_written(ui: &mut Ui, frame: Element, text: Element, write: impl FnOnce(&mut Writer)) {
    let theme = ui.theme();
    frame.relative().show(ui, |ui| {
        let mut document = ui.state::<Document>();
        document.text.clear();
        document.spans.clear();
        document.parts.clear();
        write(&mut Writer { ui, document: &mut document, theme: &theme });
        let has_parts = !document.parts.is_empty();
        let is_wordless = has_parts && document.text.split(PLACEHOLDER).all(|words| words.trim().is_empty());
        let text = text.when(is_wordless, Interactive::decorative).show(ui, |ui| {
            ui.set_rich_text(&document.text, &document.spans, None);
            if has_parts || document.tracker.is_some() {
                ui.track_text(&document.parts);
            }
        });
        document.tracker = has_parts.then_some(text);
    });
}
