//! Which box answers an edit command: the first that offers it, from where the user is at work outwards.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::host::Board;
use crate::input::{EditCommand, KeyPress};
use crate::style::BehaviorFlags;
use crate::tree::bookmark::Bookmark;
use crate::tree::{NodeId, Request, Tree};

#[derive(Default)]
pub(crate) struct Edits {
    /// By box. One that has lapsed stays until the runs are over, since a menu may be declared before it.
    offers: FxHashMap<NodeId, Offer>,
    /// What the code in each node has been told.
    answers: FxHashMap<NodeId, Answers>,
    /// Where the user is at work. Menus and buttons, from which commands are given, do not change that.
    origin: Option<NodeId>,
    /// Whether the focused button has been clicked, which shows that the user is at work there.
    is_button_used: bool,
    /// Whether a command has been given since the focus was last seen to.
    returns_focus: bool,
    orders: VecDeque<Order>,
}

struct Offer {
    /// The node whose code made it, and in which of its runs.
    speaker: (NodeId, u32),
    commands: u8,
}

#[derive(Default)]
struct Answers {
    run: u32,
    yes: u8,
    no: u8,
}

struct Order {
    origin: NodeId,
    command: EditCommand,
    board: Board,
    /// Whether it waits for the host to read the clipboard.
    is_held: bool,
}

fn bit(command: EditCommand) -> u8 {
    1 << command as u8
}

impl Tree {
    /// Has the open node say which commands its box can carry out.
    #[inline]
    pub(crate) fn offer_edits(&mut self, commands: impl Iterator<Item = EditCommand>) {
        let (open, commands) = (self.builder.current(), commands.fold(0, |all, command| all | bit(command)));
        let speaker = (open.node, self.nodes[open.node].runs);
        self.focus.edits.offers.insert(open.enclosing_box, Offer { speaker, commands });
    }

    /// Whether the box has a part in editing, even if there is nothing that it can do now.
    pub(in crate::tree) fn offers_edits(&self, id: NodeId) -> bool {
        self.focus.edits.offers.contains_key(&id)
    }

    /// A button that offers commands itself is more than a way of giving them.
    fn is_button(&self, id: NodeId) -> bool {
        self.nodes.get(id).is_some_and(|node| node.behavior.has(BehaviorFlags::COMMAND))
            && !self.offers_edits(id)
    }

    fn is_plain_button(&self, id: NodeId) -> bool {
        self.is_button(id) && self.nodes[id].behavior.expanded.is_none() && !self.is_in_menu(id)
    }

    /// Follows the keyboard from `old` to `new`.
    pub(super) fn move_edit_origin(&mut self, old: Option<NodeId>, new: Option<NodeId>) {
        let origin = self.focus.edits.origin;
        self.focus.edits.origin = match new {
            None => origin.filter(|_| old.is_some_and(|old| self.is_in_menu(old))),
            Some(new) if self.offers_edits(new) => Some(new),
            Some(new) if self.is_in_menu(new) => old.filter(|&old| self.is_plain_button(old)).or(origin),
            Some(new) if self.is_button(new) => origin.filter(|&id| !self.is_button(id)).or(Some(new)),
            Some(new) => Some(new),
        };
    }

    pub(in crate::tree) fn note_click(&mut self, id: NodeId) {
        self.focus.edits.is_button_used |= self.focused() == Some(id) && self.is_plain_button(id);
    }

    fn edit_origin(&self) -> Option<NodeId> {
        let trap = self.modal_trap();
        let mut places = self.focus.edits.origin.into_iter().chain(self.focused());
        places.find(|&id| self.is_present(id) && self.is_within(id, trap)).or(trap).or(self.root())
    }

    /// What a text input cannot do goes no further, or Delete with nothing selected would delete something else.
    fn edit_handler(&self, origin: NodeId, command: EditCommand) -> Option<NodeId> {
        let can =
            |id| self.focus.edits.offers.get(&id).is_some_and(|offer| offer.commands & bit(command) != 0);
        let last = self
            .ancestry(origin)
            .find(|&id| can(id) || self.nodes[id].behavior.has(BehaviorFlags::EDITS_TEXT));
        last.filter(|&id| can(id) && self.nodes[id].is_enabled() && self.is_within(id, self.modal_trap()))
    }

    /// Whether something would carry out the command now.
    pub fn can_edit(&self, command: EditCommand) -> bool {
        self.edit_origin().is_some_and(|origin| self.is_answered(origin, command))
    }

    fn is_answered(&self, origin: NodeId, command: EditCommand) -> bool {
        self.edit_handler(origin, command).is_some() || self.goes_to_selection(origin, command)
    }

    /// Whether the window's selected text is the one to answer. It never is while the user works in an input.
    fn goes_to_selection(&self, origin: NodeId, command: EditCommand) -> bool {
        let is_in_input =
            self.ancestry(origin).any(|id| self.nodes[id].behavior.has(BehaviorFlags::EDITS_TEXT));
        !is_in_input
            && (self.selection_comes_first(command)
                || (self.edit_handler(origin, command).is_none() && self.selection_can(command)))
    }

    /// Like [`can_edit`](Self::can_edit), and runs the open node again when the answer changes.
    pub(crate) fn watch_edit(&mut self, command: EditCommand) -> bool {
        let (can, id) = (self.can_edit(command), self.builder.current().node);
        let (run, answers) = (self.nodes[id].runs, self.focus.edits.answers.entry(id).or_default());
        if answers.run != run {
            *answers = Answers { run, ..Answers::default() };
        }
        *(if can { &mut answers.yes } else { &mut answers.no }) |= bit(command);
        can
    }

