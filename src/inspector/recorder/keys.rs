//! The lines for keys and input methods.

use tilepane_core::input::{Chord, Key, KeyPress, Mods};
use tilepane_core::style::Role;
use tilepane_core::tree::Tree;

use super::transcript::Line;
use crate::script::Step;

pub(super) fn is_in_password(tree: &Tree) -> bool {
    tree.focused().is_some_and(|node| tree.nodes[node].behavior.role == Role::PasswordInput)
}

/// `None` for a key that does nothing.
pub(super) fn line(tree: &Tree, press: &KeyPress) -> Option<Line> {
    let is_command = press.mods.intersects(Mods::CTRL | Mods::SUPER) && press.typed().is_none();
    let key = match (press.key, press.place) {
        // A shortcut goes by the key's place in another alphabet, and the harness's keyboard is American.
        (Key::Char(letter), Some(place)) if !letter.is_ascii() && is_command => Key::Char(place),
        (key, _) => key,
    };
    let edits = press.typed().is_some()
        || matches!(key, Key::Backspace | Key::Delete)
        || press.is(Mods::COMMAND + Key::Char('v'));
    Some(match press.typed() {
        _ if edits && is_in_password(tree) => Line::Password,
        Some(text) if tree.composer().is_some() || key == Key::Other => Step::Type(text.into()).into(),
        None if key == Key::Other => return None,
        _ => Step::Press(Chord { mods: press.mods, key }).into(),
    })
}

pub(super) fn commit(tree: &Tree, text: &str) -> Line {
    if is_in_password(tree) { Line::Password } else { Step::Commit(text.into()).into() }
}
