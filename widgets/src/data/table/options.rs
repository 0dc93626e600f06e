//! What a table and a tree with columns are told of their columns and rows, and the box that they show them in.

use tilepane_core::geometry::Axis;
use tilepane_core::style::{BehaviorFlags, Role};
use tilepane_core::{BadNumber, Element, Interactive, Response, Scalar, Styled, Typeset, Ui};

use super::super::look;
use super::arrangement::Arrangement;
use super::body::{Body, Head};
use super::column::Column;
use super::look::{Look, LookOptions};
use super::sort::Sort;
use super::state::TableState;
use crate::Themed;

#[derive(Default)]
pub(in crate::data) struct TableOptions<'a> {
    pub(in crate::data) columns: Vec<Column>,
    pub(in crate::data) state: Option<&'a mut TableState>,
    pub(in crate::data) sort: Option<&'a mut Sort>,
    pub(in crate::data) look: LookOptions,
    pub(in crate::data) refuses_copy: bool,
    pub(super) has_cell_cursor: bool,
    bad: BadNumber,
}

impl TableOptions<'_> {
    pub(in crate::data) fn set_row_height(&mut self, height: impl Scalar) {
        self.look.row_height = self.bad.check("row_height", height, 1.0..=f32::MAX).or(self.look.row_height);
    }

    /// Declares the scroller for so many rows. `content` [shows](Body::show) the header and the rows in it.
    #[track_caller]
    pub(in crate::data) fn show(
        self,
        ui: &mut Ui,
        element: Element,
        (role, rows): (Role, usize),
        content: impl FnOnce(&mut Ui, &Body, Head),
    ) -> Response {
        for bad in self.columns.iter().map(|column| column.bad).chain([self.bad]) {
            bad.report(ui);
        }
        let theme = ui.theme();
        let look = Look::new(&self.look, self.has_cell_cursor, &element, &theme);
        let Self { columns, state, mut sort, has_cell_cursor, refuses_copy, .. } = self;
        element.scoped(ui, |ui, element| {
            let (mut own_state, is_shared) = (ui.state::<TableState>(), state.is_some());
            let state = state.unwrap_or(&mut own_state);
            // Without a state, a sort is only an index, and the program's to keep right.
            if state.follow(&columns, sort.as_deref_mut().filter(|_| is_shared)) {
                ui.rerun();
            }
            let mut arrangement = Arrangement::new(&columns, state);
            let element = element.stacked().defaults(|e| {
                let e = look::framed(look::scroller(e, ui, &Axis::BOTH), &theme).role(role).isolate();
                let e = e.tabular_digits(true).behavior(BehaviorFlags::TAKES_EDIT_KEYS_LAST);
                e.table_size(rows.saturating_add(1), arrangement.slots.len())
            });
            element.show(ui, |ui| {
                ui.set_scrollbar_top(look.header_height);
                arrangement.measure(ui, state);
                let body =
                    Body { arrangement, look, theme: &theme, has_cell_cursor, is_copyable: !refuses_copy };
                content(ui, &body, Head { columns: &columns, state, sort, is_shared });
            })
        })
    }
}
