//! Works out how large an SVG would be with every reference written out, before the parsers try that.

use std::cell::Cell;

use crate::Word;
use resvg::usvg::DEFAULT_MAX_DEPTH;
use resvg::usvg::roxmltree::{Document, Node};
use rustc_hash::FxHashMap;

const MOST_BYTES: f64 = (256 << 20) as f64;
/// What an element counts besides its attributes, so that there can be about a million.
const ELEMENT_BYTES: f64 = 256.0;
/// What a character of text counts, for its outline.
const GLYPH_BYTES: f64 = 1024.0;
/// What shaping it again counts, for the time that this takes.
const RESHAPED_BYTES: f64 = 64.0;
/// For matching selectors and looking up variables, which is about a second's worth.
const MOST_STEPS: usize = 20_000_000;
/// The XML parser's own limit on the references within one reference.
const MOST_INNER_REFERENCES: f64 = 255.0;
/// As in `h1`.
const LEAST_VERTEX_BYTES: f64 = 2.0;
/// tiny-skia counts them in 16 bits, and panics beyond that in a way that ends the process.
const MOST_STOPS: usize = 10_000;
/// What a byte of a list of dashes counts for each shape, which parses it again and keeps the numbers.
const DASH_BYTES: f64 = 8.0;

/// What a file has spent, together with those that are embedded in it.
#[derive(Default)]
pub(super) struct Allowance {
    bytes: Cell<f64>,
    steps: Cell<usize>,
}

impl Allowance {
    pub(super) fn spend_bytes(&self, bytes: f64) -> Result<(), Word> {
        self.bytes.update(|spent| spent + bytes);
        if self.bytes.get() > MOST_BYTES { Err(Word::SvgTooManyRepeats) } else { Ok(()) }
    }

    /// Says whether there were that many left.
    pub(super) fn take_steps(&self, steps: usize) -> bool {
        self.steps.update(|taken| taken + steps);
        self.steps.get() <= MOST_STEPS
    }
}

/// Counts each `&` as the longest entity.
pub(super) fn check_entities(text: &str) -> Result<(), Word> {
    let values = text.match_indices("<!ENTITY").scan(0, |end, (start, _)| {
        // Each byte is searched once, however the declarations overlap.
        if start < *end {
            return Some("");
        }
        let quote = start + text[start..].find(['"', '\''])?;
        let length = text[quote + 1..].find(&text[quote..=quote])?;
        *end = quote + 1 + length;
        Some(&text[quote + 1..*end])
    });
    let (longest, is_nested, hides_one) =
        values.fold((0, false, false), |(longest, is_nested, hides_one), value| {
            (
                value.len().max(longest),
                is_nested || value.contains('&'),
                hides_one || value.contains("<!ENTITY"),
            )
        });
    // A declaration in a comment can make a real one look like its value.
    let (longest, is_nested) = if hides_one { (text.len(), true) } else { (longest, is_nested) };
    let each = longest as f64 * if is_nested { MOST_INNER_REFERENCES + 1.0 } else { 1.0 };
    if each * text.matches('&').count() as f64 > MOST_BYTES { Err(Word::SvgTooManyRepeats) } else { Ok(()) }
}

/// Follows `href`s and `url(#..)`s, in a document that has no style sheet.
pub(super) fn check_references(document: &Document, allowance: &Allowance) -> Result<(), Word> {
    let mut named: FxHashMap<&str, Vec<Node>> = FxHashMap::default();
    for (id, node) in document.descendants().filter_map(|node| Some((node.attribute("id")?, node))) {
        // Of several with one id, usvg takes the first for some references and the last for others.
        let ends = named.entry(id).or_default();
        ends.truncate(1);
        ends.push(node);
    }
    let mut scales = Scales { named: &named, known: FxHashMap::default(), loops: 0, bytes_read: 0.0 };
    allowance.spend_bytes(scales.weigh(document.root_element(), 0)?.bytes)
}

/// An element with all that it holds and refers to.
#[derive(Clone, Copy, Default)]
struct Weight {
    bytes: f64,
    /// How many times a marker or a pattern that they inherit would be drawn.
    shapes: f64,
    vertices: f64,
    /// The longest chain of children and references.
    depth: u32,
}

struct Scales<'a, 'input> {
    named: &'a FxHashMap<&'a str, Vec<Node<'a, 'input>>>,
    /// For the elements that have an id. It is `None` while one is being weighed.
    known: FxHashMap<u32, Option<Weight>>,
    /// How many references have led back to an element that was being weighed. usvg leaves those out.
    loops: usize,
    bytes_read: f64,
}

