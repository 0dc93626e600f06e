//! What happens where spans meet: ligatures, kerning, joins, isolates and inline boxes.

use tilepane::prelude::*;
use tilepane::text::{InlineBox, TextBlock, TextDirection};

use super::{Sample, assert_close, assert_same_glyphs, plain, sample};
use crate::support::{assert_fresh, window};

#[test]
fn no_ligature_takes_a_spans_colour() {
    for (left, right, family) in
        [("-", ">", "Inter"), ("<", "=", "JetBrains Mono"), ("f", "i", "DejaVu Sans"), ("ل", "ا", "Inter")]
    {
        let view = |(): &mut (), ui: &mut Ui| {
            rich_text().font_size(40).font_family(family).ligatures(true).show(ui, |text| {
                text.add(span(left).color(Color::hex(0xff0000))).add(span(right).color(Color::hex(0x0000ff)));
            });
        };
        let image = super::with_fonts(window((), view)).image();
        let has = |own: usize| image.pixels().any(|pixel| pixel[own] > 200 && pixel[2 - own] < 100);
        assert!(has(0) && has(2), "{left}{right}");
    }
}

#[test]
fn a_ligature_inside_a_span_stays() {
    let code = |e: Element| e.monospace().ligatures(true);
    assert_same_glyphs(&sample("a").red("->").then("b").glyphs(code), &sample("a->b").glyphs(code));
}

#[test]
fn a_colour_moves_no_letter() {
    for parts in [
        ["A", "V", "A"],
        ["T", "o", "wn."],
        ["x ", "Ta", "T"],
        ["س", "ل", "سلة"],
        ["بَ", "يْ", "ت"],
        ["ש", "ל", "ום"],
    ] {
        let style = |e: Element| e.font_size(40);
        let colored = sample(parts[0]).red(parts[1]).then(parts[2]);
        assert_same_glyphs(&colored.glyphs(style), &sample(&parts.concat()).glyphs(style));
    }
}

#[test]
fn arabic_joins_across_a_change_of_size_but_not_into_an_isolate() {
    let larger = sample("س").span("ل", |style| style.size = Some(30.0)).then("م");
    assert_eq!(larger.shapes(plain), sample("سلم").shapes(plain));
    assert_eq!(isolated(sample("س"), "م").shapes(plain), sample("س م").shapes(plain));
}

#[test]
fn colours_that_swap_inside_a_word_only_repaint() {
    let mut app = window([Color::RED, Color::BLUE], |[a, b], ui| {
        rich_text().show(ui, |text| _ = text.add(span("a-").color(*a)).add(span(">b").color(*b)));
    });
    let before = app.image();
    app.state_mut().reverse();
    let stats = app.stats();
    assert_eq!((stats.texts_shaped, stats.bytes_reshaped, stats.nodes_laid_out), (0, 0, 0));
    assert!(app.image() != before);
    assert_fresh(&mut app);
}

fn isolated(before: Sample, text: &str) -> Sample {
    before.span(text, |style| style.isolate = Some(TextDirection::Auto))
}

