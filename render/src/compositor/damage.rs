//! The damage pass: where old and new items differ. Widgets never report damage, so none can forget to.

use std::cell::LazyCell;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use tilepane_core::canvas::{ByValue, Mark, Marks};
use tilepane_core::geometry::{Rect, Sides, SpacePixels, SpaceRect};
use tilepane_core::glam::IVec2;
use tilepane_core::slices::common_ends;
use tilepane_core::tree::NodeId;
use tilepane_layout::reorder::{Match, match_lists};

use super::marks::changed_end;
use super::scene::Scene;
use crate::Region;
use crate::backend::BLUR_REACH;
use crate::commit::display::{DisplayItem, Outline, Paint, TextRun};
use crate::commit::{Item, ItemList};

type Rects = Region<SpacePixels>;

/// What happened to a node's drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// It is new in its layer.
    Added,
    /// It has left its layer.
    Removed,
    /// It passed another in the paint order.
    Reordered,
    /// It is elsewhere in its layer.
    Moved,
    /// It looks different.
    Repainted,
}

/// Where a layer's items differ from the last scene's.
#[derive(Default)]
pub(super) struct Damage {
    pub(super) rects: Rects,
    /// The same pixels by their causes, while those are wanted.
    pub(super) causes: Vec<(NodeId, Change, SpaceRect)>,
}

/// Gives each layer of `next` its damage against the layer of the same key in `last`.
pub(super) fn derive(last: &Scene, next: &mut Scene, explains: bool) {
    let by_key =
        LazyCell::new(|| last.layers.iter().map(|layer| (layer.key, layer)).collect::<FxHashMap<_, _>>());
    for (index, layer) in next.layers.iter_mut().enumerate() {
        let in_place = last.layers.get(index).filter(|old| old.key == layer.key);
        if let Some(old) = in_place.or_else(|| by_key.get(&layer.key).copied()) {
            let mut damage = Damage::default();
            damage.between_lists(&old.items, &layer.items, explains);
            (layer.damage, layer.causes) = (damage.rects.rects().to_vec(), damage.causes);
        }
    }
}

impl Damage {
    /// Any two versions of a list can be compared, at the cost of what differs.
    pub(super) fn between_lists(&mut self, old: &ItemList, new: &ItemList, explains: bool) {
        // Which entries are in both shows only at the end, since one can leave one stretch for another.
        let [mut were, mut are] = [FxHashSet::default(), FxHashSet::default()];
        let mut changed = Vec::new();
        old.differences(new, |old, new| {
            // Most often one item has been repainted.
            if let ([old], [new]) = (old, new)
                && old.entry == new.entry
            {
                return self.between_items(old, new, explains);
            }
            if explains {
                were.extend(old.iter().map(|item| item.entry));
                are.extend(new.iter().map(|item| item.entry));
            }
            let compare = |found| match found {
                Match::Kept(old, new) => self.between_items(old, new, explains),
                Match::Changed(item) => changed.push(item),
            };
            match_lists(old, new, |item| item.entry, compare);
        });
        for item in changed {
            let change = match (were.contains(&item.entry), are.contains(&item.entry)) {
                (true, true) => Change::Reordered,
                (true, false) => Change::Removed,
                (false, _) => Change::Added,
            };
            self.add(item, explains.then_some(change), |rects| add_all(item, &item.drawing, rects));
        }
    }

    fn between_items(&mut self, old: &Item, new: &Item, explains: bool) {
        let change = if old.origin == new.origin { Change::Repainted } else { Change::Moved };
        self.add(new, explains.then_some(change), |rects| between_items(old, new, rects));
    }

    fn add(&mut self, item: &Item, cause: Option<Change>, find: impl Fn(&mut Rects)) {
        find(&mut self.rects);
        if let Some(change) = cause {
            let mut own = Rects::default();
            find(&mut own);
            self.causes.extend(own.rects().iter().map(|&rect| (item.entry.node, change, rect)));
        }
    }
}

fn between_items(old: &Item, new: &Item, damage: &mut Rects) {
    if (old.origin, &old.corners, old.fade) != (new.origin, &new.corners, new.fade) {
        add_all(old, &old.drawing, damage);
        return add_all(new, &new.drawing, damage);
    }
    if old.bounds == new.bounds && Arc::ptr_eq(&old.drawing, &new.drawing) {
        return;
    }
    let (head, tail) =
        common_ends(&old.drawing, &new.drawing, |a, b| a == b && old.visible(a.ink) == new.visible(b.ink));
    let (before, after) =
        (&old.drawing[head..old.drawing.len() - tail], &new.drawing[head..new.drawing.len() - tail]);
    for (a, b) in before.iter().zip(after) {
        between_display_items((old, a), (new, b), damage);
    }
    let paired = before.len().min(after.len());
    add_all(old, &before[paired..], damage);
    add_all(new, &after[paired..], damage);
}

fn add_all(item: &Item, display_items: &[DisplayItem], damage: &mut Rects) {
    damage.extend(display_items.iter().map(|display_item| item.visible(display_item.ink)));
}

