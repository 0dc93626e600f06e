//! The layers of one root: the window, a popup or the hover copy. It moves only the drawings that change layers.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use tilepane_core::FrameStats;
use tilepane_core::geometry::SpaceRect;
use tilepane_layout::{Rank, RankedList, SpatialId, Summarize};

use super::layering::{Assignment, Drawing, Run, assign};
use crate::commit::{Item, ItemList, LayerKey, Properties};

/// The edits of each layer's list, by its position.
type LayerEdits = FxHashMap<usize, Vec<(Rank, Option<Arc<Item>>)>>;

#[derive(Default)]
pub(super) struct LayerStack {
    is_hover_copy: bool,
    drawings: RankedList<Drawing>,
    /// From back to front.
    layers: Vec<(LayerKey, ItemList)>,
    runs: Vec<Run>,
    /// What the next update will change, and how many of those drawings are new at their ranks.
    edits: Vec<(Rank, Option<Drawing>)>,
    arrivals: usize,
    /// Whether drawings may now belong in other layers.
    is_stale: bool,
}

impl LayerStack {
    pub(super) fn for_hover_copy() -> Self {
        Self { is_hover_copy: true, ..Self::default() }
    }

    pub(super) fn layers(&self) -> &[(LayerKey, ItemList)] {
        &self.layers
    }

    /// The item that the last update left at a rank.
    pub(super) fn get(&self, rank: Rank) -> Option<&Item> {
        self.drawings.get(rank).map(|drawing| &*drawing.item)
    }

    pub(super) fn put(&mut self, rank: Rank, item: Item, properties: Properties) {
        let old = self.drawings.get(rank).filter(|old| *old.properties == properties);
        let previous = self.edits.last().and_then(|(_, drawing)| drawing.as_ref());
        let alike = old.or(previous.filter(|previous| *previous.properties == properties));
        let properties = alike.map_or_else(|| properties.into(), |alike| alike.properties.clone());
        let drawing = Drawing { item: item.into(), properties };
        self.is_stale |= old.is_none_or(|old| old.summary() != drawing.summary());
        self.arrivals += usize::from(old.is_none_or(|old| old.item.entry != drawing.item.entry));
        self.edits.push((rank, Some(drawing)));
    }

    /// Empties a rank, unless something is put there before the next update. Returns what was there.
    pub(super) fn remove(&mut self, rank: Rank) -> Option<Arc<Item>> {
        let item = self.drawings.get(rank)?.item.clone();
        self.edits.push((rank, None));
        self.is_stale = true;
        Some(item)
    }

    pub(super) fn clear(&mut self) {
        self.edits.extend(self.drawings.iter().map(|(rank, _)| (rank, None)));
        self.is_stale |= !self.edits.is_empty();
    }

    /// Notes that a layer can now reach other places.
    pub(super) fn invalidate(&mut self) {
        self.is_stale = true;
    }

    pub(super) fn has_changes(&self) -> bool {
        self.is_stale || !self.edits.is_empty()
    }

    /// Brings the layers up to date. `reach` gives everywhere in a second space that a rectangle of a first can be.
    pub(super) fn update(
        &mut self,
        reach: impl Fn(SpatialId, SpaceRect, SpatialId) -> SpaceRect,
        stats: &mut FrameStats,
    ) {
        let (edits, mut by_layer) = (std::mem::take(&mut self.edits), LayerEdits::default());
        self.drawings.edit(edits.clone());
        stats.items_layered += std::mem::take(&mut self.arrivals);
        if std::mem::take(&mut self.is_stale) {
            let assignment = assign(&self.drawings, reach);
            stats.overlap_tests += assignment.overlap_tests;
            let edited = edits.iter().map(|(rank, _)| *rank);
            stats.items_layered += self.adopt(assignment, edited, &mut by_layer);
        }
        for (rank, drawing) in edits {
            if let Some((drawing, layer)) = drawing.zip(layer_at(&self.runs, rank)) {
                by_layer.entry(layer).or_default().push((rank, Some(drawing.item)));
            }
        }
        by_layer.into_iter().for_each(|(layer, edits)| self.layers[layer].1.edit(edits));
    }

