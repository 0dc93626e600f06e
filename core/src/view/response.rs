use glam::{Affine2, Vec2};

use crate::input::{Pinch, PointerButton};
use crate::style::{Interest, States};
use crate::tree::{NodeId, Signals, Tree};

/// What happened to a widget. Each event is true in exactly one run of the view.
///
/// The default is that of no widget, to which nothing happens.
///
/// ```
/// # use tilepane_core::{Element, Interactive, Painted, Styled, Ui, glam::Vec2};
/// fn handle(position: &mut Vec2, ui: &mut Ui) {
///     let square = Element::new().size(24, 24).translate(position.x, position.y);
///     let response = square.draggable().show(ui, |_| ());
///     *position += response.drag_delta();
///     if response.drag_ended() {
///         *position = position.round();
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Response {
    pub(super) node: NodeId,
    signals: Signals,
    focused: bool,
    dragging: bool,
    invalid: bool,
    hovered: bool,
    item: Option<u32>,
    clicks: u8,
    button: PointerButton,
    pointer: Option<Vec2>,
    drag_delta: Vec2,
    wheel: Vec2,
    pinch: Pinch,
    sought: f64,
}

/// Those details of an event that are for one node.
pub(super) fn of_node<T: Copy>(details: &[(NodeId, T)], id: NodeId) -> Vec<T> {
    details.iter().filter(|(node, _)| *node == id).map(|(_, detail)| *detail).collect()
}

#[cold]
fn latest<T: Copy + Default>(details: &[(NodeId, T)], id: NodeId) -> T {
    details.iter().rfind(|(node, _)| *node == id).map(|(_, detail)| *detail).unwrap_or_default()
}

impl Response {
    #[inline]
    pub(super) fn of(tree: &Tree, id: NodeId) -> Self {
        let (node, gesture) = (&tree.nodes[id], &tree.gesture);
        let has = |signals| node.signals.intersects(signals);
        Self {
            node: id,
            signals: node.signals,
            focused: tree.counts_as_focused(id),
            dragging: node.dragging,
            invalid: node.declares.invalid,
            hovered: node.states.contains(States::HOVER)
                && node.behavior.interest.intersects(Interest::HOVER | Interest::POINTER)
                && node.is_enabled(),
            item: None,
            clicks: if has(Signals::CLICKED | Signals::AUX_CLICKED | Signals::DRAG_STARTED) {
                gesture.clicks
            } else {
                0
            },
            button: gesture.button,
            pointer: node.pointer,
            sought: gesture.sought,
            drag_delta: if has(Signals::DRAGGED) { latest(&gesture.drag_deltas, id) } else { Vec2::ZERO },
            pinch: if has(Signals::PINCHED) { latest(&gesture.pinches, id) } else { Pinch::default() },
            wheel: if has(Signals::WHEEL) { gesture.wheel } else { Vec2::ZERO },
        }
    }

    /// The response of a shape, whose positions `to_local` takes to where it was declared.
    pub(super) fn of_shape(self, to_local: Affine2, item: Option<usize>) -> Self {
        let pointer = self.pointer.map(|pointer| to_local.transform_point2(pointer));
        let finite = |vector: Vec2| if vector.is_finite() { vector } else { Vec2::ZERO };
        let (center, pan) =
            (to_local.transform_point2(self.pinch.center), to_local.transform_vector2(self.pinch.pan));
        Self {
            pinch: Pinch { center: finite(center), pan: finite(pan), ..self.pinch },
            pointer: pointer.filter(|pointer| pointer.is_finite()),
            drag_delta: finite(to_local.transform_vector2(self.drag_delta)),
            item: item.map(|item| item as u32),
            ..self
        }
    }

    /// The response of a widget that wraps a focusable `part`. It is the part's, except that
    /// [`changed`](Self::changed) and [`submitted`](Self::submitted) stay the widget's own.
    pub fn through(self, part: Response) -> Response {
        let own = Signals::CHANGED | Signals::SUBMITTED;
        Self { signals: (part.signals - own) | (self.signals & own), ..part }
    }

    /// Names the widget for as long as it lives, to compare it or to use as a key.
    pub fn id(&self) -> NodeId {
        self.node
    }

    /// Whether a clickable widget was clicked, or had the focus when Enter or Space was pressed.
    pub fn clicked(&self) -> bool {
        self.signals.contains(Signals::CLICKED)
    }

    /// Whether this click is the second of a double click.
    pub fn double_clicked(&self) -> bool {
        self.clicked() && self.clicks == 2
    }

    /// Whether a clickable widget was clicked with the secondary button, or any was asked for its context menu.
    pub fn right_clicked(&self) -> bool {
        self.signals.contains(Signals::RIGHT_CLICKED)
    }

    /// Whether it was clicked with a button that it [asked for](crate::Interactive::clickable_with).
    pub fn clicked_with(&self, button: PointerButton) -> bool {
        match button {
            PointerButton::Primary => self.clicked(),
            PointerButton::Secondary => self.right_clicked(),
            _ => self.signals.contains(Signals::AUX_CLICKED) && self.button == button,
        }
    }

    /// The button of a drag that has just begun, moved or ended.
    pub fn drag_button(&self) -> Option<PointerButton> {
        self.signals.intersects(Signals::DRAGGED | Signals::DRAG_ENDED).then_some(self.button)
    }

