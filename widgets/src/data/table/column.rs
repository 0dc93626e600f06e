//! The columns of a table, and which of them are in view.

use std::fmt::Display;
use std::ops::Range;

use tilepane_core::input::Key;
use tilepane_core::style::{Align, Direction, Justify};
use tilepane_core::text::TextAlign;
use tilepane_core::{BadNumber, Element, Interactive, Scalar, Styled, TextBuffer, Typeset, Ui};

use crate::Theme;

pub(super) const NARROWEST: f32 = 32.0;
pub(super) const WIDEST: f32 = 4000.0;
/// How far beyond each side of the viewport cells are built.
const OVERSCAN: f32 = 100.0;

/// One column of a [`table`](crate::table). A `&str` converts to one with that title.
///
/// ```
/// # use tilepane_core::text::TextAlign;
/// # use tilepane_widgets::prelude::*;
/// let columns = [Column::new("Name").grow(1), Column::new("Bytes").width(90).align(TextAlign::End)];
/// ```
pub struct Column {
    pub(super) title: TextBuffer,
    pub(super) width: f32,
    pub(super) grow: f32,
    pub(super) align: TextAlign,
    pub(super) is_sortable: bool,
    pub(super) starts_descending: bool,
    pub(super) is_resizable: bool,
    pub(super) bad: BadNumber,
}

impl Column {
    /// A column 120 pixels wide. If it has a title, the user can resize it and sort by it.
    pub fn new(title: impl Display) -> Self {
        let title = TextBuffer::new(title);
        Self {
            width: 120.0,
            grow: 0.0,
            align: TextAlign::Start,
            is_sortable: !title.is_empty(),
            starts_descending: false,
            is_resizable: !title.is_empty(),
            bad: BadNumber::default(),
            title,
        }
    }

    /// Sets the width, from 32 to 4000 pixels. For a column that grows it is the least.
    pub fn width(mut self, width: impl Scalar) -> Self {
        let width =
            self.bad.check("width", width, BadNumber::UNSIGNED).map(|width| width.clamp(NARROWEST, WIDEST));
        Self { width: width.unwrap_or(self.width), ..self }
    }

    /// Takes this share of the table's spare width, until the user resizes it or a column after it.
    pub fn grow(mut self, share: impl Scalar) -> Self {
        Self { grow: self.bad.check("grow", share, BadNumber::UNSIGNED).unwrap_or(self.grow), ..self }
    }

    /// Aligns the title and the cells.
    pub fn align(self, align: TextAlign) -> Self {
        Self { align, ..self }
    }

    /// Sets whether a table that has a [`sort`](crate::Table::sort) can be sorted by this column.
    pub fn sortable(self, is_sortable: bool) -> Self {
        Self { is_sortable, ..self }
    }

    /// Makes the first click sort from the greatest, as suits sizes and dates.
    pub fn descending_first(self) -> Self {
        Self { starts_descending: true, ..self }
    }

    /// Sets whether the user can change the width.
    pub fn resizable(self, is_resizable: bool) -> Self {
        Self { is_resizable, ..self }
    }

    /// The box of the title or of a cell.
    pub(super) fn cell(&self, index: usize, theme: &Theme) -> Element {
        let cell = Element::new().key(index).column_index(index).width(self.width).grow(self.grow).shrink(0);
        let padding = if self.width < 2.0 * NARROWEST { theme.space.small } else { theme.space.medium };
        cell.padding_x(padding).align_items(Align::Center).text_align(self.align)
    }

    /// Lays a cell's widgets out side by side.
    pub(super) fn holding_widgets(&self, cell: Element, theme: &Theme) -> Element {
        cell.direction(Direction::Row).gap(theme.space.small).justify_content(match self.align {
            TextAlign::Center => Justify::Center,
            TextAlign::End => Justify::End,
            _ => Justify::Start,
        })
    }
}

impl From<&str> for Column {
    fn from(title: &str) -> Self {
        Self::new(title)
    }
}

pub(super) fn total_width(columns: &[Column]) -> f32 {
    columns.iter().map(|column| column.width).sum()
}

/// The columns near the viewport of the enclosing scroller. Columns grow only while all of them fit.
pub(super) fn in_view(ui: &mut Ui, columns: &[Column]) -> Range<usize> {
    let (offset, width) = (ui.scroll_offset().x, ui.size().x);
    // From right to left, offsets are negative.
    let (from, to) = (offset.abs() - OVERSCAN, offset.abs() + width + OVERSCAN);
    let (mut shown, mut edge) = (0..0, 0.0);
    for column in columns {
        shown.end += usize::from(edge < to);
        edge += column.width;
        shown.start += usize::from(edge < from);
    }
    if shown.len() < columns.len() {
        ui.watch_sideways_scroll(offset - OVERSCAN / 2.0..=offset + OVERSCAN / 2.0);
    }
    shown
}

/// Takes a key that moves along a row from the place `at`, of `count`, and returns the place that it leads to.
pub(super) fn take_sideways_key(ui: &mut Ui, at: usize, count: usize) -> Option<usize> {
    let forward = if ui.is_right_to_left() { Key::Left } else { Key::Right };
    ui.take_key(|press| match press.key {
        _ if !press.mods.is_empty() => None,
        key if key == forward => Some((at + 1).min(count - 1)),
        Key::Left | Key::Right => Some(at.saturating_sub(1)),
        Key::Home => Some(0),
        Key::End => Some(count - 1),
        _ => None,
    })
}
