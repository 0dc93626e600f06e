//! Snapshots over interactions, directions, widths and the pseudo-language; film strips; and snapshots as text.

use tilepane::prelude::*;
use tilepane::testing::{Harness, Interaction, Snapshot};

use crate::gallery::app::{Gallery, PAGES};
use crate::support::{ShowEmpty, assert_fresh, block, panic_message};

fn small<'view, S>(state: S, view: impl FnMut(&mut S, &mut Ui) + 'view) -> Harness<'view, S> {
    Harness::new(state, view).size(160, 60).backend(Backend::Cpu)
}

fn padded<'view, S>(state: S, mut view: impl FnMut(&mut S, &mut Ui) + 'view) -> Harness<'view, S> {
    small(state, move |state, ui| _ = row().padding(12).show(ui, |ui| view(state, ui)))
}

fn profile() -> Harness<'static, (String, String, bool)> {
    let view = |(name, city, is_public): &mut (String, String, bool), ui: &mut Ui| {
        column().padding(16).gap(10).show(ui, |ui| {
            heading("Your profile").show(ui);
            text_input(name).name("Name").show(ui);
            text_input(city).hint("City or town").show(ui);
            checkbox(is_public, "Show it to others").show(ui);
            row().gap(8).justify_content(Justify::End).show(ui, |ui| {
                button("Cancel").show(ui);
                button("Save changes").primary().show(ui)
            })
        });
    };
    Harness::new(("Ada Lovelace".into(), String::new(), true), view).size(260, 216).backend(Backend::Cpu)
}

/// A test that takes one snapshot twice expects the same picture, so each real one is held to the styled one.
#[test]
fn interactions_look_like_the_real_ones() {
    type View = fn(&mut (bool, i32), &mut Ui);
    let views: [(&str, View); 3] = [
        ("button", |_, ui| _ = button("Save").primary().show(ui)),
        ("checkbox", |(on, _), ui| _ = checkbox(on, "Save").show(ui)),
        ("slider", |(_, level), ui| _ = slider(level, 0..=10).name("Save").width(100).show(ui)),
    ];
    for (name, view) in views {
        let mut app = padded((true, 5), view);
        app.get("Save").snapshot(Snapshot::new(format!("matrices/{name}")).interactions(Interaction::ALL));
        let compare = |app: &mut Harness<_>, state| {
            app.advance(ms(400));
            app.get("Save").snapshot(Snapshot::new(format!("matrices/{name}.{state}")).margin(4));
        };
        compare(&mut app, "rest");
        app.get("Save").hover();
        compare(&mut app, "hover");
        app.pointer_down();
        compare(&mut app, "press");
        let mut app = padded((true, 5), view);
        app.press(Key::Tab);
        compare(&mut app, "focus");
    }
}

#[test]
fn a_frame_around_an_input_shows_the_forced_focus_and_not_the_real_one() {
    let view = |number: &mut f64, ui: &mut Ui| _ = number_input(number).name("Amount").width(90).show(ui);
    let (mut idle, mut focused) = (padded(2.0, view), padded(2.0, view));
    idle.get("Amount")
        .snapshot(Snapshot::new("matrices/number").interactions([Interaction::Focus]).margin(10));
    focused.press(Key::Tab);
    focused.press(Key::End);
    // The caret is off by then.
    focused.advance(ms(700));
    focused.get("Amount").snapshot(Snapshot::new("matrices/number.focus").margin(10));
}

#[test]
fn interactions_change_no_state_and_are_undone() {
    let mut app = small((0, 0.0, false), |(clicks, number, was_hovered), ui| {
        row().gap(8).padding(8).show(ui, |ui| {
            number_input(number).name("Amount").width(80).show(ui);
            let add = button("Add").show(ui);
            *clicks += i32::from(add.clicked() || add.gained_focus());
            *was_hovered = add.is_hovered();
        });
    });
    app.get("Amount").click();
    app.type_text("1+");
    let before = (*app.state(), app.image(), app.dump(), app.stats());
    app.snapshot(
        Snapshot::new("matrices/amount").interactions([Interaction::Press, Interaction::Focus]).on("Add"),
    );
    assert!(before == (*app.state(), app.image(), app.dump(), app.stats()));
    app.get("Add").click();
    assert!(app.state().0 > 0);

    let unaimed = Snapshot::new("matrices/unaimed").interactions(Interaction::ALL);
    assert!(panic_message(|| app.snapshot(unaimed)).contains("Name one with `.on(..)`"));
}

#[test]
fn directions_widths_and_the_pseudo_language_are_undone() {
    let mut app = profile();
    let before = (app.image(), app.dump(), app.window());
    app.snapshot(Snapshot::new("matrices/profile").directions().pseudo_language());
    app.snapshot(Snapshot::new("matrices/profile").widths([220, 340]));
    assert!(before == (app.image(), app.dump(), app.window()));
    profile().size(340, 216).snapshot("matrices/profile.340w");
    profile().pseudo_language(true).snapshot("matrices/profile.ltr.pseudo");
}

