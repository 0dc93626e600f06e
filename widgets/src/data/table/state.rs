//! What has been made of a table's columns, by their ids.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use tilepane_core::Scalar;

use super::column::{ColumnPin, NARROWEST, WIDEST};
use super::sort::Sort;

/// Where one column differs from how it is declared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Settings {
    pub(super) width: Option<f32>,
    /// For a growing column that is held at `width`: how wide the table was then. It grows with the table from there.
    pub(super) table_width: Option<f32>,
    /// The same for one that the user has resized. It grows no more, but gives way where the table is narrower.
    pub(super) resized_at: Option<f32>,
    pub(super) pin: Option<Option<ColumnPin>>,
    pub(super) is_hidden: Option<bool>,
}

/// A column as it was last declared.
#[derive(Clone, Debug)]
pub(super) struct Known {
    /// As the column gives it.
    pub(super) given: String,
    /// The same, with a number if an earlier column has that too.
    pub(super) id: String,
    /// Of its title and its cells. It lasts while the column is moved or retitled, and so does their state.
    pub(super) key: usize,
    pub(super) pin: Option<ColumnPin>,
    pub(super) is_hidden: bool,
}

/// The part of the state that is saved.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Choices {
    pub(super) columns: BTreeMap<String, Settings>,
    /// Empty while the order is the declared one.
    pub(super) order: Vec<String>,
    /// The column, and whether it descends.
    pub(super) sort: Option<(String, bool)>,
}

/// The widths, order, pins and visibility of a [`table`](crate::table)'s columns, and its sort, by the columns'
/// [ids](crate::Column::id). With the `serde` feature it can be saved.
///
/// It keeps what it knows of a column that the table does not declare, in case that comes back.
///
/// ```
/// # use tilepane_widgets::prelude::*;
/// let mut columns = TableState::default();
/// columns.set_pin("Name", Some(ColumnPin::Start));
/// columns.set_hidden("Owner", true);
/// columns.set_width("Size", 80);
/// assert_eq!(columns.width("Size"), Some(80.0));
/// ```
#[derive(Debug, Default)]
pub struct TableState {
    pub(super) choices: Choices,
    /// The columns as they were last declared.
    pub(super) known: Vec<Known>,
    /// Their indices in order, until that has to be worked out again.
    pub(super) sequence: Option<Vec<usize>>,
    /// Whether the columns that the order leaves out go to the end, rather than beside their declared neighbours.
    pub(super) is_order_partial: bool,
    /// The table's `Sort` when it last agreed with the sort here.
    pub(super) seen_sort: Option<Sort>,
    pub(super) fitting: Vec<String>,
    pub(super) fits_all: bool,
    pub(super) is_changed: bool,
}

impl TableState {
    /// The width that a column was given, or was fitted to. `None` while it follows its declaration.
    pub fn width(&self, id: &str) -> Option<f32> {
        self.settings(id).width
    }

    /// Sets a column's width, from 32 to 4000 pixels. It then no longer grows. NaN is ignored.
    pub fn set_width(&mut self, id: &str, width: impl Scalar) {
        let width = width.to_f32();
        if !width.is_nan() {
            self.size(id, Some(width.round().clamp(NARROWEST, WIDEST)));
        }
    }

    /// Gives a column its declared width again.
    pub fn reset_width(&mut self, id: &str) {
        self.size(id, None);
    }

    /// Makes a column as wide as its title and its cells need, as soon as it is shown with any rows.
    pub fn fit(&mut self, id: &str) {
        if !self.fitting.iter().any(|other| other == id) {
            self.fitting.push(id.to_owned());
        }
    }

    /// [Fits](Self::fit) every resizable column that is shown.
    pub fn fit_all(&mut self) {
        self.fits_all = true;
    }

    /// Whether a column is hidden.
    pub fn is_hidden(&self, id: &str) -> bool {
        self.settings(id).is_hidden.unwrap_or_else(|| self.declared(id).is_some_and(|known| known.is_hidden))
    }

    /// Hides or shows a column. If all are hidden, the table shows its first.
    pub fn set_hidden(&mut self, id: &str, is_hidden: bool) {
        if self.is_hidden(id) != is_hidden {
            self.release_held();
        }
        self.edit(id, |settings| settings.is_hidden = Some(is_hidden));
    }

    /// The side that a column is pinned to.
    pub fn pin(&self, id: &str) -> Option<ColumnPin> {
        self.settings(id).pin.unwrap_or_else(|| self.declared(id)?.pin)
    }

