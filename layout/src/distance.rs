//! How far a box is from being seen.

use tilepane_core::geometry::{DeviceRect, Rect};
use tilepane_core::glam::Vec2;
use tilepane_core::tree::{NodeId, Tree};

use crate::place::Placement;

impl Placement {
    /// The widest gap between a box and a clip around it or the window, in window sizes, and how much the box is
    /// magnified. The gap is negative if part of it shows. `within` an ancestor, only the clips from there down count.
    pub fn distance_from_view(&self, tree: &Tree, id: NodeId, within: Option<NodeId>) -> Option<(f32, f32)> {
        let counts = |clip: NodeId| within.is_none_or(|root| tree.ancestry(clip).any(|id| id == root));
        let clips = self.clips(self.boxes.get(id)?.clip).take_while(|(clip, ..)| counts(*clip));
        let clips = clips.map(|(_, space, shape)| {
            let bounds: DeviceRect = shape.rect.transformed(&self.space(space).to_window);
            bounds.to_rect().scaled(1.0 / tree.window.scale)
        });
        let window = within.is_none().then(|| Rect::new(Vec2::ZERO, tree.window.size));
        let (mut rect, mut distance) = (self.window_rect(tree, id)?, f32::NEG_INFINITY);
        for clip in clips.chain(window) {
            let gaps = (clip.min - rect.max).max(rect.min - clip.max) / tree.window.size.max(Vec2::ONE);
            distance = distance.max(gaps.max_element());
            // Scrolling would bring it to this edge, and from there it has the clips further out to pass.
            let [min, max] = [rect.min, rect.max].map(|corner| corner.max(clip.min).min(clip.max));
            rect = Rect::new(min, max);
        }
        Some((distance, self.space(self.boxes.get(id)?.space).zoom as f32))
    }
}
