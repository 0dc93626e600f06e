use tilepane::prelude::*;

use super::super::parts::{card, cards, setting, well};

const ORDERS: [&str; 4] = ["Name", "Date modified", "Size", "Kind"];

pub(super) struct Overlays {
    sort_open: bool,
    order: usize,
    view_open: bool,
    hidden_files: bool,
    zoom: i32,
}

impl Default for Overlays {
    fn default() -> Self {
        Self { sort_open: true, order: 0, view_open: false, hidden_files: false, zoom: 100 }
    }
}

impl Overlays {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        cards().show(ui, |ui| {
            card(ui, "Popups", "This box clips its content, but not its popups.", |ui| {
                well(&theme).clip().show(ui, |ui| {
                    row().gap(8).show(ui, |ui| {
                        self.sort_menu(ui, &theme);
                        self.view_options(ui);
                    })
                });
            });
            card(ui, "Tooltips", "Rest the pointer on a button.", |ui| {
                well(&theme).show(ui, |ui| {
                    row().gap(4).show(ui, |ui| {
                        let tools = [
                            (Icon::Bold, "Bold"),
                            (Icon::Italic, "Italic"),
                            (Icon::Link, "Insert a link"),
                            (Icon::List, "Bulleted list"),
                            (Icon::Code, "Code"),
                        ];
                        for (symbol, tip) in tools {
                            button("").icon(symbol).quiet().tooltip(tip).show(ui);
                        }
                    })
                });
            });
        });
    }

    fn sort_menu(&mut self, ui: &mut Ui, theme: &Theme) {
        let opener = button(format_args!("Sort by {}", ORDERS[self.order].to_lowercase()))
            .icon(Icon::ArrowUpDown)
            .show(ui);
        self.sort_open ^= opener.clicked();
        if !self.sort_open {
            return;
        }
        let menu = popup(&opener).name("Sort order").min_width(200).show(ui, |ui| {
            for (index, order) in ORDERS.into_iter().enumerate() {
                let item = row()
                    .role(Role::Button)
                    .clickable()
                    .focusable()
                    .padding_x(10)
                    .padding_y(6)
                    .radius(theme.radius.control);
                let item = item
                    .hover(|s| s.background(theme.hover_tint))
                    .keyboard_focused(|s| s.outline(2, -2, theme.accent));
                let item = item.show(ui, |ui| {
                    label(order).grow(1).show(ui);
                    if index == self.order {
                        icon(Icon::Check).color(theme.accent).show(ui);
                    }
                });
                if item.clicked() {
                    (self.order, self.sort_open) = (index, false);
                }
            }
        });
        self.sort_open &= !menu.dismissed();
    }

    fn view_options(&mut self, ui: &mut Ui) {
        let opener = button("View").icon(Icon::Eye).show(ui);
        self.view_open ^= opener.clicked();
        if self.view_open {
            let panel = popup(&opener).name("View options").width(320).padding(16).gap(12).show(ui, |ui| {
                checkbox(&mut self.hidden_files, "Show hidden files").show(ui);
                setting(ui, "Zoom", &mut self.zoom, 50..=200, "%");
            });
            self.view_open = !panel.dismissed();
        }
    }
}
