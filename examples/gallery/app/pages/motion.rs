use super::super::parts::{
    AMBER, INDIGO, ROSE, TEAL, VIOLET, app_icon, captioned, card, cards, setting, sheen, well,
};
use super::super::prelude::*;

pub(super) struct Motion {
    raced: bool,
    sprung: bool,
    bounce: i32,
    looping: bool,
    notified: bool,
}

impl Default for Motion {
    fn default() -> Self {
        // The loops start off, so that the page is idle until it is asked.
        Self { raced: false, sprung: false, bounce: 50, looping: false, notified: true }
    }
}

impl Motion {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        cards().show(ui, |ui| {
            card(ui, "Easing", "The same distance in the same time, four ways.", |ui| {
                self.easings(ui, &theme)
            });
            card(ui, "Spring", "Interrupt it, and it keeps its speed.", |ui| self.spring(ui, &theme));
            card(ui, "Keyframes", "They loop without running the view.", |ui| self.keyframes(ui, &theme));
            card(ui, "Reduced motion", "Transitions end at once, and loops hold still.", |ui| {
                self.notice(ui, &theme)
            });
        });
    }

    fn easings(&mut self, ui: &mut Ui, theme: &Theme) {
        stage(theme).justify_content(Justify::SpaceAround).show(ui, |ui| {
            for (name, easing, color) in [
                ("Linear", Easing::Linear, INDIGO),
                ("In", Easing::In, TEAL),
                ("Out", Easing::Out, AMBER),
                ("In and out", Easing::InOut, ROSE),
            ] {
                row().gap(8).align_items(Align::Center).show(ui, |ui| {
                    label(name).muted().font_size(12).width(64).show(ui);
                    column()
                        .right_to_left(false)
                        .grow(1)
                        .padding(3)
                        .padding_right(21)
                        .radius(12)
                        .background(theme.hover_tint)
                        .show(ui, |ui| {
                            carrier(self.raced).transition(ms(900)).easing(easing).show(ui, |ui| {
                                column().size(18, 18).radius(9).gradient(sheen(color)).show(ui, |_| ())
                            })
                        })
                });
            }
        });
        row().show(ui, |ui| self.raced ^= button("Race").show(ui).clicked());
    }

    fn spring(&mut self, ui: &mut Ui, theme: &Theme) {
        // The margins leave room to overshoot.
        stage(theme).justify_content(Justify::Center).show(ui, |ui| {
            column().right_to_left(false).relative().margin_x(44).padding_right(52).show(ui, |ui| {
                let berth = || column().absolute().top(0).size(52, 52).radius(14).border(2, theme.track);
                berth().left(0).show(ui, |_| ());
                berth().right(0).show(ui, |_| ());
                carrier(self.sprung).spring(ms(1100), f64::from(self.bounce) / 100.0).show(ui, |ui| {
                    app_icon(VIOLET)
                        .shadow(0, 6, 14, VIOLET.with_alpha(0.4))
                        .show(ui, |ui| icon(Icon::Zap).font_size(24).show(ui))
                })
            })
        });
        row().gap(20).align_items(Align::Center).show(ui, |ui| {
            self.sprung ^= button("Send").show(ui).clicked();
            column().grow(1).min_width(0).show(ui, |ui| setting(ui, "Bounce", &mut self.bounce, 0..=80, "%"))
        });
    }

    fn keyframes(&mut self, ui: &mut Ui, theme: &Theme) {
        let hop = app_icon(AMBER).keyframe(0.5, |s| s.translate(0, -18)).easing(Easing::InOut);
        let turn = app_icon(INDIGO).radius(26).keyframe(1, |s| s.rotate(360));
        let pulse = app_icon(ROSE).keyframe(0.5, |s| s.opacity(0.25)).easing(Easing::InOut);
        let hues = app_icon(TEAL).keyframe(1, |s| s.filter([Filter::hue_rotate(360)]));
        stage(theme).justify_content(Justify::Center).show(ui, |ui| {
            row().justify_content(Justify::SpaceAround).show(ui, |ui| {
                for (name, tile, symbol, period) in [
                    ("Translate", hop, Icon::Bell, 900),
                    ("Rotate", turn, Icon::LoaderCircle, 1200),
                    ("Opacity", pulse, Icon::Heart, 1800),
                    ("Filter", hues, Icon::Sparkles, 3600),
                ] {
                    captioned(ui, name, |ui| {
                        let tile = tile.align_self(Align::Center).margin_bottom(4);
                        tile.when(self.looping, |tile| tile.looping(ms(period)))
                            .show(ui, |ui| icon(symbol).font_size(24).show(ui));
                    });
                }
            })
        });
        row()
            .height(32)
            .align_items(Align::Center)
            .show(ui, |ui| checkbox(&mut self.looping, "Play the loops").show(ui));
    }

    fn notice(&mut self, ui: &mut Ui, theme: &Theme) {
        stage(theme).center().show(ui, |ui| {
            let toast = row().padding(12).padding_end(24).gap(12).align_items(Align::Center).radius(12);
            toast
                .background(theme.raised)
                .shadow(0, 6, 18, theme.shadow)
                .when(!self.notified, |toast| toast.opacity(0).translate(0, 40).scale(0.9))
                .spring(ms(700), 0.3)
                .show(ui, |ui| {
                    app_icon(TEAL).size(36, 36).radius(18).show(ui, |ui| icon(Icon::Check).show(ui));
                    column().show(ui, |ui| {
                        label("Changes saved").font_weight(600).show(ui);
                        label("Synced to three devices").muted().font_size(12).show(ui)
                    })
                })
        });
        row().justify_content(Justify::SpaceBetween).align_items(Align::Center).show(ui, |ui| {
            let mut is_reduced = ui.reduced_motion();
            if checkbox(&mut is_reduced, "Reduce motion").show(ui).changed() {
                ui.set_reduced_motion(is_reduced);
            }
            self.notified ^= button(if self.notified { "Dismiss" } else { "Notify" }).show(ui).clicked();
        });
    }
}

fn stage(theme: &Theme) -> Element {
    well(theme).height(136).clip()
}

/// Moves by its own width, so that what it carries crosses a track of any length.
fn carrier(across: bool) -> Element {
    column().transform([Step::translate(percent(if across { 100 } else { 0 }), 0)])
}
