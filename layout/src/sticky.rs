//! Reads what holds a sticky box from the tree.

use tilepane_core::geometry::{Rect, Sides};
use tilepane_core::glam::Vec2;
use tilepane_core::style::Position;
use tilepane_core::tree::{NodeId, Tree};

use crate::spatial::Sticky;

/// How far a sticky box is pushed, in logical pixels. It is zero for any other box.
pub fn sticky_offset(tree: &Tree, id: NodeId) -> Vec2 {
    constraint(tree, id).map_or(Vec2::ZERO, |sticky| {
        sticky.offset(tree.nodes[sticky.scroller].scroll.as_ref().map_or(Vec2::ZERO, |scroll| scroll.offset))
    })
}

pub(crate) fn constraint(tree: &Tree, id: NodeId) -> Option<Sticky> {
    let node = &tree.nodes[id];
    let parent_id = node.layout_box.container.filter(|_| node.layout.position == Position::Sticky)?;
    let parent = &tree.nodes[parent_id];

    let (mut scroller, mut corner, mut outer) = (parent_id, Vec2::ZERO, None);
    while let Some(next) =
        tree.nodes[scroller].layout_box.container.filter(|_| tree.nodes[scroller].scroll.is_none())
    {
        corner -= tree.nodes[scroller].layout_box.offset;
        outer = outer.or_else(|| constraint(tree, scroller).map(Box::new));
        scroller = next;
    }
    let view = tree.nodes[scroller].layout_box.content;
    let (least, range) =
        parent.scroll.as_ref().map(|scroll| (scroll.least(), scroll.range)).unwrap_or_default();
    let content = parent.layout_box.content;
    let margin = node.layout.margin.map(|margin| margin.resolve(content.width()).unwrap_or(0.0));
    let Sides { top, right, bottom, left } = node.layout.inset;
    Some(Sticky {
        scroller,
        outer,
        view: view.translated(corner),
        room: Rect::new(content.min, content.max + range).translated(least).inset(margin),
        own: Rect::from_origin_size(node.layout_box.offset, node.layout_box.size),
        insets: [
            [left, right].map(|inset| inset.resolve(view.width())),
            [top, bottom].map(|inset| inset.resolve(view.height())),
        ],
    })
}
