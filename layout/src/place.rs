//! The place pass: each box gets a whole-pixel rectangle in a coordinate space, a clip and an effect.
//!
//! Edges are rounded from positions that are summed unrounded, so neighbours neither gap nor overlap.
//! Only those of hairlines are not (`flow/seams.rs`).
//! A new space starts on a whole pixel and carries the remainder on, so promotion moves no edge.

use rustc_hash::{FxHashMap, FxHashSet};
use slotmap::SecondaryMap;
use tilepane_core::FrameStats;
use tilepane_core::geometry::{RoundedRect, SpacePixels, SpaceRect, line_pixels, snap};
use tilepane_core::glam::{DVec2, IVec2, Vec2};
use tilepane_core::tree::{Content, Dirty, Drawing, NodeId, NodeKind, Tree};

use crate::excerpt::Excerpt;
use crate::flow::{Flow, Nudges, Seams};
use crate::order::{Inputs, PaintOrder};
use crate::placed::{Interior, Placed};
use crate::popups::Pin;
use crate::promotion::Promotions;
use crate::spatial::{PropertyTrees, Spaces, SpatialId};

/// The state of the place pass.
#[derive(Default)]
pub struct Placement {
    pub(crate) boxes: SecondaryMap<NodeId, Placed>,
    pub(crate) promotions: Promotions,
    pub(crate) trees: PropertyTrees,
    pub(crate) spaces: Spaces,
    /// The promoted boxes whose spatial nodes are read from other boxes too, such as popups and sticky ones.
    pub(crate) followers: FxHashSet<NodeId>,
    pub(crate) pins: FxHashMap<NodeId, Pin>,
    order: PaintOrder,
    /// What layout last said of hairlines, for excerpts to place them alike.
    seams: FxHashMap<NodeId, Seams>,
    /// Present if this places only one subtree.
    pub(crate) excerpt: Option<Excerpt>,
}

/// What one run of the place pass found.
#[derive(Default)]
pub struct Placing {
    /// Whether anything moved on screen.
    pub moved: bool,
    /// What the passes after it have to catch up with.
    pub changes: Vec<(NodeId, Dirty)>,
    placed: usize,
    is_restructured: bool,
    needs_spaces: bool,
    /// The boxes whose nodes in the property trees may be out of date.
    stale: Vec<NodeId>,
    /// Those whose hit regions may be.
    reshaped: Vec<NodeId>,
}

impl Placement {
    /// Where a box is, if it has been placed.
    pub fn get(&self, id: NodeId) -> Option<&Placed> {
        self.boxes.get(id)
    }

    /// Everything that can paint, from back to front.
    pub fn order(&self) -> &PaintOrder {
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
        let mut alone = Self {
            excerpt: Some(Excerpt { root, corner }),
            promotions: self.promotions.clone(),
            ..Self::default()
        };
        (alone.trees.size, alone.trees.scale) = (tree.window.size, tree.window.scale);
        for id in tree.subtree(root).filter(|&id| self.boxes.contains_key(id)) {
            if (id == root || tree.parent_box(id).is_some_and(|parent| alone.boxes.contains_key(parent)))
                && let Some(placed) =
                    alone.locate(tree, id, self.seams.get(&id).copied().filter(|_| id != root))
            {
                alone.boxes.insert(id, placed);
            }
        }
        alone.order = self.order.excerpt(alone.boxes.keys());
        for id in tree.subtree(root) {
            alone.update_properties(tree, id);
        }
        alone.spaces = alone.trees.resolve();
        alone
    }

    /// Drops what is kept for nodes that died.
    pub fn forget(&mut self, removed: &[NodeId]) {
        for &id in removed {
            if self.boxes.remove(id).is_some_and(|placed| placed.has_properties(id)) {
                self.forget_properties(id);
            }
            self.promotions.forget(id);
            self.order.forget(id);
            self.seams.remove(&id);
        }
    }

