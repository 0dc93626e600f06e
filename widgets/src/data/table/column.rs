//! The columns of a table, as they are declared.

use std::fmt::Display;

use tilepane_core::input::Key;
use tilepane_core::style::{Align, Direction, Justify};
use tilepane_core::text::TextAlign;
use tilepane_core::{BadNumber, Element, Scalar, Styled, TextBuffer, Typeset, Ui};

use crate::Theme;

pub(super) const NARROWEST: f32 = 32.0;
pub(super) const WIDEST: f32 = 4000.0;

/// The side of a table at which a column stays while the others scroll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ColumnPin {
    /// The left, or the right in a table that runs from right to left.
    Start,
    /// The other side.
    End,
}

impl ColumnPin {
    /// Orders the columns by their sides.
    pub(super) fn rank(pin: Option<Self>) -> i8 {
        pin.map_or(0, |pin| if pin == Self::Start { -1 } else { 1 })
    }
}

/// One column of a [`table`](crate::table). A `&str` converts to one with that title.
///
/// ```
/// # use tilepane_core::text::TextAlign;
/// # use tilepane_widgets::prelude::*;
/// let columns = [Column::new("Name").grow(1), Column::new("Bytes").width(90).align(TextAlign::End)];
/// ```
pub struct Column {
    pub(super) title: TextBuffer,
    pub(super) id: Option<TextBuffer>,
    pub(super) width: f32,
    pub(super) grow: f32,
    pub(super) align: TextAlign,
    pub(super) is_sortable: bool,
    pub(super) starts_descending: bool,
    pub(super) is_resizable: bool,
    pub(super) is_movable: bool,
    pub(super) is_hideable: bool,
    pub(super) pin: Option<ColumnPin>,
    pub(super) is_hidden: bool,
    pub(super) bad: BadNumber,
}

impl Column {
    /// A column 120 pixels wide. If it has a title, the user can sort by it, and resize, move, pin and hide it.
    pub fn new(title: impl Display) -> Self {
        let title = TextBuffer::new(title);
        Self {
            width: 120.0,
            grow: 0.0,
            align: TextAlign::Start,
            is_sortable: !title.is_empty(),
            starts_descending: false,
            is_resizable: !title.is_empty(),
            is_movable: !title.is_empty(),
            is_hideable: !title.is_empty(),
            pin: None,
            is_hidden: false,
            id: None,
            bad: BadNumber::default(),
            title,
        }
    }

    /// Sets what a [`TableState`](crate::TableState) knows the column by. The default is the title, so give an id to
    /// a column whose title may be translated or reworded.
    pub fn id(self, id: impl Display) -> Self {
        Self { id: Some(TextBuffer::new(id)), ..self }
    }

    /// Sets the width, from 32 to 4000 pixels. For a column that grows it is the least.
    pub fn width(mut self, width: impl Scalar) -> Self {
        let width =
            self.bad.check("width", width, BadNumber::UNSIGNED).map(|width| width.clamp(NARROWEST, WIDEST));
        Self { width: width.unwrap_or(self.width), ..self }
    }

    /// Takes this share of the table's spare width, until it is resized. When no column is left to grow, the last
    /// resizable one does. One that the user has resized still narrows with a table that would overflow.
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

    /// Sets whether the user can move the column, pin it and unpin it.
    pub fn movable(self, is_movable: bool) -> Self {
        Self { is_movable, ..self }
    }

    /// Sets whether the user can hide the column and show it.
    pub fn hideable(self, is_hideable: bool) -> Self {
        Self { is_hideable, ..self }
    }

    /// Keeps the column at a side while the others scroll, until it is unpinned.
    pub fn pinned(self, side: ColumnPin) -> Self {
        Self { pin: Some(side), ..self }
    }

    /// Sets whether the column is hidden, until the user or the [state](crate::TableState::set_hidden) says otherwise.
    pub fn hidden(self, is_hidden: bool) -> Self {
        Self { is_hidden, ..self }
    }

    pub(super) fn given_id(&self) -> &str {
        self.id.as_deref().unwrap_or(&self.title)
    }

    /// The box of the title or of a cell, where the column is shown with this `width`.
    pub(super) fn cell(&self, cell: Element, key: usize, width: f32, theme: &Theme) -> Element {
        let padding = if width < 2.0 * NARROWEST { theme.space.small } else { theme.space.medium };
        cell.key(key).padding_x(padding).align_items(Align::Center).text_align(self.align)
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
