//! Contrast, clipped text and missing glyphs.

use tilepane::prelude::*;
use tilepane::testing::FindingKind::{ClippedText, Contrast, MissingGlyphs};

use super::{assert_finds, page};
use crate::support::{BACKENDS, window, with_world_fonts};

const PALE: Color = Color::hex(0xaaaaaa);
const LONG: &str = "Your changes have been saved to the shared folder";

type View = fn(&mut Ui);

fn on(ground: Element, text: tilepane::widgets::Label, ui: &mut Ui) {
    ground.padding(8).show(ui, |ui| text.show(ui));
}

#[test]
fn contrast_is_that_of_the_pixels() {
    let faults: [(View, &str); 12] = [
        (|ui| _ = label("Note").color(PALE).show(ui), "2.32:1 (#AAAAAA on #FFFFFF), and needs 4.5:1"),
        (|ui| _ = label("Note").color(Color::WHITE).show(ui), "1.00:1"),
        (|ui| _ = label("Note").color(Color::BLACK.with_alpha(0.4)).show(ui), "#999999 on #FFFFFF"),
        (|ui| on(column().opacity(0.4), label("Note").color(Color::BLACK), ui), "on #FFFFFF"),
        (|ui| on(column().background(Color::hex(0x444444)), label("Note"), ui), "on #444444"),
        (
            |ui| on(column().background(Color::WHITE).filter([Filter::contrast(0.3)]), label("Note"), ui),
            "needs 4.5",
        ),
        (
            |ui| on(column().background(PALE), label("Note").color(Color::GRAY).blend(Blend::Screen), ui),
            "on #AAAAAA",
        ),
        (|ui| _ = label("Note").color(PALE).rotate(40).show(ui), "2.32:1"),
        (|ui| _ = label("Note").color(PALE).font_size(30).show(ui), "needs 3:1"),
        (
            |ui| {
                let dusk = Gradient::linear(90, [(0.0, Color::BLACK), (1.0, Color::WHITE)]);
                on(column().gradient(dusk), label("Note").color(Color::WHITE), ui);
            },
            "#FFFFFF on",
        ),
        (
            |ui| {
                column().relative().size(100, 40).show(ui, |ui| {
                    let night = Image::from_rgba(1, 1, vec![20, 20, 40, 255]).unwrap();
                    image(&night).name("Night").size(100, 40).fit(ImageFit::Fill).show(ui);
                    label("Note").absolute().left(8).top(8).show(ui)
                });
            },
            "on #141428",
        ),
        (
            |ui| {
                column().relative().show(ui, |ui| {
                    label("Note").show(ui);
                    column().absolute().inset(0).background(Color::WHITE.with_alpha(0.7)).show(ui, |_| ())
                });
            },
            "on #FFFFFF",
        ),
    ];
    for backend in BACKENDS {
        let mut app = window(0, move |case, ui| {
            _ = row().key(*case).padding(30).align_items(Align::Start).show(ui, faults[*case].0)
        })
        .backend(backend);
        for (case, (_, words)) in faults.into_iter().enumerate() {
            *app.state_mut() = case;
            let findings = app.audit();
            let is_it = matches!(&findings[..], [it] if (it.kind, &*it.name) == (Contrast, "Note") && it.message.contains(words));
            assert!(is_it, "case {case} on {backend:?}: {findings:#?}");
        }
    }
}

#[test]
fn spans_hints_icons_and_the_text_of_a_canvas_have_their_own_contrast() {
    let rich =
        page(|ui| _ = rich_text().show(ui, |text| _ = text.add("Due ").add(span("today").color(PALE))));
    assert_finds(rich, Contrast, "Due today", "in “today”");
    let marked = page(|ui| {
        _ = rich_text().show(ui, |text| _ = text.add("A ").add(span("word").background(Color::BLUE)))
    });
    assert_finds(marked, Contrast, "A word", "on #0000FF");
    let hinted = page(|ui| {
        _ = text_input(&mut String::new()).name("City").hint("Oslo").background(Color::GRAY).show(ui)
    });
    assert_finds(hinted, Contrast, "City", "in “Oslo”");
    assert_finds(
        page(|ui| _ = button("").icon(Icon::X).name("Close").color(PALE).show(ui)),
        Contrast,
        "Close",
        "needs 3:1",
    );
    let chart = page(|ui| {
        canvas().name("Chart").show(ui, |painter| {
            painter.fill(Rect::new(Vec2::ZERO, vec2(100.0, 40.0)), Color::BLUE);
            shape::text("Peak", vec2(10.0, 10.0)).show(painter);
            shape::text("Low", vec2(10.0, 60.0)).show(painter);
        });
    });
    assert_finds(chart, Contrast, "Chart", "in “Peak”");
}

