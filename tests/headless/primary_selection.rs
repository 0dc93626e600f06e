//! The primary selection of X11 and Wayland: selecting sets it, and the middle button pastes it.
#![cfg(all(unix, not(target_vendor = "apple")))]

use tilepane::PointerButton::Middle;
use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::widgets::{Document, Paste};
use tilepane::{Embedded, nested};

fn primary<S>(app: &mut Harness<S>) -> String {
    app.primary_selection().unwrap_or_default()
}

/// Moves the pointer to just inside the start of a widget.
fn aim_at_start<S>(app: &mut Harness<S>, name: &str) -> Vec2 {
    let rect = app.get(name).rect();
    app.move_pointer(rect.min.x + 2.0, rect.center().y);
    vec2(rect.max.x - 2.0, rect.center().y)
}

fn field(text: &str) -> Harness<'static, String> {
    Harness::new(text.to_owned(), |text, ui| _ = text_input(text).name("Field").width(300).show(ui))
}

#[test]
fn a_selection_in_an_input_is_offered_when_its_gesture_ends() {
    let mut app = field("one two");
    app.set_clipboard("copied");
    let end = aim_at_start(&mut app, "Field");
    app.pointer_down();
    app.move_pointer(end.x, end.y);
    assert_eq!(primary(&mut app), "");
    app.pointer_up();
    assert_eq!(primary(&mut app), "one two");

    app.press(Key::End);
    app.hold(Mods::SHIFT, |app| {
        (0..3).for_each(|_| app.press(Key::Left));
        assert_eq!(primary(app), "one two");
    });
    assert_eq!(primary(&mut app), "two");
    app.type_text("2");
    assert_eq!(primary(&mut app), "two", "it outlives the selection");
    app.press(Mods::COMMAND + Key::Char('a'));
    assert_eq!(primary(&mut app), "one 2");
    assert_eq!(app.clipboard().as_deref(), Some("copied"));
}

#[test]
fn what_tab_a_click_or_the_program_selects_is_not_offered() {
    let mut app =
        Harness::new((String::from("text"), 5, Document::from("code")), |(text, number, code), ui| {
            text_input(text).name("Field").show(ui);
            number_input(number).name("Number").show(ui);
            if button("Select").show(ui).clicked() {
                code.select(0..4);
            }
            code_editor(code).height(80).show(ui);
        });
    app.set_primary_selection("theirs");
    app.type_text("\t\t");
    app.press(Mods::SHIFT + Key::Tab);
    for name in ["Field", "Number", "Select"] {
        app.get(name).click();
    }
    assert_eq!(primary(&mut app), "theirs");
    app.get("Code").click();
    app.press(Mods::COMMAND + Key::Char('a'));
    assert_eq!(primary(&mut app), "code");
}

#[test]
fn a_password_is_never_offered_but_takes_a_paste() {
    for is_revealed in [false, true] {
        let mut app = Harness::new(String::from("secret"), move |text, ui| {
            column()
                .selectable()
                .show(ui, |ui| password_input(text).revealed(is_revealed).name("Field").show(ui));
        });
        app.set_primary_selection("!");
        app.get("Field").double_click();
        app.press(Mods::COMMAND + Key::Char('a'));
        app.press(Key::End);
        app.press(Mods::SHIFT + Key::Home);
        assert_eq!(primary(&mut app), "!");
        app.get("Field").click_with(Middle);
        assert_eq!(app.state(), "secret!");
    }
}

#[test]
fn a_middle_click_pastes_at_the_pointer_as_one_step_and_replaces_nothing() {
    let mut app = field("one");
    app.get("Field").click();
    app.press(Mods::COMMAND + Key::Char('a'));
    app.set_primary_selection("two\nlines ");
    aim_at_start(&mut app, "Field");
    app.button_down(Middle);
    app.button_up(Middle);
    assert_eq!(app.state(), "two lines one");
    app.press(Mods::COMMAND + Key::Char('z'));
    assert_eq!(app.state(), "one");
}

