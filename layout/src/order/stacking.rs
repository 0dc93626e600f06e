//! CSS's painting order, as a way to compare any two entries.
//!
//! In each stacking context come its root, negative `z_index`, boxes in the flow, then positioned boxes and other
//! contexts by `z_index`, with ties in the order of declaration. Each entry has a *path* of numbers that sorts in
//! that order and depends only on its ancestors, so a new entry finds its place by bisection.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;
use tilepane_core::geometry::Axis;
use tilepane_core::style::Position;
use tilepane_core::tree::NodeId;

use super::inputs::Inputs;
use crate::entry::{Entry, Part};
use crate::reorder::{Match, match_lists};

/// Steps of a path. Stacked boxes take twice their `z_index`, which leaves room for those in the flow.
const IN_FLOW: i64 = -1;
const BEFORE_CHILDREN: i64 = -1;
const AFTER_CHILDREN: i64 = i64::MAX;

/// For each plane of a 3D context, the context's root and the plane's position from the back.
pub(super) type Depths = FxHashMap<NodeId, (NodeId, usize)>;

/// The part of a box's style that decides where it and its subtree are painted.
#[derive(Clone, Copy, PartialEq)]
struct Style {
    /// Its `z_index`, if it starts a stacking context.
    context: Option<i32>,
    position: Position,
    scrolls: [bool; 2],
    preserves_3d: bool,
}

impl Style {
    fn of(inputs: Inputs, id: NodeId) -> Option<Self> {
        let node = inputs.tree.nodes.get(id)?;
        let (position, scrolls) = (node.layout.position, node.layout.scroll);
        Some(Self {
            context: inputs.tree.z_index(id),
            position,
            scrolls,
            preserves_3d: inputs.promotions.preserves_3d(id),
        })
    }

    fn is_stacked(self) -> bool {
        self.context.is_some() || self.position != Position::Static
    }
}

/// Where a box hangs in the tree of boxes.
#[derive(Clone, Copy)]
struct Link {
    id: NodeId,
    root: NodeId,
    parent: Option<NodeId>,
    /// Its position among its parent's children.
    index: u32,
}

struct Member {
    link: Link,
    style: Style,
    children: Box<[NodeId]>,
}

impl Member {
    fn is_context(&self) -> bool {
        self.style.context.is_some() || self.link.parent.is_none()
    }
}

/// The tree of boxes as it was last ordered. Comparing it with the real one shows what has to move.
#[derive(Default)]
pub(super) struct Stacking {
    /// The window's root, and then each popup.
    pub(super) roots: Vec<NodeId>,
    members: SecondaryMap<NodeId, Box<Member>>,
    /// A scroller's bars lie above all that it scrolls, such as a sticky heading. So this has each scroller that starts
    /// no context, with each positive `z_index` inside it and the box that has that.
    raised: BTreeSet<(NodeId, i32, NodeId)>,
    /// The same by those boxes.
    raisers: FxHashMap<NodeId, (i32, Vec<NodeId>)>,
    /// The boxes that came, went or may have moved past others. Some are listed twice.
    pub(super) displaced: Vec<NodeId>,
}

impl Stacking {
    /// The root that a box is painted in, and its entries. `None` if it is not painted.
    pub(super) fn entries(&self, node: NodeId) -> Option<(NodeId, impl Iterator<Item = Entry> + use<>)> {
        let Member { link, style: Style { scrolls, .. }, .. } = **self.members.get(node)?;
        let bars = Axis::BOTH.into_iter().filter(move |axis| scrolls[axis.index()]).map(Part::Scrollbar);
        Some((link.root, [Part::Body].into_iter().chain(bars).map(move |part| Entry { node, part })))
    }

    /// Catches up with the roots, and with the children and styles of the `marked` boxes. Says whether the roots changed.
    pub(super) fn update(&mut self, inputs: Inputs, marked: impl Iterator<Item = NodeId> + Clone) -> bool {
        // A box can pass to another parent, so all that go are detached before any is attached.
        let mut arrivals = Vec::new();
        let roots = || inputs.roots.iter().copied();
        let has_new_roots = !roots().eq(self.roots.iter().copied());
        if has_new_roots {
            let old = std::mem::replace(&mut self.roots, roots().collect());
            let kept: BTreeSet<NodeId> = roots().collect();
            old.into_iter().filter(|root| !kept.contains(root)).for_each(|root| self.detach(root));
        }
        marked.clone().for_each(|id| self.update_children(inputs, id, &mut arrivals));
        for id in marked {
            if let Some(&Member { link, style, .. }) = self.members.get(id).map(Box::as_ref)
                && Style::of(inputs, id) != Some(style)
            {
                self.detach(id);
                arrivals.push(link);
            }
        }
        let absent = roots().filter(|&id| !self.members.contains_key(id));
        arrivals.extend(absent.map(|id| Link { id, root: id, parent: None, index: 0 }));
        for link in arrivals {
            let has_parent = link.parent.is_none_or(|parent| self.members.contains_key(parent));
            if has_parent && !self.members.contains_key(link.id) {
                self.attach(inputs, link);
            }
        }
        has_new_roots
    }

    fn update_children(&mut self, inputs: Inputs, id: NodeId, arrivals: &mut Vec<Link>) {
        let Some(member) = self.members.get_mut(id) else { return };
        let children = &*(inputs.children)(id);
        if *member.children == *children {
            return;
        }
        let (root, old) = (member.link.root, std::mem::replace(&mut member.children, children.into()));
        let detach_changed = |found| {
            if let Match::Changed(child) = found {
                self.detach(child);
            }
        };
        match_lists(&old, children, |child| child, detach_changed);
        for (&child, index) in children.iter().zip(0..) {
            let link = Link { id: child, root, parent: Some(id), index };
            match self.members.get_mut(child) {
                Some(member) => member.link = link,
                None => arrivals.push(link),
            }
        }
    }

