use tilepane_core::geometry::Axis;
use tilepane_core::style::{Role, Side};
use tilepane_core::{Element, Interactive, Painted, Response, Shown, Styled, Typeset, Ui};

use crate::Themed;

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
        self.element.anchored(&self.anchor, self.side, 6, false).defaults(|e| {
            let panel =
                e.role(Role::Popup).scrolling(&[Axis::Y]).yielding().padding(6).radius(theme.radius.panel);
            panel
                .background(theme.raised)
                .border(1, theme.border)
                .shadow(0, 8, 24, theme.shadow)
                .color(theme.text)
        })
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

/// The bubble that a host shows for [`Interactive::tooltip`].
pub fn tooltip(ui: &mut Ui, anchor: &Response, text: &str) {
    let theme = ui.theme();
    let bubble = Element::new().anchored(anchor, Side::Below, 6, true).role(Role::Tooltip).ignores_pointer();
    let bubble = bubble.max_width(320).padding_x(8).padding_y(4).radius(theme.radius.control).shadow(
        0,
        2,
        8,
        theme.shadow,
    );
    bubble
        .background(theme.text)
        .color(theme.surface)
        .font_size(theme.font.caption)
        .show(ui, |ui| ui.set_text(text));
}
