//! Buttons, choices, range sliders, and the widgets that only show something.

use std::ops::RangeInclusive;

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::{Action, Request};

use crate::support::{assert_fresh, bounds, pixel, window};

#[test]
fn a_toggle_button_looks_and_reads_as_it_is_and_keeps_its_size() {
    let mut app = window(false, |bold, ui| {
        *bold ^= button("Bold").selected(*bold).hugging().show(ui).clicked();
    });
    let (size, fill) = (bounds(&mut app, "Bold"), pixel(&mut app, 5, 16));
    assert_eq!(app.get("Bold").value(), "false");
    app.type_text("\t ");
    assert!(app.get("Bold").is_selected() && app.get("Bold").value() == "true");
    assert_eq!(bounds(&mut app, "Bold"), size);
    assert_ne!(pixel(&mut app, 5, 16), fill);
    assert_fresh(&mut app);
}

/// Neither `Clone` nor `Copy`.
#[derive(Debug, PartialEq)]
enum Size {
    Small,
    Medium,
    Large,
    Unlisted,
}

/// The state counts the changes.
fn sizes(value: Size, as_segments: bool, right_to_left: bool) -> Harness<'static, (Size, u32)> {
    window((value, 0), move |(size, changes), ui| {
        let options = [(Size::Small, "Small"), (Size::Medium, "Medium"), (Size::Large, "Large")];
        button("Before").show(ui);
        let group = if as_segments { segmented(size, options) } else { radio_group(size, options) };
        *changes += u32::from(group.name("Size").right_to_left(right_to_left).show(ui).changed());
        button("After").show(ui);
    })
}

#[test]
fn a_choice_is_one_tab_stop_and_arrows_choose_and_wrap() {
    for as_segments in [false, true] {
        let mut app = sizes(Size::Medium, as_segments, false);
        app.type_text("\t\t");
        assert!(app.get("Medium").is_focused());
        for (key, expected) in [
            (Key::Down, "Large"),
            (Key::Right, "Small"),
            (Key::Left, "Large"),
            (Key::Up, "Medium"),
            (Key::End, "Large"),
            (Key::Home, "Small"),
        ] {
            app.press(key);
            assert!(app.get(expected).is_focused() && app.get(expected).value() == "true", "{key:?}");
        }
        assert_eq!(*app.state(), (Size::Small, 6));
        app.state_mut().0 = Size::Large;
        app.press(Key::Tab);
        assert!(app.get("After").is_focused());
        app.press(Mods::SHIFT + Key::Tab);
        assert!(app.get("Large").is_focused());
        assert_fresh(&mut app);
        app.assert_all_named();
        assert!(app.is_asleep() && app.warnings().is_empty());
    }
}

#[test]
fn a_choice_leaves_an_unlisted_value_alone_until_it_is_clicked() {
    let mut app = sizes(Size::Unlisted, true, true);
    app.type_text("\t\t");
    assert!(app.get("Small").is_focused() && app.get("Small").value() == "false");
    app.get("Medium").hover();
    assert_eq!((app.stats().view_runs, app.stats().nodes_laid_out), (0, 0));
    app.get("Medium").click();
    app.get("Medium").click();
    assert_eq!(*app.state(), (Size::Medium, 1));
    app.press(Key::Left);
    assert_eq!(app.state().0, Size::Large, "left is onwards from right to left");
    app.get("Small").assist(Action::Click);
    assert_eq!(app.state().0, Size::Small);
    assert_eq!(bounds(&mut app, "Size")[3], 32.0);
}

#[test]
fn a_choice_survives_losing_its_options() {
    let mut app = window((2, 3), |(value, count), ui| {
        radio_group(value, (0..*count).map(|n| (n, n))).show(ui);
    });
    app.press(Key::Tab);
    for count in [1, 0] {
        app.state_mut().1 = count;
        app.press(Key::Down);
        assert_eq!(app.state().0, 2);
    }
}

/// One pixel of track is one unit, from x = 9.
fn prices(value: RangeInclusive<i32>) -> Harness<'static, RangeInclusive<i32>> {
    window(value, |value, ui| _ = range_slider(value, 0..=200).name("Price").width(218).show(ui))
}

#[test]
fn the_thumbs_of_a_range_are_dragged_and_meet_but_do_not_cross() {
    let mut app = prices(50..=150);
    app.get("Price minimum").drag_by(20, 0);
    app.click_at(9 + 180, 12);
    assert_eq!(*app.state(), 70..=180);
    assert!(app.get("Price maximum").is_focused());
    app.get("Price maximum").drag_by(-300, 0);
    assert_eq!(*app.state(), 70..=70);
    app.get("Price maximum").drag_by(-30, 0);
    assert_eq!(*app.state(), 40..=70, "the direction picks one of two thumbs in one place");
    assert_fresh(&mut app);
    for (both, by, expected) in [(200, -10, 190..=200), (0, 10, 0..=10)] {
        let mut app = prices(both..=both);
        app.get("Price maximum").drag_by(by, 0);
        assert_eq!(*app.state(), expected);
    }
}

