//! Works out how large an SVG would be with every reference written out, before the parsers try that.

use resvg::usvg::DEFAULT_MAX_DEPTH;
use resvg::usvg::roxmltree::{Document, Node};
use rustc_hash::FxHashMap;
use simplecss::{AttributeOperator, PseudoClass, Rule, StyleSheet};

const MOST_BYTES: f64 = (256 << 20) as f64;
/// What an element counts besides its attributes, so that there can be about a million.
const ELEMENT_BYTES: f64 = 256.0;
/// The XML parser's own limit on the references within one reference.
const MOST_INNER_REFERENCES: f64 = 255.0;
/// As in `h1`.
const LEAST_VERTEX_BYTES: f64 = 2.0;

const REPEATS: &str = "it is too complex: it repeats its parts too often";
const NESTS: &str = "it is too complex: its parts are nested too deep";

/// Counts each `&` as the longest entity.
pub(super) fn check_entities(text: &str) -> Result<(), &'static str> {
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
    if each * text.matches('&').count() as f64 > MOST_BYTES { Err(REPEATS) } else { Ok(()) }
}

/// Follows `href`s and `url(#..)`s, in attributes and in style sheets.
pub(super) fn check_references(document: &Document) -> Result<(), &'static str> {
    let mut sheet = StyleSheet::new();
    let styles = document.descendants().filter(|node| node.has_tag_name("style"));
    let styles: Vec<String> =
        styles.map(|style| style.children().filter_map(|part| part.text()).collect()).collect();
    styles.iter().for_each(|style| sheet.parse_more(style));
    sheet.rules.retain(|rule| rule.declarations.iter().any(|declaration| declaration.value.contains("url(")));
    let mut named: FxHashMap<&str, Vec<Node>> = FxHashMap::default();
    for (id, node) in document.descendants().filter_map(|node| Some((node.attribute("id")?, node))) {
        // Of several with one id, usvg takes the first for some references and the last for others.
        let ends = named.entry(id).or_default();
        ends.truncate(1);
        ends.push(node);
    }
    let mut scales =
        Scales { rules: &sheet.rules, named: &named, known: FxHashMap::default(), loops: 0, bytes_read: 0.0 };
    scales.weigh(document.root_element(), 0).map(drop)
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
    rules: &'a [Rule<'a>],
    named: &'a FxHashMap<&'a str, Vec<Node<'a, 'input>>>,
    /// For the elements that have an id. It is `None` while one is being weighed.
    known: FxHashMap<u32, Option<Weight>>,
    /// How many references have led back to an element that was being weighed. usvg leaves those out.
    loops: usize,
    bytes_read: f64,
}

impl<'a, 'input> Scales<'a, 'input> {
    fn weigh(&mut self, node: Node<'a, 'input>, depth: u32) -> Result<Weight, &'static str> {
        let key = node.has_attribute("id").then(|| node.id().get());
        let weight = match key.and_then(|key| self.known.get(&key)) {
            Some(&Some(known)) => known,
            Some(None) => {
                self.loops += 1;
                Weight::default()
            }
            None if depth > DEFAULT_MAX_DEPTH => return Err(NESTS),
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
            Weight { bytes, .. } if bytes.max(self.bytes_read) > MOST_BYTES => Err(REPEATS),
            Weight { depth: below, .. } if depth + below > DEFAULT_MAX_DEPTH => Err(NESTS),
            weight => Ok(weight),
        }
    }

    fn weigh_anew(&mut self, node: Node<'a, 'input>, depth: u32) -> Result<Weight, &'static str> {
        let outline = node.attribute("d").or(node.attribute("points")).unwrap_or_default();
        // Pictures are left out, however long their data is.
        let kept = node.attributes().filter(|attribute| attribute.name() != "href");
        let mut total = Weight {
            bytes: ELEMENT_BYTES + kept.map(|attribute| attribute.value().len() as f64).sum::<f64>(),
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
        for (property, value) in properties(node, self.rules) {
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

/// The names and values of an element's attributes, its own style and the rules that match it.
fn properties<'a>(node: Node<'a, '_>, rules: &'a [Rule<'a>]) -> Vec<(&'a str, &'a str)> {
    let attributes = node.attributes().filter(|attribute| !["style", "href"].contains(&attribute.name()));
    let own = simplecss::DeclarationTokenizer::from(node.attribute("style").unwrap_or_default());
    let matching = rules.iter().filter(|rule| rule.selector.matches(&Selectable(node)));
    let declared = own.chain(matching.flat_map(|rule| rule.declarations.iter().copied()));
    let attributes = attributes.map(|attribute| (attribute.name(), attribute.value()));
    attributes.chain(declared.map(|declaration| (declaration.name, declaration.value))).collect()
}

fn ids_in(value: &str) -> impl Iterator<Item = &str> {
    let targets = value.split("url(").skip(1).filter_map(|rest| rest.split_once('#'));
    targets.filter_map(|(_, id)| id.split([')', '"', '\'']).next()).map(str::trim)
}

struct Selectable<'a, 'input>(Node<'a, 'input>);

impl simplecss::Element for Selectable<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
