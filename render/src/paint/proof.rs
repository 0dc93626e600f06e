//! A window with its text left out, or drawn as solid blocks.
//!
//! Few pixels of a thin glyph have its full colour. A block's all do, after every opacity, blend and filter, and the
//! same pixels without it show what the text stands on.

use std::collections::BTreeMap;
use std::sync::Arc;

use tilepane_core::Color;
use tilepane_core::canvas::{Body, Label, Mark};
use tilepane_core::geometry::{Rect, Sides};
use tilepane_core::glam::{Affine2, DMat3, Vec2};
use tilepane_core::shape::{Coverage, Geometry, Outline as _, Path};
use tilepane_core::text::GlyphRun;
use tilepane_core::tree::{NodeId, Tree};
use tilepane_layout::{Part, Placement, Rank, SpatialId};

use super::builder::CommitBuilder;
use crate::commit::display::{DisplayItem, Outline, Paint};
use crate::commit::{Commit, Item};

/// A display item's place in its drawing, and a mark's place in that.
type Slot = (usize, usize);

/// Glyphs of one colour: a run of a box's text, or a text of a canvas.
pub struct Lettering {
    /// The box or the canvas.
    pub node: NodeId,
    /// Each with the left end of its baseline.
    pub runs: Vec<(Vec2, Arc<GlyphRun>)>,
    /// The text of a canvas that they are of.
    pub label: Option<Arc<Label>>,
    /// The colour that they were given.
    pub color: Color,
    space: SpatialId,
    to_space: Affine2,
    item: usize,
    slot: Slot,
}

/// Makes commits that differ only in their text and in how far they are scrolled.
pub struct Proof {
    /// Without text.
    bare: Commit,
    /// The items that have text, each with its layer.
    items: Vec<(usize, Rank, Item)>,
    /// The scrollers that have been moved, with their own offsets.
    moved: Vec<(NodeId, Vec2)>,
}

impl Proof {
    /// Paints all that `placement` holds, and lists its text. Scrollbars and selections, which only pass, are left out.
    pub fn new(tree: &Tree, placement: &Placement) -> (Self, Vec<Lettering>) {
        let (mut bare, mut items, mut all) = (CommitBuilder::still(tree, placement), Vec::new(), Vec::new());
        bare.built_offsets.clear();
        for (layer, (key, list)) in bare.layers.iter_mut().enumerate() {
            let mut edits = Vec::new();
            for (rank, item) in list.ranked() {
                let known = all.len();
                find_letterings(item, items.len(), key.properties.space, &mut all);
                if all.len() > known {
                    let item = without_selection(tree, item);
                    edits.push((rank, Some(with_blocks(&item, &BTreeMap::new()))));
                    items.push((layer, rank, item));
                } else if matches!(item.entry.part, Part::Scrollbar(_)) {
                    edits.push((rank, None));
                }
            }
            list.edit(edits);
        }
        (Self { bare, items, moved: Vec::new() }, all)
    }

    /// Puts these scrollers at these offsets, and the others back at their own.
    pub fn scroll(&mut self, offsets: impl Iterator<Item = (NodeId, Vec2)>) {
        let mut swap =
            |(id, offset)| Some((id, std::mem::replace(&mut self.bare.trees.scroll_mut(id)?.offset, offset)));
        self.moved.drain(..).for_each(|own| _ = swap(own));
        self.moved.extend(offsets.filter_map(swap));
        self.bare.resolve();
    }

    /// From the coordinates of a lettering's runs to device pixels. `None` if it is not drawn, as a back face may not be.
    pub fn to_window(&self, lettering: &Lettering) -> Option<DMat3> {
        let state = self.bare.spaces.get(lettering.space);
        (!state.hidden).then(|| state.to_window * DMat3::from(lettering.to_space.as_daffine2()))
    }

