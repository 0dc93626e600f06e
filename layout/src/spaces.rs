//! The tree of coordinate spaces. Scrolling or transforming a subtree changes one matrix here, and
//! nothing in the subtree.

use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;
use tilepane_core::Measure;
use tilepane_core::geometry::{flatten, snap};
use tilepane_core::glam::{DMat3, DMat4, DVec2, DVec3, DVec4};
use tilepane_core::style::{about, perspective};
use tilepane_core::tree::{Anchor, NodeId, Spot, Tree};

use crate::anchor::Anchors;
use crate::depth::context_root;
use crate::fit::Fit;
use crate::placed::Placed;
use crate::space::{SpatialId, SpatialState};

/// A transform of the plane that passes depth through.
fn with_depth(matrix: &DMat3) -> DMat4 {
    let column = |v: DVec3| DVec4::new(v.x, v.y, 0.0, v.z);
    DMat4::from_cols(column(matrix.x_axis), column(matrix.y_axis), DVec4::Z, column(matrix.z_axis))
}

pub(crate) fn resolve(
    tree: &Tree,
    boxes: &SecondaryMap<NodeId, Placed>,
    list: &[SpatialId],
    upright: Option<NodeId>,
) -> FxHashMap<SpatialId, SpatialState> {
    let mut resolver = Resolver { tree, boxes, upright, states: FxHashMap::default() };
    resolver.states.reserve(list.len());
    for &space in list {
        resolver.state(space);
    }
    resolver.states
}

struct Resolver<'a> {
    tree: &'a Tree,
    boxes: &'a SecondaryMap<NodeId, Placed>,
    /// The root of an excerpt, which stays where it was placed.
    upright: Option<NodeId>,
    states: FxHashMap<SpatialId, SpatialState>,
}

impl Resolver<'_> {
    fn state(&mut self, space: SpatialId) -> SpatialState {
        let Some(id) = space.owner() else { return SpatialState::WINDOW };
        if let Some(&state) = self.states.get(&space) {
            return state;
        }
        // Ends the recursion for a popup that is anchored to something inside itself.
        self.states.insert(space, SpatialState::WINDOW);
        let (node, placed) = (&self.tree.nodes[id], self.boxes[id]);
        let scale = f64::from(self.tree.window.scale);
        let state = match space {
            SpatialId::Content(_) => {
                let offset = node.scroll.as_ref().map_or(DVec2::ZERO, |scroll| scroll.offset.as_dvec2());
                self.state(placed.space).shifted(placed.rect.min.as_dvec2() - snap(offset * scale))
            }
            SpatialId::Thumb(_, axis) => {
                let shift = node.scrollbar(axis).map_or(DVec2::ZERO, |bar| bar.shift.as_dvec2());
                self.state(placed.space).shifted(placed.rect.min.as_dvec2() + snap(shift * scale))
            }
            SpatialId::Own(_) if self.upright == Some(id) => {
                SpatialState::WINDOW.shifted(placed.outer_origin.as_dvec2())
            }
            SpatialId::Own(_) | SpatialId::Window => self.own_state(id),
        };
        self.states.insert(space, state);
        state
    }

    fn own_state(&mut self, id: NodeId) -> SpatialState {
        let (tree, placed) = (self.tree, self.boxes[id]);
        let (node, scale) = (&tree.nodes[id], f64::from(tree.window.scale));
        let pointer = tree.followed_pointer(id);
        let origin = match node.anchor() {
            Some(anchor) if let Some(pointer) = pointer => {
                self.preview_origin(id, pointer.as_dvec2(), anchor.gap)
            }
            Some(anchor) => self.popup_origin(id, anchor),
            None => placed.outer_origin.as_dvec2() + snap(tree.sticky_offset(id).as_dvec2() * scale),
        };
        let mut to_outer = DMat4::from_translation(origin.extend(0.0))
            * placed.matrix(&node.compositing.transform.value, tree.window.scale);

        let mut state = self.state(placed.outer_space);
        let parent = tree.parent_box(id).map(|parent| (&tree.nodes[parent], self.boxes[parent]));
        if let Some((parent, around)) = parent
            && let Some(distance) = parent.effects().perspective
        {
            let corner = parent
                .scroll
                .as_ref()
                .map_or(around.rect.min.as_dvec2(), |scroll| snap(scroll.offset.as_dvec2() * scale));
            let eye = corner
                + Measure::point(parent.effects().perspective_origin, parent.layout_box.size).as_dvec2()
                    * scale;
            to_outer = about(perspective(f64::from(distance).recip()), eye, scale) * to_outer;
        }
        let keeps_depth = parent.is_some_and(|(parent, _)| parent.preserves_3d());
        state.in_depth = if keeps_depth { state.in_depth } else { with_depth(&state.to_window) } * to_outer;

        // A plane of a 3D context shows by its own facing, not by its parent's.
        state.hidden &= !keeps_depth || self.is_context_hidden(id);
        state.hidden |= node.effects().backface_hidden && state.in_depth.inverse().z_axis.z < 0.0;
        state.hidden |=
            pointer.is_none() && node.anchor().is_some_and(|anchor| self.anchors().hides(id, anchor));
        state.animating |= node.compositing.is_running();
        state.moved(flatten(&state.in_depth), node.compositing.magnification.into())
    }

    fn is_context_hidden(&mut self, plane: NodeId) -> bool {
        let root = self.boxes.get(context_root(self.tree, plane));
        root.is_some_and(|root| self.state(root.outer_space).hidden)
    }

    fn anchors(&mut self) -> Anchors<'_, impl FnMut(SpatialId) -> SpatialState> {
        Anchors { tree: self.tree, boxes: self.boxes, state: |space| self.state(space) }
    }

    /// Puts the preview of a drag below the pointer and after it, as far as the window allows.
    fn preview_origin(&self, id: NodeId, pointer: DVec2, gap: f32) -> DVec2 {
        let (scale, size) = (f64::from(self.tree.window.scale), self.boxes[id].rect.size().as_dvec2());
        let mut origin = (pointer + f64::from(gap)) * scale;
        if self.tree.nodes[id].layout.right_to_left {
            origin.x = (pointer.x - f64::from(gap)) * scale - size.x;
        }
        snap(origin.min(self.tree.window.size.as_dvec2() * scale - size).max(DVec2::ZERO))
    }

    fn popup_origin(&mut self, id: NodeId, anchor: Anchor) -> DVec2 {
        let (node, scale) = (&self.tree.nodes[id], f64::from(self.tree.window.scale));
        let fit = Fit {
            anchor,
            size: self.boxes[id].rect.size().as_dvec2(),
            window: snap(self.tree.window.size.as_dvec2() * scale),
            scale,
            right_to_left: node.layout.right_to_left,
        };
        if let Spot::Window(share) = anchor.spot {
            return fit.in_window(share.as_dvec2());
        }
        let (min, max) = self.anchors().bounds(id, anchor);
        fit.beside(min, max)
    }
}
