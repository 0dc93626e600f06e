use glam::Vec2;

use super::{Dirty, Node, NodeId, Tree};
use crate::geometry::{Axis, Rect};

/// The width of the strip that takes the pointer.
const TRACK_WIDTH: f32 = 12.0;
/// The space between the thumb and the edges of that strip.
const THUMB_MARGIN: f32 = 3.0;
const SHORTEST_THUMB: f32 = 28.0;
/// Room left around a node that is scrolled into view, for its focus ring.
const REVEAL_MARGIN: f32 = 8.0;

/// The position of a scroller's content, in logical pixels.
#[derive(Clone, Debug, Default)]
pub struct Scroll {
    /// How far the content is moved up and left.
    pub offset: Vec2,
    /// The greatest offset.
    pub range: Vec2,
    /// The scrollbar that is hovered or dragged.
    pub active_bar: Option<Axis>,
}

/// A scrollbar, in its scroller's logical pixels. It floats over the content and takes no room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scrollbar {
    /// The strip that takes the pointer.
    pub track: Rect,
    /// The thumb when the offset is zero.
    pub thumb: Rect,
    /// How far the thumb moves for each pixel that the content does.
    pub ratio: f32,
    /// How far the thumb has moved.
    pub shift: Vec2,
}

pub(super) enum Request {
    Clamp(NodeId),
    Offset(NodeId, Vec2),
    Reveal(NodeId),
}

impl Node {
    /// The padding box.
    pub(crate) fn viewport(&self) -> Rect {
        Rect::new(Vec2::ZERO, self.frame.size).inset(self.layout.border)
    }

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
        if scroll.range[across] > 0.0 {
            track.max[along] -= TRACK_WIDTH;
        }
        let mut thumb = track.inflated(-THUMB_MARGIN);
        let (room, visible) = (thumb.size()[along], viewport.size()[along]);
        let length = (room * visible / (visible + scroll.range[along])).max(SHORTEST_THUMB.min(room / 2.0));
        thumb.max[along] = thumb.min[along] + length;
        let ratio = (room - length) / scroll.range[along];
        let mut shift = Vec2::ZERO;
        shift[along] = scroll.offset[along] * ratio;
        (ratio > 0.0 && viewport.size()[across] >= TRACK_WIDTH).then_some(Scrollbar {
            track,
            thumb,
            ratio,
            shift,
        })
    }
}

impl Tree {
    /// The node, then its containing block, and so on: the boxes whose scrolling can move it.
    pub(crate) fn containers(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let living = |id: &NodeId| self.nodes.contains_key(*id);
        std::iter::successors(Some(id).filter(living), move |&id| {
            self.nodes[id].frame.container.filter(living)
        })
    }

    /// Moves a scroller's content, as far as it goes.
    pub(crate) fn scroll_to(&mut self, id: NodeId, offset: Vec2) {
        let Some(scroll) = self.nodes.get_mut(id).and_then(|node| node.scroll.as_mut()) else { return };
        let offset = offset.max(Vec2::ZERO).min(scroll.range);
        self.changes.spaces |= std::mem::replace(&mut scroll.offset, offset) != offset;
    }

    pub(crate) fn scroll_by(&mut self, id: NodeId, delta: Vec2) {
        if let Some(scroll) = self.nodes.get(id).and_then(|node| node.scroll.as_ref()) {
            self.scroll_to(id, scroll.offset + delta);
        }
    }

    /// Whether scrolling by `delta` would move anything.
    pub(crate) fn can_scroll(&self, id: NodeId, delta: Vec2) -> bool {
        let scroll = self.nodes[id].scroll.as_ref();
        scroll
            .is_some_and(|scroll| (scroll.offset + delta).max(Vec2::ZERO).min(scroll.range) != scroll.offset)
    }

    /// Records how far layout found that a scroller's content reaches.
    pub fn set_scroll_range(&mut self, id: NodeId, range: Vec2) {
        if let Some(scroll) = self.nodes[id].scroll.as_mut().filter(|scroll| scroll.range != range) {
            scroll.range = range;
            self.changes.spaces = true;
            self.mark(id, Dirty::PAINT);
            // Not at once: a layout between two runs may be shorter than the one that is shown.
            self.scroll_requests.push(Request::Clamp(id));
        }
    }

    pub(crate) fn set_active_bar(&mut self, id: NodeId, bar: Option<Axis>) {
        if let Some(scroll) = self.nodes.get_mut(id).and_then(|node| node.scroll.as_mut()) {
            scroll.active_bar = bar;
            self.mark(id, Dirty::PAINT);
        }
    }

    /// Scrolls the node into view after the next layout.
    pub fn reveal(&mut self, id: NodeId) {
        self.scroll_requests.push(Request::Reveal(id));
    }

    pub(crate) fn request_scroll(&mut self, id: NodeId, offset: Vec2) {
        self.scroll_requests.push(Request::Offset(id, offset));
    }

    /// Carries out the scrolling that had to wait for the final layout of a frame.
    pub fn apply_scroll_requests(&mut self) {
        for request in std::mem::take(&mut self.scroll_requests) {
            match request {
                Request::Clamp(id) => self.scroll_by(id, Vec2::ZERO),
                Request::Offset(id, offset) => self.scroll_to(id, offset),
                Request::Reveal(id) => self.scroll_into_view(id),
            }
        }
    }

    fn scroll_into_view(&mut self, id: NodeId) {
        let chain: Vec<NodeId> = self.containers(id).collect();
        let Some(node) = self.nodes.get(id) else { return };
        let mut wanted = Rect::new(Vec2::ZERO, node.frame.size);
        for pair in chain.windows(2) {
            wanted = wanted.translated(self.nodes[pair[0]].frame.offset);
            let container = &self.nodes[pair[1]];
            let Some(scroll) = &container.scroll else { continue };
            let viewport = container.viewport();
            let shown = viewport.translated(scroll.offset);
            if shown.union(wanted) != shown {
                // If it cannot all be shown, its start is.
                let roomy = wanted.inflated(REVEAL_MARGIN);
                self.scroll_to(
                    pair[1],
                    scroll.offset.max(roomy.max - viewport.max).min(roomy.min - viewport.min),
                );
            }
            wanted = wanted
                .translated(-self.nodes[pair[1]].scroll.as_ref().map_or(Vec2::ZERO, |scroll| scroll.offset));
        }
    }
}
