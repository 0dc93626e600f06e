//! Turns the display items that touch part of a layer into primitives in the layer's own pixels.

mod text;

use std::ops::Range;

use tilepane_core::geometry::{LayerPixels, LayerRect, RoundedRect};
use tilepane_core::text::Fonts;

use super::brushes::{Brushes, gather};
use super::mapping::Mapping;
use super::marks::MarkResolver;
use crate::Layer;
use crate::backend::{Brush, Primitive, Ramp};
use crate::commit::display::{DisplayItem, Paint};

pub(super) struct Resolver {
    pub(super) brushes: Brushes,
    primitives: Vec<Primitive>,
}

impl Resolver {
    pub(super) fn new(fonts: Fonts, max_image_size: i32) -> Self {
        Self { brushes: Brushes::new(fonts, max_image_size), primitives: Vec::new() }
    }

    /// Bulk marks give only those of their items that are in `batch`.
    pub(super) fn resolve(&mut self, layer: &Layer, area: LayerRect, batch: Range<usize>) -> &[Primitive] {
        self.primitives.clear();
        let mut items = layer.items.touching(layer.view.in_space(area)).peekable();
        while let Some(first) = items.next() {
            let start = self.primitives.len();
            let rest =
                std::iter::from_fn(|| items.next_if(|item| first.fade.is_some() && item.fade == first.fade));
            for item in [first].into_iter().chain(rest) {
                let mapping = Mapping { item, zoom: layer.view.zoom, area };
                for display_item in item.drawing.iter() {
                    let start = self.primitives.len();
                    self.display_item(mapping, display_item, &batch);
                    mapping.cut_corners(display_item, &mut self.primitives[start..]);
                }
            }
            if let Some((_, opacity)) = first.fade {
                gather(&mut self.primitives, start, opacity, None);
            }
        }
        &self.primitives
    }

    fn display_item(&mut self, mapping: Mapping, item: &DisplayItem, batch: &Range<usize>) {
        let zoom = mapping.zoom as f32;
        let line = zoomed_line(mapping, item);
        let area = line.map_or_else(|| mapping.area_of(item.ink), |line| line.intersection(mapping.area));
        if area.is_empty() {
            return;
        }
        let brush = match item.paint {
            Paint::Box { outline, fill, border, border_colors } => {
                let outer = line.map_or_else(
                    || mapping.outline(outline),
                    |line| RoundedRect::new(line, Default::default()),
                );
                let inner = outer.inset(border.map(|width| zoomed(width, zoom)));
                if !fill.is_visible() && covers(inner, area) {
                    return;
                }
                Brush::Box { outer, inner, fill, border: border_colors }
            }
            Paint::Gradient { outline, tile, ref fill, scale } => {
                let tile = mapping.rect_of_space(tile.translated(mapping.item.origin));
                Brush::Gradient {
                    outline: mapping.outline(outline),
                    corner: tile.min,
                    ramp: Ramp::new(fill, tile.size().as_vec2(), scale * zoom),
                }
            }
            Paint::Shadow { hole, inset: false, .. } if covers(mapping.outline(hole), area) => return,
            Paint::Shadow { outline, sigma, color, hole, inset } => Brush::Shadow {
                outline: mapping.outline(outline),
                sigma: sigma * zoom,
                hole: mapping.outline(hole),
                inset,
                color,
            },

            Paint::Text(ref text) => return self.text(mapping, item, text),
            Paint::Image { ref image, rect } => self.brushes.image(
                image,
                mapping.rect_of_space(rect.translated(mapping.item.origin)),
                item.is_live,
            ),
            Paint::Texture { ref texture, rect } => Brush::Texture {
                texture: texture.clone(),
                rect: mapping.rect_of_space(rect.translated(mapping.item.origin)),
            },
            Paint::Marks { ref marks, scale, color } => {
                let (brushes, out) = (&mut self.brushes, &mut self.primitives);
                return MarkResolver::new(mapping, item.ink, (scale, color), batch.clone(), brushes, out)
                    .marks(marks.as_slice(), 0);
            }
        };
        self.primitives.push(Primitive::new(area, brush));
    }
}

/// The width of a border in a layer that is scaled.
fn zoomed(width: i32, zoom: f32) -> i32 {
    ((width as f32 * zoom).round() as i32).max(width.min(1))
}

/// The pixels of a hairline in a layer that is scaled. It is a box that one border fills, and is as thick as that.
fn zoomed_line(mapping: Mapping, item: &DisplayItem) -> Option<LayerRect> {
    let Paint::Box { outline, border, .. } = item.paint else { return None };
    if mapping.zoom == 1.0 || outline.is_rounded() {
        return None;
    }
    let (visible, widths) =
        (mapping.item.visible(item.ink), [border.left.max(border.right), border.top.max(border.bottom)]);
    let is_filled =
        |&axis: &usize| [outline.rect, visible].iter().all(|rect| rect.size()[axis] == widths[axis]);
    let axis = (0..2).find(is_filled).filter(|_| !visible.is_empty())?;
    Some(mapping.line_of_space(visible, axis, zoomed(widths[axis], mapping.zoom as f32)))
}

/// Whether every pixel of `area` is wholly inside the outline.
fn covers(outline: RoundedRect<LayerPixels>, area: LayerRect) -> bool {
    outline.rect.contains(area) && !outline.corners_touch(area)
}
