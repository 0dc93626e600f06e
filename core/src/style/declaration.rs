//! A widget's style is a short list of declarations. Runs of the view only compare such lists; the
//! full values are worked out when a list or a state changes.

use std::rc::Rc;
use std::time::Duration;

use super::behavior::{Cursor, Interest, Role, TouchAction};
use super::effects::Blend;
use super::filter::Filter;
use super::gradient::{Fill, GradientShape};
use super::layout::{Align, Direction, GridFlow, Justify, Position, RepeatedColumns, Side};
use super::paint_style::{Ring, Shadow};
use super::shader::Effect;
use super::transform::Step;
use super::transition::Easing;
use crate::geometry::{Axis, Sides};
use crate::text::{EllipsisAt, FontFeature, LARGEST_FONT, Language, TextAlign};
use crate::{Color, Length, Measure, Track, TrackSize};

bitflags::bitflags! {
    /// The states that a node is in. Where two set the same property, the later here wins.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct States: u16 {
        const HOVER = 1;
        const FOCUSED = 1 << 1;
        const KEYBOARD_FOCUSED = 1 << 2;
        const PRESSED = 1 << 3;
        const INVALID = 1 << 4;
        const DISABLED = 1 << 5;
        const HIGHLIGHT = 1 << 6;
        const ENTER = 1 << 7;
        const EXIT = 1 << 8;
        /// Not a state: it marks the declarations of keyframes.
        const KEYFRAME = 1 << 9;
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Edges: u8 {
        const TOP = 1;
        const RIGHT = 1 << 1;
        const BOTTOM = 1 << 2;
        const LEFT = 1 << 3;
        const SIDES = 0b1111;
        /// Where a row starts and ends, which depends on the layout's direction.
        const START = 1 << 4;
        const END = 1 << 5;
    }
}

impl Edges {
    pub(super) fn physical(self, right_to_left: bool) -> Self {
        let [start, end] = if right_to_left { [Self::RIGHT, Self::LEFT] } else { [Self::LEFT, Self::RIGHT] };
        match self {
            Self::START => start,
            Self::END => end,
            _ => self,
        }
    }

    pub(super) fn set_in<T: Copy>(self, sides: &mut Sides<T>, value: T) {
        let Sides { top, right, bottom, left } = sides;
        for (edge, side) in
            [(Self::TOP, top), (Self::RIGHT, right), (Self::BOTTOM, bottom), (Self::LEFT, left)]
        {
            if self.contains(edge) {
                *side = value;
            }
        }
    }
}

/// The one state in which a declaration applies, or the empty set if it always does.
pub(crate) type Condition = States;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Declaration {
    /// 0 for the user's own. Each round of a widget's defaults is one higher, and weaker.
    pub(crate) level: u8,
    pub(crate) condition: Condition,
    pub(crate) property: Property,
}

/// Declarations that many widgets share. It is compared by its address.
#[derive(Clone, Debug)]
pub(crate) struct Preset(pub(crate) Rc<[Declaration]>);

