//! The buttons that minimise, maximise and close a window.

use tilepane_core::desktop::WindowRelation;
use tilepane_core::style::{Align, BehaviorFlags, Direction, Role};
use tilepane_core::{Color, Element, Interactive, Painted, Response, Styled, Typeset, Ui};

use crate::{Icon, Localized, Theme, Themed, Word, icon};

#[derive(Clone, Copy, Hash)]
enum Kind {
    Minimize,
    Maximize,
    Close,
}

/// One button of a title bar. Made by [`minimize_button`], [`maximize_button`] and [`close_button`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct WindowButton {
    element: Element,
    kind: Kind,
    is_unseen: bool,
}

crate::styled!(WindowButton);

/// A button that minimises its window.
pub fn minimize_button() -> WindowButton {
    WindowButton::new(Kind::Minimize)
}

/// A button that maximises its window, or restores one that is maximised or full screen.
pub fn maximize_button() -> WindowButton {
    WindowButton::new(Kind::Maximize)
}

/// A button that [asks its window to close](Ui::request_close). [`drag_region`](crate::drag_region) has an example.
pub fn close_button() -> WindowButton {
    WindowButton::new(Kind::Close)
}

pub(super) fn toggle_size(ui: &mut Ui) {
    if ui.is_fullscreen() {
        return ui.set_fullscreen(false);
    }
    let is_maximized = ui.is_maximized();
    ui.set_maximized(!is_maximized);
}

impl WindowButton {
    fn new(kind: Kind) -> Self {
        Self { element: Element::new(), kind, is_unseen: false }
    }

    /// Declares the button.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let (theme, is_active) = (ui.theme(), ui.is_window_active());
        let (symbol, size, name) = match self.kind {
            Kind::Minimize => (Icon::Minus, 16, Word::MinimizeWindow),
            Kind::Maximize if ui.is_maximized() || ui.is_fullscreen() => {
                (Icon::Copy, 13, Word::RestoreWindow)
            }
            Kind::Maximize => (Icon::Square, 13, Word::MaximizeWindow),
            Kind::Close => (Icon::X, 17, Word::CloseWindow),
        };
        let name = ui.say(name);
        // As with the system's own, Tab passes them by and a click leaves the focus where it is.
        let element = self.element.defaults(|e| {
            let e = e.role(Role::Button).name(name).clickable().spares_focus().center().shrink(0);
            let e = e
                .behavior(BehaviorFlags::KEYBOARD_EQUIVALENT)
                .width(width(&theme))
                .min_height(theme.size.control);
            let e =
                e.align_self(Align::Stretch).color(if is_active { theme.text } else { theme.disabled_text });
            let e = e.when(self.is_unseen, |e| e.decorative().color(Color::TRANSPARENT));
            match self.kind {
                Kind::Close => e
                    .hover(|s| s.background(theme.danger).color(theme.on_accent))
                    .pressed(|s| s.background(theme.danger.mix(theme.text, 0.24)).color(theme.on_accent)),
                _ => e
                    .hover(|s| s.tint(theme.hover_tint).color(theme.text))
                    .pressed(|s| s.tint(theme.pressed_tint)),
            }
        });
        let response = element.show(ui, |ui| icon(symbol).font_size(size).decorative().show(ui));
        match self.kind {
            _ if !response.clicked() => {}
            Kind::Minimize => ui.set_minimized(true),
            Kind::Maximize => toggle_size(ui),
            Kind::Close => ui.request_close(),
        }
        response
    }
}

/// The buttons that a window should have. Made by [`window_buttons`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct WindowButtons {
    element: Element,
    is_unseen: bool,
}

crate::styled!(WindowButtons);

/// A row of the buttons that suit the window. An owned one cannot be minimised, one of a fixed size cannot be
/// maximised, and one with [macOS's own](Ui::has_traffic_lights) gets none.
///
/// ```
/// # use tilepane_core::{Styled, Ui};
/// # use tilepane_widgets::prelude::*;
/// fn header(query: &mut String, ui: &mut Ui) {
///     drag_region().gap(48).padding_start(80).show(ui, |ui| {
///         text_input(query).hint("Search").grow(1).show(ui);
///         window_buttons().show(ui)
///     });
/// }
/// ```
pub fn window_buttons() -> WindowButtons {
    WindowButtons { element: Element::new(), is_unseen: false }
}

impl WindowButtons {
    /// Leaves only what shows under the pointer.
    pub(super) fn unseen(self) -> Self {
        Self { is_unseen: true, ..self }
    }

    /// Declares the row.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self { element, is_unseen } = self;
        let row = element.defaults(|e| e.direction(Direction::Row).shrink(0).align_self(Align::Stretch));
        row.show(ui, |ui| {
            for kind in kinds(ui) {
                WindowButton { is_unseen, ..WindowButton::new(kind) }.key(kind).show(ui);
            }
        })
    }
}

fn kinds(ui: &mut Ui) -> impl Iterator<Item = Kind> + use<> {
    let (has_own, is_resizable) = (!ui.has_traffic_lights(), ui.is_window_resizable());
    let is_independent = ui.window_relation() == WindowRelation::Independent;
    let all = [(Kind::Minimize, is_independent), (Kind::Maximize, is_resizable), (Kind::Close, true)];
    all.into_iter().filter(move |(_, suits)| has_own && *suits).map(|(kind, _)| kind)
}

fn width(theme: &Theme) -> f32 {
    theme.size.control + theme.space.medium
}

/// That of [`window_buttons`].
pub(super) fn row_width(ui: &mut Ui) -> f32 {
    kinds(ui).count() as f32 * width(&ui.theme())
}
