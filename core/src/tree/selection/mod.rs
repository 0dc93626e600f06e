//! The window's selection of text that is only there to be read.
//!
//! It is two places. No node keeps its part: paint asks for that, so texts that are built, shown or brought near later
//! are right by themselves, and a change only has to repaint the texts between an end's old and new places.

mod cell_text;
mod edits;
mod place;
mod primary;
mod reader;
mod reading;

use std::ops::Range;

pub(crate) use place::Place;
pub(crate) use primary::Selector;
pub(crate) use reading::Readers;
pub use reading::SelectionEdge;

use super::{Dirty, NodeId, Reads, Tree};
use crate::Color;
use crate::slices::common_ends;
use crate::style::Interest;
use crate::text::Caret;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Ends {
    /// Where the selection began.
    pub(crate) anchor: Place,
    /// The end that moves.
    pub(crate) head: Place,
    /// The other side of the word or paragraph that it began with, in the anchor's text.
    pub(crate) origin: usize,
}

impl Ends {
    pub(crate) fn new(anchor: Place, head: Place) -> Self {
        Self { anchor, head, origin: anchor.caret.offset }
    }

    pub(crate) fn around(node: NodeId) -> Self {
        Self::new(Place::start(node), Place::end(node))
    }
}

#[derive(Default)]
pub(crate) struct TextSelection {
    ends: Option<Ends>,
    /// Whether any text has ever been selectable. Until then none is looked for.
    pub(super) is_possible: bool,
    /// The root or popup that it lies in.
    root: NodeId,
    /// What had the focus when it last changed.
    focus: Option<NodeId>,
    /// What the view has asked for in this frame.
    pub(crate) requested: Option<Option<Ends>>,
    /// Nodes that are going away, each with where an end in it goes.
    pub(crate) heirs: Vec<(NodeId, Place)>,
    /// Nodes around an end whose children have changed places.
    reordered: Vec<NodeId>,
    /// The texts whose parts have changed. Only those that are placed have to be painted again.
    stale: Vec<NodeId>,
    /// The run that hears of the last change.
    pub(crate) announcing_run: u64,
    pub(crate) reading: reading::Reading,
    /// Present until the user's gesture ends.
    selector: Option<Selector>,
}

/// Where a byte of `old` is in `new`. One in the part that differs stays in it.
fn follow_edit(old: &str, new: &str, offset: usize) -> usize {
    let (head, tail) = common_ends(old.as_bytes(), new.as_bytes(), |a, b| a == b);
    let moved = match old.len().checked_sub(offset) {
        None => return offset,
        Some(_) if offset <= head => offset,
        Some(rest) if rest <= tail => new.len() - rest,
        Some(_) => offset.min(new.len() - tail),
    };
    new.floor_char_boundary(moved)
}

impl Tree {
    pub(crate) fn selection_ends(&self) -> Option<Ends> {
        self.selection.ends
    }

    /// The start and the end.
    fn selected_span(&self) -> Option<[Place; 2]> {
        self.selection.ends.map(|ends| self.in_reading_order([ends.anchor, ends.head]))
    }

    /// The part of a text that lies in `span`. An empty text that does has the byte after it, like a line break.
    fn part_in(&self, id: NodeId, [start, end]: [Place; 2]) -> Option<Range<usize>> {
        let text = self.nodes.get(id)?.selectable_text()?.text();
        let offset = |place: Place| match self.reading_order(place, Place::start(id)) {
            _ if place.node == id => place.offset_in(text),
            order if order.is_lt() => 0,
            _ => text.len().max(1),
        };
        Some(offset(start)..offset(end)).filter(|bytes| !bytes.is_empty())
    }

    /// The selected bytes of a node's text, and the colour behind them.
    pub fn selected_bytes(&self, id: NodeId) -> Option<(Range<usize>, Color)> {
        let span = self.selected_span()?;
        let bytes = self.part_in(id, span).filter(|_| self.root_of(id) == Some(self.selection.root))?;
        Some((bytes, self.nodes[id].passed_down.selection_color))
    }

