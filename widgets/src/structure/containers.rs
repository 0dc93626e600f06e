use std::hash::Hash;

use tilepane_core::geometry::Axis;
use tilepane_core::style::{BehaviorFlags, Direction, Role};
use tilepane_core::{Element, Interactive, Response, Shown, Ui};

use crate::data::{BoxLink, ScrollState};

/// A flexbox from top to bottom.
///
/// ```
/// # use tilepane_core::{Styled, Ui};
/// # use tilepane_widgets::prelude::*;
/// fn card(ui: &mut Ui) {
///     column().gap(4).padding(16).show(ui, |ui| {
///         heading("Lisbon").show(ui);
///         label("Sunny until the evening").show(ui);
///     });
/// }
/// ```
#[inline]
pub fn column() -> Element {
    Element::new()
}

/// A flexbox from left to right, or the reverse in a [`right_to_left`](tilepane_core::Styled::right_to_left) layout.
///
/// ```
/// # use tilepane_core::{Styled, Ui, style::Align};
/// # use tilepane_widgets::prelude::*;
/// fn file(name: &str, ui: &mut Ui) -> bool {
///     row().gap(8).align_items(Align::Center).show_with(ui, |ui| {
///         label(name).grow(1).show(ui);
///         button("Open").show(ui).clicked()
///     })
/// }
/// ```
#[inline]
pub fn row() -> Element {
    Element::new().direction(Direction::Row)
}

/// A grid. Give it [`columns`](tilepane_core::Styled::columns) or
/// [`columns_of`](tilepane_core::Styled::columns_of).
///
/// ```
/// # use tilepane_core::{Styled, Ui, fr, px};
/// # use tilepane_widgets::prelude::*;
/// fn details(pairs: &[(&str, &str)], ui: &mut Ui) {
///     grid().columns([px(80).into(), fr(1)]).gap(8).show(ui, |ui| {
///         for (name, value) in pairs {
///             label(name).muted().show(ui);
///             label(value).show(ui);
///         }
///     });
/// }
/// ```
#[inline]
pub fn grid() -> Element {
    Element::new().direction(Direction::Grid)
}

/// A box whose content scrolls. Made by [`scroll`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct Scroll {
    element: Element,
    direction: Direction,
    axes: &'static [Axis],
    sticks_to_end: bool,
    state: Option<BoxLink>,
}

crate::styled!(Scroll);

/// A column that scrolls up and down.
///
/// It takes only the room that there is, however deep in other boxes, and its children do not shrink.
/// Only a scroller that grows in it does, if that saves scrolling both.
/// Its scrollbar floats over the last 12 pixels, and the content makes way if a control lies there.
///
/// ```
/// # use tilepane_core::{Styled, Ui};
/// # use tilepane_widgets::prelude::*;
/// fn notes(lines: &[String], ui: &mut Ui) {
///     scroll().grow(1).padding(12).gap(8).show(ui, |ui| {
///         for line in lines {
///             label(line).show(ui);
///         }
///     });
/// }
/// ```
pub fn scroll() -> Scroll {
    Scroll {
        element: Element::new(),
        direction: Direction::Column,
        axes: &[Axis::Y],
        sticks_to_end: false,
        state: None,
    }
}

impl Scroll {
    /// Makes it a row that scrolls left and right.
    pub fn horizontal(self) -> Self {
        Self { direction: Direction::Row, axes: &[Axis::X], ..self }
    }

    /// Lets it scroll along both axes.
    pub fn both_ways(self) -> Self {
        Self { axes: &Axis::BOTH, ..self }
    }

    /// Starts at the end, and stays there as the content grows for as long as the user leaves it there.
    pub fn stick_to_end(self) -> Self {
        Self { sticks_to_end: true, ..self }
    }

    /// Lets the program read, set and save where it is scrolled to. The state is not borrowed while the content is
    /// shown.
    pub fn scroll_state<K: Clone + Hash + 'static>(self, state: &mut ScrollState<K>) -> Self {
        Self { state: Some(BoxLink::new(state)), ..self }
    }

    /// The box, and what comes first in its closure.
    fn into_parts(self) -> (Element, impl FnOnce(&mut Ui)) {
        let axis = if self.axes.contains(&Axis::Y) { Axis::Y } else { Axis::X };
        let begin = move |ui: &mut Ui| {
            ui.set_sticks_to_end(self.sticks_to_end.then_some(axis));
            if let Some(state) = self.state {
                state.attach(ui, Some(axis), self.sticks_to_end);
            }
        };
        let element = self.element.defaults(|e| {
            e.direction(self.direction)
                .scrolling(self.axes)
                .yielding()
                .role(Role::ScrollView)
                .behavior(BehaviorFlags::FOCUSABLE_SCROLLER)
        });
        (element, begin)
    }

    /// Declares the scroller with its content.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> Response {
        let (element, begin) = self.into_parts();
        element.show(ui, |ui| {
            begin(ui);
            content(ui)
        })
    }

    /// Like [`show`](Self::show), but returns what `content` returns.
    #[track_caller]
    pub fn show_with<R>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
        let (element, begin) = self.into_parts();
        element.show_with(ui, |ui| {
            begin(ui);
            content(ui)
        })
    }
}
