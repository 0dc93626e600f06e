//! Scrolling just enough to show a box or a caret.

use glam::Vec2;

use super::scroll::Request;
use super::{Dirty, NodeId, Reads, Signals, Tree};
use crate::Length;
use crate::geometry::{Rect, flatten, transformed_bounds};
use crate::semantics;
use crate::style::Position;
use crate::text::Caret;

/// Room left around what is scrolled into view, for its focus ring.
const MARGIN: f32 = 8.0;

/// Says how far a box is pushed by being sticky, which the place pass knows.
pub type StickyOffset = fn(&Tree, NodeId) -> Vec2;

impl Tree {
    /// Scrolls the node into view after the next layout.
    pub fn reveal(&mut self, id: NodeId) {
        self.scroll_requests.push(Request::Reveal(id));
    }

    pub(crate) fn reveal_caret(&mut self, id: NodeId) {
        self.scroll_requests.push(Request::RevealCaret(id));
    }

    /// Scrolls to a byte of a label's text or of a passage, whose widget may first have to build that part.
    pub(crate) fn reveal_text(&mut self, id: NodeId, offset: usize) {
        if self.nodes[id].passage().is_some() {
            self.request(id, semantics::Request::Reveal(offset));
        }
        self.scroll_requests.push(Request::RevealText(id, offset));
    }

    pub(super) fn show_text(&mut self, id: NodeId, offset: usize, sticky: StickyOffset) {
        if self.nodes.get(id).is_none_or(|node| node.is_hidden()) {
            return;
        }
        let starts = self.subtree(id).filter_map(|id| {
            Some((self.nodes[id].text()?.marks().map_or(0, |marks| marks.start_in_passage), id))
        });
        let holder = starts.filter(|&(start, _)| start <= offset).max_by_key(|&(start, _)| start);
        let Some((start, holder)) = holder else { return self.show_box(id, sticky) };
        self.arrange_text(holder);
        if let Some(text) = self.nodes[holder].text() {
            self.show_or_ask(holder, text.caret_box(Caret::before(offset - start)), sticky);
        }
    }

    pub(super) fn show_box(&mut self, id: NodeId, sticky: StickyOffset) {
        if let Some(node) = self.nodes.get(id).filter(|node| !node.is_hidden()) {
            self.show_or_ask(id, Rect::new(Vec2::ZERO, node.layout_box.size), sticky);
        }
    }

    pub(super) fn show_caret(&mut self, id: NodeId, sticky: StickyOffset) {
        self.arrange_text(id);
        if let Some(caret) = self.nodes.get(id).and_then(|node| node.text()?.caret()) {
            // A caret that touches the edge is hard to see, so it counts as cut off before it is.
            self.show_or_ask(
                id,
                Rect::new(caret.min - Vec2::X * MARGIN / 2.0, caret.max + Vec2::X * MARGIN / 2.0),
                sticky,
            );
        }
    }

    /// If the node is in a box that no scrolling can reach, the view is first asked to bring that box back.
    fn show_or_ask(&mut self, id: NodeId, wanted: Rect, sticky: StickyOffset) {
        let is_out_of_reach = |&id: &NodeId| {
            let layout_box = self.nodes[id].layout_box;
            let scroll = self.containers(id).nth(1).and_then(|outer| self.nodes[outer].scroll.as_ref());
            scroll.is_some_and(|scroll| layout_box.offset.y + layout_box.size.y < scroll.least().y)
        };
        let parked = self.containers(id).find(is_out_of_reach);
        match parked {
            Some(parked) => {
                self.signal(parked, Signals::WANTED_IN_VIEW);
                self.scroll_requests.push(Request::RevealPart(id, wanted));
            }
            None => self.show(id, wanted, sticky),
        }
    }

