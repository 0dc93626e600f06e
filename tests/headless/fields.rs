//! Form fields, and what they give the controls in them.

use tilepane::accesskit::{Invalid, Live, Role as Spoken};
use tilepane::prelude::*;
use tilepane::testing::role;

use crate::support::{ShowEmpty, assert_fresh, block, pixel, window};

#[test]
fn a_field_names_describes_marks_and_focuses_its_control() {
    let mut app = window(String::new(), |email, ui| {
        let error = email.contains(' ').then_some("No spaces");
        field("Email").hint("For the receipt").error(error).show(ui, |ui| {
            memo(email.clone()).show(ui, |ui| text_input(email).hint("you@example.com").show(ui));
            button("Check").show(ui)
        });
    });
    assert_eq!(app.get("Email").role(), Role::TextInput);
    assert_eq!(app.get("Email").description(), "For the receipt");
    app.click_at(10, 10);
    app.type_text("a b");
    assert!(app.get("Email").is_invalid() && !app.get("Check").is_invalid());
    assert_eq!(app.get("Email").description(), "No spaces");
    assert_eq!(app.get(role(Role::Alert)).name(), "No spaces");
    let edge = app.get("Email").rect().min.y as u32;
    assert_eq!(pixel(&mut app, 100, edge), Theme::light().danger);
    assert_fresh(&mut app);

    app.press(Key::Backspace);
    app.press(Key::Backspace);
    assert!(app.get("Email").is_focused() && !app.get("Email").is_invalid());
    assert_eq!(pixel(&mut app, 100, edge), Theme::light().accent);
    app.assert_all_named();
    app.press(Key::Tab);
    assert!(app.is_asleep() && app.warnings().is_empty());
}

#[test]
fn a_field_holds_any_control() {
    let mut app = window((2, 1..=5, false), |(plan, hours, agreed), ui| {
        field("Plan").show(ui, |ui| segmented(plan, [(1, "Free"), (2, "Team")]).show(ui));
        field("Hours").show(ui, |ui| range_slider(hours, 0..=24).show(ui));
        field("").error(Some("Required")).show(ui, |ui| checkbox(agreed, "I agree").show(ui));
        field("Own").error(Some("Wrong")).show(ui, |ui| {
            block("", 20, 20, Color::BLUE).focusable().when_invalid(|s| s.background(Color::RED)).empty(ui)
        });
    });
    assert_eq!(app.get("Plan").role(), Role::RadioGroup);
    for (group, focused) in [("Plan", "Team"), ("Hours", "Hours minimum"), ("Own", "Own")] {
        let top = app.get(group).rect().min.y;
        app.click_at(5, top - 15.0);
        assert!(app.get(focused).is_focused(), "{group}");
    }
    assert_eq!(app.get("I agree").description(), "Required");
    let own = app.get("Own").rect().center();
    assert_eq!(pixel(&mut app, own.x as u32, own.y as u32), Color::RED);
    app.assert_all_named();
}

#[test]
fn a_field_without_a_control_names_nothing_after_it() {
    let mut app = window((), |(), ui| {
        field("Plan").show(ui, |ui| label("Free").show(ui));
        button("Next").show(ui);
    });
    app.click_at(10, 10);
    assert!(!app.get("Next").is_focused());
}

#[test]
fn a_field_shows_the_error_of_its_number_input() {
    let mut app = window((30, 0), |(age, changes): &mut (u8, u32), ui| {
        let input =
            field("Age").hint("In years").show_with(ui, |ui| number_input(age).range(0..=120).show(ui));
        *changes += u32::from(input.changed());
        button("Next").show(ui);
    });
    app.type_text("\t200\t");
    assert_eq!(*app.state(), (30, 3), "the 20 on the way to 200 does not stay");
    assert!(app.get("Age").description().starts_with("Enter a number from 0 to 120"));
    assert!(app.get(role(Role::Alert)).rect().max.y <= app.get("Next").rect().min.y);
    assert!(app.find("In years").is_none());
    assert_fresh(&mut app);
    app.state_mut().0 = 40;
    assert!(app.find(role(Role::Alert)).is_none() && app.find("In years").is_some());
}