fn between_display_items(
    (old, a): (&Item, &DisplayItem),
    (new, b): (&Item, &DisplayItem),
    damage: &mut Rects,
) {
    let (was, is) = (old.visible(a.ink), new.visible(b.ink));
    if a == b && was == is {
        return;
    }
    let narrower = match (&a.paint, &b.paint) {
        _ if a.corners != b.corners => None,
        (
            Paint::Marks { marks: from, scale, color },
            Paint::Marks { marks: to, scale: new_scale, color: new_color },
        ) if (scale, color) == (new_scale, new_color) => {
            return between_marks((from, was), (to, is), (*scale, new.origin), damage);
        }
        (Paint::Text(from), Paint::Text(to)) => changed_glyphs(from, to)
            .filter(|_| {
                // What both runs share must also be cut alike.
                let shared = from
                    .pixels(from.shaped.ink)
                    .intersection(to.pixels(to.shaped.ink))
                    .translated(new.origin);
                was.intersection(shared) == is.intersection(shared)
            })
            .map(|changed| [changed.translated(new.origin), SpaceRect::EMPTY]),
        (from, to) => unchanged_corner(from, to).filter(|_| was.min == is.min).map(|corner| {
            // Only the far edges of a box that was resized differ, or those of the clip around it.
            let (all, kept) = (was.union(is), corner.saturating_add(new.origin).min(was.max.min(is.max)));
            [
                SpaceRect::new(all.min.with_x(kept.x), all.max.with_y(kept.y)),
                SpaceRect::new(all.min.with_y(kept.y), all.max),
            ]
        }),
    };
    match narrower {
        Some(rects) => damage.extend(rects.map(|rect| rect.intersection(was.union(is)))),
        None => damage.extend([was, is]),
    }
}

/// Each list comes with the pixels that it is cut to.
fn between_marks(
    (old, was): (&Marks, SpaceRect),
    (new, is): (&Marks, SpaceRect),
    (scale, origin): (f32, IVec2),
    damage: &mut Rects,
) {
    let (old, new, pixels) =
        (old.as_slice(), new.as_slice(), |mark: &Mark| mark.pixels(scale).translated(origin));
    let (head, tail) = common_ends(old, new, |a, b| a == b);
    let mut keep = |mark: &Mark| {
        let shown = [was, is].map(|shown| pixels(mark).intersection(shown));
        damage.extend(shown.into_iter().filter(|_| shown[0] != shown[1]));
    };
    new[..head].iter().chain(&new[new.len() - tail..]).filter(|_| was != is).for_each(&mut keep);
    let (old, new) = (&old[head..old.len() - tail], &new[head..new.len() - tail]);
    if let ([old], [new]) = (old, new)
        && let Some(end) = changed_end(old, new, scale)
        && let shared = pixels(old).intersection(pixels(new))
        && was.intersection(shared) == is.intersection(shared)
    {
        return damage.add(end.translated(origin).intersection(was.union(is)));
    }
    let [old, new] = [(old, was), (new, is)]
        .map(|(marks, shown)| marks.iter().map(|mark| (mark, shown)).collect::<Vec<_>>());
    let mut changed = Vec::new();
    match_lists(
        &old,
        &new,
        |(mark, _)| ByValue(mark),
        |found| match found {
            Match::Kept((mark, _), _) if was != is => keep(mark),
            Match::Kept(..) => {}
            Match::Changed((mark, shown)) => changed.push(pixels(mark).intersection(shown)),
        },
    );
    damage.extend(changed);
}

/// The pixels of the glyphs that differ, if nothing else does.
fn changed_glyphs(old: &TextRun, new: &TextRun) -> Option<SpaceRect> {
    let setting = |run: &TextRun| (run.origin, run.scale, run.color, run.shaped.font_size);
    let (a, b) = (&old.shaped.glyphs, &new.shaped.glyphs);
    let (head, tail) = common_ends(a, b, |a, b| (a.id, a.position) == (b.id, b.position));
    let changed = a[head..a.len() - tail].iter().chain(&b[head..b.len() - tail]);
    (setting(old) == setting(new))
        .then(|| new.pixels(changed.map(|glyph| glyph.ink).fold(Rect::NOTHING, Rect::union)))
}

/// If two boxes or shadows differ only in size, the point up to which their pixels are the same.
fn unchanged_corner(old: &Paint, new: &Paint) -> Option<IVec2> {
    let corner = |a: &Outline, b: &Outline, reach: i32| {
        let alike = (a.rect.min, a.radii) == (b.rect.min, b.radii);
        alike.then(|| {
            a.rect.max.min(b.rect.max).saturating_sub(a.corner_reach().saturating_add(IVec2::splat(reach)))
        })
    };
    match (old, new) {
        (Paint::Box { outline: a, fill, border, border_colors }, Paint::Box { outline: b, .. }) => {
            let restyled = *new
                != Paint::Box { outline: *b, fill: *fill, border: *border, border_colors: *border_colors };
            // A border's inner corners shrink to fit, so resizing can change even the near ones.
            let inner_alike = a.inset(*border).radii == b.inset(*border).radii;
            // Where sides of different colours meet depends on the whole size.
            let one_color = *border_colors == Sides::all(border_colors.top);
            corner(a, b, border.right.max(border.bottom) + 1)
                .filter(|_| !restyled && inner_alike && one_color)
        }
        (
            Paint::Shadow { outline: a, sigma, color, hole: hole_a, inset },
            Paint::Shadow { outline: b, hole: hole_b, .. },
        ) => {
            let restyled = *new
                != Paint::Shadow { outline: *b, sigma: *sigma, color: *color, hole: *hole_b, inset: *inset };
            let reach = (sigma * BLUR_REACH + 2.0).ceil() as i32;
            Some(corner(a, b, reach)?.min(corner(hole_a, hole_b, 1)?)).filter(|_| !restyled)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests;
