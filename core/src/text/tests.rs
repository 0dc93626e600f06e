//! The short cuts of shaping give what the long way does.

use std::ops::Range;
use std::sync::Arc;

use cosmic_text::fontdb::Database;
use fastrand::Rng;
use glam::Vec2;

use super::font::{Font, Piece, ShapedGlyph, Wanted};
use super::words::{shape_in_any_font, sort_by_grapheme};
use super::{
    FontFeature, FontFeatures, Fonts, InlineBox, Language, MONOSPACE, SpanStyle, TextBlock, TextChange,
    TextDirection, TextSpan, TextStyle, bundled,
};
use crate::Color;
use crate::geometry::Rect;

#[test]
fn the_bundled_fonts_are_as_described() {
    for (name, faces) in bundled::families() {
        for described in faces {
            let mut database = Database::new();
            let ids = database.load_font_source(described.source.clone());
            let [parsed, described] = [database.face(ids[0]).unwrap(), &described]
                .map(|face| (&face.families, face.style, face.weight, face.stretch, face.monospaced));
            assert!(parsed == described && ids.len() == 1, "{name}: {parsed:?}");
        }
    }
    for face in &Fonts::bundled().lock().families.faces {
        assert!((' '..='~').all(|character| face.has(character)) && !face.has_colors());
    }
}

fn wanted(family: u32, weight: u16, italic: bool) -> Wanted {
    let features = FontFeatures::default();
    Wanted { family, weight, italic, ligatures: true, tabular_digits: false, features, language: None }
}

fn features(tags: &[(&str, u32)]) -> FontFeatures {
    tags.iter()
        .fold(FontFeatures::default(), |all, &(tag, value)| all.with(FontFeature::new(tag, value).unwrap()))
}

#[test]
fn a_word_has_the_glyphs_and_positions_that_cosmic_text_gives_it() {
    let (fonts, mut rng) = (Fonts::bundled(), Rng::with_seed(1));
    let store = &mut *fonts.lock();
    let alphabets: [Vec<char>; 4] = [
        ('!'..='~').collect(),
        "0123456789.,:-x".chars().collect(),
        "<=>-!|/*:.#fi".chars().collect(),
        "AVToéŁяΩ\u{301}\u{323}".chars().collect(),
    ];
    for round in 0..6000 {
        let alphabet = &alphabets[round % 4];
        let text: String = (0..rng.usize(1..9)).map(|_| alphabet[rng.usize(..alphabet.len())]).collect();
        let font = Wanted {
            ligatures: rng.u8(..4) > 0,
            tabular_digits: rng.u8(..4) == 0,
            ..wanted(rng.u32(..2), [400, 550, 700][rng.usize(..3)], rng.u8(..4) == 0)
        };
        // cosmic-text's older shaper looks for the ligatures of signs from the right, in a right-to-left word.
        let right_to_left = rng.u8(..8) == 0 && text.contains(char::is_alphabetic);
        let piece = Piece::alone(&text, right_to_left);
        let mut expected = shape_in_any_font(&mut store.families, piece, font, font.weight);
        sort_by_grapheme(&text, &mut expected);
        let shaped = store.words.shape(&mut store.families, piece, font);
        // The two shapers round the anchors of stacked accents differently, by a unit of the font.
        let are_alike = |a: &ShapedGlyph, b: &ShapedGlyph| {
            let slack = if text.is_ascii() { 0.0 } else { 0.005 };
            (a.id, a.start, a.advance) == (b.id, b.start, b.advance) && a.offset.abs_diff_eq(b.offset, slack)
        };
        let is_same =
            shaped.len() == expected.len() && shaped.iter().zip(&expected).all(|(a, b)| are_alike(a, b));
        assert!(is_same, "{text:?}: {shaped:?} for {expected:?}");
    }
}

