//! Presents a node's style through taffy's style traits.

use taffy::style_helpers as helpers;
use taffy::{
    AlignContent, AlignItems, ContainingBlockClaims, CoreStyle, Dimension, FlexDirection, FlexWrap,
    FlexboxContainerStyle, FlexboxItemStyle, GridAutoFlow, GridItemStyle, GridPlacement, LengthPercentage,
    LengthPercentageAuto, Line, MaxTrackSizingFunction, MinTrackSizingFunction, OofItemStyle, Overflow,
    Point, RepetitionCount, Size, TrackSizingFunction,
};
use tilepane_core::geometry::Sides;
use tilepane_core::style::{Align, Direction, GridFlow, GridSpan, Justify, LayoutStyle, Position};
use tilepane_core::{Length, Track, TrackSize};

use super::areas;

/// Large enough that siblings with the usual factor of 1 give up no visible part of a pixel.
const SCROLLER_SHRINK: f32 = 1e7;
const BEYOND_ANY_SIZE: f32 = 1e12;

/// A node's style, with what its place in the tree changes about it.
#[derive(Clone, Copy)]
pub(super) struct BoxStyle<'a> {
    pub(super) style: &'a LayoutStyle,
    pub(super) is_root: bool,
    /// Present when the parent is asking.
    pub(super) item: Option<Item<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub(super) parent: &'a LayoutStyle,
    pub(super) holds_scroller: [bool; 2],
    /// Whether the parent is a scroller that has it make do with the room in view.
    pub(super) is_squeezed: bool,
    pub(super) breaks_words: bool,
    /// Replaces its greatest width, which is more.
    pub(super) widest: Option<f32>,
}

impl BoxStyle<'_> {
    fn main_axis(&self) -> Option<usize> {
        Some(self.item?.parent.direction.main_axis()?.index())
    }

    /// Whether the parent scrolls along its main axis, and so has room for everything.
    fn is_scrolled(&self) -> bool {
        self.item
            .zip(self.main_axis())
            .is_some_and(|(item, axis)| item.parent.yields && item.parent.scroll[axis])
    }

    /// Whether its size along the parent comes from a scroller, which can do with less than its content.
    fn yields(&self) -> bool {
        self.item.zip(self.main_axis()).is_some_and(|(item, axis)| {
            let scrolls =
                item.holds_scroller[axis] || (self.style.grow > 0.0 && item.holds_scroller[1 - axis]);
            scrolls && self.style.size[axis] == Length::Auto && !self.is_scrolled()
        })
    }

    /// taffy passes the limits of an absolute box through its aspect ratio, even to a side that is stated. A limit
    /// of that side's own stops it.
    fn needs_own_limits(&self, axis: usize) -> bool {
        self.style.is_out_of_flow()
            && self.style.aspect_ratio.is_some()
            && self.style.size[axis] != Length::Auto
    }

    /// Whether it hugs its content, and its parent has no `alignment` to follow.
    fn refuses_stretch(&self, alignment: fn(&LayoutStyle) -> Option<Align>) -> bool {
        self.style.hugs && self.item.is_some_and(|item| alignment(item.parent).is_none())
    }

    fn own_alignment(&self) -> Option<AlignItems> {
        let hugged = || if self.main_axis() == Some(1) { Align::Start } else { Align::Center };
        self.style.align_self.or(self.refuses_stretch(|parent| parent.align_items).then(hugged)).map(align)
    }

    /// The style of a grid container. taffy's grid traits borrow track lists that only its own type has.
    pub(super) fn to_grid(self) -> taffy::Style {
        let style = self.style;
        let tracks = |axis: usize| {
            style.tracks[axis].iter().map(|&size| taffy::GridTemplateComponent::Single(track(size)))
        };
        let filling = style.repeated.map(|columns| {
            let column = track(tilepane_core::minmax(columns.least, tilepane_core::fr(1)));
            let count =
                if columns.drops_empty { RepetitionCount::AutoFit } else { RepetitionCount::AutoFill };
            helpers::repeat(count, vec![column])
        });
        taffy::Style {
            display: taffy::Display::Grid,
            direction: self.direction(),
            overflow: self.overflow(),
            position: self.position(),
            size: self.size(),
            min_size: self.min_size(),
            max_size: self.max_size(),
            aspect_ratio: self.aspect_ratio(),
            margin: self.margin(),
            padding: self.padding(),
            border: self.border(),
            gap: self.gap(),
            align_items: self.align_items(),
            align_content: self.align_content(),
            justify_content: self.justify_content(),
            grid_template_columns: tracks(0).chain(filling).collect(),
            grid_template_rows: tracks(1).collect(),
            grid_template_areas: areas::parse(style.areas).ok().filter(|template| template.row_count > 0),
            grid_auto_columns: style.auto_tracks[0].map(track).into_iter().collect(),
            grid_auto_rows: style.auto_tracks[1].map(track).into_iter().collect(),
            justify_items: style.justify_items.map_or(AlignItems::NORMAL, align),
            grid_auto_flow: match style.flow {
                GridFlow::Row => GridAutoFlow::Row,
                GridFlow::Column => GridAutoFlow::Column,
                GridFlow::RowDense => GridAutoFlow::RowDense,
                GridFlow::ColumnDense => GridAutoFlow::ColumnDense,
            },
            ..taffy::Style::DEFAULT
        }
    }
}

