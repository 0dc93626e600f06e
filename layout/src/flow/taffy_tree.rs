//! taffy's tree traits, implemented on the retained tree.

use std::iter::{Chain, Copied, Map};
use std::slice::Iter;

use slotmap::KeyData;
use taffy::{
    DetailedLayoutInfo, LayoutContainingBlock, LayoutFlexboxContainer, LayoutGridContainer, LayoutInput,
    LayoutOutput, LayoutPartialTree, RunMode, Size, TraversePartialTree,
};
use tilepane_core::geometry::{Rect, Sides};
use tilepane_core::glam::Vec2;
use tilepane_core::style::Direction;
use tilepane_core::tree::{LayoutBox, NodeId};

use super::cache::Question;
use super::runs::run_index;
use super::solver::{LaidItem, Solver, to_taffy, vector};
use super::style::BoxStyle;
use super::{areas, tracks};

fn from_taffy(id: taffy::NodeId) -> NodeId {
    KeyData::from_ffi(id.into()).into()
}

impl Solver<'_> {
    /// The children of a box, or else what stands for them while its runs are open.
    fn flex_items(&self, parent: taffy::NodeId) -> (&[NodeId], &[taffy::NodeId]) {
        let parent = from_taffy(parent);
        match self.open.last() {
            Some(open) if open.id == parent => (&[], &open.items),
            _ => (self.flow.children(parent), &[]),
        }
    }

    /// Records where a box lies, and how large it is.
    pub(super) fn set_box(&mut self, id: NodeId, layout: &taffy::Layout) {
        let node = &self.tree.nodes[id];
        let parent = self.tree.parent_box(id);
        let taffy::Rect { top, right, bottom, left } = layout.padding + layout.border;
        let content = Rect::new(Vec2::ZERO, vector(layout.size)).inset(Sides { top, right, bottom, left });
        let layout_box = LayoutBox {
            // An out-of-flow box learns its containing block when that hoists it.
            container: if node.layout.is_out_of_flow() {
                parent.and(self.flow.layout_box(self.tree, id).container)
            } else {
                parent
            },
            offset: Vec2::new(layout.location.x, layout.location.y),
            size: vector(layout.size),
            content: Rect::new(content.min, content.max.max(content.min)),
        };
        self.flow.set_layout_box(self.tree, id, layout_box);
    }
}

impl TraversePartialTree for Solver<'_> {
    type ChildIter<'a>
        = Chain<Map<Iter<'a, NodeId>, fn(&NodeId) -> taffy::NodeId>, Copied<Iter<'a, taffy::NodeId>>>
    where
        Self: 'a;

    fn child_ids(&self, parent: taffy::NodeId) -> Self::ChildIter<'_> {
        let (children, items) = self.flex_items(parent);
        children.iter().map(to_taffy as fn(&NodeId) -> taffy::NodeId).chain(items.iter().copied())
    }

    fn child_count(&self, parent: taffy::NodeId) -> usize {
        let (children, items) = self.flex_items(parent);
        children.len() + items.len()
    }

    fn get_child_id(&self, parent: taffy::NodeId, index: usize) -> taffy::NodeId {
        let (children, items) = self.flex_items(parent);
        children.get(index).map_or_else(|| items[index], to_taffy)
    }
}

impl LayoutPartialTree for Solver<'_> {
    type CoreContainerStyle<'a>
        = BoxStyle<'a>
    where
        Self: 'a;
    type CustomIdent = String;

    fn get_core_container_style(&self, id: taffy::NodeId) -> BoxStyle<'_> {
        self.style(from_taffy(id))
    }

    fn set_unrounded_layout(&mut self, id: taffy::NodeId, layout: &taffy::Layout) {
        let (mut layout, run) = (*layout, run_index(id));
        if let Some(open) = self.open.last_mut()
            && (run.is_some() || self.tree.parent_box(from_taffy(id)) == Some(open.id))
        {
            open.adjoin(&mut layout);
        }
        if let Some(run) = run {
            return self.place_run(run, &layout);
        }
        let id = from_taffy(id);
        self.items.push(LaidItem {
            id,
            width: layout.size.width,
            margins: layout.margin.horizontal_axis_sum(),
        });
        if !self.measuring {
            self.set_box(id, &layout);
        }
    }

    fn compute_child_layout(&mut self, id: taffy::NodeId, mut input: LayoutInput) -> LayoutOutput {
        if let Some(run) = run_index(id) {
            return self.ask_run(run, input);
        }
        let id = from_taffy(id);
        self.stats.layout_queries += 1;
        let data = &self.flow.boxes[id];
        // Dropping what cannot matter lets the answer survive a change in the parent's size.
        if !data.has_percentages {
            input.parent_size = Size::NONE;
        }
        input.available_space = input.available_space.maybe_set(input.known_dimensions);

        let (question, applies) =
            (Question::new(&input), input.run_mode == RunMode::PerformLayout && !self.measuring);
        if let Some(answer) = data.cache.get(&question).filter(|answer| !applies || answer.is_applied) {
            return answer.output();
        }
        let was_measuring = std::mem::replace(&mut self.measuring, !applies);
        let items = self.items.len();
        let output = match self.tree.nodes[id].layout.unfolded {
            Some(share) => self.compute_folding(id, share, input),
            None => self.compute(id, input),
        };
        self.items.truncate(items);
        self.measuring = was_measuring;
        self.flow.boxes[id].cache.store(question, &output, self.flow.pass, applies);
        output
    }
}

