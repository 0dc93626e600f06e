//! What each node means, for tests and assistive technology.

use crate::style::{Behavior, BehaviorFlags, Interest, Role};
use crate::tree::{Node, NodeId, Tree};
pub use crate::tree::{NumberRange, Passage, PassageText, Request};

/// The meaning of one node.
#[derive(Clone, Debug, PartialEq)]
pub struct Semantics {
    /// The node.
    pub node: NodeId,
    /// What it is.
    pub role: Role,
    /// What it is called: its `.name`, or else the text in it, or else its tooltip.
    pub name: String,
    /// What it holds. For plain text, the text.
    pub value: String,
}

impl Node {
    /// Its number, if it holds one.
    pub fn number_range(&self) -> Option<NumberRange> {
        self.semantics.as_ref()?.range
    }

    /// Its text and selection, if it has them.
    pub fn passage(&self) -> Option<&Passage<dyn PassageText>> {
        self.semantics.as_ref()?.passage.as_ref()
    }

    /// The node inside it that the keys act on, if it named one.
    pub fn active_descendant(&self) -> Option<NodeId> {
        self.semantics.as_ref()?.active_descendant
    }

    /// What it said that it holds.
    pub fn stated_value(&self) -> Option<&str> {
        self.semantics.as_ref()?.value.as_deref()
    }

    /// What is said after its name: its description, or else its tooltip.
    pub fn description(&self) -> Option<&str> {
        self.semantics.as_ref()?.description.as_deref().or(self.tooltip())
    }

    /// Whether the user clicks it, drags it or gives it the focus. A mere drag source does not count, so its
    /// text can name a control around it.
    pub fn is_control(&self) -> bool {
        self.behavior.interest.takes_presses() || self.behavior.interest.contains(Interest::FOCUS)
    }

    /// Whether it is a text that was itself made selectable, which can be found even in a row that reads as one thing.
    fn is_text_apart(&self) -> bool {
        self.behavior.has(BehaviorFlags::SELECTABLE) && self.text().is_some()
    }
}

/// Whether a node means something by itself, and is not the decoration of a control around it.
fn stands_out(node: &Node, in_control: bool) -> bool {
    let is_named = node.semantics.as_ref().is_some_and(|semantics| {
        [&semantics.name, &semantics.tooltip, &semantics.description]
            .into_iter()
            .flatten()
            .any(|text| !text.is_empty())
            || semantics.menu_listener.is_some()
    });
    let Behavior { role, traps_focus, announced, invalid, selected, expanded, .. } = *node.behavior;
    let has_state = traps_focus || announced || invalid || selected.or(expanded).is_some();
    let has_meaning = role != Role::Group || is_named || has_state || node.scroll.is_some();
    node.is_box()
        && !node.behavior.decorative
        && (node.is_control()
            || node.is_text_apart()
            || (has_meaning && (!in_control || node.anchor().is_some())))
}

/// Whether what is declared in a node is part of a widget that reads as one thing.
fn encloses_decoration(tree: &Tree, id: NodeId) -> bool {
    let boundary = tree
        .ancestry(id)
        .map(|id| &tree.nodes[id])
        .find(|node| node.behavior.role.is_atomic() || node.anchor().is_some());
    boundary.is_some_and(|node| node.behavior.role.is_atomic())
}

/// Whether a node is one of those that [`collect`] gives.
pub fn is_exposed(tree: &Tree, id: NodeId) -> bool {
    let node = &tree.nodes[id];
    !node.is_inert() && stands_out(node, node.parent.is_some_and(|parent| encloses_decoration(tree, parent)))
}

/// The exposed nodes in `id` that are in no other there.
pub fn children(tree: &Tree, id: NodeId) -> Vec<NodeId> {
    nearest(tree, id, stands_out)
}

fn is_part_of_outline(node: &Node, in_control: bool) -> bool {
    (node.is_box() && !in_control && !node.children.is_empty()) || stands_out(node, in_control)
}

/// Whether a node is exposed, or is a bare box that holds others outside any control.
pub fn is_in_outline(tree: &Tree, id: NodeId) -> bool {
    let node = &tree.nodes[id];
    !node.is_inert()
        && is_part_of_outline(node, node.parent.is_some_and(|parent| encloses_decoration(tree, parent)))
}

/// Those of such nodes in `id` that are in no other there.
pub fn outline_children(tree: &Tree, id: NodeId) -> Vec<NodeId> {
    nearest(tree, id, is_part_of_outline)
}

