use std::time::Duration;

use glam::{DVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{Dirty, Node, NodeId, Tree};
use crate::geometry::{Axis, Rect, flatten, transformed_bounds};
use crate::style::{Animated, Easing};

/// The width of the strip that takes the pointer.
const TRACK_WIDTH: f32 = 12.0;
/// The space between the thumb and the edges of that strip.
const THUMB_MARGIN: f32 = 3.0;
const SHORTEST_THUMB: f32 = 28.0;
/// Room left around a node that is scrolled into view, for its focus ring.
const REVEAL_MARGIN: f32 = 8.0;

const GLIDE: Duration = Duration::from_millis(160);

/// The position of a scroller's content, in logical pixels.
#[derive(Clone, Debug, Default)]
pub struct Scroll {
    /// How far the content is moved up and left.
    pub offset: Vec2,
    /// The greatest offset.
    pub range: Vec2,
    /// The scrollbar that is hovered or dragged.
    pub active_bar: Option<Axis>,
    /// The range before transforms.
    laid_out: Vec2,
    glide: Option<Animated<Vec2>>,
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
    Glide(NodeId, Vec2),
    Reveal(NodeId),
}

impl Scroll {
    fn clamped(&self, offset: Vec2) -> Vec2 {
        offset.max(Vec2::ZERO).min(self.range)
    }

    fn destination(&self) -> Vec2 {
        self.glide.as_ref().map_or(self.offset, |glide| self.clamped(*glide.target()))
    }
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

    fn place_content(&mut self, id: NodeId, offset: impl FnOnce(&mut Scroll) -> Vec2) {
        let Some(scroll) = self.nodes.get_mut(id).and_then(|node| node.scroll.as_mut()) else { return };
        let offset = offset(scroll);
        let offset = scroll.clamped(offset);
        self.changes.spaces |= std::mem::replace(&mut scroll.offset, offset) != offset;
    }

    /// Moves a scroller's content at once, as far as it goes.
    pub(crate) fn scroll_to(&mut self, id: NodeId, offset: Vec2) {
        self.place_content(id, |scroll| {
            scroll.glide = None;
            offset
        });
    }

    fn glide_to(&mut self, id: NodeId, offset: Vec2) {
        let (now, duration) = (self.now(), if self.window.reduced_motion { Duration::ZERO } else { GLIDE });
        self.place_content(id, |scroll| {
            let target = scroll.clamped(offset);
            let glide = scroll.glide.get_or_insert(Animated::new(scroll.offset));
            glide.retarget(&target, now, duration, Easing::Out);
            glide.value
        });
        if !self.gliding.contains(&id) {
            self.gliding.push(id);
        }
        self.step_glides();
    }

    /// Adds to where the content is gliding, so that quick turns of the wheel lose no distance.
    pub(crate) fn glide_by(&mut self, id: NodeId, delta: Vec2) {
        if let Some(scroll) = self.nodes.get(id).and_then(|node| node.scroll.as_ref()) {
            self.glide_to(id, scroll.destination() + delta);
        }
    }

    pub(super) fn step_glides(&mut self) {
        let now = if self.window.reduced_motion { Duration::MAX } else { self.now() };
        for id in std::mem::take(&mut self.gliding) {
            let mut goes_on = false;
            self.place_content(id, |scroll| {
                let Some(glide) = &mut scroll.glide else { return scroll.offset };
                glide.advance(now);
                let offset = glide.value;
                goes_on = scroll.glide.take_if(|glide| !glide.is_running()).is_none();
                offset
            });
            self.gliding.extend(goes_on.then_some(id));
        }
    }

    pub(crate) fn scroll_by(&mut self, id: NodeId, delta: Vec2) {
        if let Some(scroll) = self.nodes.get(id).and_then(|node| node.scroll.as_ref()) {
            self.scroll_to(id, scroll.offset + delta);
        }
    }

    /// Whether scrolling by `delta` would move anything.
    pub(crate) fn can_scroll(&self, id: NodeId, delta: Vec2) -> bool {
        let scroll = self.nodes[id].scroll.as_ref();
        scroll.is_some_and(|scroll| scroll.clamped(scroll.destination() + delta) != scroll.destination())
    }

    /// Records how far layout found that a scroller's content reaches.
    pub fn set_scroll_range(&mut self, id: NodeId, range: Vec2) {
        if let Some(scroll) = self.nodes[id].scroll.as_mut().filter(|scroll| scroll.laid_out != range) {
            scroll.laid_out = range;
            self.stretch_range(id, Vec2::ZERO);
        }
    }

    fn stretch_range(&mut self, id: NodeId, at_least: Vec2) {
        let Some(scroll) = self.nodes.get_mut(id).and_then(|node| node.scroll.as_mut()) else { return };
        let range = scroll.laid_out.max(at_least);
        if std::mem::replace(&mut scroll.range, range) != range {
            self.changes.spaces = true;
            self.mark(id, Dirty::PAINT);
            // Not at once: a layout between two runs may be shorter than the one that is shown.
            self.scroll_requests.push(Request::Clamp(id));
        }
    }

    /// In CSS a scroller reaches as far as its transformed descendants. A yielding one does not, or
    /// a widget that swells under the pointer would make a scrollbar come and go.
    fn stretch_ranges(&mut self) {
        let mut ranges: FxHashMap<NodeId, Vec2> =
            self.stretched.drain(..).map(|id| (id, Vec2::ZERO)).collect();
        for &id in &self.promotions.transformed {
            let Some(scroller) = self.containers(id).skip(1).find(|&id| self.nodes[id].layout.clips()) else {
                continue;
            };
            let (style, viewport) = (&self.nodes[scroller].layout, self.nodes[scroller].viewport());
            if style.scrolls() && !style.yields {
                let inside = self.containers(id).take_while(|&id| id != scroller).map(|id| &self.nodes[id]);
                let (_, far) =
                    inside.fold((DVec2::ZERO, self.nodes[id].frame.size.as_dvec2()), |(min, max), node| {
                        let (offset, size) = (node.frame.offset.as_dvec2(), node.frame.size.as_dvec2());
                        transformed_bounds(
                            &flatten(&node.motion.transform.value.matrix(offset, size, 1.0)),
                            min + offset,
                            max + offset,
                        )
                    });
                let range = ranges.entry(scroller).or_default();
                *range = range.max(
                    Vec2::select(style.scroll.into(), far.as_vec2() - viewport.max, Vec2::ZERO)
                        .min(Vec2::splat(1e9)),
                );
            }
        }
        for (id, range) in ranges {
            self.stretch_range(id, range);
            self.stretched.extend((range != Vec2::ZERO).then_some(id));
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

    pub(crate) fn request_scroll(&mut self, id: NodeId, offset: Vec2, smoothly: bool) {
        if offset.is_nan() {
            return;
        }
        self.scroll_requests.push(if smoothly {
            Request::Glide(id, offset)
        } else {
            Request::Offset(id, offset)
        });
    }

    /// Carries out the scrolling that had to wait for the final layout of a frame.
    pub fn apply_scroll_requests(&mut self) {
        if self.changes.spaces || self.changes.any(Dirty::PLACE) {
            self.stretch_ranges();
        }
        for request in std::mem::take(&mut self.scroll_requests) {
            match request {
                Request::Clamp(id) => self.place_content(id, |scroll| scroll.offset),
                Request::Glide(id, offset) => self.glide_to(id, offset),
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
            wanted = wanted.translated(self.nodes[pair[0]].frame.offset + self.sticky_offset(pair[0]));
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
