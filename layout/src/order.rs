//! CSS's painting order. In each stacking context: its root, negative `z_index`, boxes in the flow,
//! then positioned boxes and other contexts by `z_index`, with ties in the order of declaration.

use tilepane_core::geometry::Axis;
use tilepane_core::style::Position;
use tilepane_core::tree::{NodeId, Tree};

use crate::flow::Flow;
use crate::placed::Placed;
use crate::spatial::SpatialId;

/// A part of a node that is painted in one go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// Its shadow, background, border, content and outline.
    Body,
    /// The thumb of a scrollbar, which goes above the scrolled content.
    Scrollbar(Axis),
    /// One of the canvas layers of a canvas. They follow its body, and the order does not list them.
    CanvasLayer(u16),
}

/// One step of the paint order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    /// The node.
    pub node: NodeId,
    /// Which part of it.
    pub part: Part,
}

impl Entry {
    /// The space that the part is drawn in.
    pub fn space(&self, placed: &Placed) -> SpatialId {
        match self.part {
            Part::Body | Part::CanvasLayer(_) => placed.space,
            Part::Scrollbar(axis) => SpatialId::Thumb(self.node, axis),
        }
    }
}

/// The window's content and then each popup's. It costs a visit to every box.
pub(crate) fn paint_order(tree: &Tree, flow: &Flow) -> Vec<Entry> {
    let mut walk = Walk { tree, flow, order: Vec::with_capacity(tree.nodes.len()) };
    for root in tree.root().iter().chain(tree.popups()) {
        walk.context(*root);
    }
    walk.order
}

struct Walk<'a> {
    tree: &'a Tree,
    flow: &'a Flow,
    order: Vec<Entry>,
}

impl Walk<'_> {
    fn context(&mut self, root: NodeId) {
        let mut stacked = Vec::new();
        self.find_stacked(root, &mut stacked);
        stacked.sort_by_key(|(z, _)| *z);
        let (below, above) = stacked.split_at(stacked.partition_point(|(z, _)| *z < 0));
        self.order.push(Entry { node: root, part: Part::Body });
        below.iter().for_each(|(_, entry)| self.stacked(*entry));
        self.in_flow(root);
        above.iter().for_each(|(_, entry)| self.stacked(*entry));
        self.order.extend(scrollbars(self.tree, root));
    }

    /// Finds what the context around `parent` paints out of turn, without entering other contexts.
    fn find_stacked(&self, parent: NodeId, found: &mut Vec<(i32, Entry)>) {
        for &id in self.flow.children(parent) {
            let node = &self.tree.nodes[id];
            if node.is_stacked() {
                found.push((node.stacking.unwrap_or(0), Entry { node: id, part: Part::Body }));
            }
            if node.stacking.is_none() {
                let inside = found.len();
                self.find_stacked(id, found);
                if node.layout.scrolls() {
                    // Its scrollbars lie above all that it scrolls, such as a sticky heading with a `z_index`.
                    let is_fixed =
                        |entry: &Entry| self.tree.nodes[entry.node].layout.position == Position::Fixed;
                    let scrolled = found[inside..].iter().filter(|(_, entry)| !is_fixed(entry));
                    let top = scrolled.fold(0, |top, (z, _)| top.max(*z));
                    found.extend(scrollbars(self.tree, id).map(|entry| (top, entry)));
                }
            }
        }
    }

    fn stacked(&mut self, entry: Entry) {
        match entry.part {
            Part::Body if self.tree.nodes[entry.node].stacking.is_some() => self.context(entry.node),
            Part::Body => {
                self.order.push(entry);
                self.in_flow(entry.node);
            }
            Part::Scrollbar(_) | Part::CanvasLayer(_) => self.order.push(entry),
        }
    }

    fn in_flow(&mut self, parent: NodeId) {
        for &node in self.flow.children(parent) {
            if !self.tree.nodes[node].is_stacked() {
                self.order.push(Entry { node, part: Part::Body });
                self.in_flow(node);
            }
        }
    }
}

fn scrollbars(tree: &Tree, node: NodeId) -> impl Iterator<Item = Entry> + use<> {
    let scrolls = tree.nodes[node].layout.scroll;
    Axis::BOTH
        .into_iter()
        .filter(move |axis| scrolls[axis.index()])
        .map(move |axis| Entry { node, part: Part::Scrollbar(axis) })
}
