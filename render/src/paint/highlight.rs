//! The hover layer: a restyled copy of the highlighted subtree, above everything in its window or popup.

use tilepane_core::Color;
use tilepane_core::geometry::flatten;
use tilepane_core::style::PaintStyle;
use tilepane_core::tree::{NodeId, Tree};
use tilepane_layout::{Part, Placement};

use super::items::body_and_canvas_layers;
use super::record::paint;
use super::stack::LayerStack;
use crate::commit::{HoverCopy, Item};

impl HoverCopy {
    /// The copy of what is hovered now.
    pub(super) fn find(tree: &Tree, placement: &Placement) -> Option<Self> {
        let root = tree.highlighted()?;
        let (highlight, placed) = (tree.nodes[root].highlight.as_ref()?, placement.get(root)?);
        Some(Self {
            root,
            depth: tree.nodes[root].depth,
            opacity: highlight.opacity,
            space: placed.space,
            transform: flatten(&placed.matrix(&highlight.transform, tree.window.scale)),
            magnification: highlight.transform.magnification().into(),
        })
    }

    /// Paints the subtree again, with highlights, into `stack`. Returns the number of nodes painted.
    pub(super) fn paint(&self, tree: &Tree, placement: &Placement, stack: &mut LayerStack) -> usize {
        // Each node comes with a highlight's text colour, on its way down.
        let (mut pending, mut painted): (Vec<(NodeId, Option<Color>)>, _) = (vec![(self.root, None)], 0);
        while let Some((id, color)) = pending.pop() {
            let node = &tree.nodes[id];
            let mut style: PaintStyle = node
                .highlight
                .as_ref()
                .map_or(&*node.paint_style.value, |highlight| &highlight.paint_style)
                .clone();
            style.color = color.filter(|_| node.inherits_color()).unwrap_or(style.color);
            let children = node.children.iter().filter(|&&child| tree.nodes[child].anchor().is_none());
            pending.extend(children.map(|&child| (child, Some(style.color))));

            for entry in body_and_canvas_layers(id, node) {
                let Some(((_, rank), placed)) = placement.order().rank(entry).zip(placement.get(id)) else {
                    break;
                };
                painted += usize::from(entry.part == Part::Body);
                let items = paint(tree, placement, entry, placed, &style).into();
                let (item, properties) = Item::new(placement, (entry, node, placed), items, |clip| {
                    tree.nodes[clip].depth >= self.depth
                });
                if !item.drawing.is_empty() && !item.bounds.is_empty() {
                    stack.put(rank, item, properties);
                }
            }
        }
        painted
    }
}
