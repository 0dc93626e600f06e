use super::super::parts::{card, cards, setting};
use super::super::prelude::*;

pub(super) struct Themes {
    accent: Color,
    roundness: i32,
    compact: bool,
    dark: bool,
    name: String,
    is_shared: bool,
}

impl Default for Themes {
    fn default() -> Self {
        Self {
            accent: Color::hex(0xe8590c),
            roundness: 16,
            compact: false,
            dark: true,
            name: "Harbour".into(),
            is_shared: true,
        }
    }
}

impl Themes {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        cards().show(ui, |ui| {
            card(ui, "Colours", "Each is shown with its contrast. WCAG AA asks for 4.5.", colors);
            card(ui, "Type and space", "Widgets take their measures from these.", measures);
            card(ui, "Tokens", "Start from one colour, and change any field.", |ui| {
                color_picker(&mut self.accent).name(tr("Accent")).show(ui);
                setting(ui, "Corners", &mut self.roundness, 0..=16, " px");
                switch(&mut self.compact, "Compact").show(ui);
                switch(&mut self.dark, "Start from the dark theme").show(ui);
            });
            card(ui, "A theme for a subtree", "Everything in the box follows it.", |ui| self.preview(ui));
        });
    }

    fn preview(&mut self, ui: &mut Ui) {
        let theme = if self.dark { Theme::dark() } else { Theme::light() }.with_accent(self.accent);
        let mut theme = if self.compact { theme.compact() } else { theme };
        theme.radius.control = self.roundness as f32;
        themed(theme).grow(1).padding(14).gap(10).radius(8).show(ui, |ui| {
            text_input(&mut self.name).name(tr("Project")).show(ui);
            checkbox(&mut self.is_shared, "Share with the team").show(ui);
            row().gap(8).show(ui, |ui| {
                button("Create").primary().show(ui);
                button("Cancel").show(ui)
            })
        });
    }
}

fn colors(ui: &mut Ui) {
    let t = ui.theme();
    let tokens = [
        ("text", t.text),
        ("muted_text", t.muted_text),
        ("accent", t.accent),
        ("danger", t.danger),
        ("success", t.success),
        ("warning", t.warning),
    ];
    for (name, color) in tokens {
        row().gap(10).margin_y(-3).align_items(Align::Center).color(color).show(ui, |ui| {
            column().size(18, 18).radius(t.radius.small).background(color).show(ui, |_| ());
            label(name).monospace().font_size(t.font.caption).grow(1).show(ui);
            label(format_args!("{:.1}", color.contrast(t.surface))).show(ui)
        });
    }
}

fn measures(ui: &mut Ui) {
    let t = ui.theme();
    row().gap(t.space.large).align_items(Align::Baseline).wrap().show(ui, |ui| {
        label("Heading").font_size(t.font.heading).font_weight(600).show(ui);
        label("Title").font_size(t.font.title).font_weight(600).show(ui);
        label("Body").font_size(t.font.body).show(ui);
        label("Caption").font_size(t.font.caption).muted().show(ui)
    });
    let steps = [
        ("tiny", t.space.tiny),
        ("small", t.space.small),
        ("medium", t.space.medium),
        ("large", t.space.large),
        ("huge", t.space.huge),
    ];
    for (name, length) in steps {
        row().margin_y(-5).align_items(Align::Center).show(ui, |ui| {
            label(name).monospace().font_size(t.font.caption).width(72).show(ui);
            column().size(length, 12).radius(2).background(t.accent).show(ui, |_| ())
        });
    }
}
