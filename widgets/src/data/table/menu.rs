//! The context menu of a column's title.

use std::borrow::Cow;

use tilepane_core::{Interactive, Response, Ui};

use super::body::{Body, Head};
use super::column::ColumnPin;
use crate::{context_menu, menu, menu_item, menu_separator};

/// The words in the menu of a table's header. They are in English until a view shares others.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::ColumnLabels;
/// fn view(ui: &mut Ui) {
///     let mut labels = ColumnLabels::default();
///     labels.hide = "Masquer la colonne".into();
///     ui.set_shared(labels);
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ColumnLabels {
    /// "Fit to Content"
    pub fit: Cow<'static, str>,
    /// "Fit All Columns"
    pub fit_all: Cow<'static, str>,
    /// "Pin to Start"
    pub pin_start: Cow<'static, str>,
    /// "Pin to End"
    pub pin_end: Cow<'static, str>,
    /// "Hide Column"
    pub hide: Cow<'static, str>,
    /// "Columns"
    pub columns: Cow<'static, str>,
    /// "Reset Columns"
    pub reset: Cow<'static, str>,
}

impl Default for ColumnLabels {
    fn default() -> Self {
        Self {
            fit: "Fit to Content".into(),
            fit_all: "Fit All Columns".into(),
            pin_start: "Pin to Start".into(),
            pin_end: "Pin to End".into(),
            hide: "Hide Column".into(),
            columns: "Columns".into(),
            reset: "Reset Columns".into(),
        }
    }
}

/// Declares the menu of the title in a place.
pub(super) fn show(ui: &mut Ui, title: &Response, body: &Body, head: &mut Head, place: usize) {
    context_menu(title).show(ui, |ui| {
        let (labels, state) = (ui.shared::<ColumnLabels>(), &mut *head.state);
        let (slots, places) = (&body.arrangement.slots, &body.arrangement.places);
        let (slot, id) = (&slots[place], state.known[slots[place].index].id.clone());
        if menu_item(&labels.fit).disabled(!slot.column.is_resizable).show(ui).clicked() {
            state.fit(&id);
        }
        if menu_item(&labels.fit_all).show(ui).clicked() {
            state.fit_all();
        }
        menu_separator().show(ui);
        for (label, side) in [(&labels.pin_start, ColumnPin::Start), (&labels.pin_end, ColumnPin::End)] {
            let is_there = slot.pin == Some(side);
            if menu_item(label).checked(is_there).disabled(!slot.column.is_movable).show(ui).clicked() {
                state.set_pin(&id, (!is_there).then_some(side));
            }
        }
        menu_separator().show(ui);
        // The last title with a menu stays, to bring the others back with.
        let is_last = slots.iter().filter(|slot| !slot.column.title.is_empty()).count() < 2;
        if menu_item(&labels.hide).disabled(is_last || !slot.column.is_hideable).show(ui).clicked() {
            state.set_hidden(&id, true);
        }
        menu(&labels.columns).show(ui, |ui| {
            for (index, column) in
                head.columns.iter().enumerate().filter(|(_, column)| !column.title.is_empty())
            {
                let is_shown = places[index].is_some();
                let item = menu_item(&column.title).checked(is_shown);
                if item.disabled(!column.is_hideable || (is_shown && is_last)).show(ui).clicked() {
                    state.set_hidden(&state.known[index].id.clone(), is_shown);
                }
            }
        });
        if menu_item(&labels.reset).show(ui).clicked() {
            state.reset();
        }
    });
}
