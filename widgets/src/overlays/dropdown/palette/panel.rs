//! The inside of an open palette: its field and its list.

use rustc_hash::FxHashMap;
use tilepane_core::input::Key;
use tilepane_core::style::{Align, Role};
use tilepane_core::{Element, Interactive, Painted, Response, Styled, TextBuffer, Typeset, Ui};

use super::row::{Details, show_row};
use crate::controls::options::Options;
use crate::overlays::dropdown::filter::Filter;
use crate::overlays::dropdown::list::{Dropdown, Move};
use crate::overlays::dropdown::rows::Rows;
use crate::overlays::overlay::row_height;
use crate::text::text_input::{edit_in_place, select_in_place, takes_text, takes_typing};
use crate::{Icon, Localized, Themed, Word, column, icon, row};

pub(super) struct Texts {
    pub(super) hint: Option<TextBuffer>,
    pub(super) empty_note: Option<TextBuffer>,
}

pub(super) struct Panel {
    pub(super) filter: Filter,
    pub(super) selects_query: bool,
    list: Dropdown,
    /// The query that the list was last shown for.
    listed_for: Option<String>,
    /// The lit row. The field comes before the list, and so names the one of the last run.
    active: Option<Response>,
}

impl Default for Panel {
    fn default() -> Self {
        let list = Dropdown::at(None);
        Self { filter: Filter::fuzzy(), selects_query: false, list, listed_for: None, active: None }
    }
}

enum Command {
    Go(Move),
    Choose,
}

impl Panel {
    /// Fills the enclosing dialog, and gives the row that the user chose.
    pub(super) fn show<T, D>(
        &mut self,
        ui: &mut Ui,
        query: &mut String,
        options: &Options<T, D>,
        details: &Details<T>,
        texts: &Texts,
        is_filtered: bool,
    ) -> Option<usize> {
        let [hint, note] = [Word::TypeCommand, Word::NoMatches].map(|word| ui.say(word));
        let command = self.show_field(ui, query, texts.hint.as_ref().unwrap_or(&hint));
        self.filter.search(if is_filtered { query } else { "" });
        let (rows, theme) = (Rows { options, filter: &self.filter }, ui.theme());
        // The best match stays lit as commands come and go, until the keys have moved on to another.
        let is_new_query = self.listed_for.as_ref() != Some(query);
        if is_new_query || (!self.list.is_steered && self.list.active != rows.best()) {
            (self.list, self.listed_for) = (Dropdown::at(rows.best()), Some(query.clone()));
        } else if !self.list.is_steered {
            self.list.forget_option();
        }
        let mut chosen = ui.take_key(|press| {
            let is_pressed = |row| details.shortcut(rows.value(row)).is_some_and(|chord| press.is(chord));
            (0..rows.len()).find(|&row| is_pressed(row) && rows.is_enabled(row) && !press.is(Key::Escape))
        });
        match command {
            Some(Command::Go(way)) => self.list.step(way, &rows),
            Some(Command::Choose) => chosen = self.filter.row_of(self.list.meant(&rows)),
            None => {}
        }

        let list = column().name(ui.say(Word::Results)).grow(1).border_top(1, theme.text.with_alpha(0.1));
        let (note, mut seen) = (texts.empty_note.as_ref().unwrap_or(&note), FxHashMap::default());
        let listed = self.list.show(ui, list, &rows, note, |ui, option, row, is_lit| {
            // Keyed by what it says, so that a press cannot end on a command that has taken its place.
            let name = (rows.heading(row), rows.text(row));
            let repeats = *seen.entry(name).and_modify(|count| *count += 1).or_insert(0);
            show_row(ui, option.key((name, repeats)), &rows, row, details, is_lit)
        });
        let id = |row: Option<Response>| row.map(|row| row.id());
        if id(std::mem::replace(&mut self.active, listed.active)) != id(listed.active) {
            ui.rerun();
        }
        listed.clicked.or(chosen)
    }

    fn show_field(&self, ui: &mut Ui, query: &mut String, hint: &str) -> Option<Command> {
        let theme = ui.theme();
        let bar = row().shrink(0).spares_focus().align_items(Align::Center).gap(theme.space.small);
        bar.padding_x(theme.space.tiny + theme.space.small - 2.0).show_with(ui, |ui| {
            icon(Icon::Search).color(theme.muted_text).show(ui);
            let field = takes_typing(Element::new()).role(Role::ComboBox).name(hint).expanded(true);
            // It is the only place for the focus, so the caret is enough to show that.
            let field = takes_text(field).lend_states().font_size(theme.font.body + 1.0);
            let field = field.grow(1).min_width(0).height(row_height(&theme) + theme.space.large);
            field.align_items(Align::Center).clip().show_with(ui, |ui| {
                let command = ui.take_key(|press| {
                    Move::of(press).map(Command::Go).or(press.is(Key::Enter).then_some(Command::Choose))
                });
                if self.selects_query {
                    select_in_place(ui, query);
                }
                edit_in_place(ui, query, Some(hint), None);
                self.active.inspect(|row| ui.set_active_descendant(row));
                command
            })
        })
    }
}
