//! Drawings at their places, and what decides which of them can share a layer.

use std::sync::Arc;

use tilepane_core::canvas::{SheetId, SheetKind};
use tilepane_core::geometry::{Sides, SpaceRect};
use tilepane_core::glam::IVec2;
use tilepane_core::tree::{Node, NodeId};
use tilepane_layout::{Entry, Part, Placed, Placement, Space};

use super::display::{DisplayItem, Outline, Paint};

/// What drawings must have in common to share a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Properties {
    pub(super) space: Space,
    /// The first clip that is applied when compositing, because it does not move with the space.
    pub(super) clip: Option<NodeId>,
    pub(super) effect: Option<NodeId>,
    /// The sheet of a canvas, which shares its layer with nothing.
    pub(super) sheet: Option<(NodeId, SheetId)>,
    /// The viewport or video, which likewise shares its layer with nothing.
    pub(super) viewport: Option<NodeId>,
}

/// A drawing at its place in a space.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub(super) entry: Entry,
    pub(crate) origin: IVec2,
    pub(crate) drawing: Arc<[DisplayItem]>,
    /// Its box and ink, cut by the clips that are rastered with it. Taking in the box keeps this the
    /// same while a label's text or a button's state changes.
    pub(crate) bounds: SpaceRect,
    /// The bounds that other layers keep clear of. A sheet claims all of its canvas, so that what comes and
    /// goes in it moves nothing to another layer.
    pub(super) claim: SpaceRect,
    /// Those of the clips whose corners cut it.
    pub(crate) corners: Vec<Outline>,
    /// The node that fades it, together with its neighbours, inside the tile, and by how much.
    pub(crate) fade: Option<(NodeId, f32)>,
    /// Pixels that it certainly hides.
    pub(crate) opaque: SpaceRect,
}

impl Item {
    /// Places a drawing. The clips in its own space that `can_bake` accepts are rastered with it.
    pub(super) fn new(
        placement: &Placement,
        (entry, node, placed): (Entry, &Node, &Placed),
        drawing: Arc<[DisplayItem]>,
        can_bake: impl Fn(NodeId) -> bool,
    ) -> (Self, Properties) {
        let space = entry.space(placed);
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
        let sheet = match (entry.part, node.drawing()) {
            (Part::Sheet(index), Some(drawing)) => {
                Some((entry.node, drawing.sheets()[usize::from(index)].id))
            }
            _ => None,
        };
        let viewport = (entry.part == Part::Body && node.content.is_external()).then_some(entry.node);
        let is_tight = sheet.is_some_and(|(_, id)| !matches!(id.kind, SheetKind::Shapes(_)));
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
            Self { entry, origin, drawing, bounds, claim, corners, fade: placed.fade, opaque },
            Properties { space, clip, effect: placed.effect, sheet, viewport },
        )
    }

    /// The pixels of the space that one of its display items can touch.
    pub(crate) fn visible(&self, ink: SpaceRect) -> SpaceRect {
        ink.translated(self.origin).intersection(self.bounds)
    }
}

pub(super) fn largest(rects: impl Iterator<Item = SpaceRect>) -> SpaceRect {
    rects.max_by_key(|rect| rect.area()).unwrap_or_default()
}

/// A node's body, and the sheets that follow it if it is a canvas.
pub(super) fn body_and_sheets(id: NodeId, node: &Node) -> impl Iterator<Item = Entry> + use<> {
    let sheets = 0..node.drawing().map_or(0, |drawing| drawing.sheets().len() as u16);
    [Part::Body].into_iter().chain(sheets.map(Part::Sheet)).map(move |part| Entry { node: id, part })
}
