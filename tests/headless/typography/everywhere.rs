//! The rules of a label, in each of the other widgets that show text.

use image::RgbaImage;
use tilepane::prelude::*;
use tilepane::widgets::{Document, markdown};

use super::with_fonts;
use crate::support::{BACKENDS, window};

type Show = fn(&mut String, &mut Ui);

const PROSE: [(&str, Show); 4] = [
    ("label", |text, ui| _ = label(text).selectable().show(ui)),
    ("rich text", |text, ui| _ = rich_text().show(ui, |writer| _ = writer.add(span(text).bold()))),
    ("markdown", |text, ui| _ = markdown(text).line_breaks(true).show(ui)),
    ("text area", |text, ui| _ = text_area(text).show(ui)),
];

const VERBATIM: [(&str, Show); 9] = [
    ("input", |text, ui| _ = text_input(text).show(ui)),
    ("text area", |text, ui| _ = text_area(text).read_only(true).show(ui)),
    ("editor", |text, ui| _ = code_editor(&mut Document::from(&**text)).height(60).show(ui)),
    ("family", |text, ui| _ = label(text).font_family("JetBrains Mono").italic(true).show(ui)),
    ("button", |text, ui| _ = button(text).monospace().show(ui)),
    ("span", |text, ui| _ = rich_text().show(ui, |writer| _ = writer.add(span(text).monospace()))),
    ("code span", |text, ui| _ = markdown(&format!("`{text}`")).show(ui)),
    ("code block", |text, ui| _ = markdown(&format!("```\n{text}")).show(ui)),
    ("canvas", |text, ui| {
        canvas().monospace().size(300, 40).show(ui, |painter| {
            shape::text(&*text, vec2(0.0, 0.0)).show(painter);
        });
    }),
];

fn draw(text: &str, width: u32, show: Show) -> RgbaImage {
    with_fonts(window(text.to_owned(), |text, ui| _ = column().width(width).show(ui, |ui| show(text, ui))))
        .image()
}

#[test]
fn code_and_typed_text_show_each_sign() {
    for (name, show) in VERBATIM {
        let [joined, parted] =
            ["a != b -> c", "a !\u{200c}= b -\u{200c}> c"].map(|text| draw(text, 300, show));
        assert!(joined == parted, "{name}");
    }
}

#[test]
fn a_broken_word_ends_in_a_hyphen() {
    for (name, show) in PROSE {
        let [soft, hard] =
            ["Kranken\u{ad}versicherung", "Kranken-\nversicherung"].map(|text| draw(text, 120, show));
        assert!(soft == hard, "{name}");
    }
}

#[cfg(feature = "dictionaries")]
#[test]
fn thai_wraps_between_words() {
    for (name, show) in PROSE {
        let [whole, broken] = ["ภาษาประเทศ", "ภาษา\nประเทศ"].map(|text| draw(text, 90, show));
        assert!(whole == broken, "{name}");
    }
}

#[cfg(feature = "colr")]
#[test]
fn a_colrv1_emoji_is_in_colour() {
    for (backend, (name, show)) in BACKENDS
        .into_iter()
        .flat_map(|backend| PROSE.into_iter().chain(VERBATIM).map(move |widget| (backend, widget)))
    {
        let app = window(String::from("a 😊"), show).size(120, 70).backend(backend);
        let image = app.font(include_bytes!("../../fixtures/fonts/emoji_colr1.ttf")).image();
        assert!(image.pixels().any(|p| p[0] > 200 && p[1] < 60), "{name} on {backend:?}");
    }
}

#[test]
fn each_half_of_a_pair_keeps_its_colour() {
    for (left, right, family) in
        [("f", "i", "DejaVu Sans"), ("ل", "ا", "Inter"), ("=", ">", "Inter"), ("!", "=", "JetBrains Mono")]
    {
        let app = window((), |(), ui| {
            rich_text().font_size(40).font_family(family).ligatures(true).show(ui, |text| {
                text.add(span(left).color(Color::hex(0xff0000)))
                    .link(span(right).color(Color::hex(0x0000ff)));
            });
        });
        let image = with_fonts(app).image();
        let above_underline =
            || image.enumerate_pixels().filter(|&(_, y, _)| y < 50).map(|(.., pixel)| pixel);
        for (own, other) in [(0, 2), (2, 0)] {
            assert!(above_underline().any(|p| p[own] > 200 && p[other] < 100), "{left}{right}");
        }
    }
}
