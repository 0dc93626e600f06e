use std::fmt::Display;

use tilepane_core::style::{Align, Direction, Role};
use tilepane_core::text::TextAlign;
use tilepane_core::{Color, Element, Interactive, Painted, Response, Styled, TextBuffer, Typeset, Ui};

use crate::{Icon, Themed, icon, label};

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
    emphasis: Emphasis,
}

crate::styled!(Button);

/// A button. Its response says whether it was [`clicked`](Response::clicked).
pub fn button(text: impl Display) -> Button {
    Button { element: Element::new(), text: TextBuffer::new(text), icon: None, emphasis: Emphasis::Plain }
}

impl Button {
    /// Fills it with the accent colour, for the main action.
    pub fn primary(self) -> Self {
        Self { emphasis: Emphasis::Primary, ..self }
    }

    /// Leaves out its fill and border until it is hovered.
    pub fn quiet(self) -> Self {
        Self { emphasis: Emphasis::Quiet, ..self }
    }

    /// Puts an icon before the text. With no text, give the button a `name` or a `tooltip`.
    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Declares the button.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let theme = ui.theme();
        let element = self.element.defaults(|e| {
            let e = e
                .role(Role::Button)
                .clickable()
                .focusable()
                .padding_x(theme.space.medium)
                .padding_y(theme.space.tiny + 1.0)
                .radius(theme.radius.control);
            let e = e
                .clip()
                .font_weight(500)
                .text_wrap(false)
                .text_align(TextAlign::Center)
                .align_items(Align::Center);
            let e = match self.emphasis {
                Emphasis::Quiet => e.border(1, Color::TRANSPARENT),
                Emphasis::Plain => {
                    e.background(theme.control).border(1, theme.control_border).color(theme.text)
                }
                Emphasis::Primary => {
                    e.background(theme.accent).border(1, Color::TRANSPARENT).color(theme.on_accent)
                }
            };
            // The theme's tints are too faint to see on the accent.
            let [hover, pressed] = match self.emphasis {
                Emphasis::Primary => [0.12, 0.24].map(|alpha| theme.text.with_alpha(alpha)),
                _ => [theme.hover_tint, theme.pressed_tint],
            };
            e.when(self.icon.is_some(), |e| e.direction(Direction::Row).center().gap(6))
                .when(self.icon.is_some() && self.text.is_empty(), |e| e.padding(7))
                .hover(|s| s.tint(hover))
                .pressed(|s| s.tint(pressed))
                // Inside the box where it shows there, so that the edge of a scroller cannot cut it off.
                .keyboard_focused(|s| {
                    if self.emphasis == Emphasis::Primary {
                        theme.focus_ring(s)
                    } else {
                        s.outline(2, -2, theme.accent)
                    }
                })
                .when_disabled(|s| match self.emphasis {
                    Emphasis::Quiet => s.color(theme.disabled_text),
                    _ => s.color(theme.disabled_text).background(theme.sunken).border_color(theme.border),
                })
        });
        element.show(ui, |ui| match self.icon {
            None => ui.set_text(&self.text),
            Some(symbol) => {
                icon(symbol).show(ui);
                if !self.text.is_empty() {
                    label(&self.text).show(ui);
                }
            }
        })
    }
}
