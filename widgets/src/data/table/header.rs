//! The row of titles, which sorts, resizes and moves the columns. It is one Tab stop.

use tilepane_core::geometry::Axis;
use tilepane_core::input::{Key, Mods};
use tilepane_core::style::{BehaviorFlags, Direction, Justify, Role};
use tilepane_core::text::TextAlign;
use tilepane_core::tree::NodeId;
use tilepane_core::{Dropping, Element, Interactive, Painted, Response, Styled, Typeset, Ui};

use super::arrangement::{PINNED_Z, Slot};
use super::body::{Body, Head};
use super::column::{ColumnPin, take_sideways_key};
use super::grip::{self, Resize};
use super::menu;
use super::sort::Sort;
use crate::controls::states::target;
use crate::structure::drag::parts::{announce, goes_after, insertion_mark, preview_card};
use crate::{Icon, Localized, Theme, Word, icon, label};

/// The payload of a title. It goes by its node, since its id and its index may change during the drag.
struct Lifted {
    title: NodeId,
}

/// What the user did to the column in a place. It is carried out after the titles are declared.
enum Command {
    Resize(usize, Resize),
    Drop { title: NodeId, on: usize, is_after: Option<bool> },
    Step(usize, isize),
}

#[derive(Default)]
struct Header {
    /// By place.
    titles: Vec<Response>,
    /// The place of the title that last had the focus.
    stop: Option<usize>,
    dragged_width: f32,
    command: Option<Command>,
    /// The title that the keys have moved, until it is in its new place.
    moved: Option<Response>,
    news: String,
}

/// Declares the titles in the enclosing table. Returns whether the user changed the sort.
pub(super) fn show(ui: &mut Ui, body: &Body, head: &mut Head) -> bool {
    let (mut header, slots, theme) = (ui.state::<Header>(), &body.arrangement.slots, body.theme);
    let sort = head.sort.as_deref().copied();
    let sorts = |slot: &Slot| slot.column.is_sortable && sort.is_some();
    // A header with nothing to sort, resize or save is only a caption.
    let is_active = head.is_shared
        || head.columns.iter().any(|column| column.is_resizable || (column.is_sortable && sort.is_some()));
    let is_stop = |slot: &Slot| sorts(slot) || slot.column.is_resizable || !slot.column.title.is_empty();
    let stops: Vec<usize> = (0..slots.len()).filter(|&place| is_active && is_stop(&slots[place])).collect();
    let wanted = header.stop.unwrap_or(0);
    let stop = stops.iter().find(|&&place| place >= wanted).or(stops.last()).copied();

    let bar =
        lettered(Element::new(), theme).role(Role::Row).row_index(0).sticky().top(0).z_index(PINNED_Z + 2);
    let bar = bar.min_width(body.arrangement.width).height(body.look.header_height).shrink(0).unselectable();
    let bar = bar.background(theme.sunken).border_bottom(1, theme.border).color(theme.muted_text);
    bar.when_disabled(|s| s.color(theme.disabled_text)).show(ui, |ui| {
        let old_titles = std::mem::take(&mut header.titles);
        for (place, slot) in slots.iter().enumerate() {
            let is_stop = stops.binary_search(&place).is_ok();
            let descending =
                sort.filter(|sort| sort.column() == Some(slot.index)).map(|sort| sort.is_descending());
            let title = placed_title(body, place, descending)
                .when(sorts(slot), |e| target(e, theme).clickable())
                .when(is_stop, |e| e.focusable().tab_index(-i32::from(Some(place) != stop)))
                .when(is_stop && slot.column.is_movable, Interactive::drag_source);
            let title = title.show(ui, |ui| {
                show_caption(ui, slot, descending, theme);
                if slot.column.is_resizable {
                    let resize = grip::show(ui, body, place, &mut header.dragged_width);
                    header.command =
                        resize.map(|resize| Command::Resize(place, resize)).or(header.command.take());
                }
                if is_stop && slot.column.is_movable {
                    header.command = answer_moves(ui, body, place, &old_titles).or(header.command.take());
                }
            });
            if is_stop {
                menu::show(ui, &title, body, head, place);
            }
            header.titles.push(title);
        }
        header.keep_focus(ui, &stops, stop);
        announce(ui, &header.news);
    });
    header.carry_out(ui, body, head);

    let clicked = header.titles.iter().position(Response::clicked).map(|place| &slots[place]);
    let Some((slot, sort)) = clicked.zip(head.sort.as_deref_mut()) else { return false };
    let is_again = sort.column() == Some(slot.index);
    *sort =
        Sort::by(slot.index, if is_again { !sort.is_descending() } else { slot.column.starts_descending });
    head.state.note_sort(*sort);
    true
}

