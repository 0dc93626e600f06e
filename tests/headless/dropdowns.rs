//! The select and the combo box.

mod options;

use tilepane::prelude::*;
use tilepane::testing::{Harness, role};

use crate::screen_reader::ScreenReader;
use crate::support::{assert_fresh, window};

const CITIES: [&str; 7] = ["Berlin", "Bern", "Kraków", "New Berlin", "New York", "São Paulo", "Zürich"];

struct Form {
    names: Vec<String>,
    city: usize,
    changes: u32,
}

fn form(names: impl IntoIterator<Item = impl ToString>, searches: bool) -> Harness<'static, Form> {
    let names = names.into_iter().map(|name| name.to_string()).collect();
    let app = window(Form { names, city: 1, changes: 0 }, move |form, ui| {
        row().show(ui, |ui| {
            let options = form.names.iter().enumerate();
            let control = if searches {
                combo_box(&mut form.city, options).name("City").width(220).show(ui)
            } else {
                select(&mut form.city, options).name("City").width(220).show(ui)
            };
            form.changes += u32::from(control.changed());
            button("Next").show(ui)
        });
    });
    app.size(400, 400)
}

fn many() -> impl Iterator<Item = String> {
    (0..10_000).map(|number| format!("Café {number}"))
}

pub(crate) fn option(name: &str) -> tilepane::testing::Query {
    named(name).role(Role::Option)
}

pub(crate) fn listed<S>(app: &mut Harness<S>) -> Vec<String> {
    (0..).map_while(|index| app.find(role(Role::Option).nth(index)).map(|option| option.name())).collect()
}

pub(crate) fn is_open<S>(app: &mut Harness<S>) -> bool {
    app.find(role(Role::ListBox)).is_some()
}

pub(crate) fn shows<S>(app: &mut Harness<S>, name: &str) -> bool {
    let (list, row) = (app.get(role(Role::ListBox)).rect(), app.get(option(name)).rect());
    list.min.y <= row.min.y && row.max.y <= list.max.y
}

#[test]
fn a_select_chooses_by_pointer() {
    let mut app = form(CITIES, false);
    assert_eq!(app.get("City").rect().height(), 32.0);
    app.get("City").click();
    assert!(app.get(option("Bern")).is_selected() && app.get("City").is_expanded());
    assert_eq!(app.get(role(Role::ListBox)).rect().width(), 220.0);
    app.get("Kraków").hover();
    assert_eq!(app.stats().view_runs, 0);
    app.assert_all_named();
    assert_fresh(&mut app);
    app.get("Kraków").click();
    assert_eq!((app.state().city, app.state().changes, app.get("City").value()), (2, 1, "Kraków".into()));
    assert!(!is_open(&mut app) && app.get("City").is_focused());
    app.get("City").click();
    app.get(option("Kraków")).click();
    app.get("City").click();
    app.get("City").click();
    assert!(!is_open(&mut app) && app.state().changes == 1 && app.is_asleep());
    app.get("City").click();
    app.click_at(390, 390);
    assert!(!is_open(&mut app));
}

#[test]
fn a_select_chooses_by_keyboard_and_by_typing() {
    let mut app = form(CITIES, false);
    app.press(Key::Tab);
    for (keys, city) in [
        (&[Key::Down, Key::Down, Key::Enter][..], 2),
        (&[Key::End, Key::Up, Key::Char(' ')], 5),
        (&[Key::Enter, Key::Home, Key::Escape], 5),
        (&[Key::Char('b'), Key::Char('b'), Key::Enter], 1),
    ] {
        keys.iter().for_each(|&key| app.press(key));
        assert_eq!((app.state().city, is_open(&mut app)), (city, false), "{keys:?}");
    }
    app.type_text("new y");
    app.press(Key::Enter);
    assert_eq!(app.state().city, 4);
    app.type_text("ZU");
    app.press(Key::Tab);
    assert!(app.state().city == 6 && app.get("Next").is_focused() && !is_open(&mut app));
}

#[test]
fn a_long_list_opens_at_its_choice_and_builds_only_what_is_near() {
    for searches in [false, true] {
        let mut app = form(many(), searches).size(400, 200);
        app.state_mut().city = 7000;
        app.get("City").click();
        assert!(shows(&mut app, "Café 7000") && listed(&mut app).len() < 30);
        assert!(app.get(role(Role::ListBox)).rect().min.y >= 32.0, "it does not cover the control");
        (0..3).for_each(|_| app.press(Key::PageDown));
        assert!(shows(&mut app, "Café 7027"));
        app.get("Café 7027").hover();
        app.scroll_by(0, 1e6);
        assert_fresh(&mut app);
        app.get("Café 9999").click();
        assert!(app.state().city == 9999 && app.warnings().is_empty());
    }
}

