//! Who has the keyboard, and where it goes on from when that widget is gone.

mod edits;
mod lending;

use super::bookmark::{Bookmark, Side};
use super::traps::Trap;
use super::{Node, NodeId, Signals, Tree};
use crate::input::EditCommand;
use crate::style::{BehaviorFlags, Interest, States};

#[derive(Default)]
pub(crate) struct Focus {
    pub(crate) node: Option<NodeId>,
    /// Whether the keyboard was used last, so that a new focus shows its ring.
    pub(crate) by_keyboard: bool,
    pub(crate) tabbed_backwards: bool,
    /// Where the focus was lost, or a press fell on something that takes none.
    pub(crate) bookmark: Option<Bookmark>,
    /// What had the focus before the menu that has it, if anything, and the place of that.
    before_menu: (Option<NodeId>, Option<Bookmark>),
    /// What counts as focused while a menu has the keyboard.
    lender: Option<NodeId>,
    edits: edits::Edits,
    /// What the view asked for in this run.
    pub(crate) requested: Option<NodeId>,
    /// Where the view left the focus in this run, which may be nothing.
    pub(crate) rested: Option<Option<NodeId>>,
    /// The boxes that are asked in this run to declare their next stop, and whether Tab goes backwards.
    pub(crate) searches: Vec<(NodeId, bool)>,
    /// The innermost last.
    pub(super) traps: Vec<Trap>,
    pub(super) new_traps: Vec<NodeId>,
    /// The nodes with `autofocus` that have just appeared.
    pub(super) volunteers: Vec<NodeId>,
    /// The edit commands for the text on which a context menu was last asked for.
    pub(crate) menu_edits: &'static [EditCommand],
    /// The widget whose context menu was last asked for.
    pub(super) menu_owner: Option<NodeId>,
    /// What the input method has yet to finish in the focused node.
    pub(super) preedit: String,
    pub(super) interrupted_compositions: u64,
}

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

    fn can_take_focus_back(&self, id: NodeId) -> bool {
        self.is_present(id) && self.can_hold_focus(id) && self.is_within_trap(id)
    }

    pub(crate) fn set_focus(&mut self, new: Option<NodeId>) {
        if new != self.focus.node {
            self.finish_composition();
        }
        let old = std::mem::replace(&mut self.focus.node, new);
        if old != new {
            self.hand_over(old, new);
            self.move_edit_origin(old, new);
        }
        let Some(id) = new else { return };
        let is_of_menu = |id: NodeId| {
            let flags = BehaviorFlags::TRANSIENT | BehaviorFlags::MENU_ITEM;
            self.nodes.get(id).is_some_and(|node| node.behavior.has(flags))
        };
        if is_of_menu(id) && !old.is_some_and(is_of_menu) {
            self.focus.before_menu = (old, old.map(Bookmark::on).or(self.focus.bookmark));
        }
        // A row only stands in for its input while that is disabled.
        let stands_in = |claimant| self.ancestry(claimant).skip(1).any(|around| around == id);
        if !self.focus.bookmark.and_then(Bookmark::claimant).is_some_and(stands_in) {
            self.focus.bookmark = None;
        }
        self.set_state(id, States::FOCUSED, true);
        self.set_state(id, States::KEYBOARD_FOCUSED, self.focus.by_keyboard);
    }

    /// Takes the focus to a node that the user went to, and scrolls there.
    pub(crate) fn visit(&mut self, id: NodeId) {
        self.set_focus(Some(id));
        self.reveal(id);
        if self.focus.by_keyboard {
            self.let_tooltip_follow_focus();
        }
    }

    /// Gives the focus back to the bookmark's node if that can take it, or else leaves the keyboard waiting there.
    pub(super) fn go_back_to(&mut self, bookmark: Bookmark) {
        match bookmark.claimant().filter(|&id| self.can_take_focus_back(id)) {
            Some(id) if self.focused() == Some(id) => {}
            Some(id) => {
                self.set_focus(Some(id));
                self.signal(id, Signals::GIVEN_BACK);
            }
            None => self.leave_bookmark(bookmark),
        }
    }

    /// Leaves nothing focused, and has Tab go on from the bookmark.
    pub(crate) fn leave_bookmark(&mut self, bookmark: Bookmark) {
        self.set_focus(None);
        self.focus.bookmark = self.rescue(bookmark);
        let Some(Bookmark { node, side, had_focus }) = self.focus.bookmark else { return };
        // A composite widget around it may pass the focus to another of its parts.
        if had_focus || self.tab_searchers().any(|(_, owner)| self.belongs_to(node, owner)) {
            // What it only comes after has no part in that, and may be a large memo.
            self.wake(self.nodes[node].parent.filter(|_| side == Side::After).unwrap_or(node));
        }
    }

    /// The node, and the anchor of each popup that it is in, each followed by that anchor's.
    pub(super) fn with_anchors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let anchor =
            |&id: &NodeId| self.ancestry(id).find_map(|id| self.nodes[id].anchor()).map(|anchor| anchor.node);
        // A popup can be anchored to something inside itself.
        std::iter::successors(Some(id), anchor).take(self.popups().len() + 1)
    }

    /// Whether the node is `owner`, is in it, or is in a popup that belongs to it.
    pub(crate) fn belongs_to(&self, id: NodeId, owner: NodeId) -> bool {
        self.with_anchors(id).flat_map(|id| self.ancestry(id)).any(|id| id == owner)
    }

    /// Whether the focus is on `outer`, in it, or in a popup that belongs to something in it.
    pub(crate) fn holds_focus(&self, outer: NodeId) -> bool {
        self.focused().is_some_and(|id| self.belongs_to(id, outer))
    }

    /// Where Tab starts while nothing has the focus.
    pub(crate) fn bookmark(&self) -> Option<Bookmark> {
        self.focus.bookmark.filter(|_| self.focused().is_none())
    }

    /// Whether nothing has the focus because what had it, inside `outer`, has died. A popup that is still open keeps
    /// that to itself.
    pub(crate) fn dropped_focus(&self, outer: NodeId) -> bool {
        let is_open_popup = |id: NodeId| {
            self.nodes[id].anchor().is_some() && self.is_present(id) && !self.nodes[id].is_hidden()
        };
        self.bookmark().is_some_and(|bookmark| {
            let mut way = self.ancestry(bookmark.node).take_while(|&id| id != outer);
            bookmark.had_focus && self.lies_in(bookmark, outer) && !way.any(is_open_popup)
        })
    }

    /// What gets the focus when the view gives it to `id`.
    fn entrance(&self, id: NodeId) -> Option<NodeId> {
        if self.can_focus(id) || !self.nodes.contains_key(id) {
            return Some(id).filter(|&id| self.can_focus(id));
        }
        self.first_stop_in(id).or(Some(id).filter(|&id| self.can_hold_focus(id)))
    }

    /// Closes a picker if a command that it let out has asked for the focus elsewhere.
    pub(crate) fn let_focus_request_out(&mut self) {
        let requested = self.focus.requested.filter(|&id| self.nodes.contains_key(id));
        let is_outside = |&id: &NodeId| !self.is_within_trap(id) && self.is_within(id, self.modal_trap());
        if let Some((id, trap)) = requested.filter(is_outside).zip(self.trap()) {
            self.signal(trap, Signals::DISMISSED);
            self.pass_on_focus(id);
        }
    }

    /// Gives the focus to the node that the view asked for, or to a new trap, once styles say which can take it.
    /// Edit commands, which go by the focus, are seen to as well.
    pub fn grant_focus_request(&mut self) {
        let is_placed = self.focus.requested.is_some() || !self.focus.volunteers.is_empty();
        self.deliver_edit();
        self.place_focus();
        self.return_focus_after_edit(is_placed);
        self.review_loan();
        self.review_context_menu();
        self.review_edits();
    }

    fn place_focus(&mut self) {
        let rested = self.focus.rested.take();
        let resting = rested.unwrap_or(self.focused()).filter(|&id| self.nodes.contains_key(id));
        let opens_trap = self.open_traps(resting);
        let requested = self.focus.requested.take().and_then(|id| self.entrance(id));
        let volunteers =
            std::mem::take(&mut self.focus.volunteers).into_iter().filter_map(|id| self.entrance(id));
        let requested = requested.into_iter().chain(volunteers).find(|&id| self.is_within_trap(id));
        let trap =
            self.trap().filter(|&trap| opens_trap && !resting.is_some_and(|id| self.belongs_to(id, trap)));
        let first = trap.map(|trap| self.first_stop_in(trap).unwrap_or(trap));
        match (requested.or(first), resting) {
            (Some(id), _) if self.focused() != Some(id) => {
                self.builder.rerun_site = self.nodes[id].site;
                self.visit(id);
            }
            (None, Some(id)) if rested.is_some() && self.bookmark() != Some(Bookmark::on(id)) => {
                self.go_back_to(Bookmark::on(id));
            }
            (None, None) if let Some(rested) = rested => match std::mem::take(&mut self.focus.before_menu) {
                (origin, Some(place)) if origin == rested => self.leave_bookmark(place),
                // One menu may have had it from another, which has gone.
                _ => self.set_focus(self.focus.lender),
            },
            _ => {}
        }
    }

    /// Moves the focus off nodes that are about to die or cannot keep it, and back to one that can again.
    pub(super) fn review_focus(&mut self) {
        self.focus.bookmark = self.focus.bookmark.and_then(|bookmark| self.rescue(bookmark));
        self.focus.before_menu.1 = self.focus.before_menu.1.and_then(|bookmark| self.rescue(bookmark));
        self.release_traps();
        if !self.orphans.is_empty() {
            self.forget_dead_offers();
        }
        // An input that turns read-only keeps the focus, but not its input method.
        if self.composer().is_none() {
            self.finish_composition();
        }
        let claimant = self.focus.bookmark.and_then(Bookmark::claimant);
        if let Some(id) = claimant.filter(|&id| self.can_take_focus_back(id)) {
            self.go_back_to(Bookmark::on(id));
        }
        let Some(id) = self.focused().filter(|&id| !(self.is_present(id) && self.can_hold_focus(id))) else {
            return;
        };
        // From a popup that closes, it goes back to the anchor. A menu that stays open has it go on from there.
        let popup_of = |id: NodeId| self.ancestry(id).find(|&id| self.nodes[id].anchor().is_some());
        let closes = popup_of(id).is_some_and(|popup| !self.is_present(popup));
        let is_in_open_menu =
            |id| popup_of(id).is_some_and(|popup| self.is_present(popup) && self.is_menu(popup));
        let mut anchors = self.with_anchors(id).skip(1).filter(|_| closes);
        let anchor = anchors.find(|&id| (self.can_focus(id) && self.is_present(id)) || is_in_open_menu(id));
        drop(anchors);
        self.go_back_to(Bookmark::on(anchor.unwrap_or(id)));
    }
}
