//! Putting a value back when the touch that changed it is taken away, as by a second finger that makes a pinch.

use tilepane_core::Ui;
use tilepane_core::input::PointerKind;

struct Before<T>(T);

/// Whether the drag of the enclosing box has just been taken from a finger or a pen. A mouse's drag keeps what it did,
/// and so does one that ends because its widget was disabled.
pub(crate) fn is_touch_cancelled(ui: &mut Ui) -> bool {
    ui.response().drag_cancelled() && ui.pointer_kind() != PointerKind::Mouse && !ui.is_disabled()
}

/// What `value` was when that drag began. Call it in every run, before the drag changes the value.
pub(crate) fn before_cancelled_touch<T: Copy + 'static>(ui: &mut Ui, value: T) -> Option<T> {
    if ui.response().drag_started() {
        ui.state_or(|| Before(value)).0 = value;
    }
    is_touch_cancelled(ui).then(|| ui.state_or(|| Before(value)).0)
}
