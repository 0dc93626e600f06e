//! Turns winit's events into tilepane's.

use std::time::{Duration, Instant};

use tilepane_core::glam::Vec2;
use tilepane_core::input::{InputEvent, Mods, PointerButton};
use tilepane_core::style::Cursor;
use winit::event::{ElementState, Ime, MouseButton, MouseScrollDelta, WindowEvent};

use winit::window::CursorIcon;

use super::keyboard::{StrayKeys, key_press};

/// Logical pixels for each line that a wheel reports.
const WHEEL_LINE: f32 = 60.0;
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(400);
const DOUBLE_CLICK_DISTANCE: f32 = 4.0;

#[derive(Default)]
pub(super) struct InputTranslator {
    mods: Mods,
    strays: StrayKeys,
    position: Vec2,
    /// The button, time, place and count of the last press.
    last_press: Option<(PointerButton, Instant, Vec2, u8)>,
}

impl InputTranslator {
    pub(super) fn translate(&mut self, event: WindowEvent, scale: f32) -> Option<InputEvent> {
        Some(match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.position = Vec2::new(position.x as f32, position.y as f32) / scale;
                InputEvent::PointerMoved(self.position)
            }
            WindowEvent::CursorLeft { .. } => InputEvent::PointerLeft,
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    MouseButton::Left => PointerButton::Primary,
                    MouseButton::Right => PointerButton::Secondary,
                    _ => return None,
                };
                match state {
                    ElementState::Pressed => {
                        InputEvent::PointerDown { button, count: self.count_press(button) }
                    }
                    ElementState::Released => InputEvent::PointerUp(button),
                }
            }
            WindowEvent::MouseWheel { delta, .. } => match delta {
                // X11 reports a touchpad in fractions of a line, and it is smooth already.
                MouseScrollDelta::LineDelta(x, y) if x.fract() == 0.0 && y.fract() == 0.0 => {
                    InputEvent::WheelNotch(Vec2::new(x, y) * -WHEEL_LINE)
                }
                MouseScrollDelta::LineDelta(x, y) => InputEvent::Wheel(Vec2::new(x, y) * -WHEEL_LINE),
                MouseScrollDelta::PixelDelta(delta) => {
                    InputEvent::Wheel(Vec2::new(delta.x as f32, delta.y as f32) / -scale)
                }
            },
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let is_meant = self.strays.admits(event.physical_key, event.state.is_pressed(), is_synthetic);
                InputEvent::Key(key_press(&event, self.mods).filter(|_| is_meant)?)
            }
            WindowEvent::Ime(Ime::Preedit(text, selection)) => {
                let selection = selection.map_or(text.len()..text.len(), |(start, end)| start..end);
                InputEvent::Preedit { text, selection }
            }
            WindowEvent::Ime(Ime::Disabled) => InputEvent::Preedit { text: String::new(), selection: 0..0 },
            WindowEvent::Ime(Ime::Commit(text)) => InputEvent::Commit(text),
            WindowEvent::ModifiersChanged(modifiers) => {
                let state = modifiers.state();
                self.mods.set(Mods::SHIFT, state.shift_key());
                self.mods.set(Mods::CTRL, state.control_key());
                self.mods.set(Mods::ALT, state.alt_key());
                self.mods.set(Mods::SUPER, state.super_key());
                InputEvent::Modifiers(self.mods)
            }
            WindowEvent::Focused(true) => InputEvent::WindowFocus(true),
            WindowEvent::Focused(false) => {
                self.strays.forget();
                InputEvent::WindowFocus(false)
            }
            WindowEvent::CloseRequested => InputEvent::CloseRequested,
            _ => return None,
        })
    }

    fn count_press(&mut self, button: PointerButton) -> u8 {
        let now = Instant::now();
        let series = self.last_press.filter(|&(last, time, place, _)| {
            last == button
                && now - time <= DOUBLE_CLICK_TIME
                && place.distance(self.position) <= DOUBLE_CLICK_DISTANCE
        });
        let count = series.map_or(1, |(.., count)| count.saturating_add(1));
        self.last_press = Some((button, now, self.position, count));
        count
    }
}

pub(super) fn cursor_icon(cursor: Cursor) -> CursorIcon {
    match cursor {
        Cursor::Pointer => CursorIcon::Pointer,
        Cursor::Text => CursorIcon::Text,
        Cursor::Crosshair => CursorIcon::Crosshair,
        Cursor::Grab => CursorIcon::Grab,
        Cursor::Grabbing => CursorIcon::Grabbing,
        Cursor::EwResize => CursorIcon::EwResize,
        Cursor::NsResize => CursorIcon::NsResize,
        Cursor::NotAllowed => CursorIcon::NotAllowed,
        _ => CursorIcon::Default,
    }
}
