//! Long rows and columns, whose children mostly lie end to end at their own lengths.
//!
//! taffy sees each *run* of such plain children as one item. The box keeps what each of them answered, so a change
//! to one asks only that one, and costs the others a few additions. If taffy tries to shrink a run, it is given the
//! children themselves after all. Which way a box goes depends on no earlier layout.

mod items;
mod solving;

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use tilepane_core::Length;
use tilepane_core::geometry::{Rect, Sides};
use tilepane_core::glam::Vec2;
use tilepane_core::slices::common_ends;
use tilepane_core::style::{Align, Justify, LayoutStyle, Position};
use tilepane_core::tree::NodeId;

use super::cache::Question;
pub(super) use solving::{OpenRuns, run_index};

/// With fewer children, keeping their answers twice saves too little.
const FEWEST_CHILDREN: usize = 12;
/// The answers to this many questions are kept. A box that fits its content is asked about four.
const KEPT_QUESTIONS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Unknown,
    /// taffy has to see it.
    Loose,
    Rigid,
    /// It is plain for as long as there is room for all.
    Shrinkable,
}

/// A plain child's full layout.
#[derive(Clone, Copy)]
struct Laid {
    /// From the run's edge, across it.
    across: f32,
    size: Vec2,
    /// How far it and what overflows it reach from its corner.
    reach: Rect,
    /// Whether it holds out-of-flow boxes that a box further up has to place.
    hoists: bool,
    /// Where the tree has it, once it has been told.
    offset: Option<Vec2>,
}

#[derive(Clone, Copy)]
struct Member {
    id: NodeId,
    kind: Kind,
    /// For each axis, before and after it.
    margins: [[f32; 2]; 2],
    /// NaN until it is asked.
    answers: [f32; KEPT_QUESTIONS],
    laid: Option<Laid>,
}

impl Member {
    fn new(id: NodeId) -> Self {
        Self { id, kind: Kind::Unknown, margins: [[0.0; 2]; 2], answers: [f32::NAN; _], laid: None }
    }

    fn margin_sum(&self, axis: usize) -> f32 {
        self.margins[axis][0] + self.margins[axis][1]
    }
}

/// A question to a run, with the one that gave the lengths of its members.
type Key = (Question, Option<Question>);

/// All that the members read of their parent's style: its main axis, `scroll`, `yields` and `align_items`.
type Terms = (usize, [bool; 2], bool, Option<Align>);

/// What a long row or column keeps of its children.
#[derive(Default)]
pub(super) struct Runs {
    /// One for each child.
    members: Vec<Member>,
    /// The members of each run, and whether any of them can shrink.
    runs: Vec<(Range<usize>, bool)>,
    /// The children that are in no run.
    pub(super) loose: Vec<NodeId>,
    /// The children whose styles or answers have changed since the last [`follow`](Self::follow).
    pub(super) changed: Vec<NodeId>,
    /// The questions that have answers, each with its index among those. The latest is last.
    asked: Vec<(Key, usize)>,
    laid_for: Option<Key>,
    terms: Terms,
}

/// The main axis of a box that can have runs.
pub(super) fn axis_of(style: &LayoutStyle, children: usize) -> Option<usize> {
    let is_spread = matches!(
        style.justify_content,
        Some(Justify::SpaceBetween | Justify::SpaceAround | Justify::SpaceEvenly)
    );
    let is_plain = children >= FEWEST_CHILDREN
        && !(style.wrap || style.reverse[0] || style.right_to_left || is_spread)
        && style.align_items != Some(Align::Baseline);
    let axis = style.direction.main_axis().filter(|_| is_plain)?.index();
    matches!(style.gap[axis], Length::Px(0.0..)).then_some(axis)
}

/// The margins of a child whose length along `axis` depends on no sibling and on no length of the parent's.
fn plain_margins(style: &LayoutStyle, axis: usize) -> Option<[[f32; 2]; 2]> {
    let is_percent = |length: &Length| matches!(length, Length::Percent(_));
    let heights = [style.size[1], style.min_size[1], style.max_size[1]];
    let stays = match style.position {
        Position::Static | Position::Sticky => true,
        Position::Relative => style.inset == Sides::all(Length::Auto),
        _ => false,
    };
    let is_plain = stays
        && (style.grow, style.basis, style.max_size[axis]) == (0.0, Length::Auto, Length::Auto)
        && style.aspect_ratio.is_none()
        && !style.size.into_iter().any(Length::is_intrinsic)
        && style.align_self != Some(Align::Baseline)
        && ![style.size[axis], style.min_size[axis]].iter().chain(&heights).any(is_percent)
        && !style.padding.to_array().iter().any(is_percent);
    let margin = |length| if let Length::Px(margin @ 0.0..) = length { Some(margin) } else { None };
    let Sides { top, right, bottom, left } = style.margin;
    is_plain.then_some([[margin(left)?, margin(right)?], [margin(top)?, margin(bottom)?]])
}

