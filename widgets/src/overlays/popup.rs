use tilepane_core::geometry::{Axis, Rect};
use tilepane_core::style::{Role, Side};
use tilepane_core::{Element, Interactive, Response, Shown, Styled, Ui};

use crate::Themed;
use crate::overlays::overlay::surface;

/// A panel that floats beside a widget. Made by [`popup`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct Popup {
    element: Element,
    anchor: Response,
    side: Side,
    part: Option<Rect>,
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
    Popup { element: Element::new(), anchor: *anchor, side: Side::Below, part: None }
}

impl Popup {
    /// Sets the side of the anchor that it prefers.
    pub fn side(self, side: Side) -> Self {
        Self { side, ..self }
    }

    /// Places it by a part of its anchor, such as an input's caret. `part` is given from the anchor's corner.
    pub fn beside(self, part: Rect) -> Self {
        Self { part: Some(part), ..self }
    }

    fn into_element(self, ui: &mut Ui) -> Element {
        let theme = ui.theme();
        let anchored = match self.part {
            None => self.element.anchored(&self.anchor, self.side, 6, false),
            Some(part) => {
                let (point, half) = match self.side {
                    Side::Above | Side::Below => (part.center().with_x(part.min.x), part.height() / 2.0),
                    _ => (part.center().with_y(part.min.y), part.width() / 2.0),
                };
                self.element.anchored(&self.anchor, self.side, half + 4.0, false).anchor_point(point)
            }
        };
        anchored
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
