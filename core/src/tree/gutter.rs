//! A scrollbar floats over the content. Where it would cover a control, the scroller's padding is widened
//! instead, for as long as the content overflows.

use glam::{BVec2, Vec2};

use super::node::TRACK_WIDTH;
use super::{Dirty, Node, NodeId, Tree};
use crate::Length;
use crate::geometry::{Axis, Rect};
use crate::style::{BehaviorFlags, LayoutStyle};

/// An overlap of less than this is a rounding error.
const LEAST_OVERLAP: f32 = 0.5;

impl Node {
    /// Widens the padding on the sides that have a gutter.
    pub(super) fn add_gutters(&self, layout: &mut LayoutStyle) {
        let Some(scroll) = &self.scroll else { return };
        let padding = &mut layout.padding;
        let end = if layout.right_to_left { &mut padding.left } else { &mut padding.right };
        for (axis, side) in [&mut padding.bottom, end].into_iter().enumerate() {
            let is_wide = matches!(*side, Length::Px(width) if width > TRACK_WIDTH);
            if scroll.gutters[axis] && layout.scroll[axis] && !is_wide {
                *side = Length::Px(TRACK_WIDTH);
            }
        }
    }

    /// The strip of its content that no scrolling brings out from under a bar, if that shows and has no gutter.
    fn covered_strip(&self, axis: Axis) -> Option<Rect> {
        let scroll = self.scroll.as_ref().filter(|scroll| !scroll.gutters[axis.index()])?;
        let across = 1 - axis.index();
        let mut strip = self.scrollbar(axis)?.track;
        let is_on_left = axis == Axis::Y && self.layout.right_to_left;
        let furthest = scroll.least()[across] + if is_on_left { 0.0 } else { scroll.range[across] };
        (strip.min[across], strip.max[across]) = (strip.min[across] + furthest, strip.max[across] + furthest);
        strip.max[axis.index()] = f32::MAX;
        strip.min[axis.index()] =
            if axis == Axis::Y && scroll.bar_top > 0.0 { strip.min.y } else { f32::MIN };
        Some(strip)
    }

    /// A row that takes clicks itself runs on under the bar.
    fn is_row_of(&self, scroller: &Node) -> bool {
        let spans = self.layout_box.size.cmpge(scroller.layout_box.content.size() - 1.0).any();
        self.behavior.has(BehaviorFlags::ROW)
            || (spans && !self.behavior.has(BehaviorFlags::CLEAR_OF_SCROLLBAR))
    }
}

impl Tree {
    /// Gives a gutter to each scroller whose bar covers a control that was just placed. If it `may_narrow`, it
    /// takes away those of bars that have gone.
    pub fn update_gutters(&mut self, may_narrow: bool) {
        let moved = self.changes.queued(Dirty::MOVED).iter().copied();
        let mut suspects: Vec<NodeId> = moved.filter(|&id| self.is_shown_control(id)).collect();
        for id in std::mem::take(&mut self.relaid_scrollers) {
            let Some(node) = self.nodes.get_mut(id) else { continue };
            let strips = Axis::BOTH.map(|axis| node.covered_strip(axis));
            let Some(scroll) = &mut node.scroll else { continue };
            let stays = |axis: usize| scroll.gutters[axis] && (scroll.laid_out[axis] > 0.0 || !may_narrow);
            let gutters = [0, 1].map(stays);
            let is_narrowed = std::mem::replace(&mut scroll.gutters, gutters) != gutters;
            // A bar can also come to lie over what has not moved.
            let edges = [strips[0].map(|strip| strip.min.y), strips[1].map(|strip| strip.min.x)];
            if std::mem::replace(&mut scroll.covered_edges, edges) != edges && edges != [None; 2] {
                suspects.extend(self.subtree(id).filter(|&id| self.is_shown_control(id)));
            }
            if is_narrowed {
                self.mark(id, Dirty::STYLE);
            }
        }
        for control in suspects {
            if let Some((scroller, axis)) = self.bar_over(control) {
                self.open_gutter(scroller, axis);
            }
        }
    }

    /// Has the controls looked at that a layout moved towards or away from a bar. The place pass leaves out those far
    /// out of view. Each of the `shifts` is a box, its containing block and the axes that it moved along.
    pub(super) fn note_shifts_across_bars(&mut self, shifts: &[(NodeId, Option<NodeId>, BVec2)]) {
        for alike in shifts.chunk_by(|a, b| (a.1, a.2) == (b.1, b.2)) {
            let (_, container, axes) = alike[0];
            let bars = Axis::BOTH.into_iter().filter(|bar| axes.test(1 - bar.index()));
            let has_bar = |id| bars.clone().any(|bar| self.nodes[id].covered_strip(bar).is_some());
            if container.is_some_and(|id| self.containers(id).any(has_bar)) {
                let moved = alike.iter().flat_map(|&(id, ..)| self.subtree(id));
                let controls: Vec<NodeId> = moved.filter(|&id| self.is_shown_control(id)).collect();
                controls.into_iter().for_each(|id| self.mark(id, Dirty::MOVED));
            }
        }
    }

    fn is_shown_control(&self, id: NodeId) -> bool {
        self.nodes.get(id).is_some_and(|node| node.is_control() && !node.is_hidden())
    }

    /// The nearest scrollbar that covers part of a control where layout put it. Transforms come and go.
    fn bar_over(&self, control: NodeId) -> Option<(NodeId, Axis)> {
        let node = &self.nodes[control];
        let mut rect =
            Rect::from_origin_size(node.layout_box.offset, node.layout_box.size).inflated(-LEAST_OVERLAP);
        let mut axes = [!node.is_shape(); 2];
        for id in self.containers(control).skip(1) {
            let outer = &self.nodes[id];
            if outer.scroll.is_some() {
                let covers = |&axis: &Axis| {
                    let strip = outer.covered_strip(axis).filter(|_| axes[axis.index()]);
                    strip.is_some_and(|strip| !strip.intersection(rect).is_empty())
                };
                if let Some(axis) = Axis::BOTH.into_iter().find(covers).filter(|_| !node.is_row_of(outer)) {
                    return Some((id, axis));
                }
                // What scrolls sideways here can be brought out from under an upright bar further out.
                axes = [0, 1].map(|axis| axes[axis] && !outer.layout.scroll[1 - axis]);
            } else if outer.layout.clips() {
                rect = rect.intersection(Rect::new(Vec2::ZERO, outer.layout_box.size));
            }
            rect = rect.translated(outer.layout_box.offset);
        }
        None
    }

    fn open_gutter(&mut self, id: NodeId, axis: Axis) {
        let Some(scroll) = &mut self.nodes[id].scroll else { return };
        scroll.gutters[axis.index()] = true;
        let (offset, is_at_end) =
            (scroll.offset, scroll.offset.y > 0.0 && scroll.offset.y >= scroll.range.y - 1.0);
        if axis == Axis::X && is_at_end {
            self.request_scroll(id, offset + Vec2::Y * TRACK_WIDTH, false);
        }
        self.mark(id, Dirty::STYLE);
    }
}
