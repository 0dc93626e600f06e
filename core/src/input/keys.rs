use std::fmt;
use std::ops::Add;

use unicode_script::{Script, UnicodeScript};

/// A key, by what it means in the user's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Key {
    /// Enter or Return.
    Enter,
    /// Tab.
    Tab,
    /// Escape.
    Escape,
    /// Backspace.
    Backspace,
    /// Forward delete.
    Delete,
    /// Insert.
    Insert,
    /// The key that opens a context menu.
    Menu,
    /// Alt, pressed and let go with nothing in between. Only [shortcuts](crate::Ui::shortcut) hear it, and macOS has none.
    Alt,
    /// The left arrow.
    Left,
    /// The right arrow.
    Right,
    /// The up arrow.
    Up,
    /// The down arrow.
    Down,
    /// Home.
    Home,
    /// End.
    End,
    /// Page Up.
    PageUp,
    /// Page Down.
    PageDown,
    /// A function key, from 1.
    F(u8),
    /// A key that types a character. The space bar is `Char(' ')`.
    Char(char),
    /// Any other key, or text that came without one.
    Other,
}

bitflags::bitflags! {
    /// The modifier keys. Add them to a [`Key`] to make a [`Chord`].
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Mods: u8 {
        /// Shift.
        const SHIFT = 1;
        /// Control.
        const CTRL = 1 << 1;
        /// Alt or Option.
        const ALT = 1 << 2;
        /// The Windows or Command key.
        const SUPER = 1 << 3;
    }
}

impl Mods {
    /// No modifier.
    pub const NONE: Mods = Mods::empty();
    /// The modifier of most shortcuts: Command on macOS and Control elsewhere.
    pub const COMMAND: Mods = if cfg!(target_os = "macos") { Mods::SUPER } else { Mods::CTRL };
}

/// A key with the modifiers that are held for it.
///
/// ```
/// # use tilepane_core::input::{Key, Mods};
/// let redo = Mods::COMMAND + Mods::SHIFT + Key::Char('z');
/// assert_eq!(redo.mods, Mods::COMMAND | Mods::SHIFT);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chord {
    /// The modifiers.
    pub mods: Mods,
    /// The key.
    pub key: Key,
}

impl From<Key> for Chord {
    fn from(key: Key) -> Self {
        Mods::NONE + key
    }
}

/// The platform's notation: `Ctrl+Shift+S`, or on macOS `⇧⌘S`.
impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.notation(cfg!(target_os = "macos")))
    }
}

impl Chord {
    fn notation(self, is_mac: bool) -> String {
        let choose = |word, symbol| if is_mac { symbol } else { word };
        let mods = [
            (Mods::CTRL, "Ctrl+", "⌃"),
            (Mods::ALT, "Alt+", "⌥"),
            (Mods::SHIFT, "Shift+", "⇧"),
            (Mods::SUPER, if cfg!(windows) { "Win+" } else { "Super+" }, "⌘"),
        ];
        let held = mods.into_iter().filter(|(modifier, ..)| self.mods.contains(*modifier));
        let held: String = held.map(|(_, word, symbol)| choose(word, symbol)).collect();
        let key = match self.key {
            Key::Enter => choose("Enter", "↩"),
            Key::Tab => choose("Tab", "⇥"),
            Key::Escape => choose("Esc", "⎋"),
            Key::Backspace => choose("Backspace", "⌫"),
            Key::Delete => choose("Del", "⌦"),
            Key::Insert => "Ins",
            Key::Menu => "Menu",
            Key::Alt => choose("Alt", "⌥"),
            Key::Left => choose("Left", "←"),
            Key::Right => choose("Right", "→"),
            Key::Up => choose("Up", "↑"),
            Key::Down => choose("Down", "↓"),
            Key::Home => choose("Home", "↖"),
            Key::End => choose("End", "↘"),
            Key::PageUp => choose("PgUp", "⇞"),
            Key::PageDown => choose("PgDn", "⇟"),
            Key::Char(' ') => "Space",
            Key::Char(letter) => &letter.to_uppercase().to_string(),
            Key::F(number) => &format!("F{number}"),
            Key::Other => "",
        };
        held + key
    }
}

impl Add<Key> for Mods {
    type Output = Chord;

    fn add(self, key: Key) -> Chord {
        Chord { mods: self, key }
    }
}

impl Add for Mods {
    type Output = Mods;

    fn add(self, other: Mods) -> Mods {
        self.union(other)
    }
}

