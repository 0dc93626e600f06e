//! Which nodes of a tree are open and selected, and the lines that this makes.

use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::line::{Line, LineKind, TreeNode, lineage};
use super::model::Selected;
use super::moves::{Cargo, Drag, TreeMove};
use crate::{Phrase, Word};

/// Asks for the children of a node, or for the roots.
pub(super) type Ask<'a, Id> = dyn FnMut(Option<&Id>) -> Option<Vec<TreeNode<Id>>> + 'a;

/// What listing the lines again means for the view.
#[derive(Default)]
pub(super) struct News {
    /// The line of the node to reveal, once that is there.
    pub(super) scroll_to: Option<usize>,
    /// The line of the closed node that now hides the current one.
    pub(super) folded_into: Option<usize>,
}

struct Children<Id> {
    nodes: Rc<[TreeNode<Id>]>,
    is_outdated: bool,
}

/// What is open and selected in a [`tree`](crate::tree), and the children that it has been given. Keep it in your
/// state.
///
/// ```
/// # use tilepane_widgets::prelude::*;
/// let mut state = TreeState::default();
/// state.set_open("src", true);
/// state.select(Some("src/main.rs"));
/// assert!(state.is_open(&"src"));
/// ```
pub struct TreeState<Id> {
    pub(super) selected: Selected<Id>,
    pub(super) drag: Drag<Id>,
    pub(super) made: Option<TreeMove<Id>>,
    pub(super) lines: Vec<Line<Id>>,
    pub(super) deepest_level: usize,
    open: FxHashSet<Id>,
    /// By parent. The roots have none.
    children: FxHashMap<Option<Id>, Children<Id>>,
    /// The parents whose children are on their way.
    waiting: Vec<Option<Id>>,
    revealing: Option<Id>,
    has_current_lines: bool,
}

impl<Id> Default for TreeState<Id> {
    fn default() -> Self {
        Self {
            selected: Selected::default(),
            drag: Drag::default(),
            made: None,
            lines: Vec::new(),
            deepest_level: 0,
            open: FxHashSet::default(),
            children: FxHashMap::default(),
            waiting: Vec::new(),
            revealing: None,
            has_current_lines: false,
        }
    }
}

impl<Id: Clone + Eq + Hash> TreeState<Id> {
    /// The selected node, or one of them if there are [several](crate::TreeView::multiple).
    pub fn selected(&self) -> Option<&Id> {
        self.selected.lead.as_ref()
    }

    /// Selects a node, or none, without opening or scrolling anything.
    pub fn select(&mut self, id: Option<Id>) {
        self.select_many(id);
    }

    /// All the selected nodes: those that have a row in the order of the rows, and then any others.
    pub fn selection(&self) -> Vec<&Id> {
        let mut rest: FxHashSet<&Id> = self.selected.all.iter().collect();
        let with_rows = self.lines.iter().filter_map(|line| rest.take(&line.node().id));
        let mut ids: Vec<&Id> = with_rows.take(self.selected.all.len()).collect();
        ids.extend(rest);
        ids
    }

    /// Whether a node is selected.
    pub fn is_selected(&self, id: &Id) -> bool {
        self.selected.all.contains(id)
    }

    /// Selects these nodes and no others, without opening or scrolling anything.
    pub fn select_many(&mut self, ids: impl IntoIterator<Item = Id>) {
        self.selected = ids.into_iter().collect();
    }

    /// The move that the user has just made, once. Carry it out on your data.
    ///
    /// The tree shows the nodes in their new place, and asks again for the children of the parents that they left
    /// and joined. So a move that you take and ignore is undone.
    pub fn take_move(&mut self) -> Option<TreeMove<Id>> {
        let made = self.made.take()?;
        let ids: FxHashSet<&Id> = made.nodes.iter().collect();
        // Children may be slow to come. Until then no node may be shown in both places.
        let mut taken = FxHashMap::default();
        for children in self.children.values_mut() {
            if children.nodes.iter().any(|node| ids.contains(&node.id)) {
                let (gone, kept): (Vec<_>, Vec<_>) =
                    children.nodes.iter().cloned().partition(|node| ids.contains(&node.id));
                taken.extend(gone.into_iter().map(|node| (node.id.clone(), node)));
                *children = Children { nodes: kept.into(), is_outdated: true };
            }
        }
        if let Some(children) = self.children.get_mut(&made.parent) {
            let mut nodes = children.nodes.to_vec();
            let at =
                nodes.iter().position(|node| Some(&node.id) == made.before.as_ref()).unwrap_or(nodes.len());
            nodes.splice(at..at, made.nodes.iter().filter_map(|id| taken.remove(id)));
            *children = Children { nodes: nodes.into(), is_outdated: true };
        }
        self.open.extend(made.parent.clone());
        (self.revealing, self.has_current_lines) = (made.nodes.first().cloned(), false);
        Some(made)
    }

    /// Whether a node is open. It stays so while one above it is closed.
    pub fn is_open(&self, id: &Id) -> bool {
        self.open.contains(id)
    }

    /// Every node that [is open](Self::is_open), in no order. Save them, and open them again in the next run.
    pub fn open_nodes(&self) -> impl Iterator<Item = &Id> {
        self.open.iter()
    }

    /// Opens or closes a node.
    pub fn set_open(&mut self, id: Id, open: bool) {
        let changed = if open { self.open.insert(id) } else { self.open.remove(&id) };
        self.has_current_lines &= !changed;
    }

