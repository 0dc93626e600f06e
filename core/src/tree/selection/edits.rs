//! The selection's answers to Copy and Select All, from keys and menus alike.

use super::{Place, Readers, Selector};
use crate::input::EditCommand;
use crate::tree::{NodeId, Tree};

impl Tree {
    /// What Select All would take: the pane of the selection, or else of the focus, if that has any selectable text.
    fn pane_to_select(&self) -> Option<NodeId> {
        let focused = self.focused().filter(|&id| self.nodes.contains_key(id) && !self.is_in_menu(id));
        let start = focused.or(self.modal_trap()).or(self.root());
        let start = start.filter(|_| self.selection.is_possible && !self.is_editing()).map(Place::start);
        let pane = self.pane_of(self.selection_in_reach().map(|ends| ends.anchor).or(start)?)?;
        self.texts_from(Place::start(pane), true, pane).next().map(|_| pane)
    }

    /// Whether the selection can carry out a command.
    pub(crate) fn selection_can(&self, command: EditCommand) -> bool {
        match command {
            EditCommand::Copy => self.selection.requested.map_or_else(
                || self.selection_in_reach().is_some() && self.has_selected_text(),
                |requested| requested.is_some(),
            ),
            EditCommand::SelectAll => self.pane_to_select().is_some(),
            _ => false,
        }
    }

    /// Has it carried out once the tree has settled. Says whether it can be.
    pub(crate) fn edit_selection(&mut self, command: EditCommand) -> bool {
        let can = self.selection_can(command);
        match command {
            EditCommand::Copy if can => self.selection.reading.readers |= Readers::CLIPBOARD,
            EditCommand::SelectAll if can => {
                self.request_selection(self.pane_to_select());
                self.note_selecting(Selector::Window);
            }
            _ => {}
        }
        can
    }

    /// Whether the selection comes before what the focused box offers, as before a list's Select All.
    pub(crate) fn selection_comes_first(&self, command: EditCommand) -> bool {
        (command == EditCommand::Copy || (self.is_selection_newest() && self.has_selected_text()))
            && self.selection_can(command)
    }

    /// Whether a box has the default context menu of selectable text.
    pub(crate) fn has_selection_menu(&self, id: NodeId) -> bool {
        self.nodes.get(id).is_some_and(|node| node.is_selectable())
    }
}