    /// Catches up with layout, scrolling and transforms. `changes` is what the tree had queued for this pass.
    pub fn update(
        &mut self,
        tree: &Tree,
        flow: &Flow,
        mut changes: Vec<(NodeId, Dirty)>,
        stats: &mut FrameStats,
    ) -> Placing {
        // A popup leaves without a mark on any box.
        let mut pass = Placing { is_restructured: self.order.has_lost_boxes(), ..Placing::default() };
        if changes.is_empty() && !pass.is_restructured {
            return pass;
        }
        (self.trees.size, self.trees.scale) = (tree.window.size, tree.window.scale);
        let promoted = self.promotions.update(tree, &changes);
        if !promoted.is_empty() {
            changes.extend(promoted);
            changes.sort_by_cached_key(|&(id, _)| (tree.nodes[id].depth, id));
            changes.dedup_by(|next, kept| (next.0 == kept.0).then(|| kept.1 |= next.1).is_some());
        }
        for &(id, dirty) in &changes {
            if dirty.intersects(Dirty::ORDER | Dirty::LAYERS) {
                pass.changes.push((id, Dirty::LAYERS));
            }
            pass.is_restructured |= dirty.contains(Dirty::ORDER);
            pass.reshaped.extend(dirty.intersects(Dirty::ORDER | Dirty::HIT).then_some(id));
            pass.needs_spaces |= dirty.contains(Dirty::SPACE);
            if !tree.nodes[id].is_box() {
                self.forget(&[id]);
            } else if dirty.contains(Dirty::PLACE) {
                pass.moved = true;
                self.place(tree, flow, id, false, &mut pass);
            }
            pass.stale
                .extend(self.boxes.get(id).is_some_and(|placed| placed.has_properties(id)).then_some(id));
        }
        stats.nodes_placed += pass.placed;
        self.update_trees(tree, &mut pass);

        let (promotions, boxes, spaces) = (&self.promotions, &self.boxes, &self.spaces);
        let inputs = Inputs { tree, flow, promotions, boxes, spaces };
        let restructured =
            changes.iter().filter(|(_, dirty)| dirty.contains(Dirty::ORDER)).map(|(id, _)| *id);
        stats.nodes_ordered += self.order.update(inputs, restructured, &pass.reshaped, pass.needs_spaces);
        if pass.needs_spaces {
            pass.changes.extend(tree.root().map(|root| (root, Dirty::COMPOSITING)));
        }
        pass
    }

    fn update_trees(&mut self, tree: &Tree, pass: &mut Placing) {
        pass.stale.sort_unstable();
        pass.stale.dedup();
        for id in std::mem::take(&mut pass.stale) {
            let dirty = self.update_properties(tree, id);
            pass.needs_spaces |= dirty.contains(Dirty::SPACE);
            pass.changes.extend(dirty.contains(Dirty::COMPOSITING).then_some((id, Dirty::COMPOSITING)));
        }
        // A change of structure can make any space a follower, as by giving its parent a perspective.
        let followers: Vec<NodeId> = match pass.is_restructured {
            true => self.trees.spaces.keys().copied().collect(),
            false if pass.moved || pass.needs_spaces => self.followers.iter().copied().collect(),
            false => Vec::new(),
        };
        pass.needs_spaces |= pass.is_restructured;
        for id in followers {
            pass.needs_spaces |= self.update_space(tree, id);
        }
        if pass.needs_spaces {
            (self.spaces, pass.moved) = (self.trees.resolve(), true);
        }
    }

