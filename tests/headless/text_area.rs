//! The multi-line input, and documents far larger than their viewport.

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::{InputEvent, PointerButton};

use crate::support::{assert_fresh, window, with_world_fonts};

/// From the corner of the input to its text.
const INSET: Vec2 = vec2(11.0, 6.0);
const LINE: f32 = 20.0;

/// Ten lines high, with the caret at the start.
fn area(text: &str) -> Harness<'static, String> {
    let mut app = window(text.to_owned(), |text, ui| {
        _ = text_area(text).name("Area").monospace().size(200, 212).show(ui)
    });
    app.press(Key::Tab);
    app
}

fn numbered(lines: usize) -> String {
    (0..lines).map(|line| format!("{line:09}\n")).collect()
}

fn caret(app: &mut Harness<String>) -> usize {
    app.get("Area").selection().unwrap().start
}

fn after(app: &mut Harness<String>, keys: &[Key]) -> Vec<usize> {
    keys.iter()
        .map(|&key| {
            app.press(key);
            caret(app)
        })
        .collect()
}

/// The line that the caret is on, counted from the top of the viewport.
fn caret_line(app: &Harness<String>) -> f32 {
    (app.input_method_area().unwrap().min.y - INSET.y) / LINE
}

fn line_at(app: &mut Harness<String>, y: f32) -> usize {
    app.click_at(INSET.x, y);
    caret(app) / 10
}

#[test]
fn enter_breaks_the_line_and_with_command_submits() {
    let mut app = window((String::new(), 0), |(text, submits), ui| {
        *submits += i32::from(text_area(text).name("Area").show(ui).submitted())
    });
    app.type_text("\ta\nb\n\nc\nd");
    app.press(Mods::COMMAND + Key::Enter);
    assert_eq!(*app.state(), ("a\nb\n\nc\nd".into(), 1));
    assert_eq!(app.get("Area").rect().height(), 5.0 * LINE + 2.0 * INSET.y, "it grows with its text");
    assert_fresh(&mut app);
}

#[test]
fn up_and_down_keep_their_column_past_a_short_line() {
    let mut app = area("abcdef\nx\nuvwxyz");
    use Key::*;
    assert_eq!(
        after(&mut app, &[End, Left, Down, Down, Down, Up, Home, Left, Right, Up, Up]),
        [6, 5, 8, 14, 15, 8, 7, 6, 7, 0, 0]
    );
}

#[test]
fn at_a_wrap_the_caret_stays_on_the_line_that_it_came_along() {
    let mut app = area("aaaaaaaaaaaaaaa bbbbbbbbbbbbbbb");
    app.press(Key::End);
    assert_eq!((caret(&mut app), caret_line(&app)), (16, 0.0));
    app.press(Key::Down);
    app.press(Key::Home);
    assert_eq!((caret(&mut app), caret_line(&app)), (16, 1.0));
    assert_eq!(after(&mut app, &[Key::Left, Key::Right, Key::Right]), [15, 16, 17]);
}

#[test]
fn pasted_lines_take_the_documents_own_endings() {
    for (start, expected) in [("x\n", "a\nb\tc\nd\nx\n"), ("x\r\n", "a\r\nb\tc\r\nd\r\nx\r\n")] {
        let mut app = area(start);
        app.set_clipboard("\u{feff}a\r\nb\tc\0\u{1b}\rd");
        app.press(Mods::COMMAND + Key::Char('v'));
        app.press(Key::Enter);
        assert_eq!(app.state(), expected);
        app.press(Key::Backspace);
        assert!(app.state().contains("dx"));
    }
}

#[test]
fn tab_leaves_unless_it_is_taken() {
    for (takes_tab, expected) in [(false, "a"), (true, "a\tb")] {
        let mut app = window(String::new(), |text, ui| {
            text_area(text).when(takes_tab, |area| area.takes_tab()).show(ui);
            button("Next").show(ui);
        });
        app.type_text("\ta\tb");
        assert_eq!(app.state(), expected);
    }
}

#[test]
fn two_clicks_select_a_word_and_three_a_paragraph_and_a_drag_extends_by_those() {
    let mut app = area("one two three\nfour five\nsix");
    let button = PointerButton::Primary;
    for (count, pressed, dragged) in [(2, 4..7, 4..23), (3, 0..14, 0..24)] {
        app.move_pointer(INSET.x + 45.0, 16);
        app.send([InputEvent::PointerDown { button, count }]);
        assert_eq!(app.get("Area").selection(), Some(pressed));
        app.move_pointer(INSET.x + 55.0, 36);
        app.pointer_up();
        assert_eq!(app.get("Area").selection(), Some(dragged));
    }
    app.click_at(INSET.x, 36);
    app.hold(Mods::SHIFT, |app| app.click_at(150, 150));
    assert_eq!(app.get("Area").selection(), Some(14..27));
    assert_fresh(&mut app);
}

#[test]
fn pages_and_ends_keep_the_caret_in_view() {
    let mut app = area(&numbered(100_000));
    use Key::*;
    assert_eq!(after(&mut app, &[Down, PageDown, PageDown, PageUp]), [10, 100, 190, 100]);
    assert_eq!(caret_line(&app), 1.0);
    app.press(Mods::COMMAND + End);
    assert_eq!((caret(&mut app), caret_line(&app)), (1_000_000, 9.0));
    assert_eq!(line_at(&mut app, 16.0), 99_991);
    app.scroll_by(0, -50_000);
    assert_fresh(&mut app);
    app.type_text("x");
    assert_eq!(app.state().find('x'), Some(999_910));
    let x = app.input_method_area().unwrap().center();
    assert_eq!(line_at(&mut app, x.y), 99_991);
    app.press(Mods::COMMAND + Home);
    assert_eq!((caret(&mut app), caret_line(&app)), (0, 0.0));
    assert_eq!(app.warnings(), [] as [String; 0]);
}