#[test]
fn thin_text_is_judged_by_its_colour_at_every_scale() {
    for scale in [1.0, 1.25, 2.0] {
        let thin = |gray| {
            page(move |ui| _ = label("i, l.").font_size(9).font_weight(100).color(gray).show(ui)).scale(scale)
        };
        assert_eq!(thin(Color::hex(0x767676)).audit(), []);
        assert_finds(thin(Color::hex(0x777777)), Contrast, "i, l.", "4.47:1");
    }
}

#[test]
fn what_need_not_be_read_has_no_least_contrast() {
    let views: [View; 11] = [
        |ui| _ = button("Close").icon(Icon::X).color(PALE).decorative().show(ui),
        |ui| _ = number_input(&mut 0).range(0..=9).name("At its least").show(ui),
        |ui| _ = label("Large").color(Color::hex(0x909090)).font_size(24).show(ui),
        |ui| _ = label("Bold").color(Color::hex(0x909090)).font_size(19).font_weight(700).show(ui),
        |ui| _ = button("Off").disabled(true).show(ui),
        |ui| _ = label("Watermark").color(PALE).decorative().show(ui),
        |ui| _ = label("Gone").opacity(0).show(ui),
        |ui| _ = label("🎉").color(Color::WHITE).show(ui),
        |ui| on(column().enter(|s| s.opacity(0.2)).transition(ms(200)), label("Arriving"), ui),
        |ui| {
            label("Behind").color(PALE).show(ui);
            dialog("Sure?").width(200).show(ui, |ui| button("Yes").show(ui));
        },
        |ui| {
            column().relative().show(ui, |ui| {
                label("Covered").color(PALE).show(ui);
                label("Cover").absolute().inset(0).background(Color::WHITE).show(ui)
            });
        },
    ];
    for (case, view) in views.into_iter().enumerate() {
        assert_eq!(with_world_fonts(page(view)).audit(), [], "{case}");
    }
}

#[test]
fn text_in_a_dialog_under_a_popup_and_in_nested_scrollers_is_judged() {
    let asking =
        page(|ui| _ = dialog("Sure?").width(200).show(ui, |ui| label("For good").color(PALE).show(ui)));
    assert_finds(asking, Contrast, "For good", "2.32:1");
    let mut covered = page(|ui| {
        menu("File").show(ui, |ui| menu_item("Open").show(ui));
        label("Note").color(PALE).show(ui);
    });
    covered.get("File").click();
    assert_finds(covered, Contrast, "Note", "2.32:1");
    let deep = page(|ui| {
        scroll().size(300, 200).show(ui, |ui| {
            scroll().horizontal().margin_top(3000).shrink(0).background(Color::BLACK).show(ui, |ui| {
                label("Near").color(Color::WHITE).shrink(0).show(ui);
                label("Far").margin_start(3000).shrink(0).show(ui)
            })
        });
    });
    assert_finds(deep, Contrast, "Far", "on #000000");
}

#[test]
fn text_may_pass_under_a_translucent_header() {
    let mut app = page(|ui| {
        scroll().size(300, 200).show(ui, |ui| {
            label("Header")
                .sticky()
                .top(0)
                .height(44)
                .shrink(0)
                .z_index(1)
                .background(Color::WHITE.with_alpha(0.9))
                .show(ui);
            (0..40).for_each(|index| {
                _ = label(format_args!("Line {index}")).key(index).margin_start(80).shrink(0).show(ui)
            });
        });
    });
    app.get("Line 20").scroll_into_view();
    assert_eq!(app.audit(), []);
}

