//! The current row of a list, a table or a tree, which is its one Tab stop, and selection by pointer and keys.

use tilepane_core::input::{Key, KeyPress, Mods};
use tilepane_core::{Element, Interactive, Painted, Response, Styled, Ui};

use super::arrows::Arrows;
use super::items::{Items, Mark, Model, Place};
use super::selection::SelectionEdit;
use super::viewport::{RowOptions, Viewport};
use crate::Themed;

/// What the user did to a row. It is carried out after the rows are declared.
#[derive(Clone, Copy)]
enum Command {
    /// Moves to the row, as an arrow key does with these modifiers.
    Go(usize, Mods),
    /// Selects as a click does with these modifiers.
    Pick(usize, Mods),
    /// Selects the row alone, unless it is selected already.
    Include(usize),
    Activate(usize),
    SelectAll,
}

/// How the focus comes to the current row.
#[derive(Clone, Copy, PartialEq)]
enum Arrival {
    Scrolling,
    /// Where the user did not ask for it, the view stays where it is.
    Quiet,
}

#[derive(Default)]
pub(super) struct Cursor {
    /// It is kept alive while it is out of view.
    current: Option<Place>,
    /// Counts only where cells take the focus.
    pub(super) column: usize,
    /// Where a range that is made with Shift begins.
    origin: Option<Place>,
    /// The row that the program has selected, until the focus has followed it.
    reselected: Option<Place>,
    /// The selection's hash after the last run, and whether the current row was in it.
    seen: (Option<usize>, bool),
    /// The number of rows while what is selected was not among them. It is looked for again when that changes.
    missed_among: Option<usize>,
    /// The Tab stop until there is a current row.
    first_in_view: usize,
    last_row: usize,
    page: usize,
    arrows: Arrows,
    is_multiple: bool,
    /// The id and the column of what holds the focus in this run, and of what held it in the last.
    holder: Option<(u64, usize)>,
    last_holder: Option<(u64, usize)>,
    /// The row that the user has brought the focus to in this run.
    entered: Option<usize>,
    /// Whether a widget in the holder has the focus, rather than the row or the cell itself.
    is_lent: bool,
    arrival: Option<Arrival>,
    command: Option<Command>,
}

impl Cursor {
    pub(super) fn index(&self) -> Option<usize> {
        self.entered.or(self.current.map(|current| current.row.index))
    }

    pub(super) fn is_current(&self, index: usize) -> bool {
        self.index() == Some(index)
    }

    fn is_stop(&self, index: usize) -> bool {
        index == self.index().unwrap_or(self.first_in_view)
    }

    /// Makes a row the current one, without selecting it.
    pub(super) fn move_to<I: Items>(&mut self, model: &Model<I>, index: usize) {
        (self.current, self.origin) = (Some(model.place(index)), None);
    }

    /// Moves to a row and selects it.
    pub(super) fn go(&mut self, index: usize) {
        self.command = Some(Command::Go(index, Mods::NONE));
    }

    /// A widget in a row leaves it only the keys that go up and down.
    fn command_for(&self, press: &KeyPress, index: usize) -> Option<Command> {
        let mods = press.mods;
        let go = |to: usize| Some(Command::Go(to.min(self.last_row), mods));
        match press.key {
            _ if !(mods - Mods::SHIFT - Mods::COMMAND).is_empty() => None,
            Key::Up | Key::Down => go(self.arrows.step(press.key, index, self.last_row)?),
            Key::PageUp => go(index.saturating_sub(self.page)),
            Key::PageDown => go(index.saturating_add(self.page)),
            _ if self.is_lent => None,
            Key::Left | Key::Right => go(self.arrows.step(press.key, index, self.last_row)?),
            Key::Home => go(0),
            Key::End => go(self.last_row),
            Key::Enter if mods.is_empty() => Some(Command::Activate(index)),
            Key::Char(' ') => Some(Command::Pick(index, if mods.is_empty() { Mods::COMMAND } else { mods })),
            _ => (self.is_multiple && press.is(Mods::COMMAND + Key::Char('a'))).then_some(Command::SelectAll),
        }
    }

