//! taffy's tree traits, implemented on the retained tree.

use rustc_hash::FxHashMap;
use slotmap::{Key, KeyData};
use taffy::{
    AvailableSpace, CoreStyle, DetailedLayoutInfo, LayoutContainingBlock, LayoutFlexboxContainer,
    LayoutGridContainer, LayoutInput, LayoutOutput, LayoutPartialTree, Line, RequestedAxis, ResolveOrZero,
    RunMode, Size, SizingMode, TraversePartialTree,
};
use tilepane_core::geometry::{Rect, Sides};
use tilepane_core::glam::{BVec2, Vec2};
use tilepane_core::style::{Direction, LayoutStyle};
use tilepane_core::tree::{Content, LayoutBox, NodeId, Tree};
use tilepane_core::{FrameStats, Length};

use super::cache::Cache;
use super::style::{BoxStyle, Item, has_percentages};
use super::{BoxData, Flow, Seams, leaf, tracks};

/// Content that overflows by less than this is a rounding error, not something to scroll to.
const LEAST_OVERFLOW: f32 = 0.1;

pub(super) fn to_taffy(id: &NodeId) -> taffy::NodeId {
    id.data().as_ffi().into()
}

fn from_taffy(id: taffy::NodeId) -> NodeId {
    KeyData::from_ffi(id.into()).into()
}

pub(super) fn vector(size: Size<f32>) -> Vec2 {
    Vec2::new(size.width, size.height)
}

/// Without optimisation taffy takes some 30 KiB of stack for each grid, too much to reach the depth limit.
fn with_room_on_stack<R>(lay_out: impl FnOnce() -> R) -> R {
    cfg_select! {
        all(debug_assertions, target_os = "linux") => stacker::maybe_grow(256 << 10, 8 << 20, lay_out),
        _ => lay_out(),
    }
}

pub(super) struct Solver<'a> {
    pub(super) flow: &'a mut Flow,
    pub(super) tree: &'a Tree,
    stats: &'a mut FrameStats,
    /// Whether this is only a trial, whose positions must not be kept. taffy lays boxes out in full
    /// while measuring their parent, to find baselines.
    measuring: bool,
    /// The items that the layouts under way have placed, even in a trial, end to end.
    pub(super) items: Vec<LaidItem>,
    /// The greatest widths that those layouts leave to the items that they shorten.
    pub(super) widest: FxHashMap<NodeId, f32>,
}

#[derive(Clone, Copy)]
pub(super) struct LaidItem {
    pub(super) id: NodeId,
    pub(super) width: f32,
    pub(super) margins: f32,
}

impl<'a> Solver<'a> {
    pub(super) fn new(flow: &'a mut Flow, tree: &'a Tree, stats: &'a mut FrameStats) -> Self {
        Self { flow, tree, stats, measuring: false, items: Vec::new(), widest: FxHashMap::default() }
    }

    /// Asks a dirty box what its parent asked before, and says whether every answer is the same.
    pub(super) fn answers_alike(&mut self, id: NodeId, old: Cache) -> bool {
        let (applied, trials): (Vec<_>, Vec<_>) =
            old.answers.iter().partition(|answer| Some(answer.input) == old.applied);
        [(trials, true), (applied, false)].into_iter().all(|(answers, measuring)| {
            self.measuring = measuring;
            answers
                .into_iter()
                .all(|answer| answer.matches(&self.compute_child_layout(to_taffy(&id), answer.input)))
        })
    }

    pub(super) fn fill_window(&mut self, id: NodeId) {
        let window = self.tree.window.size;
        self.lay_out_root(id, window);
    }

