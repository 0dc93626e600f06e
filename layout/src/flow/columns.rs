//! A grid's column is as wide as its widest cell wants, so a narrower cell can change without the grid being asked.

use taffy::{DetailedGridItemsInfo, DetailedLayoutInfo};
use tilepane_core::style::Direction;
use tilepane_core::tree::NodeId;

use super::cache::Question;
use super::solver::Solver;

/// Bounds the search, so that many cells which change at once cost no more than the grid would.
const MOST_TRIED: usize = 64;

impl Solver<'_> {
    /// Whether the box is a cell, and one just like it in its column answers `question` with at least this width.
    pub(super) fn is_outweighed(&self, id: NodeId, question: &Question, width: f32) -> bool {
        question.asks_intrinsic_width() && self.find_wider(id, question, width).is_some()
    }

    fn find_wider(&self, id: NodeId, question: &Question, width: f32) -> Option<NodeId> {
        let (nodes, boxes) = (&self.tree.nodes, &self.flow.boxes);
        // The columns of a grid that fills its width with them differ from one question to the next.
        let has_columns = |&grid: &NodeId| {
            nodes[grid].layout.direction == Direction::Grid && nodes[grid].layout.repeated.is_none()
        };
        let grid = boxes.get(self.tree.parent_box(id).filter(has_columns)?)?;
        let DetailedLayoutInfo::Grid(info) = grid.containing.as_ref()?.grid.as_ref()? else { return None };
        // Out-of-flow children have no items.
        let items = Some(&info.items).filter(|items| items.len() == grid.children.len())?;
        let lines = |item: &DetailedGridItemsInfo| (item.column_start, item.column_end);
        let index = boxes[id].index_in_grid as usize;
        let own = lines(items.get(index).filter(|_| grid.children[index] == id)?);
        let is_wider = |&other: &NodeId| {
            let Some((node, data)) = nodes.get(other).zip(boxes.get(other)) else { return false };
            let answers =
                data.cache.answers.iter().filter(|answer| question.asks_same_width(&answer.question));
            other != id
                && !data.cache.incomplete
                && answers
                    .map(|answer| answer.size.width)
                    .reduce(f32::min)
                    .is_some_and(|least| least >= width)
                && node.layout == nodes[id].layout
                && node.text().is_some() == nodes[id].text().is_some()
                && data.traits() == boxes[id].traits()
        };
        let column =
            grid.children.iter().zip(items).filter(|(_, item)| lines(item) == own && own.1 == own.0 + 1);
        column.map(|(&other, _)| other).take(MOST_TRIED).find(is_wider)
    }
}
