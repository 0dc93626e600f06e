//! The threads that decode.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};

const MOST_THREADS: usize = 4;
/// Drawing an SVG recurses as deep as its elements nest.
const STACK_BYTES: usize = 16 << 20;

type Work = Box<dyn FnOnce() + Send>;

/// Runs work in the order that it came. Threads start as work does, and end after the pool.
pub(super) struct Pool {
    sender: Sender<Work>,
    queue: Arc<Mutex<Receiver<Work>>>,
    unstarted: usize,
}

impl Default for Pool {
    fn default() -> Self {
        let (sender, receiver) = channel();
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // One core is left to the view, and one slow file does not hold up all the others.
        Self { sender, queue: Arc::new(receiver.into()), unstarted: (cores - 1).clamp(2, MOST_THREADS) }
    }
}

impl Pool {
    pub(super) fn run(&mut self, work: impl FnOnce() + Send + 'static) {
        // This cannot fail, as the pool holds the receiver too.
        _ = self.sender.send(Box::new(work));
        if self.unstarted > 0 {
            let queue = self.queue.clone();
            let next = move || queue.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
            let thread = std::thread::Builder::new().name("image decoder".into()).stack_size(STACK_BYTES);
            let started = thread.spawn(move || std::iter::from_fn(next).for_each(|work| work()));
            self.unstarted -= usize::from(started.is_ok());
        }
    }
}
