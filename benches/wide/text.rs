//! Editing, and long or rich text.

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::content::*;
use crate::measure::*;
use crate::steps::*;

cases! {
    long_line_area 100000, long_line_input 100000, paragraph_key 1500, paragraph_keys 1500, paste_area 100000,
    paste_input 100000, area_resize 100000, area_page 100000, area_select_all 100000, rich_first 1000,
    rich_append 1000, rich_link_hover 100, log_list 1000, log_area 1000,
    long_label 20000,
}

fn area(text: String) -> Harness<'static, String> {
    focused(app(text, |text, ui| _ = text_area(text).grow(1).show(ui)))
}

fn input(text: String) -> Harness<'static, String> {
    focused(app(text, |text, ui| _ = text_input(text).show(ui)))
}

/// Bytes in one line. A key near its start.
fn long_line_area(n: usize) -> Cost {
    time(area(prose(0, n)), key)
}

/// Bytes. A key near the start.
fn long_line_input(n: usize) -> Cost {
    time(input(prose(0, n)), key)
}

/// Bytes in one paragraph, which is below the 16 KB at which one is cut.
fn paragraph_key(n: usize) -> Cost {
    time(area(prose(0, n)), key)
}

/// Keys that are sent at once into one paragraph.
fn paragraph_keys(n: usize) -> Cost {
    let typed = prose(0, n);
    time_after(area(String::new()), |app, _| app.state_mut().clear(), |app, _| app.type_text(&typed))
}

fn paste(mut app: Harness<'static, String>, text: &str) -> Cost {
    app.set_clipboard(text);
    time_after(app, |app, _| app.state_mut().clear(), |app, _| app.press(Mods::COMMAND + Key::Char('v')))
}

/// Bytes.
fn paste_area(n: usize) -> Cost {
    paste(area(String::new()), &lines(n))
}

/// Bytes.
fn paste_input(n: usize) -> Cost {
    paste(input(String::new()), &lines(n))
}

/// Bytes.
fn area_resize(n: usize) -> Cost {
    time(area(lines(n)), narrow)
}

/// Bytes. Page Down.
fn area_page(n: usize) -> Cost {
    time(area(lines(n)), |app, _| app.press(Key::PageDown))
}

/// Bytes.
fn area_select_all(n: usize) -> Cost {
    time_after(
        area(lines(n)),
        |app, _| app.press(Key::Left),
        |app, _| app.press(Mods::COMMAND + Key::Char('a')),
    )
}

fn article(ui: &mut Ui, words: &[String]) {
    scroll().grow(1).show(ui, |ui| {
        rich_text().show(ui, |text| {
            for (i, word) in words.iter().enumerate() {
                text.add(if i % 2 == 0 { span(word).bold() } else { span(word) });
            }
        })
    });
}

/// Spans of 20 bytes.
fn rich_first(n: usize) -> Cost {
    let words: Vec<_> = (0..n).map(|i| prose(i, 20)).collect();
    time_first(still(|ui| article(ui, &words)))
}

/// Spans of 20 bytes. One is added.
fn rich_append(n: usize) -> Cost {
    let words: Vec<_> = (0..n + 1000).map(|i| prose(i, 20)).collect();
    time(framed(|frame, ui| article(ui, &words[..n + frame % 1000])), next_frame)
}

/// Links in one text. The pointer goes on to one and off.
fn rich_link_hover(n: usize) -> Cost {
    let view = |ui: &mut Ui| {
        rich_text().show(ui, |text| (0..n).for_each(|i| _ = (text.link("a link"), text.add(prose(i, 60)))))
    };
    time(still(view), |app, i| app.move_pointer([10, 120][i % 2], 10))
}

/// Lines that each frame appends to a list that follows its end.
fn log_list(n: usize) -> Cost {
    time(
        framed(|frame, ui| {
            list(frame * n).stick_to_end().grow(1).monospace().show(ui, |ui, i| label(prose(i, 100)).show(ui))
        }),
        next_frame,
    )
}

/// Lines that each frame appends to a read-only text area of 1 MB.
fn log_area(n: usize) -> Cost {
    let (start, more) = (lines(1_000_000), lines(n * 80));
    let app = app(start.clone(), |text, ui| _ = text_area(text).read_only(true).grow(1).show(ui));
    time_after(app, |app, _| app.state_mut().truncate(start.len()), |app, _| app.state_mut().push_str(&more))
}

/// Bytes in one label, which gains a word.
fn long_label(n: usize) -> Cost {
    let text = prose(0, n + 6000);
    let view = |frame: usize, ui: &mut Ui| {
        scroll().grow(1).show(ui, |ui| label(&text[..n + frame % 1000 * 6]).show(ui));
    };
    time(framed(view), next_frame)
}
