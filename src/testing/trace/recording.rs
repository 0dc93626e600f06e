//! The last actions, each with what its frames changed: a window's commit, and a page of its tree's journal.
//!
//! Both share all that stayed the same with those before them, so an action that changes nothing allocates nothing.

use std::cell::Cell;
use std::collections::VecDeque;
use std::panic::Location;
use std::rc::Rc;
use std::time::Duration;

use tilepane_core::glam::Vec2;
use tilepane_core::input::InputEvent;
use tilepane_core::text::Fonts;
use tilepane_core::tree::{Journal, JournalPage, WindowId};
use tilepane_render::Commit;

use super::action::{Action, Detail};
use crate::driver::Driver;
use crate::testing::devices::Devices;

const MOST_STEPS: usize = 100;
/// Earlier steps are dropped once those kept hold this much that later ones do not, as the frames of a video would.
const MOST_BYTES: usize = 128 << 20;
/// This many [repeats](Recording::begin_or_repeat) are one step.
const MOST_REPEATS: usize = 50;

/// After a commit that held less than this much more, so many are not weighed, since that takes a comparison.
const LIGHT: usize = 64 << 10;
const UNWEIGHED: usize = 7;

thread_local! {
    /// Counts the steps of all this thread's harnesses.
    static STEPS: Cell<u64> = const { Cell::new(0) };
}

/// What one frame did to one window.
#[derive(Clone)]
pub(super) struct Change {
    window: WindowId,
    title: Option<String>,
    commit: Option<Rc<Commit>>,
    page: Option<JournalPage>,
    is_closed: bool,
}

pub(super) struct Step {
    pub(super) action: Action,
    pub(super) site: Option<&'static Location<'static>>,
    /// What to show for its line, if no source has it.
    pub(super) code: Option<Rc<str>>,
    pub(super) repeats: usize,
    /// Where the pointer or a finger first and last was, if the action used one.
    pub(super) points: Option<(Vec2, Vec2)>,
    /// The harness's clock and the window that it acts on, once a frame has been drawn.
    pub(super) end: Option<(Duration, WindowId)>,
    pub(super) changes: Vec<Change>,
    /// The memory of its pages, and of its commits.
    bytes: (usize, usize),
}

/// A window at one time.
#[derive(Clone)]
pub(super) struct Window {
    pub(super) id: WindowId,
    pub(super) title: String,
    pub(super) commit: Option<Rc<Commit>>,
    pub(super) journal: Journal,
}

/// A window as of the last frame.
#[derive(Default)]
struct Seen {
    id: WindowId,
    title: String,
    /// The last commit that was weighed, and how many more to let pass.
    weighed: Option<Rc<Commit>>,
    passes: usize,
}

pub(in crate::testing) struct Recording {
    pub(super) steps: VecDeque<Step>,
    /// How many steps were dropped, and the windows after them.
    pub(super) dropped: usize,
    pub(super) first_windows: Vec<Window>,
    last_windows: Vec<Seen>,
    bytes: usize,
    pointer: Option<Vec2>,
    /// The number of the last panic in the view or the passes after it.
    pub(in crate::testing) panic_in_view: Option<usize>,
    /// The site and the code of the next steps, if they are made on a test's behalf.
    pub(in crate::testing) script: Option<(&'static Location<'static>, Rc<str>)>,
    /// What the frames were drawn with.
    pub(in crate::testing) devices: Option<(Devices, Fonts)>,
    /// The numbers of its first and last steps among those of the thread.
    pub(super) began: u64,
    pub(super) last_used: u64,
}

impl Change {
    pub(super) fn apply(self, windows: &mut Vec<Window>) {
        if self.is_closed {
            return windows.retain(|window| window.id != self.window);
        }
        let mut index = 0;
        while index < windows.len() && windows[index].id != self.window {
            index += 1;
        }
        if index == windows.len() {
            windows.push(Window {
                id: self.window,
                title: String::new(),
                commit: None,
                journal: Journal::default(),
            });
        }
        let window = &mut windows[index];
        if let Some(title) = self.title {
            window.title = title;
        }
        if self.commit.is_some() {
            window.commit = self.commit;
        }
        if let Some(page) = self.page {
            window.journal.append(page);
        }
    }
}

impl Recording {
    pub(super) fn new(origin: &'static Location<'static>) -> Self {
        let mut recording = Self {
            steps: VecDeque::with_capacity(MOST_STEPS),
            dropped: 0,
            first_windows: Vec::new(),
            last_windows: Vec::new(),
            bytes: 0,
            pointer: None,
            panic_in_view: None,
            script: None,
            devices: None,
            began: STEPS.get(),
            last_used: 0,
        };
        recording
            .begin(Action { pattern: "Open the window", target: None, detail: Detail::None }, Some(origin));
        recording
    }

