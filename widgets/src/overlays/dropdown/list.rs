//! The list that drops down. The focus stays in the control, and only the rows near the viewport are built.

use std::fmt::Display;
use std::ops::Range;

use tilepane_core::geometry::Axis;
use tilepane_core::input::{Key, KeyPress, Mods};
use tilepane_core::style::{Align, BehaviorFlags, Role, Side};
use tilepane_core::{Element, Interactive, Painted, Response, Styled, TextBuffer, Typeset, Ui};

use crate::overlays::overlay::{row_height, surface};
use crate::{Icon, Theme, Themed, icon, label, row};

/// The half row shows that there are more.
const ROWS_IN_VIEW: f32 = 9.5;
const PAGE: usize = 9;
/// Up to this many rows are all built, so that the list is as wide as the widest.
const FEW: usize = 100;
const OVERSCAN: usize = 8;
const WIDEST: f32 = 480.0;
/// What the text of a closed control asks for, so that the control does not change with its value.
pub(super) const TEXT_WIDTH: f32 = 138.0;

#[derive(Clone, Copy)]
enum Reveal {
    Centered,
    Nearest,
}

/// The state of a list while it is open.
pub(super) struct Dropdown {
    /// The row that Enter chooses.
    pub(super) active: Option<usize>,
    /// Whether keys have moved that, so that it is shown.
    pub(super) is_steered: bool,
    /// The text of that row and the number of rows, when it was last shown.
    last_shown: Option<(String, usize)>,
    /// Whether that was the row of the control's value.
    was_on_chosen: bool,
    reveal: Option<Reveal>,
    /// As it was last laid out. The width only grows, so that it holds still as other rows are built.
    height: f32,
    width: f32,
}

/// What a list shows.
pub(super) struct Rows<'a, F> {
    pub(super) count: usize,
    pub(super) chosen: Option<usize>,
    pub(super) text: F,
    /// Stands in for no rows.
    pub(super) note: &'a str,
    /// Of the popup.
    pub(super) flags: BehaviorFlags,
}

pub(super) enum Outcome {
    Open,
    Dismissed,
    Chosen(usize),
}

impl Dropdown {
    pub(super) fn at(active: Option<usize>) -> Self {
        Self {
            active,
            is_steered: false,
            last_shown: None,
            was_on_chosen: false,
            reveal: Some(Reveal::Centered),
            height: 0.0,
            width: 0.0,
        }
    }

    pub(super) fn go_to(&mut self, row: Option<usize>) {
        (self.active, self.is_steered, self.last_shown, self.was_on_chosen) = (row, true, None, false);
        self.reveal.get_or_insert(Reveal::Nearest);
    }

    /// The row that an arrow or a page key leads to.
    pub(super) fn destination(&self, press: &KeyPress, count: usize) -> Option<usize> {
        let row = match (press.key, self.active) {
            _ if press.mods != Mods::NONE => return None,
            (Key::Down | Key::PageDown, None) => 0,
            (Key::Up | Key::PageUp, None) => count,
            (Key::Down, Some(row)) => row + 1,
            (Key::Up, Some(row)) => row.saturating_sub(1),
            (Key::PageDown, Some(row)) => row + PAGE,
            (Key::PageUp, Some(row)) => row.saturating_sub(PAGE),
            _ => return None,
        };
        Some(row.min(count.saturating_sub(1)))
    }

    /// Shows the list under the enclosing control.
    pub(super) fn show<D: Display>(&mut self, ui: &mut Ui, rows: Rows<impl Fn(usize) -> D>) -> Outcome {
        let (theme, control, least_width) = (ui.theme(), ui.response(), ui.size().x);
        let (pitch, inset) = (row_height(&theme), theme.space.tiny + 1.0);
        // Unless the user has moved on from the value, the keys follow one that the program sets.
        if self.was_on_chosen && rows.chosen.is_some() && rows.chosen != self.active {
            (self.active, self.last_shown) = (rows.chosen, None);
            self.reveal.get_or_insert(Reveal::Nearest);
        }
        self.keep_active(&rows);
        self.was_on_chosen = self.active.is_some() && self.active == rows.chosen;
        let list =
            surface(Element::new(), &theme).anchored(&control, Side::Below, 4, false).clear_of_anchor();
        let list = list
            .role(Role::ListBox)
            .behavior(BehaviorFlags::STEERED_BY_ANCHOR | rows.flags)
            .size_of_set(rows.count)
            .scrolling(&[Axis::Y])
            .yielding()
            .spares_focus()
            .padding(theme.space.tiny);
        let list = list
            .min_width(self.width.max(least_width).min(ui.window_size().x))
            .max_width(WIDEST.max(least_width));
        let (mut active, mut outcome) = (None, Outcome::Open);
        let list = list.max_height(ROWS_IN_VIEW * pitch + 2.0 * inset).show(ui, |ui| {
            if rows.count == 0 {
                let note = label(rows.note).muted().announced().padding_x(theme.space.small).ellipsis();
                note.height(pitch).align_items(Align::Center).show(ui);
                return;
            }
            let built = self.plan(ui, rows.count, pitch, inset);
            let spacer = |rows: usize| Element::new().height(rows as f32 * pitch);
            spacer(built.start).show(ui, |_| ());
            for index in built.clone() {
                let is_lit = self.is_steered && self.active == Some(index);
                let option =
                    row().key(index).position_in_set(index).when(is_lit, |e| e.outline(2, -2, theme.accent));
                let option = show_option(ui, &theme, option, (rows.text)(index), rows.chosen == Some(index));
                if option.clicked() {
                    outcome = Outcome::Chosen(index);
                }
                active = active.or(Some(option).filter(|_| self.active == Some(index)));
            }
            spacer(rows.count - built.end).show(ui, |_| ());
        });
        active.inspect(|option| ui.set_active_descendant(option));
        if list.dismissed() { Outcome::Dismissed } else { outcome }
    }

