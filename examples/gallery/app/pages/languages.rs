use super::super::parts::{PALETTE, card, cards, well};
use super::super::prelude::*;

const SCRIPTS: [(&str, bool, &str); 3] = [
    ("Arabic", true, "السَّلَامُ عَلَيْكُمْ، أهلاً بكم في المعرض"),
    ("Hebrew", true, "שָׁלוֹם, דג סקרן שט בים מאוכזב"),
    ("Korean", false, "다람쥐 헌 쳇바퀴에 타고파"),
];
/// Each with whether its paragraph runs from the right.
const MIXED: [(bool, &str); 4] = [
    (false, "The word שלום (peace) has 4 letters."),
    (false, "Order 42: كتاب جديد [2 copies], paid."),
    (true, "גרסה 2.5 של tilepane (בטא) יצאה היום!"),
    (true, "السعر 120 USD (خصم ١٥٪) حتى الغد."),
];
const EMOJI: [(&str, &str); 5] = [
    ("Joined", "👩‍💻 👨‍👩‍👧‍👦 🧑‍🚀 🏳️‍🌈 🐻‍❄️"),
    ("Flags", "🇯🇵 🇧🇷 🇰🇷 🇪🇬 🇨🇦"),
    ("Skin tones", "👋🏻 👋🏼 👋🏽 👋🏾 👋🏿"),
    ("Keycaps", "1️⃣ 2️⃣ 3️⃣ #️⃣ *️⃣"),
    // The same character, with and without the selector that asks for a picture.
    ("Emoji or text", "\u{2764}\u{fe0f} \u{2764}"),
];
const CITIES: [&str; 8] = ["القاهرة", "بيروت", "عمّان", "الرباط", "تونس", "مسقط", "الدوحة", "بغداد"];

pub(super) struct Languages {
    right_to_left: bool,
    name: String,
    remember: bool,
    alerts: bool,
    volume: i32,
}

impl Default for Languages {
    fn default() -> Self {
        Self {
            right_to_left: true, name: "ليلى حداد".into(), remember: true, alerts: true, volume: 30
        }
    }
}

impl Languages {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        cards().show(ui, |ui| {
            card(ui, "Scripts", "Letters join, and marks sit on their letters.", scripts);
            card(ui, "Mixed directions", "Numbers and brackets stay in their places.", |ui| {
                well(&theme).grow(1).gap(6).justify_content(Justify::SpaceAround).show(ui, |ui| {
                    for (right_to_left, sample) in MIXED {
                        label(sample).selectable().right_to_left(right_to_left).font_size(15).show(ui);
                    }
                });
            });
            card(ui, "A mirrored form", "One style turns rows and widgets around.", |ui| {
                switch(&mut self.right_to_left, "Right to left").show(ui);
                well(&theme).right_to_left(self.right_to_left).gap(12).show(ui, |ui| self.form(ui, &theme));
            });
            card(ui, "Emoji", "A sequence is one picture, and one step for the caret.", |ui| {
                emoji(ui, &theme)
            });
        });
    }

    fn form(&mut self, ui: &mut Ui, theme: &Theme) {
        row().gap(8).align_items(Align::Center).show(ui, |ui| {
            icon(Icon::CircleUser).font_size(20).color(theme.accent).show(ui);
            label("الحساب").font_weight(600).show(ui);
            text_input(&mut self.name).hint(tr("الاسم")).grow(1).margin_start(4).show(ui)
        });
        row().gap(20).show(ui, |ui| {
            checkbox(&mut self.remember, "تذكرني").show(ui);
            switch(&mut self.alerts, "الإشعارات").show(ui)
        });
        row().gap(12).align_items(Align::Center).show(ui, |ui| {
            label("الصوت").show(ui);
            slider(&mut self.volume, 0..=100).name(tr("الصوت")).grow(1).show(ui)
        });
        let cities = scroll().name(tr("المدن")).height(84).radius(theme.radius.control);
        cities.background(theme.surface).border(1, theme.border).padding_y(4).show(ui, |ui| {
            for (city, color) in CITIES.into_iter().zip(PALETTE.into_iter().cycle()) {
                row().padding_start(10).padding_end(16).padding_y(3).gap(8).show(ui, |ui| {
                    icon(Icon::MapPin).color(color).show(ui);
                    label(city).show(ui)
                });
            }
        });
        row().gap(8).justify_content(Justify::End).show(ui, |ui| {
            button("إلغاء").show(ui);
            button("حفظ").icon(Icon::Check).primary().show(ui)
        });
    }
}

fn scripts(ui: &mut Ui) {
    for (name, right_to_left, sample) in SCRIPTS {
        row().gap(12).align_items(Align::Baseline).show(ui, |ui| {
            label(name).muted().font_size(12).width(64).shrink(0).show(ui);
            label(sample)
                .selectable()
                .right_to_left(right_to_left)
                .font_size(18)
                .line_height(1.7)
                .grow(1)
                .show(ui)
        });
    }
}

fn emoji(ui: &mut Ui, theme: &Theme) {
    for (name, sample) in EMOJI {
        row().gap(12).align_items(Align::Center).show(ui, |ui| {
            label(name).muted().font_size(12).width(84).shrink(0).show(ui);
            label(sample).selectable().font_size(26).show(ui)
        });
    }
    well(theme)
        .margin_top(Length::Auto)
        .show(ui, |ui| label("Shipped on time 🚀 and the tests pass ✅").selectable().show(ui));
}
