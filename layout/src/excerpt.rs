//! A subtree that is placed apart from its ancestors.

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
        (alone.trees.size, alone.trees.scale) = (tree.window.size, tree.window.scale);
        for id in tree.subtree(root).filter(|&id| self.is_shown(tree, id)) {
            if (id == root || tree.parent_box(id).is_some_and(|parent| alone.boxes.contains_key(parent)))
                && let Some(placed) =
                    alone.locate(tree, id, self.seams.get(&id).copied().filter(|_| id != root))
            {
                alone.boxes.insert(id, Box::new(placed));
            }
        }
        for id in tree.subtree(root) {
            alone.update_properties(tree, id);
        }
        alone.spaces = alone.trees.resolve();

        // The boxes around it decide which stacking context its own are in.
        let path: Vec<NodeId> = tree.path_from(root).collect();
        let Self { boxes, promotions, spaces, order, .. } = &mut alone;
        let children = &|id| match path[1..].iter().position(|&outer| outer == id) {
            Some(below) => [path[below]].into(),
            None => {
                let mut children = Vec::new();
                tree.child_boxes(id, &mut children);
                children.into_iter().filter(|&id| boxes.contains_key(id)).collect()
            }
        };
        let inputs = Inputs { tree, roots: &path[path.len() - 1..], children, promotions, boxes, spaces };
        order.update(inputs, std::iter::empty(), &[], false);
        alone
    }
}
