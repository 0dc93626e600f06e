//! What a canvas keeps from one run to the next: its marks cut into canvas layers, and the nodes that stand for them.

use std::cell::OnceCell;
use std::time::Duration;

use super::id::NodeId;
use crate::Color;
use crate::canvas::{Body, BoxIndex, Cache, CanvasLayer, CanvasLayerId, CanvasLayerKind, Mark, Marks};

/// A bulk mark with this many items gets a canvas layer, so that nothing else can make it draw again.
const HEAVY_BULK: usize = 2000;
const MOST_BULK_LAYERS: usize = 16;
/// Levels after so many share the canvas layer below them, unless a clear colour or a trail sets them apart.
const MOST_LEVEL_LAYERS: usize = 64;

/// A mark with its place among the others, and its part in input.
#[derive(PartialEq)]
pub(crate) struct Declared {
    pub(crate) mark: Mark,
    pub(crate) level: Option<u32>,
    /// Its `z_index`, or that of the outermost closed group that it is in.
    pub(crate) rank: i32,
    pub(crate) key: Option<u64>,
    /// The node that hears of the pointer on it.
    pub(crate) owner: Option<NodeId>,
    pub(crate) margin: f32,
}

/// What one run declares.
#[derive(Default)]
pub(crate) struct Draft {
    pub(crate) marks: Vec<Declared>,
    /// Each level's number, clear colour and trail, from the lowest up.
    pub(crate) levels: Vec<(u32, Color, Duration)>,
    /// The highlights, and for each the node that turns it on, unless it is always on.
    pub(crate) mirrors: Vec<Mark>,
    pub(crate) triggers: Vec<Option<NodeId>>,
    /// What is drawn above the highlights.
    pub(crate) overlay: Vec<Declared>,
    /// Each after the one that it is in.
    pub(crate) nodes: Vec<NodeId>,
    pub(crate) wants_hover_canvas_layer: bool,
}

impl Draft {
    fn all_but_marks(&self) -> impl PartialEq {
        let Self { marks: _, levels, mirrors, triggers, overlay, nodes, wants_hover_canvas_layer } = self;
        (levels, mirrors, triggers, overlay, nodes, wants_hover_canvas_layer)
    }

    fn clear(&mut self) {
        self.marks.clear();
        self.levels.clear();
        self.mirrors.clear();
        self.triggers.clear();
        self.overlay.clear();
        self.nodes.clear();
    }
}

/// The shapes of a canvas.
#[derive(Default)]
pub struct Drawing {
    base: Marks,
    canvas_layers: Vec<CanvasLayer>,
    pub(crate) declared: Draft,
    /// Memory for the next run.
    spare: Draft,
    /// Of the marks that have an owner.
    pub(crate) index: OnceCell<BoxIndex>,
    pub(crate) cache: Cache,
    pub(crate) declared_in: Option<NodeId>,
}

impl Drawing {
    /// The marks that are painted with the canvas's box.
    pub fn base(&self) -> &Marks {
        &self.base
    }

    /// What lies above those, from back to front.
    pub fn canvas_layers(&self) -> &[CanvasLayer] {
        &self.canvas_layers
    }

    /// The nodes that stand for its shapes, each after the one that it is in.
    pub fn nodes(&self) -> &[NodeId] {
        &self.declared.nodes
    }

    pub(crate) fn has_trails(&self) -> bool {
        self.canvas_layers.iter().any(CanvasLayer::has_trails)
    }

    pub(crate) fn drop_faded_trails(&mut self, now: Duration) {
        self.canvas_layers.iter_mut().for_each(|canvas_layer| canvas_layer.drop_faded_trails(now));
    }

    pub(crate) fn begin(&mut self) -> Draft {
        // The hover canvas layer stays once it has been wanted, since adding a layer can move others.
        Draft {
            wants_hover_canvas_layer: self.declared.wants_hover_canvas_layer,
            ..std::mem::take(&mut self.spare)
        }
    }

