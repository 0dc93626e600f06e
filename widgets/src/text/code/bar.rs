//! The bar under a code editor's text, which finds, replaces and goes to a line, and the keys for those.

use tilepane_core::input::{EditCommand, Key, KeyPress, Mods};
use tilepane_core::semantics::Request;
use tilepane_core::style::Align;
use tilepane_core::{Interactive, Painted, Response, Styled, Typeset, Ui};

use super::census::Census;
use crate::controls::button::around_icon;
use crate::controls::draft::plain;
use crate::{
    Button, Document, EditorBar, Icon, Localized, TextInput, TextState, Theme, Themed, Word, button, column,
    label, row, text_input,
};

/// Of the inputs, so that they line up.
const INPUT_WIDTH: f32 = 240.0;

enum Action {
    Open(EditorBar),
    Next,
    Previous,
    Close,
}

fn action_for(press: &KeyPress, document: &Document, is_read_only: bool) -> Option<Action> {
    let (is_mac, shifted) = (cfg!(target_os = "macos"), Mods::COMMAND + Mods::SHIFT);
    let replace =
        if is_mac { Mods::COMMAND + Mods::ALT + Key::Char('f') } else { Mods::CTRL + Key::Char('h') };
    Some(match () {
        () if press.is(Mods::COMMAND + Key::Char('f')) => Action::Open(EditorBar::Find),
        () if press.is(replace) && !is_read_only => Action::Open(EditorBar::Replace),
        () if press.is(Mods::CTRL + Key::Char('g')) => Action::Open(EditorBar::GoToLine),
        () if press.is(Key::F(3)) || (is_mac && press.is(Mods::COMMAND + Key::Char('g'))) => Action::Next,
        () if press.is(Mods::SHIFT + Key::F(3)) || (is_mac && press.is(shifted + Key::Char('g'))) => {
            Action::Previous
        }
        () if press.is(Key::Escape) && document.bar().is_some() => Action::Close,
        () => return None,
    })
}

/// What the user has typed in the bars.
#[derive(Default)]
pub(super) struct Bar {
    /// Of the first input.
    typing: TextState,
    replacement: String,
    place: String,
    census: Census,
    /// Whether the search has changed, and its first match is yet to be selected.
    is_seeking: bool,
    was_open: bool,
    /// Whether the focus was in the line that replaces.
    was_replacing: bool,
}

/// A click on one leaves the focus in the input, where Enter goes on to the next match.
fn tool(ui: &mut Ui, icon: Icon, name: Word) -> Button {
    let (padding, name) = (around_icon(ui.theme().size.item), ui.say(name));
    button("").icon(icon).name(&name).tooltip(&name).spares_focus().quiet().padding(padding).shrink(0)
}

fn slim<W: Styled>(ui: &mut Ui, control: W) -> W {
    let space = ui.theme().space;
    control.padding_y(space.tiny - 1.0).padding_x(space.small)
}

fn bar_input<'a>(ui: &mut Ui, text: &'a mut String) -> TextInput<'a> {
    slim(ui, text_input(text)).width(INPUT_WIDTH).min_width(60)
}

fn line() -> tilepane_core::Element {
    row().gap(2).align_items(Align::Center)
}

/// A line's number and perhaps a column's, from 1, as in `12` or `12:5`.
fn read_place(text: &str) -> Option<(usize, usize)> {
    let text = plain(text)?;
    let text = text.trim_end_matches(':');
    let (line, column) = text.split_once(':').unwrap_or((text, "1"));
    let index = |number: &str| {
        number
            .trim()
            .parse::<u128>()
            .ok()
            .map(|number| usize::try_from(number.saturating_sub(1)).unwrap_or(usize::MAX))
    };
    index(line).zip(index(column))
}

