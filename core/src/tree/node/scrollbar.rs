use glam::Vec2;

use super::scroll::Scroll;
use crate::geometry::{Axis, Rect};

/// The width of the strip that takes the pointer.
pub(crate) const TRACK_WIDTH: f32 = 12.0;
/// The space between the thumb and the edges of that strip.
const THUMB_MARGIN: f32 = 3.0;
const SHORTEST_THUMB: f32 = 28.0;

/// A scrollbar, in its scroller's logical pixels. It floats over the content, unless that would cover a control.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scrollbar {
    /// The strip that takes the pointer.
    pub track: Rect,
    /// The thumb at the top or left of the track.
    pub thumb: Rect,
    /// How far the thumb can move.
    pub travel: f32,
    /// How far the thumb has moved.
    pub shift: Vec2,
}

impl Scroll {
    /// The scrollbar along `axis` of a padding box, if the content overflows that way.
    pub fn bar(&self, axis: Axis, viewport: Rect, right_to_left: bool) -> Option<Scrollbar> {
        let (along, across) = (axis.index(), 1 - axis.index());
        if self.range[along] <= 0.0 {
            return None;
        }
        let mut track = viewport;
        track.min[across] = track.max[across] - TRACK_WIDTH;
        if axis == Axis::Y {
            track.min.y += self.bar_top;
        }
        if self.range[across] > 0.0 {
            track.max[along] -= TRACK_WIDTH;
        }
        if right_to_left {
            track = track.translated(Vec2::X * (viewport.min.x + viewport.max.x - track.min.x - track.max.x));
        }
        let mut thumb = track.inflated(-THUMB_MARGIN);
        let (room, visible, (position, total)) =
            (thumb.size()[along], viewport.size()[along], self.progress(axis));
        let length = (room * visible / (visible + total as f32)).max(SHORTEST_THUMB.min(room / 2.0));
        thumb.max[along] = thumb.min[along] + length;
        let share = self.sought.filter(|_| self.unbuilt_along(axis).is_some()).unwrap_or(position / total);
        let (travel, mut shift) = (room - length, Vec2::ZERO);
        shift[along] = travel * share.clamp(0.0, 1.0) as f32;
        (travel > 0.0 && viewport.size()[across] >= TRACK_WIDTH).then_some(Scrollbar {
            track,
            thumb,
            travel,
            shift,
        })
    }
}
