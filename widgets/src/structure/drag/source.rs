use tilepane_core::style::Cursor;
use tilepane_core::{Element, Interactive, Painted, Response, Shown, Styled, Ui};

use super::parts::{LIFTED, preview_card};
use crate::Themed;

/// A box that can be dragged to a target. Made by [`drag_source`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct DragSource<T> {
    element: Element,
    payload: T,
}

crate::styled!(DragSource<T>, T);

/// A column that carries `payload` to a [`drop_zone`](crate::drop_zone) for its type.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::{drag_source, label};
/// struct FileId(u64);
///
/// fn file(id: u64, name: &str, ui: &mut Ui) {
///     drag_source(FileId(id)).show(ui, |ui| label(name).show(ui));
/// }
/// ```
pub fn drag_source<T: 'static>(payload: T) -> DragSource<T> {
    DragSource { element: Element::new(), payload }
}

impl<T: 'static> DragSource<T> {
    /// Declares the source. During a drag `content` is called a second time, for the preview.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, mut content: impl FnMut(&mut Ui) -> R) -> Response {
        let card = preview_card(&ui.theme());
        self.lift(ui, |ui| {
            content(ui);
            ui.drag_preview(card, content);
        })
    }

    /// Like [`show`](Self::show), with a preview of your own, which is shown without a card.
    #[track_caller]
    pub fn show_with_preview<R: Shown, P: Shown>(
        self,
        ui: &mut Ui,
        content: impl FnOnce(&mut Ui) -> R,
        preview: impl FnOnce(&mut Ui) -> P,
    ) -> Response {
        self.lift(ui, |ui| {
            content(ui);
            ui.drag_preview(Element::new(), preview);
        })
    }

    #[track_caller]
    fn lift(self, ui: &mut Ui, content: impl FnOnce(&mut Ui)) -> Response {
        let Self { element, payload } = self;
        let element =
            element.defaults(|e| e.drag_source().cursor(Cursor::Grab).pressed(|s| s.opacity(LIFTED)));
        element.show(ui, |ui| {
            if ui.response().drag_started() {
                ui.start_drag(payload);
            }
            content(ui);
        })
    }
}
