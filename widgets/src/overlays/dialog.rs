use std::fmt::Display;

use tilepane_core::geometry::Axis;
use tilepane_core::glam::Vec2;
use tilepane_core::style::{Align, BehaviorFlags, Justify, Role};
use tilepane_core::tree::Dismissal;
use tilepane_core::{
    Color, Element, Interactive, Length, Painted, Response, Shown, Styled, TextBuffer, Typeset, Ui, percent,
};

use crate::app::title_bar::show_over_backdrop;
use crate::controls::field::ErrorSlot;
use crate::overlays::menu;
use crate::overlays::overlay::surface;
use crate::{Icon, Localized, Theme, Themed, Word, button, column, scroll};

const WIDTH: f32 = 440.0;

/// A modal panel. Made by [`dialog`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct Dialog {
    element: Element,
    title: TextBuffer,
    /// Covers the window, and places the panel.
    backdrop: Element,
    place: [Align; 2],
    is_bare: bool,
    closes_on_click_outside: bool,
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
    Dialog {
        element: Element::new(),
        title: TextBuffer::new(title),
        backdrop: column(),
        place: [Align::Center; 2],
        is_bare: false,
        closes_on_click_outside: false,
    }
}

impl Dialog {
    /// Leaves out the title, the close button and the padding, and sizes it by its content. The title still names
    /// it for a screen reader.
    ///
    /// ```
    /// # use tilepane_core::{Painted, Styled, Ui, style::Align};
    /// # use tilepane_widgets::prelude::*;
    /// fn side_sheet(is_open: &mut bool, ui: &mut Ui) {
    ///     if *is_open {
    ///         let sheet = dialog("Filters").bare().place(Align::End, Align::Stretch).window_margin(0);
    ///         let sheet = sheet.dismiss_on_click_outside().width(280).radius(0);
    ///         *is_open = !sheet.show(ui, |ui| label("No filters yet").margin(16).show(ui)).dismissed();
    ///     }
    /// }
    /// ```
    pub fn bare(self) -> Self {
        Self { is_bare: true, ..self }
    }

    /// Says where it goes across and down the window, in place of the centre. Its margins move it from there.
    pub fn place(self, across: Align, down: Align) -> Self {
        Self { place: [across, down], ..self }
    }

    /// Sets how far it stays from the window's edges, which is otherwise the theme's medium space.
    pub fn window_margin(self, margin: impl Into<Length>) -> Self {
        Self { backdrop: self.backdrop.padding(margin), ..self }
    }

    /// Sets the colour that is laid over the window, in place of the theme's.
    pub fn backdrop(self, color: Color) -> Self {
        Self { backdrop: self.backdrop.background(color), ..self }
    }

    /// Has a click outside dismiss it. The click reaches nothing behind.
    pub fn dismiss_on_click_outside(self) -> Self {
        Self { closes_on_click_outside: true, ..self }
    }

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
        let Self { element, title, backdrop, place: [across, down], is_bare, closes_on_click_outside } = self;
        let theme = ui.theme();
        let panel = element.defaults(|e| {
            let e = surface(e, &theme).role(Role::Dialog).name(&title).traps_focus().relative();
            let e = match is_bare {
                true => e.scrolling(&[Axis::Y]).yielding().behavior(BehaviorFlags::FOCUSABLE_SCROLLER),
                false => e.clip().when(across != Align::Stretch, |e| e.width(WIDTH)),
            };
            let e = e.when(down == Align::Stretch, |e| e.grow(1));
            e.max_width(percent(100)).max_height(percent(100)).shadow(0, 16, 48, theme.shadow)
        });
        let backdrop = backdrop.anchored_in_window(0, 0, 0).dismissal(Dismissal::Escape).defaults(|e| {
            let e = e.size(percent(100), percent(100)).background(theme.backdrop).padding(theme.space.medium);
            e.align_items(across).justify_content(match down {
                Align::Center => Justify::Center,
                Align::End => Justify::End,
                _ => Justify::Start,
            })
        });
        backdrop.show_with(ui, |ui| {
            let mut life = ui.state::<Life>();
            // A box of its own, since clicks in the panel would bubble to the backdrop.
            let outside = || column().absolute().inset(0).clickable().decorative();
            let is_clicked_away = closes_on_click_outside && outside().show(ui, |_| ()).clicked();
            show_over_backdrop(ui);
            let is_dismissed =
                ui.response().dismissed() | std::mem::take(&mut life.is_closing) | is_clicked_away;
            let body = |ui: &mut Ui, life: &mut Life| {
                // Giving the focus to a button at the end would scroll past the text before it.
                if !life.is_laid_out {
                    ui.scroll_to(Vec2::ZERO);
                    life.is_laid_out = ui.size() != Vec2::ZERO;
                }
                if is_dismissed {
                    ui.dismiss();
                }
                standing_apart(ui, content)
            };
            let result = panel.show_with(ui, |ui| {
                if is_bare {
                    return body(ui, &mut life);
                }
                show_title(ui, &theme, &title);
                let scroller = scroll().grow(1).padding(theme.space.huge).padding_top(theme.space.small);
                let result = scroller.gap(theme.space.large).show_with(ui, |ui| body(ui, &mut life));
                // Last, so that the focus starts in the content.
                let close =
                    button("").icon(Icon::X).quiet().name(ui.say(Word::Close)).color(theme.muted_text);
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
    let (space, close_button) = (theme.space, theme.size.control);
    let text = Element::new().shrink(0).align_items(Align::Center).min_height(close_button + space.large);
    text.padding_top(space.large + space.tiny - 2.0)
        .padding_bottom(space.tiny)
        .padding_start(space.huge)
        .padding_end(close_button + space.huge)
        .font_size(theme.font.title)
        .font_weight(600)
        .max_lines(3)
        .show(ui, |ui| ui.set_text(title));
}
