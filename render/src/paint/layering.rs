//! The layer pass: items in paint order become a flat list of layers.
//!
//! An item joins the lowest layer with its properties that it can reach without passing a layer that
//! it may overlap, wherever that layer can scroll or move to. Taking the lowest means that promoting
//! one widget leaves the others where they were rastered.

use rustc_hash::FxHashMap;
use tilepane_core::geometry::SpaceRect;
use tilepane_layout::{Placement, SpatialId};

use crate::commit::{Item, LayerKey, Properties};

/// An item passes at most this many layers, which keeps the pass linear.
const SEARCH_DEPTH: usize = 48;

/// Where an item went.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) layer: usize,
    pub(super) index: usize,
    /// Whether its bounds had a say in that.
    pub(super) by_bounds: bool,
}

pub(super) struct Assigned {
    pub(super) key: LayerKey,
    pub(super) items: Vec<Item>,
    /// Whether its bounds had a say in where a later item went.
    pub(super) is_obstacle: bool,
    bounds: SpaceRect,
    /// Its reach in the space that last asked, and whether that depends on its bounds.
    reach: Option<(SpatialId, SpaceRect, bool)>,
}

pub(super) struct Layering<'a> {
    placement: &'a Placement,
    is_hover_copy: bool,
    pub(super) layers: Vec<Assigned>,
    by_properties: FxHashMap<Properties, Vec<usize>>,
    pub(super) overlap_tests: usize,
}

impl<'a> Layering<'a> {
    pub(super) fn new(placement: &'a Placement, is_hover_copy: bool) -> Self {
        Self {
            placement,
            is_hover_copy,
            layers: Vec::new(),
            by_properties: FxHashMap::default(),
            overlap_tests: 0,
        }
    }

    /// Adds the next items in paint order, all to one layer, and gives the slot of the first.
    pub(super) fn add<'i>(
        &mut self,
        items: impl Iterator<Item = &'i Item> + Clone,
        properties: Properties,
    ) -> Slot {
        let bounds = items.clone().map(|item| item.claim).fold(SpaceRect::EMPTY, SpaceRect::union);
        let top = self.layers.len();
        let alike = self.by_properties.get(&properties).map_or(&[][..], Vec::as_slice);
        let ordinal = alike.len() as u32;
        let lowest =
            alike.get(alike.partition_point(|&index| index + SEARCH_DEPTH < top)).copied().unwrap_or(top);

        let mut choice = top;
        for index in (lowest..top).rev() {
            if self.layers[index].key.properties == properties {
                choice = index;
            }
            if index > lowest && self.reach(index, properties.space).intersects(bounds) {
                break;
            }
        }
        if choice == top {
            let key = LayerKey { properties, ordinal, is_hover_copy: self.is_hover_copy };
            self.layers.push(Assigned {
                key,
                items: Vec::new(),
                is_obstacle: false,
                bounds: SpaceRect::EMPTY,
                reach: None,
            });
            self.by_properties.entry(properties).or_default().push(top);
        }
        let layer = &mut self.layers[choice];
        (layer.bounds, layer.reach) = (layer.bounds.union(bounds), None);
        let index = layer.items.len();
        layer.items.extend(items.cloned());
        Slot { layer: choice, index, by_bounds: lowest + 1 < top }
    }

    /// Everywhere in `space` that a layer can be.
    fn reach(&mut self, index: usize, space: SpatialId) -> SpaceRect {
        self.overlap_tests += 1;
        let layer = &self.layers[index];
        let cached = layer.reach.filter(|(asked, ..)| *asked == space);
        let (_, rect, by_bounds) =
            cached.unwrap_or_else(|| self.map_bounds(layer.key.properties.space, layer.bounds, space));
        let layer = &mut self.layers[index];
        layer.reach = Some((space, rect, by_bounds));
        layer.is_obstacle |= by_bounds;
        rect
    }

    fn map_bounds(&self, from: SpatialId, bounds: SpaceRect, to: SpatialId) -> (SpatialId, SpaceRect, bool) {
        let ancestry =
            |space| std::iter::successors(Some(space), |&space| self.placement.parent_space(space));
        let common = ancestry(from)
            .find(|&space| ancestry(to).any(|other| other == space))
            .unwrap_or(SpatialId::Window);
        let below_common = |space| ancestry(space).take_while(move |&space| space != common);
        let lift = |space, rect| {
            below_common(space).fold(rect, |rect, space| self.placement.reach_in_parent(space, rect))
        };
        let lifted = lift(from, bounds);
        let rect = match common == to {
            true => lifted,
            false if lifted.intersects(lift(to, SpaceRect::EVERYTHING)) => SpaceRect::EVERYTHING,
            false => SpaceRect::EMPTY,
        };
        // Seen from outside, scrolled content can be anywhere in its scroller whatever its bounds.
        (to, rect, below_common(from).all(|space| matches!(space, SpatialId::Own(_))))
    }
}
