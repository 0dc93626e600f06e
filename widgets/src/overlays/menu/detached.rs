//! Menus that hang from a widget that is no menu.

use tilepane_core::input::EditCommand;
use tilepane_core::style::Side;
use tilepane_core::tree::Dismissal;
use tilepane_core::{Element, MenuRequest, Response, Shown, Styled, Ui};

use super::edit;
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
    /// The commands for the text that it was asked for on.
    edits: &'static [EditCommand],
}

/// The menu that `widget` opens at a right click, on the Menu key or Shift+F10, or for a screen reader.
///
/// A right click on anything in the widget counts, unless that has a menu of its own. The content runs while the
/// menu is open, and unseen while the widget has the focus, so that the items' shortcuts work then.
///
/// For an input it replaces the default menu. For a box around one, Cut, Copy, Paste and Select All follow its items
/// when it is opened in that input.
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
            let entry = if is_contextual {
                ui.context_menu_request(&owner).map(|place| open_at(ui, &mut opening, place))
            } else {
                let opens = owner.clicked() && opening.take().is_none();
                if opens {
                    let place = MenuRequest { anchor: owner, point: None };
                    *opening = Some(Opening { place, origin: ui.focused_widget(), edits: &[] });
                }
                opens.then(|| Entry::after(&owner))
            };
            let runs = opening.is_some() || !is_contextual || owner.is_focused();
            let runs = runs && !ui.is_widget_disabled(&owner);
            opening.take_if(|_| !runs);
            if !is_contextual {
                ui.set_expanded(&owner, opening.is_some());
            }
            let Some(Opening { place, edits, .. }) = *opening else {
                runs.then(|| level::closed(ui, content));
                return Response::default();
            };
            let popup = match is_contextual {
                true => placed(element, place),
                false => element.anchored(&owner, Side::Below, 4, false).clear_of_anchor(),
            };
            show_open(ui, &mut opening, popup, (owner, entry), |ui| {
                content(ui);
                edit::show_missing(ui, edits);
            })
        })
    }
}

/// The context menu of whichever text in the window has no other. With one for all, an input pays nothing for it.
pub(crate) fn show_default_menu(ui: &mut Ui) {
    /// The menu, and whether its text runs from right to left.
    #[derive(Default)]
    struct DefaultMenu(Option<Opening>, bool);

    let DefaultMenu(opening, right_to_left) = &mut *ui.state::<DefaultMenu>();
    let entry = ui.default_menu_request().map(|(place, direction)| {
        *right_to_left = direction;
        open_at(ui, opening, place)
    });
    if let Some(Opening { place, edits, .. }) = *opening {
        let popup = placed(Element::new().key(place.anchor.id()).right_to_left(*right_to_left), place);
        show_open(ui, opening, popup, (place.anchor, entry), |ui| edit::show_groups(ui, edits));
    }
}

/// Opens a context menu, or moves it. Says where in it the focus goes.
fn open_at(ui: &Ui, opening: &mut Option<Opening>, place: MenuRequest) -> Entry {
    let origin = opening.take().map_or(ui.focused_widget(), |opening| opening.origin);
    *opening = Some(Opening { place, origin, edits: ui.context_menu_edits() });
    if place.point.is_some() { Entry::Panel } else { Entry::First }
}

fn placed(element: Element, MenuRequest { anchor, point }: MenuRequest) -> Element {
    let popup = match point {
        Some(point) => element.anchored(&anchor, Side::Below, 1, false).anchor_point(point).anchor_shift(1),
        None => element.anchored(&anchor, Side::Below, 0, false),
    };
    popup.dismissal(Dismissal::Outside)
}

/// Shows the menu, and closes it when it is done.
fn show_open(
    ui: &mut Ui,
    opening: &mut Option<Opening>,
    popup: Element,
    (owner, entry): (Response, Option<Entry>),
    content: impl FnOnce(&mut Ui),
) -> Response {
    let (response, exit) = panel::show(ui, popup, (Parent::Widget(owner), entry), content);
    if let Some(closed) = opening.take_if(|_| exit.is_some()).filter(|_| exit != Some(Exit::Left)) {
        ui.rest_focus(closed.origin);
    }
    response
}
