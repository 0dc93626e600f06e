//! The basic controls: their values, roles and names.

use tilepane::prelude::*;
use tilepane::testing::role;

use crate::support::window;

#[test]
fn every_widget_has_its_role_and_name() {
    let picture = Image::from_fn(4, 4, |_, _| Color::RED);
    let mut app = window((), |(), ui| {
        scroll().name("scroll").show(ui, |ui| {
            label("label").show(ui);
            heading("heading").show(ui);
            button("button").icon(Icon::Plus).show(ui);
            button("").icon(Icon::Trash).tooltip("icon button").show(ui);
            checkbox(&mut true, "checkbox").show(ui);
            switch(&mut false, "switch").show(ui);
            slider(&mut 3, 0..=9).name("slider").show(ui);
            text_input(&mut "typed".into()).hint("input").show(ui);
            image(&picture).name("image").show(ui);
            canvas().name("canvas").show(ui, |_| ())
        });
    });
    let expected = [
        ("scroll", Role::ScrollView, ""),
        ("label", Role::Label, "label"),
        ("heading", Role::Heading, "heading"),
        ("button", Role::Button, "button"),
        ("icon button", Role::Button, ""),
        ("checkbox", Role::Checkbox, "true"),
        ("switch", Role::Switch, "false"),
        ("slider", Role::Slider, "3"),
        ("input", Role::TextInput, "typed"),
        ("image", Role::Image, ""),
        ("canvas", Role::Canvas, ""),
    ];
    for (name, role, value) in expected {
        assert_eq!((app.get(name).role(), app.get(name).value().as_str()), (role, value), "{name}");
    }
}

#[test]
fn a_checkbox_toggles_by_click_and_space_and_says_so() {
    let mut app = window((false, 0), |(on, changes), ui| {
        *changes += i32::from(checkbox(on, "Agree").show(ui).changed())
    });
    app.get("Agree").click();
    assert_eq!(*app.state(), (true, 1));
    app.press(Key::Char(' '));
    assert_eq!(*app.state(), (false, 2));
}

#[test]
fn a_slider_follows_clicks_drags_and_keys() {
    let mut app = window(0, |value, ui| _ = slider(value, 0..=100).width(258).padding_x(20).show(ui));
    app.get(role(Role::Slider)).click();
    assert_eq!(*app.state(), 50);
    app.get(role(Role::Slider)).drag_by(40, 100);
    assert_eq!(*app.state(), 70);
    for (key, expected) in
        [(Key::Left, 69), (Key::PageUp, 79), (Key::End, 100), (Key::Right, 100), (Key::Home, 0)]
    {
        app.press(key);
        assert_eq!(*app.state(), expected);
    }
    app.click_at(35, 12);
    assert_eq!(*app.state(), 0, "taking hold of the thumb does not move it");
    app.get(role(Role::Slider)).drag_by(9000, 0);
    app.move_pointer(100, 10);
    assert_eq!(*app.state(), 100);
}

#[test]
fn a_slider_steps_cleanly_and_leaves_odd_values_alone() {
    let mut app = window(0.0, |value, ui| _ = slider(value, 0.0..=1.0).step(0.1).name("Level").show(ui));
    app.type_text("\t");
    (0..3).for_each(|_| app.press(Key::Right));
    assert_eq!(app.get("Level").value(), "0.3");
    for odd in [7.5, f64::NAN] {
        *app.state_mut() = odd;
        assert_eq!(app.state().to_bits(), odd.to_bits());
    }
    let mut empty = window(5, |value, ui| _ = slider(value, 5..=5).name("Level").show(ui));
    empty.get("Level").drag_by(50, 0);
    empty.press(Key::Right);
    assert!(*empty.state() == 5 && empty.warnings().is_empty() && app.warnings().is_empty());
}

#[test]
fn disabled_is_inherited_and_stops_input() {
    let mut app = window((false, 0), |(on, level), ui| {
        column().disabled(true).show(ui, |ui| {
            checkbox(on, "Check").disabled(false).show(ui);
            slider(level, 0..=9).name("Level").show(ui)
        });
    });
    app.get("Check").click();
    app.get("Level").drag_by(50, 0);
    app.type_text("\t ");
    assert!(*app.state() == (false, 0) && app.get("Check").is_disabled() && !app.get("Check").is_focused());
}
