//! Lays out a box that has runs, and answers for each run as if it were one item.

use std::ops::Range;

use taffy::{
    AvailableSpace, Baselines, CoreStyle, LayoutInput, LayoutOutput, Point, RequestedAxis, ResolveOrZero,
    RunMode, ScrollableOverflow,
};
use tilepane_core::Length;
use tilepane_core::geometry::Rect;
use tilepane_core::glam::Vec2;
use tilepane_core::style::{Align, LayoutStyle};
use tilepane_core::tree::{LayoutBox, NodeId};

use super::items::{Item, oriented, side};
use super::{Laid, Member, Runs, axis_of};
use crate::flow::cache::Question;
use crate::flow::fitting::no_calc;
use crate::flow::solver::{Solver, to_taffy};

/// A run that is given this much less than its length, or this share of it, has met only a rounding error.
const TOLERANCE: (f32, f32) = (0.01, 1e-6);

/// Which run one of taffy's ids stands for. That of a node is far greater, since it has a version.
pub(in crate::flow) fn run_index(id: taffy::NodeId) -> Option<usize> {
    u32::try_from(u64::from(id)).ok().map(|index| index as usize)
}

/// The runs of a box that taffy is laying out.
pub(in crate::flow) struct OpenRuns {
    pub(in crate::flow) id: NodeId,
    /// The runs and the loose children, as taffy sees them.
    pub(in crate::flow) items: Vec<taffy::NodeId>,
    /// Of a rigid run, and of one that can shrink.
    styles: [LayoutStyle; 2],
    kept: Box<Runs>,
    axis: usize,
    gap: f32,
    /// The question that gave the members their lengths, and where those are kept.
    measured: Option<(Question, usize)>,
    /// In a trial, the full layouts that must not be kept.
    tried: Vec<Option<Laid>>,
    is_squeezed: bool,
    /// Where the last item ended by taffy's sums, and where it really does.
    end: (f32, f32),
    /// The padding that follows the content of a scroller.
    end_padding: Option<Vec2>,
    /// How far the members reach in the padding box.
    overflow: Rect,
}

impl OpenRuns {
    pub(in crate::flow) fn style(&self, run: usize) -> &LayoutStyle {
        &self.styles[usize::from(self.kept.runs[run].1)]
    }

    /// Keeps an item flush with the one before it, whose end was summed in another order.
    pub(in crate::flow) fn adjoin(&mut self, layout: &mut taffy::Layout) {
        let length = side(layout.size, self.axis);
        let start = if self.axis == 0 { &mut layout.location.x } else { &mut layout.location.y };
        let given = *start;
        *start = if given == self.end.0 { self.end.1 } else { given };
        self.end = (given + length, *start + length);
    }

    fn length(&self, members: Range<usize>, slot: usize) -> f32 {
        let gaps = self.gap * (members.len() - 1) as f32;
        let lengths = self.kept.members[members].iter().map(|it| it.answers[slot] + it.margin_sum(self.axis));
        lengths.sum::<f32>() + gaps
    }

    /// Notes how far a member reaches from `corner`, which is in the padding box.
    fn include(&mut self, member: &Member, laid: &Laid, corner: Vec2) {
        let mut reach = laid.reach.translated(corner);
        let is_unreachable = self.end_padding.is_some() && reach.max.min_element() <= 0.0;
        if laid.reach.max.min_element() <= 0.0 || is_unreachable {
            return;
        }
        if let Some(padding) = self.end_padding {
            let margins = Vec2::from(member.margins.map(|[_, after]| after));
            reach = Rect::new(Vec2::ZERO, reach.max.max(corner + laid.size + (padding + margins)));
        }
        self.overflow = Rect::new(self.overflow.min.min(reach.min), self.overflow.max.max(reach.max));
    }
}

