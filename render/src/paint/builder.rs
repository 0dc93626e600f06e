use rustc_hash::FxHashMap;
use tilepane_core::FrameStats;
use tilepane_core::canvas::CanvasLayerKind;
use tilepane_core::geometry::Axis;
use tilepane_core::tree::{Dirty, NodeId, Tree};
use tilepane_layout::{Entry, Part, Placement};
use tracing::debug_span;

use super::items::body_and_canvas_layers;
use super::layering::{Assigned, Layering, Slot};
use super::record::paint;
use crate::commit::{Commit, HoverCopy, Item, ItemList, LayerKey, Properties};

const PARTS: [Part; 3] = [Part::Body, Part::Scrollbar(Axis::X), Part::Scrollbar(Axis::Y)];

/// What was last painted for one entry of the paint order.
struct Record {
    item: Item,
    properties: Properties,
    slot: Option<Slot>,
}

struct LayerContent {
    key: LayerKey,
    items: ItemList,
    is_obstacle: bool,
}

/// Keeps each node's drawing and each layer's items from one frame to the next.
#[derive(Default)]
pub struct SceneBuilder {
    /// Boxed, because a map keeps many places empty.
    records: FxHashMap<Entry, Box<Record>>,
    layers: Vec<LayerContent>,
    hover_layers: Vec<LayerContent>,
    hover_root: Option<NodeId>,
    needs_layering: bool,
}

impl SceneBuilder {
    /// Drops what is kept for nodes that died.
    pub fn forget(&mut self, removed: &[NodeId]) {
        for &node in removed {
            PARTS.into_iter().for_each(|part| _ = self.records.remove(&Entry { node, part }));
            self.forget_canvas_layers(node, 0);
        }
    }

    /// Drops the records of a node's canvas layers from `first` on, and says whether there were any.
    fn forget_canvas_layers(&mut self, node: NodeId, first: u16) -> bool {
        (first..)
            .map_while(|index| self.records.remove(&Entry { node, part: Part::CanvasLayer(index) }))
            .count()
            > 0
    }

    /// Paints what changed and commits it, unless that would be the last commit again. `changes` is what the tree had queued for this pass.
    pub fn commit(
        &mut self,
        tree: &Tree,
        placement: &Placement,
        changes: &[(NodeId, Dirty)],
        stats: &mut FrameStats,
    ) -> Option<Commit> {
        let hover_copy = HoverCopy::find(tree, placement);
        let has_new_hover_copy =
            std::mem::replace(&mut self.hover_root, hover_copy.as_ref().map(|hover_copy| hover_copy.root))
                != self.hover_root;
        let changed = debug_span!("paint").in_scope(|| self.repaint(tree, placement, changes, stats));
        let any = |bit| changes.iter().any(|(_, dirty)| dirty.contains(bit));
        let relayer = std::mem::take(&mut self.needs_layering) || any(Dirty::LAYERS);
        if !(any(Dirty::COMPOSITING) || relayer || has_new_hover_copy || !changed.is_empty()) {
            return None;
        }
        if relayer {
            let (items, overlap_tests) = self.assign_layers(tree, placement);
            stats.items_layered += items;
            stats.overlap_tests += overlap_tests;
        } else {
            changed.into_iter().for_each(|entry| self.patch_layer(entry));
        }
        let (hover_layers, painted) =
            hover_copy.as_ref().map(|hover_copy| hover_copy.paint(tree, placement)).unwrap_or_default();
        stats.nodes_painted += painted;
        replace_layers(&mut self.hover_layers, hover_layers);
        Some(self.gather(tree, placement, hover_copy))
    }

    /// A commit of all that `placement` holds, without hover layers.
    pub fn still(tree: &Tree, placement: &Placement) -> Commit {
        let records = in_paint_order(tree, placement)
            .filter_map(|entry| Some((entry, Box::new(record(tree, placement, entry, None)?))))
            .filter(|(_, record)| {
                record.properties.canvas_layer.is_none_or(|(_, id)| id.kind != CanvasLayerKind::Hover)
            });
        let mut builder = Self { records: records.collect(), ..Self::default() };
        builder.assign_layers(tree, placement);
        builder.gather(tree, placement, None)
    }

    /// Updates the records of the queued nodes, and returns their entries.
    fn repaint(
        &mut self,
        tree: &Tree,
        placement: &Placement,
        changes: &[(NodeId, Dirty)],
        stats: &mut FrameStats,
    ) -> Vec<Entry> {
        let mut changed = Vec::new();
        for &(node, dirty) in changes.iter().filter(|(_, dirty)| dirty.intersects(Dirty::DRAWING)) {
            stats.nodes_painted += usize::from(dirty.contains(Dirty::PAINT));
            let canvas_layers =
                tree.nodes[node].drawing().map_or(0, |drawing| drawing.canvas_layers().len() as u16);
            self.needs_layering |= self.forget_canvas_layers(node, canvas_layers);
            for entry in PARTS
                .into_iter()
                .chain((0..canvas_layers).map(Part::CanvasLayer))
                .map(|part| Entry { node, part })
            {
                let old = self.records.remove(&entry);
                let unchanged = old.as_deref().filter(|_| !dirty.contains(Dirty::PAINT));
                let Some(mut new) = record(tree, placement, entry, unchanged) else {
                    self.needs_layering |= old.is_some();
                    continue;
                };
                new.slot = old.filter(|old| self.stays_in_layer(old, &new)).and_then(|old| old.slot);
                self.needs_layering |= new.slot.is_none();
                self.records.insert(entry, Box::new(new));
                changed.push(entry);
            }
        }
        changed
    }