/// One press of a key.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyPress {
    /// The key.
    pub key: Key,
    /// The modifiers that were held.
    pub mods: Mods,
    /// What the layout makes of it, whatever the modifiers. See [`typed`](Self::typed).
    pub text: Option<String>,
    /// What the key in this place types on a US keyboard, if anything.
    pub place: Option<char>,
}

impl KeyPress {
    /// A press as a US keyboard would report it.
    pub fn new(chord: impl Into<Chord>) -> Self {
        let Chord { mods, key } = chord.into();
        let text = match key {
            Key::Char(c) if mods.contains(Mods::SHIFT) => Some(c.to_uppercase().collect()),
            Key::Char(c) => Some(c.into()),
            _ => None,
        };
        Self { key, mods, text, place: None }
    }

    /// The text that the press types, if it is typing and not a command.
    pub fn typed(&self) -> Option<&str> {
        self.typed_on(cfg!(target_os = "macos"))
    }

    fn typed_on(&self, is_macos: bool) -> Option<&str> {
        let text =
            self.text.as_deref().filter(|text| !text.is_empty() && !text.contains(char::is_control))?;
        let held = self.mods - Mods::SHIFT;
        // Windows reports AltGr as Control with Alt. It types symbols; with a plain letter it is a chord.
        let alt_gr = held == Mods::CTRL | Mods::ALT && !text.chars().all(|c| c.is_ascii_alphanumeric());
        let option = is_macos && held == Mods::ALT;
        (held.is_empty() || alt_gr || option).then_some(text)
    }

    /// Whether this is the chord. Letters match in either case, a symbol matches whether or not the layout
    /// needs Shift for it, and a key of another alphabet matches by its [`place`](Self::place). In a command, so does
    /// a symbol in the place of a digit, as on AZERTY.
    pub fn is(&self, chord: impl Into<Chord>) -> bool {
        let chord = chord.into();
        let (Key::Char(pressed), Key::Char(wanted)) = (self.key, chord.key) else {
            return self.key == chord.key && self.mods == chord.mods;
        };
        let is_command = !(self.mods - Mods::SHIFT).is_empty();
        if self.mods.contains(Mods::CTRL | Mods::ALT) && self.typed().is_some() {
            return false;
        }
        let is_foreign = !pressed.is_ascii() && (is_command || pressed.script() != Script::Latin);
        let is_for_digit = is_command && wanted.is_ascii_digit() && pressed.is_ascii_punctuation();
        let is_wanted = |key: char| key.to_lowercase().eq(wanted.to_lowercase());
        let shifted_symbol = wanted.is_ascii_punctuation() && self.mods == chord.mods | Mods::SHIFT;
        (is_wanted(pressed) && (self.mods == chord.mods || shifted_symbol))
            || ((is_foreign || is_for_digit) && self.place.is_some_and(is_wanted) && self.mods == chord.mods)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(mods: Mods, character: char, place: char) -> KeyPress {
        KeyPress { key: Key::Char(character), mods, text: Some(character.into()), place: Some(place) }
    }

    #[test]
    fn option_types_only_on_macos() {
        let brace = press(Mods::ALT, '{', '8');
        assert_eq!([true, false].map(|is_macos| brace.typed_on(is_macos)), [Some("{"), None]);
    }

    #[test]
    fn a_command_with_a_digit_can_be_typed_on_azerty() {
        for (symbol, digit) in "&é\"'(-è_çà".chars().zip("1234567890".chars()) {
            assert!(press(Mods::CTRL, symbol, digit).is(Mods::CTRL + Key::Char(digit)), "{symbol}");
            assert!(!press(Mods::NONE, symbol, digit).is(Key::Char(digit)), "{symbol} is typing");
        }
        assert!(press(Mods::CTRL, '-', '6').is(Mods::CTRL + Key::Char('-')));
        assert!(press(Mods::CTRL | Mods::SHIFT, '!', '1').is(Mods::CTRL + Mods::SHIFT + Key::Char('1')));
        assert!(!press(Mods::CTRL, '7', '2').is(Mods::CTRL + Key::Char('2')), "a layout may move the digits");
        assert!(
            !press(Mods::CTRL, 'c', '1').is(Mods::CTRL + Key::Char('1')),
            "a virtual keyboard has no places"
        );
    }

    #[test]
    fn each_platform_writes_a_chord_its_own_way() {
        assert_eq!((Mods::SHIFT + Mods::CTRL + Key::Char('s')).notation(false), "Ctrl+Shift+S");
        assert_eq!((Mods::SUPER + Mods::SHIFT + Key::Char('s')).notation(true), "⇧⌘S");
        assert_eq!((Mods::ALT + Key::F(4)).notation(false), "Alt+F4");
    }
}
