//! Finds the pixels of the last frame that the next one shows again somewhere else.
//!
//! A pixel can be moved if every layer gives it in its new place what it gave it in the old one. A layer does that if
//! it moves just as far, or if it stands still and is one colour along the way. The rest is damage.

use tilepane_core::geometry::{DevicePixels, DeviceRect, RoundedRect, Sides, SpaceRect};
use tilepane_core::glam::{IVec2, Mat3};
use tilepane_layout::reorder::{Match, match_lists};

use super::view::LayerView;
use crate::backend::{ClipShape, Shift, Update};
use crate::commit::Item;
use crate::commit::display::{DisplayItem, Paint};
use crate::{Layer, Region, Scene};

/// A still layer with more items than this in the way is not looked at item by item.
const MOST_STILL_ITEMS: usize = 48;

/// An update that moves pixels in place of drawing all of `damage`, if that saves at least half of what it moves.
pub(super) fn by_moving(last: &Scene, next: &Scene, damage: &Region<DevicePixels>) -> Option<Update> {
    let stays = |(old, new): (&Layer, &Layer)| old.key == new.key && old.view.to_window == new.view.to_window;
    if last.layers.iter().zip(&next.layers).all(stays) {
        return None;
    }
    let mut matches = Vec::new();
    let [old, new] = [last, next].map(|scene| scene.layers.iter().collect::<Vec<_>>());
    match_lists(&old, &new, |layer| (layer.key, layer.copy), |found| matches.push(found));
    let shift = matches.iter().filter_map(shift_of).max_by_key(|shift| shift.area.area())?;

    let (area, source) = (shift.area, shift.area.translated(-shift.by));
    let [lowest_old, lowest_new] = [(&old, source), (&new, area)]
        .map(|(layers, area)| layers.iter().rposition(|layer| layer.opaque.contains(area)).unwrap_or(0));
    let is_among = |layers: &[&Layer], layer: &Layer| layers.iter().any(|other| std::ptr::eq(*other, layer));
    let (hidden_old, hidden_new) = (&old[..lowest_old], &new[..lowest_new]);
    let mut wrong = Wrong { shift, pixels: Region::default() };
    for found in matches {
        match found {
            Match::Kept(old, new) if is_among(hidden_old, old) && is_among(hidden_new, new) => {}
            Match::Kept(old, new) => wrong.compare(old, new),
            Match::Changed(layer) => wrong.add_both(layer.window_bounds()),
        }
    }
    let mut update = Update { shift: Some(shift), damage: wrong.pixels };
    if update.damage.area() as u64 > area.area() / 2 {
        return None;
    }
    update.damage.extend(damage.rects().iter().flat_map(|rect| rect.without(area)));
    (update.damage.area() as u64 + area.area() / 2 <= damage.area() as u64).then_some(update)
}

/// How far a layer has moved, if by whole pixels and with no other change but to its clip.
fn distance(old: &LayerView, new: &LayerView) -> Option<IVec2> {
    let is_plain = |view: &LayerView| view.groups.is_empty() && view.zoom == 1.0;
    let by = new.pixel_offset()?.checked_sub(old.pixel_offset()?)?;
    (is_plain(old) && is_plain(new) && old.opacity == new.opacity).then_some(by)
}

fn shift_of(found: &Match<&Layer>) -> Option<Shift> {
    let Match::Kept(old, new) = found else { return None };
    let by = distance(&old.view, &new.view).filter(|by| *by != IVec2::ZERO)?;
    let area = old.window_bounds().translated(by).intersection(new.window_bounds());
    (!area.is_empty()).then_some(Shift { area, by })
}

/// The pixels that a shift gets wrong.
struct Wrong {
    shift: Shift,
    pixels: Region<DevicePixels>,
}

impl Wrong {
    fn add(&mut self, rects: impl IntoIterator<Item = DeviceRect>) {
        self.pixels.extend(rects.into_iter().map(|rect| rect.intersection(self.shift.area)));
    }

    /// Something that stays is missing from its place, and is dragged along to another.
    fn add_both(&mut self, rect: DeviceRect) {
        self.add([rect, rect.translated(self.shift.by)]);
    }

    fn compare(&mut self, old: &Layer, new: &Layer) {
        let (Shift { area, by }, was, is) = (self.shift, old.window_bounds(), new.window_bounds());
        if !(is.intersects(area) || was.translated(by).intersects(area)) {
            return;
        }
        let followed = match distance(&old.view, &new.view) {
            Some(distance) if distance == by => self.moving(old, new),
            Some(IVec2::ZERO) if old.view.clip == new.view.clip => self.still(new),
            _ => None,
        };
        if followed.is_none() {
            self.add([was.translated(by), is]);
        }
    }

