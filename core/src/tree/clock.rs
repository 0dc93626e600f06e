//! Everything that can need a frame without input: wakers, timers, streams and the tooltip's delay.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::loading::Loads;
use super::{Blink, Content, Dirty, NodeId, Reads, Tree};
use crate::diagnostics::Site;

/// Runs the view again from any thread. Get one from [`Ui::waker`](crate::Ui::waker).
///
/// ```
/// # use tilepane_core::Ui;
/// use std::sync::mpsc::{Receiver, channel};
///
/// /// Call it once, keep the receiver in your state, and read it with `try_iter` in the view.
/// fn follow_input(ui: &mut Ui) -> Receiver<String> {
///     let ((sender, receiver), waker) = (channel(), ui.waker());
///     std::thread::spawn(move || {
///         for line in std::io::stdin().lines().map_while(Result::ok) {
///             _ = sender.send(line);
///             waker.wake();
///         }
///     });
///     receiver
/// }
/// ```
#[derive(Clone)]
pub struct Waker(Arc<WakeFlag>);

struct WakeFlag {
    raised: AtomicBool,
    /// How often it has been lowered. All the windows share it, and each has to hear of every wake.
    taken: AtomicU64,
    wake_host: Box<dyn Fn() + Send + Sync>,
}

impl Waker {
    /// Asks for a run. Wakes that come before the run count as one, and one after the program has
    /// ended does nothing.
    pub fn wake(&self) {
        if !self.0.raised.swap(true, Ordering::AcqRel) {
            self.wake_host();
        }
    }

    /// Asks for a frame, but not for a run.
    pub(crate) fn wake_host(&self) {
        (self.0.wake_host)();
    }
}

impl std::fmt::Debug for Waker {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Waker")
    }
}

/// The requests of one call to `wake_after`.
///
/// A call made under an event keeps each of its deadlines. One that every run makes would pile them up,
/// so it replaces the last run's, except that the earliest stands until it fires.
#[derive(Default)]
pub(super) struct Timer {
    /// Earliest first, each with the run of its node that last asked for it.
    deadlines: Vec<(Duration, u32)>,
    just_fired: bool,
}

pub(crate) struct Clock {
    pub(crate) now: Duration,
    pub(crate) waker: Waker,
    pub(crate) wakes_heard: u64,
    pub(crate) loads: Arc<Loads>,
    pub(super) timers: FxHashMap<(NodeId, Site), Timer>,
    any_fired: bool,
    /// The nodes that show a stream of frames, and some that no longer do.
    pub(crate) viewers: FxHashSet<NodeId>,
    caret: Option<(NodeId, Blink)>,
    /// When a finger that rests next counts as doing something.
    pub(crate) touch_deadline: Option<Duration>,
}

impl Clock {
    pub(super) fn new(wake_host: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            now: Duration::ZERO,
            waker: Waker(Arc::new(WakeFlag {
                raised: AtomicBool::new(false),
                taken: AtomicU64::new(0),
                wake_host: Box::new(wake_host),
            })),
            wakes_heard: 0,
            loads: Arc::default(),
            timers: FxHashMap::default(),
            any_fired: false,
            viewers: FxHashSet::default(),
            caret: None,
            touch_deadline: None,
        }
    }

    /// Takes another window's time and waker, so that work begun in one window can end in another.
    pub(super) fn join(&mut self, other: &Self) {
        (self.now, self.waker, self.wakes_heard) = (other.now, other.waker.clone(), other.wakes_heard);
    }

    fn take_wake(&mut self) -> bool {
        let WakeFlag { raised, taken, .. } = &*self.waker.0;
        let new = u64::from(raised.swap(false, Ordering::AcqRel));
        let wakes = taken.fetch_add(new, Ordering::Relaxed) + new;
        std::mem::replace(&mut self.wakes_heard, wakes) != wakes
    }

    pub(crate) fn set_timer(&mut self, node: NodeId, run: u32, site: Site, delay: Duration) {
        let due = self.now.saturating_add(delay);
        let Timer { deadlines, just_fired } = self.timers.entry((node, site)).or_default();
        let standing = deadlines.first().map(|(first, _)| *first).filter(|_| !*just_fired);
        deadlines
            .retain(|&(old, asked)| old != due && (asked.wrapping_add(1) != run || Some(old) == standing));
        deadlines.insert(deadlines.partition_point(|(old, _)| *old < due), (due, run));
    }

    pub(super) fn end_run(&mut self) {
        if std::mem::take(&mut self.any_fired) {
            self.timers.values_mut().for_each(|timer| timer.just_fired = false);
        }
    }
}

