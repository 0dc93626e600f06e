//! How far a box is from being seen.

use tilepane_core::geometry::Rect;
use tilepane_core::glam::Vec2;
use tilepane_core::tree::{NodeId, Sighting, Tree};

use crate::place::Placement;

impl Placement {
    /// Where a box is, unless it is hidden. `within` an ancestor, only the clips from there down count.
    pub fn distance_from_view(&self, tree: &Tree, id: NodeId, within: Option<NodeId>) -> Option<Sighting> {
        let (own_space, _) = self.setting(tree, id)?;
        let counts = |clip: NodeId| within.is_none_or(|root| tree.ancestry(clip).any(|id| id == root));
        let clips = self.clip_bounds(tree, id).take_while(|(clip, ..)| counts(*clip));
        let clips = clips.map(|(clip, space, bounds)| (Some(clip), space.unwrap_or(own_space), bounds));
        let window = within.is_none().then(|| (None, own_space, Rect::new(Vec2::ZERO, tree.window.size)));
        let (mut rect, state) = (self.window_rect(tree, id)?, self.space(own_space));
        let mut sighting = Sighting {
            distance: f32::NEG_INFINITY,
            zoom: state.zoom as f32,
            cohort: [own_space.owner(), None],
            to_window: state.to_window,
            outer_clips: Default::default(),
        };
        for (owner, space, clip) in clips.chain(window) {
            let gaps = (clip.min - rect.max).max(rect.min - clip.max) / tree.window.size.max(Vec2::ONE);
            sighting.distance = sighting.distance.max(gaps.max_element());
            // Scrolling would bring it to this edge, and from there it has the clips further out to pass.
            let [min, max] = [rect.min, rect.max].map(|corner| corner.max(clip.min).min(clip.max));
            rect = Rect::new(min, max);
            if space != own_space || owner.is_none() || sighting.cohort[1].is_some() {
                sighting.cohort[1] = sighting.cohort[1].or(owner);
                sighting.outer_clips.push(clip);
            }
        }
        Some(sighting)
    }
}
