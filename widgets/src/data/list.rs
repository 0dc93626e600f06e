use std::fmt::Display;
use std::hash::Hash;

use tilepane_core::style::{BehaviorFlags, Role};
use tilepane_core::{BadNumber, Element, Interactive, Response, Scalar, Shown, Styled, TextBuffer, Ui};

use super::arrangement::Arrangement;
use super::items::{Items, Keyed, Model, Numbered, RowStyle};
use super::scroll_state::{RowLink, ScrollState};
use super::selection::Selectable;
use super::viewport::RowOptions;
use super::{cursor, look, plain};
use crate::Themed;

/// More columns than this are a mistake.
const MOST_COLUMNS: f32 = 4096.0;

/// A column, a row or a grid that scrolls, and builds only the items in view. Made by [`list`] or [`list_of`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct List<'a, I: Items> {
    element: Element,
    model: Model<'a, I>,
    options: RowOptions,
    row_style: Option<RowStyle<'a, I>>,
    bad: BadNumber,
}

impl<I: Items> Styled for List<'_, I> {
    fn element(&mut self) -> &mut Element {
        &mut self.element
    }
}

/// A list of `count` rows of any heights, which are known by their indices.
///
/// ```
/// # use tilepane_core::{Styled, Ui};
/// # use tilepane_widgets::{label, list};
/// fn view(log: &mut Vec<String>, ui: &mut Ui) {
///     list(log.len()).stick_to_end().grow(1).gap(4).show(ui, |ui, index| label(&log[index]).show(ui));
/// }
/// ```
pub fn list<'a>(count: usize) -> List<'a, Numbered> {
    List::new(Numbered(count))
}

/// A list with a row for each item. The view, and the state of each row, stay with their items' keys when items
/// are inserted or removed. When they are reordered, each row's state goes with it and the view stays where it is.
///
/// ```
/// # use tilepane_core::{Interactive, Styled, Ui};
/// # use tilepane_widgets::{label, list_of};
/// struct Person { id: u64, name: String }
///
/// fn view(people: &mut Vec<Person>, chosen: &mut Option<u64>, ui: &mut Ui) {
///     let choices = list_of(people, |person| person.id).selection(chosen).name("People").grow(1);
///     choices.show(ui, |ui, person| label(&person.name).show(ui));
/// }
/// ```
pub fn list_of<'a, T, K: Hash>(items: &'a mut [T], key: impl Fn(&T) -> K + 'a) -> List<'a, Keyed<'a, T, K>> {
    List::new(Keyed { slice: items, key_of: Box::new(key) })
}

impl<'a, I: Items> List<'a, I> {
    fn new(items: I) -> Self {
        let options = RowOptions { spans_overflow: true, ..RowOptions::default() };
        Self {
            element: Element::new(),
            model: Model::new(items),
            options,
            row_style: None,
            bad: BadNumber::default(),
        }
    }

    /// Makes it a row that scrolls sideways, from the right in a [`right_to_left`](Styled::right_to_left) layout.
    pub fn horizontal(mut self) -> Self {
        self.options.arrangement = Arrangement::Row;
        self
    }

    /// Makes it a grid with as many columns of at least this width as there is room for. They share what is left,
    /// and each row is as tall as its tallest cell.
    ///
    /// ```
    /// # use tilepane_core::{Styled, Ui};
    /// # use tilepane_widgets::{label, list};
    /// fn view(chosen: &mut Option<usize>, ui: &mut Ui) {
    ///     let numbers = list(1_000_000).grid(80).selection(chosen).gap(4).grow(1);
    ///     numbers.show(ui, |ui, index| label(index).aspect_ratio(1).show(ui));
    /// }
    /// ```
    pub fn grid(mut self, least_width: impl Scalar) -> Self {
        let width = self.bad.check("grid", least_width, 1.0..=f32::MAX);
        self.options.arrangement = width.map_or(self.options.arrangement, Arrangement::CellsOf);
        self
    }

    /// Makes it a [`grid`](Self::grid) with this many columns at any width.
    pub fn grid_columns(mut self, columns: usize) -> Self {
        if self.bad.check("grid_columns", columns, 1.0..=MOST_COLUMNS).is_some() {
            self.options.arrangement = Arrangement::Columns(columns);
        }
        self
    }

