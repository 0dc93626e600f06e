use std::hash::Hash;

use tilepane_core::style::{BehaviorFlags, Role};
use tilepane_core::{Element, Interactive, Response, Shown, Styled, Ui};

use super::reorder::Reorder;

/// The index of the row that the keyboard was last in.
#[derive(Default)]
struct LastHolder(usize);

/// Rows that the user can put in another order. Made by [`reorderable`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct Reorderable<'a, T, F> {
    element: Element,
    items: &'a mut [T],
    key: F,
}

crate::styled!(Reorderable<'_, T, F>, T, F);

/// A column with a row for each item, told apart by `key`. A row is dragged to its new place, or moved with
/// Alt and Up, Down, Home or End. The grips are one Tab stop.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::{label, reorderable};
/// struct Step { id: u64, text: String }
///
/// fn recipe(steps: &mut Vec<Step>, ui: &mut Ui) {
///     reorderable(steps, |step| step.id).show(ui, |ui, step| label(&step.text).show(ui));
/// }
/// ```
pub fn reorderable<T, K: Hash, F: Fn(&T) -> K>(items: &mut [T], key: F) -> Reorderable<'_, T, F> {
    Reorderable { element: Element::new(), items, key }
}

impl<T, K: Hash, F: Fn(&T) -> K> Reorderable<'_, T, F> {
    /// Declares the rows. Its response says whether their order [`changed`](Response::changed).
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, mut content: impl FnMut(&mut Ui, &mut T) -> R) -> Response {
        let Self { element, items, key } = self;
        element.defaults(|e| e.role(Role::List).behavior(BehaviorFlags::FOCUSABLE_SCROLLER).relative()).show(
            ui,
            |ui| {
                let mut order = Reorder::new(ui);
                order.role = Role::ListItem;
                let (mut last, mut holder, mut heir) = (ui.state::<LastHolder>(), None, None);
                for (index, item) in items.iter_mut().enumerate() {
                    order.row(ui, key(item), |ui| {
                        holder = holder.or(ui.holds_tab_start().then_some(index));
                        content(ui, item)
                    });
                    heir = order.last_grip.filter(|_| index <= last.0).or(heir);
                }
                last.0 = holder.unwrap_or(last.0);
                // The row that had the focus has gone, and leaves it to the one in its place.
                if ui.dropped_focus()
                    && holder.is_none()
                    && heir.is_some_and(|grip| !ui.is_widget_disabled(&grip))
                {
                    ui.rest_focus(heir);
                }
                if order.apply(ui, items, key) {
                    ui.mark_changed();
                }
            },
        )
    }
}
