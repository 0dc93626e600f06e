use std::fmt::Display;

use tilepane_core::glam::Vec2;
use tilepane_core::style::{Align, Role};
use tilepane_core::tree::Dismissal;
use tilepane_core::{
    Element, Interactive, Painted, Response, Shown, Styled, TextBuffer, Typeset, Ui, percent,
};

use crate::controls::field::ErrorSlot;
use crate::overlays::menu;
use crate::overlays::overlay::surface;
use crate::{Icon, Theme, Themed, button, column, scroll};

const WIDTH: f32 = 440.0;
const CLOSE_BUTTON: f32 = 32.0;

/// A modal panel. Made by [`dialog`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct Dialog {
    element: Element,
    title: TextBuffer,
}

crate::styled!(Dialog);

#[derive(Default)]
struct Life {
    is_laid_out: bool,
    /// The close button comes after the content, which hears of its click in the next run.
    is_closing: bool,
}

/// A column with a title, centred over a dimmed window that takes no input meanwhile.
///
/// Show it for as long as it is open, from anywhere in the view. It is [`dismissed`](Response::dismissed) by
/// Escape, by its close button and by [`Ui::dismiss`]. It takes the focus and gives it back, and scrolls if it
/// is taller than the window. A list, a table or another scroller that grows in it gets shorter first.
///
/// ```
/// # use tilepane_core::{Styled, Ui, style::Justify};
/// # use tilepane_widgets::prelude::*;
/// fn confirm(asking: &mut bool, notes: &mut Vec<String>, ui: &mut Ui) {
///     *asking |= button("Delete all").show(ui).clicked();
///     if *asking {
///         let question = dialog("Delete all notes?").show(ui, |ui| {
///             label("This cannot be undone.").show(ui);
///             row().gap(8).justify_content(Justify::End).show(ui, |ui| {
///                 if button("Cancel").show(ui).clicked() {
///                     ui.dismiss();
///                 }
///                 if button("Delete").primary().show(ui).clicked() {
///                     notes.clear();
///                     ui.dismiss();
///                 }
///             })
///         });
///         *asking = !question.dismissed();
///     }
/// }
/// ```
pub fn dialog(title: impl Display) -> Dialog {
    Dialog { element: Element::new(), title: TextBuffer::new(title) }
}

impl Dialog {
    /// Declares the dialog with its content.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> Response {
        self.declare(ui, |ui| _ = content(ui)).0
    }

    /// Like [`show`](Self::show), but returns what `content` returns. There, `ui.response().dismissed()` says
    /// whether the user asked it to go.
    #[track_caller]
    pub fn show_with<R>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
        self.declare(ui, content).1
    }

    #[track_caller]
    fn declare<R>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> (Response, R) {
        let (Self { element, title }, theme) = (self, ui.theme());
        let panel = element.defaults(|e| {
            let e = surface(e, &theme).role(Role::Dialog).name(&title).traps_focus().relative().clip();
            e.width(WIDTH).max_width(percent(100)).max_height(percent(100)).shadow(0, 16, 48, theme.shadow)
        });
        let backdrop = column().anchored_in_window(0, 0, 0).dismissal(Dismissal::Escape);
        let backdrop = backdrop.size(percent(100), percent(100)).center().background(theme.backdrop);
        backdrop.padding(theme.space.medium).show_with(ui, |ui| {
            let mut life = ui.state::<Life>();
            let is_dismissed = ui.response().dismissed() | std::mem::take(&mut life.is_closing);
            let result = panel.show_with(ui, |ui| {
                show_title(ui, &theme, &title);
                let body = scroll().grow(1).padding(theme.space.huge).padding_top(theme.space.small);
                let body = body.gap(theme.space.large);
                let result = body.show_with(ui, |ui| {
                    // Giving the focus to a button at the end would scroll past the text before it.
                    if !life.is_laid_out {
                        ui.scroll_to(Vec2::ZERO);
                        life.is_laid_out = ui.size() != Vec2::ZERO;
                    }
                    if is_dismissed {
                        ui.dismiss();
                    }
                    standing_apart(ui, content)
                });
                // Last, so that the focus starts in the content.
                let close = button("").icon(Icon::X).quiet().name("Close").color(theme.muted_text);
                let close = close.absolute().top(theme.space.large - 2.0).inset_end(theme.space.large - 2.0);
                life.is_closing = close.show(ui).clicked();
                result
            });
            (ui.response(), result)
        })
    }
}

/// Runs the content of a dialog or a popover, which is no part of a menu or a field that it is declared in.
pub(crate) fn standing_apart<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    menu::outside(ui, |ui| ErrorSlot::outside(ui, content))
}

fn show_title(ui: &mut Ui, theme: &Theme, title: &str) {
    let space = theme.space;
    let text = Element::new().shrink(0).align_items(Align::Center).min_height(CLOSE_BUTTON + space.large);
    text.padding_top(space.large + 2.0)
        .padding_bottom(space.tiny)
        .padding_start(space.huge)
        .padding_end(CLOSE_BUTTON + space.huge)
        .font_size(theme.font.title)
        .font_weight(600)
        .max_lines(3)
        .show(ui, |ui| ui.set_text(title));
}
