//! Lists and documents that are far longer than their viewport.

use std::collections::HashMap;

use tilepane::prelude::*;
use tilepane::testing::Harness;

use super::cap::Cap;
use crate::support::{assert_calm, assert_fresh, inked, top, window};

const LIST_CAP: Cap = Cap { mebibytes: 32, seconds: 2 };
const TEXT_CAP: Cap = Cap { mebibytes: 160, seconds: 6 };
const ROWS: usize = 200_000_000;
const BYTES: usize = 10_000_000;

#[test]
fn millions_of_rows_scroll_one_pixel_at_a_time() {
    LIST_CAP.run_each(
        [("16 million", 16_000_000), ("160 million", 160_000_000), ("200 million", ROWS)],
        |count| {
            let mut app = window(None, |target, ui| {
                list(count).scroll_to(*target).grow(1).show(ui, |ui, index| label(index).height(20).show(ui));
            });
            app.move_pointer(100, 100);
            let watched = count - 21;
            *app.state_mut() = Some(watched);
            let start = top(&mut app, watched);
            for step in 1..=250 {
                app.scroll_by(0, 1);
                assert!(app.stats().nodes_declared < 1000, "{:?}", app.stats());
                assert_eq!(top(&mut app, watched), start - step as f32);
                assert_eq!(top(&mut app, watched + 1), start - step as f32 + 20.0);
            }
            app.scroll_by(0, 500);
            assert_eq!(top(&mut app, count - 1), 280.0);
            assert_calm(&mut app);
        },
    );
}

#[test]
fn the_focused_row_is_kept_200_million_rows_away() {
    LIST_CAP.on_each_backend(|backend| {
        let mut app = window((None, HashMap::<usize, String>::new()), |(target, texts), ui| {
            list(ROWS).scroll_to(*target).grow(1).show(ui, |ui, index| {
                let text = texts.entry(index).or_default();
                column().height(40).show(ui, |ui| text_input(text).name(index).show(ui))
            });
        })
        .backend(backend);
        for (focused, far) in [(2, ROWS - 1), (ROWS - 3, 0)] {
            app.state_mut().0 = Some(focused);
            app.get(focused.to_string()).click();
            app.type_text("near");
            app.state_mut().0 = Some(far);
            assert!((0.0..300.0).contains(&top(&mut app, far)));
            assert!(app.get(focused.to_string()).is_focused());
            assert!(!(-40.0..300.0).contains(&top(&mut app, focused)));
            assert_fresh(&mut app);
            app.type_text(" and far");
            assert!((0.0..300.0).contains(&top(&mut app, focused)));
            assert_eq!(app.state().1[&focused], "near and far");
        }
        assert!(app.state().1.len() < 200, "{} rows were built", app.state().1.len());
        assert_calm(&mut app);
    });
}

fn area(text: String) -> Harness<'static, String> {
    let mut app =
        window(text, |text, ui| _ = text_area(text).name("Area").monospace().size(200, 212).show(ui));
    assert!(app.stats().texts_shaped < 100, "{:?}", app.stats());
    app.press(Key::Tab);
    app
}

fn numbered(bytes: usize) -> String {
    (0..bytes / 10).map(|line| format!("{line:09}\n")).collect()
}

#[test]
fn a_keystroke_does_the_same_work_in_a_document_of_any_length() {
    TEXT_CAP.on_each_backend(|backend| {
        let [short, long] = [BYTES / 100, BYTES].map(|bytes| {
            let mut app = area(numbered(bytes)).backend(backend);
            (0..4).for_each(|_| app.press(Key::PageDown));
            app.type_text("a");
            app.type_text("b");
            assert_fresh(&mut app);
            app.stats()
        });
        assert_eq!(short, long);
        assert!(long.texts_shaped == 1 && long.damaged_pixels < 200 * 40, "{long:?}");
    });
}

#[test]
fn ten_megabytes_are_edited_replaced_and_restored_whatever_their_lines() {
    let documents: [(_, fn() -> String); 5] = [
        ("short lines", || numbered(BYTES)),
        ("empty lines", || "\n".repeat(BYTES)),
        ("one paragraph", || "word ".repeat(BYTES / 5)),
        ("one word", || "w".repeat(BYTES)),
        ("no spaces", || "字".repeat(BYTES / 3)),
    ];
    TEXT_CAP.run_each(documents, |document| {
        let text = document();
        let mut app = area(text.clone());
        let command = |app: &mut Harness<String>, key| {
            app.press(Mods::COMMAND + key);
            assert!(app.stats().texts_shaped < 100, "{key:?}: {:?}", app.stats());
        };
        app.type_text("<");
        command(&mut app, Key::End);
        app.type_text(">");
        assert!(app.stats().texts_shaped <= 3, "{:?}", app.stats());
        let is_edited =
            |edited: &str| edited.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) == Some(&text);
        assert!(is_edited(app.state()));
        assert!((150.0..212.0).contains(&app.input_method_area().unwrap().min.y));

        command(&mut app, Key::Char('a'));
        command(&mut app, Key::Char('x'));
        assert!(app.state().is_empty());
        command(&mut app, Key::Char('v'));
        assert!(is_edited(app.state()));
        command(&mut app, Key::Char('z'));
        command(&mut app, Key::Char('z'));
        assert!(is_edited(app.state()) && inked(&app.image()).count() > 0);
        assert_calm(&mut app);
    });
}
