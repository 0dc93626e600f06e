//! How popups are stacked and dismissed, and which widgets have context menus.

use glam::Vec2;

use super::{Dirty, Dismissal, Floating, Node, NodeId, Signals, Spot, Tree};
use crate::input::EditCommand;
use crate::style::{BehaviorFlags, Interest};

/// The user's request for a widget's context menu.
#[derive(Clone, Copy)]
pub(crate) struct ContextMenuRequest {
    pub(crate) owner: NodeId,
    /// The owner, or what has the focus in it.
    pub(crate) beside: NodeId,
    /// The pointer, from the corner of `beside`.
    pub(crate) point: Option<Vec2>,
}

impl Node {
    pub(crate) fn dismissal(&self) -> Option<Dismissal> {
        self.anchor().map(|anchor| anchor.dismissal)
    }

    /// Whether it floats beside no widget, as a dialog does, and so is not disabled with what is around it.
    pub(crate) fn floats_free(&self) -> bool {
        self.anchor().is_some_and(|anchor| matches!(anchor.spot, Spot::Window(_)))
    }
}

impl Tree {
    pub(super) fn stack_popup(&mut self, id: NodeId) {
        let stays_on_top = |id: &NodeId| self.nodes[*id].dismissal() == Some(Dismissal::Never);
        let below = self.popups.iter().position(stays_on_top).filter(|_| !stays_on_top(&id));
        self.popups.insert(below.unwrap_or(self.popups.len()), id);
        // If a key opened the popup, scroll its anchor back into view so that the popup can be seen.
        let anchor = self.nodes[id].anchor().filter(|anchor| anchor.dismissal != Dismissal::Never);
        if let Some(anchor) =
            anchor.filter(|anchor| self.focus.by_keyboard && self.focused() == Some(anchor.node))
        {
            self.reveal(anchor.node);
        }
    }

    /// Takes what the place pass found out about a popup. Says whether it has to be laid out or placed again.
    pub fn set_floating(&mut self, popup: NodeId, floating: Floating) -> bool {
        let old = std::mem::replace(&mut **self.nodes[popup].floating.get_or_insert_default(), floating);
        let mut dirty = Dirty::empty();
        dirty.set(Dirty::LAYOUT_STYLE, old.room != floating.room);
        dirty.set(Dirty::SPACE, old.is_in_use != floating.is_in_use);
        self.mark(popup, dirty);
        !dirty.is_empty()
    }

    /// Whether a popup is [transient](BehaviorFlags::TRANSIENT), as a menu and the list of a select are.
    pub fn is_menu(&self, popup: NodeId) -> bool {
        self.nodes[popup].behavior.has(BehaviorFlags::TRANSIENT)
    }

    /// Whether a box that was on screen can still be pressed there, now that `cover` is on top at its place. It cannot if
    /// it has gone, or if a dialog has come over it.
    pub fn is_still_in_reach(&self, id: NodeId, cover: Option<NodeId>) -> bool {
        let is_in_another_root = |cover| self.path_from(cover).last() != self.path_from(id).last();
        self.is_present(id)
            && !self.nodes[id].behavior.pointer_transparent
            && (self.is_within_trap(id) || !cover.is_some_and(is_in_another_root))
    }

    /// Whether a transition is taking a box to its place, as when its panel slides in.
    pub fn is_on_its_way(&self, id: NodeId) -> bool {
        let mut around = self.ancestry(id).map(|id| &self.nodes[id]);
        around.any(|it| {
            it.compositing.transform.is_running() || it.compositing.slide.is_running() || it.is_folding()
        })
    }

    /// Whether the keys act on a popup: it has the focus, or is the list of a control that has.
    pub fn is_in_use(&self, popup: NodeId) -> bool {
        let node = &self.nodes[popup];
        let is_steered = node.behavior.has(BehaviorFlags::STEERED_BY_ANCHOR)
            && node.anchor().is_some_and(|anchor| self.holds_focus(anchor.node));
        self.is_menu(popup) || is_steered || self.holds_focus(popup)
    }

    /// Dismisses the menus, but for those that `spared` is in or leads out of. Other popups may hold work for which
    /// the user has looked elsewhere.
    pub(crate) fn dismiss_menus(&mut self, spared: Option<NodeId>) {
        let mut menus = self.popups.clone();
        menus.retain(|&id| self.is_menu(id) && !spared.is_some_and(|spared| self.belongs_to(spared, id)));
        menus.into_iter().for_each(|id| self.signal(id, Signals::DISMISSED));
    }

    pub(super) fn dismiss_menus_of(&mut self, owner: NodeId) {
        let mut menus = self.popups.clone();
        menus.retain(|&id| self.is_menu(id) && self.belongs_to(id, owner));
        menus.into_iter().for_each(|id| self.signal(id, Signals::DISMISSED));
    }