    /// The window without text, but for a block in place of each of these letterings.
    pub fn commit<'a>(&self, blocks: impl Iterator<Item = (&'a Lettering, Color)>) -> Commit {
        let mut by_item = BTreeMap::<usize, BTreeMap<Slot, Color>>::new();
        for (lettering, color) in blocks {
            by_item.entry(lettering.item).or_default().insert(lettering.slot, color);
        }
        let mut by_layer = BTreeMap::<usize, Vec<_>>::new();
        for (item, blocks) in by_item {
            let (layer, rank, item) = &self.items[item];
            by_layer.entry(*layer).or_default().push((*rank, Some(with_blocks(item, &blocks))));
        }
        let mut commit = self.bare.clone();
        by_layer.into_iter().for_each(|(layer, edits)| commit.layers[layer].1.edit(edits));
        commit
    }
}

fn find_letterings(drawn: &Item, item: usize, space: SpatialId, found: &mut Vec<Lettering>) {
    let node = drawn.entry.node;
    let placed = |corner: Vec2, scale: f32| {
        Affine2::from_translation(drawn.origin.as_vec2() + corner) * Affine2::from_scale(Vec2::splat(scale))
    };
    for (index, display_item) in drawn.drawing.iter().enumerate() {
        match &display_item.paint {
            Paint::Text(run) => {
                let (runs, to_space) =
                    (vec![(Vec2::ZERO, run.shaped.clone())], placed(run.origin, run.scale));
                found.push(Lettering {
                    node,
                    runs,
                    label: None,
                    color: run.color,
                    space,
                    to_space,
                    item,
                    slot: (index, 0),
                });
            }
            Paint::Marks { marks, scale, color } => {
                found.extend(marks.as_slice().iter().enumerate().filter_map(|(place, mark)| {
                    let Body::Text(label, corner, own) = &mark.body else { return None };
                    Some(Lettering {
                        node,
                        runs: label.runs.clone(),
                        label: Some(label.clone()),
                        color: own.unwrap_or(*color),
                        space,
                        to_space: placed(Vec2::ZERO, *scale)
                            * mark.transform
                            * Affine2::from_translation(*corner),
                        item,
                        slot: (index, place),
                    })
                }));
            }
            _ => {}
        }
    }
}

fn without_selection(tree: &Tree, item: &Item) -> Item {
    let id = item.entry.node;
    let marks =
        tree.nodes[id].text().and_then(|text| text.marks()).filter(|marks| !marks.selection.is_empty());
    let Some(color) =
        marks.map(|marks| marks.selection_color).or(tree.selected_bytes(id).map(|(_, color)| color))
    else {
        return item.clone();
    };
    let mut drawing = item.drawing.to_vec();
    for display_item in &mut drawing {
        if let Paint::Box { fill, .. } = &mut display_item.paint
            && *fill == color
        {
            *fill = Color::TRANSPARENT;
        }
    }
    Item { drawing: drawing.into(), ..item.clone() }
}

/// The item with these of its texts as blocks, and without the others.
fn with_blocks(item: &Item, blocks: &BTreeMap<Slot, Color>) -> Arc<Item> {
    let drawing = item.drawing.iter().enumerate().filter_map(|(index, old)| {
        let paint = match &old.paint {
            Paint::Text(_) => Paint::Box {
                fill: *blocks.get(&(index, 0))?,
                outline: Outline::from(old.ink),
                border: Sides::default(),
                border_colors: Sides::default(),
            },
            Paint::Marks { marks, scale, color } => {
                let kept = marks.as_slice().iter().enumerate().filter_map(|(place, mark)| match &mark.body {
                    Body::Text(label, corner, _) => blocks
                        .get(&(index, place))
                        .map(|&color| block(mark, label.ink.translated(*corner), color)),
                    _ => Some(mark.clone()),
                });
                Paint::Marks { marks: kept.collect(), scale: *scale, color: *color }
            }
            other => other.clone(),
        };
        Some(DisplayItem { paint, ..*old })
    });
    Arc::new(Item { drawing: drawing.collect(), ..item.clone() })
}

fn block(text: &Mark, ink: Rect, color: Color) -> Mark {
    let mut path = Path::new();
    ink.inflated(1.0).trace(&mut path);
    let coats = [Some((Geometry::new(&path, Coverage::default()), color.into())), None];
    Mark { body: Body::Path { coats, offset: Vec2::ZERO, crisp: false }, shadow: None, ..text.clone() }
}
