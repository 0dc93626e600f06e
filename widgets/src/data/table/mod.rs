//! A virtual table.

mod column;
mod header;
mod row;
mod sort;

use std::fmt::Display;
use std::hash::Hash;

use tilepane_core::geometry::Axis;
use tilepane_core::style::{BehaviorFlags, Direction, Role};
use tilepane_core::{Element, Interactive, Response, Styled, TextBuffer, Typeset, Ui};

use super::items::{Items, Keyed, Model, Numbered};
use super::selection::Selectable;
use super::viewport::{RowOptions, Viewport};
use super::{cursor, look};
use crate::Themed;
use crate::controls::states::target;
pub use column::Column;
use header::Header;
pub use row::TableRow;
pub use sort::Sort;

/// Rows and columns under a header, of which only those in view are built. Made by [`table`] or [`table_of`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct Table<'a, I: Items> {
    element: Element,
    model: Model<'a, I>,
    options: RowOptions,
    columns: Vec<Column>,
    sort: Option<&'a mut Sort>,
    has_cell_cursor: bool,
}

impl<I: Items> Styled for Table<'_, I> {
    fn element(&mut self) -> &mut Element {
        &mut self.element
    }
}

/// A table of `count` rows, which are known by their indices.
///
/// ```
/// # use tilepane_core::{Styled, Ui};
/// # use tilepane_widgets::{Selection, table};
/// fn view(selection: &mut Selection, ui: &mut Ui) {
///     table(1_000_000, ["Number", "Square"]).selection(selection).grow(1).show(ui, |ui, row| {
///         row.text(ui, row.index());
///         row.text(ui, (row.index() as u64).pow(2));
///     });
/// }
/// ```
pub fn table<'a>(count: usize, columns: impl IntoIterator<Item = impl Into<Column>>) -> Table<'a, Numbered> {
    Table::new(Numbered(count), columns)
}

/// A table with a row for each item. The focus, the state of each row and a selection of keys stay with their
/// items when those are inserted, removed or sorted.
///
/// ```
/// # use tilepane_core::{Styled, Ui, text::TextAlign};
/// # use tilepane_widgets::{Column, Sort, table_of};
/// struct File { id: u64, name: String, bytes: u64 }
///
/// fn view(files: &mut Vec<File>, sort: &mut Sort, chosen: &mut Option<u64>, ui: &mut Ui) {
///     if sort.take_change() {
///         files.sort_by(|a, b| sort.direct(match sort.column() {
///             Some(0) => a.name.cmp(&b.name),
///             _ => a.bytes.cmp(&b.bytes),
///         }));
///     }
///     let columns = [Column::new("Name").grow(1), Column::new("Bytes").align(TextAlign::End)];
///     table_of(files, |file| file.id, columns).sort(sort).selection(chosen).show(ui, |ui, row, file| {
///         row.text(ui, &file.name);
///         row.text(ui, file.bytes);
///     });
/// }
/// ```
pub fn table_of<'a, T, K: Hash>(
    items: &'a mut [T],
    key: impl Fn(&T) -> K + 'a,
    columns: impl IntoIterator<Item = impl Into<Column>>,
) -> Table<'a, Keyed<'a, T, K>> {
    Table::new(Keyed { slice: items, key_of: Box::new(key) }, columns)
}

impl<'a, I: Items> Table<'a, I> {
    fn new(items: I, columns: impl IntoIterator<Item = impl Into<Column>>) -> Self {
        Self {
            element: Element::new(),
            model: Model::new(items),
            options: RowOptions::default(),
            columns: columns.into_iter().map(Into::into).collect(),
            sort: None,
            has_cell_cursor: false,
        }
    }

    /// Lets the user choose an order with the titles. The table then goes to its first row.
    pub fn sort(self, sort: &'a mut Sort) -> Self {
        Self { sort: Some(sort), ..self }
    }

    /// Lets the user select rows.
    pub fn selection(mut self, selection: &'a mut impl Selectable<I::Key>) -> Self {
        self.model.selection = Some(selection);
        self
    }

    /// Gives the focus to cells rather than rows, as in a spreadsheet. In a [`cell`](TableRow::cell), `ui.response()`
    /// is then [`submitted`](Response::submitted) after Enter or a double click.
    pub fn cell_cursor(self) -> Self {
        Self { has_cell_cursor: true, ..self }
    }