/// Declares the titles in some places as wide as they need to be, with room for an arrow where one can come.
pub(super) fn show_unsized(
    ui: &mut Ui,
    body: &Body,
    places: &[usize],
    has_sort: bool,
) -> Vec<(usize, Response)> {
    lettered(Element::new(), body.theme).show_with(ui, |ui| {
        let show = |&place: &usize| {
            let slot = &body.arrangement.slots[place];
            let arrow = (has_sort && slot.column.is_sortable).then_some(false);
            let title = title_box(slot, f32::MAX, body.theme).shrink(0);
            (place, title.show(ui, |ui| show_caption(ui, slot, arrow, body.theme)))
        };
        places.iter().map(show).collect()
    })
}

impl Header {
    /// Moves the focus by the arrow keys, and from a title that has gone to the one in its place.
    fn keep_focus(&mut self, ui: &mut Ui, stops: &[usize], stop: Option<usize>) {
        self.moved.take().inspect(|title| ui.scroll_into_view(title));
        let Some(at) = stops.iter().position(|&place| self.titles[place].is_focused()) else {
            let heir = stop.filter(|_| self.stop.is_some() && ui.dropped_focus());
            heir.inspect(|&place| ui.focus(&self.titles[place]));
            return;
        };
        take_sideways_key(ui, at, stops.len()).inspect(|&next| ui.focus(&self.titles[stops[next]]));
        self.stop = Some(stops[at]);
        if stop != Some(stops[at]) {
            ui.rerun();
        }
    }

    fn carry_out(&mut self, ui: &mut Ui, body: &Body, head: &mut Head) {
        let Some(command) = self.command.take() else { return };
        let (slots, state) = (&body.arrangement.slots, &mut *head.state);
        let ids: Vec<String> = slots.iter().map(|slot| state.known[slot.index].id.clone()).collect();
        match command {
            Command::Resize(place, Resize::To(width)) => {
                // A column before it that went on growing would pull the grip from under the pointer. The grips at
                // the table's end cannot follow it anyway.
                let filler = body.arrangement.filler;
                let follows = Some(place) != filler && slots[place].pin != Some(ColumnPin::End);
                let room = body.arrangement.room;
                for (other, slot) in slots.iter().enumerate() {
                    let shown = ui.size_of(&self.titles[other]).map(|size| size.x);
                    state.edit(&ids[other], |settings| {
                        if follows && other < place && slot.grow > 0.0 {
                            (settings.width, settings.table_width) = (shown, Some(room));
                        } else if let Some(then) =
                            settings.table_width.as_mut().or(settings.resized_at.as_mut())
                        {
                            // So would one that has given way, and took back what the drag frees.
                            (settings.width, *then) = (Some(slot.width), room);
                        }
                    });
                }
                state.set_width(&ids[place], width);
                let resized_at = Some(room).filter(|_| slots[place].column.grow > 0.0);
                state.edit(&ids[place], |settings| settings.resized_at = resized_at);
            }
            Command::Resize(place, Resize::Toggle) if state.width(&ids[place]).is_some() => {
                state.reset_width(&ids[place]);
            }
            Command::Resize(place, Resize::Toggle) => state.fit(&ids[place]),
            Command::Drop { title, on, is_after } => {
                let Some(from) = self.titles.iter().position(|other| other.id() == title) else { return };
                state.move_beside(&ids[from], &ids[on], is_after.unwrap_or(from < on));
            }
            Command::Step(from, step) => {
                let is_open = |&to: &usize| {
                    slots.get(to).is_some_and(|to| to.pin == slots[from].pin && to.column.is_movable)
                };
                let Some(to) = from.checked_add_signed(step).filter(is_open) else { return };
                state.move_beside(&ids[from], &ids[to], from < to);
                self.news =
                    ui.say(Word::MovedTo.with("position", to + 1).with("count", slots.len())).to_string();
                self.moved = Some(self.titles[from]);
            }
        }
    }
}

