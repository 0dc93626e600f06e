//! The threads that decode, and those that wait for a disk or a server.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{SendError, sync_channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::time::Duration;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::Job;

const MOST_THREADS: usize = 4;
/// Drawing an SVG recurses as deep as its elements nest.
const STACK_BYTES: usize = 16 << 20;
/// How long a decoder waits for its input before it turns to the next picture. Each wait that is overdue halves
/// this, so that any number of them together hold the decoders up for less than twice as long.
const PATIENCE: Duration = Duration::from_millis(100);
/// While this many waits are open, one more begins only every `TRICKLE`: a slow server is not flooded, and waits
/// that hang hold up no other for long.
const USUAL_WAITS: usize = 64;
const TRICKLE: Duration = Duration::from_millis(10);
/// Each has a thread and perhaps a socket, and a process often may have only 1,024 of those.
const MOST_WAITS: usize = 512;

/// Runs work in the order that it came.
#[derive(Default)]
pub(super) struct Pool {
    decoders: Threads,
    /// For each [`Lane`], the thread that lets its waits begin.
    lanes: [(Threads, Arc<Waits>); 2],
    overdue: AtomicU32,
}

/// What is waited for. Neither holds up the other.
#[derive(Clone, Copy)]
pub(super) enum Lane {
    Disk,
    Fetch,
}

/// They start with their first work, sleep without any, and end after they are dropped.
#[derive(Default)]
struct Threads(OnceLock<Option<ThreadPool>>);

impl Threads {
    /// The work is dropped if the system refuses the threads.
    fn run(&self, describe: impl FnOnce() -> ThreadPoolBuilder, work: impl FnOnce() + Send + 'static) {
        if let Some(threads) = self.0.get_or_init(|| describe().build().ok()) {
            threads.spawn(work);
        }
    }
}

#[derive(Default)]
struct Waits {
    open: Mutex<usize>,
    ended: Condvar,
}

struct OpenWait(Arc<Waits>);

impl Waits {
    fn open(&self) -> MutexGuard<'_, usize> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Blocks until there is room for another.
    fn begin(self: &Arc<Self>) -> OpenWait {
        drop(self.ended.wait_timeout_while(self.open(), TRICKLE, |open| *open >= USUAL_WAITS));
        let room = self.ended.wait_while(self.open(), |open| *open >= MOST_WAITS);
        *room.unwrap_or_else(PoisonError::into_inner) += 1;
        OpenWait(self.clone())
    }
}

impl Drop for OpenWait {
    fn drop(&mut self) {
        *self.0.open() -= 1;
        self.0.ended.notify_one();
    }
}

impl Pool {
    pub(super) fn run(&self, work: impl FnOnce() + Send + 'static) {
        let describe = || {
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            // One core is left to the view, and one slow file does not hold up all the others.
            let pool = ThreadPoolBuilder::new().num_threads((cores - 1).clamp(2, MOST_THREADS));
            pool.thread_name(|_| "image decoder".into()).stack_size(STACK_BYTES)
        };
        self.decoders.run(describe, work);
    }

    /// Runs `wait`, which may hang, on a thread of its own, and then the work that it gives. While such waits are
    /// short, each begins only when a decoder is free, so that their bytes do not pile up.
    pub(super) fn run_after<W: FnOnce() + Send + 'static>(
        self: &Arc<Self>,
        lane: Lane,
        job: Job,
        wait: impl FnOnce() -> W + Send + 'static,
    ) {
        let (thread, waits) = &self.lanes[lane as usize];
        let (pool, waits) = (Arc::downgrade(self), waits.clone());
        let admit = move || {
            let open = (!job.is_cancelled()).then(|| waits.begin())?;
            let wait = move || {
                let _open = open;
                wait()
            };
            pool.upgrade().map(|strong| strong.run(move || _ = hand_over(&pool, wait)))
        };
        let describe = || ThreadPoolBuilder::new().num_threads(1).thread_name(|_| "image queue".into());
        thread.run(describe, move || _ = admit());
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
