//! Where a popup goes.

use tilepane_core::geometry::snap;
use tilepane_core::glam::DVec2;
use tilepane_core::style::Side;
use tilepane_core::tree::Anchor;

/// A popup keeps this many logical pixels from the window's edge if it has the room.
pub(crate) const MARGIN: f32 = 4.0;

/// A popup and its window, in device pixels.
pub(crate) struct Fit {
    pub(crate) anchor: Anchor,
    pub(crate) size: DVec2,
    pub(crate) window: DVec2,
    pub(crate) scale: f64,
    pub(crate) right_to_left: bool,
}

impl Fit {
    pub(crate) fn in_window(&self, share: DVec2) -> DVec2 {
        let share = if self.right_to_left { share.with_x(1.0 - share.x) } else { share };
        let spare = (self.window - self.size).max(DVec2::ZERO);
        let margin = (spare / 2.0).min(DVec2::splat(f64::from(self.anchor.gap) * self.scale));
        snap(margin + (spare - 2.0 * margin) * share)
    }

    /// Puts it on its preferred side of a box, or the other if only that has the room, and then in the window.
    pub(crate) fn beside(&self, min: DVec2, max: DVec2) -> DVec2 {
        let Self { anchor, size, window, scale, right_to_left } = *self;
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

        let start = if right_to_left { min.with_x(max.x - size.x) } else { min };
        let onwards = DVec2::new(if right_to_left { -1.0 } else { 1.0 }, 1.0);
        let mut origin = if anchor.centered { (min + max - size) / 2.0 } else { start };
        origin += onwards * f64::from(anchor.shift) * scale;
        origin[along] = if goes_after { after } else { before };
        let spare = (window - size).max(DVec2::ZERO);
        let mut margin = (spare / 2.0).min(DVec2::splat(f64::from(MARGIN) * scale));
        margin[along] = 0.0;
        // The margin never pulls a popup out of line with an anchor that is itself near the edge.
        let low = margin.min(min.max(DVec2::ZERO));
        snap(origin.min(spare - margin).max(low))
    }
}
