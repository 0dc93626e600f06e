//! Turns winit's key events into presses.

use tilepane_core::input::{Key, KeyPress, Mods};
use winit::event::KeyEvent;
use winit::keyboard::{self, KeyCode, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

/// The keys that were already down when the window got the focus. They were meant for something else, such
/// as the Alt+Tab that brought it forward, and so are their repeats.
#[derive(Default)]
pub(super) struct StrayKeys(Vec<PhysicalKey>);

impl StrayKeys {
    /// Whether an event is a press that is meant for this window.
    pub(super) fn admits(&mut self, key: PhysicalKey, is_pressed: bool, is_synthetic: bool) -> bool {
        let was_stray = self.0.contains(&key);
        match (is_pressed, is_synthetic) {
            (false, _) => self.0.retain(|stray| *stray != key),
            (true, true) if !was_stray => self.0.push(key),
            _ => {}
        }
        is_pressed && !is_synthetic && !was_stray
    }

    /// Releases go elsewhere once the window has lost the focus.
    pub(super) fn forget(&mut self) {
        self.0.clear();
    }
}

pub(super) fn key_press(event: &KeyEvent, mods: Mods) -> Option<KeyPress> {
    let key = key_of(&event.logical_key);
    // Control with Alt is AltGr only where the layout makes another character of the key.
    let is_unchanged = |text: &&str| {
        event.key_without_modifiers().to_text().is_some_and(|bare| bare.to_lowercase() == text.to_lowercase())
    };
    let text =
        event.text.as_deref().filter(|text| !(mods.contains(Mods::CTRL | Mods::ALT) && is_unchanged(text)));
    (key != Key::Other || text.is_some()).then(|| KeyPress {
        key,
        mods,
        text: text.map(str::to_owned),
        place: place_of(event.physical_key),
    })
}

fn key_of(logical: &keyboard::Key) -> Key {
    use NamedKey as N;
    const FUNCTION_KEYS: [N; 12] =
        [N::F1, N::F2, N::F3, N::F4, N::F5, N::F6, N::F7, N::F8, N::F9, N::F10, N::F11, N::F12];
    match logical {
        keyboard::Key::Character(text) => text.chars().next().map_or(Key::Other, Key::Char),
        keyboard::Key::Named(named) => match named {
            N::Enter => Key::Enter,
            N::Tab => Key::Tab,
            N::Escape => Key::Escape,
            N::Backspace => Key::Backspace,
            N::Delete => Key::Delete,
            N::Insert => Key::Insert,
            N::ContextMenu => Key::Menu,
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

fn place_of(key: PhysicalKey) -> Option<char> {
    use KeyCode::*;
    #[rustfmt::skip]
    const PLACES: [KeyCode; 47] = [
        Backquote, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Minus, Equal,
        KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, BracketLeft, BracketRight, Backslash,
        KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote,
        KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash,
    ];
    "`1234567890-=qwertyuiop[]\\asdfghjkl;'zxcvbnm,./"
        .chars()
        .zip(PLACES)
        .find(|(_, code)| key == *code)
        .map(|(character, _)| character)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_that_was_down_before_the_focus_came_is_ignored_until_it_is_released() {
        let (mut strays, tab, letter) = (StrayKeys::default(), KeyCode::Tab.into(), KeyCode::KeyA.into());
        assert!(!strays.admits(tab, true, true));
        assert!(!strays.admits(tab, true, false), "it repeats");
        assert!(strays.admits(letter, true, false));
        assert!(!strays.admits(tab, false, false));
        assert!(strays.admits(tab, true, false));
    }

    #[test]
    fn places_are_those_of_a_us_keyboard() {
        let places = [KeyCode::Digit0, KeyCode::BracketLeft, KeyCode::KeyC, KeyCode::Slash]
            .map(|code| place_of(code.into()));
        assert_eq!(places, ['0', '[', 'c', '/'].map(Some));
    }
}
