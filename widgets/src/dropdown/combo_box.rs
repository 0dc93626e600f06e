use std::fmt::{Display, Write};

use tilepane_core::input::{Key, KeyPress, Mods};
use tilepane_core::style::{Cursor, Role};
use tilepane_core::{Element, Interactive, Painted, Response, Styled, TextBuffer, Typeset, Ui};

use super::filter::Filter;
use super::list::{Dropdown, Outcome, Rows, TEXT_WIDTH};
use crate::choice::choose;
use crate::text_input::{edit_in_place, frame, select_in_place};
use crate::{Icon, Theme, Themed, column, icon};

const ARROW_WIDTH: f32 = 32.0;

/// Finds one of many options by typing. Made by [`combo_box`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct ComboBox<'a, T, D> {
    element: Element,
    value: &'a mut T,
    options: Vec<(T, D)>,
    hint: Option<TextBuffer>,
    empty_note: Option<TextBuffer>,
}

crate::styled!(ComboBox<'_, T, D>, T, D);

/// Like a [`select`](crate::select), with a field that narrows the list to the options that hold what is typed,
/// whatever their case and accents. The value is always one of the options: other text is dropped.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::combo_box;
/// fn city(chosen: &mut Option<usize>, names: &[String], ui: &mut Ui) {
///     let options = names.iter().enumerate().map(|(index, name)| (Some(index), name));
///     combo_box(chosen, options).hint("City").empty_note("No such city").show(ui);
/// }
/// ```
pub fn combo_box<T: PartialEq, D: Display>(
    value: &mut T,
    options: impl IntoIterator<Item = (T, D)>,
) -> ComboBox<'_, T, D> {
    let options = options.into_iter().collect();
    ComboBox { element: Element::new(), value, options, hint: None, empty_note: None }
}

#[derive(Default)]
struct Search {
    /// The chosen option's text, unless the user has typed since the list opened.
    text: String,
    is_typed: bool,
    list: Option<Dropdown>,
    filter: Filter,
}

enum Command {
    Open,
    Go(usize),
    Choose,
    Close,
}

impl<T: PartialEq, D: Display> ComboBox<'_, T, D> {
    /// Shows faint text while the field is empty. It is also the control's name, unless it has one.
    pub fn hint(self, hint: impl Display) -> Self {
        Self { hint: Some(TextBuffer::new(hint)), ..self }
    }

    /// Sets what the list says when nothing matches, in place of "No matches".
    pub fn empty_note(self, note: impl Display) -> Self {
        Self { empty_note: Some(TextBuffer::new(note)), ..self }
    }

    /// Declares the control. Its response says whether the value [`changed`](Response::changed), which typing
    /// alone does not do.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let (Self { element, value, options, hint, empty_note }, theme) = (self, ui.theme());
        let element = element.defaults(|e| {
            let e = frame(e, &theme).role(Role::ComboBox).draggable().focusable().takes_composition();
            let e = e.when(hint.is_some(), |e| e.name(hint.as_deref().unwrap_or_default()));
            e.cursor(Cursor::Text).relative().clip().max_lines(0).min_width(64).padding_end(ARROW_WIDTH)
        });
        element.show(ui, |ui| {
            let (mut search, field) = (ui.state::<Search>(), ui.response());
            let chosen = options.iter().position(|(option, _)| option == value);
            let texts = || options.iter().map(|(_, text)| text);
            search.refilter(texts());
            let mut picked = search.follow_keys(ui, chosen);
            if field.lost_focus() {
                picked = picked.or(search.filter.exact().filter(|_| search.is_typed));
                search.close();
            }
            if !search.is_typed {
                search.text.clear();
                picked.or(chosen).inspect(|&index| _ = write!(search.text, "{}", options[index].1));
            }

            let toggles = show_arrow(ui, &theme);
            let opens = search.list.is_none() && (toggles || field.drag_started());
            if opens {
                search.list = Some(Dropdown::at(chosen));
                ui.rest_focus(Some(field));
            }
            if edit_in_place(ui, &mut search.text, hint.as_deref(), &theme) {
                search.is_typed = true;
                search.list.get_or_insert(Dropdown::at(None)).go_to(Some(0));
            } else if opens {
                // What is typed next then replaces the text.
                select_in_place(ui, &search.text);
            } else if toggles {
                search.close();
            }

            search.refilter(texts());
            let Search { list, filter, .. } = &mut *search;
            let outcome = list.as_mut().map(|list| {
                let (count, chosen) = (filter.matches.len(), filter.row_of(chosen));
                let text = |row: usize| &options[filter.matches[row]].1;
                list.show(
                    ui,
                    Rows { count, chosen, text, note: empty_note.as_deref().unwrap_or("No matches") },
                )
            });
            if let Some(Outcome::Chosen(row)) = outcome {
                picked = Some(filter.matches[row]);
            }
            if matches!(outcome, Some(Outcome::Chosen(_) | Outcome::Dismissed)) {
                search.close();
            }
            ui.set_expanded(&field, search.list.is_some());
            picked.inspect(|&index| choose(ui, value, options, index));
        })
    }
}

