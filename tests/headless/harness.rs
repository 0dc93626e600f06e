//! The harness's queries and errors.

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::{ShowEmpty, block, panic_message, window};

fn files() -> Harness<'static, Vec<&'static str>> {
    window(vec!["a.txt", "b.txt", "c.txt"], |files, ui| {
        files.retain(|file| {
            row().key(file).name(format_args!("Row {file}")).show_with(ui, |ui| {
                label(file).show(ui);
                !button("Delete").show(ui).clicked()
            })
        });
    })
}

#[test]
fn queries_narrow_by_container_neighbour_index_and_role() {
    let mut app = files();
    app.get(named("Delete").within("Row b.txt")).click();
    assert_eq!(*app.state(), ["a.txt", "c.txt"]);
    app.get(named("Delete").nth(1).role(Role::Button)).click();
    assert!(app.find(named("Delete").role(Role::Label)).is_none());
    app.get(named("Delete").within("a.txt")).click();
    assert!(app.state().is_empty() && app.find("Delete").is_none());
}

#[test]
fn a_failed_query_lists_what_is_there() {
    let none = panic_message(|| _ = files().get("Save"));
    assert!(none.contains("no widget named \"Save\"") && none.contains("Label \"c.txt\""), "{none}");
    let several = panic_message(|| _ = files().get("Delete"));
    assert_eq!(several.matches("Button \"Delete\"").count(), 3, "{several}");
}

#[test]
fn a_covered_or_hidden_widget_cannot_be_clicked() {
    let mut app = window(0, |clicks, ui| {
        button("Under").show(ui);
        block("Sheet", 400, 40, Color::RED).absolute().empty(ui);
        scroll().show(ui, |ui| *clicks += i32::from(button("Far").margin_top(900).show(ui).clicked()));
    });
    assert!(panic_message(|| app.get("Under").click()).contains("covered at 200,16 by Group \"Sheet\""));
    assert!(panic_message(|| app.get("Far").click()).contains("out of view"));
    app.get("Far").scroll_into_view().click();
    assert_eq!(*app.state(), 1);
}

#[test]
fn the_first_run_sees_the_set_up_and_reading_is_not_an_action() {
    let mut app = Harness::new(Vec::new(), |seen, ui| seen.push((ui.window_size(), ui.pixel_scale())))
        .size(100, 80)
        .scale(1.5);
    assert_eq!(*app.state(), [(vec2(100.0, 80.0), 1.5)]);
    let stats = app.stats();
    assert_eq!((app.image().dimensions(), app.fresh_image().dimensions()), ((150, 120), (150, 120)));
    assert!(app.find("Nothing").is_none() && app.stats() == stats);
}

#[test]
fn a_widget_can_be_dragged_to_another() {
    let mut app = window(Vec2::ZERO, |moved, ui| {
        *moved += block("From", 20, 20, Color::RED).draggable().empty(ui).drag_delta();
        block("To", 100, 100, Color::BLUE).empty(ui);
    });
    app.get("From").drag_to("To");
    assert_eq!(*app.state(), vec2(40.0, 60.0));
}
