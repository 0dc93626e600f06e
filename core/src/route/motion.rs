//! Each platform's usual keys for moving a caret.

use crate::input::{Key, KeyPress, Mods};

/// A system's conventions for editing keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    /// macOS's.
    Mac,
    /// Windows's.
    Windows,
    /// Those of Linux and the rest.
    Other,
}

impl Platform {
    /// The one that the program runs on.
    pub const HOST: Self = if cfg!(target_os = "macos") {
        Self::Mac
    } else if cfg!(windows) {
        Self::Windows
    } else {
        Self::Other
    };
}

/// How far a caret goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// One character, as a reader counts them.
    Grapheme,
    /// To an edge of a word.
    Word,
    /// To an end of the line on screen.
    LineEnd,
    /// To an end of the paragraph.
    ParagraphEnd,
    /// One line up or down.
    Line,
    /// One screenful up or down.
    Page,
    /// To an end of the text.
    Text,
}

impl Unit {
    /// What the `held` modifiers make of the left and right arrows, Backspace and Delete.
    pub fn sideways(held: Mods, platform: Platform) -> Option<Self> {
        match (held, platform) {
            (Mods::NONE, _) => Some(Self::Grapheme),
            (Mods::ALT, Platform::Mac) | (Mods::CTRL, Platform::Windows | Platform::Other) => {
                Some(Self::Word)
            }
            (Mods::SUPER, Platform::Mac) => Some(Self::LineEnd),
            _ => None,
        }
    }
}

/// Which way a caret goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    /// Towards the start of the text.
    Back,
    /// Towards its end.
    Forward,
    /// To the left on screen.
    Left,
    /// To the right.
    Right,
}

/// A move of a caret.
///
/// ```
/// # use tilepane_core::{input::{Key, KeyPress, Mods}, route::{Heading, Motion, Platform, Unit}};
/// let press = KeyPress::new(Mods::ALT + Key::Left);
/// assert_eq!(Motion::for_key(&press, Platform::Mac), Some(Motion(Unit::Word, Heading::Left)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion(pub Unit, pub Heading);

impl Motion {
    /// The move that a key asks for, with Shift or without.
    pub fn for_key(press: &KeyPress, platform: Platform) -> Option<Self> {
        motion(press.key, press.mods - Mods::SHIFT, platform)
            .or_else(|| emacs_motion(press).filter(|_| platform == Platform::Mac))
    }

    /// The move that Control and a letter are bound to, with Shift or without.
    pub fn with_control(press: &KeyPress, bindings: &[(char, Unit, Heading)]) -> Option<Self> {
        let binding = bindings
            .iter()
            .find(|(letter, ..)| press.is(Mods::CTRL + (press.mods & Mods::SHIFT) + Key::Char(*letter)));
        binding.map(|&(_, unit, heading)| Self(unit, heading))
    }
}

fn motion(key: Key, held: Mods, platform: Platform) -> Option<Motion> {
    let heading = match key {
        Key::Left => Heading::Left,
        Key::Right => Heading::Right,
        Key::Up | Key::Home | Key::PageUp => Heading::Back,
        _ => Heading::Forward,
    };
    let unit = match (key, held, platform) {
        (Key::Left | Key::Right, ..) => Unit::sideways(held, platform)?,
        (Key::Up | Key::Down, Mods::NONE, _) => Unit::Line,
        (Key::Up | Key::Down, Mods::SUPER, Platform::Mac)
        | (Key::Home | Key::End, Mods::CTRL | Mods::SUPER, _) => Unit::Text,
        (Key::Up | Key::Down, ..) if Unit::sideways(held, platform) == Some(Unit::Word) => Unit::ParagraphEnd,
        (Key::Home | Key::End, Mods::NONE, _) => Unit::LineEnd,
        (Key::PageUp | Key::PageDown, Mods::NONE, _) => Unit::Page,
        _ => return None,
    };
    Some(Motion(unit, heading))
}

fn emacs_motion(press: &KeyPress) -> Option<Motion> {
    use {Heading::*, Unit::*};
    let bindings = [
        ('a', LineEnd, Back),
        ('e', LineEnd, Forward),
        ('b', Grapheme, Back),
        ('f', Grapheme, Forward),
        ('p', Line, Back),
        ('n', Line, Forward),
    ];
    Motion::with_control(press, &bindings)
}
