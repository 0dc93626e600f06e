use crate::geometry::{Axis, Sides};
use crate::{Length, Track};

/// How a box arranges its children.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    /// A flexbox from top to bottom.
    #[default]
    Column,
    /// A flexbox along the line of reading.
    Row,
    /// A grid.
    Grid,
}

impl Direction {
    /// The main axis of a flexbox.
    pub fn main_axis(self) -> Option<Axis> {
        match self {
            Direction::Column => Some(Axis::Y),
            Direction::Row => Some(Axis::X),
            Direction::Grid => None,
        }
    }
}

/// Where an item sits across its line or in its cell, like CSS's `align-items`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// At the top, or where a row starts.
    Start,
    /// In the middle.
    Center,
    /// At the bottom, or where a row ends.
    End,
    /// Filling the space.
    Stretch,
    /// With the first lines of text level.
    Baseline,
}

/// How spare space is shared between items, like CSS's `justify-content`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Justify {
    /// All after the last.
    Start,
    /// Half before the first and half after the last.
    Center,
    /// All before the first.
    End,
    /// Between neighbours.
    SpaceBetween,
    /// On both sides of each.
    SpaceAround,
    /// Equally between neighbours and at the ends.
    SpaceEvenly,
}

/// The side of a box that a popup or a reflection goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Under the box.
    Below,
    /// Over the box.
    Above,
    /// To its left.
    Left,
    /// To its right.
    Right,
}

/// How a box is positioned, like CSS's `position`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Position {
    /// In the flow of its parent.
    #[default]
    Static,
    /// In the flow, then moved by its insets. Absolute descendants are placed against it.
    Relative,
    /// Out of the flow, against the nearest positioned or transformed ancestor.
    Absolute,
    /// Out of the flow, against the window or the nearest transformed ancestor.
    Fixed,
    /// In the flow, but kept its insets away from the edges of its scroller while its parent is in view.
    Sticky,
}

/// How a grid fills its free cells, like CSS's `grid-auto-flow`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GridFlow {
    /// Row by row.
    #[default]
    Row,
    /// Column by column.
    Column,
    /// Row by row, going back to fill holes.
    RowDense,
    /// Column by column, going back to fill holes.
    ColumnDense,
}

/// Which tracks of a grid an item covers along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridSpan {
    /// The line that it starts at, counted from 1, or from the end if negative. 0 is the next free one.
    pub start: i16,
    /// The number of tracks, or 0 if none was given.
    pub span: u16,
}

/// As many equal columns as fit in a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RepeatedColumns {
    /// The least width of each.
    pub least: f32,
    /// Whether those without an item leave their room to the others, as with CSS's `auto-fit`.
    pub drops_empty: bool,
}

