//! The zoom of the whole UI.

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::{Embedded, InputEvent, KeyPress};

use crate::screen_reader::ScreenReader;
use crate::support::{BACKENDS, DOWN, UP, assert_calm};

fn press<S>(app: &mut Harness<S>, key: char) -> f32 {
    app.press(Mods::COMMAND + Key::Char(key));
    app.window().zoom
}

fn form(text: &mut String, ui: &mut Ui) {
    column().padding(10).gap(10).show(ui, |ui| {
        label("Zoomed").show(ui);
        text_input(text).name("Name").autofocus().show(ui)
    });
}

#[test]
fn the_keys_step_it_and_stop_at_both_ends() {
    let mut app = Harness::new(String::new(), form).size(200, 100);
    assert_eq!(
        "+=+--0-".chars().map(|key| press(&mut app, key)).collect::<Vec<_>>(),
        [1.1, 1.25, 1.5, 1.25, 1.1, 1.0, 0.9]
    );
    assert_eq!((0..20).map(|_| press(&mut app, '-')).fold(1.0, f32::min), 0.5);
    assert_eq!((0..20).map(|_| press(&mut app, '+')).fold(1.0, f32::max), 3.0);
    assert_eq!(app.state(), "");
    assert_eq!(press(&mut Harness::new(String::new(), form).zoom(1.3), '-'), 1.25);
}

#[test]
fn the_keys_work_on_other_layouts() {
    let cases = [
        ("US plus", '+', Some('='), Mods::SHIFT, 2.5),
        ("the keypad", '-', None, Mods::NONE, 1.75),
        ("French minus", '-', Some('6'), Mods::NONE, 1.75),
        ("French zero", 'à', Some('0'), Mods::NONE, 1.0),
        ("French zero with Shift", '0', Some('0'), Mods::SHIFT, 1.0),
        ("German equals", '=', Some('0'), Mods::SHIFT, 2.5),
        ("Czech equals", '=', Some('-'), Mods::NONE, 2.5),
        ("Persian zero", '۰', Some('0'), Mods::NONE, 1.0),
        ("with Alt", '+', None, Mods::ALT, 2.0),
    ];
    for (name, key, place, mods, expected) in cases {
        let mut app = Harness::new((), |_, _| ()).size(40, 40).zoom(2);
        app.send([InputEvent::Key(KeyPress {
            place,
            ..KeyPress::new(Mods::COMMAND + mods + Key::Char(key))
        })]);
        assert_eq!(app.window().zoom, expected, "{name}");
    }
}

#[test]
fn the_view_can_take_a_key_or_turn_them_off() {
    let mut app = Harness::new(true, |has_keys, ui| {
        ui.set_zoom_keys(*has_keys);
        ui.shortcut(Mods::COMMAND + Key::Char('0'));
        window("Second").size(50, 50).show(ui, |_| ());
    })
    .size(50, 50);
    assert_eq!([press(&mut app, '+'), press(&mut app, '0')], [1.1; 2]);
    *app.state_mut() = false;
    app.switch_to("Second");
    assert_eq!(press(&mut app, '+'), 1.1);
    assert!(!app.used_input());
}

#[test]
fn it_looks_like_a_smaller_window_at_a_larger_scale() {
    for backend in BACKENDS {
        let open = || Harness::new("Ada".to_owned(), form).backend(backend);
        let (mut zoomed, mut scaled) = (open().size(300, 150).scale(2), open().size(240, 120).scale(2.5));
        let mut reader = ScreenReader::connect(&mut zoomed);
        "++".chars().for_each(|key| _ = press(&mut zoomed, key));
        assert!(zoomed.image() == scaled.image());
        assert_eq!(zoomed.input_method_area(), scaled.input_method_area());
        reader.listen(&mut zoomed);
        assert_eq!(reader.dump(), ScreenReader::connect(&mut scaled).dump());
        assert_calm(&mut zoomed);
    }
}

#[test]
fn the_window_keeps_its_pixels_at_every_step() {
    let mut app = Harness::new(String::new(), form).size(333, 101).scale(1.25).zoom(0.5);
    let pixels = app.image().dimensions();
    while press(&mut app, '+') < 3.0 {
        assert_eq!((app.image().dimensions(), app.window().size), (pixels, vec2(333.0, 101.0)));
    }
}

