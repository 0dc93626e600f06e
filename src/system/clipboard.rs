//! The system's clipboard. Its owner is another program, which may be slow or stopped, so other threads do the
//! waiting.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use tilepane_core::input::Clipboard;

/// How long a view that asks for the text waits for it, and how long the end of the program waits for a copy.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
/// For this long, a view that asks again gets the answer that it missed, or none, without another wait.
const SAME_QUESTION: Duration = Duration::from_secs(4);
/// After this, nobody waits for a read.
pub(super) const LONGEST_READ: Duration = Duration::from_secs(15);
/// How often a copy is tried while another program has the clipboard open, as it can on Windows.
const RETRY: Duration = Duration::from_millis(100);

/// The text, once its owner has given it.
pub(super) type Answer = Receiver<Option<String>>;
type Wake = Arc<dyn Fn() + Send + Sync>;

enum Order {
    Write(String),
    Read(Sender<Option<String>>),
}

/// Connects at its first use. Clones are the same connection.
#[derive(Clone)]
pub(crate) struct SystemClipboard(Rc<RefCell<State>>);

struct State {
    wake: Wake,
    /// The orders to the thread, and a channel that closes when it ends.
    worker: Option<(Sender<Order>, Receiver<()>)>,
    /// What was read for the paste that is being applied.
    prepared: Option<Option<String>>,
    /// A read that took too long for the view that asked, and when it began.
    missed: Option<(Answer, Instant)>,
}

impl SystemClipboard {
    /// `wake` is called when a read ends.
    pub(crate) fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Rc::new(State { wake: Arc::new(wake), worker: None, prepared: None, missed: None }.into()))
    }

    pub(super) fn start_reading(&self) -> Answer {
        self.0.borrow_mut().start_reading()
    }

    /// Makes this the answer to the view, until it is taken back with `None` or something is copied.
    pub(super) fn prepare(&self, text: Option<Option<String>>) {
        self.0.borrow_mut().prepared = text;
    }

    pub(super) fn is_prepared(&self) -> bool {
        self.0.borrow().prepared.is_some()
    }
}

impl Clipboard for SystemClipboard {
    fn text(&mut self) -> Option<String> {
        let state = &mut *self.0.borrow_mut();
        if let Some(text) = &state.prepared {
            return text.clone();
        }
        let missed = state.missed.take().filter(|(_, asked)| asked.elapsed() < SAME_QUESTION);
        let (answer, asked) = missed.unwrap_or_else(|| (state.start_reading(), Instant::now()));
        let outcome = answer.recv_timeout(LONGEST_WAIT.saturating_sub(asked.elapsed()));
        if outcome == Err(RecvTimeoutError::Timeout) {
            state.missed = Some((answer, asked));
        }
        outcome.ok().flatten()
    }

    fn set_text(&mut self, text: &str) {
        let state = &mut *self.0.borrow_mut();
        (state.prepared, state.missed) = (None, None);
        state.order(Order::Write(text.into()));
    }
}

impl State {
    fn start_reading(&mut self) -> Answer {
        let (reply, answer) = channel();
        self.missed = None;
        self.order(Order::Read(reply));
        answer
    }

    fn order(&mut self, order: Order) {
        let (orders, _) = self.worker.get_or_insert_with(|| {
            let ((orders, inbox), (alive, ended), wake) = (channel(), channel(), self.wake.clone());
            spawn(move || {
                serve(&inbox, &wake);
                drop(alive);
            });
            (orders, ended)
        });
        // It fails only if there is no thread, which has been logged.
        let _ = orders.send(order);
    }
}

impl Drop for State {
    /// Lets the last copy through, and arboard hand it to a clipboard manager.
    fn drop(&mut self) {
        if let Some((orders, ended)) = self.worker.take() {
            drop(orders);
            let _ = ended.recv_timeout(LONGEST_WAIT);
        }
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) {
    if let Err(error) = std::thread::Builder::new().name("clipboard".into()).spawn(work) {
        log::warn!("clipboard: {error}");
    }
}

/// Keeps copies and pastes in order. Each read has a thread, so that a stopped owner holds up nothing else.
fn serve(orders: &Receiver<Order>, wake: &Wake) {
    // On X11 the text is on offer only while this lives.
    let mut connection = None;
    // What the system did not take can still be pasted in this program, so a cut loses nothing.
    let (mut unsent, mut is_occupied) = (None::<String>, false);
    loop {
        match orders.recv_timeout(if is_occupied { RETRY } else { Duration::MAX }) {
            Ok(Order::Write(text)) => unsent = Some(text),
            Ok(Order::Read(reply)) => {
                let (unsent, wake) = (unsent.clone(), wake.clone());
                spawn(move || {
                    let text = if is_occupied { unsent } else { read().or(unsent) };
                    if reply.send(text).is_ok() {
                        wake();
                    }
                });
                continue;
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        let outcome = connection.take().map_or_else(arboard::Clipboard::new, Ok).and_then(|clipboard| {
            connection.insert(clipboard).set_text(unsent.as_deref().unwrap_or_default())
        });
        is_occupied = matches!(outcome, Err(arboard::Error::ClipboardOccupied));
        match outcome {
            Ok(()) => unsent = None,
            Err(_) if is_occupied => {}
            Err(error) => log::warn!("cannot copy to other programs: {error}"),
        }
    }
}

fn read() -> Option<String> {
    let started = Instant::now();
    let outcome = arboard::Clipboard::new().and_then(|mut clipboard| {
        clipboard.get_text().or_else(|error| {
            // After some seconds arboard asks X11 for another format, and then refuses the late answer.
            let was_late = (LONGEST_WAIT..LONGEST_READ).contains(&started.elapsed());
            if was_late { clipboard.get_text() } else { Err(error) }
        })
    });
    outcome.inspect_err(|error| log::warn!("cannot paste from other programs: {error}")).ok()
}
