//! A camera that circles the middle of the scene.

use tilepane::glam::camera::rh::proj::directx;
use tilepane::glam::{Mat4, Vec3};
use tilepane::prelude::*;

const TARGET: Vec3 = Vec3::Y;
const FIELD_OF_VIEW: f32 = 36f32.to_radians();
const DEPTHS: [f32; 2] = [0.5, 120.0];
pub(super) const PITCHES: [f32; 2] = [2.0, 90.0];
pub(super) const DISTANCES: [f32; 2] = [6.0, 24.0];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Projection {
    Perspective,
    Orthographic,
}

/// Angles are in degrees. With both at zero the camera looks along -z.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Orbit {
    pub(crate) yaw: f32,
    pub(crate) pitch: f32,
    pub(crate) distance: f32,
    pub(crate) projection: Projection,
}

impl Orbit {
    /// From the camera's own space to the world.
    pub(super) fn pose(&self) -> Mat4 {
        Mat4::from_translation(TARGET)
            * Mat4::from_rotation_y(self.yaw.to_radians())
            * Mat4::from_rotation_x(-self.pitch.to_radians())
            * Mat4::from_translation(Vec3::Z * self.distance)
    }

    pub(super) fn world_to_clip(&self, aspect_ratio: f32) -> Mat4 {
        let [near, far] = DEPTHS;
        let lens = match self.projection {
            Projection::Perspective => directx::perspective(FIELD_OF_VIEW, aspect_ratio, near, far),
            Projection::Orthographic => {
                // The target keeps its size when the projection changes.
                let half = vec2(aspect_ratio, 1.0) * self.distance * (FIELD_OF_VIEW / 2.0).tan();
                directx::orthographic(-half.x, half.x, -half.y, half.y, -far, far)
            }
        };
        lens * self.pose().inverse()
    }

    /// Where a point is in a picture of this size, if it is in it.
    pub(super) fn project(&self, point: Vec3, size: Vec2) -> Option<Vec2> {
        let clip = self.world_to_clip(size.x / size.y) * point.extend(1.0);
        let at = vec2(clip.x, -clip.y) / clip.w;
        (clip.w > 0.0 && at.abs().cmple(Vec2::ONE).all()).then(|| (at + 1.0) / 2.0 * size)
    }

    /// How far in front of the camera a point is.
    pub(super) fn depth_of(&self, point: Vec3) -> f32 {
        -self.pose().inverse().transform_point3(point).z
    }

    /// Follows the drags, wheel turns and arrow keys that reach the enclosing box.
    pub(super) fn steer(&mut self, ui: &mut Ui) {
        let response = ui.response();
        let mut turn = response.drag_delta() * 0.35;
        let arrows =
            [(Key::Left, Vec2::X), (Key::Right, -Vec2::X), (Key::Up, Vec2::Y), (Key::Down, -Vec2::Y)];
        for (key, direction) in arrows {
            if ui.key_pressed(key) {
                turn += direction * 5.0;
            }
        }
        if turn != Vec2::ZERO {
            self.yaw = (self.yaw - turn.x + 180.0).rem_euclid(360.0) - 180.0;
            self.pitch = (self.pitch + turn.y).clamp(PITCHES[0], PITCHES[1]);
        }
        self.distance =
            (self.distance * (response.wheel().y / 800.0).exp2()).clamp(DISTANCES[0], DISTANCES[1]);
    }
}
