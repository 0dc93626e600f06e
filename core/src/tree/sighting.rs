//! What the place pass tells the tree of how far a box is from being seen.

use glam::DMat3;
use smallvec::SmallVec;

use super::NodeId;
use crate::geometry::Rect;

/// Where a placed box is.
pub struct Sighting {
    /// The widest gap between it and a clip around it or the window, in window sizes. It is negative if part of the
    /// box shows.
    pub distance: f32,
    /// How much it is magnified.
    pub zoom: f32,
    /// The owner of its coordinate space, and the first clip outside that space. Boxes that share both move as one.
    pub cohort: [Option<NodeId>; 2],
    /// From that space to device pixels.
    pub to_window: DMat3,
    /// The clips outside that space, from the inside out, and last the window.
    pub outer_clips: SmallVec<[Rect; 4]>,
}
