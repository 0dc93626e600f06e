//! A state's tie to a list, a table or a tree, which carries out its requests in a run.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;
use tilepane_core::Ui;
use tilepane_core::geometry::Axis;
use tilepane_core::glam::Vec2;
use tilepane_core::tree::ScrollMetrics;

use super::shared::{Goal, Request, Shared, begin_run};
use super::{ScrollAlign, ScrollState, Sight};
use crate::data::items::{Items, outwards};

/// A request that waits searches the items again when their number has changed, or one of this many, evenly spread.
const WATCHED_ITEMS: usize = 4096;

/// Where rows are to go. An index may be beyond the last.
#[derive(Clone, Copy)]
pub(in crate::data) enum Target {
    End,
    Aligned(usize, ScrollAlign),
    /// The view starts this many logical pixels after the item does.
    Inside(usize, f32),
}

/// A [`ScrollState`] as rows of items `I` see it, whatever the type of its keys.
pub(in crate::data) struct RowLink<'a, I>(Box<dyn Link<I> + 'a>);

trait Link<I> {
    fn begin(&self, ui: &mut Ui, items: &I, axis: Axis, sticks: bool, is_steered: bool) -> Option<Target>;
    fn publish(&self, items: &I, sight: Sight, shown: &mut dyn Iterator<Item = usize>);
}

struct Typed<I, K> {
    shared: Rc<RefCell<Shared<K>>>,
    key_of: fn(&I, usize) -> K,
    /// For items that do not move, which are not searched.
    index_of: fn(&I, &K) -> Option<usize>,
}

impl<'a, I: Items + 'a> RowLink<'a, I> {
    /// For a state that has the items' own keys.
    pub(in crate::data) fn new(state: &mut ScrollState<I::Key>) -> Self
    where
        I::Key: Clone + PartialEq + 'static,
    {
        Self::with_keys(state, I::key, I::index_of)
    }

    /// For a state with other keys, as a tree's has ids. `index_of` is asked only about items that do not move.
    pub(in crate::data) fn with_keys<K: Clone + PartialEq + 'static>(
        state: &mut ScrollState<K>,
        key_of: fn(&I, usize) -> K,
        index_of: fn(&I, &K) -> Option<usize>,
    ) -> Self {
        Self(Box::new(Typed { shared: state.shared.clone(), key_of, index_of }))
    }
}

impl<I> RowLink<'_, I> {
    /// Starts a run of the enclosing scroller. It `is_steered` if the keys or the program have moved it otherwise.
    /// Returns where the state asks it to go.
    pub(in crate::data) fn begin(
        &self,
        ui: &mut Ui,
        items: &I,
        axis: Axis,
        sticks: bool,
        is_steered: bool,
    ) -> Option<Target> {
        self.0.begin(ui, items, axis, sticks, is_steered)
    }

    /// Tells the state what was built, and which items are `shown` in it.
    pub(in crate::data) fn publish(&self, items: &I, sight: Sight, mut shown: impl Iterator<Item = usize>) {
        self.0.publish(items, sight, &mut shown);
    }
}

impl<I: Items, K: Clone + PartialEq + 'static> Link<I> for Typed<I, K> {
    fn begin(&self, ui: &mut Ui, items: &I, axis: Axis, sticks: bool, is_steered: bool) -> Option<Target> {
        let (id, state) = (begin_run(&self.shared, ui), self.shared.clone());
        ui.observe_scroll(move |scroller| {
            let (shared, metrics) = (&mut *state.borrow_mut(), scroller.metrics());
            if shared.shown_by == Some(id) {
                shared.yield_to_user(&metrics, false);
                let offset = shared
                    .request
                    .as_mut()
                    .map_or(metrics.offset, |request| conclude(request, &metrics, axis, sticks));
                if offset != metrics.offset {
                    scroller.scroll_to(offset);
                }
                shared.settle(scroller, offset);
            }
        });
        let shared = &mut *self.shared.borrow_mut();
        shared.yield_to_user(&ui.scroll_metrics(), is_steered || ui.response().sought().is_some());
        let request = shared.request.as_mut()?;
        if items.count() == 0 {
            (request.is_met, request.has_waited) = (Some(false), true);
            return None;
        }
        let outcome =
            self.resolve(request, items, shared.sight.as_ref().filter(|sight| sight.axis == axis), sticks);
        request.is_met = outcome.map(|(_, is_met)| is_met);
        // Short of its goal it goes as near as it can, and then leaves the view alone until it can go all the way.
        outcome.filter(|&(_, is_met)| is_met || !request.has_come_near)?.0
    }

    fn publish(&self, items: &I, sight: Sight, shown: &mut dyn Iterator<Item = usize>) {
        let shared = &mut *self.shared.borrow_mut();
        shared.sight = Some(sight);
        shared.key_ids.clear();
        shared.keys.clear();
        if I::MOVES {
            shared.keys.extend(shown.map(|index| (index, (self.key_of)(items, index))));
        }
    }
}

