//! Rows that change places, in any container. Rows go by key, so the program may change the items mid-drag.

use std::hash::{BuildHasher, Hash, RandomState};

use tilepane_core::geometry::Axis;
use tilepane_core::input::{Key, KeyPress, Mods};
use tilepane_core::style::{Align, Cursor, Role, TouchAction};
use tilepane_core::{Dropping, Interactive, Painted, Response, Shown, State, Styled, Ui, percent};

use super::parts::{LIFTED, announce, goes_after, insertion_mark, preview_card};
use crate::{Icon, Localized, Theme, Themed, Word, column, icon, row};

/// The payload of a row. `list` keeps it from the rows of other lists.
#[derive(Clone, Copy, PartialEq)]
struct Lifted {
    list: u64,
    key: u64,
}

/// A place among the items, as seen from one of them.
#[derive(Clone, Copy)]
enum Place {
    Previous,
    Next,
    First,
    Last,
    /// After this row, before it, or with `None` in its place.
    Beside(u64, Option<bool>),
}

#[derive(Clone, Copy)]
enum Command {
    Move { key: u64, to: Place, refocus: bool },
    Focus { from: u64, to: Place },
}

/// A row to scroll to once it is built.
#[derive(Clone, Copy)]
struct Wanted {
    key: u64,
    index: usize,
    focus: bool,
}

#[derive(Default)]
struct Memory {
    /// Each is seeded differently, so it also tells one list from another.
    hasher: RandomState,
    /// The row whose grip is the Tab stop.
    stop: Option<u64>,
    wanted: Option<Wanted>,
    /// The dragged row and the one under it, and whether the first is above the second.
    course: Option<([u64; 2], bool)>,
    news: String,
}

/// Lets the user reorder rows that you lay out yourself, such as those of a virtual list. For a plain column
/// there is [`reorderable`](crate::reorderable).
///
/// Make one in each run, show each [`row`](Self::row), and then [`apply`](Self::apply) it.
///
/// ```
/// # use tilepane_core::{Styled, Ui};
/// # use tilepane_widgets::{Reorder, label, list_of};
/// struct Song { id: u64, title: String }
///
/// fn playlist(songs: &mut Vec<Song>, ui: &mut Ui) {
///     let mut order = Reorder::new(ui);
///     list_of(songs, |song| song.id).scroll_to(order.index_to_show()).grow(1).show(ui, |ui, song| {
///         order.row(ui, song.id, |ui| label(&song.title).show(ui))
///     });
///     order.apply(ui, songs, |song| song.id);
/// }
/// ```
#[must_use = "nothing moves until `.apply(ui, ..)`"]
pub struct Reorder {
    memory: State<Memory>,
    /// Of the rows. Those of a virtual list are in items already.
    pub(super) role: Role,
    list: u64,
    lifted: Option<u64>,
    hovered: Option<u64>,
    command: Option<Command>,
    first_built: Option<u64>,
    has_stop: bool,
    pub(super) last_grip: Option<Response>,
}

impl Reorder {
    /// Takes up the reordering that this call site remembers.
    #[track_caller]
    pub fn new(ui: &mut Ui) -> Self {
        let (memory, lifted) = ui.scope(|ui| (ui.state::<Memory>(), ui.drag_payload::<Lifted>().copied()));
        let list = memory.hasher.hash_one(());
        let lifted = lifted.filter(|lifted| lifted.list == list).map(|lifted| lifted.key);
        Self {
            memory,
            role: Role::Group,
            list,
            lifted,
            hovered: None,
            command: None,
            first_built: None,
            has_stop: false,
            last_grip: None,
        }
    }

    /// The index that the keyboard has just gone to, for a virtual list's `scroll_to`.
    pub fn index_to_show(&self) -> Option<usize> {
        self.memory.wanted.map(|wanted| wanted.index)
    }

    /// Shows a row with a grip before `content`. During a drag that is called a second time, for the preview.
    #[track_caller]
    pub fn row<R: Shown>(
        &mut self,
        ui: &mut Ui,
        key: impl Hash,
        mut content: impl FnMut(&mut Ui) -> R,
    ) -> Response {
        let (theme, list) = (ui.theme(), self.list);
        let element = row()
            .key(&key)
            .role(self.role)
            .drag_source()
            .relative()
            .min_height(theme.size.control)
            .align_items(Align::Center);
        let key = self.memory.hasher.hash_one(key);
        // In a list to choose from, the focus is on the list's own row, around this one.
        if ui.response().is_focused()
            && let Some(to) = ui.take_key(|press| place_for(press, Mods::ALT))
        {
            self.command = Some(Command::Move { key, to, refocus: false });
        }
        let element =
            element.gap(theme.space.small).padding_end(theme.space.small).radius(theme.radius.control);
        let element = element.width(percent(100)).hover(|s| s.tint(theme.hover_tint));
        element.when(self.lifted == Some(key), |e| e.opacity(LIFTED)).show(ui, |ui| {
            if ui.response().drag_started() {
                ui.start_drag(Lifted { list, key });
            }
            let grip = self.grip(ui, &theme, key);
            self.last_grip = Some(grip);
            content(ui);
            if let Some(to) = ui.take_key(|press| place_for(press, Mods::ALT)) {
                self.command = Some(Command::Move { key, to, refocus: grip.is_focused() });
            }
            if self.lifted == Some(key) {
                let card = preview_card(&theme).padding_x(theme.space.medium);
                let inside = row()
                    .min_height(theme.size.control - 2.0)
                    .gap(theme.space.small)
                    .align_items(Align::Center);
                ui.drag_preview(card, |ui| inside.show(ui, content));
            }
            self.receive(ui, &theme, key);
        })
    }

