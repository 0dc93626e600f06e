//! Ligatures, digits, other features, letter spacing and languages.

use image::RgbaImage;
use tilepane::prelude::*;
use tilepane::testing::Harness;

use super::{assert_close, assert_same_glyphs, plain, sample};
use crate::support::{assert_calm, sketch, window};

/// Whether a text's glyphs differ from those that its characters have by themselves.
fn is_joined(text: &str, style: impl Fn(Element) -> Element) -> bool {
    let apart: String = text.chars().flat_map(|c| [c, '\n']).collect();
    sample(text).shapes(&style) != sample(&apart).shapes(&style)
}

#[test]
fn fonts_of_fixed_pitch_draw_ligatures_only_when_asked() {
    for text in ["!=", "->", "<=", "=>", "===", "</"] {
        assert!(!is_joined(text, Typeset::monospace), "{text}");
        assert!(!is_joined(text, |e| e.font_family("jetbrains mono").italic(true)), "{text}");
        assert!(is_joined(text, |e| e.monospace().ligatures(true)), "{text}");
        assert!(is_joined(text, |e| e.monospace().font_feature("calt", 1)), "{text}");
        let in_span = sample("").span(text, |style| style.family = Some(tilepane::text::MONOSPACE));
        assert_eq!(in_span.shapes(plain), sample(text).shapes(Typeset::monospace));
    }
}

#[test]
fn other_fonts_draw_them_unless_told_not_to() {
    for (text, family) in [("->", "Inter"), ("fi", "DejaVu Sans")] {
        assert!(is_joined(text, |e| e.font_family(family)));
        assert!(!is_joined(text, |e| e.font_family(family).ligatures(false)));
        assert!(!is_joined(text, |e| e.font_family(family).letter_spacing(-0.1)));
    }
}

#[test]
fn an_input_shows_what_was_typed_unless_ligatures_are_asked_for() {
    for is_area in [false, true] {
        let draw = |text: &str, ligatures: bool| {
            let view = |text: &mut String, ui: &mut Ui| {
                let input = if is_area { text_area(text) } else { text_input(text) };
                input.when(ligatures, |input| input.ligatures(true)).show(ui);
            };
            window(text.to_owned(), view).image()
        };
        let parted = draw("a -\u{200c}> b", false);
        assert!(draw("a -> b", false) == parted && draw("a -> b", true) != parted);
    }
}

#[test]
fn emoji_and_arabic_keep_the_ligatures_that_they_need() {
    for family in ["Inter", "DejaVu Sans", "DejaVu Sans Mono"] {
        for text in ["👩‍💻", "🇯🇵", "👍🏽", "1️⃣", "لا", "الله", "السَّلَامُ"]
        {
            let shapes = |on| sample(text).shapes(|e| e.font_family(family).ligatures(on));
            assert_eq!(shapes(false), shapes(true), "{text} in {family}");
        }
    }
}

#[test]
fn tabular_digits_are_equally_wide_and_leave_prose_alone() {
    let tabular = |e: Element| e.tabular_digits(true);
    assert!(sample("1,111.11").width(plain) < sample("4,080.96").width(plain) - 5.0);
    assert_close(sample("1,111.11").width(tabular), sample("4,080.96").width(tabular));
    let prose = sample("A well-known (and old) name: Ann, or Jo.");
    assert_same_glyphs(&prose.glyphs(tabular), &prose.glyphs(plain));
}

#[test]
fn number_inputs_tables_and_plots_have_tabular_digits_until_those_are_turned_off() {
    fn set<W: Styled>(widget: W, tabular: Option<bool>) -> W {
        tabular.into_iter().fold(widget, Typeset::tabular_digits)
    }
    let views: [fn(Option<bool>, &mut Ui); 4] = [
        |tabular, ui| _ = set(number_input(&mut 1117), tabular).show(ui),
        |tabular, ui| {
            set(table(3, [Column::new("Size")]), tabular).grow(1).show(ui, |ui, row| row.text(ui, 1117));
        },
        |tabular, ui| _ = set(plot().line("Rain", [10.0, 11.0, 17.0]), tabular).grow(1).show(ui),
        |tabular, ui| _ = set(pie([("A", 11), ("B", 89)]), tabular).grow(1).show(ui),
    ];
    for (index, view) in views.into_iter().enumerate() {
        let [default, on, off] =
            [None, Some(true), Some(false)].map(|set| window(set, |set, ui| view(*set, ui)).image());
        assert!(default == on && default != off, "view {index}");
    }
}

