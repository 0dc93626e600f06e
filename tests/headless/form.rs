//! A typical small window, shared by a test and the snapshot benchmark.

use tilepane::prelude::*;
use tilepane::testing::Harness;

pub(crate) fn sign_up() -> Harness<'static, (String, bool, i32)> {
    let picture = Image::from_fn(64, 64, |x, y| Color::rgb(60 + 2 * x as u8, 90 + y as u8, 220));
    Harness::new(("you@example.com".into(), true, 40), move |(email, news, storage), ui| {
        let theme = ui.theme();
        let card = column().grow(1).margin(16).padding(20).gap(14).radius(12).background(theme.surface);
        card.shadow(0, 2, 8, theme.shadow).show(ui, |ui| {
            row().gap(12).align_items(Align::Center).show(ui, |ui| {
                image(&picture).name("Logo").width(36).radius(8).show(ui);
                heading("Create an account").show(ui)
            });
            text_input(email).name("Email").show(ui);
            checkbox(news, "Send me the monthly newsletter").show(ui);
            slider(storage, 0..=100).name("Storage").show(ui);
            row().gap(8).margin_top(Length::Auto).justify_content(Justify::End).show(ui, |ui| {
                button("Cancel").show(ui);
                button("Continue").primary().show(ui)
            })
        });
    })
    .size(400, 300)
}
