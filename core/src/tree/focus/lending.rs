//! A menu only borrows the keyboard from a widget that offers edit commands. That widget counts as focused
//! meanwhile, so it keeps its draft and goes on showing its selection.

use crate::style::{BehaviorFlags, States};
use crate::tree::{NodeId, Signals, Tree};

impl Tree {
    /// Whether the node has the focus, or has lent it to a menu.
    pub(crate) fn counts_as_focused(&self, id: NodeId) -> bool {
        self.focus.node == Some(id) || self.focus.lender == Some(id)
    }

    /// Whether it is a title in a bar, an open menu, or anything in one.
    pub(crate) fn is_in_menu(&self, id: NodeId) -> bool {
        self.nodes.get(id).is_some_and(|node| node.behavior.has(BehaviorFlags::MENU_ITEM))
            || self
                .ancestry(id)
                .find(|&id| self.nodes[id].anchor().is_some())
                .is_some_and(|id| self.is_menu(id))
    }

    /// A field in a menu lends only to its own context menu.
    fn may_lend(&self, lender: NodeId, borrower: NodeId) -> bool {
        self.offers_edits(lender)
            && self.is_in_menu(borrower)
            && !self.offers_edits(borrower)
            && (!self.is_in_menu(lender) || self.belongs_to(borrower, lender))
    }

    /// Tells the nodes concerned that the keyboard has gone from `old` to `new`.
    pub(super) fn hand_over(&mut self, old: Option<NodeId>, new: Option<NodeId>) {
        if let Some(new) = new {
            match self.focus.lender.take_if(|lender| *lender == new) {
                Some(_) => self.wake(new),
                None => self.signal(new, Signals::GAINED_FOCUS),
            }
            if self.focus.lender.is_some_and(|lender| !self.may_lend(lender, new)) {
                self.end_loan();
            }
        }
        let Some(old) = old else { return };
        self.set_state(old, States::KEYBOARD_FOCUSED, false);
        if new.is_some_and(|new| self.may_lend(old, new)) {
            self.end_loan();
            self.focus.lender = Some(old);
            self.wake(old);
        } else {
            self.blur(old);
        }
    }

    fn blur(&mut self, id: NodeId) {
        self.set_state(id, States::FOCUSED, false);
        self.signal(id, Signals::LOST_FOCUS);
    }

    pub(in crate::tree) fn end_loan(&mut self) {
        if let Some(lender) = self.focus.lender.take() {
            self.blur(lender);
        }
    }

    /// Whether the keyboard is nowhere, and not just between a menu's item that has gone and the menu itself.
    pub(super) fn is_keyboard_idle(&self) -> bool {
        self.focused().is_none() && !self.bookmark().is_some_and(|place| self.is_in_menu(place.node))
    }

    /// Ends a loan that nothing would pay back. A widget that has gone takes its context menu with it.
    pub(super) fn review_loan(&mut self) {
        let Some(lender) = self.focus.lender else { return };
        let is_gone = !(self.is_present(lender) && self.can_focus(lender));
        if is_gone {
            self.dismiss_menus_of(lender);
        }
        if is_gone || self.is_keyboard_idle() {
            self.end_loan();
        }
    }
}
