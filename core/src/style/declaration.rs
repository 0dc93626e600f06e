//! A widget's style is a short list of declarations. Runs of the view only compare such lists; the
//! full values are worked out when a list or a state changes.

use std::cell::RefCell;
use std::thread::LocalKey;
use std::time::Duration;

use glam::Vec2;

use super::behavior::{Behavior, Cursor, Interest, Role};
use super::layout::{Align, Direction, GridSpan, Justify, LayoutStyle, Position};
use super::look::{Look, Ring, Shadow, Transform};
use crate::geometry::{Axis, Sides};
use crate::pool::{Pool, Reusable};
use crate::text::{TextAlign, TextStyle};
use crate::{Color, Length, Track, TrackSize};

bitflags::bitflags! {
    /// The states that a node is in. Where two set the same property, the later here wins.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct States: u8 {
        const HOVER = 1;
        const FOCUSED = 1 << 1;
        const KEYBOARD_FOCUSED = 1 << 2;
        const PRESSED = 1 << 3;
        const DISABLED = 1 << 4;
        const HIGHLIGHT = 1 << 5;
        const ENTER = 1 << 6;
        const EXIT = 1 << 7;
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Edges: u8 {
        const TOP = 1;
        const RIGHT = 1 << 1;
        const BOTTOM = 1 << 2;
        const LEFT = 1 << 3;
    }
}

