//! Where a finger came down, and which of the widgets there gets each gesture.

use glam::{Mat2, Vec2};

use crate::geometry::{Axis, Rect};
use crate::route::aim::Earlier;
use crate::route::pointer::wants;
use crate::route::selecting::starts_selection;
use crate::route::{Hit, HitTest, scrollbar};
use crate::style::{BehaviorFlags, Interest, TouchAction};
use crate::tree::{NodeId, Tree};

/// A fingertip covers a handle that is no thicker than this from these distances, which do not grow with the zoom.
const THIN: f32 = 12.0;
const REACHES: [f32; 2] = [5.0, 10.0];
/// A draggable widget that is thinner than this was meant, even if a handle is beside it.
const AIMED_AT: f32 = 44.0;
/// A swipe keeps to an axis if it starts this many times as far along that as across it.
const RAIL: f32 = 2.0;

/// Who takes a swipe.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Swipe {
    /// With 1 for each axis that follows the finger, and 0 for the other.
    Scroll(NodeId, Vec2),
    Drag(NodeId),
}

/// What a long press does.
#[derive(Clone, Copy)]
pub(super) enum Hold {
    Signal(NodeId),
    SelectWord,
    Drag(NodeId),
    Menu,
    /// It shows a tooltip, or what a mouse's pointer would. Without a tooltip, the lift is still a tap.
    Hover {
        has_tooltip: bool,
    },
}

pub(super) struct Landing {
    pub(super) point: Vec2,
    /// The boxes that were there, innermost first. Any may have gone since.
    pub(super) path: Vec<NodeId>,
    /// For each of those, what turns a distance in the window into one in it.
    turns: Vec<Mat2>,
    scrollbar: Option<Axis>,
    /// The one that a press stops at, or else the innermost, and where its corner was.
    pub(super) target: NodeId,
    corner: Vec2,
    /// Something thin to drag, such as a divider, that the finger only just missed.
    handle: Option<NodeId>,
}

fn corner(tree: &Tree, screen: &dyn HitTest, id: NodeId) -> Option<Vec2> {
    Some(screen.to_window(tree, id, Rect::default())?.min)
}

fn thickness(tree: &Tree, screen: &dyn HitTest, id: NodeId) -> f32 {
    let whole = Rect::from_origin_size(Vec2::ZERO, tree.nodes[id].layout_box.size);
    screen.to_window(tree, id, whole).map_or(f32::INFINITY, |rect| rect.size().min_element())
}

fn turn(tree: &Tree, screen: &dyn HitTest, id: NodeId, point: Vec2) -> Mat2 {
    // Long enough to survive rounding far down a tall box.
    const STEP: f32 = 64.0;
    let from = screen.to_local(tree, id, point);
    let [x, y] = Vec2::AXES.map(|way| (screen.to_local(tree, id, point + way * STEP) - from) / STEP);
    Some(Mat2::from_cols(x, y)).filter(|turn| turn.determinant().is_normal()).unwrap_or(Mat2::IDENTITY)
}

fn main_axis(distance: Vec2) -> Axis {
    if distance.x.abs() > distance.y.abs() { Axis::X } else { Axis::Y }
}

fn action(tree: &Tree, id: NodeId) -> TouchAction {
    tree.nodes[id].behavior.touch_action()
}

impl Landing {
    pub(super) fn at(tree: &Tree, screen: &dyn HitTest, point: Vec2) -> Option<Self> {
        let Hit { node, scrollbar } = screen.hit(tree, point)?;
        let path: Vec<NodeId> = tree.path_from(node).collect();
        let takes_presses =
            |&id: &NodeId| scrollbar.is_none() && tree.nodes[id].behavior.interest.takes_presses();
        let target = path.iter().copied().find(takes_presses).unwrap_or(node);
        let corner = corner(tree, screen, target).unwrap_or_default();
        let turns = path.iter().map(|&id| turn(tree, screen, id, point)).collect();
        let mut landing = Self { point, path, turns, scrollbar, target, corner, handle: None };
        landing.handle = landing.find_handle(tree, screen);
        Some(landing)
    }