#[test]
fn a_screen_reader_is_told_of_a_refusal_as_it_happens() {
    let mut app = window(1.0, |size, ui| _ = field("Size").show(ui, |ui| number_input(size).show(ui)));
    app.accessibility_update();
    app.type_text("\tx");
    let nodes = app.accessibility_update().unwrap().nodes;
    let with_role = |role| &nodes.iter().find(|(_, node)| node.role() == role).unwrap().1;
    let (input, alert) = (with_role(Spoken::SpinButton), with_role(Spoken::Alert));
    assert_eq!((input.label(), input.description()), (Some("Size"), Some("Enter a number")));
    assert_eq!((input.invalid(), input.numeric_value()), (Some(Invalid::True), Some(1.0)));
    assert_eq!((alert.label(), alert.live()), (Some("Enter a number"), Some(Live::Polite)));
}

#[test]
fn a_field_names_and_marks_dropdowns_and_pickers() {
    let mut app = window((0, None::<Date>, Color::RED), |(size, day, ink), ui| {
        let (wrong, sizes) = (|name| field(name).error(Some("Wrong")), [(0, "Small"), (1, "Large")]);
        wrong("Select").show(ui, |ui| select(size, sizes).show(ui));
        wrong("Combo").show(ui, |ui| combo_box(size, sizes).hint("Size").show(ui));
        wrong("Day").show(ui, |ui| date_picker(day).show(ui));
        wrong("Ink").show(ui, |ui| color_picker(ink).show(ui));
    })
    .size(400, 400);
    for name in ["Select", "Combo", "Day", "Ink"] {
        let top = app.get(name).rect().min.y;
        assert!(app.get(name).is_invalid() && app.get(name).description() == "Wrong", "{name}");
        assert_eq!(pixel(&mut app, 40, top as u32), Theme::light().danger, "{name}");
        app.click_at(5, top - 15.0);
        assert!(app.get(name).is_focused(), "{name}");
    }
}

#[test]
fn an_error_in_a_dialog_is_not_shown_by_the_field_behind_it() {
    let mut app = window(1, |size, ui| {
        field("Paper").hint("For printing").show(ui, |ui| {
            button("Custom").show(ui);
            dialog("Custom size").show(ui, |ui| number_input(size).show(ui))
        });
    });
    app.type_text("x");
    app.get(role(Role::Alert).within("Custom size"));
    app.get("For printing");
}

#[test]
fn room_for_a_label_keeps_a_button_level_with_its_neighbours() {
    let mut app = window(String::new(), |text, ui| {
        row().align_items(Align::Start).show(ui, |ui| {
            field("Item").error(Some("Missing")).show(ui, |ui| text_input(text).show(ui));
            field("").keeps_label_room().show(ui, |ui| button("Add").show(ui))
        });
    });
    assert_eq!(app.get("Add").rect().min.y, app.get("Item").rect().min.y);
}

#[test]
fn a_field_inside_another_keeps_its_label_and_the_outer_one_is_read_before_it() {
    let mut app = window((String::new(), 1, false), |(street, number, is_home), ui| {
        field("Address").show(ui, |ui| {
            field("Street").show(ui, |ui| text_input(street).show(ui));
            field("Number").show(ui, |ui| number_input(number).name("Replaced").show(ui))
        });
        field("Kind").show(ui, |ui| field("").show(ui, |ui| switch(is_home, "").show(ui)));
    });
    let roles = ["Address", "Street", "Number", "Kind"].map(|name| app.get(name).role());
    assert_eq!(roles, [Role::Label, Role::TextInput, Role::SpinButton, Role::Switch]);
    app.get("Address").click();
    assert!(app.get("Street").is_focused());
    app.assert_all_named();
    assert!(app.warnings().is_empty());
}