    /// Pins a column to a side, or lets it scroll in its place in the order.
    pub fn set_pin(&mut self, id: &str, pin: Option<ColumnPin>) {
        self.edit(id, |settings| settings.pin = Some(pin));
    }

    /// The ids of the columns that the table last declared, in the order in which it shows them, with the hidden ones.
    pub fn order(&self) -> Vec<&str> {
        let mut ids = self.whole_order();
        ids.retain(|id| self.known.is_empty() || self.declared(id).is_some());
        ids.sort_by_key(|id| ColumnPin::rank(self.pin(id)));
        ids
    }

    /// Puts these columns first, in this order. The others follow as they are declared. Pins come before the order.
    pub fn set_order(&mut self, ids: impl IntoIterator<Item = impl Into<String>>) {
        let (mut order, mut seen): (Vec<String>, _) =
            (ids.into_iter().map(Into::into).collect(), FxHashSet::default());
        order.retain(|id| seen.insert(id.clone()));
        let old = std::mem::replace(&mut self.choices.order, order);
        (self.is_order_partial, self.sequence) = (true, None);
        self.complete_order();
        self.is_changed |= self.choices.order != old;
    }

    /// The column that the table is sorted by, and whether the greatest comes first.
    pub fn sort(&self) -> Option<(&str, bool)> {
        self.choices.sort.as_ref().map(|(id, is_descending)| (id.as_str(), *is_descending))
    }

    /// Has the table set its [`Sort`] to this column when it is next shown. A state that was loaded does the same.
    pub fn set_sort(&mut self, id: &str, is_descending: bool) {
        self.is_changed |= self.sort() != Some((id, is_descending));
        (self.choices.sort, self.seen_sort) = (Some((id.to_owned(), is_descending)), None);
    }

    /// Shows every column as it is declared. The sort stays.
    pub fn reset(&mut self) {
        self.is_changed |= !(self.choices.columns.is_empty() && self.choices.order.is_empty());
        self.choices = Choices { sort: self.choices.sort.take(), ..Choices::default() };
        (self.sequence, self.fitting, self.fits_all) = (None, Vec::new(), false);
    }

    /// Whether anything that is saved has changed since the last call.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.is_changed)
    }

    pub(super) fn settings(&self, id: &str) -> Settings {
        self.choices.columns.get(id).copied().unwrap_or_default()
    }

    fn declared(&self, id: &str) -> Option<&Known> {
        self.known.iter().find(|known| known.id == id)
    }

    pub(super) fn edit(&mut self, id: &str, edit: impl FnOnce(&mut Settings)) {
        let old = self.settings(id);
        let mut new = old;
        edit(&mut new);
        self.is_changed |= new != old;
        if new == Settings::default() {
            self.choices.columns.remove(id);
        } else if new != old {
            self.choices.columns.insert(id.to_owned(), new);
        }
    }

    fn size(&mut self, id: &str, width: Option<f32>) {
        self.fitting.retain(|other| other != id);
        self.edit(id, |old| *old = Settings { width, table_width: None, resized_at: None, ..*old });
    }

    /// Lets the growing columns that were held while another was resized share the spare width again.
    pub(super) fn release_held(&mut self) {
        let held = self.choices.columns.iter().filter(|(_, settings)| settings.table_width.is_some());
        held.map(|(id, _)| id.clone()).collect::<Vec<_>>().iter().for_each(|id| self.reset_width(id));
    }

    /// Puts a column before or after another, and on its side.
    pub(super) fn move_beside(&mut self, id: &str, other: &str, is_after: bool) {
        let mut order: Vec<String> = self.whole_order().into_iter().map(Into::into).collect();
        order.retain(|listed| listed != id);
        let Some(at) = order.iter().position(|listed| listed == other) else { return };
        order.insert(at + usize::from(is_after), id.to_owned());
        self.set_order(order);
        if self.pin(id) != self.pin(other) {
            self.set_pin(id, self.pin(other));
        }
    }
}

impl Clone for TableState {
    fn clone(&self) -> Self {
        let (choices, known, fitting) = (self.choices.clone(), self.known.clone(), self.fitting.clone());
        // Without `seen_sort`, a copy that is put back restores its sort too.
        Self { choices, known, fitting, sequence: None, seen_sort: None, ..*self }
    }
}

/// States are equal if they would be saved alike.
impl PartialEq for TableState {
    fn eq(&self, other: &Self) -> bool {
        self.choices == other.choices
    }
}