/// Whether the size of the containing block matters to the box itself.
pub(super) fn has_percentages(style: &LayoutStyle) -> bool {
    let sizes = [style.size, style.min_size, style.max_size, style.gap].into_iter().flatten();
    sizes
        .chain(style.margin.to_array())
        .chain(style.padding.to_array())
        .any(|length| matches!(length, Length::Percent(_)))
}

fn or_auto(length: Length) -> LengthPercentageAuto {
    if length.is_definite() { or_zero(length).into() } else { LengthPercentageAuto::auto() }
}

fn or_zero(length: Length) -> LengthPercentage {
    match length {
        Length::Px(value) => LengthPercentage::length(value),
        Length::Percent(value) => LengthPercentage::percent(value / 100.0),
        _ => LengthPercentage::length(0.0),
    }
}

fn dimension(length: Length, axis: usize) -> Dimension {
    match length {
        Length::Auto | Length::Px(_) | Length::Percent(_) => or_auto(length).into(),
        Length::MinContent if axis == 0 => Dimension::min_content(),
        Length::FitContent if axis == 0 => Dimension::fit_content(),
        Length::FitContentIn(limit) if axis == 0 => Dimension::fit_content_px(limit),
        // Content has one height, as in CSS. Asked for its least, a scroller in it would give none.
        _ => Dimension::max_content(),
    }
}

fn track(track: Track) -> TrackSizingFunction {
    let min = match track.min {
        Length::MinContent => MinTrackSizingFunction::min_content(),
        Length::MaxContent => MinTrackSizingFunction::max_content(),
        length => or_auto(length).into(),
    };
    let max = match track.max {
        TrackSize::Fraction(share) => MaxTrackSizingFunction::fr(share),
        TrackSize::Length(Length::MinContent) => MaxTrackSizingFunction::min_content(),
        TrackSize::Length(Length::MaxContent | Length::FitContent) => MaxTrackSizingFunction::max_content(),
        TrackSize::Length(Length::FitContentIn(limit)) => MaxTrackSizingFunction::fit_content_px(limit),
        TrackSize::Length(length) => or_auto(length).into(),
    };
    TrackSizingFunction { min, max }
}

fn pair<T>([width, height]: [T; 2]) -> Size<T> {
    Size { width, height }
}

fn rect<T>(Sides { top, right, bottom, left }: Sides<T>) -> taffy::Rect<T> {
    taffy::Rect { top, right, bottom, left }
}

fn align(align: Align) -> AlignItems {
    match align {
        Align::Start => AlignItems::FLEX_START,
        Align::Center => AlignItems::CENTER,
        Align::End => AlignItems::FLEX_END,
        Align::Stretch => AlignItems::STRETCH,
        Align::Baseline => AlignItems::BASELINE,
    }
}

fn justify(justify: Option<Justify>) -> AlignContent {
    match justify {
        None => AlignContent::NORMAL,
        Some(Justify::Start) => AlignContent::FLEX_START,
        Some(Justify::Center) => AlignContent::CENTER,
        Some(Justify::End) => AlignContent::FLEX_END,
        Some(Justify::SpaceBetween) => AlignContent::SPACE_BETWEEN,
        Some(Justify::SpaceAround) => AlignContent::SPACE_AROUND,
        Some(Justify::SpaceEvenly) => AlignContent::SPACE_EVENLY,
    }
}

