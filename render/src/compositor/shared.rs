use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Compositor;

/// A compositor that the view's thread and the window's take turns with.
#[derive(Clone)]
pub struct SharedCompositor(Arc<Mutex<Compositor>>);

impl SharedCompositor {
    /// Shares a compositor.
    pub fn new(compositor: Compositor) -> Self {
        Self(Arc::new(Mutex::new(compositor)))
    }

    /// Waits for its turn. Never hold the guard while a view runs, or lock it twice.
    pub fn lock(&self) -> MutexGuard<'_, Compositor> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
