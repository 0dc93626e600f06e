use super::{Dismissal, Node, NodeId, Signals, Tree};
use crate::style::{Interest, States};

/// Who has the keyboard.
#[derive(Default)]
pub(crate) struct Focus {
    pub(crate) node: Option<NodeId>,
    /// Whether the keyboard was used last, so that a new focus shows its ring.
    pub(crate) by_keyboard: bool,
    pub(crate) tabbed_backwards: bool,
    /// Where the last focused node was when it died or was disabled: a parent, and a place among its children.
    pub(super) lost_at: Option<(NodeId, u32)>,
    /// What the view asked for in this run.
    pub(crate) requested: Option<NodeId>,
    /// Where the view left the focus in this run, which may be nothing.
    pub(crate) rested: Option<Option<NodeId>>,
    /// The innermost last.
    traps: Vec<Trap>,
    pub(super) new_traps: Vec<NodeId>,
    /// The nodes with `autofocus` that have just appeared.
    pub(super) volunteers: Vec<NodeId>,
    /// What the input method has yet to finish in the focused node.
    pub(super) preedit: String,
    pub(super) interrupted_compositions: u64,
}

struct Trap {
    node: NodeId,
    /// Who gets the focus back: the first of these that is still there.
    heirs: Vec<NodeId>,
}

/// Each trap that replaces another inherits its heirs, and a long series of them must not pile those up.
const MOST_HEIRS: usize = 64;

impl Tree {
    /// The node that has the keyboard focus.
    pub fn focused(&self) -> Option<NodeId> {
        self.focus.node
    }

    pub(crate) fn can_focus(&self, id: NodeId) -> bool {
        self.nodes
            .get(id)
            .is_some_and(|node| node.behavior.interest.contains(Interest::FOCUS) && node.is_enabled())
    }

    /// Traps and scrollers have the focus when nothing in them can.
    fn can_hold_focus(&self, id: NodeId) -> bool {
        let stands_in =
            |node: &Node| node.is_enabled() && (node.behavior.traps_focus || node.scroll.is_some());
        self.can_focus(id) || self.nodes.get(id).is_some_and(stands_in)
    }

    pub(crate) fn set_focus(&mut self, new: Option<NodeId>) {
        if new != self.focus.node {
            self.finish_composition();
        }
        let old = std::mem::replace(&mut self.focus.node, new);
        self.focus.lost_at.take_if(|_| new.is_some());
        if let Some(old) = old.filter(|_| old != new) {
            self.set_state(old, States::FOCUSED, false);
            self.set_state(old, States::KEYBOARD_FOCUSED, false);
            self.signal(old, Signals::LOST_FOCUS);
        }
        if let Some(id) = new {
            self.set_state(id, States::FOCUSED, true);
            self.set_state(id, States::KEYBOARD_FOCUSED, self.focus.by_keyboard);
            if old != new {
                self.signal(id, Signals::GAINED_FOCUS);
            }
        }
    }

