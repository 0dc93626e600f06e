//! How a list's items lie: in a column, in a row, or in a grid that wraps.

use tilepane_core::geometry::Axis;
use tilepane_core::style::{Align, Direction, Justify};
use tilepane_core::{Element, Styled, Ui, percent};

use super::virtual_rows::RowLayout;

/// How far above the first row a kept row waits, so that not even its shadow shows.
const PARKING_DISTANCE: f32 = 1000.0;
/// Cells are this much too narrow, so that rounding never wraps the last of a row.
const WRAPPING_SLACK: f32 = 0.001;
/// The width of cells until the grid has one.
const FIRST_CELL_WIDTH: f32 = 100.0;
/// Cells that show nothing would otherwise be built without end.
const LEAST_CELL_HEIGHT: f32 = 4.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Arrangement {
    #[default]
    Column,
    Row,
    /// As many columns as there is room for at this width.
    CellsOf(f32),
    Columns(usize),
}

impl Arrangement {
    pub(super) fn axis(self) -> Axis {
        if self == Self::Row { Axis::X } else { Axis::Y }
    }

    pub(super) fn is_grid(self) -> bool {
        !matches!(self, Self::Column | Self::Row)
    }

    /// Lays the scroller's children out, whatever the caller has asked for. A grid's cells are its own children too,
    /// so that they keep their nodes when they move to another row.
    pub(super) fn impose(self, scroller: Element) -> Element {
        let scroller = scroller.stacked().when(self != Self::Column, |e| e.direction(Direction::Row));
        scroller.when(self.is_grid(), |e| e.wrap().align_content(Justify::Start).align_items(Align::Stretch))
    }

    /// The rows of the enclosing scroller, and how many items each has.
    pub(super) fn measure(self, ui: &mut Ui) -> (RowLayout, usize) {
        let columns = match self {
            Self::Column => return (RowLayout::Down, 1),
            Self::Row => return (RowLayout::Sideways { is_leftward: ui.text_style().right_to_left }, 1),
            Self::Columns(columns) => columns,
            Self::CellsOf(least) => {
                ((ui.content_box().width() + ui.gaps().x) / (least + ui.gaps().x)) as usize
            }
        };
        let (columns, room, gap) = (columns.max(1), ui.content_box().width(), ui.gaps().x);
        let width = ((room + gap) / columns as f32 - gap - WRAPPING_SLACK).max(0.0);
        (RowLayout::Wrapping { cell_width: if room > 0.0 { width } else { FIRST_CELL_WIDTH } }, columns)
    }
}

/// Sizes a row or a cell that is in its place.
pub(super) fn place(element: Element, layout: RowLayout, breadth: Option<f32>) -> Element {
    match (layout, breadth) {
        (RowLayout::Wrapping { cell_width }, _) => element.width(cell_width).min_height(LEAST_CELL_HEIGHT),
        (RowLayout::Down, Some(breadth)) => element.min_width(breadth),
        (RowLayout::Sideways { .. }, Some(breadth)) => element.min_height(breadth),
        (_, None) => element,
    }
}

/// Puts a row or a cell that has to stay alive where no scrolling reaches it.
pub(super) fn park(element: Element, layout: RowLayout) -> Element {
    let element = element.absolute().bottom(percent(100)).margin_bottom(PARKING_DISTANCE).inset_start(0);
    match layout {
        RowLayout::Down => element.inset_end(0),
        RowLayout::Sideways { .. } => element.height(percent(100)),
        RowLayout::Wrapping { cell_width } => element.width(cell_width),
    }
}

/// How broad rows are made while the list is scrolled across them, so that their backgrounds reach its edge. It also
/// holds the offset when the broadest row is no longer built.
#[derive(Default)]
pub(super) struct Breadth(f32);

impl Breadth {
    pub(super) fn update(&mut self, ui: &mut Ui, axis: Axis) -> Option<f32> {
        let (across, metrics) = (1 - axis.index(), ui.scroll_metrics());
        // The offset is clamped only after the runs.
        let (room, end) = (ui.content_box().size()[across], metrics.end[across]);
        let (asked, offset) =
            (metrics.offset[across], metrics.offset[across].clamp(end.min(0.0), end.max(0.0)));
        if offset == 0.0 {
            self.0 = 0.0;
        } else if room + offset.abs() > self.0 {
            self.0 = room + end.abs();
        }
        let (near, far) = (f32::MIN_POSITIVE, (self.0 - room).max(offset.abs()));
        let offsets = match offset {
            0.0 => 0.0..=0.0,
            ..0.0 => -far..=-near,
            _ => near..=far,
        };
        let offsets = if asked == offset { offsets } else { asked..=asked };
        match axis {
            Axis::X => ui.watch_scroll(offsets),
            Axis::Y => ui.watch_sideways_scroll(offsets),
        }
        (offset != 0.0).then_some(self.0)
    }
}
