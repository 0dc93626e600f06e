mod panel;
mod row;

use std::fmt::Display;
use std::time::Duration;

use tilepane_core::input::Chord;
use tilepane_core::style::Align;
use tilepane_core::{Element, Response, Styled, TextBuffer, Ui};

use super::rows::{Identity, Rows};
use crate::controls::options::Options;
use crate::{Icon, Localized, Word, dialog};
use panel::{Panel, Texts};
use row::Details;

const WIDTH: f32 = 560.0;
/// The share of the window's height that is above it, beyond [`SHORT_WINDOW`].
const DROP: f32 = 0.25;
const SHORT_WINDOW: f32 = 360.0;

/// Finds a command by typing. Made by [`command_palette`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct CommandPalette<'a, T, D, I> {
    element: Element,
    is_open: &'a mut bool,
    commands: I,
    /// It has no items until the palette is known to be open.
    options: Options<'a, T, D>,
    details: Details<'a, T>,
    query: Option<&'a mut String>,
    texts: Texts,
    is_filtered: bool,
}

crate::styled!(CommandPalette<'_, T, D, I>, T, D, I);

/// A search field above a list of `commands`, in a modal panel that shows while `is_open`. Each command is a value of
/// any type and its text. They are not looked at while it is closed, so show it in every run.
///
/// Typing finds the commands that hold each word's letters in order, and marks those. Enter or a click chooses one,
/// and Escape or a click outside closes it. Either way it clears `is_open`, and gives the focus back.
///
/// ```
/// # use tilepane_core::{Ui, input::{Key, Mods}};
/// # use tilepane_widgets::prelude::*;
/// enum Action { Save, Quit }
///
/// fn commands(is_open: &mut bool, is_edited: &mut bool, ui: &mut Ui) {
///     *is_open |= ui.shortcut(Mods::COMMAND + Key::Char('k'));
///     let palette = command_palette(is_open, [(Action::Save, "Save the file"), (Action::Quit, "Quit")])
///         .disabled_options(|action| matches!(action, Action::Save) && !*is_edited);
///     match palette.show(ui) {
///         Some(Action::Save) => *is_edited = false,
///         Some(Action::Quit) => ui.close(),
///         None => {}
///     }
/// }
/// ```
pub fn command_palette<'a, T, D: Display, I: IntoIterator<Item = (T, D)>>(
    is_open: &'a mut bool,
    commands: I,
) -> CommandPalette<'a, T, D, I> {
    CommandPalette {
        element: Element::new(),
        is_open,
        commands,
        options: Options::new([]),
        details: Details { icon: None, shortcut: None },
        query: None,
        texts: Texts { hint: None, empty_note: None },
        is_filtered: true,
    }
}

/// What is kept while the palette is open.
#[derive(Default)]
struct Visit {
    panel: Panel,
    /// Unless the program has one.
    query: String,
    choice: Option<Choice>,
}

/// A command waits for the panel to go, so that what it does with the focus is not done inside a dialog.
struct Choice {
    identity: Identity,
    row: usize,
    /// What had the focus in the panel. It loses that when a run without the panel has been accepted.
    field: Option<Response>,
}

#[derive(Default)]
struct Memory {
    visit: Option<Visit>,
    visits: u64,
    /// The query when the palette last closed.
    left_query: String,
}

impl<'a, T, D: Display, I: IntoIterator<Item = (T, D)>> CommandPalette<'a, T, D, I> {
    /// Keeps what is typed in your state, where the program can read and change it. A query that is left from the last
    /// time is selected, so that typing replaces it.
    pub fn query(self, query: &'a mut String) -> Self {
        Self { query: Some(query), ..self }
    }

    /// Sets the faint text of the empty field, in place of "Type a command". It also names the field.
    pub fn hint(mut self, hint: impl Display) -> Self {
        self.texts.hint = Some(TextBuffer::new(hint));
        self
    }

