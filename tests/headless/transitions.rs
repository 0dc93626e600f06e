//! Declared states and transitions.

use tilepane::prelude::*;

use crate::support::{ShowEmpty, assert_near, block, bounds, pixel, window};

#[test]
fn a_state_changes_paint_but_never_layout() {
    let mut app = window((), |(), ui| {
        block("Box", 60, 60, Color::RED)
            .hover(|s| s.border(10, Color::BLUE))
            .show(ui, |ui| column().name("Child").size(5, 5).empty(ui));
    });
    app.get("Box").hover();
    assert_eq!((app.stats().view_runs, app.stats().nodes_laid_out), (0, 0));
    assert_eq!((pixel(&mut app, 5, 30), bounds(&mut app, "Child")), (Color::BLUE, [0.0, 0.0, 5.0, 5.0]));
}

#[test]
fn a_transition_starts_from_the_value_shown_and_can_be_interrupted() {
    let mut app = window(0, |x, ui| {
        _ = block("Box", 10, 10, Color::RED).translate(*x, 0).transition(ms(100)).empty(ui)
    });
    *app.state_mut() = 200;
    assert_eq!(bounds(&mut app, "Box")[0], 0.0);
    app.advance(ms(50));
    let midway = bounds(&mut app, "Box")[0];
    assert!((100.0..200.0).contains(&midway));
    *app.state_mut() = 0;
    assert_eq!(bounds(&mut app, "Box")[0], midway);
    app.advance(ms(99));
    assert!(!app.is_asleep());
    app.advance(ms(1));
    assert!(app.is_asleep() && bounds(&mut app, "Box")[0] == 0.0);
}

#[test]
fn a_value_that_only_an_unshown_run_had_starts_no_transition() {
    let mut app = window((), |(), ui| {
        let clicked = button("Blip").show(ui).clicked();
        block("Box", 10, 10, Color::RED).opacity(if clicked { 0 } else { 1 }).transition(ms(100)).empty(ui);
    });
    app.get("Blip").click();
    assert!(app.is_asleep());
}

#[test]
fn colours_fade_without_the_view_and_text_inherits_the_fade() {
    let mut app = window((), |(), ui| {
        let panel = block("Box", 100, 60, Color::BLACK).color(Color::RED).transition(ms(100));
        panel
            .hover(|s| s.background(Color::WHITE).color(Color::BLUE))
            .show(ui, |ui| label("\u{25a0}").font_size(40).show(ui));
    });
    app.get("Box").hover();
    app.advance(ms(50));
    assert_eq!((app.stats().view_runs, app.stats().nodes_laid_out, app.stats().texts_shaped), (0, 0, 0));
    assert_near(pixel(&mut app, 90, 50), Color::rgb(223, 223, 223));
    assert_near(pixel(&mut app, 18, 30), Color::rgb(32, 0, 223));
}

#[test]
fn a_node_enters_and_lingers_inert_in_its_place_until_its_exit_ends() {
    let mut app = window((true, 0), |(shown, clicks), ui| {
        if *shown {
            ui.keyed(1, |ui| {
                let item = block("Item", 50, 50, Color::BLACK).clickable().transition(ms(100));
                *clicks += i32::from(item.enter(|s| s.opacity(0)).exit(|s| s.opacity(0)).empty(ui).clicked());
            });
        }
        block("Below", 50, 50, Color::WHITE).empty(ui);
    });
    assert_eq!(pixel(&mut app, 5, 5), Color::WHITE);
    app.advance(ms(100));
    assert_eq!(pixel(&mut app, 5, 5), Color::BLACK);

    app.state_mut().0 = false;
    app.advance(ms(50));
    app.click_at(5, 5);
    assert_near(pixel(&mut app, 5, 5), Color::rgb(223, 223, 223));
    assert!(app.find("Item").is_none() && app.state().1 == 0 && bounds(&mut app, "Below")[1] == 50.0);
    app.advance(ms(50));
    assert_eq!((app.stats().view_runs, bounds(&mut app, "Below")[1]), (0, 0.0));
    assert!(app.is_asleep());
}

#[test]
fn a_leaving_node_that_is_declared_again_comes_back_with_its_state() {
    let mut app = window(true, |shown, ui| {
        if *shown {
            block("Item", 50, 50, Color::BLACK).transition(ms(100)).exit(|s| s.opacity(0)).show(ui, |ui| {
                let now = ui.now();
                let born = *ui.state_or(|| now);
                ui.set_value(born.as_millis());
            });
        }
    });
    *app.state_mut() = false;
    app.advance(ms(50));
    *app.state_mut() = true;
    app.advance(ms(500));
    assert_eq!((pixel(&mut app, 5, 5), app.get("Item").value().as_str()), (Color::BLACK, "0"));
}

#[test]
fn what_a_user_chains_beats_a_widgets_own_style() {
    let mut app = window((), |(), ui| {
        button("").name("Plain").size(50, 50).background(Color::RED).show(ui);
        button("").name("Exact").size(50, 50).hover(|s| s.background(Color::BLUE)).show(ui);
    });
    assert_eq!(pixel(&mut app, 25, 25), Color::RED);
    app.get("Plain").hover();
    assert_eq!(pixel(&mut app, 25, 25), Theme::light().hover_tint.over(Color::RED));
    app.get("Exact").hover();
    app.pointer_down();
    assert_eq!(pixel(&mut app, 25, 75), Color::BLUE);
}

#[test]
fn a_box_goes_back_under_its_neighbour_once_a_dropped_transform_has_eased_away() {
    let mut app = window(true, |is_lifted, ui| {
        let first = column().size(50, 50).background(Color::RED).transition(ms(100));
        first.when(*is_lifted, |it| it.translate(10, 0)).show(ui, |_| ());
        column().size(50, 50).margin_top(-20).background(Color::BLUE).show(ui, |_| ());
    });
    app.image();
    *app.state_mut() = false;
    let colors = [0, 50, 50].map(|time| {
        app.advance(ms(time));
        pixel(&mut app, 25, 40)
    });
    assert_eq!(colors, [Color::RED, Color::RED, Color::BLUE]);
}
