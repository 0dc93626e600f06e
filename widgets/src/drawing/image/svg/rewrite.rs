//! Writes a document again as the SVG that usvg understands: each element has its styles to itself, in plain values.

use std::fmt::Write;

use color::parse_color;
use resvg::usvg::DEFAULT_MAX_DEPTH;
use resvg::usvg::roxmltree::{Document, NS_XML_URI, Node};
use rustc_hash::FxHashMap;
use simplecss::{Declaration, DeclarationTokenizer};

use super::super::sizing::Palette;
use super::cascade::{Cascade, sheets_of};
use super::expansion::Allowance;
use super::markup::escape;
use super::values::{Scope, from_color, hex, is_color_property};
use super::{conic, css, labels};
use crate::Word;

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
/// What shared styles and copies may add to a document, besides three times its length.
const MOST_ADDED_BYTES: usize = 32 << 20;

pub(super) fn rewrite(document: &Document, palette: Palette, allowance: &Allowance) -> Result<String, Word> {
    let (sheets, text) = (sheets_of(document), document.input_text());
    let mut named = FxHashMap::default();
    if text.contains("var(") {
        for (id, node) in document.descendants().filter_map(|node| Some((node.attribute("id")?, node))) {
            named.entry(id).or_insert(node);
        }
    }
    let mut writer = Writer {
        cascade: Cascade::new(&sheets, palette.is_dark),
        prefers_dark: palette.is_dark,
        named,
        copying: Vec::new(),
        most_bytes: 4 * text.len() + MOST_ADDED_BYTES,
        out: String::new(),
    };
    let around =
        Scope { parent: None, variables: &[], is_dark: false, color: from_color(palette.color), allowance };
    writer.element(document.root_element(), &around, None, 0)?;
    Ok(writer.out)
}

struct Writer<'a, 'input> {
    cascade: Cascade<'a>,
    prefers_dark: bool,
    /// The elements by their ids, in a document that uses variables.
    named: FxHashMap<&'a str, Node<'a, 'input>>,
    /// The elements that are being written as copies.
    copying: Vec<Node<'a, 'input>>,
    most_bytes: usize,
    out: String,
}

fn link_of<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let link = |space| node.attributes().find(|link| link.name() == "href" && link.namespace() == space);
    link(None).or_else(|| link(Some(XLINK))).map(|link| link.value())
}

/// Whether an attribute is a style that may hold what usvg lacks.
fn is_style(name: &str, value: &str) -> bool {
    name != "style"
        && name != "href"
        && (value.contains("var(") || is_color_property(name) && !value.starts_with("url("))
}

impl<'a, 'input> Writer<'a, 'input> {
    fn element(
        &mut self,
        node: Node<'a, 'input>,
        around: &Scope,
        copy_id: Option<&str>,
        depth: u32,
    ) -> Result<(), Word> {
        let name = node.tag_name().name();
        if !matches!(node.tag_name().namespace(), None | Some(SVG)) || matches!(name, "style" | "metadata") {
            return Ok(());
        } else if depth > DEFAULT_MAX_DEPTH {
            return Err(Word::SvgTooDeep);
        } else if self.out.len() > self.most_bytes {
            return Err(Word::SvgTooManyRepeats);
        } else if name == "foreignObject" {
            if conic::write(&mut self.out, node, around).is_none() {
                labels::write(&mut self.out, node, &self.cascade, around);
            }
            return Ok(());
        }
        let style = css::without_comments(node.attribute("style").unwrap_or_default());
        let attributes =
            node.attributes().filter(|it| it.namespace().is_none() && is_style(it.name(), it.value()));
        let attributes =
            attributes.map(|it| Declaration { name: it.name(), value: it.value(), important: false });
        let (variables, declarations): (Vec<_>, Vec<_>) = attributes
            .chain(self.cascade.declarations(node, &style, around.allowance))
            .partition(|declaration| declaration.name.starts_with("--"));
        let mut scope = Scope { parent: Some(around), variables: &variables, ..*around };

        _ = write!(self.out, "<{name}");
        if depth == 0 {
            _ = write!(self.out, " xmlns=\"{SVG}\"");
        }
        self.style(&declarations, &mut scope, depth == 0);
        let copied = self.copied_by(node, &scope);
        let link = copied.map(|_| format!("#tilepane-copy-{}", self.out.len()));
        self.attributes(node, copy_id, link.as_deref().or(link_of(node)));
        self.out.push('>');
        if !scope.allowance.take_steps(0) {
            return Err(Word::SvgTooManyStyles);
        }
        // usvg draws no child of a `<use>`, but finds it by its id.
        if let Some((target, link)) = copied.zip(link) {
            self.copying.push(target);
            self.element(target, &scope, Some(&link[1..]), depth + 1)?;
            self.copying.pop();
        }
        for child in node.children() {
            match child.text().filter(|_| child.is_text()) {
                Some(text) => escape(&mut self.out, text),
                None if child.is_element() => self.element(child, &scope, None, depth + 1)?,
                None => {}
            }
        }
        _ = write!(self.out, "</{name}>");
        Ok(())
    }

