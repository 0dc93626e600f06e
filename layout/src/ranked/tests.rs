use std::collections::BTreeMap;

use fastrand::Rng;

use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Number(u64);

impl Summarize for Number {
    /// The greatest.
    type Summary = u64;

    fn summary(&self) -> u64 {
        self.0
    }

    fn join(earlier: u64, later: u64) -> u64 {
        earlier.max(later)
    }
}

type Model = BTreeMap<Rank, Number>;

/// Lists that grow and shrink by scattered edits and by stretches, each with what it should hold.
fn versions(seed: u64) -> Vec<(RankedList<Number>, Model)> {
    let (mut rng, mut list, mut model) = (Rng::with_seed(seed), RankedList::default(), Model::new());
    let next = |_| {
        let (start, adds) = (rng.u64(..3000), rng.bool());
        let labels: Vec<u64> = match rng.bool() {
            true => (start..start + rng.u64(..1500)).collect(),
            false => (0..rng.usize(..5)).map(|_| rng.u64(..4000)).collect(),
        };
        let value = |label: u64| adds.then_some(Number((label * 7919 + start) % 1000));
        let edits: Vec<_> = labels.into_iter().map(|label| (Rank::new(label), value(label))).collect();
        for &(rank, value) in &edits {
            match value {
                Some(value) => model.insert(rank, value),
                None => model.remove(&rank),
            };
        }
        list.edit(edits);
        (list.clone(), model.clone())
    };
    (0..30).map(next).collect()
}

#[test]
fn every_version_answers_as_a_sorted_map_does() {
    for (list, model) in (0..10).flat_map(versions) {
        let all = || model.iter().map(|(rank, value)| (*rank, value));
        assert!(list.iter().eq(all()));
        assert_eq!(list.summary(), model.values().map(|value| value.0).max());
        let large = || all().filter(|(_, value)| value.0 > 990);
        assert!(list.search(|piece| piece.summary() > 990).eq(large()));
        assert_eq!(list.search_back(|piece| piece.summary() > 990), large().next_back());
        for rank in (0..4500).step_by(337).map(Rank::new) {
            assert_eq!(list.get(rank), model.get(&rank));
            assert_eq!(list.before(rank), all().rfind(|(at, _)| *at < rank));
            assert_eq!(list.after(Some(rank)).next(), all().find(|(at, _)| *at > rank));
        }
    }
}

#[test]
fn a_value_wins_over_a_removal_of_its_rank() {
    let (rank, mut list) = (Rank::new(1), RankedList::default());
    list.edit(vec![(rank, None), (rank, Some(Number(5))), (rank, None)]);
    assert_eq!(list.get(rank), Some(&Number(5)));
}

#[test]
fn bisection_finds_each_boundary() {
    let list: RankedList<_> = (1..600).map(|label| (Rank::new(label), Number(label))).collect();
    assert_eq!(list.partition(|_| false), None);
    (1..600).for_each(|label| assert_eq!(list.partition(|value| value.0 <= label), Some(Rank::new(label))));
}

#[test]
fn any_two_versions_compare_as_their_contents_do() {
    let versions = versions(1);
    for ((old, were), (new, are)) in versions.iter().flat_map(|a| versions.iter().map(move |b| (a, b))) {
        let mut found = Vec::new();
        old.compare(new, |difference| match difference {
            Difference::Both(_, a, b) if a != b => found.push((Some(a), Some(b))),
            Difference::Removed(_, a) => found.push((Some(a), None)),
            Difference::Added(_, b) => found.push((None, Some(b))),
            Difference::Both(..) | Difference::Shared => {}
        });
        let pairs = (0..4500).map(Rank::new).map(|rank| (were.get(&rank), are.get(&rank)));
        assert!(pairs.filter(|(a, b)| a != b).eq(found));
    }
}

#[test]
fn a_comparison_skips_what_is_shared() {
    let old: RankedList<_> = (0..100_000).map(|label| (Rank::new(2 * label), Number(label))).collect();
    let mut new = old.clone();
    for label in [7, 90_001, 150_003] {
        new.edit(vec![(Rank::new(label), Some(Number(0))), (Rank::new(label + 1), None)]);
    }
    let mut steps = 0;
    old.compare(&new, |_| steps += 1);
    assert!((6..300).contains(&steps), "{steps}");
    assert!(old.is_same(&old.clone()) && !old.is_same(&new));
}
