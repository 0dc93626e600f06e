//! The place pass: each box gets a whole-pixel rectangle in a coordinate space, a clip and an effect.
//!
//! Edges are rounded from positions that are summed unrounded, so neighbours neither gap nor overlap.
//! Only those of hairlines are not (`flow/seams.rs`).
//! A new space starts on a whole pixel and carries the remainder on, so promotion moves no edge.

use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;
use tilepane_core::geometry::{RoundedRect, SpacePixels, SpaceRect, line_pixels, snap};
use tilepane_core::glam::{DVec2, IVec2, Vec2};
use tilepane_core::tree::{Content, Dirty, Drawing, NodeId, NodeKind, Promotion, Tree};

use crate::depth::Contexts;
use crate::excerpt::Excerpt;
use crate::flow::{Flow, Nudges, Seams};
use crate::hit_index::HitIndex;
use crate::order::{self, Entry};
use crate::placed::{Interior, Placed};
use crate::space::{SpatialId, SpatialState};
use crate::spaces;

/// The state of the place pass.
#[derive(Default)]
pub struct Placement {
    pub(crate) boxes: SecondaryMap<NodeId, Placed>,
    pub(crate) spaces: FxHashMap<SpatialId, SpatialState>,
    pub(crate) order: Vec<Entry>,
    pub(crate) hits: HitIndex,
    /// Every space but the window's.
    space_list: Vec<SpatialId>,
    contexts: Contexts,
    /// What layout last said of hairlines, for excerpts to place them alike.
    seams: FxHashMap<NodeId, Seams>,
    /// Present if this places only one subtree.
    excerpt: Option<Excerpt>,
}

impl Placement {
    /// Where a box is, if it has been placed.
    pub fn get(&self, id: NodeId) -> Option<&Placed> {
        self.boxes.get(id)
    }

    /// Everything that can paint, from back to front.
    pub fn order(&self) -> &[Entry] {
        &self.order
    }

    /// The clipping box `first`, then the one that clips it, and so on.
    pub fn clips(
        &self,
        first: Option<NodeId>,
    ) -> impl Iterator<Item = (NodeId, SpatialId, RoundedRect<SpacePixels>)> {
        let chain = std::iter::successors(first, |&id| self.boxes.get(id)?.clip);
        chain.filter_map(|id| {
            self.boxes.get(id).and_then(|placed| Some((id, placed.space, placed.clip_shape?)))
        })
    }

    /// Places the subtree of `root` again, alone, at the tree's present scale and with its corner at the pixel
    /// `corner`. It has nothing of its ancestors, nor its own transform or its popups, and answers no hit tests.
    pub fn excerpt(&self, tree: &Tree, root: NodeId, corner: IVec2) -> Self {
        let mut alone = Self { excerpt: Some(Excerpt { root, corner }), ..Self::default() };
        for id in tree.subtree(root).filter(|&id| self.boxes.contains_key(id)) {
            if (id == root || tree.parent_box(id).is_some_and(|parent| alone.boxes.contains_key(parent)))
                && let Some(placed) =
                    alone.locate(tree, id, self.seams.get(&id).copied().filter(|_| id != root))
            {
                alone.boxes.insert(id, placed);
            }
        }
        alone.order =
            self.order.iter().filter(|entry| alone.boxes.contains_key(entry.node)).copied().collect();
        alone.list_spaces();
        alone.spaces = spaces::resolve(tree, &alone.boxes, &alone.space_list, Some(root));
        alone
    }

    /// Drops what is kept for nodes that died.
    pub fn forget(&mut self, removed: &[NodeId]) {
        for &id in removed {
            self.boxes.remove(id);
            self.seams.remove(&id);
        }
    }

