//! A virtual table.

mod arrangement;
mod body;
mod column;
mod content;
mod copy;
mod fit;
mod grip;
mod header;
mod known;
mod look;
mod menu;
mod options;
mod row;
mod rows;
#[cfg(feature = "serde")]
mod saved;
mod sort;
mod state;

use std::fmt::Display;
use std::hash::Hash;

use tilepane_core::style::Role;
use tilepane_core::{Element, Interactive, Response, Scalar, Styled, TextBuffer, Ui};

use super::items::{Items, Keyed, Model, Numbered, RowStyle};
use super::scroll_state::{RowLink, ScrollState};
use super::selection::Selectable;
use super::viewport::RowOptions;
pub(super) use arrangement::PINNED_Z;
pub(super) use body::{Body, Head};
pub use column::{Column, ColumnPin};
pub use look::GridLines;
pub(super) use options::TableOptions;
pub use row::TableRow;
pub(super) use rows::Rows;
pub use sort::Sort;
pub use state::TableState;

/// Rows and columns under a header, of which only those in view are built. Made by [`table`] or [`table_of`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct Table<'a, I: Items> {
    element: Element,
    model: Model<'a, I>,
    options: RowOptions,
    table: TableOptions<'a>,
    row_style: Option<RowStyle<'a, I>>,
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
        let mut table = TableOptions::default();
        table.columns.extend(columns.into_iter().map(Into::into));
        Self {
            element: Element::new(),
            model: Model::new(items),
            options: RowOptions::default(),
            table,
            row_style: None,
        }
    }

    /// Lets the user choose an order with the titles. The table then goes to its first row, or to its end if it
    /// sticks to that.
    pub fn sort(mut self, sort: &'a mut Sort) -> Self {
        self.table.sort = Some(sort);
        self
    }

    /// Keeps the columns' widths, order, pins and visibility, and the sort, where the program can read, set and save
    /// them. Otherwise they last as long as the table is shown.
    pub fn column_state(mut self, state: &'a mut TableState) -> Self {
        self.table.state = Some(state);
        self
    }

    /// Makes every row exactly this high, with its line. The header is no higher. By default a row has the theme's
    /// height, or more if its cells need it.
    pub fn row_height(mut self, height: impl Scalar) -> Self {
        self.table.set_row_height(height);
        self
    }

    /// Sets the lines between cells. The default is a line under each row, or both kinds with a cell cursor.
    pub fn grid_lines(mut self, lines: GridLines) -> Self {
        self.table.look.lines = Some(lines);
        self
    }

    /// Shades every other row.
    pub fn striped(mut self) -> Self {
        self.table.look.is_striped = true;
        self
    }

    /// Sets whether Copy puts the selected rows on the clipboard, as it does by default.
    pub fn copyable(mut self, is_copyable: bool) -> Self {
        self.table.refuses_copy = !is_copyable;
        self
    }

    /// Lets the user select rows.
    pub fn selection(mut self, selection: &'a mut impl Selectable<I::Key>) -> Self {
        self.model.selection = Some(selection);
        self
    }

    /// Gives the focus to cells rather than rows, as in a spreadsheet. In a [`cell`](TableRow::cell), `ui.response()`
    /// is then [`submitted`](Response::submitted) after Enter or a double click.
    pub fn cell_cursor(mut self) -> Self {
        self.table.has_cell_cursor = true;
        self
    }

    /// Lets the program read, set and save where it is scrolled to. A row that the header covers is not in view.
    pub fn scroll_state(mut self, state: &mut ScrollState<I::Key>) -> Self
    where
        I: 'a,
        I::Key: Clone + PartialEq + 'static,
    {
        self.model.scroll = Some(RowLink::new(state));
        self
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
    fn show_rows(self, ui: &mut Ui, fill: impl FnMut(&mut Ui, &mut TableRow, &mut I)) -> Response {
        let Self { element, mut model, options, table, row_style } = self;
        let element = element.defaults(|e| e.multiselectable(model.is_multiple()));
        table.show(ui, element, (Role::Table, model.count()), |ui, body, head| {
            body.show(ui, head, &mut model, &options, &mut Closures { row_style, fill });
        })
    }
}

/// The rows as the program gives them.
struct Closures<'a, I, F> {
    row_style: Option<RowStyle<'a, I>>,
    fill: F,
}

impl<I: Items, F: FnMut(&mut Ui, &mut TableRow, &mut I)> Rows<I> for Closures<'_, I, F> {
    fn style(&mut self, row: Element, items: &I, index: usize) -> Element {
        self.row_style.iter_mut().fold(row, |row, style| style(row, items, index))
    }

    fn fill(&mut self, ui: &mut Ui, row: &mut TableRow, items: &mut I) {
        (self.fill)(ui, row, items);
    }
}

impl<'a> Table<'a, Numbered> {
    /// Styles each row that is built, by its index. The selection shows over the background that it gives.
    pub fn row_style(self, mut style: impl FnMut(Element, usize) -> Element + 'a) -> Self {
        Self { row_style: Some(Box::new(move |row, _, index| style(row, index))), ..self }
    }

    /// Declares the table. `fill` is called with each row that is built.
    ///
    /// Its response is [`changed`](Response::changed) with the selection or the sort, and
    /// [`submitted`](Response::submitted) when a row is [activated](TableRow::activated).
    #[track_caller]
    pub fn show(self, ui: &mut Ui, mut fill: impl FnMut(&mut Ui, &mut TableRow)) -> Response {
        self.show_rows(ui, |ui, row, _| fill(ui, row))
    }
}

impl<'a, T, K: Hash> Table<'a, Keyed<'_, T, K>> {
    /// Styles each row that is built, by its item. The selection shows over the background that it gives.
    ///
    /// ```
    /// # use tilepane_core::{Color, Painted, Styled, Ui};
    /// # use tilepane_widgets::table_of;
    /// fn balances(cents: &mut [i64], ui: &mut Ui) {
    ///     table_of(cents, |cents| *cents, ["Balance"])
    ///         .row_style(|row, cents| row.when(*cents < 0, |row| row.color(Color::RED)))
    ///         .show(ui, |ui, row, cents| row.text(ui, cents));
    /// }
    /// ```
    pub fn row_style(self, mut style: impl FnMut(Element, &T) -> Element + 'a) -> Self {
        Self { row_style: Some(Box::new(move |row, items, index| style(row, &items.slice[index]))), ..self }
    }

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
