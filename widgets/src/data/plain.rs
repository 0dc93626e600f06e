//! The rows of a list without a selection, in which Tab goes through the widgets of every row.

use tilepane_core::style::Role;
use tilepane_core::{Element, Interactive, Ui};

use super::items::{Items, Mark, Model, Place};
use super::scroll_state::Target;
use super::viewport::{RowOptions, Viewport};

/// How many rows Tab looks through for its next stop before it leaves the list.
const FURTHEST_STOP: usize = 1 << 15;

#[derive(Default)]
struct Keyboard {
    /// The row that Tab goes on from. It is kept while it is out of view.
    row: Option<Place>,
    /// The row that Tab was last led to, until that has the focus.
    found: Option<usize>,
    /// The first row in view when Tab last ran off an end.
    left_at: usize,
}

impl Keyboard {
    /// The rows that Tab passes through, in its order.
    fn way(
        &self,
        ui: &Ui,
        viewport: &Viewport,
        count: usize,
        backwards: bool,
    ) -> impl Iterator<Item = usize> + use<> {
        let first = viewport.first_in_view();
        // Tab enters at the first or last row, unless the user has scrolled elsewhere.
        let has_place = ui.holds_tab_start() || !(first == 0 || first == self.left_at);
        let (before, after) = match self.row {
            Some(Place { row: Mark { index, .. }, .. }) => (index, index + 1),
            None if has_place => (viewport.built().end.min(count), first),
            None => (count, 0),
        };
        let length = if backwards { before } else { count.saturating_sub(after) };
        (0..length.min(FURTHEST_STOP))
            .map(move |step| if backwards { before - 1 - step } else { after + step })
    }
}

pub(super) fn show_rows<I: Items>(
    ui: &mut Ui,
    model: &mut Model<I>,
    options: &RowOptions,
    mut style: impl FnMut(Element, &I, usize) -> Element,
    mut content: impl FnMut(&mut Ui, &mut I, usize),
) {
    let (mut viewport, mut keyboard) = (ui.state::<Viewport>(), ui.state::<Keyboard>());
    let asked = viewport.prepare(ui, model, options);
    keyboard.row = keyboard.row.filter(|_| ui.holds_tab_start()).and_then(|place| model.follow(place));
    let (count, mut found) = (model.count(), keyboard.found.take());
    let mut try_row = |ui: &mut Ui, index| ui.trial(|ui| content(ui, &mut model.items, index));
    // The last row that shows anything leads to the end, as the last of all does.
    let later = asked.filter(|_| options.sticks_to_end).map(|index| index + 1..count);
    if later.is_some_and(|mut later| later.len() <= FURTHEST_STOP && later.all(|at| try_row(ui, at).is_blank))
    {
        viewport.go(ui, Target::End, true);
    }
    viewport.skip_blanks(|index| try_row(ui, index).is_blank);
    if let Some(backwards) = ui.take_tab_search() {
        found = keyboard.way(ui, &viewport, count, backwards).find(|&index| try_row(ui, index).has_tab_stop);
        keyboard.found = found;
        if found.is_none() && keyboard.row.is_some() {
            keyboard.left_at = viewport.first_in_view();
        }
    }
    let mut kept: Vec<usize> = found.into_iter().chain(keyboard.row.map(|place| place.row.index)).collect();
    kept.sort_unstable();
    kept.dedup();
    viewport.show(ui, model, options, &kept, |ui, model, row, element| {
        let element = element.role(Role::ListItem).position_in_set(row.index);
        style(element, &model.items, row.index).show(ui, |ui| {
            content(ui, &mut model.items, row.index);
            if ui.holds_tab_start() {
                keyboard.row = Some(model.place(row.index));
            }
        })
    });
}
