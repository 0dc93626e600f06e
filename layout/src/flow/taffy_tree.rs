//! taffy's tree traits, implemented on the retained tree.

use slotmap::KeyData;
use taffy::{
    DetailedLayoutInfo, LayoutContainingBlock, LayoutFlexboxContainer, LayoutGridContainer, LayoutInput,
    LayoutOutput, LayoutPartialTree, RunMode, Size, TraversePartialTree,
};
use tilepane_core::geometry::{Rect, Sides};
use tilepane_core::glam::Vec2;
use tilepane_core::style::Direction;
use tilepane_core::tree::{LayoutBox, NodeId};

use super::solver::{LaidItem, Solver, to_taffy, vector};
use super::style::{BoxStyle, has_percentages};
use super::tracks;

fn from_taffy(id: taffy::NodeId) -> NodeId {
    KeyData::from_ffi(id.into()).into()
}

impl TraversePartialTree for Solver<'_> {
    type ChildIter<'a>
        = std::iter::Map<std::slice::Iter<'a, NodeId>, fn(&NodeId) -> taffy::NodeId>
    where
        Self: 'a;

    fn child_ids(&self, parent: taffy::NodeId) -> Self::ChildIter<'_> {
        self.flow.children(from_taffy(parent)).iter().map(to_taffy)
    }

    fn child_count(&self, parent: taffy::NodeId) -> usize {
        self.flow.children(from_taffy(parent)).len()
    }

    fn get_child_id(&self, parent: taffy::NodeId, index: usize) -> taffy::NodeId {
        to_taffy(&self.flow.children(from_taffy(parent))[index])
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
        let id = from_taffy(id);
        self.items.push(LaidItem {
            id,
            width: layout.size.width,
            margins: layout.margin.horizontal_axis_sum(),
        });
        if self.measuring {
            return;
        }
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

    fn compute_child_layout(&mut self, id: taffy::NodeId, mut input: LayoutInput) -> LayoutOutput {
        let id = from_taffy(id);
        self.stats.layout_queries += 1;
        // Dropping what cannot matter lets the answer survive a change in the parent's size.
        if !has_percentages(&self.tree.nodes[id].layout) {
            input.parent_size = Size::NONE;
        }
        input.available_space = input.available_space.maybe_set(input.known_dimensions);

        let applies = input.run_mode == RunMode::PerformLayout && !self.measuring;
        let cache = &self.flow.boxes[id].cache;
        if let Some(output) = cache.get(&input).filter(|_| !applies || cache.applied == Some(input)) {
            return output;
        }
        let was_measuring = std::mem::replace(&mut self.measuring, !applies);
        let items = self.items.len();
        let output = self.compute(id, input);
        self.items.truncate(items);
        self.measuring = was_measuring;
        let cache = &mut self.flow.boxes[id].cache;
        cache.store(input, &output, self.flow.pass);
        if applies {
            cache.applied = Some(input);
        }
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
        self.item_style(from_taffy(id))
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
        let cells = items.filter(|item| !item.is_out_of_flow()).map(|item| item.cell);
        if !self.measuring && tracks::ran_out(&nodes[id].layout, cells, &info) {
            let message = format!(
                "this grid needs more than {} rows or columns, so what lies beyond them overlaps. \
                 A `list` or a `table` has no such limit",
                tracks::MOST_TRACKS
            );
            self.flow.result.errors.push((id, message));
        }
        self.flow.boxes[id].containing.get_or_insert_default().grid =
            Some(DetailedLayoutInfo::Grid(Box::new(info)));
    }
}
