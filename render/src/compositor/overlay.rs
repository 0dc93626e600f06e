//! The debugging overlay: damage flashes, layers and tiles are outlined, and the inspector marks things.

use std::time::Duration;

use tilepane_core::Color;
use tilepane_core::geometry::{DevicePixels, DeviceRect, Sides};
use tilepane_layout::reorder::{Match, match_lists};

use super::tiles::TileCache;
use crate::backend::CompositeStep;
use crate::{Region, Scene};

const FLASH: Duration = Duration::from_millis(300);
const FLASH_COLOR: Color = Color::rgba(255, 40, 110, 70);
const LAYER_COLOR: Color = Color::rgba(255, 140, 0, 230);
const TILE_COLOR: Color = Color::rgba(0, 170, 230, 130);

#[derive(Default)]
pub(super) struct DamageOverlay {
    /// Each with the time at which it ends.
    flashes: Vec<(DeviceRect, Duration)>,
    pub(super) marks: Vec<(DeviceRect, Color)>,
    fills: Vec<(DeviceRect, Color)>,
    is_still: bool,
}

/// The four sides of a rectangle, as strips inside it.
fn edges(rect: DeviceRect, width: i32) -> [DeviceRect; 4] {
    rect.without(rect.inset(Sides::all(width)))
}

impl DamageOverlay {
    /// A copy that no update changes.
    pub(super) fn still(&self) -> Self {
        Self { fills: self.fills.clone(), is_still: true, ..Self::default() }
    }

    /// Flashes `damage`, and then adds to it where the overlay itself changed. `now` is `None` while it is off.
    pub(super) fn update(
        &mut self,
        now: Option<Duration>,
        scene: &Scene,
        tiles: &TileCache,
        window: DeviceRect,
        damage: &mut Region<DevicePixels>,
    ) {
        if self.is_still {
            return;
        }
        let mut fills = Vec::new();
        // A new flash replaces those under it, or an animation would pile them up until opaque.
        self.flashes.retain(|(rect, end)| {
            now.is_some_and(|now| now < *end) && !damage.rects().iter().any(|new| new.intersects(*rect))
        });
        if let Some(now) = now {
            self.flashes.extend(damage.rects().iter().map(|&rect| (rect, now + FLASH)));
            fills.extend(self.flashes.iter().map(|(rect, _)| (*rect, FLASH_COLOR)));
            for layer in scene.layers.iter().filter(|layer| !layer.window_bounds().is_empty()) {
                fills.extend(
                    tiles.on_screen(layer).flat_map(|rect| edges(rect, 1)).map(|edge| (edge, TILE_COLOR)),
                );
                fills.extend(edges(layer.window_bounds(), 2).map(|edge| (edge, LAYER_COLOR)));
            }
        }
        fills.extend(&self.marks);
        match_lists(
            &self.fills,
            &fills,
            |(rect, color)| (rect.min, rect.max, color),
            |found| {
                if let Match::Changed((rect, _)) = found {
                    damage.add(rect.intersection(window));
                }
            },
        );
        self.fills = fills;
    }

    /// Whether it has drawn in the window image, or is about to.
    pub(super) fn is_shown(&self) -> bool {
        !(self.fills.is_empty() && self.marks.is_empty())
    }

    pub(super) fn next_deadline(&self) -> Option<Duration> {
        self.flashes.iter().map(|(_, end)| *end).min()
    }

    pub(super) fn steps<'a>(&self, area: DeviceRect) -> impl Iterator<Item = CompositeStep<'a>> {
        let touching = self.fills.iter().filter(move |(rect, _)| rect.intersects(area));
        touching.map(move |&(rect, color)| CompositeStep::Fill {
            area: rect.intersection(area),
            color,
            opacity: 1.0,
            clips: &[],
        })
    }
}
