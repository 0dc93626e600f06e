//! Scripts, fonts, styles and spans.

mod cases;
mod edits;

use image::RgbaImage;
use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::backends::assert_backends_agree;
use crate::support::{
    BACKENDS, ShowEmpty, assert_fresh, block, bounds, inked, largest_difference, panic_message, pixel,
    window, with_world_fonts,
};

type Label = tilepane::widgets::Label;

fn show(text: &str, style: impl Fn(Label) -> Label + 'static) -> Harness<'static, String> {
    with_world_fonts(window(text.to_owned(), move |text, ui| {
        _ = style(label(text).name("Text").align_self(Align::Start)).show(ui)
    }))
}

fn width(text: &str, style: impl Fn(Label) -> Label + 'static) -> f32 {
    show(text, style).get("Text").rect().width()
}

fn plain(label: Label) -> Label {
    label
}

/// The least and the greatest x that has ink.
fn extent(image: &RgbaImage) -> (f32, f32) {
    inked(image).fold((f32::MAX, 0.0), |(left, right), point| (left.min(point.x), right.max(point.x)))
}

fn colorful_pixels(image: &RgbaImage) -> usize {
    image.pixels().filter(|pixel| pixel[0].abs_diff(pixel[2]) > 80).count()
}

#[test]
fn separators_between_two_directions_do_not_crash_shaping() {
    let letters = ["A", "א"].map(|letter| inked(&show(letter, plain).image()).count());
    for separator in ['\u{1c}', '\u{2029}', '\u{85}'] {
        let text = format!("A{separator}א");
        let ink = inked(&show(&text, plain).image()).count();
        assert_eq!(ink, letters[0] + letters[1], "{text:?}");
        let mut app = with_world_fonts(window(text.clone(), |text, ui| _ = text_input(text).show(ui)));
        app.set_clipboard(&text);
        app.press(Key::Tab);
        app.press(Mods::COMMAND + Key::Char('v'));
        assert!(app.state().starts_with('A') && app.state().ends_with('א'));
    }
}

#[test]
fn arabic_letters_join_and_the_first_word_is_on_the_right() {
    assert!(width("سلسلة", plain) < 0.8 * width("س\u{200c}ل\u{200c}س\u{200c}ل\u{200c}ة", plain));
    let mut app = with_world_fonts(window((), |(), ui| {
        rich_text().show(ui, |text| {
            for word in ["אחד", "שתיים", "one", "two"] {
                text.link(word);
                text.add(" ");
            }
        });
    }));
    let lefts = ["one", "two", "שתיים", "אחד"].map(|name| app.get(name).rect().min.x);
    assert!(lefts.is_sorted() && lefts[0] > 200.0, "{lefts:?}");
}

#[test]
fn emoji_are_in_colour_even_where_the_text_font_has_them() {
    let colors = |text| {
        colorful_pixels(
            &show(text, |l| l.font_family("DejaVu Sans").font_size(30)).font(dejavu::sans::regular()).image(),
        )
    };
    assert!(["😀", "❤\u{fe0f}", "🇧🇷"].into_iter().all(|emoji| colors(emoji) > 100));
    assert_eq!(["❤", "😀\u{fe0e}", "1#"].map(colors), [0; 3]);
    assert_eq!(width("👨‍👩‍👧", plain), width("👍🏽", plain));
}

#[test]
fn weights_italics_monospace_and_added_fonts_each_look_different() {
    let styles: [fn(Label) -> Label; 5] = [
        plain,
        |l| l.font_weight(700),
        |l| l.italic(true),
        Label::monospace,
        |l| l.font_family("DejaVu Sans"),
    ];
    let images = styles.map(|style| show("Fragment", style).font(dejavu::sans::regular()).image());
    assert!((0..5).all(|index| !images[..index].contains(&images[index])));
    assert!(show("Fragment", |l| l.font_family("No such font")).image() == images[0]);
    assert_eq!(width("iiii", Label::monospace), width("WWWW", Label::monospace));
}

#[test]
fn an_ellipsis_keeps_text_in_its_box_and_the_whole_text_is_its_name() {
    const LONG: &str = "A sentence that is a good deal longer than its box";
    let mut app = window((), |(), ui| {
        row().width(150).show(ui, |ui| {
            label(LONG).ellipsis().show(ui);
            block("End", 30, 20, Color::WHITE).empty(ui)
        });
    });
    assert_eq!(
        [bounds(&mut app, LONG), bounds(&mut app, "End")],
        [[0.0, 0.0, 120.0, 20.0], [120.0, 0.0, 30.0, 20.0]]
    );
    assert!((105.0..120.0).contains(&extent(&app.image()).1));
    assert!(show("one\ntwo\nthree", |l| l.max_lines(2)).image() == show("one\ntwo…", plain).image());
    assert!(show("Fits", Label::ellipsis).image() == show("Fits", plain).image());
    assert_eq!(bounds(&mut show(LONG, |l| l.width(80).max_lines(2).line_height(2)), "Text")[3], 56.0);
}

#[test]
fn a_link_that_wraps_is_clicked_on_either_line_and_by_keyboard() {
    let mut app = window(0, |clicks, ui| {
        rich_text().width(160).show(ui, |text| {
            text.add("Please read ").add(span("all").bold()).add(" ");
            *clicks += i32::from(text.link("of the terms of use").clicked());
            text.add(" now");
        });
    });
    app.get(named("of the terms of use").role(Role::Link)).click();
    assert_eq!(app.cursor(), Cursor::Pointer);
    app.click_at(10, 30);
    app.click_at(10, 10);
    app.type_text("\t\n");
    assert_eq!(*app.state(), 3);
    app.get(named("Please read all of the terms of use now").role(Role::Label));
    assert_fresh(&mut app);
}

#[test]
fn a_sentence_is_read_before_its_links() {
    let app = window((), |(), ui| {
        rich_text().show(ui, |text| {
            text.link("Accept");
            text.add(" or ").link("decline");
        });
    });
    let dump = app.dump();
    let places = ["Label", "Link \"Accept", "Link \"decline"].map(|part| dump.find(part).unwrap());
    assert!(places.is_sorted(), "{dump}");
}

#[test]
fn a_selectable_label_is_copied_and_is_no_tab_stop() {
    let mut app = show("pick a word", Label::selectable);
    app.press(Key::Tab);
    assert!(!app.get("Text").is_focused());
    let unselected = app.image();
    app.click_at(200, 10);
    app.move_pointer(1, 10);
    app.pointer_down();
    app.move_pointer(width("pick a", plain), 10);
    app.pointer_up();
    app.press(Mods::COMMAND + Key::Char('c'));
    assert_eq!(app.clipboard().as_deref(), Some("pick a"));
    assert!(app.image() != unselected);
    app.click_at(300, 200);
    assert!(app.image() == unselected);
}

#[test]
fn a_right_to_left_layout_mirrors_rows_and_widgets() {
    let open = |right_to_left| {
        window((2, true), move |(level, on), ui| {
            column().right_to_left(right_to_left).show(ui, |ui| {
                row().gap(10).padding_start(20).show(ui, |ui| {
                    block("First", 50, 20, Color::BLUE).empty(ui);
                    block("Second", 30, 20, Color::RED).empty(ui)
                });
                switch(on, "").show(ui);
                slider(level, 0..=10).name("Level").width(218).show(ui)
            });
        })
    };
    let mut app = open(true);
    assert_eq!([bounds(&mut app, "First")[0], bounds(&mut app, "Second")[0]], [330.0, 290.0]);
    assert!(largest_difference(&image::imageops::flip_horizontal(&app.image()), &open(false).image()) <= 2);
    app.get("Level").drag_by(-40, 0);
    app.press(Key::Left);
    assert_eq!(app.state().0, 8);
}

#[test]
fn both_back_ends_draw_every_script_alike() {
    assert_backends_agree("scripts", || {
        show("Latin سلام שלום 한글 😀🇧🇷", |l| l.font_size(22).italic(true))
    });
}

#[test]
fn a_full_glyph_atlas_loses_no_glyph() {
    let open = |backend| {
        with_world_fonts(window((0, 1.0), |(page, zoom), ui| {
            label("Kept in a layer 😀").opacity(0.9).show(ui);
            // Some 600 letters a page, each page in a weight of its own.
            let letters = ('\u{100}'..'\u{250}').chain('\u{400}'..'\u{52f}');
            let emoji = (0..20).filter_map(|index| char::from_u32(0x1f400 + (*page * 20 + index) % 250));
            let size = 30.0 + (*page / 4) as f32;
            label(emoji.chain(letters).collect::<String>())
                .font_size(size)
                .font_weight(200 + *page * 12)
                .origin(0, 0)
                .scale(*zoom)
                .show(ui);
        }))
        .size(800, 800)
        .backend(backend)
    };
    let (mut app, mut reference) = (open(Backend::Gpu), open(Backend::Cpu));
    let first = app.image();
    for state in (1..50).map(|page| (page, 1.0)).chain([(3, 10.0), (0, 1.0)]) {
        *app.state_mut() = state;
        let image = app.image();
        if state.0 % 10 == 3 {
            *reference.state_mut() = state;
            // Huge glyphs are paths, whose edges the gpu back end samples.
            let (tolerance, crossings) = if state.1 > 1.0 { (64, 8) } else { (4, 0) };
            assert!(
                crate::support::pixels_beyond(tolerance, &image, &reference.image()) <= crossings,
                "{state:?}"
            );
        }
    }
    // The zoom left the text in a layer of its own, where overlapping marks round differently.
    assert!(largest_difference(&app.image(), &first) <= 2);
}

#[test]
fn a_disabled_link_loses_its_colour() {
    let mut app =
        window(false, |off, ui| _ = rich_text().disabled(*off).show(ui, |text| _ = text.link("Terms")));
    assert!(colorful_pixels(&app.image()) > 0);
    *app.state_mut() = true;
    assert_eq!(colorful_pixels(&app.image()), 0);
}

#[test]
fn a_family_is_found_in_any_case() {
    for family in ["Lab Box", "lab box", "LAB BOX"] {
        let app = show("A", move |label| label.font_family(family).font_size(20));
        let mut app = app.font(include_bytes!("../fixtures/fonts/box.ttf"));
        assert_eq!((app.get("Text").rect().width(), app.warnings()), (40.0, &[][..]), "{family}");
    }
    assert_eq!(width("iiii", |label| label.font_family("jetbrains mono")), width("WWWW", Label::monospace));
}

#[test]
fn the_bundled_family_is_found_by_its_usual_name() {
    for family in ["Inter", "inter", "Inter Variable"] {
        let mut app = show("Wide", move |label| label.font_family(family));
        assert_eq!((app.get("Text").rect().width(), app.warnings()), (width("Wide", plain), &[][..]));
    }
}

#[test]
fn a_family_that_is_not_found_is_reported_once_where_it_is_set() {
    let app = window((), |(), ui| {
        column().font_family("Lorra").show(ui, |ui| {
            label("One").show(ui);
            button("Two").show(ui)
        });
        rich_text().show(ui, |text| _ = text.add(span("Three").font_family("Garamont")));
        canvas().show(ui, |painter| _ = shape::text("Four", Vec2::ZERO).font_family("Futurra").show(painter));
    });
    assert_eq!(app.warnings().len(), 3, "{:?}", app.warnings());
    for family in ["Lorra", "Garamont", "Futurra"] {
        let says = |warning: &String| {
            warning.contains(&format!("{family:?} is not found")) && warning.contains("text.rs")
        };
        assert!(app.warnings().iter().any(says), "{family}: {:?}", app.warnings());
    }
}

#[test]
fn a_font_that_would_be_blank_is_refused_with_the_cause() {
    for (font, cause) in [
        (
            &include_bytes!("../fixtures/fonts/emoji_ot_svg.ttf")[..],
            "its glyphs are in the OpenType-SVG format",
        ),
        (include_bytes!("../fixtures/fonts/blank.ttf"), "none of its characters has an outline"),
        (b"wOF2\0\x01\0\0", "but WOFF2"),
    ] {
        let reason = panic_message(|| _ = show("A", plain).font(font));
        assert!(reason.contains(cause), "{reason}");
    }
}

#[test]
fn a_translucent_layer_of_a_colour_glyph_is_blended_once() {
    for (backend, size) in BACKENDS.into_iter().flat_map(|backend| [(backend, 40), (backend, 200)]) {
        let app = show("A", move |label| label.font_family("Lab Layers").font_size(size).line_height(1));
        let mut app = app.font(include_bytes!("../fixtures/fonts/half_red_colr0.ttf")).backend(backend);
        let color = pixel(&mut app, 20, 20);
        assert!(color.r > 250 && color.g.abs_diff(128) < 3, "{color:?} on {backend:?} at {size}");
    }
}

#[test]
fn a_glyph_that_is_larger_than_a_page_of_the_atlas_is_drawn() {
    // With a tenth of the units to the em, the glyph is 1,200 pixels wide.
    let mut font = include_bytes!("../fixtures/fonts/half_red_colr0.ttf").to_vec();
    let record = font.windows(4).position(|tag| tag == b"head").unwrap();
    let head = u32::from_be_bytes(*font[record + 8..].first_chunk().unwrap()) as usize;
    font[head + 18..head + 20].copy_from_slice(&100_u16.to_be_bytes());
    let font: &[u8] = font.leak();
    for backend in BACKENDS {
        let app =
            show("A", |label| label.font_family("Lab Layers").font_size(120).line_height(1).width(1200));
        let mut app = app.font(font).backend(backend);
        let color = pixel(&mut app, 300, 60);
        assert!(color.r > 250 && color.g.abs_diff(128) < 3, "{color:?} on {backend:?}");
    }
}

#[test]
fn ever_new_words_take_no_more_memory() {
    let mut rng = fastrand::Rng::with_seed(1);
    // A word in plain ASCII is often not cached at all.
    let mut words = || (0..500).map(|_| format!("é{} ", rng.u64(..))).collect::<String>();
    // Its own fonts have a cache that no other test fills or trims.
    let mut app =
        window(words(), |text, ui| _ = label(&*text).max_lines(1).show(ui)).font(dejavu::sans::regular());
    let kept = allocation_counter::measure(|| {
        for _ in 0..50 {
            *app.state_mut() = words();
            app.state();
        }
    });
    assert!((2 << 20..10 << 20).contains(&kept.bytes_current), "{}", kept.bytes_current);
}
