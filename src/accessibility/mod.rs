//! Keeps an AccessKit tree in step with the retained one, for as long as a client listens.
//!
//! Only the nodes that the tree reports as touched are described again, and only descriptions that differ are
//! sent. Each node is placed from its parent's corner, and a bare box that holds others is a generic container, which
//! clients look through. So moving, scrolling or transforming a subtree changes only the transform at its top.

mod actions;
mod describe;
mod groups;
mod placing;
#[cfg(test)]
mod tests;
mod text;

use accesskit::{Node, TreeId, TreeInfo, TreeUpdate};
use rustc_hash::{FxHashMap, FxHashSet};
use tilepane_core::semantics;
use tilepane_core::slices::common_ends;
use tilepane_core::style::Count;
use tilepane_core::tree::{NodeId, Tree};
use tilepane_layout::Placement;

use describe::{Described, Ids, Screen};
use placing::Holder;

struct Entry {
    ids: Ids,
    holder: Holder,
    children: Vec<NodeId>,
    groups: FxHashMap<accesskit::NodeId, Node>,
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
    /// Those that may lie elsewhere in their parents or groups, and are otherwise the same.
    shifted: Vec<NodeId>,
}

impl AccessTree {
    /// What has changed since the last call, or at the first call everything. `None` if nothing has.
    pub(crate) fn update(&mut self, tree: &mut Tree, placement: &Placement) -> Option<TreeUpdate> {
        let root = tree.root()?;
        let (mut touched, is_first) =
            (tree.changes.touched.replace(Vec::new()).unwrap_or_default(), self.entries.is_empty());
        let mut round = Round { shifted: std::mem::take(&mut tree.changes.shifted), ..Round::default() };
        // A group's corner is that of its first child, and its parent keeps that up.
        for &id in &round.shifted {
            let stale = self.entries.get(&id).map_or(Some(id), |it| it.holder.group.and(it.holder.parent));
            touched.extend(stale.filter(|id| touched.last() != Some(id)));
        }
        let screen = Screen { tree, placement };
        if is_first {
            self.refresh(screen, root, Holder::default(), &mut round);
        }
        for id in self.stale(screen, touched) {
            if let Some(holder) = self.entries.get(&id).map(|entry| entry.holder)
                && !round.described.contains(&id)
                && holder.parent.is_none_or(|parent| tree.nodes.contains_key(parent))
            {
                self.refresh(screen, id, holder, &mut round);
            }
        }
        // An active descendant that is new had no id yet when its owner was described.
        if let Some(id) = tree.focused().filter(|&id| tree.nodes[id].active_descendant().is_some())
            && let Some(holder) = self.entries.get(&id).map(|entry| entry.holder)
            && round.described.contains(&id)
        {
            self.refresh(screen, id, holder, &mut round);
        }
        while let Some(id) = round.rewrapped.pop() {
            if let Some(holder) = self.entries.get(&id).map(|entry| entry.holder) {
                self.refresh(screen, id, holder, &mut round);
            }
        }
        while let Some((id, parent)) = round.dropped.pop() {
            self.forget(id, parent, &mut round);
        }
        round.changed.extend(round.shifted.iter().filter_map(|&id| self.shift(screen, id)));
        let mut nodes: Vec<_> = round.changed.into_iter().collect();
        nodes.sort_unstable_by_key(|(id, _)| id.0);
        tree.stats.nodes_described += round.described.len();
        let root_id = self.entries[&root].ids.own();
        let focused =
            tree.focused().into_iter().flat_map(|id| tree.ancestry(id)).find_map(|id| self.entries.get(&id));
        let focus = focused.map_or(root_id, |entry| entry.ids.own());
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

    /// The description of a node that has only moved in its parent, unless that is the one that a client has.
    fn shift(&mut self, screen: Screen, id: NodeId) -> Option<(accesskit::NodeId, Node)> {
        let Entry { ids, holder, described, .. } = self.entries.get_mut(&id)?;
        let placing = screen.placing(id, *holder);
        (std::mem::replace(&mut described.placing, placing) != placing).then(|| {
            placing.apply(&mut described.parts[0]);
            (ids.own(), described.parts[0].clone())
        })
    }

    /// The entries whose descriptions may be out of date, outermost first.
    fn stale(&self, screen: Screen, mut touched: Vec<NodeId>) -> Vec<NodeId> {
        let tree = screen.tree;
        touched.sort_unstable();
        touched.dedup();
        let has_moved = |id: &&NodeId| {
            let entry = &self.entries[*id];
            entry.holder.parent.into_iter().chain([**id]).all(|id| tree.nodes.contains_key(id))
                && screen.placing(**id, entry.holder) != entry.described.placing
        };
        let mut stale: Vec<NodeId> = self.movers.iter().filter(has_moved).copied().collect();
        for id in touched.into_iter().filter(|&id| tree.nodes.contains_key(id)) {
            let is_same = self.entries.contains_key(&id) && semantics::is_in_outline(tree, id);
            let mut around =
                tree.ancestry(id).skip(usize::from(!is_same)).filter(|id| self.entries.contains_key(id));
            stale.extend(around.next());
            // Cells take their row's index.
            if tree.nodes[id].behavior.collection_info.get(Count::RowIndex).is_some() {
                let cells = semantics::outline_children(tree, id).into_iter();
                stale.extend(cells.filter(|cell| self.entries.contains_key(cell)));
            }
            // A control can take its name from any text in it.
            stale.extend(around.filter(|&id| tree.nodes[id].is_control()));
        }
        stale.retain(|&id| tree.nodes.contains_key(id) && semantics::is_in_outline(tree, id));
        stale.sort_unstable_by_key(|&id| (tree.nodes[id].depth, id));
        stale.dedup();
        stale
    }

    /// Describes a node again, and those of its children that are new to it.
    fn refresh(
        &mut self,
        screen: Screen,
        id: NodeId,
        holder: Holder,
        round: &mut Round,
    ) -> accesskit::NodeId {
        round.described.insert(id);
        let old = self.entries.remove(&id);
        let ids = old.as_ref().map(|old| old.ids).unwrap_or_else(|| {
            self.serials += 1;
            self.by_serial.insert(self.serials, id);
            Ids(self.serials)
        });
        let children = semantics::outline_children(screen.tree, id);
        let (mut child_ids, mut groups) = (Vec::new(), FxHashMap::default());
        for (members, group) in groups::split(screen, &children) {
            let (members, inside) = (&children[members], Holder { parent: Some(id), group });
            let held = members.iter().map(|&child| self.adopt(screen, child, inside, round)).collect();
            let Some(corner) = group else {
                child_ids = held;
                break;
            };
            let (group, container) =
                (self.entries[&members[0]].ids.group(), groups::container(screen, corner, held));
            if old.as_ref().and_then(|old| old.groups.get(&group)) != Some(&container) {
                round.changed.insert(group, container.clone());
            }
            child_ids.push(group);
            groups.insert(group, container);
        }
        let mut described = screen.describe(id, holder, ids, child_ids);
        let active = screen.tree.nodes[id].active_descendant().and_then(|active| self.entries.get(&active));
        active.inspect(|active| described.parts[0].set_active_descendant(active.ids.own()));
        let old_parts = old.as_ref().map_or(&[][..], |old| &old.described.parts);
        let changed =
            described.parts.iter().enumerate().filter(|(index, part)| old_parts.get(*index) != Some(part));
        round.changed.extend(changed.map(|(index, part)| (ids.part(index), part.clone())));
        let is_rewrapped = old.as_ref().is_some_and(|old| old.described.outermost != described.outermost);
        if let Some(old) = old.filter(|old| old.children != children) {
            let (head, tail) = common_ends(&old.children, &children, |a, b| a == b);
            let kept: FxHashSet<_> = children[head..children.len() - tail].iter().collect();
            let gone =
                old.children[head..old.children.len() - tail].iter().filter(|child| !kept.contains(child));
            round.dropped.extend(gone.map(|&child| (child, id)));
        }
        if described.placing.can_move {
            self.movers.insert(id)
        } else {
            self.movers.remove(&id)
        };
        let outermost = described.outermost;
        self.entries.insert(id, Entry { ids, holder, children, groups, described });
        if is_rewrapped && let Some(parent) = holder.parent {
            round.rewrapped.push(parent);
        }
        outermost
    }

    /// Puts a child in its holder, and describes it if it is new to that parent.
    fn adopt(&mut self, screen: Screen, id: NodeId, holder: Holder, round: &mut Round) -> accesskit::NodeId {
        match self.entries.get_mut(&id).filter(|entry| entry.holder.parent == holder.parent) {
            Some(entry) => {
                round.shifted.extend((std::mem::replace(&mut entry.holder, holder) != holder).then_some(id));
                entry.described.outermost
            }
            None => self.refresh(screen, id, holder, round),
        }
    }

    /// Drops a node that left its parent, unless another has taken it.
    fn forget(&mut self, id: NodeId, parent: NodeId, round: &mut Round) {
        let is_orphan = self.entries.get(&id).is_some_and(|entry| entry.holder.parent == Some(parent));
        let Some(entry) = is_orphan.then(|| self.entries.remove(&id)).flatten() else { return };
        self.by_serial.remove(&entry.ids.0);
        self.movers.remove(&id);
        (0..entry.described.parts.len()).for_each(|index| _ = round.changed.remove(&entry.ids.part(index)));
        entry.groups.keys().for_each(|group| _ = round.changed.remove(group));
        round.dropped.extend(entry.children.into_iter().map(|child| (child, id)));
    }
}
