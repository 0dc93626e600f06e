//! An open menu: its keys, its pointer, and which of its submenus is open.

use std::rc::Rc;
use std::time::Duration;

use tilepane_core::geometry::Axis;
use tilepane_core::glam::Vec2;
use tilepane_core::input::{Key, KeyPress, Mods};
use tilepane_core::style::{BehaviorFlags, Role};
use tilepane_core::{Control, Element, Interactive, Response, Styled, Ui};

use super::aim;
use super::level::{self, Entry, Level, Place};
use crate::Themed;
use crate::overlays::overlay::surface;
use crate::overlays::type_ahead::TypeAhead;

const LEAST_WIDTH: f32 = 180.0;
const MOST_WIDTH: f32 = 480.0;

/// What a menu hangs from.
#[derive(Clone, Copy)]
pub(super) enum Parent {
    Bar,
    Menu,
    Widget(Response),
}

/// Why a menu is to close.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Exit {
    /// The focus has gone elsewhere, and stays there.
    Left,
    /// Only this level closes.
    Dismissed,
    /// The whole chain does.
    Finished,
}

#[derive(Default)]
struct Panel {
    level: Rc<Level>,
    /// Waits for the items to be shown.
    entry: Option<Entry>,
    had_focus: bool,
    /// The index of the item that has the focus, or that had it until it was disabled or removed.
    place: Option<usize>,
    /// Where the pointer last was in it.
    pointer: Option<Vec2>,
    /// Until when the pointer is taken to be on its way to the submenu.
    aims_until: Option<Duration>,
    type_ahead: TypeAhead,
}

enum Command {
    Go(Option<usize>),
    Find(String),
    Enter(Response),
    Back,
    Finish,
    Nothing,
}

/// Shows an open menu in `element`, which is anchored.
pub(super) fn show<R>(
    ui: &mut Ui,
    element: Element,
    (parent, entry): (Parent, Option<Entry>),
    content: impl FnOnce(&mut Ui) -> R,
) -> (Response, Option<Exit>) {
    let (theme, window) = (ui.theme(), ui.window_size());
    let element = element.defaults(|e| {
        let e = surface(e, &theme)
            .role(Role::Menu)
            .behavior(BehaviorFlags::TRANSIENT)
            .scrolling(&[Axis::Y])
            .yielding();
        e.padding(theme.space.tiny)
            .min_width(LEAST_WIDTH.min(window.x))
            .max_width(MOST_WIDTH)
            .tab_index(-1)
            .spares_focus()
            .tracks_pointer()
    });
    element.show_with(ui, |ui| {
        let (mut panel, items) = (ui.state::<Panel>(), ui.controls());
        let level = panel.level.clone();
        if level.opener.get().is_some() && !items.iter().any(|item| level.is_open(&item.response)) {
            level.close();
        }
        panel.entry = entry.or(panel.entry);
        panel.enter(ui, &items);
        panel.follow_pointer(ui, &items);
        panel.follow_keys(ui, &items, parent);
        if ui.shortcut(Key::Alt) {
            level.is_finished.set(true);
        }
        // A plain button in a menu is a command too.
        let is_command =
            |item: &&Control| item.flags.contains(BehaviorFlags::COMMAND) && item.expanded.is_none();
        if items.iter().filter(is_command).any(|item| item.response.clicked()) {
            level.is_finished.set(true);
        }

        let had_marks = level.has_marks.get();
        level::inside(ui, Place::OpenMenu, &level, content);
        if level.has_marks.get() != had_marks {
            ui.rerun();
        }
        let exit = panel.exit(ui, parent);
        if exit.is_some() {
            ui.rerun();
        }
        (ui.response(), exit)
    })
}

impl Panel {
    fn enter(&mut self, ui: &mut Ui, items: &[Control]) {
        let Some(entry) = self.entry else { return };
        let item = if entry == Entry::Last { items.last() } else { items.first() };
        match item.filter(|_| entry != Entry::Panel) {
            Some(item) => ui.focus(&item.response),
            // Reading the size brings another run after the first layout.
            None if entry != Entry::Panel && ui.size() == Vec2::ZERO => return,
            None => rest_on_panel(ui),
        }
        self.entry = None;
    }

    fn exit(&mut self, ui: &mut Ui, parent: Parent) -> Option<Exit> {
        let (has_focus, is_dismissed) = (ui.holds_focus(), ui.response().dismissed());
        self.had_focus |= has_focus;
        let may_be_elsewhere = match parent {
            Parent::Bar => false,
            Parent::Menu => true,
            // A press on the owner moves the focus there just before its click closes the menu.
            Parent::Widget(owner) => ui.is_focus_around(&owner),
        };
        let has_lost_focus = self.had_focus && !has_focus && !may_be_elsewhere;
        if self.level.is_finished.take() {
            Some(Exit::Finished)
        } else if is_dismissed {
            Some(if has_focus { Exit::Dismissed } else { Exit::Left })
        } else if ui.dropped_focus() || (has_lost_focus && ui.focused_widget().is_none()) {
            // The item that had it was disabled or removed. The innermost menu keeps it.
            if self.level.opener.get().is_none() || ui.dropped_focus() || !ui.holds_tab_start() {
                rest_on_panel(ui);
            }
            None
        } else {
            has_lost_focus.then_some(Exit::Left)
        }
    }

