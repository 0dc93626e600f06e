//! Carries wakes from any thread to whatever shows the UI.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

type Listener = Arc<dyn Fn() + Send + Sync>;

#[derive(Default)]
pub(super) struct WakeSignal {
    is_raised: AtomicBool,
    listener: Mutex<Option<Listener>>,
}

impl WakeSignal {
    pub(super) fn listen(&self, listener: impl Fn() + Send + Sync + 'static) {
        *self.listener.lock().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(listener));
    }

    pub(super) fn waker(self: &Arc<Self>) -> impl Fn() + Send + Sync + 'static {
        let wake_signal = self.clone();
        move || {
            wake_signal.is_raised.store(true, Ordering::Release);
            let listener = wake_signal.listener.lock().unwrap_or_else(PoisonError::into_inner).clone();
            listener.inspect(|listener| listener());
        }
    }

    pub(super) fn is_raised(&self) -> bool {
        self.is_raised.load(Ordering::Acquire)
    }

    pub(super) fn clear(&self) {
        self.is_raised.store(false, Ordering::Release);
    }
}
