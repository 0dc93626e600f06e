//! Matches what a run declares with the nodes that exist, and marks the differences.
//!
//! Children usually come in the order of the last run, so each is first compared with the next old
//! child. Only a mismatch costs a hash lookup, and an unchanged run allocates nothing.

mod depth;

use std::any::Any;
use std::panic::Location;
use std::rc::Rc;

use super::{
    Content, Dirty, Identity, KeptPreset, Labelling, Node, NodeId, NodeKind, Semantics, Signals, Tree,
};
use crate::diagnostics::{Problem, Site};
use crate::style::Declaration;
use depth::Omissions;

/// How a declaration names its node.
#[derive(Clone, Copy)]
pub(crate) struct Naming {
    pub(crate) site: Site,
    pub(crate) key: Option<u64>,
}

/// What a run says about a node, apart from its content and children.
pub(crate) struct Description<'a> {
    pub(crate) kind: NodeKind,
    pub(crate) declarations: &'a [Declaration],
    pub(crate) name: Option<&'a str>,
    pub(crate) description: Option<&'a str>,
    pub(crate) tooltip: Option<&'a str>,
}

impl Description<'_> {
    pub(crate) const SCOPE: Self =
        Self { kind: NodeKind::Scope, declarations: &[], name: None, description: None, tooltip: None };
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
    next_old_child: usize,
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
    pub(crate) provided: Vec<(Rc<dyn Any>, u64)>,
    /// What the next control takes from the box around it.
    pub(crate) labelling: Option<Labelling>,
    pub(crate) presets: Vec<KeptPreset>,
    /// Of this run, in all its windows.
    pub(crate) omissions: Omissions,
    open: Vec<Open>,
    /// The children so far of each open node, end to end.
    children: Vec<NodeId>,
    /// How often each open node has seen each call site, end to end.
    sites: Vec<(Site, u32)>,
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
            open: Vec::new(),
            children: Vec::new(),
            sites: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn current(&self) -> &Open {
        &self.open[self.open.len() - 1]
    }

    fn current_box_mut(&mut self) -> Option<&mut Open> {
        self.open.iter_mut().rfind(|open| open.node == open.enclosing_box)
    }

    #[inline]
    fn count_occurrence(&mut self, site: Site) -> u32 {
        let from = self.current().sites_from;
        if let Some((_, count)) = self.sites[from..].iter_mut().rfind(|(seen, _)| same_site(seen, site)) {
            *count += 1;
            return *count;
        }
        self.sites.push((site, 0));
        0
    }
}

#[inline]
fn same_site(a: Site, b: Site) -> bool {
    std::ptr::eq(a, b) || (a.line() == b.line() && a == b)
}

