use tilepane_core::{Color, Dropping, Element, Painted, Shown, Styled, Ui};

use super::parts::landing_area;
use crate::Themed;

/// A box that payloads of one type can be dropped on. Made by [`drop_zone`].
#[must_use = "a widget does nothing until `.receive(ui, ..)`"]
pub struct DropZone {
    element: Element,
}

crate::styled!(DropZone);

/// A column that is outlined while a payload of its type is dragged, and lit while that is over it.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::{drop_zone, label};
/// struct FileId(u64);
///
/// fn bin(deleted: &mut Vec<u64>, ui: &mut Ui) {
///     if let Some(FileId(id)) = drop_zone().receive(ui, |ui| label("Bin").show(ui)) {
///         deleted.push(id);
///     }
/// }
/// ```
pub fn drop_zone() -> DropZone {
    DropZone { element: Element::new() }
}

impl DropZone {
    /// Declares the zone with its content, and returns the payload that has just been dropped on it.
    #[track_caller]
    pub fn receive<T: 'static, R: Shown>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> Option<T> {
        self.receive_if(ui, |_| true, content)
    }

    /// Like [`receive`](Self::receive), for only the payloads that it `accepts`.
    #[track_caller]
    pub fn receive_if<T: 'static, R: Shown>(
        self,
        ui: &mut Ui,
        accepts: impl FnOnce(&T) -> bool,
        content: impl FnOnce(&mut Ui) -> R,
    ) -> Option<T> {
        let theme = ui.theme();
        self.element.defaults(|e| e.relative().radius(theme.radius.control)).show_with(ui, |ui| {
            content(ui);
            let area = match ui.drop_target(accepts) {
                Dropping::Idle => return None,
                Dropping::Dropped(payload, _) => return Some(payload),
                Dropping::Over(_) => landing_area(&theme),
                Dropping::Elsewhere => landing_area(&theme)
                    .background(Color::TRANSPARENT)
                    .border(1, theme.accent.with_alpha(0.5)),
            };
            area.inset(0).show(ui, |_| ());
            None
        })
    }
}
