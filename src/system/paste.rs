//! Holds back the key or the command that pastes, and the input after it, until the clipboard's content has come.
//! Frames go on meanwhile, and a widget gets the content at once when it hears of the paste.

use std::borrow::Borrow;
use std::collections::VecDeque;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use tilepane_core::host::Board;
use tilepane_core::input::{EditCommand, InputEvent};
use tilepane_core::tree::{NodeId, WindowId};

use super::clipboard::{Answer, Content, Display, LONGEST_READ, SystemClipboard};
use crate::driver::Driver;
use crate::drivers::Drivers;

/// Most owners answer within this, so that an embedded UI can say at once whether it used the key.
const MOMENT: Duration = Duration::from_millis(50);
/// How long a paste may take once other input waits behind it.
const PATIENCE: Duration = Duration::from_millis(2500);

/// `E` is an event, with whatever the host keeps beside it.
pub(crate) struct PasteQueue<E = InputEvent> {
    clipboard: SystemClipboard,
    held: VecDeque<(WindowId, E)>,
    /// How much waits in the windows, ahead of that: 1 for a paste from a menu or a click, and 2 with input behind it.
    in_windows: usize,
    /// For the paste at the front.
    reading: Option<Reading>,
    /// Whether the owner failed to answer. The pastes that were waiting then get nothing either, until there is a copy.
    has_given_up: bool,
}

struct Reading {
    answer: Answer,
    started: Instant,
    focus: Option<NodeId>,
}

fn is_paste(event: &InputEvent) -> bool {
    matches!(event, InputEvent::Key(press) if EditCommand::for_key(press) == Some(EditCommand::Paste))
}

impl<E: Borrow<InputEvent>> PasteQueue<E> {
    pub(crate) fn new(clipboard: SystemClipboard) -> Self {
        Self { clipboard, held: VecDeque::new(), in_windows: 0, reading: None, has_given_up: false }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.waiting() == 0
    }

    fn waiting(&self) -> usize {
        self.in_windows + self.held.len()
    }

    /// See [`SystemClipboard::use_display`].
    pub(crate) fn use_display(&self, display: Display) {
        self.clipboard.use_display(display);
    }

    /// Gives the event back, unless it has to wait.
    pub(crate) fn admit(&mut self, window: WindowId, event: E) -> Option<E> {
        if let &InputEvent::WindowFocus(has_focus) = event.borrow() {
            self.clipboard.set_focus(has_focus);
        }
        let passes = match self.waiting() {
            0 => !is_paste(event.borrow()),
            1 => event.borrow().is_passive(),
            _ => false,
        };
        if passes {
            return Some(event);
        }
        self.held.push_back((window, event));
        None
    }

    /// When the paste that is awaited will be given up.
    pub(crate) fn due(&self) -> Option<Instant> {
        Some(self.reading.as_ref()?.started + if self.waiting() > 1 { PATIENCE } else { LONGEST_READ })
    }

    /// Lets a paste from a menu or a middle click go ahead if its content has come. Says whether it did, so that
    /// an update is due.
    pub(crate) fn release_command(&mut self, drivers: &mut Drivers) -> bool {
        let has_input = drivers.all().iter().any(Driver::has_input);
        let mut waiting =
            drivers.all_mut().iter_mut().filter_map(|driver| Some((driver.tree.awaited_paste()?, driver)));
        let Some((board, driver)) = waiting.next() else {
            // Its window may have closed.
            self.reading.take_if(|_| self.in_windows > 0);
            self.in_windows = 0;
            return false;
        };
        self.in_windows = 1 + usize::from(has_input);
        self.clipboard.prepare(None);
        let Some(content) = self.content_for(board, driver.tree.focused()) else { return false };
        self.clipboard.prepare(Some((board, content)));
        driver.tree.release_paste();
        true
    }

    /// The next event that need wait no longer. Call it until there is none, each time with all earlier input applied,
    /// since that may copy something or move the focus.
    pub(crate) fn release(&mut self, drivers: &Drivers) -> Option<(WindowId, E)> {
        if self.in_windows > 0 {
            return None;
        }
        self.has_given_up &= !self.held.is_empty() && self.clipboard.is_prepared();
        if self.has_given_up {
            return self.held.pop_front();
        }
        self.clipboard.prepare(None);
        let (window, event) = self.held.front()?;
        if is_paste(event.borrow()) {
            let focus = drivers.index_of(*window).and_then(|index| drivers.all()[index].tree.focused());
            let content = self.content_for(Board::Clipboard, focus)?;
            self.clipboard.prepare(Some((Board::Clipboard, content)));
        }
        self.held.pop_front()
    }

    /// `None` while the paste at the front has to wait.
    fn content_for(&mut self, board: Board, focus: Option<NodeId>) -> Option<Option<Content>> {
        let is_overdue = self.due().is_some_and(|due| due <= Instant::now());
        let reading = self.reading.get_or_insert_with(|| Reading {
            answer: self.clipboard.start_reading(board),
            started: Instant::now(),
            focus,
        });
        let content = match reading.answer.recv_timeout(MOMENT.saturating_sub(reading.started.elapsed())) {
            Err(RecvTimeoutError::Timeout) if !is_overdue => return None,
            Err(_) => {
                log::warn!("cannot paste: the program that owns the clipboard does not answer");
                self.has_given_up = board == Board::Clipboard;
                None
            }
            // If the program has moved the focus meanwhile, it must not land in another input.
            Ok(content) => content.filter(|_| reading.focus == focus),
        };
        self.reading = None;
        Some(content)
    }
}
