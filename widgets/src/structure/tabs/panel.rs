use tilepane_core::style::Role;
use tilepane_core::{Element, Interactive, Response, Shown, Styled, Ui, memo};

/// What one tab shows. Made by [`tab_panel`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct TabPanel {
    element: Element,
    is_shown: bool,
}

crate::styled!(TabPanel);
crate::shows_with!(TabPanel, if_run);

/// A column that keeps its scroll positions, carets and private state while it is not shown.
///
/// Its closure is not run before it is first shown, and is skipped like a `memo` while it is hidden.
///
/// ```
/// # use tilepane_core::{Interactive, Ui};
/// # use tilepane_widgets::{label, tab_panel, tabs, text_area};
/// fn editor(previewing: &mut bool, text: &mut String, ui: &mut Ui) {
///     tabs(previewing, [(false, "Write"), (true, "Preview")]).show(ui);
///     tab_panel(!*previewing).show(ui, |ui| text_area(text).name("Text").show(ui));
///     tab_panel(*previewing).show(ui, |ui| label(&text).show(ui));
/// }
/// ```
pub fn tab_panel(is_shown: bool) -> TabPanel {
    TabPanel { element: Element::new(), is_shown }
}

impl TabPanel {
    /// Declares the panel with its content.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> Response {
        show_kept(ui, self.element.defaults(|e| e.role(Role::TabPanel)), self.is_shown, content)
    }
}

#[derive(Default)]
struct TimesShown(u64);

/// Shows a box, or keeps it hidden as it last was.
#[track_caller]
pub(crate) fn show_kept<R: Shown>(
    ui: &mut Ui,
    element: Element,
    is_shown: bool,
    content: impl FnOnce(&mut Ui) -> R,
) -> Response {
    element.hidden(!is_shown).show(ui, |ui| {
        let mut times = ui.state::<TimesShown>();
        times.0 += u64::from(is_shown);
        if times.0 > 0 {
            memo(times.0).show(ui, content);
        }
    })
}
