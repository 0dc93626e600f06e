//! What some widgets come to as the text of one cell.

use super::reader::Reader;
use crate::style::Role;
use crate::tree::{NodeId, Tree};

impl Tree {
    /// Adds the values of the controls in a node, and the text that is in none, with spaces between them.
    pub(crate) fn add_cell_text(&self, id: NodeId, text: &mut String) {
        let node = &self.nodes[id];
        if node.is_aside() {
            return;
        }
        if node.is_box() {
            if Reader::role(node) == Role::PasswordInput {
                return;
            }
            let value = (node.stated_value().map(str::to_owned))
                .or_else(|| Some(node.passage()?.text.borrow().whole().into_owned()))
                .or_else(|| Some(node.number_range()?.value.to_string()));
            if let Some(value) = value {
                return add_part(text, &value);
            }
            if Reader::selectability(node) == Some(false) {
                return;
            }
            node.prose().inspect(|prose| add_part(text, &prose.text().replace(Reader::OBJECT, "")));
        }
        node.children.iter().for_each(|&child| self.add_cell_text(child, text));
    }
}

fn add_part(text: &mut String, part: &str) {
    if !(text.is_empty() || part.is_empty()) {
        text.push(' ');
    }
    text.push_str(part);
}
