//! Presses and drags on selectable text.

use glam::Vec2;

use super::nearest::nearest;
use crate::geometry::Axis;
use crate::input::{Mods, PointerButton};
use crate::route::HitTest;
use crate::style::{BehaviorFlags, Interest};
use crate::text::{Caret, paragraph_at, word_at};
use crate::tree::{Ends, Node, NodeId, Place, Selector, Tree};

/// Scrolling begins this far inside a scroller's edge, in logical pixels.
const EDGE: f32 = 8.0;
/// In logical pixels a second: where it begins, what each pixel further out adds, and the most.
const SLOWEST: f32 = 120.0;
const ACCELERATION: f32 = 20.0;
const FASTEST: f32 = 6000.0;

/// A press that selects as it moves.
pub(in crate::route) struct Sweep {
    /// One selects by characters, two by words and more by paragraphs.
    clicks: u8,
    pub(in crate::route) pressed_at: Vec2,
    /// Until it does, the selection stays as the press left it.
    pub(in crate::route) has_moved: bool,
}

/// The first box of `path` and those around it, up to the one that makes it selectable. Empty if it is not.
fn up_to_selectable<'a>(tree: &'a Tree, path: &'a [NodeId]) -> impl Iterator<Item = &'a Node> {
    let is_selectable =
        |&id: &NodeId| tree.nodes.get(id).is_some_and(|node| node.is_selectable() && node.is_enabled());
    let declares = |&id: &NodeId| tree.nodes[id].behavior.has(BehaviorFlags::SELECTABLE);
    let last = path.first().filter(|id| is_selectable(id)).and_then(|_| path.iter().position(declares));
    path[..last.map_or(0, |last| last + 1)].iter().map(|&id| &tree.nodes[id])
}

/// Whether a press on the first box of `path` selects. Of a selectable and a draggable box, the inner one decides.
pub(in crate::route) fn starts_selection(tree: &Tree, path: &[NodeId]) -> bool {
    let mut nodes = up_to_selectable(tree, path).peekable();
    nodes.peek().is_some() && nodes.all(|node| !node.behavior.interest.contains(Interest::DRAG))
}

pub(in crate::route) fn shows_text_cursor(tree: &Tree, path: &[NodeId]) -> bool {
    starts_selection(tree, path)
        && tree.nodes[path[0]].selectable_text().is_some()
        && up_to_selectable(tree, path).all(|node| node.behavior.cursor.is_none())
}

/// Whether a press is on something that may act on the selection, as a button or a menu does.
fn spares_selection(tree: &Tree, path: &[NodeId]) -> bool {
    let flags =
        BehaviorFlags::COMMAND | BehaviorFlags::TOOLBAR | BehaviorFlags::TRANSIENT | BehaviorFlags::MENU_ITEM;
    path.iter()
        .map(|&id| &tree.nodes[id].behavior)
        .any(|behavior| behavior.spares_focus || behavior.has(flags))
}

fn is_on_selection(tree: &Tree, place: Place) -> bool {
    tree.selected_bytes(place.node)
        .is_some_and(|(bytes, _)| (bytes.start..=bytes.end).contains(&place.caret.offset))
}

/// Applies a press on the first box of `path`, and gives the drag that it may lead to.
pub(in crate::route) fn press(
    tree: &mut Tree,
    screen: &dyn HitTest,
    path: &[NodeId],
    (button, clicks): (PointerButton, u8),
    point: Vec2,
) -> Option<Sweep> {
    let (is_primary, root) = (button == PointerButton::Primary, *path.last()?);
    let any = |test: fn(&Node) -> bool| path.iter().any(|&id| test(&tree.nodes[id]));
    // With Shift, a click in a list selects rows, unless some text is selected already.
    let extends = is_primary
        && tree.mods.contains(Mods::SHIFT)
        && (tree.has_selected_text() || !any(|node| node.behavior.multiselectable));
    let is_in_root = |ends: &Ends| tree.root_of(ends.anchor.node) == Some(root);
    let extended = tree.selection_in_reach().filter(|ends| extends && is_in_root(ends));
    let selects = starts_selection(tree, path)
        || (extended.is_some()
            && !any(|node| node.behavior.interest.intersects(Interest::CLICK | Interest::DRAG)));
    if !selects {
        if is_primary && !spares_selection(tree, path) {
            tree.set_selection(None);
        }
        return None;
    }
    if is_primary {
        tree.note_selecting(Selector::Window);
    }
    let sweep = Sweep { clicks, pressed_at: point, has_moved: false };
    if let Some(ends) = extended {
        sweep.extend(tree, screen, Ends::new(ends.anchor, ends.head), (point, Some(path[0])));
        return Some(sweep);
    }
    let area = path.iter().copied().take_while(|&id| tree.nodes[id].is_selectable()).last()?;
    let area = tree
        .boxes_around(Place::start(path[0]))
        .find(|&id| id == area || tree.nodes[id].behavior.has(BehaviorFlags::CONTAINS_SELECTION))?;
    let place = nearest(tree, screen, (area, Some(path[0])), point);
    if is_primary || !place.is_some_and(|place| is_on_selection(tree, place)) {
        let span = place.map(|place| if is_primary { sweep.unit_at(tree, place) } else { [place; 2] });
        tree.set_selection(span.map(|[anchor, head]| Ends { anchor, head, origin: head.caret.offset }));
    }
    place.filter(|_| is_primary).map(|_| sweep)
}