    /// The bytes where the selection begins and ends in an input or a selectable text.
    pub fn selection_in(&self, id: NodeId) -> Option<[usize; 2]> {
        if let Some(passage) = self.nodes[id].passage() {
            return Some([passage.anchor, passage.caret]);
        }
        let text = self.nodes[id].selectable_text()?.text();
        let Some(Ends { anchor, head, .. }) = self.selection.ends else { return Some([0; 2]) };
        let caret =
            [head, anchor].into_iter().find(|end| end.node == id).map_or(0, |end| end.offset_in(text));
        let bytes = self.selected_bytes(id).map_or(caret..caret, |(bytes, _)| bytes);
        let [start, end] = [bytes.start, bytes.end].map(|offset| offset.min(text.len()));
        Some(if self.reading_order(anchor, head).is_gt() { [end, start] } else { [start, end] })
    }

    /// Whether anything that shows is selected.
    pub fn has_selected_text(&self) -> bool {
        self.selected_span().is_some_and(|span| {
            self.texts_between(span, self.selection.root).any(|id| self.part_in(id, span).is_some())
        })
    }

    /// Whether the focus has stayed where it was when the selection last changed.
    pub(crate) fn is_selection_newest(&self) -> bool {
        self.selection.focus == self.focused() || self.focused().is_some_and(|id| self.is_in_menu(id))
    }

    /// Whether the focus is on a widget with a selection of its own.
    pub(crate) fn is_editing(&self) -> bool {
        let node = self.focused().and_then(|id| self.nodes.get(id));
        node.is_some_and(|node| {
            node.passage().is_some() || node.behavior.interest.contains(Interest::COMPOSITION)
        })
    }

    /// The ends, unless they are hidden or behind a dialog, or an input has the keys.
    pub(crate) fn selection_in_reach(&self) -> Option<Ends> {
        self.selection.ends.filter(|ends| {
            let shows = |place: Place| !self.nodes[place.node].is_inert();
            (shows(ends.anchor) || shows(ends.head))
                && self.is_within(ends.anchor.node, self.modal_trap())
                && !self.is_editing()
        })
    }

    /// Changes the selection, and notes the texts whose parts differ. Both ends must be in one root.
    pub(crate) fn set_selection(&mut self, ends: Option<Ends>) {
        if !self.focused().is_some_and(|id| self.is_in_menu(id)) {
            self.selection.focus = self.focused();
        }
        if self.selection.ends == ends {
            return;
        }
        let (old, old_root) = (self.selected_span(), self.selection.root);
        self.selection.ends = ends;
        self.selection.root = ends.and_then(|ends| self.root_of(ends.anchor.node)).unwrap_or(old_root);
        let (new, root) = (self.selected_span(), self.selection.root);

        let overlap = |[a, b]: [[Place; 2]; 2]| {
            self.reading_order(a[0], b[1]).is_le() && self.reading_order(b[0], a[1]).is_le()
        };
        let stale = match old.zip(new).filter(|&(old, new)| root == old_root && overlap([old, new])) {
            Some((old, new)) => [0, 1].map(|end| Some((self.in_reading_order([old[end], new[end]]), root))),
            None => [old.map(|old| (old, old_root)), new.map(|new| (new, root))],
        };
        let tips: Vec<NodeId> = old.into_iter().chain(new).flatten().map(|place| place.node).collect();
        let differs = |id: &NodeId| {
            let part = |span: Option<[Place; 2]>| self.part_in(*id, span?);
            !tips.contains(id) || part(old) != part(new) || (root != old_root && part(new).is_some())
        };
        let texts = stale.into_iter().flatten().flat_map(|(span, root)| self.texts_between(span, root));
        let texts: Vec<NodeId> = texts.filter(differs).collect();
        // A screen reader follows the caret of an empty selection too.
        tips.into_iter().for_each(|id| self.changes.touch(id));
        if !texts.is_empty() {
            self.selection.stale.extend(texts);
            self.announce_selection();
        }
    }

    /// Queues the texts whose selected parts have changed. One that is far out of view is painted when it comes near.
    pub fn repaint_selection(&mut self, is_placed: impl Fn(NodeId) -> bool) {
        for id in std::mem::take(&mut self.selection.stale) {
            if is_placed(id) {
                self.mark(id, Dirty::PAINT);
            } else {
                self.changes.touch(id);
            }
        }
    }

    fn announce_selection(&mut self) {
        self.selection.announcing_run = self.builder.run + 1;
        self.notify(Reads::SELECTION);
    }

    /// Selects all the selectable text in a box, or with `None` nothing, once the tree has settled.
    pub fn request_selection(&mut self, within: Option<NodeId>) {
        self.selection.requested = Some(within.map(Ends::around));
    }

