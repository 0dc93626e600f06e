//! From a placed tilepane tree to pixels.
//!
//! [`CommitBuilder`] paints nodes, assigns them to layers and makes a [`Commit`].
//! [`Compositor`] turns commits into tiles and a window image through a [`Backend`], which is
//! [`gpu::GpuBackend`] or [`cpu::CpuBackend`]. Applications depend on the `tilepane` crate rather than on this one.

#![warn(clippy::unwrap_used, clippy::unreachable)]

#[cfg(not(any(feature = "cpu", feature = "gpu")))]
compile_error!("tilepane needs a back end: turn on its `cpu` feature, its `gpu` feature, or both");

mod backend;
mod commit;
mod compositor;
#[cfg(feature = "cpu")]
pub mod cpu;
#[cfg(feature = "gpu")]
pub mod gpu;
pub mod offscreen;
mod paint;
mod region;
#[cfg(test)]
mod testing;

pub use backend::{Backend, RenderError};
pub use commit::{Commit, LayerReason};
pub use compositor::{
    Budget, Change, Compositor, Intercepted, Layer, Redraw, RedrawReason, Scene, SharedCompositor,
    TileSettings, TileUsage,
};
pub use paint::{CommitBuilder, Lettering, Proof};
use region::Region;