impl Edges {
    fn set_in<T: Copy>(self, sides: &mut Sides<T>, value: T) {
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Declaration {
    /// 0 for the user's own. Each round of a widget's defaults is one higher, and weaker.
    pub(crate) level: u8,
    pub(crate) condition: Condition,
    pub(crate) property: Property,
}

impl Reusable for Vec<Declaration> {
    fn pool() -> &'static LocalKey<RefCell<Pool<Self>>> {
        thread_local!(static POOL: RefCell<Pool<Vec<Declaration>>> = const { Pool::new() });
        &POOL
    }

    fn reset(&mut self) {
        self.clear();
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Property {
    Direction(Direction),
    Wrap,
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
    AutoFill(f32),
    CellStart(Axis, i16),
    CellSpan(Axis, u16),
    Clip,
    Scroll([bool; 2]),
    Yields,
    ZIndex(i32),
    Layer,

    Background(Color),
    Tint(Color),
    BorderWidth(Edges, f32),
    BorderColor(Color),
    Radii([f32; 4]),
    Shadow(Shadow),
    Outline(Ring),
    Color(Color),
    ScrollbarColor(Color),
    Opacity(f32),
    Translate(Vec2),
    Rotate(f32),
    Scale(f32),
    Transition(Duration),

    FontSize(f32),
    FontWeight(u16),
    FontFamily(&'static str),
    LineHeight(f32),
    TextAlign(TextAlign),
    TextWrap(bool),

    Interest(Interest),
    Role(Role),
    Cursor(Cursor),
    Disabled,
    PointerTransparent,
    LendStates,
}

/// Larger numbers have no whole pixels left in an `f32`, and their sums soon overflow.
const LARGEST: f32 = 1e9;
const LARGEST_FONT: f32 = 1e4;

impl Property {
    /// Whether taffy, lyon and cosmic-text can take the numbers in it.
    #[inline]
    pub(crate) fn is_valid(&self) -> bool {
        use Property as P;
        let signed = |n: f32| n.abs() <= LARGEST;
        let unsigned = |n: f32| (0.0..=LARGEST).contains(&n);
        match *self {
            P::Inset(_, l) | P::Margin(_, l) => signed(l.number()),
            P::Size(_, l)
            | P::MinSize(_, l)
            | P::MaxSize(_, l)
            | P::Padding(_, l)
            | P::Gap(_, l)
            | P::Basis(l) => unsigned(l.number()),
            P::NaturalSize(_, n) | P::Grow(n) | P::Shrink(n) | P::BorderWidth(_, n) => unsigned(n),
            P::AspectRatio(n) => (1.0 / LARGEST..=LARGEST).contains(&n),
            P::AutoFill(n) => (1.0..=LARGEST).contains(&n),
            P::FontSize(n) | P::LineHeight(n) => n > 0.0 && n <= LARGEST_FONT,
            P::Opacity(n) | P::Rotate(n) | P::Scale(n) => signed(n),
            P::Translate(v) => signed(v.x) && signed(v.y),
            P::Radii(radii) => radii.into_iter().all(unsigned),
            P::Shadow(s) => signed(s.offset.x) && signed(s.offset.y) && unsigned(s.blur),
            P::Outline(ring) => unsigned(ring.width) && signed(ring.offset),
            P::Track(_, Track { min, max: TrackSize::Length(max) }) => {
                unsigned(min.number()) && unsigned(max.number())
            }
            P::Track(_, Track { min, max: TrackSize::Fraction(share) }) => {
                unsigned(min.number()) && unsigned(share)
            }
            _ => true,
        }
    }
}

/// What a list of declarations comes to in some states.
#[derive(Clone, Debug, Default)]
pub(crate) struct Resolved {
    pub(crate) layout: LayoutStyle,
    pub(crate) text: TextStyle,
    pub(crate) behavior: Behavior,
    pub(crate) look: Look,
    pub(crate) opacity: f32,
    pub(crate) transform: Transform,
    pub(crate) z_index: Option<i32>,
    pub(crate) own_layer: bool,
    pub(crate) scrollbar_color: Option<Color>,
    pub(crate) transition: Duration,
    tint: Color,
}

/// Applies the declarations that hold in `states` over the inherited text style and colour.
///
/// Weaker levels go first, each with its own interaction states, so a user's plain `border` beats a
/// widget's hover border. Being disabled, highlighted, entering or leaving beats every level.
pub(crate) fn resolve(
    declarations: &[Declaration],
    states: States,
    text: TextStyle,
    color: Color,
) -> Resolved {
    let mut resolved = Resolved { text, opacity: 1.0, ..Resolved::default() };
    resolved.look.color = color;
    let weakest = declarations.iter().map(|declaration| declaration.level).max().unwrap_or(0);
    let overriding = States::DISABLED | States::HIGHLIGHT | States::ENTER | States::EXIT;
    let mut apply = |level: u8, condition: Condition| {
        for declaration in declarations.iter().filter(|d| d.level == level && d.condition == condition) {
            resolved.apply(declaration.property, !condition.is_empty());
        }
    };
    for level in (0..=weakest).rev() {
        apply(level, Condition::empty());
        (states - overriding).iter().for_each(|state| apply(level, state));
    }
    for state in (states & overriding).iter() {
        (0..=weakest).rev().for_each(|level| apply(level, state));
    }
    resolved.look.background = resolved.tint.over(resolved.look.background);
    resolved
}

impl Resolved {
    fn apply(&mut self, property: Property, in_state: bool) {
        use Property as P;
        let Self { layout, text, behavior, look, transform, .. } = self;
        match property {
            P::Direction(direction) => layout.direction = direction,
            P::Wrap => layout.wrap = true,
            P::Position(position) => layout.position = position,
            P::Inset(edges, length) => edges.set_in(&mut layout.inset, length),
            P::Size(axis, length) => layout.size[axis.index()] = length,
            P::MinSize(axis, length) => layout.min_size[axis.index()] = length,
            P::MaxSize(axis, length) => layout.max_size[axis.index()] = length,
            P::NaturalSize(axis, size) => layout.natural_size[axis.index()] = Some(size),
            P::AspectRatio(ratio) => layout.aspect_ratio = Some(ratio),
            P::Margin(edges, length) => edges.set_in(&mut layout.margin, length),
            P::Padding(edges, length) => edges.set_in(&mut layout.padding, length),
            P::Gap(axis, length) => layout.gap[axis.index()] = length,
            P::Grow(share) => layout.grow = share,
            P::Shrink(share) => layout.shrink = Some(share),
            P::Basis(length) => layout.basis = length,
            P::AlignItems(align) => layout.align_items = Some(align),
            P::AlignSelf(align) => layout.align_self = Some(align),
            P::JustifySelf(align) => layout.justify_self = Some(align),
            P::AlignContent(justify) => layout.align_content = Some(justify),
            P::JustifyContent(justify) => layout.justify_content = Some(justify),
            P::ClearTracks(axis) => {
                layout.tracks[axis.index()].clear();
                layout.auto_fill.take_if(|_| axis == Axis::X);
            }
            P::Track(axis, track) => layout.tracks[axis.index()].push(track),
            P::AutoFill(width) => layout.auto_fill = Some(width),
            P::CellStart(axis, start) => {
                layout.cell[axis.index()] = GridSpan { start, ..layout.cell[axis.index()] }
            }
            P::CellSpan(axis, span) => layout.cell[axis.index()].span = span,
            P::Clip => layout.clip = true,
            P::Scroll(axes) => layout.scroll = axes,
            P::Yields => layout.yields = true,
            P::ZIndex(z) => self.z_index = Some(z),
            P::Layer => self.own_layer = true,

            P::Background(color) => {
                look.background = color;
                // A state that names its colour means exactly that colour.
                if in_state {
                    self.tint = Color::TRANSPARENT;
                }
            }
            P::Tint(color) => self.tint = color,
            P::BorderWidth(edges, width) => {
                edges.set_in(&mut look.border, width);
                if !in_state {
                    edges.set_in(&mut layout.border, width);
                }
            }
            P::BorderColor(color) => look.border_color = color,
            P::Radii(radii) => look.radii = radii,
            P::Shadow(shadow) => look.shadow = shadow,
            P::Outline(ring) => look.outline = ring,
            P::Color(color) => look.color = color,
            P::ScrollbarColor(color) => self.scrollbar_color = Some(color),
            P::Opacity(opacity) => self.opacity = opacity.clamp(0.0, 1.0),
            P::Translate(offset) => transform.translate = offset,
            P::Rotate(degrees) => transform.rotate = degrees,
            P::Scale(factor) => transform.scale = factor,
            P::Transition(duration) => self.transition = duration,

            P::FontSize(size) => text.size = size,
            P::FontWeight(weight) => text.weight = weight,
            P::FontFamily(family) => text.family = Some(family),
            P::LineHeight(factor) => text.line_height = factor,
            P::TextAlign(align) => text.align = align,
            P::TextWrap(wrap) => text.wrap = wrap,

            P::Interest(interest) => behavior.interest |= interest,
            P::Role(role) => behavior.role = role,
            P::Cursor(cursor) => behavior.cursor = Some(cursor),
            P::Disabled => behavior.disabled = true,
            P::PointerTransparent => behavior.pointer_transparent = true,
            P::LendStates => behavior.lends_states = true,
        }
    }
}
