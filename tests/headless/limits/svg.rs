//! SVG files that are cut short, damaged, or ask for far more work than their size suggests.

use std::io::Write;

use base64::prelude::*;
use flate2::write::GzEncoder;
use tilepane::Color;

use super::cap::Cap;
use super::pictures::{damaged, refusal, viewer};
use crate::support::pixel;

const CAP: Cap = Cap { mebibytes: 192, seconds: 2 };
const SQUARE: &str = r#"<rect width="10" height="10" fill="blue"/>"#;
const REPEATS: &str = "it is too complex: it repeats its parts too often";
const NESTS: &str = "it is too complex: its parts are nested too deep";
const SURFACES: &str = "it is too complex: its groups, filters and patterns need too many pixels";

/// Uses every way to refer to another part. Its middle is blue.
const SAMPLE: &str = r##"<!DOCTYPE svg [<!ENTITY ink "blue">]>
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><style>.cut { clip-path: url(#c) }</style><defs>
<linearGradient id="g"><stop stop-color="red"/><stop offset="1"/></linearGradient>
<pattern id="p" width="2" height="2" patternUnits="userSpaceOnUse"><circle r="1" fill="url(#g)"/></pattern>
<clipPath id="c"><circle cx="5" cy="5" r="4"/></clipPath><filter id="f"><feGaussianBlur stdDeviation="0.2"/></filter>
<mask id="m"><rect width="9" height="9" fill="white"/></mask><marker id="k"><circle r="1"/></marker>
<rect id="r" x="2" y="2" width="6" height="6" fill="&ink;"/></defs>
<path d="M0 0L9 1L9 9z" fill="url(#p)" marker-mid="url(#k)" filter="url(#f)" stroke="red" stroke-dasharray="1 2"/>
<g class="cut" mask="url(#m)"><use href="#r"/></g></svg>"##;

fn svg(content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{content}</svg>"#)
}

/// Definitions that each refer to the next by its number, up to a last one that is a square.
fn chain(length: usize, link: impl Fn(usize, usize) -> String, start: &str) -> String {
    let links: String = (0..length).map(|index| link(index, index + 1)).collect();
    svg(&format!(r#"<defs>{links}<g id="n{length}">{SQUARE}</g></defs>{start}"#))
}

#[test]
fn a_file_that_is_cut_or_damaged_is_a_picture_or_an_error() {
    CAP.run(|| {
        let (file, mut app) = (SAMPLE.as_bytes(), viewer());
        assert_eq!(
            (refusal(&mut app, file), pixel(&mut app, 50, 50)),
            (String::new(), Color::rgb(0, 0, 255))
        );
        for length in (1..file.len()).step_by(7) {
            let reason = refusal(&mut app, &file[..length]);
            assert!(
                reason == "it is cut short" || reason.starts_with("it is damaged. "),
                "{length}: {reason}"
            );
        }
        for seed in 0..150 {
            let reason = refusal(&mut app, &damaged(file, seed));
            assert!(reason.is_empty() || reason.starts_with("it "), "{seed}: {reason}");
        }
    });
}

#[test]
fn giant_numbers_and_loops_give_a_harmless_picture() {
    let files: [(_, fn() -> String); 7] = [
        ("size", || svg(SQUARE).replace("<svg", r#"<svg width="1e30" height="1e30""#)),
        ("strip", || svg(SQUARE).replace("<svg", r#"<svg width="1e9" height="1e-9""#)),
        ("dashes", || svg(r#"<path d="M0 0H1e9" stroke="red" stroke-dasharray="0.0001"/>"#)),
        ("loop", || {
            svg(
                r##"<g id="a"><use href="#a"/></g><marker id="m"><path d="M0 0h1" marker-end="url(#m)"/></marker>"##,
            )
        }),
        ("blur", || filtered(r#"<feGaussianBlur stdDeviation="1e9"/>"#)),
        ("morphology", || filtered(r#"<feMorphology operator="dilate" radius="1e9"/>"#)),
        ("octaves", || filtered(r#"<feTurbulence baseFrequency="0.1" numOctaves="1000000000"/>"#)),
    ];
    fn filtered(primitive: &str) -> String {
        let filter = format!(r#"<filter id="f" x="-1e4" width="1e5">{primitive}</filter>"#);
        svg(&format!(r#"{filter}<g filter="url(#f)">{SQUARE}</g>"#))
    }
    CAP.run_each(files, |file| assert_eq!(refusal(&mut viewer(), file().as_bytes()), ""));
}

#[test]
fn a_small_file_that_multiplies_itself_is_refused_with_the_cause() {
    fn entities() -> String {
        let uses = "&b;".repeat(1000);
        let (a, b) = ("a".repeat(10_000), "&a;".repeat(200));
        format!(
            r#"<!DOCTYPE svg [<!ENTITY a "{a}"><!ENTITY b "{b}">]>{}"#,
            svg(&format!("<desc>{uses}</desc>"))
        )
    }
    fn uses() -> String {
        let link = |this, next| {
            format!(r#"<g id="n{this}">{}</g>"#, format!(r##"<use href="#n{next}"/>"##).repeat(10))
        };
        chain(9, link, r##"<use href="#n0"/>"##)
    }
    fn long_paths() -> String {
        let (data, uses) = ("L1 2L3 4".repeat(20_000), r##"<use href="#p"/>"##.repeat(20_000));
        svg(&format!(r#"<path id="p" d="M0 0{data}"/>{uses}"#))
    }
    fn markers() -> String {
        let path =
            |next| format!(r#"<g marker-mid="url(#n{next})"><path d="M0 0{}"/></g>"#, "h1v1".repeat(50));
        chain(5, |this, next| format!(r#"<marker id="n{this}">{}</marker>"#, path(next)), &path(0))
    }
    fn styled_masks() -> String {
        let masked = |next| format!(r#"<rect class="m{next}" width="9" height="9"/>"#);
        let link = |this, next| {
            let style = format!("<style>.m{this} {{ mask: url(#n{this}) }}</style>");
            format!(r#"{style}<mask id="n{this}">{}</mask>"#, masked(next).repeat(10))
        };
        chain(9, link, &masked(0))
    }
    fn patterns() -> String {
        let filled =
            |next| format!(r#"<g fill="url(#n{next})">{}</g>"#, r#"<rect width="9" height="9"/>"#.repeat(30));
        let link =
            |this, next| format!(r#"<pattern id="n{this}" width="1" height="1">{}</pattern>"#, filled(next));
        chain(7, link, &filled(0))
    }
    fn clips() -> String {
        let link =
            |this, next| format!(r#"<clipPath id="n{this}" clip-path="url(#n{next})">{SQUARE}</clipPath>"#);
        chain(30_000, link, &format!(r#"<g clip-path="url(#n0)">{SQUARE}</g>"#))
    }
    fn groups() -> String {
        svg(&["<g>".repeat(100_000), "</g>".repeat(100_000)].concat())
    }
    fn tile() -> String {
        let pattern = format!(
            r#"<pattern id="p" width="3000" height="3000" patternUnits="userSpaceOnUse">{SQUARE}</pattern>"#
        );
        svg(&format!(r#"{pattern}<rect width="10" height="10" fill="url(#p)"/>"#))
    }
    fn filters() -> String {
        let filter = r#"<filter id="f" filterUnits="userSpaceOnUse" x="-50" y="-50" width="99" height="99"><feOffset/></filter>"#;
        svg(&[filter, &r#"<g filter="url(#f)">"#.repeat(900), SQUARE, &"</g>".repeat(900)].concat())
    }
    type Make = fn() -> String;
    let files: [(_, (Make, _)); 10] = [
        ("entities", (entities, REPEATS)),
        ("uses", (uses, REPEATS)),
        ("long paths", (long_paths, REPEATS)),
        ("markers", (markers, REPEATS)),
        ("styled masks", (styled_masks, REPEATS)),
        ("clips", (clips, NESTS)),
        ("groups", (groups, NESTS)),
        ("inherited patterns", (patterns, REPEATS)),
        ("tile", (tile, SURFACES)),
        ("filters", (filters, SURFACES)),
    ];
    CAP.run_each(files, |(file, expected)| assert_eq!(refusal(&mut viewer(), file().as_bytes()), expected));
}

#[test]
fn a_large_honest_drawing_is_still_shown() {
    CAP.run(|| {
        let dot = r##"<use href="#dot" x="1" clip-path="url(#frame)"/>"##;
        let parts =
            format!(r#"<defs><circle id="dot" r="1"/><clipPath id="frame">{SQUARE}</clipPath></defs>"#);
        let file =
            svg(&[&parts, &dot.repeat(2000), &"<g>".repeat(1000), SQUARE, &"</g>".repeat(1000)].concat());
        let mut app = viewer();
        assert_eq!(refusal(&mut app, file.as_bytes()), "");
        assert_eq!(pixel(&mut app, 50, 50), Color::rgb(0, 0, 255));
    });
}

#[test]
fn what_would_take_too_long_is_refused_before_it_is_drawn() {
    const SLOW: &str = "it is too complex: it would take too long to draw";
    const STYLES: &str = "it is too complex: its styles take too long to work out";
    fn scribble() -> Vec<u8> {
        let mut rng = fastrand::Rng::with_seed(1);
        let points: String = (0..200_000).map(|_| format!("{} {} ", rng.u8(..10), rng.u8(..10))).collect();
        svg(&format!(r#"<polygon points="{points}"/>"#)).into()
    }
    fn kernel() -> Vec<u8> {
        let matrix = format!(r#"<feConvolveMatrix order="500" kernelMatrix="{}"/>"#, "1 ".repeat(250_000));
        svg(&format!(r#"<filter id="f">{matrix}</filter><g filter="url(#f)">{SQUARE}</g>"#)).into()
    }
    fn dashes() -> Vec<u8> {
        svg(&r#"<path d="M0 5H10" stroke="red" stroke-dasharray="0.00001"/>"#.repeat(1000)).into()
    }
    fn rings() -> Vec<u8> {
        svg(&r#"<circle r="4" fill="none" stroke="red" stroke-dasharray="0.0000136"/>"#.repeat(300)).into()
    }
    fn caps() -> Vec<u8> {
        svg(r#"<path d="M0 5H10" stroke="red" stroke-linecap="round" stroke-dasharray="0.00002"/>"#).into()
    }
    fn inherited_dashes() -> Vec<u8> {
        let (list, lines) = ("1 ".repeat(50_000), r#"<path d="M0 5H10"/>"#.repeat(5000));
        svg(&format!(r#"<g stroke="red" stroke-dasharray="{list}">{lines}</g>"#)).into()
    }
    fn stops() -> Vec<u8> {
        let stops: String = (0..70_000).map(|index| format!(r#"<stop offset="{index}e-5"/>"#)).collect();
        svg(&format!(r#"<linearGradient id="g">{stops}</linearGradient><circle r="5" fill="url(#g)"/>"#))
            .into()
    }
    fn merge() -> Vec<u8> {
        let floods: String = (0..300).map(|n| format!(r#"<feFlood result="r{n}"/>"#)).collect();
        let nodes: String = (0..300).map(|n| format!(r#"<feMergeNode in="r{n}"/>"#)).collect();
        let filter = format!(
            r#"<filter id="f" x="-2" y="-2" width="5" height="5">{floods}<feMerge>{nodes}</feMerge></filter>"#
        );
        svg(&format!(r#"{filter}<g filter="url(#f)">{SQUARE}</g>"#)).into()
    }
    fn selectors() -> Vec<u8> {
        let sheet = format!("<style>a {} {{ fill: red }}</style>", "g ".repeat(20));
        svg(&[sheet, "<g>".repeat(100), "</g>".repeat(100)].concat()).into()
    }
    fn variables() -> Vec<u8> {
        let variables: String =
            (0..12).map(|n| format!("--v{n}: {};", format!("var(--v{})", n + 1).repeat(9))).collect();
        svg(&format!(r#"<g style="{variables} --v12: {}; fill: var(--v0)"/>"#, "a".repeat(100))).into()
    }
    fn words() -> Vec<u8> {
        svg(&format!("<text>{}</text>", "a".repeat(60_000))).into()
    }
    fn spans() -> Vec<u8> {
        svg(&format!("<text>{}</text>", "<tspan>word</tspan>".repeat(5000))).into()
    }
    fn packed() -> Vec<u8> {
        let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::fast());
        gzip.write_all(&vec![b'<'; 1 << 20]).unwrap();
        gzip.finish().unwrap().repeat(1000)
    }
    fn dolls() -> Vec<u8> {
        let embed = |inner: String, _| {
            svg(&format!(r#"<image href="data:image/svg+xml;base64,{}"/>"#, BASE64_STANDARD.encode(inner)))
        };
        (0..9).fold(svg(SQUARE), embed).into()
    }
    type Make = fn() -> Vec<u8>;
    let files: [(_, (Make, _)); 14] = [
        ("scribble", (scribble, SLOW)),
        ("kernel", (kernel, SLOW)),
        ("dashes", (dashes, SLOW)),
        ("rings", (rings, SLOW)),
        ("caps", (caps, SLOW)),
        ("inherited dashes", (inherited_dashes, REPEATS)),
        ("stops", (stops, "it is too complex: a gradient has too many stops")),
        ("merge", (merge, SURFACES)),
        ("selectors", (selectors, STYLES)),
        ("variables", (variables, STYLES)),
        ("words", (words, REPEATS)),
        ("spans", (spans, REPEATS)),
        ("packed", (packed, "it is too large, at over 64 MiB unpacked")),
        ("dolls", (dolls, NESTS)),
    ];
    CAP.run_each(files, |(file, expected)| {
        let reason = refusal(&mut viewer(), &file());
        assert!(reason.ends_with(expected), "{reason}");
    });
}
