//! The failures that wait for a verdict, in their groups, and the one that is being looked at.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use tilepane::testing::review::{self, Failure, FailureGroup};

use super::super::workspace::Workspace;

#[derive(Default)]
pub(super) struct Queue {
    failures: Vec<Failure>,
    pub(super) filter: String,
    all_groups: Vec<FailureGroup>,
    /// What the filter lets through of them.
    groups: Vec<FailureGroup>,
    /// Where each file's group came when it was first seen, so that groups keep their order as they shrink.
    ranks: HashMap<PathBuf, usize>,
    /// Only the user changes it. If a test replaces its files it stays, so that a key which was meant for it
    /// cannot land on a picture that nobody has seen.
    current: Option<Failure>,
    /// The indices of its group and of it in that, while it is in one.
    place: Option<(usize, usize)>,
    last_place: (usize, usize),
    /// Those that were in its group when the user came to that, or that have been shown since.
    met: HashSet<Failure>,
}

impl Queue {
    pub(super) fn failures(&self) -> &[Failure] {
        &self.failures
    }

    pub(super) fn groups(&self) -> &[FailureGroup] {
        &self.groups
    }

    pub(super) fn current(&self) -> Option<&Failure> {
        self.current.as_ref()
    }

    pub(super) fn place(&self) -> Option<(usize, usize)> {
        self.place
    }

    /// What a verdict on the current group is for. It leaves out what tests have added or replaced meanwhile.
    pub(super) fn met_in_group(&self) -> Vec<Failure> {
        let members = self.place.into_iter().flat_map(|(group, _)| &self.groups[group].failures);
        members.filter(|failure| self.met.contains(failure)).cloned().collect()
    }

    /// What a test has put in place of the current failure.
    pub(super) fn replacement(&self) -> Option<&Failure> {
        let current = self.current.as_ref()?;
        self.failures.iter().find(|it| it.new_path() == current.new_path() && *it != current)
    }

    pub(super) fn set_failures(&mut self, failures: Vec<Failure>, workspace: &Workspace) {
        // Its own verdicts have the folder read again, and grouping is the costly part.
        let is_same = failures.iter().collect::<HashSet<_>>() == self.failures.iter().collect();
        self.failures = failures;
        if !is_same {
            self.regroup(workspace);
        }
        if self.current.is_none() {
            self.go_to(0, 0);
        }
    }

    pub(super) fn apply_filter(&mut self, workspace: &Workspace) {
        self.met.clear();
        self.refilter(workspace);
        if self.place.is_none() {
            self.go_to(0, 0);
        }
    }

    /// Goes on to the next that is left.
    pub(super) fn remove(&mut self, decided: &[Failure], workspace: &Workspace) {
        if decided.is_empty() {
            return;
        }
        let decided: HashSet<_> = decided.iter().collect();
        let (group, index) = self.last_place;
        let members = self.groups.get(group).map_or(&[][..], |group| &group.failures);
        let (before, after) = members.split_at(index.min(members.len()));
        let next = after.iter().chain(before.iter().rev()).find(|it| !decided.contains(it)).cloned();
        self.failures.retain(|failure| !decided.contains(failure));
        for shrunk in
            self.all_groups.iter_mut().filter(|it| it.failures.iter().any(|it| decided.contains(it)))
        {
            shrunk.failures.retain(|failure| !decided.contains(failure));
            // The title may have named a widget of one that has gone.
            if let [same] = &review::group(&shrunk.failures)[..] {
                shrunk.title.clone_from(&same.title);
            }
        }
        self.current = next;
        self.refilter(workspace);
        if self.current.is_none() {
            self.go_to(group, 0);
        }
    }

    /// Takes back failures that were decided, and goes to the first.
    pub(super) fn restore(&mut self, failures: Vec<Failure>, workspace: &Workspace) {
        let Some(first) = failures.first().cloned() else { return };
        let paths: HashSet<_> = failures.iter().map(Failure::new_path).collect();
        self.failures.retain(|failure| !paths.contains(failure.new_path()));
        self.failures.extend(failures.iter().cloned());
        self.current = Some(first);
        self.met.clear();
        self.regroup(workspace);
        if self.place.is_none() {
            self.filter.clear();
            self.refilter(workspace);
        }
    }

    /// Takes in what has come to the group, and leaves a failure whose files have changed for its replacement or its
    /// neighbour.
    pub(super) fn catch_up(&mut self) {
        let place = self.place.or_else(|| self.place_of(self.replacement()?)).unwrap_or(self.last_place);
        self.met.clear();
        self.go_to(place.0, place.1);
    }

    pub(super) fn go_to(&mut self, group: usize, index: usize) {
        let group = self.groups.get(group).or(self.groups.last());
        self.current = group.and_then(|group| group.failures.get(index).or(group.failures.last())).cloned();
        self.locate();
    }

    pub(super) fn step_group(&mut self, step: isize) {
        match self.place.map(|(group, _)| group.checked_add_signed(step)) {
            Some(Some(group)) if group < self.groups.len() => self.go_to(group, 0),
            Some(_) => {}
            None => self.catch_up(),
        }
    }

    /// At the end of a group, it goes on into the next.
    pub(super) fn step_snapshot(&mut self, step: isize) {
        let Some((group, index)) = self.place else { return self.catch_up() };
        match index.checked_add_signed(step) {
            Some(index) if index < self.groups[group].failures.len() => self.go_to(group, index),
            Some(_) => self.step_group(1),
            None if group > 0 => self.go_to(group - 1, usize::MAX),
            None => {}
        }
    }

    fn place_of(&self, failure: &Failure) -> Option<(usize, usize)> {
        let within = |group: &FailureGroup| group.failures.iter().position(|it| it == failure);
        self.groups.iter().enumerate().find_map(|(index, group)| Some((index, within(group)?)))
    }

    fn locate(&mut self) {
        self.place = self.current.as_ref().and_then(|current| self.place_of(current));
        let Some((group, index)) = self.place else { return };
        let members = &self.groups[group].failures;
        if !members.iter().any(|failure| self.met.contains(failure)) {
            self.met = members.iter().cloned().collect();
        }
        self.met.insert(members[index].clone());
        self.last_place = (group, index);
    }

    fn regroup(&mut self, workspace: &Workspace) {
        self.failures.sort_by(|a, b| (a.folder().path(), a.name()).cmp(&(b.folder().path(), b.name())));
        self.all_groups = review::group(&self.failures);
        let ranks = &mut self.ranks;
        let rank_of = |ranks: &HashMap<_, _>, group: &FailureGroup| {
            group.failures.iter().filter_map(|failure| ranks.get(failure.new_path())).min().copied()
        };
        for group in &self.all_groups {
            let rank = rank_of(ranks, group).unwrap_or(ranks.len());
            ranks.extend(group.failures.iter().map(|failure| (failure.new_path().to_owned(), rank)));
        }
        self.all_groups.sort_by_cached_key(|group| rank_of(ranks, group));
        self.refilter(workspace);
    }

    fn refilter(&mut self, workspace: &Workspace) {
        self.groups.clone_from(&self.all_groups);
        let wanted = self.filter.trim().to_lowercase();
        let has_it = |text: &str| text.to_lowercase().contains(&wanted);
        for group in self.groups.iter_mut().filter(|group| !has_it(&group.title)) {
            group.failures.retain(|failure| {
                has_it(&workspace.name_of(failure))
                    || failure.causes().iter().any(|it| has_it(&it.to_string()))
            });
        }
        self.groups.retain(|group| !group.failures.is_empty());
        self.locate();
    }
}
