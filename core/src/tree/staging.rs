//! Shows the view as a test wants to see it, with no input and no change to the view's state.

use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;
use smol_str::SmolStr;

use super::{NodeId, Tree};
use crate::style::States;
use crate::text::Translation;

/// What a widget looks like in a snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interaction {
    /// Nothing is hovered, focused or pressed.
    Rest,
    /// The pointer is over it.
    Hover,
    /// The keyboard has brought the focus to it.
    Focus,
    /// The pointer is holding it down.
    Press,
}

impl Interaction {
    /// All four, in that order.
    pub const ALL: [Self; 4] = [Self::Rest, Self::Hover, Self::Focus, Self::Press];
}

#[derive(Default)]
pub(crate) struct Staging {
    /// While an interaction is forced, the states that input has really given the nodes.
    pub(super) real_states: Option<FxHashMap<NodeId, States>>,
    /// Meanwhile, the nodes that look hovered, innermost first.
    pub(super) hovered: Vec<NodeId>,
    /// While the pseudo-language is on, the text that the view gave each node that shows a translation.
    pub(crate) originals: Option<SecondaryMap<NodeId, SmolStr>>,
}

impl Tree {
    /// Runs all of the view again, and has what changes in this frame jump to its end.
    pub fn rerun_without_motion(&mut self) {
        self.shared_version += 1;
        self.request_run();
        self.skip_layout_animation(self.view_scope);
        self.skip_enter(self.view_scope);
    }

    /// Styles the nodes as if this were the only interaction, until it is called with `None`. The node is the
    /// innermost under the pointer, or the one to focus. Nothing is pressed, and the focus does not move.
    pub fn force_interaction(&mut self, forced: Option<(NodeId, Interaction)>) {
        let own = || self.nodes.iter().map(|(id, node)| (id, node.states)).collect();
        let real: FxHashMap<_, _> = self.staging.real_states.take().unwrap_or_else(own);
        let shown = forced.map(|(id, interaction)| self.states_for(id, interaction));
        let hovered = shown.iter().flatten().filter(|(_, state)| *state == States::HOVER);
        self.staging.hovered = hovered.map(|(id, _)| *id).collect();
        for id in self.nodes.keys().collect::<Vec<_>>() {
            for state in [States::HOVER, States::FOCUSED, States::KEYBOARD_FOCUSED, States::PRESSED] {
                let is_real = || real.get(&id).is_some_and(|states| states.contains(state));
                self.set_state(
                    id,
                    state,
                    shown.as_ref().map_or_else(is_real, |it| it.contains(&(id, state))),
                );
            }
        }
        self.staging.real_states = forced.map(|_| real);
        self.rerun_without_motion();
    }

    fn states_for(&self, id: NodeId, interaction: Interaction) -> Vec<(NodeId, States)> {
        if !self.nodes.contains_key(id) {
            return Vec::new();
        }
        let hovered = self.path_from(id).map(|id| (id, States::HOVER));
        let focusable = self.path_from(id).find(|&id| self.can_focus(id));
        match interaction {
            Interaction::Rest => Vec::new(),
            Interaction::Hover => hovered.collect(),
            Interaction::Focus => {
                let target = focusable.filter(|&found| found == id).or(self.first_stop_in(id)).or(focusable);
                let states = |id| [(id, States::FOCUSED), (id, States::KEYBOARD_FOCUSED)];
                target.into_iter().flat_map(states).collect()
            }
            Interaction::Press => {
                let target = self.path_from(id).find(|&id| self.nodes[id].behavior.interest.takes_presses());
                let pressed = target.map(|id| (id, States::PRESSED));
                hovered.chain(pressed).chain(focusable.map(|id| (id, States::FOCUSED))).collect()
            }
        }
    }

    /// Whether the forced interaction focuses a node, if there is one.
    pub(crate) fn forced_focus(&self, id: NodeId) -> Option<bool> {
        self.staging.real_states.as_ref()?;
        Some(self.nodes.get(id)?.states.contains(States::FOCUSED))
    }

    /// Whether text is shown in the pseudo-language.
    pub fn has_pseudo_language(&self) -> bool {
        self.staging.originals.is_some()
    }

    /// Shows all text but that of editors with accents, and a third longer. Names and values stay as they are.
    pub fn set_pseudo_language(&mut self, on: bool) {
        if on != self.has_pseudo_language() {
            self.staging.originals = on.then(SecondaryMap::new);
            self.rerun_without_motion();
        }
    }

    /// What is shown in place of a text, if the pseudo-language is on.
    #[inline]
    pub(crate) fn translate(&self, text: &str) -> Option<Translation> {
        self.has_pseudo_language().then(|| Translation::of(text))
    }

    /// A node's text as the view gave it.
    pub(crate) fn declared_text(&self, id: NodeId) -> Option<&str> {
        let shown = self.nodes[id].text()?.text();
        Some(self.original_text(id).unwrap_or(shown))
    }

    /// The same, if it shows a translation.
    pub(crate) fn original_text(&self, id: NodeId) -> Option<&str> {
        Some(self.staging.originals.as_ref()?.get(id)?)
    }
}