#[test]
fn every_editable_text_takes_the_paste_and_the_focus_and_no_other_does() {
    #[derive(Default)]
    struct Form {
        texts: [String; 4],
        code: Document,
        number: u32,
        heard: Vec<(String, bool)>,
    }
    let mut app = Harness::new(Form::default(), |form, ui| {
        let [area, combo, locked, disabled] = &mut form.texts;
        let hear = |paste: &mut Paste| form.heard.push((paste.text.clone(), paste.image().is_some()));
        text_area(area).name("Area").on_paste(hear).show(ui);
        combo_box(combo, ["1", "2"].map(|option| (option.to_owned(), option))).name("Combo").show(ui);
        code_editor(&mut form.code).height(80).show(ui);
        number_input(&mut form.number).name("Number").show(ui);
        text_input(locked).read_only(true).name("Locked").show(ui);
        text_input(disabled).disabled(true).name("Disabled").show(ui);
    });
    app.set_primary_selection("42");
    app.set_clipboard_image(&Image::from_fn(1, 1, |_, _| Color::RED));
    for name in ["Area", "Code", "Number", "Combo"] {
        app.get(name).click_with(Middle);
        assert!(app.get(name).is_focused() && app.get(name).value().contains("42"), "{name}: {}", app.dump());
    }
    app.press(Key::Escape);
    for name in ["Locked", "Disabled"] {
        app.get(name).click_with(Middle);
        assert!(!app.get(name).is_focused() && app.get(name).value().is_empty(), "{name}");
    }
    assert_eq!(app.state().heard, [("42".into(), false)]);
}

#[test]
fn text_selected_in_labels_is_pasted_into_an_input() {
    let mut app = Harness::new(String::new(), |text, ui| {
        column().selectable().show(ui, |ui| {
            label("first").show(ui);
            label("second").show(ui);
        });
        text_area(text).name("Area").show(ui);
    });
    app.get("second").double_click();
    assert_eq!(primary(&mut app), "second");
    aim_at_start(&mut app, "first");
    app.pointer_down();
    app.pointer_up();
    assert_eq!(primary(&mut app), "second", "a click selects nothing");
    app.press(Mods::SHIFT + Key::End);
    assert_eq!(primary(&mut app), "first");
    app.press(Mods::COMMAND + Key::Char('a'));
    app.get("Area").click_with(Middle);
    assert_eq!(app.state(), "first\nsecond");
}

#[test]
fn rows_that_are_not_built_are_read_unless_they_are_too_many() {
    for (count, lines) in [(500, 500), (1_000_000, 0)] {
        let mut app = Harness::new(0, move |built, ui| {
            list(count).selectable().height(200).show(ui, |ui, index| {
                *built += 1;
                label(format_args!("row {index}")).show(ui);
            });
        });
        app.set_primary_selection("older");
        aim_at_start(&mut app, "row 0");
        app.pointer_down();
        app.pointer_up();
        app.press(Mods::SHIFT + Key::Right);
        app.press(Mods::COMMAND + Key::Char('a'));
        assert_eq!(primary(&mut app).lines().count(), lines);
        assert!(*app.state() < 2000, "{} rows were built", app.state());
    }
}

#[test]
fn a_program_reads_and_sets_it_and_a_nested_ui_shares_it() {
    let inner = Embedded::new(String::new(), |text, ui| _ = text_input(text).size(200, 40).show(ui));
    let mut app = Harness::new((inner, None), |(inner, read), ui| {
        nested(inner).size(200, 40).name("Inner").show(ui);
        if button("Swap").show(ui).clicked() {
            *read = ui.clipboard().primary_text();
            ui.clipboard().set_primary_text("set");
        }
    });
    app.get("Swap").click();
    app.get("Inner").hover();
    app.get("Inner").click_with(Middle);
    app.type_text("!");
    assert_eq!(app.state().0.state(), "set!");
    app.press(Mods::COMMAND + Key::Char('a'));
    app.get("Swap").click();
    assert_eq!(app.state().1.as_deref(), Some("set!"));
}
