use super::super::parts::{
    AMBER, INDIGO, PALETTE, ROSE, TEAL, VIOLET, app_icon, captioned, card, cards, setting, swatch, well,
};
use super::super::prelude::*;

pub(super) struct Layers {
    opacity: i32,
    angle: i32,
    presses: u32,
    moved: bool,
    tags: Vec<usize>,
    next_tag: usize,
}

impl Default for Layers {
    fn default() -> Self {
        Self { opacity: 60, angle: -8, presses: 0, moved: false, tags: vec![0, 1, 2], next_tag: 3 }
    }
}

impl Layers {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        cards().show(ui, |ui| {
            card(ui, "Group opacity", "The shapes fade as one, and none shows through.", |ui| {
                self.opacity(ui, &theme)
            });
            card(ui, "Transforms", "A turned widget is still live.", |ui| self.transform(ui, &theme));
            card(ui, "Transitions", "Their frames skip the view, layout, paint and raster.", |ui| {
                self.transitions(ui, &theme)
            });
            card(ui, "Hover layer", "The highlight is a copy on top. No tile below is rastered.", |ui| {
                highlights(ui, &theme)
            });
            card(ui, "Sticky headers", "Each stays in view until the next pushes it out.", |ui| {
                agenda(ui, &theme)
            });
            card(ui, "More reasons for a layer", "Press F12, and the inspector lists them all.", |ui| {
                promoted(ui, &theme)
            });
        });
    }

    fn opacity(&mut self, ui: &mut Ui, theme: &Theme) {
        well(theme).height(112).center().show(ui, |ui| {
            row().opacity(f64::from(self.opacity) / 100.0).show(ui, |ui| {
                for color in [INDIGO, TEAL, AMBER] {
                    column().size(72, 72).margin_x(-10).radius(36).background(color).show(ui, |_| ());
                }
            })
        });
        setting(ui, "Opacity", &mut self.opacity, 0..=100, "%");
    }

    fn transform(&mut self, ui: &mut Ui, theme: &Theme) {
        well(theme).height(112).center().clip().show(ui, |ui| {
            let panel = row().rotate(self.angle).padding(14).gap(14).align_items(Align::Center).radius(10);
            panel.background(theme.raised).shadow(0, 4, 14, theme.shadow).show(ui, |ui| {
                if button("Press me").primary().show(ui).clicked() {
                    self.presses += 1;
                }
                label(self.presses).width(28).font_size(18).font_weight(600).show(ui)
            })
        });
        setting(ui, "Angle", &mut self.angle, -180..=180, "°");
    }

    fn transitions(&mut self, ui: &mut Ui, theme: &Theme) {
        well(theme).gap(12).clip().show(ui, |ui| {
            let slide = if self.moved { 180 } else { 0 } * if ui.is_right_to_left() { -1 } else { 1 };
            swatch("I slide", INDIGO)
                .width(96)
                .translate(slide, 0)
                .opacity(if self.moved { 0.6 } else { 1.0 })
                .transition(ms(450))
                .show(ui);
            row().wrap().gap(8).min_height(30).show(ui, |ui| {
                for &tag in &self.tags {
                    let chip = swatch(tag + 1, PALETTE[(tag + 1) % PALETTE.len()])
                        .key(tag)
                        .width(44)
                        .transition(ms(250));
                    chip.when(tag >= 3, |chip| chip.enter(|s| s.opacity(0).scale(0.5)))
                        .exit(|s| s.opacity(0).translate(0, 16))
                        .show(ui);
                }
            })
        });
        row().gap(8).show(ui, |ui| {
            self.moved ^= button("Slide").show(ui).clicked();
            if button("Add").show(ui).clicked() {
                self.tags.push(self.next_tag);
                self.next_tag += 1;
            }
            if button("Remove").disabled(self.tags.is_empty()).show(ui).clicked() {
                self.tags.pop();
            }
        });
    }
}

fn agenda(ui: &mut Ui, theme: &Theme) {
    scroll().name(tr("Agenda")).height(148).radius(8).border(1, theme.border).show(ui, |ui| {
        for day in ["Monday", "Tuesday", "Wednesday", "Thursday"] {
            column().show(ui, |ui| {
                let header = label(day).sticky().top(0).background(theme.sunken);
                header.padding_x(12).padding_y(5).font_size(12).font_weight(600).show(ui);
                for (time, event) in [("09:30", "Stand-up"), ("11:00", "Design review"), ("15:00", "Pairing")]
                {
                    row().padding_x(12).padding_y(5).show(ui, |ui| {
                        label(time).muted().width(56).show(ui);
                        label(event).show(ui)
                    });
                }
            });
        }
    });
}

fn promoted(ui: &mut Ui, theme: &Theme) {
    well(theme).grow(1).justify_content(Justify::Center).show(ui, |ui| {
        row().justify_content(Justify::SpaceAround).show(ui, |ui| {
            for (reason, tile, symbol) in [
                ("Asked for", app_icon(INDIGO).own_layer(), Icon::Layers),
                ("3D", app_icon(TEAL).transform([Step::perspective(160), Step::rotate_y(35)]), Icon::Box),
                ("Filter", app_icon(ROSE).blur(1.5), Icon::Sparkles),
                (
                    "Mask",
                    app_icon(VIOLET)
                        .mask(Gradient::linear(180, [(0.4, VIOLET), (1.0, VIOLET.with_alpha(0))])),
                    Icon::Moon,
                ),
            ] {
                captioned(ui, reason, |ui| {
                    tile.align_self(Align::Center)
                        .margin_bottom(4)
                        .show(ui, |ui| icon(symbol).font_size(24).decorative().show(ui));
                });
            }
        })
    });
}

fn highlights(ui: &mut Ui, theme: &Theme) {
    grid().name(tr("Activity")).grow(1).min_height(120).columns([fr(1); 14]).rows([fr(1); 6]).gap(4).show(
        ui,
        |ui| {
            for cell in 0..84 {
                let level =
                    (f64::from(cell) * 1.7).sin().mul_add(0.5, (f64::from(cell) * 0.23).cos() * 0.5).abs();
                let square = column().radius(4).background(theme.sunken.mix(TEAL, 0.1 + 0.9 * level));
                square
                    .highlight(|s| {
                        s.background(AMBER).border(2, theme.surface).shadow(0, 2, 6, theme.shadow).scale(1.5)
                    })
                    .show(ui, |_| ());
            }
        },
    );
}