/// The part of a request that needs the scroller's range, and so its layout. Returns the offset to end the frame at.
fn conclude<K>(request: &mut Request<K>, metrics: &ScrollMetrics, axis: Axis, sticks: bool) -> Vec2 {
    let (Some(is_met), along) = (request.is_met, axis.index()) else { return metrics.offset };
    let wanted = match &request.goal {
        _ if !is_met && request.has_come_near => return metrics.offset,
        Goal::Offset(offset) => *offset,
        Goal::Place { place, .. } => {
            // Its item can arrive before those that are needed after it, to scroll that far.
            let is_short = (metrics.end - metrics.offset)[along].abs() <= ScrollMetrics::END_SLACK;
            if is_short && request.has_waited && !(sticks || place.is_at_end || place.stays_at_start(sticks))
            {
                request.is_met = Some(false);
            }
            place.offset
        }
        _ => return metrics.offset,
    };
    let mut offset = wanted.clamp(Vec2::ZERO, metrics.end.abs()) * metrics.end.signum();
    offset[along] = metrics.offset[along];
    offset
}

impl<I: Items, K: PartialEq> Typed<I, K> {
    /// Where a request leads, and whether that meets it. `None` if that cannot be told until rows are measured.
    fn resolve(
        &self,
        request: &mut Request<K>,
        items: &I,
        sight: Option<&Sight>,
        sticks: bool,
    ) -> Option<(Option<Target>, bool)> {
        let Request { goal, searched, chosen, has_waited, .. } = request;
        let (target, is_met) = match &*goal {
            Goal::Start => (Target::Inside(0, 0.0), true),
            Goal::End => (Target::End, true),
            Goal::Index(index, align) => {
                (Target::Aligned(*index, *align), *index < items.count() || !*has_waited)
            }
            Goal::Key(key, align) => {
                let found = self.find(items, std::slice::from_ref(key), 0, searched)[0];
                return Some((found.map(|index| Target::Aligned(index, *align)), found.is_some()));
            }
            Goal::Offset(offset) => {
                let sight = sight?;
                // The estimate changes on the way there, so the item is chosen only once.
                let distance = offset[sight.axis.index()].clamp(0.0, f32::MAX);
                let (index, inside) = *chosen.insert(chosen.or_else(|| sight.item_at_whole(distance))?);
                (Target::Inside(index, inside), index < items.count() || !*has_waited)
            }
            Goal::Place { place, .. } if sticks && place.is_at_end => (Target::End, true),
            Goal::Place { place, .. } if place.stays_at_start(sticks) => (Target::Inside(0, 0.0), true),
            Goal::Place { place, is_return } => {
                let is_keyed = I::MOVES && !place.keys.is_empty();
                let index = match is_keyed {
                    true => {
                        place.index_among(self.find(items, &place.keys, place.index, searched), *is_return)
                    }
                    false => Some(place.index).filter(|&index| index < items.count()),
                };
                let is_met = index.is_some() || (*is_return && !*has_waited);
                (Target::Inside(index.unwrap_or(place.index), place.inside), is_met)
            }
        };
        Some((Some(target), is_met))
    }

    /// The index of each key's item. The search spreads from `near`.
    fn find<'a>(
        &self,
        items: &I,
        keys: &[K],
        near: usize,
        searched: &'a mut Option<(u64, Vec<Option<usize>>)>,
    ) -> &'a [Option<usize>] {
        let count = items.count();
        let watched = (0..count).step_by(count.div_ceil(WATCHED_ITEMS)).chain([count - 1]);
        let stamp =
            watched.fold(count as u64, |stamp, index| FxBuildHasher.hash_one((stamp, items.key(index))));
        let has_moved = |(key, found): (&K, &Option<usize>)| {
            found.is_some_and(|at| at < count && (self.key_of)(items, at) != *key)
        };
        searched.take_if(|(old, found)| *old != stamp || keys.iter().zip(&*found).any(has_moved));
        let search = || {
            let mut found: Vec<_> = keys.iter().map(|key| (self.index_of)(items, key)).collect();
            for index in outwards(near, count).take_while(|_| I::MOVES) {
                let key = (self.key_of)(items, index);
                if let Some(which) = keys.iter().position(|wanted| *wanted == key) {
                    // Of two rows with one key, as a tree's node and its loading row, the first counts.
                    found[which] = Some(found[which].map_or(index, |other| other.min(index)));
                    if found.iter().all(Option::is_some) {
                        break;
                    }
                }
            }
            (stamp, found)
        };
        &searched.get_or_insert_with(search).1
    }
}
