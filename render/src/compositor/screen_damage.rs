//! Where two scenes of one size can look different.

use tilepane_core::geometry::{DevicePixels, DeviceRect};
use tilepane_layout::reorder::{Match, match_lists};

use crate::{Layer, Region, Scene};

pub(super) fn between(last: &Scene, next: &Scene, window: DeviceRect) -> Region<DevicePixels> {
    let (old, new): (Vec<_>, Vec<_>) = (
        last.layers.iter().map(|layer| (None, layer)).collect(),
        (0..).map(Some).zip(&next.layers).collect(),
    );
    // Each with the position of its layer. What only the last scene had counts as lying under everything.
    let mut changes: Vec<(Option<usize>, DeviceRect)> = Vec::new();
    match_lists(
        &old,
        &new,
        |(_, layer)| (layer.key, layer.copy),
        |found| match found {
            Match::Kept((_, old), (index, new)) if old.view == new.view => {
                changes.extend(new.damage.iter().map(|rect| (index, new.view.on_screen(*rect))))
            }
            Match::Kept((_, old), (index, new)) => {
                changes.extend([(index, old.window_bounds()), (index, new.window_bounds())])
            }
            Match::Changed((index, layer)) => changes.push((index, layer.window_bounds())),
        },
    );
    changes.sort_by_key(|(index, _)| *index);

    let mut damage = Region::default();
    let mut changes = changes.into_iter().peekable();
    let mut add_below = |damage: &mut Region<DevicePixels>, end: usize| {
        damage.extend(
            std::iter::from_fn(|| changes.next_if(|(index, _)| *index < Some(end))).map(|(_, rect)| rect),
        );
    };
    for (index, layer) in next.layers.iter().enumerate() {
        add_below(&mut damage, index);
        spread_through_backdrops(
            &mut damage,
            layer,
            index.checked_sub(1).map(|previous| &next.layers[previous]),
        );
    }
    add_below(&mut damage, next.layers.len());
    let mut in_window = Region::default();
    in_window.extend(damage.rects().iter().map(|rect| rect.intersection(window)));
    in_window
}

/// Grows the damage so far by the reach of each backdrop filter that starts with `layer`.
fn spread_through_backdrops(damage: &mut Region<DevicePixels>, layer: &Layer, previous: Option<&Layer>) {
    let groups = &layer.view.groups;
    let shared = previous.map_or(0, |previous| {
        groups.iter().zip(&previous.view.groups).take_while(|(a, b)| a.id == b.id).count()
    });
    for (depth, group) in groups.iter().enumerate().skip(shared) {
        let Some(backdrop) = &group.group_effect.backdrop else { continue };
        let spread = |rect: &DeviceRect| {
            let in_group =
                backdrop.reach_of(rect.intersection(backdrop.source)).intersection(backdrop.clip.rect);
            layer.view.out_of_groups(0..depth + 1, in_group)
        };
        let affected: Vec<_> = damage.rects().iter().map(spread).collect();
        damage.extend(affected);
    }
}
