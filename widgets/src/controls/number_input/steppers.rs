//! The two small buttons at the end of a number input.

use std::time::Duration;

use tilepane_core::style::{Cursor, TouchAction};
use tilepane_core::{Interactive, Painted, Styled, Typeset, Ui, ms};

use crate::{Icon, Theme, column, icon};

/// When a button that is held down next steps.
#[derive(Default)]
struct NextRepeat(Duration);

/// Shows the buttons, and says which way they step in this run. `can_go` is for up and for down.
pub(super) fn show(ui: &mut Ui, can_go: [bool; 2], theme: &Theme) -> Option<i8> {
    let pair = column().width(theme.size.mark + 4.0).shrink(0);
    pair.margin(2).margin_start(0).cursor(Cursor::Default).show_with(ui, |ui| {
        let up = stepper(ui, Icon::ChevronUp, can_go[0], theme);
        let down = stepper(ui, Icon::ChevronDown, can_go[1], theme);
        up.then_some(1).or(down.then_some(-1))
    })
}

fn stepper(ui: &mut Ui, symbol: Icon, can_go: bool, theme: &Theme) -> bool {
    // It takes drags, which begin at the press, so that it can repeat. A screen reader steps the input itself.
    let button = column().draggable().decorative().grow(1).center().radius(theme.radius.small - 1.0);
    let button = button.touch_action(TouchAction::Pan);
    let button =
        button.color(if can_go { theme.muted_text } else { theme.disabled_text }).when(can_go, |b| {
            b.hover(|s| s.tint(theme.hover_tint).color(theme.text)).pressed(|s| s.tint(theme.pressed_tint))
        });
    button.when_disabled(|s| s.color(theme.disabled_text)).show_with(ui, |ui| {
        // Two of them fill the input, inside its border and their margin.
        icon(symbol).font_size(theme.size.control / 2.0 - 3.0).show(ui);
        let (response, mut next) = (ui.response(), ui.state::<NextRepeat>());
        let repeats = response.is_dragging() && can_go;
        let steps = response.drag_started() || (repeats && ui.now() >= next.0);
        if steps {
            next.0 = ui.now() + ms(if response.drag_started() { 400 } else { 60 });
        }
        if repeats {
            ui.wake_after(next.0.saturating_sub(ui.now()));
        }
        steps
    })
}
