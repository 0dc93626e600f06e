//! The way that rows run in their scroller. All else speaks of tops and heights, whichever way that is.

use std::ops::{Range, RangeInclusive};

use tilepane_core::geometry::{Axis, Rect};
use tilepane_core::glam::Vec2;
use tilepane_core::tree::Unbuilt;
use tilepane_core::{Element, Response, Styled, Ui, percent};

/// A cell within this of its width has been laid out at that width.
const WIDTH_TOLERANCE: f32 = 0.01;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum RowLayout {
    #[default]
    Down,
    Sideways {
        is_leftward: bool,
    },
    /// Rows run down, and each is a line of a box that wraps. Its first cell stands for it.
    Wrapping {
        cell_width: f32,
    },
}

impl RowLayout {
    pub(crate) fn axis(self) -> Axis {
        if matches!(self, Self::Sideways { .. }) { Axis::X } else { Axis::Y }
    }

    fn is_leftward(self) -> bool {
        self == Self::Sideways { is_leftward: true }
    }

    pub(crate) fn length(self, size: Vec2) -> f32 {
        size[self.axis().index()]
    }

    /// The height of a row, if it has been laid out as it is now.
    pub(super) fn height_of(self, ui: &mut Ui, row: &Response) -> Option<f32> {
        let is_current = |size: &Vec2| match self {
            Self::Wrapping { cell_width } => (size.x - cell_width).abs() < WIDTH_TOLERANCE,
            _ => true,
        };
        ui.size_of(row).filter(is_current).map(|size| self.length(size))
    }

    /// The room that rows take just before `next` while they play their `exit`. In a grid they only push cells along.
    pub(super) fn room_before(self, ui: &Ui, next: &Response, gap: f32) -> f32 {
        match self {
            Self::Wrapping { .. } => 0.0,
            _ => ui.sizes_leaving_before(next).map(|size| self.length(size) + gap).sum(),
        }
    }

    /// From the start of a scroller of this size.
    pub(super) fn extent(self, rect: Rect, size: Vec2) -> Range<f32> {
        match self.is_leftward() {
            true => size.x - rect.max.x..size.x - rect.min.x,
            false => self.length(rect.min)..self.length(rect.max),
        }
    }

    /// How far the enclosing scroller is from its start.
    pub(crate) fn offset(self, ui: &Ui) -> f32 {
        if self.is_leftward() { 0.0 - ui.scroll_offset().x } else { self.length(ui.scroll_offset()) }
    }

    pub(crate) fn shift(self, ui: &mut Ui, distance: f32) {
        ui.shift_scroll_along(self.axis(), if self.is_leftward() { -distance } else { distance });
    }

    #[track_caller]
    pub(super) fn watch(self, ui: &mut Ui, offsets: RangeInclusive<f32>) {
        match self {
            Self::Sideways { is_leftward: true } => {
                ui.watch_sideways_scroll(-offsets.end()..=-offsets.start())
            }
            Self::Sideways { .. } => ui.watch_sideways_scroll(offsets),
            _ => ui.watch_scroll(offsets),
        }
    }

    /// The share of the way from the start that the user has gone to, beyond what is built.
    pub(super) fn sought(self, ui: &mut Ui) -> Option<f64> {
        ui.response().sought().map(|share| if self.is_leftward() { 1.0 - share } else { share })
    }

    pub(super) fn set_unbuilt(self, ui: &mut Ui, unbuilt: Option<Unbuilt>) {
        let mirror = |Unbuilt { before, after }| Unbuilt { before: after, after: before };
        ui.set_unbuilt_along(self.axis(), if self.is_leftward() { unbuilt.map(mirror) } else { unbuilt });
    }

    /// What takes `height` before the first row or after the last, with the gap between them.
    pub(super) fn spacer(self, height: f32, gap: f32, is_first: bool) -> Option<Element> {
        let (spacer, height) = (Element::new().shrink(0), height.max(0.0));
        match (self, is_first) {
            (Self::Down, true) => Some(spacer.height(height).margin_bottom(-gap)),
            (Self::Down, false) => Some(spacer.height(height).margin_top(-gap)),
            (Self::Sideways { .. }, true) => Some(spacer.width(height).margin_end(-gap)),
            (Self::Sideways { .. }, false) => Some(spacer.width(height).margin_start(-gap)),
            // A line is never less than nothing high, so a margin could not take the gap back.
            (Self::Wrapping { .. }, _) => {
                (height > 0.0).then(|| spacer.width(percent(100)).height((height - gap).max(0.0)))
            }
        }
    }
}
