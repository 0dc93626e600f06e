use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;
use tilepane_core::Color;
use tilepane_core::geometry::SpaceRect;
use tilepane_layout::Rank;

use super::{Change, Damage};
use crate::commit::{Item, ItemList};
use crate::testing::{item, node, rect};

fn between(old: &ItemList, new: &ItemList) -> Damage {
    let mut damage = Damage::default();
    damage.between_lists(old, new, true);
    damage
}

fn edited(list: &ItemList, edits: impl IntoIterator<Item = (u64, Option<Item>)>) -> ItemList {
    let mut copy = list.clone();
    copy.edit(edits.into_iter().map(|(label, item)| (Rank::new(label), item.map(Arc::new))).collect());
    copy
}

fn cell(number: u64) -> SpaceRect {
    rect(number as i32 % 100 * 20, number as i32 / 100 * 20, 10, 10)
}

/// Each has ten times its number as its label.
fn grid(count: u64) -> ItemList {
    edited(
        &ItemList::default(),
        (0..count).map(|number| (10 * number, Some(item(number, cell(number), Color::RED)))),
    )
}

#[test]
fn each_change_has_its_pixels_and_its_cause() {
    let (old, red) = (grid(5000), |number, bounds| Some(item(number, bounds, Color::RED)));
    let cases = [
        (vec![(75, red(9000, cell(9000)))], vec![(9000, Change::Added, cell(9000))]),
        (vec![(70, None)], vec![(7, Change::Removed, cell(7))]),
        (vec![(70, Some(item(7, cell(7), Color::BLUE)))], vec![(7, Change::Repainted, cell(7))]),
        (vec![(70, red(7, cell(9)))], vec![(7, Change::Moved, cell(7)), (7, Change::Moved, cell(9))]),
        (vec![(70, None), (30_005, red(7, cell(7)))], vec![(7, Change::Reordered, cell(7)); 2]),
        // Another rank between the same neighbours is no change.
        (vec![(70, None), (75, red(7, cell(7)))], vec![]),
    ];
    for (edits, causes) in cases {
        let damage = between(&old, &edited(&old, edits));
        let mut expected: Vec<_> =
            causes.into_iter().map(|(id, change, rect)| (node(id), change, rect)).collect();
        assert_eq!(damage.causes, expected);
        expected.dedup();
        assert_eq!(damage.rects.area(), 100 * expected.len());
    }
}

#[test]
fn only_what_differs_is_compared() {
    let old = grid(20_000);
    let blinked = old.with_replaced(item(12_345, cell(12_345), Color::BLUE)).expect("it is in the list");
    let mut compared = 0;
    old.differences(&edited(&blinked, [(50, None)]), |old, new| compared += old.len() + new.len());
    assert_eq!(compared, 3);
    assert_eq!(between(&old, &blinked).rects.rects(), [cell(12_345)]);
    assert!(old.with_replaced(item(30_000, cell(1), Color::BLUE)).is_none());
}

#[test]
fn damage_between_any_two_versions_covers_every_pixel_that_differs() {
    for seed in 0..20 {
        let (mut rng, mut list, mut labels) = (Rng::with_seed(seed), ItemList::default(), BTreeMap::new());
        let mut versions = Vec::new();
        for count in [80, 1, 2, 1, 5, 1, 20, 1] {
            for number in (0..count).map(|_| rng.u64(..60)).collect::<Vec<_>>() {
                let (old, label) = (labels.remove(&number), rng.u64(..1000) * 60 + number);
                let bounds = rect((number * 7 % 32) as i32 + rng.i32(0..2), (number * 5 % 32) as i32, 8, 8);
                let new = (rng.u8(..5) > 0).then(|| old.filter(|_| rng.bool()).unwrap_or(label));
                labels.extend(new.map(|label| (number, label)));
                let added = new.map(|label| {
                    (label, Some(item(number, bounds, Color::rgb(number as u8, rng.u8(..2), 0))))
                });
                list = edited(&list, old.map(|label| (label, None)).into_iter().chain(added));
            }
            versions.push(list.clone());
        }
        for (old, new) in versions.iter().flat_map(|old| versions.iter().map(move |new| (old, new))) {
            let damage = between(old, new);
            for pixel in (0..400).map(|index| rect(index % 20 * 2, index / 20 * 2, 1, 1)) {
                let [was, is] = [old, new].map(|list| list.touching(pixel).map(|item| &item.drawing));
                assert!(
                    was.eq(is) || damage.rects.rects().iter().any(|rect| rect.contains(pixel)),
                    "seed {seed}"
                );
            }
        }
    }
}