    fn grip(&mut self, ui: &mut Ui, theme: &Theme, key: u64) -> Response {
        let is_stop = *self.memory.stop.get_or_insert(key) == key;
        self.has_stop |= is_stop;
        self.first_built.get_or_insert(key);
        let grip =
            column().role(Role::Button).name(ui.say(Word::MoveRow)).description(ui.say(Word::MoveRowHint));
        let grip = grip
            .focusable()
            .tab_index(if is_stop { 0 } else { -1 })
            .cursor(Cursor::Grab)
            .touch_action(TouchAction::None)
            .size(theme.size.mark + 6.0, theme.size.item)
            .shrink(0)
            .center()
            .radius(theme.radius.control)
            .color(theme.muted_text)
            .keyboard_focused(|s| s.outline(2, -2, theme.accent))
            .when_disabled(|s| s.color(theme.disabled_text))
            .show(ui, |ui| {
                icon(Icon::GripVertical).show(ui);
                if let Some(to) = ui.take_key(|press| place_for(press, Mods::NONE)) {
                    self.command = Some(Command::Focus { from: key, to });
                }
            });
        if grip.gained_focus() {
            self.memory.stop = Some(key);
        }
        if let Some(wanted) = self.memory.wanted.take_if(|wanted| wanted.key == key) {
            ui.scroll_into_view(&grip);
            if wanted.focus {
                ui.focus(&grip);
            }
        }
        grip
    }

    fn receive(&mut self, ui: &mut Ui, theme: &Theme, key: u64) {
        let list = self.list;
        match ui.drop_target(|lifted: &Lifted| lifted.list == list) {
            Dropping::Over(point) if self.lifted != Some(key) => {
                self.hovered = Some(key);
                let downwards = self.memory.course.is_some_and(|(_, downwards)| downwards);
                let after = goes_after(ui, Axis::Y, point).unwrap_or(downwards);
                insertion_mark(ui, theme, Axis::Y, after);
            }
            Dropping::Dropped(lifted, point) => {
                let to = Place::Beside(key, goes_after(ui, Axis::Y, point));
                self.command = Some(Command::Move { key: lifted.key, to, refocus: false });
            }
            _ => {}
        }
    }

    /// Moves the item that the user asked to, and says whether one moved. `key` gives what its row was given.
    pub fn apply<T, K: Hash>(mut self, ui: &mut Ui, items: &mut [T], key: impl Fn(&T) -> K) -> bool {
        let (memory, count) = (&mut *self.memory, items.len());
        let hasher = memory.hasher.clone();
        let key_of = |item: &T| hasher.hash_one(key(item));
        let find = |wanted: u64| items.iter().position(|item| key_of(item) == wanted);
        let trip = |key, to| find(key).and_then(|from| Some((from, destination(from, to, count, find)?)));

        let pair = self.lifted.zip(self.hovered).map(<[u64; 2]>::from);
        let is_new_pair = pair != memory.course.map(|(pair, _)| pair);
        if is_new_pair {
            memory.course = pair.map(|pair| (pair, find(pair[0]) < find(pair[1])));
        }
        // The row with the Tab stop was removed, or has scrolled out of a virtual list.
        let is_stop_lost = !self.has_stop && self.first_built.is_some();
        if is_stop_lost {
            memory.stop = self.first_built;
        }
        if is_new_pair || is_stop_lost {
            ui.rerun();
        }

        memory.wanted.take_if(|wanted| items.get(wanted.index).map(key_of) != Some(wanted.key));
        let mut has_moved = false;
        match self.command {
            Some(Command::Focus { from, to }) if let Some((_, index)) = trip(from, to) => {
                memory.wanted = Some(Wanted { key: key_of(&items[index]), index, focus: true });
            }
            Some(Command::Move { key, to, refocus }) if let Some((from, index)) = trip(key, to) => {
                if from < index {
                    items[from..=index].rotate_left(1)
                } else {
                    items[index..=from].rotate_right(1)
                }
                has_moved = from != index;
                memory.news =
                    ui.say(Word::MovedTo.with("position", index + 1).with("count", count)).to_string();
                memory.wanted = Some(Wanted { key, index, focus: refocus });
            }
            _ => {}
        }
        announce(ui, &memory.news);
        has_moved
    }
}

fn place_for(press: &KeyPress, mods: Mods) -> Option<Place> {
    match press.key {
        _ if press.mods != mods => None,
        Key::Up => Some(Place::Previous),
        Key::Down => Some(Place::Next),
        Key::Home => Some(Place::First),
        Key::End => Some(Place::Last),
        _ => None,
    }
}

/// The index that the item at `from` would end up with.
fn destination(from: usize, to: Place, count: usize, find: impl Fn(u64) -> Option<usize>) -> Option<usize> {
    Some(match to {
        Place::Previous => from.saturating_sub(1),
        Place::Next => (from + 1).min(count - 1),
        Place::First => 0,
        Place::Last => count - 1,
        Place::Beside(key, None) => find(key)?,
        Place::Beside(key, Some(after)) => {
            let gap = find(key)? + usize::from(after);
            gap - usize::from(from < gap)
        }
    })
}
