//! What the view read in its last run, and how news of a change reaches it.

use glam::Vec2;

use super::readings::Readings;
use super::{NodeId, Tree};
use crate::diagnostics::Site;
use crate::geometry::Rect;
use crate::input::{Chord, KeyPress};

bitflags::bitflags! {
    /// What happened to a node since it was last declared.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Signals: u32 {
        const CLICKED = 1;
        const RIGHT_CLICKED = 1 << 1;
        const DRAG_STARTED = 1 << 2;
        const DRAGGED = 1 << 3;
        const DRAG_ENDED = 1 << 4;
        const POINTER_MOVED = 1 << 5;
        const WHEEL = 1 << 6;
        const GAINED_FOCUS = 1 << 7;
        const LOST_FOCUS = 1 << 8;
        const DISMISSED = 1 << 9;
        const CHANGED = 1 << 10;
        const WANTED_IN_VIEW = 1 << 20;
        const SUBMITTED = 1 << 11;
        const TABBED_TO = 1 << 12; const REQUESTED = 1 << 13; const SOUGHT = 1 << 14;
    }
}

bitflags::bitflags! {
    /// What the code declared directly in a node depends on.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Reads: u16 {
        /// Keys that reach the enclosing box.
        const KEYS = 1;
        /// The signals of the enclosing box, from a scope inside it.
        const SIGNALS = 1 << 1;
        const VIEWPORT = 1 << 2;
        const WAKER = 1 << 3;
        const CLOSE_REQUEST = 1 << 4;
        /// What is to be brought into view in the enclosing box.
        const REVEALS = 1 << 13;
        const FULLSCREEN = 1 << 14;
        const FILES = 1 << 15;
    }
}

/// The stages that a key press goes through until something takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Intercept,
    Bubble,
    Shortcut,
}

/// Kept on the node where the read was made, so that it lasts while a memo around it is skipped.
#[derive(Default)]
pub(crate) struct Listening {
    pub(crate) reads: Reads,
    pub(crate) readings: Readings,
    pub(crate) chords: Vec<(Phase, Chord)>,
    /// Whether it looked for a dragged payload, and whether it would take the one that there is.
    pub(crate) watches_drag: bool,
    pub(crate) accepts_drop: bool,
    /// The widget that it offers a context menu for.
    pub(crate) menu_for: Option<NodeId>,
    /// What it has yet to be told to bring into view.
    pub(crate) part_to_reveal: Option<Rect>,
}

impl Listening {
    pub(super) fn reset(&mut self) {
        // A waker that was taken once may be kept and used at any time.
        self.reads &= Reads::WAKER;
        self.readings.reset();
        self.chords.clear();
        (self.watches_drag, self.accepts_drop) = (false, false);
        self.menu_for = None;
    }
}

/// A key press that one run of the view may take.
pub(crate) struct Offer {
    pub(crate) press: KeyPress,
    pub(crate) phase: Phase,
    /// The box that it has reached.
    pub(crate) target: NodeId,
}

/// The details of the pointer event that is being delivered.
#[derive(Default)]
pub(crate) struct Gesture {
    pub(crate) drag_delta: Vec2,
    pub(crate) wheel: Vec2,
    pub(crate) clicks: u8,
    pub(crate) sought: f64,
    /// The node's own view of each merged move.
    pub(crate) pointer_samples: Vec<(NodeId, Vec2)>,
    pub(crate) wheel_samples: Vec<Vec2>,
}

impl Tree {
    /// The record of what the open node reads.
    pub(crate) fn listen(&mut self) -> &mut Listening {
        let id = self.builder.current().node;
        self.nodes[id].listening.get_or_insert_with(|| {
            self.listeners.push(id);
            Box::default()
        })
    }

    /// Each listening node with its enclosing box.
    pub(crate) fn listeners(&self) -> impl Iterator<Item = (NodeId, NodeId, &Listening)> {
        self.listeners
            .iter()
            .filter_map(|&id| Some((id, self.enclosing_box(id)?, self.nodes[id].listening.as_deref()?)))
    }

    /// Asks for a run that skips no memo around `id`.
    pub(crate) fn reopen(&mut self, id: NodeId) {
        self.builder.run_wanted = true;
        self.hold_open(id, self.builder.run + 1);
    }

    /// Like [`reopen`](Self::reopen), for news that the view may act on: a follow-up run sees the result.
    pub(crate) fn wake(&mut self, id: NodeId) {
        self.builder.run_wanted = true;
        self.builder.woken = true;
        self.hold_open(id, self.builder.run + 2);
    }

    fn hold_open(&mut self, id: NodeId, until_run: u64) {
        let mut next = Some(id);
        while let Some(node) =
            next.and_then(|id| self.nodes.get_mut(id)).filter(|node| node.open_until_run < until_run)
        {
            node.open_until_run = until_run;
            next = node.parent;
        }
    }

    pub(crate) fn request_rerun(&mut self, id: NodeId, site: Site) {
        self.builder.rerun_site = site;
        self.reopen(id);
    }

    pub(crate) fn signal(&mut self, id: NodeId, signals: Signals) {
        let Some(node) = self.nodes.get_mut(id) else { return };
        node.signals |= signals;
        self.signalled.push(id);
        self.wake(id);
        self.wake_listeners(|tree, listener, reads| {
            reads.contains(Reads::SIGNALS) && tree.enclosing_box(listener) == Some(id)
        });
    }

    /// Wakes the code that read any of `news`.
    pub(crate) fn notify(&mut self, news: Reads) {
        self.wake_listeners(|_, _, reads| reads.intersects(news));
    }

    fn wake_listeners(&mut self, wanted: impl Fn(&Self, NodeId, Reads) -> bool) {
        for index in 0..self.listeners.len() {
            let id = self.listeners[index];
            if self.nodes[id].listening.as_ref().is_some_and(|listening| wanted(self, id, listening.reads)) {
                self.wake(id);
            }
        }
    }
}
