//! Keeps the property trees in step with the placed boxes.

use tilepane_core::Measure;
use tilepane_core::geometry::snap;
use tilepane_core::tree::{Dirty, NodeId, Tree};

use crate::depth::context_root;
use crate::place::Placement;
use crate::placed::Placed;
use crate::spatial::{
    ClipNode, EffectNode, Map, Origin, Perspective, Promotion, Scroller, SpatialId, SpatialNode,
};
use crate::sticky;

/// Says whether that changed the map. What is equal stays shared with earlier commits.
fn set<V: PartialEq>(map: &mut Map<V>, id: NodeId, value: Option<V>) -> bool {
    let differs = map.get(&id) != value.as_ref();
    if differs {
        replace(map, id, value);
    }
    differs
}

/// Says whether the map has the node, or had.
fn replace<V>(map: &mut Map<V>, id: NodeId, value: Option<V>) -> bool {
    match value {
        Some(value) => map.insert_mut(id, value),
        // Removing copies its path even if it finds nothing.
        None => return map.contains_key(&id) && map.remove_mut(&id),
    }
    true
}

impl Placed {
    /// Whether it has a node in any property tree.
    pub(crate) fn has_properties(&self, id: NodeId) -> bool {
        self.clip_shape.is_some() || self.space == SpatialId::Own(id)
    }
}

impl Placement {
    pub(crate) fn forget_properties(&mut self, id: NodeId) {
        let trees = &mut self.trees;
        replace(&mut trees.spaces, id, None);
        replace(&mut trees.scrollers, id, None);
        replace(&mut trees.clips, id, None);
        replace(&mut trees.effects, id, None);
        replace(&mut trees.values, id, None);
        self.followers.remove(&id);
        self.pins.remove(&id);
    }

    /// Reads a box's nodes again. Returns `SPACE` if that can have moved a space, and `COMPOSITING` if it
    /// changed anything.
    pub(crate) fn update_properties(&mut self, tree: &Tree, id: NodeId) -> Dirty {
        let Some(&placed) = self.get(id) else { return Dirty::empty() };
        let (node, scale) = (&tree.nodes[id], tree.window.scale);
        let holds_anything = node.scroll.is_some() || !node.children.is_empty();
        let clip = placed.clip_shape.filter(|_| holds_anything).map(|shape| ClipNode {
            parent: placed.clip,
            space: placed.space,
            shape,
            depth: node.depth,
        });
        let scroller = node.scroll.as_ref().filter(|_| node.layout.scrolls()).map(|scroll| Scroller {
            space: placed.space,
            corner: placed.rect.min,
            scroll: (**scroll).clone(),
            viewport: node.viewport(),
            right_to_left: node.layout.right_to_left,
            tracks_wheel: node.tracks_wheel(),
            outer: node.layout_box.container.and_then(|id| self.boxes.get(id)?.interior.wheel_target),
        });
        let is_promoted = placed.space == SpatialId::Own(id);
        let effect = is_promoted.then(|| EffectNode {
            parent: placed.outer_effect,
            clip: placed.clip,
            outline: placed.outline(node, scale),
            depth: node.depth,
            blend: node.effects().blend,
            mask: node.effects().mask.clone(),
            reflection: placed.reflection(node, scale),
            reflection_mask: node.effects().reflection_mask.clone(),
            pointer: node.pointer,
            // `ANIMATION` stays, since a box that has come to rest keeps its layer for a while.
            standing_reasons: self.promotions.of(id)
                - (Promotion::of_values(&node.compositing) - Promotion::ANIMATION),
        });
        let mut values = (is_promoted && node.compositing.is_own()).then(|| node.compositing.clone());
        if let Some(values) = values.as_mut().filter(|_| self.is_upright(id)) {
            values.straighten();
        }

        let moved = self.update_space(tree, id) | replace(&mut self.trees.scrollers, id, scroller);
        let changed = set(&mut self.trees.clips, id, clip)
            | set(&mut self.trees.effects, id, effect)
            | replace(&mut self.trees.values, id, values);
        let mut dirty = Dirty::empty();
        dirty.set(Dirty::SPACE, moved);
        dirty.set(Dirty::COMPOSITING, moved || changed);
        dirty
    }

    /// Reads a box's spatial node again, and says whether it changed.
    pub(crate) fn update_space(&mut self, tree: &Tree, id: NodeId) -> bool {
        let placed = self.boxes.get(id).filter(|placed| placed.space == SpatialId::Own(id));
        let node = placed.map(|placed| self.spatial_node(tree, id, placed));
        let follows = |node: &SpatialNode| {
            !matches!(node.origin, Origin::At(_)) || node.perspective.is_some() || node.context.is_some()
        };
        match node.as_ref().is_some_and(follows) {
            true => self.followers.insert(id),
            false => self.followers.remove(&id),
        };
        set(&mut self.trees.spaces, id, node)
    }

    /// Whether a box is the root of an excerpt, which stays where it was placed.
    fn is_upright(&self, id: NodeId) -> bool {
        self.excerpt.is_some_and(|excerpt| excerpt.root == id)
    }

    fn spatial_node(&self, tree: &Tree, id: NodeId, placed: &Placed) -> SpatialNode {
        let (node, is_upright) = (&tree.nodes[id], self.is_upright(id));
        let origin = match (node.anchor(), sticky::constraint(tree, id)) {
            (Some(anchor), _) if !is_upright => Origin::Popup(Box::new(self.popup(tree, id, anchor))),
            (_, Some(sticky)) if !is_upright => match self.boxes.contains_key(sticky.scroller) {
                true => Origin::Sticky(placed.outer_origin, Box::new(sticky)),
                // An excerpt can leave the scroller out.
                false => {
                    let push = sticky::sticky_offset(tree, id).as_dvec2() * f64::from(tree.window.scale);
                    Origin::At(placed.outer_origin + snap(push).as_ivec2())
                }
            },
            _ => Origin::At(placed.outer_origin),
        };
        let parent = tree.parent_box(id).filter(|_| !is_upright);
        let perspective = parent.and_then(|parent| {
            let around = &tree.nodes[parent];
            let eye = Measure::point(around.effects().perspective_origin, around.layout_box.size);
            Some(Perspective {
                distance: around.effects().perspective?,
                eye: eye.as_dvec2() * f64::from(tree.window.scale),
                parent,
                corner: self.boxes.get(parent)?.rect.min,
            })
        });
        let context = parent.filter(|&parent| self.promotions.preserves_3d(parent)).map(|_| {
            let root = context_root(tree, &self.promotions, id);
            self.boxes.get(root).map_or(SpatialId::Window, |root| root.outer_space)
        });
        let has_depth = parent.into_iter().chain([id]).any(|id| tree.nodes[id].effects().preserve_3d);
        SpatialNode {
            parent: placed.outer_space,
            origin,
            rect: placed.rect,
            perspective,
            context,
            hides_back_face: node.effects().backface_hidden && !is_upright,
            bounds: (!has_depth).then(|| self.promotions.bounds(id)),
        }
    }
}