#[test]
fn text_is_cut_by_its_box_by_an_ancestor_and_by_the_window() {
    let faults: [(View, &str); 8] = [
        (|ui| _ = label(LONG).size(150, 28).clip().show(ui), "at the bottom of its own box"),
        (|ui| _ = label(LONG).width(100).text_wrap(false).clip().show(ui), "has no room for its text"),
        (|ui| _ = button(LONG).icon(Icon::Save).width(100).show(ui), "has no room for its text"),
        (
            |ui| _ = column().name("Card").height(10).clip().show(ui, |ui| label(LONG).shrink(0).show(ui)),
            "bottom of Column “Card”",
        ),
        (|ui| _ = label(LONG).margin_start(200).text_wrap(false).show(ui), "at the right of the window"),
        (|ui| _ = label(LONG).absolute().top(-8).show(ui), "at the top of the window"),
        (|ui| _ = label(LONG).margin_top(400).shrink(0).show(ui), "out of sight"),
        (
            |ui| _ = scroll().size(100, 100).show(ui, |ui| label(LONG).text_wrap(false).show(ui)),
            "at the right of ScrollView",
        ),
    ];
    for (view, words) in faults {
        assert_finds(page(view), ClippedText, LONG, words);
    }
    let overhanging = page(|ui| {
        scroll().height(400).shrink(0).show(ui, |ui| label("End").margin_top(900).shrink(0).show(ui));
    });
    assert_finds(overhanging, ClippedText, "End", "bottom of the window");
    let chart = page(|ui| {
        _ = canvas().name("Chart").width(100).show(ui, |it| _ = shape::text(LONG, Vec2::ZERO).show(it))
    });
    assert_finds(chart, ClippedText, "Chart", "at the right of its own box");
}

#[test]
fn an_ellipsis_that_was_asked_for_and_what_scrolls_are_not_cut() {
    let views: [View; 7] = [
        |ui| _ = label(LONG).width(100).ellipsis().show(ui),
        |ui| _ = label(LONG).width(100).max_lines(2).show(ui),
        |ui| _ = button(LONG).width(100).ellipsis().show(ui),
        |ui| _ = scroll().size(100, 30).show(ui, |ui| label(LONG).shrink(0).show(ui)),
        |ui| {
            _ = scroll()
                .horizontal()
                .width(100)
                .show(ui, |ui| label(LONG).text_wrap(false).shrink(0).show(ui))
        },
        |ui| _ = text_input(&mut LONG.to_owned()).name("Message").width(100).show(ui),
        |ui| _ = text_area(&mut LONG.repeat(9)).name("Message").size(100, 60).show(ui),
    ];
    for (case, view) in views.into_iter().enumerate() {
        assert_eq!(page(view).audit(), [], "{case}");
    }
}

#[test]
fn characters_that_no_font_has_are_named() {
    let greeting = || page(|ui| _ = button("안녕 안녕").show(ui));
    assert_finds(greeting(), MissingGlyphs, "안녕 안녕", "for “안” (U+C548), “녕” (U+B155).");
    assert_eq!(with_world_fonts(greeting()).audit(), []);
    assert_finds(
        page(|ui| _ = text_input(&mut "a 🎉".to_owned()).name("Mood").show(ui)),
        MissingGlyphs,
        "Mood",
        "U+1F389",
    );
    assert_finds(
        page(|ui| _ = label("一二三四五六七八九十").show(ui)),
        MissingGlyphs,
        "一二三四五六七八九十",
        "and 2 more",
    );
    let chart =
        page(|ui| _ = canvas().name("Chart").show(ui, |it| _ = shape::text("日", Vec2::splat(9.0)).show(it)));
    assert_finds(chart, MissingGlyphs, "Chart", "U+65E5");
    let titled =
        page(|ui| _ = plot().name("Rain").width(300).x_title("日").line("mm", &[1.0, 2.0][..]).show(ui));
    assert_finds(titled, MissingGlyphs, "Rain", "U+65E5");
    assert_eq!(page(|ui| _ = label("a\tb\r\nc\u{200b}\u{ad}d\u{a0}e\u{2068}f\u{2069}").show(ui)).audit(), []);
}

#[test]
fn a_password_is_never_quoted() {
    let mut app = page(|ui| {
        _ = password_input(&mut "secret日".to_owned()).revealed(true).name("Key").color(PALE).show(ui)
    });
    let findings = format!("{:?}", app.audit());
    assert!(findings.contains("Contrast") && findings.contains("MissingGlyphs"), "{findings}");
    assert!(!findings.contains("secret") && !findings.contains("65E5"), "{findings}");
}
