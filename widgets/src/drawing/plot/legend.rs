//! The names of the series or slices, each of which hides and shows its own.

use tilepane_core::style::{Align, Justify, Role};
use tilepane_core::{Color, Interactive, Painted, Styled, Typeset, Ui, percent};

use super::state::{Hidden, numbered};
use crate::controls::states::target;
use crate::{Theme, column, label, row, scroll};

pub(super) fn show<'a>(
    ui: &mut Ui,
    theme: &Theme,
    hidden: &mut Hidden,
    entries: impl Iterator<Item = (&'a str, Color)> + Clone,
) {
    let entries = numbered(entries.clone().map(|(name, _)| name))
        .zip(entries)
        .filter(|(_, (name, _))| !name.is_empty());
    let mut has_changed = false;
    // A long legend scrolls, so that it leaves room for the plot.
    scroll().shrink(0).max_height(percent(50)).show(ui, |ui| {
        // Entries are low, so their lines keep apart for a finger.
        row().wrap().row_gap(6).shrink(0).justify_content(Justify::Center).show(ui, |ui| {
            entries.for_each(|(id, (_, color))| {
                has_changed |= entry(ui, theme, hidden, id, color.with_alpha(1))
            });
        })
    });
    if has_changed {
        ui.mark_changed();
    }
}

/// Says whether it was clicked.
fn entry(
    ui: &mut Ui,
    theme: &Theme,
    hidden: &mut Hidden,
    id @ (name, _): (&str, usize),
    color: Color,
) -> bool {
    let entry = row().role(Role::Checkbox).name(name).clickable().focusable();
    let entry = entry
        .align_items(Align::Center)
        .min_width(0)
        .gap(6)
        .padding_x(theme.space.small - 2.0)
        .padding_y(theme.space.tiny / 2.0)
        .radius(theme.radius.control)
        .font_size(theme.font.caption);
    target(entry, theme)
        .show(ui, |ui| {
            if ui.response().clicked() {
                hidden.set(id, !hidden.has(id));
            }
            let is_on = !hidden.has(id);
            ui.set_value(is_on);
            let swatch = column().size(10, 10).shrink(0).radius(5);
            if is_on { swatch.background(color) } else { swatch.border(1, theme.strong_border) }
                .show(ui, |_| ());
            label(name).decorative().min_width(0).ellipsis().when(!is_on, |l| l.muted()).show(ui)
        })
        .clicked()
}