impl Tree {
    /// Moves the clock to the time of a new frame, and queues whatever is due.
    pub fn advance_clock(&mut self, now: Duration) {
        if now > self.clock.now {
            self.scroll_under_drag(now - self.clock.now);
            self.clock.now = now;
            self.step_flings();
            self.step_transitions();
        }
        if self.clock.take_wake() {
            self.wake(self.view_scope);
            self.notify(Reads::WAKER);
        }
        let mut due = Vec::new();
        self.clock.timers.retain(|(node, _), timer| {
            if timer.deadlines.extract_if(.., |(deadline, _)| *deadline <= now).count() > 0 {
                due.push(*node);
                timer.just_fired = true;
            }
            !timer.deadlines.is_empty()
        });
        self.clock.any_fired |= !due.is_empty();
        due.into_iter().for_each(|node| self.wake(node));

        self.tooltip.advance(now);
        self.catch_up_with_fonts();
        self.catch_up_with_streams();
        self.step_playbacks();
    }

    fn catch_up_with_streams(&mut self) {
        let mut viewers = std::mem::take(&mut self.clock.viewers);
        viewers.retain(|&id| {
            let Some(Content::Frames(viewer, _)) = self.nodes.get_mut(id).map(|node| &mut node.content)
            else {
                return false;
            };
            if viewer.catch_up() {
                self.mark(id, Dirty::PAINT);
            }
            true
        });
        self.clock.viewers = viewers;
    }

    /// When something other than a transition next needs a frame.
    pub fn next_deadline(&self) -> Option<Duration> {
        self.clock
            .timers
            .values()
            .filter_map(|timer| Some(timer.deadlines.first()?.0))
            .chain(self.playbacks.next_deadline())
            .chain(self.tooltip.deadline())
            .chain(self.clock.touch_deadline)
            .min()
    }

    /// The node that shows the caret, and when that is on.
    pub fn caret(&self) -> Option<(NodeId, Blink)> {
        self.clock
            .caret
            .filter(|&(id, _)| self.nodes.get(id).and_then(|node| node.text()?.marks()?.caret).is_some())
    }

    /// Whether the node's caret is painted. One that blinks is not, while the window lacks the focus.
    pub fn shows_caret(&self, id: NodeId) -> bool {
        self.window.focused || self.clock.caret.is_none_or(|(node, _)| node != id)
    }

    /// The nodes that show a stream of frames.
    pub fn videos(&self) -> impl Iterator<Item = NodeId> {
        self.clock.viewers.iter().copied()
    }

    /// Shows the caret in `node` and starts its blinking again.
    pub(crate) fn restart_caret(&mut self, node: NodeId) {
        let old = self.clock.caret.replace((node, Blink { since: self.clock.now }));
        self.mark_all(old.map(|(old, _)| (old, Dirty::PAINT)));
        self.mark(node, Dirty::COMPOSITING);
    }

    pub(crate) fn set_window_focus(&mut self, focused: bool) {
        if std::mem::replace(&mut self.window.focused, focused) != focused {
            self.notify(super::Reads::WINDOW_MODE);
        }
        if let Some((node, _)) = self.caret() {
            self.restart_caret(node);
        }
    }
}
