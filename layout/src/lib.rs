//! Where the nodes of a tilepane tree are: their rectangles ([`Flow`]), and their coordinate spaces,
//! clips and paint order ([`Placement`]), which also answers hit tests.
//!
//! Applications depend on the `tilepane` crate rather than on this one.

#![warn(clippy::unwrap_used, clippy::unreachable)]

mod culling;
mod depth;
mod distance;
mod earlier_hit;
mod entry;
mod excerpt;
mod flow;
mod hit;
mod hit_regions;
mod locate;
mod order;
mod place;
mod placed;
mod popups;
mod promotion;
mod properties;
mod queries;
mod ranked;
pub mod reorder;
pub mod spatial;
mod sticky;
#[cfg(test)]
mod tests;

pub use depth::{Plane, far_to_near};
pub use entry::{Entry, Part};
pub use flow::Flow;
pub use hit_regions::{EarlierHit, HitRegion, HitRegions};
pub use order::PaintOrder;
pub use place::{Placement, Placing};
pub use placed::Placed;
pub use ranked::{Cursor, Difference, Piece, Rank, RankedList, Summarize};
pub use spatial::{SpatialId, SpatialState};
pub use sticky::sticky_offset;
