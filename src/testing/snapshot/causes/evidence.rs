//! Whether a difference between two records shows in their pictures. One may not, since code can change and leave
//! the pixels, and so the baseline, as they were.

use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::IVec2;

use super::pairing::Pairs;
use super::pixels::{Pictures, bounds, touches};
use super::properties::{Effect, Property};
use super::record::{Entry, Record};
use super::tokens::read_color;

/// How far from a box its focus ring and its shadow are looked for, in logical pixels.
const RING_REACH: f32 = 6.0;
const SHADOW_REACH: f32 = 32.0;

/// How well a difference explains the pixels.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Weight {
    /// It cannot.
    None,
    /// It might, if nothing else does.
    Faint,
    /// It does, but may itself follow from a change that moved something.
    Follower,
    Firm,
}

impl Weight {
    fn of(is_firm: bool, is_possible: impl FnOnce() -> bool) -> Self {
        match is_firm {
            true => Self::Firm,
            false if is_possible() => Self::Faint,
            false => Self::None,
        }
    }
}

/// Two records with their pictures. An index is of the new record, unless it is called old.
pub(super) struct Evidence<'a> {
    pub(super) old: &'a Record,
    pub(super) new: &'a Record,
    pub(super) pairs: Pairs,
    pub(super) pictures: Pictures<'a>,
}

/// The part of a box that nothing shows through.
fn opaque_part(record: &Record, index: usize) -> Option<DeviceRect> {
    let entry = &record.entries[index];
    read_color(entry.own("background")?).filter(|color| color.a == u8::MAX)?;
    let is_plain = |index: usize| {
        let mut effects = record.entries[index].values.iter().map(|(property, _)| property);
        !effects.any(|it| {
            it.effect == Effect::Transform
                || ["opacity", "filter", "effect", "blend", "mask"].contains(&it.name)
        })
    };
    let radius: f32 = entry.own("radius").filter(|_| !entry.is_outside).unwrap_or("0").parse().ok()?;
    let corner = (radius * record.scale).clamp(0.0, 1e6).ceil() as i32;
    record.ancestry(index).all(is_plain).then(|| entry.rect.inflated(-corner).intersection(entry.shown))
}

