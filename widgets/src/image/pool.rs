//! The threads that decode, and those that wait for a disk or a server.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{SendError, sync_channel};
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

const MOST_THREADS: usize = 4;
/// Drawing an SVG recurses as deep as its elements nest.
const STACK_BYTES: usize = 16 << 20;
/// How long a decoder waits for its input before it turns to the next picture. Each wait that is overdue halves
/// this, so that any number of them together hold the decoders up for less than twice as long.
const PATIENCE: Duration = Duration::from_millis(100);

/// Runs work in the order that it came. Its threads start with the first, sleep without any, and end after the pool.
#[derive(Default)]
pub(super) struct Pool {
    threads: OnceLock<Option<ThreadPool>>,
    overdue: AtomicU32,
}

impl Pool {
    /// The work is dropped if the system refuses the threads.
    pub(super) fn run(&self, work: impl FnOnce() + Send + 'static) {
        let threads = self.threads.get_or_init(|| {
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            // One core is left to the view, and one slow file does not hold up all the others.
            let pool = ThreadPoolBuilder::new().num_threads((cores - 1).clamp(2, MOST_THREADS));
            pool.thread_name(|_| "image decoder".into()).stack_size(STACK_BYTES).build().ok()
        });
        if let Some(threads) = threads {
            threads.spawn(work);
        }
    }

    /// Runs `wait`, which may hang, on a thread of its own, and then the work that it gives. While such waits are
    /// short, each begins only when a decoder is free, so that their bytes do not pile up.
    pub(super) fn run_after<W: FnOnce() + Send + 'static>(
        self: &Arc<Self>,
        wait: impl FnOnce() -> W + Send + 'static,
    ) {
        let pool = Arc::downgrade(self);
        self.run(move || _ = hand_over(&pool, wait));
    }
}

fn hand_over<W: FnOnce() + Send + 'static>(
    pool: &Weak<Pool>,
    wait: impl FnOnce() -> W + Send + 'static,
) -> Option<()> {
    let overdue = pool.upgrade()?.overdue.load(Ordering::Relaxed);
    // With no room in the channel, the work either reaches this thread or goes back to the sender.
    let ((sender, receiver), later) = (sync_channel(0), pool.clone());
    let waiter = move || {
        if let (Err(SendError(work)), Some(pool)) = (sender.send(wait()), later.upgrade()) {
            pool.overdue.fetch_sub(1, Ordering::Relaxed);
            pool.run(work);
        }
    };
    std::thread::Builder::new().name("image fetcher".into()).spawn(waiter).ok()?;
    match receiver.recv_timeout(PATIENCE / 2_u32.saturating_pow(overdue)) {
        Ok(work) => work(),
        Err(_) => _ = pool.upgrade()?.overdue.fetch_add(1, Ordering::Relaxed),
    }
    Some(())
}
