//! Where parts of a text lie, for the boxes that a view lays over them. Only texts that change are looked at, so a
//! frame costs nothing for the others.

use std::ops::Range;

use super::{Dirty, NodeId, Tree};
use crate::diagnostics::Site;
use crate::geometry::Rect;
use crate::semantics::is_icon;

/// The parts of one text that a view follows.
pub(crate) struct TrackedText {
    parts: Vec<Range<usize>>,
    /// Of each part, with the y of their baselines, as the text was last laid out.
    boxes: Vec<Vec<(Rect, f32)>>,
    /// Of the text that those were found in. `None` once the parts have changed.
    revision: Option<u32>,
    site: Site,
}

impl Tree {
    pub(crate) fn track_text(&mut self, id: NodeId, parts: &[Range<usize>], site: Site) {
        if parts.is_empty() {
            self.tracked_texts.remove(&id);
            return;
        }
        let new = || TrackedText { parts: Vec::new(), boxes: Vec::new(), revision: None, site };
        let tracked = self.tracked_texts.entry(id).or_insert_with(new);
        if tracked.parts != parts {
            parts.clone_into(&mut tracked.parts);
            tracked.revision = None;
            self.mark(id, Dirty::PAINT);
        }
    }

    pub(crate) fn tracked_boxes(&self, id: NodeId, part: usize) -> Option<&[(Rect, f32)]> {
        Some(self.tracked_texts.get(&id)?.boxes.get(part)?)
    }

    /// Asks for a run if a tracked part of a text has moved.
    pub(super) fn check_tracked_texts(&mut self) {
        if self.tracked_texts.is_empty() {
            return;
        }
        for index in 0..self.changes.queued(Dirty::PAINT).len() {
            let id = self.changes.queued(Dirty::PAINT)[index];
            if self.tracked_texts.contains_key(&id)
                && !self.nodes[id].is_hidden()
                && let Some(site) = self.find_tracked_parts(id)
                && self.is_present(id)
            {
                self.request_rerun(id, site);
            }
        }
    }

    /// Returns where they are tracked, if any has moved.
    fn find_tracked_parts(&mut self, id: NodeId) -> Option<Site> {
        self.arrange_text(id);
        let (tracked, text) = (self.tracked_texts.get_mut(&id)?, self.nodes[id].text()?);
        if tracked.revision.replace(text.revision) == Some(text.revision) {
            return None;
        }
        let boxes = tracked.parts.iter().map(|part| text.boxes(part.clone())).collect();
        (std::mem::replace(&mut tracked.boxes, boxes) != tracked.boxes).then_some(tracked.site)
    }

    /// The first baseline of the words in a box, from its top.
    pub(crate) fn baseline(&self, id: NodeId) -> Option<f32> {
        let node = self.nodes.get(id)?;
        if node.text().is_some_and(|text| !is_icon(text.text())) {
            let (text, area) = (node.shaped_text()?, node.layout_box.content);
            let above = (area.height() - text.height_at(area.width())) * node.layout.share_above_text();
            return Some(area.min.y + above + text.first_baseline(area.width()));
        }
        node.children.iter().find_map(|&id| {
            let child = &self.nodes[id];
            let is_in_flow = !(child.is_away() || child.anchor().is_some() || child.layout.is_out_of_flow());
            let top = if child.is_box() { child.layout_box.offset.y } else { 0.0 };
            Some(top + is_in_flow.then(|| self.baseline(id))??)
        })
    }
}
