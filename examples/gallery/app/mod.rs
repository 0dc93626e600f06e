//! The gallery's state and its frame: the sidebar, and the page beside it.

mod pages;
mod parts;
mod prelude;
mod sidebar;
mod source;
pub(crate) mod translation;

use tilepane::testing::Harness;

pub(crate) use pages::PAGES;
use prelude::*;
use source::PageSource;
use translation::LANGUAGES;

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
    /// Its place in [`PAGES`].
    pub(crate) page: usize,
    /// Until the user chooses, the system does.
    dark: Option<bool>,
    /// For light and for dark, in place of the built-in ones.
    pub(crate) themes: Option<[Theme; 2]>,
    /// In place of the window's own, which is English with the system's numbers and dates.
    pub(crate) locale: Option<Locale>,
    own_locale: Option<Locale>,
    show_damage: bool,
    demos: pages::Demos,
}

impl Gallery {
    pub(crate) fn new(page: &str, dark: impl Into<Option<bool>>) -> Self {
        let page = PAGES.iter().position(|candidate| candidate.name.eq_ignore_ascii_case(page)).unwrap_or(0);
        Self {
            page,
            dark: dark.into(),
            themes: None,
            locale: None,
            own_locale: None,
            show_damage: false,
            demos: pages::Demos::default(),
        }
    }

    /// The gallery off screen, with the size and the fonts of its window.
    pub(crate) fn harness(self) -> Harness<'static, Self> {
        fonts()
            .into_iter()
            .fold(Harness::new(self, Self::view).size(WIDTH, HEIGHT).with_inspector(), Harness::font)
    }

    pub(crate) fn view(&mut self, ui: &mut Ui) {
        match (self.themes.clone(), self.dark) {
            (Some([light, dark]), None) => ui.set_themes(light, dark),
            (Some([light, dark]), Some(is_dark)) => ui.set_theme(if is_dark { dark } else { light }),
            (None, Some(is_dark)) => ui.set_theme(if is_dark { Theme::dark() } else { Theme::light() }),
            (None, None) => {}
        }
        let own_locale = self.own_locale.get_or_insert_with(|| ui.locale());
        let locale = self.locale.as_ref().unwrap_or(own_locale);
        translation::speak(locale.clone());
        if *locale != ui.locale() {
            self.demos.translate();
        }
        ui.set_locale(locale.clone());
        ui.show_damage(self.show_damage);
        // One page can hide the window, and cannot show it again once it is no longer the current one.
        ui.set_window_visible(true);
        row().grow(1).show(ui, |ui| {
            self.sidebar(ui);
            let page = &PAGES[self.page];
            scroll().key(page.name).name(tr("Page")).grow(1).padding(32).gap(16).show(ui, |ui| {
                column().gap(4).margin_bottom(6).show(ui, |ui| {
                    heading(page.title).font_size(26).show(ui);
                    label(page.summary).muted().show(ui)
                });
                ui.with_shared(PageSource(page.source), |ui| (page.view)(&mut self.demos, ui));
            })
        });
    }

    fn sidebar(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        column().width(224).shrink(0).background(theme.surface).border_end(1, theme.border).show(ui, |ui| {
            sidebar::logo(ui);
            sidebar::pages(&mut self.page, ui);
            column().padding_x(20).padding_y(14).gap(10).border_top(1, theme.border).show(ui, |ui| {
                let mut dark = theme.is_dark;
                if switch(&mut dark, "Dark theme").show(ui).changed() {
                    self.dark = Some(dark);
                }
                switch(&mut self.show_damage, "Show damage")
                    .tooltip(tr("Flashes what is redrawn. Layers are outlined in orange, and tiles in blue."))
                    .show(ui);
                let mut language = translation::column_of(&ui.locale());
                let names = (0..).zip(LANGUAGES.map(|(_, name)| name));
                if select(&mut language, names).name(tr("Language")).show(ui).changed() {
                    self.locale = Locale::new(LANGUAGES[language].0).filter(|_| language > 0);
                }
            })
        });
    }
}
