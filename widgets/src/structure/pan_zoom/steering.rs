//! What the pointer, the wheel and the keys do to a camera.

use tilepane_core::Ui;
use tilepane_core::glam::{Vec2, Vec2Swizzles};
use tilepane_core::input::{Key, KeyPress, Mods};

use super::camera::Camera;

/// How far an arrow key pans, and with Shift.
const STEP: f32 = 40.0;
const LEAP: f32 = 200.0;
const KEY_ZOOM: f32 = 1.25;
/// The turn of the wheel that doubles the zoom. It is four notches.
pub(crate) const DOUBLING_TURN: f32 = 240.0;

pub(super) fn steer(ui: &mut Ui, camera: &mut Camera, wheel_pans: bool) {
    let (response, mods) = (ui.response(), ui.modifiers());
    camera.pan_by(response.drag_delta());
    if let Some(pinch) = response.pinch() {
        camera.pan_by(pinch.pan);
        camera.zoom_about(pinch.center, camera.zoom() * pinch.scale);
    }

    let turn = response.wheel();
    let zooms = mods.contains(Mods::COMMAND)
        || !(wheel_pans || mods.contains(Mods::SHIFT) || turn.x.abs() > turn.y.abs());
    match response.pointer().filter(|_| zooms && turn.y != 0.0) {
        Some(pointer) => {
            let doublings = (-turn.y / DOUBLING_TURN).clamp(-32.0, 32.0);
            camera.zoom_about(pointer, camera.zoom() * doublings.exp2());
        }
        None => camera.pan_by(-if mods == Mods::SHIFT && turn.x == 0.0 { turn.yx() } else { turn }),
    }

    ui.take_key(|press| after_key(press, camera, response.is_focused()));
    if let Some(wanted) = ui.take_part_to_reveal() {
        camera.reveal(wanted);
    }
}

/// While the focus is on something inside, the plain keys are left to that and to its scrollers.
fn after_key(press: &KeyPress, camera: &mut Camera, has_focus: bool) -> Option<()> {
    let is =
        |symbol| press.is(Mods::COMMAND + Key::Char(symbol)) || (has_focus && press.is(Key::Char(symbol)));
    let step = if press.mods == Mods::SHIFT { LEAP } else { STEP };
    match press.key {
        _ if is('+') || is('=') => camera.zoom_by(KEY_ZOOM),
        _ if is('-') => camera.zoom_by(KEY_ZOOM.recip()),
        _ if is('0') => camera.reset(),
        _ if !has_focus || !(press.mods - Mods::SHIFT).is_empty() => return None,
        Key::Left => camera.pan_by(Vec2::X * step),
        Key::Right => camera.pan_by(Vec2::NEG_X * step),
        Key::Up => camera.pan_by(Vec2::Y * step),
        Key::Down => camera.pan_by(Vec2::NEG_Y * step),
        Key::Home => camera.fit(),
        _ => return None,
    }
    Some(())
}