#[test]
fn features_are_inherited_tag_by_tag() {
    let nested = |outer: &[(&str, u32)], inner: &[(&str, u32)], in_span: bool| {
        let view = |(): &mut (), ui: &mut Ui| {
            outer.iter().fold(column(), |e, &(tag, value)| e.font_feature(tag, value)).show(ui, |ui| {
                if in_span {
                    let part = inner.iter().fold(span("a0"), |s, &(tag, value)| s.font_feature(tag, value));
                    rich_text().show(ui, |text| _ = text.add(part))
                } else {
                    inner.iter().fold(label("a0"), |e, &(tag, value)| e.font_feature(tag, value)).show(ui)
                }
            });
        };
        window((), view).image()
    };
    let (zero, story) = (("zero", 1), ("cv11", 1));
    let all = [&[][..], &[zero], &[story], &[zero, story]].map(|features| nested(features, &[], false));
    assert!((0..4).all(|index| !all[..index].contains(&all[index])));
    for in_span in [false, true] {
        assert!(nested(&[story], &[zero], in_span) == all[3]);
        assert!(nested(&[story, zero], &[("cv11", 0), ("none", 1)], in_span) == all[1]);
    }
    assert!(sample("AVAVA").width(|e| e.font_feature("kern", 0)) > sample("AVAVA").width(plain) + 2.0);
}

#[test]
fn a_bad_tag_or_spacing_is_reported_with_its_cause() {
    type View = fn(&mut Ui);
    let views: [(View, &str); 7] = [
        (
            |ui| _ = label("A").font_feature("tabular", 1).show(ui),
            "`font_feature` was given a tag that is not four",
        ),
        (
            |ui| _ = label("A").language("Japanese").show(ui),
            "`language` was given something other than a language tag",
        ),
        (|ui| _ = label("A").letter_spacing(f32::NAN).show(ui), "`letter_spacing` was given a NaN"),
        (
            |ui| _ = rich_text().show(ui, |text| _ = text.add(span("A").font_feature("é12", 1))),
            "not four ASCII",
        ),
        (|ui| _ = rich_text().show(ui, |text| _ = text.add(span("A").language(""))), "a language tag"),
        (
            |ui| _ = canvas().show(ui, |p| _ = shape::text("A", Vec2::ZERO).font_feature("", 1).show(p)),
            "not four ASCII",
        ),
        (
            |ui| _ = canvas().show(ui, |p| _ = shape::text("A", Vec2::ZERO).language("j a").show(p)),
            "a language tag",
        ),
    ];
    for (view, cause) in views {
        let warnings = window((), |(), ui| view(ui)).warnings().to_vec();
        assert!(warnings.len() == 1 && warnings[0].contains(cause), "{warnings:?}");
    }
}

#[test]
fn letter_spacing_follows_each_character_that_has_a_width_and_does_not_join() {
    for (text, gaps) in [("Hello you", 9.0), ("e\u{301}\u{200b}👩‍💻", 2.0), ("שלום", 4.0), ("سلام عليكم", 1.0)]
    {
        for spacing in [3.0, -0.5] {
            assert_close(
                sample(text).width(|e| e.letter_spacing(spacing)),
                sample(text).width(plain) + gaps * spacing,
            );
        }
    }
    let in_span = sample("one ").span("two", |style| style.letter_spacing = Some(2.0));
    assert_close(in_span.width(plain), sample("one two").width(plain) + 6.0);
    assert_eq!(sample("Hello").size(|e| e.letter_spacing(-100)).x, 0.0);
    assert_eq!(sample("one two").lines(|e| e.width(70).letter_spacing(6)), ["one ", "two"]);
}

#[test]
fn a_language_gives_a_fonts_local_forms() {
    for (text, family, language) in [("ş", "Inter", "ro-RO"), ("б", "DejaVu Sans", "sr_RS.UTF-8")] {
        let shapes = |language| sample(text).shapes(|e| e.font_family(family).language(language));
        assert_ne!(shapes(language), shapes("en"));
        assert_eq!(sample(text).shapes(|e| e.font_family(family)), shapes("en"));
    }
}

