//! Where steps of undo end, and what the program's own changes do to the history.

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::window;

/// A one-line input and a text area, each with the focus and `typed` in it.
fn inputs(typed: &str) -> [Harness<'static, String>; 2] {
    [text_input, text_area].map(|input| {
        let mut app = window(String::new(), move |text, ui| _ = input(text).autofocus().show(ui));
        app.type_text(typed);
        app
    })
}

fn undo<S>(app: &mut Harness<S>) {
    app.press(Mods::COMMAND + Key::Char('z'));
}

/// The text after each undo, for as long as they change it.
fn steps_back(app: &mut Harness<String>) -> Vec<String> {
    let step = || {
        let before = app.state().clone();
        undo(app);
        Some(app.state().clone()).filter(|after| *after != before)
    };
    std::iter::from_fn(step).collect()
}

#[test]
fn an_append_by_the_program_is_one_step_and_keeps_the_earlier_history() {
    let mut app = window(String::new(), |draft, ui| {
        let input = text_area(draft).autofocus().show(ui);
        if button("Emoji").show(ui).clicked() {
            draft.push('☺');
            ui.focus(&input);
        }
    });
    app.get("Emoji").click();
    app.press(Key::End);
    app.type_text("an hour");
    app.get("Emoji").click();
    app.type_text("s");
    assert_eq!(steps_back(&mut app), ["☺an hour☺", "☺an hour", "☺an", "☺", ""]);
}

#[test]
fn other_edits_by_the_program_are_one_step_too_and_can_be_redone() {
    let long =
        "the cat came in and the dog went out while we all sat by the fire with the cat and some more tea";
    for (typed, edited) in [
        ("an hour of work", "an hour of hard work"),
        ("an hour of work", "> an hour of work"),
        ("an hour of work", "an hour of"),
        ("an hour of work", "AN HOUR OF WORK"),
        ("große straße", "GROSSE STRASSE"),
        ("  an   hour ", "an hour"),
        ("an hour of wrok", "an hour of work"),
        ("the quick brown fox jumps over", "the quick red fox jumps over"),
        ("work", "**work**"),
        ("an hour", "<b>an hour</b>"),
        ("5551234", "(555) 123-4"),
        (long, &long.replace("cat", "hen")),
        ("one fish two fish", "one cat two cat"),
        ("teh cat", "the cat"),
        ("to Ber", "to Berlin"),
        ("new yo", "New York"),
        ("hello :smile:", "hello 😄"),
        ("<b>one</b> and <i>two</i> more words", "one and two more words"),
    ] {
        for mut app in inputs(typed) {
            *app.state_mut() = edited.into();
            undo(&mut app);
            assert_eq!(app.state(), typed);
            app.press(Mods::COMMAND + Mods::SHIFT + Key::Char('z'));
            assert_eq!(app.state(), edited);
            assert_eq!(steps_back(&mut app).last().unwrap(), "");
        }
    }
}

#[test]
fn undo_never_brings_one_records_text_into_another() {
    for (typed, next) in [
        ("an hour of work", ""),
        ("an hour of work", "a day off"),
        ("an hour of work", "an"),
        ("Record 1", "Record 2"),
        ("text of the first record", "text of the second record"),
        ("Invoice 1001 is due this week", "Invoice 1002 is due this week"),
        ("ann@example.com", "dan@example.com"),
        ("Dear Ann, thank you for your order", "Dear Bob, thank you for your order"),
        ("明天下雨。", "今天晴。"),
        ("Anna", "Ann"),
        ("Mia", "Maria"),
        ("Ada", "Alan Fonda"),
        ("Ann Lee", "Ann"),
        ("Note 1", "Note 10"),
        ("555 1234", "555 91234"),
        ("due on the 2026-03-04", "due on the 2026-04-03"),
        ("ann@example.com", "joann@example.com"),
    ] {
        for mut app in inputs(typed) {
            *app.state_mut() = next.into();
            assert_eq!(steps_back(&mut app), [""; 0], "{typed} to {next}");
        }
    }
    for mut app in inputs("a") {
        app.press(Key::Backspace);
        *app.state_mut() = "a record".into();
        assert_eq!(steps_back(&mut app), [""; 0], "a record that fills an empty input is no insertion");
    }
}

/// Whether undo leads back to `old`, which the user has not touched, from the program's `new`.
fn undoes(old: &str, new: &str) -> bool {
    let mut app = window(String::from(old), |text, ui| _ = text_area(text).autofocus().show(ui));
    *app.state_mut() = new.into();
    undo(&mut app);
    app.state() == old
}