    /// The element that a `<use>` needs its own copy of, since it hands variables down to it.
    fn copied_by(&self, node: Node<'a, 'input>, scope: &Scope) -> Option<Node<'a, 'input>> {
        let target =
            *self.named.get(link_of(node).filter(|_| node.has_tag_name("use"))?.strip_prefix('#')?)?;
        let scopes = std::iter::successors(Some(scope), |scope| scope.parent);
        // Those of the root reach the original too.
        let mut below_root =
            scopes.filter(|scope| scope.parent.is_some_and(|parent| parent.parent.is_some()));
        let is_loop = self.copying.contains(&target) || node.ancestors().any(|around| around == target);
        (!is_loop && below_root.any(|scope| !scope.variables.is_empty())).then_some(target)
    }

    fn attributes(&mut self, node: Node, copy_id: Option<&str>, link: Option<&str>) {
        let id = if self.copying.is_empty() { node.attribute("id") } else { copy_id };
        let own = node.attributes().filter_map(|attribute| match (attribute.namespace(), attribute.name()) {
            (Some(NS_XML_URI), "space") => Some(("xml:space", attribute.value())),
            (Some(_), _) | (_, "id" | "href" | "style" | "class") => None,
            (_, "requiredFeatures") if labels::asks_for_html(node) => None,
            (_, name) => Some((name, attribute.value())).filter(|(name, value)| !is_style(name, value)),
        });
        for (name, value) in own.chain(id.map(|id| ("id", id))).chain(link.map(|link| ("href", link))) {
            _ = write!(self.out, " {name}=\"");
            escape(&mut self.out, value);
            self.out.push('"');
        }
    }

    /// Writes the `style` attribute, and brings the scope's scheme and colour up to date.
    fn style(&mut self, declarations: &[Declaration], scope: &mut Scope, is_root: bool) {
        if let Some(schemes) = declarations.iter().rfind(|declaration| declaration.name == "color-scheme") {
            let has = |scheme| schemes.value.split_whitespace().any(|word| word == scheme);
            scope.is_dark = has("dark") && (self.prefers_dark || !has("light"));
        }
        let colors = declarations.iter().filter(|declaration| declaration.name == "color");
        let color = colors.rev().find_map(|color| parse_color(&scope.value("color", color.value)?).ok());
        scope.color = color.unwrap_or(scope.color);

        self.out += " style=\"";
        if is_root || color.is_some() {
            _ = write!(self.out, "color:{};", hex(scope.color));
        }
        for declaration in declarations.iter().filter(|declaration| declaration.name != "color") {
            let name = if declaration.name == "background" { "background-color" } else { declaration.name };
            let Some(value) = scope.value(name, declaration.value) else { continue };
            let text = format!("{name}:{value};");
            // One that simplecss cannot read would take all the later ones with it.
            if DeclarationTokenizer::from(text.as_str()).next().is_some_and(|read| read.value == value.trim())
            {
                escape(&mut self.out, &text);
            }
        }
        self.out.push('"');
    }
}