    /// Has the command carried out before the next frame, and says whether anything can. If it `is_held`, that is
    /// only once the host has called [`release_paste`](Self::release_paste).
    pub fn order_edit(&mut self, command: EditCommand, is_held: bool) -> bool {
        let requested = self.focus.requested.filter(|&id| self.nodes.contains_key(id));
        let Some(origin) = requested.or_else(|| self.edit_origin()) else { return false };
        // An earlier command may make it possible, as Select All does Copy.
        let can = !self.focus.edits.orders.is_empty() || self.is_answered(origin, command);
        if can {
            self.focus.edits.orders.push_back(Order { origin, command, board: Board::Clipboard, is_held });
            self.focus.edits.returns_focus = true;
        }
        can
    }

    /// The same for a paste of the primary selection, into a box or what is around it.
    pub fn order_primary_paste(&mut self, origin: NodeId, is_held: bool) {
        let (command, board) = (EditCommand::Paste, Board::Primary);
        self.focus.edits.orders.push_back(Order { origin, command, board, is_held });
    }

    /// What has to be read for the paste that waits, if there is one that no key asked for.
    pub fn awaited_paste(&self) -> Option<Board> {
        self.focus.edits.orders.front().filter(|order| order.is_held).map(|order| order.board)
    }

    /// Lets that paste go ahead.
    pub fn release_paste(&mut self) {
        self.focus.edits.orders.iter_mut().take(1).for_each(|order| order.is_held = false);
    }

    /// Drops that paste, and says what it waited for.
    pub fn cancel_paste(&mut self) -> Option<Board> {
        self.focus.edits.orders.pop_front_if(|order| order.is_held).map(|order| order.board)
    }

    /// Gives a box on the way out from the focus the command that a key stands for, if it is the one to answer it.
    pub fn edit_by_key(&mut self, id: NodeId, press: &KeyPress) -> bool {
        let Some(command) = self.offers_edits(id).then(|| EditCommand::for_key(press)).flatten() else {
            return false;
        };
        let origin = self.focused().unwrap_or(id);
        let is_meant =
            self.edit_handler(origin, command) == Some(id) && (origin == id || !self.is_in_menu(origin));
        if is_meant {
            self.request(id, Request::Edit(command));
        }
        is_meant
    }

    fn is_last_run(&self, (id, run): (NodeId, u32)) -> bool {
        self.nodes.get(id).is_some_and(|node| node.runs == run)
    }

    /// Only the offers that a command could come to are looked at.
    fn drop_lapsed_offers(&mut self, origin: Option<NodeId>) {
        let mut next = origin.filter(|&id| self.nodes.contains_key(id));
        while let Some(id) = next {
            let speaker = self.focus.edits.offers.get(&id).map(|offer| offer.speaker);
            if speaker.is_some_and(|speaker| !(self.is_last_run(speaker) && self.is_present(speaker.0))) {
                self.focus.edits.offers.remove(&id);
            }
            next = self.nodes[id].parent;
        }
    }

    pub(super) fn forget_dead_offers(&mut self) {
        self.focus.edits.offers.retain(|&id, _| self.nodes.contains_key(id));
    }

    /// Delivers one command, so that a run comes between it and the next.
    pub(super) fn deliver_edit(&mut self) {
        while let Some(Order { origin, command, board, .. }) =
            self.focus.edits.orders.pop_front_if(|order| !order.is_held)
        {
            self.drop_lapsed_offers(Some(origin));
            if self.goes_to_selection(origin, command) {
                self.edit_selection(command);
                return self.request_run();
            } else if let Some(id) = self.edit_handler(origin, command) {
                let request =
                    if board == Board::Primary { Request::PastePrimary } else { Request::Edit(command) };
                return self.request(id, request);
            }
        }
    }

    /// Takes the focus back from the menu or the button that gave a command, unless the view has `placed` it.
    pub(super) fn return_focus_after_edit(&mut self, is_placed: bool) {
        let is_due = std::mem::take(&mut self.focus.edits.returns_focus) && !is_placed;
        let origin = self.focus.edits.origin.filter(|&id| is_due && self.can_take_focus_back(id));
        if let Some(id) = origin.filter(|&id| !self.is_button(id)) {
            self.go_back_to(Bookmark::on(id));
        }
    }

    /// Runs the code again that was told something about a command which is no longer so.
    pub(super) fn review_edits(&mut self) {
        let is_button_used = std::mem::take(&mut self.focus.edits.is_button_used);
        if self.is_keyboard_idle()
            || (is_button_used && self.focused().is_some_and(|id| self.is_plain_button(id)))
        {
            self.focus.edits.origin = self.focused();
        }
        if !self.focus.edits.offers.is_empty() {
            self.drop_lapsed_offers(self.edit_origin());
            self.drop_lapsed_offers(self.focused());
        }
        if self.focus.edits.answers.is_empty() {
            return;
        }
        let possible = EditCommand::ALL.into_iter().filter(|&command| self.can_edit(command));
        let possible = possible.fold(0, |all, command| all | bit(command));
        let mut answers = std::mem::take(&mut self.focus.edits.answers);
        answers.retain(|&id, told| {
            let (is_current, holds) =
                (self.is_last_run((id, told.run)), told.yes & !possible == 0 && told.no & possible == 0);
            if is_current && !holds {
                self.request_rerun(id, self.nodes[id].site);
            }
            is_current && holds
        });
        self.focus.edits.answers = answers;
    }
}
