use std::ops::RangeInclusive;

use super::super::parts::{captioned, card, cards, setting};
use super::super::prelude::*;

pub(super) struct Controls {
    saves: u32,
    name: String,
    email: String,
    pub(super) plan: String,
    options: [bool; 4],
    volume: i32,
    balance: i32,
    bands: [i32; 6],
    levels: RangeInclusive<i32>,
    is_grid: bool,
    price: RangeInclusive<u32>,
    is_pinned: bool,
    days: u32,
    quality: u32,
    is_busy: bool,
    is_read: bool,
}

impl Default for Controls {
    fn default() -> Self {
        let options = [true, false, true, false];
        Self {
            saves: 0,
            name: String::new(),
            email: "you@example.com".into(),
            plan: "Managed by your team".into(),
            options,
            volume: 60,
            balance: 0,
            bands: [5, 8, 2, -3, 1, 6],
            levels: -6..=8,
            is_grid: false,
            price: 20..=70,
            is_pinned: true,
            days: 7,
            quality: 1080,
            is_busy: false,
            is_read: false,
        }
    }
}

impl Controls {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        cards().show(ui, |ui| {
            card(ui, "Buttons", "Hover and press restyle them without running the view.", |ui| {
                self.buttons(ui)
            });
            card(ui, "Text inputs", "With selection, the clipboard and undo.", |ui| self.inputs(ui));
            card(ui, "Checkboxes and switches", "Space toggles the one that has the focus.", |ui| {
                self.toggles(ui)
            });
            card(ui, "Sliders", "Drag them, or use the arrow keys.", |ui| {
                setting(ui, "Volume", &mut self.volume, 0..=100, "%");
                setting(ui, "Balance", &mut self.balance, -10..=10, "");
                column()
                    .disabled(true)
                    .color(ui.theme().disabled_text)
                    .show(ui, |ui| setting(ui, "Gain", &mut 3, 0..=12, " dB"));
                self.price(ui);
            });
            card(ui, "Vertical sliders", "They rise from the bottom.", |ui| {
                row().justify_content(Justify::SpaceAround).show(ui, |ui| {
                    for (gain, band) in self.bands.iter_mut().zip(["60", "150", "400", "1k", "2k", "8k"]) {
                        captioned(ui, band, |ui| _ = slider(gain, -12..=12).vertical().name(band).show(ui));
                    }
                    captioned(ui, "Limits", |ui| {
                        range_slider(&mut self.levels, -12..=12)
                            .vertical()
                            .align_self(Align::Center)
                            .name(tr("Limits"))
                            .show(ui);
                    });
                });
            });
            card(ui, "Choices", "One Tab stop each, with the arrow keys inside.", |ui| self.choices(ui));
            card(ui, "Progress and status", "The loops turn without running the view.", |ui| {
                self.progress(ui);
                separator().show(ui);
                self.status(ui);
            });
        });
    }

    fn buttons(&mut self, ui: &mut Ui) {
        row().wrap().gap(8).show(ui, |ui| {
            if button("Save").primary().show(ui).clicked() {
                self.saves += 1;
            }
            if button("Reset").show(ui).clicked() {
                self.saves = 0;
            }
            button("Later").quiet().show(ui);
            button("Publish").disabled(true).show(ui)
        });
        row().wrap().gap(8).show(ui, |ui| {
            button("New file").icon(Icon::Plus).show(ui);
            button("Share").icon(Icon::Share2).show(ui);
            button("").icon(Icon::Trash2).tooltip(tr("Delete")).show(ui);
            button("").icon(Icon::Ellipsis).quiet().tooltip(tr("More")).show(ui)
        });
        row().wrap().gap(8).show(ui, |ui| {
            self.is_pinned ^= button("Pin").icon(Icon::Pin).selected(self.is_pinned).show(ui).clicked();
            let onwards = if ui.is_right_to_left() { Icon::ArrowLeft } else { Icon::ArrowRight };
            button("Next").trailing_icon(onwards).show(ui);
            button("Erase").danger().show(ui);
            button("Leave").danger().quiet().show(ui)
        });
        match self.saves {
            0 => label("Not saved yet"),
            1 => label("Saved once"),
            saves => label(format_args!("Saved {saves} times")),
        }
        .muted()
        .show(ui);
    }

    fn price(&mut self, ui: &mut Ui) {
        row().gap(12).align_items(Align::Center).show(ui, |ui| {
            label("Price").width(72).shrink(0).show(ui);
            range_slider(&mut self.price, 0..=95).step(5).name(tr("Price")).grow(1).show(ui);
            let text = label(format_args!("{}–{}", self.price.start(), self.price.end()));
            text.muted().width(48).shrink(0).text_wrap(false).text_align(TextAlign::End).show(ui)
        });
    }

    fn choices(&mut self, ui: &mut Ui) {
        row().wrap().gap(8).show(ui, |ui| {
            segmented(&mut self.days, [(1, "Day"), (7, "Week"), (30, "Month"), (365, "Year")])
                .name(tr("Period"))
                .show(ui);
            segmented(&mut self.is_grid, [(false, "As a list"), (true, "As a grid")])
                .name(tr("View"))
                .show_custom(ui, |ui, is_grid| {
                    icon(if *is_grid { Icon::LayoutGrid } else { Icon::List }).show(ui)
                })
        });
        let qualities = [(480, "Save data"), (1080, "High definition"), (2160, "Best available")];
        radio_group(&mut self.quality, qualities)
            .disabled_options(|lines| *lines > 2000)
            .name(tr("Quality"))
            .show(ui);
    }

    fn progress(&mut self, ui: &mut Ui) {
        row().gap(12).show(ui, |ui| {
            switch(&mut self.is_busy, "Keep busy").grow(1).show(ui);
            if self.is_busy {
                spinner().show(ui);
            }
        });
        progress_bar(0.6).indeterminate(self.is_busy).name(tr("Upload")).show(ui);
    }

    fn status(&mut self, ui: &mut Ui) {
        row().wrap().gap(8).show(ui, |ui| {
            badge("Draft").show(ui);
            badge("New").accent().show(ui);
            badge("Passed").success().icon(Icon::Check).show(ui);
            badge("Slow").warning().show(ui);
            badge("Failed").danger().show(ui)
        });
        row().gap(8).show(ui, |ui| {
            self.is_read ^=
                link(if self.is_read { "Mark as unread" } else { "Mark as read" }).show(ui).clicked();
            if !self.is_read {
                badge(3).accent().solid().show(ui);
            }
        });
    }

    fn inputs(&mut self, ui: &mut Ui) {
        column().gap(8).show(ui, |ui| {
            text_input(&mut self.name).hint(tr("Your name")).show(ui);
            match self.name.trim() {
                "" => label("Hello, stranger"),
                name => label(format_args!("Hello, {name}")),
            }
            .muted()
            .show(ui);
            text_input(&mut self.email).name(tr("Email")).show(ui);
            text_input(&mut self.plan).name(tr("Plan")).disabled(true).show(ui)
        });
    }

    fn toggles(&mut self, ui: &mut Ui) {
        let [spelling, wrapping, sync, sounds] = &mut self.options;
        grid().columns([fr(1), fr(1)]).gap(14).padding_top(2).show(ui, |ui| {
            checkbox(spelling, "Check spelling").show(ui);
            switch(sync, "Sync").show(ui);
            checkbox(wrapping, "Wrap lines").show(ui);
            switch(sounds, "Sounds").show(ui);
            checkbox(&mut true, "Keep history").disabled(true).show(ui);
            switch(&mut false, "Previews").disabled(true).show(ui)
        });
    }
}
