//! Finds the declarations of a document's style sheets that apply to an element.

use resvg::usvg::roxmltree::{Document, Node};
use rustc_hash::FxHashMap;
use simplecss::{AttributeOperator, Declaration, PseudoClass, Selector};

use super::css;
use super::expansion::Allowance;

/// simplecss lacks `:root`, so it becomes a test for this attribute, which is as specific.
const ROOT: &str = "is-the-root";

/// The text of all the document's style sheets.
pub(super) fn sheets_of(document: &Document) -> Vec<String> {
    let is_css = |kind: &str| kind.is_empty() || kind.eq_ignore_ascii_case("text/css");
    let styles = document.descendants().filter(|node| node.has_tag_name("style"));
    let texts = styles.filter(|style| style.attribute("type").is_none_or(is_css)).map(|style| {
        let text: String = style.children().filter_map(|part| part.text()).collect();
        css::without_comments(&text).replace(":root", &format!("[{ROOT}]"))
    });
    texts.collect()
}

pub(super) struct Cascade<'a> {
    /// Each selector with its block, in the order written.
    rules: Vec<(Selector<'a>, &'a str)>,
    /// The rules for just one class, of which drawing programs write thousands.
    by_class: FxHashMap<&'a str, Vec<usize>>,
    others: Vec<usize>,
}

impl<'a> Cascade<'a> {
    pub(super) fn new(sheets: &'a [String], is_dark: bool) -> Self {
        let mut cascade = Self { rules: Vec::new(), by_class: FxHashMap::default(), others: Vec::new() };
        let is_name = |name: &&str| name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        for (selectors, block) in sheets.iter().flat_map(|sheet| css::rules(sheet, is_dark)) {
            for text in css::split(selectors, b',') {
                let Some(selector) = Selector::parse(text) else { continue };
                match text.strip_prefix('.').filter(is_name) {
                    Some(class) => cascade.by_class.entry(class).or_default().push(cascade.rules.len()),
                    None => cascade.others.push(cascade.rules.len()),
                }
                cascade.rules.push((selector, block));
            }
        }
        cascade
    }

    /// The element's declarations with those of its own `style`, from the weakest to the strongest.
    pub(super) fn declarations<'own>(
        &self,
        node: Node,
        style: &'own str,
        allowance: &Allowance,
    ) -> Vec<Declaration<'own>>
    where
        'a: 'own,
    {
        let classes = node.attribute("class").unwrap_or_default().split_whitespace();
        let by_class = classes.filter_map(|class| self.by_class.get(class)).flatten();
        let candidates = by_class.chain(&self.others).copied().take_while(|_| allowance.take_steps(1));
        let mut matching: Vec<usize> =
            candidates.filter(|&index| self.rules[index].0.matches(&Selectable(node, allowance))).collect();
        matching.sort_by_key(|&index| (self.rules[index].0.specificity(), index));
        let blocks = matching.into_iter().map(|index| self.rules[index].1);
        let blocks = blocks.take_while(|block| allowance.take_steps(block.len() / 8)).chain([style]);
        let mut declarations: Vec<_> = blocks.flat_map(css::declarations).collect();
        declarations.sort_by_key(|declaration| declaration.important);
        declarations
    }
}

/// Matching backtracks through the ancestors, so each step towards one is counted.
struct Selectable<'a, 'input>(Node<'a, 'input>, &'a Allowance);

impl<'a, 'input> Selectable<'a, 'input> {
    fn step_to(&self, node: Option<Node<'a, 'input>>) -> Option<Self> {
        node.filter(|_| self.1.take_steps(1)).map(|node| Self(node, self.1))
    }
}

impl simplecss::Element for Selectable<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.step_to(self.0.parent_element())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.step_to(self.0.prev_sibling_element())
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        match name {
            ROOT => self.0.parent_element().is_none(),
            _ => self.0.attribute(name).is_some_and(|value| operator.matches(value)),
        }
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
