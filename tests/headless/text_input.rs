//! The single-line text input.

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::{InputEvent, KeyPress};

use crate::support::{assert_fresh, inked, window, with_world_fonts};

const WORD: Mods = if cfg!(target_os = "macos") { Mods::ALT } else { Mods::CTRL };

/// A focused field with the caret at the end.
fn field(text: &str) -> Harness<'static, String> {
    let mut app = window(text.to_owned(), |text, ui| _ = text_input(text).name("Field").width(200).show(ui));
    app.get("Field").click();
    app.press(Key::End);
    app
}

fn command(app: &mut Harness<String>, letter: char) {
    app.press(Mods::COMMAND + Key::Char(letter));
}

#[test]
fn typing_and_enter_are_reported() {
    let mut app = window((String::new(), 0, 0), |(text, changes, submits), ui| {
        let field = text_input(text).name("Field").show(ui);
        *changes += i32::from(field.changed());
        *submits += i32::from(field.submitted());
    });
    app.get("Field").click();
    app.press(Key::Backspace);
    app.type_text("Zoë 中\n");
    app.press(Key::Left);
    assert_eq!(*app.state(), ("Zoë 中".into(), 5, 1));
    assert_eq!(app.cursor(), Cursor::Text);
}

#[test]
fn the_caret_moves_and_deletes_by_grapheme_and_by_word() {
    let mut app = field("one two e\u{301}👨‍👩‍👧");
    app.press(Key::Backspace);
    app.press(Key::Left);
    app.type_text("_");
    app.press(Key::Delete);
    assert_eq!(app.state(), "one two _");
    app.press(WORD + Key::Left);
    app.press(WORD + Key::Backspace);
    app.press(Key::Home);
    app.press(WORD + Mods::SHIFT + Key::Right);
    app.type_text("1");
    // Windows moves to the start of the next word.
    assert_eq!(app.state(), if cfg!(windows) { "1_" } else { "1 _" });
}

#[test]
fn the_pointer_places_the_caret_and_selects() {
    let mut app = field("alpha beta gamma");
    app.click_at(12, 16);
    app.type_text(">");
    assert_eq!(app.state(), ">alpha beta gamma");
    app.get("Field").double_click();
    command(&mut app, 'c');
    assert_eq!(app.clipboard().as_deref(), Some("gamma"));
    app.click_at(190, 16);
    app.pointer_down();
    app.move_pointer(-50, 100);
    app.pointer_up();
    app.type_text("x");
    assert_eq!(app.state(), "x");
}

#[test]
fn tabbing_in_selects_everything() {
    let mut app = window(String::from("old"), |text, ui| _ = text_input(text).show(ui));
    app.type_text("\tnew");
    assert_eq!(app.state(), "new");
}

#[test]
fn cut_and_paste_work_and_pasted_lines_become_one() {
    let mut app = field("abc");
    command(&mut app, 'a');
    command(&mut app, 'x');
    assert_eq!((app.clipboard().as_deref(), app.state().as_str()), (Some("abc"), ""));
    app.set_clipboard("one\r\ntwo\tthree\u{7}\r\n");
    command(&mut app, 'v');
    assert_eq!(app.state(), "one two three");
}

#[test]
fn undo_goes_back_a_word_at_a_time_and_redo_returns() {
    let mut app = field("");
    app.type_text("one two");
    command(&mut app, 'z');
    assert_eq!(app.state(), "one");
    command(&mut app, 'z');
    assert_eq!(app.state(), "");
    app.press(Mods::COMMAND + Mods::SHIFT + Key::Char('z'));
    assert_eq!(app.state(), "one");
}

#[test]
fn the_program_may_change_the_text_at_any_time() {
    let mut app = field("abcdef");
    app.press(Key::Left);
    *app.state_mut() = "中文".into();
    app.type_text("!");
    assert_eq!(app.state(), "中文!");
    app.state_mut().clear();
    command(&mut app, 'z');
    app.type_text("a");
    assert_eq!(app.state(), "a");
}

