//! Where the arrow keys lead in a column, a row or a grid of items.

use tilepane_core::Ui;
use tilepane_core::input::Key;

use super::viewport::Viewport;
use super::virtual_rows::RowLayout;

#[derive(Default)]
pub(super) struct Arrows {
    layout: RowLayout,
    columns: usize,
    is_right_to_left: bool,
}

impl Arrows {
    pub(super) fn new(ui: &Ui, viewport: &Viewport) -> Self {
        let (layout, columns) = viewport.layout();
        Self { layout, columns, is_right_to_left: ui.is_right_to_left() }
    }

    /// The item that a key leads to, which may be beyond the `last`. `None` if the items do not run that way.
    pub(super) fn step(&self, key: Key, index: usize, last: usize) -> Option<usize> {
        let columns = self.columns.max(1);
        match (key, self.layout) {
            (Key::Up | Key::Down, RowLayout::Sideways { .. }) | (Key::Left | Key::Right, RowLayout::Down) => {
                None
            }
            (Key::Up, _) => Some(index.checked_sub(columns).unwrap_or(index)),
            (Key::Down, _) if index / columns == last / columns => Some(index),
            (Key::Down, _) => Some(index.saturating_add(columns)),
            _ if (key == Key::Right) != self.is_right_to_left => Some(index + 1),
            _ => Some(index.saturating_sub(1)),
        }
    }
}
