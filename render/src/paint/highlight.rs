//! The hover layer: a restyled mirror of the highlighted subtree, above everything in its window or popup.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilepane_core::Color;
use tilepane_core::geometry::flatten;
use tilepane_core::style::PaintStyle;
use tilepane_core::tree::{NodeId, Tree};
use tilepane_layout::Placement;

use super::items::body_and_canvas_layers;
use super::layering::{Assigned, Layering};
use super::record::paint;
use crate::commit::{HoverCopy, Item};

impl HoverCopy {
    /// The mirror for what is hovered now.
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

    /// Paints the subtree again, with highlights, into layers of its own. Also counts the nodes painted.
    pub(super) fn paint(&self, tree: &Tree, placement: &Placement) -> (Vec<Assigned>, usize) {
        let mut paint_styles = FxHashMap::default();
        restyle(tree, self.root, None, &mut paint_styles);
        let mut nodes: Vec<_> = paint_styles
            .iter()
            .filter_map(|(&node, paint_style)| Some((node, placement.get(node)?, paint_style)))
            .collect();
        nodes.sort_unstable_by_key(|(_, placed, _)| placed.order);

        let mut layering = Layering::new(placement, true);
        for &(node, placed, paint_style) in &nodes {
            for entry in body_and_canvas_layers(node, &tree.nodes[node]) {
                let drawing: Arc<[_]> = paint(tree, entry, placed, paint_style).into();
                let (item, properties) =
                    Item::new(placement, (entry, &tree.nodes[node], placed), drawing, |clip| {
                        tree.nodes[clip].depth >= self.depth
                    });
                if !item.drawing.is_empty() && !item.bounds.is_empty() {
                    layering.add([&item].into_iter(), properties);
                }
            }
        }
        (layering.layers, nodes.len())
    }
}

/// Finds the look of each box in the mirror. `color` is a highlight's text colour on its way down.
fn restyle(tree: &Tree, id: NodeId, color: Option<Color>, paint_styles: &mut FxHashMap<NodeId, PaintStyle>) {
    let node = &tree.nodes[id];
    let mut paint_style =
        node.highlight.as_ref().map_or(&*node.paint_style.value, |highlight| &highlight.paint_style).clone();
    paint_style.color = color.filter(|_| node.inherits_color()).unwrap_or(paint_style.color);
    let color = Some(paint_style.color);
    if node.is_box() && !node.is_shape() {
        paint_styles.insert(id, paint_style);
    }
    for &child in node.children.iter().filter(|&&child| tree.nodes[child].anchor().is_none()) {
        restyle(tree, child, color, paint_styles);
    }
}
