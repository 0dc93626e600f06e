//! Sizes one plain child of a run, by the questions that a flexbox would put to it.

use taffy::{
    AlignItems, AvailableSpace, CoreStyle, FlexboxContainerStyle, FlexboxItemStyle, LayoutInput,
    LayoutOutput, LayoutPartialTree, MaybeMath, MaybeResolve, RequestedAxis, ResolveOrZero, RunMode, Size,
};
use tilepane_core::Length;
use tilepane_core::geometry::Rect;
use tilepane_core::glam::Vec2;
use tilepane_core::tree::NodeId;

use super::{Laid, Member};
use crate::flow::fitting::no_calc;
use crate::flow::solver::{Solver, to_taffy, vector};

pub(super) fn side<T>(Size { width, height }: Size<T>, axis: usize) -> T {
    if axis == 0 { width } else { height }
}

/// The size that is `along` on `axis`.
pub(super) fn oriented<T>(axis: usize, along: T, across: T) -> Size<T> {
    if axis == 0 { Size { width: along, height: across } } else { Size { width: across, height: along } }
}

/// A child of a run along `axis`, with its lengths resolved.
pub(super) struct Item {
    id: NodeId,
    axis: usize,
    size: Size<Option<f32>>,
    least: Size<Option<f32>>,
    /// The next two are across the run.
    most: Option<f32>,
    margins: [f32; 2],
    insets: Vec2,
    align: AlignItems,
    is_stretched: bool,
}

impl Item {
    /// `asked` is what the run was.
    pub(super) fn new(
        solver: &Solver,
        parent: NodeId,
        member: &Member,
        axis: usize,
        asked: &LayoutInput,
    ) -> Self {
        let (style, around) = (solver.item_style(member.id), asked.parent_size);
        let align =
            FlexboxItemStyle::align_self(&style).unwrap_or_else(|| solver.style(parent).align_items());
        let align = if align == AlignItems::NORMAL { AlignItems::STRETCH } else { align };
        let insets = style.padding().resolve_or_zero(None::<f32>, no_calc)
            + style.border().resolve_or_zero(None::<f32>, no_calc);
        Self {
            id: member.id,
            axis,
            size: style.size().maybe_resolve(around, no_calc),
            least: style.min_size().maybe_resolve(around, no_calc),
            most: side(style.max_size().maybe_resolve(around, no_calc), 1 - axis),
            margins: member.margins[1 - axis],
            insets: vector(insets.sum_axes()),
            align,
            is_stretched: align == AlignItems::STRETCH && style.style.size[1 - axis] == Length::Auto,
        }
    }

    fn limited(&self, breadth: f32) -> f32 {
        breadth.maybe_clamp(side(self.least, 1 - self.axis), self.most)
    }

    /// What is left for it of a run's breadth.
    fn room_in(&self, breadth: f32) -> f32 {
        self.limited((breadth - (self.margins[0] + self.margins[1])).max(0.0))
    }

    fn stated_breadth(&self) -> Option<f32> {
        side(self.size, 1 - self.axis).map(|breadth| self.limited(breadth))
    }

    /// Its least length never exceeds this one, so that is not asked for.
    pub(super) fn length(&self, solver: &mut Solver, asked: &LayoutInput) -> f32 {
        let (axis, across) = (self.axis, 1 - self.axis);
        let length = side(self.size, axis).unwrap_or_else(|| {
            let limit = |limit: Option<f32>, otherwise| limit.map_or(otherwise, AvailableSpace::Definite);
            let room = match side(asked.available_space, across) {
                AvailableSpace::Definite(breadth) => AvailableSpace::Definite(self.room_in(breadth)),
                least @ AvailableSpace::MinContent => limit(side(self.least, across), least),
                most @ AvailableSpace::MaxContent => limit(self.most, most),
            };
            let stretched = room.into_option().filter(|_| self.align == AlignItems::STRETCH);
            let question = LayoutInput {
                known_dimensions: oriented(axis, None, self.stated_breadth().or(stretched)),
                available_space: oriented(axis, side(asked.available_space, axis), room),
                ..*asked
            };
            side(solver.compute_child_layout(to_taffy(&self.id), question).size, axis)
        });
        length.max(self.insets[axis]).maybe_max(side(self.least, axis))
    }

    fn with_length(&self, length: f32, asked: &LayoutInput) -> LayoutInput {
        let has_height = self.size.height.is_some()
            || if self.axis == 0 { self.is_stretched } else { asked.known_dimensions_are_definite.height };
        LayoutInput {
            known_dimensions: oriented(self.axis, Some(length), None),
            known_dimensions_are_definite: Size { width: true, height: has_height },
            ..*asked
        }
    }

    /// How broad it is if it is not stretched.
    pub(super) fn breadth(&self, solver: &mut Solver, length: f32, asked: &LayoutInput) -> f32 {
        let (axis, across) = (self.axis, 1 - self.axis);
        let breadth = self.stated_breadth().unwrap_or_else(|| {
            let room = side(asked.available_space, across)
                .map_definite_value(|breadth| self.room_in(breadth))
                .maybe_max(self.insets[across]);
            let question = LayoutInput {
                run_mode: RunMode::ComputeSize,
                axis: [RequestedAxis::Horizontal, RequestedAxis::Vertical][across],
                available_space: oriented(axis, length.into(), room),
                ..self.with_length(length, asked)
            };
            self.limited(side(solver.compute_child_layout(to_taffy(&self.id), question).size, across))
        });
        breadth.max(self.insets[across])
    }

    pub(super) fn lay_out(
        &self,
        solver: &mut Solver,
        length: f32,
        asked: &LayoutInput,
    ) -> (Laid, LayoutOutput) {
        let line = side(asked.known_dimensions, 1 - self.axis).unwrap_or(0.0);
        let breadth =
            if self.is_stretched { self.room_in(line) } else { self.breadth(solver, length, asked) };
        let question = LayoutInput {
            known_dimensions: oriented(self.axis, Some(length), Some(breadth)),
            ..self.with_length(length, asked)
        };
        let output = solver.compute_child_layout(to_taffy(&self.id), question);
        let spare = line - (breadth + (self.margins[0] + self.margins[1]));
        let across = match self.align {
            align if align == AlignItems::CENTER => spare / 2.0,
            align if align == AlignItems::FLEX_END => spare,
            _ => 0.0,
        };
        let (style, size) = (&solver.tree.nodes[self.id].layout, vector(output.size));
        let mut reach = Rect::new(Vec2::ZERO, size);
        if !style.clips() {
            let (overflow, border) =
                (output.scrollable_overflow_rect, Vec2::new(style.border.left, style.border.top));
            reach.min = reach.min.min(Vec2::new(overflow.left(), overflow.top()) + border);
            reach.max = reach.max.max(Vec2::new(overflow.right(), overflow.bottom()) + border);
        }
        (Laid { across, size, reach, hoists: !output.oof_candidates.is_empty(), offset: None }, output)
    }
}
