use tilepane::text::MONOSPACE;

use super::super::parts::{
    INDIGO, NIGHT, PALETTE, ROSE, TEAL, VIOLET, app_icon, card, cards, setting, sheen, well,
};
use super::super::prelude::*;

const AURORA: &str = include_str!("shaders/aurora.wgsl");
const FLAG: &str = include_str!("shaders/flag.wgsl");
const FLUTED: &str = include_str!("shaders/fluted.wgsl");
const LENS: &str = include_str!("shaders/lens.wgsl");
const PLAYGROUND: &str = include_str!("shaders/playground.wgsl");

pub(super) struct Shaders {
    source: String,
    amount: i32,
    radius: i32,
    wind: i32,
    volume: i32,
    ripples: bool,
    waves: bool,
    shimmers: bool,
}

impl Default for Shaders {
    fn default() -> Self {
        let source = PLAYGROUND.trim_end().into();
        Self {
            source,
            amount: 40,
            radius: 48,
            wind: 16,
            volume: 60,
            ripples: false,
            waves: false,
            shimmers: false,
        }
    }
}

impl Shaders {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        column().gap(16).show(ui, |ui| {
            card(ui, "Playground", "Edit the WGSL. The widgets under it stay live.", |ui| {
                self.playground(ui, &theme)
            });
            cards().show(ui, |ui| {
                card(ui, "Vertex function", "The subtree is the cloth of a flag.", |ui| {
                    self.flag(ui, &theme)
                });
                card(ui, "Pointer", "The lens follows it without running the view.", |ui| self.lens(ui));
                card(ui, "Time", "The window sleeps while the clock is off.", |ui| self.aurora(ui));
                card(ui, "Backdrop effect", "Hover to ease the glass flat.", fluted_glass);
            })
        });
    }

    fn playground(&mut self, ui: &mut Ui, theme: &Theme) {
        let mut effect = wgsl(&self.source);
        // A shader that is written from nothing need not declare it.
        if self.source.contains("amount") {
            effect = effect.uniform("amount", self.amount as f32 / 100.0);
        }
        let effect = effect.reach(16).reads_anywhere().reads_time(self.ripples).reads_pointer(true);
        let error = effect.error();
        row().wrap().gap(16).show(ui, |ui| {
            column().grow(3).basis(400).min_width(0).gap(8).show(ui, |ui| {
                text_area(&mut self.source)
                    .name("WGSL")
                    .right_to_left(false)
                    .font_family(MONOSPACE)
                    .font_size(12)
                    .height(220)
                    .show(ui);
                match &error {
                    Some(error) => label(error).color(theme.danger).font_size(13).show(ui),
                    None => label("No errors").muted().font_size(13).show(ui),
                }
            });
            column().grow(1).basis(250).min_width(0).gap(14).show(ui, |ui| {
                let preview = poster(TEAL).grow(1).when(error.is_none(), |poster| poster.effect(effect));
                preview.show(ui, |ui| {
                    title(ui, "Still water", "The ripples follow the pointer");
                    slider(&mut self.volume, 0..=100).name(tr("Volume")).show(ui)
                });
                setting(ui, "Amount", &mut self.amount, 0..=100, "%");
                switch(&mut self.ripples, "Run the clock").show(ui)
            })
        });
    }

    fn flag(&mut self, ui: &mut Ui, theme: &Theme) {
        let flag = wgsl(FLAG).uniform("wind", self.wind).mesh(48, 16).reach(28).reads_time(self.waves);
        well(theme).padding(24).show(ui, |ui| {
            poster(ROSE).min_height(124).effect(flag).show(ui, |ui| {
                title(ui, "Regatta", "Saturday, from the old harbour");
                switch(&mut self.waves, "Wave").show(ui)
            })
        });
        setting(ui, "Wind", &mut self.wind, 0..=24, " kn");
    }

    fn lens(&mut self, ui: &mut Ui) {
        let lens = wgsl(LENS).uniform("radius", self.radius).reach(32).reads_pointer(true);
        poster(INDIGO).grow(1).effect(lens).show(ui, |ui| {
            title(ui, "The small print", "Nothing here is a picture");
            let terms = "The lens samples the layer that these words were rastered into. Moving it paints \
                nothing again, and the text can change beneath it like any other.";
            label(terms).font_size(11).show(ui)
        });
        setting(ui, "Radius", &mut self.radius, 24..=72, " px");
    }

    fn aurora(&mut self, ui: &mut Ui) {
        let aurora = wgsl(AURORA).uniform("low", Color::hex(0x2dffb3)).uniform("high", VIOLET);
        let sky = column().grow(1).min_height(170).padding(20).radius(8).justify_content(Justify::End);
        sky.background(NIGHT)
            .color(Color::WHITE)
            .effect(aurora.reads_time(self.shimmers))
            .show(ui, |ui| title(ui, "Tromsø", "Clear skies until 02:00"));
        switch(&mut self.shimmers, "Shimmer").show(ui);
    }
}

fn fluted_glass(ui: &mut Ui) {
    let glass = wgsl(FLUTED).reach(14);
    let pane = column()
        .backdrop_filter([Filter::blur(1)])
        .backdrop_effect(glass.clone().uniform("depth", 12))
        .hover(|s| s.backdrop_effect(glass.uniform("depth", 0)))
        .transition(ms(300));
    row().relative().grow(1).min_height(170).center().gap(12).radius(8).background(NIGHT).show(ui, |ui| {
        for (color, symbol) in PALETTE.into_iter().zip([Icon::Sun, Icon::Sparkles, Icon::Box, Icon::Sun]) {
            app_icon(color).show(ui, |ui| icon(symbol).font_size(24).show(ui));
        }
        let placed = pane.absolute().left(percent(50)).right(16).top(16).bottom(16);
        placed.radius(10).border(1, Color::WHITE.with_alpha(0.3)).show(ui, |_| ())
    });
}

/// A coloured panel for a shader to work on.
fn poster(color: Color) -> Element {
    let panel = column().min_height(150).padding(20).gap(12).radius(8).justify_content(Justify::Center);
    panel.gradient(sheen(color)).color(Color::WHITE)
}

fn title(ui: &mut Ui, text: &str, detail: &str) {
    column().gap(2).show(ui, |ui| {
        label(text).font_size(22).font_weight(700).show(ui);
        label(detail).font_size(13).show(ui)
    });
}
