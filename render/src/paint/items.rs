//! Drawings at their places, and what decides which of them can share a layer.

use std::sync::Arc;

use tilepane_core::canvas::CanvasLayerKind;
use tilepane_core::geometry::{Sides, SpaceRect};
use tilepane_core::glam::IVec2;
use tilepane_core::tree::{Node, NodeId};
use tilepane_layout::{Entry, Part, Placed, Placement};

use crate::commit::display::{DisplayItem, Paint};
use crate::commit::{Item, Properties, largest};

impl Item {
    /// Places a drawing. The clips in its own space that `can_bake` accepts are rastered with it.
    pub(super) fn new(
        placement: &Placement,
        (entry, node, placed): (Entry, &Node, &Placed),
        drawing: Arc<[DisplayItem]>,
        can_bake: impl Fn(NodeId) -> bool,
    ) -> (Self, Properties) {
        let space = entry.space(placed.space);
        let is_body = space == placed.space;
        let origin = if is_body { placed.rect.min } else { IVec2::ZERO };
        let own_box = if is_body { SpaceRect::from_size(placed.rect.size()) } else { SpaceRect::EMPTY };
        let ink = drawing.iter().map(|item| item.ink).fold(SpaceRect::EMPTY, SpaceRect::union);
        let mut claim = ink.union(own_box).translated(origin);
        let (mut corners, mut clip) = (Vec::new(), None);
        for (id, clip_space, shape) in placement.clips(if is_body { placed.clip } else { Some(entry.node) }) {
            if clip_space != space || !can_bake(id) {
                clip = Some(id);
                break;
            }
            claim = claim.intersection(shape.rect);
            if shape.corners_touch(claim) {
                corners.push(shape);
            }
        }
        let canvas_layer = match (entry.part, node.drawing()) {
            (Part::CanvasLayer(index), Some(drawing)) => {
                Some((entry.node, drawing.canvas_layers()[usize::from(index)].id))
            }
            _ => None,
        };
        let viewport = (entry.part == Part::Body && node.content.is_external()).then_some(entry.node);
        let is_tight = canvas_layer.is_some_and(|(_, id)| !matches!(id.kind, CanvasLayerKind::Shapes(_)));
        let bounds = if is_tight { ink.translated(origin).intersection(claim) } else { claim };
        let opaque = drawing.iter().map(|item| match item.paint {
            Paint::Box { outline, fill, .. }
                if fill.a == u8::MAX
                    && item.corners.is_none()
                    && corners.is_empty()
                    && placed.fade.is_none() =>
            {
                let ends = outline.corner_reach().y;
                outline
                    .rect
                    .inset(Sides { top: ends, bottom: ends, ..Sides::default() })
                    .intersection(item.ink)
            }
            _ => SpaceRect::EMPTY,
        });
        let opaque = largest(opaque).translated(origin).intersection(bounds);
        (
            Self {
                entry,
                origin,
                drawing,
                bounds,
                claim,
                corners: corners.into(),
                fade: placed.fade,
                opaque,
            },
            Properties { space, clip, effect: placed.effect, canvas_layer, viewport },
        )
    }
}

/// A node's body, and the canvas layers that follow it if it is a canvas.
pub(super) fn body_and_canvas_layers(id: NodeId, node: &Node) -> impl Iterator<Item = Entry> + use<> {
    let canvas_layers = 0..node.drawing().map_or(0, |drawing| drawing.canvas_layers().len() as u16);
    [Part::Body]
        .into_iter()
        .chain(canvas_layers.map(Part::CanvasLayer))
        .map(move |part| Entry { node: id, part })
}
