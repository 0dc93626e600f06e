//! What the view read in its last run, and how news of a change reaches it.

use glam::Vec2;

use super::node::Subscriptions;
use super::{NodeId, Phase, Reads, Signals, Tree};
use crate::diagnostics::Site;
use crate::input::{Chord, KeyPress, Pinch, PointerButton, PointerKind, Touch};

/// A key press that one run of the view may take.
pub(crate) struct KeyDispatch {
    pub(crate) press: KeyPress,
    pub(crate) phase: Phase,
    /// The box that it has reached.
    pub(crate) target: NodeId,
}

/// The details of the pointer event that is being delivered.
#[derive(Default)]
pub(crate) struct Gesture {
    /// Each finger can drag a node of its own.
    pub(crate) drag_deltas: Vec<(NodeId, Vec2)>,
    pub(crate) pinches: Vec<(NodeId, Pinch)>,
    pub(crate) touch_events: Vec<(NodeId, Touch)>,
    /// The touches that are down on nodes that track them.
    pub(crate) touches: Vec<(NodeId, Touch)>,
    /// The boxes that the fingers which are down landed in.
    pub(crate) touched: Vec<NodeId>,
    pub(crate) kind: PointerKind,
    pub(crate) wheel: Vec2,
    pub(crate) clicks: u8,
    pub(crate) button: PointerButton,
    /// The node that the pointer was last pressed on, until the release.
    pub(crate) held: Option<NodeId>,
    pub(crate) sought: f64,
    /// The node's own view of each merged move.
    pub(crate) pointer_samples: Vec<(NodeId, Vec2)>,
    pub(crate) wheel_samples: Vec<Vec2>,
}

impl Gesture {
    /// Forgets the details of an event that the view has seen.
    pub(super) fn end_event(&mut self) {
        self.pointer_samples.clear();
        self.drag_deltas.clear();
        self.pinches.clear();
        self.touch_events.clear();
    }
}

impl Tree {
    /// The record of what the open node reads.
    pub(crate) fn listen(&mut self) -> &mut Subscriptions {
        let id = self.builder.current().node;
        self.nodes[id].subscriptions.get_or_insert_with(|| {
            self.listeners.push(id);
            Box::default()
        })
    }

    /// Each listening node with its enclosing box.
    pub(crate) fn listeners(&self) -> impl Iterator<Item = (NodeId, NodeId, &Subscriptions)> {
        self.listeners
            .iter()
            .filter_map(|&id| Some((id, self.enclosing_box(id)?, self.nodes[id].subscriptions.as_deref()?)))
    }

    /// The boxes in which the view listens for keys, each with whether that is for a shortcut, which needs no focus.
    pub fn key_listeners(&self) -> impl Iterator<Item = (NodeId, bool)> {
        self.listeners().filter_map(|(_, owner, Subscriptions { reads, chords, .. })| {
            let has_shortcut = chords.iter().any(|(phase, _)| *phase != Phase::Intercept);
            (reads.contains(Reads::KEYS) || !chords.is_empty()).then_some((owner, has_shortcut))
        })
    }

    /// The chords that the view looked for in its last run, each with the box that asked.
    pub fn shortcuts(&self) -> impl Iterator<Item = (NodeId, Chord)> {
        let hearing = self.listeners().filter(|&(_, owner, _)| self.nodes[owner].hears_keys());
        hearing.flat_map(|(_, owner, asked)| asked.chords.iter().map(move |&(_, chord)| (owner, chord)))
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

    pub(super) fn hold_open(&mut self, id: NodeId, until_run: u64) {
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
        if signals.contains(Signals::CLICKED) {
            self.note_click(id);
        } else if signals.contains(Signals::TABBED_TO) {
            // Tab leaves a widget for good, even if it leads to a menu bar.
            self.end_loan();
        }
        self.wake(id);
        self.wake_listeners(|tree, listener, reads| {
            reads.contains(Reads::SIGNALS) && tree.enclosing_box(listener) == Some(id)
        });
    }

    /// Wakes the code that read any of `news`.
    pub(crate) fn notify(&mut self, news: Reads) {
        self.wake_listeners(|_, _, reads| reads.intersects(news));
    }

    pub(crate) fn set_pointer_kind(&mut self, kind: PointerKind) {
        if std::mem::replace(&mut self.gesture.kind, kind) != kind {
            self.notify(Reads::POINTER_KIND);
        }
    }

    fn wake_listeners(&mut self, wanted: impl Fn(&Self, NodeId, Reads) -> bool) {
        for index in 0..self.listeners.len() {
            let id = self.listeners[index];
            if self.nodes[id]
                .subscriptions
                .as_ref()
                .is_some_and(|subscriptions| wanted(self, id, subscriptions.reads))
            {
                self.wake(id);
            }
        }
    }
}
