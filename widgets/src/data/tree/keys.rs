//! The keys that a tree has beyond those of a list.

use tilepane_core::Ui;
use tilepane_core::input::Key;

use super::line::{Line, LineKind};
use crate::overlays::type_ahead::TypeAhead;

pub(super) enum Step {
    Go(usize),
    Toggle,
    OpenSiblings,
}

/// Takes a key from the enclosing row, which has the focus and shows `lines[index]`.
pub(super) fn take<Id>(
    ui: &mut Ui,
    search: &mut TypeAhead,
    lines: &[Line<Id>],
    index: usize,
) -> Option<Step> {
    let inwards = if ui.is_right_to_left() { Key::Left } else { Key::Right };
    let (line, now) = (&lines[index], ui.now());
    let name = |index: usize| match lines[index].kind {
        LineKind::Loading => String::new(),
        _ => lines[index].node().name.clone(),
    };
    ui.take_key(|press| {
        if press.typed().is_none() {
            *search = TypeAhead::default();
        }
        match (press.key, press.typed()) {
            (key, _) if key == inwards && press.mods.is_empty() => Some(match lines.get(index + 1) {
                _ if line.kind == LineKind::Closed => Step::Toggle,
                Some(next) if next.level > line.level => Step::Go(index + 1),
                _ => Step::Go(index),
            }),
            (Key::Left | Key::Right, _) if press.mods.is_empty() => Some(match line.kind {
                LineKind::Open => Step::Toggle,
                _ => Step::Go(line.parent.unwrap_or(index)),
            }),
            (_, Some("*")) if !search.is_under_way(now) => Some(Step::OpenSiblings),
            (_, Some(" ")) if !search.is_under_way(now) => None,
            (_, Some(text)) => {
                Some(Step::Go(search.find(text, now, (Some(index), lines.len()), name).unwrap_or(index)))
            }
            _ => None,
        }
    })
}