    /// Stays on the same option while the program adds and removes others, so that Enter chooses what was meant.
    fn keep_active<D: Display>(&mut self, rows: &Rows<impl Fn(usize) -> D>) {
        let text = |row| TextBuffer::new((rows.text)(row));
        if let Some((active, (was, count))) = self.active.zip(self.last_shown.as_mut()) {
            let has_same_count = std::mem::replace(count, rows.count) == rows.count;
            let is_same = |row: &usize| *row < rows.count && *text(*row) == **was;
            if is_same(&active) {
                return;
            }
            let moved_to = (0..rows.count).filter(is_same).min_by_key(|row| row.abs_diff(active));
            // If the active row's text has gone but the count is the same, the row was renamed.
            self.active = moved_to.or(has_same_count.then_some(active));
        }
        self.active = self.active.filter(|&row| row < rows.count);
        self.last_shown = self.active.map(|row| (text(row).to_string(), rows.count));
    }

    /// Scrolls to the active row if that is due, and gives the rows to build.
    fn plan(&mut self, ui: &mut Ui, count: usize, pitch: f32, inset: f32) -> Range<usize> {
        let size = ui.size();
        self.width = self.width.max(size.x);
        if std::mem::replace(&mut self.height, size.y) != size.y {
            self.reveal.get_or_insert(Reveal::Nearest);
        }
        let is_laid_out = size.y > 0.0;
        let view = if is_laid_out { size.y - 2.0 * inset } else { ROWS_IN_VIEW * pitch };
        let old = ui.scroll_offset().y;
        let offset = match (self.reveal, self.active.map(|row| row as f32 * pitch)) {
            (Some(Reveal::Centered), Some(top)) => ((top - (view - pitch) / 2.0) / pitch).round() * pitch,
            (Some(Reveal::Nearest), Some(top)) => old.max(top + pitch - view).min(top),
            _ => old,
        };
        let offset = offset.min(count as f32 * pitch - view).max(0.0);
        if is_laid_out {
            self.reveal = None;
            ui.shift_scroll(offset - old);
        }
        if count <= FEW {
            return 0..count;
        }
        let first = ((offset / pitch) as usize).saturating_sub(OVERSCAN);
        let end = count.min(((offset + view) / pitch) as usize + 1 + OVERSCAN);
        let least = if first > 0 { (first + 1) as f32 * pitch } else { f32::MIN };
        let most = if end < count { (end - 1) as f32 * pitch - view } else { f32::MAX };
        if is_laid_out {
            ui.watch_scroll(least..=most);
        }
        first..end
    }
}

fn show_option(ui: &mut Ui, theme: &Theme, option: Element, text: impl Display, is_chosen: bool) -> Response {
    let text = TextBuffer::new(text);
    let option =
        option.role(Role::Option).behavior(BehaviorFlags::ROW).name(&text).selected(is_chosen).clickable();
    option
        .height(row_height(theme))
        .align_items(Align::Center)
        .gap(theme.space.small)
        .padding_x(theme.space.small - 2.0)
        .radius(theme.radius.control)
        .when(is_chosen, |e| e.background(theme.chosen))
        .hover(|s| s.tint(theme.hover_tint))
        .pressed(|s| s.tint(theme.pressed_tint))
        .show(ui, |ui| {
            let room = if is_chosen { 0.0 } else { 16.0 + theme.space.small };
            Element::new().grow(1).ellipsis().margin_end(room).show(ui, |ui| ui.set_text(&text));
            if is_chosen {
                icon(Icon::Check).width(16).color(theme.accent).show(ui);
            }
        })
}
