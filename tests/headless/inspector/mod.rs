//! The inspector, worked as a user would.

mod recording;
mod subject;

use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot, role};
use tilepane::{Budget, TileSettings};

use crate::support::{BACKENDS, assert_fresh, pixel};
use subject::Order;

const F12: Key = Key::F(12);

fn order() -> Harness<'static, Order> {
    Harness::new(Order::default(), subject::view).size(420, 380).with_inspector()
}

fn pick<S>(app: &mut Harness<S>, name: &str) {
    let point = app.get(name).rect().center();
    app.press(Mods::SHIFT + F12);
    app.click_at(point.x, point.y);
    app.switch_to("Inspector");
}

fn turn_to<S>(app: &mut Harness<S>, page: &str) {
    app.switch_to("Inspector");
    app.get(named(page).within("Page")).click();
}

/// The value of a line in a section of the inspector.
fn read<S>(app: &mut Harness<S>, section: &str, name: &str) -> String {
    app.get(named(name).within(named(section).role(Role::Group)).nth(0)).value()
}

/// What the inspector says of the newest frame. The test goes on in the main window.
fn last_frame<S>(app: &mut Harness<S>, act: impl FnOnce(&mut Harness<S>)) -> String {
    turn_to(app, "Frames");
    app.switch_to_nth(0);
    act(app);
    app.switch_to("Inspector");
    let dump = app.dump();
    app.switch_to_nth(0);
    dump
}

#[track_caller]
fn assert_says(dump: &str, words: &str) {
    assert!(dump.contains(words), "{words:?} is not in\n{dump}");
}

#[test]
fn f12_opens_and_closes_it_from_either_window() {
    let mut app = order();
    app.press(F12);
    assert_eq!(app.windows(), ["", "Inspector"]);
    app.press(F12);
    assert_eq!(app.windows(), [""]);
    for close in [Harness::request_close, |app: &mut Harness<Order>| app.press(F12)] {
        app.press(F12);
        app.switch_to("Inspector");
        close(&mut app);
        assert_eq!((app.windows().len(), app.is_closed()), (1, false));
    }
}

#[test]
fn it_opens_only_where_it_is_allowed_and_the_view_leaves_the_key_alone() {
    let mut plain = Harness::new(Order::default(), subject::view);
    plain.press(F12);
    assert_eq!(plain.windows().len(), 1);

    let mut own = Harness::new(0, |presses, ui| *presses += u32::from(ui.shortcut(F12))).with_inspector();
    own.press(F12);
    assert_eq!((*own.state(), own.windows().len()), (1, 1));
    own.press(Mods::SHIFT + F12);
    assert_eq!(own.windows().len(), 2);
}

#[test]
fn picking_shows_the_source_box_style_and_semantics_and_clicks_nothing() {
    let mut app = order();
    pick(&mut app, "Add");
    assert_eq!(app.state().items, 0);
    assert!(app.get(named("Button “Add”").role(Role::TreeItem)).is_selected());

    let source = include_str!("subject.rs");
    let (index, code) = source.lines().enumerate().find(|(_, line)| line.contains("\"Add\"")).unwrap();
    assert_says(&app.dump(), &format!("subject.rs:{}:", index + 1));
    app.get(code.trim());
    app.get("Copy the location").click();
    assert!(app.clipboard().unwrap().contains(&format!("subject.rs:{}:", index + 1)));

    assert_eq!(read(&mut app, "Box model", "margin"), "0 0 0 6");
    assert_eq!(read(&mut app, "Box model", "padding").split(' ').nth(1), Some("20"));
    assert_eq!(read(&mut app, "Style", "padding_x"), "20");
    assert_eq!(
        read(&mut app, "Style: the widget's defaults", "background"),
        Theme::light().accent.to_string()
    );
    assert_eq!(read(&mut app, "Semantics", "Role"), "Button");
    assert_eq!(read(&mut app, "Semantics", "Takes"), "clicks, the focus");
    app.assert_all_named();

    app.switch_to_nth(0);
    app.get("Add").click();
    assert_eq!(app.state().items, 1);
    assert_eq!(app.warnings(), [] as [String; 0]);
}

#[test]
fn lists_of_styles_are_written_out_by_state() {
    let view = |(): &mut (), ui: &mut Ui| {
        let card = grid().name("Card").columns([fr(1), minmax(40, fr(2))]).size(percent(50), 80);
        let card = card.filter([Filter::blur(2), Filter::hue_rotate(30)]).transform([Step::skew(5, 0)]);
        card.background(Color::RED)
            .background(Color::rgba(0, 0, 255, 128))
            .hover(|s| s.opacity(0.5))
            .show(ui, |_| ());
    };
    let mut app = Harness::new((), view).with_inspector();
    pick(&mut app, "Card");
    let expected = [
        ("columns", "1fr, minmax(40, 2fr)"),
        ("width", "50%"),
        ("filter", "blur(2), hue_rotate(30)"),
        ("transform", "skew(5, 0)"),
        ("background", "#0000FF80"),
    ];
    for (name, value) in expected {
        assert_eq!(read(&mut app, "Style", name), value);
    }
    assert_eq!(read(&mut app, "Style: hover", "opacity"), "0.5");
}