    /// Takes in what a run declared, and says whether that is news.
    pub(crate) fn finish(&mut self, mut draft: Draft, now: Duration) -> bool {
        for marks in [&mut draft.marks, &mut draft.overlay] {
            if !marks.is_sorted_by_key(|declared| (declared.level, declared.rank)) {
                marks.sort_by_key(|declared| (declared.level, declared.rank));
            }
        }
        let has_new_marks = draft.marks != self.declared.marks;
        if has_new_marks {
            self.index.take();
        }
        let is_new = has_new_marks || draft.all_but_marks() != self.declared.all_but_marks();
        if is_new {
            std::mem::swap(&mut draft, &mut self.declared);
            self.cut_into_canvas_layers(now);
        }
        draft.clear();
        self.spare = draft;
        self.cache.sweep();
        is_new
    }

    fn cut_into_canvas_layers(&mut self, now: Duration) {
        let (mut old, mut rest) = (std::mem::take(&mut self.canvas_layers), &self.declared.marks[..]);
        let mut add = |mut id: CanvasLayerId, (clear, trail), marks: &[Declared]| {
            // Bulks in different groups may have the same key.
            while let CanvasLayerKind::Bulk(key) = id.kind
                && self.canvas_layers.iter().any(|canvas_layer| canvas_layer.id == id)
            {
                id.kind = CanvasLayerKind::Bulk(key.wrapping_add(1));
            }
            let found = old.iter().position(|canvas_layer| canvas_layer.id == id);
            let mut canvas_layer = found.map_or_else(|| CanvasLayer::new(id), |index| old.remove(index));
            (canvas_layer.clear, canvas_layer.trail) = (clear, trail);
            canvas_layer.set_marks(marks.iter().map(|declared| &declared.mark), now);
            self.canvas_layers.push(canvas_layer);
        };
        let (own, shared) = self.declared.levels.split_at(self.declared.levels.len().min(MOST_LEVEL_LAYERS));
        let shared =
            shared.chunk_by(|below, above| below.2.is_zero() && above.2.is_zero() && !above.1.is_visible());
        let levels = own.chunks(1).chain(shared).map(|run| {
            let ((lowest, clear, trail), (highest, ..)) = (run[0], run[run.len() - 1]);
            (Some(lowest), Some(highest), (clear, trail))
        });
        let mut bulk_canvas_layers = 0;
        for (level, highest, settings) in [(None, None, Default::default())].into_iter().chain(levels) {
            let mut marks;
            (marks, rest) = rest.split_at(rest.partition_point(|declared| declared.level <= highest));
            for part in 0.. {
                let may_split = settings.1.is_zero() && bulk_canvas_layers < MOST_BULK_LAYERS;
                let end = marks.iter().position(|declared| may_split && is_heavy(&declared.mark));
                let (shapes, after) = marks.split_at(end.unwrap_or(marks.len()));
                let id = CanvasLayerId { level, kind: CanvasLayerKind::Shapes(part) };
                match (level, part) {
                    (None, 0)
                        if self.base.as_slice().iter().eq(shapes.iter().map(|declared| &declared.mark)) => {}
                    (None, 0) => self.base = shapes.iter().map(|declared| declared.mark.clone()).collect(),
                    (_, 0) => add(id, settings, shapes),
                    _ if shapes.is_empty() => {}
                    _ => add(id, Default::default(), shapes),
                }
                let Some((bulk, after)) = after.split_first() else { break };
                let kind = CanvasLayerKind::Bulk(bulk.key.unwrap_or(part.into()));
                add(CanvasLayerId { level, kind }, Default::default(), std::slice::from_ref(bulk));
                (marks, bulk_canvas_layers) = (after, bulk_canvas_layers + 1);
            }
        }
        if self.declared.wants_hover_canvas_layer {
            add(CanvasLayerId::HOVER, Default::default(), &[]);
        }
    }
}

/// A surface cannot be added to from one frame to the next, so a mark that needs one stays with the other shapes.
fn is_heavy(mark: &Mark) -> bool {
    matches!(&mark.body, Body::Bulk(bulk) if bulk.items.len() >= HEAVY_BULK)
        && mark.group.is_none()
        && mark.shadow.is_none()
}