    /// Gives a popup the size of its content, but no more than the window's, or the room beside its anchor.
    pub(super) fn fit_popup(&mut self, id: NodeId) {
        let window = self.tree.window.size;
        let room = self.tree.nodes[id].floating.as_ref().and_then(|floating| floating.room);
        let most = window.with_y(room.map_or(window.y, |room| room.min(window.y)));
        let mut measure = |width: Option<f32>| {
            let input = LayoutInput {
                run_mode: RunMode::ComputeSize,
                known_dimensions: Size { width, height: None },
                available_space: Size::max_content(),
                ..root_input(window, window)
            };
            vector(self.compute_child_layout(to_taffy(&id), input).size).min(most)
        };
        let width = measure(None).x;
        let size = measure(Some(width)).with_x(width);
        self.lay_out_root(id, size);
    }

    fn lay_out_root(&mut self, id: NodeId, size: Vec2) {
        let input = root_input(size, self.tree.window.size);
        let size = self.compute_child_layout(to_taffy(&id), input).size;
        let style = self.style(id);
        let padding = style.padding().resolve_or_zero(input.parent_size.width, |_, _| 0.0);
        let border = style.border().resolve_or_zero(input.parent_size.width, |_, _| 0.0);
        self.set_unrounded_layout(
            to_taffy(&id),
            &taffy::Layout { size, padding, border, ..taffy::Layout::new() },
        );
    }

    pub(super) fn style(&self, id: NodeId) -> BoxStyle<'_> {
        let node = &self.tree.nodes[id];
        BoxStyle { style: &node.layout, is_root: node.depth == 1 || node.anchor().is_some(), item: None }
    }

    fn item_style(&self, id: taffy::NodeId) -> BoxStyle<'_> {
        let id = from_taffy(id);
        let BoxData { holds_scroller, holds_grower, shortens, .. } = self.flow.boxes[id];
        let is_text = matches!(self.tree.nodes[id].content, Content::Text(_));
        let item = self.tree.parent_box(id).map(|parent| Item {
            parent: &self.tree.nodes[parent].layout,
            holds_scroller,
            is_squeezed: holds_grower != [false; 2]
                && self.flow.boxes[parent].squeezes
                && self.tree.nodes[parent]
                    .layout
                    .direction
                    .main_axis()
                    .is_some_and(|axis| self.gives_way(id, axis.index())),
            // A button that grows in a flexbox keeps its text while there is room.
            breaks_words: is_text
                && (!shortens || self.tree.nodes[parent].layout.direction == Direction::Grid),
            widest: self.widest.get(&id).copied(),
        });
        BoxStyle { item, ..self.style(id) }
    }

    /// Whether the box takes its size from a growing scroller, and so can be squeezed in another.
    pub(super) fn gives_way(&self, id: NodeId, axis: usize) -> bool {
        let style = &self.tree.nodes[id].layout;
        self.flow.boxes[id].holds_grower[axis]
            && style.size[axis] == Length::Auto
            && style.shrink.is_none()
            && !style.is_out_of_flow()
    }

    fn compute(&mut self, id: NodeId, input: LayoutInput) -> LayoutOutput {
        let input = without_scrolled_content(&self.tree.nodes[id].layout, input);
        let data = &mut self.flow.boxes[id];
        self.stats.nodes_laid_out +=
            usize::from(std::mem::replace(&mut data.pass, self.flow.pass) != self.flow.pass);
        let mut output = match self.tree.nodes[id].layout.direction {
            _ if data.children.is_empty() => {
                data.clear_hoisted();
                leaf::compute(self.tree, id, self.flow.shaped_text(self.tree, id, self.stats), input)
            }
            Direction::Grid => with_room_on_stack(|| taffy::compute_grid_layout(self, to_taffy(&id), input)),
            Direction::Row | Direction::Column => with_room_on_stack(|| self.flexbox(id, input)),
        };
        if let Some(width) = self.narrowed_text(id, input, output.size.width) {
            let known_dimensions = Size { width: Some(width), ..input.known_dimensions };
            return self.compute(id, LayoutInput { known_dimensions, ..input });
        }
        if input.run_mode != RunMode::PerformLayout {
            return output;
        }
        taffy::compute_oof_layout(self, to_taffy(&id), &mut output);
        if !self.measuring {
            self.update_seams(id, vector(output.size));
            self.flow.note_spill(self.tree, id, output.size.width);
        }

        let style = &self.tree.nodes[id].layout;
        if style.clips() {
            // The parent has no use for what is clipped, so a change to it should not dirty the parent.
            let overflow = std::mem::take(&mut output.scrollable_overflow_rect);
            let viewport = Rect::new(Vec2::ZERO, vector(output.size)).inset(style.border).size();
            let reversed = BVec2::new(overflow.is_reversed().x, overflow.is_reversed().y);
            let (near, far) =
                (Vec2::new(overflow.left(), overflow.top()), Vec2::new(overflow.right(), overflow.bottom()));
            let beyond = Vec2::select(reversed, -near, far - viewport);
            let range = [0, 1].map(|axis| {
                if style.scroll[axis] && beyond[axis] >= LEAST_OVERFLOW { beyond[axis] } else { 0.0 }
            });
            if !self.measuring {
                self.flow.result.scroll_ranges.push((id, range.into(), reversed));
            }
        }
        output
    }

    /// Finds the hairlines among the boxes that `id` has just placed.
    fn update_seams(&mut self, id: NodeId, size: Vec2) {
        let (nodes, flow) = (&self.tree.nodes, &*self.flow);
        let layout_box = |id| flow.layout_box(self.tree, id);
        let in_flow = flow.children(id).iter().filter(|&&child| !nodes[child].layout.is_out_of_flow());
        let boxes = in_flow.chain(flow.hoisted(id)).copied();
        let gaps = nodes[id].layout.gap.map(|gap| if let Length::Px(gap) = gap { gap } else { 0.0 });
        if !(gaps.into_iter().any(Seams::is_line_gap)
            || boxes.clone().any(|id| Seams::is_thin(layout_box(id)) || flow.seams.contains_key(&id)))
        {
            return;
        }
        let (boxes, layout_boxes): (Vec<_>, Vec<_>) = boxes.map(|id| (id, *layout_box(id))).unzip();
        for (id, seams) in boxes.into_iter().zip(Seams::find(&layout_boxes, size, gaps)) {
            let old = if seams == Seams::default() {
                self.flow.seams.remove(&id)
            } else {
                self.flow.seams.insert(id, seams)
            };
            if old.unwrap_or_default() != seams {
                self.flow.result.resnapped.push(id);
            }
        }
    }
}

