//! The gallery's state and its frame: the sidebar, and the page beside it.

mod pages;
mod parts;

use tilepane::prelude::*;
use tilepane::testing::Harness;

pub(crate) use pages::PAGES;
use pages::Page;

pub(crate) const WIDTH: u32 = 1080;
pub(crate) const HEIGHT: u32 = 720;

/// The scripts that the bundled fonts lack. The gallery carries them so as to look the same everywhere.
pub(crate) fn fonts() -> [&'static [u8]; 4] {
    [
        rwml_fonts::noto_sans_arabic_subset(),
        rwml_fonts::noto_sans_hebrew_subset(),
        rwml_fonts::noto_sans_kr_subset(),
        damascene_fonts_emoji::NOTO_COLOR_EMOJI,
    ]
}

pub(crate) struct Gallery {
    page: usize,
    dark: bool,
    show_damage: bool,
    demos: pages::Demos,
}

impl Gallery {
    pub(crate) fn new(page: &str, dark: bool) -> Self {
        let page = PAGES.iter().position(|candidate| candidate.name.eq_ignore_ascii_case(page)).unwrap_or(0);
        Self { page, dark, show_damage: false, demos: pages::Demos::default() }
    }

    /// The gallery off screen, with the size and the fonts of its window.
    pub(crate) fn harness(self) -> Harness<'static, Self> {
        fonts().into_iter().fold(Harness::new(self, Self::view).size(WIDTH, HEIGHT), Harness::font)
    }

    pub(crate) fn view(&mut self, ui: &mut Ui) {
        ui.set_theme(if self.dark { Theme::dark() } else { Theme::light() });
        ui.show_damage(self.show_damage);
        row().grow(1).show(ui, |ui| {
            self.sidebar(ui);
            let page = &PAGES[self.page];
            scroll().key(page.name).name("Page").grow(1).padding(32).gap(16).show(ui, |ui| {
                column().gap(4).margin_bottom(6).show(ui, |ui| {
                    heading(page.title).font_size(26).show(ui);
                    label(page.summary).muted().show(ui)
                });
                (page.view)(&mut self.demos, ui);
            })
        });
    }

    fn sidebar(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        column().width(224).shrink(0).background(theme.surface).border_right(1, theme.border).show(
            ui,
            |ui| {
                row().padding(20).padding_top(24).gap(10).align_items(Align::Center).show(ui, |ui| {
                    logo(ui, &theme);
                    label("tilepane").font_size(18).font_weight(650).show(ui)
                });
                scroll().grow(1).padding_x(12).padding_y(4).gap(2).show(ui, |ui| {
                    for (index, page) in PAGES.iter().enumerate() {
                        if page_tab(ui, &theme, page, index == self.page).clicked() {
                            self.page = index;
                        }
                    }
                });
                column().padding(20).gap(12).border_top(1, theme.border).show(ui, |ui| {
                    switch(&mut self.dark, "Dark theme").show(ui);
                    switch(&mut self.show_damage, "Show damage")
                        .tooltip("Flashes what is redrawn. Layers are outlined in orange, and tiles in blue.")
                        .show(ui)
                })
            },
        );
    }
}

fn logo(ui: &mut Ui, theme: &Theme) {
    grid().columns([11, 11]).rows([11, 11]).gap(2).show(ui, |ui| {
        for strength in [1.0, 0.35, 0.35, 0.65] {
            column().radius(3).background(theme.accent.with_alpha(strength)).show(ui, |_| ());
        }
    });
}

fn page_tab(ui: &mut Ui, theme: &Theme, page: &Page, current: bool) -> Response {
    row()
        .role(Role::Tab)
        .selected(current)
        .clickable()
        .focusable()
        .padding_x(10)
        .padding_y(7)
        .gap(10)
        .radius(theme.radius.control)
        .font_weight(500)
        .color(if current { theme.accent } else { theme.muted_text })
        .when(current, |tab| tab.background(theme.accent.with_alpha(0.11)))
        .hover(|s| s.tint(theme.hover_tint))
        .pressed(|s| s.tint(theme.pressed_tint))
        .keyboard_focused(|s| theme.focus_ring(s))
        .show(ui, |ui| {
            icon(page.icon).show(ui);
            label(page.title).when(!current, |text| text.color(theme.text)).show(ui)
        })
}
