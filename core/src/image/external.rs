//! Pixels that live on a graphics device, of which core knows only an id.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::UVec2;

/// Names one state of a texture that the renderer holds. Clones compare equal only to each other.
#[derive(Clone, Debug)]
pub struct ExternalTexture {
    id: u64,
    size: UVec2,
    handle: Arc<dyn Any + Send + Sync>,
}

impl ExternalTexture {
    /// A new id. `handle` is whatever the renderer needs to find the pixels, and lives as long as they can be shown.
    pub fn new(size: UVec2, handle: impl Any + Send + Sync) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), size, handle: Arc::new(handle) }
    }

    /// The width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The handle, if it is a `T`.
    pub fn handle<T: Any>(&self) -> Option<&T> {
        self.handle.downcast_ref()
    }
}

impl PartialEq for ExternalTexture {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}
