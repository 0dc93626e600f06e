//! Soft hyphens, scripts without spaces, and tabs.

use tilepane::prelude::*;

use super::{assert_close, assert_same_glyphs, plain, sample};
use crate::support::{assert_fresh, window};

#[test]
fn a_line_that_breaks_at_a_soft_hyphen_ends_in_a_hyphen() {
    for (head, tail, width) in [("Kranken", "versicherung", 110), ("AT", "AVAV", 42), ("שלום", "עליכם", 50)]
    {
        for align in [TextAlign::Start, TextAlign::Center, TextAlign::End] {
            let style = |e: Element| e.width(width).text_align(align).ligatures(false);
            let (soft, hard) = (sample(&format!("{head}\u{ad}{tail}")), sample(&format!("{head}-\n{tail}")));
            assert_same_glyphs(&soft.glyphs(style), &hard.glyphs(style));
            let [soft, hard] = [soft.boxes(0..head.len() + 2, style), hard.boxes(0..head.len() + 1, style)];
            assert_close(soft[0].width(), hard[0].width());
        }
    }
}

#[test]
fn a_soft_hyphen_is_nothing_anywhere_else() {
    for text in
        ["A\u{ad}V\u{ad}A\u{ad}T\u{ad}o", "\u{ad}one\u{ad} two\u{ad}", "سل\u{ad}سلة", "one\u{ad}\ntwo"]
    {
        let without = sample(&text.replace('\u{ad}', ""));
        for spacing in [0, 2] {
            let style = |e: Element| e.letter_spacing(spacing);
            assert_same_glyphs(&sample(text).glyphs(style), &without.glyphs(style));
            assert_eq!(sample(text).size(style), without.size(style));
        }
    }
    assert_eq!(sample("one\u{ad} two").shapes(|e| e.width(35)), sample("onetwo").shapes(plain));
}

#[test]
fn the_hyphen_counts_in_a_lines_width_and_in_the_least_width() {
    let (text, needed) = (sample("a Kran\u{ad}ken\u{ad}haus"), sample("a Kranken-").width(plain));
    assert_eq!(text.lines(|e| e.width(needed.ceil()))[0], "a Kran\u{ad}ken\u{ad}");
    assert_eq!(text.lines(|e| e.width(needed.floor() - 1.0))[0], "a Kran\u{ad}");
    let mut app = window((), |(), ui| {
        row().width(10).show(ui, |ui| label("Kranken\u{ad}haus").name("Word").show(ui));
    });
    assert_eq!(app.get("Word").rect().size(), vec2(sample("Kranken-").size(plain).x, 40.0));
}

#[test]
fn the_hyphen_is_in_the_style_of_its_span() {
    let draw = |head: &str, tail: &str| {
        let view = |(): &mut (), ui: &mut Ui| {
            let head = span(head).bold().font_size(20).color(Color::RED).underline().background(Color::GRAY);
            rich_text().width(120).show(ui, |text| _ = text.add(head).add(tail));
        };
        window((), view).image()
    };
    assert!(draw("Kranken\u{ad}", "versicherung") == draw("Kranken-", "\nversicherung"));
}

#[cfg(feature = "dictionaries")]
#[test]
fn thai_lao_khmer_and_burmese_wrap_between_words() {
    for words in
        [["ภาษา", "ไทย", "เรียน"], ["ພາສາ", "ລາວ", "ຮຽນ"], ["ភាសា", "ខ្មែរ", "រៀន"], ["ကျောင်း", "သွား", "သည်"]]
    {
        let text = words.concat().repeat(4);
        let edges: Vec<usize> =
            (0..=12).map(|count| words.iter().cycle().take(count).map(|word| word.len()).sum()).collect();
        // The span starts and ends inside words.
        let colored =
            sample(&text[..edges[3] + 6]).red(&text[edges[3] + 6..edges[6] + 6]).then(&text[edges[6] + 6..]);
        for (text, width) in
            [(sample(&text), 100), (sample(&text), 113), (colored.clone(), 105), (colored, 130)]
        {
            let (lines, mut end) = (text.lines(|e| e.width(width)), 0);
            for line in &lines {
                end += line.len();
                assert!(edges.contains(&end) && lines.len() > 1, "{lines:?} in {width}");
            }
        }
    }
}

#[test]
fn an_edit_among_tabs_thai_or_soft_hyphens_shapes_only_what_is_near() {
    for part in ["name\tvalue\t", "ภาษาไทยเรียนง่าย ", "Kran\u{ad}ken\u{ad}haus "]
    {
        let mut app =
            window(part.repeat(200), |text, ui| _ = scroll().grow(1).show(ui, |ui| label(&text).show(ui)));
        for typed in ["wide", "\t", "ภาษา", "\u{ad}"] {
            app.stats();
            app.state_mut().insert_str(part.len() * 3, typed);
            let stats = app.stats();
            assert!(stats.texts_shaped == 0 && (1..250).contains(&stats.bytes_reshaped), "{part}: {stats:?}");
            assert_fresh(&mut app);
        }
    }
}
