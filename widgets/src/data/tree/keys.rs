//! The keys that a tree has beyond those of a list.

use std::time::Duration;

use tilepane_core::Ui;
use tilepane_core::input::Key;

use super::state::{Line, LineKind};

/// Letters closer together than this make one word.
const TYPING_PAUSE: Duration = Duration::from_millis(1000);

pub(super) enum Step {
    Go(usize),
    Toggle,
    OpenSiblings,
}

#[derive(Default)]
pub(super) struct Keys {
    /// In lower case.
    typed: String,
    typed_at: Duration,
}

impl Keys {
    /// Takes a key from the enclosing row, which has the focus and shows `lines[index]`.
    pub(super) fn take<Id>(&mut self, ui: &mut Ui, lines: &[Line<Id>], index: usize) -> Option<Step> {
        let inwards = if ui.is_right_to_left() { Key::Left } else { Key::Right };
        let (line, now) = (&lines[index], ui.now());
        if now - self.typed_at >= TYPING_PAUSE {
            self.typed.clear();
        }
        ui.take_key(|press| {
            let (word, is_plain) = (std::mem::take(&mut self.typed), press.mods.is_empty());
            match (press.key, press.typed()) {
                (key, _) if key == inwards && is_plain => Some(match lines.get(index + 1) {
                    _ if line.kind == LineKind::Closed => Step::Toggle,
                    Some(next) if next.level > line.level => Step::Go(index + 1),
                    _ => Step::Go(index),
                }),
                (Key::Left | Key::Right, _) if is_plain => Some(match line.kind {
                    LineKind::Open => Step::Toggle,
                    _ => Step::Go(
                        lines[..index].iter().rposition(|above| above.level < line.level).unwrap_or(index),
                    ),
                }),
                (_, Some("*")) if word.is_empty() => Some(Step::OpenSiblings),
                (_, Some(" ")) if word.is_empty() => None,
                (_, Some(text)) => {
                    (self.typed, self.typed_at) = (word + &text.to_lowercase(), now);
                    Some(Step::Go(self.find(lines, index).unwrap_or(index)))
                }
                _ => None,
            }
        })
    }

    /// The next line that starts with the word. One letter, typed again and again, goes through those with it.
    fn find<Id>(&self, lines: &[Line<Id>], from: usize) -> Option<usize> {
        let first = self.typed.chars().next()?;
        let repeats = self.typed.chars().all(|letter| letter == first);
        let word = if repeats { &self.typed[..first.len_utf8()] } else { &self.typed };
        let start = from + usize::from(repeats);
        (start..lines.len()).chain(0..start).find(|&index| {
            let mut name = lines[index].node().name.chars().flat_map(char::to_lowercase);
            lines[index].kind != LineKind::Loading && word.chars().all(|letter| name.next() == Some(letter))
        })
    }
}
