//! Fitting columns to their content.
//!
//! Titles and cells are declared a second time, out of sight and without widths, and are gone before a frame is shown.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use tilepane_core::style::{Align, Direction};
use tilepane_core::{Element, Interactive, Response, Styled, Typeset, Ui};

use super::super::items::{Items, Model};
use super::super::viewport::Viewport;
use super::body::{Body, Head};
use super::header;
use super::row::{Purpose, TableRow};
use super::rows::Rows;

/// The texts of so many rows around the view are read.
const ROWS_READ: usize = 2000;
/// Of those, so many of each column's longest are laid out, besides the rows that are built.
const LONGEST: usize = 8;

/// The places that are being fitted, and the rows that are measured for them.
#[derive(Default)]
struct Sample(Vec<usize>, BTreeSet<usize>);

/// Fits the columns of the enclosing table that wait for it.
pub(super) fn measure<I: Items>(
    ui: &mut Ui,
    body: &Body,
    head: &mut Head,
    model: &mut Model<I>,
    rows: &mut impl Rows<I>,
) {
    let (slots, state) = (&body.arrangement.slots, &mut *head.state);
    if model.count() == 0 || (state.fitting.is_empty() && !state.fits_all) {
        return;
    }
    let is_wanted = |&place: &usize| {
        let slot = &slots[place];
        (state.fits_all && slot.column.is_resizable) || state.fitting.contains(&state.known[slot.index].id)
    };
    let places: Vec<usize> = (0..slots.len()).filter(is_wanted).collect();
    if places.is_empty() {
        return state.fits_all = false;
    }
    let mut sample = ui.state::<Sample>();
    if sample.0 != places {
        *sample = Sample(places.clone(), choose_rows(ui, body, model, rows, &places));
    }

    let mut cells: Vec<(usize, Response)> = Vec::new();
    let unseen = Element::new().absolute().top(0).size(0, 0).clip().disabled(true).align_items(Align::Start);
    unseen.ellipsis().show(ui, |ui| {
        cells = header::show_unsized(ui, body, &places, head.sort.is_some());
        for &index in sample.1.range(..model.count()) {
            let (mark, is_selected) = (model.mark(index), model.is_selected(index) == Some(true));
            rows.style(Element::new().key(mark.id), &model.items, index).direction(Direction::Row).show(
                ui,
                |ui| {
                    let mut row = TableRow::new(ui, body, mark, is_selected, Purpose::Measure(&places));
                    rows.fill(ui, &mut row, &mut model.items);
                    cells.extend(row.cells.into_iter().flatten());
                },
            );
        }
    });
    let mut widths = vec![0.0f32; slots.len()];
    for (place, cell) in cells {
        // Reading a size that is not known yet runs the view again after the layout.
        let Some(size) = ui.size_of(&cell) else { return };
        widths[place] = widths[place].max(size.x);
    }
    for place in places {
        let id = state.known[slots[place].index].id.clone();
        // One pixel is for the line at its edge.
        state.set_width(&id, widths[place].ceil() + 1.0);
    }
    (state.fits_all, *sample) = (false, Sample::default());
    ui.rerun();
}

fn choose_rows<I: Items>(
    ui: &mut Ui,
    body: &Body,
    model: &mut Model<I>,
    rows: &mut impl Rows<I>,
    places: &[usize],
) -> BTreeSet<usize> {
    let (built, count) = (ui.state::<Viewport>().built(), model.count());
    let first = built.start.saturating_sub(ROWS_READ / 2).min(count.saturating_sub(ROWS_READ));
    let mut texts = vec![None; body.arrangement.slots.len()];
    places.iter().for_each(|&place| texts[place] = Some(String::new()));
    let mut lengths = vec![Vec::new(); places.len()];
    for index in (first..count).take(ROWS_READ) {
        body.read(ui, model, rows, index, &mut texts);
        for (lengths, text) in lengths.iter_mut().zip(texts.iter().flatten()) {
            lengths.push((Reverse(rough_width(text)), index));
        }
    }
    let longest = lengths.into_iter().flat_map(|mut lengths| {
        lengths.sort_unstable();
        lengths.into_iter().take(LONGEST).map(|(_, index)| index)
    });
    longest.chain(built).collect()
}

/// Only for ranking texts, without shaping them all.
fn rough_width(text: &str) -> usize {
    let width = |c: char| match c {
        'i' | 'j' | 'l' | 'I' | '.' | ',' | ' ' => 2,
        'm' | 'w' | 'M' | 'W' | '\u{1100}'.. => 7,
        _ if c.is_uppercase() => 5,
        _ => 4,
    };
    text.chars().map(width).sum()
}
