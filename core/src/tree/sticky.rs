//! How far a sticky box is pushed from its place in the flow.

use glam::Vec2;

use super::{NodeId, Tree};
use crate::Length;
use crate::geometry::{Rect, Sides};
use crate::style::Position;

impl Tree {
    /// How far a sticky box is pushed, in logical pixels. It is zero for any other box.
    pub fn sticky_offset(&self, id: NodeId) -> Vec2 {
        let node = &self.nodes[id];
        let Some(parent_id) = node.layout_box.container.filter(|_| node.layout.position == Position::Sticky)
        else {
            return Vec2::ZERO;
        };
        let parent = &self.nodes[parent_id];

        // Everything is measured from the parent's corner.
        let (mut scroller_id, mut corner) = (parent_id, Vec2::ZERO);
        while let Some(outer) =
            self.nodes[scroller_id].layout_box.container.filter(|_| self.nodes[scroller_id].scroll.is_none())
        {
            corner -= self.nodes[scroller_id].layout_box.offset + self.sticky_offset(scroller_id);
            scroller_id = outer;
        }
        let scroller = &self.nodes[scroller_id];
        let view = scroller.layout_box.content.translated(corner + scroller.scroll_offset());

        let resolve = |length: Length, basis: f32| match length {
            Length::Auto => None,
            Length::Px(pixels) => Some(pixels),
            Length::Percent(percent) => Some(basis * percent / 100.0),
        };
        let (least, range) =
            parent.scroll.as_ref().map(|scroll| (scroll.least(), scroll.range)).unwrap_or_default();
        let margin = node
            .layout
            .margin
            .map(|margin| resolve(margin, parent.layout_box.content.width()).unwrap_or(0.0));
        let room = Rect::new(parent.layout_box.content.min, parent.layout_box.content.max + range)
            .translated(least)
            .inset(margin);
        let own = Rect::from_origin_size(node.layout_box.offset, node.layout_box.size);

        let Sides { top, right, bottom, left } = node.layout.inset;
        let push = |axis: usize, near: Length, far: Length| {
            let [near, far] = [near, far].map(|inset| resolve(inset, view.size()[axis]));
            let back = far.map_or(0.0, |far| {
                (view.max[axis] - far - own.max[axis]).max(room.min[axis] - own.min[axis]).min(0.0)
            });
            let moved = own.translated(Vec2::splat(back));
            back + near.map_or(0.0, |near| {
                (view.min[axis] + near - moved.min[axis]).min(room.max[axis] - moved.max[axis]).max(0.0)
            })
        };
        Vec2::new(push(0, left, right), push(1, top, bottom))
    }
}
