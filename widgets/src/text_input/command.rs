//! Each platform's usual editing keys.

use tilepane_core::input::{Key, KeyPress, Mods};

const IS_MAC: bool = cfg!(target_os = "macos");
const WORD: Mods = if IS_MAC { Mods::ALT } else { Mods::CTRL };

/// Where the caret goes, in the order of the text.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Motion {
    Back,
    Forward,
    WordBack,
    WordForward,
    Start,
    End,
}

pub(super) enum Command {
    Type(String),
    Move { motion: Motion, extend: bool },
    Delete(Motion),
    SelectAll,
    Copy,
    Cut,
    Paste,
    Undo,
    Redo,
    Submit,
}

impl Command {
    /// `None` for a key that a field has no use for.
    pub(super) fn for_key(press: &KeyPress) -> Option<Self> {
        if let Some(text) = press.typed() {
            return Some(Self::Type(text.into()));
        }
        let command = |letter| press.is(Mods::COMMAND + Key::Char(letter));
        let held = press.mods - Mods::SHIFT;
        let towards = |[character, word, line]: [Motion; 3]| match held {
            Mods::NONE => Some(character),
            WORD => Some(word),
            Mods::SUPER if IS_MAC => Some(line),
            _ => None,
        };
        let back = towards([Motion::Back, Motion::WordBack, Motion::Start]);
        let forward = towards([Motion::Forward, Motion::WordForward, Motion::End]);
        let moving = |motion| Self::Move { motion, extend: press.mods.contains(Mods::SHIFT) };
        match press.key {
            _ if command('a') => Some(Self::SelectAll),
            _ if command('c') => Some(Self::Copy),
            _ if command('x') || press.is(Mods::SHIFT + Key::Delete) => Some(Self::Cut),
            _ if command('v') => Some(Self::Paste),
            _ if command('z') => Some(Self::Undo),
            _ if press.is(Mods::COMMAND + Mods::SHIFT + Key::Char('z')) || (command('y') && !IS_MAC) => {
                Some(Self::Redo)
            }
            Key::Enter if held.is_empty() => Some(Self::Submit),
            Key::Left => back.map(moving),
            Key::Right => forward.map(moving),
            Key::Home if !held.contains(Mods::ALT) => Some(moving(Motion::Start)),
            Key::End if !held.contains(Mods::ALT) => Some(moving(Motion::End)),
            Key::Backspace => back.map(Self::Delete),
            Key::Delete => forward.map(Self::Delete),
            _ => None,
        }
    }
}
