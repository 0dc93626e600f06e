//! A box that is folding: its parent sees a share of its height, and its content is laid out as in all of it.

use taffy::{LayoutInput, LayoutOutput};
use tilepane_core::Length;
use tilepane_core::tree::NodeId;

use super::solver::Solver;

impl Solver<'_> {
    pub(super) fn compute_folding(&mut self, id: NodeId, share: f32, mut input: LayoutInput) -> LayoutOutput {
        let known = input.known_dimensions.height;
        // A scroller makes do with any height, and a virtual list would build rows for all that it is given.
        if !self.flow.boxes[id].holds_scroller[1] {
            input.known_dimensions.height = known.map(|height| height / share).filter(|it| it.is_finite());
        }
        let mut output = self.compute(id, input);
        // A height that is given in the style has been cut down there.
        let style = &self.tree.nodes[id].layout;
        let is_automatic = style.size[1] == Length::Auto && style.aspect_ratio.is_none();
        output.size.height = known.unwrap_or(output.size.height * if is_automatic { share } else { 1.0 });
        output
    }
}
