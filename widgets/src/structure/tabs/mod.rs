mod panel;
pub(crate) mod strip;

use std::fmt::Display;

use tilepane_core::{Element, Interactive, Response, Shown, Styled, TextBuffer, Ui};

pub(crate) use panel::show_kept;
pub use panel::{TabPanel, tab_panel};

use crate::Themed;
use crate::controls::options::{Custom, Options};
use crate::controls::roving::{enabled_from, takes_focus_along};

/// A strip of tabs that chooses a value. Made by [`tabs`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Tabs<'a, T> {
    element: Element,
    value: &'a mut T,
    choices: Options<'a, T, TextBuffer>,
}

crate::styled!(Tabs<'_, T>, T);

/// A strip with a tab for each choice. It is one Tab stop, in which the arrows, Home and End choose, and it
/// scrolls if the tabs do not fit. While `value` is none of the choices, no tab is selected.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::{label, tabs};
/// #[derive(PartialEq)]
/// enum Page { General, Privacy }
///
/// fn settings(page: &mut Page, ui: &mut Ui) {
///     tabs(page, [(Page::General, "General"), (Page::Privacy, "Privacy")]).show(ui);
///     match page {
///         Page::General => label("Language and region").show(ui),
///         Page::Privacy => label("Cookies and history").show(ui),
///     };
/// }
/// ```
pub fn tabs<T: PartialEq>(
    value: &mut T,
    choices: impl IntoIterator<Item = (T, impl Display)>,
) -> Tabs<'_, T> {
    Tabs { element: Element::new(), value, choices: Options::formatted(choices) }
}

impl<'a, T: PartialEq> Tabs<'a, T> {
    /// Says which tabs the user cannot choose. They are dimmed, and the keys pass over them.
    pub fn disabled_options(self, is_disabled: impl Fn(&T) -> bool + 'a) -> Self {
        Self { choices: self.choices.disable(is_disabled), ..self }
    }

    /// Declares the strip. Its response says whether the value [`changed`](Response::changed).
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        self.declare(ui, None)
    }

    /// Like [`show`](Self::show), with a row that `content` fills in place of each text. The text still names the tab.
    ///
    /// ```
    /// # use tilepane_core::Ui;
    /// # use tilepane_widgets::prelude::*;
    /// fn folders(folder: &mut &str, unread: usize, ui: &mut Ui) {
    ///     tabs(folder, ["Inbox", "Sent"].map(|name| (name, name))).show_custom(ui, |ui, name| {
    ///         label(name).show(ui);
    ///         if *name == "Inbox" {
    ///             badge(unread).show(ui);
    ///         }
    ///     });
    /// }
    /// ```
    #[track_caller]
    pub fn show_custom<R: Shown>(self, ui: &mut Ui, mut content: impl FnMut(&mut Ui, &T) -> R) -> Response {
        self.declare(ui, Some(&mut |ui, value| _ = content(ui, value)))
    }

    #[track_caller]
    fn declare(self, ui: &mut Ui, mut custom: Custom<T>) -> Response {
        let (Self { element, value, choices }, theme) = (self, ui.theme());
        strip::styled(element, &theme).show(ui, |ui| {
            let (current, is_enabled) = (choices.position(value), |index| choices.is_enabled(index));
            let stop = enabled_from(current.unwrap_or(0), true, choices.len(), is_enabled).unwrap_or(0);
            let by_key = strip::choose_by_key(ui, stop, choices.len(), is_enabled);
            let (selected, stop, mut chosen) = (by_key.or(current), by_key.unwrap_or(stop), by_key);
            let follows = takes_focus_along(ui, current);
            strip::scrolling(ui, |ui| {
                let mut selected_tab = None;
                for (index, (value, text)) in choices.items.iter().enumerate() {
                    let is_selected = selected == Some(index);
                    let tab = strip::tab(&theme, is_selected, index == stop).disabled(!is_enabled(index));
                    let tab = tab.when(custom.is_some(), |e| e.name(text).gap(theme.space.tiny + 2.0));
                    let tab = tab.show(ui, |ui| match &mut custom {
                        Some(custom) => {
                            ui.set_value(is_selected);
                            custom(ui, value);
                        }
                        None => strip::caption(ui, text, is_selected),
                    });
                    if by_key == Some(index) {
                        ui.focus(&tab);
                    } else if index == stop && follows {
                        ui.rest_focus(Some(tab));
                    }
                    chosen = chosen.or(tab.clicked().then_some(index));
                    selected_tab = selected_tab.or(is_selected.then_some(tab));
                }
                selected_tab
            });
            chosen.inspect(|&index| choices.choose(ui, value, index));
        })
    }
}
