//! Parts of a cell that are one colour, and so are filled rather than rastered.

use tilepane_core::Color;
use tilepane_core::geometry::{LayerRect, SpaceRect};

use crate::Layer;
use crate::commit::display::{DisplayItem, Outline, Paint};
use crate::commit::largest;

/// A cell with more display items has little bare background, and is not searched for it.
const MOST_PARTS: usize = 32;
/// A smaller part saves less than the strips around it cost.
const LEAST_BARE_PIXELS: u64 = 16 << 10;

/// The colour and the rectangle, if all that a cell holds is one plain opaque box on whole device pixels.
pub(super) fn solid_content(layer: &Layer, cell: LayerRect) -> Option<(Color, LayerRect)> {
    let mut items = layer.items.touching(layer.view.in_space(cell));
    let item = items.next().filter(|item| items.next().is_none() && item.opaque == item.bounds)?;
    let on_pixels = layer.view.zoom == 1.0 && layer.view.pixel_offset().is_some();
    match &*item.drawing {
        [DisplayItem { paint: Paint::Box { fill, border, .. }, .. }]
            if on_pixels && *border == Default::default() =>
        {
            Some((*fill, layer.view.in_layer(item.bounds).intersection(cell)))
        }
        _ => None,
    }
}

/// A large part of a cell that shows only an opaque background, as a card's does behind its scroller's content.
/// The layer must not be scaled.
pub(super) fn bare_part(layer: &Layer, cell: LayerRect) -> Option<(Color, LayerRect)> {
    let cell = layer.view.in_space(cell);
    let mut parts =
        layer.items.touching(cell).flat_map(|item| item.drawing.iter().map(move |part| (item, part)));
    let (mut color, mut bare) = (Color::TRANSPARENT, SpaceRect::EMPTY);
    for (item, part) in parts.by_ref().take(MOST_PARTS) {
        let ink = item.visible(part.ink);
        let inside = |outline: Outline| {
            outline.rect.inflated(-1 - outline.corner_reach().max_element()).translated(item.origin)
        };
        let untouched = match part.paint {
            Paint::Box { outline, fill, border, .. } if !fill.is_visible() => inside(outline.inset(border)),
            Paint::Shadow { hole, inset: false, .. } => inside(hole),
            _ => SpaceRect::EMPTY,
        };
        if ink.intersects(bare) {
            bare = largest(bare.without(ink).into_iter().chain([bare.intersection(untouched)]));
        }
        if let Paint::Box { outline, fill, border, .. } = part.paint
            && (fill.a, part.corners, item.fade) == (u8::MAX, None, None)
        {
            let covered = [item.opaque, ink, cell]
                .into_iter()
                .fold(inside(outline.inset(border)), SpaceRect::intersection);
            if covered.area() > bare.area() {
                (color, bare) = (fill, covered);
            }
        }
    }
    (parts.next().is_none() && bare.area() >= LEAST_BARE_PIXELS).then(|| (color, layer.view.in_layer(bare)))
}
