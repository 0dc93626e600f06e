//! Each platform's usual editing keys.

use tilepane_core::input::{EditCommand, Key, KeyPress, Mods};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Platform {
    Mac,
    Windows,
    Other,
}

impl Platform {
    pub(super) const HOST: Self = if cfg!(target_os = "macos") {
        Self::Mac
    } else if cfg!(windows) {
        Self::Windows
    } else {
        Self::Other
    };
}

/// How far the caret goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unit {
    Grapheme,
    Word,
    /// To an end of the line on screen.
    LineEnd,
    ParagraphEnd,
    Line,
    Page,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Heading {
    Back,
    Forward,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Motion(pub(super) Unit, pub(super) Heading);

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
        let moving = motion(press.key, held, platform)
            .or_else(|| emacs_motion(press).filter(|_| platform == Platform::Mac));
        match press.key {
            Key::Enter if held.is_empty() => Some(if is_multiline { Self::BreakLine } else { Self::Submit }),
            Key::Enter if held == command && is_multiline => Some(Self::Submit),
            _ => deletion(press, platform).map(Self::Delete).or_else(|| {
                let motion = moving.filter(|_| {
                    is_multiline || !matches!(press.key, Key::Up | Key::Down) || platform == Platform::Mac
                })?;
                let leaves_line = matches!(motion.0, Unit::Line | Unit::Page);
                (is_multiline || !leaves_line)
                    .then_some(Self::Move { motion, extend: press.mods.contains(Mods::SHIFT) })
            }),
        }
    }
}

/// What a modifier makes of the left and right arrows, Backspace and Delete.
fn sideways_unit(held: Mods, platform: Platform) -> Option<Unit> {
    match (held, platform) {
        (Mods::NONE, _) => Some(Unit::Grapheme),
        (Mods::ALT, Platform::Mac) | (Mods::CTRL, Platform::Windows | Platform::Other) => Some(Unit::Word),
        (Mods::SUPER, Platform::Mac) => Some(Unit::LineEnd),
        _ => None,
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
        (Key::Left | Key::Right, ..) => sideways_unit(held, platform)?,
        (Key::Up | Key::Down, Mods::NONE, _) => Unit::Line,
        (Key::Up | Key::Down, Mods::SUPER, Platform::Mac)
        | (Key::Home | Key::End, Mods::CTRL | Mods::SUPER, _) => Unit::Text,
        (Key::Up | Key::Down, ..) if sideways_unit(held, platform) == Some(Unit::Word) => Unit::ParagraphEnd,
        (Key::Home | Key::End, Mods::NONE, _) => Unit::LineEnd,
        (Key::PageUp | Key::PageDown, Mods::NONE, _) => Unit::Page,
        _ => return None,
    };
    Some(Motion(unit, heading))
}

fn with_control(press: &KeyPress, bindings: &[(char, Unit, Heading)]) -> Option<Motion> {
    let binding = bindings
        .iter()
        .find(|(letter, ..)| press.is(Mods::CTRL + (press.mods & Mods::SHIFT) + Key::Char(*letter)));
    binding.map(|&(_, unit, heading)| Motion(unit, heading))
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
    with_control(press, &bindings)
}

fn deletion(press: &KeyPress, platform: Platform) -> Option<Motion> {
    use {Heading::*, Unit::*};
    let unit = sideways_unit(press.mods - Mods::SHIFT, platform);
    match press.key {
        Key::Backspace => Some(Motion(unit?, Back)),
        Key::Delete => Some(Motion(unit?, Forward)),
        _ if platform == Platform::Mac => with_control(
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
            (Mac, Mods::CTRL + Key::Char('a'), moves(LineEnd, Back)),
            (Mac, Mods::SUPER + Key::Char('a'), Some(Command::SelectAll)),
            (Mac, Mods::SUPER + Key::Backspace, Some(Command::Delete(Motion(LineEnd, Back)))),
            (Mac, Mods::CTRL + Key::Char('k'), Some(Command::Delete(Motion(ParagraphEnd, Forward)))),
            (Mac, Mods::SUPER + Key::Char('y'), None),
            (
                Mac,
                Mods::CTRL + Mods::SHIFT + Key::Char('f'),
                Some(Command::Move { motion: Motion(Grapheme, Forward), extend: true }),
            ),
            (Windows, Mods::CTRL + Key::Char('y'), Some(Command::Redo)),
            (Windows, Mods::CTRL + Key::Home, moves(Text, Back)),
            (Windows, Mods::SHIFT + Key::Insert, Some(Command::Paste)),
            (Other, Mods::CTRL + Key::Left, moves(Word, Left)),
            (Other, Mods::CTRL + Key::Char('k'), None),
            (Other, Mods::ALT + Key::Left, None),
        ];
        for (platform, chord, expected) in cases {
            assert_eq!(Command::for_key(&KeyPress::new(chord), platform, true), expected, "{chord:?}");
        }
    }
}
