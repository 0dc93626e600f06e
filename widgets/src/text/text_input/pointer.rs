//! Selection with the pointer.

use std::time::Duration;

use tilepane_core::Ui;
use tilepane_core::glam::Vec2;
use tilepane_core::input::{Mods, PointerButton};
use tilepane_core::text::Caret;

use super::buffer::Buffer;
use super::editor::{Editor, Granularity};

/// How often a drag that rests outside the text goes on selecting, and so scrolling.
const AUTOSCROLL: Duration = Duration::from_millis(50);

/// When such a drag next does.
#[derive(Default)]
struct NextTick(Duration);

/// Applies a press, a drag or a click of another button, and says whether the caret should be brought into view.
/// `clicks` is what one, two and three clicks select, and `locate` finds the caret for a point in the enclosing box.
pub(super) fn follow(
    ui: &mut Ui,
    editor: &mut Editor,
    clicks: [Option<Granularity>; 3],
    locate: impl FnOnce(&mut Ui, &Buffer, Vec2) -> Caret,
) -> bool {
    let response = ui.response();
    if let Some(point) = response.pointer().filter(|_| response.right_clicked()) {
        let (caret, selection) = (locate(ui, &editor.text(), point), editor.selection());
        if !(selection.start..=selection.end).contains(&caret.offset) {
            editor.move_to(caret, false);
        }
        return false;
    }
    if let Some(point) = response.pointer().filter(|_| response.clicked_with(PointerButton::Middle)) {
        let caret = locate(ui, &editor.text(), point);
        editor.press(caret, None, false);
        ui.paste_primary();
        return false;
    }
    let Some(point) = response.pointer().filter(|_| response.is_dragging()) else { return false };
    let (mut next, size) = (ui.state::<NextTick>(), ui.size());
    let is_outside = point.cmplt(Vec2::ZERO).any() || point.cmpgt(size).any();
    if !(response.dragged() || (is_outside && ui.now() >= next.0)) {
        return false;
    }
    // However far the pointer is, one step goes at most a box's length past the edge.
    let (caret, before) = (locate(ui, &editor.text(), point.clamp(-size, size * 2.0)), editor.caret);
    if response.drag_started() {
        let (count, extends) = (response.click_count().clamp(1, 3), ui.modifiers().contains(Mods::SHIFT));
        let granularity = clicks[usize::from(count) - 1].filter(|_| count > 1 || !extends);
        editor.press(caret, granularity, extends);
    } else {
        editor.drag(caret);
    }
    editor.is_newly_selected = true;
    next.0 = ui.now() + AUTOSCROLL;
    if is_outside && (editor.caret != before || response.dragged()) {
        ui.wake_after(AUTOSCROLL);
    }
    true
}
