//! Options that are disabled, grouped or drawn by the program, in each control that has options.

use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot, role};

use super::{is_open, listed, option, shows};
use crate::screen_reader::ScreenReader;
use crate::snapshots::sheet;
use crate::support::{ShowEmpty, assert_calm, window};

const FOOD: [&str; 6] = ["Apple", "Bean", "Banana", "Beet", "Cherry", "Leek"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Select,
    Combo,
    Radio,
    Segments,
    Tabs,
}

const LISTS: [Kind; 2] = [Kind::Select, Kind::Combo];

struct Order {
    food: &'static str,
    sold_out: Vec<&'static str>,
}

fn aisle(food: &&str) -> &'static str {
    if ["Apple", "Banana", "Cherry"].contains(food) { "Fruit" } else { "Vegetables" }
}

fn dot(ui: &mut Ui, food: &&str) {
    let color = ui.theme().series_color(food.len());
    column().size(10, 10).shrink(0).radius(5).background(color).when_disabled(|s| s.opacity(0.4)).empty(ui);
    label(food.to_uppercase()).show(ui);
}

fn order(kind: Kind, food: &'static str, sold_out: &[&'static str]) -> Harness<'static, Order> {
    let app = window(Order { food, sold_out: sold_out.into() }, move |Order { food, sold_out }, ui| {
        let (all, is_out) = (FOOD.map(|name| (name, name)), |food: &&str| sold_out.contains(food));
        match kind {
            Kind::Select => {
                select(food, all).disabled_options(is_out).group_by(aisle).name("Food").show_custom(ui, dot)
            }
            Kind::Combo => combo_box(food, all)
                .disabled_options(is_out)
                .group_by(aisle)
                .name("Food")
                .show_custom(ui, dot),
            Kind::Radio => radio_group(food, all).disabled_options(is_out).name("Food").show_custom(ui, dot),
            Kind::Segments => segmented(food, all).disabled_options(is_out).name("Food").show_custom(ui, dot),
            Kind::Tabs => tabs(food, all).disabled_options(is_out).name("Food").show_custom(ui, dot),
        };
    });
    app.size(640, 320)
}

fn after(app: &mut Harness<Order>, keys: &[Key]) -> &'static str {
    keys.iter().for_each(|&key| app.press(key));
    app.state().food
}

#[test]
fn a_list_gathers_groups_and_its_keys_pass_over_headings_and_disabled_options() {
    for kind in LISTS {
        let mut app = order(kind, "Banana", &["Apple", "Cherry", "Leek"]);
        app.get("Food").click();
        assert_eq!(listed(&mut app), ["Apple", "Banana", "Cherry", "Bean", "Beet", "Leek"]);
        app.get(option("Cherry")).click();
        assert!(is_open(&mut app) && app.get("Food").is_focused() && app.get(option("Cherry")).is_disabled());
        app.assert_all_named();
        assert_calm(&mut app);
        assert_eq!(after(&mut app, &[Key::Down, Key::Enter]), "Bean");
        assert_eq!(after(&mut app, &[Key::Down, Key::PageDown, Key::Down, Key::Enter]), "Beet");
        assert_eq!(after(&mut app, &[Key::Down, Key::PageUp, Key::Enter]), "Banana");
        assert_eq!(app.get("Food").value(), "Banana");

        after(&mut app, &[Key::Down, Key::Down]);
        app.state_mut().sold_out = FOOD.into();
        assert_eq!(after(&mut app, &[Key::Enter, Key::Down, Key::Down, Key::Tab]), "Banana", "{kind:?}");
    }
}

#[test]
fn typing_finds_no_disabled_option() {
    let mut app = order(Kind::Select, "Banana", &["Apple", "Bean", "Leek"]);
    app.type_text("\tb\n");
    assert_eq!(app.state().food, "Beet");
    assert_eq!(after(&mut app, &[Key::Char('v'), Key::Char('l'), Key::Enter]), "Beet");
    assert_eq!(after(&mut app, &[Key::Home, Key::Enter]), "Banana");

    let mut app = order(Kind::Combo, "Apple", &["Bean"]);
    app.type_text("\tbe");
    assert_eq!(listed(&mut app), ["Bean", "Beet"]);
    app.type_text("an\n\t");
    assert_eq!((app.state().food, app.get("Food").value()), ("Apple", "Apple".into()));
    app.get("Food").click();
    app.type_text("be\n");
    assert_eq!(app.state().food, "Beet");
}

#[test]
fn a_search_keeps_its_best_match_first_and_finds_groups_by_their_headings() {
    let mut app = order(Kind::Combo, "Apple", &[]);
    app.type_text("\tl");
    assert_eq!(listed(&mut app), ["Leek", "Bean", "Beet", "Apple"]);
    app.type_text("ee");
    assert!(app.find("Fruit").is_none() && app.find("Vegetables").is_some());
}

#[test]
fn a_screen_reader_hears_groups_and_which_options_are_disabled() {
    let mut app = order(Kind::Select, "Apple", &["Beet"]);
    app.get("Food").click();
    let (client, filter) = (ScreenReader::connect(&mut app), &accesskit_consumer::common_filter);
    let beet = client.get("Beet");
    assert_eq!(beet.filtered_parent(filter).unwrap().label().as_deref(), Some("Vegetables"));
    assert_eq!((beet.position_in_set(), beet.size_of_set_from_container(filter)), (Some(1), Some(3)));
    assert!(beet.is_disabled());
    app.get(option("Beet")).assist(tilepane::Action::Click);
    assert_eq!(app.state().food, "Apple");
}

