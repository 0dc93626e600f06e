//! The code editor.

use tilepane::InputEvent;
use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::widgets::{CodeText, Document, Syntax, code_editor};

use crate::content::*;
use crate::measure::*;
use crate::steps::*;

cases! {
    code_key 100000, code_key_string 100000, code_key_coloured 100000, code_comment 100000,
    code_comment_coloured 100000, code_enter 100000, code_page 100000, code_wheel 100000, code_open 100000,
    code_find_key 100000, code_replace_all 10000, code_indent_all 10000, long_line_open 1000000,
    long_line_key 1000000, long_line_ends 1000000, long_line_wheel 1000000,
}

fn source(lines: usize) -> String {
    let word = |seed| prose(seed, 6).replace(' ', "_");
    let line = |i: usize| match i % 8 {
        0 => format!("fn {}({}: &str, count: usize) -> Option<usize> {{\n", word(i), word(i + 1)),
        1 => format!("    // {}\n", prose(i, 50)),
        2..=5 => format!("    let {} = {}(\"{}\", {i});\n", word(i), word(i - 1), prose(i, 12)),
        6 => "}\n".into(),
        _ => "\n".into(),
    };
    (0..lines).map(line).collect()
}

fn unfocused<T: CodeText>(text: T) -> Harness<'static, T> {
    app(text, |text, ui| _ = code_editor(text).highlighter(Syntax::named("rust")).grow(1).show(ui))
}

/// With its colours, and the caret at the start. Each step also waits for the new colours.
fn editor<T: CodeText>(text: T) -> Harness<'static, T> {
    let mut app = unfocused(text);
    app.press(Key::Tab);
    app
}

fn document(lines: usize) -> Harness<'static, Document> {
    editor(source(lines).into())
}

/// Leaves out the threads that colour and count, which no frame of a real window waits for.
fn time_frame<T>(
    app: Harness<'static, T>,
    mut before: impl FnMut(&mut Harness<'static, T>),
    mut step: impl FnMut(&mut Harness<'static, T>),
) -> Cost {
    time_on_thread(app, |app, _| before(app), |app, _| step(app))
}

/// Lines. A key in line 1,002.
fn code_key(n: usize) -> Cost {
    let mut app = document(n);
    app.state_mut().go_to(1002, 9);
    app.state();
    time_frame(app, |_| (), |app| app.type_text("x"))
}

/// Lines in a `String`. A key at the start, so that all the rest moves.
fn code_key_string(n: usize) -> Cost {
    time_frame(editor(source(n)), |_| (), |app| app.type_text("x"))
}

/// Lines. A key, with the highlighter's time.
fn code_key_coloured(n: usize) -> Cost {
    time(document(n), key)
}

fn start_comment(app: &mut Harness<Document>) {
    app.press(Key::Backspace);
    app.press(Key::Backspace);
    app.type_text("/");
}

/// Lines. The `*` of a `/*` on the first line, to the frame in which all that is in view is a comment.
fn code_comment(n: usize) -> Cost {
    time_frame(document(n), start_comment, |app| app.type_text("*"))
}

/// The same, with the highlighter's time.
fn code_comment_coloured(n: usize) -> Cost {
    time_after(document(n), |app, _| start_comment(app), |app, _| app.type_text("*"))
}

/// Lines. Enter near the top, which moves and renumbers the rest of the view.
fn code_enter(n: usize) -> Cost {
    time_frame(document(n), |_| (), |app| app.press(Key::Enter))
}

/// Lines. Page Down.
fn code_page(n: usize) -> Cost {
    time_frame(document(n), |_| (), |app| app.press(Key::PageDown))
}

/// Lines.
fn code_wheel(n: usize) -> Cost {
    time(document(n), wheel)
}

/// Lines in a `String`, to the first frame.
fn code_open(n: usize) -> Cost {
    time_first(app(source(n), |text, ui| _ = code_editor(text).grow(1).show(ui)))
}

/// Lines. A key in the find bar, for text that is nowhere.
fn code_find_key(n: usize) -> Cost {
    let mut app = document(n);
    app.press(Mods::COMMAND + Key::Char('f'));
    app.type_text("let q");
    time_frame(app, |_| (), |app| app.type_text("q"))
}

/// Lines, of which half have a match.
fn code_replace_all(n: usize) -> Cost {
    let mut app = document(n);
    app.state_mut().set_search("let");
    time_frame(app, |app| app.state_mut().undo(), |app| _ = app.state_mut().replace_all("const"))
}

/// Lines, all selected. Tab.
fn code_indent_all(n: usize) -> Cost {
    let mut app = document(n);
    app.state_mut().select(..);
    time_frame(app, |app| app.state_mut().undo(), |app| app.press(Key::Tab))
}

/// Bytes in one line of a `String`, to the first frame.
fn long_line_open(n: usize) -> Cost {
    time_first(unfocused(prose(0, n)).awaits_loads(false))
}

/// Bytes in one line. A key at its end.
fn long_line_key(n: usize) -> Cost {
    let mut app = editor(Document::from(prose(0, n)));
    app.press(Key::End);
    time(app, key)
}

/// Bytes in one line. End and Home.
fn long_line_ends(n: usize) -> Cost {
    time(editor(Document::from(prose(0, n))), |app, i| app.press([Key::End, Key::Home][i % 2]))
}

/// Bytes in a hundred lines, which are scrolled sideways.
fn long_line_wheel(n: usize) -> Cost {
    let text: String = (0..100).map(|i| prose(i, n / 100) + "\n").collect();
    time(editor(Document::from(text)).awaits_loads(false), |app, _| {
        app.send([InputEvent::PointerMoved(vec2(700.0, 400.0)), InputEvent::Wheel(vec2(60.0, 0.0))]);
    })
}
