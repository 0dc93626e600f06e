//! Everything that the picture depends on, and the panel that edits it.

use std::ops::RangeInclusive;

use tilepane::glam::{Quat, Vec3};
use tilepane::prelude::*;

use super::camera::{DISTANCES, Orbit, PITCHES, Projection};
use super::world::{CRATE, GLOBE, LAMP};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Settings {
    pub(crate) camera: Orbit,
    /// Degrees from -x towards +z.
    pub(crate) sun_bearing: f32,
    /// Degrees above the horizon.
    pub(crate) sun_height: f32,
    pub(crate) shadows: bool,
    pub(crate) lamp: bool,
    pub(crate) focus: Vec3,
    /// Percentages.
    pub(crate) blur: f32,
    pub(crate) bloom: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            camera: Orbit { yaw: 8.0, pitch: 20.0, distance: 12.0, projection: Projection::Perspective },
            sun_bearing: 35.0,
            sun_height: 42.0,
            shadows: true,
            lamp: true,
            focus: GLOBE,
            blur: 40.0,
            bloom: 50.0,
        }
    }
}

impl Settings {
    pub(super) fn towards_sun(&self) -> Vec3 {
        Quat::from_rotation_y(self.sun_bearing.to_radians())
            * Quat::from_rotation_z(-self.sun_height.to_radians())
            * Vec3::NEG_X
    }

    pub(super) fn panel(&mut self, ui: &mut Ui) {
        section(ui, "Camera", |ui| {
            let lenses =
                [(Projection::Perspective, "Perspective"), (Projection::Orthographic, "Orthographic")];
            segmented(&mut self.camera.projection, lenses).name("Projection").show(ui);
            setting(ui, "Turn", &mut self.camera.yaw, -180.0..=180.0, "°");
            setting(ui, "Tilt", &mut self.camera.pitch, PITCHES[0]..=PITCHES[1], "°");
            setting(ui, "Distance", &mut self.camera.distance, DISTANCES[0]..=DISTANCES[1], " m");
        });
        section(ui, "Sun", |ui| {
            setting(ui, "Bearing", &mut self.sun_bearing, -180.0..=180.0, "°");
            setting(ui, "Height", &mut self.sun_height, 15.0..=85.0, "°");
            switch(&mut self.shadows, "Shadows").show(ui);
        });
        section(ui, "Lens", |ui| {
            segmented(&mut self.focus, [(CRATE, "Crate"), (GLOBE, "Globe"), (LAMP, "Lamp")])
                .name("Focus")
                .show(ui);
            setting(ui, "Blur", &mut self.blur, 0.0..=100.0, "%");
            setting(ui, "Bloom", &mut self.bloom, 0.0..=100.0, "%");
        });
    }
}

#[track_caller]
fn section(ui: &mut Ui, title: &str, content: impl FnOnce(&mut Ui)) {
    column().gap(10).show(ui, |ui| {
        label(title).font_weight(600).show(ui);
        content(ui);
    });
}

#[track_caller]
fn setting(ui: &mut Ui, name: &str, value: &mut f32, range: RangeInclusive<f32>, unit: &str) {
    row().gap(10).align_items(Align::Center).show(ui, |ui| {
        label(name).muted().width(62).shrink(0).show(ui);
        slider(value, range).name(name).grow(1).basis(0).min_width(0).show(ui);
        label(format_args!("{value:.0}{unit}")).width(42).shrink(0).text_align(TextAlign::End).show(ui);
    });
}
