use std::ops::RangeInclusive;

use super::super::parts::{card, cards};
use super::super::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Plan {
    Free,
    Team,
}

pub(super) struct Forms {
    email: String,
    plan: Plan,
    has_agreed: bool,
    has_tried: bool,
    weight: f64,
    boxes: u32,
    serial: u64,
    hours: RangeInclusive<u32>,
    celsius: f64,
    position: [f32; 2],
    widest: Option<u32>,
}

impl Default for Forms {
    fn default() -> Self {
        Self {
            email: String::new(),
            plan: Plan::Team,
            has_agreed: false,
            has_tried: false,
            weight: 2.5,
            boxes: 3,
            serial: 9_007_199_254_740_993,
            hours: 9..=17,
            celsius: 20.0,
            position: [120.0, 48.5],
            widest: None,
        }
    }
}

impl Forms {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        cards().show(ui, |ui| {
            card(ui, "Fields", "Each names its control, and explains its error.", |ui| self.sign_up(ui));
            card(ui, "Numbers", "Type 1,5 or 1 000 or 1e3. Then try 1,000.", |ui| self.parcel(ui));
            card(ui, "Live values", "Each follows the other as you type.", |ui| self.converter(ui));
            card(ui, "Dragged and empty", "Drag sideways: faster with Shift, finer with Alt.", |ui| {
                grid().columns([fr(1), fr(1)]).gap(12).show(ui, |ui| {
                    for (value, axis) in self.position.iter_mut().zip(["X", "Y"]) {
                        field(axis)
                            .show(ui, |ui| number_input(value).draggable().without_steppers().show(ui));
                    }
                });
                field("Greatest width").show(ui, |ui| {
                    number_input(&mut self.widest).hint(tr("No limit")).suffix(tr("px")).show(ui)
                });
            });
            card(ui, "Any control", "A click on the label gives it the focus.", |ui| {
                let hint = format!("From {}:00 to {}:00", self.hours.start(), self.hours.end());
                field("Delivery hours")
                    .hint(tr(hint))
                    .show(ui, |ui| range_slider(&mut self.hours, 0..=24).show(ui));
            });
        });
    }

    fn sign_up(&mut self, ui: &mut Ui) {
        let email_error = (!self.email.contains('@')).then_some("Enter an address with an @ in it");
        let terms_error = (!self.has_agreed).then_some("Agree to the terms to go on");
        field("Email")
            .hint(tr("Only for receipts"))
            .error(email_error.filter(|_| self.has_tried).map(tr))
            .show(ui, |ui| text_input(&mut self.email).hint("you@example.com").show(ui));
        field("Plan").show(ui, |ui| {
            radio_group(&mut self.plan, [(Plan::Free, "Free"), (Plan::Team, "Team")]).horizontal().show(ui)
        });
        field("")
            .error(terms_error.filter(|_| self.has_tried).map(tr))
            .show(ui, |ui| checkbox(&mut self.has_agreed, "I agree to the terms").show(ui));
        row().gap(12).show(ui, |ui| {
            self.has_tried |= button("Sign up").primary().show(ui).clicked();
            if self.has_tried && email_error.or(terms_error).is_none() {
                badge("Signed up").success().icon(Icon::Check).show(ui);
            }
        });
    }

    fn parcel(&mut self, ui: &mut Ui) {
        field("Weight").hint(tr("Up to 2000 kg")).show(ui, |ui| {
            number_input(&mut self.weight).range(0.0..=2000.0).step(0.5).decimals(2).suffix(tr("kg")).show(ui)
        });
        field("Boxes").show(ui, |ui| number_input(&mut self.boxes).range(1..=99).show(ui));
        field("Serial number")
            .hint(tr("All 64 bits are kept"))
            .show(ui, |ui| number_input(&mut self.serial).without_steppers().show(ui));
    }

    fn converter(&mut self, ui: &mut Ui) {
        grid().columns([fr(1), fr(1)]).gap(12).show(ui, |ui| {
            field("Celsius").show(ui, |ui| number_input(&mut self.celsius).decimals(1).suffix("°C").show(ui));
            field("Fahrenheit").show(ui, |ui| {
                let mut fahrenheit = self.celsius * 1.8 + 32.0;
                if number_input(&mut fahrenheit).decimals(1).suffix("°F").show(ui).changed() {
                    self.celsius = (fahrenheit - 32.0) / 1.8;
                }
            })
        });
    }
}
