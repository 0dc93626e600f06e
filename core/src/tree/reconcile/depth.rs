//! The limit on nesting. Every pass recurses, so it bounds the stack.
//!
//! What lies deeper is left out and reported. Its closure is skipped, unless that has a value to return. Then it
//! runs, and what it declares becomes hidden boxes side by side, so that the tree gets no deeper.

use std::any::Any;
use std::panic::resume_unwind;

use super::{Description, Identity, NodeId, NodeKind, Tree};
use crate::diagnostics::{Problem, Site};
use crate::style::{Condition, Declaration, Property};

/// The deepest that widgets may nest, and a canvas's groups.
const DEPTH_LIMIT: usize = 256;
/// Closures that cannot be skipped run this deep. Then the view is given up, before the stack ends.
const DEEPEST_RUN: usize = 1024;
/// After so many refusals in a run, nothing may be inside itself. A view that calls itself twice would never end.
const MOST_REFUSALS: u32 = 2000;
/// The key of the nodes that are left out.
const LEFT_OUT: u64 = u64::MAX;

/// What a view that is given up unwinds with.
struct Endless;

/// What one run has left out.
#[derive(Default)]
pub(crate) struct Omissions {
    /// Subtrees.
    errors: u32,
    /// Their nodes.
    nodes: u32,
}

/// What a closure that is skipped returns. Only one that returns `()` can be.
#[inline(always)]
pub(crate) fn result_if_skipped<R>() -> Option<R> {
    let mut result = None;
    *castaway::cast!(&mut result, &mut Option<()>).ok()? = Some(());
    result
}

/// Whether a call is in this crate or in the widgets, whose folders have names that differ only in that word.
fn is_in_library(site: Site) -> bool {
    let within = || {
        let (before, after) = file!().rsplit_once("core")?;
        let rest = site.file().strip_prefix(before)?;
        let rest = rest.strip_prefix("core").or(rest.strip_prefix("widgets"))?;
        rest.strip_prefix(after.split_once("tree")?.0)
    };
    within().is_some()
}

impl Tree {
    /// How deep the open node is, counting the windows around this one.
    #[inline]
    fn open_depth(&self) -> usize {
        usize::from(self.window.outer_depth) + self.builder.open.len() - 1
    }

    /// Whether what `site` declares next has to be left out.
    #[inline]
    pub(crate) fn is_too_deep(&self, site: Site) -> bool {
        self.open_depth() > DEPTH_LIMIT
            || (self.builder.omissions.errors >= MOST_REFUSALS && self.is_inside_itself(site))
    }

    #[cold]
    fn is_inside_itself(&self, site: Site) -> bool {
        self.builder.open.iter().any(|open| self.is_left_out(open.node) || self.nodes[open.node].site == site)
    }

    /// Whether a window can be declared here. If not, that is reported.
    pub(crate) fn admits_window(&mut self, site: Site) -> bool {
        let may_be_endless = self.builder.omissions.errors > 0 && self.window.outer_depth > 0;
        // Its scope takes a level, and its root must not be the one to go too deep.
        let has_room = self.open_depth() < DEPTH_LIMIT && !may_be_endless;
        if !has_room {
            self.refuse(site);
        }
        has_room
    }

    /// Whether a canvas can open a group or a level inside `depth` others. If not, that is reported.
    pub(crate) fn admits_group(&mut self, depth: usize, site: Site) -> bool {
        let has_room = depth < DEPTH_LIMIT && (depth == 0 || self.builder.omissions.errors < MOST_REFUSALS);
        if !has_room {
            self.refuse(site);
        }
        has_room
    }

    #[inline]
    pub(crate) fn is_left_out(&self, id: NodeId) -> bool {
        matches!(self.nodes[id].identity, Identity::Key(LEFT_OUT, _))
    }

    /// Reports that what `site` declares is too deep. A part of a built-in widget goes by the call that shows that.
    #[cold]
    fn refuse(&mut self, site: Site) {
        self.builder.omissions.errors += 1;
        let outer = self.builder.open.iter().rev().map(|open| self.nodes[open.node].site);
        let site = std::iter::once(site).chain(outer).find(|&site| !is_in_library(site)).unwrap_or(site);
        let message = format_args!(
            "this is nested more than {DEPTH_LIMIT} deep, and is left out. Is a view calling itself without end?"
        );
        self.diagnostics.report(Problem::Refused, site, message);
    }

    /// Declares a hidden box in place of a node that is too deep.
    #[cold]
    pub(super) fn leave_out(&mut self, site: Site) -> NodeId {
        if self.open_depth() > DEEPEST_RUN {
            resume_unwind(Box::new(Endless));
        }
        let innermost = self.builder.current().node;
        if !self.is_left_out(innermost) {
            self.refuse(site);
        }
        let mut open = self.builder.open.iter().map(|open| open.node);
        let parent = open.rfind(|&id| !self.is_left_out(id)).unwrap_or(innermost);
        self.builder.omissions.nodes += 1;
        let identity = Identity::Key(LEFT_OUT, self.builder.omissions.nodes);
        let found = self.by_identity.get(&(parent, identity)).copied();
        let id = found.unwrap_or_else(|| self.create(parent, identity, site));
        let hidden = [Declaration { level: 0, condition: Condition::empty(), property: Property::Hidden }];
        self.describe(
            id,
            site,
            Description { kind: NodeKind::Box, declarations: &hidden, ..Description::SCOPE },
        );
        id
    }

    /// Keeps what a view had declared when it was given up. Any other `panic` goes on.
    pub(crate) fn close_endless_view(&mut self, panic: Box<dyn Any + Send>) {
        if !panic.is::<Endless>() {
            resume_unwind(panic);
        }
        while self.builder.open.len() > 1 {
            self.leave();
        }
    }
}
