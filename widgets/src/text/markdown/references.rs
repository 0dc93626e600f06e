//! Link reference definitions, which reach across a document.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::prose::Target;

/// Labels match in any case.
pub(super) fn fold(label: &str) -> String {
    label.to_lowercase().to_uppercase()
}

/// The definitions in some source, and the labels that were looked up there, each in order and with its offset.
#[derive(Default)]
pub(super) struct Mentions {
    pub(super) definitions: Vec<(usize, (String, Rc<Target>))>,
    pub(super) uses: Vec<(usize, String)>,
}

#[derive(Default)]
pub(super) struct References {
    mentions: Mentions,
    /// The first definition of each label.
    targets: HashMap<String, Rc<Target>>,
}

/// Replaces the entries in `old` with those of `new` before `new_end`, and moves the later ones. Returns the old
/// entries, and where the new ones are.
fn replace<T>(
    all: &mut Vec<(usize, T)>,
    old: &Range<usize>,
    mut new: Vec<(usize, T)>,
    new_end: usize,
) -> (Vec<(usize, T)>, Range<usize>) {
    new.retain(|(offset, _)| *offset < new_end);
    let [first, end] = [old.start, old.end].map(|bound| all.partition_point(|(offset, _)| *offset < bound));
    all[end..].iter_mut().for_each(|(offset, _)| *offset = *offset - old.end + new_end);
    let added = first..first + new.len();
    (all.splice(first..end, new).collect(), added)
}

impl References {
    pub(super) fn get(&self, label: &str) -> Option<&Rc<Target>> {
        self.targets.get(label)
    }

    /// Takes in that the bytes `old` were parsed again, and now end at `new_end`. Returns the offsets of the uses
    /// whose meaning has changed, or `None` if only parsing everything can tell.
    pub(super) fn update(&mut self, old: Range<usize>, new: Mentions, new_end: usize) -> Option<Vec<usize>> {
        let Mentions { definitions, uses } = &mut self.mentions;
        replace(uses, &old, new.uses, new_end);
        let (removed, added) = replace(definitions, &old, new.definitions, new_end);
        let added = &definitions[added];
        if removed.iter().map(|entry| &entry.1).eq(added.iter().map(|entry| &entry.1)) {
            return Some(Vec::new());
        }
        let firsts = definitions.iter().rev().map(|(_, definition)| definition.clone()).collect();
        let before = std::mem::replace(&mut self.targets, firsts);
        // The parser reports only the first definition of a label, so another may have been hidden behind it.
        let added: HashMap<_, _> = added.iter().map(|(_, (label, target))| (label, target)).collect();
        if old.end != usize::MAX && removed.iter().any(|(_, (label, _))| !added.contains_key(label)) {
            return None;
        }
        let is_stale = |label| before.get(label) != self.targets.get(label);
        let mut changed: Vec<_> =
            removed.iter().map(|(_, (label, _))| label).chain(added.into_keys()).collect();
        changed.retain(|label| is_stale(*label));
        changed.sort_unstable();
        Some(
            uses.iter()
                .filter(|(_, label)| changed.binary_search(&label).is_ok())
                .map(|(at, _)| *at)
                .collect(),
        )
    }
}
