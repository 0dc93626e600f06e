//! Copies what changed about the meaning of nodes, so that a test's trace can tell what the tree was like earlier.
//!
//! Writing a page costs what changed. Names and roles are worked out only if the pages are replayed.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;
use smol_str::SmolStr;

use super::node::InheritedStyle;
use super::{Anchor, Content, Identity, Node, NodeId, NodeKind, Passage, PassageText, Semantics, Tree};
use crate::diagnostics::Site;
use crate::style::Behavior;
use crate::text::{Fonts, TextBlock};

/// A text is cut after this many bytes, since it can hold a book.
const LONGEST_TEXT: usize = 400;

fn start_of(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_TEXT)]
}

/// All that [`semantics`](crate::semantics) reads of a node.
#[derive(Clone)]
struct Entry {
    id: NodeId,
    site: Site,
    kind: NodeKind,
    is_away: bool,
    is_unseen: bool,
    scrolls: bool,
    children: Box<[NodeId]>,
    behavior: Rc<Behavior>,
    text: Option<SmolStr>,
    said: Option<Rc<Said>>,
}

/// What few nodes have.
struct Said {
    texts: [Option<SmolStr>; 4],
    passage: Option<SmolStr>,
    menu_listener: Option<NodeId>,
    anchor: Option<Anchor>,
}

/// The nodes whose meaning changed between two frames.
#[derive(Clone, Default)]
pub struct JournalPage {
    entries: Vec<Entry>,
    /// The scopes of the view and the tooltip.
    scopes: [NodeId; 2],
    focused: Option<NodeId>,
}

impl JournalPage {
    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.entries.iter().map(|entry| size_of::<Entry>() + size_of_val(&*entry.children)).sum()
    }
}

/// Any number of pages as one, which is no larger than the tree has ever been.
#[derive(Clone, Default)]
pub struct Journal {
    entries: SecondaryMap<NodeId, Entry>,
    scopes: [NodeId; 2],
    focused: Option<NodeId>,
}

/// A tree as it was. It has only what [`semantics`](crate::semantics) reads, and its nodes have other ids.
pub struct Replay {
    /// The tree.
    pub tree: Tree,
    /// The id that each of its nodes had.
    pub former_ids: FxHashMap<NodeId, NodeId>,
    /// Its node that had the focus.
    pub focused: Option<NodeId>,
}

impl Journal {
    /// Adds the next page.
    pub fn append(&mut self, page: JournalPage) {
        (self.scopes, self.focused) = (page.scopes, page.focused);
        page.entries.into_iter().for_each(|entry| _ = self.entries.insert(entry.id, entry));
    }

    /// The tree as of the last page.
    pub fn replay(&self, fonts: Fonts) -> Replay {
        let mut replay =
            Replay { tree: Tree::new(fonts, || ()), former_ids: FxHashMap::default(), focused: None };
        let mut pending =
            vec![(self.scopes[0], replay.tree.view_scope), (self.scopes[1], replay.tree.tooltip_scope)];
        while let Some((former, id)) = pending.pop() {
            let nodes = &mut replay.tree.nodes;
            let Some(entry) = self.entries.get(former) else { continue };
            let known = entry.children.iter().filter_map(|&child| self.entries.get(child));
            let depth = nodes[id].depth + 1;
            let children: Vec<_> =
                known.map(|child| (child.id, nodes.insert(child.node(id, depth)))).collect();
            nodes[id].children = children.iter().map(|&(_, child)| child).collect();
            pending.extend(children);
            replay.former_ids.insert(id, former);
            replay.focused = replay.focused.or((self.focused == Some(former)).then_some(id));
        }
        replay
    }
}

impl Entry {
    fn of(tree: &Tree, id: NodeId) -> Option<Self> {
        let node = tree.nodes.get(id)?;
        let is_hint = |block: &&TextBlock| block.marks().is_some_and(|marks| marks.text_color.is_some());
        let text = node.text().filter(|block| !is_hint(block)).map(|block| match tree.original_text(id) {
            None if block.text.len() <= LONGEST_TEXT => block.text.clone(),
            original => start_of(original.unwrap_or(&block.text)).into(),
        });
        let has_more = node.semantics.is_some() || node.kind == NodeKind::Popup;
        Some(Self {
            id,
            site: node.site,
            kind: node.kind,
            is_away: node.passed_down.inert,
            is_unseen: node.passed_down.unseen,
            scrolls: node.scroll.is_some(),
            children: node.children.clone(),
            behavior: node.behavior.clone(),
            text,
            said: has_more.then(|| Rc::new(Said::of(node))),
        })
    }

    fn node(&self, parent: NodeId, depth: u16) -> Node {
        let mut node = Node::new(Identity::Site(self.site, 0), self.site, Some(parent), depth);
        (node.kind, node.behavior) = (self.kind, self.behavior.clone());
        if self.is_away || self.is_unseen {
            let (inert, unseen) = (self.is_away, self.is_unseen);
            node.passed_down = Rc::new(InheritedStyle { inert, unseen, ..InheritedStyle::default() });
        }
        node.scroll = self.scrolls.then(Box::default);
        if let Some(text) = &self.text {
            let mut block = TextBlock::default();
            block.text = text.clone();
            node.content = Content::Text(block);
        }
        if let Some(said) = &self.said {
            node.extras.get_or_insert_default().anchor = said.anchor;
            node.semantics = Some(Box::new(said.semantics()));
        }
        node
    }
}

impl Said {
    fn of(node: &Node) -> Self {
        let unsaid = Semantics::default();
        let Semantics { name, tooltip, description, value, passage, menu_listener, .. } =
            node.semantics.as_deref().unwrap_or(&unsaid);
        let passage = passage.as_ref().and_then(|passage| passage.text.try_borrow().ok());
        Self {
            texts: [name, tooltip, description, value].map(|text| Some(start_of(text.as_ref()?).into())),
            passage: passage.map(|text| text.slice(0..text.char_start(LONGEST_TEXT)).into()),
            menu_listener: *menu_listener,
            anchor: node.anchor(),
        }
    }

    fn semantics(&self) -> Semantics {
        let [name, tooltip, description, value] = self.texts.clone().map(|text| text.map(String::from));
        let passage = self.passage.clone().map(|text| {
            let text: Rc<RefCell<dyn PassageText>> = Rc::new(RefCell::new(String::from(text)));
            Passage { text, version: 0, anchor: 0, caret: 0, read_only: false }
        });
        let menu_listener = self.menu_listener;
        Semantics { name, tooltip, description, value, passage, menu_listener, ..Semantics::default() }
    }
}

impl Tree {
    /// What has changed since the last call, or at the first call everything. `None` if nothing has.
    pub fn take_journal_page(&mut self) -> Option<JournalPage> {
        let focused = self.focused();
        let (mut noted, was_focused) =
            self.changes.noted.take().unwrap_or_else(|| (self.nodes.keys().collect(), None));
        let page = (!noted.is_empty() || focused != was_focused).then(|| {
            noted.sort_unstable();
            noted.dedup();
            let mut entries = Vec::with_capacity(noted.len());
            entries.extend(noted.drain(..).filter_map(|id| Entry::of(self, id)));
            JournalPage { entries, scopes: [self.view_scope, self.tooltip_scope], focused }
        });
        noted.shrink_to(super::changes::KEPT_CAPACITY);
        self.changes.noted = Some((noted, focused));
        page
    }

    /// Stops noting changes. The next page has everything again.
    pub fn close_journal(&mut self) {
        self.changes.noted = None;
    }
}