#[test]
fn a_width_follows_the_widget_into_another_layout_and_keeps_the_scrolling() {
    let mut app = small((), |(), ui| {
        let is_wide = ui.window_size().x > 200.0;
        ui.keyed(is_wide, |ui| block("Bar", if is_wide { 30 } else { 10 }, 10, Color::BLUE).empty(ui));
        scroll().name("Text").grow(1).show(ui, |ui| label("Some words that wrap. ".repeat(6)).show(ui));
    });
    app.get("Text").hover();
    app.scroll_by(0, 40);
    app.advance(ms(3000));
    let before = app.dump();
    app.get("Bar").snapshot(Snapshot::new("matrices/bar").widths([100, 1000]));
    assert_eq!(app.dump(), before);

    let mut app = small((), |(), ui| ui.set_window_min_size(150, 10));
    let refusal = panic_message(|| app.snapshot(Snapshot::new("matrices/narrow").widths([100])));
    assert!(refusal.contains("the view keeps its window 150 wide"), "{refusal}");
}

#[test]
fn the_pseudo_language_lengthens_words_but_not_what_is_typed() {
    const SENTENCE: &str = "Changes that you have not saved will be lost when the window closes.";
    let make = |is_pseudo| {
        let app = Harness::new(String::from("Ada"), |name, ui| {
            column().align_items(Align::Start).show(ui, |ui| {
                text_input(name).name("Name").width(200).show(ui);
                memo(()).show(ui, |ui| label(SENTENCE).show(ui));
                canvas()
                    .name("Chart")
                    .size(90, 20)
                    .show(ui, |painter| _ = shape::text("Sales", Vec2::ZERO).show(painter));
                date_picker(&mut Date::constant(2026, 3, 15)).name("Day").show(ui)
            });
        });
        app.pseudo_language(is_pseudo)
    };
    let [mut plain, mut pseudo] = [false, true].map(make);
    let growth = pseudo.get(SENTENCE).rect().width() / plain.get(SENTENCE).rect().width();
    assert!((1.25..1.45).contains(&growth), "{growth}");
    assert_eq!(pseudo.outline(), plain.outline());
    assert!(pseudo.get("Name").image() == plain.get("Name").image());
    assert!(pseudo.get("Chart").image() != plain.get("Chart").image());
    pseudo.get("Name").click();
    pseudo.type_text(" L");
    assert_eq!(pseudo.state(), "Ada L");
    assert!(pseudo.image() == pseudo.fresh_image());
}

#[test]
fn the_pseudo_language_keeps_links_on_their_words_and_has_only_bundled_glyphs() {
    let app = small((), |(), ui| {
        column().padding(8).gap(4).show(ui, |ui| {
            rich_text().show(ui, |text| {
                text.add("Please read ");
                text.link("the terms");
                text.add(" first.");
            });
            label("ABCDEFGHIJKLMNOPQRSTUVWXYZ abcdefghijklmnopqrstuvwxyz").show(ui);
            label("ABCDEFGHIJKLMNOPQRSTUVWXYZ abcdefghijklmnopqrstuvwxyz").monospace().show(ui)
        });
    });
    let mut app = app.size(340, 124).pseudo_language(true);
    app.get("the terms").snapshot("matrices/link");
    app.snapshot("matrices/alphabet");
}

#[test]
fn every_page_of_the_gallery_works_in_the_pseudo_language() {
    let mut app = Gallery::new(PAGES[0].name, false).harness().scale(0.25).pseudo_language(true);
    for page in PAGES {
        app.get(named(page.title).role(Role::Tab)).scroll_into_view().click();
        app.get(named(page.title).role(Role::Heading).nth(0));
        assert_fresh(&mut app);
    }
    assert_eq!(app.warnings(), [] as [String; 0]);
}

#[test]
fn a_film_strip_shows_frames_at_even_times() {
    let mut app = small(false, |is_open, ui| {
        let theme = ui.theme();
        let chip = column()
            .name("Chip")
            .size(40, 40)
            .margin(10)
            .radius(8)
            .background(theme.accent)
            .transition(ms(200));
        chip.translate(if *is_open { 60 } else { 0 }, 0).rotate(if *is_open { 90 } else { 0 }).empty(ui);
    });
    *app.state_mut() = true;
    app.get("Chip").snapshot(Snapshot::film_strip("matrices/slide", ms(200), 5).margin(4));
    assert!(app.is_asleep());

    let mut app = padded(false, |on, ui| _ = switch(on, "Sync").show(ui))
        .size(110, 44)
        .scale(1.25)
        .theme(Theme::dark());
    app.get("Sync").click();
    app.snapshot(Snapshot::film_strip("matrices/switch", ms(100), 4));
    let twice = Snapshot::film_strip("matrices/twice", ms(100), 4).directions();
    assert!(panic_message(|| app.snapshot(twice)).contains("can have no axes"));
}

#[test]
fn a_text_snapshot_has_states_and_no_geometry() {
    let mut app = profile();
    app.get("Show it to others").click();
    app.snapshot(Snapshot::text("matrices/profile"));
    app.resize(500, 400);
    app.snapshot(Snapshot::text("matrices/profile"));
    assert_eq!(app.get("Name").outline(), "TextInput \"Name\" = \"Ada Lovelace\"\n");
}
