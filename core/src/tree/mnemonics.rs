//! Which widgets have mnemonics, what each one leads to, and which letters are underlined.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Dirty, NodeId, Tree};
use crate::input::{Chord, Key, Mods};
use crate::semantics::is_icon;
use crate::style::{BehaviorFlags, Interest, Role};

#[derive(Default)]
pub(crate) struct Mnemonics {
    /// The boxes that have one, and until the next review those that had.
    pub(super) owners: FxHashSet<NodeId>,
    /// By text.
    underlines: FxHashMap<NodeId, Range<usize>>,
    /// By control, while a screen reader listens.
    access_keys: FxHashMap<NodeId, Chord>,
    /// What has been given the focus, and is clicked once the view has heard of that.
    pub(crate) due_click: Option<NodeId>,
}

/// Replaces a map, and gives the keys whose values differ.
fn replace<T: PartialEq>(old: &mut FxHashMap<NodeId, T>, new: FxHashMap<NodeId, T>) -> Vec<NodeId> {
    let changed = old.keys().chain(new.keys()).copied().filter(|id| old.get(id) != new.get(id)).collect();
    *old = new;
    changed
}

impl Tree {
    /// The boxes whose mnemonics can be seen, in no order. There are none on macOS, where Option types.
    pub(crate) fn mnemonic_owners(&self) -> impl Iterator<Item = NodeId> {
        let is_shown = |&id: &NodeId| {
            self.nodes.get(id).is_some_and(|node| node.is_box() && !node.is_inert())
                && self.is_present(id)
                && self.is_within_trap(id)
        };
        self.mnemonics.owners.iter().copied().filter(|_| !cfg!(target_os = "macos")).filter(is_shown)
    }

    /// The control that a box's mnemonic leads to: the box, the first in it, or for a label the next beside it.
    pub(crate) fn mnemonic_target(&self, owner: NodeId) -> Option<NodeId> {
        let node = &self.nodes[owner];
        if node.is_control() {
            return Some(owner);
        }
        if node.text().is_none() {
            return self.first_stop_in(owner);
        }
        // It stops at a control that is disabled, rather than lead to that of another label.
        let later = self.subtree(self.parent_box(owner)?).skip_while(|&id| id != owner);
        let mut controls = later.filter(|&id| self.nodes[id].is_control() && !self.nodes[id].is_inert());
        let next = controls.next()?;
        let group = self.parent_box(next).filter(|_| self.nodes[next].behavior.tab_index < 0);
        group.map_or(Some(next), |group| self.first_stop_in(group))
    }

    /// The open menu that the node is in, if it is in no other popup there.
    pub(crate) fn menu_around(&self, id: NodeId) -> Option<NodeId> {
        self.ancestry(id).find(|&id| self.nodes[id].anchor().is_some()).filter(|&id| self.is_menu(id))
    }

    /// The first words in a box that are neither its value nor those of another control.
    fn caption(&self, id: NodeId) -> Option<(NodeId, &str)> {
        let node = &self.nodes[id];
        if node.behavior.has(BehaviorFlags::EDITS_TEXT) || node.behavior.role == Role::Select {
            return None;
        }
        let own =
            node.text().map(|block| block.text()).filter(|text| !(is_icon(text) || text.trim().is_empty()));
        let is_part = |&&child: &&NodeId| {
            let child = &self.nodes[child];
            !(child.behavior.interest.contains(Interest::FOCUS)
                || child.is_inert()
                || child.anchor().is_some())
        };
        own.map(|text| (id, text))
            .or_else(|| node.children.iter().filter(is_part).find_map(|&child| self.caption(child)))
    }

    fn underlines(&self) -> FxHashMap<NodeId, Range<usize>> {
        let shows_all = self.mods - Mods::SHIFT == Mods::ALT;
        let is_in_menus = self.focus.by_keyboard && self.focused().is_some_and(|id| self.is_in_menu(id));
        if !(shows_all || is_in_menus) {
            return FxHashMap::default();
        }
        let underline = |owner: NodeId| {
            let (id, text) = self.caption(owner)?;
            Some((id, self.nodes[owner].behavior.mnemonic.find_in(text)?))
        };
        self.mnemonic_owners().filter(|&id| shows_all || self.is_in_menu(id)).filter_map(underline).collect()
    }

    fn access_keys(&self) -> FxHashMap<NodeId, Chord> {
        let access_key = |owner: NodeId| {
            let mods = if self.menu_around(owner).is_some() { Mods::NONE } else { Mods::ALT };
            Some((
                self.mnemonic_target(owner)?,
                mods + Key::Char(self.nodes[owner].behavior.mnemonic.letter()?),
            ))
        };
        self.mnemonic_owners().filter_map(access_key).collect()
    }

    /// Repaints the texts whose underlines come or go. It needs a tree that has settled, and runs no view.
    pub(crate) fn review_mnemonics(&mut self) {
        if self.mnemonics.owners.is_empty() {
            return;
        }
        let nodes = &self.nodes;
        self.mnemonics
            .owners
            .retain(|&id| nodes.get(id).is_some_and(|node| node.behavior.mnemonic.letter().is_some()));
        let underlines = self.underlines();
        let changed = replace(&mut self.mnemonics.underlines, underlines);
        for id in changed {
            if self.nodes.contains_key(id) {
                self.mark(id, Dirty::PAINT);
            }
        }
        if self.changes.touched.is_some() {
            self.review_access_keys();
        }
    }

    /// Brings each [`access_key`](Self::access_key) up to date, as for a screen reader that starts to listen.
    pub fn review_access_keys(&mut self) {
        let access_keys = self.access_keys();
        replace(&mut self.mnemonics.access_keys, access_keys)
            .into_iter()
            .for_each(|id| self.changes.touch(id));
    }

    /// The bytes of a node's text that are underlined as a mnemonic.
    pub fn underlined_bytes(&self, id: NodeId) -> Option<Range<usize>> {
        self.mnemonics.underlines.get(&id).cloned()
    }

    /// The keys of the mnemonic that leads to a control.
    pub fn access_key(&self, id: NodeId) -> Option<Chord> {
        self.mnemonics.access_keys.get(&id).copied()
    }
}
