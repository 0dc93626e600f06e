//! How far a subtree can draw beyond its root's border box, without placing or painting it.

use slotmap::SecondaryMap;
use tilepane_core::Length;
use tilepane_core::glam::Vec2;
use tilepane_core::style::Shadow;
use tilepane_core::tree::{Node, NodeId, Tree};

use super::Sources;

/// A shadow fades out within this many times its blur.
const BLUR_REACH: f32 = 1.5;

#[derive(Clone, Copy)]
struct Ink {
    /// In logical pixels, on whichever side that is furthest.
    beyond: f32,
    /// The depth of the outermost containing block of any box inside.
    outermost_container: u16,
    container: Option<NodeId>,
}

/// Kept only for the subtrees that were asked about. A box that is known has no box inside that is not.
#[derive(Default)]
pub(super) struct Inks(SecondaryMap<NodeId, Ink>);

impl Inks {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn knows(&self, id: NodeId) -> bool {
        self.0.contains_key(id)
    }

    /// The containing block of a box that is known.
    pub(super) fn container(&self, id: NodeId) -> Option<NodeId> {
        self.0.get(id)?.container
    }

    pub(super) fn forget(&mut self, id: NodeId) {
        self.0.remove(id);
    }

    /// Forgets a box and those around it, and reports each that was known with its parent.
    pub(super) fn invalidate(&mut self, tree: &Tree, mut id: NodeId, mut report: impl FnMut(NodeId, NodeId)) {
        while self.0.remove(id).is_some()
            && let Some(parent) = tree.nodes.get(id).and_then(|_| tree.parent_box(id))
        {
            report(id, parent);
            id = parent;
        }
    }

    /// It is infinite if a box inside is placed from further out, and so can lie anywhere.
    pub(super) fn beyond(&mut self, sources: Sources, id: NodeId) -> f32 {
        let ink = self.of(sources, id);
        if ink.outermost_container < sources.tree.nodes[id].depth { f32::INFINITY } else { ink.beyond }
    }

    fn of(&mut self, sources: Sources, id: NodeId) -> Ink {
        if let Some(&ink) = self.0.get(id) {
            return ink;
        }
        let Sources { tree, flow, promotions } = sources;
        let node = &tree.nodes[id];
        let (mut content, mut outermost_container) = (text_overflow(sources, id, node), node.depth);
        let living = |&child: &NodeId| Some((child, tree.nodes.get(child)?));
        for (child, inner) in flow.children(id).iter().chain(flow.hoisted(id)).filter_map(living) {
            let (ink, frame) = (self.of(sources, child), &inner.layout_box);
            outermost_container = outermost_container.min(ink.outermost_container);
            if frame.container == Some(id) {
                let overhang = (-frame.offset).max(frame.offset + frame.size - node.layout_box.size);
                content = content.max(overhang.max_element() + ink.beyond);
            } else {
                let container = frame.container.and_then(|id| tree.nodes.get(id));
                outermost_container = outermost_container.min(container.map_or(0, |it| it.depth));
            }
        }
        let clipped = if node.layout.clips() { 0.0 } else { content };
        // What is placed from further out is still drawn through this box's filters and reflection.
        let content = if outermost_container < node.depth && promotions.drift(id).is_none() {
            f32::INFINITY
        } else {
            clipped
        };
        let beyond = promotions.swept_beyond(id, node.layout_box.size, content.max(decoration(node)));
        let ink = Ink { beyond, outermost_container, container: node.layout_box.container };
        self.0.insert(id, ink);
        ink
    }
}

/// How far a box's shadows and outline reach.
fn decoration(node: &Node) -> f32 {
    let style = &node.paint_style.value;
    let reach =
        |shadow: &Shadow| shadow.offset.abs().max_element() + shadow.spread + shadow.blur * BLUR_REACH;
    let shadows = style.shadows.iter().filter(|shadow| !shadow.inset).map(reach);
    shadows.fold((style.outline.offset + style.outline.width).max(0.0), f32::max)
}

/// How far a box's own text sticks out. Its alignment decides on which side.
fn text_overflow(Sources { flow, .. }: Sources, id: NodeId, node: &Node) -> f32 {
    if node.text().is_none() || node.layout.clips() {
        return 0.0;
    }
    let room = node.layout_box.content.size();
    // Layout does not measure text that has children, or a size that is all in pixels.
    let excess = match node.layout.size {
        _ if !flow.children(id).is_empty() => None,
        [Length::Px(_), Length::Px(_)] => {
            node.shaped_text().map(|text| Vec2::new(text.fit_width(room.x), text.height_at(room.x)) - room)
        }
        _ => flow.overflow(id).map(|overflow| overflow.max(node.layout_box.size) - room),
    };
    excess.map_or(f32::INFINITY, |excess| excess.max_element().max(0.0) + node.text_style.size)
}
