//! Scripts without spaces, soft hyphens, tabs, ellipses and spans that cut words.

use tilepane::prelude::*;

use crate::content::*;
use crate::measure::*;
use crate::steps::*;

cases! {
    thai_first 20000, thai_append 20000, han_word_key 100000, hyphens_first 20000, hyphens_resize 20000,
    tabs_edit 20000, middle_resize 40, letters_first 1000,
}

/// Phrases of about six words, with a space after each.
fn thai(bytes: usize) -> String {
    const WORDS: [&str; 8] = ["ภาษา", "ไทย", "เรียน", "ที่", "โรงเรียน", "ทุกวัน", "และ", "ประเทศ"];
    let words = (0..bytes / 12)
        .flat_map(|i| [WORDS[noise(i) % 8], if noise(i + 9).is_multiple_of(6) { " " } else { "" }]);
    words.collect()
}

fn hyphenated(bytes: usize) -> String {
    prose(0, bytes).replace('e', "e\u{ad}").replace('a', "a\u{ad}")
}

fn page(ui: &mut Ui, text: &str) {
    scroll().grow(1).show(ui, |ui| label(text).show(ui));
}

/// Bytes in one label.
fn thai_first(n: usize) -> Cost {
    let text = thai(n);
    time_first(still(|ui| page(ui, &text)))
}

/// Bytes in one label, which gains two characters.
fn thai_append(n: usize) -> Cost {
    let text = thai(2 * n + 6000);
    time(framed(|frame, ui| page(ui, &text[..text.floor_char_boundary(n + frame % 1000 * 6)])), next_frame)
}

/// Bytes of Chinese in a text area. Ctrl+Right.
fn han_word_key(n: usize) -> Cost {
    let text = ("我们喜欢学习中文，也喜欢阅读历史。".repeat(6) + "\n").repeat(n / 300);
    let mut area = focused(app(text, |text, ui| _ = text_area(text).grow(1).show(ui)));
    area.press(Mods::COMMAND + Key::Home);
    time(area, |app, _| app.press(Mods::CTRL + Key::Right))
}

/// Bytes in one label.
fn hyphens_first(n: usize) -> Cost {
    let text = hyphenated(n);
    time_first(still(|ui| page(ui, &text)))
}

/// Bytes in one label.
fn hyphens_resize(n: usize) -> Cost {
    let text = hyphenated(n);
    time(still(|ui| page(ui, &text)), narrow)
}

/// Bytes in one paragraph with a tab after each word. A letter comes and goes near its start.
fn tabs_edit(n: usize) -> Cost {
    let plain = prose(0, n).replace(' ', "\t");
    let texts = [format!("{}x{}", &plain[..50], &plain[50..]), plain];
    time(framed(|frame, ui| page(ui, &texts[frame % 2])), next_frame)
}

/// Labels of 400 bytes, each with an ellipsis in its middle.
fn middle_resize(n: usize) -> Cost {
    let texts: Vec<_> = (0..n).map(|i| prose(i, 400)).collect();
    let rows =
        |ui: &mut Ui| texts.iter().for_each(|text| _ = label(text).ellipsis_at(EllipsisAt::Middle).show(ui));
    time(still(|ui| scroll().grow(1).show(ui, rows)), narrow)
}

/// Letters, each in a colour of its own.
fn letters_first(n: usize) -> Cost {
    let letters = prose(0, n);
    time_first(still(|ui| {
        rich_text().show(ui, |text| {
            letters.chars().enumerate().for_each(|(i, c)| _ = text.add(span(c).color(hue(i))))
        })
    }))
}