    /// A layer that moves with the pixels differs only where it changed, and where its clips do not follow.
    fn moving(&mut self, old: &Layer, new: &Layer) -> Option<()> {
        let by = self.shift.by;
        let content = old.window_bounds().translated(by).union(new.window_bounds());
        let (was, is) = (old.view.clip.rect.translated(by), new.view.clip.rect);
        self.add(was.without(is).into_iter().chain(is.without(was)).map(|rect| rect.intersection(content)));
        let outlines = |view: &LayerView, by: IVec2| -> Option<Vec<_>> {
            view.clip.shapes.iter().map(|shape| Some(upright(shape)?.translated(by))).collect()
        };
        let [was, is] = [outlines(&old.view, by)?, outlines(&new.view, IVec2::ZERO)?];
        for index in (0..was.len().max(is.len())).filter(|&index| was.get(index) != is.get(index)) {
            self.add(was.get(index).into_iter().chain(is.get(index)).flat_map(corners));
        }
        self.add(new.damage.iter().map(|rect| new.view.on_screen(*rect)));
        Some(())
    }

    /// A layer that stays differs wherever it is not the same along the way.
    fn still(&mut self, layer: &Layer) -> Option<()> {
        let (Shift { area, by }, view) = (self.shift, &layer.view);
        for shape in &view.clip.shapes {
            corners(&upright(shape)?).into_iter().for_each(|corner| self.add_both(corner));
        }
        layer.damage.iter().for_each(|rect| self.add_both(view.on_screen(*rect)));
        let swept = area.union(area.translated(-by)).translated(-view.pixel_offset()?);
        let swept = SpaceRect::new(swept.min, swept.max);
        let mut items = Vec::new();
        for item in layer.items.touching(swept) {
            if item.opaque.contains(swept) {
                items.clear();
            }
            items.push(item);
            if items.len() > MOST_STILL_ITEMS {
                return None;
            }
        }
        for (item, part) in items.iter().flat_map(|item| item.drawing.iter().map(move |part| (item, part))) {
            let (ink, even) = (item.visible(part.ink), even_part(item, part, by));
            let [ink, even] = [ink, even.intersection(ink)].map(|rect| view.on_screen(rect));
            let right = even.intersection(even.translated(by));
            self.add([ink, ink.translated(by)].into_iter().flat_map(|rect| rect.without(right)));
        }
        Some(())
    }
}

/// The clip in the window, if it lies there on whole pixels.
fn upright(shape: &ClipShape) -> Option<RoundedRect<DevicePixels>> {
    let offset = shape.to_local.z_axis.truncate().round();
    let rect = shape.rect.translated(-offset);
    let pixels = DeviceRect::around_rect(rect);
    (shape.to_local == Mat3::from_translation(offset) && pixels.to_rect() == rect)
        .then_some(RoundedRect { rect: pixels, radii: shape.radii })
}

fn corners(outline: &RoundedRect<DevicePixels>) -> [DeviceRect; 4] {
    let DeviceRect { min, max, .. } = outline.rect;
    let reach = outline.corner_reach() + 1;
    [min, min.with_x(max.x), max, max.with_x(min.x)]
        .map(|corner| DeviceRect::new(corner - reach, corner + reach))
}

/// Pixels of the space in which a display item does not change along `by`.
fn even_part(item: &Item, part: &DisplayItem, by: IVec2) -> SpaceRect {
    let within = |outline: RoundedRect<_>, border: Sides<i32>, axes: [bool; 2]| {
        let reach = outline.corner_reach().saturating_add(IVec2::splat(i32::from(outline.is_rounded())));
        let cut = |axis: usize, border: i32| if axes[axis] { reach[axis].max(border) } else { 0 };
        let [left, right] = [border.left, border.right].map(|border| cut(0, border));
        let [top, bottom] = [border.top, border.bottom].map(|border| cut(1, border));
        outline.rect.inset(Sides { top, right, bottom, left })
    };
    let (moved, none) = (by.cmpne(IVec2::ZERO).into(), Sides::default());
    let even = match part.paint {
        Paint::Box { outline, border, border_colors, .. } => {
            let is_one_color = border_colors == Sides::all(border_colors.top);
            within(outline, border, if is_one_color { moved } else { [true; 2] })
        }
        Paint::Shadow { hole, inset: false, .. } => within(hole, none, moved),
        _ => return SpaceRect::EMPTY,
    };
    let clips =
        part.corners.map(|clip| clip.translated(item.origin)).into_iter().chain(item.corners.iter().copied());
    clips.fold(even.translated(item.origin), |even, clip| even.intersection(within(clip, none, moved)))
}
