//! Where the three threads meet: the event loop posts reports, the view's thread takes them, and the compositor's
//! thread is woken only if the view is late.
//!
//! A quick event must cost one wake-up and no more, so the compositor's thread is never told that the view has started
//! or stopped. It sleeps until a little after the next frame that it could draw, and then looks whether it has to.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tilepane_core::input::InputEvent;
use tilepane_core::route::Ticket;
use tilepane_core::tree::WindowId;

use super::messages::{Report, SurfaceReport};

/// How long the view may hold up a frame before the compositor's thread draws it.
const GRACE: Duration = Duration::from_millis(8);
/// The compositor's thread is not woken to bring its alarm forward by less than this.
const SLACK: Duration = Duration::from_millis(1);

#[derive(Default)]
pub(super) struct Handover {
    /// Nothing slow is done under this lock, since the event loop takes it.
    state: Mutex<State>,
    view: Condvar,
    compositor: Condvar,
    event_loop: Condvar,
}

#[derive(Default)]
struct State {
    reports: VecDeque<Report>,
    /// Whether a waker has been called.
    is_woken: bool,
    /// Whether a report or a wake that waits could change the screen without the view.
    has_news: bool,
    /// Since when the view's thread has not attended to the screen. While it sleeps, when it will wake by itself.
    busy_from: Option<Instant>,
    is_view_asleep: bool,
    /// Whether the compositor's thread has stepped in since then.
    has_stepped_in: bool,
    /// When a compositor next has something of its own to show.
    next_frame: Option<Instant>,
    /// When the compositor's thread will look again by itself.
    alarm: Option<Instant>,
    /// How many posts there have been, and how many the view's thread has taken and finished with.
    posted: u64,
    taken: u64,
    handled: u64,
    is_event_loop_waiting: bool,
    is_closed: bool,
}

impl State {
    /// When the compositor's thread has to step in, unless the view's thread gets there first.
    fn deadline(&self) -> Option<Instant> {
        let busy_from = self.busy_from?;
        match self.next_frame {
            _ if self.has_news && !self.is_view_asleep => Some(busy_from + GRACE),
            Some(frame) if self.has_stepped_in => Some(frame),
            frame => Some(frame?.max(busy_from) + GRACE),
        }
    }

    fn attend(&mut self, busy_from: Option<Instant>) {
        (self.busy_from, self.has_stepped_in) = (busy_from, false);
    }
}

/// Whether the compositor can show the result without the view.
fn is_news(report: &Report) -> bool {
    match report {
        Report::Input(_, input) => matches!(input.event, InputEvent::Wheel(_) | InputEvent::WheelNotch(_)),
        report => matches!(report, Report::Surface(..)),
    }
}

/// A spurious wake-up returns early.
fn wait<'a>(on: &Condvar, state: MutexGuard<'a, State>, until: Option<Instant>) -> MutexGuard<'a, State> {
    match until.map(|until| until.saturating_duration_since(Instant::now())) {
        Some(time) => on.wait_timeout(state, time).unwrap_or_else(PoisonError::into_inner).0,
        None => on.wait(state).unwrap_or_else(PoisonError::into_inner),
    }
}

fn is_ahead(time: Option<Instant>) -> bool {
    time.is_none_or(|time| time > Instant::now())
}

