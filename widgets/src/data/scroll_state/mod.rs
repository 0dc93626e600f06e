//! Where a list, a table, a tree or a scroller is, as the program holds it.
//!
//! The widget and the state share one value. The widget writes what it built into it in each run, and an observer
//! writes the offset in each frame, so scrolling runs the view only if it changes something that was read.

mod boxes;
mod place;
mod rows;
#[cfg(feature = "serde")]
mod saved;
mod shared;
mod sight;

use std::cell::RefCell;
use std::fmt;
use std::hash::Hash;
use std::ops::Range;
use std::rc::Rc;

use tilepane_core::Ui;
use tilepane_core::glam::Vec2;

pub(crate) use boxes::BoxLink;
pub use place::ScrollPlace;
pub(super) use rows::{RowLink, Target};
use shared::{Goal, Request, Shared};
pub(super) use sight::{Sight, Span};

/// Where in the view an item is brought to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ScrollAlign {
    /// The top, or the side where a sideways list starts.
    Start,
    /// The middle.
    Center,
    /// The bottom, or the side where a sideways list ends.
    End,
    /// The nearer edge, and only if it is not in view already.
    #[default]
    Nearest,
}

/// Lets the program read, set and save where a list, a grid, a table, a tree or a scroller is. `K` is the type of
/// the items' keys.
///
/// The view runs again when something that it read of the state changes, before anything is shown. A widget that
/// comes back after it was not shown, or is given another state, goes to that state's place.
///
/// A request replaces the one before it. It waits while there are no items, or none with the key, until the user
/// scrolls.
///
/// ```
/// # use tilepane_core::{Styled, Ui};
/// # use tilepane_widgets::prelude::*;
/// fn view(lines: &mut Vec<(u64, String)>, scroll: &mut ScrollState<u64>, ui: &mut Ui) {
///     let log = list_of(lines, |line| line.0).scroll_state(scroll).stick_to_end().grow(1);
///     log.show(ui, |ui, line| label(&line.1).show(ui));
///     if !scroll.is_at_end() && button("Jump to latest").show(ui).clicked() {
///         scroll.scroll_to_end();
///     }
/// }
/// ```
pub struct ScrollState<K = usize> {
    shared: Rc<RefCell<Shared<K>>>,
}

impl<K> Default for ScrollState<K> {
    fn default() -> Self {
        Self { shared: Rc::default() }
    }
}

/// The copy is a state of its own, at the same place.
impl<K: Clone> Clone for ScrollState<K> {
    fn clone(&self) -> Self {
        Self { shared: Rc::new(RefCell::new(self.shared.borrow().detached())) }
    }
}

impl<K> fmt::Debug for ScrollState<K> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let values = self.shared.borrow().values();
        let mut fields = formatter.debug_struct("ScrollState");
        fields.field("offset", &values.offset).field("visible_range", &values.visible).finish_non_exhaustive()
    }
}

/// A state that [restores](ScrollState::restore) the place.
impl<K> From<ScrollPlace<K>> for ScrollState<K> {
    fn from(place: ScrollPlace<K>) -> Self {
        let mut state = Self::new();
        state.restore(place);
        state
    }
}

impl<K> ScrollState<K> {
    /// A state that leaves its widget where that starts.
    pub fn new() -> Self {
        Self::default()
    }

    /// The indices of the items that are wholly or partly in view, as the widget last had them. A plain scroller's
    /// items are its children. It is empty until the widget is laid out.
    pub fn visible_range(&self) -> Range<usize> {
        self.shared.borrow_mut().read(|read| &mut read.visible, |values| values.visible)
    }

    /// How far it is scrolled from its start along each axis, in logical pixels, and so never negative. Rows that
    /// are not built count at an estimate.
    pub fn offset(&self) -> Vec2 {
        self.shared.borrow_mut().read(|read| &mut read.offset, |values| values.offset)
    }

    /// How much further it can be scrolled, in logical pixels, with the same estimate. It is infinite until the
    /// widget is laid out.
    pub fn distance_to_end(&self) -> f32 {
        self.shared.borrow_mut().read(|read| &mut read.to_end, |values| values.to_end)
    }

    /// Whether it is at its start. It is false until the widget is laid out.
    pub fn is_at_start(&self) -> bool {
        self.shared.borrow_mut().read(|read| &mut read.is_at_start, |values| values.is_at_start)
    }

    /// Whether it is at its end, as it is while everything fits. It is false until the widget is laid out.
    pub fn is_at_end(&self) -> bool {
        self.shared.borrow_mut().read(|read| &mut read.is_at_end, |values| values.is_at_end)
    }

    /// Goes to the start.
    pub fn scroll_to_start(&mut self) {
        self.request(Goal::Start);
    }

    /// Goes to the very end, however long the last item is. A widget that sticks to its end follows it from then on.
    pub fn scroll_to_end(&mut self) {
        self.request(Goal::End);
    }

    /// Goes to the item with this index, or to the last if there are fewer.
    pub fn scroll_to_index(&mut self, index: usize, align: ScrollAlign) {
        self.request(Goal::Index(index, align));
    }

    /// Goes to the item with this key. In a plain scroller that is a box at any depth, whose
    /// [`key`](tilepane_core::Styled::key) has the same type.
    pub fn scroll_to_key(&mut self, key: K, align: ScrollAlign) {
        self.request(Goal::Key(key, align));
    }

    /// Goes to an [`offset`](Self::offset), as far as it can. NaN is reported and ignored.
    pub fn scroll_to_offset(&mut self, offset: Vec2) {
        self.request(Goal::Offset(offset));
    }

    /// Goes back to a [`place`](Self::place).
    pub fn restore(&mut self, place: ScrollPlace<K>) {
        self.request(Goal::Place { place, is_return: false });
    }

    /// The same state, for a widget that has no items yet to tie it to.
    pub(super) fn alias(&mut self) -> Self {
        Self { shared: self.shared.clone() }
    }

    /// Whether it has yet to go to this key.
    pub(super) fn is_bound_for(&self, key: &K) -> bool
    where
        K: PartialEq,
    {
        matches!(&self.shared.borrow().request, Some(Request { goal: Goal::Key(wanted, _), .. }) if wanted == key)
    }

    fn request(&mut self, goal: Goal<K>) {
        self.shared.borrow_mut().request = Some(Request::new(goal));
    }
}

impl<K: Clone> ScrollState<K> {
    /// Where it is, to [`restore`](Self::restore) later. While a place waits for its items, it is that place.
    pub fn place(&self) -> ScrollPlace<K> {
        let _ = (self.offset(), self.visible_range());
        self.shared.borrow().place()
    }
}

impl<K: Clone + Hash + 'static> ScrollState<K> {
    /// Ties the state to the enclosing box, which is any that scrolls. Call it in every run. The state's ends are
    /// the top and the bottom, unless the content overflows only sideways.
    ///
    /// ```
    /// # use tilepane_core::{Interactive, Styled, Ui};
    /// # use tilepane_widgets::prelude::*;
    /// fn terms(text: &str, scroll: &mut ScrollState, ui: &mut Ui) {
    ///     column().height(200).overflow_scroll().show(ui, |ui| {
    ///         scroll.attach(ui);
    ///         label(text).shrink(0).show(ui);
    ///     });
    ///     button("Accept").disabled(!scroll.is_at_end()).show(ui);
    /// }
    /// ```
    pub fn attach(&mut self, ui: &mut Ui) {
        BoxLink::new(self).attach(ui, None, false);
    }
}
