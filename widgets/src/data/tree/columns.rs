//! A tree with the columns and the header of a table.

use std::hash::Hash;

use tilepane_core::style::Role;
use tilepane_core::{Element, Interactive, Response, Scalar, Styled, Ui};

use super::super::table::{Column, GridLines, Sort, TableOptions, TableRow, TableState};
use super::line::TreeNode;
use super::view::TreeView;

/// A tree whose rows have cells. Made by [`TreeView::columns`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct TreeTable<'a, Id, F> {
    tree: TreeView<'a, Id, F>,
    table: TableOptions<'a>,
}

impl<Id, F> Styled for TreeTable<'_, Id, F> {
    fn element(&mut self) -> &mut Element {
        &mut self.tree.element
    }
}

impl<'a, Id, F> TreeView<'a, Id, F> {
    /// Gives the tree the columns and the header of a [`table`](crate::table). The first has the nodes' names, and
    /// the user cannot hide it. Call it after the tree's own methods.
    ///
    /// ```
    /// # use tilepane_core::{Styled, Ui};
    /// # use tilepane_widgets::prelude::*;
    /// fn view(state: &mut TreeState<u32>, ui: &mut Ui) {
    ///     let halves = tree(state, |_, parent| {
    ///         let half = parent.map_or(64, |whole| whole / 2);
    ///         Some(vec![if half > 1 { TreeNode::branch(half, half) } else { TreeNode::leaf(half, half) }])
    ///     });
    ///     halves.columns(["Number", "Square"]).grow(1).show(ui, |ui, row, number| row.text(ui, number * number));
    /// }
    /// ```
    pub fn columns(self, columns: impl IntoIterator<Item = impl Into<Column>>) -> TreeTable<'a, Id, F> {
        let mut table = TableOptions::default();
        let column =
            |(index, column): (usize, Column)| if index == 0 { column.hideable(false) } else { column };
        table.columns.extend(columns.into_iter().map(Into::into).enumerate().map(column));
        table.look.lines = Some(GridLines::None);
        TreeTable { tree: self, table }
    }
}

impl<'a, Id, F> TreeTable<'a, Id, F>
where
    Id: Clone + Eq + Hash,
    F: FnMut(&mut Ui, Option<&Id>) -> Option<Vec<TreeNode<Id>>>,
{
    /// Lets the user choose an order with the titles. When it changes, [`reload`](crate::TreeState::reload) the tree
    /// and give each node's children in that order.
    pub fn sort(mut self, sort: &'a mut Sort) -> Self {
        self.table.sort = Some(sort);
        self
    }

    /// As a table's [`column_state`](crate::Table::column_state).
    pub fn column_state(mut self, state: &'a mut TableState) -> Self {
        self.table.state = Some(state);
        self
    }

    /// As a table's [`row_height`](crate::Table::row_height).
    pub fn row_height(mut self, height: impl Scalar) -> Self {
        self.table.set_row_height(height);
        self
    }

    /// Sets the lines between cells. By default there are none.
    pub fn grid_lines(mut self, lines: GridLines) -> Self {
        self.table.look.lines = Some(lines);
        self
    }

    /// Shades every other row.
    pub fn striped(mut self) -> Self {
        self.table.look.is_striped = true;
        self
    }

    /// As a table's [`copyable`](crate::Table::copyable).
    pub fn copyable(mut self, is_copyable: bool) -> Self {
        self.table.refuses_copy = !is_copyable;
        self
    }

    /// Declares the tree. `fill` is called with each row that is built and its node, for the cells after the name.
    ///
    /// Its response is [`changed`](Response::changed) with the selection or the sort, and
    /// [`submitted`](Response::submitted) after Enter or a double click.
    #[track_caller]
    pub fn show(self, ui: &mut Ui, mut fill: impl FnMut(&mut Ui, &mut TableRow, &Id)) -> Response {
        let Self { mut tree, table } = self;
        let element = std::mem::take(&mut tree.element).defaults(|e| e.multiselectable(tree.is_multiple));
        let count = tree.state.lines.len();
        table.show(ui, element, (Role::TreeGrid, count), |ui, body, head| {
            let listed = tree
                .show_inside(ui, Some((body, head)), &mut |ui, row, id| _ = row.map(|row| fill(ui, row, id)));
            // The box has told screen readers of the last run's lines.
            if listed != count {
                ui.rerun();
            }
        })
    }
}