    /// Lets the program read, set and save where it is scrolled to. The state is not borrowed while rows are shown.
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

    /// Shows a note while there are no rows.
    pub fn empty(mut self, note: impl Display) -> Self {
        self.options.empty_note = Some(TextBuffer::new(note));
        self
    }

    /// Makes it a framed list to choose from, whose rows lay their widgets out side by side.
    ///
    /// Its response is [`changed`](Response::changed) with the selection. After Enter or a double click it is
    /// [`submitted`](Response::submitted), and so is the row's, which is `ui.response()` in the row's closure.
    pub fn selection(mut self, selection: &'a mut impl Selectable<I::Key>) -> Self {
        self.model.selection = Some(selection);
        self
    }

    #[track_caller]
    fn show_rows(self, ui: &mut Ui, mut content: impl FnMut(&mut Ui, &mut I, usize)) -> Response {
        let (Self { element, mut model, options, mut row_style, bad }, theme) = (self, ui.theme());
        bad.report(ui);
        let (is_selectable, arrangement) = (model.selection.is_some(), options.arrangement);
        let element = arrangement.impose(element).defaults(|e| {
            let e = look::scroller(e, ui, &[arrangement.axis()]).size_of_set(model.count());
            let e = e.when(arrangement != Arrangement::Column, |e| e.max_width(ui.window_size().x));
            if !is_selectable {
                return e.role(Role::List).behavior(BehaviorFlags::FOCUSABLE_SCROLLER);
            }
            look::framed(e, &theme)
                .role(Role::ListBox)
                .multiselectable(model.is_multiple())
                .padding(theme.space.tiny)
        });
        let mut style =
            |row, items: &I, index| row_style.iter_mut().fold(row, |row, it| it(row, items, index));
        element.show(ui, |ui| {
            if !is_selectable {
                return plain::show_rows(ui, &mut model, &options, style, content);
            }
            cursor::show_rows(ui, &mut model, &options, |ui, model, cursor, row, element| {
                let look = if arrangement.is_grid() { look::cell } else { look::item };
                let is_selected = model.is_selected(row.index) == Some(true);
                let element =
                    look::styled_row(element, is_selected, &theme, |e| style(e, &model.items, row.index))
                        .defaults(|e| look(e, &theme))
                        .role(Role::Option)
                        .behavior(BehaviorFlags::ROW)
                        .position_in_set(row.index);
                element.clickable().focusable().show(ui, |ui| {
                    cursor.respond(ui, row, 0);
                    content(ui, &mut model.items, row.index);
                })
            });
        })
    }
}

impl<'a> List<'a, Numbered> {
    /// Styles the box around each row that is built, by its index. The selection shows over the background that it
    /// gives. The box takes no margins.
    pub fn row_style(self, mut style: impl FnMut(Element, usize) -> Element + 'a) -> Self {
        Self { row_style: Some(Box::new(move |row, _, index| style(row, index))), ..self }
    }

    /// Declares the list. `row` is called with the index of each row that is built.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, mut row: impl FnMut(&mut Ui, usize) -> R) -> Response {
        self.show_rows(ui, |ui, _, index| _ = row(ui, index))
    }
}

impl<'a, T, K: Hash> List<'a, Keyed<'_, T, K>> {
    /// Styles the box around each row that is built, by its item. The selection shows over the background that it
    /// gives. The box takes no margins.
    ///
    /// ```
    /// # use tilepane_core::{Painted, Styled, Ui, ms};
    /// # use tilepane_widgets::{label, list_of};
    /// fn view(tasks: &mut [String], ui: &mut Ui) {
    ///     list_of(tasks, String::clone)
    ///         .row_style(|row, _| row.animate_layout(ms(250)).exit(|s| s.opacity(0)).transition(ms(150)))
    ///         .show(ui, |ui, task| label(task).show(ui));
    /// }
    /// ```
    pub fn row_style(self, mut style: impl FnMut(Element, &T) -> Element + 'a) -> Self {
        Self { row_style: Some(Box::new(move |row, items, index| style(row, &items.slice[index]))), ..self }
    }

    /// Declares the list. `row` is called with the item of each row that is built.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, mut row: impl FnMut(&mut Ui, &mut T) -> R) -> Response {
        self.show_rows(ui, |ui, items, index| _ = row(ui, &mut items.slice[index]))
    }
}
