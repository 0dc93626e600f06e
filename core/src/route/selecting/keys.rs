//! The keys that copy, select all, and move the head of the selection.

use glam::Vec2;

use super::nearest::nearest;
use crate::geometry::Rect;
use crate::input::{EditCommand, KeyPress, Mods};
use crate::route::HitTest;
use crate::route::keyboard::PAGE;
use crate::route::motion::{Heading, Motion, Platform, Unit};
use crate::text::{
    Caret, TextBlock, next_boundary, paragraph_at, previous_boundary, word_edge_after, word_start_before,
};
use crate::tree::{Ends, NodeId, Place, Selector, Tree};

/// When in a key's way the selection is offered it.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::route) enum Turn {
    /// Before the focused widget. A row keeps its own keys unless the user has selected text since going to it.
    First,
    /// Before the shortcuts.
    Second,
    /// When nothing else wants it. Select All then needs no place to start from.
    Last,
}

/// What is left of a key for when the head is in view, and so its neighbours are built.
#[derive(Clone, Copy)]
enum Step {
    Move(Motion),
    /// To a point of the window, in a scroller that has just turned a page.
    Land(NodeId, Vec2),
}

#[derive(Default)]
pub(in crate::route) struct SelectionKeys {
    pending: Option<Step>,
    /// The x in the window that moves up and down keep to, while the head is where the last one left it.
    column: Option<(Place, f32)>,
}

/// The head, or the place in a text that stands for it if it is at the start or the end of a box.
pub(in crate::route) fn head_in_text(tree: &Tree, ends: Ends) -> Option<Place> {
    let (place, within) = (ends.head, tree.boxes_around(ends.anchor).last()?);
    let first = |forward| tree.texts_from(place, forward, within).next().map(|id| (id, forward));
    let (node, is_after) = first(!place.is_end()).or_else(|| first(place.is_end()))?;
    let text = tree.nodes[node].text()?.text();
    let caret = match node == place.node {
        true => Caret { offset: place.offset_in(text), ..place.caret },
        false if is_after => Caret::before(0),
        false => Caret::after(text.len()),
    };
    Some(Place { node, caret })
}

fn reveal(tree: &mut Tree, ends: Ends) {
    let (head, Some(place)) = (ends.head, head_in_text(tree, ends)) else { return };
    let partly_built = |id: NodeId| {
        let scroll = tree.nodes[id].scroll.as_ref()?;
        let (axis, _) = scroll.unbuilt.filter(|_| tree.ancestry(id).any(|id| id == head.node))?;
        Some((id, axis, f64::from(head.is_end() != scroll.reversed.test(axis.index()))))
    };
    match tree.containers(place.node).filter_map(partly_built).last() {
        Some((rows, axis, share)) => tree.scroll_to_share(rows, axis, share),
        None => tree.reveal_text(place.node, place.caret.offset),
    }
}

/// Where a motion along the text ends. `None` if it starts at that end of it.
fn along(block: &TextBlock, caret: Caret, unit: Unit, forward: bool) -> Option<Caret> {
    let (text, offset) = (block.text(), caret.offset);
    let is_at_end = offset == if forward { text.len() } else { 0 };
    let step = if forward { next_boundary(text, offset) } else { previous_boundary(text, offset) };
    let bytes = match unit {
        Unit::LineEnd => block.line_around(caret),
        _ if is_at_end => return None,
        Unit::Word => {
            word_start_before(text, offset)
                ..word_edge_after(text, offset, Platform::HOST == Platform::Windows)
        }
        Unit::ParagraphEnd => {
            let paragraph = paragraph_at(text, step, usize::MAX);
            paragraph.start..paragraph.start + text[paragraph].trim_end_matches(['\r', '\n']).len()
        }
        _ => step..step,
    };
    Some(if forward { Caret::after(bytes.end) } else { Caret::before(bytes.start) })
}

/// Moves the head in one pane.
struct Mover<'a> {
    tree: &'a mut Tree,
    screen: &'a dyn HitTest,
    within: NodeId,
    forward: bool,
}

