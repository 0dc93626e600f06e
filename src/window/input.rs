//! Turns winit's events into tilepane's.

use std::time::{Duration, Instant};

use tilepane_core::glam::Vec2;
use tilepane_core::input::{InputEvent, Key, KeyPress, Mods, PointerButton};
use tilepane_core::style::Cursor;
use winit::event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{self, KeyCode, NamedKey, PhysicalKey};
use winit::window::CursorIcon;

/// Logical pixels for each line that a wheel reports.
const WHEEL_LINE: f32 = 60.0;
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(400);
const DOUBLE_CLICK_DISTANCE: f32 = 4.0;

#[derive(Default)]
pub(super) struct InputTranslator {
    mods: Mods,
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
            // Synthetic presses are the keys that were already down when the window got the focus.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                InputEvent::Key(key_press(&event, self.mods)?)
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                let state = modifiers.state();
                self.mods.set(Mods::SHIFT, state.shift_key());
                self.mods.set(Mods::CTRL, state.control_key());
                self.mods.set(Mods::ALT, state.alt_key());
                self.mods.set(Mods::SUPER, state.super_key());
                InputEvent::Modifiers(self.mods)
            }
            WindowEvent::Focused(focused) => InputEvent::WindowFocus(focused),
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

fn key_press(event: &KeyEvent, mods: Mods) -> Option<KeyPress> {
    let key = key_of(&event.logical_key, event.physical_key, mods);
    let text = event.text.as_deref().map(str::to_owned);
    (key != Key::Other || text.is_some()).then_some(KeyPress { key, mods, text })
}

fn key_of(logical: &keyboard::Key, physical: PhysicalKey, mods: Mods) -> Key {
    use NamedKey as N;
    const FUNCTION_KEYS: [N; 12] =
        [N::F1, N::F2, N::F3, N::F4, N::F5, N::F6, N::F7, N::F8, N::F9, N::F10, N::F11, N::F12];
    match logical {
        keyboard::Key::Character(text) => {
            let character = text.chars().next();
            // On a layout without Latin letters, shortcuts go by where the key is.
            let foreign =
                mods.contains(Mods::COMMAND) && character.is_some_and(|c| c.is_alphabetic() && !c.is_ascii());
            latin_letter(physical).filter(|_| foreign).or(character).map_or(Key::Other, Key::Char)
        }
        keyboard::Key::Named(named) => match named {
            N::Enter => Key::Enter,
            N::Tab => Key::Tab,
            N::Escape => Key::Escape,
            N::Backspace => Key::Backspace,
            N::Delete => Key::Delete,
            N::ArrowLeft => Key::Left,
            N::ArrowRight => Key::Right,
            N::ArrowUp => Key::Up,
            N::ArrowDown => Key::Down,
            N::Home => Key::Home,
            N::End => Key::End,
            N::PageUp => Key::PageUp,
            N::PageDown => Key::PageDown,
            N::Space => Key::Char(' '),
            _ => (1..)
                .zip(FUNCTION_KEYS)
                .find(|(_, key)| key == named)
                .map_or(Key::Other, |(number, _)| Key::F(number)),
        },
        _ => Key::Other,
    }
}

fn latin_letter(key: PhysicalKey) -> Option<char> {
    use KeyCode::*;
    const LETTERS: [KeyCode; 26] = [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP, KeyQ,
        KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
    ];
    ('a'..='z').zip(LETTERS).find(|(_, code)| key == *code).map(|(letter, _)| letter)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortcuts_on_a_cyrillic_layout_go_by_position() {
        let (es, place) = (keyboard::Key::Character("с".into()), PhysicalKey::Code(KeyCode::KeyC));
        assert_eq!(key_of(&es, place, Mods::COMMAND), Key::Char('c'));
        assert_eq!(key_of(&es, place, Mods::NONE), Key::Char('с'));
    }

    #[test]
    fn shortcuts_on_a_latin_layout_go_by_letter() {
        let (z, place) = (keyboard::Key::Character("z".into()), PhysicalKey::Code(KeyCode::KeyY));
        assert_eq!(key_of(&z, place, Mods::COMMAND), Key::Char('z'));
    }
}
