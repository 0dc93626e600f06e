//! Reads the menus that the system shows from the unseen nodes that stand for them, so a memo there hides nothing.

use super::{NodeId, Signals, Tree};
use crate::host::{MenuChoice, NativeItem, NativeItemKind, NativePart, NativeTray};
use crate::semantics;
use crate::style::{Interest, Role};

#[derive(Default)]
pub(crate) struct NativeMenus {
    /// The nodes that have declared a menu of the bar, or a tray icon.
    roots: Vec<NodeId>,
    /// Whether the window is hidden, with the tray as its way back.
    pub(crate) is_in_tray: bool,
}

impl Tree {
    pub(crate) fn set_native_part(&mut self, part: NativePart) {
        let (id, roots) = (self.builder.current().node, &mut self.native_menus.roots);
        if !matches!(part, NativePart::Item { .. }) && !roots.contains(&id) {
            roots.retain(|&root| self.nodes.contains_key(root));
            roots.push(id);
        }
        self.listen().native_part = Some(part);
    }

    fn native_part(&self, id: NodeId) -> Option<&NativePart> {
        self.nodes.get(id)?.subscriptions.as_ref()?.native_part.as_ref()
    }

    fn native_roots(&self) -> impl Iterator<Item = (NodeId, &NativePart)> {
        let mut roots = self.native_menus.roots.clone();
        roots.retain(|&id| self.is_present(id) && !self.nodes[id].is_away());
        roots.sort_by_cached_key(|&id| self.declaration_order(id));
        roots.into_iter().filter_map(|id| Some((id, self.native_part(id)?)))
    }

    /// The menus that this window has for the system's bar, while `active` has the keyboard.
    pub fn native_bar(&self, active: &Self) -> Vec<NativeItem> {
        let mut menus = Vec::new();
        for (id, _) in self.native_roots().filter(|(_, part)| **part == NativePart::BarMenu) {
            self.gather_native(id, active, &mut menus);
        }
        menus
    }

    /// The tray icons that this window declares.
    pub fn native_trays(&self, active: &Self) -> impl Iterator<Item = NativeTray> {
        self.native_roots().filter_map(|(id, part)| {
            let NativePart::Tray(icon) = part else { return None };
            let (tooltip, choice) = (semantics::name(self, id), MenuChoice::Click(self.window.id, id));
            let items = self.native_items(id, active);
            Some(NativeTray { icon: icon.clone(), tooltip: tooltip.replace('\0', ""), items, choice })
        })
    }

    fn native_items(&self, menu: NodeId, active: &Self) -> Vec<NativeItem> {
        let mut items = Vec::new();
        self.nodes[menu].children.iter().for_each(|&child| self.gather_native(child, active, &mut items));
        items
    }

    fn gather_native(&self, id: NodeId, active: &Self, items: &mut Vec<NativeItem>) {
        let node = &self.nodes[id];
        // A popup, such as a dialog that is declared in a menu, shows in the window.
        if node.is_away() || node.anchor().is_some() {
            return;
        }
        let kind = match node.behavior.role {
            Role::Menu => NativeItemKind::Menu,
            Role::Separator => NativeItemKind::Separator,
            Role::MenuCheckbox | Role::Checkbox | Role::Switch | Role::Radio => {
                NativeItemKind::Check(node.stated_value() == Some("true"))
            }
            Role::Label | Role::Heading | Role::MenuItem | Role::Button | Role::Link => {
                NativeItemKind::Command
            }
            _ => return items.extend(self.native_items(id, active)),
        };
        let mut item =
            NativeItem::new(kind, &semantics::name(self, id), MenuChoice::Click(self.window.id, id));
        item.mnemonic = node.behavior.mnemonic.find_in(&item.label).map(|bytes| bytes.start);
        item.is_enabled = node.hears_keys();
        let (shortcut, edit) = match self.native_part(id) {
            Some(&NativePart::Item { shortcut, edit }) => (shortcut, edit),
            _ => (None, None),
        };
        item.shortcut = shortcut;
        match (kind, edit) {
            (NativeItemKind::Menu, _) => item.items = self.native_items(id, active),
            // It acts on the dialog's input, so no dialog is in its way.
            (_, Some(command)) => {
                item.is_enabled &= active.can_edit(command) && !active.window.is_blocked;
                if active.window.id != self.window.id {
                    item.choice = MenuChoice::Edit(active.window.id, command);
                }
            }
            _ => {
                item.is_enabled &=
                    node.behavior.interest.contains(Interest::CLICK) && self.is_unblocked(id, active)
            }
        }
        items.push(item);
    }

    /// No dialog or modal window blocks the tray, which may be the only way back to a hidden window.
    fn is_unblocked(&self, id: NodeId, active: &Self) -> bool {
        let is_active = active.window.id == self.window.id;
        (!self.window.is_blocked
            && self.is_within(id, self.modal_trap())
            && (is_active || !active.is_modal()))
            || self.ancestry(id).any(|id| matches!(self.native_part(id), Some(NativePart::Tray(_))))
    }

    /// Clicks the node of a [`MenuChoice::Click`], unless it has gone or been disabled since the system was told of it.
    pub fn choose_native(&mut self, id: NodeId) {
        let is_edit = matches!(self.native_part(id), Some(NativePart::Item { edit: Some(_), .. }))
            && !self.window.is_blocked;
        if self.is_present(id) && self.nodes[id].hears_keys() && (is_edit || self.is_unblocked(id, self)) {
            self.finish_composition();
            self.gesture.clicks = 1;
            self.signal(id, Signals::CLICKED);
        }
    }

    /// Has the view run because the tray has come or gone. A window that was hidden to it comes back when it goes.
    pub fn notice_tray(&mut self, has_tray: bool) {
        if !has_tray && std::mem::take(&mut self.native_menus.is_in_tray) {
            self.window.settings.hidden = false;
        }
        self.shared_version += 1;
        self.request_run();
    }
}
