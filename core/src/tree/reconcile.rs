//! Matches what a run declares with the nodes that exist, and marks the differences.
//!
//! An unchanged run allocates nothing. What it goes through is inlined into a few functions, and all else is kept
//! out of them.

mod content;
mod depth;
mod global;
mod identity;

use std::panic::Location;

use rustc_hash::FxHashMap;

use super::{
    Anchor, Content, Dirty, Identity, KeptPreset, Key, Labelling, Node, NodeId, NodeKind, Semantics,
    SharedValue, Signals, Tree,
};
use crate::diagnostics::Site;
use crate::style::Declaration;
use depth::Omissions;
pub(crate) use depth::result_if_skipped;

/// How a declaration names its node.
#[derive(Clone, Copy)]
pub(crate) struct Naming {
    pub(crate) site: Site,
    pub(crate) key: Option<Key>,
}

/// What a run says about a node, apart from its content and children.
pub(crate) struct Description<'a> {
    pub(crate) kind: NodeKind,
    /// Present if it is a popup.
    pub(crate) anchor: Option<&'a Anchor>,
    pub(crate) declarations: &'a [Declaration],
    pub(crate) name: Option<&'a str>,
    pub(crate) description: Option<&'a str>,
    pub(crate) tooltip: Option<&'a str>,
}

impl Description<'_> {
    pub(crate) const SCOPE: Self = Self {
        kind: NodeKind::Scope,
        anchor: None,
        declarations: &[],
        name: None,
        description: None,
        tooltip: None,
    };
}

bitflags::bitflags! {
    /// What a run has said about a node from inside its closure. The rest is forgotten.
    #[derive(Clone, Copy)]
    pub(crate) struct Stated: u8 {
        const VALUE = 1;
        const RANGE = 1 << 1;
        const PASSAGE = 1 << 2;
        const ACTIVE_DESCENDANT = 1 << 3;
    }
}

/// A node whose children are being declared.
pub(crate) struct Open {
    pub(crate) node: NodeId,
    /// The node, or the nearest box around it.
    pub(crate) enclosing_box: NodeId,
    /// The old child that is likely to be declared next, and its index.
    expected: Option<NodeId>,
    expected_index: usize,
    children_from: usize,
    sites_from: usize,
    has_content: bool,
    stated: Stated,
}

/// The state of the runs of the view.
pub(crate) struct Builder {
    /// The widgets that something was said about by nodes that have since died or run again.
    pub(super) claimed: Vec<NodeId>,
    /// Counts runs of the view from 1.
    pub(crate) run: u64,
    /// Counts those and the tooltip's.
    pub(crate) stamp: u64,
    pub(crate) run_wanted: bool,
    /// Whether the next run takes a wake or a timer, and so needs another after it.
    pub(crate) woken: bool,
    pub(crate) rerun_site: Site,
    pub(crate) read_unknown_size: bool,
    /// The shared values of the open subtrees, innermost last, each with its version.
    pub(crate) provided: Vec<(SharedValue, u64)>,
    /// What the next control takes from the box around it.
    pub(crate) labelling: Option<Labelling>,
    pub(crate) presets: Vec<KeptPreset>,
    /// Of this run, in all its windows.
    pub(crate) omissions: Omissions,
    /// Whether what is being declared will be thrown away.
    pub(super) is_in_trial: bool,
    /// The call sites that had the same global key in the view's last run.
    contested: Vec<(Site, Site)>,
    open: Vec<Open>,
    /// The children so far of each open node, end to end.
    children: Vec<NodeId>,
    /// How often each open node has seen each call site, end to end.
    sites: Vec<(Site, u32)>,
    /// How many siblings have claimed each node's key in this run.
    duplicates: FxHashMap<NodeId, u32>,
}

impl Builder {
    pub(super) fn new() -> Self {
        Self {
            claimed: Vec::new(),
            run: 0,
            stamp: 0,
            run_wanted: true,
            woken: false,
            rerun_site: Location::caller(),
            read_unknown_size: false,
            provided: Vec::new(),
            labelling: None,
            presets: Vec::new(),
            omissions: Omissions::default(),
            is_in_trial: false,
            contested: Vec::new(),
            open: Vec::new(),
            children: Vec::new(),
            sites: Vec::new(),
            duplicates: FxHashMap::default(),
        }
    }

    #[inline]
    pub(crate) fn current(&self) -> &Open {
        &self.open[self.open.len() - 1]
    }

    /// The open node's last child so far.
    pub(super) fn last_child(&self) -> Option<NodeId> {
        self.children[self.current().children_from..].last().copied()
    }

    /// Gives those of the open node's children so far that are in `order` one another's places, in that order.
    pub(crate) fn reorder_children(&mut self, order: &[NodeId]) {
        let from = self.current().children_from;
        let ranks: FxHashMap<NodeId, usize> = order.iter().copied().zip(0..).collect();
        let children = &mut self.children[from..];
        let mut sorted: Vec<NodeId> = children.iter().copied().filter(|id| ranks.contains_key(id)).collect();
        sorted.sort_by_key(|id| ranks[id]);
        let places = children.iter_mut().filter(|id| ranks.contains_key(id));
        places.zip(sorted).for_each(|(place, id)| *place = id);
    }

