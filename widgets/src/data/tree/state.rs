//! Which nodes of a tree are open and selected, and the lines that this makes.

use std::fmt::Display;
use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Icon;

/// One node of a [`tree`](crate::tree). Its id is yours, and no other node may have it.
///
/// ```
/// # use tilepane_widgets::prelude::*;
/// let roots = vec![TreeNode::branch(1, "src").icon(Icon::Folder), TreeNode::leaf(2, "README.md")];
/// ```
#[derive(Clone, Debug)]
pub struct TreeNode<Id> {
    pub(super) id: Id,
    pub(super) name: String,
    pub(super) icon: Option<Icon>,
    pub(super) is_branch: bool,
}

impl<Id> TreeNode<Id> {
    /// A node without children.
    pub fn leaf(id: Id, name: impl Display) -> Self {
        Self { id, name: name.to_string(), icon: None, is_branch: false }
    }

    /// A node that can be opened. Its children are asked for then.
    pub fn branch(id: Id, name: impl Display) -> Self {
        Self { is_branch: true, ..Self::leaf(id, name) }
    }

    /// Puts an icon before the name.
    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }
}

/// Asks for the children of a node, or for the roots.
pub(super) type Ask<'a, Id> = dyn FnMut(Option<&Id>) -> Option<Vec<TreeNode<Id>>> + 'a;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LineKind {
    Leaf,
    Closed,
    Open,
    /// Stands in for the children of the line's node.
    Loading,
}

#[derive(Clone)]
pub(super) struct Line<Id> {
    pub(super) siblings: Rc<[TreeNode<Id>]>,
    pub(super) position: usize,
    pub(super) level: usize,
    pub(super) kind: LineKind,
}

impl<Id> Line<Id> {
    pub(super) fn node(&self) -> &TreeNode<Id> {
        &self.siblings[self.position]
    }
}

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
    pub(super) selected: Option<Id>,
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
            selected: None,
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
    /// The selected node.
    pub fn selected(&self) -> Option<&Id> {
        self.selected.as_ref()
    }

    /// Selects a node, or none, without opening or scrolling anything.
    pub fn select(&mut self, id: Option<Id>) {
        self.selected = id;
    }

    /// Whether a node is open. It stays so while one above it is closed.
    pub fn is_open(&self, id: &Id) -> bool {
        self.open.contains(id)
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
        (self.selected, self.revealing, self.has_current_lines) = (Some(id.clone()), Some(id), false);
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
        let hides_current =
            |line: &Line<Id>| line.kind == LineKind::Closed && above.get(line.level) == Some(&line.node().id);
        let folded_into = (!above.is_empty()).then(|| self.lines.iter().position(hides_current)).flatten();
        News { scroll_to: self.find_revealed(), folded_into }
    }

    /// The nodes that a line is in, from its root down.
    fn ancestors(&self, line: usize) -> Vec<Id> {
        let mut level = self.lines.get(line).map_or(0, |line| line.level);
        let mut ids = Vec::new();
        for above in self.lines.iter().take(line).rev() {
            if above.level < level {
                level = above.level;
                ids.push(above.node().id.clone());
            }
        }
        ids.reverse();
        ids
    }

    fn find_revealed(&mut self) -> Option<usize> {
        // A user who has selected another node meanwhile is left there.
        let id = self.revealing.take().filter(|id| self.selected.as_ref() == Some(id))?;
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
        // Each level's nodes, and the position of the next.
        let mut levels: Vec<_> = self.children_of(None, ask).map(|roots| (roots, 0)).into_iter().collect();
        // A node that is found inside itself, as through a symbolic link, stays closed there.
        let mut entered = FxHashSet::with_capacity_and_hasher(self.open.len(), Default::default());
        self.deepest_level = 0;
        while let Some((siblings, start)) = levels.pop() {
            let level = levels.len();
            for (position, node) in siblings.iter().enumerate().skip(start) {
                let kind = match node.is_branch {
                    false => LineKind::Leaf,
                    true if self.open.contains(&node.id) && entered.insert(node.id.clone()) => LineKind::Open,
                    true => LineKind::Closed,
                };
                let line = |level, kind| Line { siblings: siblings.clone(), position, level, kind };
                self.lines.push(line(level, kind));
                self.deepest_level = self.deepest_level.max(level);
                if kind != LineKind::Open {
                    continue;
                }
                if let Some(children) = self.children_of(Some(node.id.clone()), ask) {
                    levels.extend([(siblings.clone(), position + 1), (children, 0)]);
                    break;
                }
                self.lines.push(line(level + 1, LineKind::Loading));
                self.deepest_level = self.deepest_level.max(level + 1);
            }
        }
        self.has_current_lines = true;
    }
}
