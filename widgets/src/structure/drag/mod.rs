//! Drag and drop.

pub(crate) mod parts;
mod reorder;
mod reorderable;
mod source;
mod zone;

pub use reorder::Reorder;
pub use reorderable::{Reorderable, reorderable};
pub use source::{DragSource, drag_source};
pub use zone::{DropZone, drop_zone};
