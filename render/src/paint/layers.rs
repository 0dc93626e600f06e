//! Keeps what each node drew, in a stack of layers for the window and for each popup.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilepane_core::FrameStats;
use tilepane_core::canvas::CanvasLayerKind;
use tilepane_core::geometry::{Axis, SpaceRect};
use tilepane_core::tree::{Dirty, Node, NodeId, Tree};
use tilepane_layout::{Difference, Entry, HitRegion, PaintOrder, Part, Placement, RankedList, SpatialId};

use super::items::body_and_canvas_layers;
use super::record::paint;
use super::stack::LayerStack;
use crate::commit::display::DisplayItem;
use crate::commit::{HoverCopy, Item, ItemList, LayerKey};

const SCROLLBARS: [Part; 2] = [Part::Scrollbar(Axis::X), Part::Scrollbar(Axis::Y)];

/// The display items of entries that have left their ranks. Those that were only reordered need no painting.
type Displaced = FxHashMap<Entry, Arc<[DisplayItem]>>;

/// The window or a popup.
#[derive(Default)]
struct Root {
    /// The paint order that its drawings are ranked by.
    order: RankedList<HitRegion>,
    stack: LayerStack,
}

#[derive(Default)]
pub(super) struct Layers {
    roots: FxHashMap<NodeId, Root>,
    /// Of each canvas that had any when it was last drawn.
    canvas_layer_counts: FxHashMap<NodeId, u16>,
    /// The hover copy, with the root that it lies on.
    hover: Option<(NodeId, LayerStack)>,
    /// Whether what canvases draw under the pointer is left out.
    is_still: bool,
}

fn root_of(placement: &Placement, node: NodeId) -> Option<NodeId> {
    placement.order().rank(Entry { node, part: Part::Body }).map(|(root, _)| root)
}

fn is_hover_layer(node: &Node, index: u16) -> bool {
    node.drawing()
        .is_some_and(|drawing| drawing.canvas_layers()[usize::from(index)].id.kind == CanvasLayerKind::Hover)
}

impl Layers {
    /// All that `placement` holds, without hover layers.
    pub(super) fn still(tree: &Tree, placement: &Placement) -> Self {
        let mut layers = Self { is_still: true, ..Self::default() };
        placement
            .order()
            .boxes()
            .for_each(|id| layers.draw_node(tree, placement, id, true, &Displaced::default()));
        layers.update(placement, &mut FrameStats::default());
        layers
    }

    /// The layers from back to front, as of the last update.
    pub(super) fn iter(&self, placement: &Placement) -> impl Iterator<Item = &(LayerKey, ItemList)> {
        let with_hover = |id| {
            let hover = self.hover.iter().filter(move |(root, _)| root == id).map(|(_, stack)| stack);
            self.roots.get(id).map(|root| &root.stack).into_iter().chain(hover)
        };
        placement.order().roots().iter().flat_map(with_hover).flat_map(LayerStack::layers)
    }

    /// Catches up with the paint order, and with the nodes that look different, have moved or can reach other places.
    pub(super) fn draw(
        &mut self,
        tree: &Tree,
        placement: &Placement,
        changes: &[(NodeId, Dirty)],
        stats: &mut FrameStats,
    ) {
        let placed = changes.iter().copied().filter(|(id, _)| placement.get(*id).is_some());
        let having = |bits| placed.clone().filter(move |(_, dirty)| dirty.intersects(bits));
        stats.nodes_painted += having(Dirty::PAINT).count();
        for root in having(Dirty::LAYERS).filter_map(|(id, _)| root_of(placement, id)) {
            self.roots.entry(root).and_modify(|root| root.stack.invalidate());
        }
        let mut dirty = having(Dirty::DRAWING).collect();
        let displaced = self.follow_order(placement.order(), &mut dirty);
        dirty.sort_by_key(|(id, dirty)| (*id, !dirty.contains(Dirty::PAINT)));
        dirty.dedup_by_key(|(id, _)| *id);
        for (id, dirty) in dirty {
            self.draw_node(tree, placement, id, dirty.contains(Dirty::PAINT), &displaced);
        }
    }

