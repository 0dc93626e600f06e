//! What lists, tables and trees have in common to the eye.

use tilepane_core::geometry::Axis;
use tilepane_core::style::{Align, Direction};
use tilepane_core::text::TextAlign;
use tilepane_core::{Color, Element, Painted, Styled, Typeset, Ui};

use crate::controls::states::target;
use crate::{Theme, Themed, label};

pub(super) const ROW_HEIGHT: f32 = 32.0;

/// The box that rows scroll in. Where nothing else limits its height the window does, or it would build them all.
pub(super) fn scroller(element: Element, ui: &mut Ui, axes: &[Axis]) -> Element {
    element.scrolling(axes).yielding().relative().max_height(ui.window_size().y)
}

pub(super) fn framed(element: Element, theme: &Theme) -> Element {
    element
        .background(theme.surface)
        .border(1, theme.border)
        .radius(theme.radius.control)
        .when_disabled(|s| s.color(theme.disabled_text))
}

/// A row of a list to choose from, or of a tree.
pub(super) fn item(element: Element, theme: &Theme) -> Element {
    target(element, theme)
        .direction(Direction::Row)
        .align_items(Align::Center)
        .min_height(theme.size.item)
        .padding_x(theme.space.small)
        .gap(theme.space.small)
        .radius(theme.radius.small)
        .ellipsis()
}

/// A cell of a grid to choose from.
pub(super) fn cell(element: Element, theme: &Theme) -> Element {
    let cell = target(element, theme).padding(theme.space.small).gap(theme.space.tiny);
    cell.radius(theme.radius.control).ellipsis()
}

pub(super) fn empty_note(ui: &mut Ui, note: &str) {
    let space = ui.theme().space;
    // It stays in the middle while a table's header scrolls sideways.
    let note = label(note).muted().grow(1).padding(space.huge).sticky().inset_start(0);
    note.text_align(TextAlign::Center).align_items(Align::Center).show(ui);
}

/// Clears a selected row for its fill. The pointer does not tint that further, or muted text would be too faint on it.
pub(super) fn selected(row: Element) -> Element {
    row.background(Color::TRANSPARENT).hover(|s| s.tint(Color::TRANSPARENT))
}

/// Gives a row the program's `style`, with the selection over the background which that sets.
pub(super) fn styled_row(
    row: Element,
    is_selected: bool,
    theme: &Theme,
    style: impl FnOnce(Element) -> Element,
) -> Element {
    let row = style(row.when(is_selected, selected));
    let fill = layered(is_selected.then_some(theme.chosen), row.declared_background().unwrap_or_default());
    row.when(fill.is_visible(), |e| e.background(fill))
}

/// A colour, if there is one, over another.
pub(super) fn layered(color: Option<Color>, below: Color) -> Color {
    color.map_or(below, |color| if below.is_visible() { color.over(below) } else { color })
}
