use glam::Vec2;

use super::{Dirty, Node, NodeId, Tree};
use crate::geometry::{Axis, Rect};

/// The width of the strip that takes the pointer.
pub(super) const TRACK_WIDTH: f32 = 12.0;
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

impl Node {
    /// The scrollbar along `axis`, if the content overflows that way.
    pub fn scrollbar(&self, axis: Axis) -> Option<Scrollbar> {
        let (along, across) = (axis.index(), 1 - axis.index());
        let scroll = self
            .scroll
            .as_ref()
            .filter(|scroll| scroll.range[along] > 0.0 && self.scrollbar_color.is_visible())?;
        let viewport = self.viewport();
        let mut track = viewport;
        track.min[across] = track.max[across] - TRACK_WIDTH;
        if axis == Axis::Y {
            track.min.y += scroll.bar_top;
        }
        if scroll.range[across] > 0.0 {
            track.max[along] -= TRACK_WIDTH;
        }
        if self.layout.right_to_left {
            track = track.translated(Vec2::X * (viewport.min.x + viewport.max.x - track.min.x - track.max.x));
        }
        let mut thumb = track.inflated(-THUMB_MARGIN);
        let (room, visible, (position, total)) =
            (thumb.size()[along], viewport.size()[along], scroll.progress(axis));
        let length = (room * visible / (visible + total as f32)).max(SHORTEST_THUMB.min(room / 2.0));
        thumb.max[along] = thumb.min[along] + length;
        let share =
            scroll.sought.filter(|_| axis == Axis::Y && scroll.unbuilt.is_some()).unwrap_or(position / total);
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

impl Tree {
    pub(crate) fn set_scrollbar_top(&mut self, id: NodeId, top: f32) {
        let top = top.max(0.0);
        if self.nodes[id].scroll.as_ref().map_or(0.0, |scroll| scroll.bar_top) != top {
            self.nodes[id].scroll.get_or_insert_default().bar_top = top;
            self.changes.spaces = true;
            self.mark(id, Dirty::PAINT);
        }
    }

    pub(crate) fn set_active_bar(&mut self, id: NodeId, bar: Option<Axis>) {
        if let Some(scroll) = self.nodes.get_mut(id).and_then(|node| node.scroll.as_mut()) {
            scroll.active_bar = bar;
            self.mark(id, Dirty::PAINT);
        }
    }
}