    /// Catches up with layout, scrolling and transforms. Says whether anything moved on screen.
    pub fn update(&mut self, tree: &mut Tree, flow: &Flow) -> bool {
        let queued = tree.take_dirty(Dirty::PLACE);
        for &(id, _) in &queued {
            self.place(tree, flow, id, false);
        }
        let restructured = std::mem::take(&mut tree.changes.order);
        if restructured {
            self.order = order::paint_order(tree, flow);
            self.contexts = Contexts::find(tree, &self.order);
            self.list_spaces();
        }
        // A popup follows its anchor, and a sticky or 3D box its surroundings, wherever those go.
        let followed = !queued.is_empty() && self.has_followers(tree);
        let moved = std::mem::take(&mut tree.changes.spaces) || restructured || followed;
        if moved {
            self.spaces = spaces::resolve(tree, &self.boxes, &self.space_list, None);
            tree.changes.compositing = true;
        }
        let resorted = moved && self.contexts.sort(&self.boxes, &self.spaces);
        if resorted && !restructured {
            self.order = order::paint_order(tree, flow);
        }
        if resorted || restructured {
            self.contexts.arrange(tree, &mut self.order);
            for (index, entry) in
                self.order.iter().enumerate().filter(|(_, entry)| entry.part == order::Part::Body)
            {
                self.boxes[entry.node].order = index as u32;
            }
            self.hits = HitIndex::new(&self.order, &self.boxes);
            tree.stats.nodes_ordered += self.order.len();
            tree.changes.layering = true;
        }
        moved || !queued.is_empty()
    }

    fn list_spaces(&mut self) {
        self.space_list.clear();
        for entry in &self.order {
            let placed = &self.boxes[entry.node];
            let spaces = [entry.space(placed), placed.interior.space];
            self.space_list.extend(spaces.into_iter().filter(|space| space.owner() == Some(entry.node)));
        }
    }

    fn has_followers(&self, tree: &Tree) -> bool {
        let follows = Promotion::OVERLAY | Promotion::STICKY | Promotion::DEPTH;
        self.space_list
            .iter()
            .filter_map(|space| space.owner())
            .any(|id| tree.nodes[id].promotion.intersects(follows))
    }

    /// Places a box, and what depends on it if it changed. `reclipped` says that a clip above changed shape.
    fn place(&mut self, tree: &mut Tree, flow: &Flow, id: NodeId, reclipped: bool) {
        let seams =
            flow.seams(id).filter(|_| tree.nodes.get(id).is_some_and(|node| node.kind == NodeKind::Box));
        let Some(mut new) = self.locate(tree, id, seams) else { return };
        match seams {
            Some(seams) => self.seams.insert(id, seams),
            None => self.seams.remove(&id),
        };
        tree.stats.nodes_placed += 1;
        let old = self.boxes.get(id).copied();
        new.order = old.map_or(0, |old| old.order);
        if old == Some(new) && !reclipped {
            // A change of size within a pixel can make a child flush with an edge that a line has moved.
            if new.has_seams() {
                self.place_children(tree, flow, id, false);
            }
            return;
        }
        self.boxes.insert(id, new);
        let changed = |differs: fn(&Placed, &Placed) -> bool| old.is_none_or(|old| differs(&old, &new));

        let has_text = matches!(tree.nodes[id].content, Content::Text(_));
        let looks_different = changed(|a, b| (a.rect.size(), a.is_line) != (b.rect.size(), b.is_line))
            || (has_text && changed(|a, b| a.text_drop() != b.text_drop()));
        tree.mark(id, if looks_different { Dirty::PAINT } else { Dirty::MOVED });
        tree.changes.order |= changed(|a, b| (a.space, a.interior.space) != (b.space, b.interior.space));
        if new.space.owner() == Some(id) || (new.clip_shape.is_some() && !flow.children(id).is_empty()) {
            // Layers in its spaces, or under its clip, now lie elsewhere.
            tree.changes.spaces = true;
            tree.changes.layering = true;
        }
        if !tree.nodes[id].is_shape() {
            self.hits.include(new.order, new.rect);
        }

        let reclipped = reclipped
            || (changed(|a, b| a.clip_shape != b.clip_shape || (b.clip_shape.is_some() && a.clip != b.clip))
                && !tree.nodes[id].layout.scrolls());
        let affects_children = changed(|a, b| {
            (a.interior, a.effect, a.fade, a.is_line) != (b.interior, b.effect, b.fade, b.is_line)
        });
        if reclipped || affects_children || new.has_seams() {
            self.place_children(tree, flow, id, reclipped);
        }
    }