    fn find_handle(&self, tree: &Tree, screen: &dyn HitTest) -> Option<NodeId> {
        if self.plain_draggable(tree).is_some_and(|id| thickness(tree, screen, id) < AIMED_AT) {
            return None;
        }
        let ways = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y];
        let reaches = REACHES.map(|reach| reach / tree.zoom().factor);
        reaches.into_iter().flat_map(|reach| ways.map(|way| self.point + way * reach)).find_map(|point| {
            let hit = screen.hit(tree, point)?;
            tree.path_from(hit.node).find(|&id| wants(tree, id, Interest::DRAG)).filter(|&id| {
                action(tree, id) != TouchAction::Pan
                    && thickness(tree, screen, id) <= THIN
                    && tree.path_from(id).last().as_ref() == self.path.last()
            })
        })
    }

    /// The boxes that are left.
    fn boxes(&self, tree: &Tree) -> Vec<NodeId> {
        self.path.iter().copied().filter(|&id| tree.is_present(id) && !tree.nodes[id].is_hidden()).collect()
    }

    pub(super) fn first(&self, tree: &Tree, interest: Interest) -> Option<NodeId> {
        self.path.iter().copied().find(|&id| wants(tree, id, interest))
    }

    /// Whether the first box is strictly inside the second.
    pub(super) fn is_inside(&self, inner: NodeId, outer: NodeId) -> bool {
        self.path.iter().skip_while(|&&id| id != inner).skip(1).any(|&id| id == outer)
    }

    /// The target, if a mouse's press would start to drag it at once.
    pub(super) fn plain_draggable(&self, tree: &Tree) -> Option<NodeId> {
        Some(self.target).filter(|&id| {
            wants(tree, id, Interest::DRAG)
                && self.scrollbar.is_none()
                && !wants(tree, id, Interest::CLICK | Interest::CARRY)
                && !tree.nodes[id].behavior.has(BehaviorFlags::EDITS_TEXT)
        })
    }

    /// The same, if it would get a swipe in any direction.
    pub(super) fn unrivalled_draggable(&self, tree: &Tree) -> Option<NodeId> {
        let is_unrivalled = |&id: &NodeId| {
            [Vec2::X, Vec2::Y].into_iter().all(|way| self.swipe(tree, way) == Some(Swipe::Drag(id)))
        };
        self.plain_draggable(tree)
            .filter(|id| is_unrivalled(id) && !starts_selection(tree, &self.boxes(tree)))
    }

    pub(super) fn is_on_thumb(&self, tree: &Tree, screen: &dyn HitTest) -> bool {
        let thumb = |axis| scrollbar::thumb_at(tree, screen, (self.target, axis), self.point);
        self.scrollbar.and_then(thumb).is_some_and(|thumb| thumb.is_ok())
    }

    /// Whether a swipe could scroll something.
    pub(super) fn may_scroll(&self, tree: &Tree) -> bool {
        [Vec2::X, Vec2::Y].into_iter().any(|way| matches!(self.swipe(tree, way), Some(Swipe::Scroll(..))))
    }

    /// Who takes a swipe that has gone `distance` in the window. It is the innermost scroller that can go that way,
    /// unless a box inside that keeps such swipes.
    pub(super) fn swipe(&self, tree: &Tree, distance: Vec2) -> Option<Swipe> {
        let seen_by = |id: NodeId| {
            self.path.iter().position(|&it| it == id).map_or(distance, |index| self.turns[index] * distance)
        };
        let is_usable =
            |&id: &NodeId| wants(tree, id, Interest::DRAG) && action(tree, id).keeps(main_axis(seen_by(id)));
        if let Some(handle) = self.handle.filter(is_usable) {
            return Some(Swipe::Drag(handle));
        }
        let boxes = self.boxes(tree);
        let scroll = |id| {
            let way = seen_by(id).abs();
            let is_straight = way.max_element() >= RAIL * way.min_element();
            Swipe::Scroll(id, if is_straight { Vec2::AXES[main_axis(way).index()] } else { Vec2::ONE })
        };
        let can_drag = |&id: &NodeId| {
            wants(tree, id, Interest::DRAG)
                && (id == self.target || !tree.nodes[id].behavior.has(BehaviorFlags::DRAGS_BY_BACKGROUND))
        };
        // A scroller at its end still takes the swipe, since the finger may turn back.
        let (mut at_end, mut draggable) = (None, None);
        for (index, &id) in boxes.iter().enumerate() {
            let axis = main_axis(seen_by(id));
            if action(tree, id).keeps(axis) {
                let own = boxes[index..].iter().copied().find(can_drag);
                // What only a swipe can pick up comes before a surface that pans.
                let carried = draggable.filter(|&id| wants(tree, id, Interest::CARRY));
                let own = own.filter(|&own| own == id || !wants(tree, id, Interest::TOUCHES));
                return at_end.map(scroll).or(carried.or(own).or(draggable).map(Swipe::Drag));
            }
            if tree.nodes[id].scrolls_along(axis)
                && tree.containers(boxes[0]).any(|container| container == id)
            {
                if tree.can_scroll(id, -seen_by(id) * Vec2::AXES[axis.index()]) {
                    return Some(scroll(id));
                }
                at_end.get_or_insert(id);
            }
            draggable = draggable.or(Some(id).filter(can_drag));
        }
        at_end.map(scroll).or(draggable.map(Swipe::Drag))
    }

    /// What a long press does, if anything.
    pub(super) fn hold(&self, tree: &Tree) -> Option<Hold> {
        let boxes = self.boxes(tree);
        if self.scrollbar.is_some() || !boxes.contains(&self.target) {
            return None;
        }
        let (draggable, plain) = (self.first(tree, Interest::DRAG), self.plain_draggable(tree));
        let carried = draggable.filter(|&id| wants(tree, id, Interest::CARRY));
        let is_input =
            draggable == Some(self.target) && tree.nodes[self.target].behavior.has(BehaviorFlags::EDITS_TEXT);
        // What the finger can drag or type in comes before whatever is around that.
        let own = plain.or(carried).or(draggable.filter(|_| is_input));
        let is_near = |&id: &NodeId| !own.is_some_and(|own| self.is_inside(own, id));
        let tracker = self.first(tree, Interest::POINTER | Interest::HOVER);
        let has_tooltip = boxes.iter().any(|&id| tree.nodes[id].tooltip().is_some());
        if let Some(id) = self.first(tree, Interest::LONG_PRESS).filter(is_near) {
            Some(Hold::Signal(id))
        } else if is_input
            || (starts_selection(tree, &boxes) && tree.nodes[boxes[0]].selectable_text().is_some())
        {
            Some(Hold::SelectWord)
        } else if let Some(id) = carried.filter(|_| plain.is_none()) {
            Some(Hold::Drag(id))
        } else if tree.context_menu_owner(boxes[0]).filter(is_near).is_some() {
            Some(Hold::Menu)
        } else if let Some(id) = plain {
            Some(Hold::Drag(id))
        } else {
            let is_pressed = tree.nodes[self.target].behavior.interest.takes_presses();
            let reads = tracker.is_some_and(|id| !(is_pressed && self.is_inside(self.target, id)));
            (has_tooltip || reads).then_some(Hold::Hover { has_tooltip })
        }
    }

    /// The screen as it was for the finger, wherever its target is now. Nothing is hit if that has gone or is covered.
    pub(super) fn screen<'a>(&self, tree: &Tree, screen: &'a dyn HitTest) -> Earlier<'a> {
        let now = tree.is_present(self.target).then(|| corner(tree, screen, self.target)).flatten();
        let shift = now.map(|now| now - self.corner).filter(|shift| {
            let cover = screen.hit(tree, self.point + *shift).map(|hit| hit.node);
            shift.is_finite() && tree.is_still_in_reach(self.target, cover)
        });
        let is_in_target = |&id: &NodeId| tree.path_from(id).any(|around| around == self.target);
        let node = shift.and_then(|_| self.boxes(tree).into_iter().find(is_in_target));
        let hit = node.map(|node| Hit { node, scrollbar: self.scrollbar });
        Earlier { screen, hit, shift: shift.unwrap_or_default() }
    }
}
