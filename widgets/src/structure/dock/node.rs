//! The tree of splits and groups inside a layout, and the rules that keep it sound.

use std::collections::HashSet;
use std::hash::Hash;

use tilepane_core::geometry::Axis;
use tilepane_core::style::Side;

/// The deepest that splits nest. Everything here recurses, so this bounds the stack.
pub(super) const DEEPEST: usize = 32;
pub(super) const EVEN: f32 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Node<P> {
    Group(Group<P>),
    /// With the first part's share.
    Split(Axis, f32, Box<[Node<P>; 2]>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Group<P> {
    pub(super) panels: Vec<P>,
    pub(super) shown: usize,
}

impl<P> Default for Node<P> {
    fn default() -> Self {
        Self::group([])
    }
}

impl<P> Group<P> {
    /// If the shown panel goes, the next takes over, or else the last.
    pub(super) fn retain(&mut self, mut keep: impl FnMut(&P) -> bool) {
        let (shown, mut index) = (self.shown, 0);
        self.panels.retain(|panel| {
            let stays = keep(panel);
            self.shown -= usize::from(!stays && index < shown);
            index += 1;
            stays
        });
        self.shown = self.shown.min(self.panels.len().saturating_sub(1));
    }
}

impl<P> Node<P> {
    pub(super) fn group(panels: impl IntoIterator<Item = P>) -> Self {
        Self::Group(Group { panels: panels.into_iter().collect(), shown: 0 })
    }

    /// The groups, from the first part to the second. There is always one.
    pub(super) fn groups(&self) -> Vec<&Group<P>> {
        match self {
            Self::Group(group) => vec![group],
            Self::Split(.., parts) => parts.iter().flat_map(Self::groups).collect(),
        }
    }

    /// The nodes of those groups.
    pub(super) fn leaves_mut(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Group(_) => vec![self],
            Self::Split(.., parts) => parts.iter_mut().flat_map(Self::leaves_mut).collect(),
        }
    }

    pub(super) fn groups_mut(&mut self) -> impl Iterator<Item = &mut Group<P>> {
        self.leaves_mut()
            .into_iter()
            .filter_map(|leaf| if let Self::Group(group) = leaf { Some(group) } else { None })
    }

    /// Gives `share` of this node's room, on one side, to a new group.
    pub(super) fn split_off(&mut self, panel: P, side: Side, share: f32) {
        let axis = if matches!(side, Side::Left | Side::Right) { Axis::X } else { Axis::Y };
        let (old, new) = (std::mem::take(self), Self::group([panel]));
        *self = match side {
            Side::Left | Side::Above => Self::Split(axis, share, Box::new([new, old])),
            Side::Right | Side::Below => Self::Split(axis, 1.0 - share, Box::new([old, new])),
        };
    }

    fn is_empty(&self) -> bool {
        matches!(self, Self::Group(group) if group.panels.is_empty())
    }
}

impl<P: Clone + Eq + Hash> Node<P> {
    /// Drops repeated panels and empty groups, evens out impossible shares, and turns what is nested too deeply
    /// into tabs. No panel is lost.
    pub(super) fn mend(&mut self) {
        let mut seen = HashSet::new();
        self.groups_mut().for_each(|group| group.retain(|panel| seen.insert(panel.clone())));
        self.prune();
        self.flatten_below(DEEPEST);
    }

    fn prune(&mut self) {
        let Self::Split(_, share, parts) = self else { return };
        if !(0.0..=1.0).contains(share) {
            *share = EVEN;
        }
        parts.iter_mut().for_each(Self::prune);
        if let Some(empty) = parts.iter().position(Self::is_empty) {
            *self = std::mem::take(&mut parts[1 - empty]);
        }
    }

    fn flatten_below(&mut self, depth: usize) {
        match self {
            Self::Group(_) => {}
            Self::Split(.., parts) if depth > 0 => {
                parts.iter_mut().for_each(|part| part.flatten_below(depth - 1))
            }
            Self::Split(..) => {
                *self = Self::group(self.groups().into_iter().flat_map(|group| group.panels.clone()))
            }
        }
    }
}