    /// Starts a step, to which the next frames belong.
    pub(in crate::testing) fn begin(&mut self, action: Action, site: Option<&'static Location<'static>>) {
        // The list of a step that is dropped serves the new one.
        let mut changes = Vec::new();
        while (self.steps.len() >= MOST_STEPS || self.bytes > MOST_BYTES)
            && let Some(oldest) = self.steps.pop_front()
        {
            self.bytes -= oldest.bytes.0 + oldest.bytes.1;
            self.dropped += 1;
            changes = oldest.changes;
            for change in changes.drain(..) {
                change.apply(&mut self.first_windows);
            }
        }
        self.last_used = STEPS.get();
        STEPS.set(self.last_used + 1);
        let (site, code) = match &self.script {
            Some((site, code)) => (Some(*site), Some(code.clone())),
            None => (site, None),
        };
        let step = Step { action, site, code, repeats: 1, points: None, end: None, changes, bytes: (0, 0) };
        self.steps.push_back(step);
    }

    /// Like [`begin`](Self::begin), unless the last step came from this call too. A loop that only feeds the view data would otherwise
    /// push out the actions before it, and keep all that data alive.
    pub(in crate::testing) fn begin_or_repeat(&mut self, action: Action, site: &'static Location<'static>) {
        match self.steps.back_mut() {
            Some(last) if last.site == Some(site) && last.repeats < MOST_REPEATS => {
                (last.repeats, last.end) = (last.repeats + 1, None);
            }
            _ => self.begin(action, Some(site)),
        }
    }

    /// Whether the last step has had its frame.
    pub(in crate::testing) fn is_settled(&self) -> bool {
        self.steps.back().is_some_and(|step| step.end.is_some())
    }

    /// Notes where an event points.
    pub(in crate::testing) fn follow(&mut self, event: &InputEvent) {
        use InputEvent::*;
        let point = match event {
            PointerMoved(point) => *self.pointer.insert(*point),
            Touch(touch) => touch.position,
            PointerDown { .. } | PointerUp(_) | Wheel(_) | WheelNotch(_) | Pinch { .. } => {
                let Some(point) = self.pointer else { return };
                point
            }
            _ => return,
        };
        if let Some(step) = self.steps.back_mut() {
            step.points.get_or_insert((point, point)).1 = point;
        }
    }

    /// Keeps what a frame has changed. The loops are plain ones, since tests are seldom optimised.
    pub(in crate::testing) fn end_frame(&mut self, drivers: &mut [Driver], now: Duration, current: WindowId) {
        let Some(step) = self.steps.back_mut() else { return };
        step.end = Some((now, current));
        let before = step.bytes.0 + step.bytes.1;
        let (seen, mut index) = (&mut self.last_windows, 0);
        while index < drivers.len() {
            let id = drivers[index].tree.window.id;
            if index == seen.len() || seen[index].id != id {
                let known = seen.iter().position(|window| window.id == id).map(|at| seen.remove(at));
                seen.insert(index, known.unwrap_or(Seen { id, ..Seen::default() }));
            }
            step.keep_news(&mut drivers[index], &mut seen[index]);
            index += 1;
        }
        while seen.len() > index
            && let Some(closed) = seen.pop()
        {
            step.changes.push(Change {
                window: closed.id,
                title: None,
                commit: None,
                page: None,
                is_closed: true,
            });
        }
        self.bytes += step.bytes.0 + step.bytes.1 - before;
    }
}

impl Step {
    fn keep_news(&mut self, driver: &mut Driver, last: &mut Seen) {
        let (commit, page) = (driver.compositor.lock().copy_new_commit(), driver.tree.take_journal_page());
        let title = &driver.tree.window.settings.title;
        // Comparing two empty strings reads from a dangling pointer under a mask, which some processors find slow.
        let is_renamed = if title.is_empty() { !last.title.is_empty() } else { last.title != *title };
        if commit.is_none() && page.is_none() && !is_renamed {
            return;
        }
        let mut change = Change { window: last.id, title: None, commit: None, page, is_closed: false };
        if is_renamed {
            last.title.clone_from(title);
            change.title = Some(last.title.clone());
        }
        if let Some(page) = &change.page {
            self.bytes.0 += page.bytes();
        }
        if let Some(commit) = commit {
            let commit = Rc::new(commit);
            if last.passes > 0 {
                last.passes -= 1;
            } else if let Some(earlier) = last.weighed.replace(commit.clone()) {
                let bytes = commit.bytes_beyond(&earlier);
                (self.bytes.1, last.passes) =
                    (self.bytes.1.max(bytes), if bytes < LIGHT { UNWEIGHED } else { 0 });
            }
            // Only a step's last picture is shown.
            if !self.changes.is_empty() {
                self.changes.iter_mut().filter(|it| it.window == last.id).for_each(|it| it.commit = None);
            }
            change.commit = Some(commit);
        }
        self.changes.push(change);
    }
}
