//! The edges by which a window without the system's border is resized.

use tilepane_core::desktop::WindowEdge;
use tilepane_core::input::PointerKind;
use tilepane_core::style::{Cursor, TouchAction};
use tilepane_core::{Element, Interactive, Painted, Response, Styled, Ui};

use crate::Themed;

/// They lie inside the window, so they leave the most of a scrollbar.
const THICKNESS: f32 = 4.0;
const CORNER: f32 = 10.0;

/// A box that resizes its window. Made by [`resize_handle`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct ResizeHandle {
    element: Element,
    edge: WindowEdge,
}

crate::styled!(ResizeHandle);

/// An empty box whose drag moves this edge of the window, with the cursor that says so. It is hidden while the window
/// is maximised, full screen or of a fixed size.
///
/// ```
/// # use tilepane_core::{Styled, Ui, desktop::WindowEdge};
/// # use tilepane_widgets::prelude::*;
/// fn grip(ui: &mut Ui) {
///     resize_handle(WindowEdge::BottomRight).size(20, 20).absolute().right(0).bottom(0).show(ui);
/// }
/// ```
pub fn resize_handle(edge: WindowEdge) -> ResizeHandle {
    ResizeHandle { element: Element::new(), edge }
}

fn fills_monitor(ui: &mut Ui) -> bool {
    ui.is_maximized() || ui.is_fullscreen()
}

impl ResizeHandle {
    /// Declares the handle.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let cursor = match self.edge {
            WindowEdge::Top => Cursor::NResize,
            WindowEdge::Right => Cursor::EResize,
            WindowEdge::Bottom => Cursor::SResize,
            WindowEdge::Left => Cursor::WResize,
            WindowEdge::TopLeft => Cursor::NwResize,
            WindowEdge::TopRight => Cursor::NeResize,
            WindowEdge::BottomRight => Cursor::SeResize,
            WindowEdge::BottomLeft => Cursor::SwResize,
        };
        let is_idle = fills_monitor(ui) || !ui.is_window_resizable();
        let has_mouse = ui.pointer_kind() == PointerKind::Mouse;
        let element = self.element.defaults(|e| {
            let e = e.size(CORNER, CORNER).draggable().decorative().spares_focus();
            // A finger cannot resize, so the handle must neither attract its swipes nor cover what it aims at.
            let e = e.when(!has_mouse, Element::ignores_pointer);
            e.cursor(cursor).touch_action(TouchAction::Pan).hidden(is_idle)
        });
        let response = element.show(ui, |_| ());
        if response.drag_started() {
            ui.start_window_resize(self.edge);
        }
        response
    }
}

/// Puts a box against this edge of the window. Along a side it is this thick.
fn against<W: Styled>(widget: W, edge: WindowEdge, thickness: f32) -> W {
    let (way, auto) = (edge.direction(), tilepane_core::Length::Auto);
    let widget = widget.absolute().z_index(i32::from(i16::MAX));
    let widget = widget.when(way.x <= 0, |w| w.left(0)).when(way.x >= 0, |w| w.right(0));
    let widget = widget.when(way.y <= 0, |w| w.top(0)).when(way.y >= 0, |w| w.bottom(0));
    widget.when(way.x == 0, |w| w.size(auto, thickness)).when(way.y == 0, |w| w.size(thickness, auto))
}

/// Declares a thin line around the window, and a [`resize_handle`] on each of its sides and corners. Call it at the top
/// level of the view. A window with a [custom frame](tilepane_core::desktop::WindowFrame::Custom) has them already.
pub fn resize_edges(ui: &mut Ui) {
    if fills_monitor(ui) || ui.has_traffic_lights() {
        return;
    }
    let theme = ui.theme();
    let color = if ui.is_window_active() { theme.control_border } else { theme.border };
    for edge in WindowEdge::ALL {
        if edge.direction().element_product() == 0 {
            against(Element::new(), edge, 1.0)
                .key(("line", edge))
                .background(color)
                .ignores_pointer()
                .show(ui, |_| ());
        }
        against(resize_handle(edge), edge, THICKNESS).key(("handle", edge)).show(ui);
    }
}
