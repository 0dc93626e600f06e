//! The HTML labels that diagram editors put in a `<foreignObject>`, as SVG text.

use std::fmt::Write;

use resvg::usvg::roxmltree::Node;
use rustc_hash::FxHashMap;

use super::cascade::Cascade;
use super::markup::escape;
use super::values::{Scope, hex};

/// Lines are broken by this width of a character in ems, since usvg shapes the text only later.
const USUAL_ADVANCE: f32 = 0.52;
const LINE_HEIGHT: f32 = 1.2;
/// From the middle of a line to its baseline, in ems.
const BASELINE: f32 = 0.36;

/// Whether it is the empty group by which draw.io tests for HTML. Failing that test shows a notice over the diagram.
pub(super) fn asks_for_html(node: Node) -> bool {
    let is_empty_group = node.has_tag_name("g") && node.first_element_child().is_none();
    is_empty_group && node.attribute("requiredFeatures").is_some_and(|it| it.ends_with("#Extensibility"))
}

/// Whether a `<switch>` offers plain SVG that is as good. draw.io cuts a long label short there, writes an excuse,
/// leaves out the label's background, or has only its colours for a light screen.
fn has_stand_in(object: Node, is_dark: bool, has_background: bool) -> bool {
    let is_poor = |node: Node| {
        let text = node.text().unwrap_or_default().trim();
        text.ends_with("...")
            || text == "[Not supported by viewer]"
            || (has_background && node.has_tag_name("text"))
            || (is_dark && !node.attribute("fill").is_some_and(|fill| fill.contains("light-dark(")))
    };
    object.parent().is_some_and(|parent| parent.has_tag_name("switch"))
        && object.next_sibling_element().is_some_and(|next| !is_poor(next))
}

/// The text of each line that the HTML starts by itself.
fn paragraphs(object: Node) -> Vec<String> {
    let is_block =
        |node: Node| matches!(node.tag_name().name(), "br" | "div" | "p" | "li" | "tr" | "h1" | "h2" | "h3");
    let mut paragraphs = vec![String::new()];
    for node in object.descendants().filter(|node| !node.parent().is_some_and(|it| it.has_tag_name("style")))
    {
        if is_block(node) || node.prev_sibling().is_some_and(is_block) {
            paragraphs.push(String::new());
        }
        paragraphs
            .last_mut()
            .into_iter()
            .for_each(|last| last.extend(node.text().filter(|_| node.is_text())));
    }
    paragraphs.retain(|paragraph| !paragraph.trim().is_empty());
    paragraphs
}

fn wrap(paragraph: &str, most_characters: f32) -> Vec<String> {
    let (mut lines, mut length) = (Vec::<String>::new(), 0);
    for word in paragraph.split_ascii_whitespace() {
        length += 1 + word.chars().count();
        match lines.last_mut().filter(|_| length as f32 <= most_characters + 1.0) {
            Some(line) => line.extend([" ", word]),
            None => {
                length = 1 + word.chars().count();
                lines.push(word.into());
            }
        }
    }
    lines
}

/// Writes the label in the style of its first words, unless it has a stand-in.
pub(super) fn write(out: &mut String, object: Node, cascade: &Cascade, scope: &Scope) {
    let is_words = |node: &Node| node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty());
    let Some(first) = object.descendants().find(is_words) else { return };
    let mut style = FxHashMap::default();
    for node in first.ancestors().skip(1).take_while(|node| *node != object) {
        let declarations =
            cascade.declarations(node, node.attribute("style").unwrap_or_default(), scope.allowance);
        for declaration in declarations.iter().rev() {
            let is_clear = |value: &String| declaration.name == "background-color" && value == "#00000000";
            if let Some(value) = scope.value(declaration.name, declaration.value).filter(|it| !is_clear(it)) {
                style.entry(declaration.name.to_owned()).or_insert(value);
            }
        }
        if matches!(node.tag_name().name(), "b" | "strong" | "h1" | "h2" | "h3") {
            style.entry("font-weight".into()).or_insert("bold".into());
        }
    }
    let background = style.get("background-color").filter(|color| color.starts_with('#'));
    if has_stand_in(object, scope.is_dark, background.is_some()) {
        return;
    }
    let get = |name: &str| style.get(name).map_or("", String::as_str);
    let number = |text: &str| text.trim().trim_end_matches("px").parse::<f32>().ok();
    let attribute = |name| object.attribute(name).and_then(number);

    // draw.io's object covers the whole diagram, and holds a flat box at the label's place.
    let size = number(get("font-size")).unwrap_or(16.0);
    let left = attribute("x").unwrap_or(0.0) + number(get("margin-left")).unwrap_or(0.0);
    let top = attribute("y").unwrap_or(0.0) + number(get("padding-top")).unwrap_or(0.0);
    let [width, height] =
        ["width", "height"].map(|side| attribute(side).or(number(get(side))).unwrap_or(0.0));
    let wraps = width > size && get("white-space") != "nowrap";
    let most_characters = if wraps { width / (size * USUAL_ADVANCE) } else { f32::INFINITY };
    let lines: Vec<String> = paragraphs(object).iter().flat_map(|text| wrap(text, most_characters)).collect();

    let share = |alignment: &str| match alignment.rsplit([' ', '-']).next() {
        Some("center" | "middle" | "cell") => 1,
        Some("right" | "end") => 2,
        _ => 0,
    };
    let across = share(get("text-align")).max(share(get("justify-content")));
    let down = share(get("align-items")).max(share(get("display")));
    let advance = size * LINE_HEIGHT;
    let x = left + width * across as f32 / 2.0;
    let y =
        top + (height - advance * lines.len() as f32) * down as f32 / 2.0 + advance / 2.0 + size * BASELINE;

    let color = style.get("color").cloned().unwrap_or_else(|| hex(scope.color));
    let anchor = ["start", "middle", "end"][across];
    *out += "<g>";
    // Only a filter can fill the box of text whose width is not yet known.
    let filter = background.map_or("none".into(), |color| {
        let id = format!("tilepane-label-{}", out.len());
        _ = write!(out, r#"<filter id="{id}" x="-2%" y="0" width="104%" height="100%" "#);
        _ = write!(out, r#"color-interpolation-filters="sRGB"><feFlood flood-color="{color}"/>"#);
        *out += r#"<feComposite in="SourceGraphic"/></filter>"#;
        format!("url(#{id})")
    });
    _ = write!(out, r#"<text filter="{filter}""#);
    _ = write!(out, r#" stroke="none" fill="{color}" font-size="{size}" text-anchor="{anchor}""#);
    for name in
        ["font-family", "font-weight", "font-style"].into_iter().filter(|name| style.contains_key(*name))
    {
        _ = write!(out, " {name}=\"");
        escape(out, get(name));
        out.push('"');
    }
    out.push('>');
    for (index, line) in lines.iter().enumerate() {
        _ = write!(out, r#"<tspan x="{x}" y="{}">"#, y + advance * index as f32);
        escape(out, line);
        *out += "</tspan>";
    }
    *out += "</text></g>";
}
