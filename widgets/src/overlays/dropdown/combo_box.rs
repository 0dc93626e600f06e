use std::fmt::Display;

use tilepane_core::input::{Key, KeyPress, Mods};
use tilepane_core::style::{BehaviorFlags, Cursor, Role};
use tilepane_core::{Element, Interactive, Painted, Response, Styled, TextBuffer, Typeset, Ui};

use super::filter::{Filter, remoteness};
use super::list::{Dropdown, Outcome, Rows, TEXT_WIDTH};
use crate::controls::choice::choose;
use crate::controls::draft::{Draft, Format, bubble, with_error};
use crate::controls::field::ErrorSlot;
use crate::overlays::type_ahead::fold;
use crate::text::text_input::{frame, select_in_place};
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
    /// It stands for the index of an option.
    draft: Draft<Option<usize>>,
    list: Option<Dropdown>,
    filter: Filter,
}

struct OptionText<'a, T, D>(&'a [(T, D)]);

#[derive(PartialEq)]
enum Mismatch {
    NoOption,
    /// The text spells out more than one.
    Several,
}

impl<T, D: Display> Format<Option<usize>> for OptionText<'_, T, D> {
    type Error = Mismatch;

    // Typing is a search, which passes through the names of other options.
    const IS_LIVE: bool = false;

    fn write(&self, index: Option<usize>) -> TextBuffer {
        index.map_or_else(|| TextBuffer::new(""), |index| TextBuffer::new(&self.0[index].1))
    }

    fn read(&self, typed: &str) -> Result<Option<usize>, Mismatch> {
        let query = fold(typed.trim());
        let spelled = |index| {
            let text = self.write(Some(index));
            (fold(text.trim()) == query).then(|| (remoteness(&text, typed), index))
        };
        let mut found: Vec<_> = (0..self.0.len()).filter_map(spelled).collect();
        found.sort_unstable();
        match found[..] {
            [] => Err(Mismatch::NoOption),
            [(best, _), (second, _), ..] if best == second => Err(Mismatch::Several),
            [(_, index), ..] => Ok(Some(index)),
        }
    }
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
            let e = frame(e, &theme)
                .role(Role::ComboBox)
                .behavior(BehaviorFlags::EDITS_TEXT)
                .draggable()
                .focusable()
                .takes_composition();
            let e = e.when(hint.is_some(), |e| e.name(hint.as_deref().unwrap_or_default()));
            e.cursor(Cursor::Text).relative().clip().max_lines(0).min_width(64).padding_end(ARROW_WIDTH)
        });
        element.scoped(ui, |ui, element| {
            let mut search = ui.state::<Search>();
            let chosen = options.iter().position(|(option, _)| option == value);
            search.follow(chosen, &options);
            let is_refused = search.draft.error(&OptionText(&options)) == Some(Mismatch::Several);
            let error = is_refused.then_some("Several options have this name. Choose one from the list");
            let field = with_error(element, error).show(ui, |ui| {
                let note = empty_note.as_deref().unwrap_or("No matches");
                if let Some(index) = search.show(ui, &options, chosen, hint.as_deref(), note) {
                    choose(ui, value, options, index);
                }
            });
            if let Some(error) = error.filter(|error| search.list.is_none() && !ErrorSlot::offer(ui, error)) {
                bubble(ui, &field, error);
            }
            field
        })
    }
}

impl Search {
    /// Follows the program's value and its options.
    fn follow<T, D: Display>(&mut self, chosen: Option<usize>, options: &[(T, D)]) {
        // Among other options, the same value has another index.
        if self.refilter(options, true) {
            self.draft.expect_echo();
        }
        let was_typed = self.draft.is_typed();
        self.draft.follow(chosen, &OptionText(options));
        if was_typed && !self.draft.is_typed() {
            self.close();
        }
    }

