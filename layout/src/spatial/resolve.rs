//! Works out where every space is. Scrolling or transforming a subtree changes one matrix here, and
//! nothing in the subtree.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilepane_core::geometry::{Axis, flatten, snap};
use tilepane_core::glam::{DMat3, DMat4, DVec2, DVec3, DVec4, Vec2};
use tilepane_core::style::{about, perspective};
use tilepane_core::tree::NodeId;

use super::PropertyTrees;
use super::nodes::{Origin, SpatialNode};
use super::state::{SpatialId, SpatialState};

/// Where each space is in one frame.
#[derive(Clone, Default)]
pub struct Spaces(Arc<FxHashMap<SpatialId, SpatialState>>);

impl Spaces {
    /// Where a space is.
    pub fn get(&self, space: SpatialId) -> SpatialState {
        self.0.get(&space).copied().unwrap_or(SpatialState::WINDOW)
    }
}

/// A transform of the plane that passes depth through.
fn with_depth(matrix: &DMat3) -> DMat4 {
    let column = |v: DVec3| DVec4::new(v.x, v.y, 0.0, v.z);
    DMat4::from_cols(column(matrix.x_axis), column(matrix.y_axis), DVec4::Z, column(matrix.z_axis))
}

impl PropertyTrees {
    /// Where the spaces are, for the scroll offsets and transforms that these trees hold now.
    pub fn resolve(&self) -> Spaces {
        let mut resolver = Resolver { trees: self, states: FxHashMap::default() };
        resolver.states.reserve(self.spaces.size() + 3 * self.scrollers.size());
        let scrolled = self.scrollers.keys().flat_map(|&id| {
            [SpatialId::Content(id), SpatialId::Thumb(id, Axis::X), SpatialId::Thumb(id, Axis::Y)]
        });
        for space in self.spaces.keys().copied().map(SpatialId::Own).chain(scrolled) {
            resolver.state(space);
        }
        Spaces(Arc::new(resolver.states))
    }
}

struct Resolver<'a> {
    trees: &'a PropertyTrees,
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
        let (trees, scale) = (self.trees, f64::from(self.trees.scale));
        let state = match space {
            SpatialId::Own(_) => trees.spaces.get(&id).map(|node| self.own_state(id, node)),
            _ => trees.scrollers.get(&id).map(|scroller| {
                let shift = match space {
                    SpatialId::Thumb(_, axis) => {
                        let bar = scroller.scroll.bar(axis, scroller.viewport, scroller.right_to_left);
                        bar.map_or(DVec2::ZERO, |bar| snap(bar.shift.as_dvec2() * scale))
                    }
                    _ => -snap(scroller.scroll.offset.as_dvec2() * scale),
                };
                self.state(scroller.space).shifted(scroller.corner.as_dvec2() + shift)
            }),
        };
        let state = state.unwrap_or(SpatialState::WINDOW);
        self.states.insert(space, state);
        state
    }

    fn own_state(&mut self, id: NodeId, node: &SpatialNode) -> SpatialState {
        let (trees, scale) = (self.trees, f64::from(self.trees.scale));
        let (values, size) = (trees.values(id), node.rect.size().as_dvec2());
        let scrolled = |id| trees.scroll(id).map(|scroll| scroll.offset);
        let origin = match &node.origin {
            Origin::At(origin) => origin.as_dvec2(),
            Origin::Sticky(origin, sticky) => {
                let push = sticky.offset(scrolled(sticky.scroller).unwrap_or(Vec2::ZERO));
                origin.as_dvec2() + snap(push.as_dvec2() * scale)
            }
            Origin::Popup(popup) => {
                popup.origin(size, (trees.size, trees.scale), &mut |space| self.state(space))
            }
        };
        let origin = origin + values.slide.offset.as_dvec2() * scale;
        let mut to_outer = DMat4::from_translation(origin.extend(0.0))
            * values.transform.value.matrix(node.rect.min.as_dvec2(), size, scale);
        if let Some(seen) = node.perspective {
            let corner = scrolled(seen.parent)
                .map_or(seen.corner.as_dvec2(), |offset| snap(offset.as_dvec2() * scale));
            to_outer =
                about(perspective(f64::from(seen.distance).recip()), corner + seen.eye, scale) * to_outer;
        }

        let mut state = self.state(node.parent);
        state.in_depth =
            if node.context.is_some() { state.in_depth } else { with_depth(&state.to_window) } * to_outer;
        // A plane of a 3D context shows by its own facing, not by its parent's.
        state.hidden &= node.context.is_none_or(|around| self.state(around).hidden);
        state.hidden |= node.hides_back_face && state.in_depth.inverse().z_axis.z < 0.0;
        if let Origin::Popup(popup) = &node.origin {
            state.hidden |= popup.is_hidden(&mut |space| self.state(space));
        }
        state.animating |= values.is_running();
        state.moved(flatten(&state.in_depth), values.magnification.into())
    }
}
