//! Colours that are one click away.

use tilepane_core::style::Role;
use tilepane_core::{Color, Interactive, Painted, Styled, Typeset, Ui, fr};

use super::sliders::{checks, coat};
use crate::controls::roving::after_key;
use crate::{Icon, Localized, Themed, Word, column, grid, icon};

const COLUMNS: usize = 8;

pub(super) const USUAL: &[Color] = &[
    Color::hex(0xe5484d),
    Color::hex(0xf5921e),
    Color::hex(0xf7d038),
    Color::hex(0x30a46c),
    Color::hex(0x3b76f0),
    Color::hex(0x8e4ec6),
    Color::WHITE,
    Color::BLACK,
];

/// Fills the enclosing positioned box with `color`, over checks if it is translucent.
pub(super) fn sample(ui: &mut Ui, color: Color, content: impl FnOnce(&mut Ui)) {
    let theme = ui.theme();
    let radius = theme.radius.small;
    coat(radius).when_disabled(|s| s.opacity(0.4)).show(ui, |ui| {
        if color.a < u8::MAX {
            checks(ui, radius);
        }
        coat(radius).center().background(color).border(1, theme.pressed_tint).show(ui, content)
    });
}

/// Radio buttons, of which the one that equals `current` is on. Returns the one that was chosen.
pub(super) fn swatches(ui: &mut Ui, colors: &[Color], current: Color) -> Option<Color> {
    let theme = ui.theme();
    let group = grid().role(Role::RadioGroup).name(ui.say(Word::Swatches)).columns([fr(1); COLUMNS]).gap(6);
    group.show_with(ui, |ui| {
        let mut stop = ui.state::<usize>();
        if colors.get(*stop) != Some(&current) {
            *stop = colors.iter().position(|color| *color == current).unwrap_or(0);
        }
        let (count, right_to_left) = (colors.len(), ui.is_right_to_left());
        let row = if count > COLUMNS { COLUMNS } else { 1 };
        let mut chosen = ui.take_key(|press| after_key(press, *stop, count, row, right_to_left, |_| true));
        for (index, &color) in colors.iter().enumerate() {
            let swatch =
                column().role(Role::Radio).name(color).clickable().focusable().height(theme.size.mark + 6.0);
            let swatch = swatch
                .tab_index(if index == *stop { 0 } else { -1 })
                .relative()
                .radius(theme.radius.small)
                .hover(|s| s.outline(2, 0, theme.pressed_tint))
                .pressed(|s| s.outline(2, 0, theme.strong_border))
                .keyboard_focused(|s| theme.focus_ring(s));
            let response = swatch.show(ui, |ui| {
                ui.set_value(color == current);
                sample(ui, color, |ui| {
                    if color == current {
                        tick(ui, color.over(theme.surface));
                    }
                });
            });
            if response.clicked() || chosen == Some(index) {
                chosen = Some(index);
                ui.focus(&response);
            }
        }
        *stop = chosen?;
        Some(colors[*stop])
    })
}

fn tick(ui: &mut Ui, behind: Color) {
    let ink = if behind.contrast(Color::WHITE) < 3.0 { Color::BLACK } else { Color::WHITE };
    icon(Icon::Check).font_size(14).color(ink).show(ui);
}
