//! Matches two lists that are drawn in order.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use tilepane_core::slices::common_ends;

/// An entry of the old list, the new list or both.
pub enum Match<T> {
    /// In both, and in the same order relative to every other kept entry.
    Kept(T, T),
    /// Added, removed or moved past another. A moved entry is reported twice, as old and as new.
    Changed(T),
}

/// Reports every entry of both lists, keeping as many as possible.
///
/// Equal ends cost a comparison each. What lies between costs a hash and `O(log n)`.
pub fn match_lists<T: Copy, K: Eq + Hash>(
    old: &[T],
    new: &[T],
    key: impl Fn(T) -> K,
    mut report: impl FnMut(Match<T>),
) {
    let (head, tail) = common_ends(old, new, |a, b| key(*a) == key(*b));
    let ends = old.iter().zip(new).take(head).chain(old.iter().rev().zip(new.iter().rev()).take(tail));
    ends.for_each(|(a, b)| report(Match::Kept(*a, *b)));

    let (old, new) = (&old[head..old.len() - tail], &new[head..new.len() - tail]);
    let old_positions: FxHashMap<K, usize> =
        old.iter().enumerate().map(|(index, entry)| (key(*entry), index)).collect();
    let survivors: Vec<(usize, usize)> = new
        .iter()
        .enumerate()
        .filter_map(|(index, entry)| Some((*old_positions.get(&key(*entry))?, index)))
        .collect();
    let (mut old_kept, mut new_kept) = (vec![false; old.len()], vec![false; new.len()]);
    for (was, is) in longest_rising(&survivors) {
        (old_kept[was], new_kept[is]) = (true, true);
        report(Match::Kept(old[was], new[is]));
    }
    let rest = old.iter().zip(old_kept).chain(new.iter().zip(new_kept)).filter(|(_, kept)| !kept);
    rest.for_each(|(entry, _)| report(Match::Changed(*entry)));
}

/// A longest subsequence whose first numbers rise, from its end backwards.
fn longest_rising(pairs: &[(usize, usize)]) -> impl Iterator<Item = (usize, usize)> {
    // `ends[n]` is the pair with the lowest number that ends a rising run of length n + 1.
    let mut ends: Vec<usize> = Vec::new();
    let mut before = Vec::with_capacity(pairs.len());
    for (index, pair) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end].0 < pair.0);
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        if length == ends.len() { ends.push(index) } else { ends[length] = index }
    }
    std::iter::successors(ends.last().copied(), move |&index| before[index]).map(|index| pairs[index])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changed(old: &str, new: &str) -> String {
        let mut changed = Vec::new();
        match_lists(
            old.as_bytes(),
            new.as_bytes(),
            |letter| letter,
            |found| {
                if let Match::Changed(letter) = found {
                    changed.push(char::from(letter));
                }
            },
        );
        changed.sort_unstable();
        changed.into_iter().collect()
    }

    #[test]
    fn only_what_came_went_or_moved_is_changed() {
        assert_eq!(changed("abcde", "abcde"), "");
        assert_eq!(changed("abcde", "abXde"), "Xc");
        assert_eq!(changed("abcde", "eabcd"), "ee");
        assert_eq!(changed("abcde", "bcdea"), "aa");
        assert_eq!(changed("", "ab"), "ab");
    }
}
