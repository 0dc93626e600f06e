//! A state's tie to a plain scroller. All its content is laid out, so requests are carried out after layout.

use std::cell::RefCell;
use std::hash::Hash;
use std::ops::Range;
use std::rc::Rc;

use tilepane_core::Ui;
use tilepane_core::geometry::{Axis, Rect};
use tilepane_core::glam::Vec2;
use tilepane_core::tree::{ObservedScroller, ScrollMetrics};

use super::shared::{Goal, Request, Shared, begin_run};
use super::{ScrollAlign, ScrollState, Sight, Span};

/// A [`ScrollState`] as a plain scroller sees it, whatever the type of its keys.
pub(crate) struct BoxLink(Box<Attach>);

type Attach = dyn FnOnce(&mut Ui, Option<Axis>, bool);

impl BoxLink {
    pub(crate) fn new<K: Clone + Hash + 'static>(state: &mut ScrollState<K>) -> Self {
        let state = state.shared.clone();
        Self(Box::new(move |ui, axis, sticks| attach(state, ui, axis, sticks)))
    }

    /// Without an `axis`, it goes by where the content overflows.
    pub(crate) fn attach(self, ui: &mut Ui, axis: Option<Axis>, sticks: bool) {
        self.0(ui, axis, sticks);
    }
}

fn attach<K: Clone + Hash + 'static>(
    state: Rc<RefCell<Shared<K>>>,
    ui: &mut Ui,
    axis: Option<Axis>,
    sticks: bool,
) {
    let id = begin_run(&state, ui);
    state.borrow_mut().yield_to_user(&ui.scroll_metrics(), false);
    let last_layout = RefCell::new(None::<Layout>);
    ui.observe_scroll(move |scroller| {
        let (shared, metrics) = (&mut *state.borrow_mut(), scroller.metrics());
        if shared.shown_by != Some(id) {
            return;
        }
        shared.yield_to_user(&metrics, false);
        let mut layout = last_layout.borrow_mut();
        layout.take_if(|old| (old.end, old.viewport) != (metrics.end, metrics.viewport));
        let is_new = layout.is_none();
        let layout = layout.get_or_insert_with(|| Layout::survey(scroller, axis, shared));
        let mut offset = metrics.offset;
        if let (Some(request), Some(sight)) = (&mut shared.request, &mut shared.sight)
            && (is_new || request.is_met.is_none())
        {
            sight.offset = offset.abs();
            if let Some(distance) = layout.resolve(request, scroller, sight, &shared.key_ids, sticks) {
                offset = distance.clamp(Vec2::ZERO, metrics.end.abs()) * metrics.end.signum();
                scroller.scroll_to(offset);
            }
        }
        shared.settle(scroller, offset);
    });
}

/// A scroller as it was laid out.
struct Layout {
    axis: Axis,
    end: Vec2,
    viewport: Rect,
    content: Rect,
    /// The extents of its sticky children.
    headers: Vec<Range<f32>>,
}

impl Layout {
    /// Also gives the state the sight of it.
    fn survey<K>(scroller: &ObservedScroller, axis: Option<Axis>, shared: &mut Shared<K>) -> Self {
        let ScrollMetrics { offset, end, viewport, .. } = scroller.metrics();
        let axis = axis.unwrap_or(if end.y == 0.0 && end.x != 0.0 { Axis::X } else { Axis::Y });
        let mut layout = Self { axis, end, viewport, content: scroller.content_box(), headers: Vec::new() };
        let (end, window) = (end[axis.index()].abs(), layout.extent(viewport));
        let mut sight = Sight { end, window, ..Sight::empty(axis, offset.abs()) };
        shared.keys.clear();
        shared.key_ids.clear();
        for (index, child) in scroller.children().into_iter().enumerate() {
            let Some(extent) = child.bounds.map(|bounds| layout.extent(bounds)) else { continue };
            layout.headers.extend(child.is_sticky.then(|| extent.clone()));
            sight.spans.push(Span { items: index..index + 1, extent });
            shared.key_ids.extend(child.key_id.map(|key| (index, key as u32)));
        }
        shared.sight = Some(sight);
        layout
    }