    /// Places a box, and what depends on it if it changed. `reclipped` says that a clip above changed shape.
    fn place(&mut self, tree: &Tree, flow: &Flow, id: NodeId, reclipped: bool, pass: &mut Placing) {
        let seams =
            flow.seams(id).filter(|_| tree.nodes.get(id).is_some_and(|node| node.kind == NodeKind::Box));
        let Some(new) = self.locate(tree, id, seams) else { return };
        match seams {
            Some(seams) => self.seams.insert(id, seams),
            None => self.seams.remove(&id),
        };
        pass.placed += 1;
        let old = self.boxes.get(id).copied();
        if old == Some(new) && !reclipped {
            // Where it passes the wheel on to is no part of its place.
            pass.stale.extend(tree.nodes[id].layout.scrolls().then_some(id));
            // A change of size within a pixel can make a child flush with an edge that a line has moved.
            if new.has_seams() {
                self.place_children(tree, flow, id, false, pass);
            }
            return;
        }
        self.boxes.insert(id, new);
        let changed = |differs: fn(&Placed, &Placed) -> bool| old.is_none_or(|old| differs(&old, &new));

        let has_text = matches!(tree.nodes[id].content, Content::Text(_));
        let looks_different = changed(|a, b| (a.rect.size(), a.is_line) != (b.rect.size(), b.is_line))
            || (has_text && changed(|a, b| a.text_drop() != b.text_drop()));
        pass.changes.push((id, if looks_different { Dirty::PAINT } else { Dirty::MOVED }));
        if old.into_iter().chain([new]).any(|placed| placed.has_properties(id)) {
            pass.stale.push(id);
        }
        pass.is_restructured |= changed(|a, b| (a.space, a.interior.space) != (b.space, b.interior.space));
        if new.space.owner() == Some(id) || (new.clip_shape.is_some() && !flow.children(id).is_empty()) {
            // Layers in its spaces, or under its clip, now lie elsewhere.
            pass.changes.push((id, Dirty::LAYERS));
        }
        pass.reshaped.push(id);

        let reclipped = reclipped
            || (changed(|a, b| a.clip_shape != b.clip_shape || (b.clip_shape.is_some() && a.clip != b.clip))
                && !tree.nodes[id].layout.scrolls());
        let affects_children = changed(|a, b| {
            (a.interior, a.effect, a.fade, a.is_line) != (b.interior, b.effect, b.fade, b.is_line)
        });
        if reclipped || affects_children || new.has_seams() {
            self.place_children(tree, flow, id, reclipped, pass);
        }
    }

    fn place_children(&mut self, tree: &Tree, flow: &Flow, id: NodeId, reclipped: bool, pass: &mut Placing) {
        let from_deeper = flow
            .hoisted(id)
            .iter()
            .filter(|&&child| tree.nodes.contains_key(child) && tree.parent_box(child) != Some(id));
        let shapes = tree.nodes[id].drawing().map_or(&[][..], Drawing::nodes);
        for child in flow.children(id).iter().chain(from_deeper).chain(shapes).copied().collect::<Vec<_>>() {
            self.place(tree, flow, child, reclipped, pass);
        }
    }

    /// The interior of a box's containing block, and the effect of its parent.
    fn surroundings(&self, tree: &Tree, id: NodeId) -> Option<(Interior, Option<NodeId>)> {
        let in_window = |origin| Interior {
            space: SpatialId::Window,
            origin,
            clip: None,
            nudges: Nudges::default(),
            wheel_target: None,
        };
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

        let promoted = !self.promotions.of(id).is_empty();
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
        let takes_wheel = node.layout.scrolls() || node.tracks_wheel();
        let wheel_target = if takes_wheel { Some(id) } else { around.wheel_target };
        let mut placed = Placed {
            space,
            rect: SpaceRect::snapped(corner + near, (far_corner + far).max(corner + near)),
            clip: around.clip,
            effect: if promoted { Some(id) } else { outer_effect },
            outer_effect,
            fade: self
                .promotions
                .fades_in_place(id)
                .then(|| (id, node.compositing.opacity()))
                .or_else(|| self.boxes.get(tree.parent_box(id)?)?.fade),
            clip_shape: None,
            is_line,
            is_excerpt: self.excerpt.is_some(),
            outer_space: around.space,
            outer_origin: outer_origin.as_ivec2(),
            corner,
            interior: if node.layout.scrolls() {
                Interior {
                    space: SpatialId::Content(id),
                    origin: corner - snap(corner) - near,
                    clip,
                    nudges,
                    wheel_target,
                }
            } else {
                Interior { space, origin: corner, clip, nudges, wheel_target }
            },
        };
        let border = node.layout.border.map(|width| line_pixels(width * tree.window.scale));
        placed.clip_shape =
            node.layout.clips().then(|| placed.outline(node, tree.window.scale).inset(border));
        Some(placed)
    }
}
