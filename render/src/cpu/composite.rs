//! Tiles into the window image.

use slotmap::SlotMap;

use super::blend::{pack, to_factor};
use super::pixmap::{Pixmap, Target, bilinear, positioned};
use crate::backend::{CompositeStep, Sampling, TileId};

pub(super) fn draw(target: &mut Target, tiles: &SlotMap<TileId, Pixmap>, steps: &[CompositeStep]) {
    for step in steps {
        match *step {
            CompositeStep::Tile { tile, area, sampling: Sampling::Aligned(corner), opacity, clips } => {
                target.copy(area, clips, to_factor(opacity), &tiles[tile], corner);
            }
            CompositeStep::Tile {
                tile,
                area,
                sampling: Sampling::Filtered { to_layer, owned, corner },
                opacity,
                clips,
            } => {
                let (tile, corner) = (&tiles[tile], corner.as_ivec2());
                target.paint(area, clips, u8::MAX, |start, row| {
                    for (position, pixel) in positioned(start, row) {
                        let at = to_layer.transform_point2(position.as_vec2() + 0.5);
                        *pixel = if owned.contains(at) {
                            pack(bilinear(at, |texel| tile.get(texel - corner)) * opacity)
                        } else {
                            0
                        };
                    }
                });
            }
            CompositeStep::Group { area, opacity, ref steps } => {
                let mut surface = Pixmap::new(area.size());
                draw(&mut surface.at(area.min), tiles, steps);
                target.copy(area, &[], to_factor(opacity), &surface, area.min);
            }
            CompositeStep::Fill { area, color } => {
                target.paint(area, &[], u8::MAX, |_, row| row.fill(pack(color.premultiplied())))
            }
        }
    }
}
