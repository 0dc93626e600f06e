//! Lists, tables and trees that build only the rows in view.

mod arrangement;
mod arrows;
mod blanks;
mod cursor;
mod items;
mod landmarks;
mod list;
mod look;
mod plain;
mod presence;
mod scroll_state;
mod selected_text;
mod selection;
mod table;
mod tree;
mod viewport;
pub(crate) mod virtual_rows;

pub use items::{Items, Keyed, Numbered};
pub use list::{List, list, list_of};
pub(crate) use scroll_state::BoxLink;
pub use scroll_state::{ScrollAlign, ScrollPlace, ScrollState};
pub use selection::{Selectable, Selection, SelectionEdit};
pub use table::{Column, ColumnPin, GridLines, Sort, Table, TableRow, TableState, table, table_of};
pub use tree::{TreeMove, TreeNode, TreeState, TreeTable, TreeView, tree};
