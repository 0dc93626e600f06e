//! The scroll offsets at which a point comes into view.

use tilepane_core::geometry::Rect;
use tilepane_core::glam::Vec2;
use tilepane_core::tree::NodeId;

use super::subject::Subject;

/// The middle part of a viewport that things are brought into, clear of most sticky headers and fading edges.
const MIDDLE: f32 = 0.6;
const VERY_MIDDLE: f32 = 0.2;

/// The scrollers that are moved, with their offsets in whole logical pixels.
pub(super) type Offsets = Vec<(NodeId, [i32; 2])>;

struct Scroller {
    node: NodeId,
    /// In the window.
    view: Rect,
    /// Pixels of the window to one of its own.
    zoom: Vec2,
    offset: Vec2,
    limits: Rect,
}

/// The scrollers around a box, from the inside out.
pub(super) struct Scrollers(Vec<Scroller>);

impl Scrollers {
    pub(super) fn around(subject: &Subject, id: NodeId) -> Self {
        let scroller = |node: NodeId| {
            let scroll =
                subject.placement.trees().0.scroll(node).filter(|it| it.range.max_element() > 0.0)?;
            let view = Some(subject.viewport(node)).filter(|view| !view.is_empty())?;
            let zoom = view.size() / subject.tree.nodes[node].viewport().size();
            let limits = Rect::from_origin_size(scroll.least(), scroll.range);
            Some(Scroller { node, view, zoom, offset: scroll.offset, limits })
        };
        Self(subject.clips(id).filter_map(scroller).collect())
    }

    /// The offsets that show a point of the window. They go by whole pages, so that many points share them. A scroller
    /// that shows it already stays, unless it is wanted `in_middle`.
    pub(super) fn showing(&self, mut point: Vec2, in_middle: bool) -> Offsets {
        let mut offsets = Offsets::new();
        for &Scroller { node, view, zoom, offset, limits } in &self.0 {
            if in_middle || !view.contains(point) {
                let page = view.size() * if in_middle { VERY_MIDDLE } else { MIDDLE };
                let wanted = offset + ((point - view.center()) / page).round() * page / zoom;
                let wanted = wanted.max(limits.min).min(limits.max).round();
                point -= (wanted - offset) * zoom;
                offsets.push((node, wanted.as_ivec2().to_array()));
            }
        }
        offsets
    }
}
