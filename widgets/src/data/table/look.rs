//! The heights, lines and backgrounds of a table's rows.

use tilepane_core::{Color, Element, Styled};

use super::super::look::layered;
use super::arrangement::Arrangement;
use crate::Theme;

/// The height of a line of text, in font sizes, with a little to spare.
const LINE: f32 = 1.5;

/// The lines between the cells of a [`table`](crate::table).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GridLines {
    /// No lines.
    None,
    /// A line under each row.
    Rows,
    /// A line between the columns.
    Columns,
    /// Both of those.
    Both,
}

/// What the program says of the look.
#[derive(Default)]
pub(in crate::data) struct LookOptions {
    pub(in crate::data) lines: Option<GridLines>,
    pub(in crate::data) is_striped: bool,
    pub(super) row_height: Option<f32>,
}

pub(super) struct Look {
    pub(super) header_height: f32,
    /// Above and below the widgets in a cell.
    pub(super) cell_padding: f32,
    pub(super) clips_text: bool,
    pub(super) has_row_lines: bool,
    pub(super) has_column_lines: bool,
    row_height: Option<f32>,
    is_striped: bool,
    /// The table's background, made opaque.
    base: Color,
}

impl Look {
    pub(super) fn new(options: &LookOptions, has_cell_cursor: bool, table: &Element, theme: &Theme) -> Self {
        let lines = options.lines.unwrap_or(if has_cell_cursor { GridLines::Both } else { GridLines::Rows });
        let (row_height, usual) = (options.row_height, theme.size.control);
        Self {
            header_height: row_height
                .map_or(usual, |height| height.max((theme.font.caption * LINE).ceil()).min(usual)),
            cell_padding: if row_height.is_some() { 0.0 } else { theme.space.tiny / 2.0 },
            clips_text: row_height.is_some_and(|height| height < theme.font.body * LINE),
            has_row_lines: matches!(lines, GridLines::Rows | GridLines::Both),
            has_column_lines: matches!(lines, GridLines::Columns | GridLines::Both),
            row_height,
            is_striped: options.is_striped,
            base: layered(table.declared_background(), theme.surface),
        }
    }

    /// Gives a row its height and its line.
    pub(super) fn row(&self, row: Element, theme: &Theme) -> Element {
        let row = row.when(self.has_row_lines, |e| e.border_bottom(1, theme.border));
        match self.row_height {
            Some(height) => row.height(height),
            None => row.min_height(theme.size.control),
        }
    }

    /// The background of a row, with the `own` one that its style gives. Cells that stick need it `opaque`.
    pub(super) fn fill(
        &self,
        index: usize,
        own: Option<Color>,
        is_selected: bool,
        opaque: bool,
        theme: &Theme,
    ) -> Color {
        let stripe = (self.is_striped && index % 2 == 1).then(|| theme.text.with_alpha(0.035));
        let layers = [opaque.then_some(self.base), stripe, own, is_selected.then_some(theme.chosen)];
        layers.into_iter().fold(Color::TRANSPARENT, |below, color| layered(color, below))
    }

    /// Gives a cell the line at its end, unless the table's frame or the edge of the pinned columns is there.
    pub(super) fn column_line(
        &self,
        cell: Element,
        arrangement: &Arrangement,
        place: usize,
        theme: &Theme,
    ) -> Element {
        let is_at_edge = place + 1 == arrangement.scrolling.end && arrangement.width > arrangement.room;
        let is_last = place + 1 == arrangement.slots.len();
        let fills = arrangement.filler.is_some() || arrangement.width >= arrangement.room;
        cell.when(self.has_column_lines && !(is_at_edge || (is_last && fills)), |e| {
            e.border_end(1, theme.border)
        })
    }
}