    /// Which press of a quick series this click or drag began with, from 1. Otherwise 0.
    pub fn click_count(&self) -> u8 {
        self.clicks
    }

    /// Whether the widget changed the value that it edits.
    pub fn changed(&self) -> bool {
        self.signals.contains(Signals::CHANGED)
    }

    /// Whether the user confirmed the value, as with Enter in a text input.
    pub fn submitted(&self) -> bool {
        self.signals.contains(Signals::SUBMITTED)
    }

    /// Whether the widget is marked as [`invalid`](crate::Interactive::invalid), as a number input is while it
    /// refuses what was typed.
    pub fn is_invalid(&self) -> bool {
        self.invalid
    }

    /// Whether a drag began. That is at the press, or after a few pixels if the press could be a click.
    pub fn drag_started(&self) -> bool {
        self.signals.contains(Signals::DRAG_STARTED)
    }

    /// Whether a drag began or moved.
    pub fn dragged(&self) -> bool {
        self.signals.contains(Signals::DRAGGED)
    }

    /// Whether a drag ended, by a release anywhere or by the window losing the focus.
    pub fn drag_ended(&self) -> bool {
        self.signals.contains(Signals::DRAG_ENDED)
    }

    /// Whether a drag ended without a release: the window lost the focus, the system took the touch, or a second
    /// finger made a pinch of it. A drawing program would drop the stroke.
    pub fn drag_cancelled(&self) -> bool {
        self.signals.contains(Signals::DRAG_CANCELLED)
    }

    /// Whether a drag is under way.
    pub fn is_dragging(&self) -> bool {
        self.dragging
    }

    /// How far the drag moved in this event, in the coordinates that the widget is laid out in.
    pub fn drag_delta(&self) -> Vec2 {
        self.drag_delta
    }

    /// The pointer's position from the widget's corner, through any transforms. It is known during a
    /// click, a drag or a turn of the wheel, and while the pointer is over a widget that tracks it. For a shape it is in the
    /// coordinates that the shape was declared in.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    /// Whether the pointer is over a widget that [tracks that](crate::Interactive::tracks_hover).
    pub fn is_hovered(&self) -> bool {
        self.hovered
    }

    /// Which of a canvas's bulk points or lines the [`pointer`](Self::pointer) is on.
    pub fn item(&self) -> Option<usize> {
        self.item.map(|item| item as usize)
    }

    /// How far the wheel turned over a widget that tracks it. Positive `y` reveals what is below.
    pub fn wheel(&self) -> Vec2 {
        self.wheel
    }

    /// How the fingers on a [pinchable](crate::Interactive::pinchable) widget moved in this event.
    ///
    /// ```
    /// # use tilepane_core::{Element, Interactive, Painted, Styled, Ui};
    /// fn photo(zoom: &mut f32, angle: &mut f32, ui: &mut Ui) {
    ///     let photo = Element::new().size(200, 200).scale(*zoom).rotate(*angle).pinchable();
    ///     if let Some(pinch) = photo.show(ui, |_| ()).pinch() {
    ///         *zoom *= pinch.scale;
    ///         *angle += pinch.rotation;
    ///     }
    /// }
    /// ```
    pub fn pinch(&self) -> Option<Pinch> {
        self.signals.contains(Signals::PINCHED).then_some(self.pinch)
    }

    /// Whether a finger or a pen has rested on a widget that [asks for that](crate::Interactive::long_pressable).
    pub fn long_pressed(&self) -> bool {
        self.signals.contains(Signals::LONG_PRESSED)
    }

    pub(super) fn was_touched(&self) -> bool {
        self.signals.contains(Signals::TOUCHED)
    }

    /// How far through all its content, from 0 to 1, the user sent a scroller that has
    /// [unbuilt](crate::Ui::set_unbuilt) content.
    pub fn sought(&self) -> Option<f64> {
        self.signals.contains(Signals::SOUGHT).then_some(self.sought)
    }

    /// Whether something in the widget is to be scrolled into view, and cannot be, because the widget is placed
    /// above all that its scroller can show. A virtual list keeps its focused row there, and now brings it back.
    pub fn wanted_in_view(&self) -> bool {
        self.signals.contains(Signals::WANTED_IN_VIEW)
    }

    /// Whether the widget has the keyboard focus. One that [offers edit commands](crate::Ui::offer_edits), as an input
    /// does, keeps it while a menu is in use.
    pub fn is_focused(&self) -> bool {
        self.focused
    }

    /// Whether it has just got the focus.
    pub fn gained_focus(&self) -> bool {
        self.signals.contains(Signals::GAINED_FOCUS)
    }

    /// Whether the focus has just come back to it without the user going there, as when a dialog closes.
    pub fn regained_focus(&self) -> bool {
        self.signals.contains(Signals::GIVEN_BACK)
    }

    /// Whether the Tab key has just brought the focus to it.
    pub fn tabbed_to(&self) -> bool {
        self.signals.contains(Signals::TABBED_TO)
    }

    /// Whether it has just lost the focus.
    pub fn lost_focus(&self) -> bool {
        self.signals.contains(Signals::LOST_FOCUS)
    }

    /// Whether the user asked for a popup to go, with Escape or a press outside it and its anchor, or
    /// for a window to close.
    pub fn dismissed(&self) -> bool {
        self.signals.contains(Signals::DISMISSED)
    }
}
