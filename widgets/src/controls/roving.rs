//! Groups that are one Tab stop, in which the focus belongs on what is chosen.

use tilepane_core::Ui;

#[derive(Default)]
struct LastChosen(Option<usize>);

/// Whether the focus is to go to the `chosen` part of the enclosing group: it is in the group and the choice has
/// changed, or its own part has gone.
pub(crate) fn takes_focus_along(ui: &mut Ui, chosen: Option<usize>) -> bool {
    let has_changed = std::mem::replace(&mut ui.state::<LastChosen>().0, chosen) != chosen;
    chosen.is_some() && ((has_changed && ui.holds_focus()) || ui.dropped_focus())
}