    /// Whether an end of the selection is in this node or below it.
    pub(crate) fn holds_selection_end(&self, outer: NodeId) -> bool {
        let holds = |place: Place| self.ancestry(place.node).any(|id| id == outer);
        self.selection.ends.is_some_and(|ends| holds(ends.anchor) || holds(ends.head))
    }

    /// Keeps the ends with their characters while a node's text becomes `new`.
    #[inline]
    pub(crate) fn carry_selection_over(&mut self, id: NodeId, new: &str) {
        let Some(ends) =
            self.selection.ends.as_mut().filter(|ends| ends.anchor.node == id || ends.head.node == id)
        else {
            return;
        };
        let Some(old) = self.nodes[id].text().map(|text| text.text()).filter(|&old| old != new) else {
            return;
        };
        let follow = |offset: &mut usize| *offset = follow_edit(old, new, *offset);
        if ends.anchor.node == id {
            [&mut ends.anchor.caret.offset, &mut ends.origin].into_iter().for_each(follow);
        }
        if ends.head.node == id {
            follow(&mut ends.head.caret.offset);
        }
    }

    /// Notes that some of a node's children have changed places, which may have taken them past an end.
    pub(super) fn note_reordering(&mut self, parent: NodeId) {
        if self.holds_selection_end(parent) {
            self.selection.reordered.push(parent);
        }
    }

    /// Selects from one text to another, as a screen reader asks.
    pub(crate) fn select_text(&mut self, ends: [(NodeId, usize); 2]) {
        let place = |(node, offset): (NodeId, usize)| {
            let text = self.nodes.get(node)?.selectable_text()?.text();
            Some((Place { node, caret: Caret::before(text.floor_char_boundary(offset)) }, self.root_of(node)))
        };
        if let [Some((anchor, root)), Some((head, head_root))] = ends.map(place)
            && root == head_root
        {
            self.set_selection(Some(Ends::new(anchor, head)));
        }
    }

    /// Moves the ends off nodes that are about to die, and does what the view has asked.
    pub(super) fn review_selection(&mut self) {
        if let Some(ends) = self.selection.ends {
            self.rescue_selection(ends);
        }
        self.selection.heirs.clear();
        for parent in std::mem::take(&mut self.selection.reordered) {
            if self.is_present(parent) {
                let texts: Vec<NodeId> = self.texts_from(Place::start(parent), true, parent).collect();
                self.selection.stale.extend(texts);
            }
        }
        if let Some(ends) = self.selection.requested.take() {
            self.set_selection(ends.filter(|ends| self.is_present(ends.anchor.node)));
        }
        let is_being_read = self.review_reading();
        if self.selection.ends.is_some() && !is_being_read && !self.is_selection_newest() && self.is_editing()
        {
            self.set_selection(None);
        }
    }

    fn rescue_selection(&mut self, ends: Ends) {
        let heir = |place: Place| {
            let holds = |&&(old, _): &&(NodeId, Place)| self.ancestry(place.node).any(|id| id == old);
            self.selection.heirs.iter().rfind(holds).and_then(|&(_, heir)| self.rescue_place(heir))
        };
        let [anchor_heir, head_heir] = [ends.anchor, ends.head].map(heir);
        let rescued = self.rescue_place(ends.anchor).zip(self.rescue_place(ends.head));
        let rescued = rescued.filter(|_| self.is_present(self.selection.root));
        if rescued == Some((ends.anchor, ends.head)) && anchor_heir.or(head_heir).is_none() {
            return;
        }
        // The gaps lie where the nodes did, so no other text is affected by that.
        self.selection.ends = rescued.map(|(anchor, head)| match anchor == ends.anchor {
            true => Ends { head, ..ends },
            false => Ends::new(anchor, head),
        });
        if let Some((anchor, head)) = rescued.filter(|_| anchor_heir.or(head_heir).is_some()) {
            self.set_selection(Some(Ends::new(anchor_heir.unwrap_or(anchor), head_heir.unwrap_or(head))));
        }
        self.announce_selection();
    }
}

#[cfg(test)]
mod tests {
    use super::follow_edit;

    #[test]
    fn an_offset_stays_with_its_characters() {
        assert_eq!(follow_edit("one two", "one two three", 7), 7);
        assert_eq!(follow_edit("9 left", "10 left", 2), 3);
        assert_eq!(follow_edit("a long text", "a text", 4), 2);
        assert_eq!(follow_edit("abc", "éé", 1), 0);
        assert_eq!(follow_edit("abc", "", usize::MAX), usize::MAX);
    }
}
