use std::fmt::Display;

use tilepane_core::input::{Key, KeyPress, Mods};
use tilepane_core::style::{Align, BehaviorFlags, Direction, Role};
use tilepane_core::{
    Element, Interactive, Painted, Response, Scalar, Shown, Styled, TextBuffer, Typeset, Ui,
};

use super::filter::Filter;
use super::list::{Dropdown, Move};
use super::popup::{Outcome, Popup, TEXT_WIDTH};
use super::rows::Rows;
use crate::controls::options::{Custom, Options};
use crate::overlays::type_ahead::TypeAhead;
use crate::text::text_input::frame;
use crate::{Icon, Localized, Themed, Word, icon, label, row};

/// Chooses one of several options. Made by [`select`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Select<'a, T, D> {
    element: Element,
    value: &'a mut T,
    options: Options<'a, T, D>,
    hint: Option<TextBuffer>,
}

crate::styled!(Select<'_, T, D>, T, D);

/// Shows the text of the option that equals `value`, and opens a list of them all. Typing finds an option by its
/// first letters.
///
/// ```
/// # use tilepane_core::{Interactive, Ui};
/// # use tilepane_widgets::select;
/// #[derive(PartialEq)]
/// enum Trip { OneWay, Return }
///
/// fn trip(trip: &mut Trip, ui: &mut Ui) {
///     select(trip, [(Trip::OneWay, "One way"), (Trip::Return, "Return")]).name("Trip").show(ui);
/// }
/// ```
pub fn select<T: PartialEq, D: Display>(
    value: &mut T,
    options: impl IntoIterator<Item = (T, D)>,
) -> Select<'_, T, D> {
    Select { element: Element::new(), value, options: Options::new(options), hint: None }
}

#[derive(Default)]
struct Choosing {
    list: Option<Dropdown>,
    filter: Filter,
    type_ahead: TypeAhead,
}

enum Command {
    Open,
    Go(Move),
    Find(String),
    Choose,
    Close,
    /// Tab chooses, and is left to move the focus too.
    Leave,
}

impl<'a, T: PartialEq, D: Display> Select<'a, T, D> {
    /// Shows faint text while no option equals the value. It is also the control's name, unless it has one.
    pub fn hint(self, hint: impl Display) -> Self {
        Self { hint: Some(TextBuffer::new(hint)), ..self }
    }

    /// Says which options the user cannot choose. They are dimmed, and the keys pass over them.
    pub fn disabled_options(self, is_disabled: impl Fn(&T) -> bool + 'a) -> Self {
        Self { options: self.options.disable(is_disabled), ..self }
    }

    /// Gathers the options that have the same `heading` under it. Groups come in the order of their first options.
    pub fn group_by<G: Display>(self, heading: impl Fn(&T) -> G + 'a) -> Self {
        Self { options: self.options.group_by(heading), ..self }
    }

    /// Sets the height of every row of the list, for [custom](Self::show_custom) ones of more than a line.
    #[track_caller]
    pub fn option_height(self, height: impl Scalar) -> Self {
        Self { options: self.options.with_height(height), ..self }
    }

