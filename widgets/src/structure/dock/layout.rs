use std::hash::Hash;

use tilepane_core::Scalar;
use tilepane_core::geometry::Axis;
use tilepane_core::style::Side;

use super::node::{EVEN, Node};

/// The share of the whole dock that a panel gets at its edge.
pub(super) const EDGE_SHARE: f32 = 0.25;

/// Where the panels of a [`dock`](crate::dock) are: nested splits, with a group of tabs in each part.
///
/// `P` is your own name for a panel, such as an enum or an id. Each is in the layout at most once. With the
/// `serde` feature a layout can be saved, in a format that has a version.
///
/// ```
/// # use tilepane_widgets::{DockLayout, DockPlace};
/// let work = DockLayout::tabs(["Editor", "Preview"]).above(0.7, DockLayout::tabs(["Console"]));
/// let mut layout = DockLayout::tabs(["Files"]).beside(0.25, work);
///
/// layout.place("Console", DockPlace::With("Files"));
/// assert_eq!(layout.groups(), [["Files", "Console"], ["Editor", "Preview"]]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct DockLayout<P> {
    pub(super) root: Node<P>,
}

/// Somewhere to [put](DockLayout::place) a panel. Left and right are mirrored in a right-to-left layout.
#[derive(Clone, Debug, PartialEq)]
pub enum DockPlace<P> {
    /// As the last tab of this panel's group.
    With(P),
    /// As the tab before this panel's.
    Before(P),
    /// As the tab after this panel's.
    After(P),
    /// In a new group, which takes half of the room of this panel's.
    Beside(P, Side),
    /// In a new group along an edge of the whole dock.
    Edge(Side),
}

impl<P> Default for DockLayout<P> {
    fn default() -> Self {
        Self { root: Node::default() }
    }
}

impl<P: Clone + Eq + Hash> DockLayout<P> {
    pub(super) fn mended(mut root: Node<P>) -> Self {
        root.mend();
        Self { root }
    }

    /// One group, which shows the first of these panels.
    pub fn tabs(panels: impl IntoIterator<Item = P>) -> Self {
        Self::mended(Node::group(panels))
    }

    /// This layout, with a `share` of the width from 0 to 1, and `other` after it.
    pub fn beside(self, share: impl Scalar, other: Self) -> Self {
        Self::mended(Node::Split(Axis::X, share.to_f32(), Box::new([self.root, other.root])))
    }

    /// This layout, with a `share` of the height from 0 to 1, and `other` below it.
    pub fn above(self, share: impl Scalar, other: Self) -> Self {
        Self::mended(Node::Split(Axis::Y, share.to_f32(), Box::new([self.root, other.root])))
    }

    /// The panels of each group, in reading order.
    pub fn groups(&self) -> Vec<&[P]> {
        let groups = self.root.groups().into_iter();
        groups.map(|group| &group.panels[..]).filter(|panels| !panels.is_empty()).collect()
    }

    /// Every panel, in reading order.
    pub fn panels(&self) -> impl Iterator<Item = &P> {
        self.groups().into_iter().flatten()
    }

    /// Whether the panel is open, though another tab may be in front of it.
    pub fn contains(&self, panel: &P) -> bool {
        self.find(panel).is_some()
    }

    /// Whether the panel is the one that its group shows.
    pub fn is_shown(&self, panel: &P) -> bool {
        self.root.groups().iter().any(|group| group.panels.get(group.shown) == Some(panel))
    }

    /// The index of the panel's group, and of its tab there.
    pub(super) fn find(&self, panel: &P) -> Option<(usize, usize)> {
        let mut groups = self.groups().into_iter().enumerate();
        groups.find_map(|(group, panels)| Some((group, panels.iter().position(|other| other == panel)?)))
    }

    /// Brings the panel to the front of its group. If it is not open, it is added to the first group.
    pub fn open(&mut self, panel: P) {
        let found = self.find(&panel);
        if let Some(group) = self.root.groups_mut().nth(found.map_or(0, |(group, _)| group)) {
            group.shown = found.map_or(group.panels.len(), |(_, tab)| tab);
            group.panels.extend(found.is_none().then_some(panel));
        }
    }

    /// Moves or adds the panel, and shows it. If `place` names a panel that is not open, this is
    /// [`open`](Self::open).
    pub fn place(&mut self, panel: P, place: DockPlace<P>) {
        use DockPlace::*;
        let found = match &place {
            With(other) | Before(other) | After(other) | Beside(other, _) => self.find(other),
            Edge(_) => Some((0, 0)),
        };
        let Some((group, tab)) = found else { return self.open(panel) };
        let leaves_gap_before =
            |gap: usize| self.find(&panel).is_some_and(|from| from.0 == group && from.1 < gap);
        let gap = if matches!(place, After(_)) { tab + 1 } else { tab };
        let gap = gap - usize::from(leaves_gap_before(gap));

        // A group that this empties stays until the end, so that `group` still counts right.
        self.root.groups_mut().for_each(|group| group.retain(|other| *other != panel));
        match (place, self.root.leaves_mut().swap_remove(group)) {
            (Edge(side), _) => self.root.split_off(panel, side, EDGE_SHARE),
            (Beside(_, side), leaf) => leaf.split_off(panel, side, EVEN),
            (place, leaf) => {
                if let Some(group) = leaf.groups_mut().next() {
                    group.shown = if matches!(place, With(_)) { group.panels.len() } else { gap };
                    group.panels.insert(group.shown, panel);
                }
            }
        }
        self.root.mend();
    }

    /// Takes the panel out. A group that this empties gives its room to its neighbour.
    pub fn close(&mut self, panel: &P) {
        self.retain(|other| other != panel);
    }

    /// Closes the panels that are not to be kept, such as those of a saved layout that no longer exist.
    pub fn retain(&mut self, mut keep: impl FnMut(&P) -> bool) {
        self.root.groups_mut().for_each(|group| group.retain(&mut keep));
        self.root.mend();
    }

    /// Adds the panels of `usual` that this lacks, such as those that are newer than a saved layout. Each goes
    /// behind the tabs of a panel that it shares a group with in `usual`, or else of the first group.
    pub fn add_missing(&mut self, usual: &Self) {
        for neighbours in usual.groups() {
            for panel in neighbours {
                let home = neighbours.iter().find_map(|other| self.find(other)).map_or(0, |(group, _)| group);
                if !self.contains(panel)
                    && let Some(group) = self.root.groups_mut().nth(home)
                {
                    group.panels.push(panel.clone());
                }
            }
        }
    }
}
