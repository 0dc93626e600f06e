//! Answers are matched to questions exactly, and none is dropped within a pass. The first keeps an
//! incremental layout equal to a fresh one. The second keeps nested wrapping boxes, which ask many
//! different questions, from going exponential.

use smallvec::SmallVec;
use taffy::{
    AvailableSpace, Baselines, LayoutInput, LayoutOutput, Line, OofCandidates, RequestedAxis, RunMode,
    ScrollableOverflow, Size, SizingMode,
};

/// Past this many answers, those from earlier passes are dropped.
const SOFT_LIMIT: usize = 16;

/// What a box is told of one of its sides.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Known,
    Offered,
    Least,
    Most,
}

/// A [`LayoutInput`] in half the bytes. A known side is also all the room that there is.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Question {
    lengths: [f32; 2],
    /// Negative where it is not known.
    parent: [f32; 2],
    sides: [Side; 2],
    are_definite: [bool; 2],
    run_mode: RunMode,
    sizing_mode: SizingMode,
    axis: RequestedAxis,
}

impl Question {
    const NO_PARENT: f32 = f32::NEG_INFINITY;

    pub(super) fn new(input: &LayoutInput) -> Self {
        let side = |known: Option<f32>, available| match (known, available) {
            (Some(length), _) => (Side::Known, length),
            (None, AvailableSpace::Definite(length)) => (Side::Offered, length),
            (None, AvailableSpace::MinContent) => (Side::Least, 0.0),
            (None, AvailableSpace::MaxContent) => (Side::Most, 0.0),
        };
        let Size { width, height } = input.known_dimensions.zip_map(input.available_space, side);
        let (parent, definite) = (input.parent_size, input.known_dimensions_are_definite);
        Self {
            lengths: [width.1, height.1],
            parent: [parent.width, parent.height].map(|length| length.unwrap_or(Self::NO_PARENT)),
            sides: [width.0, height.0],
            are_definite: [definite.width, definite.height],
            run_mode: input.run_mode,
            sizing_mode: input.sizing_mode,
            axis: input.axis,
        }
    }

    /// Whether it asks for nothing but the least or the greatest width that the content wants.
    pub(super) fn asks_intrinsic_width(&self) -> bool {
        (self.run_mode, self.axis) == (RunMode::ComputeSize, RequestedAxis::Horizontal)
            && matches!(self.sides[0], Side::Least | Side::Most)
    }

    /// Whether another asks for the same such width, at whatever height.
    pub(super) fn asks_same_width(&self, other: &Self) -> bool {
        other.asks_intrinsic_width()
            && (self.sides[0], self.sizing_mode) == (other.sides[0], other.sizing_mode)
    }

    pub(super) fn input(self) -> LayoutInput {
        let axes = Size { width: 0, height: 1 };
        LayoutInput {
            run_mode: self.run_mode,
            sizing_mode: self.sizing_mode,
            axis: self.axis,
            known_dimensions: axes
                .map(|axis| (self.sides[axis] == Side::Known).then_some(self.lengths[axis])),
            known_dimensions_are_definite: axes.map(|axis| self.are_definite[axis]),
            parent_size: axes.map(|axis| Some(self.parent[axis]).filter(|&length| length != Self::NO_PARENT)),
            available_space: axes.map(|axis| match self.sides[axis] {
                Side::Known | Side::Offered => AvailableSpace::Definite(self.lengths[axis]),
                Side::Least => AvailableSpace::MinContent,
                Side::Most => AvailableSpace::MaxContent,
            }),
            vertical_margins_are_collapsible: Line::FALSE,
        }
    }
}

/// What a parent reads of a [`LayoutOutput`].
pub(super) struct Answer {
    pub(super) question: Question,
    pub(super) size: Size<f32>,
    pub(super) overflow: ScrollableOverflow,
    /// The first one, or else infinite.
    baseline: f32,
    out_of_flow: OofCandidates,
    pass: u16,
    /// Whether this is the full layout whose positions the children have now.
    pub(super) is_applied: bool,
}

impl Answer {
    pub(super) fn output(&self) -> LayoutOutput {
        LayoutOutput {
            scrollable_overflow_rect: self.overflow,
            baselines: Baselines::from_first(Some(self.baseline).filter(|it| it.is_finite())),
            oof_candidates: self.out_of_flow.clone(),
            ..LayoutOutput::from_outer_size(self.size)
        }
    }

    fn is_stale(&self, pass: u16) -> bool {
        self.pass != pass && !self.is_applied
    }

    pub(super) fn matches(&self, output: &LayoutOutput) -> bool {
        match (self.question.run_mode, self.question.axis) {
            (RunMode::ComputeSize, RequestedAxis::Horizontal) => return self.size.width == output.size.width,
            (RunMode::ComputeSize, RequestedAxis::Vertical) => return self.size.height == output.size.height,
            _ => {}
        }
        (self.size, self.overflow) == (output.size, output.scrollable_overflow_rect)
            && self.baseline == output.baselines.first.unwrap_or(f32::INFINITY)
            && self.out_of_flow.as_slice() == output.oof_candidates.as_slice()
    }
}

#[derive(Default)]
pub(super) struct Cache {
    pub(super) answers: SmallVec<[Answer; 2]>,
    /// Whether an answer that the parent may rely on was dropped.
    pub(super) incomplete: bool,
}

impl Cache {
    pub(super) fn get(&self, question: &Question) -> Option<&Answer> {
        self.answers.iter().find(|answer| answer.question == *question)
    }

    pub(super) fn applied(&self) -> Option<&Answer> {
        self.answers.iter().find(|answer| answer.is_applied)
    }

    pub(super) fn store(&mut self, question: Question, output: &LayoutOutput, pass: u32, is_applied: bool) {
        let pass = pass as u16;
        if is_applied {
            self.answers.iter_mut().for_each(|answer| answer.is_applied = answer.question == question);
        }
        if self.get(&question).is_some() {
            return;
        }
        if self.answers.len() >= SOFT_LIMIT && self.answers[..2].iter().any(|old| old.is_stale(pass)) {
            self.answers.retain(|answer| !answer.is_stale(pass));
            self.incomplete = true;
        }
        // Most boxes are asked only a few questions, and doubling would leave much of their room unused.
        if self.answers.len() == self.answers.capacity() {
            self.answers.reserve_exact(self.answers.len() / 2);
        }
        self.answers.push(Answer {
            question,
            size: output.size,
            overflow: output.scrollable_overflow_rect,
            baseline: output.baselines.first.unwrap_or(f32::INFINITY),
            out_of_flow: output.oof_candidates.clone(),
            pass,
            is_applied,
        });
    }

    /// Whether the box has been laid out at several earlier sizes. To check the answers for those would cost a layout
    /// of each, and to ask the parent costs little.
    fn is_mostly_stale(&self, applied: &Answer) -> bool {
        let is_earlier_layout = |answer: &&Answer| {
            answer.question.run_mode == RunMode::PerformLayout && answer.is_stale(applied.pass)
        };
        self.answers.iter().filter(is_earlier_layout).count() > 1
    }

    /// Empties the cache, and returns it if it held all that the parent relies on, and is worth checking.
    pub(super) fn take(&mut self) -> Option<Cache> {
        Some(std::mem::take(self)).filter(|cache| {
            !cache.incomplete && cache.applied().is_some_and(|applied| !cache.is_mostly_stale(applied))
        })
    }
}