#[test]
fn a_word_that_is_only_kerned_skips_the_shaper_and_comes_out_the_same() {
    let (fonts, mut rng, mut buffer) = (Fonts::bundled(), Rng::with_seed(2), harfrust::Buffer::new());
    let families = &mut fonts.lock().families;
    let alphabets = [
        ('!'..='~').collect(),
        "0123456789.,".to_owned(),
        "AVToyfi-:x1(".to_owned(),
        "<=>-!|/*:.#w".to_owned(),
    ];
    let [inter, mono] = [0, 1].map(|family| wanted(family, 400, false));
    // Each with the least number of words of the first two alphabets that skip it.
    for (wanted, least) in [
        (inter, [1000, 7000]),
        (wanted(0, 700, true), [1000, 7000]),
        (mono, [6000, 6000]),
        (wanted(1, 600, true), [6000, 6000]),
        (Wanted { ligatures: false, ..mono }, [7500, 7500]),
        (Wanted { ligatures: false, ..inter }, [1000, 7000]),
        (Wanted { tabular_digits: true, ..inter }, [1000, 7000]),
        (Wanted { language: Language::new("tr"), ..mono }, [5000, 6000]),
        (
            Wanted { features: features(&[("zero", 1), ("ss01", 1), ("cv11", 1), ("kern", 0)]), ..inter },
            [1000, 7000],
        ),
        (
            Wanted { features: features(&[("frac", 1), ("dlig", 1), ("case", 1), ("aalt", 2)]), ..inter },
            [0, 0],
        ),
        (Wanted { features: features(&[("zero", 1), ("ss02", 1), ("cv04", 1)]), ..mono }, [5000, 6000]),
    ] {
        let (mut font, family) =
            (Font::new(families, wanted).unwrap(), (wanted.family, wanted.all_features()));
        let recalled = alphabets.each_ref().map(|alphabet| {
            let mut is_recalled = |_: &usize| {
                let word: String = (0..rng.usize(1..7))
                    .map(|_| char::from(alphabet.as_bytes()[rng.usize(..alphabet.len())]))
                    .collect();
                let (mut recalled, mut shaped) = (Vec::new(), Vec::new());
                let is_recalled = font.recall(&word, &mut recalled).is_some();
                font.shape(Piece::alone(&word, false), &mut buffer, &mut shaped).unwrap();
                assert!(!is_recalled || recalled == shaped, "{word:?} in family {family:?}");
                is_recalled
            };
            (0..8000).filter(&mut is_recalled).count()
        });
        assert!(recalled[0] >= least[0] && recalled[1] >= least[1], "{recalled:?} in family {family:?}");
    }
}

fn arrange(block: &mut TextBlock, style: &TextStyle, width: f32, fonts: &Fonts) {
    block.shape(style, fonts);
    block.arrange(Rect::new(Vec2::ZERO, Vec2::splat(width)), 0.0);
}

fn words(rng: &mut Rng, count: usize, is_awkward: bool) -> String {
    const PLAIN: [&str; 12] = [
        "office ",
        "AVA ",
        "a ",
        "12.5 ",
        "x->y ",
        "well-",
        "(",
        ") ",
        "  ",
        "To",
        "слово ",
        "incomprehensible ",
    ];
    const AWKWARD: [&str; 24] = [
        "\n",
        "\r",
        "\r\n",
        "\u{2028}",
        "\u{301}",
        "\u{200d}",
        "\u{200b}",
        "字",
        "。",
        "🇸",
        "한",
        "\u{1100}",
        "\t",
        "שלום ",
        "\u{202e}",
        "\u{a0}",
        "\u{ad}",
        "A\u{ad}V",
        "ภาษา",
        "ไทยที่ ",
        "ា",
        "\u{fffc}",
        "\t\t",
        "ᠮᠣ",
    ];
    let mut word = || match is_awkward && rng.u8(..8) == 0 {
        true => AWKWARD[rng.usize(..AWKWARD.len())],
        false => PLAIN[rng.usize(..PLAIN.len())],
    };
    (0..count).map(|_| word()).collect()
}

/// Replaces some bytes, and moves the spans with their text. The new bytes may get one of their own.
fn edit(rng: &mut Rng, text: &mut String, spans: &mut Vec<TextSpan>, is_awkward: bool) {
    let start = [0, text.len(), text.floor_char_boundary(rng.usize(..=text.len()))][rng.usize(..8).min(2)];
    let (end, count) = (text.floor_char_boundary(start + rng.usize(..12)), rng.usize(..4));
    let new = words(rng, count, is_awkward);
    text.replace_range(start..end, &new);
    let moved = |at: usize| if at <= start { at } else { at.max(end) - end + start + new.len() };
    spans.iter_mut().for_each(|span| span.range = moved(span.range.start)..moved(span.range.end));
    if rng.u8(..4) == 0 {
        let range = start..start + new.len();
        let overlaps = |other: &Range<usize>| other.start < range.end && range.start < other.end;
        spans.retain(|span| !(span.range.is_empty() || overlaps(&span.range)));
        let style = [
            SpanStyle { weight: Some(700), ..SpanStyle::default() },
            SpanStyle { size: Some(21.0), ..SpanStyle::default() },
            SpanStyle { family: Some(MONOSPACE), ..SpanStyle::default() },
            SpanStyle { underline: true, ..SpanStyle::default() },
            SpanStyle { letter_spacing: Some(1.5), tabular_digits: Some(true), ..SpanStyle::default() },
            SpanStyle { isolate: Some(TextDirection::Auto), ..SpanStyle::default() },
            SpanStyle { isolate: is_awkward.then_some(TextDirection::RightToLeft), ..SpanStyle::default() },
            SpanStyle {
                inline_box: Some(InlineBox { width: 31.5, height: 30.0, baseline: 24.0 }),
                ..SpanStyle::default()
            },
        ][rng.usize(..8)];
        spans.insert(spans.partition_point(|span| span.range.end <= start), TextSpan { range, style });
    }
}

