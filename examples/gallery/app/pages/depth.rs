use super::super::parts::{
    AMBER, INDIGO, NIGHT, PEACH, ROSE, TEAL, VIOLET, app_icon, card, cards, setting, sheen, well,
};
use super::super::prelude::*;

pub(super) struct Depth {
    tilt: i32,
    turn: i32,
    distance: i32,
    pub(super) trip: String,
    shared: bool,
    spin: i32,
    flipped: bool,
}

impl Default for Depth {
    fn default() -> Self {
        Self {
            tilt: 14,
            turn: -22,
            distance: 700,
            trip: "A weekend in Lisbon".into(),
            shared: true,
            spin: -34,
            flipped: false,
        }
    }
}

impl Depth {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        card(
            ui,
            "Perspective",
            "The card is live at any angle: click in the field, select and type.",
            |ui| self.tilted(ui, &theme),
        );
        cards().show(ui, |ui| {
            card(ui, "Shared depth", "Six boxes keep their depth, and turn as one.", |ui| {
                self.cube(ui, &theme)
            });
            card(ui, "Back faces", "Each side hides while it faces away.", |ui| self.flip(ui, &theme));
        });
    }

    fn tilted(&mut self, ui: &mut Ui, theme: &Theme) {
        row().wrap().gap(24).align_items(Align::Center).show(ui, |ui| {
            well(theme).basis(380).grow(2).height(178).center().clip().perspective(self.distance).show(
                ui,
                |ui| {
                    let panel = column()
                        .rotate_x(self.tilt)
                        .rotate_y(self.turn)
                        .width(272)
                        .padding(16)
                        .gap(12)
                        .radius(12);
                    panel
                        .background(theme.raised)
                        .border(1, theme.border)
                        .shadow(0, 10, 24, theme.shadow)
                        .show(ui, |ui| {
                            row().gap(10).align_items(Align::Center).show(ui, |ui| {
                                app_icon(INDIGO)
                                    .size(32, 32)
                                    .radius(9)
                                    .show(ui, |ui| icon(Icon::Sun).show(ui));
                                label("New trip").grow(1).font_size(15).font_weight(600).show(ui);
                                switch(&mut self.shared, "Share").show(ui)
                            });
                            text_input(&mut self.trip).hint(tr("Name of the trip")).show(ui)
                        })
                },
            );
            column().basis(260).grow(1).gap(14).show(ui, |ui| {
                setting(ui, "Tilt", &mut self.tilt, -70..=70, "°");
                setting(ui, "Turn", &mut self.turn, -70..=70, "°");
                setting(ui, "Distance", &mut self.distance, 250..=990, " px");
            })
        });
    }

    fn cube(&mut self, ui: &mut Ui, theme: &Theme) {
        const EDGE: i32 = 76;
        well(theme).height(148).center().perspective(500).show(ui, |ui| {
            column().relative().size(EDGE, EDGE).preserve_3d().rotate_x(-24).rotate_y(self.spin).show(
                ui,
                |ui| {
                    for (facing, symbol, color) in [
                        (Step::rotate_y(0), Icon::Cloud, INDIGO),
                        (Step::rotate_y(90), Icon::Music, ROSE),
                        (Step::rotate_y(180), Icon::Leaf, TEAL),
                        (Step::rotate_y(270), Icon::Moon, VIOLET),
                        (Step::rotate_x(90), Icon::Sun, AMBER),
                        (Step::rotate_x(-90), Icon::Star, NIGHT),
                    ] {
                        let face = app_icon(color).absolute().top(0).left(0).size(EDGE, EDGE).radius(0);
                        // Far faces are hidden, or their colours would show through the antialiased edges.
                        face.backface_hidden()
                            .transform([facing, Step::translate_z(EDGE / 2)])
                            .show(ui, |ui| icon(symbol).font_size(36).show(ui));
                    }
                },
            )
        });
        setting(ui, "Spin", &mut self.spin, -180..=180, "°");
    }

    fn flip(&mut self, ui: &mut Ui, theme: &Theme) {
        let side = || {
            let face =
                column().absolute().inset(0).backface_hidden().padding(14).radius(12).color(Color::WHITE);
            face.justify_content(Justify::SpaceBetween).shadow(0, 6, 14, theme.shadow)
        };
        well(theme).height(148).center().perspective(600).show(ui, |ui| {
            let ticket = column().relative().size(188, 112).preserve_3d();
            ticket.rotate_y(if self.flipped { 180 } else { 0 }).spring(ms(900), 0.25).show(ui, |ui| {
                side().gradient(Gradient::linear(125, [(0.0, INDIGO), (0.55, VIOLET), (1.0, ROSE)])).show(
                    ui,
                    |ui| {
                        row().justify_content(Justify::SpaceBetween).align_items(Align::Center).show(
                            ui,
                            |ui| {
                                label("Boarding pass").font_size(12).font_weight(500).show(ui);
                                icon(Icon::Nfc).show(ui)
                            },
                        );
                        label("OSL – LIS").font_size(22).font_weight(650).show(ui)
                    },
                );
                side().rotate_y(180).gradient(sheen(NIGHT)).show(ui, |ui| {
                    label("Boards at 09:15").font_size(12).font_weight(500).show(ui);
                    label("Seat 14A").font_size(22).font_weight(650).color(PEACH).show(ui)
                })
            })
        });
        switch(&mut self.flipped, "Show the back").height(24).show(ui);
    }
}