    /// Whether assigning all layers again would give the same result after this change.
    fn stays_in_layer(&self, old: &Record, new: &Record) -> bool {
        (old.properties, old.item.fade.map(|fade| fade.0))
            == (new.properties, new.item.fade.map(|fade| fade.0))
            && old.slot.is_some_and(|slot| {
                old.item.claim == new.item.claim || !(slot.by_bounds || self.layers[slot.layer].is_obstacle)
            })
    }

    fn patch_layer(&mut self, entry: Entry) {
        if let Some(Record { item, slot: Some(slot), .. }) = self.records.get(&entry).map(Box::as_ref) {
            self.layers[slot.layer].items.replace(slot.index, item.clone());
        }
    }

    /// Returns the number of items, and of tests for overlap.
    fn assign_layers(&mut self, tree: &Tree, placement: &Placement) -> (usize, usize) {
        let _span = debug_span!("layer").entered();
        let mut layering = Layering::new(placement, false);
        let mut entries: Vec<(Entry, &Record)> = Vec::with_capacity(self.records.len());
        entries.extend(
            in_paint_order(tree, placement).filter_map(|entry| Some((entry, &**self.records.get(&entry)?))),
        );
        let mut slots = Vec::with_capacity(entries.len());
        // Items that fade as one inside their tiles have to stay together.
        for run in entries.chunk_by(|(_, a), (_, b)| {
            a.item.fade.is_some() && (a.item.fade, a.properties) == (b.item.fade, b.properties)
        }) {
            let first = layering.add(run.iter().map(|(_, record)| &record.item), run[0].1.properties);
            slots.extend(
                run.iter().zip(first.index..).map(|((entry, _), index)| (*entry, Slot { index, ..first })),
            );
        }
        let count = slots.len();
        for (entry, slot) in slots {
            self.records.entry(entry).and_modify(|record| record.slot = Some(slot));
        }
        replace_layers(&mut self.layers, layering.layers);
        (count, layering.overlap_tests)
    }

    fn gather(&self, tree: &Tree, placement: &Placement, hover_copy: Option<HoverCopy>) -> Commit {
        let _span = debug_span!("commit").entered();
        let mut contents: Vec<&LayerContent> = self.layers.iter().collect();
        if let Some(hover_copy) = hover_copy {
            // Layers are in the order of their popups, with the window's first.
            let rank = |id: Option<NodeId>| {
                let popup = tree.ancestry(id?).find(|&id| tree.nodes[id].anchor().is_some())?;
                tree.popups().iter().position(|&id| id == popup)
            };
            let own_rank = rank(Some(hover_copy.root));
            let above =
                contents.partition_point(|layer| rank(layer.key.properties.space.owner()) <= own_rank);
            contents.splice(above..above, &self.hover_layers);
        }
        let (trees, spaces) = placement.trees();
        let layers = contents.into_iter().map(|layer| (layer.key, layer.items.clone())).collect();
        Commit { time: tree.now(), trees: trees.clone(), spaces: spaces.clone(), layers, hover_copy }
    }
}

/// The paint order, with the canvas layers of each canvas after its body.
fn in_paint_order(tree: &Tree, placement: &Placement) -> impl Iterator<Item = Entry> {
    placement.order().iter().flat_map(|&entry| {
        let body =
            (entry.part == Part::Body).then(|| body_and_canvas_layers(entry.node, &tree.nodes[entry.node]));
        let other = body.is_none().then_some(entry);
        body.into_iter().flatten().chain(other)
    })
}

/// The record for one entry, with the drawing of `unchanged` if there is one. `None` if it shows nothing.
fn record(tree: &Tree, placement: &Placement, entry: Entry, unchanged: Option<&Record>) -> Option<Record> {
    let node = &tree.nodes[entry.node];
    let paints = match entry.part {
        Part::Body => node.is_box() && node.may_paint() && !node.is_shape(),
        Part::CanvasLayer(_) => true,
        Part::Scrollbar(axis) => node.scrollbar(axis).is_some(),
    };
    let placed = placement.get(entry.node).filter(|_| paints)?;
    let repaint = || paint(tree, entry, placed, &node.paint_style.value).into();
    let drawing = unchanged.map_or_else(repaint, |record| record.item.drawing.clone());
    let (item, properties) = Item::new(placement, (entry, node, placed), drawing, |_| true);
    (!item.claim.is_empty()).then_some(Record { item, properties, slot: None })
}

fn replace_layers(layers: &mut Vec<LayerContent>, assigned: Vec<Assigned>) {
    let content = |Assigned { key, items, is_obstacle, .. }| LayerContent {
        key,
        items: ItemList::new(items),
        is_obstacle,
    };
    *layers = assigned.into_iter().map(content).collect();
}
