//! The current row of a list, a table or a tree, which is its one Tab stop, and selection by pointer and keys.

use tilepane_core::input::{Key, KeyPress, Mods};
use tilepane_core::{Element, Interactive, Painted, Response, Styled, Ui};

use super::items::{Items, Mark, Model};
use super::selection::SelectionEdit;
use super::viewport::{Viewport, Wishes};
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

#[derive(Default)]
pub(super) struct Cursor {
    /// It is kept alive while it is out of view.
    current: Option<Mark>,
    /// Counts only where cells take the focus.
    pub(super) column: usize,
    /// Where a range that is made with Shift begins.
    origin: Option<Mark>,
    /// The Tab stop until there is a current row.
    first_in_view: usize,
    last_row: usize,
    page: usize,
    is_multiple: bool,
    /// The id and the column of what last held the focus.
    holder: Option<(u64, usize)>,
    /// Whether a widget in the holder has the focus, rather than the row or the cell itself.
    is_lent: bool,
    wants_focus: bool,
    command: Option<Command>,
}

impl Cursor {
    pub(super) fn is_current(&self, index: usize) -> bool {
        self.current.is_some_and(|current| current.index == index)
    }

    fn is_stop(&self, index: usize) -> bool {
        index == self.current.map_or(self.first_in_view, |current| current.index)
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
            Key::Up => go(index.saturating_sub(1)),
            Key::Down => go(index + 1),
            Key::PageUp => go(index.saturating_sub(self.page)),
            Key::PageDown => go(index.saturating_add(self.page)),
            _ if self.is_lent => None,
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
            if self.holder.replace((row.id, column)) != self.holder {
                (self.current, self.column) = (Some(row), column);
            }
            self.is_lent = !response.is_focused();
            let is_in_popup =
                self.is_lent && !ui.controls().iter().any(|control| control.response.is_focused());
            command = ui.take_key(|press| self.command_for(press, row.index).filter(|_| !is_in_popup));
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
        if self.is_stop(row.index) && self.column == column && std::mem::take(&mut self.wants_focus) {
            ui.focus(&response);
        }
    }

    /// Catches up with the items, the focus and the row that the program `asked` to see.
    fn prepare<I: Items>(&mut self, ui: &Ui, model: &Model<I>, viewport: &Viewport, asked: Option<usize>) {
        [self.current, self.origin] = [self.current, self.origin].map(|mark| model.follow(mark?));
        (self.last_row, self.is_multiple) = (model.count().saturating_sub(1), model.is_multiple());
        (self.first_in_view, self.page) = (viewport.first_in_view().min(self.last_row), viewport.page());
        self.wants_focus = model.count() > 0 && (self.wants_focus || ui.dropped_focus());
        let mut next = asked.filter(|_| !(self.is_lent && ui.holds_focus()));
        if ui.holds_focus() {
            self.wants_focus |= next.is_some() && self.holder.is_some();
        } else {
            self.holder = None;
            // Tab comes back to what is selected, which the program may have changed.
            let is_selected = |index: usize| index < model.count() && model.is_selected(index) == Some(true);
            if !self.wants_focus && !self.current.is_some_and(|current| is_selected(current.index)) {
                next = next.or_else(|| viewport.built().find(|&index| is_selected(index)));
            }
        }
        if let Some(index) = next {
            (self.current, self.origin) = (Some(model.mark(index)), None);
        }
    }

    /// Says whether the selection changed.
    fn pick<I: Items>(&mut self, model: &mut Model<I>, index: usize, mods: Mods) -> bool {
        let [extends, adds] = [Mods::SHIFT, Mods::COMMAND].map(|key| mods.contains(key) && self.is_multiple);
        let origin = self.origin.or(self.current).filter(|_| extends).unwrap_or_else(|| model.mark(index));
        let edit = match (adds, extends) {
            (false, _) => SelectionEdit::Replace,
            (true, false) if model.is_selected(index) == Some(true) => SelectionEdit::Remove,
            (true, _) => SelectionEdit::Add,
        };
        self.origin = Some(origin);
        model.select(edit, origin.index.min(index)..origin.index.max(index) + 1)
    }

    fn carry_out<I: Items>(&mut self, ui: &mut Ui, model: &mut Model<I>, viewport: &mut Viewport) {
        let Some(command) = self.command.take() else { return };
        let changed = match command {
            Command::Go(index, mods) => {
                let changed = !(mods == Mods::COMMAND && self.is_multiple) && self.pick(model, index, mods);
                (self.current, self.wants_focus) = (Some(model.mark(index)), true);
                viewport.reveal(index);
                changed
            }
            Command::Pick(index, mods) => self.pick(model, index, mods),
            Command::Include(index) | Command::Activate(index) => {
                model.is_selected(index) == Some(false) && self.pick(model, index, Mods::NONE)
            }
            Command::SelectAll => model.select(SelectionEdit::Add, 0..model.count()),
        };
        changed.then(|| ui.mark_changed());
        matches!(command, Command::Activate(_)).then(|| ui.mark_submitted());
    }
}

/// Declares rows that the arrow keys move through in the enclosing scroller, and reports on it what the user did.
/// `show_row` has the row, or each of its cells, [respond](Cursor::respond).
pub(super) fn show_rows<'a, I: Items>(
    ui: &mut Ui,
    model: &mut Model<'a, I>,
    wishes: &Wishes,
    mut show_row: impl FnMut(&mut Ui, &mut Model<'a, I>, &mut Cursor, Mark, Element) -> Response,
) {
    let (mut viewport, mut cursor, chosen) =
        (ui.state::<Viewport>(), ui.state::<Cursor>(), ui.theme().chosen);
    let asked = viewport.prepare(ui, model, wishes);
    cursor.prepare(ui, model, &viewport, asked);
    let kept = cursor.current.map_or(0..0, |current| current.index..current.index + 1);
    let mut has_stop = model.count() == 0;
    viewport.show(ui, model, wishes, kept, |ui, model, row, element| {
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
    cursor.carry_out(ui, model, &mut viewport);
}
