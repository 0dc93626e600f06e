//! A record of why tiles are rastered, for the inspector.

use rustc_hash::FxHashMap;
use tilepane_core::geometry::{DeviceRect, LayerRect};
use tilepane_core::glam::IVec2;
use tilepane_core::tree::NodeId;

use crate::commit::LayerKey;
use crate::{Change, Layer, LayerReason};

/// A tile names only this many reasons, which a moved list could otherwise give by the thousand.
const MOST_REASONS: usize = 12;

/// Why a tile's pixels were out of date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RedrawReason {
    /// Its layer had no tiles: it is new, or the back end is.
    NewLayer,
    /// Its layer is rastered at another scale.
    Rescaled,
    /// It has come into view for the first time, or since it was evicted.
    Exposed,
    /// A node's drawing in it changed.
    Changed(NodeId, Change),
    /// It needed a larger texture, or a first one, which is rastered whole.
    Outgrown,
    /// It was given another batch of progressive drawing.
    Progressed,
}

/// One tile that a frame rastered.
#[derive(Clone, Debug)]
pub struct Redraw {
    /// Why its layer exists.
    pub layer_reasons: Vec<LayerReason>,
    /// What its layer moves with.
    pub layer_owner: Option<NodeId>,
    /// Its column and row in the layer.
    pub cell: IVec2,
    /// The bounds in the window of what was rastered.
    pub area: DeviceRect,
    /// How many pixels were.
    pub pixels: usize,
    /// Why. It is empty for damage from before the log was started.
    pub reasons: Vec<RedrawReason>,
}

#[derive(Default)]
pub(in crate::compositor) struct RedrawLog {
    /// The reasons of dirty tiles. One that is out of sight keeps them until it is next seen.
    waiting: FxHashMap<(LayerKey, IVec2), Vec<RedrawReason>>,
    /// The layers whose tiles this frame dropped for their scale.
    pub(super) rescaled: Vec<LayerKey>,
    /// The frame's tiles so far.
    done: Vec<(LayerKey, Redraw)>,
}

impl RedrawLog {
    pub(super) fn note(&mut self, layer: &Layer, cell: IVec2, reason: RedrawReason) {
        let is_rescaled = reason == RedrawReason::NewLayer && self.rescaled.contains(&layer.key);
        let reason = if is_rescaled { RedrawReason::Rescaled } else { reason };
        add_reason(self.waiting.entry((layer.key, cell)).or_default(), reason);
    }

    /// Takes it that the tile is up to date, through rastering `areas` of it.
    pub(super) fn settle(&mut self, layer: &Layer, cell: IVec2, areas: impl Iterator<Item = LayerRect>) {
        let reasons = self.waiting.remove(&(layer.key, cell)).unwrap_or_default();
        let (mut area, mut pixels) = (DeviceRect::EMPTY, 0);
        for part in areas {
            area = area.union(layer.view.on_screen(layer.view.in_space(part)));
            pixels += part.area() as usize;
        }
        match self.done.iter_mut().find(|(key, redraw)| (*key, redraw.cell) == (layer.key, cell)) {
            Some((_, redraw)) => {
                (redraw.area, redraw.pixels) = (redraw.area.union(area), redraw.pixels + pixels);
                reasons.into_iter().for_each(|reason| add_reason(&mut redraw.reasons, reason));
            }
            None if pixels > 0 => {
                let (layer_reasons, layer_owner) = (layer.reasons.clone(), layer.owner);
                self.done
                    .push((layer.key, Redraw { layer_reasons, layer_owner, cell, area, pixels, reasons }));
            }
            None => {}
        }
    }

    /// Gives up the tiles that were rastered since the last call, and forgets the reasons of those that are gone.
    pub(super) fn take(&mut self, exists: impl Fn(LayerKey, IVec2) -> bool) -> Vec<Redraw> {
        self.waiting.retain(|&(key, cell), _| exists(key, cell));
        self.rescaled.clear();
        self.done.drain(..).map(|(_, redraw)| redraw).collect()
    }
}

fn add_reason(reasons: &mut Vec<RedrawReason>, reason: RedrawReason) {
    if reasons.len() < MOST_REASONS && !reasons.contains(&reason) {
        reasons.push(reason);
    }
}
