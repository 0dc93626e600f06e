//! Turns winit's key events into presses.

use tilepane_core::input::{Key, KeyPress, Mods};
use tilepane_core::route::Platform;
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

/// The parts of a `KeyEvent`, which only winit can make.
struct Stroke<'a> {
    physical: PhysicalKey,
    logical: &'a keyboard::Key,
    text: Option<&'a str>,
    /// What the key types with no modifier.
    bare: Option<&'a str>,
}

pub(super) fn key_press(event: &KeyEvent, mods: Mods) -> Option<KeyPress> {
    let bare = event.key_without_modifiers();
    let (physical, logical, text) = (event.physical_key, &event.logical_key, event.text.as_deref());
    translate(Stroke { physical, logical, text, bare: bare.to_text() }, mods, Platform::HOST)
}

fn translate(stroke: Stroke, mods: Mods, platform: Platform) -> Option<KeyPress> {
    let key = key_of(stroke.logical);
    // Control with Alt is AltGr only on Windows, and only where the layout makes another character of the key.
    let is_alt_gr = |text: &str| {
        platform == Platform::Windows
            && stroke.bare.is_none_or(|bare| bare.to_lowercase() != text.to_lowercase())
    };
    let text = stroke.text.filter(|text| !mods.contains(Mods::CTRL | Mods::ALT) || is_alt_gr(text));
    (key != Key::Other || text.is_some()).then(|| KeyPress {
        key,
        mods,
        text: text.map(str::to_owned),
        place: place_of(stroke.physical),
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

    /// A key that winit reports with the same character as its meaning and as its text.
    fn press(platform: Platform, mods: Mods, code: KeyCode, bare: &str, text: &str) -> KeyPress {
        let logical = &keyboard::Key::Character(text.into());
        translate(
            Stroke { physical: code.into(), logical, text: Some(text), bare: Some(bare) },
            mods,
            platform,
        )
        .unwrap()
    }

    #[test]
    fn on_windows_control_with_alt_types_only_what_the_layout_has_there() {
        let (both, chord) = (Mods::CTRL | Mods::ALT, Mods::CTRL + Mods::ALT + Key::Char('q'));
        // winit hides both modifiers for the right Alt key, but not for the left two.
        for mods in [Mods::NONE, both] {
            let german = press(Platform::Windows, mods, KeyCode::KeyQ, "q", "@");
            assert_eq!((german.typed(), german.is(chord)), (Some("@"), false));
        }
        let american = press(Platform::Windows, both, KeyCode::KeyQ, "q", "q");
        assert_eq!((american.typed(), american.is(chord)), (None, true));
        assert_eq!(press(Platform::Windows, both, KeyCode::Slash, "/", "/").typed(), None);
    }

    #[test]
    fn elsewhere_control_with_alt_is_always_a_command() {
        let all = Mods::CTRL | Mods::ALT | Mods::SHIFT;
        for platform in [Platform::Mac, Platform::Other] {
            let shifted = press(platform, all, KeyCode::Digit1, "1", "!");
            assert_eq!((shifted.typed(), shifted.is(all + Key::Char('1'))), (None, true));
        }
    }

    #[test]
    fn on_macos_a_letter_that_option_or_shift_has_changed_is_still_its_chord() {
        let option = press(Platform::Mac, Mods::ALT, KeyCode::KeyA, "a", "å");
        assert!(option.is(Mods::ALT + Key::Char('a')) && option.text.as_deref() == Some("å"));
        let redo = press(Platform::Mac, Mods::SUPER | Mods::SHIFT, KeyCode::KeyZ, "z", "Z");
        assert!(redo.is(Mods::SUPER + Mods::SHIFT + Key::Char('z')) && redo.typed().is_none());
    }

    #[test]
    fn a_dead_key_is_no_press_and_the_key_after_it_types_both() {
        for platform in [Platform::Windows, Platform::Other] {
            let (physical, logical) = (KeyCode::Backquote.into(), &keyboard::Key::Dead(Some('^')));
            assert_eq!(
                translate(Stroke { physical, logical, text: None, bare: Some("^") }, Mods::NONE, platform),
                None
            );
            assert_eq!(press(platform, Mods::NONE, KeyCode::KeyE, "e", "ê").typed(), Some("ê"));
        }
        // Windows gives both characters if they do not combine.
        assert_eq!(press(Platform::Windows, Mods::NONE, KeyCode::KeyX, "x", "^x").typed(), Some("^x"));
    }

    #[test]
    fn places_are_those_of_a_us_keyboard() {
        let places = [KeyCode::Digit0, KeyCode::BracketLeft, KeyCode::KeyC, KeyCode::Slash]
            .map(|code| place_of(code.into()));
        assert_eq!(places, ['0', '[', 'c', '/'].map(Some));
    }
}