#[test]
fn each_thumb_is_a_slider_to_the_keyboard_and_a_screen_reader() {
    let mut app = prices(-5..=900);
    app.press(Key::Tab);
    assert_eq!(*app.state(), -5..=900);
    app.press(Key::Right);
    assert_eq!(*app.state(), 1..=900, "the other end is left alone");
    app.press(Key::Tab);
    app.press(Key::PageDown);
    app.get("Price minimum").assist(Action::Request(Request::SetNumber(30.0)));
    assert_eq!(*app.state(), 30..=180);
    app.press(Key::Home);
    assert_eq!(app.get(named("Price maximum").role(Role::Slider)).value(), "30");
    app.assert_all_named();
    assert!(app.is_asleep() && app.warnings().is_empty());
}

#[test]
fn a_range_slider_mirrors_and_takes_any_numbers() {
    let mut app = window(20.0..=80.0, |value, ui| {
        range_slider(value, 100.0..=0.0).width(118).right_to_left(true).show(ui);
    });
    assert_eq!(app.get("Range minimum").rect().center().x, 89.0);
    app.get("Range minimum").drag_by(-10, 0);
    assert_eq!(*app.state(), 30.0..=80.0);
    *app.state_mut() = f64::NAN..=f64::NEG_INFINITY;
    app.click_at(30, 12);
    assert!(app.warnings().is_empty());
}

#[test]
fn a_progress_bar_shows_its_share_and_sleeps() {
    let mut app = window(0.25, |share, ui| _ = progress_bar(*share).show(ui));
    let theme = Theme::light();
    assert_eq!([pixel(&mut app, 95, 3), pixel(&mut app, 105, 3)], [theme.accent, theme.track]);
    for (share, value) in [(0.999, "99%"), (7.0, "100%"), (-1.0, "0%"), (f64::NAN, "0%"), (0.29, "29%")] {
        *app.state_mut() = share;
        assert_eq!(app.get("Progress").value(), value);
        assert_fresh(&mut app);
    }
    assert!(app.is_asleep() && app.warnings().is_empty());
}

#[test]
fn loops_move_without_the_view_or_a_raster_and_stop_when_they_go() {
    for is_spinner in [false, true] {
        let mut app = window(true, |is_busy, ui| match (*is_busy, is_spinner) {
            (true, true) => _ = spinner().show(ui),
            _ => _ = progress_bar(0).indeterminate(*is_busy).show(ui),
        });
        app.advance(ms(400));
        let before = app.image();
        app.advance(ms(200));
        let stats = app.stats();
        assert_eq!((stats.view_runs, stats.nodes_laid_out, stats.tiles_rastered), (0, 0, 0));
        assert!(app.image() != before);
        *app.state_mut() = false;
        app.advance(ms(16));
        assert!(app.is_asleep());
    }
}

#[test]
fn a_link_is_clicked_like_a_button_and_only_on_its_text() {
    let mut app = window(0, |visits, ui| *visits += i32::from(link("Terms").show(ui).clicked()));
    app.click_at(200, 10);
    app.get(named("Terms").role(Role::Link)).click();
    app.press(Key::Enter);
    assert_eq!((*app.state(), app.cursor()), (2, Cursor::Pointer));
}

#[test]
fn badges_keep_their_size_and_separators_cross_their_parent() {
    let mut app = window((), |(), ui| {
        badge("New").show(ui);
        separator().name("Across").show(ui);
        row().height(60).show(ui, |ui| {
            separator().name("Down").show(ui);
            badge("In a row").show(ui)
        });
        column().align_items(Align::End).show(ui, |ui| badge("At the end").show(ui));
        column().width(60).show(ui, |ui| badge("Far too long to fit").show(ui));
    });
    assert!(bounds(&mut app, "New")[2] < 50.0);
    assert_eq!(bounds(&mut app, "Across"), [0.0, 20.0, 400.0, 1.0]);
    assert_eq!(bounds(&mut app, "Down"), [0.0, 21.0, 1.0, 60.0]);
    assert_eq!(app.get("In a row").rect().center().y, 51.0);
    assert_eq!(app.get("At the end").rect().max.x, 400.0);
    assert_eq!(bounds(&mut app, "Far too long to fit")[2..], [60.0, 20.0]);
}