impl Search {
    fn refilter(&mut self, options: impl Iterator<Item = impl Display>) {
        if self.list.is_some() {
            self.filter.update(options, if self.is_typed { &self.text } else { "" });
        }
    }

    fn close(&mut self) {
        (self.list, self.is_typed, self.filter) = Default::default();
    }

    /// Gives the option that a key chose.
    fn follow_keys(&mut self, ui: &mut Ui, chosen: Option<usize>) -> Option<usize> {
        let mut tabs_away = false;
        let command = ui.take_key(|press| {
            tabs_away = press.key == Key::Tab && self.list.is_some();
            self.command(press)
        });
        let active = self.list.as_ref().and_then(|list| self.filter.matches.get(list.active?).copied());
        match command {
            // Tab chooses, and is left to move the focus too.
            None if tabs_away => {
                let is_meant = self.list.as_ref().is_some_and(|list| list.is_steered)
                    && !(self.is_typed && self.text.is_empty());
                ui.rerun();
                self.close();
                return active.filter(|_| is_meant);
            }
            Some(Command::Open) => self.list.insert(Dropdown::at(chosen)).go_to(chosen.or(Some(0))),
            Some(Command::Go(row)) => self.list.as_mut()?.go_to(Some(row)),
            Some(Command::Choose) if active.is_some() => {
                self.close();
                return active;
            }
            Some(Command::Close) => self.close(),
            Some(Command::Choose) | None => {}
        }
        None
    }

    fn command(&self, press: &KeyPress) -> Option<Command> {
        match (press.key, &self.list) {
            (Key::Down | Key::Up, None) if (press.mods - Mods::ALT).is_empty() => Some(Command::Open),
            (_, None) => None,
            _ if press.is(Key::Escape) || press.is(Mods::ALT + Key::Up) => Some(Command::Close),
            _ if press.is(Key::Enter) => Some(Command::Choose),
            (_, Some(list)) => list.destination(press, self.filter.matches.len()).map(Command::Go),
        }
    }
}

/// Says whether it was clicked.
fn show_arrow(ui: &mut Ui, theme: &Theme) -> bool {
    // A box with children is sized by them and not by its text, so this stands in for the line.
    Element::new().natural_width(TEXT_WIDTH).show(ui, |ui| ui.set_text(" "));
    let arrow = column().role(Role::Button).name("Show options").clickable().cursor(Cursor::Default);
    let arrow =
        arrow.absolute().top(0).bottom(0).inset_end(0).width(ARROW_WIDTH).center().color(theme.muted_text);
    let arrow = arrow.hover(|s| s.color(theme.text)).when_disabled(|s| s.color(theme.disabled_text));
    arrow.show(ui, |ui| icon(Icon::ChevronDown).show(ui)).clicked()
}
