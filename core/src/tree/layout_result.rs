//! What the layout pass returns, and how the tree takes it in.

use std::ops::Range;

use glam::{BVec2, Vec2};

use super::{Content, Dirty, LayoutBox, NodeId, Tree};
use crate::text::ShapedText;

/// All that a layout changes. Nothing of it is in the tree until [`Tree::accept_layout`].
#[derive(Default)]
pub struct LayoutResult {
    /// The nodes that may have changed, each once, with its box and with its text if that had to be shaped.
    pub boxes: Vec<(NodeId, LayoutBox, Option<Box<ShapedText>>)>,
    /// How far each clipping box that was laid out can scroll, and the axes along which it reaches up or left.
    pub scroll_ranges: Vec<(NodeId, Vec2, BVec2)>,
    /// The nodes whose edges snap to other pixels, since a hairline beside them came, went or moved.
    pub resnapped: Vec<NodeId>,
    /// For texts that a clip cuts or did cut, the stretch across the box that can be seen, unless that is all of it.
    pub cuts: Vec<(NodeId, Option<Range<f32>>)>,
    /// The hidden boxes whose answers no longer hold.
    pub outdated: Vec<NodeId>,
    /// What a node asked for and could not get.
    pub errors: Vec<(NodeId, String)>,
}

impl Tree {
    /// Takes in a layout of the tree as it is now, and queues what moved for the later passes. Each scroller
    /// moves by as much as what it shows did.
    pub fn accept_layout(&mut self, result: LayoutResult) {
        let LayoutResult { boxes, scroll_ranges, resnapped, cuts, outdated, errors } = result;
        let anchors = self.choose_scroll_anchors();
        let mut shifts = Vec::new();
        for (id, new, shaped) in boxes {
            let node = &mut self.nodes[id];
            if let (Content::Text(text), Some(shaped)) = (&mut node.content, shaped) {
                text.set_shaped(shaped);
            }
            let old = std::mem::replace(&mut node.layout_box, new);
            self.sliding.note_change(id);
            if (old.size, old.content) != (new.size, new.content) {
                self.mark(id, Dirty::PLACE | Dirty::PAINT);
            } else if old.container != new.container {
                self.mark(id, Dirty::PLACE);
            } else if old != new {
                self.mark_shifted(id);
            }
            // A box that is new has only new boxes in it, which are looked at anyway.
            if old.container.is_some() && old.offset != new.offset {
                shifts.push((id, new.container, old.offset.cmpne(new.offset)));
            }
        }
        scroll_ranges
            .into_iter()
            .for_each(|(id, range, reversed)| self.set_scroll_range(id, range, reversed));
        self.note_shifts_across_bars(&shifts);
        outdated
            .into_iter()
            .for_each(|id| *self.changes.missed.entry(id).or_default() |= Dirty::LAYOUT_STYLE);
        resnapped.into_iter().for_each(|id| self.mark(id, Dirty::PLACE));
        cuts.into_iter().for_each(|(id, stretch)| self.set_text_in_view(id, stretch));
        errors.into_iter().for_each(|(id, message)| self.report_error(id, &message));
        self.follow_scroll_anchors(anchors);
    }
}
