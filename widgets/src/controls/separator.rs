use tilepane_core::style::{Align, Role};
use tilepane_core::{Element, Interactive, Painted, Response, Styled, Ui};

use crate::Theme;

/// A line between groups of widgets. Made by [`separator`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Separator {
    element: Element,
}

crate::styled!(Separator);

/// A thin line across its parent: horizontal in a column, and vertical in a row.
///
/// ```
/// # use tilepane_core::{Styled, Ui};
/// # use tilepane_widgets::{button, row, separator};
/// fn toolbar(ui: &mut Ui) {
///     row().gap(8).show(ui, |ui| {
///         button("Undo").quiet().show(ui);
///         separator().show(ui);
///         button("Print").quiet().show(ui)
///     });
/// }
/// ```
pub fn separator() -> Separator {
    Separator { element: Element::new() }
}

impl Separator {
    /// Declares the line.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let element = self.element.shared_defaults(ui, (), |e, theme: &Theme, ()| {
            let line = e.role(Role::Separator).min_width(1).min_height(1).shrink(0);
            line.align_self(Align::Stretch).background(theme.border)
        });
        element.show(ui, |_| ())
    }
}
