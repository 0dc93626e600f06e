//! The row of titles, which sorts and resizes. It is one Tab stop.

use tilepane_core::input::{Key, KeyPress, Mods};
use tilepane_core::semantics::{NumberRange, Request};
use tilepane_core::style::{Align, BehaviorFlags, Cursor, Direction, Justify, Role};
use tilepane_core::text::TextAlign;
use tilepane_core::{Element, Interactive, Painted, Response, Styled, Typeset, Ui};

use super::super::look;
use super::column::{Column, NARROWEST, WIDEST, take_sideways_key, total_width};
use super::sort::Sort;
use crate::controls::states::target;
use crate::{Icon, Theme, icon, label};

/// How much a key changes a width by.
const STEP: f32 = 16.0;
const GRIP_WIDTH: f32 = 9.0;

enum Resize {
    To(f32),
    Reset,
}

#[derive(Default)]
pub(super) struct Header {
    /// What the user has made of each column's width.
    widths: Vec<Option<f32>>,
    titles: Vec<Response>,
    /// The column whose title is the Tab stop.
    stop: usize,
    /// The width that the pointer asks for, which goes on beyond the limits.
    dragged_width: f32,
}

impl Header {
    pub(super) fn apply_widths(&mut self, columns: &mut [Column]) {
        if self.widths.len() != columns.len() {
            self.widths = vec![None; columns.len()];
        }
        for (column, width) in columns.iter_mut().zip(&self.widths) {
            if let Some(width) = *width {
                (column.width, column.grow) = (width, 0.0);
            }
        }
    }