/// Without a span the end is open, which for an absolute box is the grid's edge. One that has a cell fills that.
fn placement(&LayoutStyle { cell, area, .. }: &LayoutStyle, axis: usize) -> Line<GridPlacement> {
    if !area.is_empty() {
        let edge = GridPlacement::NamedLine(area.into(), 0);
        return Line { start: edge.clone(), end: edge };
    }
    let GridSpan { start, span } = cell[axis];
    let is_open = span == 0 && cell.iter().any(|lines| lines.start == 0);
    Line {
        start: if start == 0 { GridPlacement::Auto } else { helpers::line(start) },
        end: if is_open { GridPlacement::Auto } else { GridPlacement::Span(span.max(1)) },
    }
}

impl CoreStyle for BoxStyle<'_> {
    type CustomIdent = String;

    fn direction(&self) -> taffy::Direction {
        if self.style.right_to_left { taffy::Direction::Rtl } else { taffy::Direction::Ltr }
    }

    fn overflow(&self) -> Point<Overflow> {
        let overflow = match (self.style.scrolls(), self.style.clip) {
            (true, _) => Overflow::Scroll,
            (false, true) => Overflow::Clip,
            (false, false) => Overflow::Visible,
        };
        Point { x: overflow, y: overflow }
    }

    fn position(&self) -> taffy::Position {
        match self.style.position {
            Position::Relative => taffy::Position::Relative,
            Position::Absolute => taffy::Position::Absolute,
            Position::Fixed => taffy::Position::Fixed,
            Position::Sticky => taffy::Position::Sticky,
            _ => taffy::Position::Static,
        }
    }

    fn is_containing_block(&self) -> ContainingBlockClaims {
        let fixed = self.is_root || self.style.transformable;
        ContainingBlockClaims { absolute: fixed || self.style.position != Position::Static, fixed }
    }

    fn inset(&self) -> taffy::Rect<LengthPercentageAuto> {
        rect(self.style.inset.map(or_auto))
    }

    fn size(&self) -> Size<Dimension> {
        pair([0, 1].map(|axis| dimension(self.style.size[axis], axis)))
    }

    fn min_size(&self) -> Size<LengthPercentageAuto> {
        pair([0, 1].map(|axis| {
            // A box with a set size that cannot shrink never meets its content's minimum. Not asking
            // for it keeps the content from dirtying the parent.
            let is_enough = match self.style.size[axis] {
                Length::Px(_) => true,
                // Nor does one that is as high as its content, which asking would lay out once more.
                Length::Auto => axis == 1 && self.style.grow == 0.0 && self.style.aspect_ratio.is_none(),
                _ => false,
            };
            let rigid = self.main_axis() == Some(axis)
                && is_enough
                && self.style.basis == Length::Auto
                && self.flex_shrink() == 0.0;
            // Text that takes the rest of a row breaks a long word rather than push its neighbours out.
            let fills_line =
                axis == 0 && self.style.grow > 0.0 && self.item.is_some_and(|item| item.breaks_words);
            match self.style.min_size[axis] {
                Length::Auto if rigid || fills_line || self.needs_own_limits(axis) => {
                    LengthPercentageAuto::length(0.0)
                }
                length => or_auto(length),
            }
        }))
    }

    fn max_size(&self) -> Size<LengthPercentageAuto> {
        let widest = self.item.and_then(|item| item.widest);
        pair([0, 1].map(|axis| match (widest.filter(|_| axis == 0), self.style.max_size[axis]) {
            (Some(widest), _) => LengthPercentageAuto::length(widest),
            (None, Length::Auto) if self.needs_own_limits(axis) => {
                LengthPercentageAuto::length(BEYOND_ANY_SIZE)
            }
            (None, length) => or_auto(length),
        }))
    }

    fn aspect_ratio(&self) -> Option<f32> {
        self.style.aspect_ratio
    }

    fn margin(&self) -> taffy::Rect<LengthPercentageAuto> {
        rect(self.style.margin.map(or_auto))
    }

    fn padding(&self) -> taffy::Rect<LengthPercentage> {
        rect(self.style.padding.map(or_zero))
    }

    fn border(&self) -> taffy::Rect<LengthPercentage> {
        rect(self.style.border.map(LengthPercentage::length))
    }
}

