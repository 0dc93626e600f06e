mod panel;
pub(crate) mod strip;

use std::fmt::Display;

use tilepane_core::{Element, Response, TextBuffer, Ui};

pub(crate) use panel::show_kept;
pub use panel::{TabPanel, tab_panel};

use crate::Themed;
use crate::controls::roving::takes_focus_along;

/// A strip of tabs that chooses a value. Made by [`tabs`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Tabs<'a, T> {
    element: Element,
    value: &'a mut T,
    choices: Vec<(T, TextBuffer)>,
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
    let choices = choices.into_iter().map(|(choice, text)| (choice, TextBuffer::new(text))).collect();
    Tabs { element: Element::new(), value, choices }
}

impl<T: PartialEq> Tabs<'_, T> {
    /// Declares the strip. Its response says whether the value [`changed`](Response::changed).
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let (Self { element, value, mut choices }, theme) = (self, ui.theme());
        strip::styled(element, &theme).show(ui, |ui| {
            let current = choices.iter().position(|(choice, _)| choice == value);
            let by_key = strip::choose_by_key(ui, current, choices.len());
            let (selected, mut chosen) = (by_key.or(current), by_key);
            let follows = takes_focus_along(ui, current);
            strip::scrolling(ui, |ui| {
                let mut selected_tab = None;
                for (index, (_, text)) in choices.iter().enumerate() {
                    let (is_selected, is_stop) = (selected == Some(index), selected.unwrap_or(0) == index);
                    let tab = strip::tab(&theme, is_selected, is_stop)
                        .show(ui, |ui| strip::caption(ui, text, is_selected));
                    if by_key == Some(index) {
                        ui.focus(&tab);
                    } else if is_selected && follows {
                        ui.rest_focus(Some(tab));
                    }
                    chosen = chosen.or(tab.clicked().then_some(index));
                    selected_tab = selected_tab.or(is_selected.then_some(tab));
                }
                selected_tab
            });
            if let Some(index) = chosen.filter(|&index| Some(index) != current) {
                *value = choices.swap_remove(index).0;
                ui.mark_changed();
            }
        })
    }
}