/// Everything that decides a node's rectangle, apart from its content. Arrays hold x, then y.
#[derive(Clone, Debug, PartialEq)]
pub struct LayoutStyle {
    /// How children are arranged.
    pub direction: Direction,
    /// Whether rows and columns start from the right.
    pub right_to_left: bool,
    /// Whether a flexbox starts new lines.
    pub wrap: bool,
    /// Whether a flexbox's items, and its lines, run from the far end.
    pub reverse: [bool; 2],
    /// How the box is positioned.
    pub position: Position,
    /// The offsets of a positioned box.
    pub inset: Sides<Length>,
    /// The size of the border box.
    pub size: [Length; 2],
    /// Its least size.
    pub min_size: [Length; 2],
    /// Its greatest size.
    pub max_size: [Length; 2],
    /// The size that a node without children claims for its content, in place of measuring it.
    pub natural_size: [Option<f32>; 2],
    /// Width divided by height.
    pub aspect_ratio: Option<f32>,
    /// Space outside the border.
    pub margin: Sides<Length>,
    /// The border's widths.
    pub border: Sides<f32>,
    /// Space inside the border.
    pub padding: Sides<Length>,
    /// Space between columns, and between rows.
    pub gap: [Length; 2],
    /// The share of spare space that it takes.
    pub grow: f32,
    /// The share of missing space that it gives up, if stated.
    pub shrink: Option<f32>,
    /// Its size along the parent's main axis before growing or shrinking.
    pub basis: Length,
    /// How children, or its own text, sit across the main axis.
    pub align_items: Option<Align>,
    /// Overrides the parent's `align_items`.
    pub align_self: Option<Align>,
    /// How it sits horizontally in a grid cell.
    pub justify_self: Option<Align>,
    /// How lines or rows share spare space.
    pub align_content: Option<Justify>,
    /// How items or columns share spare space.
    pub justify_content: Option<Justify>,
    /// A grid's columns and rows.
    pub tracks: [Vec<Track>; 2],
    /// The size of the columns and rows that a grid adds.
    pub auto_tracks: [Option<Track>; 2],
    /// How a grid fills its free cells.
    pub flow: GridFlow,
    /// How items sit horizontally in their grid cells.
    pub justify_items: Option<Align>,
    /// The columns that repeat to fill a grid.
    pub repeated: Option<RepeatedColumns>,
    /// The names of a grid's cells, row by row.
    pub areas: &'static str,
    /// The name of the cells that it covers in a grid, unless that is empty.
    pub area: &'static str,
    /// Its place in a grid.
    pub cell: [GridSpan; 2],
    /// Whether content is cut off at the padding box.
    pub clip: bool,
    /// The axes along which content scrolls.
    pub scroll: [bool; 2],
    /// Whether a scroller makes do with the room that there is, which CSS's does not.
    pub yields: bool,
    /// Whether it keeps the size of its content in a parent that would stretch it.
    pub hugs: bool,
    /// Whether a transform, a perspective or a filter makes it the containing block of all descendants.
    pub transformable: bool,
    /// The share of its height that it takes, while it folds or unfolds.
    pub unfolded: Option<f32>,
}

impl Default for LayoutStyle {
    fn default() -> Self {
        let zero = Length::Px(0.0);
        Self {
            direction: Direction::Column,
            right_to_left: false,
            wrap: false,
            reverse: [false; 2],
            auto_tracks: [None; 2],
            flow: GridFlow::Row,
            justify_items: None,
            position: Position::Static,
            inset: Sides::default(),
            size: Default::default(),
            min_size: Default::default(),
            max_size: Default::default(),
            natural_size: [None; 2],
            aspect_ratio: None,
            margin: Sides::all(zero),
            border: Sides::default(),
            padding: Sides::all(zero),
            gap: [zero; 2],
            grow: 0.0,
            shrink: None,
            basis: Length::Auto,
            align_items: None,
            align_self: None,
            justify_self: None,
            align_content: None,
            justify_content: None,
            tracks: Default::default(),
            repeated: None,
            areas: "",
            area: "",
            cell: [GridSpan { start: 0, span: 0 }; 2],
            clip: false,
            scroll: [false; 2],
            yields: false,
            hugs: false,
            transformable: false,
            unfolded: None,
        }
    }
}

impl LayoutStyle {
    /// Whether content scrolls along either axis.
    #[inline]
    pub fn scrolls(&self) -> bool {
        self.scroll != [false; 2]
    }

    /// Whether content is cut off at the padding box.
    #[inline]
    pub fn clips(&self) -> bool {
        self.clip || self.scrolls()
    }

    /// The share of a text box's spare height that goes above its lines.
    pub fn share_above_text(&self) -> f32 {
        match self.align_items {
            Some(Align::Center) => 0.5,
            Some(Align::End) => 1.0,
            _ => 0.0,
        }
    }

    /// Whether the box takes no room among its siblings.
    #[inline]
    pub fn is_out_of_flow(&self) -> bool {
        matches!(self.position, Position::Absolute | Position::Fixed)
    }
}
