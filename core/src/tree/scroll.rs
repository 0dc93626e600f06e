//! Moving scrollers, and keeping their ranges up to date.

use std::time::Duration;

use glam::{BVec2, DVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{Dirty, Node, NodeId, Scroll, ShiftCause, Signals, StickyOffset, Tree, Turn, Unbuilt};
use crate::geometry::{Axis, Rect, flatten, transformed_bounds};

#[derive(Clone, Copy)]
pub(super) enum Request {
    Clamp(NodeId),
    Offset(NodeId, Vec2),
    Glide(NodeId, Vec2),
    Reveal(NodeId),
    RevealCaret(NodeId),
    RevealText(NodeId, usize),
    RevealPart(NodeId, Rect),
}

impl Request {
    fn revealed(&self) -> Option<NodeId> {
        match *self {
            Self::Clamp(_) | Self::Offset(..) | Self::Glide(..) => None,
            Self::Reveal(id) | Self::RevealCaret(id) | Self::RevealText(id, _) | Self::RevealPart(id, _) => {
                Some(id)
            }
        }
    }
}

impl Node {
    /// Whether it has more content along an axis than it shows.
    pub(crate) fn scrolls_along(&self, axis: Axis) -> bool {
        self.scroll.as_ref().is_some_and(|scroll| scroll.progress(axis).1 > 0.0)
    }

    pub(crate) fn scroll_offset(&self) -> Vec2 {
        self.scroll.as_ref().map_or(Vec2::ZERO, |scroll| scroll.offset)
    }
}

impl Tree {
    /// The node, then its containing block, and so on: the boxes whose scrolling can move it.
    pub(crate) fn containers(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let living = |id: &NodeId| self.nodes.contains_key(*id);
        std::iter::successors(Some(id).filter(living), move |&id| {
            self.nodes[id].layout_box.container.filter(living)
        })
    }

    /// Makes a move that the user or the program asked for, which decides whether the end is followed.
    fn steer(&mut self, id: NodeId, change: impl FnOnce(&mut Scroll)) {
        self.stop_fling(id);
        self.move_content(id, |scroll| {
            change(scroll);
            scroll.follows_end = scroll.heads_for_end();
        });
    }

    fn move_content(&mut self, id: NodeId, change: impl FnOnce(&mut Scroll)) {
        let Some(scroll) = self.nodes.get_mut(id).and_then(|node| node.scroll.as_mut()) else { return };
        let old = (scroll.offset, scroll.destination());
        change(scroll);
        if scroll.offset != old.0 {
            self.anchors.scrolled.insert(id, None);
        }
        if scroll.is_gliding() && !self.gliding.contains(&id) {
            self.gliding.push(id);
        }
        if (scroll.offset, scroll.destination()) != old {
            self.mark(id, Dirty::SPACE);
        }
    }

    /// Moves a scroller's content at once, as far as it goes.
    pub(crate) fn scroll_to(&mut self, id: NodeId, offset: Vec2) {
        self.steer(id, |scroll| scroll.jump_to(offset));
    }

    fn glide_to(&mut self, id: NodeId, offset: Vec2) {
        let now = self.now();
        self.steer(id, |scroll| scroll.glide_to(offset, now));
        self.step_glides();
    }

    pub(crate) fn turn_wheel(&mut self, id: NodeId, turn: Turn) {
        if turn.glides {
            self.steer(id, |scroll| scroll.turn(turn));
        } else {
            // Unlike the compositor, the tree can go past what is built.
            self.move_content(id, |scroll| scroll.seek(turn.time));
            self.scroll_by(id, turn.delta);
        }
        self.step_glides();
    }

    /// Whether a scroller can take a turn in full without a run. Only one with content that is not built cannot.
    pub fn has_room_for(&self, id: NodeId, delta: Vec2) -> bool {
        let scroll = self
            .nodes
            .get(id)
            .and_then(|node| node.scroll.as_ref())
            .filter(|scroll| scroll.unbuilt.is_some());
        scroll.is_none_or(|scroll| {
            scroll.sought.is_none() && scroll.outruns_built(scroll.destination() + delta).is_none()
        })
    }

    pub(super) fn step_glides(&mut self) {
        let now = if self.window.reduced_motion { Duration::MAX } else { self.now() };
        for id in std::mem::take(&mut self.gliding) {
            self.move_content(id, |scroll| scroll.advance(now));
        }
    }

    pub(crate) fn scroll_by(&mut self, id: NodeId, delta: Vec2) {
        let Some(scroll) = self.nodes.get(id).and_then(|node| node.scroll.as_ref()) else { return };
        let target = scroll.offset + delta;
        if let Some(axis) = scroll.outruns_built(target) {
            let (position, total) = scroll.progress(axis);
            self.scroll_to_share(id, axis, (position + f64::from(delta[axis.index()])) / total);
        } else {
            self.scroll_to(id, target);
        }
    }

    /// Moves a scroller to somewhere between its top or left, 0, and its bottom or right, 1.
    pub(crate) fn scroll_to_share(&mut self, id: NodeId, axis: Axis, share: f64) {
        self.stop_fling(id);
        let Some(scroll) = self.nodes.get_mut(id).and_then(|node| node.scroll.as_mut()) else { return };
        let (share, mut offset) = (if share > 0.0 { share.min(1.0) } else { 0.0 }, scroll.offset);
        if scroll.unbuilt_along(axis).is_some() {
            scroll.stop();
            scroll.follows_end =
                scroll.sticks == Some(axis) && share == f64::from(!scroll.reversed.test(axis.index()));
            (scroll.sought, self.gesture.sought) = (Some(share), share);
            self.mark(id, Dirty::SPACE);
            return self.signal(id, Signals::SOUGHT);
        }
        offset[axis.index()] = (scroll.least() + scroll.range * share as f32)[axis.index()];
        self.scroll_to(id, offset);
    }

    pub(crate) fn shift_scroll(&mut self, id: NodeId, axis: Axis, distance: f32, cause: ShiftCause) {
        if distance.is_normal() {
            let is_anchored = axis == self.nodes[id].main_scroll_axis();
            // A new scroller gets its state only when it is styled.
            let scroll = self.nodes[id].scroll.get_or_insert_default();
            // Following the end is no scrolling, so what is in view slides to make room.
            let cause =
                if scroll.follows_end && scroll.sought.is_none() { ShiftCause::Layout } else { cause };
            let distance = Vec2::AXES[axis.index()] * distance;
            self.sliding.note_shift(id, distance, cause);
            scroll.shift(distance);
            scroll.is_shifted |= is_anchored;
            self.anchors.scrolled.insert(id, None);
            self.mark(id, Dirty::SPACE);
            self.scroll_requests.push(Request::Clamp(id));
        }
    }

    fn clamp_scroll(&mut self, id: NodeId) {
        let Some(old) = self.nodes.get(id).map(Node::scroll_offset) else { return };
        self.move_content(id, Scroll::fit_range);
        self.sliding.note_shift(id, self.nodes[id].scroll_offset() - old, ShiftCause::Layout);
    }

    pub(crate) fn stop_scrolling(&mut self, id: NodeId) {
        self.stop_fling(id);
        let Some(scroll) = &mut self.nodes[id].scroll else { return };
        if std::mem::take(&mut scroll.follows_end) {
            // It follows again if the frame leaves it at its end.
            self.scroll_requests.push(Request::Clamp(id));
        }
        if scroll.stop() | scroll.sought.take().is_some() {
            self.mark(id, Dirty::SPACE);
        }
    }

    pub(crate) fn set_sticks_to_end(&mut self, id: NodeId, axis: Option<Axis>) {
        if self.nodes[id].scroll.as_ref().and_then(|scroll| scroll.sticks) != axis {
            let scroll = self.nodes[id].scroll.get_or_insert_default();
            scroll.sticks = axis;
            scroll.follows_end = scroll.heads_for_end();
        }
    }

    pub(crate) fn set_unbuilt(&mut self, id: NodeId, axis: Axis, unbuilt: Option<Unbuilt>) {
        let unbuilt = Some(axis).zip(unbuilt.filter(|unbuilt| (unbuilt.before + unbuilt.after).is_finite()));
        if self.nodes[id].scroll.as_ref().and_then(|scroll| scroll.unbuilt) != unbuilt {
            self.nodes[id].scroll.get_or_insert_default().unbuilt = unbuilt;
            self.mark(id, Dirty::SPACE | Dirty::HIT | Dirty::PAINT);
        }
    }

    /// Whether scrolling by `delta` would move anything.
    pub(crate) fn can_scroll(&self, id: NodeId, delta: Vec2) -> bool {
        let scroll = self.nodes[id].scroll.as_ref().filter(|_| !self.nodes[id].is_hidden());
        scroll.is_some_and(|scroll| scroll.can_scroll(delta))
    }

    /// Records how far layout found that a scroller's content reaches.
    pub(super) fn set_scroll_range(&mut self, id: NodeId, range: Vec2, reversed: BVec2) {
        self.relaid_scrollers.extend(self.nodes[id].scroll.is_some().then_some(id));
        if let Some(scroll) = self.nodes[id]
            .scroll
            .as_mut()
            .filter(|scroll| (scroll.laid_out, scroll.reversed) != (range, reversed))
        {
            (scroll.laid_out, scroll.reversed) = (range, reversed);
            self.scroll_requests.push(Request::Clamp(id));
            self.stretch_range(id, Vec2::ZERO);
        }
    }

    fn stretch_range(&mut self, id: NodeId, at_least: Vec2) {
        let Some(scroll) = self.nodes.get_mut(id).and_then(|node| node.scroll.as_mut()) else { return };
        let range = scroll.laid_out.max(Vec2::select(scroll.reversed, Vec2::ZERO, at_least));
        if std::mem::replace(&mut scroll.range, range) != range {
            self.mark(id, Dirty::SPACE | Dirty::HIT | Dirty::PAINT);
            // Not at once: a layout between two runs may be shorter than the one that is shown.
            self.scroll_requests.push(Request::Clamp(id));
        }
    }

    /// In CSS a scroller reaches as far as its transformed descendants. A yielding one does not, or
    /// a widget that swells under the pointer would make a scrollbar come and go.
    fn stretch_ranges(&mut self) {
        let mut ranges: FxHashMap<NodeId, Vec2> =
            self.stretched.drain(..).map(|id| (id, Vec2::ZERO)).collect();
        for &id in self.transformed.iter().filter(|&&id| !self.nodes[id].is_hidden()) {
            let Some(scroller) = self.containers(id).skip(1).find(|&id| self.nodes[id].layout.clips()) else {
                continue;
            };
            let (style, viewport) = (&self.nodes[scroller].layout, self.nodes[scroller].viewport());
            if style.scrolls() && !style.yields {
                let inside = self.containers(id).take_while(|&id| id != scroller).map(|id| &self.nodes[id]);
                let (_, far) = inside.fold(
                    (DVec2::ZERO, self.nodes[id].layout_box.size.as_dvec2()),
                    |(min, max), node| {
                        let (offset, size) =
                            (node.layout_box.offset.as_dvec2(), node.layout_box.size.as_dvec2());
                        transformed_bounds(
                            &flatten(&node.compositing.transform.value.matrix(offset, size, 1.0)),
                            min + offset,
                            max + offset,
                        )
                    },
                );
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

    /// Has a scroller go to an offset, once this frame is laid out.
    pub fn request_scroll(&mut self, id: NodeId, offset: Vec2, smoothly: bool) {
        self.scroll_requests.push(if smoothly {
            Request::Glide(id, offset)
        } else {
            Request::Offset(id, offset)
        });
    }

    /// Carries out the scrolling that had to wait for the final layout of a frame.
    pub fn apply_scroll_requests(&mut self, sticky: StickyOffset) {
        if self.changes.any(Dirty::PLACING) {
            self.stretch_ranges();
        }
        let (mut requests, held) =
            (std::mem::take(&mut self.scroll_requests), std::mem::take(&mut self.held_reveals));
        if !requests.iter().any(|request| request.revealed().is_some()) {
            requests.extend(held);
        }
        for request in requests {
            // What is in a box that unfolds is shown again in each frame, as there comes to be room for it.
            if let Some((id, section)) =
                request.revealed().and_then(|id| Some((id, self.unfolding_around(id)?)))
            {
                self.held_reveals.push(request);
                // A scroller in there has yet to reach its height, and would go too far.
                let mut inside = self.ancestry(id).take_while(|&id| id != section).chain([section]);
                if inside.any(|id| self.nodes[id].scroll.is_some()) {
                    continue;
                }
            }
            match request {
                Request::Clamp(id) => self.clamp_scroll(id),
                Request::Glide(id, offset) => self.glide_to(id, offset),
                Request::Offset(id, offset) => self.scroll_to(id, offset),
                Request::Reveal(id) => self.show_box(id, sticky),
                Request::RevealCaret(id) => self.show_caret(id, sticky),
                Request::RevealText(id, offset) => self.show_text(id, offset, sticky),
                Request::RevealPart(id, part) => self.show(id, part, sticky),
            }
        }
    }
}
