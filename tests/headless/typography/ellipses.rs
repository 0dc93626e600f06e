//! An ellipsis at the start or in the middle.

use tilepane::prelude::*;
use tilepane::text::{Caret, TextBlock};

use super::{assert_close, assert_same_glyphs, plain, sample};
use crate::support::window;

/// Room for this many characters of the monospace font.
fn columns(count: i32, place: EllipsisAt) -> impl Fn(Element) -> Element {
    move |e| e.monospace().font_size(10).width(count * 6).ellipsis_at(place)
}

#[test]
fn the_part_that_is_named_gives_way() {
    use EllipsisAt::*;
    for (text, count, place, shown) in [
        ("abcdefghijkl", 6, Start, "…hijkl"),
        ("abcdefghijkl", 6, Middle, "ab…jkl"),
        ("abcdefghijkl", 7, Middle, "abc…jkl"),
        ("abcdefghijkl", 6, End, "abcde…"),
        ("abcdefghijkl", 12, Middle, "abcdefghijkl"),
        ("abcdefghijkl", 1, Middle, "…"),
        ("abcdefg ijkl  ", 6, Start, "…ijkl"),
        ("e\u{301}e\u{301}e\u{301}abcdo\u{308}o\u{308}", 5, Middle, "e\u{301}e\u{301}…o\u{308}o\u{308}"),
        ("abc\ndef", 6, Start, "abc…"),
    ] {
        let expected = sample(shown).glyphs(|e| e.monospace().font_size(10));
        assert_same_glyphs(&sample(text).glyphs(columns(count, place)), &expected);
    }
}

#[test]
fn only_the_last_of_several_lines_is_shortened() {
    let glyphs = sample("one two three four.txt").glyphs(|e| columns(8, EllipsisAt::Middle)(e).max_lines(2));
    assert_same_glyphs(&glyphs, &sample("one two\nthr….txt").glyphs(|e| e.monospace().font_size(10)));
}

#[test]
fn it_fits_at_every_width_in_either_direction() {
    let ellipsis = sample("…").shapes(plain).remove(0);
    for (text, is_right_to_left) in
        [("👩‍💻 annual report, final 2.pdf", false), ("דוח שנתי סופי ומלא של החברה", true)]
    {
        let whole = sample(text).shapes(plain);
        for (width, place) in
            (60..150).step_by(17).flat_map(|w| [(w, EllipsisAt::Start), (w, EllipsisAt::Middle)])
        {
            let style = |e: Element| e.width(width).ellipsis_at(place);
            let (shown, covered) = (sample(text).shapes(style), sample(text).boxes(0..text.len(), style));
            let (left, right) = shown.split_at(shown.iter().position(|id| *id == ellipsis).unwrap());
            assert!(whole.starts_with(left) && whole.ends_with(&right[1..]), "{text} in {width}");
            let starts = if is_right_to_left { right.len() == 1 } else { left.is_empty() };
            assert_eq!(starts, place == EllipsisAt::Start);
            assert!(
                covered.len() == 1 && (width as f32 - 20.0..width as f32 + 0.1).contains(&covered[0].width())
            );
        }
    }
}

#[test]
fn carets_and_boxes_are_where_the_characters_show() {
    let (text, style) = (sample("abc").red("def").then("ghijkl"), columns(7, EllipsisAt::Middle));
    assert!(text.boxes(3..6, &style).is_empty());
    assert_close(text.boxes(9..12, &style)[0].min.x, 24.0);
    assert_close(text.boxes(2..10, &style)[0].width(), 18.0);
    let carets = |block: &TextBlock| {
        let lefts = [0, 3, 4, 9, 12].map(|at| block.caret_box(Caret::before(at)).min.x.round());
        (lefts, [7.0, 31.0, 99.0].map(|x| block.caret_at(vec2(x, 5.0)).offset))
    };
    assert_eq!(text.read(&style, carets).0, ([0.0, 18.0, 18.0, 24.0, 42.0], [1, 10, 12]));
}

#[test]
fn a_tables_cells_inherit_the_place_and_keep_their_whole_names() {
    const PATH: &str = "/home/ann/projects/reports/2024/summary.txt";
    let draw = |place| {
        let mut app = window((), move |(), ui| {
            let files = table(1, [Column::new("Path").width(120)]).ellipsis_at(place);
            files.grow(1).show(ui, |ui, row| row.text(ui, PATH));
        });
        assert!(app.dump().contains(PATH));
        app.image()
    };
    let [start, middle, end] = [EllipsisAt::Start, EllipsisAt::Middle, EllipsisAt::End].map(draw);
    assert!(start != middle && middle != end && start != end);
}
