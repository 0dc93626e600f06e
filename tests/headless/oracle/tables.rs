//! Tables and trees, whose look and columns follow from a seed.

use fastrand::Rng;
use tilepane::prelude::*;
use tilepane::widgets::TableRow;

use super::values::color;

const LINES: [GridLines; 4] = [GridLines::None, GridLines::Rows, GridLines::Columns, GridLines::Both];
const PINS: [Option<ColumnPin>; 4] = [None, None, Some(ColumnPin::Start), Some(ColumnPin::End)];

fn columns(rng: &mut Rng) -> [Column; 4] {
    ["A", "B", "C", "D"].map(|title| {
        let column = Column::new(title).width(rng.u32(32..90)).grow(rng.u32(..2)).hidden(rng.u8(..6) == 0);
        PINS[rng.usize(..PINS.len())].into_iter().fold(column, Column::pinned)
    })
}

/// Fills three cells, each in another way.
fn fill(ui: &mut Ui, row: &mut TableRow, tint: Color) {
    let index = row.index();
    row.styled(|cell| cell.when(index % 3 == 1, |cell| cell.background(tint))).text(ui, index);
    row.bare_cell(ui, |ui| column().width(percent(index * 37 % 100)).background(tint).show(ui, |_| ()));
    row.cell(ui, |ui| badge(index).show(ui));
}

/// `style` gives the widget's box its key and its styles.
pub(super) fn show(ui: &mut Ui, rows: usize, seed: u64, style: impl FnOnce(Element) -> Element) -> Response {
    fn boxed<W: Styled>(mut widget: W, style: impl FnOnce(Element) -> Element) -> W {
        *widget.element() = style(std::mem::take(widget.element()).max_height(110).width(170));
        widget
    }
    let rng = &mut Rng::with_seed(seed);
    let (tint, lines, columns) = (color(rng), LINES[rng.usize(..LINES.len())], columns(rng));
    let (is_striped, height) = (rng.bool(), rng.u32(14..40));
    let shade = move |row: Element, index: usize| row.when(index % 4 == 2, |row| row.background(tint));
    if rng.u8(..3) > 0 {
        let mut selection = ui.state::<Selection>();
        let cells = table(rows, columns).selection(&mut *selection).grid_lines(lines).row_style(shade);
        let cells = cells.when(is_striped, |e| e.striped()).when(rng.bool(), |e| e.row_height(height));
        return boxed(cells, style).show(ui, |ui, row| {
            fill(ui, row, tint);
            row.text(ui, "Last");
        });
    }
    let mut state = ui.state::<TreeState<usize>>();
    state.set_open(1, true);
    let nodes = tree(&mut state, |_, parent| {
        let first = parent.map_or(1, |id: &usize| id * 10);
        Some((first..first + rows.min(4)).map(|id| TreeNode::branch(id, id)).collect())
    });
    let nodes = nodes.multiple().movable().row_style(|row, &id| shade(row, id));
    if rng.bool() {
        return boxed(nodes, style).show(ui);
    }
    let cells = nodes.columns(columns).grid_lines(lines).when(is_striped, |e| e.striped());
    boxed(cells, style).show(ui, |ui, row, _| fill(ui, row, tint))
}
