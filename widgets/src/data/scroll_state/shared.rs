//! What a state and its widget both hold: the sight, the request, and what the view has read.

use std::any::Any;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::{Rc, Weak};

use tilepane_core::Ui;
use tilepane_core::glam::Vec2;
use tilepane_core::tree::{NodeId, ObservedScroller, ScrollMetrics};

use super::ScrollAlign;
use super::place::{KEYS_IN_PLACE, ScrollPlace};
use super::sight::Sight;

#[derive(Clone)]
pub(super) enum Goal<K> {
    Start,
    End,
    Index(usize, ScrollAlign),
    Key(K, ScrollAlign),
    Offset(Vec2),
    /// It `is_return` if it is the widget that has come back, rather than the program that asks.
    Place {
        place: ScrollPlace<K>,
        is_return: bool,
    },
}

/// It is carried out in every run until the frame settles, and so with the final sizes.
pub(super) struct Request<K> {
    pub(super) goal: Goal<K>,
    /// Whether all that it needs was there, if it has been tried.
    pub(super) is_met: Option<bool>,
    /// Whether it has found the widget without content, and so expects more to come.
    pub(super) has_waited: bool,
    /// Whether a frame has settled as near to the goal as there were items for.
    pub(super) has_come_near: bool,
    /// The offset that the last frame left it waiting at.
    waits_at: Option<Vec2>,
    /// A hash of the items that were searched for its keys, and what was found.
    pub(super) searched: Option<(u64, Vec<Option<usize>>)>,
    /// The item that its offset was taken to lie in, and how far in.
    pub(super) chosen: Option<(usize, f32)>,
}

impl<K> Request<K> {
    pub(super) fn new(goal: Goal<K>) -> Self {
        Self {
            goal,
            is_met: None,
            has_waited: false,
            has_come_near: false,
            waits_at: None,
            searched: None,
            chosen: None,
        }
    }
}

/// All that a state tells.
pub(super) struct Values {
    pub(super) offset: Vec2,
    pub(super) to_end: f32,
    pub(super) visible: Range<usize>,
    pub(super) is_at_start: bool,
    pub(super) is_at_end: bool,
}

/// The first answer that was given to each question since the view was last made to run.
#[derive(Default)]
pub(super) struct Readings {
    pub(super) offset: Option<Vec2>,
    pub(super) to_end: Option<f32>,
    pub(super) visible: Option<Range<usize>>,
    pub(super) is_at_start: Option<bool>,
    pub(super) is_at_end: Option<bool>,
    /// Whether a later answer was another, which may be the one on show.
    have_differed: bool,
}

impl Readings {
    fn still_hold(&self, now: &Values) -> bool {
        !self.have_differed
            && self.offset.is_none_or(|offset| offset == now.offset)
            && self.to_end.is_none_or(|distance| distance == now.to_end)
            && self.visible.as_ref().is_none_or(|visible| *visible == now.visible)
            && self.is_at_start.is_none_or(|is_at_start| is_at_start == now.is_at_start)
            && self.is_at_end.is_none_or(|is_at_end| is_at_end == now.is_at_end)
    }
}

pub(super) struct Shared<K> {
    pub(super) sight: Option<Sight>,
    /// The indices and keys of a keyed list's built items, in order.
    pub(super) keys: Vec<(usize, K)>,
    /// The same for a plain scroller's children.
    pub(super) key_ids: Vec<(usize, u32)>,
    pub(super) request: Option<Request<K>>,
    readings: Readings,
    pub(super) shown_by: Option<NodeId>,
    /// Whether the view has just been run for a request that its widget had not seen.
    has_run_for_request: bool,
    /// Whether the view has just run for new values, and gets one more run to show what it did about them.
    owes_run: bool,
    /// The items in view when it was last observed.
    last_visible: Option<Range<usize>>,
}

impl<K> Default for Shared<K> {
    fn default() -> Self {
        Self {
            sight: None,
            keys: Vec::new(),
            key_ids: Vec::new(),
            request: None,
            readings: Readings::default(),
            shown_by: None,
            has_run_for_request: false,
            owes_run: false,
            last_visible: None,
        }
    }
}

/// The state that a scroller had in its last run.
#[derive(Default)]
struct LastState(Option<Weak<dyn Any>>);

impl<K> Shared<K> {
    pub(super) fn values(&self) -> Values {
        let sight = self.sight.as_ref();
        let to_end = sight.map_or(f32::INFINITY, Sight::to_end);
        Values {
            offset: sight.map_or(Vec2::ZERO, Sight::whole_offset),
            to_end,
            visible: sight.map_or(0..0, Sight::visible),
            is_at_start: sight
                .is_some_and(|sight| sight.whole_offset()[sight.axis.index()] <= ScrollMetrics::END_SLACK),
            is_at_end: to_end == 0.0,
        }
    }