    /// Fills the enclosing field, and gives the option that the user chose.
    fn show<T, D: Display>(
        &mut self,
        ui: &mut Ui,
        options: &[(T, D)],
        chosen: Option<usize>,
        hint: Option<&str>,
        note: &str,
    ) -> Option<usize> {
        let (field, theme, text) = (ui.response(), ui.theme(), OptionText(options));
        let mut picked = self.follow_keys(ui, chosen);
        let toggles = show_arrow(ui, &theme);
        let opens = self.list.is_none() && (toggles || field.drag_started());
        if opens {
            self.list = Some(Dropdown::at(self.row_of(chosen)));
            ui.rest_focus(Some(field));
        }
        let mut spelled = picked.or(chosen);
        let was_typed = self.draft.is_typed();
        if self.draft.edit(ui, &mut spelled, &text, hint) {
            // An empty query matches every option, so it highlights none.
            let best = (!self.draft.text().trim().is_empty()).then_some(0);
            self.list.get_or_insert(Dropdown::at(None)).go_to(best);
        } else if opens {
            // What is typed next then replaces the text.
            select_in_place(ui, self.draft.text());
        } else if toggles {
            self.leave(ui);
        }
        picked = spelled.filter(|_| spelled != chosen);
        if self.draft.error(&text) == Some(Mismatch::NoOption) {
            self.draft.discard();
            ui.rerun();
        }
        let is_lent =
            field.is_focused() && ui.focused_widget().is_none_or(|focused| focused.id() != field.id());
        if field.lost_focus() || is_lent || (was_typed && !self.draft.is_typed()) {
            self.list = None;
        }

        self.refilter(options, false);
        let Self { list, filter, .. } = self;
        let outcome = list.as_mut().map(|list| {
            let (count, chosen) = (filter.matches.len(), filter.row_of(chosen));
            list.show(
                ui,
                Rows {
                    count,
                    chosen,
                    text: |row: usize| &options[filter.matches[row]].1,
                    note,
                    flags: BehaviorFlags::empty(),
                },
            )
        });
        match outcome {
            Some(Outcome::Chosen(row)) => {
                picked = Some(filter.matches[row]);
                self.close();
            }
            // A press that leaves the focus here, as on a menu's title, leaves the text too.
            Some(Outcome::Dismissed) if field.is_focused() => {
                self.list = None;
                ui.rerun();
            }
            Some(Outcome::Dismissed) => self.leave(ui),
            _ => {}
        }
        ui.set_expanded(&field, self.list.is_some());
        picked
    }

    /// Says whether the options have changed. They are read only once in a run.
    fn refilter<T, D: Display>(&mut self, options: &[(T, D)], is_new_run: bool) -> bool {
        if self.list.is_none() && !self.draft.is_typed() {
            self.filter = Filter::default();
            return false;
        }
        let typed = if self.draft.is_typed() { self.draft.text() } else { "" };
        let has_other_options = (is_new_run || !self.filter.has_options())
            && self.filter.set_options(options.iter().map(|(_, text)| text));
        self.filter.search(typed);
        has_other_options
    }

    /// The row that an option has when the list opens.
    fn row_of(&self, option: Option<usize>) -> Option<usize> {
        if self.draft.is_typed() { self.filter.row_of(option) } else { option }
    }

    /// Closes the list, and drops what was typed.
    fn close(&mut self) {
        self.list = None;
        self.draft.discard();
    }

    /// Closes the list, and takes what was typed if it spells out an option.
    fn leave(&mut self, ui: &mut Ui) {
        self.list = None;
        self.draft.finish();
        ui.rerun();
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
                let meant = active.filter(|_| self.list.as_ref().is_some_and(|list| list.is_steered));
                self.leave(ui);
                return meant.inspect(|_| self.close());
            }
            Some(Command::Open) => {
                let row = self.row_of(chosen);
                self.list.insert(Dropdown::at(row)).go_to(row.or(Some(0)));
            }
            Some(Command::Go(row)) => self.list.as_mut()?.go_to(Some(row)),
            Some(Command::Choose) if active.is_some() => {
                self.close();
                return active;
            }
            Some(Command::Choose) if self.draft.text().trim().is_empty() => self.leave(ui),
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