    /// Declares the control. Its response says whether the value [`changed`](Response::changed).
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        self.declare(ui, None)
    }

    /// Like [`show`](Self::show), with a row that `content` fills in place of each text, in the list and in the
    /// control. Typing and screen readers still go by the text.
    ///
    /// ```
    /// # use tilepane_core::{Color, Interactive, Painted, Styled, Ui};
    /// # use tilepane_widgets::prelude::*;
    /// fn ink(ink: &mut Color, ui: &mut Ui) {
    ///     select(ink, [(Color::BLACK, "Black"), (Color::WHITE, "White")]).name("Ink").show_custom(ui, |ui, ink| {
    ///         column().size(14, 14).radius(7).background(*ink).show(ui, |_| ());
    ///         label(ink).show(ui)
    ///     });
    /// }
    /// ```
    #[track_caller]
    pub fn show_custom<R: Shown>(self, ui: &mut Ui, mut content: impl FnMut(&mut Ui, &T) -> R) -> Response {
        self.declare(ui, Some(&mut |ui, value| _ = content(ui, value)))
    }

    #[track_caller]
    fn declare(self, ui: &mut Ui, mut custom: Custom<T>) -> Response {
        let (Self { element, value, mut options, hint }, theme) = (self, ui.theme());
        std::mem::take(&mut options.bad).report(ui);
        let element = element.defaults(|e| {
            let e = frame(e, &theme).role(Role::Select).clickable().focusable().clip().min_width(64);
            let e = e.when(hint.is_some(), |e| e.name(hint.as_deref().unwrap_or_default()));
            e.direction(Direction::Row).align_items(Align::Center).gap(6).padding_end(theme.space.small)
        });
        element.show(ui, |ui| {
            let (mut state, control) = (ui.state::<Choosing>(), ui.response());
            let (chosen, command) = (options.position(value), state.take_command(ui));
            let Choosing { list, filter, type_ahead } = &mut *state;
            if list.is_some() || command.is_some() || control.clicked() {
                filter.read(&options);
                filter.search("");
            } else {
                *filter = Filter::default();
            }
            let rows = Rows { options: &options, filter };
            if control.clicked() {
                // After a click no row is lit, so Down must not start from the first and pass over it.
                let by_key = control.pointer().is_none();
                let start = filter.row_of(chosen).or_else(|| rows.best().filter(|_| by_key));
                *list = list.is_none().then(|| Dropdown::at(start));
                list.iter_mut().for_each(|list| list.is_steered = by_key);
                ui.rest_focus(Some(control));
            }
            let mut picked = command.and_then(|command| command.obey(ui, list, type_ahead, &rows, chosen));
            list.take_if(|_| control.lost_focus());

            let item = chosen.map(|index| &options.items[index]);
            if let Some((custom, (value, _))) = custom.as_mut().zip(item) {
                let face = row().width(TEXT_WIDTH).grow(1).min_width(0).decorative();
                let face = face.min_height(ui.text_style().line_advance());
                face.align_items(Align::Center).gap(theme.space.small).show(ui, |ui| custom(ui, value));
            } else {
                let shown = match item {
                    Some((_, text)) => label(text),
                    None => label(hint.as_deref().unwrap_or_default()).muted(),
                };
                let shown = shown.natural_width(TEXT_WIDTH).grow(1).min_width(0).ellipsis();
                shown.when_disabled(|s| s.color(theme.disabled_text)).show(ui);
            }
            let arrow = icon(Icon::ChevronDown).color(theme.muted_text);
            arrow.when_disabled(|s| s.color(theme.disabled_text)).show(ui);
            match item {
                Some((_, text)) => ui.set_value(text),
                None => ui.set_value(""),
            }

            let note = ui.say(Word::NoOptions);
            let popup = Popup { chosen, note: &note, flags: BehaviorFlags::TRANSIENT };
            match list.as_mut().map(|list| popup.show(ui, list, &rows, custom)) {
                Some(Outcome::Chosen(index)) => (picked, *list) = (Some(index), None),
                Some(Outcome::Dismissed) => *list = None,
                _ => {}
            }
            ui.set_expanded(&control, list.is_some());
            picked.inspect(|&index| options.choose(ui, value, index));
        })
    }
}

impl Command {
    /// Gives the option that it chose.
    fn obey<T, D>(
        self,
        ui: &mut Ui,
        open: &mut Option<Dropdown>,
        type_ahead: &mut TypeAhead,
        rows: &Rows<T, D>,
        chosen: Option<usize>,
    ) -> Option<usize> {
        if !matches!(self, Self::Find(_)) {
            *type_ahead = TypeAhead::default();
        }
        let chosen = rows.filter.row_of(chosen);
        let list = open.get_or_insert_with(|| Dropdown::at(chosen));
        match self {
            Self::Open => list.go_to(chosen.or_else(|| rows.best())),
            Self::Go(way) => list.step(way, rows),
            Self::Find(typed) => {
                let name = |row| if rows.is_enabled(row) { rows.text(row).into() } else { String::new() };
                let found = type_ahead.find(&typed, ui.now(), (list.active, rows.len()), name);
                list.go_to(found.or(list.active));
            }
            Self::Choose => return open.take()?.meant(rows),
            Self::Close => *open = None,
            Self::Leave => {
                ui.rerun();
                return open.take().filter(|list| list.is_steered)?.meant(rows);
            }
        }
        None
    }
}

impl Choosing {
    fn take_command(&self, ui: &mut Ui) -> Option<Command> {
        let (is_typing, mut tabs_away) = (self.type_ahead.is_under_way(ui.now()), false);
        let command = ui.take_key(|press| {
            tabs_away = press.key == Key::Tab && self.list.is_some();
            self.command(press, is_typing)
        });
        if tabs_away { Some(Command::Leave) } else { command }
    }

    fn command(&self, press: &KeyPress, is_typing: bool) -> Option<Command> {
        let is_plain = press.mods == Mods::NONE;
        match (press.key, &self.list) {
            (Key::Char(' '), list) if !is_typing => list.as_ref().map(|_| Command::Choose),
            _ if press.typed().is_some() => press.typed().map(|text| Command::Find(text.into())),
            (Key::Home, _) if is_plain => Some(Command::Go(Move::First)),
            (Key::End, _) if is_plain => Some(Command::Go(Move::Last)),
            (Key::Down | Key::Up, None) if (press.mods - Mods::ALT).is_empty() => Some(Command::Open),
            (_, None) => None,
            (Key::Escape, _) => Some(Command::Close),
            _ if press.is(Key::Enter) || press.is(Mods::ALT + Key::Up) => Some(Command::Choose),
            _ => Move::of(press).map(Command::Go),
        }
    }
}