impl Bar {
    /// Answers the keys that have bubbled to the enclosing box, and shows the bar in it if one is open.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        editor: &Response,
        is_read_only: bool,
        theme: &Theme,
    ) {
        match ui.take_key(|press| action_for(press, document, is_read_only)) {
            Some(Action::Open(bar)) => document.open_bar(bar),
            Some(Action::Next | Action::Previous) if document.search().text.is_empty() => {
                document.open_bar(EditorBar::Find)
            }
            Some(Action::Next) => self.step(document, true),
            Some(Action::Previous) => self.step(document, false),
            Some(Action::Close) => document.close_bar(),
            None => {}
        }
        match ui.take_request_if(|request| matches!(request, Request::Edit(_))) {
            Some(Request::Edit(EditCommand::Undo)) => document.undo(),
            Some(Request::Edit(EditCommand::Redo)) => document.redo(),
            _ => {}
        }
        let had_focus = ui.holds_focus() || ui.dropped_focus();
        if let Some(bar) = document.bar() {
            let panel =
                column().shrink(0).padding(6).gap(4).background(theme.surface).border_top(1, theme.border);
            let panel =
                panel.font_family("Inter").font_size(theme.font.caption).line_height(1.4).text_wrap(false);
            // The code around it runs from left to right in every language.
            let panel = panel.right_to_left(ui.locale().is_right_to_left());
            panel.unselectable().key(bar == EditorBar::GoToLine).show(ui, |ui| match bar {
                EditorBar::GoToLine => self.go_to_line(ui, document),
                _ => {
                    self.find(ui, document, is_read_only, theme);
                    if shows_replace(document, is_read_only) {
                        self.replace(ui, document);
                    }
                }
            });
            // For when the focus is on one of the bar's buttons, as it is after Replace all.
            let steps = [(EditCommand::Undo, document.can_undo()), (EditCommand::Redo, document.can_redo())];
            ui.offer_edits(steps.into_iter().filter(|step| step.1 && !is_read_only).map(|step| step.0));
        }
        let is_open = document.bar().is_some();
        if std::mem::replace(&mut self.was_open, is_open) && !is_open {
            (self.census, self.is_seeking, self.was_replacing) = Default::default();
            if had_focus {
                ui.focus(editor);
            }
        }
    }

    fn step(&mut self, document: &mut Document, forwards: bool) {
        self.is_seeking = false;
        _ = if forwards { document.find_next() } else { document.find_previous() };
    }

    fn find(&mut self, ui: &mut Ui, document: &mut Document, is_read_only: bool, theme: &Theme) {
        line().show(ui, |ui| {
            let is_new = std::mem::take(&mut document.is_bar_new);
            if is_new {
                self.typing.edit(&mut document.search.text).select(..);
            }
            let goes_back = ui.intercept_key(Mods::SHIFT + Key::Enter);
            let input = bar_input(ui, &mut document.search.text).state(&mut self.typing);
            let input = input.hint(ui.say(Word::Find)).margin_end(4).show(ui);
            if is_new {
                ui.focus(&input);
            }
            self.is_seeking |= input.changed();
            let search = &mut document.search;
            for (icon, name, is_on) in [
                (Icon::CaseSensitive, Word::MatchCase, &mut search.match_case),
                (Icon::WholeWord, Word::WholeWord, &mut search.whole_word),
            ] {
                let is_toggled = tool(ui, icon, name).key(name).selected(*is_on).show(ui).clicked();
                (*is_on, self.is_seeking) = (*is_on ^ is_toggled, self.is_seeking | is_toggled);
            }
            if !is_read_only {
                let replaces = document.bar() == Some(EditorBar::Replace);
                if tool(ui, Icon::Replace, Word::ShowReplace).selected(replaces).show(ui).clicked() {
                    document.bar = Some(if replaces { EditorBar::Find } else { EditorBar::Replace });
                }
            }
            if std::mem::take(&mut self.was_replacing) && !shows_replace(document, is_read_only) {
                ui.focus(&input);
            }
            let is_empty = document.search().text.is_empty();
            if tool(ui, Icon::ChevronUp, Word::PreviousMatch).disabled(is_empty).show(ui).clicked()
                | goes_back
            {
                self.step(document, false);
            }
            if tool(ui, Icon::ChevronDown, Word::NextMatch).disabled(is_empty).show(ui).clicked()
                | input.submitted()
            {
                self.step(document, true);
            }
            self.show_count(ui, document, theme);
            close_button(ui, document);
        });
    }

    fn show_count(&mut self, ui: &mut Ui, document: &mut Document, theme: &Theme) {
        let is_on_match =
            |document: &Document| document.search().is_match(&document.editor.text(), document.selection());
        let offset = (self.is_seeking || is_on_match(document)).then(|| document.selection().start);
        if self.census.update(ui, document, offset)
            && std::mem::take(&mut self.is_seeking)
            && let Some(next) = self.census.select_next()
        {
            document.visit(next);
        }
        let count = self.census.count.as_ref().filter(|_| !document.search().text.is_empty());
        let text = match count {
            None => None,
            Some(count) if count.all == 0 => Some(Word::NoMatches.into()),
            Some(count) if is_on_match(document) => Some(
                Word::MatchPosition
                    .with("position", count.all.min(count.before + 1))
                    .with("count", count.all),
            ),
            Some(count) => Some(Word::Matches.with("count", count.all)),
        };
        let color = if count.is_some_and(|count| count.all == 0) { theme.danger } else { theme.muted_text };
        let status = label(text.map(|text| ui.say(text)).as_deref().unwrap_or_default())
            .announced()
            .color(color)
            .tabular_digits(true);
        status.margin_x(6).grow(1).min_width(0).clip().show(ui);
    }

    fn replace(&mut self, ui: &mut Ui, document: &mut Document) {
        line().show(ui, |ui| {
            let input =
                bar_input(ui, &mut self.replacement).hint(ui.say(Word::ReplaceWith)).margin_end(4).show(ui);
            let is_empty = document.search().text.is_empty();
            let action = |ui: &mut Ui, name: Word| {
                let action = button(ui.say(name));
                slim(ui, action).quiet().shrink(0).disabled(is_empty)
            };
            if action(ui, Word::Replace).show(ui).clicked() | input.submitted() {
                self.is_seeking = false;
                document.replace_match(&self.replacement);
            }
            if action(ui, Word::ReplaceAll).show(ui).clicked() {
                document.replace_all(&self.replacement);
            }
            self.was_replacing = ui.holds_focus();
        });
    }

    fn go_to_line(&mut self, ui: &mut Ui, document: &mut Document) {
        line().show(ui, |ui| {
            let is_new = std::mem::take(&mut document.is_bar_new);
            if is_new {
                self.place.clear();
            }
            let is_wrong = !self.place.trim().is_empty() && read_place(&self.place).is_none();
            let input = bar_input(ui, &mut self.place)
                .width(INPUT_WIDTH / 2.0)
                .hint(ui.say(Word::GoToLine))
                .invalid(is_wrong)
                .show(ui);
            if is_new {
                ui.focus(&input);
            }
            if let Some((line, column)) = read_place(&self.place).filter(|_| input.submitted()) {
                document.go_to(line, column);
                document.close_bar();
            }
            let place = Word::LinePosition.with("line", document.caret_line() + 1);
            let help = label(ui.say(place.with("count", document.line_count())));
            help.muted().margin_x(8).grow(1).min_width(0).clip().show(ui);
            close_button(ui, document);
        });
    }
}

fn shows_replace(document: &Document, is_read_only: bool) -> bool {
    document.bar() == Some(EditorBar::Replace) && !is_read_only
}

fn close_button(ui: &mut Ui, document: &mut Document) {
    if tool(ui, Icon::X, Word::Close).show(ui).clicked() {
        document.close_bar();
    }
}