#[test]
fn an_edited_text_equals_one_that_is_shaped_anew() {
    let (fonts, mut kept) = (Fonts::bundled(), 0);
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let family = (seed % 4 == 1).then_some(MONOSPACE);
        let style =
            TextStyle { family, wrap: seed % 5 > 0, right_to_left: seed % 7 == 0, ..TextStyle::default() };
        let (mut text, mut spans, mut block) =
            (words(&mut rng, 120, seed % 3 == 0), Vec::new(), TextBlock::default());
        for step in 0..40 {
            for _ in 0..rng.usize(1..3) {
                edit(&mut rng, &mut text, &mut spans, seed % 3 < 2);
                kept += usize::from(matches!(block.set(&text, &spans, false), TextChange::Glyphs(1..)));
            }
            let (width, mut fresh) = (150.0 + (step / 8 * 9) as f32, TextBlock::default());
            fresh.set(&text, &spans, false);
            let [edited, fresh] = [&mut block, &mut fresh].map(|block| {
                arrange(block, &style, width, &fonts);
                let shaped = block.shaped_for(&style).unwrap();
                let sizes =
                    [0.0, width, f32::INFINITY].map(|at| (shaped.fit_width(at), shaped.height_at(at)));
                (shaped.clusters(), sizes, block.runs(false).collect::<Vec<_>>(), block.boxes(0..text.len()))
            });
            assert!(edited == fresh, "seed {seed}, step {step}: {text:?}");
        }
    }
    assert!(kept > 1500, "only {kept} edits kept any shaping");
}

#[test]
fn an_edit_keeps_the_glyphs_of_other_lines_and_a_colour_keeps_all() {
    let (fonts, style, mut block) = (Fonts::bundled(), TextStyle::default(), TextBlock::default());
    let mut text = "Some words in a line that wraps once.\n".repeat(100);
    let mut spans = [TextSpan { range: 0..4, style: SpanStyle::default() }];
    let mut show = |text: &str, spans: &[TextSpan]| {
        let change = block.set(text, spans, false);
        arrange(&mut block, &style, 200.0, &fonts);
        (change, block.runs(false).map(|(_, run)| run).collect::<Vec<_>>())
    };
    let count_new =
        |old: &[Arc<_>], new: &[Arc<_>]| old.iter().zip(new).filter(|(a, b)| !Arc::ptr_eq(a, b)).count();
    let (_, first) = show(&text, &spans);
    text.insert(1905, 'x');
    let (change, second) = show(&text, &spans);
    assert!(matches!(change, TextChange::Glyphs(1..40)) && (1..4).contains(&count_new(&first, &second)));
    spans[0].style.color = Some(Color::RED);
    let (change, third) = show(&text, &spans);
    assert!(change == TextChange::Paint && third.len() == 201 && count_new(&second, &third) == 0);
}

#[test]
fn a_text_is_shaped_and_broken_only_when_something_asks() {
    let (fonts, style, mut block) = (Fonts::bundled(), TextStyle::default(), TextBlock::default());
    block.set("Some words that wrap", &[], false);
    arrange(&mut block, &style, 60.0, &fonts);
    let shaped = block.shaped_for(&style).unwrap();
    assert!(shaped.first_baseline(60.0) > 0.0 && shaped.clusters.get().is_none());
    assert!(shaped.height_at(60.0) == 80.0 && shaped.lines.get().is_none());
    assert!(block.height() == 80.0 && shaped.lines().iter().all(|line| line.runs.get().is_none()));
    assert_eq!(block.runs(false).count(), 4);
}

#[test]
fn a_text_that_may_need_an_installed_font_is_shaped_before_anything_asks() {
    let (fonts, style) = (Fonts::with_installed(|| ()), TextStyle::default());
    let are_shaped = ["Word", "字"].map(|text| {
        let mut block = TextBlock::default();
        block.set(text, &[], false);
        arrange(&mut block, &style, 60.0, &fonts);
        block.shaped_for(&style).unwrap().clusters.get().is_some()
    });
    assert_eq!(are_shaped, [false, true]);
}