    /// Empties the ranks that entries have left, and adds the nodes that have new ranks to `dirty`.
    fn follow_order(&mut self, order: &PaintOrder, dirty: &mut Vec<(NodeId, Dirty)>) -> Displaced {
        let mut displaced = Displaced::default();
        self.roots.retain(|_, root| root.order.summary().is_some());
        order.roots().iter().for_each(|&id| _ = self.roots.entry(id).or_default());
        for (&id, Root { order: last, stack }) in &mut self.roots {
            std::mem::replace(last, order.list(id)).compare(last, |difference| {
                let (rank, left, came) = match difference {
                    Difference::Both(rank, old, new) if old.entry != new.entry => {
                        (rank, Some(old), Some(new))
                    }
                    Difference::Removed(rank, old) => (rank, Some(old), None),
                    Difference::Added(rank, new) => (rank, None, Some(new)),
                    Difference::Both(..) | Difference::Shared => return,
                };
                dirty.extend(came.map(|region| (region.entry.node, Dirty::MOVED)));
                let Some(&HitRegion { entry, .. }) = left else { return };
                let followers =
                    (entry.part == Part::Body).then(|| self.canvas_layer_counts.remove(&entry.node));
                let followers = (0..followers.flatten().unwrap_or(0)).map(|index| rank.follower(index));
                let items = followers.chain([rank]).filter_map(|rank| stack.remove(rank));
                displaced.extend(items.map(|item| (item.entry, item.drawing.clone())));
            });
        }
        displaced
    }

    /// Puts a node's drawings at their ranks. It is painted only if it `looks_different`, or had no drawing.
    fn draw_node(
        &mut self,
        tree: &Tree,
        placement: &Placement,
        id: NodeId,
        looks_different: bool,
        displaced: &Displaced,
    ) {
        let (order, body) = (placement.order(), Entry { node: id, part: Part::Body });
        let Some(((root, rank), placed)) = order.rank(body).zip(placement.get(id)) else { return };
        let (node, stack) = (&tree.nodes[id], &mut self.roots.entry(root).or_default().stack);
        let count = node.drawing().map_or(0, |drawing| drawing.canvas_layers().len() as u16);
        let old_count = self.canvas_layer_counts.remove(&id).unwrap_or(0);
        (count..old_count).for_each(|index| _ = stack.remove(rank.follower(index)));
        self.canvas_layer_counts.extend((count > 0).then_some((id, count)));

        for entry in body_and_canvas_layers(id, node).chain(SCROLLBARS.map(|part| Entry { node: id, part })) {
            let Some((_, rank)) = order.rank(entry) else { continue };
            let paints = match entry.part {
                Part::Body => node.may_paint(),
                Part::CanvasLayer(index) => !(self.is_still && is_hover_layer(node, index)),
                Part::Scrollbar(axis) => node.scrollbar(axis).is_some(),
            };
            let drawing = paints.then(|| {
                let in_place =
                    || stack.get(rank).filter(|item| item.entry == entry).map(|item| &item.drawing);
                let kept = if looks_different { None } else { displaced.get(&entry).or_else(in_place) };
                let items = kept
                    .cloned()
                    .unwrap_or_else(|| paint(tree, placement, entry, placed, &node.paint_style.value).into());
                Item::new(placement, (entry, node, placed), items, |_| true)
            });
            match drawing.filter(|(item, _)| !item.claim.is_empty()) {
                Some((item, properties)) => stack.put(rank, item, properties),
                None => _ = stack.remove(rank),
            }
        }
    }

    /// Paints the hover copy again, or takes it away. Returns the number of nodes painted.
    pub(super) fn draw_hover_copy(
        &mut self,
        tree: &Tree,
        placement: &Placement,
        copy: Option<&HoverCopy>,
    ) -> usize {
        let old = self.hover.take();
        let Some((copy, root)) = copy.and_then(|copy| Some((copy, root_of(placement, copy.root)?))) else {
            return 0;
        };
        let (_, stack) =
            self.hover.insert((root, old.map_or_else(LayerStack::for_hover_copy, |(_, stack)| stack)));
        stack.clear();
        copy.paint(tree, placement, stack)
    }

    /// Whether an update has anything to do.
    pub(super) fn has_changes(&self) -> bool {
        self.roots.values().any(|root| root.stack.has_changes())
    }

    /// Sorts what has been drawn into layers.
    pub(super) fn update(&mut self, placement: &Placement, stats: &mut FrameStats) {
        let hover = self.hover.iter_mut().map(|(_, stack)| stack);
        for stack in self.roots.values_mut().map(|root| &mut root.stack).chain(hover) {
            stack.update(|from, rect, to| reach(placement, from, rect, to), stats);
        }
    }
}

/// Everywhere in the space `to` that a rectangle of `from` can be, however either scrolls or moves.
fn reach(placement: &Placement, from: SpatialId, rect: SpaceRect, to: SpatialId) -> SpaceRect {
    let ancestry = |space| std::iter::successors(Some(space), |&space| placement.parent_space(space));
    let common =
        ancestry(from).find(|&space| ancestry(to).any(|other| other == space)).unwrap_or(SpatialId::Window);
    let lift = |space, rect| {
        let below_common = ancestry(space).take_while(|&space| space != common);
        below_common.fold(rect, |rect, space| placement.reach_in_parent(space, rect))
    };
    let lifted = lift(from, rect);
    match common == to {
        true => lifted,
        false if lifted.intersects(lift(to, SpaceRect::EVERYTHING)) => SpaceRect::EVERYTHING,
        false => SpaceRect::EMPTY,
    }
}
