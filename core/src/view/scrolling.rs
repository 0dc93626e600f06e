//! How a view moves a scroller, and follows one whose content it builds only in part.

use std::ops::RangeInclusive;
use std::panic::Location;
use std::rc::Rc;

use glam::Vec2;

use super::response::Response;
use super::ui::Ui;
use crate::geometry::{Axis, Rect};
use crate::tree::{Anchoring, ObservedScroller, Reads, ScrollMetrics, ShiftCause, Trial, Unbuilt};

impl Ui<'_> {
    /// Scrolls the enclosing scroller to an offset in logical pixels, as far as it goes.
    #[track_caller]
    pub fn scroll_to(&mut self, offset: Vec2) {
        if offset.is_nan() {
            return self.report_bad_number("scroll_to");
        }
        self.tree.request_scroll(self.enclosing_box(), offset, false);
    }

    /// Like [`scroll_to`](Self::scroll_to), but gliding there.
    #[track_caller]
    pub fn glide_to(&mut self, offset: Vec2) {
        if offset.is_nan() {
            return self.report_bad_number("glide_to");
        }
        self.tree.request_scroll(self.enclosing_box(), offset, true);
    }

    /// Scrolls whatever contains the widget just enough to show it.
    pub fn scroll_into_view(&mut self, widget: &Response) {
        self.tree.reveal(widget.node);
    }

    /// For a box that moves its content by a transform: the rectangle, from its corner, that a scroller in its
    /// place would now bring into view, such as a newly focused widget or a caret. Call it in every run.
    pub fn take_part_to_reveal(&mut self) -> Option<Rect> {
        let subscriptions = self.tree.listen();
        subscriptions.reads |= Reads::REVEALS;
        subscriptions.part_to_reveal.take()
    }

    /// How far the enclosing scroller's content is moved up and left. Scrolling does not run the view,
    /// unless [`watch_scroll`](Self::watch_scroll) asks for that.
    pub fn scroll_offset(&self) -> Vec2 {
        self.tree.nodes[self.enclosing_box()].scroll_offset()
    }

    /// Where the enclosing scroller is, in the range of its last layout. Like [`scroll_offset`](Self::scroll_offset),
    /// it does not run the view when it changes.
    pub fn scroll_metrics(&self) -> ScrollMetrics {
        self.tree.nodes[self.enclosing_box()].scroll_metrics()
    }

    /// Has `observer` called in each frame once the enclosing scroller is laid out and scrolled, whether or not the
    /// view ran. Call it in every run.
    ///
    /// ```
    /// # use std::{cell::Cell, rc::Rc};
    /// # use tilepane_core::Ui;
    /// fn keep_up_to_date(top: Rc<Cell<f32>>, ui: &mut Ui) {
    ///     ui.observe_scroll(move |scroller| top.set(scroller.metrics().offset.y));
    /// }
    /// ```
    pub fn observe_scroll(&mut self, observer: impl Fn(&mut ObservedScroller) + 'static) {
        self.tree.listen().scroll_observer = Some(Rc::new(observer));
    }

    /// Has the enclosing scroller start at its end along an axis, and stay there as its content and its size change,
    /// for as long as the user leaves it there.
    pub fn set_sticks_to_end(&mut self, axis: Option<Axis>) {
        self.tree.set_sticks_to_end(self.enclosing_box(), axis);
    }

    /// Runs the view again, before anything is shown, once the enclosing scroller's vertical offset leaves
    /// this range. While the view blocks, the wheel therefore scrolls no further.
    ///
    /// It is up to the view to keep its content in place when something above that grows.
    #[track_caller]
    pub fn watch_scroll(&mut self, offsets: RangeInclusive<f32>) {
        self.tree.read(Location::caller()).offsets[1] = Some(offsets);
        let anchoring = self.anchoring();
        if *anchoring == Anchoring::Everywhere {
            *anchoring = Anchoring::Off;
        }
    }

    /// For a view that keeps the first row in view in place itself: has the enclosing scroller make up only for
    /// what grows inside that row. Returns how far that has moved the offset since the last call.
    pub fn anchor_within_rows(&mut self) -> f32 {
        match std::mem::replace(self.anchoring(), Anchoring::WithinRows(0.0)) {
            Anchoring::WithinRows(moved) => moved,
            _ => 0.0,
        }
    }

    /// Keeps the enclosing scroller's offset through the next layout, where it would follow what is in view. It is
    /// for a view that has reordered its rows.
    pub fn hold_scroll(&mut self) {
        let id = self.enclosing_box();
        if let Some(scroll) = self.tree.nodes[id].scroll.as_mut().filter(|scroll| scroll.offset.y != 0.0) {
            scroll.is_shifted = true;
        }
    }

    fn anchoring(&mut self) -> &mut Anchoring {
        let id = self.enclosing_box();
        &mut self.tree.nodes[id].scroll.get_or_insert_default().anchoring
    }

    /// Like [`watch_scroll`](Self::watch_scroll), for the horizontal offset.
    #[track_caller]
    pub fn watch_sideways_scroll(&mut self, offsets: RangeInclusive<f32>) {
        self.tree.read(Location::caller()).offsets[0] = Some(offsets);
    }

    /// Adds to the enclosing scroller's vertical offset at once, and to where it is gliding. It makes up for
    /// content above the viewport that grows or shrinks in this run.
    #[track_caller]
    pub fn shift_scroll(&mut self, distance: f32) {
        self.shift_scroll_along(Axis::Y, distance);
    }

    /// Like [`shift_scroll`](Self::shift_scroll), along either axis.
    #[track_caller]
    pub fn shift_scroll_along(&mut self, axis: Axis, distance: f32) {
        if !distance.is_finite() {
            return self.report_bad_number("shift_scroll");
        }
        self.tree.shift_scroll(self.enclosing_box(), axis, distance, ShiftCause::View);
    }

    /// Ends the enclosing scroller's glide where it is, and frees it from its end and from where its thumb was
    /// dragged to. It goes with a [shift](Self::shift_scroll) that takes the user somewhere else.
    pub fn stop_scrolling(&mut self) {
        self.tree.stop_scrolling(self.enclosing_box());
    }

    /// Starts the enclosing scroller's vertical scrollbar this far down, clear of a sticky header.
    #[track_caller]
    pub fn set_scrollbar_top(&mut self, top: f32) {
        if !top.is_finite() {
            return self.report_bad_number("set_scrollbar_top");
        }
        self.tree.set_scrollbar_top(self.enclosing_box(), top);
    }

    /// Tells the enclosing scroller's scrollbar of content that is not built. Dragging the thumb, and
    /// scrolling past what is built, then come as [`Response::sought`].
    pub fn set_unbuilt(&mut self, unbuilt: Option<Unbuilt>) {
        self.set_unbuilt_along(Axis::Y, unbuilt);
    }

    /// Like [`set_unbuilt`](Self::set_unbuilt), along either axis. A scroller has unbuilt content along only one.
    pub fn set_unbuilt_along(&mut self, axis: Axis, unbuilt: Option<Unbuilt>) {
        self.tree.set_unbuilt(self.enclosing_box(), axis, unbuilt);
    }

    /// Runs `content` in a box of its own only to learn what it would come to, as for a row that is not built.
    /// Nothing that it declares is kept.
    ///
    /// ```
    /// # use tilepane_core::{Element, Interactive, Ui};
    /// fn has_link(ui: &mut Ui) -> bool {
    ///     ui.trial(|ui| _ = Element::new().focusable().show(ui, |ui| ui.set_text("More"))).has_tab_stop
    /// }
    /// ```
    #[track_caller]
    pub fn trial(&mut self, content: impl FnOnce(&mut Ui)) -> Trial {
        let before = self.tree.begin_trial(Location::caller());
        let windows = self.output.windows.len();
        content(self);
        self.output.windows.truncate(windows);
        self.tree.end_trial(before)
    }

    /// Whether Tab is about to pass through the enclosing box, and if so whether backwards. Content that is not
    /// built then has this run to declare its next stop. Call it in every run.
    pub fn take_tab_search(&mut self) -> Option<bool> {
        self.tree.listen().reads |= Reads::TAB;
        let id = self.enclosing_box();
        self.tree.focus.searches.iter().find(|(owner, _)| *owner == id).map(|(_, backwards)| *backwards)
    }
}
