use std::collections::VecDeque;

use glam::Vec2;

use crate::input::InputEvent;

/// Names an event that the compositor saw before the view did. Later events have greater tickets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(pub u64);

/// An event, with the positions or wheel turns that were merged into it.
pub struct Queued {
    pub(super) event: InputEvent,
    pub(super) samples: Vec<Vec2>,
    /// Present if the compositor saw it first.
    pub ticket: Option<Ticket>,
}

impl Queued {
    /// The event, with all that was merged into it.
    pub fn event(&self) -> &InputEvent {
        &self.event
    }
}

/// The input since the last frame, in order. Only consecutive moves and wheel turns merge.
#[derive(Default)]
pub struct InputQueue(VecDeque<Queued>);

impl InputQueue {
    /// Adds an event. One with a NaN or infinite number is dropped.
    pub fn push(&mut self, event: InputEvent, ticket: Option<Ticket>) {
        let sample = match event {
            InputEvent::PointerMoved(sample) | InputEvent::Wheel(sample) | InputEvent::WheelNotch(sample) => {
                Some(sample)
            }
            _ => None,
        };
        if sample.is_some_and(|sample| !sample.is_finite()) {
            return;
        }
        // Turns that the compositor has shown may have gone to different scrollers.
        let is_move = matches!(event, InputEvent::PointerMoved(_));
        let last = self.0.back_mut().filter(|last| is_move || last.ticket.or(ticket).is_none());
        match (last, &event) {
            (
                Some(Queued { event: InputEvent::PointerMoved(last), samples, ticket: last_ticket }),
                &InputEvent::PointerMoved(position),
            ) => {
                (*last, *last_ticket) = (position, ticket);
                samples.push(position);
            }
            (Some(Queued { event: InputEvent::Wheel(sum), samples, .. }), &InputEvent::Wheel(delta))
            | (
                Some(Queued { event: InputEvent::WheelNotch(sum), samples, .. }),
                &InputEvent::WheelNotch(delta),
            ) => {
                *sum += delta;
                samples.push(delta);
            }
            _ => self.0.push_back(Queued { event, samples: sample.into_iter().collect(), ticket }),
        }
    }

    /// Whether no event waits.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The oldest event.
    pub fn peek(&self) -> Option<&InputEvent> {
        self.0.front().map(|queued| &queued.event)
    }

    /// Takes the oldest event.
    pub fn pop(&mut self) -> Option<Queued> {
        self.0.pop_front()
    }
}