impl Evidence<'_> {
    fn both(&self, index: usize) -> Option<(&Entry, &Entry)> {
        Some((&self.old.entries[self.pairs.old_of[index]?], &self.new.entries[index]))
    }

    pub(super) fn is_resized(&self, index: usize) -> bool {
        self.both(index).is_none_or(|(old, new)| old.rect.size() != new.rect.size())
    }

    /// Whether it has another size, or another place in a box around it.
    fn has_shifted_in(&self, index: usize, outer: usize) -> bool {
        self.both(index).zip(self.both(outer)).is_none_or(|((old, new), (old_outer, new_outer))| {
            old.rect.translated(-old_outer.rect.min) != new.rect.translated(-new_outer.rect.min)
        })
    }

    pub(super) fn has_shifted(&self, index: usize) -> bool {
        self.has_shifted_in(index, self.new.entries[index].parent.unwrap_or(0))
    }

    pub(super) fn has_shifted_children(&self, index: usize) -> bool {
        self.new
            .children(index)
            .any(|child| self.pairs.old_of[child].is_some() && self.has_shifted_in(child, index))
    }

    /// The widgets that have another place or size in the picture.
    pub(super) fn moved_widgets(&self) -> impl Iterator<Item = usize> {
        let has_moved =
            |(old, new): (&Entry, &Entry)| new.is_widget && !new.is_outside && old.rect != new.rect;
        self.new.subtree(0).skip(1).filter(move |&index| self.both(index).is_some_and(has_moved))
    }

    /// Whether its pixels differ, wherever it has moved to, leaving out what these entries cover.
    fn differs_under(&self, index: usize, reach: f32, covers: impl Iterator<Item = usize>) -> bool {
        let Some((old, new)) = self.both(index).filter(|_| !self.is_resized(index)) else { return true };
        let (shift, reach) = (old.rect.min - new.rect.min, (reach * self.new.scale).ceil() as i32);
        let mut areas =
            vec![new.shown.inflated(reach).intersection(old.shown.translated(-shift).inflated(reach))];
        for cover in covers {
            let before = self.pairs.old_of[cover].and_then(|old| opaque_part(self.old, old));
            if let Some((before, now)) = before.zip(opaque_part(self.new, cover)) {
                let cover = now.intersection(before.translated(-shift));
                let rest = |area: &DeviceRect| match area.intersects(cover) {
                    true => area.without(cover),
                    false => [*area, DeviceRect::EMPTY, DeviceRect::EMPTY, DeviceRect::EMPTY],
                };
                areas = areas.iter().flat_map(rest).filter(|area| !area.is_empty()).collect();
            }
        }
        areas.into_iter().any(|area| self.pictures.differ(area, shift))
    }

    fn popups_over(&self, index: usize) -> impl Iterator<Item = usize> {
        let layer = self.new.layer(index);
        (layer + 1..self.new.entries.len()).filter(|&index| self.new.entries[index].is_popup)
    }

    pub(super) fn looks_different(&self, index: usize, reach: f32) -> bool {
        self.differs_under(index, reach, self.popups_over(index))
    }

    /// What is inside a box can lie outside its rectangle.
    fn anything_in_differs(&self, index: usize, reach: f32) -> bool {
        self.new
            .subtree(index)
            .any(|inner| self.looks_different(inner, if inner == index { reach } else { 0.0 }))
    }

    pub(super) fn weigh(&self, index: usize, old_index: usize, property: &Property) -> Weight {
        let (old, new) = (&self.old.entries[old_index], &self.new.entries[index]);
        let values = |old, new| [self.old.value(old, property), self.new.value(new, property)];
        let nearby = || self.looks_different(index, RING_REACH);
        let is_along = |axis: usize| old.rect.size()[axis] != new.rect.size()[axis];
        let is_leaf = self.new.children(index).next().is_none();
        let weight = match property.effect {
            Effect::Value | Effect::State => {
                Weight::of(self.anything_in_differs(index, RING_REACH), || false)
            }
            Effect::Content | Effect::Drawing => Weight::of(self.looks_different(index, 0.0), nearby),
            Effect::Paint if ["background", "gradient"].contains(&property.name) => {
                let covers = self.new.subtree(index).skip(1).chain(self.popups_over(index));
                Weight::of(self.differs_under(index, 0.0, covers), || false)
            }
            Effect::Paint if property.name == "scrollbar_color" && new.own("scroll_range").is_none() => {
                Weight::None
            }
            Effect::Paint => Weight::of(self.looks_different(index, 1.0), || false),
            Effect::Surround => Weight::of(self.anything_in_differs(index, SHADOW_REACH), || false),
            Effect::Ink | Effect::Font => {
                let is_inked = |inner: usize| {
                    let has_ink = ["text", "icon", "drawing"]
                        .iter()
                        .any(|it| self.new.entries[inner].own(it).is_some());
                    has_ink
                        && self.pairs.old_of[inner]
                            .is_some_and(|old| values(old, inner) == values(old_index, index))
                };
                let shows = |inner| is_inked(inner) && self.looks_different(inner, 0.0);
                // Some widgets take their size from the font.
                let is_possible = || property.effect == Effect::Font && self.is_resized(index);
                Weight::of(self.new.subtree(index).any(shows), is_possible)
            }
            Effect::Size(axis) => Weight::of(is_along(axis), nearby),
            Effect::Limit(axis) => {
                let is_met = |(limit, (record, entry)): (&str, (&Record, &Entry))| match limit.parse::<f32>()
                {
                    Ok(limit) => (limit * record.scale - entry.rect.size()[axis] as f32).abs() <= 1.0,
                    Err(_) => limit != property.default,
                };
                let mut sides = values(old_index, index).into_iter().zip([(self.old, old), (self.new, new)]);
                // A least size of 0 lets a box shrink, without being its size.
                let is_firm = sides.any(is_met) || values(old_index, index).contains(&"0");
                Weight::of(is_along(axis) && is_firm, || is_along(axis))
            }
            Effect::Layout if property.name == "gap" && self.new.children(index).nth(1).is_none() => {
                Weight::of(false, || self.is_resized(index))
            }
            Effect::Scroll => Weight::of(self.looks_different(index, 0.0), || false),
            Effect::Layout => {
                let shows = self.has_shifted(index) || self.has_shifted_children(index);
                Weight::of(shows || (is_leaf && self.looks_different(index, 0.0)), nearby)
            }
            Effect::Margin => {
                let moves_others = |parent| self.is_resized(parent) || self.has_shifted_children(parent);
                Weight::of(new.parent.is_some_and(moves_others), nearby)
            }
            Effect::Transform => {
                Weight::of(self.has_shifted(index) || self.looks_different(index, 0.0), nearby)
            }
            Effect::Extent => Weight::of(false, nearby),
        };
        // Of the boxes around a widget, its picture shows little but what they pass down or lay behind it.
        let reaches_in = property.is_inherited
            || ["background", "gradient", "opacity", "filter", "scale_factor", "zoom"]
                .contains(&property.name);
        if new.is_outside && !reaches_in && weight > Weight::Faint { Weight::Faint } else { weight }
    }

    /// How well it explains the pixels that an entry has no partner, though its parent has.
    pub(super) fn weigh_unpaired(&self, index: usize, is_new: bool) -> Weight {
        let (here, there, partners, picture) = match is_new {
            true => (self.new, self.old, &self.pairs.old_of, self.pictures.old),
            false => (self.old, self.new, &self.pairs.new_of, self.pictures.new),
        };
        let entry = &here.entries[index];
        let Some((parent, other)) = entry.parent.and_then(|parent| Some((parent, partners[parent]?))) else {
            return Weight::None;
        };
        // The widget's own text has only gone into a part, or come out of one.
        if !entry.is_widget
            && entry.own("text").is_some_and(|it| there.entries[other].own("text") == Some(it))
        {
            return Weight::None;
        }
        let new_parent = if is_new { parent } else { other };
        let moves_others = self.is_resized(new_parent) || self.has_shifted_children(new_parent);
        if !moves_others && !self.pictures.differ(entry.shown.inflated(1), IVec2::ZERO) {
            return Weight::None;
        }
        let paints = entry.values.iter().any(|(property, _)| property.effect.only_paints());
        let mut children = here.children(index).peekable();
        if entry.is_outside {
            return Weight::Faint;
        } else if children.peek().is_some() && children.all(|child| partners[child].is_some()) {
            return if paints { Weight::Firm } else { Weight::of(false, || true) };
        }

        if entry.is_popup
            || (!is_in_flow(entry) && here.scrolling(parent) == there.scrolling(other) && !moves_others)
        {
            return Weight::Firm;
        }
        weigh_at_edge([here, there], partners, index, bounds(picture))
    }
}

