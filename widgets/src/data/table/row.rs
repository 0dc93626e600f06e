//! What a table's user fills a row through.

use std::fmt::Display;
use std::ops::Range;

use tilepane_core::style::{BehaviorFlags, Role};
use tilepane_core::{Element, Interactive, Painted, Response, Shown, Styled, TextBuffer, Ui};

use super::super::cursor::Cursor;
use super::super::items::Mark;
use super::column::{Column, take_sideways_key, total_width};
use crate::Theme;

/// One row of a [`table`](crate::table). Give it a [`text`](Self::text) or a [`cell`](Self::cell) for each column,
/// in order.
pub struct TableRow<'a> {
    pub(super) mark: Mark,
    pub(super) response: Response,
    pub(super) is_selected: bool,
    pub(super) columns: &'a [Column],
    /// The columns whose cells are built.
    pub(super) shown: Range<usize>,
    pub(super) next_column: usize,
    pub(super) theme: &'a Theme,
    /// Present where cells take the focus.
    pub(super) cell_cursor: Option<&'a mut Cursor>,
}

impl TableRow<'_> {
    /// The row's index among the items.
    pub fn index(&self) -> usize {
        self.mark.index
    }

    /// What happened to the row, for a context menu or a popup to go by.
    pub fn response(&self) -> Response {
        self.response
    }

    /// Whether the user has just pressed Enter on the row or double-clicked it.
    pub fn activated(&self) -> bool {
        self.response.submitted()
    }

    /// Whether the row is selected.
    pub fn is_selected(&self) -> bool {
        self.is_selected
    }

    /// Fills the next cell with one line of text. It is formatted only if the column is in view.
    pub fn text(&mut self, ui: &mut Ui, text: impl Display) {
        let Some((column, cell)) = self.next_cell() else { return };
        let text = TextBuffer::new(text);
        if self.cell_cursor.is_none() {
            cell.show_text(ui, &text);
            return;
        }
        cell.show(ui, |ui| {
            self.respond(ui, column);
            ui.set_text(&text);
        });
    }

    /// Fills the next cell with any widgets, side by side. `content` runs only if the column is in view.
    pub fn cell<R: Shown>(&mut self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) {
        let Some((column, cell)) = self.next_cell() else { return };
        let cell = self.columns[column].holding_widgets(cell, self.theme);
        cell.padding_y(self.theme.space.tiny / 2.0).clip().show(ui, |ui| {
            self.respond(ui, column);
            content(ui)
        });
    }

    fn next_cell(&mut self) -> Option<(usize, Element)> {
        let (index, theme) = (self.next_column, self.theme);
        self.next_column += 1;
        let column = self.columns.get(index).filter(|_| self.shown.contains(&index))?;
        let cell = column.cell(index, theme).role(Role::Cell).behavior(BehaviorFlags::ROW);
        let cell =
            cell.when(index == self.shown.start, |e| e.margin_start(total_width(&self.columns[..index])));
        // A column that grows would otherwise take the room of those that are not built.
        let cell =
            cell.when(index + 1 == self.shown.end, |e| e.margin_end(total_width(&self.columns[index + 1..])));
        let Some(cursor) = &self.cell_cursor else { return Some((index, cell)) };
        let cell = cell.clickable().focusable().tab_index(-i32::from(index != cursor.column));
        let cell = cell.border_end(1, theme.border).hover(|s| s.tint(theme.hover_tint));
        Some((index, cell.focused(|s| s.outline(2, -2, theme.accent))))
    }

    fn respond(&mut self, ui: &mut Ui, column: usize) {
        let Some(cursor) = &mut self.cell_cursor else { return };
        if ui.response().is_focused()
            && let Some(next) = take_sideways_key(ui, column, self.columns.len())
        {
            cursor.column = next;
            cursor.go(self.mark.index);
        }
        cursor.respond(ui, self.mark, column);
    }
}
