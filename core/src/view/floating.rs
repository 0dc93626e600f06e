//! How a box becomes a popup, and what the widgets that are made of popups need to know.

use std::panic::Location;

use glam::Vec2;

use super::element::Element;
use super::response::Response;
use super::ui::Ui;
use crate::Scalar;
use crate::geometry::Rect;
use crate::input::EditCommand;
use crate::style::{Condition, Declaration, Property, Side};
use crate::tree::{Anchor, Description, Dismissal, Naming, Signals, Spot};

/// Where the user asked for a context menu. See [`Ui::context_menu_request`].
#[derive(Clone, Copy, Debug)]
pub struct MenuRequest {
    /// The widget to anchor it to: its owner, or what has the focus in that.
    pub anchor: Response,
    /// The pointer, from that widget's corner. `None` for the keyboard or a screen reader.
    pub point: Option<Vec2>,
}

impl Element {
    /// Makes the box a popup: it floats in the overlay layer, `gap` from the `side` of `anchor`, and
    /// moves to the other side or along the edge to stay in the window.
    pub fn anchored(mut self, anchor: &Response, side: Side, gap: impl Scalar, centered: bool) -> Self {
        self.spec.anchor = Some(Anchor {
            node: anchor.node,
            spot: Spot::Widget,
            side,
            gap: self.finite("gap", gap),
            shift: 0.0,
            centered,
            keeps_clear: false,
            dismissal: Dismissal::OutsideAnchor,
        });
        self
    }

    /// Makes the box a popup that is placed in the window, `margin` from its edges. `x` and `y` go from 0 at
    /// the start and the top to 1 at the end and the bottom. It does not inherit `disabled`.
    pub fn anchored_in_window(mut self, x: impl Scalar, y: impl Scalar, margin: impl Scalar) -> Self {
        let share = Vec2::new(self.finite("x", x), self.finite("y", y)).clamp(Vec2::ZERO, Vec2::ONE);
        self.anchored(&Response::default(), Side::Below, margin, false)
            .adjust_anchor(|anchor| anchor.spot = Spot::Window(share))
    }

    /// Places an [`anchored`](Self::anchored) box by a point, given from its anchor's corner.
    pub fn anchor_point(mut self, point: Vec2) -> Self {
        let point = point.to_array().map(|number| self.finite("anchor_point", number));
        self.adjust_anchor(|anchor| anchor.spot = Spot::Point(point.into()))
    }

    /// Moves an [`anchored`](Self::anchored) box along its anchor's side, down or towards the end.
    pub fn anchor_shift(mut self, distance: impl Scalar) -> Self {
        let distance = self.finite("anchor_shift", distance);
        self.adjust_anchor(|anchor| anchor.shift = distance)
    }

    /// Has an [`anchored`](Self::anchored) box that fits neither above nor below get shorter, rather than
    /// cover its anchor, unless that leaves next to nothing of it.
    pub fn clear_of_anchor(self) -> Self {
        self.adjust_anchor(|anchor| anchor.keeps_clear = true)
    }

    /// Says what dismisses an [`anchored`](Self::anchored) box.
    pub fn dismissal(self, dismissal: Dismissal) -> Self {
        self.adjust_anchor(|anchor| anchor.dismissal = dismissal)
    }

    fn adjust_anchor(mut self, adjust: impl FnOnce(&mut Anchor)) -> Self {
        self.spec.anchor.as_mut().map(adjust);
        self
    }

    fn finite(&mut self, what: &'static str, number: impl Scalar) -> f32 {
        let number = Some(number.to_f32()).filter(|number| number.is_finite());
        self.spec.rejected = self.spec.rejected.or(number.is_none().then_some(what));
        number.unwrap_or(0.0)
    }
}

impl Ui<'_> {
    /// Asks the dialog, popover, menu or popup around here to go, as Escape does. Its response, and that of
    /// the enclosing node, are then [`dismissed`](Response::dismissed).
    pub fn dismiss(&mut self) {
        let id = self.enclosing_box();
        let Some(popup) = self.tree.ancestry(id).find(|&id| self.tree.nodes[id].anchor().is_some()) else {
            return;
        };
        self.tree.nodes[popup].signals |= Signals::DISMISSED;
        self.tree.nodes[id].signals |= Signals::DISMISSED;
    }

    /// Where a popup was last shown in the window. It is for answering input: a change does not run the view.
    pub fn popup_bounds(&self, popup: &Response) -> Option<Rect> {
        Some(self.tree.nodes.get(popup.node)?.floating.as_ref()?.bounds)
    }

    /// Says that `widget` has a context menu, and whether the user has just asked for it: with a right click
    /// on it or on anything in it that has none, with the Menu key or Shift+F10, or through a screen reader.
    /// The widget is then also [`right_clicked`](Response::right_clicked). Call it in a [`scope`](Self::scope)
    /// for each widget.
    pub fn context_menu_request(&mut self, widget: &Response) -> Option<MenuRequest> {
        let listener = self.current_node();
        let semantics = self.tree.nodes.get_mut(widget.node)?.semantics.get_or_insert_default();
        if semantics.menu_listener.replace(listener) != Some(listener) {
            self.tree.changes.touch(widget.node);
        }
        self.tree.listen().menu_for = Some(widget.node);
        let request = self.tree.context_menu_request.take_if(|request| request.owner == widget.node)?;
        Some(MenuRequest { anchor: Response::of(self.tree, request.beside), point: request.point })
    }

    /// Whether the user has just asked for the context menu of text that has none declared, with whether that text
    /// runs from right to left. Each window's root answers it.
    pub fn default_menu_request(&mut self) -> Option<(MenuRequest, bool)> {
        let request =
            self.tree.context_menu_request.filter(|request| !self.tree.has_own_menu(request.owner))?;
        self.tree.context_menu_request = None;
        let right_to_left = self.tree.nodes.get(request.beside)?.layout.right_to_left;
        Some((
            MenuRequest { anchor: Response::of(self.tree, request.beside), point: request.point },
            right_to_left,
        ))
    }

    /// The edit commands for the text on which a context menu was last asked for. There are none if that was not on
    /// an input or on selectable text, or if the input has a menu of its own.
    pub fn context_menu_edits(&self) -> &'static [EditCommand] {
        self.tree.focus.menu_edits
    }

    /// Declares `content` only for its [shortcuts](Self::shortcut), as a closed menu does. Its boxes are not
    /// laid out, drawn, focused or told to a screen reader. Popups in it still show.
    #[track_caller]
    pub fn unseen<R>(&mut self, content: impl FnOnce(&mut Ui) -> R) -> R {
        let unseen = [Declaration { level: 0, condition: Condition::empty(), property: Property::Unseen }];
        let description = Description { declarations: &unseen, ..Description::SCOPE };
        let id = self.tree.declare(Naming { site: Location::caller(), key: None }, description);
        self.inside(id, content)
    }
}
