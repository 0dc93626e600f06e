use std::fmt::Display;

use tilepane_core::style::{Align, Role};
use tilepane_core::{Element, Interactive, Painted, Response, Shown, Styled, TextBuffer, Typeset, Ui, ms};

use crate::controls::states::target;
use crate::structure::tabs::show_kept;
use crate::{Icon, Theme, Themed, column, icon, label, row};

const CHEVRON: f32 = 16.0;
const FOLD_MS: u32 = 180;

/// A section that opens and closes. Made by [`collapsible`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct Collapsible<'a> {
    element: Element,
    title: TextBuffer,
    bound: Option<&'a mut bool>,
    starts_open: bool,
}

crate::styled!(Collapsible<'_>);
crate::shows_with!(Collapsible<'_>, if_run);

/// A title that shows or hides the content under it. It starts closed, and remembers that by itself unless it
/// is given a `bool`. Closed content keeps its state, as in a [`tab_panel`](crate::tab_panel).
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::{checkbox, collapsible};
/// fn options(verbose: &mut bool, ui: &mut Ui) {
///     collapsible("Advanced").show(ui, |ui| checkbox(verbose, "Verbose logging").show(ui));
/// }
/// ```
pub fn collapsible<'a>(title: impl Display) -> Collapsible<'a> {
    Collapsible { element: Element::new(), title: TextBuffer::new(title), bound: None, starts_open: false }
}

struct IsOpen(bool);

impl<'a> Collapsible<'a> {
    /// Keeps whether it is open in your state.
    pub fn open(self, is_open: &'a mut bool) -> Self {
        Self { bound: Some(is_open), ..self }
    }

    /// Makes it start open.
    pub fn initially_open(self) -> Self {
        Self { starts_open: true, ..self }
    }

    /// Declares the section. Its response says whether the user [`changed`](Response::changed) it.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> Response {
        let (Self { element, title, bound, starts_open }, theme) = (self, ui.theme());
        element.show(ui, |ui| {
            let mut own = ui.state_or(|| IsOpen(starts_open));
            let is_open = bound.unwrap_or(&mut own.0);
            let header = header(ui, &theme, &title, *is_open);
            if header.clicked() {
                *is_open = !*is_open;
                ui.mark_changed();
            }
            if !*is_open && ui.dropped_focus() && !ui.is_widget_disabled(&header) {
                ui.rest_focus(Some(header));
            }
            let gap = theme.space.small;
            let body = column().gap(gap).padding_y(gap).padding_start(CHEVRON + 2.0 * gap).padding_end(gap);
            show_kept(ui, body.grow(1).folded(!*is_open, ms(FOLD_MS)), *is_open, content);
        })
    }
}

fn header(ui: &mut Ui, theme: &Theme, title: &str, is_open: bool) -> Response {
    let header = row().role(Role::Button).expanded(is_open).clickable().focusable();
    let header = header
        .min_height(theme.size.control)
        .padding_x(theme.space.small)
        .gap(theme.space.small)
        .align_items(Align::Center)
        .radius(theme.radius.control)
        .font_weight(500);
    target(header, theme).when_disabled(|s| s.color(theme.disabled_text)).show(ui, |ui| {
        let closed = if ui.text_style().right_to_left { 90 } else { -90 };
        let chevron =
            icon(Icon::ChevronDown).color(theme.muted_text).rotate(if is_open { 0 } else { closed });
        chevron.transition(ms(FOLD_MS)).when_disabled(|s| s.color(theme.disabled_text)).show(ui);
        label(title).ellipsis().min_width(0).show(ui)
    })
}
