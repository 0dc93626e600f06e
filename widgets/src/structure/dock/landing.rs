//! Where a tab goes when it is dropped on a group, or moved with the keys.

use std::hash::Hash;

use tilepane_core::geometry::Rect;
use tilepane_core::glam::Vec2;
use tilepane_core::input::{Key, KeyPress, Mods};
use tilepane_core::style::Side;

use super::layout::{DockLayout, DockPlace, EDGE_SHARE};
use super::node::EVEN;

/// Within this many logical pixels of the dock's edge, a tab goes along all of it.
const RIM: f32 = 16.0;
/// Within this share of a panel from its edge, a tab splits it.
const BORDERLAND: f32 = 0.25;

/// The place that `point` stands for in a group that holds `member`, with the room that the tab would get. `body` is
/// the part of the group that is below its tabs.
pub(super) fn landing<P>(
    point: Vec2,
    [group, body]: [Rect; 2],
    dock: Rect,
    member: P,
) -> (DockPlace<P>, Rect) {
    if !body.contains(point) {
        return (DockPlace::With(member), group);
    }
    match (nearest_side(point, dock, Vec2::ONE), nearest_side(point, body, body.size())) {
        ((side, distance), _) if distance < RIM => (DockPlace::Edge(side), part(dock, side, EDGE_SHARE)),
        (_, (side, share)) if share < BORDERLAND => {
            (DockPlace::Beside(member, side), part(group, side, EVEN))
        }
        _ => (DockPlace::With(member), group),
    }
}

fn nearest_side(point: Vec2, rect: Rect, unit: Vec2) -> (Side, f32) {
    let (near, far) = ((point - rect.min) / unit, (rect.max - point) / unit);
    let others = [(Side::Right, far.x), (Side::Above, near.y), (Side::Below, far.y)];
    others.into_iter().fold((Side::Left, near.x), |best, next| if next.1 < best.1 { next } else { best })
}

fn part(rect: Rect, side: Side, share: f32) -> Rect {
    let (near, far) = (rect.min + rect.size() * share, rect.max - rect.size() * share);
    match side {
        Side::Left => Rect::new(rect.min, rect.max.with_x(near.x)),
        Side::Above => Rect::new(rect.min, rect.max.with_y(near.y)),
        Side::Right => Rect::new(rect.min.with_x(far.x), rect.max),
        Side::Below => Rect::new(rect.min.with_y(far.y), rect.max),
    }
}

/// A move by the keyboard.
#[derive(Clone, Copy)]
pub(super) struct Nudge {
    towards: Side,
    splits: bool,
}

impl Nudge {
    pub(super) fn of(press: &KeyPress, right_to_left: bool) -> Option<Self> {
        let towards = match press.key {
            _ if press.mods - Mods::SHIFT != Mods::ALT => return None,
            Key::Left | Key::Right if (press.key == Key::Right) != right_to_left => Side::Right,
            Key::Left | Key::Right => Side::Left,
            Key::Up => Side::Above,
            Key::Down => Side::Below,
            _ => return None,
        };
        Some(Self { towards, splits: press.mods.contains(Mods::SHIFT) })
    }

    pub(super) fn place<P: Clone + Eq + Hash>(
        self,
        layout: &DockLayout<P>,
        panel: &P,
    ) -> Option<DockPlace<P>> {
        let ((group, tab), groups) = (layout.find(panel)?, layout.groups());
        let neighbour = |tab: usize| groups[group].get(tab).cloned();
        let join = |step: usize| {
            let other = Some((group + step) % groups.len()).filter(|other| *other != group)?;
            groups[other].first().cloned().map(DockPlace::With)
        };
        match self.towards {
            side if self.splits && groups[group].len() == 1 => Some(DockPlace::Edge(side)),
            side if self.splits => Some(DockPlace::Beside(panel.clone(), side)),
            Side::Left => neighbour(tab.checked_sub(1)?).map(DockPlace::Before),
            Side::Right => neighbour(tab + 1).map(DockPlace::After),
            Side::Above => join(groups.len() - 1),
            Side::Below => join(1),
        }
    }
}
