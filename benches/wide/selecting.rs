//! Selecting text across widgets.

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::measure::*;
use crate::steps::*;

cases! {
    select_rows 1000000, select_all_rows 1000000, select_edge 1000000, select_key 1000000, copy_rows 10000,
    select_labels 2000, select_all_labels 2000, select_long_label 2000,
}

fn line(index: usize) -> String {
    format!("{index}: a line of a log, with a few words and the number {}", index * 7919)
}

fn log(n: usize) -> Harness<'static, usize> {
    still(move |ui| list(n).selectable().grow(1).show(ui, |ui, index| label(line(index)).show(ui)))
}

fn document(n: usize) -> Harness<'static, usize> {
    still(move |ui| {
        scroll().selectable().grow(1).show(ui, |ui| (0..n).for_each(|index| _ = label(line(index)).show(ui)))
    })
}

/// Presses on the first line, and scrolls to the end with the button held.
fn held_to_the_end(mut app: Harness<'static, usize>) -> Harness<'static, usize> {
    app.move_pointer(20, 12);
    app.pointer_down();
    app.scroll_by(0, 1e9);
    app
}

/// Three lines up or down, and beside the text every other time.
fn move_pointer(app: &mut Harness<usize>, i: usize) {
    app.move_pointer(if i % 4 < 2 { 200 } else { 1700 }, 400 + 60 * (i % 2));
}

fn select_all_or_none(app: &mut Harness<usize>, i: usize) {
    app.press(if i.is_multiple_of(2) { Mods::COMMAND + Key::Char('a') } else { Key::Escape.into() });
}

/// A drag that has come through all the rows of a list.
fn select_rows(n: usize) -> Cost {
    time(held_to_the_end(log(n)), move_pointer)
}

/// Select All and Escape in a list of so many rows.
fn select_all_rows(n: usize) -> Cost {
    time(log(n), select_all_or_none)
}

/// A frame of a drag that rests below such a list.
fn select_edge(n: usize) -> Cost {
    let mut app = log(n);
    app.move_pointer(20, 12);
    app.pointer_down();
    app.move_pointer(200, 1000);
    time(app, tick)
}

/// Shift+Up after a drag through all the rows.
fn select_key(n: usize) -> Cost {
    let mut app = held_to_the_end(log(n));
    app.pointer_up();
    time(app, |app, _| app.press(Mods::SHIFT + Key::Up))
}

/// Copying so many rows, nearly all of which are not built.
fn copy_rows(n: usize) -> Cost {
    let mut app = log(n);
    app.press(Mods::COMMAND + Key::Char('a'));
    time(app, |app, _| app.press(Mods::COMMAND + Key::Char('c')))
}

/// A drag that has come through so many labels, all built.
fn select_labels(n: usize) -> Cost {
    time(held_to_the_end(document(n)), move_pointer)
}

/// Select All and Escape among those.
fn select_all_labels(n: usize) -> Cost {
    time(document(n), select_all_or_none)
}

/// A drag that has come through one label of so many lines.
fn select_long_label(n: usize) -> Cost {
    let text: String = (0..n).map(|index| line(index) + "\n").collect();
    let app = still(move |ui| scroll().grow(1).show(ui, |ui| label(&text).selectable().show(ui)));
    time(held_to_the_end(app), move_pointer)
}
