use std::collections::BTreeMap;

use fastrand::Rng;
use tilepane_core::geometry::SpaceRect;
use tilepane_core::{Color, FrameStats};
use tilepane_layout::{Entry, Rank, SpatialId};

use crate::commit::{Item, Properties};
use crate::paint::layering::SEARCH_DEPTH;
use crate::paint::stack::LayerStack;
use crate::testing::{item, node, rect};

type Drawings = BTreeMap<u64, (Item, Properties)>;

/// 0 is the window.
fn in_space(number: u64) -> Properties {
    let space = if number == 0 { SpatialId::Window } else { SpatialId::Own(node(number)) };
    Properties { space, clip: None, effect: None, canvas_layer: None, viewport: None }
}

/// Space 1 can go anywhere, and the others move a little.
fn reach(from: SpatialId, rect: SpaceRect, to: SpatialId) -> SpaceRect {
    match from {
        _ if from == to => rect,
        _ if from == in_space(1).space => SpaceRect::EVERYTHING,
        _ => rect.inflated(2),
    }
}

fn update(stack: &mut LayerStack) -> FrameStats {
    let mut stats = FrameStats::default();
    stack.update(reach, &mut stats);
    stats
}

fn cell(number: u64) -> SpaceRect {
    rect(number as i32 % 40 * 20, number as i32 / 40 * 20, 15, 15)
}

fn put(stack: &mut LayerStack, number: u64, bounds: SpaceRect, space: u64) {
    stack.put(Rank::new(number), item(number, bounds, Color::RED), in_space(space));
}

/// The rule, applied to one drawing or faded group after another.
fn one_by_one(drawings: &Drawings) -> Vec<(Properties, Vec<Entry>)> {
    let mut layers: Vec<(Properties, SpaceRect, Vec<Entry>)> = Vec::new();
    let drawings: Vec<_> = drawings.values().collect();
    for group in drawings.chunk_by(|a, b| a.0.fade.is_some() && (a.0.fade, a.1) == (b.0.fade, b.1)) {
        let (properties, top) = (group[0].1, layers.len());
        let claim = group.iter().fold(SpaceRect::EMPTY, |claim, (item, _)| claim.union(item.claim));
        let mut choice = top;
        for (index, (other, bounds, _)) in layers.iter().enumerate().rev().take(SEARCH_DEPTH) {
            choice = if *other == properties { index } else { choice };
            if reach(other.space, *bounds, properties.space).intersects(claim) {
                break;
            }
        }
        layers.extend((choice == top).then(|| (properties, SpaceRect::EMPTY, Vec::new())));
        layers[choice].1 = layers[choice].1.union(claim);
        layers[choice].2.extend(group.iter().map(|(item, _)| item.entry));
    }
    layers.into_iter().map(|(properties, _, entries)| (properties, entries)).collect()
}

#[test]
fn edits_give_the_layers_that_the_rule_gives_from_scratch() {
    for seed in 0..40 {
        let (mut rng, mut stack, mut drawings) =
            (Rng::with_seed(seed), LayerStack::default(), Drawings::new());
        // From a few promoted drawings to more than a search passes.
        let rarity = [5, 40, 300][seed as usize % 3];
        for step in 0..25 {
            let start = rng.u64(..600);
            let numbers = if step == 0 { 0..600 } else { start..start + [1, 2, 50][rng.usize(..3)] };
            let (removes, fade) =
                (step > 0 && rng.u8(..4) == 0, (rng.u8(..4) == 0).then_some((node(start), 0.5)));
            for number in numbers {
                if removes {
                    stack.remove(Rank::new(number));
                    drawings.remove(&number);
                    continue;
                }
                let bounds = cell(number).inflated(if rng.u8(..10) == 0 { rng.i32(0..40) } else { 0 });
                let properties = in_space(if rng.u32(..rarity) == 0 { rng.u64(1..90) } else { 0 });
                let item = Item { fade, ..item(number, bounds, Color::RED) };
                stack.put(Rank::new(number), item.clone(), properties);
                drawings.insert(number, (item, properties));
            }
            update(&mut stack);
            let layers = stack.layers().iter();
            let found =
                layers.map(|(key, items)| (key.properties, items.iter().map(|item| item.entry).collect()));
            assert_eq!(found.collect::<Vec<_>>(), one_by_one(&drawings), "seed {seed}, step {step}");
            for (index, (key, items)) in stack.layers().iter().enumerate() {
                let mut below = stack.layers()[..index].iter().map(|(key, _)| key);
                assert!(!below.clone().any(|other| other == key));
                assert_eq!(key.serial > 0, below.any(|other| other.properties == key.properties));
                assert!(items.iter().all(|item| item.claim == drawings[&number_of(item)].0.claim));
            }
        }
    }
}

fn number_of(item: &Item) -> u64 {
    u64::from(slotmap::Key::data(&item.entry.node).as_ffi() as u32)
}

#[test]
fn promoting_one_drawing_moves_only_it_and_what_it_can_overlap() {
    let [few, many] = [2000, 20_000].map(|count| {
        let mut stack = LayerStack::default();
        (0..count).for_each(|number| put(&mut stack, number, cell(number), 0));
        update(&mut stack);
        [(0, 2), (5, 2), (0, 0)].map(|(growth, space)| {
            put(&mut stack, 500, cell(500).inflated(growth), space);
            let stats = update(&mut stack);
            (stack.layers().len(), stats.items_layered, stats.overlap_tests)
        })
    });
    assert_eq!(few, many);
    // Grown, it reaches the next in its row and three in the row below.
    assert_eq!(few.map(|(layers, layered, _)| (layers, layered)), [(2, 1), (3, 4), (1, 5)]);
}

#[test]
fn a_layer_keeps_its_key_when_another_like_it_comes_below() {
    let mut stack = LayerStack::default();
    (0..1000).for_each(|number| put(&mut stack, number, cell(number), u64::from(number == 500)));
    update(&mut stack);
    let (key, before) = stack.layers()[2].clone();
    put(&mut stack, 100, cell(100).inflated(5), 2);
    assert_eq!(update(&mut stack).items_layered, 5);
    assert_eq!((stack.layers().len(), stack.layers()[4].0), (5, key));
    before.differences(&stack.layers()[4].1, |_, _| panic!("its items are the same"));
}
