use std::fmt::Display;

use tilepane_core::style::{Align, Direction, Role};
use tilepane_core::text::TextAlign;
use tilepane_core::{Color, Element, Interactive, Painted, Response, Styled, TextBuffer, Typeset, Ui};

use crate::controls::states::tints;
use crate::drawing::icon::ICON_SIZE;
use crate::{Icon, Theme, icon, label};

/// How far the text beside an icon may reach out of its place.
const OVERHANG: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
enum Emphasis {
    Quiet,
    Plain,
    Primary,
}

/// Does something when clicked. Made by [`button`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Button {
    element: Element,
    text: TextBuffer,
    icon: Option<Icon>,
    trailing_icon: Option<Icon>,
    look: Look,
}

#[derive(Clone, Copy, PartialEq)]
struct Look {
    emphasis: Emphasis,
    is_dangerous: bool,
    /// `None` unless it is a toggle button.
    selected: Option<bool>,
}

crate::styled!(Button);

/// A button. Its response says whether it was [`clicked`](Response::clicked). Text that it is too narrow for ends in
/// an ellipsis.
///
/// ```
/// # use tilepane_core::{Interactive, Ui};
/// # use tilepane_widgets::{Icon, button};
/// fn toolbar(bold: &mut bool, text: &mut String, ui: &mut Ui) {
///     *bold ^= button("").icon(Icon::Bold).tooltip("Bold").selected(*bold).show(ui).clicked();
///     if button("Clear").danger().show(ui).clicked() {
///         text.clear();
///     }
/// }
/// ```
#[inline]
pub fn button(text: impl Display) -> Button {
    let look = Look { emphasis: Emphasis::Plain, is_dangerous: false, selected: None };
    Button { element: Element::new(), text: TextBuffer::new(text), icon: None, trailing_icon: None, look }
}

impl Button {
    /// Fills it with the accent colour, for the main action.
    pub fn primary(mut self) -> Self {
        self.look.emphasis = Emphasis::Primary;
        self
    }

    /// Leaves out its fill and border until it is hovered.
    pub fn quiet(mut self) -> Self {
        self.look.emphasis = Emphasis::Quiet;
        self
    }

    /// Fills it with the colour of danger, for an action that destroys something. A [`quiet`](Self::quiet) one
    /// has only its text in that colour.
    pub fn danger(mut self) -> Self {
        self.look.is_dangerous = true;
        self
    }

    /// Makes it a toggle button, which looks held down while `selected`. Its value reads `true` or `false`.
    pub fn selected(mut self, selected: bool) -> Self {
        self.look.selected = Some(selected);
        Interactive::selected(self, selected)
    }

    /// Puts an icon before the text. With no text, give the button a `name` or a `tooltip`.
    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Puts an icon after the text, such as the chevron of a button that opens a menu.
    pub fn trailing_icon(self, icon: Icon) -> Self {
        Self { trailing_icon: Some(icon), ..self }
    }

    /// Declares the button.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let has_icon = self.icon.or(self.trailing_icon).is_some();
        let variant = (self.look, has_icon, has_icon && self.text.is_empty());
        let element =
            self.element.shared_defaults(ui, variant, |e, theme: &Theme, (look, has_icon, is_only_icon)| {
                let e = e
                    .role(Role::Button)
                    .clickable()
                    .focusable()
                    .padding_x(theme.space.medium)
                    .padding_y(theme.space.tiny + 1.0)
                    .radius(theme.radius.control)
                    .clip()
                    .font_weight(500)
                    .text_wrap(false)
                    .text_align(TextAlign::Center)
                    .align_items(Align::Center)
                    .when(has_icon, |e| e.direction(Direction::Row).center().gap(6))
                    .when(is_only_icon, |e| e.padding(around_icon(theme.size.control)));
                look.paint(e, theme)
            });
        if !has_icon && self.look.selected.is_none() {
            return element.show_text(ui, &self.text);
        }
        element.show(ui, |ui| {
            if let Some(selected) = self.look.selected {
                ui.set_value(selected);
            }
            if !has_icon {
                return ui.set_text(&self.text);
            }
            if let Some(symbol) = self.icon {
                icon(symbol).show(ui);
            }
            if !self.text.is_empty() {
                // Clipping gives a long text its ellipsis. Padding with an equal negative margin keeps overhanging
                // glyphs from being cut.
                let end = if self.trailing_icon.is_some() { OVERHANG } else { 3.0 * OVERHANG };
                let text = label(&self.text).min_width(0).clip().padding(OVERHANG).margin(-OVERHANG);
                text.padding_end(end).margin_end(-end).show(ui);
            }
            if let Some(symbol) = self.trailing_icon {
                icon(symbol).when(!self.text.is_empty(), |icon| icon.margin_end(-2)).show(ui);
            }
        })
    }
}

/// The padding that makes a button with only an icon a square of this `side`, with its border.
pub(crate) fn around_icon(side: f32) -> f32 {
    ((side - ICON_SIZE) / 2.0 - 1.0).max(0.0)
}

impl Look {
    fn paint(self, element: Element, theme: &Theme) -> Element {
        let tone = if self.is_dangerous { theme.danger } else { theme.accent };
        let is_quiet = self.emphasis == Emphasis::Quiet;
        let is_filled = self.emphasis == Emphasis::Primary || (self.is_dangerous && !is_quiet);
        let element = element.border(1, Color::TRANSPARENT);
        let element = match (self.selected == Some(true), is_filled, is_quiet) {
            (true, true, _) => element.background(tone.mix(theme.text, 0.35)).color(theme.on_accent),
            (false, true, _) => element.background(tone).color(theme.on_accent),
            (true, _, true) => element.background(theme.chosen).color(tone),
            (false, _, true) => element.when(self.is_dangerous, |e| e.color(tone)),
            (true, ..) => element.background(theme.chosen.over(theme.control)).border_color(tone).color(tone),
            (false, ..) => {
                element.background(theme.control).border_color(theme.control_border).color(theme.text)
            }
        };
        let [hover, pressed] = tints(theme, is_filled);
        element
            .hover(|s| s.tint(hover))
            .pressed(|s| s.tint(pressed))
            // The tone alone is too faint on two tints.
            .when(self.selected == Some(true) && !is_filled, |e| {
                e.hover(|s| s.color(tone.mix(theme.text, 0.5))).pressed(|s| s.color(theme.text))
            })
            // The ring goes inside an unfilled button, so that the edge of a scroller cannot cut it off.
            .keyboard_focused(
                |s| if is_filled { theme.focus_ring(s) } else { s.outline(2, -2, theme.accent) },
            )
            .when_invalid(|s| s.border_color(theme.danger))
            .when_disabled(|s| {
                let s = s.color(theme.disabled_text);
                if is_quiet { s } else { s.background(theme.sunken).border_color(theme.border) }
            })
    }
}
