//! Where two pictures differ, and which widgets are there.

use image::RgbaImage;
use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::{IVec2, UVec2};

use super::cause::{Cause, PIXELS};
use super::record::Record;
use crate::testing::snapshot::compare::gap;

#[derive(Clone, Copy)]
pub(super) struct Pictures<'a> {
    pub(super) old: &'a RgbaImage,
    pub(super) new: &'a RgbaImage,
    /// How far a channel may be out.
    pub(super) levels: u8,
}

pub(super) fn bounds(picture: &RgbaImage) -> DeviceRect {
    DeviceRect::from_size(UVec2::from(picture.dimensions()).as_ivec2())
}

/// Whether a rectangle, which may have no area, is in or beside another.
pub(super) fn touches(rect: DeviceRect, other: DeviceRect) -> bool {
    !other.is_empty() && rect.min.cmple(other.max).all() && rect.max.cmpge(other.min).all()
}

fn row(picture: &RgbaImage, area: DeviceRect, y: i32) -> &[[u8; 4]] {
    let start = (area.min.y + y) as usize * picture.width() as usize + area.min.x as usize;
    &picture.as_raw().as_chunks().0[start..][..area.size().x as usize]
}

impl Pictures<'_> {
    /// The pixels that differ in an area of the new picture, which lay `shift` further on in the old one.
    pub(super) fn differences(
        self,
        area: DeviceRect,
        shift: IVec2,
    ) -> impl DoubleEndedIterator<Item = IVec2> {
        let area = area.intersection(bounds(self.new)).intersection(bounds(self.old).translated(-shift));
        let heights = 0..if area.is_empty() { 0 } else { area.size().y };
        let rows =
            heights.map(move |y| (y, row(self.old, area.translated(shift), y), row(self.new, area, y)));
        rows.filter(|(_, old, new)| old != new).flat_map(move |(y, old, new)| {
            let differs = move |&x: &usize| gap(old[x], new[x]) > self.levels;
            (0..new.len()).filter(differs).map(move |x| area.min + IVec2::new(x as i32, y))
        })
    }

    pub(super) fn differ(self, area: DeviceRect, shift: IVec2) -> bool {
        self.differences(area, shift).next().is_some()
    }

    /// The bounds of all that differs. That is the whole new picture if only their sizes do.
    pub(super) fn changed_area(self) -> DeviceRect {
        let all = bounds(self.new);
        let rows = (0..all.max.y).map(|y| DeviceRect::new(all.min.with_y(y), all.max.with_y(y + 1)));
        let spans = rows.filter_map(|row| {
            let mut found = self.differences(row, IVec2::ZERO);
            let first = found.next()?;
            Some(DeviceRect::new(first, found.next_back().unwrap_or(first) + 1))
        });
        spans.reduce(DeviceRect::union).unwrap_or(all)
    }

    /// The topmost widgets at the pixels that differ, for when nothing better is known.
    pub(super) fn widgets_under(self, record: &Record) -> Vec<Cause> {
        let (all, count) = (bounds(self.new), record.entries.len());
        let place = |at: IVec2| at.y as usize * all.size().x as usize + at.x as usize;
        let mut order: Vec<usize> = record.subtree(0).collect();
        // A box that is laid over others and shows nothing, as to catch the pointer, hides none of them.
        order.retain(|&index| !record.entries[index].is_clear_overlay());
        order.sort_by_cached_key(|&index| record.layer(index));
        let mut owners = vec![0_u32; all.area() as usize];
        for index in order {
            let (area, owner) = (record.entries[index].shown.intersection(all), record.owner(index) as u32);
            for y in (area.min.y..area.max.y).filter(|_| !area.is_empty()) {
                owners[place(area.min.with_y(y))..place(area.max.with_y(y))].fill(owner);
            }
        }
        let (mut held, mut differing) = (vec![0_usize; count], vec![0_usize; count]);
        owners.chunk_by(|a, b| a == b).for_each(|run| held[run[0] as usize] += run.len());
        self.differences(all, IVec2::ZERO).for_each(|at| differing[owners[place(at)] as usize] += 1);

        // What a change pushes comes after it, and uncovers the boxes around it. A new background changes all of a box.
        let mut found: Vec<usize> = (0..count).filter(|&index| differing[index] > 0).collect();
        found.sort_by_key(|&index| {
            let holds_widgets = record.subtree(index).skip(1).any(|inner| record.entries[inner].is_widget);
            holds_widgets && differing[index] * 10 < held[index] * 9
        });
        let cause = |index: usize| {
            let entry = &record.entries[index];
            Cause::new(record.bare_title(index), entry.location.clone(), PIXELS, entry.shown)
        };
        found.into_iter().map(cause).collect()
    }
}
