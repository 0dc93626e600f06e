//! A list of options that a control's keys steer. The focus stays in the control, and only the rows near the viewport
//! are built.

use std::ops::Range;

use tilepane_core::geometry::Axis;
use tilepane_core::input::{Key, KeyPress, Mods};
use tilepane_core::style::{Align, BehaviorFlags, Role};
use tilepane_core::{Element, Interactive, Painted, Response, Styled, Typeset, Ui};

use super::rows::{Heights, Identity, Rows};
use crate::controls::options::show_heading;
use crate::overlays::overlay::row_height;
use crate::{Theme, Themed, label, row};

/// The half row shows that there are more.
const ROWS_IN_VIEW: f32 = 9.5;
const PAGE: usize = 9;
/// Up to this many rows are all built, so that the list is as wide as the widest.
const FEW: usize = 100;
const OVERSCAN: usize = 8;

#[derive(Clone, Copy)]
enum Reveal {
    Centered,
    Nearest,
}

#[derive(Clone, Copy)]
pub(super) enum Move {
    Up(usize),
    Down(usize),
    First,
    Last,
}

impl Move {
    /// That of an arrow or a page key.
    pub(super) fn of(press: &KeyPress) -> Option<Self> {
        match press.key {
            _ if press.mods != Mods::NONE => None,
            Key::Down => Some(Self::Down(1)),
            Key::Up => Some(Self::Up(1)),
            Key::PageDown => Some(Self::Down(PAGE)),
            Key::PageUp => Some(Self::Up(PAGE)),
            _ => None,
        }
    }
}

/// The state of a list while it is open.
pub(super) struct Dropdown {
    /// The row that the keys are on. It may be disabled.
    pub(super) active: Option<usize>,
    /// Whether keys have moved that.
    pub(super) is_steered: bool,
    /// The option in that row and the number of rows, when it was last shown.
    last_shown: Option<(Identity, usize)>,
    /// Whether that was the row of the control's value.
    was_on_chosen: bool,
    reveal: Option<Reveal>,
    /// As it was last laid out. The width only grows, so that it holds still as other rows are built.
    height: f32,
    pub(super) width: f32,
}

/// What became of a list in one run.
#[derive(Default)]
pub(super) struct Listed {
    pub(super) list: Response,
    /// The row that the keys are on, if it is built.
    pub(super) active: Option<Response>,
    pub(super) clicked: Option<usize>,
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

    /// Has the keys stay in their row, whichever option comes to be there.
    pub(super) fn forget_option(&mut self) {
        self.last_shown = None;
    }

    /// Moves to an enabled row: further on if it can, and else back.
    pub(super) fn step<T, D>(&mut self, way: Move, rows: &Rows<T, D>) {
        self.keep_active(rows);
        let last = rows.len().saturating_sub(1);
        let (row, is_down) = match (way, self.active) {
            (Move::First, _) | (Move::Down(_), None) => (0, true),
            (Move::Last, _) | (Move::Up(_), None) => (last, false),
            (Move::Down(count), Some(row)) => (last.min(row + count), true),
            (Move::Up(count), Some(row)) => (row.saturating_sub(count), false),
        };
        let below = || (row..=last).find(|&row| rows.is_enabled(row));
        let above = || (0..=row).rfind(|&row| rows.is_enabled(row));
        self.go_to(if is_down { below().or_else(above) } else { above().or_else(below) });
    }

    /// The option that Enter chooses.
    pub(super) fn meant<T, D>(&mut self, rows: &Rows<T, D>) -> Option<usize> {
        self.keep_active(rows);
        self.active.filter(|&row| rows.is_enabled(row)).map(|row| rows.option(row))
    }

    /// Unless the user has moved on from the value's row, the keys follow one that the program sets.
    pub(super) fn follow_value<T, D>(&mut self, chosen: Option<usize>, rows: &Rows<T, D>) {
        if self.was_on_chosen && chosen.is_some() && chosen != self.active {
            (self.active, self.last_shown) = (chosen, None);
            self.reveal.get_or_insert(Reveal::Nearest);
        }
        self.keep_active(rows);
        self.was_on_chosen = self.active.is_some() && self.active == chosen;
    }

    /// Stays on the same option while the program adds and removes others, so that Enter chooses what was meant.
    fn keep_active<T, D>(&mut self, rows: &Rows<T, D>) {
        if let Some((active, (identity, count))) = self.active.zip(self.last_shown.as_ref()) {
            // If the active row's text has gone but the count is the same, the row was renamed.
            self.active = rows.find(identity, active).or((*count == rows.len()).then_some(active));
        }
        self.active = self.active.filter(|&row| row < rows.len());
        self.last_shown = self.active.map(|row| (rows.identity(row), rows.len()));
    }

