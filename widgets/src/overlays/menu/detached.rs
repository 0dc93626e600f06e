//! Menus that hang from a widget that is no menu.

use tilepane_core::style::Side;
use tilepane_core::tree::Dismissal;
use tilepane_core::{Element, MenuRequest, Response, Shown, Ui};

use super::level::{self, Entry};
use super::panel::{self, Exit, Parent};

/// A menu for any widget. Made by [`context_menu`] or [`dropdown_menu`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct PopupMenu {
    element: Element,
    owner: Response,
    is_contextual: bool,
}

crate::styled!(PopupMenu);
crate::shows_with!(PopupMenu, if_run);

struct Opening {
    place: MenuRequest,
    /// What had the focus.
    origin: Option<Response>,
}

/// The menu that `widget` opens at a right click, on the Menu key or Shift+F10, or for a screen reader.
///
/// A right click on anything in the widget counts, unless that has a menu of its own. The content runs while the
/// menu is open, and unseen while the widget has the focus, so that the items' shortcuts work then.
///
/// ```
/// # use tilepane_core::{Styled, Ui};
/// # use tilepane_widgets::prelude::*;
/// fn files(names: &mut Vec<String>, ui: &mut Ui) {
///     names.retain(|name| {
///         let (file, mut is_kept) = (label(name).key(name).show(ui), true);
///         context_menu(&file).show(ui, |ui| is_kept = !menu_item("Delete").danger().show(ui).clicked());
///         is_kept
///     });
/// }
/// ```
pub fn context_menu(widget: &Response) -> PopupMenu {
    PopupMenu { element: Element::new(), owner: *widget, is_contextual: true }
}

/// The menu that a click on `button` opens and closes. Its items' shortcuts work while it is closed.
///
/// ```
/// # use tilepane_core::{Interactive, Ui};
/// # use tilepane_widgets::prelude::*;
/// fn more(is_pinned: &mut bool, ui: &mut Ui) {
///     let more = button("").icon(Icon::Ellipsis).name("More").show(ui);
///     dropdown_menu(&more).show(ui, |ui| menu_checkbox(is_pinned, "Pinned").show(ui));
/// }
/// ```
pub fn dropdown_menu(button: &Response) -> PopupMenu {
    PopupMenu { is_contextual: false, ..context_menu(button) }
}

impl PopupMenu {
    /// Declares the menu with its items. It keeps track of whether it is open.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> Response {
        let Self { element, owner, is_contextual } = self;
        ui.keyed(("menu", owner.id(), is_contextual), |ui| {
            let mut opening = ui.state::<Option<Opening>>();
            let (place, entry) = if is_contextual {
                let place = ui.context_menu_request(&owner);
                (
                    place,
                    if place.is_some_and(|place| place.point.is_some()) {
                        Entry::Panel
                    } else {
                        Entry::First
                    },
                )
            } else {
                let opens = owner.clicked() && opening.take().is_none();
                (opens.then_some(MenuRequest { anchor: owner, point: None }), Entry::after(&owner))
            };
            if let Some(place) = place {
                let origin = opening.take().map_or(ui.focused_widget(), |opening| opening.origin);
                *opening = Some(Opening { place, origin });
            }
            let runs = opening.is_some() || !is_contextual || owner.is_focused();
            let runs = runs && !ui.is_widget_disabled(&owner);
            opening.take_if(|_| !runs);
            if !is_contextual {
                ui.set_expanded(&owner, opening.is_some());
            }
            let Some(Opening { place: MenuRequest { anchor, point }, origin }) = *opening else {
                runs.then(|| level::closed(ui, content));
                return Response::default();
            };

            let popup = match point {
                Some(point) => {
                    element.anchored(&anchor, Side::Below, 1, false).anchor_point(point).anchor_shift(1)
                }
                None if is_contextual => element.anchored(&anchor, Side::Below, 0, false),
                None => element.anchored(&anchor, Side::Below, 4, false).clear_of_anchor(),
            };
            let popup = if is_contextual { popup.dismissal(Dismissal::Outside) } else { popup };
            let (response, exit) =
                panel::show(ui, popup, (Parent::Widget(owner), place.map(|_| entry)), content);
            if exit.is_some_and(|exit| exit != Exit::Left) {
                ui.rest_focus(origin);
            }
            opening.take_if(|_| exit.is_some());
            response
        })
    }
}
