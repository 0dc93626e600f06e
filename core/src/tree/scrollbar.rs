use super::{Dirty, NodeId, Tree};
use crate::geometry::Axis;

impl Tree {
    pub(crate) fn set_scrollbar_top(&mut self, id: NodeId, top: f32) {
        let top = top.max(0.0);
        if self.nodes[id].scroll.as_ref().map_or(0.0, |scroll| scroll.bar_top) != top {
            self.nodes[id].scroll.get_or_insert_default().bar_top = top;
            self.mark(id, Dirty::SPACE | Dirty::HIT | Dirty::PAINT);
        }
    }

    pub(crate) fn set_active_bar(&mut self, id: NodeId, bar: Option<Axis>) {
        if let Some(scroll) = self.nodes.get_mut(id).and_then(|node| node.scroll.as_mut()) {
            scroll.active_bar = bar;
            self.mark(id, Dirty::PAINT);
        }
    }
}
