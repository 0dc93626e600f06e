use tilepane_core::geometry::Axis;
use tilepane_core::style::{Role, Side};
use tilepane_core::text::TextAlign;
use tilepane_core::tree::Dismissal;
use tilepane_core::{Element, Interactive, Painted, Response, Shown, Styled, Typeset, Ui};

use crate::{Theme, Themed};

/// A panel that floats beside a widget. Made by [`popup`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct Popup {
    element: Element,
    anchor: Response,
    side: Side,
}

crate::styled!(Popup);

/// A column that floats under `anchor`, above everything else and outside any clip.
///
/// It follows its anchor, goes to the other side if it has to, and scrolls if it is taller than the
/// window. Show it for as long as it is open, and close it when it is [`dismissed`](Response::dismissed).
///
/// ```
/// # use tilepane_core::{Styled, Ui};
/// # use tilepane_widgets::prelude::*;
/// fn help(is_open: &mut bool, ui: &mut Ui) {
///     let anchor = button("Help").show(ui);
///     *is_open ^= anchor.clicked();
///     if *is_open {
///         let panel = popup(&anchor).padding(12).show(ui, |ui| label("Drag a file here").show(ui));
///         *is_open = !panel.dismissed();
///     }
/// }
/// ```
pub fn popup(anchor: &Response) -> Popup {
    Popup { element: Element::new(), anchor: *anchor, side: Side::Below }
}

impl Popup {
    /// Sets the side of the anchor that it prefers.
    pub fn side(self, side: Side) -> Self {
        Self { side, ..self }
    }

    fn into_element(self, ui: &mut Ui) -> Element {
        let theme = ui.theme();
        self.element
            .anchored(&self.anchor, self.side, 6, false)
            .defaults(|e| surface(e, &theme).role(Role::Popup).scrolling(&[Axis::Y]).yielding().padding(6))
    }

    /// Declares the popup with its content.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> Response {
        self.into_element(ui).show(ui, content)
    }

    /// Like [`show`](Self::show), but returns what `content` returns.
    #[track_caller]
    pub fn show_with<R>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
        self.into_element(ui).show_with(ui, content)
    }
}

/// The look of a floating panel. Its text does not take after the widget that it is declared in.
pub(crate) fn surface(element: Element, theme: &Theme) -> Element {
    let edge = if theme.is_dark { theme.control_border } else { theme.border };
    let panel = element.background(theme.raised).border(1, edge).radius(theme.radius.panel);
    let panel = panel.shadow(0, 8, 24, theme.shadow).color(theme.text).font_size(theme.font.body);
    panel.font_weight(400).italic(false).text_wrap(true).max_lines(0).text_align(TextAlign::Start)
}

/// Of one item or option.
pub(crate) fn row_height(theme: &Theme) -> f32 {
    (theme.font.body + 2.0 * theme.space.small).round()
}

/// The bubble that a host shows for [`Interactive::tooltip`].
pub fn tooltip(ui: &mut Ui, anchor: &Response, text: &str) {
    let theme = ui.theme();
    let bubble = Element::new().anchored(anchor, Side::Below, 6, true).role(Role::Tooltip).ignores_pointer();
    let bubble = bubble
        .dismissal(Dismissal::Never)
        .max_width(320)
        .padding_x(8)
        .padding_y(4)
        .radius(theme.radius.control)
        .shadow(0, 2, 8, theme.shadow);
    bubble
        .background(theme.text)
        .color(theme.surface)
        .font_size(theme.font.caption)
        .show(ui, |ui| ui.set_text(text));
}
