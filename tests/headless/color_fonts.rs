//! COLRv1 glyphs, and bold where a family has none. tests/fixtures/fonts/paints.py makes the font.

use image::RgbaImage;
use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::{BACKENDS, assert_fresh, inked, largest_difference, window, with_world_fonts};

pub(crate) const PAINTS: &[u8] = include_bytes!("../fixtures/fonts/paints_colr1.ttf");
const WHITE: [u8; 3] = [255; 3];
const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// The first glyph fills the window.
pub(crate) fn painted(text: &str, size: u32) -> Harness<'static, (String, Color, u32)> {
    let app = window((text.to_owned(), Color::BLACK, 400), move |(text, color, weight), ui| {
        let text = label(&*text).font_family("Lab Paints").font_size(size).line_height(1).text_wrap(false);
        text.color(*color).font_weight(*weight).show(ui);
    });
    app.size(size, size).font(PAINTS)
}

/// `x` and `y` are hundredths of the window, from its top left corner.
#[track_caller]
fn assert_color(image: &RgbaImage, (x, y): (u32, u32), expected: [u8; 3], what: &str) {
    let found = image.get_pixel(x * image.width() / 100, y * image.height() / 100).0;
    let is_near = found.into_iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 9);
    assert!(is_near, "{what} at {x}, {y} of {} is {found:?}, not {expected:?}", image.width());
}

/// This share of the way from red to blue.
fn mix(share: f32) -> [u8; 3] {
    [(255.0 * (1.0 - share)) as u8, 0, (255.0 * share) as u8]
}

#[test]
fn every_kind_of_paint_is_drawn_on_each_back_end_at_small_and_large_sizes() {
    let samples = [
        ("a", "layers", vec![(25, 50, mix(0.5)), (75, 50, BLUE)]),
        ("b", "padded", vec![(10, 50, mix(0.2)), (40, 10, mix(0.8)), (80, 50, BLUE)]),
        ("c", "repeated", vec![(10, 50, mix(0.2)), (60, 50, mix(0.2))]),
        ("d", "reflected", vec![(10, 50, mix(0.2)), (60, 50, mix(0.8))]),
        ("e", "radial", vec![(70, 50, mix(0.5)), (50, 80, mix(0.75)), (5, 5, BLUE)]),
        ("f", "rings", vec![(70, 50, mix(0.52)), (90, 50, mix(0.52)), (55, 50, mix(0.78))]),
        ("g", "a tube", vec![(40, 50, mix(0.5)), (95, 50, BLUE), (50, 20, WHITE)]),
        ("h", "a sweep", vec![(80, 19, mix(0.25)), (50, 10, mix(0.5)), (50, 90, BLUE)]),
        ("i", "a repeated sweep", vec![(80, 19, mix(0.5)), (19, 80, mix(0.5)), (80, 80, mix(0.5))]),
        ("j", "moved", vec![(25, 50, WHITE), (75, 50, RED)]),
        ("k", "turned", vec![(25, 25, WHITE), (75, 75, RED)]),
        ("l", "scaled", vec![(10, 75, RED), (40, 75, WHITE), (10, 25, WHITE)]),
        ("m", "skewed", vec![(10, 95, RED), (10, 10, WHITE), (80, 10, RED)]),
        ("n", "a gradient under a matrix", vec![(50, 89, mix(0.2)), (50, 20, BLUE)]),
        ("o", "two clips", vec![(25, 25, RED), (75, 25, WHITE), (25, 75, WHITE)]),
        ("p", "another glyph", vec![(25, 50, WHITE), (75, 50, RED)]),
        ("s", "a clip box", vec![(50, 25, BLUE), (50, 75, WHITE)]),
        ("t", "an endless paint in a mask", vec![(25, 50, BLUE), (75, 50, WHITE)]),
    ];
    for (backend, size) in BACKENDS.into_iter().flat_map(|backend| [(backend, 100), (backend, 300)]) {
        let mut app = painted("", size).backend(backend);
        for (text, what, points) in &samples {
            app.state_mut().0 = text.to_string();
            let image = app.image();
            points.iter().for_each(|&(x, y, color)| assert_color(&image, (x, y), color, what));
        }
        assert_fresh(&mut app);
    }
}

