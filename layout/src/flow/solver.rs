//! Lays out one box, with what taffy leaves out: roots, scroll ranges and hairlines.

use rustc_hash::FxHashMap;
use slotmap::Key;
use taffy::{
    AvailableSpace, CoreStyle, LayoutInput, LayoutOutput, LayoutPartialTree, Line, Point, RequestedAxis,
    ResolveOrZero, RunMode, ScrollableOverflow, Size, SizingMode,
};
use tilepane_core::geometry::Rect;
use tilepane_core::glam::{BVec2, Vec2};
use tilepane_core::style::{Direction, LayoutStyle};
use tilepane_core::tree::{Content, NodeId, Tree};
use tilepane_core::{FrameStats, Length};

use super::cache::Cache;
use super::runs::OpenRuns;
use super::stack::StackLimit;
use super::style::{BoxStyle, Item};
use super::{BoxData, Flow, Seams, leaf};

/// Content that overflows by less than this is a rounding error, not something to scroll to.
const LEAST_OVERFLOW: f32 = 0.1;

pub(super) fn to_taffy(id: &NodeId) -> taffy::NodeId {
    id.data().as_ffi().into()
}

pub(super) fn vector(size: Size<f32>) -> Vec2 {
    Vec2::new(size.width, size.height)
}

pub(super) struct Solver<'a> {
    pub(super) flow: &'a mut Flow,
    pub(super) tree: &'a Tree,
    pub(super) stats: &'a mut FrameStats,
    /// Whether this is only a trial, whose positions must not be kept. taffy lays boxes out in full
    /// while measuring their parent, to find baselines.
    pub(super) measuring: bool,
    /// The items that the layouts under way have placed, even in a trial, end to end.
    pub(super) items: Vec<LaidItem>,
    /// The greatest widths that those layouts leave to the items that they shorten.
    pub(super) widest: FxHashMap<NodeId, f32>,
    /// The runs of those layouts, from the outermost in.
    pub(super) open: Vec<OpenRuns>,
    stack_limit: StackLimit,
}

#[derive(Clone, Copy)]
pub(super) struct LaidItem {
    pub(super) id: NodeId,
    pub(super) width: f32,
    pub(super) margins: f32,
}

impl<'a> Solver<'a> {
    pub(super) fn new(flow: &'a mut Flow, tree: &'a Tree, stats: &'a mut FrameStats) -> Self {
        Self {
            flow,
            tree,
            stats,
            measuring: false,
            items: Vec::new(),
            widest: FxHashMap::default(),
            open: Vec::new(),
            stack_limit: StackLimit::of_thread(),
        }
    }

    /// Asks a dirty box what its parent asked before, and says whether that would lay everything out as it is.
    pub(super) fn answers_alike(&mut self, id: NodeId, old: Cache) -> bool {
        let (applied, trials): (Vec<_>, Vec<_>) = old.answers.iter().partition(|answer| answer.is_applied);
        [(trials, true), (applied, false)].into_iter().all(|(answers, measuring)| {
            self.measuring = measuring;
            answers.into_iter().all(|answer| {
                let output = self.compute_child_layout(to_taffy(&id), answer.question.input());
                answer.matches(&output)
                    || self.is_outweighed(id, &answer.question, answer.size.width.max(output.size.width))
            })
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

    pub(super) fn item_style(&self, id: NodeId) -> BoxStyle<'_> {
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

    pub(super) fn compute(&mut self, id: NodeId, input: LayoutInput) -> LayoutOutput {
        let outer = self.stack_limit;
        let output = outer.with_room(|limit| {
            self.stack_limit = limit;
            self.compute_on_this_stack(id, input)
        });
        self.stack_limit = outer;
        output
    }

    fn compute_on_this_stack(&mut self, id: NodeId, input: LayoutInput) -> LayoutOutput {
        let input = self.with_intrinsic_width(id, input);
        let input = without_scrolled_content(&self.tree.nodes[id].layout, input);
        let data = &mut self.flow.boxes[id];
        self.stats.nodes_laid_out +=
            usize::from(std::mem::replace(&mut data.pass, self.flow.pass) != self.flow.pass);
        let mut output = match self.tree.nodes[id].layout.direction {
            _ if data.children.is_empty() => {
                data.clear_hoisted();
                leaf::compute(self.tree, id, self.flow.shaped_text(self.tree, id, self.stats), input)
            }
            Direction::Grid => taffy::compute_grid_layout(self, to_taffy(&id), input),
            Direction::Row | Direction::Column => self.flexbox(id, input),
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
        } else {
            // Nor has it any for how much of the box its content fills.
            let mut overflow = output.scrollable_overflow_rect.rect();
            for (far, border, length) in [
                (&mut overflow.right, style.border.left, output.size.width),
                (&mut overflow.bottom, style.border.top, output.size.height),
            ] {
                *far = if *far + border <= length { 0.0 } else { *far };
            }
            output.scrollable_overflow_rect = ScrollableOverflow::new(overflow, Point { x: false, y: false });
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
        let hoisted = flow.hoisted(id).iter();
        let had_seams = |id| flow.seams.contains_key(id);
        if !(gaps.into_iter().any(Seams::is_line_gap)
            || flow.frames(self.tree, id).any(|(_, size)| Seams::is_thin(size))
            || hoisted.clone().any(|&id| Seams::is_thin(layout_box(id).size))
            || flow.children(id).iter().chain(hoisted).any(had_seams))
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
        let is_free = matches!(style.size[axis], Length::Auto | Length::Percent(_));
        if asks_least && style.yields && style.scroll[axis] && is_free {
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