    /// Answers the input of the enclosing row or cell, which is clickable and focusable.
    pub(super) fn respond(&mut self, ui: &mut Ui, row: Mark, column: usize) {
        let (response, mut command) = (ui.response(), None);
        if ui.holds_focus() {
            self.holder = Some((row.id, column));
            if self.holder != self.last_holder {
                (self.entered, self.column) = (Some(row.index), column);
                self.reselected.take_if(|_| !response.regained_focus());
            }
            self.is_lent = !response.is_focused();
            let is_in_popup =
                self.is_lent && !ui.controls().iter().any(|control| control.response.is_focused());
            // If the program selects another row, a widget in this one keeps the focus, but the keys move from the new
            // row.
            let from = self.reselected.filter(|_| self.is_lent).map_or(row.index, |place| place.row.index);
            command = ui.take_key(|press| self.command_for(press, from).filter(|_| !is_in_popup));
        }
        if response.double_clicked() && ui.modifiers().is_empty() {
            command = Some(Command::Activate(row.index));
        } else if response.clicked() {
            command = Some(Command::Pick(row.index, ui.modifiers()));
        } else if response.right_clicked() {
            command = Some(Command::Include(row.index));
        }
        if matches!(command, Some(Command::Activate(_))) {
            ui.mark_submitted();
        }
        self.command = command.or(self.command);
        match self.arrival.filter(|_| self.is_stop(row.index) && self.column == column) {
            Some(Arrival::Scrolling) => ui.focus(&response),
            Some(Arrival::Quiet) if ui.is_widget_disabled(&response) => {}
            Some(Arrival::Quiet) => ui.rest_focus(Some(response)),
            None => return,
        }
        self.arrival = None;
    }

    fn glimpse<I: Items>(&self, model: &Model<I>) -> (Option<usize>, bool) {
        (model.selection_hash(), self.index().is_some_and(|index| model.is_selected(index) == Some(true)))
    }

    /// Catches up with the items, the selection, the focus and the row that the program `asked` to see.
    fn prepare<I: Items>(
        &mut self,
        ui: &mut Ui,
        model: &Model<I>,
        viewport: &Viewport,
        asked: Option<usize>,
    ) {
        [self.current, self.origin, self.reselected] =
            [self.current, self.origin, self.reselected].map(|place| model.follow(place?));
        (self.last_row, self.is_multiple) = (model.count().saturating_sub(1), model.is_multiple());
        (self.first_in_view, self.page) = (viewport.first_in_view().min(self.last_row), viewport.page());
        self.arrows = Arrows::new(ui, viewport);
        self.last_holder = self.holder.take().filter(|_| ui.holds_focus());
        let (whole, is_dropped) = (ui.response(), ui.dropped_focus());
        // While there are no rows, the list itself holds the focus.
        if model.count() == 0 {
            is_dropped.then(|| ui.rest_focus(Some(whole)));
            return (self.arrival, self.missed_among) = (None, Some(0));
        }
        if is_dropped || whole.is_focused() {
            self.arrival.get_or_insert(Arrival::Quiet);
        }

        let (seen, is_selected) =
            (self.glimpse(model), |&index: &usize| model.is_selected(index) == Some(true));
        let selected_in_view =
            || viewport.built().take_while(|&index| index < model.count()).find(is_selected);
        let may_have_come = self.missed_among.take_if(|count| *count != model.count()).is_some();
        if seen != self.seen || may_have_come {
            let near = self.index().unwrap_or(self.first_in_view);
            let found = (!seen.1).then(|| model.find_selected(near).or_else(selected_in_view)).flatten();
            self.reselected = found.map(|index| model.place(index));
            let is_missed = seen.0 != self.seen.0 && !seen.1 && found.is_none();
            self.missed_among = is_missed.then(|| model.count());
        }
        if self.is_lent && self.last_holder.is_some() {
            self.origin = self.reselected.or(self.origin);
            return;
        }
        let mut next = asked.or(self.reselected.map(|place| place.row.index));
        if self.last_holder.is_some() && next.is_some() {
            self.arrival = Some(if asked.is_some() { Arrival::Scrolling } else { Arrival::Quiet });
            self.reselected = None;
        } else if !(seen.1 || ui.holds_tab_start()) {
            // Tab comes back to what is selected.
            next = next.or_else(selected_in_view);
        }
        next.inspect(|&index| self.move_to(model, index));
    }