impl<'a, 'input> Scales<'a, 'input> {
    fn weigh(&mut self, node: Node<'a, 'input>, depth: u32) -> Result<Weight, Word> {
        let key = node.has_attribute("id").then(|| node.id().get());
        let weight = match key.and_then(|key| self.known.get(&key)) {
            Some(&Some(known)) => known,
            Some(None) => {
                self.loops += 1;
                Weight::default()
            }
            None if depth > DEFAULT_MAX_DEPTH => return Err(Word::SvgTooDeep),
            None => {
                self.known.extend(key.map(|key| (key, None)));
                let (loops, weight) = (self.loops, self.weigh_anew(node, depth)?);
                match key {
                    // What a loop leaves out depends on where it was entered.
                    Some(key) if loops != self.loops => _ = self.known.remove(&key),
                    _ => self.known.extend(key.map(|key| (key, Some(weight)))),
                }
                weight
            }
        };
        match weight {
            Weight { bytes, .. } if bytes.max(self.bytes_read) > MOST_BYTES => Err(Word::SvgTooManyRepeats),
            Weight { depth: below, .. } if depth + below > DEFAULT_MAX_DEPTH => Err(Word::SvgTooDeep),
            weight => Ok(weight),
        }
    }

    fn weigh_anew(&mut self, node: Node<'a, 'input>, depth: u32) -> Result<Weight, Word> {
        if node.children().filter(|child| child.has_tag_name("stop")).nth(MOST_STOPS).is_some() {
            return Err(Word::SvgTooManyStops);
        }
        let outline = node.attribute("d").or(node.attribute("points")).unwrap_or_default();
        let attributes: usize = node.attributes().map(|attribute| attribute.value().len()).sum();
        let mut total = Weight {
            bytes: ELEMENT_BYTES + attributes as f64 + text_bytes(node),
            shapes: 1.0,
            vertices: 4.0 + outline.len() as f64 / LEAST_VERTEX_BYTES,
            depth: 0,
        };
        self.bytes_read += total.bytes;
        let hrefs =
            node.attributes().filter(|attribute| attribute.name() == "href" && !node.has_tag_name("a"));
        let copied = hrefs.filter_map(|href| href.value().trim().strip_prefix('#'));
        let named = self.named;
        let targets = |id: &str| named.get(id).into_iter().flatten().copied();
        for part in node.children().filter(Node::is_element).chain(copied.flat_map(targets)) {
            let part = self.weigh(part, depth + 1)?;
            total.bytes += part.bytes;
            total.shapes += part.shapes;
            total.vertices += part.vertices;
            total.depth = total.depth.max(part.depth + 1);
        }
        for (property, value) in properties(node) {
            if property == "stroke-dasharray" {
                total.bytes += DASH_BYTES * total.shapes * value.len() as f64;
            }
            let times = match property {
                "marker" | "marker-mid" => total.vertices,
                "marker-start" | "marker-end" | "fill" | "stroke" => total.shapes,
                _ => 1.0,
            };
            for part in ids_in(value).flat_map(targets) {
                let part = self.weigh(part, depth + 1)?;
                total.bytes += times * part.bytes;
                total.depth = total.depth.max(part.depth + 1);
            }
        }
        Ok(total)
    }
}

/// What the characters of a `<text>` count. usvg shapes all of a line once for each span in it.
fn text_bytes(node: Node) -> f64 {
    let (mut bytes, mut spans, mut characters) = (0.0, 0.0, 0.0);
    for part in node.descendants().take_while(|_| node.has_tag_name("text")) {
        if part.has_attribute("x") || part.has_attribute("y") {
            (spans, characters) = (0.0, 0.0);
        }
        let length =
            part.text().filter(|_| part.is_text()).map_or(0, |text| text.trim().chars().count()) as f64;
        if part.is_text() {
            bytes += GLYPH_BYTES * length + RESHAPED_BYTES * (spans * length + characters);
            // It also passes over the line once for each character.
            bytes += length * (length + 2.0 * characters);
            (spans, characters) = (spans + 1.0, characters + length);
        }
    }
    bytes
}

/// The names and values of an element's attributes and its style.
fn properties<'a>(node: Node<'a, '_>) -> impl Iterator<Item = (&'a str, &'a str)> {
    let attributes = node.attributes().filter(|attribute| !["style", "href"].contains(&attribute.name()));
    let style = simplecss::DeclarationTokenizer::from(node.attribute("style").unwrap_or_default());
    attributes.map(|it| (it.name(), it.value())).chain(style.map(|it| (it.name, it.value)))
}

fn ids_in(value: &str) -> impl Iterator<Item = &str> {
    let targets = value.split("url(").skip(1).filter_map(|rest| rest.split_once('#'));
    targets.filter_map(|(_, id)| id.split([')', '"', '\'']).next()).map(str::trim)
}
