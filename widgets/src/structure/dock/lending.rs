//! A dock whose layout is part of the state that its panels are given.

use std::fmt::Display;
use std::hash::Hash;

use tilepane_core::{Element, Painted, Response, Shown, Styled, TextBuffer, Ui};

use super::header::{Caption, Command, Headers, Lifted};
use super::layout::DockLayout;
use super::memory::Memory;
use super::stage;
use crate::structure::drag::parts::announce;
use crate::{Localized, Themed, column};

type Lens<'a, S, T> = Box<dyn Fn(&mut S) -> &mut T + 'a>;
type Handler<'a, S, P> = Box<dyn FnOnce(&mut S, P) + 'a>;

/// A dock that lends its state to each panel in turn. Made by [`dock_in`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct DockIn<'a, S, P> {
    element: Element,
    state: &'a mut S,
    layout: Lens<'a, S, DockLayout<P>>,
    /// The layout that this run shows, whatever the panels do to the program's.
    shown: DockLayout<P>,
    captions: Vec<Caption>,
    on_close: Option<Handler<'a, S, P>>,
}

crate::styled!(DockIn<'_, S, P>, S, P);

/// A [`dock`](crate::dock) for a `state` that holds the `layout` too. Titles read all of that state, and each panel
/// gets all of it to change, so it can call the state's methods, and open, move and close panels.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::prelude::*;
/// struct App { layout: DockLayout<usize>, notes: Vec<String> }
///
/// impl App {
///     fn view(&mut self, ui: &mut Ui) {
///         dock_in(self, |app| &mut app.layout, |app, &note| format!("{:.12}", app.notes[note]))
///             .show(ui, |ui, app, &note| app.panel(ui, note));
///     }
///
///     fn panel(&mut self, ui: &mut Ui, note: usize) {
///         text_area(&mut self.notes[note]).show(ui);
///         if button("New note").show(ui).clicked() {
///             self.layout.open(self.notes.len());
///             self.notes.push("Untitled".into());
///         }
///     }
/// }
/// ```
pub fn dock_in<'a, S, P: Clone + Eq + Hash + 'static, T: Display>(
    state: &'a mut S,
    layout: impl Fn(&mut S) -> &mut DockLayout<P> + 'a,
    mut title: impl FnMut(&S, &P) -> T,
) -> DockIn<'a, S, P> {
    let shown = layout(state).clone();
    let caption = |panel| Caption {
        title: TextBuffer::new(title(state, panel)),
        is_closable: false,
        hides_lone_tab: false,
    };
    let captions = shown.panels().map(caption).collect();
    DockIn { element: Element::new(), state, layout: Box::new(layout), shown, captions, on_close: None }
}

impl<'a, S, P: Clone + Eq + Hash + 'static> DockIn<'a, S, P> {
    fn each_caption(mut self, mut set: impl FnMut(&mut Caption, &S, &P)) -> Self {
        self.captions
            .iter_mut()
            .zip(self.shown.panels())
            .for_each(|(caption, panel)| set(caption, self.state, panel));
        self
    }

    /// Says which panels the user may close, with a button on the tab, a middle click or Delete. By default none.
    pub fn closable(self, mut is_closable: impl FnMut(&S, &P) -> bool) -> Self {
        self.each_caption(|caption, state, panel| caption.is_closable = is_closable(state, panel))
    }

    /// Says which panels have no tab while they are alone in their groups. A grip at the top of such a panel shows
    /// under the pointer or the focus, and moves it as the tab would.
    pub fn hide_lone_tab(self, mut hides: impl FnMut(&S, &P) -> bool) -> Self {
        self.each_caption(|caption, state, panel| caption.hides_lone_tab = hides(state, panel))
    }

    /// Leaves a panel that the user closes open, and gives it to `handler`, which can close it or ask first.
    pub fn on_close(self, handler: impl FnOnce(&mut S, P) + 'a) -> Self {
        Self { on_close: Some(Box::new(handler)), ..self }
    }

    /// Declares the dock, and calls `content` for each panel that is shown, unless an earlier one has just closed it.
    /// Its response says whether the layout [`changed`](Response::changed), by the user's doing or a panel's.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, mut content: impl FnMut(&mut Ui, &mut S, &P) -> R) -> Response {
        let (Self { element, state, layout, mut shown, captions, on_close }, theme) = (self, ui.theme());
        element.defaults(|e| e.grow(1).background(theme.surface).clip()).show(ui, |ui| {
            let mut memory = ui.state::<Memory<P>>();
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
            let before = shown.clone();
            column().grow(1).relative().z_index(0).show(ui, |ui| {
                stage::show(ui, &mut shown, &captions, &mut headers, &mut |ui, panel| {
                    // What a closed panel shows may have gone with it.
                    if layout(state).contains(panel) {
                        content(ui, state, panel);
                    }
                })
            });
            // The stage only resizes splits, and that means nothing in a layout that a panel has changed.
            if *layout(state) == before {
                *layout(state) = shown;
            } else {
                ui.rerun();
            }

            memory.group = headers.focused_group.unwrap_or(memory.group);
            if ui.dropped_focus() && !headers.is_dropped_in_panel {
                memory.to_focus = layout(state).shown_near(memory.group);
            }
            // The program may have closed a panel while its tab was dragged.
            match (headers.command.filter(|(panel, _)| layout(state).contains(panel)), on_close) {
                (Some((panel, Command::Close)), Some(on_close)) => on_close(state, panel),
                (Some((panel, command)), _) => memory.obey(layout(state), panel, command),
                (None, _) => {}
            }
            if *layout(state) != before {
                ui.mark_changed();
            }
            let news = memory.news.clone().map(|news| ui.say(news));
            announce(ui, news.as_deref().unwrap_or_default());
        })
    }
}