    /// Gives one of the values, and notes that it did.
    pub(super) fn read<T: Clone + PartialEq>(
        &mut self,
        note: fn(&mut Readings) -> &mut Option<T>,
        value: fn(Values) -> T,
    ) -> T {
        let value = value(self.values());
        let differs = *note(&mut self.readings).get_or_insert_with(|| value.clone()) != value;
        self.readings.have_differed |= differs;
        value
    }

    /// Drops a request that waits if the scroller has been moved since, or `is_steered` now.
    pub(super) fn yield_to_user(&mut self, metrics: &ScrollMetrics, is_steered: bool) {
        let has_left = |offset: Vec2| {
            is_steered || metrics.is_gliding || offset.distance(metrics.offset) > ScrollMetrics::END_SLACK
        };
        self.request.take_if(|request| request.waits_at.take().is_some_and(has_left));
    }

    /// Ends a frame at this offset. It runs the view if that has read what is no longer so.
    pub(super) fn settle(&mut self, scroller: &mut ObservedScroller, offset: Vec2) {
        if let Some(sight) = &mut self.sight {
            sight.offset = offset.abs();
        }
        self.request.take_if(|request| request.is_met == Some(true));
        if let Some(request) = self.request.as_mut().filter(|request| request.is_met.is_some()) {
            request.waits_at = Some(offset);
            request.has_come_near |= self.sight.as_ref().is_some_and(|sight| !sight.spans.is_empty());
        }
        let now = self.values();
        // A view that loads more at the end has to be asked again for as long as what it loads leaves room.
        let is_filling = self.last_visible.replace(now.visible.clone()).as_ref() != Some(&now.visible)
            && now.is_at_start
            && (self.readings.is_at_end == Some(true) || self.readings.to_end == Some(0.0));
        let is_stale = is_filling || !self.readings.still_hold(&now);
        if is_stale {
            self.readings = Readings::default();
        }
        // A request that was made after the widget, or outside a memo around it, needs a run. Only one is given, since
        // the view may make it again in every run.
        let is_unseen = self.request.as_ref().is_some_and(|request| request.is_met.is_none());
        self.has_run_for_request = is_unseen && !self.has_run_for_request;
        if std::mem::replace(&mut self.owes_run, is_stale) || is_stale || self.has_run_for_request {
            scroller.rerun();
        }
    }
}

impl<K: Clone> Shared<K> {
    /// A copy that no widget has shown.
    pub(super) fn detached(&self) -> Self {
        let request = self.request.as_ref().map(|request| Request::new(request.goal.clone()));
        let (sight, keys, key_ids) = (self.sight.clone(), self.keys.clone(), self.key_ids.clone());
        Self { sight, keys, key_ids, request, ..Self::default() }
    }

    pub(super) fn place(&self) -> ScrollPlace<K> {
        if let Some(Request { goal: Goal::Place { place, .. }, .. }) = &self.request {
            return place.clone();
        }
        let Some(sight) = &self.sight else { return ScrollPlace::default() };
        let (offset, is_at_end) = (sight.whole_offset(), sight.to_end() == 0.0);
        let (index, inside) = sight.item_at(sight.along()).unwrap_or((0, sight.along()));
        let (keys, key_ids) = (keys_from(index, &self.keys), keys_from(index, &self.key_ids));
        ScrollPlace { offset, is_at_end, index, inside, keys, key_ids }
    }
}

fn keys_from<K: Clone>(index: usize, keys: &[(usize, K)]) -> Vec<K> {
    let later = keys.iter().skip_while(|(item, _)| *item < index);
    later.take(KEYS_IN_PLACE).map(|(_, key)| key.clone()).collect()
}

/// Starts a run of the enclosing scroller, which takes over the state's place if it did not have that state before.
/// Returns the scroller.
pub(super) fn begin_run<K: Clone + 'static>(state: &Rc<RefCell<Shared<K>>>, ui: &mut Ui) -> NodeId {
    let (id, this) = (ui.response().id(), Rc::downgrade(state) as Weak<dyn Any>);
    let had_other = ui.state::<LastState>().0.replace(this.clone()).is_some_and(|last| !last.ptr_eq(&this));
    let shared = &mut *state.borrow_mut();
    if shared.request.take_if(|request| matches!(request.goal, Goal::Offset(to) if to.is_nan())).is_some() {
        ui.warn(format_args!("`scroll_to_offset` was given NaN, and is ignored"));
    }
    if shared.shown_by.replace(id) != Some(id) || had_other {
        let comes_back = had_other || shared.sight.is_some();
        let back = comes_back.then(|| Goal::Place { place: shared.place(), is_return: true });
        shared.request = shared.request.take().map(|request| request.goal).or(back).map(Request::new);
    }
    id
}
