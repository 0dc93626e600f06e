//! From a placed tilepane tree to pixels.
//!
//! [`SceneBuilder`] paints nodes, assigns them to layers and derives damage, and commits a [`Scene`].
//! [`Compositor`] turns scenes into tiles and a window image through a [`Backend`], which is
//! [`gpu::GpuBackend`] or [`cpu::CpuBackend`]. Applications depend on the `tilepane` crate rather than on this one.

#![warn(clippy::unwrap_used, clippy::unreachable)]

pub mod backend;
pub mod cpu;
mod draw;
pub mod gpu;
mod region;
mod reorder;
mod scene;

pub use backend::{Backend, RenderError};
pub use draw::{Budget, Compositor, TileSettings, TileUsage};
pub use region::Region;
pub use scene::{Layer, LayerReason, Scene, SceneBuilder};
