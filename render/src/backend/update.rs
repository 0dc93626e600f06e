//! What turns one frame's pixels into another's.

use tilepane_core::geometry::{DevicePixels, DeviceRect};
use tilepane_core::glam::IVec2;

use crate::Region;

/// Pixels that are copied from elsewhere in the same image, as when content scrolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shift {
    /// Where they end up.
    pub(crate) area: DeviceRect,
    /// How far they move.
    pub(crate) by: IVec2,
}

impl Shift {
    /// The area in strips of `rows`, ordered so that none is written before it has been read.
    pub(crate) fn strips(self, rows: i32) -> impl Iterator<Item = DeviceRect> {
        let Self { area, by } = self;
        (0..area.size().y).step_by(rows as usize).map(move |done| {
            let top = if by.y > 0 { area.max.y - done - rows } else { area.min.y + done };
            DeviceRect::new(area.min.with_y(top), area.max.with_y(top + rows)).intersection(area)
        })
    }
}

/// First the shift is done, and then the damage is drawn.
#[derive(Clone, Debug, Default)]
pub struct Update {
    pub(crate) shift: Option<Shift>,
    pub(crate) damage: Region<DevicePixels>,
}

impl Update {
    pub(crate) fn redraw(area: DeviceRect) -> Self {
        let mut update = Self::default();
        update.damage.add(area);
        update
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.shift.is_none() && self.damage.is_empty()
    }

    /// The pixels that it writes.
    pub(crate) fn changed(&self) -> Vec<DeviceRect> {
        let mut changed = self.damage.clone();
        changed.extend(self.shift.map(|shift| shift.area));
        changed.rects().to_vec()
    }

    /// Becomes the one update that has the result of this and then `next`.
    pub(crate) fn append(&mut self, next: &Self) {
        if let Some(shift @ Shift { area, by }) = next.shift {
            let stale = self.damage.rects().to_vec();
            self.damage.extend(stale.iter().map(|rect| rect.translated(by).intersection(area)));
            self.shift = Some(self.shift.map_or(shift, |first| {
                let both = area.intersection(first.area.translated(by));
                self.damage.extend(area.union(first.area).without(both));
                Shift { area: both, by: first.by + by }
            }));
        }
        self.damage.extend(next.damage.rects().iter().copied());
        self.shift.take_if(|shift| {
            shift.by == IVec2::ZERO || self.damage.rects().iter().any(|rect| rect.contains(shift.area))
        });
        self.shift.take_if(|shift| shift.area.is_empty());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIDE: i32 = 24;
    const ALL: DeviceRect = DeviceRect::from_size(IVec2::splat(SIDE));

    fn index(at: IVec2) -> usize {
        (at.y * SIDE + at.x) as usize
    }

    fn apply(image: &mut [u32], update: &Update, draw: impl Fn(usize) -> u32) {
        if let Some(shift) = update.shift {
            for strip in shift.strips(5) {
                let read: Vec<_> = strip.cells(IVec2::ONE).map(|at| image[index(at - shift.by)]).collect();
                strip.cells(IVec2::ONE).zip(read).for_each(|(at, pixel)| image[index(at)] = pixel);
            }
        }
        let damaged = update.damage.rects().iter().flat_map(|rect| rect.cells(IVec2::ONE));
        damaged.for_each(|at| image[index(at)] = draw(index(at)));
    }

    #[test]
    fn any_run_of_updates_can_be_done_as_one() {
        for seed in 0..2000 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut point = |from: i32, to: i32| IVec2::new(rng.i32(from..to), rng.i32(from..to));
            let mut old: Vec<u32> = (0..(SIDE * SIDE) as u32).collect();
            let (mut new, mut all) = (old.clone(), Update::default());
            for step in 1..5 {
                let (view, by) = (DeviceRect::new(point(0, 4), point(20, SIDE + 1)), point(-3, 4));
                let corner = point(0, SIDE);
                let mut update = Update::redraw(DeviceRect::new(corner, corner + 3).intersection(ALL));
                let shift = Shift { area: view.intersection(view.translated(by)), by };
                update.shift = Some(shift).filter(|_| point(0, 4).x > 0);
                apply(&mut new, &update, |at| step * 1000 + at as u32);
                all.append(&update);
            }
            apply(&mut old, &all, |at| new[at]);
            assert_eq!(old, new, "seed {seed}");
        }
    }
}