    pub(super) fn show(&mut self, id: NodeId, mut wanted: Rect, sticky: StickyOffset) {
        let mut chain: Vec<NodeId> = self.containers(id).collect();
        let panners: Vec<(NodeId, NodeId)> = self
            .listeners()
            .filter(|(_, owner, subscriptions)| subscriptions.reads.contains(Reads::REVEALS) && *owner != id)
            .map(|(listener, owner, _)| (listener, owner))
            .collect();
        let panner_of =
            |id: NodeId| panners.iter().find(|(_, owner)| *owner == id).map(|(listener, _)| *listener);
        // Nothing beyond the outermost box that scrolls or pans can move.
        let moves = |&id: &NodeId| self.nodes[id].scroll.is_some() || panner_of(id).is_some();
        chain.truncate(chain.iter().rposition(moves).map_or(0, |last| last + 1));
        // What sticky boxes take from the near and the far edges of the next scroller.
        let mut covered = [Vec2::ZERO; 2];
        for pair in chain.windows(2) {
            let (inner, outer) = (pair[0], pair[1]);
            wanted = wanted.translated(self.nodes[inner].layout_box.offset + sticky(self, inner));
            if let Some(listener) = panner_of(outer) {
                wanted = self.ask_to_pan(listener, inner, outer, wanted);
            }
            self.add_sticky_siblings(inner, outer, &mut covered);
            let Some(scroll) = self.nodes[outer].scroll.as_mut() else { continue };
            // The view may have jumped to what is wanted, and left the thumb where it was dragged to.
            let (offset, is_reversed) = (scroll.offset, scroll.reversed);
            let followed = scroll.sticks.filter(|_| scroll.heads_for_end()).map(|axis| axis.index());
            if scroll.sought.take().is_some() {
                self.mark(outer, Dirty::SPACE);
            }
            let ([near, far], whole, content) = (
                std::mem::take(&mut covered),
                self.nodes[outer].viewport(),
                self.nodes[outer].layout_box.content,
            );
            let viewport = Rect::new(
                Vec2::select(near.cmpgt(Vec2::ZERO), content.min + near, whole.min),
                Vec2::select(far.cmpgt(Vec2::ZERO), content.max - far, whole.max),
            );
            let (shown, roomy) = (viewport.translated(offset), wanted.inflated(MARGIN));
            let is_cut = wanted.min.cmplt(shown.min) | wanted.max.cmpgt(shown.max);
            // What is too large for the viewport and already fills it, but for rounding, stays where it is.
            let mut fills = wanted.min.cmple(shown.min + 1.0) & wanted.max.cmpge(shown.max - 1.0);
            // So does the last thing in a scroller that follows its end, or that would let go.
            let inside = content.translated(offset);
            let beyond = Vec2::select(is_reversed, inside.min - roomy.min, roomy.max - inside.max);
            followed.filter(|&along| beyond[along] >= 0.0).inspect(|&along| fills.set(along, true));
            // If it cannot all be shown, its start is.
            let nearest = offset.max(roomy.max - viewport.max).min(roomy.min - viewport.min);
            if (is_cut & !fills).any() {
                self.scroll_to(outer, Vec2::select(is_cut & !fills, nearest, offset));
            }
            wanted = wanted.translated(-self.nodes[outer].scroll_offset());
        }
    }

    /// Has the view bring a part of `inner`, which `outer` moves by a transform, into view. Says where it will be.
    fn ask_to_pan(&mut self, listener: NodeId, inner: NodeId, outer: NodeId, part: Rect) -> Rect {
        let (node, room) = (&self.nodes[inner], self.nodes[outer].viewport());
        let matrix = node.compositing.transform.value.matrix(
            node.layout_box.offset.as_dvec2(),
            node.layout_box.size.as_dvec2(),
            1.0,
        );
        let (min, max) = transformed_bounds(&flatten(&matrix), part.min.as_dvec2(), part.max.as_dvec2());
        let part = Rect::new(min.as_vec2(), max.as_vec2());
        if let Some(subscriptions) = &mut self.nodes[listener].subscriptions {
            subscriptions.part_to_reveal = Some(part);
        }
        self.wake(listener);
        part.translated((room.max - part.max).min(Vec2::ZERO).max(room.min - part.min)).intersection(room)
    }

    /// Notes the room of the sticky boxes that `inner` can scroll under.
    fn add_sticky_siblings(&self, inner: NodeId, parent: NodeId, [near, far]: &mut [Vec2; 2]) {
        let (mut siblings, own) = (Vec::new(), self.nodes[inner].layout_box.offset);
        if self.nodes[inner].layout.position == Position::Sticky {
            (*near, *far) = Default::default();
            return;
        }
        self.child_boxes(parent, &mut siblings);
        for sticky in
            siblings.iter().map(|&id| &self.nodes[id]).filter(|node| node.layout.position == Position::Sticky)
        {
            let inset = sticky.layout.inset;
            for (axis, insets) in
                [[inset.left, inset.right], [inset.top, inset.bottom]].into_iter().enumerate()
            {
                match (insets, sticky.layout_box.offset[axis].total_cmp(&own[axis])) {
                    ([Length::Px(gap), _], order) if order.is_lt() => {
                        near[axis] = near[axis].max(gap + sticky.layout_box.size[axis])
                    }
                    ([_, Length::Px(gap)], order) if order.is_gt() => {
                        far[axis] = far[axis].max(gap + sticky.layout_box.size[axis])
                    }
                    _ => {}
                }
            }
        }
    }
}
