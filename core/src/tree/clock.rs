//! Everything that can need a frame without input: wakers, timers, the caret and the tooltip's delay.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::loading::Loads;
use super::{Content, Dirty, NodeId, Reads, Tree};
use crate::diagnostics::Site;

/// How long the caret is on, and then off.
const BLINK: Duration = Duration::from_millis(500);
/// After this many changes the caret stays on, so that a window left alone goes to sleep.
const BLINKS: u32 = 20;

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

struct Caret {
    node: NodeId,
    since: Duration,
    shown: bool,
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
    caret: Option<Caret>,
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

    fn blinks_since(&self, caret: &Caret) -> u32 {
        (self.now.saturating_sub(caret.since).as_millis() / BLINK.as_millis()).min(BLINKS.into()) as u32
    }
}

impl Tree {
    /// Moves the clock to the time of a new frame, and queues whatever is due.
    pub fn advance_clock(&mut self, now: Duration) {
        if now > self.clock.now {
            self.scroll_under_drag(now - self.clock.now);
            self.clock.now = now;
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
        self.update_caret();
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
        let clock = &self.clock;
        let blink =
            clock.caret.as_ref().filter(|caret| self.window.focused && self.has_caret(caret.node)).and_then(
                |caret| {
                    let blinks = clock.blinks_since(caret);
                    (blinks < BLINKS).then(|| caret.since + BLINK * (blinks + 1))
                },
            );
        clock
            .timers
            .values()
            .filter_map(|timer| Some(timer.deadlines.first()?.0))
            .chain(blink)
            .chain(self.playbacks.next_deadline())
            .chain(self.tooltip.deadline())
            .min()
    }

    fn has_caret(&self, id: NodeId) -> bool {
        self.nodes.get(id).and_then(|node| node.text()?.marks()?.caret).is_some()
    }

    /// The node that shows the caret.
    pub(super) fn caret_node(&self) -> Option<NodeId> {
        self.clock.caret.as_ref().map(|caret| caret.node).filter(|&id| self.has_caret(id))
    }

    /// Whether the node's caret is in the visible half of its blink.
    pub fn shows_caret(&self, id: NodeId) -> bool {
        self.clock.caret.as_ref().is_none_or(|caret| caret.node != id || caret.shown)
    }

    /// Shows the caret in `node` and starts its blinking again.
    pub(crate) fn restart_caret(&mut self, node: NodeId) {
        let caret = Caret { node, since: self.clock.now, shown: self.window.focused };
        if let Some(old) = self.clock.caret.replace(caret) {
            self.mark(old.node, Dirty::PAINT);
        }
    }

    pub(crate) fn set_window_focus(&mut self, focused: bool) {
        self.window.focused = focused;
        if let Some(caret) = &self.clock.caret {
            self.restart_caret(caret.node);
        }
    }

    fn update_caret(&mut self) {
        let Some(caret) = self.clock.caret.take().filter(|caret| self.has_caret(caret.node)) else { return };
        let shown = self.window.focused && self.clock.blinks_since(&caret).is_multiple_of(2);
        if shown != caret.shown {
            self.mark(caret.node, Dirty::PAINT);
        }
        self.clock.caret = Some(Caret { shown, ..caret });
    }
}