impl Runs {
    /// Catches up with the `children` of a box. `style_of` gives none for a child that must stay loose.
    pub(super) fn follow<'a>(
        &mut self,
        (parent, axis): (&LayoutStyle, usize),
        children: &[NodeId],
        style_of: impl Fn(NodeId) -> Option<&'a LayoutStyle>,
    ) {
        let terms = (axis, parent.scroll, parent.yields, parent.align_items);
        if self.terms != terms {
            *self = Self { terms, ..Self::default() };
        }
        self.match_members(children);
        let changed: FxHashSet<NodeId> = self.changed.drain(..).collect();
        let only = changed.iter().next().copied().filter(|_| changed.len() == 1);
        // A row that overflows shortens its buttons, which takes the width of every item.
        let shortens = axis == 0 && !parent.scroll[0];
        let usual_shrink = if parent.yields && parent.scroll[axis] { 0.0 } else { 1.0 };
        self.runs.clear();
        self.loose.clear();
        for (index, member) in self.members.iter_mut().enumerate() {
            let id = member.id;
            if member.kind == Kind::Unknown || only.map_or_else(|| changed.contains(&id), |only| only == id) {
                let plain = style_of(id).and_then(|style| Some((style, plain_margins(style, axis)?)));
                let (kind, margins) = plain.map_or((Kind::Loose, member.margins), |(style, margins)| {
                    let shrinks = shortens || style.shrink.unwrap_or(usual_shrink) > 0.0;
                    (if shrinks { Kind::Shrinkable } else { Kind::Rigid }, margins)
                });
                *member = Member { kind, margins, ..Member::new(id) };
            }
            let is_shrinkable = member.kind == Kind::Shrinkable;
            match self.runs.last_mut() {
                _ if member.kind == Kind::Loose => self.loose.push(id),
                Some((run, shrinks)) if run.end == index => {
                    (run.end, *shrinks) = (index + 1, *shrinks | is_shrinkable)
                }
                _ => self.runs.push((index..index + 1, is_shrinkable)),
            }
        }
    }

    fn match_members(&mut self, children: &[NodeId]) {
        let old: Vec<NodeId> = self.members.iter().map(|member| member.id).collect();
        let (head, tail) = common_ends(&old, children, |a, b| a == b);
        let middle = head..old.len() - tail;
        let positions: FxHashMap<NodeId, usize> = middle.clone().map(|index| (old[index], index)).collect();
        let kept = |id: &NodeId| positions.get(id).map_or_else(|| Member::new(*id), |&at| self.members[at]);
        let new: Vec<Member> = children[head..children.len() - tail].iter().map(kept).collect();
        if self.members.is_empty() {
            self.members = new;
        } else {
            self.members.splice(middle, new);
        }
    }

    /// Where the child at an index lies, if a run has placed it.
    pub(super) fn frame(&self, index: usize) -> Option<(Vec2, Vec2)> {
        let laid = self.members[index].laid.as_ref()?;
        Some((laid.offset?, laid.size))
    }

    /// Where the answers to a question are kept. It takes the place of the one that was asked longest ago.
    fn slot(&mut self, key: Key) -> usize {
        let slot = match self.asked.iter().position(|(asked, _)| *asked == key) {
            Some(known) => self.asked.remove(known).1,
            None if self.asked.len() < KEPT_QUESTIONS => self.asked.len(),
            None => {
                let (_, slot) = self.asked.remove(0);
                self.members.iter_mut().for_each(|member| member.answers[slot] = f32::NAN);
                slot
            }
        };
        self.asked.push((key, slot));
        slot
    }

    /// Forgets the full layouts, unless they were made for `key`.
    pub(super) fn keep_laid_for(&mut self, key: Option<Key>) {
        if std::mem::replace(&mut self.laid_for, key) != key {
            self.members.iter_mut().for_each(|member| member.laid = None);
        }
    }
}
