use std::fmt::Write;

use fastrand::Rng;

use super::block::{Blocks, Kind};
use super::document::Document;
use super::prose::Prose;

fn write_prose(out: &mut String, prose: &Prose) {
    for run in &prose.runs {
        let marks = [run.marks.is_emphasised, run.marks.is_strong, run.marks.is_struck, run.marks.is_code];
        let targets = [run.link.as_ref(), run.picture.as_ref().map(|picture| &picture.source)];
        let targets = targets.map(|target| target.map(|target| (&target.address, &target.title)));
        _ = write!(out, "{:?}{:?}{targets:?}", &prose.text[run.bytes.clone()], marks.map(u8::from));
    }
    out.push('|');
}

/// All that a view reads, a block to a line.
fn write_blocks(out: &mut String, blocks: &Blocks, mut start: usize, depth: usize) {
    for block in blocks.slice(0..blocks.len()) {
        start += block.gap;
        _ = write!(out, "\n{:depth$}{start} ", "");
        _ = match &block.kind {
            Kind::Paragraph => write!(out, "paragraph"),
            Kind::Heading(level) => write!(out, "heading {level}"),
            Kind::Quote => write!(out, "quote"),
            Kind::List(first) => write!(out, "list {first:?} {}", block.children.totals.has_blank),
            Kind::Item(task) => write!(out, "item {:?}", task.map(|task| (task.is_done, task.offset))),
            Kind::Code(text) | Kind::Line(text) | Kind::TooDeep(text) => write!(out, "{text:?}"),
            Kind::Html => write!(out, "html"),
            Kind::Table(alignments, _) => write!(out, "table {alignments:?}"),
            Kind::Rule => write!(out, "rule"),
            Kind::Piece(_) | Kind::Row(_) | Kind::Group(_) => Ok(()),
        };
        match &block.kind {
            Kind::Piece(prose) => write_prose(out, prose),
            Kind::Table(_, cells) | Kind::Row(cells) => cells.iter().for_each(|cell| write_prose(out, cell)),
            _ => write_blocks(out, &block.children, start, depth + 1),
        }
    }
}

fn outline(document: &Document) -> String {
    let mut out = String::new();
    write_blocks(&mut out, &document.blocks, 0, 0);
    out
}

const PREFIXES: &[&str] = &[
    "", "", "", "> ", ">", "- ", "- ", "* ", "1. ", "7) ", "  ", "  ", "   ", "    ", "\t", "-\t", "- [ ] ",
    "- [x] ", "-     ",
];
const LINES: &[&str] = &[
    "",
    "",
    "",
    "",
    "plain words",
    "more é words",
    "*open",
    "close* it",
    "**both**",
    "`tick",
    "a_b_ c",
    "# Title",
    "===",
    "---",
    "-",
    "* * *",
    "```",
    "```rust",
    "~~~",
    "| a | b |",
    "|---|:-:|",
    "c | d",
    "| [one] |",
    "|-|",
    "<div>",
    "</div>",
    "<!-- note",
    "-->",
    "<b",
    "see [one] and [Two][]",
    "[one]: /first",
    "[ONE]: /second 'title'",
    "[two]:",
    "/third",
    "\"a title",
    "ends\"",
    "[a link](",
    "to)",
    "![pic][two]",
    "break  ",
    "slash\\",
    "www.example.org/a_b",
    "[",
    "]",
];

fn random_text(rng: &mut Rng, lines: usize) -> String {
    let (mut text, mut prefix) = (String::new(), String::new());
    let ending = if rng.u8(..8) == 0 { "\r\n" } else { "\n" };
    for _ in 0..lines {
        match rng.u8(..10) {
            0..3 => prefix = (0..rng.usize(..3)).map(|_| PREFIXES[rng.usize(..PREFIXES.len())]).collect(),
            3..6 => prefix = prefix.replace(|c: char| !">\t".contains(c), " "),
            6 if rng.u8(..20) == 0 => prefix = "> - ".repeat(rng.usize(7..10)),
            _ => {}
        }
        let (line, padding) =
            (LINES[rng.usize(..LINES.len())], if rng.u8(..12) == 0 { rng.usize(..900) } else { 0 });
        for _ in 0..if rng.u8(..40) == 0 { 20 } else { 1 } {
            text.extend([&prefix, &"long ".repeat(padding), line, ending]);
        }
    }
    text
}