/// How far outside a scroller's viewport a point of the window is, less `inset`, with the sign of its side.
fn beyond(tree: &Tree, screen: &dyn HitTest, id: NodeId, point: Vec2, inset: f32) -> Vec2 {
    let (viewport, point) = (tree.nodes[id].viewport(), screen.to_local(tree, id, point));
    let inset = (viewport.size() / 4.0).min(Vec2::splat(inset));
    point - point.max(viewport.min + inset).min(viewport.max - inset)
}

/// The box that a selection from `anchor` stays in. It leaves a scroller only at an end, and never a page sideways.
fn bounds(tree: &Tree, screen: &dyn HitTest, anchor: Place, point: Vec2) -> Option<NodeId> {
    let mut scrollers = tree.boxes_around(anchor).filter(|&id| tree.nodes[id].layout.scroll[1]).peekable();
    while let Some(id) = scrollers.next() {
        let beyond = beyond(tree, screen, id, point, 0.0);
        if tree.can_scroll(id, beyond.with_x(0.0)) || (beyond.x != 0.0 && scrollers.peek().is_none()) {
            return Some(id);
        }
    }
    tree.boxes_around(anchor).last()
}

/// How fast a scroller moves with the pointer where it is. It has to be in line with one that `is_aside`.
fn speed(tree: &Tree, screen: &dyn HitTest, (id, is_aside): (NodeId, bool), point: Vec2) -> Option<Vec2> {
    tree.nodes[id].scroll.as_ref()?;
    let [outside, depth] = [0.0, EDGE].map(|inset| beyond(tree, screen, id, point, inset));
    let along = |axis: Axis| {
        let (axis, mut speed) = (axis.index(), Vec2::ZERO);
        if depth[axis] != 0.0 && !(is_aside && outside[1 - axis] != 0.0) {
            speed[axis] = (SLOWEST + ACCELERATION * depth[axis].abs()).min(FASTEST).copysign(depth[axis]);
        }
        if tree.can_scroll(id, speed) { speed } else { Vec2::ZERO }
    };
    Some(along(Axis::X) + along(Axis::Y)).filter(|speed| *speed != Vec2::ZERO)
}

impl Sweep {
    /// The start and the end of the word or the paragraph at a place.
    fn unit_at(&self, tree: &Tree, place: Place) -> [Place; 2] {
        let text = tree.nodes[place.node].text().map_or("", |text| text.text());
        let bytes = match self.clicks {
            0 | 1 => return [place; 2],
            2 => word_at(text, place.offset_in(text), place.caret.upstream),
            _ => paragraph_at(text, place.offset_in(text), usize::MAX),
        };
        [Caret::before(bytes.start), Caret::after(bytes.end)].map(|caret| Place { caret, ..place })
    }

    /// Takes the selection to a point, which is on a box if it is in the window. Returns the box that it stays in.
    fn extend(
        &self,
        tree: &mut Tree,
        screen: &dyn HitTest,
        ends: Ends,
        (point, under): (Vec2, Option<NodeId>),
    ) -> Option<NodeId> {
        let within = bounds(tree, screen, ends.anchor, point)?;
        let place = nearest(tree, screen, (within, under), point)?;
        let [start, end] = self.unit_at(tree, place);
        let origin = Place { caret: Caret::after(ends.origin), ..ends.anchor };
        let [first, last] = tree.in_reading_order([ends.anchor, origin]);
        let (anchor, origin, head) = match tree.reading_order(start, first).is_lt() {
            true => (last, first, start),
            false => (first, last, tree.in_reading_order([last, end])[1]),
        };
        tree.set_selection(Some(Ends { anchor, head, origin: origin.caret.offset }));
        Some(within)
    }

    /// Follows the pointer, or what has moved under it, and scrolls while it rests at an edge.
    pub(in crate::route) fn follow(
        &self,
        tree: &mut Tree,
        screen: &dyn HitTest,
        point: Vec2,
        under: Option<NodeId>,
    ) {
        let within = tree.selection_ends().and_then(|ends| self.extend(tree, screen, ends, (point, under)));
        tree.edge_scroll = tree.selection_ends().and_then(|ends| {
            let mut around = [ends.head, ends.anchor].into_iter().flat_map(|end| tree.containers(end.node));
            around.find_map(|id| Some((id, speed(tree, screen, (id, Some(id) != within), point)?)))
        });
    }

    /// Cuts the hovered `path` down to the boxes that it began in and the scrollers, which the wheel goes to.
    pub(in crate::route) fn narrow_hover(&self, tree: &Tree, path: &mut Vec<NodeId>) {
        let Some(Ends { anchor, .. }) = tree.selection_ends() else { return };
        let scrolls = |id: &NodeId| tree.nodes[*id].scroll.is_some();
        let is_kept = |id: &NodeId| scrolls(id) || tree.ancestry(anchor.node).any(|around| around == *id);
        path.drain(..path.iter().position(is_kept).unwrap_or(path.len()));
        if let Some(scroller) = tree.boxes_around(anchor).find(scrolls).filter(|_| !path.iter().any(scrolls))
        {
            path.clear();
            path.extend(tree.path_from(scroller));
        }
    }
}