    /// Sets what the list says when nothing matches, in place of "No matches".
    pub fn empty_note(mut self, note: impl Display) -> Self {
        self.texts.empty_note = Some(TextBuffer::new(note));
        self
    }

    /// Says which commands cannot be chosen now. They are found and dimmed, and the keys pass over them.
    pub fn disabled_options(self, is_disabled: impl Fn(&T) -> bool + 'a) -> Self {
        Self { options: self.options.disable(is_disabled), ..self }
    }

    /// Gathers the commands that have the same `heading` under it. A search also looks in the headings, and ranks its
    /// matches in one list, each with its heading beside it.
    pub fn group_by<G: Display>(self, heading: impl Fn(&T) -> G + 'a) -> Self {
        Self { options: self.options.group_by(heading), ..self }
    }

    /// Puts an icon before each command that has one.
    pub fn icons(mut self, icon: impl Fn(&T) -> Option<Icon> + 'a) -> Self {
        self.details.icon = Some(Box::new(icon));
        self
    }

    /// Shows each command's key in the platform's notation. The key chooses the command while the palette lists it,
    /// unless the field has a use for it.
    pub fn shortcuts(mut self, shortcut: impl Fn(&T) -> Option<Chord> + 'a) -> Self {
        self.details.shortcut = Some(Box::new(shortcut));
        self
    }

    /// Lists all the commands whatever is typed, for a program that searches for its [`query`](Self::query) itself.
    pub fn unfiltered(self) -> Self {
        Self { is_filtered: false, ..self }
    }

    /// Declares the palette, and gives the command that was chosen. By then the focus is back where it was.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Option<T> {
        let Self { element, is_open, commands, mut options, details, query, texts, is_filtered } = self;
        element.scoped(ui, |ui, element| {
            let mut memory = ui.state::<Memory>();
            let Memory { visit: open, visits, left_query } = &mut *memory;
            if !*is_open {
                *open = None;
                return None;
            }
            let is_new = open.is_none();
            *visits += u64::from(is_new);
            let Visit { panel, query: own_query, choice } = open.get_or_insert_default();
            let query = query.unwrap_or(own_query);
            panel.selects_query = is_new && query == left_query;
            options.items = commands.into_iter().collect();
            panel.filter.read(&options);
            let mut chosen = None;
            match choice {
                None => {
                    let drop = (DROP * (ui.window_size().y - SHORT_WINDOW)).max(0.0).round();
                    let mut frame = dialog(ui.say(Word::Commands)).bare().place(Align::Center, Align::Start);
                    *frame.element() = element.defaults(|e| e.width(WIDTH).margin_top(drop));
                    let frame = frame.dismiss_on_click_outside();
                    // Each visit has a panel of its own, even if a command opens the next in the same frame.
                    let (row, is_dismissed) = ui.keyed(*visits, |ui| {
                        frame.show_with(ui, |ui| {
                            let row = panel.show(ui, query, &options, &details, &texts, is_filtered);
                            (row, ui.response().dismissed())
                        })
                    });
                    let rows = Rows { options: &options, filter: &panel.filter };
                    let field = ui.focused_widget();
                    *choice = row.map(|row| Choice { identity: rows.identity(row), row, field });
                    *is_open = !is_dismissed;
                }
                Some(Choice { field: Some(field), .. }) if ui.is_focus_around(field) => {
                    // The focus's return runs the view, but need not reach into a memo.
                    ui.wake_after(Duration::ZERO);
                    return None;
                }
                Some(Choice { identity, row, .. }) => {
                    panel.filter.search(if is_filtered { query } else { "" });
                    let rows = Rows { options: &options, filter: &panel.filter };
                    chosen = rows.find(identity, *row).map(|row| rows.option(row));
                    *is_open = false;
                }
            }
            left_query.clone_from(query);
            if choice.is_some() || !*is_open {
                ui.rerun();
            }
            open.take_if(|_| !*is_open);
            chosen.map(|index| options.items.swap_remove(index).0)
        })
    }
}
