//! The inside of a combo box: what is typed, and the list that it narrows.

use std::fmt::Display;

use tilepane_core::input::{Key, KeyPress, Mods};
use tilepane_core::style::{BehaviorFlags, Cursor, Role};
use tilepane_core::{Element, Interactive, Painted, Styled, TextBuffer, Ui};

use crate::controls::draft::{Draft, Format};
use crate::controls::options::{Custom, Options};
use crate::overlays::dropdown::filter::Filter;
use crate::overlays::dropdown::list::{Dropdown, Move};
use crate::overlays::dropdown::matcher::remoteness;
use crate::overlays::dropdown::popup::{Outcome, Popup, TEXT_WIDTH};
use crate::overlays::dropdown::rows::Rows;
use crate::overlays::type_ahead::fold;
use crate::text::text_input::select_in_place;
use crate::{Icon, Localized, Theme, Themed, Word, column, icon};

#[derive(Default)]
pub(super) struct Search {
    /// It stands for the index of an option.
    draft: Draft<Option<usize>>,
    list: Option<Dropdown>,
    filter: Filter,
}

struct OptionText<'a, T, D>(&'a Options<'a, T, D>);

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
        index.map_or_else(|| TextBuffer::new(""), |index| TextBuffer::new(&self.0.items[index].1))
    }

    fn read(&self, typed: &str) -> Result<Option<usize>, Mismatch> {
        let query = fold(typed.trim());
        let spelled = |index| {
            let text = self.write(Some(index));
            (fold(text.trim()) == query && self.0.is_enabled(index))
                .then(|| (remoteness(&text, typed), index))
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
    Go(Move),
    Choose,
    Close,
}

impl Search {
    pub(super) fn is_open(&self) -> bool {
        self.list.is_some()
    }

    /// Whether the text was refused, as the name of more than one option.
    pub(super) fn spells_several<T, D: Display>(&self, options: &Options<T, D>) -> bool {
        self.draft.error(&OptionText(options)) == Some(Mismatch::Several)
    }

    /// Follows the program's value and its options.
    pub(super) fn follow<T, D: Display>(&mut self, chosen: Option<usize>, options: &Options<T, D>) {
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
    pub(super) fn show<T, D: Display>(
        &mut self,
        ui: &mut Ui,
        options: &Options<T, D>,
        chosen: Option<usize>,
        hint: Option<&str>,
        note: &str,
        custom: Custom<T>,
    ) -> Option<usize> {
        let (field, theme, text) = (ui.response(), ui.theme(), OptionText(options));
        let mut picked = self.follow_keys(ui, options, chosen);
        let toggles = show_arrow(ui, &theme);
        let opens = self.list.is_none() && (toggles || field.drag_started());
        if opens {
            self.open(options, chosen);
            ui.rest_focus(Some(field));
        }
        let mut spelled = picked.or(chosen);
        let was_typed = self.draft.is_typed();
        if self.draft.edit(ui, &mut spelled, &text, hint) {
            self.list.get_or_insert(Dropdown::at(None));
            self.refilter(options, false);
            // An empty query matches every option, so it highlights none.
            let best = Rows { options, filter: &self.filter }
                .best()
                .filter(|_| !self.draft.text().trim().is_empty());
            self.list.iter_mut().for_each(|list| list.go_to(best));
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
        let (rows, popup) =
            (Rows { options, filter: &self.filter }, Popup { chosen, note, flags: BehaviorFlags::empty() });
        match self.list.as_mut().map(|list| popup.show(ui, list, &rows, custom)) {
            Some(Outcome::Chosen(index)) => {
                picked = Some(index);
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
    fn refilter<T, D: Display>(&mut self, options: &Options<T, D>, is_new_run: bool) -> bool {
        if self.list.is_none() && !self.draft.is_typed() {
            self.filter = Filter::default();
            return false;
        }
        let typed = if self.draft.is_typed() { self.draft.text() } else { "" };
        let has_other_options = (is_new_run || !self.filter.has_options()) && self.filter.read(options);
        self.filter.search(typed);
        has_other_options
    }

    /// Opens the list at the `chosen` option.
    fn open<T, D: Display>(&mut self, options: &Options<T, D>, chosen: Option<usize>) {
        self.list = Some(Dropdown::at(None));
        self.refilter(options, false);
        self.list = Some(Dropdown::at(self.filter.row_of(chosen)));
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
    fn follow_keys<T, D: Display>(
        &mut self,
        ui: &mut Ui,
        options: &Options<T, D>,
        chosen: Option<usize>,
    ) -> Option<usize> {
        let mut tabs_away = false;
        let command = ui.take_key(|press| {
            tabs_away = press.key == Key::Tab && self.list.is_some();
            self.command(press)
        });
        let rows = Rows { options, filter: &self.filter };
        let active = self.list.as_mut().and_then(|list| list.meant(&rows));
        match command {
            // Tab chooses, and is left to move the focus too.
            None if tabs_away => {
                let meant = active.filter(|_| self.list.as_ref().is_some_and(|list| list.is_steered));
                self.leave(ui);
                return meant.inspect(|_| self.close());
            }
            Some(Command::Open) => {
                self.open(options, chosen);
                let list = self.list.as_mut()?;
                list.go_to(list.active.or_else(|| Rows { options, filter: &self.filter }.best()));
            }
            Some(Command::Go(way)) => self.list.as_mut()?.step(way, &rows),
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
            _ => Move::of(press).map(Command::Go),
        }
    }
}

/// Says whether it was clicked.
fn show_arrow(ui: &mut Ui, theme: &Theme) -> bool {
    // A box with children is sized by them and not by its text, so this stands in for the line.
    Element::new().natural_width(TEXT_WIDTH).show(ui, |ui| ui.set_text(" "));
    let arrow = column()
        .role(Role::Button)
        .name(ui.say(Word::ShowOptions))
        .clickable()
        .behavior(BehaviorFlags::KEYBOARD_EQUIVALENT)
        .cursor(Cursor::Default);
    let arrow = arrow
        .absolute()
        .top(0)
        .bottom(0)
        .inset_end(0)
        .width(theme.size.control)
        .center()
        .color(theme.muted_text);
    let arrow = arrow.hover(|s| s.color(theme.text)).when_disabled(|s| s.color(theme.disabled_text));
    arrow.show(ui, |ui| icon(Icon::ChevronDown).show(ui)).clicked()
}
