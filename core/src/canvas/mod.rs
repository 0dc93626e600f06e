//! What a canvas holds once it is declared: plain values that the render crate compares and draws.

mod bulk;
mod cache;
mod canvas_layer;
mod index;
mod mark;

pub use bulk::{Batch, Bulk, Lines, Marker, Points};
pub(crate) use cache::Cache;
pub use canvas_layer::{CanvasLayer, CanvasLayerId, CanvasLayerKind};
pub(crate) use index::Bounds;
pub use index::BoxIndex;
pub(crate) use mark::magnification;
pub use mark::{Body, ByValue, Group, Ink, Label, Mark, Marks};
