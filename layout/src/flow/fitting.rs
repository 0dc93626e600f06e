//! The sizes of flexboxes that fit their content, where taffy's differ from CSS's, and what gives way when the
//! room runs out: a scroller inside another, and long text.

use taffy::{
    AvailableSpace, CoreStyle, FlexboxContainerStyle, LayoutInput, LayoutOutput, LayoutPartialTree,
    MaybeMath, MaybeResolve, RequestedAxis, ResolveOrZero, RunMode, Size, SizingMode,
};
use tilepane_core::Length;
use tilepane_core::glam::Vec2;
use tilepane_core::style::{Direction, LayoutStyle};
use tilepane_core::tree::NodeId;

use super::solver::{LaidItem, Solver, to_taffy, vector};

/// A growing scroller is not squeezed to less than this, which holds a table's header and one row.
const LEAST_SCROLLER: f32 = 64.0;
/// Text would rather overflow than be broken or shortened to less than this.
const LEAST_TEXT: f32 = 64.0;
/// A row that overflows by less has only a rounding error.
const LEAST_EXCESS: f32 = 0.1;

pub(super) fn no_calc<Handle>(_: Handle, _: f32) -> f32 {
    0.0
}

/// The width to cut the first few of these to, widest first, so that they give up `excess` between them.
fn common_width(items: &[LaidItem], excess: f32) -> f32 {
    let mut total = -excess;
    let shares = items.iter().enumerate().map(|(index, item)| {
        total += item.width;
        total / (index + 1) as f32
    });
    shares.fold(0.0, f32::max)
}

