//! Sorts the planes of each 3D context from far to near.
//!
//! Planes that pass through each other are not split; the one whose centre is nearer goes on top.

use tilepane_core::geometry::{DeviceRect, SpaceRect};
use tilepane_core::glam::{DVec4, IVec2};
use tilepane_core::tree::{NodeId, Tree};

use crate::promotion::Promotions;
use crate::spatial::SpatialState;

/// Points closer to a plane than this many pixels are on it.
const THICKNESS: f64 = 0.01;

/// The outermost box whose depth `id` shares.
pub(crate) fn context_root(tree: &Tree, promotions: &Promotions, id: NodeId) -> NodeId {
    let sharing = |&id: &NodeId| tree.parent_box(id).filter(|&parent| promotions.preserves_3d(parent));
    std::iter::successors(Some(id), sharing).last().unwrap_or(id)
}

/// A box of a 3D context, where it is in one frame.
pub struct Plane {
    corners: [DVec4; 4],
    /// A point's product with this is its height above the plane, on the viewer's side.
    facing: DVec4,
    bounds: DeviceRect,
    center_depth: f64,
}

impl Plane {
    /// The plane of a box, given in its own space.
    pub fn new(rect: SpaceRect, state: &SpatialState) -> Self {
        let (min, max) = (rect.min, rect.max);
        let corners = [min, min.with_x(max.x), max, max.with_x(min.x)]
            .map(|corner: IVec2| state.in_depth * corner.as_dvec2().extend(0.0).extend(1.0));
        let (height, center) = (state.in_depth.inverse().row(2), corners[0] + corners[2]);
        let bounds = rect.transformed(&state.to_window);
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

/// The indices of planes from far to near, with ties in the order given.
///
/// It repeatedly takes the first plane that nothing left has to go behind. It is quadratic in the planes.
pub fn far_to_near(planes: &[Plane]) -> Vec<usize> {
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
