//! Running a part of the view only to learn what it would declare.

use super::changes::QueueLengths;
use super::{Content, Identity, Labelling, Node, NodeId, NodeKind, Tree};
use crate::diagnostics::Site;
use crate::style::{Interest, Resolved, States, resolve};

/// What some content would come to. See [`Ui::trial`](crate::Ui::trial).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// Whether it would show nothing and take no room.
    pub is_blank: bool,
    /// Whether Tab would stop in it.
    pub has_tab_stop: bool,
}

fn takes_room(Resolved { layout, .. }: &Resolved) -> bool {
    let [margin, padding] = [layout.margin, layout.padding].map(|sides| [sides.top, sides.bottom]);
    let mut lengths = [layout.size[1], layout.min_size[1]].into_iter().chain(margin).chain(padding);
    lengths.any(|length| length.is_definite() && length.number() != 0.0)
        || layout.border.top + layout.border.bottom > 0.0
        || layout.aspect_ratio.or(layout.natural_size[1]).is_some()
}

/// What the tree was like before a trial.
pub(crate) struct Checkpoint {
    node: NodeId,
    wants_run: bool,
    was_in_trial: bool,
    focus: (Option<NodeId>, Option<Option<NodeId>>),
    labelling: Option<Labelling>,
    queues: QueueLengths,
    listeners: usize,
    fresh: usize,
    scroll_requests: usize,
    timers: usize,
}

impl Tree {
    /// Opens a box that is no child of anything, to declare content in.
    pub(crate) fn begin_trial(&mut self, site: Site) -> Checkpoint {
        let parent = self.builder.current().node;
        let mut node = Node::new(Identity::Site(site, 0), site, Some(parent), self.nodes[parent].depth + 1);
        node.kind = NodeKind::Box;
        let node = self.nodes.insert(node);
        self.enter(node);
        Checkpoint {
            node,
            wants_run: self.builder.run_wanted,
            was_in_trial: std::mem::replace(&mut self.builder.is_in_trial, true),
            focus: (self.focus.requested, self.focus.rested),
            labelling: self.builder.labelling.take(),
            queues: self.changes.lengths(),
            listeners: self.listeners.len(),
            fresh: self.fresh.len(),
            scroll_requests: self.scroll_requests.len(),
            timers: self.clock.timers.len(),
        }
    }

    /// Takes that box away, with all that its content asked of the tree.
    pub(crate) fn end_trial(&mut self, before: Checkpoint) -> Trial {
        self.leave();
        let node = &self.nodes[before.node];
        let mut trial = Trial { is_blank: matches!(node.content, Content::Empty), has_tab_stop: false };
        self.nodes[before.node].children.iter().for_each(|&child| self.examine(child, true, &mut trial));
        self.discard_trial(before);
        trial
    }

    /// The same for a box that has been left, and needs no examining.
    pub(crate) fn discard_trial(&mut self, before: Checkpoint) {
        self.remove(before.node);
        (self.builder.run_wanted, self.builder.labelling) = (before.wants_run, before.labelling);
        self.builder.is_in_trial = before.was_in_trial;
        (self.focus.requested, self.focus.rested) = before.focus;
        self.changes.forget_dead_since(before.queues, &self.nodes);
        self.listeners.truncate(before.listeners);
        self.fresh.truncate(before.fresh);
        self.scroll_requests.truncate(before.scroll_requests);
        self.popups.retain(|&id| self.nodes.contains_key(id));
        if self.clock.timers.len() != before.timers {
            self.clock.timers.retain(|(id, _), _| self.nodes.contains_key(*id));
        }
    }

    fn examine(&self, id: NodeId, mut takes_tab: bool, trial: &mut Trial) {
        let node = &self.nodes[id];
        if node.declares.hidden || node.declares.unseen {
            return;
        }
        if node.is_box() {
            let style =
                resolve(node.declarations.all(), States::empty(), *node.text_style, node.passed_down.color);
            let behavior = style.behavior;
            takes_tab &= !(behavior.disabled || behavior.skips_tab);
            trial.has_tab_stop |=
                takes_tab && behavior.interest.contains(Interest::FOCUS) && behavior.tab_index >= 0;
            trial.is_blank &=
                matches!(node.content, Content::Empty) && !takes_room(&style) && node.anchor().is_none();
        }
        node.children.iter().for_each(|&child| self.examine(child, takes_tab, trial));
    }
}