    /// Selects the last node of a path from a root, opens the others, and scrolls to it as soon as it has loaded.
    pub fn reveal(&mut self, path: impl IntoIterator<Item = Id>) {
        let mut path: Vec<Id> = path.into_iter().collect();
        let Some(id) = path.pop() else { return };
        self.open.extend(path);
        self.select(Some(id.clone()));
        (self.revealing, self.has_current_lines) = (Some(id), false);
    }

    /// Asks again for the roots and for the children of every node, when it is next seen open. The old ones are
    /// shown until the new ones come.
    pub fn reload(&mut self) {
        self.children.values_mut().for_each(|children| children.is_outdated = true);
        self.has_current_lines = false;
    }

    /// Like [`reload`](Self::reload), for the children of one node.
    pub fn reload_children(&mut self, id: &Id) {
        if let Some(children) = self.children.get_mut(&Some(id.clone())) {
            (children.is_outdated, self.has_current_lines) = (true, false);
        }
    }

    /// A move in words, for a screen reader.
    pub(super) fn describe(&self, made: &TreeMove<Id>) -> Phrase<'_> {
        let name = |id: &Id| Some(&*self.lines.iter().map(Line::node).find(|node| node.id == *id)?.name);
        let moved = match (made.before.as_ref().and_then(name), made.parent.as_ref().and_then(name)) {
            (Some(before), Some(parent)) => Word::MovedBeforeIn.with("before", before).with("parent", parent),
            (Some(before), None) => Word::MovedBefore.with("before", before),
            (None, Some(parent)) => Word::MovedToEndOf.with("parent", parent),
            (None, None) => Word::MovedToEnd.into(),
        };
        moved
            .with("count", made.nodes.len())
            .with("name", made.nodes.first().and_then(name).unwrap_or_default())
    }

    pub(super) fn is_loading(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Brings the lines up to date. The keyboard is on the line `current`.
    pub(super) fn update(&mut self, ask: &mut Ask<Id>, current: Option<usize>) -> News {
        if self.has_current_lines {
            for parent in std::mem::take(&mut self.waiting) {
                self.fetch(parent, ask);
            }
        }
        if self.has_current_lines {
            return News::default();
        }
        let above = current.map(|line| self.ancestors(line)).unwrap_or_default();
        self.list_lines(ask);
        if let Some(cargo) = &mut self.drag.cargo {
            *cargo = Cargo::of(&self.lines, |line| cargo.ids.contains(&self.lines[line].node().id));
        }
        let hides_current =
            |line: &Line<Id>| line.kind == LineKind::Closed && above.get(line.level) == Some(&line.node().id);
        let folded_into = (!above.is_empty()).then(|| self.lines.iter().position(hides_current)).flatten();
        News { scroll_to: self.find_revealed(), folded_into }
    }

    /// The nodes that a line is in, from its root down.
    fn ancestors(&self, line: usize) -> Vec<Id> {
        let above = lineage(&self.lines, self.lines.get(line).and_then(|line| line.parent));
        let mut ids: Vec<Id> = above.map(|above| self.lines[above].node().id.clone()).collect();
        ids.reverse();
        ids
    }

    fn find_revealed(&mut self) -> Option<usize> {
        // A user who has selected another node meanwhile is left there.
        let id = self.revealing.take().filter(|id| self.is_selected(id))?;
        let found = self.lines.iter().position(|line| line.node().id == id);
        self.revealing = Some(id).filter(|_| found.is_none() && self.is_loading());
        found
    }

    fn fetch(&mut self, parent: Option<Id>, ask: &mut Ask<Id>) {
        match ask(parent.as_ref()) {
            Some(nodes) => {
                self.children.insert(parent, Children { nodes: nodes.into(), is_outdated: false });
                self.has_current_lines = false;
            }
            None => self.waiting.push(parent),
        }
    }

    fn children_of(&mut self, parent: Option<Id>, ask: &mut Ask<Id>) -> Option<Rc<[TreeNode<Id>]>> {
        if let Some(children) = self.children.get(&parent).filter(|children| !children.is_outdated) {
            return Some(children.nodes.clone());
        }
        self.fetch(parent.clone(), ask);
        self.children.get(&parent).map(|children| children.nodes.clone())
    }

    fn list_lines(&mut self, ask: &mut Ask<Id>) {
        self.lines.clear();
        self.waiting.clear();
        // Each level's nodes, the position of the next, and their parent's line.
        let mut levels: Vec<_> =
            self.children_of(None, ask).map(|roots| (roots, 0, None)).into_iter().collect();
        // A node that is found inside itself, as through a symbolic link, stays closed there.
        let mut entered = FxHashSet::with_capacity_and_hasher(self.open.len(), Default::default());
        self.deepest_level = 0;
        while let Some((siblings, start, parent)) = levels.pop() {
            let level = levels.len();
            for (position, node) in siblings.iter().enumerate().skip(start) {
                let kind = match node.is_branch {
                    false => LineKind::Leaf,
                    true if self.open.contains(&node.id) && entered.insert(node.id.clone()) => LineKind::Open,
                    true => LineKind::Closed,
                };
                let line =
                    |level, parent, kind| Line { siblings: siblings.clone(), position, level, parent, kind };
                let own = Some(self.lines.len());
                self.lines.push(line(level, parent, kind));
                self.deepest_level = self.deepest_level.max(level);
                if kind != LineKind::Open {
                    continue;
                }
                if let Some(children) = self.children_of(Some(node.id.clone()), ask) {
                    levels.extend([(siblings.clone(), position + 1, parent), (children, 0, own)]);
                    break;
                }
                self.lines.push(line(level + 1, own, LineKind::Loading));
                self.deepest_level = self.deepest_level.max(level + 1);
            }
        }
        self.has_current_lines = true;
    }
}