#[track_caller]
fn assert_follows(document: &mut Document, text: &str, seed: u64) {
    let (mut fresh, keeps_line_breaks) = (Document::default(), seed.is_multiple_of(3));
    fresh.set(text, keeps_line_breaks);
    document.set(text, keeps_line_breaks);
    let (followed, fresh) = (outline(document), outline(&fresh));
    if let Some((a, b)) = followed.lines().chain([""]).zip(fresh.lines().chain([""])).find(|(a, b)| a != b) {
        let [text, a, b] = [text, a, b].map(|text| text.replace("long long ", ""));
        panic!("seed {seed}: {text:?} has\n{a}\nfor\n{b}");
    }
}

fn seeds() -> std::ops::Range<u64> {
    let parse = |text: String| {
        text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?))
    };
    std::env::var("MARKDOWN_SEEDS").map_or(0..60, |text| parse(text).expect("seeds should look like 0..100"))
}

#[test]
fn a_text_that_arrives_in_parts_is_parsed_as_if_whole() {
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        let (text, mut document, mut end) = (random_text(&mut rng, 25), Document::default(), 0);
        while end < text.len() {
            end = text.ceil_char_boundary(end + 1 + rng.usize(..12 + text.len() / 30));
            assert_follows(&mut document, &text[..end], seed);
        }
    }
}

#[test]
fn a_text_that_is_edited_anywhere_is_parsed_as_if_whole() {
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        let (mut text, mut document) = (random_text(&mut rng, 30), Document::default());
        for _ in 0..30 {
            assert_follows(&mut document, &text, seed);
            let line = text.match_indices('\n').nth(rng.usize(..40)).map_or(0, |(at, _)| at);
            let start = text.floor_char_boundary(line + rng.usize(..8));
            let end = text.floor_char_boundary(start + [0, 0, 1, 3, 40][rng.usize(..5)]);
            let new = random_text(&mut rng, 2);
            let typed = ["", "\n", " ", "x", ">", "`", "*", &new, &new];
            text.replace_range(
                start..end,
                if rng.u8(..200) == 0 { "\r" } else { typed[rng.usize(..typed.len())] },
            );
        }
    }
}

#[test]
fn a_change_parses_only_what_is_near_it() {
    let kinds = [
        ("", "A paragraph with [a link][one].\n\n", 200),
        ("```rust\n", "let a = 1;\n", 100),
        ("1. Step\n\n   > ```\n", "   > let a = 1;\n", 100),
        ("", "    indented\n", 100),
        ("<div>\n", "<p>Some</p>\n", 100),
        ("- outer\n", "  - [ ] inner\n", 100),
        ("", "> Quoted.\n>\n", 100),
        ("Results:\n| a | b |\n|---|---|\n", "| 1 | 2 |\n", 100),
        ("# Title\n", "one **long** paragraph  \n", 2000),
    ];
    for (head, line, most) in kinds {
        let (mut text, mut document) =
            (format!("[one]: /a\n\n{head}{}", line.repeat(3000)), Document::default());
        document.set(&text, false);
        for character in line.repeat(3).chars() {
            text.push(character);
            let parsed = document.set(&text, false);
            assert!(parsed <= most, "appending to {line:?} parsed {parsed} bytes");
        }
        text.insert_str(text.len() - 1500 * line.len(), line);
        let parsed = document.set(&text, false);
        assert!(parsed <= 2 * most || head == "# Title\n", "inserting {line:?} parsed {parsed} bytes");
    }
}

#[test]
fn a_late_definition_parses_only_its_uses() {
    let mut text = format!("See [one].\n\n{}", "Other words.\n\n".repeat(3000));
    let mut document = Document::default();
    document.set(&text, false);
    for character in "[one]: https://example.org".chars() {
        text.push(character);
        assert!(document.set(&text, false) < 200);
    }
    assert_follows(&mut document, &text, 1);
}