#[inline]
fn same_identity(a: Identity, b: Identity) -> bool {
    match (a, b) {
        (Identity::Site(a, m), Identity::Site(b, n)) => m == n && same_site(a, b),
        _ => a == b,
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
        let builder = &mut self.builder;
        builder.stamp += 1;
        builder.read_unknown_size = false;
        // A view that panicked left these as they were.
        builder.open.clear();
        builder.provided.clear();
        builder.labelling = None;
        builder.children.clear();
        builder.sites.clear();
        if self.window.owner.is_none() {
            builder.omissions = Omissions::default();
        }
        self.enter(scope);
    }

    /// Finds or makes the next child of the open node, and brings its description up to date.
    pub(crate) fn declare(&mut self, naming: Naming, description: Description) -> NodeId {
        self.stats.nodes_declared += 1;
        if self.is_too_deep(naming.site) {
            return self.leave_out(naming.site);
        }
        let identity = match naming.key {
            Some(key) => Identity::Key(key, 0),
            None => Identity::Site(naming.site, self.builder.count_occurrence(naming.site)),
        };
        let mut id = self.find_or_create(identity, naming.site);
        if let (Some(key), true) = (naming.key, self.nodes[id].stamp == self.builder.stamp) {
            id = self.work_around_duplicate(id, key, naming.site);
        }
        self.describe(id, naming.site, description);
        id
    }

    #[inline]
    fn describe(&mut self, id: NodeId, site: Site, description: Description) {
        self.builder.children.push(id);
        let node = &mut self.nodes[id];
        node.stamp = self.builder.stamp;
        node.duplicates = 0;
        node.site = site;
        if node.semantics.is_some()
            || description.name.or(description.description).or(description.tooltip).is_some()
        {
            let semantics = node.semantics.get_or_insert_default();
            if update_text(&mut semantics.name, description.name)
                | update_text(&mut semantics.description, description.description)
                | update_text(&mut semantics.tooltip, description.tooltip)
            {
                self.changes.touch(id);
            }
        }
        let returned = std::mem::take(&mut node.leaving) | std::mem::take(&mut node.orphaned);
        let new_kind = node.kind != description.kind;
        if returned || *node.declarations.stated != *description.declarations {
            self.replace_declarations(id, description.declarations, returned);
        }
        if new_kind {
            self.change_kind(id, description.kind);
        }
    }

    /// Like [`declare`](Self::declare), for a node that only gives identity.
    #[inline]
    pub(crate) fn declare_scope(&mut self, site: Site, key: Option<u64>) -> NodeId {
        self.declare(Naming { site, key }, Description::SCOPE)
    }

    #[inline(never)]
    fn replace_declarations(&mut self, id: NodeId, stated: &[Declaration], has_returned: bool) {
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

    #[inline]
    fn find_or_create(&mut self, identity: Identity, site: Site) -> NodeId {
        let last = self.builder.open.len() - 1;
        let open = &mut self.builder.open[last];
        let parent = &self.nodes[open.node];
        if let Some(&next) = parent.children.get(open.next_old_child)
            && same_identity(self.nodes[next].identity, identity)
        {
            open.next_old_child += 1;
            return next;
        }
        self.look_up_or_create(identity, site)
    }

    #[inline(never)]
    fn look_up_or_create(&mut self, identity: Identity, site: Site) -> NodeId {
        let last = self.builder.open.len() - 1;
        let open = &mut self.builder.open[last];
        if let Some(&id) = self.by_identity.get(&(open.node, identity)) {
            open.next_old_child = self.nodes[id].index as usize + 1;
            return id;
        }
        let parent = open.node;
        self.create(parent, identity, site)
    }

    fn create(&mut self, parent: NodeId, identity: Identity, site: Site) -> NodeId {
        let id = self.nodes.insert(Node::new(identity, site, Some(parent), self.nodes[parent].depth + 1));
        self.by_identity.insert((parent, identity), id);
        self.fresh.push(id);
        self.mark(id, Dirty::STYLE);
        id
    }

    /// Gives a sibling that claims `first`'s key a node of its own.
    #[cold]
    fn work_around_duplicate(&mut self, first: NodeId, key: u64, site: Site) -> NodeId {
        let first = &mut self.nodes[first];
        first.duplicates += 1;
        let message = format_args!(
            "this widget has the same key as its sibling at {}. They are told apart by their order",
            first.site
        );
        self.diagnostics.report(Problem::DuplicateKey, site, message);
        let identity = Identity::Key(key, first.duplicates);
        self.find_or_create(identity, site)
    }

    fn change_kind(&mut self, id: NodeId, kind: NodeKind) {
        let old = std::mem::replace(&mut self.nodes[id].kind, kind);
        self.mark(id, Dirty::SPACE);
        match (old, kind) {
            (NodeKind::Popup(_), NodeKind::Popup(_)) => return,
            (NodeKind::Popup(_), _) => self.popups.retain(|popup| *popup != id),
            (_, NodeKind::Popup(_)) if !self.nodes[id].is_hidden() => self.stack_popup(id),
            _ => {}
        }
        let node = &mut self.nodes[id];
        node.layout_box = Default::default();
        if kind == NodeKind::Scope {
            node.forget_box();
            self.transformed.remove(&id);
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

    pub(crate) fn enter(&mut self, id: NodeId) {
        let (node, builder) = (&mut self.nodes[id], &mut self.builder);
        node.runs = node.runs.wrapping_add(1);
        if let Some(subscriptions) = &mut node.subscriptions {
            builder.claimed.extend(subscriptions.claimed());
            subscriptions.reset();
        }
        let around = builder.open.last().filter(|_| !node.is_box());
        builder.open.push(Open {
            node: id,
            enclosing_box: around.map_or(id, |open| open.enclosing_box),
            next_old_child: 0,
            children_from: builder.children.len(),
            sites_from: builder.sites.len(),
            has_content: false,
            stated: Stated::empty(),
        });
    }

    /// Ends the open node's list of children. Its signals count as delivered.
    pub(crate) fn leave(&mut self) {
        let Some(open) = self.builder.open.pop() else { return };
        let id = open.node;
        self.builder.sites.truncate(open.sites_from);
        // What is declared in a node that is left out becomes its siblings.
        if !self.is_left_out(id) {
            if self.nodes[id].children != self.builder.children[open.children_from..] {
                let declared = self.builder.children.split_off(open.children_from);
                self.replace_children(id, declared);
            }
            self.builder.children.truncate(open.children_from);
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

    /// The open box, noted as having content in this run.
    #[inline]
    pub(crate) fn claim_content(&mut self) -> NodeId {
        if let Some(open) = self.builder.current_box_mut() {
            open.has_content = true;
        }
        self.builder.current().enclosing_box
    }

    pub(crate) fn replace_content(&mut self, id: NodeId, content: Content) {
        let is_text = |content: &Content| matches!(content, Content::Text(_));
        // The parent lays text out differently from other boxes.
        let relayout = if is_text(&self.nodes[id].content) == is_text(&content) {
            Dirty::MEASURE
        } else {
            Dirty::LAYOUT_STYLE
        };
        if self.nodes[id].content.is_external() != content.is_external() {
            self.mark(id, Dirty::ORDER);
        }
        self.nodes[id].content = content;
        self.mark(id, relayout | Dirty::PAINT);
    }

    /// Says something about the open box. `update` returns whether that is news.
    pub(crate) fn state(&mut self, what: Stated, update: impl FnOnce(&mut Semantics) -> bool) {
        if let Some(open) = self.builder.current_box_mut() {
            open.stated |= what;
            if update(self.nodes[open.node].semantics.get_or_insert_default()) {
                self.changes.touch(open.node);
            }
        }
    }
}