    /// Whether the window's root has yet to be declared in this run.
    pub(crate) fn is_before_root(&self) -> bool {
        self.open.len() == 1 && self.children.is_empty()
    }

    #[inline]
    fn current_box_mut(&mut self) -> Option<&mut Open> {
        self.open.iter_mut().rfind(|open| open.node == open.enclosing_box)
    }
}

impl Node {
    /// Whether it has no signals, and nothing was [stated](Stated) of it.
    #[inline]
    fn has_nothing_to_forget(&self) -> bool {
        let is_unstated = |said: &Semantics| {
            said.value.is_none()
                && said.range.is_none()
                && said.passage.is_none()
                && said.active_descendant.is_none()
        };
        self.signals.is_empty() && self.semantics.as_deref().is_none_or(is_unstated)
    }
}

/// Copies `new` into `old`, reusing its memory, and says whether they differed.
pub(crate) fn update_text(old: &mut Option<String>, new: Option<&str>) -> bool {
    let differs = old.as_deref() != new;
    match new {
        Some(new) if differs => new.clone_into(old.get_or_insert_default()),
        Some(_) => {}
        None => *old = None,
    }
    differs
}

impl Tree {
    /// Whether the view has to run before anything is shown.
    pub fn wants_run(&self) -> bool {
        self.builder.run_wanted
    }

    /// Asks for a run because the user's state may have changed.
    pub fn request_run(&mut self) {
        self.builder.run_wanted = true;
    }

    /// Starts declaring the children of a scope that has no parent.
    pub(crate) fn begin_run(&mut self, scope: NodeId) {
        if !self.builder.children.is_empty() {
            self.index_unlisted_children();
        }
        let builder = &mut self.builder;
        builder.duplicates.clear();
        if scope == self.view_scope {
            builder.contested.clear();
        }
        builder.stamp += 1;
        builder.read_unknown_size = false;
        // A view that panicked left these as they were.
        builder.open.clear();
        builder.provided.clear();
        builder.labelling = None;
        builder.is_in_trial = false;
        builder.sites.clear();
        if self.window.owner.is_none() {
            builder.omissions = Omissions::default();
        }
        self.enter(scope);
    }

    /// Finds or makes the next child of the open node, and brings its description up to date.
    #[inline(always)]
    pub(crate) fn declare(&mut self, naming: Naming, description: Description) -> NodeId {
        self.stats.nodes_declared += 1;
        if self.is_too_deep(naming.site) {
            return self.leave_out(naming.site);
        }
        let id = self.next_child(naming);
        self.describe(id, naming.site, description);
        id
    }

    #[inline(always)]
    fn describe(&mut self, id: NodeId, site: Site, description: Description) {
        let Description { kind, anchor, declarations, name, description, tooltip } = description;
        self.builder.children.push(id);
        let node = &mut self.nodes[id];
        (node.stamp, node.site) = (self.builder.stamp, site);
        let returned = std::mem::take(&mut node.leaving) | std::mem::take(&mut node.orphaned);
        let is_restyled = returned || *node.declarations.stated != *declarations;
        let may_be_of_new_kind = node.kind != kind || anchor.is_some();
        if node.semantics.is_some() || name.is_some() || description.is_some() || tooltip.is_some() {
            self.update_texts(id, [name, description, tooltip]);
        }
        if is_restyled {
            self.replace_declarations(id, declarations, returned);
        }
        if may_be_of_new_kind {
            self.update_kind(id, kind, anchor.copied());
        }
    }

    /// Like [`declare`](Self::declare), for a node that only gives identity.
    pub(crate) fn declare_scope(&mut self, site: Site, key: Option<u64>) -> NodeId {
        self.declare(Naming { site, key: key.map(Key::Local) }, Description::SCOPE)
    }

    #[inline(never)]
    fn update_texts(&mut self, id: NodeId, [name, description, tooltip]: [Option<&str>; 3]) {
        let semantics = self.nodes[id].semantics.get_or_insert_default();
        if update_text(&mut semantics.name, name)
            | update_text(&mut semantics.description, description)
            | update_text(&mut semantics.tooltip, tooltip)
        {
            self.changes.touch(id);
        }
    }

    #[inline(never)]
    fn replace_declarations(&mut self, id: NodeId, stated: &[Declaration], has_returned: bool) {
        if has_returned {
            self.presence.exits.remove(&id);
            self.note_reordering(self.builder.current().node);
        }
        let node = &mut self.nodes[id];
        let old = std::mem::replace(&mut node.declarations, self.sharing.list(stated));
        // A preset that was worked out again may say the same.
        if has_returned || old.all() != node.declarations.all() {
            node.declares = node.declarations.declares;
            let starts_or_stops_painting = old.declares.paint != node.declares.paint;
            self.mark(
                id,
                if starts_or_stops_painting {
                    Dirty::STYLE | Dirty::PLACING | Dirty::PAINT
                } else {
                    Dirty::STYLE
                },
            );
            self.report_bad_effects(id);
        }
    }

