use tilepane_core::style::Role;
use tilepane_core::{Element, Interactive, Painter, Response, Styled, Ui};

/// A box to draw shapes in. Made by [`canvas`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct Canvas {
    element: Element,
}

crate::styled!(Canvas);

/// A drawing, 300 by 150 pixels unless it is sized, stretched or grown.
///
/// ```
/// # use tilepane_core::{Color, Styled, Ui, shape};
/// # use tilepane_widgets::prelude::*;
/// fn dot(ui: &mut Ui) {
///     canvas().size(64, 64).show(ui, |painter| {
///         let middle = painter.size() / 2.0;
///         painter.fill(shape::circle(middle, 24), Color::RED);
///     });
/// }
/// ```
pub fn canvas() -> Canvas {
    Canvas { element: Element::new() }
}

impl Canvas {
    /// Declares the canvas, and runs `draw` at once.
    #[track_caller]
    pub fn show(self, ui: &mut Ui, draw: impl FnOnce(&mut Painter)) -> Response {
        let element = self.element.defaults(|e| usually_sized(e.role(Role::Canvas)));
        element.show(ui, |ui| ui.draw(draw))
    }
}

/// Gives a box whose content has no size of its own the size that CSS gives one.
pub(crate) fn usually_sized(element: Element) -> Element {
    element.natural_width(300).natural_height(150).min_width(0)
}
