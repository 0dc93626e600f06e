//! A tile's texture, and the part of it that can be copied to its target rather than blended.

use tilepane_core::geometry::{DeviceRect, LayerRect};
use tilepane_core::glam::IVec2;

use super::texture::Texture;

pub(super) struct Tile {
    pub(super) texture: Texture,
    /// Pixels that are known to be opaque, measured from its corner.
    opaque: LayerRect,
}

impl Tile {
    pub(super) fn new(texture: Texture) -> Self {
        Self { texture, opaque: LayerRect::EMPTY }
    }

    /// Notes that it was drawn in after `cleared` was cleared, and that `opaque` was filled.
    pub(super) fn rastered(&mut self, cleared: LayerRect, opaque: LayerRect) {
        let lost = self.opaque.intersection(cleared);
        let kept = if lost.is_empty() || opaque.contains(lost) {
            [self.opaque; 4]
        } else {
            self.opaque.without(lost)
        };
        self.opaque = kept.into_iter().chain([opaque]).max_by_key(|rect| rect.area()).unwrap_or_default();
    }

    /// Whether it hides all of `area` when its corner is at `corner`.
    pub(super) fn hides(&self, area: DeviceRect, corner: IVec2) -> bool {
        self.opaque.contains(LayerRect::new(area.min - corner, area.max - corner))
    }
}
