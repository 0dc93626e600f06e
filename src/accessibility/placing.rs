//! How a node lies in its parent, so that moving a box changes the description of nothing in it.

use accesskit::{Affine, Node};
use tilepane_core::geometry::project;
use tilepane_core::glam::{DMat3, DVec2, Vec2};
use tilepane_core::route::HitTest;
use tilepane_core::style::Position;
use tilepane_core::tree::NodeId;

use super::describe::Screen;

/// What a node is placed in.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Holder {
    pub(super) parent: Option<NodeId>,
    /// The corner of its [group](super::groups) in that, if it is in one.
    pub(super) group: Option<Vec2>,
}

/// In device pixels.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Placing {
    /// From its corner to the corner that its parent's children are given from.
    own: Affine,
    /// How its content lies in it, if it scrolls.
    pub(super) content: Option<Affine>,
    is_hidden: bool,
    /// Whether it can move in its parent while it is not touched itself.
    pub(super) can_move: bool,
}

impl Placing {
    pub(super) fn apply(&self, node: &mut Node) {
        if self.own == Affine::IDENTITY {
            node.clear_transform()
        } else {
            node.set_transform(self.own)
        }
        if self.is_hidden { node.set_hidden() } else { node.clear_hidden() }
    }
}

impl Screen<'_> {
    /// AccessKit has no perspective, so a plane in depth is fitted at three corners of its box.
    fn affine(self, id: NodeId, matrix: DMat3) -> Affine {
        let size = (self.tree.nodes[id].layout_box.size * self.tree.window.scale).as_dvec2().max(DVec2::ONE);
        if matrix.x_axis.z == 0.0 && matrix.y_axis.z == 0.0 {
            let [x, y, origin] = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|it| it / matrix.z_axis.z);
            return Affine::new([x.x, x.y, y.x, y.y, origin.x, origin.y]);
        }
        let [origin, across, down] =
            [DVec2::ZERO, size.with_y(0.0), size.with_x(0.0)].map(|corner| project(&matrix, corner));
        let (x, y) = ((across - origin) / size.x, (down - origin) / size.y);
        Affine::new([x.x, x.y, y.x, y.y, origin.x, origin.y])
    }

    /// Found by way of the window, which holds for any two boxes.
    fn between(self, parent: NodeId, id: NodeId) -> Option<Affine> {
        let outer = self.affine(parent, self.placement.content_to_window(self.tree, parent)?);
        let inner = self.affine(id, self.placement.box_to_window(self.tree, id)?);
        // Adding zero turns a negative zero into the plain one.
        Some(Affine::new((outer.inverse() * inner).as_coeffs().map(|x| x + 0.0))).filter(Affine::is_finite)
    }

    pub(super) fn shift(self, by: Vec2) -> Affine {
        Affine::translate(<(f64, f64)>::from(by.as_dvec2() * f64::from(self.tree.window.scale) + 0.0))
    }

    pub(super) fn placing(self, id: NodeId, Holder { parent, group }: Holder) -> Placing {
        let node = &self.tree.nodes[id];
        let can_move = node.layout_box.container != parent
            || node.layout.position == Position::Sticky
            || node.compositing.slide.is_running()
            || node.effects().backface_hidden
            || !node.compositing.transform.value.is_identity();
        let own = match (parent.filter(|_| can_move), group) {
            (Some(parent), _) => {
                self.shift(-group.unwrap_or_default()) * self.between(parent, id).unwrap_or(Affine::IDENTITY)
            }
            // Rounding keeps the errors of summing many heights from counting as a move.
            (None, Some(group)) => {
                let shift = ((node.layout_box.offset - group) * self.tree.window.scale).round().as_dvec2();
                Affine::translate((shift.x + 0.0, shift.y + 0.0))
            }
            (None, None) => self.shift(node.layout_box.offset),
        };
        Placing {
            own,
            content: node.scroll.as_ref().map(|scroll| self.shift(-scroll.offset)),
            is_hidden: can_move && self.placement.is_hidden(id),
            can_move,
        }
    }
}
