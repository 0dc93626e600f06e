//! What sources, targets, reordering and the dock share.

use tilepane_core::geometry::Axis;
use tilepane_core::glam::Vec2;
use tilepane_core::{Color, Element, Interactive, Painted, Styled, Typeset, Ui};

use crate::{Theme, column, label};

const WIDEST_PREVIEW: f32 = 320.0;
/// The opacity of a source while its payload is away.
pub(crate) const LIFTED: f32 = 0.4;

/// The card that a preview is shown on.
pub(crate) fn preview_card(theme: &Theme) -> Element {
    let card = column().max_width(WIDEST_PREVIEW).clip().radius(theme.radius.control);
    card.background(theme.raised).border(1, theme.border).shadow(0, 4, 16, theme.shadow).color(theme.text)
}

/// Covers the place where a payload would land.
pub(crate) fn landing_area(theme: &Theme) -> Element {
    let area = column().absolute().ignores_pointer().radius(theme.radius.control);
    area.background(theme.chosen).border(2, theme.accent)
}

/// Shows a line at the start or the end of the enclosing box, in a sequence that runs along `axis`.
pub(crate) fn insertion_mark(ui: &mut Ui, theme: &Theme, axis: Axis, after: bool) {
    let mark = column().absolute().inset(0).ignores_pointer();
    let mark = match (axis, after) {
        (Axis::X, false) => mark.border_start(2, theme.accent),
        (Axis::X, true) => mark.border_end(2, theme.accent),
        (Axis::Y, false) => mark.border_top(2, theme.accent),
        (Axis::Y, true) => mark.border_bottom(2, theme.accent),
    };
    mark.show(ui, |_| ());
}

/// Whether a payload at `point` goes after the enclosing box rather than before it. `None` in the middle third,
/// where it takes the box's place.
pub(crate) fn goes_after(ui: &mut Ui, axis: Axis, point: Vec2) -> Option<bool> {
    let from_middle = (point / ui.size() - 0.5)[axis.index()];
    let is_mirrored = axis == Axis::X && ui.is_right_to_left();
    (from_middle.abs() > 1.0 / 6.0).then_some((from_middle > 0.0) != is_mirrored)
}

/// Has a screen reader speak `news` whenever it changes. It is not seen and takes no room.
pub(crate) fn announce(ui: &mut Ui, news: &str) {
    if !news.is_empty() {
        let unseen = label(news).announced().absolute().size(1, 1).clip().ignores_pointer();
        unseen.text_wrap(false).color(Color::TRANSPARENT).show(ui);
    }
}
