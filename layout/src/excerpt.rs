//! Boxes that are placed again beside the frame: a subtree apart from its ancestors, or a window with nothing culled.

use std::time::Duration;

use tilepane_core::glam::{DVec2, IVec2};
use tilepane_core::tree::{NodeId, Tree};

use crate::order::Inputs;
use crate::place::Placement;

#[derive(Clone, Copy)]
pub(crate) struct Excerpt {
    pub(crate) root: NodeId,
    /// The pixel that the root's corner goes to.
    pub(crate) corner: IVec2,
}

impl Excerpt {
    /// Where the content of a containing block above the root starts. The root has such a block, and so can a
    /// positioned box inside it.
    pub(crate) fn origin_of(self, tree: &Tree, container: Option<NodeId>) -> DVec2 {
        let chain = std::iter::successors(Some(self.root), |&id| tree.nodes.get(id)?.layout_box.container);
        let below =
            chain.take_while(|&id| Some(id) != container).filter_map(|id| Some((id, tree.nodes.get(id)?)));
        let steps = below.map(|(id, node)| {
            let scroll = node.scroll.as_ref().filter(|_| id != self.root);
            node.layout_box.offset.as_dvec2() - scroll.map_or(DVec2::ZERO, |scroll| scroll.offset.as_dvec2())
        });
        self.corner.as_dvec2() - steps.sum::<DVec2>() * f64::from(tree.window.scale)
    }
}

impl Placement {
    /// Places all of the subtree of `root` again, alone, at the tree's present scale and with its corner at the pixel
    /// `corner`. It has nothing of its ancestors, nor its own transform or its popups.
    pub fn excerpt(&self, tree: &Tree, root: NodeId, corner: IVec2) -> Self {
        let mut alone = Self {
            excerpt: Some(Excerpt { root, corner }),
            promotions: self.promotions.clone(),
            ..Self::default()
        };
        alone.place_all(self, tree, &[root]);
        alone.spaces = alone.trees.resolve();

        // The boxes around it decide which stacking context its own are in.
        let path: Vec<NodeId> = tree.path_from(root).collect();
        let way_in = |id| path[1..].iter().position(|&outer| outer == id).map(|below| path[below]);
        alone.order_all(tree, &path[path.len() - 1..], way_in);
        alone
    }

    /// Places the lowest `roots` of the window again with nothing culled, and with the transitions of opacities,
    /// transforms and filters at their ends.
    pub fn unculled(&self, tree: &Tree, roots: usize) -> Self {
        const LONG_AFTER: Duration = Duration::from_secs(3600);
        let (mut whole, roots) = (self.anew(), &self.order.roots()[..roots]);
        whole.raised.clone_from(&self.raised);
        whole.place_all(self, tree, roots);
        for (id, _) in whole.trees.values.clone().iter().filter(|(_, values)| values.is_in_transition()) {
            whole
                .trees
                .values
                .get_mut(id)
                .map(|values| values.advance(tree.now().saturating_add(LONG_AFTER)));
        }
        whole.spaces = whole.trees.resolve();
        whole.order_all(tree, roots, |_| None);
        whole
    }

    /// Places all that `frame` shows or culls in these boxes, without their popups.
    fn place_all(&mut self, frame: &Self, tree: &Tree, roots: &[NodeId]) {
        (self.trees.size, self.trees.scale) = (tree.window.size, tree.window.scale);
        let mut all = Vec::new();
        for &root in roots {
            for id in tree.subtree(root).filter(|&id| frame.is_shown(tree, id)) {
                if (id == root || tree.parent_box(id).is_some_and(|parent| self.boxes.contains_key(parent)))
                    && let Some(placed) =
                        self.locate(tree, id, frame.seams.get(&id).copied().filter(|_| id != root))
                {
                    self.boxes.insert(id, Box::new(placed));
                    all.push(id);
                }
            }
        }
        all.into_iter().for_each(|id| _ = self.update_properties(tree, id));
    }

    /// `only_child` gives the way down through the boxes that are not placed.
    fn order_all(&mut self, tree: &Tree, roots: &[NodeId], only_child: impl Fn(NodeId) -> Option<NodeId>) {
        let Self { boxes, promotions, spaces, order, .. } = self;
        let children = &|id| match only_child(id) {
            Some(child) => [child].into(),
            None => {
                let mut children = Vec::new();
                tree.child_boxes(id, &mut children);
                children.into_iter().filter(|&id| boxes.contains_key(id)).collect()
            }
        };
        order.update(
            Inputs { tree, roots, children, promotions, boxes, spaces },
            std::iter::empty(),
            &[],
            false,
        );
    }
}