#[test]
fn the_tree_takes_its_marks_away_with_the_pointer_and_opens_to_a_widgets_parts() {
    let mut app = order();
    let (corner, before) = (app.get("Free delivery").rect().min.as_uvec2() + 4, app.image());
    pick(&mut app, "Gift");
    app.get(named("Label “Free delivery”").role(Role::TreeItem)).hover();
    app.switch_to_nth(0);
    assert_eq!(app.image()[corner.into()], before[corner.into()], "the pointer has left the inspector");

    app.switch_to("Inspector");
    let rows = |app: &mut Harness<Order>| app.dump().matches("TreeItem").count();
    let closed = rows(&mut app);
    app.get(named("Expand").within("Checkbox “Gift”")).click();
    assert!(rows(&mut app) > closed);
    app.get(named("Heading “Your order”").role(Role::TreeItem)).click();
    assert_eq!(read(&mut app, "Semantics", "Role"), "Heading");
}

#[test]
fn a_widget_that_scopes_its_box_is_picked_itself() {
    let view =
        |count: &mut u32, ui: &mut Ui| _ = column().show(ui, |ui| number_input(count).name("Count").show(ui));
    let mut app = Harness::new(1, view).with_inspector();
    pick(&mut app, "Count");
    assert_says(&app.dump(), "Row · Count");
    assert!(!app.dump().contains("a part of the widget"));
}

#[test]
fn it_does_not_show_a_password() {
    let mut app = order();
    app.get("Voucher").click();
    app.type_text("hunter2");
    pick(&mut app, "Voucher");
    assert_eq!(read(&mut app, "Semantics", "Role"), "PasswordInput");
    assert!(!app.dump().contains("hunter2"));
}

#[test]
fn an_item_of_a_menu_can_be_picked_and_read_after_the_menu_has_closed() {
    let mut app = order();
    app.get("More").click();
    pick(&mut app, "Repeat");
    app.advance(ms(500));
    assert_eq!(read(&mut app, "Semantics", "Role"), "MenuItem");
    app.get("No longer shown");
}

#[test]
fn its_marks_raster_nothing_run_no_view_and_leave_no_trace() {
    for backend in BACKENDS {
        let mut app = order().backend(backend).scale(1.25);
        let (before, runs) = (app.image(), app.state().runs);
        let point = app.get("Free delivery").rect().center();
        let plain = pixel(&mut app, 300, (point.y * 1.25) as u32);
        app.press(Mods::SHIFT + F12);
        assert_eq!(app.cursor(), Cursor::Crosshair);
        app.move_pointer(point.x, point.y);
        assert_eq!((app.stats().tiles_rastered, app.stats().nodes_painted), (0, 0));
        assert_ne!(pixel(&mut app, 300, (point.y * 1.25) as u32), plain);
        assert_fresh(&mut app);

        app.press(Key::Escape);
        assert!(app.image() == before);
        app.switch_to("Inspector");
        app.get(named("Column “Order”").role(Role::TreeItem)).hover();
        app.send([]);
        assert!(app.is_asleep());
        app.get("Show damage").click();
        app.request_close();
        assert!(app.image() == before);
        assert_eq!(app.state().runs, runs);
    }
}

#[test]
fn the_layers_are_listed_with_their_reasons_and_memory() {
    let mut app = order();
    app.press(F12);
    let layers = app.layers();
    turn_to(&mut app, "Layers");
    let (tiles, bytes) = layers.iter().fold((0, 0), |sum, layer| (sum.0 + layer.tiles, sum.1 + layer.bytes));
    let dump = app.dump();
    assert_says(
        &dump,
        &format!(
            "{} layers, from back to front, hold {tiles} tiles in {} KiB",
            layers.len(),
            bytes.div_ceil(1024)
        ),
    );
    ["Root", "Opacity", "Scroller"].iter().for_each(|reason| assert_says(&dump, reason));

    app.get(named("Opacity").nth(0)).click();
    app.get("It is translucent as a group.");
    app.get("Show the widget").click();
    assert_eq!(read(&mut app, "Style", "opacity"), "0.6");
}

