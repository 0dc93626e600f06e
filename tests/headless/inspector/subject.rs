//! The program under inspection. The snapshots show its line numbers.

use tilepane::prelude::*;

#[derive(Default)]
pub(super) struct Order {
    pub(super) items: u32,
    pub(super) note: String,
    pub(super) is_gift: bool,
    pub(super) runs: usize,
}

pub(super) fn view(order: &mut Order, ui: &mut Ui) {
    order.runs += 1;
    let theme = ui.theme();
    column().name("Order").padding(16).gap(12).grow(1).show(ui, |ui| {
        heading("Your order").show(ui);
        label(format_args!("{} items", order.items)).height(20).show(ui);
        row().gap(8).align_items(Align::Center).show(ui, |ui| {
            if button("Add").primary().margin_left(6).padding_x(20).show(ui).clicked() {
                order.items += 1;
            }
            checkbox(&mut order.is_gift, "Gift").show(ui);
            let more = button("More").show(ui);
            dropdown_menu(&more).show(ui, |ui| menu_item("Repeat").show(ui))
        });
        password_input(&mut order.note).name("Voucher").show(ui);
        label("Free delivery").opacity(0.6).padding(8).background(theme.chosen).show(ui);
        scroll().name("History").height(80).show(ui, |ui| {
            (1..=60).for_each(|week| _ = label(format_args!("Week {week}")).show(ui));
        });
        if order.is_gift {
            label("Wrapped").show(ui);
        }
    });
}
