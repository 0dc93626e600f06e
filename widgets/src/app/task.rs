//! Work that runs beside the view, and wakes it with its result.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::pin::{Pin, pin};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::task::Poll;

use tilepane_core::Ui;
use tilepane_core::tree::{Loading, Waker};

use crate::toast;

/// A result that is on its way, to keep in your state. The default has none coming.
///
/// Dropping or replacing it cancels the work, so an old result never arrives after a newer one was asked for.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::{Task, button, label};
/// fn view(count: &mut Task<usize>, primes: &mut usize, ui: &mut Ui) {
///     if button("Count").show(ui).clicked() {
///         *count = Task::spawn(ui, |_| (2..10_000).filter(|n| (2..*n).all(|d| n % d != 0)).count());
///     }
///     if let Some(result) = count.finished(ui) {
///         *primes = result;
///     }
///     label(if count.is_running() { "Counting".into() } else { primes.to_string() }).show(ui);
/// }
/// ```
pub struct Task<T> {
    running: Option<(Receiver<std::thread::Result<T>>, Job)>,
    failure: Option<String>,
}

/// What the work of a [`Task`] knows of the view.
#[derive(Clone)]
pub struct Job(Arc<Link>);

struct Link {
    view: Waker,
    cancelled: AtomicBool,
    /// Has the executor poll a future, which then sees that it is cancelled.
    executor: Mutex<Option<std::task::Waker>>,
    failure: OnceLock<String>,
    /// What keeps a test waiting. `None` once the result has been sent or is no longer wanted.
    loads: Mutex<Option<Vec<Loading>>>,
}

/// Wakes the view when the work ends in any way, also by being dropped.
pub(crate) struct Outbox<T> {
    sender: Option<Sender<std::thread::Result<T>>>,
    pub(crate) job: Job,
}

impl<T> Outbox<T> {
    pub(crate) fn send(self, result: std::thread::Result<T>) {
        // The task may have been dropped, and then nobody wants the result.
        self.sender.as_ref().map(|sender| sender.send(result));
    }
}

impl<T> Drop for Outbox<T> {
    fn drop(&mut self) {
        self.sender = None;
        self.job.wake();
        self.job.loads().take();
    }
}

impl Job {
    /// Whether the task was cancelled or dropped. Long work should check, and return early.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Ordering::Relaxed)
    }

    /// Runs the view again, to show progress. However often it is called, that happens once a frame.
    pub fn wake(&self) {
        if !self.is_cancelled() {
            self.0.view.wake();
        }
    }

    /// Says why the task is about to end with no result.
    pub(crate) fn fail(&self, reason: String) {
        self.0.failure.get_or_init(|| reason);
    }

    fn loads(&self) -> MutexGuard<'_, Option<Vec<Loading>>> {
        self.0.loads.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set_executor(&self, waker: Option<std::task::Waker>) -> Option<std::task::Waker> {
        std::mem::replace(&mut self.0.executor.lock().unwrap_or_else(PoisonError::into_inner), waker)
    }
}

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self { running: None, failure: None }
    }
}

impl<T: Send + 'static> Task<T> {
    pub(crate) fn open(ui: &mut Ui) -> (Self, Outbox<T>) {
        let (sender, receiver) = channel();
        let job = Job(Arc::new(Link {
            view: ui.waker(),
            cancelled: false.into(),
            executor: None.into(),
            failure: OnceLock::new(),
            loads: Some(Vec::new()).into(),
        }));
        (Self { running: Some((receiver, job.clone())), failure: None }, Outbox { sender: Some(sender), job })
    }

    /// Runs `work` on a new thread.
    pub fn spawn(ui: &mut Ui, work: impl FnOnce(&Job) -> T + Send + 'static) -> Self {
        Self::spawn_on(ui, |run| _ = std::thread::spawn(run), work)
    }

    /// Gives `work` to `pool` to run, as in `Task::spawn_on(ui, rayon::spawn, |_| ..)`.
    pub fn spawn_on(
        ui: &mut Ui,
        pool: impl FnOnce(Box<dyn FnOnce() + Send>),
        work: impl FnOnce(&Job) -> T + Send + 'static,
    ) -> Self {
        let (task, outbox) = Self::open(ui);
        pool(Box::new(move || {
            if !outbox.job.is_cancelled() {
                let result = catch_unwind(AssertUnwindSafe(|| work(&outbox.job)));
                outbox.send(result);
            }
        }));
        task
    }

    /// Gives `future` to any executor, as in `Task::spawn_future(ui, |f| _ = runtime.spawn(f), async { .. })`.
    /// Cancelling drops the future at once.
    pub fn spawn_future(
        ui: &mut Ui,
        executor: impl FnOnce(Pin<Box<dyn Future<Output = ()> + Send>>),
        future: impl Future<Output = T> + Send + 'static,
    ) -> Self {
        let (task, outbox) = Self::open(ui);
        executor(Box::pin(async move {
            let (mut future, job) = (pin!(future), outbox.job.clone());
            let result = std::future::poll_fn(|context| {
                job.set_executor(Some(context.waker().clone()));
                if job.is_cancelled() {
                    return Poll::Ready(None);
                }
                match catch_unwind(AssertUnwindSafe(|| future.as_mut().poll(context))) {
                    Ok(poll) => poll.map(|value| Some(Ok(value))),
                    Err(panic) => Poll::Ready(Some(Err(panic))),
                }
            });
            if let Some(result) = result.await {
                outbox.send(result);
            }
        }));
        task
    }
}

impl<T> Task<T> {
    /// Has a test's frames wait for the result, as they do for a picture. A window takes no notice.
    ///
    /// ```
    /// # use tilepane_core::Ui;
    /// # use tilepane_widgets::Task;
    /// fn start(ui: &mut Ui) -> Task<u64> {
    ///     Task::spawn(ui, |_| (1..=1000).sum()).awaited(ui)
    /// }
    /// ```
    #[must_use = "dropping a task cancels it"]
    pub fn awaited(self, ui: &mut Ui) -> Self {
        // Taken even if the work has ended, so that the test runs the view once more.
        let loading = ui.loading();
        if let Some((_, job)) = &self.running
            && let Some(loads) = &mut *job.loads()
        {
            loads.push(loading);
        }
        self
    }

    /// The result, in the one run of the view that follows the end of the work. Call it in every run.
    ///
    /// # Panics
    /// If the work did, with the same message.
    #[track_caller]
    pub fn finished(&mut self, ui: &mut Ui) -> Option<T> {
        let received = self.running.as_ref()?.0.try_recv();
        // A memo around this call has to open for the wake too.
        ui.waker();
        if matches!(received, Err(TryRecvError::Empty)) {
            return None;
        }
        self.failure = self.running.take().and_then(|(_, job)| job.0.failure.get().cloned());
        self.failure.iter().for_each(|reason| toast(reason).danger().show(ui));
        ui.rerun();
        Some(received.ok()?.unwrap_or_else(|panic| resume_unwind(panic)))
    }

    /// Whether it has been neither cancelled nor seen to have [`finished`](Self::finished).
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Why its [file dialog](crate::file_dialog) could not be shown, from when [`finished`](Self::finished) finds
    /// that out and tells the user in a toast. It is `None` if the user cancelled, and for any other task.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Tells the work to stop, and discards its result.
    pub fn cancel(&mut self) {
        if let Some((_, job)) = self.running.take() {
            job.0.cancelled.store(true, Ordering::Relaxed);
            job.loads().take();
            job.set_executor(None).into_iter().for_each(std::task::Waker::wake);
        }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}