#[test]
fn nor_does_it_when_the_records_share_a_template_or_a_start() {
    let rest =
        "thank you for your order. It will leave our warehouse this week, and we will write when it does.";
    for starts in [
        ["Dear Ann,", "Dear Bob,"],
        ["Dear Ann,", "Dear Anna,"],
        ["Order 1001:", "Order 1002:"],
        ["Name: Ann\nCity: Oslo\n", "Name:\nCity:\n"],
        ["see you at noon\n\n", "not today\n\n"],
    ] {
        let [old, new] = starts.map(|start| format!("{start} {rest}"));
        assert!(!undoes(&old, &new), "{starts:?}");
    }
    assert!(!undoes("Ann", "Anna") && !undoes("Hi", "History of Rome"));
}

#[test]
fn lines_that_are_rearranged_and_a_name_that_is_replaced_in_a_document_are_edits() {
    let list = "Pear 3\nApple 1\nFig 2\nApple 1";
    for edited in ["Apple 1\nApple 1\nFig 2\nPear 3\n", "Pear 3\nApple 1\nFig 2", &list.replace('\n', "\n\t")]
    {
        assert!(undoes(list, edited), "{edited}");
    }
    let line =
        |n| format!("On day {n} of the voyage Ann wrote up the log, mended a sail and went to bed early\n");
    for days in [40, 4000] {
        let document: String = (0..days).map(line).collect();
        assert!(undoes(&document, &document.replace("Ann", "Barbara")));
        assert!(undoes(&document, &(0..days).rev().map(line).collect::<String>()));
    }
}

#[test]
fn nor_when_the_program_moves_on_in_answer_to_a_key() {
    for next in ["", "the next record"] {
        let mut app = window(String::new(), |text, ui| {
            if text_area(text).autofocus().show(ui).changed() && text.ends_with('\n') {
                *text = next.into();
            }
        });
        app.type_text("my first answer\n");
        assert_eq!((steps_back(&mut app), app.state().as_str()), (vec![], next));
    }
}

#[test]
fn a_paste_that_the_program_filters_is_undone_and_one_that_it_moves_on_from_is_not() {
    for (pasted, answer, undone) in [("tel. 5-5-5", "555", "old"), ("4006381333931", "next", "next")] {
        let mut app = window(String::from("old"), |text, ui| {
            if text_input(text).show(ui).changed() && text == pasted {
                *text = answer.into();
            }
        });
        app.press(Key::Tab);
        app.set_clipboard(pasted);
        app.press(Mods::COMMAND + Key::Char('v'));
        undo(&mut app);
        assert_eq!(app.state(), undone);
    }
}

#[test]
fn a_new_key_starts_a_new_history_however_alike_the_texts_are() {
    let mut app = window((0, [String::new(), "Anna".into()]), |(index, names), ui| {
        text_input(&mut names[*index]).key(*index).name("Name").show(ui);
    });
    app.type_text("\tAnn");
    app.state_mut().0 = 1;
    app.get("Name").click();
    undo(&mut app);
    assert_eq!(app.state().1, ["Ann", "Anna"]);
}

#[test]
fn a_correction_is_undone_with_what_was_typed() {
    let mut app = window(String::new(), |text, ui| {
        if text_input(text).autofocus().show(ui).changed() {
            *text = text.replace("->", "→").replace("teh", "the").replace("BRB", "back soon");
        }
    });
    app.type_text("-> teh");
    assert_eq!(
        (app.state().clone(), steps_back(&mut app)),
        ("→ the".into(), vec!["→".into(), String::new()])
    );
    app.type_text("see you there, BRB");
    assert_eq!(app.state(), "see you there, back soon");
    assert_eq!(steps_back(&mut app).last().unwrap(), "");
}

#[test]
fn a_step_ends_at_a_pause_and_after_punctuation() {
    for mut app in inputs("don't,go...now") {
        app.advance(ms(400));
        app.type_text("he");
        app.advance(ms(1500));
        app.type_text("re");
        assert_eq!(steps_back(&mut app), ["don't,go...nowhe", "don't,go...", "don't,", ""]);
    }
}

#[test]
fn undo_takes_back_the_last_composed_phrase_and_not_the_whole_paragraph() {
    let brisk: &[&str] = &["明天下雨。", ""];
    for (pause, expected) in [(100, brisk), (3000, &["明天下雨。请", "明天下雨。", "明天下雨", "明天", ""])]
    {
        for mut app in inputs("") {
            for (spelling, phrase) in
                [("mingtian", "明天"), ("xiayu", "下雨"), (".", "。"), ("qing", "请"), ("dai", "带")]
            {
                app.compose(spelling);
                app.advance(ms(2000));
                app.commit(phrase);
                app.advance(ms(pause));
            }
            assert_eq!(steps_back(&mut app), expected);
        }
    }
}