/// Asked for its least size, a yielding scroller counts its content as nothing. The boxes around it then
/// need no `min-height: 0`, and keep the minimum that their other content gives them.
fn without_scrolled_content(style: &LayoutStyle, mut input: LayoutInput) -> LayoutInput {
    let LayoutInput { known_dimensions: known, available_space: available, run_mode, .. } = &mut input;
    for (axis, (known, available)) in
        [(&mut known.width, available.width), (&mut known.height, available.height)].into_iter().enumerate()
    {
        let asks_least = *run_mode == RunMode::ComputeSize && available == AvailableSpace::MinContent;
        if asks_least && style.yields && style.scroll[axis] && !matches!(style.size[axis], Length::Px(_)) {
            known.get_or_insert(if let Length::Px(least) = style.min_size[axis] { least } else { 0.0 });
        }
    }
    input
}

fn root_input(size: Vec2, window: Vec2) -> LayoutInput {
    let size = Size { width: size.x, height: size.y };
    LayoutInput {
        run_mode: RunMode::PerformLayout,
        sizing_mode: SizingMode::InherentSize,
        axis: RequestedAxis::Both,
        known_dimensions: size.map(Some),
        known_dimensions_are_definite: Size { width: true, height: true },
        parent_size: Size { width: Some(window.x), height: Some(window.y) },
        available_space: size.map(AvailableSpace::Definite),
        vertical_margins_are_collapsible: Line::FALSE,
    }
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
        self.item_style(id)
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
        self.item_style(id)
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
