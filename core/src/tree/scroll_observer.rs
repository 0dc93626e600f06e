//! Code that is told where a scroller has come to rest in each frame, without a run of the view.

use std::hash::Hash;
use std::rc::Rc;

use glam::Vec2;

use super::{Dirty, Identity, Node, NodeId, Tree};
use crate::geometry::Rect;
use crate::style::Position;
use crate::view::hash_key;

pub(crate) type ScrollObserver = Rc<dyn Fn(&mut ObservedScroller)>;

/// Where a scroller is, in logical pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScrollMetrics {
    /// How far the content is moved up and left. It is negative along an axis that starts at the far side.
    pub offset: Vec2,
    /// The offset at the other end from the start, which is zero.
    pub end: Vec2,
    /// The part of the box that the content shows in, from its corner.
    pub viewport: Rect,
    /// Whether the content is on its way.
    pub is_gliding: bool,
    /// Whether it [sticks to its end](crate::Ui::set_sticks_to_end), and is there or on its way there.
    pub follows_end: bool,
}

impl ScrollMetrics {
    /// A scroller within this many logical pixels of an end is there, and is not moved.
    pub const END_SLACK: f32 = super::node::END_SLACK;
}

/// A box in a scroller.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScrolledBox {
    /// From the scroller's corner, before scrolling. `None` if it is absolute or fixed.
    pub bounds: Option<Rect>,
    /// Whether it is sticky.
    pub is_sticky: bool,
    /// A hash of its key, if it has one, which is the same in every run of the program.
    pub key_id: Option<u64>,
}

/// What an [observer](crate::Ui::observe_scroll) can learn of its scroller, and ask of it.
pub struct ObservedScroller<'a> {
    tree: &'a Tree,
    id: NodeId,
    destination: Option<Vec2>,
    wants_run: bool,
}

impl Node {
    pub(crate) fn scroll_metrics(&self) -> ScrollMetrics {
        let viewport = self.viewport();
        self.scroll.as_ref().map_or(ScrollMetrics { viewport, ..ScrollMetrics::default() }, |scroll| {
            ScrollMetrics {
                offset: scroll.offset,
                end: scroll.end(),
                viewport,
                is_gliding: scroll.is_gliding(),
                follows_end: scroll.follows_end,
            }
        })
    }

    fn key_id(&self) -> Option<u64> {
        if let Identity::Key(key, _) = self.identity { Some(key) } else { None }
    }
}

impl ObservedScroller<'_> {
    /// Where it is.
    pub fn metrics(&self) -> ScrollMetrics {
        self.tree.nodes[self.id].scroll_metrics()
    }

    /// Its content box, from its corner.
    pub fn content_box(&self) -> Rect {
        self.tree.nodes[self.id].layout_box.content
    }

    /// The boxes directly in it, in order, less those that are hidden or on their way out.
    pub fn children(&self) -> Vec<ScrolledBox> {
        let (nodes, mut children) = (&self.tree.nodes, Vec::new());
        self.tree.child_boxes(self.id, &mut children);
        let describe = |id: NodeId| ScrolledBox {
            bounds: self.tree.bounds_in_parent(id).filter(|_| !nodes[id].layout.is_out_of_flow()),
            is_sticky: nodes[id].layout.position == Position::Sticky,
            key_id: self.tree.ancestry(id).take_while(|&id| id != self.id).find_map(|id| nodes[id].key_id()),
        };
        children.into_iter().filter(|&id| !nodes[id].leaving).map(describe).collect()
    }

    /// The bounds of the first box that has this key, at any depth, from the scroller's corner and before scrolling.
    pub fn bounds_of_key(&self, key: impl Hash) -> Option<Rect> {
        let (tree, key) = (self.tree, Some(hash_key(key)));
        let is_shown = |id: &NodeId| !tree.nodes[*id].is_hidden() && tree.is_present(*id);
        let mut keyed = tree.subtree(self.id).skip(1).filter(|&id| tree.nodes[id].key_id() == key);
        let found = tree.subtree(keyed.find(is_shown)?).find(|&id| tree.nodes[id].is_box())?;
        let way = tree.containers(found).take_while(|&id| id != self.id);
        let corner = way.map(|id| tree.nodes[id].layout_box.offset).sum();
        Some(Rect::from_origin_size(corner, tree.nodes[found].layout_box.size))
    }

    /// Scrolls to an offset, as far as it goes, before anything is shown. If that moves it, it is observed again.
    pub fn scroll_to(&mut self, offset: Vec2) {
        self.destination = Some(offset).filter(|offset| !offset.is_nan());
    }

    /// Runs the view again before anything is shown.
    pub fn rerun(&mut self) {
        self.wants_run = true;
    }
}

impl Tree {
    /// Calls the observers of scrollers, once there is nothing more to build or lay out.
    pub fn tell_scroll_observers(&mut self) {
        if self.wants_run() || self.changes.any(Dirty::STYLE) {
            return;
        }
        let observers: Vec<_> = self
            .listeners()
            .filter_map(|(listener, id, read)| Some((listener, id, read.scroll_observer.clone()?)))
            .filter(|&(listener, id, _)| !self.nodes[id].is_hidden() && self.is_present(listener))
            .collect();
        for (listener, id, observer) in observers {
            let mut scroller = ObservedScroller { tree: self, id, destination: None, wants_run: false };
            observer(&mut scroller);
            let ObservedScroller { destination, wants_run, .. } = scroller;
            if let Some(offset) = destination {
                self.scroll_to(id, offset);
            }
            if wants_run {
                self.request_rerun(listener, self.nodes[id].site);
            }
        }
    }
}