    fn place_children(&mut self, tree: &mut Tree, flow: &Flow, id: NodeId, reclipped: bool) {
        let from_deeper = flow
            .hoisted(id)
            .iter()
            .filter(|&&child| tree.nodes.contains_key(child) && tree.parent_box(child) != Some(id));
        let shapes = tree.nodes[id].drawing().map_or(&[][..], Drawing::nodes);
        for child in flow.children(id).iter().chain(from_deeper).chain(shapes).copied().collect::<Vec<_>>() {
            self.place(tree, flow, child, reclipped);
        }
    }

    /// The interior of a box's containing block, and the effect of its parent.
    fn surroundings(&self, tree: &Tree, id: NodeId) -> Option<(Interior, Option<NodeId>)> {
        let in_window =
            |origin| Interior { space: SpatialId::Window, origin, clip: None, nudges: Nudges::default() };
        let (parent, container) = (tree.parent_box(id), tree.nodes[id].layout_box.container);
        let placed = |id: Option<NodeId>| self.boxes.get(id?);
        match self.excerpt {
            Some(excerpt) if placed(container).is_none() => Some((
                in_window(excerpt.origin_of(tree, container)),
                placed(parent).and_then(|parent| parent.effect),
            )),
            _ if parent.is_none() => Some((in_window(DVec2::ZERO), None)),
            _ => Some((placed(container)?.interior, placed(parent)?.effect)),
        }
    }

    /// Works out a box's place from those of its parent and its containing block.
    fn locate(&self, tree: &Tree, id: NodeId, seams: Option<Seams>) -> Option<Placed> {
        let node = tree.nodes.get(id).filter(|node| node.is_box() && !node.is_hidden())?;
        let (around, outer_effect) = self.surroundings(tree, id)?;
        let scale = f64::from(tree.window.scale);
        let mut corner = around.origin + node.layout_box.offset.as_dvec2() * scale;
        // Summed as taffy sums them, so that this edge is the next sibling's exactly.
        let mut far_corner =
            around.origin + (node.layout_box.offset + node.layout_box.size).as_dvec2() * scale;

        let promoted = !node.promotion.is_empty();
        let outer_origin = if promoted { snap(corner) } else { DVec2::ZERO };
        corner -= outer_origin;
        far_corner -= outer_origin;
        let container =
            node.layout_box.container.filter(|&id| self.boxes.get(id).is_some_and(Placed::has_seams));
        let (mut nudges, mut is_line) = (Nudges::default(), false);
        if (seams.is_some() || container.is_some()) && !node.is_shape() {
            let (size, seams) = (
                container.map_or(Vec2::ZERO, |id| tree.nodes[id].layout_box.size),
                seams.unwrap_or_default(),
            );
            nudges = around.nudges.of_child(size, &node.layout_box, seams, around.origin, tree.window.scale);
            is_line = seams.is_line
                || container.is_some_and(|id| self.boxes[id].is_line && Seams::fills(&node.layout_box, size));
        }
        let [near, far] = nudges.corners();
        let space = if promoted { SpatialId::Own(id) } else { around.space };
        let clip = if node.layout.clips() { Some(id) } else { around.clip };
        let mut placed = Placed {
            space,
            rect: SpaceRect::snapped(corner + near, (far_corner + far).max(corner + near)),
            clip: around.clip,
            effect: if promoted { Some(id) } else { outer_effect },
            outer_effect,
            fade: node
                .fades_in_place()
                .then(|| (id, node.compositing.opacity()))
                .or_else(|| self.boxes.get(tree.parent_box(id)?)?.fade),
            clip_shape: None,
            is_line,
            is_excerpt: self.excerpt.is_some(),
            order: 0,
            outer_space: around.space,
            outer_origin: outer_origin.as_ivec2(),
            corner,
            interior: if node.layout.scrolls() {
                Interior { space: SpatialId::Content(id), origin: corner - snap(corner) - near, clip, nudges }
            } else {
                Interior { space, origin: corner, clip, nudges }
            },
        };
        let border = node.layout.border.map(|width| line_pixels(width * tree.window.scale));
        placed.clip_shape =
            node.layout.clips().then(|| placed.outline(node, tree.window.scale).inset(border));
        Some(placed)
    }
}
