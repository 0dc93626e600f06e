//! The system's clipboard and primary selection. The owner of each is another program, which may be slow or stopped,
//! so other threads do the waiting.

mod content;
#[cfg(not(all(unix, not(target_vendor = "apple"))))]
mod desktop;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod unix;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod wayland;
mod worker;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod x11;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

pub(crate) use content::Display;
use content::Wanted;
pub(super) use content::{Content, LONGEST_READ};
use raw_window_handle::RawDisplayHandle;
use tilepane_core::Image;
use tilepane_core::host::{Board, HAS_PRIMARY_SELECTION};
use tilepane_core::input::Clipboard;
use worker::{Order, Wake};

/// How long a view that asks for the content waits for it, and how long the end of the program waits for a copy.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
/// For this long, a view that asks again gets the answer that it missed, or none, without another wait.
const SAME_QUESTION: Duration = Duration::from_secs(4);

/// The content, once its owner has given it.
pub(super) type Answer = Receiver<Option<Content>>;
type Question = (Board, Wanted);

/// Connects at its first use. Clones are the same connection.
#[derive(Clone)]
pub(crate) struct SystemClipboard(Rc<RefCell<State>>);

struct State {
    wake: Wake,
    has_focus: Arc<AtomicBool>,
    /// The orders to the thread, and a channel that closes when it ends.
    worker: Option<(Sender<Order>, Receiver<()>)>,
    /// What was read for the paste that is being applied.
    prepared: Option<(Board, Option<Content>)>,
    /// The reads that took too long for the view that asked, and when each began.
    missed: Vec<(Question, Answer, Instant)>,
}

impl SystemClipboard {
    /// `wake` is called when a read ends.
    pub(crate) fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        let (wake, has_focus) = (Arc::new(wake), Arc::default());
        Self(Rc::new(State { wake, has_focus, worker: None, prepared: None, missed: Vec::new() }.into()))
    }

    /// Lends it the windows' connection. Some Wayland compositors offer the clipboard only there, and only to a
    /// program that has followed the keyboard from the start.
    pub(super) fn use_display(&self, display: Display) {
        if display
            .display_handle()
            .is_ok_and(|handle| matches!(handle.as_raw(), RawDisplayHandle::Wayland(_)))
        {
            self.0.borrow_mut().order(Order::UseDisplay(display));
        }
    }

    /// Says whether one of those windows has the keyboard.
    pub(super) fn set_focus(&self, has_focus: bool) {
        self.0.borrow().has_focus.store(has_focus, Ordering::Relaxed);
    }

    pub(super) fn start_reading(&self, board: Board) -> Answer {
        let state = &mut *self.0.borrow_mut();
        state.missed.clear();
        state.start_reading((board, if board == Board::Primary { Wanted::Text } else { Wanted::Either }))
    }

    /// Makes this the answer to the view, until it is taken back with `None` or something is copied.
    pub(super) fn prepare(&self, content: Option<(Board, Option<Content>)>) {
        self.0.borrow_mut().prepared = content;
    }

    pub(super) fn is_prepared(&self) -> bool {
        self.0.borrow().prepared.is_some()
    }

    fn text_of(&self, board: Board) -> Option<String> {
        if let Content::Text(text) = self.0.borrow_mut().ask((board, Wanted::Text))? {
            Some(text)
        } else {
            None
        }
    }
}

impl Clipboard for SystemClipboard {
    fn text(&mut self) -> Option<String> {
        self.text_of(Board::Clipboard)
    }

    fn set_text(&mut self, text: &str) {
        self.0.borrow_mut().copy(Board::Clipboard, Content::Text(text.into()));
    }

    fn image(&mut self) -> Option<Image> {
        let content = self.0.borrow_mut().ask((Board::Clipboard, Wanted::Image))?;
        if let Content::Image(image) = content { Some(image) } else { None }
    }

    fn set_image(&mut self, image: &Image) {
        self.0.borrow_mut().copy(Board::Clipboard, Content::Image(image.clone()));
    }

    fn primary_text(&mut self) -> Option<String> {
        HAS_PRIMARY_SELECTION.then(|| self.text_of(Board::Primary))?.filter(|text| !text.is_empty())
    }

    fn set_primary_text(&mut self, text: &str) {
        if HAS_PRIMARY_SELECTION {
            self.0.borrow_mut().copy(Board::Primary, Content::Text(text.into()));
        }
    }
}

impl State {
    fn ask(&mut self, question: Question) -> Option<Content> {
        if let Some((_, content)) = self.prepared.as_ref().filter(|(board, _)| *board == question.0) {
            return content.clone();
        }
        self.missed.retain(|(.., asked)| asked.elapsed() < SAME_QUESTION);
        let missed = self.missed.extract_if(.., |(missed, ..)| *missed == question).next();
        let (_, answer, asked) =
            missed.unwrap_or_else(|| (question, self.start_reading(question), Instant::now()));
        let outcome = answer.recv_timeout(LONGEST_WAIT.saturating_sub(asked.elapsed()));
        if matches!(outcome, Err(RecvTimeoutError::Timeout)) {
            self.missed.push((question, answer, asked));
        }
        outcome.ok().flatten()
    }

    fn copy(&mut self, board: Board, content: Content) {
        self.prepared.take_if(|(prepared, _)| *prepared == board);
        self.missed.retain(|((missed, _), ..)| *missed != board);
        self.order(Order::Write(board, content));
    }

    fn start_reading(&mut self, (board, wanted): Question) -> Answer {
        let (reply, answer) = channel();
        self.order(Order::Read(board, wanted, reply));
        answer
    }

    fn order(&mut self, order: Order) {
        let (orders, _) =
            self.worker.get_or_insert_with(|| worker::start(self.wake.clone(), self.has_focus.clone()));
        // It fails only if there is no thread, which has been logged.
        let _ = orders.send(order);
    }
}

impl Drop for State {
    /// Lets the last copy through, arboard hand it to a clipboard manager, and Wayland's objects go before the event
    /// loop does.
    fn drop(&mut self) {
        if let Some((orders, ended)) = self.worker.take() {
            drop(orders);
            let _ = ended.recv_timeout(LONGEST_WAIT);
        }
    }
}