impl Mover<'_> {
    fn text(&mut self, id: NodeId) -> Option<&TextBlock> {
        self.tree.arrange_text(id);
        self.tree.nodes[id].text()
    }

    /// Where a motion enters the text after this one.
    fn next(&self, id: NodeId) -> Option<Place> {
        let node =
            self.tree.texts_from(Place::start(id), self.forward, self.within).find(|&other| other != id)?;
        let length = self.tree.nodes[node].text()?.text().len();
        Some(Place { node, caret: if self.forward { Caret::before(0) } else { Caret::after(length) } })
    }

    /// In the window.
    fn caret_box(&mut self, place: Place) -> Option<Rect> {
        let caret = self.text(place.node)?.caret_box(place.caret);
        self.screen.to_window(self.tree, place.node, caret)
    }

    fn sideways(&mut self, from: Place, unit: Unit) -> Option<Place> {
        let forward = self.forward;
        if let Some(caret) = along(self.text(from.node)?, from.caret, unit, forward) {
            return Some(Place { caret, ..from });
        }
        let next = self.next(from.node)?;
        Some(Place {
            caret: along(self.text(next.node)?, next.caret, unit, forward).unwrap_or(next.caret),
            ..next
        })
    }

    /// The place in a text at a point of the window, and how far to the side of it that is.
    fn place_at(&mut self, node: NodeId, point: Vec2) -> Option<(Place, f32)> {
        let local = self.screen.to_local(self.tree, node, point);
        let place = Place { node, caret: self.text(node)?.caret_at(local) };
        let width = self.tree.nodes[node].layout_box.size.x;
        Some((place, (-local.x).max(local.x - width).max(0.0)))
    }

    /// The place nearest to `x` on the next line, which may be in any of several texts that lie side by side.
    fn vertically(&mut self, from: Place, x: f32) -> Option<Place> {
        let (line, sign) = (self.caret_box(from)?, if self.forward { 1.0 } else { -1.0 });
        let (own, _) =
            self.place_at(from.node, Vec2::new(x, line.center().y + sign * (line.height() / 2.0 + 1.0)))?;
        let is_beyond =
            |other: Rect, line: Rect| (other.center().y - line.center().y) * sign >= line.height() / 2.0;
        if is_beyond(self.caret_box(own)?, line) {
            return Some(own);
        }
        let (mut last, mut next_line, mut best) = (from, None, None::<(Place, f32)>);
        while let Some(entry) = self.next(last.node) {
            let entered = self.caret_box(entry)?;
            last = entry;
            if next_line.is_some_and(|next_line| is_beyond(entered, next_line)) {
                break;
            }
            if is_beyond(entered, line) {
                next_line.get_or_insert(entered);
                let found = self.place_at(entry.node, Vec2::new(x, entered.center().y))?;
                best = best.filter(|best| best.1 <= found.1).or(Some(found));
            }
        }
        let length = self.text(last.node)?.text().len();
        let end = Place { caret: if self.forward { Caret::after(length) } else { Caret::before(0) }, ..last };
        Some(best.map_or(end, |(place, _)| place))
    }
}

impl SelectionKeys {
    /// Says whether it took the key.
    pub(in crate::route) fn offer(&mut self, tree: &mut Tree, press: &KeyPress, turn: Turn) -> bool {
        let command = EditCommand::for_key(press);
        let edit = |tree: &mut Tree, wanted| command == Some(wanted) && tree.edit_selection(wanted);
        if turn == Turn::Last {
            return edit(tree, EditCommand::SelectAll);
        }
        let Some(ends) = tree.selection_in_reach() else { return false };
        if edit(tree, EditCommand::Copy) {
            return true;
        }
        if !(tree.is_selection_newest() && (turn == Turn::Second || tree.has_selected_text())) {
            return false;
        }
        let motion = Motion::for_key(press, Platform::HOST).filter(|_| press.mods.contains(Mods::SHIFT));
        if let Some(motion) = motion {
            self.pending = Some(Step::Move(motion));
            reveal(tree, ends);
        }
        motion.is_some() || edit(tree, EditCommand::SelectAll)
    }

    /// Takes the next step of the last key, now that the tree has settled. Says whether there was one.
    pub(in crate::route) fn follow_up(&mut self, tree: &mut Tree, screen: &dyn HitTest) -> bool {
        let Some((step, ends)) = self.pending.take().zip(tree.selection_ends()) else { return false };
        let head = match step {
            Step::Move(motion) => self.destination(tree, screen, ends, motion),
            Step::Land(scroller, point) => nearest(tree, screen, (scroller, None), point),
        };
        if let Some(ends) = head.map(|head| Ends::new(ends.anchor, head)) {
            tree.set_selection(Some(ends));
            tree.note_selecting(Selector::Window);
            reveal(tree, ends);
        }
        true
    }

    fn destination(
        &mut self,
        tree: &mut Tree,
        screen: &dyn HitTest,
        ends: Ends,
        Motion(unit, heading): Motion,
    ) -> Option<Place> {
        let within = tree.boxes_around(ends.anchor).last()?;
        let from = head_in_text(tree, ends)?;
        let mut mover = Mover { tree, screen, within, forward: heading == Heading::Forward };
        if matches!(heading, Heading::Left | Heading::Right) {
            mover.forward =
                (heading == Heading::Right) != mover.text(from.node)?.is_right_to_left(from.caret);
        }
        let caret = mover.caret_box(from)?;
        let x = self.column.take().filter(|(place, _)| *place == from).map_or(caret.min.x, |(_, x)| x);
        let way = if mover.forward { Vec2::Y } else { Vec2::NEG_Y };
        let scroller = mover.tree.boxes_around(from).find(|&id| mover.tree.can_scroll(id, way));
        match (unit, scroller) {
            (Unit::Line, _) => mover.vertically(from, x).inspect(|&place| self.column = Some((place, x))),
            (Unit::Page, Some(scroller)) => {
                tree.scroll_by(scroller, way * tree.nodes[scroller].viewport().height() * PAGE);
                self.pending = Some(Step::Land(scroller, Vec2::new(x, caret.center().y)));
                None
            }
            (Unit::Page | Unit::Text, _) => {
                mover.tree.pane_of(ends.anchor).map(if mover.forward { Place::end } else { Place::start })
            }
            _ => mover.sideways(from, unit),
        }
    }
}