impl Handover {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes the state, and wakes only the threads that have to act on it.
    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.lock();
        let outcome = change(&mut state);
        let wakes_view = state.is_view_asleep && (state.is_woken || !state.reports.is_empty());
        let earlier = state.deadline().filter(|&time| state.alarm.is_none_or(|alarm| time + SLACK < alarm));
        state.alarm = earlier.or(state.alarm);
        let wakes_event_loop = state.is_event_loop_waiting && state.handled == state.posted;
        drop(state);
        let threads = [
            (wakes_view, &self.view),
            (earlier.is_some(), &self.compositor),
            (wakes_event_loop, &self.event_loop),
        ];
        threads.into_iter().filter(|(wakes, _)| *wakes).for_each(|(_, thread)| thread.notify_one());
        outcome
    }

    /// For any thread. The view's thread gets reports in the order that they were posted.
    pub(super) fn post(&self, reports: impl IntoIterator<Item = Report>) {
        self.change(|state| {
            for report in reports {
                state.has_news |= is_news(&report);
                state.reports.push_back(report);
                state.posted += 1;
            }
        });
    }

    /// For any thread. It may have sent a video's frame, which the compositor can show.
    pub(super) fn wake(&self) {
        self.change(|state| (state.is_woken, state.has_news) = (true, true));
    }

    /// For the event loop: waits until the view's thread has acted on all that was posted, but only until that has
    /// been busy for `patience`.
    pub(super) fn wait_for_view(&self, patience: Duration) {
        let (mut state, now) = (self.lock(), Instant::now());
        let until = Some(state.busy_from.map_or(now, |from| from.min(now)) + patience);
        state.is_event_loop_waiting = true;
        while state.handled < state.posted && !state.is_closed && is_ahead(until) {
            state = wait(&self.event_loop, state, until);
        }
        state.is_event_loop_waiting = false;
    }

    /// For the view's thread: moves the reports into `into`, which is empty. Says whether a waker was called.
    pub(super) fn take(&self, into: &mut VecDeque<Report>) -> bool {
        self.change(|state| {
            std::mem::swap(&mut state.reports, into);
            (state.taken, state.has_news, state.is_view_asleep) = (state.posted, false, false);
            state.attend(Some(Instant::now()));
            std::mem::take(&mut state.is_woken)
        })
    }

    /// For the thread that has just attended to the screen: says when a compositor next has something to show.
    pub(super) fn schedule(&self, next_frame: Option<Instant>) {
        self.change(|state| state.next_frame = next_frame);
    }

    /// For the view's thread: it has acted on all that it took, and has nothing to do `until` then.
    pub(super) fn finish(&self, next_frame: Option<Instant>, until: Option<Instant>) {
        self.change(|state| {
            (state.next_frame, state.handled) = (next_frame, state.taken);
            state.attend(until.map(|until| until.max(Instant::now())));
        });
    }

    /// For the view's thread, after [`finish`](Self::finish): returns when there is something to do.
    pub(super) fn sleep(&self) {
        let mut state = self.lock();
        let until = state.busy_from;
        while state.reports.is_empty() && !state.is_woken && is_ahead(until) {
            state.is_view_asleep = true;
            state = wait(&self.view, state, until);
        }
    }

    /// For the compositor's thread: returns when it may have to step in, or `false` once the program has ended.
    pub(super) fn wait_until_late(&self) -> bool {
        let mut state = self.lock();
        loop {
            let alarm = state.deadline();
            if state.is_closed || !is_ahead(alarm) {
                return !state.is_closed;
            }
            state.alarm = alarm;
            state = wait(&self.compositor, state, alarm);
        }
    }

    /// For the compositor's thread: if the view is still late, takes the reports that it can act on by itself.
    pub(super) fn step_in(&self) -> Option<Vec<(WindowId, SurfaceReport)>> {
        let mut state = self.lock();
        if is_ahead(state.deadline()) {
            return None;
        }
        (state.has_stepped_in, state.has_news) = (true, false);
        let mut taken = Vec::new();
        state.reports.retain(|report| {
            let &Report::Surface(id, report) = report else { return true };
            taken.push((id, report));
            false
        });
        Some(taken)
    }

    /// Whether the view's thread has been busy for so long that the user may have acted on an older frame.
    pub(super) fn is_view_late(&self) -> bool {
        !is_ahead(self.lock().busy_from.map(|from| from + GRACE))
    }

    /// Shows `intercept` the waiting input of a window that it has not seen yet, in order.
    pub(super) fn intercept(&self, window: WindowId, mut intercept: impl FnMut(&InputEvent) -> Ticket) {
        let mut state = self.lock();
        let waiting = state.reports.iter_mut().filter_map(|report| match report {
            Report::Input(id, input) if *id == window && input.ticket.is_none() => Some(input),
            _ => None,
        });
        waiting.for_each(|input| input.ticket = Some(intercept(&input.event)));
    }

    /// Ends every wait of the other threads.
    pub(super) fn close(&self) {
        let mut state = self.lock();
        state.is_closed = true;
        let unread = std::mem::take(&mut state.reports);
        drop((state, unread));
        self.compositor.notify_one();
        self.event_loop.notify_one();
    }
}
