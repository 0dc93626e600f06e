//! Selection with the pointer.

use std::time::Duration;

use tilepane_core::Ui;
use tilepane_core::glam::Vec2;
use tilepane_core::input::Mods;
use tilepane_core::text::Caret;

use super::editor::{Editor, Granularity};

/// How often a drag that rests outside the text goes on selecting, and so scrolling.
const AUTOSCROLL: Duration = Duration::from_millis(50);

/// When such a drag next does.
#[derive(Default)]
struct NextTick(Duration);

/// Applies a press or a drag, and says whether there was one. `clicks` is what two and three clicks select,
/// and `locate` finds the caret for a point in the enclosing box.
pub(super) fn follow(
    ui: &mut Ui,
    editor: &mut Editor,
    text: &str,
    clicks: [Granularity; 2],
    locate: impl FnOnce(&mut Ui, Vec2) -> Caret,
) -> bool {
    let response = ui.response();
    let Some(point) = response.pointer().filter(|_| response.is_dragging()) else { return false };
    let (mut next, size) = (ui.state::<NextTick>(), ui.size());
    let is_outside = point.cmplt(Vec2::ZERO).any() || point.cmpgt(size).any();
    if !(response.dragged() || (is_outside && ui.now() >= next.0)) {
        return false;
    }
    // However far the pointer is, one step goes at most a box's length past the edge.
    let (caret, before) = (locate(ui, point.clamp(-size, size * 2.0)), editor.caret);
    if response.drag_started() {
        let granularity =
            usize::from(response.click_count()).checked_sub(2).map(|extra| clicks[extra.min(1)]);
        editor.press(text, caret, granularity, ui.modifiers().contains(Mods::SHIFT));
    } else {
        editor.drag(text, caret);
    }
    next.0 = ui.now() + AUTOSCROLL;
    if is_outside && (editor.caret != before || response.dragged()) {
        ui.wake_after(AUTOSCROLL);
    }
    true
}
