//! Scroll anchoring: what is being read stays in place when something above it grows or shrinks.
//!
//! Before a layout, each scroller that has left its top picks the first box in view. If the layout moves that
//! box, the offset moves with it. In a scroller that runs only sideways, the top is the side that it starts from.

use std::ops::Range;

use glam::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Anchoring, LayoutBox, Node, NodeId, ShiftCause, Tree};
use crate::geometry::{Axis, Rect};
use crate::style::Position;

/// A box that the top edge cuts is taken to be the one being read if it fills this share of the viewport.
const READ_SHARE: f32 = 1.0 / 3.0;

#[derive(Default)]
pub(super) struct Anchors {
    /// The scrollers that may have left their top. Each keeps its anchor until it is scrolled again.
    pub(super) scrolled: FxHashMap<NodeId, Option<Anchor>>,
    /// The boxes whose children have changed places since the last layout.
    pub(super) reordered: FxHashSet<NodeId>,
    /// The boxes that were hidden at the last layout, so that their frames are out of date.
    pub(super) shown: FxHashSet<NodeId>,
}

#[derive(Clone, Copy)]
pub(super) struct Anchor {
    node: NodeId,
    /// The row that it is measured from, if the view keeps that in place.
    row: Option<NodeId>,
    top: f32,
}

/// The way that a scroller's content runs.
#[derive(Clone, Copy)]
struct Flow {
    axis: Axis,
    /// Negative from right to left.
    sign: f32,
}

impl Flow {
    fn of(scroller: &Node) -> Self {
        let axis = scroller.main_scroll_axis();
        Self { axis, sign: if axis == Axis::X && scroller.layout.right_to_left { -1.0 } else { 1.0 } }
    }

    /// From a rectangle's top to its bottom.
    fn extent(self, rect: Rect) -> Range<f32> {
        let [min, max] = [rect.min, rect.max].map(|corner| corner[self.axis.index()]);
        if self.sign < 0.0 { -max..-min } else { min..max }
    }

    /// The same for a box whose corner is at `offset`.
    fn extent_at(self, offset: Vec2, node: &Node) -> Range<f32> {
        self.extent(Rect::from_origin_size(offset, node.layout_box.size))
    }
}

impl Tree {
    /// Picks what each scroller is to follow, while the boxes are still those of the last layout.
    pub(super) fn choose_scroll_anchors(&mut self) -> Vec<(NodeId, Option<Anchor>)> {
        let mut chosen = Vec::new();
        let mut scrolled = std::mem::take(&mut self.anchors.scrolled);
        scrolled.retain(|&id, anchor| {
            let Some(axis) = self.nodes.get(id).map(Node::main_scroll_axis) else { return false };
            let Node { scroll: Some(scroll), layout_box, layout, .. } = &mut self.nodes[id] else {
                return false;
            };
            let (is_shifted, is_plain) =
                (std::mem::take(&mut scroll.is_shifted), scroll.anchoring == Anchoring::Everywhere);
            // What comes before the start of a scroller that sticks to its end is older, and is not to push the view.
            let has_left_top = scroll.offset[axis.index()] != 0.0
                || (is_plain && scroll.sticks.is_some() && !scroll.follows_end);
            // With no earlier box, as after `invalidate`, there is nothing to compare with.
            if has_left_top && *layout_box != LayoutBox::default() {
                // The cells of a virtual grid wrap wrongly in a new width, until the view has sized them for it.
                let has_rows = axis == Axis::Y && scroll.anchoring != Anchoring::Off && !layout.wrap;
                let applies = !is_shifted && (is_plain || has_rows);
                let still_holds = |old: &Anchor| {
                    self.anchors.reordered.is_empty() && self.top_of(id, *old) == Some(old.top)
                };
                *anchor =
                    applies.then(|| anchor.filter(still_holds).or_else(|| self.choose_anchor(id))).flatten();
                chosen.push((id, *anchor));
            }
            has_left_top
        });
        self.anchors.scrolled = scrolled;
        self.anchors.reordered.clear();
        self.anchors.shown.clear();
        chosen
    }

    /// Moves each scroller by as much as the layout moved its anchor.
    pub(super) fn follow_scroll_anchors(&mut self, anchors: Vec<(NodeId, Option<Anchor>)>) {
        for (id, anchor) in anchors {
            let distance =
                anchor.and_then(|anchor| Some(self.top_of(id, anchor)? - anchor.top)).unwrap_or(0.0);
            let flow = Flow::of(&self.nodes[id]);
            self.shift_scroll(id, flow.axis, flow.sign * distance, ShiftCause::Layout);
            if let Some(scroll) = &mut self.nodes[id].scroll {
                scroll.is_shifted = false;
                if let Anchoring::WithinRows(moved) = &mut scroll.anchoring {
                    *moved += distance;
                }
            }
        }
    }

