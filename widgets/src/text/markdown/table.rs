//! Shows a table. Its columns are measured here rather than by a grid, so that a new row leaves the others alone.

use std::rc::Rc;
use std::time::Duration;

use pulldown_cmark::Alignment;
use tilepane_core::style::Role;
use tilepane_core::text::{TextAlign, TextSpan, TextStyle};
use tilepane_core::{Element, Interactive, Painted, Styled, Typeset, Ui};

use super::block::{Block, Blocks, Kind, Widths};
use super::context::{Context, each_changed, rigid};
use super::look::STRONG;
use super::prose::Prose;
use crate::{Localized, Word, column, row, scroll};

/// In ems. The table scrolls rather than wrap a column's text to less than this,
const NARROWEST: f32 = 8.0;
/// and a column wraps its text, or even breaks a word, rather than grow past this.
const WIDEST: f32 = 36.0;
const BESIDE_TEXT: f32 = 0.8;
/// How soon text is measured again that waits for the installed fonts.
const FONT_WAIT: Duration = Duration::from_millis(50);

/// Every row is laid out again when a column widens. So widths go in steps, which are longer in a long table.
fn rounded_up(ems: f32, rows: usize) -> f32 {
    const LONG: usize = 64;
    const LONG_STEPS: [f32; 6] = [2.0, 4.0, 6.0, 9.0, 14.0, 22.0];
    if rows < LONG {
        return ems.ceil().min(WIDEST);
    }
    LONG_STEPS.into_iter().find(|&step| step >= ems).unwrap_or(WIDEST)
}

/// The widths of some rows so far.
#[derive(Default)]
struct Measured {
    widths: Widths,
    /// Whether they can change while the rows do not, as a picture's do.
    is_provisional: bool,
}

impl Measured {
    fn widen(&mut self, widths: impl IntoIterator<Item = [f32; 2]>) {
        for (column, [least, most]) in widths.into_iter().enumerate() {
            match self.widths.get_mut(column) {
                Some(known) => *known = [known[0].max(least), known[1].max(most)],
                None => self.widths.push([least, most]),
            }
        }
    }
}

impl Context<'_, '_> {
    pub(super) fn table(
        &mut self,
        ui: &mut Ui,
        frame: Element,
        table: &Block,
        alignments: &[Alignment],
        head: &[Prose],
    ) {
        let (look, theme, rows) = (self.look, self.theme, &table.children);
        let (columns, is_provisional) = self.columns(ui, head, rows);
        let [least, most] = [0, 1].map(|bound| columns.iter().map(|widths| widths[bound]).sum::<f32>() + 2.0);
        let sheet = column().tabular_digits(true).role(Role::Table).table_size(rows.len() + 1, columns.len());
        let sheet =
            sheet.width(most).min_width(least).shrink(1).border(1, look.line()).radius(theme.radius.control);
        let layout: Rc<[_]> = columns.iter().copied().zip(alignments.iter().copied()).collect();
        frame.show(ui, |ui| {
            scroll().horizontal().shrink(0).min_height(0).name(ui.say(Word::Table)).show(ui, |ui| {
                sheet.show(ui, |ui| {
                    let corner = (theme.radius.control - 1.0).max(0.0);
                    let below = if rows.len() == 0 { corner } else { 0.0 };
                    let top = row()
                        .background(look.fill())
                        .radii([corner, corner, below, below])
                        .font_weight(i32::from(STRONG));
                    self.row(ui, top.row_index(0), head, &layout, Role::ColumnHeader);
                    each_changed(
                        ui,
                        (rows, 0),
                        |index| (index, layout.clone()),
                        |ui, block, place| {
                            let Kind::Row(cells) = &block.kind else { return };
                            let line = row().border_top(1, look.line()).row_index(place.index + 1);
                            self.row(ui, line, cells, &layout, Role::Cell);
                        },
                    );
                })
            })
        });
        // Its pictures have just said how wide they are.
        if is_provisional && self.columns(ui, head, rows).0 != columns {
            ui.rerun();
        }
    }

