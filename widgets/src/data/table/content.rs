//! The header and the rows of a table, or of a tree with columns.

use std::ops::Range;

use tilepane_core::style::{BehaviorFlags, Direction, Role};
use tilepane_core::{Color, Element, Interactive, Painted, Styled, Typeset, Ui};

use super::super::cursor;
use super::super::items::{Items, Model};
use super::super::viewport::{RowOptions, Viewport};
use super::arrangement::PINNED_Z;
use super::body::{Body, Head};
use super::row::{Purpose, TableRow};
use super::rows::Rows;
use super::{copy, fit, header};
use crate::controls::states::target;

impl Body<'_> {
    /// Declares the header and the rows in the enclosing scroller.
    pub(in crate::data) fn show<I: Items>(
        &self,
        ui: &mut Ui,
        mut head: Head,
        model: &mut Model<I>,
        options: &RowOptions,
        rows: &mut impl Rows<I>,
    ) {
        if header::show(ui, self, &mut head) {
            ui.state::<Viewport>().restart(ui);
            ui.mark_changed();
        }
        fit::measure(ui, self, &mut head, model, rows);
        cursor::show_rows(ui, model, options, |ui, model, cursor, mark, row| {
            let is_selected = model.is_selected(mark.index) == Some(true);
            let (row, fill) =
                self.row_box(row, mark.index, is_selected, |e| rows.style(e, &model.items, mark.index));
            row.show(ui, |ui| {
                let last =
                    if self.has_cell_cursor { self.arrangement.slots.len().saturating_sub(1) } else { 0 };
                cursor.column = cursor.column.min(last);
                if !self.has_cell_cursor {
                    rows.respond(ui, model, cursor, mark);
                }
                let near = self.built_places(ui, cursor.is_current(mark.index));
                let purpose = Purpose::Show { near, fill, cursor: self.has_cell_cursor.then_some(cursor) };
                let mut row = TableRow::new(ui, self, mark, is_selected, purpose);
                rows.fill(ui, &mut row, &mut model.items);
                row.finish(ui);
                if self.arrangement.has_stuck() && ui.response().is_focused() {
                    self.show_focus_ring(ui);
                }
            })
        });
        if self.is_copyable {
            copy::answer(ui, self, model, rows);
        }
    }

    /// Returns its background too.
    fn row_box(
        &self,
        row: Element,
        index: usize,
        is_selected: bool,
        style: impl FnOnce(Element) -> Element,
    ) -> (Element, Color) {
        let (theme, has_stuck) = (self.theme, self.arrangement.has_stuck());
        let row = style(row.when(is_selected, crate::data::look::selected));
        let fill = self.look.fill(index, row.declared_background(), is_selected, has_stuck, theme);
        let row = row.when(fill.is_visible(), |e| e.background(fill)).defaults(|e| {
            let e =
                e.direction(Direction::Row).role(Role::Row).behavior(BehaviorFlags::ROW).row_index(index + 1);
            self.look
                .row(e.ellipsis().min_width(self.arrangement.width), theme)
                .when(!self.has_cell_cursor, |e| {
                    target(e, theme).clickable().focusable().when(has_stuck, |e| e.lend_states().relative())
                })
        });
        (row, fill)
    }

    /// The keyboard can reach every cell of the current row, and selected text any of its own.
    fn built_places(&self, ui: &Ui, is_current: bool) -> Range<usize> {
        let is_whole = is_current || ui.holds_selection_end() || ui.is_reading_selection();
        if is_whole { &self.arrangement.scrolling } else { &self.arrangement.near }.clone()
    }

    /// Draws the enclosing row's ring again, since the cells that stick cover it.
    fn show_focus_ring(&self, ui: &mut Ui) {
        let ring = Element::new().absolute().inset(0).bottom(-i32::from(self.look.has_row_lines));
        let ring = ring.z_index(PINNED_Z + 1).ignores_pointer();
        ring.keyboard_focused(|s| s.outline(2, -2, self.theme.accent)).show(ui, |_| ());
    }
}
