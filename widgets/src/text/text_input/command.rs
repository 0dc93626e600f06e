//! Each platform's usual editing keys.

use tilepane_core::input::{EditCommand, Key, KeyPress, Mods};
use tilepane_core::route::{Heading, Motion, Platform, Unit};

#[derive(Debug, PartialEq)]
pub(super) enum Command {
    Type(String),
    Move { motion: Motion, extend: bool },
    Delete(Motion),
    Edit(EditCommand),
    Indent,
    Outdent,
    BreakLine,
    Submit,
}

impl Command {
    pub(super) fn edits(&self) -> bool {
        use Command::*;
        !matches!(self, Move { .. } | Edit(EditCommand::Copy | EditCommand::SelectAll) | Submit)
    }

    /// `None` for a key that an editor has no use for.
    pub(super) fn for_key(press: &KeyPress, platform: Platform, is_multiline: bool) -> Option<Self> {
        if let Some(text) = press.typed() {
            return Some(Self::Type(text.into()));
        }
        // Delete and Backspace also work without a selection.
        if let Some(edit) = EditCommand::for_key(press).filter(|&edit| edit != EditCommand::Delete) {
            return Some(Self::Edit(edit));
        }
        let command = if platform == Platform::Mac { Mods::SUPER } else { Mods::CTRL };
        let held = press.mods - Mods::SHIFT;
        let moving = Motion::for_key(press, platform);
        match press.key {
            Key::Enter if held.is_empty() => Some(if is_multiline { Self::BreakLine } else { Self::Submit }),
            Key::Enter if held == command && is_multiline => Some(Self::Submit),
            _ => deletion(press, platform).map(Self::Delete).or_else(|| {
                // Alt+Down is left to open a picker or a list.
                let motion = moving.filter(|_| {
                    is_multiline || !matches!(press.key, Key::Up | Key::Down) || held == Mods::SUPER
                })?;
                let leaves_line = matches!(motion.0, Unit::Line | Unit::Page);
                (is_multiline || !leaves_line)
                    .then_some(Self::Move { motion, extend: press.mods.contains(Mods::SHIFT) })
            }),
        }
    }
}

fn deletion(press: &KeyPress, platform: Platform) -> Option<Motion> {
    use {Heading::*, Unit::*};
    let unit = Unit::sideways(press.mods - Mods::SHIFT, platform);
    match press.key {
        Key::Backspace => Some(Motion(unit?, Back)),
        Key::Delete => Some(Motion(unit?, Forward)),
        _ if platform == Platform::Mac => Motion::with_control(
            press,
            &[('h', Grapheme, Back), ('d', Grapheme, Forward), ('k', ParagraphEnd, Forward)],
        ),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::{Heading::*, Platform::*, Unit::*, *};

    #[test]
    fn each_platform_has_its_own_keys() {
        let moves = |unit, heading| Some(Command::Move { motion: Motion(unit, heading), extend: false });
        let cases = [
            (Mac, Mods::ALT + Key::Left, moves(Word, Left)),
            (Mac, Mods::SUPER + Key::Right, moves(LineEnd, Right)),
            (Mac, Mods::SUPER + Key::Down, moves(Text, Forward)),
            (Mac, Mods::CTRL + Key::Char('e'), moves(LineEnd, Forward)),
            (Mac, Mods::SUPER + Key::Backspace, Some(Command::Delete(Motion(LineEnd, Back)))),
            (Mac, Mods::CTRL + Key::Char('k'), Some(Command::Delete(Motion(ParagraphEnd, Forward)))),
            (
                Mac,
                Mods::CTRL + Mods::SHIFT + Key::Char('f'),
                Some(Command::Move { motion: Motion(Grapheme, Forward), extend: true }),
            ),
            (Windows, Mods::CTRL + Key::Home, moves(Text, Back)),
            (Windows, Mods::SHIFT + Key::Insert, Some(Command::Edit(EditCommand::Paste))),
            (Other, Mods::CTRL + Key::Left, moves(Word, Left)),
            (Other, Mods::CTRL + Key::Char('k'), None),
            (Other, Mods::ALT + Key::Left, None),
        ];
        for (platform, chord, expected) in cases {
            assert_eq!(Command::for_key(&KeyPress::new(chord), platform, true), expected, "{chord:?}");
        }
    }

    #[test]
    fn a_single_line_leaves_alt_and_down_to_its_picker() {
        for platform in [Mac, Windows, Other] {
            assert_eq!(Command::for_key(&KeyPress::new(Mods::ALT + Key::Down), platform, false), None);
        }
        assert!(Command::for_key(&KeyPress::new(Mods::SUPER + Key::Down), Mac, false).is_some());
    }
}
