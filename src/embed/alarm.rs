//! Carries wakes from any thread to whatever shows the UI.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

type Listener = Arc<dyn Fn() + Send + Sync>;

#[derive(Default)]
pub(super) struct Alarm {
    is_raised: AtomicBool,
    listener: Mutex<Option<Listener>>,
}

impl Alarm {
    pub(super) fn listen(&self, listener: impl Fn() + Send + Sync + 'static) {
        *self.listener.lock().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(listener));
    }

    pub(super) fn bell(self: &Arc<Self>) -> impl Fn() + Send + Sync + 'static {
        let alarm = self.clone();
        move || {
            alarm.is_raised.store(true, Ordering::Release);
            let listener = alarm.listener.lock().unwrap_or_else(PoisonError::into_inner).clone();
            listener.inspect(|listener| listener());
        }
    }

    pub(super) fn is_raised(&self) -> bool {
        self.is_raised.load(Ordering::Acquire)
    }

    pub(super) fn lower(&self) {
        self.is_raised.store(false, Ordering::Release);
    }
}