    fn follow_pointer(&mut self, ui: &mut Ui, items: &[Control]) {
        let panel = ui.response();
        let before = std::mem::replace(&mut self.pointer, panel.pointer());
        let Some(pointer) = self.pointer else {
            (self.aims_until, self.place) = (None, self.place.filter(|_| before.is_none()));
            let is_busy = self.level.opener.get().is_some() || items.iter().any(is_field_in_use);
            if before.is_some() && !is_busy && !panel.dismissed() && ui.holds_focus() {
                rest_on_panel(ui);
            }
            return;
        };
        // Items that scroll or appear under a still pointer leave the keyboard's choice alone.
        let has_moved = ui.pointer_samples().next().is_some();
        if has_moved && before.is_some_and(|before| self.heads_for_submenu(ui, before, pointer)) {
            self.aims_until = Some(ui.now() + aim::PATIENCE);
            ui.wake_after(aim::PATIENCE);
        } else if has_moved || self.aims_until.is_some_and(|until| until <= ui.now()) {
            (self.aims_until, self.place) = (None, None);
            let is_item = |item: &&Control| item.flags.contains(BehaviorFlags::MENU_ITEM);
            self.light(ui, items.iter().filter(is_item).find(|item| item.is_hovered));
        }
    }

    fn heads_for_submenu(&self, ui: &mut Ui, from: Vec2, to: Vec2) -> bool {
        let panel = ui.response();
        let submenu = self.level.panel.get().and_then(|submenu| ui.popup_bounds(&submenu));
        submenu
            .zip(ui.popup_bounds(&panel))
            .is_some_and(|(submenu, own)| aim::heads_for(own.min + from, own.min + to, submenu))
    }

    /// Makes the item under the pointer the current one.
    fn light(&mut self, ui: &mut Ui, item: Option<&Control>) {
        match item {
            Some(item) if self.level.is_open(&item.response) => {}
            Some(item) => {
                self.level.close();
                if item.expanded.is_some() {
                    self.level.open(item.response, None);
                }
                ui.rest_focus(Some(item.response));
            }
            // The padding between an item and its submenu closes nothing, and a field in the menu is left alone.
            None if self.level.opener.get().is_some() || ui.controls().iter().any(is_field_in_use) => {}
            None => rest_on_panel(ui),
        }
    }

    fn follow_keys(&mut self, ui: &mut Ui, items: &[Control], parent: Parent) {
        let current = items.iter().position(|item| item.response.is_focused());
        self.place = current.or(self.place);
        let has_focus = current.is_some() || ui.response().is_focused();
        let ([back, onwards], count) = (level::sideways_keys(ui), items.len());
        let opener = current.map(|index| items[index]).filter(|item| item.expanded.is_some());
        let command = |press: &KeyPress| match press.key {
            _ if press.is(back) && self.level.opener.get().is_some() => Some(Command::Back),
            _ if press.is(onwards) && opener.is_some() => opener.map(|item| Command::Enter(item.response)),
            // In a bar, these go on to the next menu.
            key if (key == back || key == onwards) && matches!(parent, Parent::Widget(_)) => {
                Some(Command::Nothing)
            }
            _ if !has_focus => None,
            Key::Tab => Some(Command::Finish),
            _ if press.typed().is_some() => press.typed().map(|text| Command::Find(text.into())),
            _ if press.mods != Mods::NONE => None,
            Key::Down => {
                let above = current.or_else(|| self.place.filter(|&gap| gap < count)?.checked_sub(1));
                Some(Command::Go(level::step(above, count, true)))
            }
            Key::Up => Some(Command::Go(level::step(self.place.map(|gap| gap.min(count)), count, false))),
            Key::Home | Key::PageUp => Some(Command::Go(level::step(None, count, true))),
            Key::End | Key::PageDown => Some(Command::Go(level::step(None, count, false))),
            Key::Enter => Some(Command::Nothing),
            _ => None,
        };
        let Some(command) = ui.take_key(command) else { return };
        self.aims_until = None;
        let destination = match command {
            Command::Go(index) => index.map(|index| items[index].response),
            Command::Find(text) => {
                let name = |index: usize| ui.name_of(&items[index].response);
                self.type_ahead
                    .find(&text, ui.now(), (current, count), name)
                    .map(|index| items[index].response)
            }
            Command::Back => self.level.opener.get(),
            Command::Enter(item) => return self.level.open(item, Some(Entry::First)),
            Command::Finish => return self.level.is_finished.set(true),
            Command::Nothing => None,
        };
        if let Some(item) = destination {
            self.level.close();
            ui.focus(&item);
        }
    }
}

/// Whether it is being typed in, or has its list or its picker open.
fn is_field_in_use(control: &Control) -> bool {
    let is_open = control.expanded == Some(true) && !control.flags.contains(BehaviorFlags::MENU_ITEM);
    is_open || (control.flags.contains(BehaviorFlags::EDITS_TEXT) && control.response.is_focused())
}

fn rest_on_panel(ui: &mut Ui) {
    let panel = ui.response();
    ui.rest_focus(Some(panel));
}
