//! Fingers and pens, and what they do together: pinching, scrolling the same thing, and tapping twice.

mod contact;
mod landing;

use glam::Vec2;

use super::pointer::{Pointer, wants};
use super::{HitTest, pinch};
use crate::input::{Touch, TouchPhase};
use crate::style::Interest;
use crate::tree::{NodeId, Tree};
use contact::{Contact, Doing};
use landing::Landing;

#[derive(Default)]
pub(super) struct Touches {
    /// In the order that they came. One that has lifted stays until its pointer is done.
    contacts: Vec<Contact>,
    /// The target and the count of the last touch, if that was a tap.
    last_tap: Option<(NodeId, u8)>,
}

impl Touches {
    /// Applies one report, or the moves of any fingers. Says whether the last is of a touch that landed on something.
    pub(super) fn route(&mut self, tree: &mut Tree, screen: &dyn HitTest, touches: &[Touch]) -> bool {
        let Some(&touch) = touches.last() else { return false };
        tree.set_pointer_kind(touch.kind);
        let is_used =
            |touches: &Self| touches.index_of(touch.id).is_some_and(|it| touches.contacts[it].is_used);
        let was_used = is_used(self);
        match (touch.phase, self.index_of(touch.id)) {
            (TouchPhase::Moved, _) => self.follow(tree, screen, touches),
            (TouchPhase::Down, lost) => {
                lost.into_iter().for_each(|index| self.contacts[index].cancel(tree));
                self.land(tree, screen, touch);
            }
            (TouchPhase::Up, Some(index)) => self.lift(tree, screen, index, touch),
            (TouchPhase::Cancelled, Some(index)) => {
                self.last_tap = None;
                self.contacts[index].cancel(tree);
            }
            (_, None) => {}
        }
        self.tidy(tree);
        if touch.phase == TouchPhase::Down { is_used(self) } else { was_used }
    }

    fn index_of(&self, id: u64) -> Option<usize> {
        self.contacts.iter().position(|contact| contact.is_down() && contact.touch.id == id)
    }

    fn down(&self) -> impl Iterator<Item = &Contact> {
        self.contacts.iter().filter(|contact| contact.is_down())
    }

    /// How many fingers scroll what this one does.
    fn sharers(&self, index: usize) -> usize {
        let scroller =
            |contact: &Contact| if let Doing::Scrolling(id, _) = contact.doing { Some(id) } else { None };
        self.down().filter(|other| scroller(other) == scroller(&self.contacts[index])).count()
    }

    fn land(&mut self, tree: &mut Tree, screen: &dyn HitTest, touch: Touch) {
        tree.tooltip.visited = None;
        tree.retarget_tooltip();
        let Some(landing) = Landing::at(tree, screen, touch.position) else { return };
        // Quick taps on two neighbouring rows are no double tap.
        let series = self.last_tap.take().filter(|&(target, _)| target == landing.target && touch.count > 1);
        let count = series.map_or(1, |(_, count)| count.saturating_add(1));
        let has_caught = landing.path.iter().filter(|&&id| tree.stop_fling(id)).count() > 0;
        let scrolling = self
            .down()
            .map(|other| other.doing)
            .find(|doing| matches!(doing, Doing::Scrolling(id, _) if landing.path.contains(id)));
        let mut contact = Contact::new(tree, screen, Touch { count, ..touch }, landing);
        if let Some(scrolling) = scrolling {
            contact.turn_to(tree, scrolling);
        } else if let Some(pinching) = self.start_pinch(tree, &contact.landing) {
            contact.turn_to(tree, pinching);
        } else if has_caught {
            contact.forbid_tap(tree);
        } else {
            contact.press_if_unrivalled(tree, screen);
        }
        self.contacts.push(contact);
    }

