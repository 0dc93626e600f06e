//! A subtree that is placed apart from its ancestors.

use tilepane_core::glam::{DVec2, IVec2};
use tilepane_core::tree::{NodeId, Tree};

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
