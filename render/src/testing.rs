//! Items for tests that need no tree.

use slotmap::KeyData;
use tilepane_core::Color;
use tilepane_core::geometry::{Sides, SpaceRect};
use tilepane_core::glam::IVec2;
use tilepane_core::tree::NodeId;
use tilepane_layout::{Entry, Part};

use crate::commit::Item;
use crate::commit::display::{DisplayItem, Paint};

pub(crate) fn node(number: u64) -> NodeId {
    KeyData::from_ffi(number).into()
}

pub(crate) fn rect(x: i32, y: i32, width: i32, height: i32) -> SpaceRect {
    SpaceRect::from_size(IVec2::new(width, height)).translated(IVec2::new(x, y))
}

/// A node that is a plain rectangle.
pub(crate) fn item(number: u64, bounds: SpaceRect, fill: Color) -> Item {
    let ink = SpaceRect::from_size(bounds.size());
    let paint =
        Paint::Box { outline: ink.into(), fill, border: Sides::default(), border_colors: Sides::default() };
    Item {
        entry: Entry { node: node(number), part: Part::Body },
        origin: bounds.min,
        drawing: [DisplayItem::new(ink, None, paint)].into(),
        bounds,
        claim: bounds,
        corners: Box::default(),
        fade: None,
        opaque: bounds,
    }
}