    /// The node, and the anchor of each popup that it is in, each followed by that anchor's.
    fn with_anchors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let anchor =
            |&id: &NodeId| self.ancestry(id).find_map(|id| self.nodes[id].anchor()).map(|anchor| anchor.node);
        // A popup can be anchored to something inside itself.
        std::iter::successors(Some(id), anchor).take(self.popups().len() + 1)
    }

    /// Whether the focus is on `outer`, in it, or in a popup that belongs to something in it.
    pub(crate) fn holds_focus(&self, outer: NodeId) -> bool {
        self.focused().is_some_and(|id| self.belongs_to(id, outer))
    }

    /// Whether nothing has the focus because what had it, inside `outer`, has died.
    pub(crate) fn dropped_focus(&self, outer: NodeId) -> bool {
        let place =
            self.focus.lost_at.filter(|&(id, _)| self.focused().is_none() && self.nodes.contains_key(id));
        place.is_some_and(|(parent, _)| self.ancestry(parent).any(|id| id == outer))
    }

    fn holds(&self, trap: NodeId) -> bool {
        self.is_present(trap) && self.nodes[trap].behavior.traps_focus && self.nodes[trap].is_enabled()
    }

    /// The node that the focus is kept in.
    pub(crate) fn trap(&self) -> Option<NodeId> {
        self.focus.traps.iter().map(|trap| trap.node).rfind(|&id| self.holds(id))
    }

    /// Whether the node is `owner`, is in it, or is in a popup that belongs to it.
    pub(crate) fn belongs_to(&self, id: NodeId, owner: NodeId) -> bool {
        self.with_anchors(id).flat_map(|id| self.ancestry(id)).any(|id| id == owner)
    }

    /// Whether there is no trap, or the node belongs to it or is in a popup that stays above it.
    pub(crate) fn is_within_trap(&self, id: NodeId) -> bool {
        let is_above = || self.ancestry(id).any(|id| self.nodes[id].dismissal() == Some(Dismissal::Never));
        self.trap().is_none_or(|trap| self.belongs_to(id, trap) || is_above())
    }

    /// Leaves the focus to `pressed` if the press has dismissed the trap, as a click beside a calendar does.
    pub(crate) fn bequeath_focus(&mut self, pressed: NodeId) {
        let dismissed = self.trap().filter(|&id| self.nodes[id].signals.contains(Signals::DISMISSED));
        if let Some(trap) = self.focus.traps.iter_mut().rfind(|trap| Some(trap.node) == dismissed) {
            trap.heirs.retain(|&id| id != pressed);
            trap.heirs.insert(0, pressed);
        }
    }

    /// What gets the focus when the view gives it to `id`.
    fn entrance(&self, id: NodeId) -> Option<NodeId> {
        if self.can_focus(id) || !self.nodes.contains_key(id) {
            return Some(id).filter(|&id| self.can_focus(id));
        }
        self.first_stop_in(id).or(Some(id).filter(|&id| self.can_hold_focus(id)))
    }

    /// Gives the focus to the node that the view asked for, or to a new trap, once styles say which can take it.
    pub fn grant_focus_request(&mut self) {
        let rested = self.focus.rested.take();
        let resting = rested.unwrap_or(self.focused()).filter(|&id| self.nodes.contains_key(id));
        let opens_trap = !self.focus.new_traps.is_empty();
        for node in std::mem::take(&mut self.focus.new_traps) {
            let mut heirs: Vec<NodeId> = resting.into_iter().flat_map(|id| self.with_anchors(id)).collect();
            heirs.extend(self.focus.traps.last().into_iter().flat_map(|outer| &outer.heirs).take(MOST_HEIRS));
            self.focus.traps.push(Trap { node, heirs });
        }
        let requested = self.focus.requested.take().and_then(|id| self.entrance(id));
        let volunteers =
            std::mem::take(&mut self.focus.volunteers).into_iter().filter_map(|id| self.entrance(id));
        let requested = requested.into_iter().chain(volunteers).find(|&id| self.is_within_trap(id));
        let trap =
            self.trap().filter(|&trap| opens_trap && !resting.is_some_and(|id| self.belongs_to(id, trap)));
        let first = trap.map(|trap| self.first_stop_in(trap).unwrap_or(trap));
        match requested.or(first) {
            Some(id) if self.focused() != Some(id) => {
                self.builder.rerun_site = self.nodes[id].site;
                self.set_focus(Some(id));
                self.reveal(id);
            }
            None if rested.is_some() => {
                self.set_focus(resting.filter(|&id| self.can_hold_focus(id) && self.is_within_trap(id)));
            }
            _ => {}
        }
    }

    /// Gives the focus back from traps that have gone, unless it has already left them.
    pub(super) fn release_traps(&mut self) {
        let stands = |tree: &Self, id| tree.is_present(id) && tree.nodes[id].behavior.traps_focus;
        while let Some(index) = self.focus.traps.iter().rposition(|trap| !stands(self, trap.node)) {
            let Trap { node, heirs } = self.focus.traps.remove(index);
            let has_left = |id| self.is_present(id) && !self.ancestry(id).any(|id| id == node);
            let heir = heirs
                .into_iter()
                .find(|&id| self.is_present(id) && self.can_hold_focus(id) && self.is_within_trap(id));
            if heir.is_some() && !self.focused().is_some_and(has_left) {
                self.set_focus(heir);
            }
        }
    }

    /// Takes the focus from a node that is about to die or cannot keep it. From a popup that closes, it
    /// goes back to the anchor.
    pub(super) fn drop_unusable_focus(&mut self) {
        // An input that turns read-only keeps the focus, but not its input method.
        if self.composer().is_none() {
            self.finish_composition();
        }
        let Some(id) = self.focus.node else { return };
        let going = self.ancestry(id).filter(|&id| self.nodes[id].orphaned || self.nodes[id].leaving).last();
        if going.is_none() && self.can_hold_focus(id) {
            return;
        }
        let popup = self.ancestry(id).find(|&id| self.nodes[id].anchor().is_some());
        let closes = popup.is_some_and(|popup| !self.is_present(popup));
        let mut anchors = self.with_anchors(id).skip(1).filter(|_| closes);
        let anchor = anchors.find(|&anchor| self.can_focus(anchor) && self.is_present(anchor));
        drop(anchors);
        let gone = &self.nodes[going.unwrap_or(id)];
        let place = gone.parent.map(|parent| (parent, gone.index));
        self.set_focus(anchor);
        self.focus.lost_at = place;
    }
}
