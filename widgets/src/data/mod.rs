//! Lists, tables and trees that build only the rows in view.

mod blanks;
mod cursor;
mod items;
mod list;
mod look;
mod plain;
mod selected_text;
mod selection;
mod table;
mod tree;
mod viewport;
pub(crate) mod virtual_rows;

pub use items::{Items, Keyed, Numbered};
pub use list::{List, list, list_of};
pub use selection::{Selectable, Selection, SelectionEdit};
pub use table::{
    Column, ColumnLabels, ColumnPin, GridLines, Sort, Table, TableRow, TableState, table, table_of,
};
pub use tree::{TreeMove, TreeNode, TreeState, TreeTable, TreeView, tree};
