//! Finds the node that a declaration means.
//!
//! Children usually come in the order of the last run, so each is first compared with the next old child, and only
//! a mismatch looks in the index. That holds every node with a key. The other children of a node join it when they
//! first differ from one run to the next, which most never do.

use super::{Builder, Dirty, Identity, Key, Naming, Node, NodeId, Tree};
use crate::diagnostics::{Problem, Site};

#[inline]
fn same_site(a: Site, b: Site) -> bool {
    std::ptr::eq(a, b) || (a.line() == b.line() && a == b)
}

#[inline]
fn same_identity(a: Identity, b: Identity) -> bool {
    match (a, b) {
        (Identity::Site(a, m), Identity::Site(b, n)) => m == n && same_site(a, b),
        (Identity::Key(a, m), Identity::Key(b, n)) => (a, m) == (b, n),
        _ => false,
    }
}

impl Builder {
    #[inline(always)]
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

impl Tree {
    /// Finds or makes the next child of the open node.
    #[inline(always)]
    pub(super) fn next_child(&mut self, Naming { site, key }: Naming) -> NodeId {
        let key = match key {
            None => {
                let identity = Identity::Site(site, self.builder.count_occurrence(site));
                return self.find_or_create(identity, site);
            }
            Some(Key::Global(key)) if let Some(id) = self.claim_global(key, site) => return id,
            Some(Key::Local(key) | Key::Global(key)) => key,
        };
        let id = self.find_or_create(Identity::Key(key, 0), site);
        if self.nodes[id].stamp == self.builder.stamp {
            self.work_around_duplicate(id, key, site)
        } else {
            id
        }
    }

    #[inline(always)]
    fn find_or_create(&mut self, identity: Identity, site: Site) -> NodeId {
        let open = self.builder.current();
        if let Some(id) = open.expected.filter(|&id| same_identity(self.nodes[id].identity, identity)) {
            self.expect_child(open.expected_index + 1);
            return id;
        }
        self.look_up_or_create(identity, site)
    }

    #[inline(always)]
    pub(super) fn expect_child(&mut self, index: usize) {
        if let Some(open) = self.builder.open.last_mut() {
            (open.expected, open.expected_index) =
                (self.nodes[open.node].children.get(index).copied(), index);
        }
    }

    #[inline(never)]
    fn look_up_or_create(&mut self, identity: Identity, site: Site) -> NodeId {
        let parent = self.builder.current().node;
        if !self.nodes[parent].children.is_empty() {
            self.index_children(parent);
        }
        if self.belongs_in_index(parent, identity)
            && let Some(&id) = self.by_identity.get(&(parent, identity))
        {
            self.expect_child(self.nodes[id].index as usize + 1);
            return id;
        }
        self.create(parent, identity, site)
    }

    fn belongs_in_index(&self, parent: NodeId, identity: Identity) -> bool {
        !matches!(identity, Identity::Site(..)) || self.nodes[parent].indexes_children
    }

    pub(super) fn create(&mut self, parent: NodeId, identity: Identity, site: Site) -> NodeId {
        let id = self.nodes.insert(Node::new(identity, site, Some(parent), self.nodes[parent].depth + 1));
        if self.belongs_in_index(parent, identity) {
            self.index(parent, id);
        }
        self.fresh.push(id);
        self.changes.note(id);
        self.mark(id, Dirty::STYLE);
        id
    }

    fn index(&mut self, parent: NodeId, id: NodeId) {
        if !std::mem::replace(&mut self.nodes[id].is_indexed, true) {
            self.by_identity.insert(self.index_key(parent, self.nodes[id].identity), id);
        }
    }

    /// Global keys are all filed under the view's scope.
    pub(in crate::tree) fn index_key(&self, parent: NodeId, identity: Identity) -> (NodeId, Identity) {
        (if matches!(identity, Identity::Global(_)) { self.view_scope } else { parent }, identity)
    }

    /// Has the index hold all of a node's children from now on. It has to before any of them leaves the list, since a
    /// later run may declare that one again.
    pub(in crate::tree) fn index_children(&mut self, parent: NodeId) {
        if !std::mem::replace(&mut self.nodes[parent].indexes_children, true) {
            for index in 0..self.nodes[parent].children.len() {
                self.index(parent, self.nodes[parent].children[index]);
            }
        }
    }

    /// Lets the next run find the children that a view had declared when it panicked, which are in no list.
    #[cold]
    pub(super) fn index_unlisted_children(&mut self) {
        for id in std::mem::take(&mut self.builder.children) {
            if let Some(parent) = self.nodes.get(id).and_then(|node| node.parent) {
                self.index_children(parent);
                self.index(parent, id);
            }
        }
    }

    /// Gives a sibling that claims `first`'s key a node of its own.
    #[cold]
    fn work_around_duplicate(&mut self, first: NodeId, key: u64, site: Site) -> NodeId {
        let message = format_args!(
            "this widget has the same key as its sibling at {}. They are told apart by their order",
            self.nodes[first].site
        );
        self.diagnostics.report(Problem::DuplicateKey, site, message);
        let count = self.builder.duplicates.entry(first).or_default();
        *count += 1;
        let identity = Identity::Key(key, *count);
        self.find_or_create(identity, site)
    }
}