    /// From the start of the content box.
    fn extent(&self, Rect { min, max }: Rect) -> Range<f32> {
        let (along, content) = (self.axis.index(), self.content);
        match self.end[along] < 0.0 {
            true => content.max[along] - max[along]..content.max[along] - min[along],
            false => min[along] - content.min[along]..max[along] - content.min[along],
        }
    }

    /// The offset that brings an extent to its place, clear of the sticky child before it.
    fn aligned(&self, Range { start, end }: Range<f32>, align: ScrollAlign, now: f32) -> f32 {
        let header =
            self.headers.iter().rfind(|header| header.start <= start).filter(|header| header.end <= start);
        let at_start = start - header.map_or(0.0, |header| header.end - header.start);
        let at_end = end - self.content.size()[self.axis.index()];
        match align {
            ScrollAlign::Start => at_start,
            ScrollAlign::Center => at_start.midpoint(at_end),
            ScrollAlign::End => at_end,
            ScrollAlign::Nearest => now.max(at_end).min(at_start),
        }
    }

    /// The distances from the start that a request leads to. It notes whether that meets it.
    fn resolve<K: Hash>(
        &self,
        request: &mut Request<K>,
        scroller: &ObservedScroller,
        sight: &Sight,
        key_ids: &[(usize, u32)],
        sticks: bool,
    ) -> Option<Vec2> {
        let (along, now, overflows) = (self.axis.index(), sight.along(), self.end != Vec2::ZERO);
        request.has_waited |= !overflows;
        let child =
            |index: usize| sight.spans.iter().find(|span| span.items.end > index).map(|span| &span.extent);
        let is_in_reach = |offset: f32| offset <= sight.end + ScrollMetrics::END_SLACK;
        let last = sight.spans.last().filter(|_| sticks).map(|span| &span.extent);
        let aligned = |extent: Range<f32>, align: &ScrollAlign| match align {
            // A last child that is longer than the view would otherwise show its start, and not be followed.
            ScrollAlign::Nearest
                if last.is_some_and(|last| extent.end >= last.end - ScrollMetrics::END_SLACK) =>
            {
                sight.end
            }
            _ => self.aligned(extent, *align, now),
        };
        let mut offset = sight.offset;
        let (distance, is_met) = match &request.goal {
            Goal::Start => (Some(0.0), true),
            Goal::End => (Some(sight.end), overflows),
            Goal::Index(index, align) => {
                let found = child(*index).map(|extent| aligned(extent.clone(), align));
                (found.or(Some(sight.end)), found.is_some() || !request.has_waited)
            }
            Goal::Key(key, align) => {
                let found = scroller.bounds_of_key(key).map(|it| aligned(self.extent(it), align));
                (found, found.is_some())
            }
            Goal::Offset(wanted) => {
                offset = *wanted;
                (
                    Some(wanted[along]),
                    wanted.cmple(self.end.abs() + ScrollMetrics::END_SLACK).all() || !request.has_waited,
                )
            }
            Goal::Place { place, is_return } => {
                offset = place.offset;
                let index_of = |key: &u32| key_ids.iter().find(|(_, id)| id == key).map(|(index, _)| *index);
                let found: Vec<_> = place.key_ids.iter().map(index_of).collect();
                let index = place.index_among(&found, *is_return);
                let (found, has_item) = match () {
                    () if sticks && place.is_at_end => (Some(sight.end), true),
                    () if place.stays_at_start(sticks) => (Some(0.0), true),
                    () => (
                        child(index.unwrap_or(place.index)).map(|extent| extent.start + place.inside),
                        index.is_some() || found.is_empty(),
                    ),
                };
                let is_met = (has_item
                    && found.is_some_and(|offset| is_in_reach(offset) || (sticks && overflows)))
                    || (*is_return && !request.has_waited);
                (found.or(Some(offset[along])), is_met)
            }
        };
        request.is_met = Some(is_met);
        offset[along] = distance?;
        Some(offset)
    }
}
