mod arrange;
mod header;
mod landing;
mod layout;
mod node;
#[cfg(feature = "serde")]
mod saved;
mod stage;

use std::fmt::Display;
use std::hash::{BuildHasher, Hash, RandomState};

use tilepane_core::{Element, Painted, Response, Shown, Styled, TextBuffer, Ui};

pub use layout::{DockLayout, DockPlace};

use crate::structure::drag::parts::announce;
use crate::{Themed, column};
use header::{Caption, Command, Headers, Lifted};

/// Panels in groups of tabs that the user arranges. Made by [`dock`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct Dock<'a, P> {
    element: Element,
    layout: &'a mut DockLayout<P>,
    captions: Vec<Caption>,
    closing: Option<&'a mut Option<P>>,
}

crate::styled!(Dock<'_, P>, P);

/// Shows `layout`, with a `title` on the tab of each panel. It grows to fill its parent.
///
/// The user drags a tab along its strip, onto another group, or to the edge of a panel to split that, and drags
/// the lines between groups. On a tab, Alt with an arrow moves it, and with Shift too splits it off. A panel
/// keeps its state when it moves and while another tab is shown.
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
    let caption = |panel| Caption { title: TextBuffer::new(title(panel)), is_closable: false };
    Dock { element: Element::new(), captions: layout.panels().map(caption).collect(), layout, closing: None }
}

struct Memory<P> {
    /// Tells its tabs from those of other docks.
    id: u64,
    to_focus: Option<P>,
    /// The group that the focus was last in.
    group: usize,
    news: String,
}

impl<'a, P: Clone + Eq + Hash + 'static> Dock<'a, P> {
    /// Says which panels the user may close, with a button on the tab or with Delete. By default none.
    pub fn closable(mut self, mut is_closable: impl FnMut(&P) -> bool) -> Self {
        for (caption, panel) in self.captions.iter_mut().zip(self.layout.panels()) {
            caption.is_closable = is_closable(panel);
        }
        self
    }

    /// Leaves a panel that the user closes open, and puts it in `closing` instead, so that you can ask first.
    pub fn ask_to_close(self, closing: &'a mut Option<P>) -> Self {
        Self { closing: Some(closing), ..self }
    }

    /// Declares the dock, and calls `content` for each panel that is shown. Its response says whether the
    /// layout [`changed`](Response::changed).
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, mut content: impl FnMut(&mut Ui, &P) -> R) -> Response {
        let (Self { element, layout, captions, closing }, theme) = (self, ui.theme());
        element.defaults(|e| e.grow(1).background(theme.surface).clip()).show(ui, |ui| {
            let id = || RandomState::new().hash_one(());
            let mut memory =
                ui.state_or(|| Memory { id: id(), to_focus: None, group: 0, news: String::new() });
            let lifted = ui.drag_payload::<Lifted<P>>().filter(|lifted| lifted.dock == memory.id);
            let mut headers = Headers {
                theme: &theme,
                dock: memory.id,
                lifted: lifted.map(|lifted| lifted.panel.clone()),
                to_focus: memory.to_focus.take(),
                focused_group: None,
                is_dropped_in_panel: false,
                command: None,
            };
            let is_resized = column().grow(1).relative().z_index(0).show_with(ui, |ui| {
                stage::show(ui, layout, &captions, &mut headers, &mut |ui, panel| _ = content(ui, panel))
            });

            memory.group = headers.focused_group.unwrap_or(memory.group);
            if ui.dropped_focus() && !headers.is_dropped_in_panel {
                memory.to_focus = layout.shown_near(memory.group);
            }
            let is_rearranged = match (headers.command, closing) {
                (Some((panel, Command::Close)), Some(closing)) => {
                    *closing = Some(panel);
                    false
                }
                // The program may have closed a panel while its tab was dragged.
                (Some((panel, command)), _) if layout.contains(&panel) => memory.obey(layout, panel, command),
                _ => false,
            };
            if is_resized || is_rearranged {
                ui.mark_changed();
            }
            announce(ui, &memory.news);
        })
    }
}

impl<P: Clone> DockLayout<P> {
    /// The panel that a group shows, or that the last one does if there are no longer so many.
    fn shown_near(&self, group: usize) -> Option<P> {
        let groups = self.root.groups();
        groups.get(group).or(groups.last()).and_then(|group| group.panels.get(group.shown)).cloned()
    }
}

impl<P: Clone + Eq + Hash> Memory<P> {
    /// Says whether the layout changed.
    fn obey(&mut self, layout: &mut DockLayout<P>, panel: P, command: Command<P>) -> bool {
        let before = layout.clone();
        self.to_focus = Some(panel.clone());
        match command {
            Command::Show => layout.open(panel),
            Command::Place(place) => self.place(layout, panel, place),
            Command::Nudge(nudge) => {
                if let Some(place) = nudge.place(layout, &panel) {
                    self.place(layout, panel, place);
                }
            }
            Command::Close => {
                let group = layout.find(&panel).map_or(0, |(group, _)| group);
                layout.close(&panel);
                self.to_focus = layout.shown_near(group);
            }
        }
        *layout != before
    }

    fn place(&mut self, layout: &mut DockLayout<P>, panel: P, place: DockPlace<P>) {
        layout.place(panel.clone(), place);
        if let Some((group, tab)) = layout.find(&panel) {
            let groups = layout.groups();
            let (tabs, count) = (groups[group].len(), groups.len());
            self.news = format!("Moved to tab {} of {tabs}, in group {} of {count}", tab + 1, group + 1);
        }
    }
}