#[test]
fn options_may_change_or_be_missing() {
    for searches in [false, true] {
        let mut app = form(CITIES, searches);
        app.get("City").click();
        app.press(Key::PageDown);
        app.state_mut().names.clear();
        assert_eq!(app.get("City").value(), "");
        [Key::Down, Key::Up, Key::End, Key::Char('a'), Key::Enter, Key::Tab]
            .into_iter()
            .for_each(|key| app.press(key));
        assert_eq!((app.state().city, app.state().changes), (1, 0));
        assert!(app.warnings().is_empty());
    }
}

#[test]
fn a_combo_box_filters_whatever_the_case_and_accents() {
    let mut app = form(CITIES, true);
    assert_eq!((app.get("City").rect().height(), app.get("City").value()), (32.0, "Bern".into()));
    app.get("City").click();
    assert_eq!(listed(&mut app), CITIES);
    app.type_text("BERL");
    assert_eq!(listed(&mut app), ["Berlin", "New Berlin"]);
    assert_eq!(app.state().changes, 0);
    assert_fresh(&mut app);
    app.press(Key::Down);
    app.press(Key::Enter);
    assert_eq!((app.state().city, app.state().changes, app.get("City").value()), (3, 1, "New Berlin".into()));

    app.get("Show options").click();
    app.type_text("paulo sao");
    app.get("São Paulo").click();
    assert!(app.state().city == 5 && app.get("City").is_focused() && !is_open(&mut app));
    app.state_mut().city = 0;
    assert_eq!(app.get("City").value(), "Berlin");
    app.assert_all_named();
}

#[test]
fn a_combo_box_drops_text_that_names_no_option() {
    let mut app = form(CITIES, true);
    app.press(Key::Tab);
    app.type_text("xyz");
    app.get("No matches");
    app.press(Key::Enter);
    app.press(Key::Escape);
    assert_eq!((app.get("City").value(), is_open(&mut app)), ("Bern".into(), false));
    for (typed, city) in [("zu", 1), ("zurich", 6)] {
        app.get("City").click();
        app.type_text(typed);
        app.get("Next").click();
        assert_eq!((app.state().city, app.get("City").value()), (city, CITIES[city].into()));
    }
    app.get("City").click();
    app.type_text("kra");
    app.press(Key::Tab);
    assert!(app.state().city == 2 && app.get("Next").is_focused());
}

#[test]
fn a_keystroke_among_ten_thousand_options_shapes_a_few_rows() {
    let mut app = form(many(), true);
    app.press(Key::Tab);
    app.type_text("cafe 1");
    app.type_text("2");
    assert!(app.stats().texts_shaped < 40 && app.stats().nodes_laid_out < 100, "{:?}", app.stats());
    assert_eq!(listed(&mut app)[..2], ["Café 12", "Café 120"]);
}

#[test]
fn a_screen_reader_follows_the_active_option() {
    for searches in [false, true] {
        let mut app = form(CITIES, searches);
        let mut client = ScreenReader::connect(&mut app);
        app.press(Key::Tab);
        for (key, name) in [(Key::Down, "Bern"), (Key::Down, "Kraków"), (Key::Escape, "City")] {
            app.press(key);
            client.listen(&mut app);
            assert!(client.get(name).is_focused(), "{name}: {}", client.dump());
            assert!(app.get("City").is_focused());
        }
    }
}

#[test]
fn leaving_the_window_closes_a_select_and_keeps_a_search() {
    for searches in [false, true] {
        let mut app = form(CITIES, searches);
        app.type_text("\tnew");
        app.send([false, true].map(tilepane::InputEvent::WindowFocus));
        assert_eq!((is_open(&mut app), app.state().city), (searches, 1));
    }
}

#[test]
fn down_goes_to_the_first_option_of_an_empty_select_that_was_clicked() {
    let mut app = window(None, |size, ui| {
        select(size, [(Some(1), "Small"), (Some(2), "Large")]).hint("Size").show(ui);
    });
    app.get("Size").click();
    app.press(Key::Enter);
    assert_eq!(*app.state(), None, "no option was lit");
    app.get("Size").click();
    app.press(Key::Down);
    app.press(Key::Enter);
    assert_eq!(*app.state(), Some(1));
}

