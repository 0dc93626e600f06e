//! The tree of coordinate spaces. Scrolling or transforming a subtree changes one matrix here, and
//! nothing in the subtree.

use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;
use tilepane_core::geometry::{Axis, DeviceRect, Rect, SpaceRect, snap, transformed_bounds};
use tilepane_core::glam::{DAffine2, DMat2, DVec2};
use tilepane_core::style::Side;
use tilepane_core::tree::{Anchor, NodeId, Tree};

use crate::place::{Placed, Placement};

/// A popup keeps this many logical pixels from the window's edge if it has the room.
const POPUP_MARGIN: f64 = 4.0;
const ZOOM_RANGE: (f64, f64) = (1.0 / 64.0, 4096.0);

/// A coordinate system whose content moves as one. Its unit is a device pixel before any scaling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Space {
    /// The window.
    Window,
    /// A promoted node.
    Own(NodeId),
    /// What a scroller scrolls.
    Content(NodeId),
    /// A scrollbar's thumb.
    Thumb(NodeId, Axis),
}

impl Space {
    /// The node that starts it.
    pub fn owner(self) -> Option<NodeId> {
        match self {
            Space::Window => None,
            Space::Own(id) | Space::Content(id) | Space::Thumb(id, _) => Some(id),
        }
    }
}

/// Where a space is in this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpaceState {
    /// From the space to device pixels.
    pub to_window: DAffine2,
    /// The magnification to raster it at: its own at rest, and the largest on the way during a transition.
    pub zoom: f64,
    /// Whether it or a space around it is in a transition.
    pub animating: bool,
}

impl SpaceState {
    const WINDOW: Self = Self { to_window: DAffine2::IDENTITY, zoom: 1.0, animating: false };

    /// The state of a space inside this one. If it is upright at its raster size, it goes on whole pixels.
    pub fn child(&self, to_parent: DAffine2, magnification: f64, animating: bool) -> Self {
        let mut to_window = self.to_window * to_parent;
        let zoom = (self.zoom * magnification).clamp(ZOOM_RANGE.0, ZOOM_RANGE.1);
        let upright = DMat2::from_diagonal(DVec2::splat(zoom));
        if to_window.matrix2.abs_diff_eq(upright, zoom * 1e-9) {
            to_window = DAffine2::from_mat2_translation(upright, snap(to_window.translation));
        }
        Self { to_window, zoom, animating: self.animating || animating }
    }

    fn shifted(&self, offset: DVec2) -> Self {
        self.child(DAffine2::from_translation(offset), 1.0, false)
    }
}

pub(crate) fn resolve(
    tree: &Tree,
    boxes: &SecondaryMap<NodeId, Placed>,
    list: &[Space],
) -> FxHashMap<Space, SpaceState> {
    let mut resolver = Resolver { tree, boxes, states: FxHashMap::default() };
    resolver.states.reserve(list.len());
    for &space in list {
        resolver.state(space);
    }
    resolver.states
}

struct Resolver<'a> {
    tree: &'a Tree,
    boxes: &'a SecondaryMap<NodeId, Placed>,
    states: FxHashMap<Space, SpaceState>,
}

