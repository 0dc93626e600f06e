use std::fmt::Display;

use tilepane_core::input::{Key, KeyPress, Mods};
use tilepane_core::style::{Align, BehaviorFlags, Direction, Role};
use tilepane_core::{Element, Interactive, Painted, Response, Styled, TextBuffer, Typeset, Ui};

use super::list::{Dropdown, Outcome, Rows, TEXT_WIDTH};
use crate::controls::choice::choose;
use crate::overlays::type_ahead::TypeAhead;
use crate::text::text_input::frame;
use crate::{Icon, Themed, icon, label};

/// Chooses one of several options. Made by [`select`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Select<'a, T, D> {
    element: Element,
    value: &'a mut T,
    options: Vec<(T, D)>,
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
    Select { element: Element::new(), value, options: options.into_iter().collect(), hint: None }
}

#[derive(Default)]
struct Choosing {
    list: Option<Dropdown>,
    type_ahead: TypeAhead,
}

enum Command {
    Open,
    Go(usize),
    Find(String),
    Choose,
    Close,
}

impl<T: PartialEq, D: Display> Select<'_, T, D> {
    /// Shows faint text while no option equals the value. It is also the control's name, unless it has one.
    pub fn hint(self, hint: impl Display) -> Self {
        Self { hint: Some(TextBuffer::new(hint)), ..self }
    }

    /// Declares the control. Its response says whether the value [`changed`](Response::changed).
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let (Self { element, value, options, hint }, theme) = (self, ui.theme());
        let element = element.defaults(|e| {
            let e = frame(e, &theme).role(Role::Select).clickable().focusable().clip().min_width(64);
            let e = e.when(hint.is_some(), |e| e.name(hint.as_deref().unwrap_or_default()));
            e.direction(Direction::Row).align_items(Align::Center).gap(6).padding_end(theme.space.small)
        });
        element.show(ui, |ui| {
            let (mut state, control) = (ui.state::<Choosing>(), ui.response());
            let chosen = options.iter().position(|(option, _)| option == value);
            let text = |index: usize| &options[index].1;
            if control.clicked() {
                // After a click no row is lit, so Down must not start from the first and pass over it.
                let by_key = control.pointer().is_none();
                state.list = state.list.is_none().then(|| Dropdown::at(chosen.or(by_key.then_some(0))));
                state.list.iter_mut().for_each(|list| list.is_steered = by_key);
                ui.rest_focus(Some(control));
            }
            let mut picked = state.follow_keys(ui, chosen, options.len(), text);
            state.list.take_if(|_| control.lost_focus());

            let shown = match chosen {
                Some(index) => label(text(index)),
                None => label(hint.as_deref().unwrap_or_default()).muted(),
            };
            let shown = shown.natural_width(TEXT_WIDTH).grow(1).min_width(0).ellipsis();
            shown.when_disabled(|s| s.color(theme.disabled_text)).show(ui);
            let arrow = icon(Icon::ChevronDown).color(theme.muted_text);
            arrow.when_disabled(|s| s.color(theme.disabled_text)).show(ui);
            match chosen {
                Some(index) => ui.set_value(text(index)),
                None => ui.set_value(""),
            }

            let rows = Rows {
                count: options.len(),
                chosen,
                text,
                note: "No options",
                flags: BehaviorFlags::TRANSIENT,
            };
            match state.list.as_mut().map(|list| list.show(ui, rows)) {
                Some(Outcome::Chosen(index)) => (picked, state.list) = (Some(index), None),
                Some(Outcome::Dismissed) => state.list = None,
                _ => {}
            }
            ui.set_expanded(&control, state.list.is_some());
            picked.inspect(|&index| choose(ui, value, options, index));
        })
    }
}

impl Choosing {
    /// Gives the option that a key chose.
    fn follow_keys<D: Display>(
        &mut self,
        ui: &mut Ui,
        chosen: Option<usize>,
        count: usize,
        text: impl Fn(usize) -> D,
    ) -> Option<usize> {
        let (is_typing, mut tabs_away) = (self.type_ahead.is_under_way(ui.now()), false);
        let command = ui.take_key(|press| {
            tabs_away = press.key == Key::Tab && self.list.is_some();
            self.command(press, count, is_typing)
        });
        // Tab chooses, and is left to move the focus too.
        if tabs_away {
            ui.rerun();
            return self.list.take().filter(|list| list.is_steered)?.active;
        }
        let command = command?;
        if !matches!(command, Command::Find(_)) {
            self.type_ahead = TypeAhead::default();
        }
        let list = self.list.get_or_insert_with(|| Dropdown::at(chosen));
        match command {
            Command::Open => list.go_to(chosen.or(Some(0))),
            Command::Go(row) => list.go_to(Some(row)),
            Command::Find(typed) => {
                let name = |index| text(index).to_string();
                list.go_to(
                    self.type_ahead.find(&typed, ui.now(), (list.active, count), name).or(list.active),
                );
            }
            Command::Choose => return self.list.take()?.active,
            Command::Close => self.list = None,
        }
        None
    }

    fn command(&self, press: &KeyPress, count: usize, is_typing: bool) -> Option<Command> {
        let is_plain = press.mods == Mods::NONE;
        match (press.key, &self.list) {
            (Key::Char(' '), list) if !is_typing => list.as_ref().map(|_| Command::Choose),
            _ if press.typed().is_some() => press.typed().map(|text| Command::Find(text.into())),
            (Key::Home, _) if is_plain => Some(Command::Go(0)),
            (Key::End, _) if is_plain => Some(Command::Go(count.saturating_sub(1))),
            (Key::Down | Key::Up, None) if (press.mods - Mods::ALT).is_empty() => Some(Command::Open),
            (_, None) => None,
            (Key::Escape, _) => Some(Command::Close),
            _ if press.is(Key::Enter) || press.is(Mods::ALT + Key::Up) => Some(Command::Choose),
            (_, Some(list)) => list.destination(press, count).map(Command::Go),
        }
    }
}