    /// Has the other fingers on a pinchable widget pinch with a new one.
    fn start_pinch(&mut self, tree: &mut Tree, landing: &Landing) -> Option<Doing> {
        let joins = |tree: &Tree, other: &Contact, id: NodeId| {
            // Two fingers on two sliders in it slide those.
            let own = |it: &Landing| it.plain_draggable(tree).filter(|&own| it.is_inside(own, id));
            let are_apart = own(landing).zip(own(&other.landing)).is_some_and(|(a, b)| a != b);
            let is_free = match other.doing {
                Doing::Pinching(pinched) => pinched == id,
                Doing::Undecided | Doing::Pressing if !other.has_strayed => !are_apart,
                Doing::Pressing => other.pointer.dragged_node() == Some(id),
                Doing::Hovering | Doing::Nothing => true,
                _ => false,
            };
            is_free && other.is_down() && other.landing.path.contains(&id)
        };
        let id = landing.path.iter().copied().find(|&id| {
            wants(tree, id, Interest::PINCH) && self.contacts.iter().any(|other| joins(tree, other, id))
        })?;
        for other in &mut self.contacts {
            if joins(tree, other, id) {
                other.turn_to(tree, Doing::Pinching(id));
            }
        }
        Some(Doing::Pinching(id))
    }

    fn follow(&mut self, tree: &mut Tree, screen: &dyn HitTest, touches: &[Touch]) {
        let mut pinches: Vec<(NodeId, [Vec2; 2])> = Vec::new();
        for index in 0..self.contacts.len() {
            let share = 1.0 / self.sharers(index).max(1) as f32;
            let Some(contact) = self.contacts.get_mut(index).filter(|it| it.is_down()) else { continue };
            let moves: Vec<Touch> = touches.iter().copied().filter(|it| it.id == contact.touch.id).collect();
            let from = contact.touch.position;
            if !moves.is_empty() {
                contact.follow(tree, screen, &moves, share);
            }
            if let Doing::Pinching(id) = contact.doing {
                pinches.push((id, [from, contact.touch.position]));
            }
        }
        pinches.sort_by_key(|(id, _)| *id);
        for fingers in pinches.chunk_by(|a, b| a.0 == b.0) {
            let moves: Vec<_> = fingers.iter().map(|(_, ends)| *ends).collect();
            pinch::by_fingers(tree, screen, fingers[0].0, &moves);
        }
    }

    fn lift(&mut self, tree: &mut Tree, screen: &dyn HitTest, index: usize, touch: Touch) {
        if touch.position != self.contacts[index].touch.position {
            self.follow(tree, screen, &[Touch { phase: TouchPhase::Moved, ..touch }]);
        }
        let is_last = self.sharers(index) == 1;
        let contact = &mut self.contacts[index];
        let is_tap = contact.lift(tree, screen, touch, is_last);
        self.last_tap = is_tap.then_some((contact.landing.target, contact.touch.count));
    }

    /// Keeps a touch that is down from becoming a tap, a long press or a drag.
    pub(super) fn forbid_tap(&mut self, tree: &mut Tree, id: u64) {
        if let Some(index) = self.index_of(id) {
            self.contacts[index].withdraw(tree);
        }
        self.tidy(tree);
    }

    pub(super) fn cancel_all(&mut self, tree: &mut Tree) {
        self.contacts.iter_mut().filter(|contact| contact.is_down()).for_each(|contact| contact.cancel(tree));
        self.tidy(tree);
    }

    fn tidy(&mut self, tree: &mut Tree) {
        self.contacts.retain(|contact| contact.is_down() || contact.has_steps());
        tree.clock.touch_deadline = self.contacts.iter().filter_map(Contact::deadline).min();
        tree.gesture.touched.clear();
        tree.gesture.touched.extend(self.down().flat_map(|contact| &contact.landing.path));
    }

    pub(super) fn can_resume(&self, tree: &Tree) -> bool {
        self.contacts.iter().any(Contact::has_steps)
            || tree.clock.touch_deadline.is_some_and(|due| due <= tree.now())
    }

    pub(super) fn resume(&mut self, tree: &mut Tree, screen: &dyn HitTest, is_waiting: bool) -> bool {
        if let Some(contact) = self.contacts.iter_mut().find(|contact| contact.has_steps()) {
            contact.take_next_step(tree, screen);
        } else if !is_waiting && self.can_resume(tree) {
            self.contacts.iter_mut().for_each(|contact| contact.rest(tree));
        } else {
            return false;
        }
        self.tidy(tree);
        true
    }

    /// Of the pointers that are in use, the one with a payload, or else the newest.
    pub(super) fn leading_pointer(&mut self, tree: &Tree) -> Option<&mut Pointer> {
        let pointers = self.contacts.iter_mut().map(|contact| &mut contact.pointer);
        pointers.filter(|pointer| pointer.position().is_some()).max_by_key(|pointer| pointer.carries(tree))
    }
}