fn nearest(tree: &Tree, id: NodeId, counts: fn(&Node, bool) -> bool) -> Vec<NodeId> {
    fn visit(
        tree: &Tree,
        id: NodeId,
        in_control: bool,
        counts: fn(&Node, bool) -> bool,
        found: &mut Vec<NodeId>,
    ) {
        // Unseen nodes are visited too, since a popup inside one is shown.
        let present = tree.nodes[id].children.iter().filter(|&&child| !tree.nodes[child].is_away());
        let is_last = |child: &&NodeId| tree.nodes[**child].behavior.has(BehaviorFlags::READ_LAST);
        for &child in present.clone().filter(|child| !is_last(child)).chain(present.filter(is_last)) {
            let node = &tree.nodes[child];
            if !node.is_inert() && counts(node, in_control) {
                found.push(child);
            } else {
                visit(tree, child, in_control && node.anchor().is_none(), counts, found);
            }
        }
    }
    let mut found = Vec::new();
    visit(tree, id, encloses_decoration(tree, id), counts, &mut found);
    found
}

/// Every box that has a role or a name, takes input or scrolls, in the order of declaration. What is only
/// the decoration of a control, or lingers for an exit transition, is left out.
pub fn collect(tree: &Tree) -> Vec<Semantics> {
    let mut pending = [tree.tooltip_scope, tree.view_scope].map(|scope| children(tree, scope)).concat();
    std::iter::from_fn(|| {
        let id = pending.pop()?;
        pending.extend(children(tree, id).into_iter().rev());
        Some(describe(tree, id))
    })
    .collect()
}

/// The meaning of one box.
pub fn describe(tree: &Tree, id: NodeId) -> Semantics {
    let node = &tree.nodes[id];
    let value = match (node.stated_value(), node.passage()) {
        (Some(value), _) => value.to_owned(),
        (None, Some(passage)) => passage.text.borrow().whole().into_owned(),
        (None, None) => own_text(tree, id),
    };
    Semantics { node: id, role: node.behavior.role, name: name(tree, id), value }
}

/// What a box is called: its `.name`, or else the text in it, or else its tooltip.
pub fn name(tree: &Tree, id: NodeId) -> String {
    let node = &tree.nodes[id];
    let stated = node.semantics.as_ref().and_then(|semantics| semantics.name.clone());
    let text = || Some(own_text(tree, id)).filter(|text| !text.is_empty());
    stated
        .or_else(text)
        .or_else(|| shown_words(tree, id).or(node.tooltip()).map(str::to_owned))
        .unwrap_or_default()
}

/// Icon fonts use the private use area.
fn is_private_use(c: char) -> bool {
    matches!(c, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..)
}

/// Whether a text is only the glyphs of an icon font.
pub fn is_icon(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_private_use)
}

/// The text that the box itself shows, unless that is typed into it or is an icon.
fn shown_words(tree: &Tree, id: NodeId) -> Option<&str> {
    let node = &tree.nodes[id];
    let is_edited = node.behavior.role.edits_text() || node.behavior.interest.contains(Interest::COMPOSITION);
    let is_wordless = |c: char| c.is_whitespace() || is_private_use(c);
    let text = tree.declared_text(id)?;
    (!is_edited && node.passage().is_none() && !text.chars().all(is_wordless)).then_some(text)
}

/// The name to speak. A control that is made of other widgets, such as a row, goes by their text.
pub fn spoken_name(tree: &Tree, id: NodeId) -> String {
    let (node, mut name) = (&tree.nodes[id], name(tree, id));
    let is_composite = !node.behavior.role.is_atomic() || node.behavior.has(BehaviorFlags::ROW);
    if name.is_empty() && node.is_control() && is_composite && node.scroll.is_none() {
        gather_text(tree, id, true, &mut name);
    }
    name
}

fn own_text(tree: &Tree, id: NodeId) -> String {
    let (role, mut text) = (tree.nodes[id].behavior.role, String::new());
    if role.is_atomic() && !role.edits_text() {
        gather_text(tree, id, false, &mut text);
    }
    text
}

fn gather_text(tree: &Tree, id: NodeId, takes_text_apart: bool, text: &mut String) {
    let node = &tree.nodes[id];
    if let Some(words) = tree.declared_text(id).filter(|_| node.behavior.role != Role::Group) {
        if !text.is_empty() {
            text.push(' ');
        }
        text.push_str(words);
    }
    for &child in &node.children {
        let inner = &tree.nodes[child];
        let is_apart = inner.is_control() || (inner.is_text_apart() && !takes_text_apart);
        if inner.anchor().is_none() && !is_apart && !inner.is_inert() {
            gather_text(tree, child, takes_text_apart, text);
        }
    }
}
