//! The place in selectable text that is nearest to a point.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;

use crate::geometry::Rect;
use crate::route::HitTest;
use crate::style::{Direction, Position};
use crate::text::{Caret, TextBlock};
use crate::tree::{Node, NodeId, Place, Tree};

/// A point further than this above or below a text's box is before or after all of it. In logical pixels.
const SLACK: f32 = 3.0;
/// A point counts as no further than this outside a scroller, so it never nears a row that waits out of sight.
const OVERSHOOT: f32 = 64.0;

/// A text, with the point from the corner of its box.
struct Found {
    node: NodeId,
    point: Vec2,
    /// Whether the point is level with the row that the text is in.
    is_level: bool,
}

struct Search<'a> {
    tree: &'a Tree,
    screen: &'a dyn HitTest,
    /// In the window.
    point: Vec2,
}

impl Search<'_> {
    /// Keeps a point to what shows of a scroller, on the sides where it has more.
    fn in_view(&self, id: NodeId, point: Vec2) -> Vec2 {
        let viewport = self.tree.nodes[id].viewport();
        let reach = |sign: f32| {
            let along = |way: Vec2| if self.tree.can_scroll(id, way * sign) { -1.0 } else { OVERSHOOT };
            Vec2::new(along(Vec2::X), along(Vec2::Y))
        };
        point.max(viewport.min - reach(-1.0)).min(viewport.max + reach(1.0))
    }

    /// A point in a box's content, as its child sees it.
    fn in_child(&self, parent: NodeId, point: Vec2, id: NodeId) -> Vec2 {
        let node = &self.tree.nodes[id];
        let is_plain = node.layout_box.container == Some(parent)
            && !node.may_move()
            && node.layout.position != Position::Sticky;
        if is_plain {
            point - node.layout_box.offset
        } else {
            self.screen.to_local(self.tree, id, self.point)
        }
    }

    /// Tries the nearest child first, leaving out one that has been `searched`.
    fn descend(&self, id: NodeId, point: Vec2, is_level: bool, searched: Option<NodeId>) -> Option<Found> {
        let node = &self.tree.nodes[id];
        let is_row = node.layout.direction == Direction::Row && !node.layout.wrap;
        let is_inside = (0.0..=node.layout_box.size.y).contains(&point.y);
        let point =
            if node.scroll.is_some() { self.in_view(id, point) + node.scroll_offset() } else { point };
        if node.selectable_text().is_some() && !self.screen.is_hidden(id) {
            return Some(Found { node: id, point, is_level: is_level || is_inside });
        }
        let mut children = Vec::new();
        self.tree.child_boxes(id, &mut children);
        children.retain(|&child| Some(child) != searched && !self.tree.nodes[child].is_inert());
        let distance = |(index, &child): (usize, &NodeId)| {
            let point = self.in_child(id, point, child);
            let away = (-point).max(point - self.tree.nodes[child].layout_box.size).max(Vec2::ZERO).abs();
            // Numbers that are not negative are in the order of their bits.
            Reverse((if is_row { [away.x, away.y] } else { [away.y, away.x] }.map(f32::to_bits), index))
        };
        let mut by_distance: BinaryHeap<_> = children.iter().enumerate().map(distance).collect();
        std::iter::from_fn(|| by_distance.pop()).find_map(|Reverse((_, index))| {
            let child = children[index];
            self.descend(child, self.in_child(id, point, child), is_row && is_inside, None)
        })
    }
}

fn caret_at(node: &Node, text: &TextBlock, Found { point, is_level, .. }: Found) -> Caret {
    let (start, end) = (Caret::before(0), Caret::after(text.text().len()));
    let [first, last]: [Rect; 2] = [start, end].map(|caret| text.caret_box(caret));
    let slack = |line: Rect| if is_level { line.height() } else { SLACK };
    if point.y < first.min.y - slack(first) {
        return start;
    }
    let (caret, content) = (text.caret_at(point), node.layout_box.content);
    // What an ellipsis stands for comes with the last that shows.
    let is_past_box =
        if text.is_right_to_left(end) { point.x < content.min.x } else { point.x > content.max.x };
    let is_cut = is_past_box && node.text_style.max_lines > 0 && node.scroll.is_none();
    let is_at_end = point.y >= last.min.y && (is_cut || caret.offset == text.line_around(end).end);
    if is_at_end || point.y > last.max.y + slack(last) { end } else { caret }
}

/// The place in `within` that is nearest to a point of the window. The search spreads from what is `under` it.
pub(super) fn nearest(
    tree: &mut Tree,
    screen: &dyn HitTest,
    (within, under): (NodeId, Option<NodeId>),
    point: Vec2,
) -> Option<Place> {
    let under = under.filter(|&id| tree.path_from(id).any(|id| id == within));
    let (search, mut searched) = (Search { tree, screen, point }, None);
    let mut around =
        std::iter::successors(under.or(Some(within)), |&id| tree.parent_box(id).filter(|_| id != within));
    let found = around
        .find_map(|id| search.descend(id, screen.to_local(tree, id, point), false, searched.replace(id)))?;
    let id = found.node;
    tree.arrange_text(id);
    Some(Place { node: id, caret: caret_at(&tree.nodes[id], tree.nodes[id].text()?, found) })
}
