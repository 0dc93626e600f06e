//! The view: a viewport, the billboards over it, and the panel beside it.

pub(crate) mod camera;
mod passes;
mod renderer;
mod settings;
mod world;

use tilepane::glam::Vec3;
use tilepane::prelude::*;

use camera::Orbit;
use renderer::Renderer;
use settings::Settings;
use world::{CRATE, GLOBE, LAMP};

#[derive(Default)]
pub(crate) struct Scene3d {
    pub(crate) settings: Settings,
}

impl Scene3d {
    pub(crate) fn view(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        row().grow(1).min_height(0).show(ui, |ui| {
            self.stage(ui);
            scroll().width(288).shrink(0).padding(20).gap(24).show(ui, |ui| {
                self.settings.panel(ui);
                label("Drag or use the arrow keys to orbit, and scroll to come closer.")
                    .muted()
                    .font_size(theme.font.caption)
                    .show(ui);
            });
        });
    }

    fn stage(&mut self, ui: &mut Ui) {
        let (theme, settings) = (ui.theme(), &mut self.settings);
        let stage = column()
            .relative()
            .grow(1)
            .min_width(0)
            .margin(12)
            .margin_right(0)
            .radius(12)
            .background(theme.sunken)
            .clip();
        let stage =
            stage.role(Role::Group).name("Orbit").focusable().draggable().tracks_wheel().cursor(Cursor::Grab);
        stage.keyboard_focused(|style| theme.focus_ring(style)).show(ui, |ui| {
            settings.camera.steer(ui);
            viewport(*settings).name("A globe, a crate, a ring and a lamp").absolute().inset(0).show(
                ui,
                Renderer::new,
                |renderer, frame| renderer.draw(settings, frame),
            );
            // The picture and the billboards come from the same camera in the same run, so they never part.
            let camera = settings.camera;
            for (name, point) in [("Crate", CRATE + Vec3::Y * 0.65), ("Globe", GLOBE + Vec3::Y)] {
                billboard(ui, name, &camera, point, |ui| {
                    label(format_args!("{name}, {:.1} m away", camera.depth_of(point))).show(ui);
                });
            }
            billboard(ui, "Lamp", &camera, LAMP + Vec3::Y * 0.35, |ui| {
                switch(&mut settings.lamp, "Lit").show(ui);
            });
        });
    }
}

/// Widgets on a pin that stands at a point of the scene, which fills the enclosing box.
fn billboard(ui: &mut Ui, name: &str, camera: &Orbit, point: Vec3, content: impl FnOnce(&mut Ui)) {
    const WIDTH: f32 = 200.0;
    const PIN: f32 = 6.0;
    let (theme, size) = (ui.theme(), ui.size());
    let Some(at) = camera.project(point, size) else { return };
    // With a layer of its own, it moves without being rastered again.
    let post = column().key(name).absolute().own_layer().width(WIDTH).align_items(Align::Center);
    post.left(at.x - WIDTH / 2.0).bottom(size.y - at.y - PIN / 2.0).show(ui, |ui| {
        let sign = row().padding_x(10).padding_y(5).radius(8).font_size(13).background(theme.raised);
        sign.shadow(0, 2, 8, theme.shadow).show(ui, content);
        column().size(2, 22).background(theme.raised).show(ui, |_| ());
        let pin = column().name(format_args!("{name} pin")).size(PIN, PIN).radius(PIN);
        pin.background(theme.raised).show(ui, |_| ());
    });
}