#[test]
fn every_window_follows_and_a_new_one_opens_larger() {
    let mut app = Harness::new((false, Vec::new()), |(has_third, seen), ui| {
        memo(()).show(ui, |ui| seen.push(ui.zoom()));
        window("Second").size(100, 60).show(ui, |ui| {
            if button("Double").show(ui).clicked() {
                ui.set_zoom(2);
                *has_third = true;
            }
        });
        if *has_third {
            window("Third").size(100, 60).show(ui, |_| ());
        }
    })
    .size(200, 100);
    app.switch_to("Second");
    app.get("Double").click();
    assert_eq!(app.state().1.last(), Some(&2.0));
    for (index, size) in [(0, vec2(200.0, 100.0)), (1, vec2(100.0, 60.0)), (2, vec2(200.0, 120.0))] {
        app.switch_to_nth(index);
        assert_eq!((app.window().zoom, app.window().size), (2.0, size));
    }
}

#[test]
fn a_new_window_grows_only_as_far_as_the_monitor_allows() {
    let view = |_: &mut (), ui: &mut Ui| _ = window("Wide").size(900, 20).show(ui, |_| ());
    let mut app = Harness::new((), view).size(40, 40).zoom(3);
    app.switch_to("Wide");
    assert_eq!(app.window().size, vec2(1888.0, 60.0));
}

#[test]
fn the_minimum_size_is_the_views() {
    let mut app = Harness::new(Vec2::ZERO, |size, ui| {
        ui.set_window_min_size(100, 50);
        *size = ui.window_size();
    })
    .size(300, 60)
    .zoom(2);
    assert_eq!((app.window().size, *app.state()), (vec2(300.0, 100.0), vec2(150.0, 50.0)));
    app.resize(10, 10);
    assert_eq!((app.window().size, app.window().min_size), (vec2(200.0, 100.0), vec2(200.0, 100.0)));
}

#[test]
fn the_zoom_takes_no_window_past_its_monitor() {
    let app = Harness::new((), |_, ui| ui.set_window_min_size(800, 100)).size(800, 100).zoom(3);
    let window = app.window();
    assert!((1800.0..=1920.0).contains(&window.size.x) && window.size.y == 300.0, "{window:?}");
    assert_eq!(window.min_size, window.size);
}

#[test]
fn a_window_that_the_user_cannot_resize_keeps_its_room() {
    let mut app = Harness::new((), |_, ui| ui.set_window_resizable(false)).size(900, 20);
    press(&mut app, '+');
    assert_eq!(app.window().size, vec2(990.0, 22.0));
    while press(&mut app, '+') < 3.0 {}
    assert!(app.window().size.x <= 1920.0);
    press(&mut app, '0');
    assert_eq!(app.window().size, vec2(900.0, 20.0));
}

#[test]
fn a_pointer_at_rest_stays_where_it_is_on_screen() {
    let mut app = Harness::new(None, |clicked, ui| {
        for index in 0..5 {
            if button(index).height(40).shrink(0).show(ui).clicked() {
                *clicked = Some(index);
            }
        }
    })
    .size(200, 400)
    .zoom(2);
    app.get("1").hover();
    press(&mut app, '0');
    app.send([DOWN, UP]);
    assert_eq!(*app.state(), Some(3));
}

#[test]
fn a_bad_factor_is_reported_and_changes_nothing() {
    for factor in [f32::NAN, 0.0, -1.0, 1000.0] {
        let app = Harness::new((), |_, ui| ui.set_zoom(factor)).size(40, 40);
        assert_eq!(app.window().zoom, 1.0);
        assert!(app.warnings()[0].contains("set_zoom"), "{:?}", app.warnings());
    }
}

#[test]
fn an_embedded_ui_leaves_the_zoom_and_its_keys_to_its_host() {
    let mut embedded = Embedded::new(0.0, |scale, ui| {
        ui.set_zoom(2);
        *scale = ui.pixel_scale();
    });
    embedded.resize(40, 40, 1);
    assert!(!embedded.input(InputEvent::Key(KeyPress::new(Mods::COMMAND + Key::Char('+')))));
    assert_eq!(*embedded.state(), 1.0);
    assert!(embedded.warnings()[0].contains("cannot zoom"));
}
