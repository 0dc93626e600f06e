//! Finds the widget that a query means, and the point at which to press it. A failure says what is on screen.

use tilepane_core::geometry::Rect;
use tilepane_core::glam::Vec2;
use tilepane_core::route::HitTest;
use tilepane_core::semantics::{self, Semantics};
use tilepane_core::tree::NodeId;

use super::dump::describe;
use super::session::or_panic;
use crate::driver::Driver;
use crate::identify::query::Query;

/// A failed query lists at most this many widgets.
const LONGEST_LIST: usize = 100;

fn list<'a>(driver: &Driver, widgets: impl ExactSizeIterator<Item = &'a Semantics>) -> String {
    let more = widgets.len().saturating_sub(LONGEST_LIST);
    let lines = widgets.take(LONGEST_LIST).map(|widget| describe(driver, widget));
    lines
        .chain((more > 0).then(|| format!("and {more} more")))
        .map(|line| "\n  ".to_owned() + &line)
        .collect()
}

#[track_caller]
pub(super) fn lookup(driver: &Driver, query: &Query) -> Option<NodeId> {
    let all = semantics::collect(&driver.tree);
    let found = query.select(&driver.tree, &all);
    assert!(
        found.len() <= 1,
        "there is more than one {query}. Narrow it with `.role(..)`, `.within(..)` or `.nth(..)`:{}",
        list(driver, found.iter().copied())
    );
    found.first().map(|widget| widget.node)
}

#[track_caller]
pub(super) fn require(driver: &Driver, query: &Query) -> NodeId {
    let Some(node) = lookup(driver, query) else {
        panic!("there is no {query}. On screen:{}", list(driver, semantics::collect(&driver.tree).iter()));
    };
    node
}

/// A fine grid of points in a rectangle, those nearest its middle first.
fn from_the_middle(rect: Rect) -> impl Iterator<Item = Vec2> {
    const RINGS: i32 = 100;
    let ring = |n: i32| (-n..=n).flat_map(move |along| [(along, -n), (along, n), (-n, along), (n, along)]);
    (0..RINGS)
        .flat_map(ring)
        .map(move |(x, y)| rect.center() + rect.size() * Vec2::new(x as f32, y as f32) / (2 * RINGS) as f32)
}

/// Where to point at a widget.
#[track_caller]
pub(super) fn aim(driver: &Driver, node: NodeId) -> Vec2 {
    or_panic(try_aim(driver, node, None))
}

/// The point at these shares of a widget's width and height.
#[track_caller]
pub(super) fn aim_at(driver: &Driver, node: NodeId, share: Vec2) -> Vec2 {
    or_panic(try_aim(driver, node, Some(share)))
}

/// Either of those, or why the pointer cannot get there.
pub(super) fn try_aim(driver: &Driver, node: NodeId, share: Option<Vec2>) -> Result<Vec2, String> {
    let Some(share) = share else { return middle(driver, node) };
    let whole = driver.pipeline.placement.window_rect(&driver.tree, node).unwrap_or_default();
    let point = whole.min + whole.size() * share;
    // A window stands for all that is drawn in it.
    if driver.tree.root() == Some(node) { Ok(point) } else { uncovered(driver, node, point) }
}

fn middle(driver: &Driver, node: NodeId) -> Result<Vec2, String> {
    let (tree, placement) = (&driver.tree, &driver.pipeline.placement);
    let canvas = tree.nodes[node].layout_box.container.filter(|_| tree.nodes[node].is_shape());
    let shown = placement.visible_rect(tree, canvas.unwrap_or(node)).zip(placement.window_rect(tree, node));
    let Some(shown) = shown
        .map(|(visible, whole)| visible.intersection(whole.inflated(0.5)))
        .filter(|shown| !shown.is_empty())
    else {
        return Err(format!(
            "{} is out of view. Scroll to it, or use `.scroll_into_view()`",
            name(driver, node)
        ));
    };
    let top_at = |point| placement.hit(tree, point).map(|hit| hit.node);
    let is_it = |top| tree.path_from(top).any(|id| id == node);
    // The middle of a ring or a curve is not on it.
    let on_shape =
        canvas.and_then(|_| from_the_middle(shown).find(|&point| top_at(point).is_some_and(is_it)));
    uncovered(driver, node, on_shape.unwrap_or(shown.center()))
}

fn uncovered(driver: &Driver, node: NodeId, point: Vec2) -> Result<Vec2, String> {
    let (tree, name) = (&driver.tree, |node| name(driver, node));
    match driver.pipeline.placement.hit(tree, point).map(|hit| hit.node) {
        Some(top) if tree.path_from(top).any(|id| id == node) => Ok(point),
        Some(top) => Err(format!("{} is covered at {},{} by {}", name(node), point.x, point.y, name(top))),
        None => Err(format!("{} does not take the pointer", name(node))),
    }
}

fn name(driver: &Driver, node: NodeId) -> String {
    describe(driver, &semantics::describe(&driver.tree, node))
}