    /// Declares `list`, with `note` in place of no rows. `show_row` is given a row's box, its number and whether
    /// Enter would choose it.
    pub(super) fn show<T, D>(
        &mut self,
        ui: &mut Ui,
        list: Element,
        rows: &Rows<T, D>,
        note: &str,
        mut show_row: impl FnMut(&mut Ui, Element, usize, bool) -> Response,
    ) -> Listed {
        self.keep_active(rows);
        let theme = ui.theme();
        let (heights, inset) = (rows.heights(&theme), theme.space.tiny + 1.0);
        let tallest = ROWS_IN_VIEW * row_height(&theme).max(heights.row);
        let list = list.role(Role::ListBox).size_of_set(rows.len()).scrolling(&[Axis::Y]).yielding();
        let list = list.spares_focus().padding(theme.space.tiny).max_height(tallest + 2.0 * inset);
        let mut listed = Listed::default();
        listed.list = list.show(ui, |ui| {
            if rows.len() == 0 {
                let note = label(note).muted().announced().padding_x(theme.space.small).ellipsis();
                note.height(row_height(&theme)).align_items(Align::Center).show(ui);
                return;
            }
            let built = self.plan(ui, &heights, tallest, inset);
            let mut show_rows = |ui: &mut Ui, range: Range<usize>, first: usize| {
                for index in range {
                    let (is_active, is_enabled) = (self.active == Some(index), rows.is_enabled(index));
                    let option = option_box(&theme).name(rows.text(index)).position_in_set(index - first);
                    let option = option.height(heights.row).disabled(!is_enabled);
                    let option = show_row(ui, option, index, is_active && is_enabled);
                    listed.clicked = listed.clicked.or(option.clicked().then_some(index));
                    listed.active = listed.active.or(is_active.then_some(option));
                }
            };
            Element::new().height(heights.start(built.start)).show(ui, |_| ());
            let mut next = built.clone().find(|&row| heights.section(row).is_some()).unwrap_or(built.end);
            show_rows(ui, built.start..next, 0);
            while let Some(section) = heights.section(next).filter(|_| next < built.end) {
                let (heading, end) = (rows.heading(next), section.end.min(built.end));
                Element::new().key(heading).name(heading).size_of_set(section.len()).show(ui, |ui| {
                    if next == section.start {
                        let line = row().height(heights.heading).padding_x(theme.space.small - 2.0);
                        show_heading(ui, &theme, line.padding_top(2), heading);
                    }
                    show_rows(ui, next..end, section.start);
                });
                next = end;
            }
            Element::new().height(heights.start(rows.len()) - heights.start(built.end)).show(ui, |_| ());
        });
        listed
    }

    /// Scrolls to the active row if that is due, and gives the rows to build.
    fn plan(&mut self, ui: &mut Ui, heights: &Heights, tallest: f32, inset: f32) -> Range<usize> {
        let (size, count, pitch) = (ui.size(), heights.count, heights.row);
        self.width = self.width.max(size.x);
        if std::mem::replace(&mut self.height, size.y) != size.y {
            self.reveal.get_or_insert(Reveal::Nearest);
        }
        let is_laid_out = size.y > 0.0;
        let view = if is_laid_out { size.y - 2.0 * inset } else { tallest };
        let old = ui.scroll_offset().y;
        let offset = match (self.reveal, self.active) {
            (Some(Reveal::Centered), Some(row)) => {
                heights.start(heights.row_at((heights.start(row + 1) - view / 2.0).max(0.0)))
            }
            (Some(Reveal::Centered), None) => 0.0,
            (Some(Reveal::Nearest), Some(row)) => {
                let end = heights.start(row + 1);
                old.min(heights.start(row)).max(end - view).min(end - pitch)
            }
            _ => old,
        };
        let offset = offset.min(heights.start(count) - view).max(0.0);
        if is_laid_out {
            self.reveal = None;
            ui.shift_scroll(offset - old);
        }
        if count <= FEW {
            return 0..count;
        }
        let first = heights.row_at(offset).saturating_sub(OVERSCAN);
        let end = count.min(heights.row_at(offset + view) + 1 + OVERSCAN);
        let least = if first > 0 { heights.start(first + 1) } else { f32::MIN };
        let most = if end < count { heights.start(end - 1) - view } else { f32::MAX };
        if is_laid_out {
            ui.watch_scroll(least..=most);
        }
        first..end
    }
}

fn option_box(theme: &Theme) -> Element {
    let option = row().role(Role::Option).behavior(BehaviorFlags::ROW).clickable();
    option
        .align_items(Align::Center)
        .gap(theme.space.small)
        .padding_x(theme.space.small - 2.0)
        .radius(theme.radius.control)
        .hover(|s| s.tint(theme.hover_tint))
        .pressed(|s| s.tint(theme.pressed_tint))
        .when_disabled(|s| s.color(theme.disabled_text))
}
