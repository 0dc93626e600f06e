//! The context menu of a column's title.

use tilepane_core::{Interactive, Response, Ui};

use super::body::{Body, Head};
use super::column::ColumnPin;
use crate::{Localized, Word, context_menu, menu, menu_item, menu_separator};

/// Declares the menu of the title in a place.
pub(super) fn show(ui: &mut Ui, title: &Response, body: &Body, head: &mut Head, place: usize) {
    context_menu(title).show(ui, |ui| {
        let (locale, state) = (ui.locale(), &mut *head.state);
        let (slots, places) = (&body.arrangement.slots, &body.arrangement.places);
        let (slot, id) = (&slots[place], state.known[slots[place].index].id.clone());
        if menu_item(locale.say(Word::FitColumn)).disabled(!slot.column.is_resizable).show(ui).clicked() {
            state.fit(&id);
        }
        if menu_item(locale.say(Word::FitAllColumns)).show(ui).clicked() {
            state.fit_all();
        }
        menu_separator().show(ui);
        for (label, side) in [(Word::PinToStart, ColumnPin::Start), (Word::PinToEnd, ColumnPin::End)] {
            let is_there = slot.pin == Some(side);
            if menu_item(locale.say(label))
                .checked(is_there)
                .disabled(!slot.column.is_movable)
                .show(ui)
                .clicked()
            {
                state.set_pin(&id, (!is_there).then_some(side));
            }
        }
        menu_separator().show(ui);
        // The last title with a menu stays, to bring the others back with.
        let is_last = slots.iter().filter(|slot| !slot.column.title.is_empty()).count() < 2;
        if menu_item(locale.say(Word::HideColumn))
            .disabled(is_last || !slot.column.is_hideable)
            .show(ui)
            .clicked()
        {
            state.set_hidden(&id, true);
        }
        menu(locale.say(Word::Columns)).show(ui, |ui| {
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
        if menu_item(locale.say(Word::ResetColumns)).show(ui).clicked() {
            state.reset();
        }
    });
}
