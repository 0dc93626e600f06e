//! A virtual tree.

mod columns;
mod dragging;
mod keys;
mod line;
mod model;
mod moves;
mod rows;
mod state;
mod view;

pub use columns::TreeTable;
pub use line::TreeNode;
pub use moves::TreeMove;
pub use state::TreeState;
pub use view::{TreeView, tree};