#[test]
fn a_screen_reader_is_told_the_language_as_it_changes() {
    let mut app = window("pt_BR", |tag, ui| {
        label("Plain").show(ui);
        column().language(tag).show(ui, |ui| {
            label("Words").show(ui);
            button("Go").show(ui)
        });
    });
    let mut reader = crate::screen_reader::ScreenReader::connect(&mut app);
    for (tag, expected) in [("pt_BR", "pt-br"), ("ja", "ja")] {
        *app.state_mut() = tag;
        reader.listen(&mut app);
        let heard = ["Plain", "Words", "Go"].map(|name| reader.get(name).data().language().map(String::from));
        assert_eq!(heard, [None, Some(expected.into()), Some(expected.into())]);
    }
}

#[test]
fn a_language_chooses_the_font_for_han_characters() {
    let utf16 = |name: &str| name.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
    let renamed = |region: &str| -> &'static [u8] {
        let (mut file, old) = (rwml_fonts::noto_sans_kr_subset_with_hanja().to_vec(), utf16("Sans KR"));
        let places: Vec<_> =
            (0..file.len()).filter(|&at| file[at] == 0 && file[at..].starts_with(&old)).collect();
        for at in places {
            file[at..at + old.len()].copy_from_slice(&utf16(&format!("Sans {region}")));
        }
        file.leak()
    };
    let fonts = ["KR", "SC", "TC", "JP"].map(renamed);
    let face = |style: &dyn Fn(Element) -> Element| {
        let app = window(String::new(), |found, ui| {
            style(column()).show(ui, |ui| {
                ui.set_text("骨");
                let run = ui.text_layout().and_then(|block| block.runs(false).next());
                *found = format!("{:?}", run.map(|(_, run)| run.glyphs[0].id));
            });
        });
        fonts.into_iter().fold(app, Harness::font).state().clone()
    };
    let families = ["Noto Sans KR", "Noto Sans SC", "Noto Sans TC", "Noto Sans JP"];
    let faces = families.map(|family| face(&|e| e.font_family(family)));
    assert!((0..4).all(|index| !faces[..index].contains(&faces[index])), "{faces:?}");
    let languages = [
        ("en", 0),
        ("ko", 0),
        ("zh", 1),
        ("zh-Hans-HK", 1),
        ("zh-TW", 2),
        ("zh-Hant", 2),
        ("zh-HK", 2),
        ("JA-jp", 3),
    ];
    for (language, index) in languages {
        assert_eq!(face(&|e| e.language(language)), faces[index], "{language}");
    }
    assert_eq!(face(&|e| e.language("ja").font_family(families[1])), faces[1]);
}

#[test]
fn a_canvas_draws_text_as_a_label_does() {
    const TEXT: &str = "1170 -> ş and a long tail";
    let on_canvas = sketch((), |(), painter| {
        let text = shape::text(TEXT, Vec2::ZERO).tabular_digits(true).font_feature("zero", 1).language("ro");
        text.letter_spacing(1).ligatures(false).max_width(130).ellipsis_at(EllipsisAt::Middle).show(painter);
    });
    let in_label = window((), |(), ui| {
        let text = label(TEXT).tabular_digits(true).font_feature("zero", 1).language("ro");
        text.letter_spacing(1).ligatures(false).width(130).ellipsis_at(EllipsisAt::Middle).show(ui);
    });
    let [on_canvas, in_label]: [RgbaImage; 2] = [on_canvas, in_label].map(|mut app| app.image());
    assert!(on_canvas == in_label);
}

#[test]
fn a_change_of_style_shapes_only_the_texts_that_inherit_it() {
    let mut app = window(0, |step, ui| {
        label("Left alone 10").show(ui);
        let changed =
            column().ligatures(*step < 1).tabular_digits(*step > 1).letter_spacing(i32::from(*step > 2));
        changed.font_feature("zero", (*step > 3).into()).show(ui, |ui| label("10 -> 11").show(ui));
    });
    for step in 1..5 {
        let before = app.image();
        *app.state_mut() = step;
        assert_eq!(app.stats().texts_shaped, 1);
        assert!(app.image() != before, "step {step}");
        assert_calm(&mut app);
    }
}
