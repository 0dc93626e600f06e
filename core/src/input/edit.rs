//! The commands of an Edit menu.

use super::keys::{Chord, Key, KeyPress, Mods};

/// A command of an Edit menu, for whichever widget the user is at work in.
///
/// ```
/// # use tilepane_core::input::{EditCommand, Key, KeyPress, Mods};
/// let press = KeyPress::new(Mods::COMMAND + Key::Char('v'));
/// assert_eq!(EditCommand::for_key(&press), Some(EditCommand::Paste));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EditCommand {
    /// Takes back the last change.
    Undo,
    /// Makes it again.
    Redo,
    /// Moves the selection to the clipboard.
    Cut,
    /// Copies the selection to the clipboard.
    Copy,
    /// Puts what is on the clipboard in place of the selection.
    Paste,
    /// Removes the selection.
    Delete,
    /// Selects everything.
    SelectAll,
}

impl EditCommand {
    /// Every command, in a menu's order.
    pub const ALL: [Self; 7] =
        [Self::Undo, Self::Redo, Self::Cut, Self::Copy, Self::Paste, Self::Delete, Self::SelectAll];

    /// The key that this platform's menus show for it.
    pub fn chord(self) -> Chord {
        let letter = |letter| Mods::COMMAND + Key::Char(letter);
        match self {
            Self::Undo => letter('z'),
            Self::Redo if cfg!(windows) => letter('y'),
            Self::Redo => Mods::COMMAND + Mods::SHIFT + Key::Char('z'),
            Self::Cut => letter('x'),
            Self::Copy => letter('c'),
            Self::Paste => letter('v'),
            Self::Delete => Key::Delete.into(),
            Self::SelectAll => letter('a'),
        }
    }

    /// The command that a press stands for: by its [`chord`](Self::chord), or by another key that is usual for it.
    pub fn for_key(press: &KeyPress) -> Option<Self> {
        let (is_mac, shifted) = (cfg!(target_os = "macos"), Mods::COMMAND + Mods::SHIFT);
        let is_other_key = |command| match command {
            Self::Redo => {
                press.is(shifted + Key::Char('z')) || (!is_mac && press.is(Mods::CTRL + Key::Char('y')))
            }
            Self::Cut => !is_mac && press.is(Mods::SHIFT + Key::Delete),
            Self::Copy => press.is(Mods::CTRL + Key::Insert),
            Self::Paste => press.is(shifted + Key::Char('v')) || press.is(Mods::SHIFT + Key::Insert),
            Self::Delete => is_mac && press.is(Key::Backspace),
            Self::Undo | Self::SelectAll => false,
        };
        Self::ALL.into_iter().find(|&command| press.is(command.chord()) || is_other_key(command))
    }
}
