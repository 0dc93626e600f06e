//! Hit tests for an event that was aimed at an earlier frame.

use glam::Vec2;

use super::{Hit, HitTest};
use crate::geometry::Rect;
use crate::tree::{NodeId, Tree};

/// What an event was aimed at on screen.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    /// The box.
    pub hit: Hit,
    /// How far the view has moved it since, in logical pixels of the window.
    pub shift: Vec2,
}

/// Answers hit tests as they were answered then.
pub(super) struct Earlier<'a> {
    pub(super) screen: &'a dyn HitTest,
    pub(super) hit: Option<Hit>,
    pub(super) shift: Vec2,
}

impl HitTest for Earlier<'_> {
    fn hit(&self, _: &Tree, _: Vec2) -> Option<Hit> {
        self.hit
    }

    fn to_local(&self, tree: &Tree, node: NodeId, point: Vec2) -> Vec2 {
        self.screen.to_local(tree, node, point + self.shift)
    }

    fn to_window(&self, tree: &Tree, node: NodeId, part: Rect) -> Option<Rect> {
        Some(self.screen.to_window(tree, node, part)?.translated(-self.shift))
    }

    fn is_hidden(&self, node: NodeId) -> bool {
        self.screen.is_hidden(node)
    }
}
