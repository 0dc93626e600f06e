//! Groups that are one Tab stop, in which the focus belongs on what is chosen.

use tilepane_core::Ui;
use tilepane_core::input::{Key, KeyPress};

#[derive(Default)]
struct LastChosen(Option<usize>);

/// Whether the focus is to go to the `chosen` part of the enclosing group: it is in the group and the choice has
/// changed, or its own part has gone.
pub(crate) fn takes_focus_along(ui: &mut Ui, chosen: Option<usize>) -> bool {
    let has_changed = std::mem::replace(&mut ui.state::<LastChosen>().0, chosen) != chosen;
    chosen.is_some() && ((has_changed && ui.holds_focus()) || ui.dropped_focus())
}

/// The first enabled part from `start` on, going round.
pub(crate) fn enabled_from(
    start: usize,
    is_forwards: bool,
    count: usize,
    is_enabled: impl Fn(usize) -> bool,
) -> Option<usize> {
    let at = |step| (if is_forwards { start + step } else { start + count - step }) % count;
    (0..count).map(at).find(|&index| is_enabled(index))
}

/// Where a key leads from the part at `index`, past any that are disabled. Up and Down pass `row` of them.
pub(crate) fn after_key(
    press: &KeyPress,
    index: usize,
    count: usize,
    row: usize,
    right_to_left: bool,
    is_enabled: impl Fn(usize) -> bool,
) -> Option<usize> {
    let last = count.checked_sub(1).filter(|_| press.mods.is_empty())?;
    let (start, is_forwards) = match press.key {
        Key::Left | Key::Right if (press.key == Key::Right) != right_to_left => (index + 1, true),
        Key::Left | Key::Right => (index + last, false),
        Key::Up => (index + count - row, false),
        Key::Down => (index + row, true),
        Key::Home => (0, true),
        Key::End => (last, false),
        _ => return None,
    };
    enabled_from(start, is_forwards, count, is_enabled)
}
