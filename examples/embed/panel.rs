//! The UI, which knows nothing of its host.

use tilepane::prelude::*;

pub(crate) struct Controls {
    pub(crate) name: String,
    pub(crate) moving: bool,
    pub(crate) speed: f32,
    pub(crate) hue: f32,
}

impl Default for Controls {
    fn default() -> Self {
        Self { name: "Ripples".into(), moving: true, speed: 1.0, hue: 0.6 }
    }
}

pub(crate) fn view(controls: &mut Controls, ui: &mut Ui) {
    let theme = ui.theme();
    let panel = column().name("Panel").width(260).margin(20).padding(16).gap(12).radius(12);
    let glass = panel.background(theme.surface.with_alpha(0.88)).border(1, theme.border);
    glass.shadow(0, 8, 24, theme.shadow).show(ui, |ui| {
        heading(&controls.name).show(ui);
        text_input(&mut controls.name).name("Name").show(ui);
        switch(&mut controls.moving, "Moving").tooltip("While it is off, the host sleeps").show(ui);
        label("Speed").show(ui);
        slider(&mut controls.speed, 0.1..=4.0).name("Speed").show(ui);
        let hues = [(0.6, "Ocean"), (0.05, "Ember"), (0.35, "Moss")];
        select(&mut controls.hue, hues).name("Colours").show(ui);
        label("Drag the scene to move it, and scroll to zoom.").color(theme.muted_text).show(ui)
    });
}
