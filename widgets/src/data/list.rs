use std::fmt::Display;
use std::hash::Hash;

use tilepane_core::geometry::Axis;
use tilepane_core::style::{BehaviorFlags, Role};
use tilepane_core::{Element, Interactive, Response, Shown, Styled, TextBuffer, Ui};

use super::items::{Items, Keyed, Model, Numbered};
use super::selection::Selectable;
use super::viewport::RowOptions;
use super::{cursor, look, plain};
use crate::Themed;

/// A column that scrolls, and builds only the rows in view. Made by [`list`] or [`list_of`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct List<'a, I: Items> {
    element: Element,
    model: Model<'a, I>,
    options: RowOptions,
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
/// are inserted, removed or sorted.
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
        Self { element: Element::new(), model: Model::new(items), options: RowOptions::default() }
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
        let (Self { element, mut model, options }, theme) = (self, ui.theme());
        let is_selectable = model.selection.is_some();
        let element = element.stacked().defaults(|e| {
            let e = look::scroller(e, ui, &[Axis::Y]).size_of_set(model.count());
            if !is_selectable {
                return e.role(Role::List).behavior(BehaviorFlags::FOCUSABLE_SCROLLER);
            }
            look::framed(e, &theme)
                .role(Role::ListBox)
                .multiselectable(model.is_multiple())
                .padding(theme.space.tiny)
        });
        element.show(ui, |ui| {
            if !is_selectable {
                return plain::show_rows(ui, &mut model, &options, content);
            }
            cursor::show_rows(ui, &mut model, &options, |ui, model, cursor, row, element| {
                let element = look::item(element, &theme)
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

impl List<'_, Numbered> {
    /// Declares the list. `row` is called with the index of each row that is built.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, mut row: impl FnMut(&mut Ui, usize) -> R) -> Response {
        self.show_rows(ui, |ui, _, index| _ = row(ui, index))
    }
}

impl<T, K: Hash> List<'_, Keyed<'_, T, K>> {
    /// Declares the list. `row` is called with the item of each row that is built.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, mut row: impl FnMut(&mut Ui, &mut T) -> R) -> Response {
        self.show_rows(ui, |ui, items, index| _ = row(ui, &mut items.slice[index]))
    }
}