impl PartialEq for Preset {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// The declarations, with each preset's in its place.
pub(crate) fn expand(declarations: &[Declaration]) -> Vec<Declaration> {
    let mut expanded = Vec::with_capacity(declarations.len());
    for declaration in declarations {
        match &declaration.property {
            Property::Preset(preset) => expanded.extend(preset.0.iter().map(|inner| Declaration {
                level: inner.level.saturating_add(declaration.level),
                ..inner.clone()
            })),
            _ => expanded.push(declaration.clone()),
        }
    }
    expanded
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FillTarget {
    Background,
    Mask,
    ReflectionMask,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Property {
    /// Stands for its declarations, whose levels count from this one's.
    Preset(Preset),

    Direction(Direction),
    Wrap,
    Reverse,
    WrapReverse,
    Stacked,
    AutoTrack(Axis, Track),
    Flow(GridFlow),
    JustifyItems(Align),
    Position(Position),
    Inset(Edges, Length),
    Size(Axis, Length),
    MinSize(Axis, Length),
    MaxSize(Axis, Length),
    NaturalSize(Axis, f32),
    AspectRatio(f32),
    Margin(Edges, Length),
    Padding(Edges, Length),
    Gap(Axis, Length),
    Grow(f32),
    Shrink(f32),
    Basis(Length),
    AlignItems(Align),
    AlignSelf(Align),
    JustifySelf(Align),
    AlignContent(Justify),
    JustifyContent(Justify),
    ClearTracks(Axis),
    Track(Axis, Track),
    Repeat(RepeatedColumns),
    GridAreas(&'static str),
    GridArea(&'static str),
    CellStart(Axis, i16),
    CellSpan(Axis, u16),
    Clip,
    Scroll([bool; 2]),
    Yields,
    Hugs,
    ZIndex(i32),
    Layer,
    Hidden,

    Background(Color),
    Tint(Color),
    BorderWidth(Edges, f32),
    BorderColor(Edges, Color),
    /// For one corner, or for all.
    Radius(Option<u8>, [Measure; 2]),
    ClearShadows,
    Shadow(Shadow),
    /// Starts a gradient, whose stops follow.
    Gradient(FillTarget, GradientShape),
    Stop(FillTarget, f32, Color),
    Outline(Ring),
    OutlineColor(Color),
    Color(Color),
    ScrollbarColor(Color),
    FocusColor(Color),
    SelectionColor(Color),
    Opacity(f32),
    /// Along, or about, x, y or z.
    Translate(u8, f32),
    Rotate(u8, f32),
    Scale(f32),
    ClearSteps,
    Step(Step),
    Origin([Measure; 2]),
    /// Of the backdrop if true.
    ClearFilters(bool),
    Filter(bool, Filter),
    Effect(bool, Effect),
    Transition(Duration),
    Easing(Easing),
    AnimateLayout(Duration),
    /// Being hidden or shown takes this long.
    Fold(Duration),
    /// Starts a keyframe, whose declarations follow.
    Keyframe(f32),
    Loop(Duration),

    Blend(Blend),
    Isolate,
    Reflect(Side, f32),
    Perspective(f32),
    PerspectiveOrigin([Measure; 2]),
    Preserve3d,
    BackfaceHidden,

    FontSize(f32),
    FontWeight(u16),
    FontFamily(&'static str),
    LineHeight(f32),
    TextAlign(TextAlign),
    TextWrap(bool),
    Italic(bool),
    MaxLines(u16),
    RightToLeft(bool),
    EllipsisAt(EllipsisAt),
    LetterSpacing(f32),
    Ligatures(bool),
    TabularDigits(bool),
    FontFeature(FontFeature),
    Language(Language),

    Interest(Interest),
    Role(Role),
    Behavior(super::BehaviorFlags),
    Cursor(Cursor),
    TouchAction(TouchAction),
    Disabled,
    PointerTransparent,
    LendStates,
    TabIndex(i16),
    SkipsTab,
    Count(super::Count, u32),
    Multiselectable,
    Sorted(bool),
    TrapsFocus,
    Autofocus,
    SparesFocus,
    Mnemonic(crate::input::Mnemonic),
    Unseen,
    Selected(bool),
    Expanded(bool),
    Decorative,
    Invalid,
    Announced,
}

/// Larger numbers have no whole pixels left in an `f32`, and their sums soon overflow.
const LARGEST: f32 = 1e9;

#[inline]
fn signed(n: f32) -> bool {
    n.abs() <= LARGEST
}

#[inline]
fn unsigned(n: f32) -> bool {
    (0.0..=LARGEST).contains(&n)
}

impl Property {
    /// Whether taffy, lyon and cosmic-text can take the numbers in it. Inlined in a setter, this comes down to
    /// the one test that applies, and to nothing for a literal.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_valid(&self) -> bool {
        use Property as P;
        match *self {
            P::Inset(_, l) | P::Margin(_, l) => signed(l.number()) && !l.is_intrinsic(),
            P::Size(_, l) | P::Basis(l) => unsigned(l.number()),
            P::MinSize(_, l) | P::MaxSize(_, l) | P::Padding(_, l) | P::Gap(_, l) => {
                unsigned(l.number()) && !l.is_intrinsic()
            }
            P::NaturalSize(_, n) | P::Grow(n) | P::Shrink(n) | P::BorderWidth(_, n) => unsigned(n),
            P::AspectRatio(n) => (1.0 / LARGEST..=LARGEST).contains(&n),
            P::Repeat(columns) => (1.0..=LARGEST).contains(&columns.least),
            P::FontSize(n) | P::LineHeight(n) => n > 0.0 && n <= LARGEST_FONT,
            P::LetterSpacing(n) => n.abs() <= LARGEST_FONT,
            P::Opacity(n)
            | P::Translate(_, n)
            | P::Rotate(_, n)
            | P::Scale(n)
            | P::Stop(_, n, _)
            | P::Reflect(_, n) => signed(n),
            P::Easing(Easing::Spring(n)) | P::Keyframe(n) => (0.0..=1.0).contains(&n),
            P::Perspective(n) => unsigned(n),
            P::Radius(_, [x, y]) => {
                unsigned(x.px) && unsigned(x.share) && unsigned(y.px) && unsigned(y.share)
            }
            P::Step(_)
            | P::Filter(..)
            | P::Origin(_)
            | P::PerspectiveOrigin(_)
            | P::Gradient(..)
            | P::Shadow(_)
            | P::Outline(_)
            | P::Track(..)
            | P::AutoTrack(..) => self.has_valid_parts(),
            _ => true,
        }
    }

    fn has_valid_parts(&self) -> bool {
        use Property as P;
        let parts = |pair: [Measure; 2]| pair.into_iter().flat_map(|measure| [measure.px, measure.share]);
        match *self {
            P::Step(step) => step.numbers().into_iter().all(signed),
            P::Filter(_, f) => {
                signed(f.offset.x)
                    && signed(f.offset.y)
                    && signed(f.amount)
                    && unsigned(f.threshold)
                    && unsigned(f.strength)
                    && (f.amount >= 0.0 || f.may_be_negative())
            }
            P::Origin(at) | P::PerspectiveOrigin(at) => parts(at).all(signed),
            P::Gradient(_, GradientShape::Linear(angle)) => signed(angle),
            P::Gradient(_, GradientShape::Radial(at, radius)) => {
                parts(at).all(signed) && parts(radius).all(unsigned)
            }
            P::Gradient(_, GradientShape::Conic(at, angle)) => parts(at).all(signed) && signed(angle),
            P::Shadow(s) => signed(s.offset.x) && signed(s.offset.y) && unsigned(s.blur) && signed(s.spread),
            P::Outline(ring) => unsigned(ring.width) && signed(ring.offset),
            P::Track(_, track) | P::AutoTrack(_, track) => {
                unsigned(track.min.number())
                    && unsigned(match track.max {
                        TrackSize::Length(max) => max.number(),
                        TrackSize::Fraction(share) => share,
                    })
            }
            _ => true,
        }
    }
}

impl Fill {
    /// Whether the same gradient could be declared as a style.
    pub(crate) fn is_valid(&self) -> bool {
        let target = FillTarget::Background;
        Property::Gradient(target, self.shape).is_valid()
            && self.stops.iter().all(|&(offset, color)| Property::Stop(target, offset, color).is_valid())
    }
}
