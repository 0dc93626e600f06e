use tilepane::jiff::civil::date;
use tilepane::widgets::DateFormat;

use super::super::parts::{INDIGO, PALETTE, ROSE, TEAL, card, cards};
use super::super::prelude::*;

pub(super) struct Pickers {
    out: Date,
    back: Option<Date>,
    appointment: Date,
    fill: Color,
    outline: Color,
    brush: Color,
}

impl Default for Pickers {
    fn default() -> Self {
        Self {
            out: date(2026, 3, 15),
            back: None,
            appointment: date(2026, 1, 22),
            fill: ROSE.with_alpha(0.5),
            outline: INDIGO,
            brush: TEAL,
        }
    }
}

impl Pickers {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        cards().show(ui, |ui| {
            card(ui, "Date picker", "Try typing 3 apr, tomorrow, 3/4/26 or 30 feb.", |ui| {
                grid().columns([minmax(0, fr(1)); 2]).gap(12).show(ui, |ui| {
                    field("Departure").show(ui, |ui| date_picker(&mut self.out).show(ui));
                    field("Return").hint(tr("Optional, and day first")).show(ui, |ui| {
                        date_picker(&mut self.back)
                            .range(self.out..)
                            .format(DateFormat::DayFirst)
                            .first_weekday(Weekday::Sunday)
                            .show(ui)
                    })
                });
            });
            card(ui, "Colour picker", "A well opens the panel, with or without opacity.", |ui| {
                row().gap(12).align_items(Align::Center).show(ui, |ui| {
                    color_picker(&mut self.fill).name(tr("Fill")).alpha().show(ui);
                    color_picker(&mut self.outline).name(tr("Border")).show(ui);
                    column()
                        .size(56, 56)
                        .radius(28)
                        .background(self.fill)
                        .border(4, self.outline)
                        .show(ui, |_| ())
                });
            });
            card(ui, "Calendar", "Arrows move by days, and page keys by months.", |ui| {
                calendar(&mut self.appointment).range(date(2026, 1, 8)..).show(ui);
            });
            card(ui, "Colour panel", "The field reads hex digits and any colour of CSS.", |ui| {
                color_panel(&mut self.brush).alpha().swatches(&PALETTE).width(percent(100)).show(ui);
            });
        });
    }
}
