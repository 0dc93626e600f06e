//! What a dock keeps between runs, and how it carries out what the user asks.

use std::hash::{BuildHasher, Hash, RandomState};

use super::header::Command;
use super::layout::{DockLayout, DockPlace};
use crate::{Phrase, Word};

pub(super) struct Memory<P> {
    /// Tells its tabs from those of other docks.
    pub(super) id: u64,
    pub(super) to_focus: Option<P>,
    /// The group that the focus was last in.
    pub(super) group: usize,
    pub(super) news: Option<Phrase<'static>>,
}

impl<P> Default for Memory<P> {
    fn default() -> Self {
        Self { id: RandomState::new().hash_one(()), to_focus: None, group: 0, news: None }
    }
}

impl<P: Clone> DockLayout<P> {
    /// The panel that a group shows, or that the last one does if there are no longer so many.
    pub(super) fn shown_near(&self, group: usize) -> Option<P> {
        let groups = self.root.groups();
        groups.get(group).or(groups.last()).and_then(|group| group.panels.get(group.shown)).cloned()
    }
}

impl<P: Clone + Eq + Hash> Memory<P> {
    pub(super) fn obey(&mut self, layout: &mut DockLayout<P>, panel: P, command: Command<P>) {
        self.to_focus = Some(panel.clone());
        match command {
            Command::Show => layout.open(panel),
            Command::Place(place) => self.place(layout, panel, place),
            Command::Nudge(nudge) => {
                if let Some(place) = nudge.place(layout, &panel) {
                    self.place(layout, panel, place);
                }
            }
            Command::Close => {
                let group = layout.find(&panel).map_or(0, |(group, _)| group);
                layout.close(&panel);
                self.to_focus = layout.shown_near(group);
            }
        }
    }

    fn place(&mut self, layout: &mut DockLayout<P>, panel: P, place: DockPlace<P>) {
        layout.place(panel.clone(), place);
        if let Some((group, tab)) = layout.find(&panel) {
            let groups = layout.groups();
            let (tabs, count) = (groups[group].len(), groups.len());
            let moved = Word::MovedPanel.with("tab", tab + 1).with("tabs", tabs);
            self.news = Some(moved.with("group", group + 1).with("groups", count));
        }
    }
}
