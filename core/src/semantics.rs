//! What each node means, for tests and assistive technology.

use crate::style::Role;
use crate::tree::{Content, NodeId, Tree};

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

/// Every box that has a role or a name, in the order of declaration. What is only the decoration of a
/// control, or lingers for an exit transition, is left out.
pub fn collect(tree: &Tree) -> Vec<Semantics> {
    let mut found = Vec::new();
    for scope in [tree.view_scope, tree.tooltip_scope] {
        visit(tree, scope, false, &mut found);
    }
    found
}

fn visit(tree: &Tree, id: NodeId, in_control: bool, found: &mut Vec<Semantics>) {
    let node = &tree.nodes[id];
    if node.is_inert() {
        return;
    }
    let in_control = in_control && node.anchor().is_none();
    let decoration = in_control && node.behavior.interest.is_empty();
    if node.is_box() && !decoration {
        let semantics = describe(tree, id);
        if semantics.role != Role::Group || !semantics.name.is_empty() {
            found.push(semantics);
        }
    }
    for &child in &node.children {
        visit(tree, child, in_control || node.behavior.role.is_atomic(), found);
    }
}

/// The meaning of one box.
pub fn describe(tree: &Tree, id: NodeId) -> Semantics {
    let node = &tree.nodes[id];
    let (role, words) = (node.behavior.role, node.words.as_deref());
    let mut text = String::new();
    if role.is_atomic() && role != Role::TextInput {
        gather_text(tree, id, &mut text);
    }
    let fallback = if text.is_empty() { node.tooltip().unwrap_or_default() } else { &text };
    let name = words.and_then(|words| words.name.as_deref()).unwrap_or(fallback).to_owned();
    Semantics { node: id, role, name, value: words.and_then(|words| words.value.clone()).unwrap_or(text) }
}

fn gather_text(tree: &Tree, id: NodeId, text: &mut String) {
    let node = &tree.nodes[id];
    if let Content::Text(block) = &node.content
        && node.behavior.role != Role::Group
    {
        if !text.is_empty() {
            text.push(' ');
        }
        text.push_str(block.text());
    }
    for &child in &node.children {
        let inner = &tree.nodes[child];
        if inner.anchor().is_none() && inner.behavior.interest.is_empty() && !inner.is_inert() {
            gather_text(tree, child, text);
        }
    }
}
