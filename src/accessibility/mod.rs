//! Keeps an AccessKit tree in step with the retained one, for as long as a client listens.
//!
//! Only the nodes that the tree reports as touched are described again, and only descriptions that differ are
//! sent. Bounds are in a node's own coordinate space, so scrolling or transforming a subtree changes only the
//! transform at its top.

mod actions;
mod describe;
#[cfg(test)]
mod tests;
mod text;

use accesskit::{Node, TreeId, TreeInfo, TreeUpdate};
use rustc_hash::{FxHashMap, FxHashSet};
use tilepane_core::semantics;
use tilepane_core::tree::{NodeId, Tree};
use tilepane_layout::Placement;

use describe::{Described, Ids, Screen};

struct Entry {
    ids: Ids,
    parent: Option<NodeId>,
    children: Vec<NodeId>,
    described: Described,
}

/// What a client has been told.
#[derive(Default)]
pub(crate) struct AccessTree {
    entries: FxHashMap<NodeId, Entry>,
    by_serial: FxHashMap<u32, NodeId>,
    /// Those with a transform to keep up, which can change without their being touched.
    movers: FxHashSet<NodeId>,
    serials: u32,
    focus: Option<accesskit::NodeId>,
}

/// The work of one update.
#[derive(Default)]
struct Round {
    described: FxHashSet<NodeId>,
    changed: FxHashMap<accesskit::NodeId, Node>,
    /// Each with the parent that it left.
    dropped: Vec<(NodeId, NodeId)>,
    /// The parents of those that have gained or lost a set around them.
    rewrapped: Vec<NodeId>,
}

impl AccessTree {
    /// What has changed since the last call, or at the first call everything. `None` if nothing has.
    pub(crate) fn update(&mut self, tree: &mut Tree, placement: &Placement) -> Option<TreeUpdate> {
        let root = tree.root()?;
        let (touched, is_first) =
            (tree.changes.touched.replace(Vec::new()).unwrap_or_default(), self.entries.is_empty());
        let (screen, mut round) = (Screen { tree, placement }, Round::default());
        if is_first {
            self.refresh(screen, root, None, &mut round);
        }
        for id in self.stale(screen, touched) {
            if let Some(parent) = self.entries.get(&id).map(|entry| entry.parent)
                && !round.described.contains(&id)
                && parent.is_none_or(|parent| tree.nodes.contains_key(parent))
            {
                self.refresh(screen, id, parent, &mut round);
            }
        }
        // An active descendant that is new had no id yet when its owner was described.
        if let Some(id) = tree.focused().filter(|&id| tree.nodes[id].active_descendant().is_some())
            && let Some(parent) = self.entries.get(&id).map(|entry| entry.parent)
            && round.described.contains(&id)
        {
            self.refresh(screen, id, parent, &mut round);
        }
        while let Some(id) = round.rewrapped.pop() {
            if let Some(parent) = self.entries.get(&id).map(|entry| entry.parent) {
                self.refresh(screen, id, parent, &mut round);
            }
        }
        while let Some((id, parent)) = round.dropped.pop() {
            self.forget(id, parent, &mut round);
        }
        tree.stats.nodes_described += round.described.len();
        let root_id = self.entries[&root].ids.own();
        let focused =
            tree.focused().into_iter().flat_map(|id| tree.ancestry(id)).find_map(|id| self.entries.get(&id));
        let focus = focused.map_or(root_id, |entry| entry.ids.own());
        let mut nodes: Vec<_> = round.changed.into_iter().collect();
        nodes.sort_unstable_by_key(|(id, _)| id.0);
        let info = || TreeInfo {
            root: root_id,
            toolkit_name: Some("tilepane".into()),
            toolkit_version: Some(env!("CARGO_PKG_VERSION").into()),
        };
        (self.focus.replace(focus) != Some(focus) || !nodes.is_empty()).then(|| TreeUpdate {
            nodes,
            tree: is_first.then(info),
            tree_id: TreeId::ROOT,
            focus,
        })
    }