impl Solver<'_> {
    pub(super) fn flexbox(&mut self, id: NodeId, mut input: LayoutInput) -> LayoutOutput {
        let is_row = self.tree.nodes[id].layout.direction == Direction::Row;
        if !is_row {
            input = self.with_fitted_width(id, input);
            input = self.with_fitted_height(id, input);
        }
        self.flow.boxes[id].squeezes = self.can_squeeze(id, input);
        let first = self.items.len();
        let output = self.flex(id, input);
        match is_row.then(|| self.fitted_row(id, input, output.size.width)).flatten() {
            Some(width) => {
                input.known_dimensions.width = Some(width);
                self.flexbox(id, input)
            }
            None if is_row && input.run_mode == RunMode::PerformLayout => {
                self.with_shortened_items(id, input, output.size.width, first).unwrap_or(output)
            }
            None => output,
        }
    }

    /// The room that is on offer, if the box came out wider and can break or shorten its text to fit.
    pub(super) fn narrowed_text(&self, id: NodeId, input: LayoutInput, width: f32) -> Option<f32> {
        let room =
            input.available_space.width.into_option().filter(|room| (LEAST_TEXT..width).contains(room))?;
        let node = &self.tree.nodes[id];
        let breaks = node.text().is_some() && node.text_style.wrap && node.layout.size[0] == Length::Auto;
        let is_free = input.known_dimensions.width.is_none()
            && node.layout.min_size[0] == Length::Auto
            && !node.layout.is_out_of_flow();
        (is_free && (breaks || self.flow.boxes[id].shortens && !self.scrolls_into_view(id))).then_some(room)
    }

    /// Whether the nearest clip around a box scrolls sideways, so that nothing of it is lost by overflowing.
    fn scrolls_into_view(&self, id: NodeId) -> bool {
        let outer = std::iter::successors(self.tree.parent_box(id), |&id| self.tree.parent_box(id));
        let mut styles = outer.map(|id| &self.tree.nodes[id].layout);
        styles.find(|style| style.clips()).is_some_and(|style| style.scroll[0])
    }

    /// Lays a row that has just overflowed out again, with its widest buttons cut to one width. Its items are
    /// those from `first` on.
    fn with_shortened_items(
        &mut self,
        id: NodeId,
        input: LayoutInput,
        width: f32,
        first: usize,
    ) -> Option<LayoutOutput> {
        let (nodes, items) = (&self.tree.nodes, &self.items[first..]);
        let can_shorten = |item: &&LaidItem| {
            let style = &nodes[item.id].layout;
            self.flow.boxes[item.id].shortens
                && style.min_size[0] == Length::Auto
                && style.shrink != Some(0.0)
        };
        let long = items.iter().filter(can_shorten);
        long.clone().next()?;
        let room = width - self.insets(id, input).x;
        let cut: Vec<(NodeId, f32)> = if nodes[id].layout.wrap {
            // Only one that has a line to itself can overflow.
            let too_wide = long.filter(|item| item.width + item.margins > room + LEAST_EXCESS);
            too_wide
                .map(|item| (item.id, room - item.margins))
                .filter(|(_, widest)| *widest >= LEAST_TEXT)
                .collect()
        } else {
            let gap = self.style(id).gap().width.resolve_or_zero(Some(room), no_calc);
            let excess = items.iter().map(|item| item.width + item.margins + gap).sum::<f32>() - gap - room;
            if excess < LEAST_EXCESS {
                return None;
            }
            let mut long: Vec<_> = long.copied().collect();
            long.sort_by(|a, b| b.width.total_cmp(&a.width));
            // Those that grow have asked for whatever is left, however little.
            if common_width(&long, excess) < LEAST_TEXT {
                long.retain(|item| nodes[item.id].layout.grow > 0.0);
            }
            let widest = common_width(&long, excess);
            long.iter().filter(|item| item.width > widest).map(|item| (item.id, widest)).collect()
        };
        if cut.first().is_none_or(|&(item, _)| self.scrolls_into_view(item)) {
            return None;
        }
        self.flow.boxes[id].runs.iter_mut().for_each(|runs| runs.keep_laid_for(None));
        self.widest.extend(cut.iter().copied());
        let output = taffy::compute_flexbox_layout(self, to_taffy(&id), input);
        cut.iter().for_each(|(item, _)| _ = self.widest.remove(item));
        Some(output)
    }

    /// The padding and the borders along each axis.
    fn insets(&self, id: NodeId, input: LayoutInput) -> Vec2 {
        let style = self.style(id);
        let insets = style.padding().resolve_or_zero(input.parent_size.width, no_calc)
            + style.border().resolve_or_zero(input.parent_size.width, no_calc);
        vector(insets.sum_axes())
    }

    fn width_in(&mut self, id: NodeId, input: LayoutInput, width: AvailableSpace) -> f32 {
        let question = LayoutInput {
            run_mode: RunMode::ComputeSize,
            axis: RequestedAxis::Horizontal,
            available_space: Size { width, ..input.available_space },
            ..input
        };
        self.compute_child_layout(to_taffy(&id), question).size.width
    }

    fn has_item(&self, id: NodeId, test: impl Fn(&LayoutStyle) -> bool) -> bool {
        let mut styles = self.flow.loose_children(id).iter().map(|&child| &self.tree.nodes[child].layout);
        styles.any(|style| !style.is_out_of_flow() && test(style))
    }

    /// taffy leaves a width that comes from the content to the parent, which forgets it when asking for a height.
    pub(super) fn with_intrinsic_width(&mut self, id: NodeId, mut input: LayoutInput) -> LayoutInput {
        let room = match self.tree.nodes[id].layout.size[0] {
            Length::MinContent => AvailableSpace::MinContent,
            Length::MaxContent => AvailableSpace::MaxContent,
            Length::FitContent => input.available_space.width,
            Length::FitContentIn(limit) => AvailableSpace::Definite(limit),
            _ => return input,
        };
        let asks_content =
            (input.sizing_mode, input.axis) == (SizingMode::ContentSize, RequestedAxis::Horizontal);
        if input.known_dimensions.width.is_none() && !asks_content {
            let width =
                self.width_in(id, LayoutInput { sizing_mode: SizingMode::ContentSize, ..input }, room);
            let [least, most] = [self.style(id).min_size(), self.style(id).max_size()]
                .map(|limit| limit.width.maybe_resolve(input.parent_size.width, no_calc));
            input.known_dimensions.width = Some(width.maybe_clamp(least, most));
        }
        input
    }

    /// taffy finds the heights in a column by stretching its items over all the room, even if the column fits its
    /// content. An image would take its width from that height, so such a column is given its width first.
    fn with_fitted_width(&mut self, id: NodeId, mut input: LayoutInput) -> LayoutInput {
        if let (None, AvailableSpace::Definite(room)) =
            (input.known_dimensions.width, input.available_space.width)
            && self.flow.boxes[id].holds_image
        {
            let width = self.width_in(id, input, AvailableSpace::MaxContent);
            input.known_dimensions.width = Some(width).filter(|&width| width <= room);
        }
        input
    }

    /// Offered some room, taffy makes a row as wide as the `bases` of its items, whatever their content, their
    /// limits and the room. This is CSS's `fit-content`, if that differs.
    fn fitted_row(&mut self, id: NodeId, input: LayoutInput, bases: f32) -> Option<f32> {
        let room = match (input.known_dimensions.width, input.available_space.width) {
            (None, AvailableSpace::Definite(room)) => room,
            (None, AvailableSpace::MaxContent) => return self.with_equal_shares(id, input, bases),
            _ => return None,
        };
        let mut width = bases;
        if self.has_item(id, |item| item.max_size[0] != Length::Auto) {
            width = self.width_in(id, input, AvailableSpace::MaxContent);
        } else if self.has_item(id, |item| item.basis != Length::Auto) {
            width = self.width_in(id, input, AvailableSpace::MaxContent).max(bases);
        }
        if width > room {
            width = self.width_in(id, input, AvailableSpace::MinContent).max(room).min(width);
        }
        (width != bases).then_some(width)
    }

    /// Items that grow from a set basis share a row whatever their content. This is the width at which each text
    /// among them gets enough, if that is more than the `sum` of the items' own.
    fn with_equal_shares(&mut self, id: NodeId, input: LayoutInput, sum: f32) -> Option<f32> {
        let nodes = &self.tree.nodes;
        let basis = |item: NodeId| match nodes[item].layout.basis {
            Length::Px(basis) => Some(basis),
            Length::Percent(0.0) => Some(0.0),
            _ => None,
        };
        // Anything else keeps its content's width as its minimum.
        let may_be_cut = |item: NodeId| match self.flow.boxes[item].shortens {
            true => nodes[item].layout.min_size[0] != Length::Auto,
            false => nodes[item].text().is_some(),
        };
        let grows = |item: &NodeId| nodes[*item].layout.grow > 0.0 && !nodes[*item].layout.is_out_of_flow();
        let growing = self.flow.loose_children(id).iter().copied().filter(grows);
        let is_set =
            input.sizing_mode == SizingMode::InherentSize && nodes[id].layout.size[0] != Length::Auto;
        if is_set
            || !growing.clone().any(|item| basis(item).is_some() && may_be_cut(item))
            || growing.clone().count() < 2
        {
            return None;
        }
        let items: Vec<_> =
            growing.map(|item| (item, nodes[item].layout.grow, basis(item), may_be_cut(item))).collect();
        let alone = LayoutInput {
            sizing_mode: SizingMode::InherentSize,
            known_dimensions: Size::NONE,
            parent_size: Size::NONE,
            available_space: Size::max_content(),
            ..input
        };
        let (mut share, mut needs) = (0.0_f32, Vec::new());
        for (item, grow, basis, may_be_cut) in items {
            let content = self.width_in(item, alone, AvailableSpace::MaxContent);
            let need = basis.map_or(0.0, |basis| content - basis.max(self.insets(item, alone).x));
            share = share.max(if may_be_cut { need / grow } else { 0.0 });
            needs.push((grow, need.max(0.0)));
        }
        let extra: f32 = needs.into_iter().map(|(grow, need)| (share * grow - need).max(0.0)).sum();
        let most = self.style(id).max_size().width.maybe_resolve(input.parent_size.width, no_calc);
        Some((sum + extra).min(most.unwrap_or(f32::MAX))).filter(|&width| width > sum + LEAST_EXCESS)
    }

    /// Has a column that fits its content hold all of it, and wrap at its greatest height and nowhere else.
    fn with_fitted_height(&mut self, id: NodeId, mut input: LayoutInput) -> LayoutInput {
        let most = self.style(id).max_size().height.maybe_resolve(input.parent_size.height, no_calc);
        match (input.known_dimensions.height, most.filter(|_| self.tree.nodes[id].layout.wrap)) {
            (None, Some(most)) => input.available_space.height = AvailableSpace::Definite(most),
            // taffy does not wrap in a height that was measured, though it did while measuring.
            (Some(height), Some(most)) if !input.known_dimensions_are_definite.height => {
                input.known_dimensions_are_definite.height = true;
                let free = LayoutInput {
                    known_dimensions: Size { height: None, ..input.known_dimensions },
                    available_space: Size { height: AvailableSpace::Definite(most), ..input.available_space },
                    ..input
                };
                // Wrapping at exactly the height of a line could lose its last item to rounding.
                let question =
                    LayoutInput { run_mode: RunMode::ComputeSize, axis: RequestedAxis::Both, ..free };
                if self.compute_child_layout(to_taffy(&id), question).size.height == height {
                    input = free;
                }
            }
            (None, None)
                if input.available_space.height.is_definite()
                    && self.has_item(id, |item| {
                        item.basis != Length::Auto || item.max_size[1] != Length::Auto
                    }) =>
            {
                input.available_space.height = AvailableSpace::MaxContent;
            }
            _ => {}
        }
        input
    }

    /// Whether the box is a scroller that need not scroll, if the growing scrollers in it make do with less.
    fn can_squeeze(&mut self, id: NodeId, input: LayoutInput) -> bool {
        let layout = &self.tree.nodes[id].layout;
        let axis = usize::from(layout.direction == Direction::Column);
        let known = [input.known_dimensions.width, input.known_dimensions.height];
        let Some(length) = known[axis].filter(|_| layout.yields && layout.scroll[axis] && !layout.wrap)
        else {
            return false;
        };
        if !self.flow.loose_children(id).iter().any(|&child| self.gives_way(child, axis)) {
            return false;
        }
        let insets = self.insets(id, input);
        let [width, height] = [0, 1].map(|axis| known[axis].map(|length| length - insets[axis]));
        let inner = Size { width, height };
        let gap = vector(self.style(id).gap().resolve_or_zero(inner, no_calc))[axis];
        let mut spare = length - insets[axis] + gap;
        for index in 0..self.flow.children(id).len() {
            let child = self.flow.children(id)[index];
            if !self.tree.nodes[child].layout.is_out_of_flow() {
                spare -= self.least_length(child, axis, inner, input) + gap;
            }
            if spare < 0.0 {
                return false;
            }
        }
        true
    }

    /// What an item needs along the axis of a scroller, whose content box is `inner`.
    fn least_length(&mut self, id: NodeId, axis: usize, inner: Size<Option<f32>>, outer: LayoutInput) -> f32 {
        let (gives_way, layout) = (self.gives_way(id, axis), &self.tree.nodes[id].layout);
        let usable = if gives_way && layout.min_size[axis] == Length::Auto { LEAST_SCROLLER } else { 0.0 };
        let margins = vector(self.style(id).margin().resolve_or_zero(inner.width, no_calc).sum_axes());
        let mut known = [inner.width, inner.height];
        known[axis] = None;
        known[1 - axis] = known[1 - axis]
            .filter(|_| layout.size[1 - axis] == Length::Auto)
            .map(|across| (across - margins[1 - axis]).max(0.0));
        let mut available = [AvailableSpace::MaxContent; 2];
        if gives_way {
            available[axis] = AvailableSpace::MinContent;
        }
        let question = LayoutInput {
            run_mode: RunMode::ComputeSize,
            sizing_mode: SizingMode::InherentSize,
            axis: RequestedAxis::Both,
            known_dimensions: Size { width: known[0], height: known[1] },
            parent_size: inner,
            available_space: Size { width: available[0], height: available[1] },
            ..outer
        };
        vector(self.compute_child_layout(to_taffy(&id), question).size)[axis] + margins[axis] + usable
    }
}