    /// Takes on new layers. It notes the edits that take what was `edited` out of the old ones, and those that move
    /// other drawings, and counts the latter.
    fn adopt(
        &mut self,
        new: Assignment,
        edited: impl Iterator<Item = Rank>,
        edits: &mut LayerEdits,
    ) -> usize {
        let keys = self.keys_for(&new);
        let positions: FxHashMap<LayerKey, usize> = keys.iter().copied().zip(0..).collect();
        let successors: Vec<_> = self.layers.iter().map(|(key, _)| positions.get(key).copied()).collect();
        let mut layers: Vec<_> = keys.into_iter().map(|key| (key, ItemList::default())).collect();
        for ((_, items), successor) in self.layers.drain(..).zip(&successors) {
            if let Some(position) = *successor {
                layers[position].1 = items;
            }
        }

        let mut taken_out = FxHashSet::default();
        for (rank, old) in edited.filter_map(|rank| Some((rank, layer_at(&self.runs, rank)?))) {
            successors[old].into_iter().for_each(|layer| edits.entry(layer).or_default().push((rank, None)));
            taken_out.insert(rank);
        }
        let mut moved = 0;
        for (was, is) in
            overlaps(&self.runs, &new.runs).filter(|(was, is)| successors[was.layer] != Some(is.layer))
        {
            let (first, last) = (was.first.max(is.first), was.last.min(is.last));
            let shared = self.drawings.search(|piece| piece.last() >= first && piece.first() <= last);
            for (rank, drawing) in shared.filter(|(rank, _)| !taken_out.contains(rank)) {
                if let Some(layer) = successors[was.layer] {
                    edits.entry(layer).or_default().push((rank, None));
                }
                edits.entry(is.layer).or_default().push((rank, Some(drawing.item.clone())));
                moved += 1;
            }
        }
        (self.layers, self.runs) = (layers, new.runs);
        moved
    }

    /// Names new layers so that tiles survive. The lowest with some properties has the serial number 0. Another takes
    /// that of a layer whose drawings it inherits, or else the least that is free.
    fn keys_for(&self, new: &Assignment) -> Vec<LayerKey> {
        let mut taken: FxHashSet<(Properties, u32)> = FxHashSet::default();
        let mut serials: Vec<Option<u32>> =
            new.properties.iter().map(|&properties| taken.insert((properties, 0)).then_some(0)).collect();
        for (was, is) in overlaps(&self.runs, &new.runs) {
            let LayerKey { properties, serial, .. } = self.layers[was.layer].0;
            if serials[is.layer].is_none()
                && properties == new.properties[is.layer]
                && taken.insert((properties, serial))
            {
                serials[is.layer] = Some(serial);
            }
        }
        let mut tried: FxHashMap<Properties, u32> = FxHashMap::default();
        let key = |(&properties, serial): (&Properties, Option<u32>)| {
            let serial = serial.unwrap_or_else(|| {
                let serial = tried.entry(properties).or_default();
                while !taken.insert((properties, *serial)) {
                    *serial += 1;
                }
                *serial
            });
            LayerKey { properties, serial, is_hover_copy: self.is_hover_copy }
        };
        new.properties.iter().zip(serials).map(key).collect()
    }
}

fn layer_at(runs: &[Run], rank: Rank) -> Option<usize> {
    runs.get(runs.partition_point(|run| run.last < rank)).filter(|run| run.first <= rank).map(|run| run.layer)
}

/// The pairs of an old and a new run whose ranges of ranks overlap, in paint order.
fn overlaps<'a>(old: &'a [Run], new: &'a [Run]) -> impl Iterator<Item = (&'a Run, &'a Run)> {
    old.iter().flat_map(move |was| {
        let from = new.partition_point(|is| is.last < was.first);
        new[from..].iter().take_while(|is| is.first <= was.last).map(move |is| (was, is))
    })
}