impl Solver<'_> {
    /// taffy's flexbox, with runs if the box has any and they fit.
    pub(in crate::flow) fn flex(&mut self, id: NodeId, input: LayoutInput) -> LayoutOutput {
        let Some(open) = self.open_runs(id, input) else {
            return taffy::compute_flexbox_layout(self, to_taffy(&id), input);
        };
        let first_item = self.items.len();
        self.open.push(open);
        let mut output = taffy::compute_flexbox_layout(self, to_taffy(&id), input);
        let Some(OpenRuns { mut kept, is_squeezed, overflow, .. }) = self.open.pop() else { return output };
        if is_squeezed && !self.measuring {
            kept.keep_laid_for(None);
        }
        self.flow.boxes[id].runs = Some(kept);
        if is_squeezed {
            self.items.truncate(first_item);
            return taffy::compute_flexbox_layout(self, to_taffy(&id), input);
        }
        let (Rect { min, max }, others) = (overflow, output.scrollable_overflow_rect);
        let all = others.rect().union(taffy::Rect { left: min.x, top: min.y, right: max.x, bottom: max.y });
        output.scrollable_overflow_rect = ScrollableOverflow::new(all, others.is_reversed());
        output
    }

    fn open_runs(&mut self, id: NodeId, input: LayoutInput) -> Option<OpenRuns> {
        let (style, data) = (&self.tree.nodes[id].layout, &mut self.flow.boxes[id]);
        let axis = axis_of(style, data.children.len())?;
        let kept = data.runs.take_if(|kept| !kept.runs.is_empty())?;
        let (mut items, mut next) = (Vec::new(), 0);
        for (index, (run, _)) in kept.runs.iter().enumerate() {
            items.extend(data.children[next..run.start].iter().map(to_taffy).chain([index.into()]));
            next = run.end;
        }
        items.extend(data.children[next..].iter().map(to_taffy));
        let padding = self.style(id).padding().resolve_or_zero(input.parent_size.width, no_calc);
        Some(OpenRuns {
            id,
            items,
            styles: [0.0, 1.0].map(|shrink| LayoutStyle {
                shrink: Some(shrink),
                // taffy would take a least breadth for the room across, when it wants the least that the content needs.
                min_size: [0, 1].map(|side| if side == axis { Length::Px(0.0) } else { Length::Auto }),
                align_self: Some(Align::Stretch),
                ..LayoutStyle::default()
            }),
            kept,
            axis,
            gap: if let Length::Px(gap) = style.gap[axis] { gap } else { 0.0 },
            measured: None,
            tried: Vec::new(),
            is_squeezed: false,
            end: (f32::NAN, f32::NAN),
            end_padding: style.scrolls().then(|| Vec2::new(padding.right, padding.bottom)),
            overflow: Rect::default(),
        })
    }

    /// Answers a question to a run of the box that is being laid out.
    pub(in crate::flow) fn ask_run(&mut self, run: usize, input: LayoutInput) -> LayoutOutput {
        let Some(mut open) = self.open.pop() else { return LayoutOutput::HIDDEN };
        let output = self.answer_for_run(&mut open, run, input);
        self.open.push(open);
        output
    }

    fn answer_for_run(&mut self, open: &mut OpenRuns, run: usize, input: LayoutInput) -> LayoutOutput {
        let (axis, across, members) = (open.axis, 1 - open.axis, open.kept.runs[run].0.clone());
        // Nothing that a member is asked depends on the length of the run or of the box, so its answers outlast those.
        let least = side(input.available_space, axis) == AvailableSpace::MinContent;
        let breadth = side(input.known_dimensions, across);
        let asked = LayoutInput {
            known_dimensions: oriented(axis, None, breadth),
            parent_size: oriented(axis, None, side(input.parent_size, across)),
            available_space: oriented(
                axis,
                if least { AvailableSpace::MinContent } else { AvailableSpace::MaxContent },
                side(input.available_space, across).maybe_set(breadth),
            ),
            ..input
        };
        let question = Question::new(&asked);
        let Some((given, (measure, lengths))) = side(input.known_dimensions, axis).zip(open.measured) else {
            let slot = open.kept.slot((question, None));
            open.measured = Some((question, slot));
            for member in open.kept.members[members.clone()].iter_mut().filter(|it| it.answers[slot].is_nan())
            {
                member.answers[slot] = Item::new(self, open.id, member, axis, &asked).length(self, &asked);
            }
            return LayoutOutput::from_outer_size(oriented(axis, open.length(members, slot), 0.0));
        };
        let length = open.length(members.clone(), lengths);
        open.is_squeezed |= length - given > TOLERANCE.0.max(length * TOLERANCE.1);
        // Having no breadth keeps taffy from counting the run itself as overflow.
        let mut output = LayoutOutput::from_outer_size(oriented(axis, length, 0.0));
        if open.is_squeezed {
            return output;
        }
        if input.run_mode == RunMode::ComputeSize {
            let (slot, mut broadest) = (open.kept.slot((question, Some(measure))), 0.0_f32);
            for member in &mut open.kept.members[members] {
                if member.answers[slot].is_nan() {
                    let item = Item::new(self, open.id, member, axis, &asked);
                    member.answers[slot] = item.breadth(self, member.answers[lengths], &asked);
                }
                broadest = broadest.max(member.answers[slot] + member.margin_sum(across));
            }
            return LayoutOutput::from_outer_size(oriented(axis, length, broadest));
        }
        if self.measuring {
            open.tried.resize(open.kept.members.len(), None);
        } else {
            open.kept.keep_laid_for(Some((question, Some(measure))));
        }
        self.lay_out_members(
            open,
            members,
            (lengths, &LayoutInput { axis: RequestedAxis::Both, ..asked }),
            &mut output,
        );
        output
    }

    /// Gives `output` the first member's baseline, and the out-of-flow boxes of all.
    fn lay_out_members(
        &mut self,
        open: &mut OpenRuns,
        members: Range<usize>,
        (lengths, asked): (usize, &LayoutInput),
        output: &mut LayoutOutput,
    ) {
        let (axis, first, mut start) = (open.axis, members.start, 0.0);
        for index in members {
            let member = &mut open.kept.members[index];
            let (length, margins) = (member.answers[lengths], member.margins);
            if self.measuring || index == first || member.laid.is_none_or(|laid| laid.hoists) {
                let (laid, mut own) =
                    Item::new(self, open.id, member, axis, asked).lay_out(self, length, asked);
                if self.measuring {
                    open.tried[index] = Some(laid);
                } else {
                    member.laid.get_or_insert(laid);
                }
                let corner = oriented(axis, start + margins[axis][0], laid.across + margins[1 - axis][0]);
                own.oof_candidates.translate(Point { x: corner.width, y: corner.height });
                output.oof_candidates.append(&mut own.oof_candidates);
                if index == first {
                    let baseline = own.baselines.first.unwrap_or(laid.size.y);
                    let scrolls = self.tree.nodes[member.id].layout.scrolls();
                    let baseline = if scrolls { baseline.min(laid.size.y).max(0.0) } else { baseline };
                    output.baselines = Baselines::from_first(Some(corner.height + baseline));
                }
            }
            start += open.gap + member.margin_sum(axis) + length;
        }
    }

    /// Places the members of a run that taffy has placed, with the sums that taffy would make for them.
    pub(in crate::flow) fn place_run(&mut self, run: usize, layout: &taffy::Layout) {
        let Some(mut open) = self.open.pop_if(|open| !open.is_squeezed) else { return };
        let (axis, across, members) = (open.axis, 1 - open.axis, open.kept.runs[run].0.clone());
        let border = self.tree.nodes[open.id].layout.border;
        let corner = Vec2::new(layout.location.x, layout.location.y);
        let (mut end, mut gap) = (corner[axis], 0.0);
        for index in members {
            let member = open.kept.members[index];
            let Some(laid) = (if self.measuring { open.tried[index] } else { member.laid }) else { continue };
            let along = end + gap + member.margins[axis][0];
            let offset = oriented(axis, along, corner[across] + laid.across + member.margins[across][0]);
            let offset = Vec2::new(offset.width, offset.height);
            (end, gap) = (end + (gap + member.margin_sum(axis) + laid.size[axis]), open.gap);
            open.include(&member, &laid, offset - Vec2::new(border.left, border.top));
            if !self.measuring && laid.offset != Some(offset) {
                open.kept.members[index].laid = Some(Laid { offset: Some(offset), ..laid });
                self.place_member(member.id, &laid, offset);
            }
        }
        open.end.1 = end;
        self.open.push(open);
    }

    fn place_member(&mut self, id: NodeId, laid: &Laid, offset: Vec2) {
        if laid.offset.is_some() {
            let moved = LayoutBox { offset, ..*self.flow.layout_box(self.tree, id) };
            return self.flow.set_layout_box(self.tree, id, moved);
        }
        let style = self.style(id);
        let layout = taffy::Layout {
            location: Point { x: offset.x, y: offset.y },
            size: oriented(0, laid.size.x, laid.size.y),
            padding: style.padding().resolve_or_zero(None::<f32>, no_calc),
            border: style.border().resolve_or_zero(None::<f32>, no_calc),
            ..taffy::Layout::new()
        };
        self.set_box(id, &layout);
    }
}
