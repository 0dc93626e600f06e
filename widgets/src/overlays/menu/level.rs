//! What a bar or a menu shares with whatever its user declares in it.

use std::cell::Cell;
use std::rc::Rc;

use tilepane_core::host::NativePart;
use tilepane_core::input::{EditCommand, Key};
use tilepane_core::tree::NodeId;
use tilepane_core::{Element, Response, Ui};

/// Where the focus goes in a menu that opens.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Entry {
    /// The menu itself, so that no item is lit.
    Panel,
    First,
    Last,
}

impl Entry {
    /// A click without a pointer comes from the keyboard or a screen reader.
    pub(super) fn after(click: &Response) -> Self {
        if click.pointer().is_some() { Self::Panel } else { Self::First }
    }
}

/// A bar or an open menu, of whose menus at most one is open.
#[derive(Default)]
pub(super) struct Level {
    /// The title or item whose menu is open.
    pub(super) opener: Cell<Option<Response>>,
    /// For that menu to take.
    pub(super) entry: Cell<Option<Entry>>,
    /// That menu, once it is shown.
    pub(super) panel: Cell<Option<Response>>,
    /// Whether the pointer opened it just by passing.
    pub(super) by_hover: Cell<bool>,
    /// Whether the whole chain is to close, as after an item is chosen.
    pub(super) is_finished: Cell<bool>,
    /// Whether that menu, in a bar, is to close.
    pub(super) is_dismissed: Cell<bool>,
    /// Whether any item has an icon or a tick, so that all leave room for one.
    pub(super) has_marks: Cell<bool>,
    /// For each edit command, whether the items leave no need for it.
    pub(super) covered_edits: Cell<[bool; EditCommand::ALL.len()]>,
}

impl Level {
    pub(super) fn open(&self, opener: Response, entry: Option<Entry>) {
        self.opener.set(Some(opener));
        self.entry.set(entry);
        self.by_hover.set(false);
    }

    /// Gives the title or item whose menu was open.
    pub(super) fn close(&self) -> Option<Response> {
        self.panel.set(None);
        self.opener.take()
    }

    pub(super) fn is_open(&self, opener: &Response) -> bool {
        self.opener.get().is_some_and(|open| open.id() == opener.id())
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Place {
    #[default]
    Outside,
    Bar {
        has_focus: bool,
    },
    OpenMenu,
    ClosedMenu,
    /// A bar whose menus the system shows.
    NativeBar,
    /// One of those, or a tray icon's menu.
    NativeMenu,
}

/// What an item or a menu is declared in.
#[derive(Default)]
pub(super) struct Surroundings {
    pub(super) place: Place,
    pub(super) level: Rc<Level>,
    /// The parts of the level that its content is drawn from. A change reopens the memos there.
    seen: (Option<NodeId>, Option<Entry>, bool),
}

impl PartialEq for Surroundings {
    fn eq(&self, other: &Self) -> bool {
        (self.place, self.seen) == (other.place, other.seen) && Rc::ptr_eq(&self.level, &other.level)
    }
}

pub(super) fn inside<R>(
    ui: &mut Ui,
    place: Place,
    level: &Rc<Level>,
    content: impl FnOnce(&mut Ui) -> R,
) -> R {
    let seen = (level.opener.get().map(|opener| opener.id()), level.entry.get(), level.has_marks.get());
    ui.with_shared(Surroundings { place, level: level.clone(), seen }, content)
}

/// Runs the content of a closed menu for its shortcuts.
pub(super) fn closed<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) {
    ui.unseen(|ui| at(ui, Place::ClosedMenu, content));
}

/// Declares a menu for the system to show.
pub(super) fn native<R>(
    ui: &mut Ui,
    element: Element,
    part: NativePart,
    content: impl FnOnce(&mut Ui) -> R,
) -> Response {
    ui.unseen(|ui| {
        element.show(ui, |ui| {
            ui.set_native_part(part);
            at(ui, Place::NativeMenu, content);
        })
    })
}

/// Runs `content` in a place where no menu opens.
pub(super) fn at<R>(ui: &mut Ui, place: Place, content: impl FnOnce(&mut Ui) -> R) -> R {
    let level = ui.state::<Rc<Level>>().clone();
    inside(ui, place, &level, content)
}

/// Runs `content` as if no menu were around it.
pub(crate) fn outside<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    if ui.shared::<Surroundings>().place == Place::Outside {
        content(ui)
    } else {
        at(ui, Place::Outside, content)
    }
}

/// The arrows that lead back and onwards in the enclosing node.
pub(super) fn sideways_keys(ui: &Ui) -> [Key; 2] {
    if ui.is_right_to_left() { [Key::Right, Key::Left] } else { [Key::Left, Key::Right] }
}

/// The index after or before `current`, going round.
pub(super) fn step(current: Option<usize>, count: usize, onwards: bool) -> Option<usize> {
    let last = count.checked_sub(1)?;
    Some(match current {
        Some(current) => (current + if onwards { 1 } else { last }) % count,
        None if onwards => 0,
        None => last,
    })
}
