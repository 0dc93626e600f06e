//! Composed text, and where the candidates go.

use tilepane::InputEvent;
use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::{assert_fresh, window};

/// The text of two inputs, and how often the first has reported a change. That one has the focus.
fn inputs(text: &str, is_area: bool) -> Harness<'static, (String, String, u32)> {
    let mut app = window((text.to_owned(), String::new(), 0), move |(first, second, changes), ui| {
        let input = if is_area { text_area(first) } else { text_input(first) };
        *changes += u32::from(input.name("First").show(ui).changed());
        text_input(second).name("Second").show(ui);
    });
    app.get("First").click();
    app.press(Mods::COMMAND + Key::End);
    app
}

#[test]
fn backspace_in_a_composition_leaves_the_text_alone() {
    for mut app in [false, true].map(|is_area| inputs("中", is_area)) {
        let before = app.image();
        app.compose("guo");
        assert!(app.image() != before);
        assert_eq!(app.get("First").value(), "中");
        for shorter in ["gu", "g", ""] {
            app.press(Key::Backspace);
            app.compose(shorter);
        }
        assert_eq!(*app.state(), ("中".into(), String::new(), 0));
        assert!(app.image() == before);
    }
}

#[test]
fn editing_keys_work_after_a_commit() {
    for mut app in [false, true].map(|is_area| inputs("", is_area)) {
        app.compose("nihao");
        app.commit("你好");
        app.compose("");
        app.press(Key::Backspace);
        app.press(Key::Left);
        assert_eq!((app.state().0.as_str(), app.state().2), ("你", 2));
        assert_eq!(app.get("First").selection(), Some(0..0));
    }
}

#[test]
fn the_preedit_is_drawn_in_place_and_replaces_the_selection() {
    let mut app = inputs("ad", false);
    app.press(Key::Left);
    app.compose("bc");
    let mut typed = inputs("abcd", false);
    typed.press(Key::Left);
    assert_eq!(app.input_method_area(), typed.input_method_area());
    assert!(app.image() != typed.image(), "it is underlined");
    assert_fresh(&mut app);
    app.commit("bc");
    assert!(app.image() == typed.image());
    app.press(Mods::COMMAND + Key::Char('a'));
    app.compose("x");
    app.commit("X");
    app.press(Mods::COMMAND + Key::Char('z'));
    assert_eq!(app.state().0, "abcd");
}

#[test]
fn leaving_a_field_keeps_what_was_being_composed_in_that_field() {
    let mut app = inputs("", false);
    app.compose("한");
    app.get("Second").click();
    app.compose("");
    assert_eq!(*app.state(), ("한".into(), String::new(), 1));
}

#[test]
fn a_caret_that_splits_a_character_is_mended() {
    let mut app = inputs("", false);
    app.send([InputEvent::Preedit { text: "好".into(), selection: 1..99 }]);
    app.commit("好");
    assert_eq!(app.state().0, "好");
}

#[test]
fn the_candidates_follow_the_caret_through_scrolling_and_transforms() {
    let mut app = window((String::from("Some text"), 1.0), |(text, zoom), ui| {
        scroll().name("Page").grow(1).show(ui, |ui| {
            column()
                .padding_y(200)
                .origin(0, 0)
                .scale(*zoom)
                .translate(15, 0)
                .show(ui, |ui| text_input(text).name("Field").width(150).show(ui))
        });
    });
    assert_eq!(app.input_method_area(), None);
    app.get("Field").click();
    app.compose("ni");
    let from_field =
        |app: &mut Harness<_>| app.input_method_area().unwrap().translated(-app.get("Field").rect().min);
    let caret = from_field(&mut app);
    assert!(caret.min.x > 70.0 && caret.height() == 20.0, "{caret:?}");
    app.scroll_by(0, 90);
    assert_eq!((app.get("Field").rect().min, from_field(&mut app)), (vec2(15.0, 110.0), caret));
    app.state_mut().1 = 1.5;
    let zoomed = from_field(&mut app);
    assert!(zoomed.min.abs_diff_eq(caret.min * 1.5, 0.01) && zoomed.height() == 30.0, "{zoomed:?}");
}

#[test]
fn the_input_method_is_off_for_secrets_and_for_what_cannot_be_edited() {
    let mut app = window(String::new(), |text, ui| {
        password_input(text).show(ui);
        text_input(text).read_only(true).show(ui);
        button("Go").show(ui);
        text_input(text).show(ui);
    });
    let wanted = [(); 4].map(|()| {
        app.press(Key::Tab);
        app.input_method_area().is_some()
    });
    assert_eq!(wanted, [false, false, false, true]);
}

#[test]
fn an_input_that_turns_read_only_drops_what_was_being_composed() {
    let mut app = window((String::new(), false), |(text, is_locked), ui| {
        text_input(text).read_only(*is_locked).show(ui);
    });
    app.press(Key::Tab);
    app.compose("ni");
    app.state_mut().1 = true;
    app.advance(ms(100));
    app.state_mut().1 = false;
    app.type_text("x");
    assert_eq!(app.state().0, "x");
}