#[test]
fn a_long_list_of_tall_rows_in_groups_opens_at_its_choice() {
    let mut app = window(7000, |value, ui| {
        let numbers = select(value, (0..10_000).map(|number| (number, number))).group_by(|number| number / 3);
        numbers.option_height(44).name("Number").show(ui);
    });
    app.get("Number").click();
    assert!(shows(&mut app, "7000") && listed(&mut app).len() < 30);
    assert_eq!(app.get(option("7000")).rect().height(), 44.0);
    app.press(Key::PageUp);
    assert!(shows(&mut app, "6991"));
    app.press(Key::End);
    assert!(shows(&mut app, "9999"));
    app.press(Key::Home);
    assert_eq!(app.get(option("0")).rect().min.y - app.get(role(Role::ListBox)).rect().min.y, 33.0);
    assert_calm(&mut app);
}

#[test]
fn options_that_are_all_in_view_can_be_disabled() {
    for kind in [Kind::Radio, Kind::Segments, Kind::Tabs] {
        let mut app = order(kind, "Apple", &["Apple", "Banana", "Leek"]);
        app.press(Key::Tab);
        assert!(app.get("Bean").is_focused(), "{kind:?}: a disabled choice leaves the group a Tab stop");
        app.get("Banana").click();
        app.get("Leek").assist(tilepane::Action::Click);
        assert_eq!(app.state().food, "Apple");
        app.get("Bean").click();
        for (key, food) in
            [(Key::Right, "Beet"), (Key::End, "Cherry"), (Key::Right, "Bean"), (Key::Left, "Cherry")]
        {
            assert_eq!(after(&mut app, &[key]), food, "{kind:?}");
        }
        app.state_mut().sold_out.push("Cherry");
        assert!(app.get("Bean").is_focused() && app.state().food == "Cherry", "{kind:?}");
        app.state_mut().sold_out = FOOD.into();
        assert_eq!(after(&mut app, &[Key::Tab, Key::Right, Key::Home]), "Cherry");
        app.assert_all_named();
        assert_calm(&mut app);
    }
}

#[test]
fn a_custom_select_is_as_wide_as_a_plain_one_whatever_is_chosen() {
    for (room, chosen) in [(600, "A"), (600, "A name that is far longer than the control"), (200, "A")] {
        let app = window(chosen, |chosen, ui| {
            let all = [(*chosen, *chosen)];
            row().show(ui, |ui| {
                select(chosen, all).name("Plain").show(ui);
                select(chosen, all).name("Custom").show_custom(ui, |ui, it| label(it).ellipsis().show(ui))
            });
        });
        let mut app = app.size(room, 100);
        assert_eq!(app.get("Custom").rect().size(), app.get("Plain").rect().size(), "{chosen} in {room}");
    }
}

#[test]
fn radio_buttons_and_segments_are_gathered_in_groups() {
    for is_segmented in [false, true] {
        let app = window("Banana", move |food, ui| {
            let all = FOOD.map(|name| (name, name));
            let choice = if is_segmented { segmented(food, all) } else { radio_group(food, all) };
            choice.group_by(aisle).name("Food").show(ui);
        });
        let mut app = app.size(640, 320);
        app.press(Key::Tab);
        for food in ["Cherry", "Bean", "Beet", "Leek", "Apple"] {
            app.press(Key::Down);
            assert!(*app.state() == food && app.get(food).is_focused(), "{food}");
        }
        app.get("Beet").click();
        assert_eq!(*app.state(), "Beet");
        let client = ScreenReader::connect(&mut app);
        assert_eq!(client.get("Beet").description().as_deref(), Some("Vegetables"));
        assert_calm(&mut app);
    }
}

#[test]
fn snapshots() {
    let mut app = order(Kind::Select, "Banana", &["Cherry"]).size(220, 300);
    after(&mut app, &[Key::Tab, Key::Down, Key::Down]);
    app.snapshot(Snapshot::matrix("widgets/select_options"));
    let widgets = |ui: &mut Ui| {
        let (all, is_out) = (["Apple", "Bean"].map(|name| (name, name)), |food: &&str| *food == "Bean");
        radio_group(&mut "Apple", all).disabled_options(is_out).show(ui);
        segmented(&mut "Apple", all).disabled_options(is_out).show_custom(ui, dot);
        tabs(&mut "Apple", all).disabled_options(is_out).width(180).show_custom(ui, dot);
    };
    sheet("choice_options", widgets, |_| ());
    let widgets = |ui: &mut Ui| {
        let all = ["Apple", "Bean", "Cherry"].map(|name| (name, name));
        radio_group(&mut "Apple", all).group_by(aisle).show(ui);
        radio_group(&mut "Apple", all).horizontal().group_by(aisle).width(160).show(ui);
        segmented(&mut "Apple", all).group_by(aisle).show(ui);
    };
    sheet("choice_groups", widgets, |_| ());
}
