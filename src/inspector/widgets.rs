//! The page with the tree of widgets, and the details of one.

use tilepane_core::tree::{NodeId, Tree};
use tilepane_core::{Interactive, Styled, Typeset, Ui, percent, semantics};
use tilepane_widgets::prelude::*;

use super::details::Details;
use super::marks::{self, Marks};
use super::parts::{panes, vacant};
use crate::driver::Driver;
use crate::identify::{naming, source};

#[derive(Default)]
pub(super) struct WidgetsPage {
    outline: TreeState<NodeId>,
    has_opened_root: bool,
    hovered: Option<NodeId>,
    details: Option<Details>,
}

/// The boxes in a node, looking through scopes.
fn boxes_in(tree: &Tree, id: NodeId) -> Vec<NodeId> {
    let children = tree.nodes.get(id).into_iter().flat_map(|node| &node.children);
    children
        .flat_map(|&child| if tree.nodes[child].is_box() { vec![child] } else { boxes_in(tree, child) })
        .collect()
}

fn children(tree: &Tree, parent: Option<NodeId>) -> Vec<TreeNode<NodeId>> {
    let boxes = parent.map_or_else(|| Vec::from_iter(tree.root()), |parent| boxes_in(tree, parent));
    let line = |id: NodeId| {
        let has_boxes = tree.subtree(id).skip(1).any(|inner| tree.nodes[inner].is_box());
        let title = naming::outline_title(tree, id).unwrap_or_default();
        if has_boxes { TreeNode::branch(id, title) } else { TreeNode::leaf(id, title) }
    };
    boxes.into_iter().map(line).collect()
}

impl WidgetsPage {
    /// The subject has changed.
    pub(super) fn outdate(&mut self) {
        self.outline.reload();
    }

    pub(super) fn reveal(&mut self, tree: &Tree, id: NodeId) {
        let path: Vec<NodeId> = tree.ancestry(id).filter(|&id| tree.nodes[id].is_box()).collect();
        self.outline.reload();
        self.outline.reveal(path.into_iter().rev());
    }

    pub(super) fn marks(&self, subject: &Driver) -> Marks {
        let selected = self.outline.selected().copied().filter(|&id| Some(id) != self.hovered);
        [marks::box_model(subject, self.hovered), marks::widget_outline(subject, selected)].concat()
    }

    /// While picking, the details are those of the widget that is `aimed_at`.
    pub(super) fn view(&mut self, ui: &mut Ui, subject: &Driver, aimed_at: Option<NodeId>) {
        if !std::mem::replace(&mut self.has_opened_root, true) {
            let only_child = |&id: &NodeId| match boxes_in(&subject.tree, id)[..] {
                [child] => Some(child),
                _ => None,
            };
            std::iter::successors(subject.tree.root(), only_child)
                .for_each(|id| self.outline.set_open(id, true));
        }
        panes(ui, 0.4, |ui, pane| match pane {
            Pane::First => self.show_outline(ui, subject),
            Pane::Second => self.show_details(ui, subject, aimed_at),
        });
    }

    fn show_outline(&mut self, ui: &mut Ui, subject: &Driver) {
        let mut hovered = None;
        let outline = tree(&mut self.outline, |_, parent| Some(children(&subject.tree, parent.copied())));
        outline.tracks_row_hover().name("Widget tree").grow(1).show_rows(ui, |ui, &id| {
            hovered = hovered.or(ui.response().is_hovered().then_some(id));
            // Only the source line tells one unnamed box from another.
            let site =
                source::of(&subject.tree, id).filter(|_| semantics::name(&subject.tree, id).is_empty());
            if let Some(site) = site {
                label(source::short(site)).muted().font_size(12).ellipsis().max_width(percent(45)).show(ui);
            }
        });
        self.hovered = hovered;
    }

    fn show_details(&mut self, ui: &mut Ui, subject: &Driver, aimed_at: Option<NodeId>) {
        let wanted = aimed_at.or(self.outline.selected().copied());
        let fresh = wanted.and_then(|id| Details::of(subject, id, self.details.as_ref()));
        let is_gone = fresh.is_none();
        self.details = fresh.or(self.details.take().filter(|old| Some(old.node) == wanted));
        match &self.details {
            Some(details) => details.show(ui, is_gone),
            None => vacant(ui, Icon::Crosshair, "Pick a widget in the window, or choose one in the tree."),
        }
    }
}
