//! Layout animation: a box that layout has moved or resized is drawn where it was, and slides to where it is.
//!
//! Each such box is measured from its *reference*: the nearest box around it that animates too, clips or is sticky.
//! So it does not repeat what that box does, and scrolling is no move. Layout repeats within a frame, so the
//! places are compared only once a run has been accepted.

use glam::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::node::{Slide, Timing};
use super::{Dirty, Flight, Node, NodeId, Tree};
use crate::geometry::Rect;
use crate::style::Position;

/// A box that stays this far out of view, in logical pixels, jumps.
const OUT_OF_VIEW: f32 = 200.0;

#[derive(Default)]
pub(super) struct Sliding {
    boxes: FxHashMap<NodeId, Tracked>,
    /// Those boxes, their references and all in between. No other's layout matters.
    watched: FxHashSet<NodeId>,
    is_stale: bool,
    shifts: FxHashMap<NodeId, Shift>,
    /// Nothing in these starts to slide in this frame.
    pub(super) skipped: Vec<NodeId>,
    pub(super) frame: u64,
}

struct Tracked {
    timing: Timing,
    place: Option<Place>,
    /// The first frame that can start from `place`. Until then nobody has seen the box.
    known_from: u64,
}

#[derive(Clone, Copy)]
struct Place {
    reference: NodeId,
    /// From the corner of the reference at which its content starts.
    corner: Vec2,
    size: Vec2,
}

/// Why a scroller's offset changes, other than by scrolling.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ShiftCause {
    /// It follows its anchor, or stays within its range.
    Layout,
    View,
}

/// How far such causes have moved a scroller since the last comparison.
#[derive(Clone, Copy, Default)]
struct Shift {
    distance: Vec2,
    is_by_view: bool,
}

impl Sliding {
    pub(super) fn is_in_use(&self) -> bool {
        !self.boxes.is_empty()
    }

    pub(super) fn tracks(&self, id: NodeId) -> bool {
        self.boxes.contains_key(&id)
    }

    /// Notes that a box has another layout box, layout style or parent.
    #[inline]
    pub(super) fn note_change(&mut self, id: NodeId) {
        self.is_stale = self.is_stale || (self.is_in_use() && self.watched.contains(&id));
    }

    pub(super) fn note_shift(&mut self, scroller: NodeId, distance: Vec2, cause: ShiftCause) {
        if distance != Vec2::ZERO && self.is_in_use() && self.watched.contains(&scroller) {
            let shift = self.shifts.entry(scroller).or_default();
            shift.distance += distance;
            shift.is_by_view |= cause == ShiftCause::View;
            self.is_stale = true;
        }
    }

    #[inline]
    pub(super) fn forget(&mut self, id: NodeId) {
        self.is_stale |= self.is_in_use() && self.boxes.remove(&id).is_some();
    }
}

impl Node {
    /// The size that it is drawn at, which trails that of its layout box during a layout animation.
    pub fn drawn_size(&self) -> Vec2 {
        (self.layout_box.size + self.compositing.slide.stretch).max(Vec2::ZERO)
    }

    /// How far its content is moved meanwhile, to stay at the right edge if that is where it starts.
    pub fn content_shift(&self) -> Vec2 {
        let stretch = self.compositing.slide.stretch.x.max(-self.layout_box.size.x);
        Vec2::X * if self.layout.right_to_left { stretch } else { 0.0 }
    }

    /// Whether it cuts its content off: by its style, or because it has yet to grow around that.
    pub fn cuts_content(&self) -> bool {
        self.layout.clips() || self.compositing.slide.stretch.min_element() < 0.0
    }
}

impl Tree {
    /// Has a box animate its layout from now on. That starts from its last layout, if it `was_shown`.
    pub(super) fn track_layout(&mut self, id: NodeId, timing: Timing, was_shown: bool) {
        if let Some(tracked) = self.sliding.boxes.get_mut(&id) {
            return tracked.timing = timing;
        }
        let place = was_shown.then(|| self.place_of(id, |_| ())).flatten();
        self.sliding.boxes.insert(id, Tracked { timing, place, known_from: self.sliding.frame });
        self.sliding.is_stale = true;
    }

    /// `visit` is given each box that the place depends on.
    fn place_of(&self, id: NodeId, mut visit: impl FnMut(NodeId)) -> Option<Place> {
        let own = self.nodes[id].layout_box;
        let mut place = Place { reference: id, corner: Vec2::ZERO, size: own.size };
        for around in self.containers(id) {
            visit(around);
            let node = &self.nodes[around];
            place.reference = around;
            if node.layout.position == Position::Sticky
                || (around != id && (node.layout.clips() || self.sliding.tracks(around)))
            {
                break;
            }
            place.corner += node.layout_box.offset;
        }
        // A virtual list parks the rows that it has to keep where no scrolling reaches.
        let scroll = self.nodes[place.reference].scroll.as_ref().filter(|scroll| scroll.is_partly_built());
        let is_parked = scroll.is_some_and(|scroll| (place.corner + place.size).cmplt(scroll.least()).any());
        let reference = &self.nodes[place.reference];
        if reference.layout.right_to_left && place.reference != id {
            place.corner.x -= reference.layout_box.size.x;
        }
        (own != Default::default() && !is_parked).then_some(place)
    }