    /// Each cell starts from its column's least width, and shares the rest by how much more that wants.
    fn row(
        &mut self,
        ui: &mut Ui,
        line: Element,
        cells: &[Prose],
        layout: &[([f32; 2], Alignment)],
        role: Role,
    ) {
        let look = self.look;
        let sized = |[least, most]: [f32; 2]| column().basis(least).grow(most - least).shrink(0).min_width(0);
        rigid(line).role(Role::Row).show(ui, |ui| {
            for (index, (prose, &(widths, alignment))) in cells.iter().zip(layout).enumerate() {
                let cell = sized(widths).role(role).column_index(index);
                let cell = cell.padding_x(look.ems(BESIDE_TEXT)).padding_y(look.ems(0.43));
                let cell = match alignment {
                    Alignment::None => cell,
                    Alignment::Left => cell.text_align(TextAlign::Left),
                    Alignment::Center => cell.text_align(TextAlign::Center),
                    Alignment::Right => cell.text_align(TextAlign::Right),
                };
                cell.show(ui, |ui| {
                    self.prose(ui, prose, [column(), Element::new().role(Role::Label)], look.text.size)
                });
            }
            if let Some(rest) = layout.get(cells.len()..).filter(|rest| !rest.is_empty()) {
                sized([0, 1].map(|bound| rest.iter().map(|(widths, _)| widths[bound]).sum()))
                    .show(ui, |_| ());
            }
        });
    }

    /// The least and greatest width of each column, and whether those are provisional.
    fn columns(&mut self, ui: &mut Ui, head: &[Prose], rows: &Blocks) -> (Widths, bool) {
        let (look, mut measured) = (self.look, Measured::default());
        let mut style = look.text;
        style.tabular_digits = true;
        let mut strong = style;
        strong.weight = STRONG;
        self.measure_cells(ui, head, &strong, &mut measured);
        self.measure_rows(ui, rows, style, &mut measured);
        let bounds = measured.widths.iter().map(|&[word, line]| {
            let em = look.text.size;
            let [word, line] = [word, line].map(|width| (rounded_up(width / em, rows.len()) * em).ceil());
            let least = word.max(line.min(look.ems(NARROWEST))).min(line);
            [least, line].map(|width| width + 2.0 * look.ems(BESIDE_TEXT))
        });
        (bounds.collect(), measured.is_provisional)
    }

    fn measure_rows(&mut self, ui: &mut Ui, rows: &Blocks, style: TextStyle, all: &mut Measured) {
        for entry in &rows.entries {
            let mut kept = entry.widths.borrow_mut();
            if let Some((.., widths)) =
                kept.as_deref().filter(|kept| (kept.0, kept.1) == (entry.stamp.get(), style))
            {
                all.widen(widths.iter().copied());
                continue;
            }
            let mut own = Measured::default();
            match &entry.kind {
                Kind::Row(cells) => self.measure_cells(ui, cells, &style, &mut own),
                _ => self.measure_rows(ui, &entry.children, style, &mut own),
            }
            all.widen(own.widths.iter().copied());
            all.is_provisional |= own.is_provisional;
            *kept = (!own.is_provisional).then(|| Box::new((entry.stamp.get(), style, own.widths)));
        }
    }

    fn measure_cells(&mut self, ui: &mut Ui, cells: &[Prose], style: &TextStyle, all: &mut Measured) {
        let mut is_provisional = false;
        all.widen(cells.iter().map(|cell| {
            let (mut text, mut spans, mut pictures) = (String::new(), Vec::new(), 0.0);
            for run in &cell.runs {
                is_provisional |= run.picture.is_some();
                let width = run.picture.as_ref().map_or(0.0, |picture| picture.width.get());
                pictures += width;
                if width == 0.0 {
                    let start = text.len();
                    text.push_str(&cell.text[run.bytes.clone()]);
                    spans
                        .push(TextSpan { range: start..text.len(), style: self.look.style(run, style.size) });
                }
            }
            spans.retain(|span| span.style != Default::default());
            let [word, line] = ui.measure_text(&text, &spans, style).unwrap_or_else(|| {
                is_provisional = true;
                ui.wake_after(FONT_WAIT);
                [0.0; 2]
            });
            [word, line + pictures]
        }));
        all.is_provisional |= is_provisional;
    }
}