/// Lets the enclosing title be dragged, dropped on, and moved by its keys. `titles` are those of the last run.
fn answer_moves(ui: &mut Ui, body: &Body, place: usize, titles: &[Response]) -> Option<Command> {
    let (title, theme) = (ui.response(), body.theme);
    if title.drag_started() {
        ui.start_drag(Lifted { title: title.id() });
    }
    if title.is_dragging() {
        let card = preview_card(theme).padding_x(theme.space.medium).padding_y(theme.space.tiny);
        ui.drag_preview(card, |ui| label(&body.arrangement.slots[place].column.title).show(ui));
    }
    let mut from = None;
    match ui.drop_target(|lifted: &Lifted| {
        from = titles.iter().position(|title| title.id() == lifted.title);
        from.is_some_and(|from| from != place)
    }) {
        Dropping::Over(point) => {
            let is_after = goes_after(ui, Axis::X, point).unwrap_or(from < Some(place));
            insertion_mark(ui, theme, Axis::X, is_after);
        }
        Dropping::Dropped(Lifted { title }, point) => {
            return Some(Command::Drop { title, on: place, is_after: goes_after(ui, Axis::X, point) });
        }
        Dropping::Idle | Dropping::Elsewhere => {}
    }
    let rightwards = if ui.is_right_to_left() { -1 } else { 1 };
    ui.take_key(|press| match press.key {
        Key::Right if press.mods == Mods::ALT => Some(Command::Step(place, rightwards)),
        Key::Left if press.mods == Mods::ALT => Some(Command::Step(place, -rightwards)),
        _ => None,
    })
}

fn lettered(bar: Element, theme: &Theme) -> Element {
    bar.direction(Direction::Row).font_size(theme.font.caption).font_weight(600).ellipsis()
}

fn title_box(slot: &Slot, width: f32, theme: &Theme) -> Element {
    let title = slot.column.cell(Element::new(), slot.key, width, theme);
    let title = slot.column.holding_widgets(title, theme).gap(theme.space.tiny);
    // The arrow goes on the side where it does not push the title out of line with the cells.
    title.when(slot.column.align == TextAlign::End, |e| e.reverse().justify_content(Justify::Start))
}

fn placed_title(body: &Body, place: usize, descending: Option<bool>) -> Element {
    let Body { arrangement, look, theme, .. } = body;
    let slot = &arrangement.slots[place];
    let title = look.column_line(title_box(slot, slot.width, theme).relative(), arrangement, place, theme);
    arrangement
        .position(title, place, theme)
        .role(Role::ColumnHeader)
        .behavior(BehaviorFlags::ROW)
        .keyboard_focused(|s| s.outline(2, -2, theme.accent))
        .when(arrangement.is_stuck(place), |e| e.background(theme.sunken))
        .when(descending.is_some(), |e| {
            e.sorted(descending == Some(true))
                .color(theme.text)
                .when_disabled(|s| s.color(theme.disabled_text))
        })
}

fn show_caption(ui: &mut Ui, slot: &Slot, descending: Option<bool>, theme: &Theme) {
    label(&slot.column.title).show(ui);
    if let Some(descending) = descending {
        icon(if descending { Icon::ArrowDown } else { Icon::ArrowUp }).font_size(theme.font.caption).show(ui);
    }
}
