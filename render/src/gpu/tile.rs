//! A tile's texture, and the ways in which it can be copied to its target rather than blended.

use tilepane_core::Color;
use tilepane_core::geometry::{DeviceRect, LayerRect};
use tilepane_core::glam::IVec2;

use super::GpuBackend;
use super::composite::SurfacePool;
use super::quad::Quad;
use super::recorder::Pen;
use super::texture::Texture;
use crate::backend::{Sampling, TileId};

/// All its rectangles are measured from its corner.
pub(super) struct Tile {
    pub(super) texture: Texture,
    /// Pixels that are known to be opaque.
    opaque: LayerRect,
    backed: Option<Backed>,
}

/// The tile blended over a plain colour. A software adapter copies twenty times as fast as it blends, so this
/// pays while a layer scrolls over a background.
struct Backed {
    texture: Texture,
    color: Color,
    /// The part that is up to date.
    ready: LayerRect,
    is_used: bool,
}

impl Tile {
    pub(super) fn new(texture: Texture) -> Self {
        Self { texture, opaque: LayerRect::EMPTY, backed: None }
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
        self.backed.iter_mut().for_each(|backed| backed.ready = LayerRect::EMPTY);
    }

    /// Gives up its backed copy unless the frame that is ending used it.
    pub(super) fn trim(&mut self, pool: &mut SurfacePool) {
        if let Some(backed) = self.backed.take_if(|backed| !std::mem::take(&mut backed.is_used)) {
            pool.give_back(backed.texture);
        }
    }
}

impl GpuBackend {
    /// A texture that holds what blending a tile at `corner` would leave in `area`, if there is a cheap one.
    /// `ground` is the colour below, if there is only one.
    pub(super) fn blended_already(
        &mut self,
        tile: TileId,
        corner: IVec2,
        area: DeviceRect,
        ground: Option<Color>,
    ) -> Option<Texture> {
        let Tile { texture, opaque, backed } = &mut self.tiles[tile];
        let (part, whole) =
            (LayerRect::new(area.min - corner, area.max - corner), LayerRect::from_size(texture.size()));
        if opaque.contains(part) {
            return Some(texture.clone());
        }
        let is_worthwhile = self.gpu.is_software && (backed.is_some() || 4 * part.area() >= whole.area());
        let color = ground.filter(|_| is_worthwhile && whole.contains(part))?;
        let backed = backed.get_or_insert_with(|| Backed {
            texture: self.surfaces.take(&self.gpu, whole.size()),
            color,
            ready: LayerRect::EMPTY,
            is_used: true,
        });
        let ready = if backed.color == color { backed.ready.intersection(part) } else { LayerRect::EMPTY };
        self.recorder.set_target(&backed.texture, IVec2::ZERO);
        for missing in part.without(ready) {
            self.recorder.replace(missing, color);
            let quad = Quad::tile(Sampling::Aligned(IVec2::ZERO), 1.0);
            self.recorder.draw(Pen::texture(texture.binding.clone()), missing, quad);
        }
        if ready != part {
            backed.ready = part;
        }
        (backed.color, backed.is_used) = (color, true);
        Some(backed.texture.clone())
    }
}