    /// Closes the context menu of a widget that has gone or is hidden. The default one is declared by the window, so
    /// it would stay.
    pub(super) fn review_context_menu(&mut self) {
        let is_gone = |&id: &NodeId| !self.is_present(id) || self.nodes[id].is_closed();
        if let Some(owner) = self.focus.menu_owner.filter(is_gone) {
            self.focus.menu_owner = None;
            self.dismiss_menus_of(owner);
        }
    }

    /// Whether a context menu opens for this node when asked.
    pub fn has_context_menu(&self, id: NodeId) -> bool {
        self.has_own_menu(id) || self.is_text_input(id) || self.has_selection_menu(id)
    }

    /// Whether the view has declared a context menu for it, which replaces the default one.
    pub(crate) fn has_own_menu(&self, id: NodeId) -> bool {
        let listener =
            self.nodes.get(id).and_then(|node| self.nodes.get(node.semantics.as_ref()?.menu_listener?));
        listener.and_then(|node| node.subscriptions.as_ref()?.menu_for) == Some(id)
    }

    pub(crate) fn is_text_input(&self, id: NodeId) -> bool {
        self.nodes.get(id).is_some_and(|node| node.behavior.has(BehaviorFlags::EDITS_TEXT))
            && self.offers_edits(id)
    }

    /// The box, or the nearest around it in its window or popup, that has a context menu. The default one comes last.
    pub(crate) fn context_menu_owner(&self, id: NodeId) -> Option<NodeId> {
        let around = || self.path_from(id).filter(|&id| self.nodes[id].is_enabled());
        let default = || around().find(|&id| self.has_context_menu(id) && self.is_within_trap(id));
        around().find(|&id| self.has_own_menu(id)).or_else(default)
    }

    /// The edit commands that `owner`'s menu shows for a request at `target`, which may be in an `input`. They are
    /// fewer beside a program's items.
    fn menu_edits(&self, target: NodeId, input: Option<NodeId>, owner: NodeId) -> &'static [EditCommand] {
        use EditCommand::{Copy, Cut, Paste, SelectAll};
        let Some(input) = input.filter(|&id| self.is_text_input(id)) else {
            return match self.has_selection_menu(target) {
                true if !self.has_own_menu(owner) => &[Copy, SelectAll],
                true if self.selection_can(Copy) => &[Copy],
                _ => &[],
            };
        };
        let passage = self.nodes[input].semantics.as_ref().and_then(|semantics| semantics.passage.as_ref());
        match passage.is_some_and(|passage| passage.read_only) {
            _ if self.has_own_menu(input) => &[],
            true => &[Copy, SelectAll],
            false if input == owner => &EditCommand::ALL,
            false => &[Cut, Copy, Paste, SelectAll],
        }
    }

    /// Passes on a request that was made at `target`. What is clickable on the way hears of it too, so that a row
    /// can select itself for its table's menu.
    pub(crate) fn request_context_menu(&mut self, target: NodeId, request: ContextMenuRequest) {
        (self.context_menu_request, self.focus.menu_owner) = (Some(request), Some(request.owner));
        let inside = self.ancestry(target).take_while(|&id| id != request.owner);
        let edited = inside.chain([request.owner]).find(|&id| self.offers_edits(id) && self.can_focus(id));
        self.focus.menu_edits = self.menu_edits(target, edited, request.owner);
        // A screen reader asks without moving the focus, by which the commands go.
        if let Some(id) = edited.filter(|&id| !self.holds_focus(id) && self.is_within_trap(id)) {
            self.set_focus(Some(id));
        }
        let way: Vec<NodeId> = self.ancestry(target).take_while(|&id| id != request.owner).collect();
        for id in way {
            if self.nodes[id].behavior.interest.contains(Interest::CLICK) && self.nodes[id].is_enabled() {
                self.signal(id, Signals::RIGHT_CLICKED);
            }
        }
        self.signal(request.owner, Signals::RIGHT_CLICKED);
        if let Some(listener) =
            self.nodes[request.owner].semantics.as_ref().and_then(|semantics| semantics.menu_listener)
        {
            self.wake(listener);
        }
    }

    /// Asks for the context menu of a box or of one around it, without the pointer. Says whether there is one.
    pub(crate) fn open_context_menu_beside(&mut self, beside: NodeId) -> bool {
        let Some(owner) = self.context_menu_owner(beside) else { return false };
        // In a long text, the default menu opens by the caret's paragraph.
        let caret =
            self.composer_caret().filter(|_| self.focused() == Some(owner) && !self.has_own_menu(owner));
        let request = ContextMenuRequest { owner, beside: caret.map_or(beside, |(id, _)| id), point: None };
        self.request_context_menu(beside, request);
        true
    }
}