fn is_in_flow(entry: &Entry) -> bool {
    !entry.is_popup && !matches!(entry.own("position"), Some("Absolute" | "Fixed" | "Sticky"))
}

/// An entry that is `here` but not `there` may only have crossed the edge of the picture or of a scroller.
fn weigh_at_edge(
    [here, there]: [&Record; 2],
    partners: &[Option<usize>],
    index: usize,
    picture: DeviceRect,
) -> Weight {
    let entry = &here.entries[index];
    let Some((parent, other)) = entry.parent.and_then(|parent| Some((parent, partners[parent]?))) else {
        return Weight::None;
    };
    let neighbours = here.children(parent).filter_map(|sibling| {
        let partner = &there.entries[partners[sibling]?];
        (partner.parent == Some(other) && is_in_flow(partner)).then_some((sibling, partner.rect))
    });
    let (earlier, later): (Vec<_>, Vec<_>) = neighbours.partition(|&(sibling, _)| sibling < index);
    let is_between = [&earlier, &later].iter().all(|side| side.iter().any(|(_, rect)| !rect.is_empty()));
    let shift = match (earlier.last(), later.first()) {
        _ if !is_between && here.scrolling(parent) != there.scrolling(other) => return Weight::Faint,
        (Some(&(sibling, rect)), _) => rect.max - here.entries[sibling].rect.max,
        (None, Some(&(sibling, rect))) => rect.min - here.entries[sibling].rect.min,
        (None, None) => there.entries[other].rect.min - here.entries[parent].rect.min,
    };
    let layer = there.layer(other);
    let mut around =
        there.ancestry(other).take_while(|&outer| outer >= layer).map(|outer| &there.entries[outer]);
    let view = around.find(|outer| outer.own("clip").is_some()).map_or(picture, |clip| clip.shown);
    let (expected, holder) = (entry.rect.translated(shift), &there.entries[other]);
    // Nothing lies before the first of a box's children, unless the box goes on there.
    let has_room = !earlier.is_empty()
        || later.is_empty()
        || !there.scrolling(other).is_empty()
        || holder.rect.intersects(expected);
    let overflows = holder.rect != holder.shown || holder.own("scroll_range").is_some();
    match has_room {
        true if !touches(expected, view.inflated(-2)) => Weight::Faint,
        true if !is_between && (overflows || entry.rect != entry.shown) => Weight::Follower,
        _ => Weight::Firm,
    }
}