#[test]
fn a_frame_says_why_each_tile_was_redrawn() {
    let mut app = order().reduced_motion(true).tiles(TileSettings { height: 128, ..TileSettings::default() });
    app.press(F12);
    let mut check =
        |words: &str, act: fn(&mut Harness<Order>)| assert_says(&last_frame(&mut app, act), words);
    check("Label “1 items” changed its look", |app| app.state_mut().items = 1);
    check("Label “Wrapped” appeared", |app| app.state_mut().is_gift = true);
    check("A widget was removed", |app| app.state_mut().is_gift = false);
    check("It came into view", |app| _ = app.get("Week 50").scroll_into_view());
    check("This frame reused every tile", |app| _ = app.get("Week 51").scroll_into_view());
}

#[test]
fn moving_scaling_reordering_and_progressive_drawing_are_told_apart() {
    let view = |&mut step: &mut u32, ui: &mut Ui| {
        label("Nudged").margin_left(if step >= 1 { 30 } else { 0 }).show(ui);
        label("Zoomed").width(80).scale(if step >= 2 { 2.0 } else { 1.5 }).show(ui);
        for name in if step >= 3 { ["B", "C", "A"] } else { ["A", "B", "C"] } {
            label(name).key(name).absolute().left(100).show(ui);
        }
        if step >= 4 {
            label("Faded").opacity(0.5).show(ui);
        }
    };
    let mut app = Harness::new(0, view).with_inspector();
    app.press(F12);
    let expected = ["“Nudged” moved", "drawn at another scale", "“A” changed places", "Its layer is new"];
    for words in expected {
        assert_says(&last_frame(&mut app, |app| *app.state_mut() += 1), words);
    }

    let dots = shape::Points::new((0..20_000).map(|n| vec2((n % 200) as f32, (n / 200) as f32)));
    let view = |(): &mut (), ui: &mut Ui| {
        _ = canvas().show(ui, |painter| _ = shape::points(&dots, 1, Color::BLACK).progressive().show(painter))
    };
    let mut app = Harness::new((), view).progressive(Budget::Items(100)).with_inspector();
    app.press(F12);
    assert_says(&last_frame(&mut app, |app| app.advance(ms(16))), "another batch of progressive drawing");
}

#[test]
fn a_frame_has_the_time_of_each_pass_and_its_work() {
    let mut app = order();
    app.press(F12);
    turn_to(&mut app, "Frames");
    app.switch_to_nth(0);
    app.state_mut().items = 7;
    let (stats, times) = (app.stats(), app.times());
    app.switch_to("Inspector");
    for (name, time) in [("Build", times.build), ("Paint", times.paint), ("Raster", times.raster)] {
        let shown: f64 = read(&mut app, "Passes", name).trim_end_matches(" ms").parse().unwrap();
        assert!(
            !time.is_zero() && shown <= time.as_secs_f64() * 1000.0 + 0.005,
            "{name}: {shown} of {time:?}"
        );
    }
    assert_ne!(read(&mut app, "Passes", "Build"), "0.00 ms");
    assert_eq!(read(&mut app, "Work", "Runs of the view"), "1");
    assert_eq!(read(&mut app, "Work", "Pixels rastered"), stats.pixels_rastered.to_string());

    app.get("Pause").click();
    let title = app.get(role(Role::Heading)).name();
    app.state_mut().items = 8;
    assert_eq!(app.get(role(Role::Heading)).name(), title);
    app.get("Label “7 items” changed its look").click();
    assert_eq!(read(&mut app, "Semantics", "Name"), "8 items");
}

#[test]
fn it_follows_f12_to_another_window_and_outlives_that() {
    let view = |open: &mut bool, ui: &mut Ui| {
        label("Main").show(ui);
        if *open {
            *open = !window("Tools").show(ui, |ui| button("Hammer").show(ui)).dismissed();
        }
    };
    let mut app = Harness::new(true, view).with_inspector();
    app.press(F12);
    app.switch_to("Tools");
    pick(&mut app, "Hammer");
    assert_eq!(read(&mut app, "Semantics", "Name"), "Hammer");
    *app.state_mut() = false;
    assert_eq!(app.windows(), ["", "Inspector"]);
    app.get(named("Label “Main”").role(Role::TreeItem));
}

#[test]
fn its_pages_look_right() {
    let mut app = order();
    pick(&mut app, "Add");
    for (dark, scale) in [(false, 1.0), (true, 1.25)] {
        let name =
            |page: &str| Snapshot::new(format!("inspector/{page}.{}", if dark { "dark" } else { "light" }));
        app.set_system_dark(dark);
        app.rescale(scale);
        turn_to(&mut app, "Widgets");
        app.advance(ms(500));
        app.snapshot(name("widgets"));
        turn_to(&mut app, "Layers");
        app.get(named("Opacity").nth(0)).click();
        app.advance(ms(500));
        app.snapshot(name("layers"));
    }
}