/// Some of a text's parts, from left to right.
fn order<const N: usize>(
    sample: &Sample,
    mut parts: [&'static str; N],
    style: fn(Element) -> Element,
) -> [&'static str; N] {
    let left = |part: &&str| {
        let at = sample.text.find(part).unwrap();
        sample.boxes(at..at + part.len(), style)[0].min.x as i32
    };
    parts.sort_by_cached_key(left);
    parts
}

#[test]
fn an_isolated_name_keeps_its_neighbours_in_order_and_the_paragraph_as_it_is() {
    let (parts, wide) = (["דנה", "3", "posts"], |e: Element| e.width(300));
    assert_eq!(order(&sample("דנה: 3 posts"), parts, wide), ["posts", "3", "דנה"]);
    assert_eq!(order(&sample("By דנה: 3 posts"), parts, wide), ["3", "דנה", "posts"]);
    for before in ["", "By "] {
        let line = isolated(sample(before), "דנה").then(": 3 posts");
        assert_eq!(order(&line, parts, wide), parts);
        assert_eq!(order(&line, parts, |e| e.right_to_left(true)), parts);
        assert!(line.boxes(0..2, wide)[0].min.x < 30.0);
        let controls = sample(&format!("{before}\u{2068}דנה\u{2069}: 3 posts"));
        assert_same_glyphs(&line.glyphs(wide), &controls.glyphs(wide));
    }
}

#[test]
fn isolates_that_touch_are_each_ordered_by_themselves() {
    for between in ["", ", "] {
        let names = isolated(isolated(sample("To "), "דנה").then(between), "יוסי");
        assert_eq!(order(&names, ["דנה", "יוסי"], plain), ["דנה", "יוסי"]);
        assert_eq!(order(&names, ["ד", "ה"], plain), ["ה", "ד"]);
        let names = isolated(isolated(sample("אל "), "Ann").then(between), "Bob");
        assert_eq!(order(&names, ["Ann", "Bob"], plain), ["Bob", "Ann"]);
    }
}

#[test]
fn a_spans_direction_can_be_given() {
    let given =
        |text, direction| sample("Say ").span(text, |style| style.isolate = Some(direction)).then(" now");
    assert_eq!(
        order(&given("C++", TextDirection::RightToLeft), ["C", "++", "now"], plain),
        ["++", "C", "now"]
    );
    assert_eq!(order(&given("כן!", TextDirection::LeftToRight), ["כן", "!"], plain), ["כן", "!"]);
    assert_eq!(order(&given("כן!", TextDirection::Auto), ["כן", "!"], plain), ["!", "כן"]);
    let draw = |part: fn() -> tilepane::widgets::Span| {
        super::with_fonts(window((), |(), ui| {
            _ = rich_text().show(ui, |text| _ = text.add("A ").add(part()))
        }))
        .image()
    };
    let automatic = draw(|| span("כן!").isolated());
    assert!(automatic == draw(|| span("כן!").right_to_left(true)) && automatic != draw(|| span("כן!")));
}

fn with_box(before: &str, [width, height, baseline]: [f32; 3], after: &str) -> Sample {
    sample(before)
        .span("\u{fffc}", |style| style.inline_box = Some(InlineBox { width, height, baseline }))
        .then(after)
}

#[test]
fn an_inline_box_takes_its_room_and_its_line_grows_to_hold_it() {
    for size in [[30.0, 10.0, 10.0], [12.5, 40.0, 40.0], [30.0, 50.0, 5.0], [30.0, 41.5, 25.0]] {
        let text = with_box("a ", size, " b");
        let (boxes, whole) = text.read(plain, |block: &TextBlock| block.boxes(2..5));
        let (rect, baseline) = boxes[0];
        assert_close(rect.width(), size[0]);
        assert_close(rect.min.x, sample("a ").width(plain));
        let top = baseline - size[2];
        assert!(top > -0.1 && top + size[1] < whole.y + 0.1 && whole.y.fract() == 0.0, "{size:?}");
        assert!(whole.y <= (size[1] + 12.0).max(20.0));
        assert_eq!(text.shapes(plain), sample("ab").shapes(plain));
    }
    assert_eq!(with_box("a", [f32::NAN, f32::INFINITY, 0.0], "b").size(plain).y, 20.0);
}

#[test]
fn an_inline_box_wraps_as_a_word_and_is_ordered_as_a_sign() {
    let text = with_box("one", [50.0, 30.0, 30.0], "two");
    assert_eq!(text.lines(|e| e.width(60)), ["one", "\u{fffc}", "two"]);
    assert_eq!(text.size(|e| e.width(60)).y, text.size(plain).y + 40.0);
    let hebrew = with_box("אחד ", [20.0, 10.0, 10.0], " שני");
    assert_eq!(order(&hebrew, ["אחד", "\u{fffc}", "שני"], plain), ["שני", "\u{fffc}", "אחד"]);
}
