//! How far each system's wheel goes, and the momentum of a touchpad.

use std::time::Duration;

use tilepane_core::glam::Vec2;
use tilepane_core::input::{InputEvent, VelocityTracker};
use winit::event::{MouseScrollDelta, TouchPhase};

use super::desktop::Desktop;

/// The usual setting. The user's is only for scrolling up and down.
const LINES_PER_NOTCH: u32 = 3;
/// Windows's settings go up to this. More stands for a screenful, which is taken as this many lines.
const MOST_LINES: u32 = 100;
const SCREENFUL: u32 = 18;
/// In logical pixels: a line on each system. macOS has no setting, and counts more lines the faster the wheel turns.
const WINDOWS_LINE: f32 = 100.0 / 3.0;
const MAC_LINE: f32 = 40.0;
const LINUX_LINE: f32 = 20.0;

/// A turn that winit reports in `lines`, which are notches but on macOS.
fn turn(desktop: Desktop, lines: Vec2, lines_per_notch: u32) -> InputEvent {
    let down = if lines_per_notch > MOST_LINES { SCREENFUL } else { lines_per_notch };
    let per_notch = Vec2::new(LINES_PER_NOTCH as f32, down as f32);
    let distance = -lines
        * match desktop {
            Desktop::Windows => per_notch * WINDOWS_LINE,
            Desktop::Mac => Vec2::splat(MAC_LINE),
            Desktop::X11 | Desktop::Wayland => per_notch * LINUX_LINE,
        };
    // X11 and Windows report a touchpad in fractions of a notch, and it is smooth already.
    match desktop == Desktop::Mac || lines.fract() == Vec2::ZERO {
        true => InputEvent::WheelNotch(distance),
        false => InputEvent::Wheel(distance),
    }
}

#[derive(Default)]
pub(super) struct WheelTranslator(VelocityTracker);

impl WheelTranslator {
    pub(super) fn translate(
        &mut self,
        (desktop, lines_per_notch): (Desktop, u32),
        (delta, phase): (MouseScrollDelta, TouchPhase),
        scale: f32,
        now: Duration,
    ) -> [Option<InputEvent>; 2] {
        let distance = match delta {
            MouseScrollDelta::LineDelta(x, y) => {
                return [Some(turn(desktop, Vec2::new(x, y), lines_per_notch)), None];
            }
            MouseScrollDelta::PixelDelta(delta) => Vec2::new(delta.x as f32, delta.y as f32) / -scale,
        };
        let scrolled = (distance != Vec2::ZERO).then_some(InputEvent::Wheel(distance));
        // macOS goes on sending turns after the fingers lift.
        if desktop != Desktop::Wayland {
            return [scrolled, None];
        }
        scrolled.iter().for_each(|_| self.0.add_step(now, distance));
        // Each axis may end by itself, and the second end then has no speed.
        let velocity = (phase == TouchPhase::Ended).then(|| self.0.lift(now));
        [scrolled, velocity.filter(|velocity| *velocity != Vec2::ZERO).map(InputEvent::Fling)]
    }
}
