use tilepane_core::geometry::Axis;
use tilepane_core::style::{Role, Side};
use tilepane_core::{Element, Interactive, Response, Shown, Styled, Ui};

use crate::Themed;
use crate::overlays::dialog::standing_apart;
use crate::overlays::overlay::surface;

/// A panel that a widget opens. Made by [`popover`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct Popover<'a> {
    element: Element,
    opener: Response,
    side: Side,
    is_open: Option<&'a mut bool>,
}

crate::styled!(Popover<'_>);
crate::shows_with!(Popover<'_>, if_run);

#[derive(Default)]
struct IsOpen(bool);

#[derive(Default)]
struct Visit {
    has_begun: bool,
    had_focus: bool,
}

/// A column beside `opener`, which a click on that opens and closes. Its content runs only while it is open.
///
/// It takes the focus when it opens. Escape, a press outside, Tab past its end and [`Ui::dismiss`] close it.
///
/// ```
/// # use tilepane_core::{Interactive, Ui};
/// # use tilepane_widgets::prelude::*;
/// fn view_options(zoom: &mut u32, ui: &mut Ui) {
///     let opener = button("View").show(ui);
///     popover(&opener).show(ui, |ui| {
///         slider(zoom, 50..=200).name("Zoom").show(ui);
///         if button("Done").show(ui).clicked() {
///             ui.dismiss();
///         }
///     });
/// }
/// ```
pub fn popover(opener: &Response) -> Popover<'static> {
    Popover { element: Element::new(), opener: *opener, side: Side::Below, is_open: None }
}

impl Popover<'_> {
    /// Sets the side of the opener that it prefers.
    pub fn side(self, side: Side) -> Self {
        Self { side, ..self }
    }

    /// Keeps whether it is open in your state, where the program can change it too.
    pub fn open(self, is_open: &mut bool) -> Popover<'_> {
        Popover { element: self.element, opener: self.opener, side: self.side, is_open: Some(is_open) }
    }

    /// Declares the popover. Its response is [`dismissed`](Response::dismissed) when it closes by itself.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> Response {
        let Self { element, opener, side, is_open } = self;
        ui.keyed(("popover", opener.id()), |ui| {
            let mut own = ui.state::<IsOpen>();
            let is_open = is_open.unwrap_or(&mut own.0);
            *is_open ^= opener.clicked();
            ui.set_expanded(&opener, *is_open);
            if !*is_open {
                return Response::default();
            }
            let theme = ui.theme();
            let panel = element.anchored(&opener, side, 6, false).clear_of_anchor().defaults(|e| {
                let e = surface(e, &theme).role(Role::Popup).scrolling(&[Axis::Y]).yielding().tab_index(-1);
                e.padding(theme.space.large).gap(theme.space.medium)
            });
            let response = panel.show(ui, |ui| {
                follow_focus(ui, &opener);
                standing_apart(ui, content)
            });
            *is_open = !response.dismissed();
            response
        })
    }
}

/// Takes the focus at first, and asks to go once that has moved on to another widget.
fn follow_focus(ui: &mut Ui, opener: &Response) {
    let (mut visit, panel) = (ui.state::<Visit>(), ui.response());
    if !std::mem::replace(&mut visit.has_begun, true) {
        ui.focus(&panel);
    }
    if ui.holds_focus() {
        visit.had_focus = true;
    } else if visit.had_focus && ui.focused_widget().is_some() && !ui.is_focus_around(opener) {
        ui.dismiss();
    }
}
