use std::cell::RefCell;
use std::panic::Location;
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;
use tilepane_core::tree::NodeId;
use tilepane_core::{Element, Painted, Response, Shown, Styled, Typeset, Ui};

use crate::Theme;

/// A box with a theme of its own. Made by [`themed`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct ThemedBox {
    element: Element,
    theme: Theme,
}

crate::styled!(ThemedBox);

/// A column in `theme`'s background, in which `ui.theme()` is that theme. So it is for the popups and dialogs
/// that are declared inside.
///
/// ```
/// # use tilepane_core::{Color, Styled, Ui};
/// # use tilepane_widgets::{Theme, button, themed};
/// fn sidebar(ui: &mut Ui) {
///     let mut night = Theme::dark();
///     night.accent = Color::hex(0x5eead4);
///     themed(night).padding(16).show(ui, |ui| button("Upgrade").primary().show(ui));
/// }
/// ```
pub fn themed(theme: Theme) -> ThemedBox {
    ThemedBox { element: Element::new(), theme }
}

/// Sets the styles that widgets inherit rather than read from the theme.
pub(crate) fn inheriting(element: Element, theme: &Theme) -> Element {
    let painted = element.background(theme.background).color(theme.text).font_size(theme.font.body);
    painted.scrollbar_color(theme.strong_border).focus_color(theme.accent).selection_color(theme.selection)
}

type Swap = Box<dyn Fn(&Location, &mut Theme)>;

/// The themes of a window's [`themed`] boxes, for a snapshot to record and to try others. It is one of that window's
/// shared values.
#[derive(Default)]
pub struct BoxThemes {
    shown: RefCell<FxHashMap<NodeId, Weak<Theme>>>,
    /// Edits the theme of each box, which it tells by the place in the source.
    pub swap: RefCell<Option<Swap>>,
}

impl BoxThemes {
    /// The theme that this box has of its own.
    pub fn of(&self, id: NodeId) -> Option<Rc<Theme>> {
        self.shown.borrow().get(&id)?.upgrade()
    }

    fn note(&self, id: NodeId, theme: &Rc<Theme>) {
        let mut shown = self.shown.borrow_mut();
        if shown.insert(id, Rc::downgrade(theme)).is_none() && shown.len().is_power_of_two() {
            shown.retain(|_, theme| theme.strong_count() > 0);
        }
    }
}

impl ThemedBox {
    /// The box, and its content with the theme provided.
    #[track_caller]
    fn prepare<R, F: FnOnce(&mut Ui) -> R>(
        self,
        ui: &mut Ui,
        content: F,
    ) -> (Element, impl FnOnce(&mut Ui) -> R + use<R, F>) {
        let (Self { element, mut theme }, boxes) = (self, ui.shared::<BoxThemes>());
        if let Some(swap) = &*boxes.swap.borrow() {
            swap(Location::caller(), &mut theme);
        }
        (element.defaults(|e| inheriting(e, &theme)), move |ui: &mut Ui| {
            let id = ui.response().id();
            ui.with_shared(theme, |ui| {
                boxes.note(id, &ui.shared());
                content(ui)
            })
        })
    }

    /// Declares the box with its content.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> Response {
        let (element, content) = self.prepare(ui, content);
        element.show(ui, content)
    }

    /// Like [`show`](Self::show), but returns what `content` returns.
    #[track_caller]
    pub fn show_with<R>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
        let (element, content) = self.prepare(ui, content);
        element.show_with(ui, content)
    }
}