#[test]
fn emptying_a_combo_box_chooses_only_an_option_with_no_text() {
    for (last, city) in [("Zürich", 1), ("", 2)] {
        for (left, end) in [("", Key::Enter), (" ", Key::Enter), ("", Key::Tab)] {
            let mut app = form(["Berlin", "Bern", last], true);
            app.press(Key::Tab);
            app.press(Key::Backspace);
            app.type_text(left);
            app.press(end);
            let shown = app.state().names[city].clone();
            assert_eq!((app.state().city, app.get("City").value(), is_open(&mut app)), (city, shown, false));
        }
    }
}

#[test]
fn text_that_spells_several_options_takes_the_closest_or_is_refused() {
    let mut app = form(["Malmö", "Bern", "Malmo", "Paris", "Paris"], true);
    for (typed, city) in [("malmo", 2), ("MALMÖ", 0), ("malmo\n", 2), ("Paris", 2)] {
        app.get("City").click();
        app.type_text(typed);
        app.get("Next").click();
        assert_eq!(app.state().city, city, "{typed}");
    }
    assert_eq!((app.get("City").value().as_str(), app.get("City").is_invalid()), ("Paris", true));
    app.get(named("Several options have this name. Choose one from the list").role(Role::Alert));
    assert_fresh(&mut app);
    app.get("City").click();
    app.get(role(Role::Option).nth(1)).click();
    assert_eq!((app.state().city, app.get("City").is_invalid()), (4, false));
    app.get("Next").click();
    app.advance(ms(1000));
    assert!(app.is_asleep() && app.warnings().is_empty());
}

#[test]
fn a_search_ends_when_the_program_sets_the_value_and_goes_on_when_options_arrive() {
    let mut app = form(CITIES, true);
    app.type_text("\tzurich");
    app.state_mut().city = 2;
    assert_eq!((app.get("City").value().as_str(), is_open(&mut app)), ("Kraków", false));
    app.press(Key::Tab);
    assert_eq!(app.state().city, 2);

    let mut app = window(("Oslo", vec!["Lima"]), |(city, names), ui| {
        combo_box(city, names.iter().map(|name| (*name, name))).name("City").show(ui);
    });
    app.type_text("\tli");
    app.state_mut().1 = vec!["Oslo", "Libreville", "Lima"];
    assert_eq!(app.get("City").value(), "li");
    app.press(Key::Enter);
    assert_eq!(app.state().0, "Lima");
}

#[test]
fn a_click_elsewhere_takes_a_name_that_is_still_being_composed() {
    let mut app = form(["서울", "Bern", "부산"], true);
    app.press(Key::Tab);
    app.commit("부");
    app.compose("산");
    app.get("Next").click();
    assert_eq!((app.state().city, is_open(&mut app)), (2, false));
}

#[test]
fn enter_chooses_the_option_that_was_lit_whatever_came_or_went_above_it() {
    for searches in [false, true] {
        for (names, chosen) in
            [(&["Aachen", "Berlin", "Bern", "Kraków"][..], 3), (&["Berlin", "Bern", "Zürich"], 1)]
        {
            let mut app = form(CITIES, searches);
            [Key::Tab, Key::Down, Key::Down].into_iter().for_each(|key| app.press(key));
            app.state_mut().names = names.iter().map(|name| name.to_string()).collect();
            app.press(Key::Enter);
            assert_eq!(app.state().city, chosen);
        }
    }
}

#[test]
fn a_screen_reader_is_told_how_many_options_there_are() {
    for searches in [false, true] {
        let mut app = form(many(), searches);
        app.get("City").click();
        let client = ScreenReader::connect(&mut app);
        let option = client.get("Café 2");
        assert_eq!((option.position_in_set(), option.size_of_set()), (Some(2), None));
        assert_eq!(option.size_of_set_from_container(&accesskit_consumer::common_filter), Some(10_000));
    }
}

#[test]
fn a_pasted_cell_finds_its_option_and_two_cells_find_none() {
    for (text, city) in [("\u{200e}New York\r\n", 4), ("New\tYork", 1)] {
        let mut app = form(CITIES, true);
        app.press(Key::Tab);
        app.set_clipboard(text);
        app.press(Mods::COMMAND + Key::Char('v'));
        app.press(Key::Enter);
        assert_eq!((app.state().city, app.find("No matches").is_some()), (city, city == 1));
    }
}
