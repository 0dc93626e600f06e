//! Finds what an event was aimed at in an older frame, though the view has moved things since.

use tilepane_core::geometry::project;
use tilepane_core::glam::DVec2;
use tilepane_core::route::{Aim, HitTest};
use tilepane_core::tree::Tree;

use crate::entry::Entry;
use crate::hit_regions::EarlierHit;
use crate::place::Placement;

impl Placement {
    /// Where the target of an event is now, if it can still be pressed.
    pub fn aim_of(&self, tree: &Tree, earlier: EarlierHit) -> Option<Aim> {
        let find = |(entry, in_box): (Entry, DVec2)| {
            let (placed, scale) = (self.get(entry.node)?, f64::from(tree.window.scale));
            let in_pixels = project(&self.space(placed.space).to_window, placed.rect.min.as_dvec2() + in_box);
            let point = (in_pixels / scale).as_vec2();
            let cover = self.hit(tree, point).map(|hit| hit.node);
            (point.is_finite() && tree.is_still_in_reach(entry.node, cover))
                .then(|| Aim { hit: self.hit_on(tree, entry, point), shift: point - earlier.position })
        };
        // A press on a disabled control did nothing, even if the control has been enabled since.
        let was_void = |aim: &Aim| tree.path_from(aim.hit.node).any(|id| Some(id) == earlier.disabled);
        earlier.targets.into_iter().flatten().find_map(find).filter(|aim| !was_void(aim))
    }
}