    #[inline(never)]
    fn update_kind(&mut self, id: NodeId, kind: NodeKind, anchor: Option<Anchor>) {
        let node = &mut self.nodes[id];
        if (node.kind, node.anchor()) == (kind, anchor) {
            return;
        }
        let old = std::mem::replace(&mut node.kind, kind);
        if anchor.is_some() {
            node.extras.get_or_insert_default().anchor = anchor;
        }
        self.changes.note(id);
        self.mark(id, Dirty::SPACE);
        match (old, kind) {
            (NodeKind::Popup, NodeKind::Popup) => return,
            (NodeKind::Popup, _) => self.popups.retain(|popup| *popup != id),
            (_, NodeKind::Popup) if !self.nodes[id].is_hidden() => self.stack_popup(id),
            _ => {}
        }
        let node = &mut self.nodes[id];
        node.layout_box = Default::default();
        if kind == NodeKind::Scope {
            node.forget_box();
            self.transformed.remove(&id);
            self.sliding.forget(id);
        }
        if let Some(parent) = node.parent.filter(|_| !node.fresh) {
            self.mark_children_changed(parent);
        }
        self.mark(id, if kind == NodeKind::Scope { Dirty::STYLE | Dirty::PAINT } else { Dirty::all() });
    }

    pub(super) fn mark_children_changed(&mut self, id: NodeId) {
        let is_unseen = self
            .ancestry(id)
            .take_while(|&id| !self.nodes[id].is_box())
            .any(|id| self.nodes[id].declares.unseen);
        match self.enclosing_box(id) {
            Some(container) if is_unseen => self.changes.touch(container),
            Some(container) => self.mark(container, Dirty::CHILDREN | Dirty::ORDER),
            None => self.mark(id, Dirty::ORDER),
        }
    }

    #[inline(always)]
    pub(crate) fn enter(&mut self, id: NodeId) {
        let (node, builder) = (&mut self.nodes[id], &mut self.builder);
        node.runs = node.runs.wrapping_add(1);
        if let Some(subscriptions) = &mut node.subscriptions {
            subscriptions.reset(&mut builder.claimed);
        }
        let around = builder.open.last().filter(|_| !node.is_box());
        builder.open.push(Open {
            node: id,
            enclosing_box: around.map_or(id, |open| open.enclosing_box),
            expected: node.children.first().copied(),
            expected_index: 0,
            children_from: builder.children.len(),
            sites_from: builder.sites.len(),
            has_content: false,
            stated: Stated::empty(),
        });
    }

    /// Ends the open node's list of children. Its signals count as delivered.
    pub(crate) fn leave(&mut self) {
        let Some(open) = self.builder.open.pop() else { return };
        self.builder.sites.truncate(open.sites_from);
        let (node, declared) = (&self.nodes[open.node], &self.builder.children[open.children_from..]);
        let is_as_before = node.children.iter().eq(declared)
            && node.has_nothing_to_forget()
            && (open.has_content || matches!(node.content, Content::Empty));
        if is_as_before {
            self.builder.children.truncate(open.children_from);
        } else {
            self.take_in(open);
        }
    }

    /// Brings a node into line with all that was declared and said in it.
    #[inline(never)]
    fn take_in(&mut self, open: Open) {
        let id = open.node;
        // What is declared in a node that is left out becomes its siblings.
        if !self.is_left_out(id) {
            let mut children = std::mem::take(&mut self.builder.children);
            let declared = &children[open.children_from..];
            if *self.nodes[id].children != *declared {
                self.replace_children(id, declared);
            }
            children.truncate(open.children_from);
            self.builder.children = children;
        }

        let node = &mut self.nodes[id];
        if let Some(semantics) = &mut node.semantics {
            let unsaid = |what| !open.stated.contains(what);
            if semantics.value.take_if(|_| unsaid(Stated::VALUE)).is_some()
                | semantics.active_descendant.take_if(|_| unsaid(Stated::ACTIVE_DESCENDANT)).is_some()
                | semantics.range.take_if(|_| unsaid(Stated::RANGE)).is_some()
                | semantics.passage.take_if(|_| unsaid(Stated::PASSAGE)).is_some()
            {
                self.changes.touch(id);
            }
        }
        let lost_content = !open.has_content && !matches!(node.content, Content::Empty);
        if std::mem::take(&mut node.signals) != Signals::empty() {
            let site = node.site;
            self.request_rerun(id, site);
        }
        if lost_content {
            self.replace_content(id, Content::Empty);
        }
    }
}
