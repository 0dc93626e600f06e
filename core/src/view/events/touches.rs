//! How a widget reads each finger and pen.

use crate::input::{PointerKind, Touch};
use crate::tree::Reads;
use crate::view::response::of_node;
use crate::view::ui::Ui;

impl Ui<'_> {
    /// The fingers and pens that are down on an enclosing node that [tracks them](crate::Interactive::tracks_touches),
    /// in the order that they came.
    pub fn touches(&mut self) -> Vec<Touch> {
        let id = self.response().id();
        of_node(&self.tree.gesture.touches, id)
    }

    /// What they did in this event, with every position that they passed through. One run of the view sees each.
    ///
    /// ```
    /// # use tilepane_core::{Element, Interactive, Ui, glam::Vec2};
    /// fn pad(dots: &mut Vec<(Vec2, f32)>, ui: &mut Ui) {
    ///     Element::new().tracks_touches().show(ui, |ui| {
    ///         dots.extend(ui.touch_events().iter().map(|touch| (touch.position, touch.pressure.unwrap_or(0.5))));
    ///     });
    /// }
    /// ```
    pub fn touch_events(&mut self) -> Vec<Touch> {
        let response = self.response();
        if response.was_touched() {
            of_node(&self.tree.gesture.touch_events, response.id())
        } else {
            Vec::new()
        }
    }

    /// What the user last pointed with. The view runs again when that changes.
    pub fn pointer_kind(&mut self) -> PointerKind {
        self.tree.listen().reads |= Reads::POINTER_KIND;
        self.tree.gesture.kind
    }
}
