//! The names of the series or slices, each of which hides and shows its own.

use std::collections::HashMap;

use tilepane_core::style::{Align, Justify, Role};
use tilepane_core::{Color, Interactive, Painted, Styled, Typeset, Ui, percent};

use crate::controls::states::target;
use crate::{Theme, column, label, row, scroll};

/// The entries that the user has turned off: each a name, and how many before it have that name too.
#[derive(Default)]
pub(super) struct Legend(Vec<(String, usize)>);

/// Counts how often each name has come before.
#[derive(Default)]
struct Namesakes<'a>(HashMap<&'a str, usize>);

impl<'a> Namesakes<'a> {
    fn before(&mut self, name: &'a str) -> usize {
        *self.0.entry(name).and_modify(|count| *count += 1).or_default()
    }
}

impl Legend {
    /// Whether each of all the entries is hidden.
    pub(super) fn hidden<'a>(&self, names: impl Iterator<Item = &'a str>) -> Vec<bool> {
        let mut namesakes = Namesakes::default();
        names
            .map(|name| !self.0.is_empty() && self.position(name, namesakes.before(name)).is_some())
            .collect()
    }

    fn position(&self, name: &str, ordinal: usize) -> Option<usize> {
        self.0.iter().position(|hidden| hidden.0 == name && hidden.1 == ordinal)
    }

    pub(super) fn show<'a>(
        &mut self,
        ui: &mut Ui,
        theme: &Theme,
        entries: impl Iterator<Item = (&'a str, Color)>,
    ) {
        let entries = entries.filter(|(name, _)| !name.is_empty());
        let mut namesakes = Namesakes::default();
        // A long legend scrolls, so that it leaves room for the plot.
        scroll().shrink(0).max_height(percent(50)).show(ui, |ui| {
            row().wrap().shrink(0).justify_content(Justify::Center).show(ui, |ui| {
                entries.for_each(|(name, color)| {
                    self.entry(ui, theme, (name, namesakes.before(name)), color.with_alpha(1))
                });
            })
        });
    }

    fn entry(&mut self, ui: &mut Ui, theme: &Theme, (name, ordinal): (&str, usize), color: Color) {
        let entry = row().role(Role::Checkbox).name(name).clickable().focusable();
        let entry = entry
            .align_items(Align::Center)
            .min_width(0)
            .gap(6)
            .padding_x(theme.space.small - 2.0)
            .padding_y(theme.space.tiny / 2.0)
            .radius(theme.radius.control)
            .font_size(theme.font.caption);
        target(entry, theme).show(ui, |ui| {
            if ui.response().clicked() {
                match self.position(name, ordinal) {
                    Some(index) => _ = self.0.swap_remove(index),
                    None => self.0.push((name.into(), ordinal)),
                }
            }
            let is_on = self.position(name, ordinal).is_none();
            ui.set_value(is_on);
            let swatch = column().size(10, 10).shrink(0).radius(5);
            if is_on { swatch.background(color) } else { swatch.border(1, theme.strong_border) }
                .show(ui, |_| ());
            label(name).decorative().min_width(0).ellipsis().when(!is_on, |l| l.muted()).show(ui)
        });
    }
}