    /// Declares the titles. Returns whether the user changed `sort`.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        columns: &[Column],
        sort: Option<&mut Sort>,
        theme: &Theme,
    ) -> bool {
        let order = sort.as_deref().copied();
        let sorts = |column: &Column| column.is_sortable && order.is_some();
        let stops: Vec<usize> = (0..columns.len())
            .filter(|&index| sorts(&columns[index]) || columns[index].is_resizable)
            .collect();
        if !stops.contains(&self.stop) {
            self.stop = stops.first().copied().unwrap_or_default();
        }
        let bar =
            Element::new().direction(Direction::Row).role(Role::Row).row_index(0).sticky().top(0).z_index(1);
        let bar = bar.min_width(total_width(columns)).height(look::ROW_HEIGHT).shrink(0).unselectable();
        let bar = bar.background(theme.sunken).border_bottom(1, theme.border).color(theme.muted_text);
        let bar = bar.when_disabled(|s| s.color(theme.disabled_text));
        let mut resize = None;
        bar.font_size(theme.font.caption).font_weight(600).ellipsis().show(ui, |ui| {
            self.titles.clear();
            for (index, column) in columns.iter().enumerate() {
                let descending =
                    order.filter(|sort| sort.column() == Some(index)).map(|sort| sort.is_descending());
                let title = title_box(column, index, descending, theme)
                    .when(sorts(column), |e| target(e, theme).clickable())
                    .when(stops.contains(&index), |e| {
                        e.focusable().tab_index(-i32::from(index != self.stop))
                    });
                let title = title.show(ui, |ui| {
                    label(&column.title).show(ui);
                    if let Some(descending) = descending {
                        let arrow = if descending { Icon::ArrowDown } else { Icon::ArrowUp };
                        icon(arrow).font_size(theme.font.caption).show(ui);
                    }
                    if column.is_resizable {
                        let asked = self.show_grip(ui, column, index + 1 == columns.len(), theme);
                        resize = asked.map(|asked| (index, asked)).or(resize.take());
                    }
                });
                self.titles.push(title);
            }
            self.move_between(ui, &stops);
        });
        if let Some((index, resize)) = resize {
            self.resize(ui, columns, index, resize);
        }
        let clicked = self.titles.iter().position(Response::clicked);
        let Some((index, sort)) = clicked.zip(sort) else { return false };
        let descends = if sort.column() == Some(index) {
            !sort.is_descending()
        } else {
            columns[index].starts_descending
        };
        *sort = if descends { Sort::descending(index) } else { Sort::ascending(index) };
        true
    }

    fn move_between(&mut self, ui: &mut Ui, stops: &[usize]) {
        let Some(place) = stops.iter().position(|&index| self.titles[index].is_focused()) else { return };
        let next = take_sideways_key(ui, place, stops.len());
        next.inspect(|&next| ui.focus(&self.titles[stops[next]]));
        self.stop = stops[place];
    }

    /// Declares the grip at the end of the enclosing title, and takes the title's keys for it.
    fn show_grip(&mut self, ui: &mut Ui, column: &Column, is_last: bool, theme: &Theme) -> Option<Resize> {
        let (width, outwards) = (ui.size().x, if ui.is_right_to_left() { -1.0 } else { 1.0 });
        let step = |press: &KeyPress| match press.key {
            Key::Right if press.mods == Mods::SHIFT => Some(Resize::To(width + STEP * outwards)),
            Key::Left if press.mods == Mods::SHIFT => Some(Resize::To(width - STEP * outwards)),
            _ => None,
        };
        let by_key = ui.take_key(step);
        let grip = Element::new().role(Role::Separator).name(format_args!("Width of {}", column.title));
        let grip = grip.draggable().cursor(Cursor::EwResize).lend_states().absolute().top(0).bottom(0);
        let grip = match is_last {
            true => grip.inset_end(0).align_items(Align::End),
            false => grip.inset_end(-(GRIP_WIDTH - 1.0) / 2.0).align_items(Align::Center),
        };
        grip.width(GRIP_WIDTH).z_index(1).show_with(ui, |ui| {
            let line = Element::new().width(1).grow(1).margin_y(theme.space.small);
            let line = line.when(!is_last, |e| e.background(theme.control_border));
            line.hover(|s| s.background(theme.accent))
                .pressed(|s| s.background(theme.accent))
                .show(ui, |_| ());
            let [value, min, max, step] = [width, NARROWEST, WIDEST, STEP].map(f64::from);
            ui.set_number_range(NumberRange { value, min, max, step });
            let response = ui.response();
            if response.drag_started() {
                self.dragged_width = width;
            }
            self.dragged_width += response.drag_delta().x * outwards;
            match ui.take_request() {
                Some(Request::Increment) => Some(Resize::To(width + STEP)),
                Some(Request::Decrement) => Some(Resize::To(width - STEP)),
                Some(Request::SetNumber(width)) if !width.is_nan() => Some(Resize::To(width as f32)),
                _ if response.click_count() == 2 => Some(Resize::Reset),
                _ if response.drag_delta().x != 0.0 => Some(Resize::To(self.dragged_width)),
                _ => by_key,
            }
        })
    }

    fn resize(&mut self, ui: &mut Ui, columns: &[Column], index: usize, resize: Resize) {
        let Resize::To(width) = resize else { return self.widths[index] = None };
        // A column before it that went on growing would pull the grip from under the pointer.
        for before in (0..index).filter(|&before| columns[before].grow > 0.0) {
            self.widths[before] = ui.size_of(&self.titles[before]).map(|size| size.x);
        }
        self.widths[index] = Some(width.round().clamp(NARROWEST, WIDEST));
    }
}

fn title_box(column: &Column, index: usize, descending: Option<bool>, theme: &Theme) -> Element {
    let title = column.holding_widgets(column.cell(index, theme), theme).gap(theme.space.tiny);
    title
        .role(Role::ColumnHeader)
        .behavior(BehaviorFlags::ROW)
        .relative()
        .keyboard_focused(|s| s.outline(2, -2, theme.accent))
        // The arrow goes on the side where it does not push the title out of line with the cells.
        .when(column.align == TextAlign::End, |e| e.reverse().justify_content(Justify::Start))
        .when(descending.is_some(), |e| {
            e.sorted(descending == Some(true))
                .color(theme.text)
                .when_disabled(|s| s.color(theme.disabled_text))
        })
}
