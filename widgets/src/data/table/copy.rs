//! Copying rows or a cell, as the tab-separated values that spreadsheets paste.

use std::ops::Range;

use tilepane_core::Ui;
use tilepane_core::input::EditCommand;
use tilepane_core::semantics::Request;
use tilepane_core::text::spreadsheet_field;

use super::super::cursor::Cursor;
use super::super::items::{Items, Model};
use super::super::selected_text::MOST_READ;
use super::body::Body;
use super::rows::Rows;

/// Offers Copy from the enclosing table, and carries it out.
pub(super) fn answer<I: Items>(ui: &mut Ui, body: &Body, model: &mut Model<I>, rows: &mut impl Rows<I>) {
    let cursor = ui.state::<Cursor>();
    // The current row stands in for a selection only where the user can see that it would.
    let current = cursor.index().filter(|&index| {
        index < model.count() && (body.has_cell_cursor || model.is_selected(index) != Some(false))
    });
    let can_copy = current.is_some() || (model.count() > 0 && model.selection_hash().is_some());
    ui.offer_edits(can_copy.then_some(EditCommand::Copy));
    if ui.take_request_if(|request| *request == Request::Edit(EditCommand::Copy)).is_none() {
        return;
    }
    let mut indices = selected_rows(ui, model);
    let mut texts = vec![Some(String::new()); body.arrangement.slots.len()];
    if let Some(current) = current.filter(|_| indices.len() < 2) {
        indices = vec![current];
        if body.has_cell_cursor {
            texts
                .iter_mut()
                .enumerate()
                .for_each(|(place, text)| _ = text.take_if(|_| place != cursor.column));
        }
    }
    let mut copied = String::new();
    for (line, &index) in indices.iter().enumerate() {
        body.read(ui, model, rows, index, &mut texts);
        for (field, text) in texts.iter().flatten().enumerate() {
            copied.extend(if field > 0 { Some('\t') } else { (line > 0).then_some('\n') });
            copied.push_str(&spreadsheet_field(text));
        }
    }
    if !indices.is_empty() {
        // A last row of one empty cell is a row only if it is ended.
        if copied.is_empty() || copied.ends_with('\n') {
            copied.push('\n');
        }
        ui.clipboard().set_text(&copied);
    }
}

fn selected_rows<I: Items>(ui: &mut Ui, model: &Model<I>) -> Vec<usize> {
    let Some(selection) = &model.selection else { return Vec::new() };
    let (count, known) = (model.count(), selection.rows(&|key| model.items.index_of(key)));
    let ranges: Vec<Range<usize>> = known.unwrap_or_else(|| std::iter::once(0..count).collect());
    let candidates = ranges.into_iter().flat_map(|rows| rows.start..rows.end.min(count));
    let mut selected = candidates.filter(|&index| model.is_selected(index) == Some(true));
    let indices = selected.by_ref().take(MOST_READ).collect();
    if selected.next().is_some() {
        ui.warn(format_args!("only the first {MOST_READ} selected rows are copied"));
    }
    indices
}
