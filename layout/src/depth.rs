//! Sorts the planes of each 3D context from far to near, and puts the paint order in that order.
//!
//! Planes that pass through each other are not split; the one whose centre is nearer goes on top.

use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;
use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::{DVec4, IVec2};
use tilepane_core::tree::{NodeId, Tree};

use crate::order::{Entry, Part};
use crate::placed::Placed;
use crate::promotion::Promotions;
use crate::spatial::{Spaces, SpatialId, SpatialState};

/// Points closer to a plane than this many pixels are on it.
const THICKNESS: f64 = 0.01;

/// The outermost box whose depth `id` shares.
pub(crate) fn context_root(tree: &Tree, promotions: &Promotions, id: NodeId) -> NodeId {
    let sharing = |&id: &NodeId| tree.parent_box(id).filter(|&parent| promotions.preserves_3d(parent));
    std::iter::successors(Some(id), sharing).last().unwrap_or(id)
}

struct Context {
    root: NodeId,
    /// In paint order, starting with the root.
    planes: Vec<NodeId>,
    /// Indices into `planes`, from far to near.
    sorted: Vec<usize>,
}

#[derive(Default)]
pub(crate) struct Contexts(Vec<Context>);

struct Plane {
    corners: [DVec4; 4],
    /// A point's product with this is its height above the plane, on the viewer's side.
    facing: DVec4,
    bounds: DeviceRect,
    center_depth: f64,
}

impl Plane {
    fn new(placed: &Placed, state: &SpatialState) -> Self {
        let (min, max) = (placed.rect.min, placed.rect.max);
        let corners = [min, min.with_x(max.x), max, max.with_x(min.x)]
            .map(|corner: IVec2| state.in_depth * corner.as_dvec2().extend(0.0).extend(1.0));
        let (height, center) = (state.in_depth.inverse().row(2), corners[0] + corners[2]);
        let bounds = placed.rect.transformed(&state.to_window);
        Self { corners, facing: height * height.z.signum(), bounds, center_depth: center.z / center.w }
    }

    /// Whether `other` lies on the viewer's side (`side` 1) or the far side (-1), and not just in this plane.
    fn has_on(&self, side: f64, other: &Plane) -> bool {
        let heights = other.corners.map(|corner| side * self.facing.dot(corner));
        heights.iter().all(|height| *height > -THICKNESS) && heights.iter().any(|height| *height > THICKNESS)
    }

    fn is_behind(&self, other: &Plane) -> bool {
        let crosses =
            |a: &Plane, b: &Plane| b.corners.iter().any(|corner| a.facing.dot(*corner).abs() > THICKNESS);
        let is_in_front = || self.has_on(-1.0, other) || other.has_on(1.0, self);
        self.has_on(1.0, other)
            || other.has_on(-1.0, self)
            || (crosses(self, other) && !is_in_front() && self.center_depth < other.center_depth)
    }
}

/// Repeatedly takes the first plane that nothing left has to go behind. It is quadratic in the planes.
fn far_to_near(planes: &[Plane]) -> Vec<usize> {
    let precedes = |a: usize, b: usize| {
        let in_order = || planes[a].is_behind(&planes[b]) || (a < b && !planes[b].is_behind(&planes[a]));
        a != b && planes[a].bounds.intersects(planes[b].bounds) && in_order()
    };
    let mut left: Vec<(usize, usize)> =
        (0..planes.len()).map(|b| (b, (0..planes.len()).filter(|&a| precedes(a, b)).count())).collect();
    let next = || {
        // In a cycle every plane waits for another, and the one that waits for fewest goes first.
        let (taken, _) = left.remove((0..left.len()).min_by_key(|&index| left[index].1)?);
        left.iter_mut().for_each(|(plane, waiting)| *waiting -= usize::from(precedes(taken, *plane)));
        Some(taken)
    };
    std::iter::from_fn(next).collect()
}

impl Contexts {
    pub(crate) fn find(tree: &Tree, promotions: &Promotions, order: &[Entry]) -> Self {
        let mut contexts: Vec<Context> = Vec::new();
        for id in order.iter().filter(|entry| entry.part == Part::Body).map(|entry| entry.node) {
            if promotions.of(id).is_empty() {
                continue;
            }
            match context_root(tree, promotions, id) {
                root if root != id => contexts
                    .iter_mut()
                    .rfind(|context| context.root == root)
                    .into_iter()
                    .for_each(|context| context.planes.push(id)),
                root if promotions.preserves_3d(id) => {
                    contexts.push(Context { root, planes: vec![id], sorted: Vec::new() })
                }
                _ => {}
            }
        }
        Self(contexts)
    }

    /// Sorts every context again, and says whether any order changed.
    pub(crate) fn sort(&mut self, boxes: &SecondaryMap<NodeId, Placed>, spaces: &Spaces) -> bool {
        let mut changed = false;
        for context in &mut self.0 {
            let planes: Vec<Plane> = context
                .planes
                .iter()
                .map(|&id| Plane::new(&boxes[id], &spaces.get(SpatialId::Own(id))))
                .collect();
            let sorted = far_to_near(&planes);
            changed |= std::mem::replace(&mut context.sorted, sorted) != context.sorted;
        }
        changed
    }

    /// Rearranges a paint order that is still in CSS's stacking order.
    pub(crate) fn arrange(&self, tree: &Tree, order: &mut [Entry]) {
        for context in &self.0 {
            let ranks: FxHashMap<NodeId, usize> = context
                .sorted
                .iter()
                .enumerate()
                .map(|(rank, &index)| (context.planes[index], rank))
                .collect();
            let rank = |entry: &Entry| tree.path_from(entry.node).find_map(|id| ranks.get(&id).copied());
            let start = order.iter().position(|entry| entry.node == context.root).unwrap_or(order.len());
            let length = order[start..].iter().take_while(|entry| rank(entry).is_some()).count();
            order[start..start + length].sort_by_cached_key(rank);
        }
    }
}
