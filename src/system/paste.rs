//! Holds back the key that pastes, and the input after it, until the clipboard's text has come. Frames go on
//! meanwhile, and a widget gets the text at once when it sees the key.

use std::borrow::Borrow;
use std::collections::VecDeque;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use tilepane_core::input::{InputEvent, Key, Mods};
use tilepane_core::tree::{NodeId, WindowId};

use super::clipboard::{Answer, LONGEST_READ, SystemClipboard};
use crate::drivers::Drivers;

/// Most owners answer within this, so that an embedded UI can say at once whether it used the key.
const MOMENT: Duration = Duration::from_millis(50);
/// How long a paste may take once other input waits behind it.
const PATIENCE: Duration = Duration::from_millis(2500);

/// `E` is an event, with whatever the host keeps beside it.
pub(crate) struct PasteQueue<E = InputEvent> {
    clipboard: SystemClipboard,
    held: VecDeque<(WindowId, E)>,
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
    let paste = Mods::COMMAND + Key::Char('v');
    let chords = [paste, Mods::COMMAND + Mods::SHIFT + Key::Char('v'), Mods::SHIFT + Key::Insert];
    matches!(event, InputEvent::Key(press) if chords.into_iter().any(|chord| press.is(chord)))
}

/// Whether it changes neither the text nor the focus, so that it can go before a paste.
fn may_overtake(event: &InputEvent) -> bool {
    use InputEvent::*;
    matches!(event, PointerMoved(_) | PointerLeft | Wheel(_) | WheelNotch(_) | Modifiers(_) | FilesHovered(_))
}

impl<E: Borrow<InputEvent>> PasteQueue<E> {
    pub(crate) fn new(clipboard: SystemClipboard) -> Self {
        Self { clipboard, held: VecDeque::new(), reading: None, has_given_up: false }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    /// Gives the event back, unless it has to wait.
    pub(crate) fn admit(&mut self, window: WindowId, event: E) -> Option<E> {
        let passes = match self.held.len() {
            0 => !is_paste(event.borrow()),
            1 => may_overtake(event.borrow()),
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
        Some(self.reading.as_ref()?.started + if self.held.len() > 1 { PATIENCE } else { LONGEST_READ })
    }

    /// The next event that need wait no longer. Call it until there is none, each time with all earlier input applied,
    /// since that may copy something or move the focus.
    pub(crate) fn release(&mut self, drivers: &Drivers) -> Option<(WindowId, E)> {
        self.has_given_up &= !self.held.is_empty() && self.clipboard.is_prepared();
        if self.has_given_up {
            return self.held.pop_front();
        }
        self.clipboard.prepare(None);
        let (window, event) = self.held.front()?;
        if is_paste(event.borrow()) {
            let focus = drivers.index_of(*window).and_then(|index| drivers.all()[index].tree.focused());
            let text = self.text_for(focus)?;
            self.clipboard.prepare(Some(text));
        }
        self.held.pop_front()
    }

    /// `None` while the paste at the front has to wait.
    fn text_for(&mut self, focus: Option<NodeId>) -> Option<Option<String>> {
        let is_overdue = self.due().is_some_and(|due| due <= Instant::now());
        let reading = self.reading.get_or_insert_with(|| Reading {
            answer: self.clipboard.start_reading(),
            started: Instant::now(),
            focus,
        });
        let text = match reading.answer.recv_timeout(MOMENT.saturating_sub(reading.started.elapsed())) {
            Err(RecvTimeoutError::Timeout) if !is_overdue => return None,
            Err(_) => {
                log::warn!("cannot paste: the program that owns the clipboard does not answer");
                self.has_given_up = true;
                None
            }
            // If the program has moved the focus meanwhile, the text must not land in another input.
            Ok(text) => text.filter(|_| reading.focus == focus),
        };
        self.reading = None;
        Some(text)
    }
}
