use tilepane::prelude::*;

use super::super::parts::{card, cards, setting};

pub(super) struct Controls {
    saves: u32,
    name: String,
    email: String,
    plan: String,
    options: [bool; 4],
    volume: i32,
    balance: i32,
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
            button("").icon(Icon::Trash2).tooltip("Delete").show(ui);
            button("").icon(Icon::Ellipsis).quiet().tooltip("More").show(ui)
        });
        match self.saves {
            0 => label("Not saved yet"),
            1 => label("Saved once"),
            saves => label(format_args!("Saved {saves} times")),
        }
        .muted()
        .show(ui);
    }

    fn inputs(&mut self, ui: &mut Ui) {
        column().gap(8).show(ui, |ui| {
            text_input(&mut self.name).hint("Your name").show(ui);
            match self.name.trim() {
                "" => label("Hello, stranger"),
                name => label(format_args!("Hello, {name}")),
            }
            .muted()
            .show(ui);
            text_input(&mut self.email).name("Email").show(ui);
            text_input(&mut self.plan).name("Plan").disabled(true).show(ui)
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
