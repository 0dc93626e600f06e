use tilepane_core::geometry::Axis;
use tilepane_core::style::{Direction, Role};
use tilepane_core::{Color, Element, Interactive, Painted, Response, Shown, Ui};

use crate::Themed;
use crate::themed::inheriting;
use crate::toast::show_toasts;

/// A flexbox from top to bottom.
pub fn column() -> Element {
    Element::new()
}

/// A flexbox from left to right, or the reverse in a [`right_to_left`](tilepane_core::Styled::right_to_left) layout.
pub fn row() -> Element {
    Element::new().direction(Direction::Row)
}

/// A grid. Give it [`columns`](tilepane_core::Styled::columns) or
/// [`columns_of`](tilepane_core::Styled::columns_of).
pub fn grid() -> Element {
    Element::new().direction(Direction::Grid)
}

/// Whether a host has asked for the window to have no background. It shares this with the tree.
#[derive(Default)]
pub struct SeeThrough(pub bool);

/// The themed column that a host shows the view in.
pub(crate) fn window(ui: &mut Ui, view: impl FnOnce(&mut Ui)) {
    let theme = ui.theme();
    let background = if ui.shared::<SeeThrough>().0 { Color::TRANSPARENT } else { theme.background };
    inheriting(column().role(Role::Window), &theme).background(background).show(ui, |ui| {
        view(ui);
        show_toasts(ui);
    });
}

/// A box whose content scrolls. Made by [`scroll`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct Scroll {
    element: Element,
    direction: Direction,
    axes: &'static [Axis],
}

crate::styled!(Scroll);

/// A column that scrolls up and down.
///
/// It takes only the room that there is, however deep in other boxes, and its children do not shrink.
/// Its scrollbar floats over the last 12 pixels of the content, so leave that much padding.
pub fn scroll() -> Scroll {
    Scroll { element: Element::new(), direction: Direction::Column, axes: &[Axis::Y] }
}

impl Scroll {
    /// Makes it a row that scrolls left and right.
    pub fn horizontal(self) -> Self {
        Self { direction: Direction::Row, axes: &[Axis::X], ..self }
    }

    /// Lets it scroll along both axes.
    pub fn both_ways(self) -> Self {
        Self { axes: &Axis::BOTH, ..self }
    }

    fn into_element(self) -> Element {
        self.element
            .defaults(|e| e.direction(self.direction).scrolling(self.axes).yielding().role(Role::ScrollView))
    }

    /// Declares the scroller with its content.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> Response {
        self.into_element().show(ui, content)
    }

    /// Like [`show`](Self::show), but returns what `content` returns.
    #[track_caller]
    pub fn show_with<R>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
        self.into_element().show_with(ui, content)
    }
}
