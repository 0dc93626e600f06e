//! A user's views and their test. The review's picture shows these line numbers.

use std::panic::{AssertUnwindSafe, catch_unwind};

use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot};

/// The words in it say what the user has changed.
pub(super) const EDITS: &str = "REVIEW_EDITS";

fn sign_in(ui: &mut Ui) {
    heading("Sign in").show(ui);
    field("Email").show(ui, |ui| text_input(&mut "ada@example.org".to_owned()).show(ui));
    checkbox(&mut true, "Stay signed in").show(ui);
    row().gap(8).justify_content(Justify::End).show(ui, |ui| {
        button("Cancel").show(ui);
        button("Continue").primary().show(ui)
    });
}

fn sound(ui: &mut Ui) {
    heading("Sound").show(ui);
    field("Volume").show(ui, |ui| slider(&mut 7, 0..=10).show(ui));
    switch(&mut true, "Play alerts").show(ui);
    switch(&mut false, "Mute at night").show(ui);
}

fn upload(ui: &mut Ui) {
    heading("Uploading").show(ui);
    label("3 of 5 photos").muted().show(ui);
    progress_bar(0.6).name("Progress").show(ui);
}

fn plan(ui: &mut Ui) {
    heading("Your plan").show(ui);
    radio_group(&mut 1, [(0, "Free"), (1, "Team"), (2, "Company")]).name("Plan").show(ui);
    button("Upgrade").primary().show(ui);
}

#[test]
#[ignore = "the other tests here run it in a process of its own"]
fn user() {
    let edits = std::env::var(EDITS).unwrap();
    let has = |edit| edits.split(' ').any(|word| word == edit);
    let mut theme = Theme::light();
    if has("accent") {
        theme.accent = Color::hex(0x0f766e);
    }
    let app = |view: Box<dyn Fn(&mut Ui)>| {
        let page = move |(): &mut (), ui: &mut Ui| _ = column().padding(20).gap(12).show(ui, |ui| view(ui));
        Harness::new((), page).size(340, 230).theme(theme.clone()).backend(Backend::Cpu)
    };
    // Each stands for a test of its own.
    let mut has_failed = false;
    let mut test = |check: &dyn Fn()| has_failed |= catch_unwind(AssertUnwindSafe(check)).is_err();

    let pages: [(_, fn(&mut Ui)); 4] =
        [("account/sign_in", sign_in), ("plan", plan), ("sound", sound), ("upload", upload)];
    for (name, view) in pages {
        test(&|| app(Box::new(view)).snapshot(name));
    }
    let (padding, text) =
        (if has("padding") { 20 } else { 12 }, if has("text") { "Discard" } else { "Delete" });
    test(&|| {
        let view = move |ui: &mut Ui| _ = button("Export").padding_x(padding).hugging().show(ui);
        app(Box::new(view)).get("Export").snapshot("export_button");
    });
    test(&|| {
        let view = move |ui: &mut Ui| {
            ["Rename", "Duplicate", text].iter().for_each(|it| _ = button(it).key(it).show(ui))
        };
        app(Box::new(view)).snapshot(Snapshot::text("file_menu"));
    });
    if has("new") {
        test(&|| app(Box::new(|ui| _ = heading("Welcome").show(ui))).snapshot("welcome"));
    }
    if has("invite") {
        let is_reworked = has("reworked");
        let view = move |ui: &mut Ui| {
            heading("Invite your team").show(ui);
            text_input(&mut String::new()).name("Address").hint("name@example.org").show(ui);
            checkbox(&mut true, "May edit").margin_top(if is_reworked { 16 } else { 0 }).show(ui);
            button(if is_reworked { "Send invitation" } else { "Send" }).primary().hugging().show(ui);
        };
        test(&|| app(Box::new(view)).snapshot("invite"));
    }
    assert!(!has_failed);
}
