//! Routes an event by what was under the pointer when it came, though the view has moved things since.

use tilepane_core::geometry::project;
use tilepane_core::glam::{DVec2, Vec2};
use tilepane_core::route::{Hit, HitTest};
use tilepane_core::tree::{NodeId, Tree};

use crate::entry::Entry;
use crate::place::Placement;

/// What the pointer was on in a frame that was on screen.
#[derive(Clone, Copy, Debug)]
pub struct EarlierHit {
    /// Where it was in the window.
    pub position: Vec2,
    /// The topmost entry there, and the point in pixels from the corner of its box.
    pub target: Option<(Entry, DVec2)>,
}

struct Earlier<'a> {
    placement: &'a Placement,
    hit: Option<Hit>,
    /// How far the target has moved since.
    shift: Vec2,
}

impl Placement {
    /// Answers hit tests as they were answered then.
    pub fn as_seen(&self, tree: &Tree, earlier: EarlierHit) -> impl HitTest + use<'_> {
        let found = earlier.target.and_then(|(entry, in_box)| {
            let placed = self.get(entry.node)?;
            let in_pixels = project(&self.space(placed.space).to_window, placed.rect.min.as_dvec2() + in_box);
            let point = (in_pixels / f64::from(tree.window.scale)).as_vec2();
            let cover = self.hit(tree, point).map(|hit| hit.node);
            (point.is_finite() && tree.is_still_in_reach(entry.node, cover))
                .then(|| (self.hit_on(tree, entry, point), point - earlier.position))
        });
        let (hit, shift) = found.unzip();
        Earlier { placement: self, hit, shift: shift.unwrap_or_default() }
    }
}

impl HitTest for Earlier<'_> {
    fn hit(&self, _: &Tree, _: Vec2) -> Option<Hit> {
        self.hit
    }

    fn to_local(&self, tree: &Tree, node: NodeId, point: Vec2) -> Vec2 {
        self.placement.to_local(tree, node, point + self.shift)
    }

    fn is_hidden(&self, node: NodeId) -> bool {
        self.placement.is_hidden(node)
    }
}