    /// Starts a slide for each box that lies elsewhere than at the last call. Returns those that have a new parent,
    /// whose way only the place pass can measure.
    pub fn start_slides(&mut self) -> Vec<Flight> {
        self.review_flights();
        let mut flights = self.take_flights();
        if !std::mem::take(&mut self.sliding.is_stale) {
            return Vec::new();
        }
        let moves = self.measure_moves();
        let mut shifts = std::mem::take(&mut self.sliding.shifts);
        for (&scroller, shift) in shifts.iter_mut().filter(|(_, shift)| shift.is_by_view) {
            let inside = moves.iter().filter(|(id, old, new)| {
                [old.reference, new.reference] == [scroller; 2]
                    && !flights.contains_key(id)
                    && *id != scroller
            });
            let mut distances = inside.map(|(_, old, new)| new.corner - old.corner);
            // A view that shifts the offset and moves everything alike is scrolling, or keeping its numbers small.
            if let Some(first) =
                distances.next().filter(|&first| distances.all(|it| !Slide::shows(it - first)))
            {
                shift.distance = first;
            }
        }

        let mut flying = Vec::new();
        for (id, old, new) in moves {
            let flight = flights.remove(&id);
            let mut offset = Vec2::ZERO;
            if flight.is_none() && old.reference == new.reference && new.reference != id {
                let shift = shifts.get(&new.reference).copied().unwrap_or_default();
                offset = old.corner - new.corner + shift.distance;
            }
            let stretch = old.size - new.size;
            let differs = Slide::shows(offset) || Slide::shows(stretch);
            if (differs || flight.is_some()) && !self.skips_slide(id) {
                if flight.is_some() || self.is_seen_moving(id, offset, old.size) {
                    self.add_slide(id, [offset, stretch]);
                }
                flying.extend(flight);
            }
        }
        flying.sort_by_key(|flight| (self.nodes[flight.node].depth, flight.node));
        flying
    }

    /// Measures every animated box again. Gives the old and the new place of each that has been shown.
    fn measure_moves(&mut self) -> Vec<(NodeId, Place, Place)> {
        let mut watched = std::mem::take(&mut self.sliding.watched);
        watched.clear();
        let measure = |&id: &NodeId| (id, self.place_of(id, |id| _ = watched.insert(id)));
        let places: Vec<_> = self.sliding.boxes.keys().map(measure).collect();
        self.sliding.watched = watched;
        let Sliding { boxes, frame, .. } = &mut self.sliding;
        let compare = |(id, new): (NodeId, Option<Place>)| {
            let tracked = boxes.get_mut(&id)?;
            let old = std::mem::replace(&mut tracked.place, new);
            if old.is_none() {
                tracked.known_from = *frame + 1;
            }
            Some((id, old?, new?)).filter(|_| tracked.known_from <= *frame)
        };
        places.into_iter().filter_map(compare).collect()
    }

    fn skips_slide(&self, id: NodeId) -> bool {
        let skipped = &self.sliding.skipped;
        !skipped.is_empty() && self.ancestry(id).skip(1).any(|around| skipped.contains(&around))
    }

    /// Whether a box may be in view at either end of its way. It comes from `offset` away, where it had `old_size`.
    fn is_seen_moving(&self, id: NodeId, offset: Vec2, old_size: Vec2) -> bool {
        let node = &self.nodes[id];
        let old = Rect::from_origin_size(offset + node.compositing.slide.offset, old_size);
        [old, Rect::new(Vec2::ZERO, node.layout_box.size)].into_iter().any(|rect| {
            let mut rect = rect.inflated(OUT_OF_VIEW);
            for (depth, node) in self.containers(id).map(|id| &self.nodes[id]).enumerate() {
                if depth > 0 {
                    rect = rect.translated(-node.scroll_offset());
                    if node.layout.clips() {
                        rect = rect.intersection(node.viewport().inflated(1.0));
                    }
                }
                let is_displaced = !node.compositing.transform.value.is_identity()
                    || node.layout.position == Position::Sticky
                    || node.anchor().is_some();
                if is_displaced || rect.is_empty() {
                    return !rect.is_empty();
                }
                rect = rect.translated(node.layout_box.offset);
            }
            !rect.intersection(Rect::new(Vec2::ZERO, self.window.size)).is_empty()
        })
    }

    /// Adds an offset and a stretch to a box's slide.
    pub(super) fn add_slide(&mut self, id: NodeId, change: [Vec2; 2]) {
        let Some(&Tracked { timing, .. }) = self.sliding.boxes.get(&id) else { return };
        let values = self.nodes[id].compositing.to_mut();
        let old = values.values();
        values.slide.add(change, self.clock.now, timing);
        // The compositor has to hear of the new course, even if no value has changed yet.
        let dirty = values.changes_since(&old) | Dirty::SPACE | Dirty::EFFECT;
        self.animating.push(id);
        self.mark(id, dirty);
    }

    /// Takes the present layout as the one to start from, without sliding there.
    pub fn skip_slides(&mut self) {
        self.sliding.skipped.push(self.view_scope);
        self.start_slides();
        self.sliding.skipped.pop();
    }
}
