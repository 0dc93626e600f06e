//! Controls that the pointer can use and the keyboard cannot. No key is pressed: it goes by what listens for them.

use rustc_hash::FxHashSet;
use tilepane_core::semantics;
use tilepane_core::style::{BehaviorFlags, Interest, Role};
use tilepane_core::tree::{NodeId, Tree};

use super::finding::{Fault, FindingKind};
use super::subject::{Subject, pans};
use crate::identify::source;

struct Keyboard<'a> {
    tree: &'a Tree,
    /// The boxes that listen for keys.
    listeners: FxHashSet<NodeId>,
    /// Those of them that have a shortcut.
    shortcuts: FxHashSet<NodeId>,
    /// The boxes that are or hold a Tab stop.
    entered: FxHashSet<NodeId>,
    /// The boxes around an item that the keys act on from elsewhere, as from the field of a palette.
    steered: FxHashSet<NodeId>,
    /// The entered boxes again, each with the roles of its stops.
    stops: FxHashSet<(NodeId, Role)>,
}

pub(super) fn check(subject: &Subject) -> impl Iterator<Item = Fault> {
    let (tree, keyboard) = (subject.tree, Keyboard::new(subject));
    subject.boxes.iter().filter_map(move |&id| {
        let behavior = &tree.nodes[id].behavior;
        let is_operated = behavior.interest.contains(Interest::CLICK)
            || (behavior.interest.takes_presses() && behavior.role.is_atomic());
        let is_in_use = !(behavior.disabled || behavior.pointer_transparent);
        if !(is_operated && is_in_use && semantics::is_exposed(tree, id)) || keyboard.reaches(id) {
            return None;
        }
        let problem = match behavior.interest.contains(Interest::FOCUS) {
            true => "is passed over by Tab, and nothing around it takes keys to move the focus there",
            false => "takes the pointer, but no key gets to it. Make it `.focusable()`",
        };
        Some(Fault::new(FindingKind::Unreachable, id, problem.into()))
    })
}

fn takes_focus(tree: &Tree, id: NodeId) -> bool {
    let behavior = &tree.nodes[id].behavior;
    behavior.interest.contains(Interest::FOCUS) && !behavior.disabled
}

fn is_stop(tree: &Tree, id: NodeId) -> bool {
    takes_focus(tree, id) && tree.nodes[id].behavior.tab_index >= 0 && !tree.is_skipped(id)
}

/// Whether it is one of the things that the arrows move among in a composite widget.
fn is_item(role: Role) -> bool {
    use Role::*;
    matches!(role, Option | MenuItem | MenuCheckbox | ListItem | TreeItem | Row | Cell | Tab | Radio)
}

impl<'a> Keyboard<'a> {
    fn new(&Subject { tree, ref boxes, .. }: &Subject<'a>) -> Self {
        let (mut entered, mut stops) = (FxHashSet::default(), FxHashSet::default());
        for &id in boxes.iter().filter(|&&id| is_stop(tree, id)) {
            tree.path_from(id).take_while(|&id| entered.insert(id)).for_each(drop);
            let role = tree.nodes[id].behavior.role;
            tree.path_from(id).take_while(|&id| stops.insert((id, role))).for_each(drop);
        }
        let listeners = tree.key_listeners().map(|(id, _)| id).collect();
        let shortcuts =
            tree.key_listeners().filter_map(|(id, has_shortcut)| has_shortcut.then_some(id)).collect();
        let active = boxes.iter().filter_map(|&id| tree.nodes[id].active_descendant());
        let steered = active.flat_map(|id| tree.ancestry(id)).collect();
        Self { tree, listeners, shortcuts, entered, steered, stops }
    }

    fn reaches(&self, id: NodeId) -> bool {
        let (tree, behavior) = (self.tree, &self.tree.nodes[id].behavior);
        let has_own_keys = behavior.has(BehaviorFlags::KEYBOARD_EQUIVALENT)
            || behavior.mnemonic.letter().is_some()
            || self.shortcuts.contains(&id);
        if has_own_keys || is_stop(tree, id) {
            return true;
        }
        if takes_focus(tree, id) || is_item(behavior.role) {
            let mut around_item = tree.path_from(id).skip_while(|&id| !is_item(tree.nodes[id].behavior.role));
            // The shortcuts of a page are not for the parts of a group somewhere in it.
            let group = tree.ancestry(id).find(|around| self.entered.contains(around));
            let is_for_it = |around| {
                !self.shortcuts.contains(&around)
                    || Some(around) == group
                    || tree.nodes[around].anchor().is_some()
            };
            // An item that cannot have the focus needs something that has it in its stead.
            let can_be_current =
                tree.path_from(id).any(|id| takes_focus(tree, id) || self.steered.contains(&id));
            return tree
                .ancestry(id)
                .any(|around| self.roves(around) || (self.steers(around) && is_for_it(around)))
                || (can_be_current && around_item.any(|around| self.is_entered_composite(around)));
        }
        // A widget that keeps the focus and takes keys for its parts. Those of a row, an input or a board that pans are for other things.
        let whole = tree.path_from(id).skip(1).find(|&id| takes_focus(tree, id));
        whole.is_some_and(|whole| {
            let role = tree.nodes[whole].behavior.role;
            let is_on_board = behavior.interest.contains(Interest::CLICK)
                && pans(&tree.nodes[whole])
                && tree.nodes[whole].layout.clips()
                && role != Role::Canvas
                && source::of(tree, id).is_some();
            !(is_item(role) || role.edits_text() || is_on_board) && self.steers(whole)
        })
    }

    /// Its role promises the arrows. It may not listen for them until it has the focus.
    fn is_entered_composite(&self, id: NodeId) -> bool {
        use Role::*;
        match self.tree.nodes[id].behavior.role {
            List | ListBox | Tree | TreeGrid | Table | TabList | RadioGroup | Menu => {
                self.entered.contains(&id) || self.steered.contains(&id)
            }
            MenuBar => self.entered.contains(&id) || self.shortcuts.contains(&id),
            _ => false,
        }
    }

    /// Whether it is one of several alike that pass the focus on with the arrows, of which one is a Tab stop.
    fn roves(&self, id: NodeId) -> bool {
        let role = self.tree.nodes[id].behavior.role;
        let group = || self.tree.path_from(id).find(|id| self.entered.contains(id));
        self.listeners.contains(&id)
            && takes_focus(self.tree, id)
            && !(role.edits_text() || matches!(role, Role::Slider | Role::Select))
            && group().is_some_and(|group| self.stops.contains(&(group, role)))
    }

    /// Whether the keyboard gets to a box that can take it further in. The keys of a whole window or dialog are for
    /// something else.
    fn steers(&self, id: NodeId) -> bool {
        let node = &self.tree.nodes[id];
        match node.anchor() {
            Some(_) if node.behavior.has(BehaviorFlags::STEERED_BY_ANCHOR | BehaviorFlags::TRANSIENT) => true,
            _ if matches!(node.behavior.role, Role::Window | Role::Dialog) => false,
            _ => self.listeners.contains(&id) && self.entered.contains(&id),
        }
    }
}
