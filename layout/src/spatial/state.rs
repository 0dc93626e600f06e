//! A coordinate space, and where it is in one frame.

use tilepane_core::geometry::{Axis, snap};
use tilepane_core::glam::{DMat3, DMat4, DVec2};
use tilepane_core::tree::NodeId;

const ZOOM_RANGE: (f64, f64) = (1.0 / 64.0, 4096.0);

/// A coordinate system whose content moves as one. Its unit is a device pixel before any scaling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpatialId {
    /// The window.
    Window,
    /// A promoted node.
    Own(NodeId),
    /// What a scroller scrolls.
    Content(NodeId),
    /// A scrollbar's thumb.
    Thumb(NodeId, Axis),
}

impl SpatialId {
    /// The node that starts it.
    pub fn owner(self) -> Option<NodeId> {
        match self {
            SpatialId::Window => None,
            SpatialId::Own(id) | SpatialId::Content(id) | SpatialId::Thumb(id, _) => Some(id),
        }
    }
}

/// Where a space is in this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpatialState {
    /// From the space to device pixels.
    pub to_window: DMat3,
    /// The same with depth, which sorts the planes of a 3D context.
    pub(crate) in_depth: DMat4,
    /// The magnification to raster it at: its own at rest, and the largest on the way during an animation.
    pub zoom: f64,
    /// Whether it or a space around it is animating.
    pub animating: bool,
    /// Whether it is neither drawn nor hit, as a hidden back face is not.
    pub hidden: bool,
}

impl SpatialState {
    pub(crate) const WINDOW: Self = Self {
        to_window: DMat3::IDENTITY,
        in_depth: DMat4::IDENTITY,
        zoom: 1.0,
        animating: false,
        hidden: false,
    };

    /// This state at another place and magnification. If it is then upright, it is rastered at exactly
    /// its size on screen, unless it is still growing or shrinking, and goes on whole pixels.
    pub fn moved(self, to_window: DMat3, magnification: f64) -> Self {
        let mut zoom = (self.zoom * magnification).clamp(ZOOM_RANGE.0, ZOOM_RANGE.1);
        let plain = to_window / to_window.z_axis.z;
        let (size, corner) = (plain.x_axis.x, plain.z_axis.truncate());
        let upright = |size: f64, corner: DVec2| {
            DMat3::from_translation(corner) * DMat3::from_scale(DVec2::splat(size))
        };
        let is_upright =
            to_window.z_axis.z > 0.0 && size > 0.0 && plain.abs_diff_eq(upright(size, corner), size * 1e-9);
        let is_at_zoom = (size - zoom).abs() <= zoom * 1e-6;
        if is_upright && !is_at_zoom && !self.animating {
            zoom = size.clamp(ZOOM_RANGE.0, ZOOM_RANGE.1);
        }
        let on_pixels = is_upright && (is_at_zoom || size == zoom);
        Self { to_window: if on_pixels { upright(zoom, snap(corner)) } else { to_window }, zoom, ..self }
    }

    pub(crate) fn shifted(self, offset: DVec2) -> Self {
        self.moved(self.to_window * DMat3::from_translation(offset), 1.0)
    }
}
