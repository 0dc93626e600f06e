use std::collections::VecDeque;

use glam::Vec2;

use crate::input::{InputEvent, Touch, TouchPhase};

/// Names an event that the compositor saw before the view did. Later events have greater tickets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(pub u64);

/// An event, with the positions or wheel turns that were merged into it.
pub struct Queued {
    pub(super) event: InputEvent,
    pub(super) samples: Vec<Vec2>,
    /// The touch, or the moves of all the fingers since the last other event.
    pub(super) touches: Vec<Touch>,
    /// Present if the compositor saw it first.
    pub ticket: Option<Ticket>,
    /// Whether the compositor has scrolled for it.
    is_shown: bool,
}

impl Queued {
    /// The event, with all that was merged into it.
    pub fn event(&self) -> &InputEvent {
        &self.event
    }
}

/// The event, unless a number in it makes no sense.
fn checked(event: InputEvent) -> Option<InputEvent> {
    use InputEvent::{Fling, Pinch, PointerMoved, Wheel, WheelNotch};
    match event {
        PointerMoved(it) | Wheel(it) | WheelNotch(it) | Fling(it) if !it.is_finite() => None,
        Pinch { scale, rotation } if !(scale.is_finite() && scale > 0.0 && rotation.is_finite()) => None,
        InputEvent::Touch(mut touch) => {
            touch.pressure = touch.pressure.filter(|it| !it.is_nan()).map(|it| it.clamp(0.0, 1.0));
            match touch.phase {
                _ if touch.position.is_finite() => {}
                TouchPhase::Down | TouchPhase::Moved => return None,
                // The finger must not stay down.
                TouchPhase::Up | TouchPhase::Cancelled => touch.phase = TouchPhase::Cancelled,
            }
            Some(InputEvent::Touch(touch))
        }
        event => Some(event),
    }
}

/// The input since the last frame, in order. Only consecutive moves and wheel turns merge.
#[derive(Default)]
pub struct InputQueue(VecDeque<Queued>);

impl InputQueue {
    /// Adds an event. One with a NaN or infinite number is dropped.
    pub fn push(&mut self, event: InputEvent, ticket: Option<Ticket>) {
        let Some(event) = checked(event) else { return };
        let sample = match event {
            InputEvent::PointerMoved(sample) | InputEvent::Wheel(sample) | InputEvent::WheelNotch(sample) => {
                Some(sample)
            }
            _ => None,
        };
        match (self.0.back_mut().filter(|last| !last.is_shown), &event) {
            (
                Some(Queued { event: InputEvent::PointerMoved(last), samples, ticket: last_ticket, .. }),
                &InputEvent::PointerMoved(position),
            ) => {
                (*last, *last_ticket) = (position, ticket);
                samples.push(position);
            }
            (
                Some(Queued { event: InputEvent::Wheel(sum), samples, ticket: last_ticket, .. }),
                &InputEvent::Wheel(delta),
            )
            | (
                Some(Queued { event: InputEvent::WheelNotch(sum), samples, ticket: last_ticket, .. }),
                &InputEvent::WheelNotch(delta),
            ) => {
                (*sum, *last_ticket) = (*sum + delta, ticket.or(*last_ticket));
                samples.push(delta);
            }
            (
                Some(Queued { event: InputEvent::Touch(last), touches, ticket: last_ticket, .. }),
                &InputEvent::Touch(touch),
            ) if [last.phase, touch.phase] == [TouchPhase::Moved; 2] => {
                (*last, *last_ticket) = (touch, ticket);
                touches.push(touch);
            }
            _ => self.0.push_back(Queued {
                touches: if let InputEvent::Touch(touch) = event { vec![touch] } else { Vec::new() },
                event,
                samples: sample.into_iter().collect(),
                ticket,
                is_shown: false,
            }),
        }
    }

    /// Adds a turn of the wheel that the compositor has shown. These never merge, since each has its own scroller.
    pub fn push_shown(&mut self, event: InputEvent, ticket: Ticket) {
        self.0.push_back(Queued {
            event,
            samples: Vec::new(),
            touches: Vec::new(),
            ticket: Some(ticket),
            is_shown: true,
        });
    }

    /// The ticket of the oldest event, if the compositor has shown that.
    pub fn peek_shown(&self) -> Option<Ticket> {
        self.0.front().filter(|queued| queued.is_shown)?.ticket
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