    /// The entries whose descriptions may be out of date, outermost first.
    fn stale(&self, screen: Screen, mut touched: Vec<NodeId>) -> Vec<NodeId> {
        let tree = screen.tree;
        touched.sort_unstable();
        touched.dedup();
        let has_moved = |id: &&NodeId| {
            let entry = &self.entries[*id];
            screen.placing(**id, entry.parent) != entry.described.placing
        };
        let mut stale: Vec<NodeId> = self.movers.iter().filter(has_moved).copied().collect();
        for id in touched.into_iter().filter(|&id| tree.nodes.contains_key(id)) {
            let is_same = self.entries.contains_key(&id) && semantics::is_exposed(tree, id);
            let mut around =
                tree.ancestry(id).skip(usize::from(!is_same)).filter(|id| self.entries.contains_key(id));
            stale.extend(around.next());
            // A control can take its name from any text in it.
            stale.extend(around.filter(|&id| tree.nodes[id].is_control()));
        }
        stale.retain(|&id| tree.nodes.contains_key(id) && semantics::is_exposed(tree, id));
        stale.sort_unstable_by_key(|&id| (tree.nodes[id].depth, id));
        stale.dedup();
        stale
    }

    /// Describes a node again, and those of its children that are new to it.
    fn refresh(
        &mut self,
        screen: Screen,
        id: NodeId,
        parent: Option<NodeId>,
        round: &mut Round,
    ) -> accesskit::NodeId {
        round.described.insert(id);
        let old = self.entries.remove(&id);
        let ids = old.as_ref().map(|old| old.ids).unwrap_or_else(|| {
            self.serials += 1;
            self.by_serial.insert(self.serials, id);
            Ids(self.serials)
        });
        let children = semantics::children(screen.tree, id);
        let child_ids = children.iter().map(|&child| match self.entries.get(&child) {
            Some(entry)
                if entry.parent == Some(id) && entry.described.placing.outer == screen.inner_space(id) =>
            {
                entry.described.outermost
            }
            _ => self.refresh(screen, child, Some(id), round),
        });
        let child_ids = child_ids.collect();
        let mut described = screen.describe(id, parent, ids, child_ids);
        let active = screen.tree.nodes[id].active_descendant().and_then(|active| self.entries.get(&active));
        active.inspect(|active| described.parts[0].set_active_descendant(active.ids.own()));
        let old_parts = old.as_ref().map_or(&[][..], |old| &old.described.parts);
        let changed =
            described.parts.iter().enumerate().filter(|(index, part)| old_parts.get(*index) != Some(part));
        round.changed.extend(changed.map(|(index, part)| (ids.part(index), part.clone())));
        let is_rewrapped = old.as_ref().is_some_and(|old| old.described.outermost != described.outermost);
        if let Some(old) = old.filter(|old| old.children != children) {
            let kept: FxHashSet<_> = children.iter().collect();
            round
                .dropped
                .extend(old.children.iter().filter(|child| !kept.contains(child)).map(|&child| (child, id)));
        }
        if described.placing.can_move() {
            self.movers.insert(id)
        } else {
            self.movers.remove(&id)
        };
        let outermost = described.outermost;
        self.entries.insert(id, Entry { ids, parent, children, described });
        if is_rewrapped && let Some(parent) = parent {
            round.rewrapped.push(parent);
        }
        outermost
    }

    /// Drops a node that left its parent, unless another has taken it.
    fn forget(&mut self, id: NodeId, parent: NodeId, round: &mut Round) {
        let is_orphan = self.entries.get(&id).is_some_and(|entry| entry.parent == Some(parent));
        let Some(entry) = is_orphan.then(|| self.entries.remove(&id)).flatten() else { return };
        self.by_serial.remove(&entry.ids.0);
        self.movers.remove(&id);
        (0..entry.described.parts.len()).for_each(|index| _ = round.changed.remove(&entry.ids.part(index)));
        round.dropped.extend(entry.children.into_iter().map(|child| (child, id)));
    }
}