#[test]
fn alt_gr_types_and_control_does_not() {
    let mut app = field("");
    let press = |key, mods, text: &str| {
        InputEvent::Key(KeyPress { key: Key::Char(key), mods, text: Some(text.into()), place: None })
    };
    app.send([
        press('@', Mods::CTRL | Mods::ALT, "@"),
        press('k', Mods::CTRL, "k"),
        press('t', Mods::CTRL | Mods::ALT, "t"),
    ]);
    assert_eq!(app.state(), "@");
}

#[test]
fn long_text_scrolls_to_the_caret_and_stays_in_the_field() {
    let mut app = field(&"wide words ".repeat(20));
    app.type_text("END");
    assert_eq!(app.get("Field").rect().size(), vec2(200.0, 32.0));
    assert!(inked(&app.image()).all(|point| point.x < 204.0));
    app.click_at(189, 16);
    app.type_text("!");
    assert!(app.state().ends_with("END!"), "{}", app.state());
    app.press(Key::Home);
    app.click_at(11, 16);
    app.type_text("!");
    assert!(app.state().starts_with("!wide"));
    assert_fresh(&mut app);
}

#[test]
fn a_program_that_filters_the_text_keeps_the_caret_and_the_history() {
    let mut app = window(String::from("1234"), |text, ui| {
        if text_input(text).show(ui).changed() {
            text.retain(|c| c.is_ascii_digit());
        }
    });
    app.type_text("\t");
    app.press(Key::Home);
    app.press(Key::Right);
    app.type_text("x9y");
    assert_eq!(app.state(), "19234");
    command(&mut app, 'z');
    assert_eq!(app.state(), "1234");
}

#[test]
fn a_key_that_the_program_refuses_is_no_step_to_undo() {
    let mut app = window(String::new(), |text, ui| {
        if text_input(text).show(ui).changed() {
            text.retain(|c| c.is_ascii_digit());
        }
    });
    app.type_text("\t12  ");
    command(&mut app, 'z');
    assert_eq!(app.state(), "");
}

#[test]
fn the_caret_moves_on_when_the_program_cuts_off_what_is_like_the_key() {
    let mut app = window(String::from("1000"), |text, ui| {
        if text_input(text).show(ui).changed() {
            text.truncate(4);
        }
    });
    app.type_text("\t");
    app.press(Key::Home);
    app.press(Key::Right);
    app.type_text("05");
    assert_eq!(app.state(), "1050");
}

#[test]
fn a_run_of_spaces_is_undone_with_the_word_after_it() {
    let mut app = field("");
    app.type_text("one    two");
    command(&mut app, 'z');
    assert_eq!(app.state(), "one");
}

#[test]
fn a_run_of_signs_is_one_word() {
    let mut app = field("wait...");
    app.press(WORD + Key::Backspace);
    assert_eq!(app.state(), "wait");
}

#[test]
fn at_a_change_of_direction_the_caret_is_beside_the_letter_that_was_clicked() {
    let open = |text: &str| {
        let mut app =
            with_world_fonts(window(text.to_owned(), |text, ui| _ = text_input(text).name("Field").show(ui)));
        app.get("Field").click();
        app
    };
    let caret_x = |app: &Harness<String>| app.input_method_area().unwrap().min.x;
    let [after_ab, after_abc] = ["ab", "abc"].map(|text| caret_x(&open(text)));
    let mut app = open("abcسلام");
    let end = app.get("Field").rect().max.x;
    app.click_at(after_abc - 1.0, 16);
    assert_eq!((app.get("Field").selection(), caret_x(&app)), (Some(3..3), after_abc));
    app.press(Key::Right);
    let after_meem = caret_x(&app);
    assert_eq!(app.get("Field").selection(), Some(9..9), "the last letter of the word is next on screen");

    app.click_at(after_ab, 16);
    app.pointer_down();
    app.move_pointer(after_meem + 1.0, 16);
    app.pointer_up();
    command(&mut app, 'c');
    assert_eq!(app.clipboard().as_deref(), Some("cسلا"));
    let image = app.image();
    let is_lit = |x: f32| image.get_pixel(x as u32, 7).0 != [255; 4];
    let probes = [after_ab - 2.0, after_ab + 2.0, after_abc + 2.0, after_meem + 3.0, end - 20.0];
    assert_eq!(probes.map(is_lit), [false, true, false, true, false]);
}