impl Resolver<'_> {
    fn state(&mut self, space: Space) -> SpaceState {
        let Some(id) = space.owner() else { return SpaceState::WINDOW };
        if let Some(&state) = self.states.get(&space) {
            return state;
        }
        // Ends the recursion for a popup that is anchored to something inside itself.
        self.states.insert(space, SpaceState::WINDOW);
        let (node, placed) = (&self.tree.nodes[id], self.boxes[id]);
        let scale = f64::from(self.tree.window.scale);
        let state = match space {
            Space::Content(_) => {
                let offset = node.scroll.as_ref().map_or(DVec2::ZERO, |scroll| scroll.offset.as_dvec2());
                self.state(placed.space).shifted(placed.rect.min.as_dvec2() - snap(offset * scale))
            }
            Space::Thumb(_, axis) => {
                let shift = node.scrollbar(axis).map_or(DVec2::ZERO, |bar| bar.shift.as_dvec2());
                self.state(placed.space).shifted(placed.rect.min.as_dvec2() + snap(shift * scale))
            }
            Space::Own(_) if node.anchor().is_some_and(|anchor| self.is_clipped_away(anchor.node)) => {
                SpaceState { to_window: DAffine2::ZERO, ..SpaceState::WINDOW }
            }
            Space::Own(_) | Space::Window => {
                let origin = node
                    .anchor()
                    .map_or(placed.outer_origin.as_dvec2(), |anchor| self.popup_origin(id, anchor));
                let to_parent =
                    DAffine2::from_translation(origin) * node.transform.value.matrix(placed.center(), scale);
                let (from, to) = node.transform.ends();
                let animating = node.transform.is_running() || node.opacity.is_running();
                self.state(placed.outer_space).child(
                    to_parent,
                    from.scale.abs().max(to.scale.abs()).into(),
                    animating,
                )
            }
        };
        self.states.insert(space, state);
        state
    }

    fn window_bounds(&mut self, space: Space, rect: SpaceRect) -> (DVec2, DVec2) {
        transformed_bounds(&self.state(space).to_window, rect.min.as_dvec2(), rect.max.as_dvec2())
    }

    /// Whether a box lies wholly outside one of its clips, as after scrolling. Its popups are then hidden.
    fn is_clipped_away(&mut self, id: NodeId) -> bool {
        let boxes = self.boxes;
        let Some(placed) = boxes.get(id) else { return false };
        let (min, max) = self.window_bounds(placed.space, placed.rect);
        std::iter::successors(Some(placed), |inner| boxes.get(inner.clip?)).skip(1).any(|clip| {
            let (clip_min, clip_max) = self.window_bounds(clip.space, clip.rect);
            max.cmplt(clip_min).any() || min.cmpgt(clip_max).any()
        })
    }

    /// Puts a popup on its preferred side, or the other if only that has the room, and then in the window.
    fn popup_origin(&mut self, id: NodeId, anchor: Anchor) -> DVec2 {
        let scale = f64::from(self.tree.window.scale);
        let window = snap(self.tree.window.size.as_dvec2() * scale);
        let size = self.boxes[id].rect.size().as_dvec2();
        let declared_in = self.tree.nodes[id].parent.and_then(|parent| self.tree.enclosing_box(parent));
        let target = self.boxes.get(anchor.node).or_else(|| self.boxes.get(declared_in?)).copied();
        let (min, max) =
            target.map(|target| self.window_bounds(target.space, target.rect)).unwrap_or_default();

        let (along, prefers_after) = match anchor.side {
            Side::Below => (1, true),
            Side::Above => (1, false),
            Side::Right => (0, true),
            Side::Left => (0, false),
        };
        let gap = f64::from(anchor.gap) * scale;
        let (before, after) = (min[along] - gap - size[along], max[along] + gap);
        let (spare_before, spare_after) = (before, window[along] - after - size[along]);
        let goes_after = if prefers_after {
            spare_after >= spare_before.min(0.0)
        } else {
            spare_before < spare_after.min(0.0)
        };

        let mut origin = if anchor.centered { (min + max - size) / 2.0 } else { min };
        origin[along] = if goes_after { after } else { before };
        let spare = (window - size).max(DVec2::ZERO);
        let mut margin = (spare / 2.0).min(DVec2::splat(POPUP_MARGIN * scale));
        margin[along] = 0.0;
        // The margin never pulls a popup out of line with an anchor that is itself near the edge.
        let low = margin.min(min.max(DVec2::ZERO));
        snap(origin.min(spare - margin).max(low))
    }
}

impl Placement {
    /// Where a space is in this frame.
    pub fn space(&self, space: Space) -> SpaceState {
        self.spaces.get(&space).copied().unwrap_or(SpaceState::WINDOW)
    }

    /// The space that this one moves with.
    pub fn parent_space(&self, space: Space) -> Option<Space> {
        let placed = self.boxes.get(space.owner()?)?;
        Some(if matches!(space, Space::Own(_)) { placed.outer_space } else { placed.space })
    }

    /// Everywhere in the parent space that `rect` can get to by scrolling or by its owner's transform.
    pub fn reach_in_parent(&self, tree: &Tree, space: Space, rect: SpaceRect) -> SpaceRect {
        let Some(id) = space.owner().filter(|_| !rect.is_empty()) else { return rect };
        let (node, placed) = (&tree.nodes[id], &self.boxes[id]);
        match space {
            Space::Content(_) => placed.clip_shape.map_or(placed.rect, |shape| shape.rect),
            Space::Thumb(..) => placed.rect,
            _ if node.anchor().is_some() => SpaceRect::EVERYTHING,
            _ => node
                .travel
                .sweep(rect, placed.center(), tree.window.scale.into())
                .translated(placed.outer_origin),
        }
    }

    /// The bounds of a box in the window, in logical pixels, before rounding and clipping.
    pub fn window_rect(&self, tree: &Tree, id: NodeId) -> Option<Rect> {
        let (placed, scale) = (self.boxes.get(id)?, f64::from(tree.window.scale));
        let far_corner = placed.corner + tree.nodes.get(id)?.frame.size.as_dvec2() * scale;
        let (min, max) = transformed_bounds(&self.space(placed.space).to_window, placed.corner, far_corner);
        Some(Rect::new((min / scale).as_vec2(), (max / scale).as_vec2()))
    }

    /// The part of [`window_rect`](Self::window_rect) that the window and the bounds of clips let through.
    pub fn visible_rect(&self, tree: &Tree, id: NodeId) -> Option<Rect> {
        let clips = self.clips(self.boxes.get(id)?.clip).map(|(_, space, shape)| {
            let bounds: DeviceRect = shape.rect.transformed(&self.space(space).to_window);
            bounds.to_rect().scaled(1.0 / tree.window.scale)
        });
        let window = Rect::new(Default::default(), tree.window.size);
        Some(clips.fold(self.window_rect(tree, id)?.intersection(window), Rect::intersection))
            .filter(|rect| !rect.is_empty())
    }
}