    fn attach(&mut self, inputs: Inputs, link: Link) {
        let mut pending = vec![link];
        while let Some(link @ Link { id, root, .. }) = pending.pop() {
            let Some(style) = Style::of(inputs, id) else { continue };
            let children = (inputs.children)(id);
            let links = children.iter().zip(0..children.len() as u32).rev();
            pending.extend(links.map(|(&child, index)| Link { id: child, root, parent: Some(id), index }));
            self.members.insert(id, Box::new(Member { link, style, children }));
            self.displaced.push(id);
            if let Some(z) = style.context.filter(|&z| z > 0 && style.position != Position::Fixed) {
                self.raise_scrollbars(id, z);
            }
        }
    }

    /// Takes a subtree out.
    pub(super) fn detach(&mut self, id: NodeId) {
        let mut pending = Vec::new();
        let mut next = Some(id);
        while let Some(id) = next {
            if let Some(member) = self.members.remove(id) {
                pending.extend(member.children);
                self.displaced.push(id);
                self.lower_scrollbars(id);
            }
            next = pending.pop();
        }
    }

    /// Notes that the order within a subtree has changed.
    pub(super) fn displace(&mut self, id: NodeId) {
        let mut next = self.displaced.len();
        self.displaced.push(id);
        while let Some(&id) = self.displaced.get(next) {
            self.displaced.extend(self.members.get(id).into_iter().flat_map(|member| &member.children));
            next += 1;
        }
    }

    fn ancestry(&self, id: NodeId) -> impl Iterator<Item = &Member> {
        std::iter::successors(self.members.get(id), |member| self.members.get(member.link.parent?))
            .map(Box::as_ref)
    }

    fn raise_scrollbars(&mut self, id: NodeId, z: i32) {
        let around = self.ancestry(id).skip(1).take_while(|member| !member.is_context());
        let scrollers: Vec<NodeId> =
            around.filter(|member| member.style.scrolls != [false; 2]).map(|member| member.link.id).collect();
        if !scrollers.is_empty() {
            self.raised.extend(scrollers.iter().map(|&scroller| (scroller, z, id)));
            self.displaced.extend(&scrollers);
            self.raisers.insert(id, (z, scrollers));
        }
    }

    fn lower_scrollbars(&mut self, id: NodeId) {
        let Some((z, scrollers)) = self.raisers.remove(&id) else { return };
        scrollers.iter().for_each(|&scroller| _ = self.raised.remove(&(scroller, z, id)));
        self.displaced.extend(scrollers);
    }

    fn scrollbar_z(&self, scroller: NodeId) -> i32 {
        // The null id sorts after every other.
        let highest = self.raised.range(..=(scroller, i32::MAX, NodeId::default())).next_back();
        highest.filter(|(id, ..)| *id == scroller).map_or(0, |(_, z, _)| *z)
    }

    /// Something that works out paths, with the planes of 3D contexts at these depths.
    pub(super) fn paths<'a>(&'a self, depths: &'a Depths) -> Paths<'a> {
        Paths { stacking: self, depths, chain: Vec::new() }
    }
}

pub(super) struct Paths<'a> {
    stacking: &'a Stacking,
    depths: &'a Depths,
    /// The boxes from a root down to an entry, kept for its memory.
    chain: Vec<&'a Member>,
}

impl Paths<'_> {
    /// Appends an entry's path, which sorts it among the others of its root.
    pub(super) fn write(&mut self, entry: Entry, path: &mut Vec<i64>) {
        self.chain.clear();
        self.chain.extend(self.stacking.ancestry(entry.node));
        self.chain.reverse();
        let bar = if let Part::Scrollbar(axis) = entry.part { Some(axis) } else { None };
        let mut rest = &self.chain[..];
        while let [context, below @ ..] = rest {
            if context.style.preserves_3d {
                let planes = rest.iter().rev().filter_map(|member| self.depths.get(&member.link.id));
                path.extend(
                    planes.filter(|plane| plane.0 == context.link.id).take(1).map(|plane| plane.1 as i64),
                );
            }
            // The way to the next context, or to the entry.
            let inner = below.iter().position(|member| member.is_context());
            let way = &below[..inner.map_or(below.len(), |inner| inner + 1)];
            let indices = |way: &[&Member], path: &mut Vec<i64>| {
                path.extend(way.iter().map(|member| i64::from(member.link.index)))
            };
            match way.iter().rposition(|member| member.style.is_stacked()) {
                _ if way.is_empty() => {}
                _ if bar.is_some() && inner.is_none() => {
                    path.push(2 * i64::from(self.stacking.scrollbar_z(entry.node)));
                    indices(way, path);
                }
                // A stacked box is painted together with what is in its flow.
                Some(stacked) => {
                    path.push(2 * i64::from(way[stacked].style.context.unwrap_or(0)));
                    indices(&way[..=stacked], path);
                    path.push(BEFORE_CHILDREN);
                    indices(&way[stacked + 1..], path);
                }
                None => {
                    path.push(IN_FLOW);
                    indices(way, path);
                }
            }
            rest = inner.map_or(&[], |inner| &below[inner..]);
        }
        path.extend(bar.into_iter().flat_map(|axis| [AFTER_CHILDREN, axis.index() as i64]));
    }

    pub(super) fn of(&mut self, entry: Entry) -> Vec<i64> {
        let mut path = Vec::new();
        self.write(entry, &mut path);
        path
    }
}