    /// Says whether the selection changed.
    fn pick<I: Items>(&mut self, model: &mut Model<I>, index: usize, mods: Mods) -> bool {
        let [extends, adds] = [Mods::SHIFT, Mods::COMMAND].map(|key| mods.contains(key) && self.is_multiple);
        let origin = self.origin.or(self.current).filter(|_| extends).unwrap_or_else(|| model.place(index));
        let edit = match (adds, extends) {
            (false, _) => SelectionEdit::Replace,
            (true, false) if model.is_selected(index) == Some(true) => SelectionEdit::Remove,
            (true, _) => SelectionEdit::Add,
        };
        self.origin = Some(origin);
        model.select(edit, origin.row.index.min(index)..origin.row.index.max(index) + 1)
    }

    fn carry_out<I: Items>(&mut self, ui: &mut Ui, model: &mut Model<I>, viewport: &mut Viewport) {
        let Some(command) = self.command.take() else { return };
        let changed = match command {
            Command::Go(index, mods) => {
                let changed = !(mods == Mods::COMMAND && self.is_multiple) && self.pick(model, index, mods);
                (self.current, self.arrival) = (Some(model.place(index)), Some(Arrival::Scrolling));
                viewport.reveal(index);
                changed
            }
            Command::Pick(index, mods) => self.pick(model, index, mods),
            Command::Include(index) | Command::Activate(index) => {
                model.is_selected(index) == Some(false) && self.pick(model, index, Mods::NONE)
            }
            Command::SelectAll => model.select(SelectionEdit::Replace, 0..model.count()),
        };
        (self.reselected, self.missed_among) = (None, None);
        changed.then(|| ui.mark_changed());
        matches!(command, Command::Activate(_)).then(|| ui.mark_submitted());
    }
}

/// Declares rows that the arrow keys move through in the enclosing scroller, and reports on it what the user did.
/// `show_row` has the row, or each of its cells, [respond](Cursor::respond).
pub(super) fn show_rows<'a, I: Items>(
    ui: &mut Ui,
    model: &mut Model<'a, I>,
    options: &RowOptions,
    mut show_row: impl FnMut(&mut Ui, &mut Model<'a, I>, &mut Cursor, Mark, Element) -> Response,
) {
    let (mut viewport, mut cursor, chosen) =
        (ui.state::<Viewport>(), ui.state::<Cursor>(), ui.theme().chosen);
    let asked = viewport.prepare(ui, model, options);
    cursor.prepare(ui, model, &viewport, asked);
    let kept = cursor.index();
    let mut has_stop = model.count() == 0;
    viewport.show(ui, model, options, kept.as_slice(), |ui, model, row, element| {
        let (selected, is_stop) = (model.is_selected(row.index), cursor.is_stop(row.index));
        has_stop |= is_stop;
        let element = element
            .skips_tab(!is_stop)
            .when(selected.is_some(), |e| e.selected(selected == Some(true)))
            .when(selected == Some(true), |e| e.background(chosen));
        show_row(ui, model, &mut cursor, row, element)
    });
    if !has_stop {
        ui.rerun();
    }
    cursor.current = cursor.entered.take().map(|index| model.place(index)).or(cursor.current);
    cursor.carry_out(ui, model, &mut viewport);
    cursor.seen = cursor.glimpse(model);
}