#[test]
fn each_composite_mode_follows_its_formula() {
    const SOURCE: [u8; 3] = [204, 102, 51];
    const BACKDROP: [u8; 3] = [51, 153, 204];
    let [none, source, backdrop] = [WHITE, SOURCE, BACKDROP];
    // Where there are both, only the source, and only the backdrop.
    let operators = [
        [none, none, none],
        [source, source, none],
        [backdrop, none, backdrop],
        [source, source, backdrop],
        [backdrop, source, backdrop],
        [source, none, none],
        [backdrop, none, none],
        [none, source, none],
        [none, none, backdrop],
        [source, none, backdrop],
        [backdrop, source, none],
        [none, source, backdrop],
    ];
    let blends = [
        WHITE,
        [214, 194, 214],
        [82, 133, 173],
        [51, 102, 51],
        [204, 153, 204],
        [255, 255, 255],
        [0, 0, 0],
        [173, 122, 82],
        [89, 141, 180],
        [153, 51, 153],
        [173, 133, 173],
        [41, 61, 41],
        [205, 103, 52],
        [51, 153, 204],
        [205, 103, 52],
        [50, 152, 203],
    ];
    let mut app = painted("", 40);
    for (mode, colors) in (0..).zip(operators.into_iter().chain(blends.map(|both| [both, source, backdrop])))
    {
        app.state_mut().0 = char::from_u32(0xe000 + mode).unwrap().into();
        let (image, points) = (app.image(), [(25, 25), (25, 75), (75, 25)]);
        for (point, color) in points.into_iter().zip(colors) {
            assert_color(&image, point, color, &format!("mode {mode}"));
        }
    }
}

#[test]
fn a_part_in_the_foreground_follows_the_colour_of_the_text_and_all_follows_its_opacity() {
    for (backend, size) in BACKENDS.into_iter().flat_map(|backend| [(backend, 40), (backend, 200)]) {
        let mut app = painted("q", size).backend(backend);
        let faint = Color::rgba(0, 0, 255, 128);
        for (color, own, foreground) in [
            (Color::rgb(0, 160, 0), RED, [0, 160, 0]),
            (Color::BLACK, RED, [0; 3]),
            (faint, [255, 127, 127], [127, 127, 255]),
        ] {
            app.state_mut().1 = color;
            assert_color(&app.image(), (25, 50), own, "its own colour");
            assert_color(&app.image(), (75, 50), foreground, "the foreground");
            assert_fresh(&mut app);
        }
    }
}

#[test]
fn a_variable_paint_follows_the_weight() {
    let mut app = painted("r", 40);
    for (weight, rest) in [(400, 128), (550, 64), (700, 0)] {
        app.state_mut().2 = weight;
        assert_color(&app.image(), (50, 50), [255, rest, rest], &format!("weight {weight}"));
    }
}

#[test]
fn an_emoji_falls_back_on_a_colrv1_font() {
    for font in [PAINTS, include_bytes!("../fixtures/fonts/emoji_colr1.ttf")] {
        let mut app = window((), |(), ui| _ = label("Hi 😊").font_size(20).show(ui)).font(font);
        assert!(app.image().pixels().any(|pixel| pixel[0] > 200 && pixel[1] < 60));
    }
}

#[test]
fn the_back_ends_agree_and_the_bytes_are_the_same_on_every_processor() {
    let [cpu, gpu] = BACKENDS.map(|backend| {
        painted("abcdefghijlnopqrst\u{e014}\u{e018}", 23).size(520, 30).backend(backend).image()
    });
    assert!(largest_difference(&cpu, &gpu) <= 2);
    let sum = cpu.iter().fold(0_u32, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    assert_eq!(sum, 350838691, "recorded on x86-64. Only a change to how glyphs are drawn may alter it");
}

/// The ink of some text, and its width.
fn weighed(text: &'static str, family: &'static str, weight: u32, size: u32) -> (RgbaImage, f32) {
    let app = window((), move |(), ui| {
        let text = label(text).name("Text").font_family(family).font_weight(weight).font_size(size);
        text.color(Color::BLACK).align_self(Align::Start).show(ui);
    });
    let mut app = with_world_fonts(app).font(dejavu::sans_mono::regular()).font(PAINTS);
    (app.image(), app.get("Text").rect().width())
}

fn ink(image: &RgbaImage) -> f32 {
    image.pixels().map(|pixel| f32::from(255 - pixel[0])).sum()
}

#[test]
fn a_family_without_bold_is_thickened_from_600_on_and_keeps_its_advances() {
    for (text, family) in [("Mi", "DejaVu Sans Mono"), ("שלם", "Inter"), ("سلم", "Inter"), ("한", "Inter")]
    {
        for size in [14, 40, 140] {
            let [regular, medium, bold, black] =
                [400, 599, 600, 900].map(|weight| weighed(text, family, weight, size));
            assert!(regular == medium && bold == black, "{text} at {size}");
            assert_eq!(regular.1, bold.1, "the width of {text}");
            let gain = ink(&bold.0) / ink(&regular.0);
            assert!((1.2..1.9).contains(&gain), "{text} at {size} has {gain} times the ink");
        }
    }
}

#[test]
fn colour_glyphs_and_real_bold_faces_are_not_thickened() {
    for (text, family) in [("😀", "Inter"), ("j", "Lab Paints")] {
        let [regular, bold] = [400, 700].map(|weight| weighed(text, family, weight, 40).0);
        assert!(regular == bold && inked(&regular).count() > 100, "{text}");
    }
    let [below, above] = [599, 600].map(|weight| ink(&weighed("Bold", "Inter", weight, 40).0));
    assert!(above / below < 1.02);
}
