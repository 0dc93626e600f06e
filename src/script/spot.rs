//! A place in a window, told by the widget that is there.

use std::fmt;

use tilepane_core::glam::Vec2;
use tilepane_core::route::HitTest;
use tilepane_core::semantics::{self, Semantics};
use tilepane_core::style::Role;
use tilepane_core::tree::NodeId;

use crate::driver::Driver;
use crate::identify::query::Query;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spot {
    pub(crate) query: Query,
    /// Where in the widget, as for `Widget::at`. Without it, the middle of what shows.
    pub(crate) at: Option<Vec2>,
}

/// Whether a press does the same anywhere on it.
fn is_uniform(widget: &Semantics) -> bool {
    match widget.role {
        role if role.edits_text() => widget.value.is_empty(),
        Role::Slider | Role::Image => false,
        role => role.is_atomic() || matches!(role, Role::ListItem | Role::TreeItem | Role::Cell),
    }
}

impl Spot {
    /// The innermost of the widgets `all` at a point. It says where in it if that can matter, or if `is_exact`.
    pub(crate) fn of_point(
        driver: &Driver,
        all: &[Semantics],
        point: Vec2,
        is_exact: bool,
    ) -> Option<(NodeId, Self)> {
        let (tree, placement) = (&driver.tree, &driver.pipeline.placement);
        let path = |point| placement.hit(tree, point).into_iter().flat_map(|hit| tree.path_from(hit.node));
        // It would go by its place among the rows that happen to be built, which depends on how the list was scrolled.
        let is_bare_row = |id: NodeId| {
            tree.nodes[id].behavior.role == Role::ListItem
                && !tree.nodes[id].is_control()
                && semantics::name(tree, id).is_empty()
        };
        let exposed = |point| path(point).find(|&id| semantics::is_exposed(tree, id) && !is_bare_row(id));
        let control = |point| path(point).find(|&id| tree.nodes[id].is_control());
        let node = exposed(point).or(tree.root())?;
        let (widget, whole) =
            (all.iter().find(|widget| widget.node == node)?, placement.window_rect(tree, node)?);
        let middle = placement.visible_rect(tree, node).unwrap_or(whole).center();
        let is_as_middle = exposed(middle) == Some(node) && control(middle) == control(point);
        let at = (is_exact || !is_as_middle || !is_uniform(widget)).then(|| {
            // The fewest decimals that stay on the same box, and too near to change a value.
            let near = if matches!(widget.role, Role::Slider | Role::Canvas) { 0.002 } else { 0.05 };
            let share = (point - whole.min) / whole.size().max(Vec2::splat(f32::EPSILON));
            let lands = |share: &Vec2| {
                let rounded = whole.min + whole.size() * *share;
                rounded.abs_diff_eq(point, near) && path(rounded).next() == path(point).next()
            };
            let roundings = [1e1, 1e2, 1e3, 1e4, 1e5].map(|power: f32| (share * power).round() / power);
            roundings.into_iter().find(lands).unwrap_or(share)
        });
        Some((node, Self { query: Query::picking(tree, all, widget), at }))
    }
}

/// The expression for the widget, in a test whose harness is `app`.
impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "app.get({})", self.query.code())?;
        self.at.map_or(Ok(()), |Vec2 { x, y }| write!(f, ".at({x}, {y})"))
    }
}
