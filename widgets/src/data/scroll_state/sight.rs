//! What is in a scroller and how far that is scrolled, from which all that a state tells follows.

use std::ops::Range;

use tilepane_core::geometry::Axis;
use tilepane_core::glam::Vec2;
use tilepane_core::tree::ScrollMetrics;

/// An item that shows less than this is out of view but for rounding.
const LEAST_SHOWN: f32 = 0.02;

/// A row, or a child of a plain scroller.
#[derive(Clone)]
pub(in crate::data) struct Span {
    pub(in crate::data) items: Range<usize>,
    /// It starts at the offset that would bring it to the start of the view.
    pub(in crate::data) extent: Range<f32>,
}

/// Lengths are logical pixels along the axis, away from the start.
#[derive(Clone)]
pub(in crate::data) struct Sight {
    pub(in crate::data) axis: Axis,
    /// The scroller's own, without signs.
    pub(in crate::data) offset: Vec2,
    /// The offset that shows the end of the last span.
    pub(in crate::data) end: f32,
    /// What can be seen, from the offset. It takes in the padding.
    pub(in crate::data) window: Range<f32>,
    pub(in crate::data) spans: Vec<Span>,
    /// What the offset lacks of the distance from the first item, and what lies after the last span.
    pub(in crate::data) unbuilt: [f64; 2],
    /// The mean length for each item, once rows have been measured.
    pub(in crate::data) item_length: Option<f64>,
    pub(in crate::data) columns: usize,
    /// The item that a grid keeps in its first row.
    pub(in crate::data) held: usize,
}

impl Sight {
    /// Of a widget without items.
    pub(in crate::data) fn empty(axis: Axis, offset: Vec2) -> Self {
        let (spans, unbuilt) = Default::default();
        Self {
            axis,
            offset,
            end: 0.0,
            window: 0.0..0.0,
            spans,
            unbuilt,
            item_length: None,
            columns: 1,
            held: 0,
        }
    }

    pub(super) fn along(&self) -> f32 {
        self.offset[self.axis.index()]
    }

    /// The offset, counting what is not built.
    pub(super) fn whole_offset(&self) -> Vec2 {
        let mut offset = self.offset;
        offset[self.axis.index()] = (self.unbuilt[0] + f64::from(self.along())).max(0.0) as f32;
        offset
    }

    pub(super) fn to_end(&self) -> f32 {
        let distance = (f64::from(self.end - self.along()) + self.unbuilt[1]) as f32;
        if distance > ScrollMetrics::END_SLACK { distance } else { 0.0 }
    }

    pub(super) fn visible(&self) -> Range<usize> {
        let (start, end) = (self.along() + self.window.start, self.along() + self.window.end);
        let shows =
            |span: &&Span| span.extent.end > start + LEAST_SHOWN && span.extent.start < end - LEAST_SHOWN;
        let mut shown = self.spans.iter().filter(shows);
        let Some(first) = shown.next() else { return 0..0 };
        first.items.start..shown.next_back().unwrap_or(first).items.end
    }

    /// The first item that reaches beyond an offset, and how far that offset is into it.
    pub(super) fn item_at(&self, offset: f32) -> Option<(usize, f32)> {
        let span = self.spans.iter().find(|span| span.extent.end > offset + LEAST_SHOWN)?;
        let item = if span.items.contains(&self.held) { self.held } else { span.items.start };
        Some((item, offset - span.extent.start))
    }

    /// The same for a [whole offset](Self::whole_offset), by the estimate where rows are not built.
    pub(super) fn item_at_whole(&self, offset: f32) -> Option<(usize, f32)> {
        let (first, length) = (self.spans.first()?, self.item_length?);
        let columns = self.columns as f64;
        let own = (f64::from(offset) - self.unbuilt[0]) as f32;
        self.item_at(own).filter(|_| own >= first.extent.start).or_else(|| {
            let item = (f64::from(offset) / length / columns).floor() * columns;
            Some((item as usize, (f64::from(offset) - item * length) as f32))
        })
    }
}