    /// How far an anchor is below the top of its scroller's content, or of its row.
    fn top_of(&self, scroller: NodeId, Anchor { node, row, .. }: Anchor) -> Option<f32> {
        let top = |id: NodeId| {
            let is_inside = self.is_present(id) && self.containers(id).any(|id| id == scroller);
            let way = self.containers(id).take_while(|&id| id != scroller).map(|id| &self.nodes[id]);
            let steps = way.map(|node| node.is_in_scrolled_flow().then_some(node.layout_box.offset));
            let offset = is_inside.then(|| steps.sum::<Option<Vec2>>())??;
            Some(Flow::of(&self.nodes[scroller]).extent_at(offset, &self.nodes[id]).start)
        };
        Some(top(node)? - row.map_or(Some(0.0), top)?)
    }

    fn choose_anchor(&self, scroller: NodeId) -> Option<Anchor> {
        let owner = &self.nodes[scroller];
        let view = owner.viewport().translated(owner.scroll_offset());
        let node = self.first_in_view(scroller, scroller, view)?;
        let row = match owner.scroll.as_ref()?.anchoring {
            Anchoring::WithinRows(_) => Some(*self.children_in_view(scroller, scroller, view).first()?),
            _ => None,
        };
        let anchor = Anchor { node, row, top: 0.0 };
        Some(Anchor { top: self.top_of(scroller, anchor)?, ..anchor })
    }

    /// The children that the last layout put in `view`, which is given from the corner of `parent`.
    fn children_in_view(&self, scroller: NodeId, parent: NodeId, view: Rect) -> Vec<NodeId> {
        let mut children = Vec::new();
        self.child_boxes(parent, &mut children);
        let was_hidden = |id| self.anchors.shown.contains(&id);
        let was_placed = |id: NodeId| {
            self.nodes[id].is_in_scrolled_flow()
                && self.nodes[id].layout_box.container == Some(parent)
                && (was_hidden(scroller) || !was_hidden(id))
        };
        let is_in_view = |id: NodeId| {
            let node = &self.nodes[id];
            // A box with nothing to show or say may be a spacer that stands in for what is not built.
            (node.may_paint() || !node.children.is_empty() || node.semantics.is_some())
                && was_placed(id)
                && !Rect::from_origin_size(node.layout_box.offset, node.layout_box.size)
                    .intersection(view)
                    .is_empty()
        };
        if self.anchors.reordered.contains(&parent) {
            let flow = Flow::of(&self.nodes[scroller]);
            let top = |id: NodeId| flow.extent_at(self.nodes[id].layout_box.offset, &self.nodes[id]).start;
            children.retain(|&id| was_placed(id));
            let Some(strays) = strays(&children.iter().copied().map(top).collect::<Vec<_>>()) else {
                return Vec::new();
            };
            children.drain(strays);
        }
        children.retain(|&id| is_in_view(id));
        children
    }

    /// The outermost box that starts first in `view`, unless one that the top edge cuts fills much of it.
    fn first_in_view(&self, scroller: NodeId, parent: NodeId, view: Rect) -> Option<NodeId> {
        let (mut cut, mut is_cut_read, flow) = (None, false, Flow::of(&self.nodes[scroller]));
        let seen = flow.extent(view);
        for id in self.children_in_view(scroller, parent, view) {
            let node = &self.nodes[id];
            let within = view.translated(-node.layout_box.offset);
            if flow.extent_at(node.layout_box.offset, node).start >= seen.start {
                return cut.filter(|_| is_cut_read).or(Some(id));
            }
            let inner = node.scroll.is_none().then(|| self.first_in_view(scroller, id, within)).flatten();
            let found = inner.unwrap_or(id);
            let way = self.containers(found).take_while(|&id| id != parent);
            let extent =
                flow.extent_at(way.map(|id| self.nodes[id].layout_box.offset).sum(), &self.nodes[found]);
            if extent.start >= seen.start {
                return Some(found);
            }
            // What lies beside it may yet start in view.
            is_cut_read = extent.end >= seen.start + (seen.end - seen.start) * READ_SHARE;
            cut = Some(found);
        }
        cut
    }
}

/// Which box has moved among boxes with these old `tops`, or which two have swapped. `None` if more have, as in a
/// sort, which is to leave the offset alone.
fn strays(tops: &[f32]) -> Option<Range<usize>> {
    let Some(at) = tops.windows(2).position(|pair| pair[0] > pair[1]) else { return Some(0..0) };
    let is_stray = |index: &usize| tops[..*index].iter().chain(&tops[index + 1..]).is_sorted();
    let mut strays = [at, at + 1].into_iter().filter(is_stray);
    let first = strays.next()?;
    Some(first..strays.next().unwrap_or(first) + 1)
}

impl Node {
    /// Down, unless it scrolls only sideways.
    pub(crate) fn main_scroll_axis(&self) -> Axis {
        if self.layout.scroll == [true, false] { Axis::X } else { Axis::Y }
    }

    fn is_in_scrolled_flow(&self) -> bool {
        !(self.is_hidden()
            || self.leaving
            || self.layout.is_out_of_flow()
            || self.layout.position == Position::Sticky)
    }
}