impl LayoutContainingBlock for Solver<'_> {
    type OofItemStyle<'a>
        = BoxStyle<'a>
    where
        Self: 'a;

    fn get_oof_item_style(&self, id: taffy::NodeId) -> BoxStyle<'_> {
        self.style(from_taffy(id))
    }

    fn clear_hoisted_children(&mut self, id: taffy::NodeId) {
        if !self.measuring {
            self.flow.boxes[from_taffy(id)].clear_hoisted();
        }
    }

    fn add_hoisted_children(&mut self, id: taffy::NodeId, hoisted: &[taffy::NodeId]) {
        if self.measuring {
            return;
        }
        let container = from_taffy(id);
        for child in hoisted.iter().copied().map(from_taffy) {
            self.flow.boxes[container].containing.get_or_insert_default().hoisted.push(child);
            let placed = *self.flow.layout_box(self.tree, child);
            self.flow.set_layout_box(self.tree, child, LayoutBox { container: Some(container), ..placed });
        }
    }

    fn get_detailed_layout_info(&self, id: taffy::NodeId) -> &DetailedLayoutInfo {
        let id = from_taffy(id);
        let is_grid = self.tree.nodes[id].layout.direction == Direction::Grid;
        let containing = self.flow.boxes[id].containing.as_ref().filter(|_| is_grid);
        containing.and_then(|containing| containing.grid.as_ref()).unwrap_or(&DetailedLayoutInfo::None)
    }
}

impl LayoutFlexboxContainer for Solver<'_> {
    type FlexboxContainerStyle<'a>
        = BoxStyle<'a>
    where
        Self: 'a;
    type FlexboxItemStyle<'a>
        = BoxStyle<'a>
    where
        Self: 'a;

    fn get_flexbox_container_style(&self, id: taffy::NodeId) -> BoxStyle<'_> {
        self.style(from_taffy(id))
    }

    fn get_flexbox_child_style(&self, id: taffy::NodeId) -> BoxStyle<'_> {
        match run_index(id).zip(self.open.last()) {
            Some((run, open)) => BoxStyle { style: open.style(run), is_root: false, item: None },
            None => self.item_style(from_taffy(id)),
        }
    }
}

impl LayoutGridContainer for Solver<'_> {
    type GridContainerStyle<'a>
        = taffy::Style
    where
        Self: 'a;
    type GridItemStyle<'a>
        = BoxStyle<'a>
    where
        Self: 'a;

    fn get_grid_container_style(&self, id: taffy::NodeId) -> taffy::Style {
        self.style(from_taffy(id)).to_grid()
    }

    fn get_grid_child_style(&self, id: taffy::NodeId) -> BoxStyle<'_> {
        self.item_style(from_taffy(id))
    }

    fn set_detailed_grid_info(&mut self, id: taffy::NodeId, info: taffy::DetailedGridInfo) {
        let (id, nodes) = (from_taffy(id), &self.tree.nodes);
        let items = self.flow.children(id).iter().map(|&child| &nodes[child].layout);
        let asked = items.clone().map(|item| item.area);
        let fault = (!self.measuring).then(|| areas::fault(nodes[id].layout.areas, asked)).flatten();
        let cells = items.filter(|item| !item.is_out_of_flow()).map(|item| item.cell);
        if !self.measuring && tracks::ran_out(&nodes[id].layout, cells, &info) {
            let message = format!(
                "this grid needs more than {} rows or columns, so what lies beyond them overlaps. \
                 A `list` or a `table` has no such limit",
                tracks::MOST_TRACKS
            );
            self.flow.result.errors.push((id, message));
        }
        self.flow.result.errors.extend(fault.map(|message| (id, message)));
        for index in 0..self.flow.children(id).len() {
            let child = self.flow.children(id)[index];
            self.flow.boxes[child].index_in_grid = index as u32;
        }
        self.flow.boxes[id].containing.get_or_insert_default().grid =
            Some(DetailedLayoutInfo::Grid(Box::new(info)));
    }
}