#[test]
fn a_password_is_bullets_and_is_never_copied_or_split_into_words() {
    let open = |secret: &str| {
        let mut app = window(secret.to_owned(), |text, ui| _ = password_input(text).name("Field").show(ui));
        app.press(Key::Tab);
        app
    };
    let mut app = open("ab cde\u{301}");
    assert!(app.image() == open("WWWWWW").image());
    command(&mut app, 'c');
    command(&mut app, 'x');
    assert_eq!((app.clipboard(), app.get("Field").value()), (None, "••••••".into()));
    app.press(Key::End);
    app.press(Key::Backspace);
    assert_eq!(app.state(), "ab cd");
    app.press(WORD + Key::Backspace);
    assert_eq!(app.state(), "");
}

#[test]
fn a_dead_key_in_a_password_shows_as_a_bullet_until_its_letter_comes() {
    // That is how every password input is on macOS.
    let open = |secret: &str| {
        let mut app = window(secret.to_owned(), |text, ui| {
            password_input(text).name("Field").takes_composition().autofocus().show(ui);
        });
        app.press(Key::End);
        app
    };
    for before in ["", "pr"] {
        let (mut app, mut other) = (open(before), open(before));
        let idle = app.image();
        app.compose("^");
        other.compose("W");
        assert!(app.image() == other.image() && app.image() != idle);
        assert!(!app.dump().contains('^'));
        app.commit("ê");
        assert_eq!(*app.state(), format!("{before}ê"));
        assert_fresh(&mut app);
    }
}

#[test]
fn a_read_only_field_is_copied_but_not_changed() {
    let mut app = window(String::from("key"), |text, ui| _ = text_input(text).read_only(true).show(ui));
    app.type_text("\tx");
    app.commit("y");
    "cxv".chars().for_each(|letter| command(&mut app, letter));
    assert_eq!((app.clipboard().as_deref(), app.state().as_str()), (Some("key"), "key"));
}

#[test]
fn a_dot_ends_a_word_but_not_a_number() {
    let mut app = field("pi 3.14 self.name");
    let left = [(); 4].map(|()| {
        app.press(WORD + Key::Backspace);
        app.state().clone()
    });
    assert_eq!(left, ["pi 3.14 self.", "pi 3.14 self", "pi 3.14 ", "pi "]);
}

#[test]
fn backspace_takes_back_one_thai_mark_at_a_time() {
    for is_area in [false, true] {
        let mut app = window(String::new(), move |text, ui| {
            _ = if is_area { text_area(text) } else { text_input(text) }.autofocus().show(ui);
        });
        app.type_text("น้ำปู่");
        for left in ["น้ำปู", "น้ำป", "น้ำ"] {
            app.press(Key::Backspace);
            assert_eq!(app.state(), left);
        }
    }
}

// A zero-width non-joiner keeps its neighbours apart, so text without ligatures looks the same with one.
#[test]
fn what_is_typed_is_shown_without_ligatures() {
    for kind in 0..3 {
        let [plain, parted] = ["a -> b", "a -\u{200c}> b"].map(|text| {
            let mut app = window(text.to_owned(), |text, ui| match kind {
                0 => _ = text_input(text).show(ui),
                1 => _ = text_area(text).show(ui),
                _ => _ = tilepane::widgets::code_editor(text).show(ui),
            });
            app.image()
        });
        assert!(plain == parted, "{kind}");
    }
}
