//! The list of pages. It is one Tab stop, and the arrows move in it.

use tilepane::BehaviorFlags;

use super::pages::{PAGES, Page};
use super::prelude::*;

pub(super) fn logo(ui: &mut Ui) {
    let theme = ui.theme();
    row().padding(20).padding_bottom(8).gap(10).align_items(Align::Center).show(ui, |ui| {
        grid().columns([11, 11]).rows([11, 11]).gap(2).show(ui, |ui| {
            for strength in [1.0, 0.35, 0.35, 0.65] {
                column().radius(3).background(theme.accent.with_alpha(strength)).show(ui, |_| ());
            }
        });
        label("tilepane").font_size(18).font_weight(650).show(ui)
    });
}

pub(super) fn pages(current: &mut usize, ui: &mut Ui) {
    scroll()
        .role(Role::TabList)
        .behavior(BehaviorFlags::TOOLBAR)
        .name(tr("Pages"))
        .grow(1)
        .padding_x(12)
        .padding_bottom(8)
        .gap(1)
        .show(ui, |ui| {
            let last = PAGES.len() - 1;
            let moves = [
                (Key::Up, current.saturating_sub(1)),
                (Key::Down, last.min(*current + 1)),
                (Key::Home, 0),
                (Key::End, last),
            ];
            let moved = moves.into_iter().find(|(key, _)| ui.key_pressed(*key)).map(|(_, page)| page);
            *current = moved.unwrap_or(*current);
            let is_first_run = !std::mem::replace(&mut *ui.state::<bool>(), true);
            for (index, page) in PAGES.iter().enumerate() {
                if index == 0 || PAGES[index - 1].section != page.section {
                    label(page.section)
                        .muted()
                        .font_size(12)
                        .font_weight(600)
                        .padding_x(10)
                        .margin_top(12)
                        .margin_bottom(3)
                        .show(ui);
                }
                let tab = tab(ui, page, index == *current);
                if tab.clicked() {
                    *current = index;
                } else if moved == Some(index) {
                    ui.focus(&tab);
                } else if is_first_run && index == *current {
                    ui.scroll_into_view(&tab);
                }
            }
        });
}

fn tab(ui: &mut Ui, page: &Page, is_current: bool) -> Response {
    let theme = ui.theme();
    row()
        .role(Role::Tab)
        .selected(is_current)
        .clickable()
        .focusable()
        .tab_index(if is_current { 0 } else { -1 })
        .padding_x(10)
        .padding_y(4)
        .gap(10)
        .radius(theme.radius.control)
        .font_weight(500)
        .color(if is_current { theme.accent } else { theme.muted_text })
        .when(is_current, |tab| tab.background(theme.chosen))
        .hover(|s| s.tint(theme.hover_tint))
        .pressed(|s| s.tint(theme.pressed_tint))
        .keyboard_focused(|s| s.outline(2, -2, theme.accent))
        .show(ui, |ui| {
            icon(page.icon).show(ui);
            label(page.title).when(!is_current, |text| text.color(theme.text)).show(ui)
        })
}