#[test]
fn the_wheel_and_the_thumb_reach_every_line() {
    let mut app = area(&numbered(100_000));
    app.move_pointer(100, 100);
    for step in 1..=150 {
        app.scroll_by(0, 15.0 * LINE);
        assert_eq!(line_at(&mut app, 116.0), step * 15 + 5);
    }
    let mut app = area(&numbered(100_000));
    app.move_pointer(193, 15);
    app.pointer_down();
    app.move_pointer(193, 103);
    app.pointer_up();
    assert!((49_000..51_000).contains(&line_at(&mut app, 106.0)));
    app.move_pointer(193, 103);
    app.pointer_down();
    app.move_pointer(193, 290);
    app.pointer_up();
    assert_eq!(line_at(&mut app, 196.0), 100_000);
}

#[test]
fn a_drag_that_rests_below_goes_on_selecting() {
    let mut app = area(&numbered(200));
    app.click_at(INSET.x, 16);
    app.pointer_down();
    app.move_pointer(100, 240);
    app.advance(ms(20_000));
    app.pointer_up();
    assert_eq!(app.get("Area").selection(), Some(0..2000));
}

#[test]
fn one_paragraph_of_a_megabyte_is_edited_at_both_ends() {
    for unit in ["word ", "字"] {
        let text = unit.repeat(1_000_000 / unit.len());
        let mut app = area(&text);
        app.type_text("<");
        app.press(Mods::COMMAND + Key::End);
        app.type_text(">");
        assert!(*app.state() == format!("<{text}>") && app.stats().texts_shaped <= 3);
        assert!((8.0..=9.0).contains(&caret_line(&app)));
    }
}

#[test]
fn the_view_keeps_its_place_when_the_program_edits_above_it() {
    let mut app = area(&numbered(1000));
    app.move_pointer(100, 100);
    app.scroll_by(0, 300.0);
    let line = line_at(&mut app, 106.0);
    app.state_mut().insert_str(0, &"inserted.\n".repeat(7));
    assert_eq!([caret(&mut app) / 10, line_at(&mut app, 106.0)], [line + 7; 2]);
    *app.state_mut() = "short".into();
    assert!(
        app.image() == {
            let mut short = area("short");
            short.press(Key::End);
            short.move_pointer(100, 100);
            short.image()
        }
    );
}

#[test]
fn wrapping_text_never_scrolls_sideways() {
    let mut app = area(&"long".repeat(20));
    app.move_pointer(100, 100);
    let before = app.image();
    app.scroll_by(50, 0);
    assert!(app.image() == before);
}

#[test]
fn the_view_and_the_caret_keep_their_places_when_the_program_edits_both_ends() {
    let mut app = area(&numbered(1000));
    (0..30).for_each(|_| app.press(Key::PageDown));
    let line = line_at(&mut app, 106.0);
    *app.state_mut() = numbered(1003)[30..].into();
    assert_eq!([caret(&mut app) / 10, line_at(&mut app, 106.0)], [line - 3; 2]);
}

fn unwrapped(text: String, right_to_left: bool) -> Harness<'static, String> {
    let mut app = with_world_fonts(window(text, move |text, ui| {
        text_area(text).name("Area").text_wrap(false).right_to_left(right_to_left).size(200, 212).show(ui);
    }));
    app.press(Key::Tab);
    app
}

#[test]
fn an_empty_last_line_that_does_not_wrap_is_scrolled_to() {
    let mut app = unwrapped(numbered(200), false);
    app.press(Mods::COMMAND + Key::End);
    assert_eq!(caret_line(&app), 9.0);
}

#[test]
fn a_click_lands_under_the_pointer_in_unwrapped_lines_of_either_direction() {
    for right_to_left in [false, true] {
        for (word, count) in [("שלום ", 4), ("שלום ", 30), ("word ", 4), ("word ", 30)] {
            let mut app = unwrapped(word.repeat(count), right_to_left);
            app.click_at(100, 16);
            let x = app.input_method_area().unwrap().min.x;
            assert!((x - 100.0).abs() < 6.0, "{right_to_left} {word} {count}: {x}");
        }
    }
}

#[test]
fn lines_that_do_not_wrap_leave_the_width_as_it_is() {
    let mut app = window(String::new(), |text, ui| {
        row().show(ui, |ui| text_area(text).name("Area").text_wrap(false).show(ui));
    });
    assert_eq!(app.get("Area").rect().width(), 282.0);
    app.type_text(&format!("\t{}", "long ".repeat(30)));
    assert_eq!(app.get("Area").rect().width(), 282.0);
    assert!((260.0..282.0).contains(&app.input_method_area().unwrap().min.x));
}

#[test]
fn an_unwrapped_area_keeps_its_sideways_scroll_while_the_long_line_is_far_away() {
    let text = format!("{}\n{}", "long ".repeat(50), numbered(200));
    let mut app = window(text, |text, ui| _ = text_area(text).text_wrap(false).size(200, 212).show(ui));
    app.move_pointer(100, 100);
    app.scroll_by(300, 0);
    let first_line =
        |app: &mut Harness<String>| image::imageops::crop_imm(&app.image(), 0, 0, 180, 26).to_image();
    let before = first_line(&mut app);
    app.scroll_by(0, 1000);
    app.scroll_by(0, -2000);
    assert!(first_line(&mut app) == before);
}
