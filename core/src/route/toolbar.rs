//! Tells a press that just missed the buttons of a bar from one on plain content.

use crate::style::{BehaviorFlags, Direction, Interest};
use crate::tree::{Content, Node, NodeId, Tree};

/// A row that is higher than its controls by more than this factor holds panes.
const MOST_HEIGHT: f32 = 3.0;

/// Whether the first box of `path` is a blank or disabled part of a bar: a box that is declared one, or a row that
/// holds buttons and little else.
pub(super) fn is_on_toolbar(tree: &Tree, path: &[NodeId]) -> bool {
    let nodes = || path.iter().map(|&id| &tree.nodes[id]);
    let is_on_content = !matches!(tree.nodes[path[0]].content, Content::Empty) && !nodes().any(is_control);
    nodes().any(|node| node.behavior.has(BehaviorFlags::TOOLBAR))
        || (!is_on_content && path.iter().any(|&id| is_row_of_buttons(tree, id)))
}

fn is_control(node: &Node) -> bool {
    node.behavior.interest.intersects(Interest::CLICK | Interest::FOCUS)
}

fn is_row_of_buttons(tree: &Tree, id: NodeId) -> bool {
    let (node, mut tally) = (&tree.nodes[id], Tally::default());
    node.layout.direction == Direction::Row
        && !is_control(node)
        && tally.count(tree, id)
        && tally.buttons > 0
        && node.layout_box.size.y <= MOST_HEIGHT * tally.height
        && tally.buttons + tally.fields >= tally.texts
}

#[derive(Default)]
struct Tally {
    buttons: usize,
    fields: usize,
    texts: usize,
    /// Of the highest of those.
    height: f32,
}

impl Tally {
    /// Counts what a box holds. Says whether all of that lies in one line.
    fn count(&mut self, tree: &Tree, parent: NodeId) -> bool {
        let mut children = Vec::new();
        tree.child_boxes(parent, &mut children);
        let is_line = tree.nodes[parent].layout.direction != Direction::Column || children.len() < 2;
        is_line
            && children.into_iter().all(|id| {
                match &tree.nodes[id] {
                    node if node.behavior.has(BehaviorFlags::EDITS_TEXT) => self.fields += 1,
                    node if is_control(node) => self.buttons += 1,
                    node if !matches!(node.content, Content::Empty) => self.texts += 1,
                    node => return !node.layout.scroll[1] && self.count(tree, id),
                }
                self.height = self.height.max(tree.nodes[id].layout_box.size.y);
                true
            })
    }
}
