//! Where a table's cells come from.

use tilepane_core::{Element, Ui};

use super::super::cursor::Cursor;
use super::super::items::{Items, Mark, Model};
use super::body::Body;
use super::row::{Purpose, TableRow};

/// What makes the rows of a table differ from those of a tree.
pub(in crate::data) trait Rows<I: Items> {
    fn style(&mut self, row: Element, items: &I, index: usize) -> Element;

    /// Answers the input of the enclosing row.
    fn respond(&mut self, ui: &mut Ui, _model: &Model<I>, cursor: &mut Cursor, mark: Mark) {
        cursor.respond(ui, mark, 0);
    }

    /// Gives the row its cells. It also runs for rows that are copied or measured.
    fn fill(&mut self, ui: &mut Ui, row: &mut TableRow, items: &mut I);
}

impl Body<'_> {
    /// Replaces each of `texts` that is there with the text of that place in a row, which need not be built.
    pub(super) fn read<I: Items>(
        &self,
        ui: &mut Ui,
        model: &mut Model<I>,
        rows: &mut impl Rows<I>,
        index: usize,
        texts: &mut [Option<String>],
    ) {
        texts.iter_mut().flatten().for_each(String::clear);
        let (mark, is_selected) = (model.mark(index), model.is_selected(index) == Some(true));
        ui.trial(|ui| {
            let mut row = TableRow::new(ui, self, mark, is_selected, Purpose::Read(texts));
            rows.fill(ui, &mut row, &mut model.items);
        });
    }
}
