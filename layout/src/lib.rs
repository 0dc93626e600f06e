//! Where the nodes of a tilepane tree are: their rectangles ([`Flow`]), and their coordinate spaces,
//! clips and paint order ([`Placement`]), which also answers hit tests.
//!
//! Applications depend on the `tilepane` crate rather than on this one.

#![warn(clippy::unwrap_used, clippy::unreachable)]

mod anchor;
mod depth;
mod distance;
mod excerpt;
mod fit;
mod flow;
mod hit;
mod hit_index;
mod order;
mod place;
mod placed;
mod popups;
mod queries;
mod ranked;
mod space;
mod spaces;

pub use flow::Flow;
pub use order::{Entry, Part};
pub use place::Placement;
pub use placed::Placed;
pub use ranked::{Cursor, Difference, Piece, Rank, RankedList, Summarize};
pub use space::{SpatialId, SpatialState};
