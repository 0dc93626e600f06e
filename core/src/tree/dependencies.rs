//! The results of style, layout and scrolling that the view read, and has to run again for if they change.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::node::Dependencies;
use super::{Dirty, NodeId, Tree};
use crate::diagnostics::Site;
use crate::geometry::Rect;

impl Dependencies {
    fn still_hold(&self, tree: &Tree, owner: NodeId) -> bool {
        let node = &tree.nodes[owner];
        let offset = node.scroll_offset();
        // A widget that is no longer declared can have been read for the last time.
        let is_gone = |id| !tree.nodes.contains_key(id);
        self.size.is_none_or(|size| size == (node.layout_box.size, node.layout_box.content))
            && self.text_style.is_none_or(|style| style == *node.text_style)
            && self.color.is_none_or(|color| color == node.passed_down.target_color)
            && self.text_revision.is_none_or(|revision| revision == node.text().map(|block| block.revision))
            && self.disabled.is_none_or(|disabled| disabled == node.behavior.disabled)
            && self.gaps.is_none_or(|gaps| gaps == node.gaps())
            && (0..2)
                .all(|axis| self.offsets[axis].as_ref().is_none_or(|range| range.contains(&offset[axis])))
            && self.bounds.iter().all(|&(id, bounds)| is_gone(id) || bounds == tree.bounds_in_parent(id))
            && self.sizes.iter().all(|&(id, size)| is_gone(id) || size == tree.laid_out_size(id))
            && self.baselines.iter().all(|&(id, baseline)| is_gone(id) || baseline == tree.baseline(id))
            && self.extents.iter().all(|&(id, extent)| is_gone(id) || tree.has_extent(id, extent))
    }
}

impl Tree {
    /// The record of the open node's readings, to add one to.
    pub(crate) fn read(&mut self, site: Site) -> &mut Dependencies {
        let dependencies = &mut self.listen().dependencies;
        dependencies.site = Some(site);
        dependencies
    }

    pub(crate) fn bounds_in_parent(&self, id: NodeId) -> Option<Rect> {
        let layout_box = self.nodes.get(id)?.layout_box;
        layout_box.container.map(|_| Rect::from_origin_size(layout_box.offset, layout_box.size))
    }

    pub(crate) fn laid_out_size(&self, id: NodeId) -> Option<Vec2> {
        let layout_box = self.nodes.get(id)?.layout_box;
        layout_box.container.map(|_| layout_box.size)
    }

    /// Each scroller that the view watches, with the offsets that it can be shown at without a run.
    pub fn watched_offsets(&self) -> impl Iterator<Item = (NodeId, Rect)> {
        self.listeners.iter().filter_map(|&id| {
            let offsets = &self.nodes.get(id)?.subscriptions.as_ref()?.dependencies.offsets;
            offsets.iter().any(Option::is_some).then_some(())?;
            let [x, y] =
                offsets.clone().map(|range| range.map_or((f32::MIN, f32::MAX), RangeInclusive::into_inner));
            let scroller = self.enclosing_box(id)?;
            let now = self.nodes[scroller].scroll.as_ref()?.offset;
            Some((scroller, Rect::new(Vec2::new(x.0, y.0).min(now), Vec2::new(x.1, y.1).max(now))))
        })
    }

    /// Asks for a run if anything that the view read has changed.
    pub fn check_dependencies(&mut self) {
        self.check_tracked_texts();
        for index in 0..self.listeners.len() {
            let id = self.listeners[index];
            let Some((site, reads_text)) =
                self.dependencies_of(id).and_then(|read| Some((read.site?, read.text_revision.is_some())))
            else {
                continue;
            };
            let Some(owner) = self.enclosing_box(id).filter(|&owner| !self.nodes[owner].is_hidden()) else {
                continue;
            };
            if reads_text && self.nodes[owner].dirty.contains(Dirty::PAINT) {
                self.arrange_text(owner);
            }
            if self.dependencies_of(id).is_some_and(|read| !read.still_hold(self, owner))
                && self.is_present(id)
            {
                self.request_rerun(id, site);
            }
        }
    }

    fn dependencies_of(&self, id: NodeId) -> Option<&Dependencies> {
        self.nodes[id].subscriptions.as_ref().map(|subscriptions| &subscriptions.dependencies)
    }
}
