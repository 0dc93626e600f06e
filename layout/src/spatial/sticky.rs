//! How far scrolling pushes a sticky box from its place in the flow.

use tilepane_core::geometry::Rect;
use tilepane_core::glam::Vec2;
use tilepane_core::tree::NodeId;

/// What holds a sticky box, in logical pixels from its parent's corner.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sticky {
    /// The nearest scroller, or else the root.
    pub(crate) scroller: NodeId,
    /// The nearest sticky box between the two.
    pub(crate) outer: Option<Box<Sticky>>,
    /// The scroller's content box, before anything is scrolled or pushed.
    pub(crate) view: Rect,
    /// Where the box may go.
    pub(crate) room: Rect,
    pub(crate) own: Rect,
    /// For each axis, the distances that it keeps from the near and the far edge of the view.
    pub(crate) insets: [[Option<f32>; 2]; 2],
}

impl Sticky {
    /// How far it is pushed while its scroller is at `scrolled`.
    pub(crate) fn offset(&self, scrolled: Vec2) -> Vec2 {
        self.pushes(scrolled).1
    }

    /// How far the sticky boxes around it are pushed in all, and how far it is.
    fn pushes(&self, scrolled: Vec2) -> (Vec2, Vec2) {
        let (further_out, outer) =
            self.outer.as_ref().map(|outer| outer.pushes(scrolled)).unwrap_or_default();
        let (view, room, own) = (self.view.translated(scrolled - further_out - outer), self.room, self.own);
        let push = |axis: usize| {
            let [near, far] = self.insets[axis];
            let back = far.map_or(0.0, |far| {
                (view.max[axis] - far - own.max[axis]).max(room.min[axis] - own.min[axis]).min(0.0)
            });
            let moved = own.translated(Vec2::splat(back));
            back + near.map_or(0.0, |near| {
                (view.min[axis] + near - moved.min[axis]).min(room.max[axis] - moved.max[axis]).max(0.0)
            })
        };
        (further_out + outer, Vec2::new(push(0), push(1)))
    }
}