    /// Scrolls just enough to show the row with this index, whenever that differs from the last run's.
    pub fn scroll_to(mut self, index: Option<usize>) -> Self {
        self.options.scroll_to = index;
        self
    }

    /// Starts at the end, and follows new rows for as long as the user stays there.
    pub fn stick_to_end(mut self) -> Self {
        self.options.sticks_to_end = true;
        self
    }

    /// Shows a note under the header while there are no rows.
    pub fn empty(mut self, note: impl Display) -> Self {
        self.options.empty_note = Some(TextBuffer::new(note));
        self
    }

    #[track_caller]
    fn show_rows(self, ui: &mut Ui, mut content: impl FnMut(&mut Ui, &mut TableRow, &mut I)) -> Response {
        let Self { element, mut model, options, mut columns, sort, has_cell_cursor } = self;
        for column in &columns {
            column.bad.report(ui);
        }
        let theme = ui.theme();
        let element = element.stacked().defaults(|e| {
            let e = look::framed(look::scroller(e, ui, &Axis::BOTH), &theme).role(Role::Table).isolate();
            let e = e.tabular_digits(true);
            e.table_size(model.count().saturating_add(1), columns.len()).multiselectable(model.is_multiple())
        });
        element.show(ui, |ui| {
            ui.set_scrollbar_top(look::ROW_HEIGHT);
            let mut header = ui.state::<Header>();
            header.apply_widths(&mut columns);
            if header.show(ui, &columns, sort, &theme) {
                ui.state::<Viewport>().restart(ui);
                ui.mark_changed();
            }
            let (in_view, width) = (column::in_view(ui, &columns), column::total_width(&columns));
            cursor::show_rows(ui, &mut model, &options, |ui, model, cursor, mark, line| {
                let index = mark.index;
                let line = line
                    .direction(Direction::Row)
                    .role(Role::Row)
                    .behavior(BehaviorFlags::ROW)
                    .row_index(index + 1)
                    .ellipsis();
                let line = line.min_width(width).min_height(look::ROW_HEIGHT).border_bottom(1, theme.border);
                line.when(!has_cell_cursor, |e| target(e, &theme).clickable().focusable()).show(ui, |ui| {
                    cursor.column =
                        if has_cell_cursor { cursor.column.min(columns.len().saturating_sub(1)) } else { 0 };
                    if !has_cell_cursor {
                        cursor.respond(ui, mark, 0);
                    }
                    // The keyboard can reach every cell of the current row, and selected text any of its own.
                    let is_whole =
                        cursor.is_current(index) || ui.holds_selection_end() || ui.is_reading_selection();
                    let mut row = TableRow {
                        mark,
                        response: ui.response(),
                        is_selected: model.is_selected(index) == Some(true),
                        columns: &columns,
                        shown: if is_whole { 0..columns.len() } else { in_view.clone() },
                        next_column: 0,
                        theme: &theme,
                        cell_cursor: has_cell_cursor.then_some(cursor),
                    };
                    content(ui, &mut row, &mut model.items);
                })
            });
        })
    }
}

impl Table<'_, Numbered> {
    /// Declares the table. `fill` is called with each row that is built.
    ///
    /// Its response is [`changed`](Response::changed) with the selection or the sort, and
    /// [`submitted`](Response::submitted) when a row is [activated](TableRow::activated).
    #[track_caller]
    pub fn show(self, ui: &mut Ui, mut fill: impl FnMut(&mut Ui, &mut TableRow)) -> Response {
        self.show_rows(ui, |ui, row, _| fill(ui, row))
    }
}

impl<T, K: Hash> Table<'_, Keyed<'_, T, K>> {
    /// Declares the table. `fill` is called with each row that is built, and its item.
    ///
    /// Its response is [`changed`](Response::changed) with the selection or the sort, and
    /// [`submitted`](Response::submitted) when a row is [activated](TableRow::activated).
    #[track_caller]
    pub fn show(self, ui: &mut Ui, mut fill: impl FnMut(&mut Ui, &mut TableRow, &mut T)) -> Response {
        self.show_rows(ui, |ui, row, items| {
            let item = &mut items.slice[row.index()];
            fill(ui, row, item);
        })
    }
}
