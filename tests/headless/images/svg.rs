//! SVG as drawing programs save it.

use std::io::Write;

use base64::prelude::*;
use flate2::Compression;
use flate2::write::GzEncoder;
use image::{ImageFormat, RgbaImage};
use moxcms::ColorProfile;
use tilepane::prelude::*;
use tilepane::widgets::ImageData;

use super::formats::tagged_png;
use super::{assert_middle, halves, shown};
use crate::support::{assert_calm, inked, pixel, window, with_world_fonts};

const RED: [u8; 3] = [255, 0, 0];

fn svg(root: &str, content: &str) -> String {
    let spaces = r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;
    format!(r#"<svg {spaces} viewBox="0 0 40 40" {root}>{content}</svg>"#)
}

fn square(attributes: &str) -> String {
    format!(r#"<rect width="40" height="40" {attributes}/>"#)
}

fn picture(file: &[u8], attributes: &str) -> String {
    format!(r#"<image {attributes} xlink:href="data:image/png;base64,{}"/>"#, BASE64_STANDARD.encode(file))
}

fn text(attributes: &str, words: &str) -> String {
    svg("", &format!(r#"<text x="2" y="30" {attributes}>{words}</text>"#))
}

#[test]
fn colours_are_read_as_css_has_them_today() {
    for attributes in [
        r#"fill="blue" style="fill: light-dark(rgb(255, 0, 0), rgb(255, 144, 144)); stroke: none""#,
        r##"fill="#F00" style="fill:#F00;fill:color(display-p3 0.9176 0.2003 0.1386);fill-opacity:1;""##,
        r#"fill="oklch(62.8% 0.2577 29.23)""#,
        r#"style="fill: lab(54.29 80.8 69.89 / 100%)""#,
        r#"style="fill: rgb(100% 0 0 / 1)""#,
        r#"style="fill: red; fill: not-a-colour(1)""#,
        r#"fill="red" style="fill: blu""#,
        r#"style="fill: red !important; fill: blue""#,
        r#"style="--a: var(--b); --b: red; /* ; */ fill: var(--a)""#,
        r#"style="--a: var(--a); fill: var(--a, var(--none, red))""#,
        r#"fill="var(--none, red)""#,
        r#"color="red" style="fill: color-mix(in oklab, currentcolor 30%, red)""#,
        r#"style="font: 9px/2 'A (b)'; -x-y: a(b(c)) d/e; fill: red""#,
        r##"fill="#f00 icc-color(print, 0, 1, 1, 0)""##,
    ] {
        assert_middle(attributes, svg("", &square(attributes)), RED);
    }
    assert_middle("a mix", svg("", &square(r#"fill="color-mix(in srgb, red 25%, blue)""#)), [64, 0, 191]);
}

#[test]
fn style_sheets_cascade_and_variables_are_inherited() {
    for sheet in [
        ":root { --ink: red } .a { fill: var(--ink) }",
        "@import url('a;b.css'); #it { fill: red } .a, rect { fill: blue }",
        ".b { fill: blue } .a { fill: red } rect { fill: blue }",
        "rect { fill: red !important } #it { fill: blue }",
        "@supports (color: light-dark(#000, #fff)) { svg { --ink: light-dark(red, blue) } } * { fill: var(--ink) }",
        "@media screen { g > .a { fill: red } } @media print { #it { fill: blue } }",
        "@font-face { src: url(data:font/woff2;base64,AA==) } <![CDATA[ g .a { fill: red } ]]>",
    ] {
        let content = format!("<style>{sheet}</style><g>{}</g>", square(r#"id="it" class="a b""#));
        assert_middle(sheet, svg("", &content), RED);
    }
    let symbol = format!(r#"<symbol id="s">{}</symbol>"#, square(r#"fill="var(--ink, blue)""#));
    assert_middle("a sprite", svg("", &format!(r##"{symbol}<use href="#s" style="--ink: red"/>"##)), RED);
}

#[test]
fn a_drawing_follows_the_theme_if_it_has_colours_for_it() {
    let both = square(r#"style="fill: light-dark(red, var(--ge-dark-color, blue))""#);
    let sheet =
        "<style>rect { fill: red } @media (prefers-color-scheme: dark) { rect { fill: blue } }</style>";
    for (file, in_the_dark) in [
        (svg(r#"style="color-scheme: light dark""#, &both), Color::BLUE),
        (svg("", &both), Color::RED),
        (svg(r#"style="color-scheme: light""#, &both), Color::RED),
        (svg("", &format!("{sheet}{}", square(""))), Color::BLUE),
    ] {
        let data = ImageData::new(file);
        let mut app = tilepane::testing::Harness::new(false, |is_dark, ui| {
            ui.set_theme(if *is_dark { Theme::dark() } else { Theme::light() });
            image(&data).size(40, 40).show(ui);
        });
        assert_eq!(pixel(&mut app, 20, 20), Color::RED);
        *app.state_mut() = true;
        assert_eq!(pixel(&mut app, 20, 20), in_the_dark);
    }
}

#[test]
fn current_color_is_the_text_colour_of_each_box_in_each_state() {
    for root in ["", r#"color="currentColor""#, r#"style="color: inherit""#] {
        let data = ImageData::new(svg(root, &square(r#"fill="currentColor""#)));
        let mut app = window((), |(), ui| {
            image(&data).size(40, 40).color(Color::GRAY).show(ui);
            let tile = column().name("Tile").color(Color::RED).hover(|it| it.color(Color::BLUE));
            tile.show(ui, |ui| memo(()).show(ui, |ui| image(&data).size(40, 40).show(ui)));
        });
        assert_eq!([20, 60].map(|y| pixel(&mut app, 20, y)), [Color::GRAY, Color::RED]);
        app.move_pointer(20, 60);
        assert_eq!([20, 60].map(|y| pixel(&mut app, 20, y)), [Color::GRAY, Color::BLUE]);
        assert_calm(&mut app);
    }
    assert_middle("its own", svg(r#"color="red""#, &square(r#"fill="currentcolor""#)), RED);
}

#[test]
fn a_new_text_colour_costs_a_drawing_nothing_unless_it_uses_it() {
    let data = ImageData::new(svg("", &square("")));
    let mut app =
        window((), |(), ui| _ = image(&data).size(40, 40).hover(|it| it.color(Color::BLUE)).show(ui));
    app.move_pointer(20, 20);
    assert_eq!(app.stats().view_runs, 0);
}

#[test]
fn text_is_drawn_in_the_programs_fonts() {
    let draw = |attributes: &str, words: &str| -> RgbaImage {
        let data = ImageData::new(text(attributes, words));
        let app = window((), |(), ui| _ = image(&data).size(40, 40).show(ui)).size(40, 40);
        with_world_fonts(app).font(include_bytes!("../../fixtures/fonts/box.ttf")).image()
    };
    let plain = draw(r#"font-size="30""#, "A");
    assert!(inked(&plain).count() > 50);
    for family in ["sans-serif", "Helvetica", "'DejaVu Sans', 'Bitstream Vera Sans', sans-serif", "serif"] {
        assert!(draw(&format!(r#"style="font: 30px {family}""#), "A") == plain, "{family}");
    }
    let others = ["bold 30px Inter", "italic 30px Inter", "30px monospace", "30px Nothing, 'lab box'"];
    let others = others.map(|font| draw(&format!(r#"style="font: {font}""#), "A"));
    assert!((0..4).all(|index| others[index] != plain && !others[..index].contains(&others[index])));
    assert!(
        draw(r#"font-size="30""#, "ש") != draw(r#"font-size="30""#, "ם"),
        "each should fall back on a font"
    );
}

#[test]
fn a_diagrams_labels_are_drawn_and_its_notice_is_not() {
    const HTML: &str = r#"requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility""#;
    let diagram = |words: &str, stand_in: &str| {
        let place = "display: flex; align-items: unsafe center; justify-content: unsafe center; width: 38px; \
                     height: 1px; padding-top: 20px; margin-left: 1px;";
        let style = "font-size: 12px; color: light-dark(#f00, #fff); white-space: normal";
        let html = format!(
            r#"<div xmlns="http://www.w3.org/1999/xhtml" style="{place}"><div style="{style}">{words}</div></div>"#
        );
        let label = format!(r#"<foreignObject width="100%" height="100%" {HTML}>{html}</foreignObject>"#);
        let notice = format!(r#"<switch><g {HTML}/><a><text y="9">Text is not SVG</text></a></switch>"#);
        shown(svg("", &format!(r#"<switch>{label}<text x="2" y="30">{stand_in}</text></switch>{notice}"#)))
            .unwrap()
    };
    assert!(diagram("Pay", "Pay") == shown(text("", "Pay")).unwrap());

    // The stand-in of a label that wraps is cut short, so the label itself is drawn: centred, in two red lines.
    let wrapped = diagram("HHHH <b>HHHH</b>", "HHHH...");
    let (min, max) =
        inked(&wrapped).fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
    assert!(((min + max) / 2.0).distance(vec2(20.0, 20.0)) < 1.5 && (max - min).y > 20.0, "{min} to {max}");
    assert!(diagram("HHHH <b>HHHH</b>", "[Not supported by viewer]") == wrapped);
    assert!(wrapped.pixels().all(|pixel| pixel[0] == 255));
}

#[test]
fn a_diagrams_label_has_its_background_and_its_dark_colour() {
    let diagram = |root: &str, style: &str| {
        let place = "display: flex; align-items: center; justify-content: center; width: 1px; height: 1px; \
                     padding-top: 20px; margin-left: 20px";
        let words = format!(
            r#"<div style="font-size: 30px; {style}"><b style="background-color: transparent">I I</b></div>"#
        );
        let label = format!(
            r#"<foreignObject><div xmlns="http://www.w3.org/1999/xhtml" style="{place}">{words}</div></foreignObject>"#
        );
        let line = r#"<path d="M0 20H40" stroke="blue" stroke-width="4"/>"#;
        shown(svg(root, &format!(r#"{line}<switch>{label}<text y="30" fill="red">I I</text></switch>"#)))
            .unwrap()
    };
    let backed = diagram("", "color: #000; background-color: #0f0");
    assert_eq!([1, 20].map(|x| backed.get_pixel(x, 20).0), [[0, 0, 255, 255], [0, 255, 0, 255]]);
    assert!(backed.pixels().any(|pixel| pixel.0 == [0, 0, 0, 255]));

    let dark = diagram(r#"style="color-scheme: dark""#, "color: light-dark(#f00, #0f0)");
    let has = |color: [u8; 4]| dark.pixels().any(|pixel| pixel.0 == color);
    assert!(has([0, 255, 0, 255]) && !has([255, 0, 0, 255]));
}

#[test]
fn an_angular_gradient_is_drawn_as_figma_saves_it() {
    let fill = "conic-gradient(from 90deg,rgba(255, 0, 0, 1) 0deg,rgba(0, 0, 255, 1) 180deg,rgba(0, 0, 255, 0) 360deg)";
    let picture = shown(svg(
        r#"fill="none""#,
        &format!(
            r#"<clipPath id="c"><circle cx="20" cy="20" r="18"/></clipPath><g clip-path="url(#c)">
            <g transform="matrix(0.02 0 0 0.02 20.5 20.5)"><foreignObject x="-1000" y="-1000" width="2000" height="2000">
            <div xmlns="http://www.w3.org/1999/xhtml" style="background:{fill};height:100%;width:100%;opacity:1"></div>
            </foreignObject></g></g>"#
        ),
    ))
    .unwrap();
    let places =
        [((30, 30), [191, 0, 64]), ((20, 35), [128, 0, 128]), ((20, 5), [128, 128, 255]), ((1, 1), [255; 3])];
    for ((x, y), expected) in places {
        let actual = picture.get_pixel(x, y).0;
        assert!((0..3).all(|i| actual[i].abs_diff(expected[i]) <= 4), "{actual:?} at {x}, {y}");
    }
    // No background shows between the wedges.
    assert!((10..30).all(|x| (22..32).all(|y| picture.get_pixel(x, y)[1] == 0)));
}

#[test]
fn embedded_pictures_are_drawn_in_any_format_and_with_their_profiles() {
    const FULL: &str = r#"width="40" height="40""#;
    use ImageFormat::*;
    for format in [Png, Jpeg, WebP, Gif, Bmp] {
        // Its own size places the second, which is a quarter as large as the drawing.
        for (side, attributes) in [(800, FULL), (10, r#"transform="scale(4)""#)] {
            let drawn = shown(svg("", &picture(&halves(side, side, format), attributes))).unwrap();
            assert!(
                drawn.get_pixel(2, 37)[2] < 40 && drawn.get_pixel(37, 37)[0] < 40,
                "{format:?} at {side}"
            );
        }
    }
    let p3 = tagged_png(&ColorProfile::new_display_p3(), &[185, 71, 50]);
    assert_middle("a profile", svg("", &picture(&p3, FULL)), [200, 60, 40]);
    let inner = svg("", &square(r#"fill="oklch(62.8% 0.2577 29.23)""#));
    assert_middle("an SVG", svg("", &picture(inner.as_bytes(), FULL)), RED);

    // Figma fills a shape with a pattern, which uses the picture.
    let pattern = r##"<pattern id="p" patternContentUnits="objectBoundingBox" width="1" height="1">
        <use xlink:href="#i" transform="scale(0.0025)"/></pattern>"##;
    let photo = picture(&halves(400, 400, Png), r#"id="i" width="400" height="400""#);
    let drawn =
        shown(svg("", &format!(r#"{}<defs>{pattern}{photo}</defs>"#, square(r#"fill="url(#p)""#)))).unwrap();
    assert_eq!([10, 30].map(|x| drawn.get_pixel(x, 20).0), [Color::RED, Color::BLUE].map(Color::to_array));

    let reason = shown(svg("", &picture(b"II*\0\x08\0\0\0", FULL))).unwrap_err();
    assert!(reason.starts_with("it holds a picture that cannot be shown: it is TIFF"), "{reason}");
}

#[test]
fn an_embedded_svg_reads_no_other_file_either() {
    let folder = tempfile::tempdir().unwrap();
    let other = folder.path().join("other.png");
    std::fs::write(&other, halves(40, 40, ImageFormat::Png)).unwrap();
    let inner = svg("", &format!(r#"<image href="{}" width="40" height="40"/>"#, other.display()));
    assert_middle("a file", svg("", &picture(inner.as_bytes(), r#"width="40" height="40""#)), [255; 3]);
}

#[test]
fn a_file_may_be_compressed_or_in_another_encoding() {
    let file = text(r#"font-size="30""#, "é&amp;");
    let declaring = |encoding: &str| format!("<?xml version='1.0' encoding='{encoding}'?>\r\n{file}");
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(file.as_bytes()).unwrap();
    let wide = format!("\u{feff}{}", declaring("UTF-16"));
    for saved in [
        gzip.finish().unwrap(),
        format!("\u{feff}\n{file}").into(),
        declaring("UTF-16").into(),
        declaring("iso-8859-1").chars().map(|character| character as u8).collect(),
        wide.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        wide.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>(),
    ] {
        assert!(shown(saved).unwrap() == shown(file.clone()).unwrap());
    }
    assert_eq!(
        shown("<Error><Code>AccessDenied</Code></Error>").unwrap_err(),
        "it is not an SVG image: its root is <Error>"
    );
}
