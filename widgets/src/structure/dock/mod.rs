mod arrange;
mod header;
mod landing;
mod layout;
mod lending;
mod memory;
mod node;
#[cfg(feature = "serde")]
mod saved;
mod stage;

use std::fmt::Display;
use std::hash::Hash;

use tilepane_core::{Element, Response, Shown, Styled, Ui};

pub use layout::{DockLayout, DockPlace};
pub use lending::{DockIn, dock_in};

/// Panels in groups of tabs that the user arranges. Made by [`dock`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct Dock<'a, P>(DockIn<'a, DockLayout<P>, P>);

impl<P> Styled for Dock<'_, P> {
    fn element(&mut self) -> &mut Element {
        self.0.element()
    }
}

/// Shows `layout`, with a `title` on the tab of each panel. It grows to fill its parent.
///
/// The user drags a tab along its strip, onto another group, or to the edge of a panel to split that, and drags
/// the lines between groups. On a tab, Alt with an arrow moves it, and with Shift too splits it off. A panel
/// keeps its state when it moves and while another tab is shown. For panels that need the state which holds the
/// layout, there is [`dock_in`].
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::{DockLayout, dock, label, text_area};
/// #[derive(Clone, Debug, PartialEq, Eq, Hash)]
/// enum Panel { Files, Editor }
///
/// fn workspace(layout: &mut DockLayout<Panel>, text: &mut String, ui: &mut Ui) {
///     dock(layout, |panel| format!("{panel:?}")).show(ui, |ui, panel| match panel {
///         Panel::Files => label("main.rs").show(ui),
///         Panel::Editor => text_area(text).show(ui),
///     });
/// }
/// ```
pub fn dock<P: Clone + Eq + Hash + 'static, T: Display>(
    layout: &mut DockLayout<P>,
    mut title: impl FnMut(&P) -> T,
) -> Dock<'_, P> {
    Dock(dock_in(layout, |layout| layout, |_, panel| title(panel)))
}

impl<'a, P: Clone + Eq + Hash + 'static> Dock<'a, P> {
    /// Says which panels the user may close, with a button on the tab, a middle click or Delete. By default none.
    pub fn closable(self, mut is_closable: impl FnMut(&P) -> bool) -> Self {
        Self(self.0.closable(|_, panel| is_closable(panel)))
    }

    /// Says which panels have [no tab](DockIn::hide_lone_tab) while they are alone in their groups.
    pub fn hide_lone_tab(self, mut hides: impl FnMut(&P) -> bool) -> Self {
        Self(self.0.hide_lone_tab(|_, panel| hides(panel)))
    }

    /// Leaves a panel that the user closes open, and puts it in `closing` instead, so that you can ask first.
    pub fn ask_to_close(self, closing: &'a mut Option<P>) -> Self {
        Self(self.0.on_close(|_, panel| *closing = Some(panel)))
    }

    /// Declares the dock, and calls `content` for each panel that is shown. Its response says whether the
    /// layout [`changed`](Response::changed).
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, mut content: impl FnMut(&mut Ui, &P) -> R) -> Response {
        self.0.show(ui, |ui, _, panel| content(ui, panel))
    }
}