impl FlexboxContainerStyle for BoxStyle<'_> {
    fn flex_direction(&self) -> FlexDirection {
        match (self.style.direction == Direction::Row, self.style.reverse[0]) {
            (true, false) => FlexDirection::Row,
            (true, true) => FlexDirection::RowReverse,
            (false, false) => FlexDirection::Column,
            (false, true) => FlexDirection::ColumnReverse,
        }
    }

    fn flex_wrap(&self) -> FlexWrap {
        match (self.style.wrap, self.style.reverse[1]) {
            (false, _) => FlexWrap::NoWrap,
            (true, false) => FlexWrap::Wrap,
            (true, true) => FlexWrap::WrapReverse,
        }
    }

    fn gap(&self) -> Size<LengthPercentage> {
        pair(self.style.gap.map(or_zero))
    }

    fn align_content(&self) -> AlignContent {
        justify(self.style.align_content)
    }

    fn align_items(&self) -> AlignItems {
        self.style.align_items.map_or(AlignItems::NORMAL, align)
    }

    fn justify_content(&self) -> AlignContent {
        justify(self.style.justify_content)
    }
}

impl FlexboxItemStyle for BoxStyle<'_> {
    fn flex_basis(&self) -> Dimension {
        match self.style.basis {
            // As in CSS's `flex: 1`: nothing in a parent of known size, and the content in any other.
            Length::Auto if self.style.grow > 0.0 && self.yields() => Dimension::percent(0.0),
            basis => dimension(basis, self.main_axis().unwrap_or(0)),
        }
    }

    fn flex_grow(&self) -> f32 {
        self.style.grow
    }

    fn flex_shrink(&self) -> f32 {
        // A sidebar that scrolls has no minimum of its own to stop it from being squeezed away.
        let set_across =
            |axis: usize| !self.style.scroll[axis] && matches!(self.style.size[axis], Length::Px(_));
        let is_sidebar = self.style.yields && self.main_axis().is_some_and(set_across);
        match self.style.shrink {
            Some(shrink) => shrink,
            None if self.item.is_some_and(|item| item.is_squeezed) => SCROLLER_SHRINK,
            None if self.is_scrolled() || is_sidebar => 0.0,
            None if self.yields() => SCROLLER_SHRINK,
            None => 1.0,
        }
    }

    fn align_self(&self) -> Option<AlignItems> {
        // taffy would stretch such a box while it finds the length, though not afterwards.
        let keeps_breadth = self.main_axis().is_some_and(|axis| self.style.size[1 - axis].is_intrinsic());
        let asked = || self.style.align_self.or(self.item?.parent.align_items);
        match self.own_alignment() {
            None if keeps_breadth && matches!(asked(), None | Some(Align::Stretch)) => {
                Some(AlignItems::FLEX_START)
            }
            Some(AlignItems::STRETCH) if keeps_breadth => Some(AlignItems::FLEX_START),
            alignment => alignment,
        }
    }
}

impl GridItemStyle for BoxStyle<'_> {
    fn grid_column(&self) -> Line<GridPlacement> {
        placement(self.style, 0)
    }

    fn grid_row(&self) -> Line<GridPlacement> {
        placement(self.style, 1)
    }

    fn align_self(&self) -> Option<AlignItems> {
        self.own_alignment()
    }

    fn justify_self(&self) -> Option<AlignItems> {
        let hugged = self.refuses_stretch(|parent| parent.justify_items).then_some(Align::Start);
        self.style.justify_self.or(hugged).map(align)
    }
}

impl OofItemStyle for BoxStyle<'_> {
    fn align_self(&self) -> Option<AlignItems> {
        GridItemStyle::align_self(self)
    }

    fn justify_self(&self) -> Option<AlignItems> {
        GridItemStyle::justify_self(self)
    }

    fn grid_column(&self) -> Line<GridPlacement> {
        GridItemStyle::grid_column(self)
    }

    fn grid_row(&self) -> Line<GridPlacement> {
        GridItemStyle::grid_row(self)
    }
}
