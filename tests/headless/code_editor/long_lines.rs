//! Lines that do not wrap, however long they are.

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::widgets::{Document, TextState, code_editor};

use crate::screen_reader::ScreenReader;
use crate::support::{assert_calm, inked, window, with_world_fonts};

type App = Harness<'static, (String, TextState)>;

fn open(text: String, is_code: bool, right_to_left: bool) -> App {
    let mut app = with_world_fonts(window((text, TextState::default()), move |(text, state), ui| {
        if is_code {
            code_editor(text).state(state).name("Text").grow(1).show(ui);
        } else {
            text_area(text)
                .state(state)
                .name("Text")
                .text_wrap(false)
                .right_to_left(right_to_left)
                .grow(1)
                .show(ui);
        }
    }));
    app.press(Key::Tab);
    app
}

/// The caret is in view, and a click on it leaves it where it is.
#[track_caller]
fn assert_caret_at(app: &mut App, offset: usize) {
    let drawn = app.input_method_area().unwrap();
    assert!((0.0..400.0).contains(&drawn.min.x), "{drawn:?}");
    assert_eq!(app.state().1.caret(), offset);
    app.advance(ms(1000));
    app.click_at(drawn.min.x, drawn.center().y);
    assert_eq!(app.state().1.caret(), offset);
}

#[test]
fn a_line_is_one_row_whatever_its_length() {
    let height = |bytes: usize| {
        let text = "word ".repeat(bytes / 5) + "\n2\n3\n4\n5";
        let mut app = window(text, |text, ui| _ = text_area(text).name("Text").text_wrap(false).show(ui));
        app.get("Text").rect().height()
    };
    assert_eq!([5000, 17_000, 1_000_000].map(height), [height(1000); 3]);
}

#[test]
fn the_caret_and_clicks_stay_right_megabytes_along() {
    for (unit, bytes, is_code, right_to_left) in [
        ("let x = 1; ", 1_000_000, true, false),
        ("w", 10_000_000, true, false),
        ("Wide\till é ", 1_000_000, false, false),
        ("word ", 100_000, false, true),
        ("שלום ", 100_000, false, true),
        ("שלום ", 100_000, false, false),
    ] {
        println!("{unit:?} {right_to_left}");
        let line = unit.repeat(bytes / unit.len()).trim_end().to_owned();
        let mut app = open(format!("{line}\nshort"), is_code, right_to_left);
        app.press(Key::End);
        assert!(app.stats().texts_shaped < 60, "{:?}", app.stats());
        assert_caret_at(&mut app, line.len());
        app.press(Key::Backspace);
        app.type_text(&line[line.floor_char_boundary(line.len() - 1)..]);
        assert_caret_at(&mut app, line.len());
        let (middle, (text, state)) = (line.len() / 2 / unit.len() * unit.len(), app.state_mut());
        state.edit(text).select(middle..middle);
        assert_caret_at(&mut app, middle);
        assert!(
            inked(&app.image())
                .filter(|point| (60.0..380.0).contains(&point.x) && point.y > 5.0 && point.y < 30.0)
                .count()
                > 200
        );
        app.press(Key::Home);
        assert_caret_at(&mut app, 0);
        assert_calm(&mut app);
    }
}

#[test]
fn the_arrows_pass_each_character_once_and_the_columns_of_long_lines_agree() {
    let line = "0123456 89".repeat(100_000);
    let mut app = open(format!("{line}\n{line}more"), true, false);
    let (text, state) = app.state_mut();
    state.edit(text).go_to(0, 700_000);
    for step in 1..=900 {
        app.press(Key::Right);
        assert_eq!(app.state().1.caret(), 700_000 + step);
    }
    app.press(Mods::SHIFT + Key::Down);
    assert_eq!((app.state().1.caret_line(), app.state().1.caret_column()), (1, 700_900));
    let reader = ScreenReader::connect(&mut app);
    assert!((1000..400_000).contains(&reader.get("Text").document_range().text().len()));
    assert_calm(&mut app);
}

#[test]
fn a_long_line_passes_under_the_gutter() {
    let [short, long] = [1000, 1_000_000].map(|bytes| {
        let mut app = open("w".repeat(bytes), true, false);
        app.press(Key::End);
        image::imageops::crop_imm(&app.image(), 4, 4, 30, 30).to_image()
    });
    assert!(short == long);
}

#[test]
fn scrolling_sideways_moves_the_text_by_just_that_much() {
    let text: String = (0..30_000).map(|number| format!("{number} Wil ")).collect();
    let mut app = open(text, false, false);
    app.press(Key::End);
    app.move_pointer(200, 100);
    for distance in [-100; 80].into_iter().chain([100; 60]) {
        let strip =
            |app: &mut App, x: i32| image::imageops::crop_imm(&app.image(), x as u32, 4, 100, 24).to_image();
        let before = strip(&mut app, 150);
        app.scroll_by(distance, 0);
        assert!(strip(&mut app, 150 - distance) == before);
    }
}

#[test]
fn a_selection_by_the_program_is_scrolled_to_sideways_without_the_focus() {
    for words in [400, 400_000] {
        let text = format!("{}{}end\nshort", "\n".repeat(300), "x ".repeat(words));
        let length = text.len();
        let mut app = window((Document::from(text), None), |(document, caret), ui| {
            code_editor(document).grow(1).show(ui);
            *caret = document.caret_rect();
        });
        for at in [length - 6, 300 + words, 300] {
            app.state_mut().0.select(at..at);
            app.image();
            let caret = app.state().1;
            assert!(caret.is_some_and(|caret| caret.min.x >= 44.0), "{at} of {words}: {caret:?}");
        }
        assert_calm(&mut app);
    }
}
