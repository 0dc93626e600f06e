//! What stands in the scene, as triangles, and the map on its globe. Lengths are metres, and y is up.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use tilepane::glam::{Affine3A, Quat, UVec2, Vec3, vec3};
use tilepane::prelude::*;

pub(super) const GLOBE: Vec3 = vec3(0.0, 1.5, 0.0);
pub(super) const CRATE: Vec3 = vec3(-2.3, 0.65, 2.2);
pub(super) const LAMP: Vec3 = vec3(1.9, 0.35, 2.6);
pub(super) const MAP_SIZE: UVec2 = UVec2::new(512, 256);

/// `scene.wgsl` has the same numbers.
#[derive(Clone, Copy)]
enum Material {
    Plain,
    Mapped,
    Glowing,
    Floor,
    Framed,
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct Vertex {
    position: Vec3,
    normal: Vec3,
    uv: Vec2,
    color: Vec3,
    material: u32,
}

/// Gives the position and the normal at a point of the unit square.
type Surface = fn(Vec2) -> (Vec3, Vec3);

fn square(uv: Vec2) -> (Vec3, Vec3) {
    (vec3(uv.x * 2.0 - 1.0, 1.0, uv.y * 2.0 - 1.0), Vec3::Y)
}

fn sphere(uv: Vec2) -> (Vec3, Vec3) {
    let normal = Quat::from_rotation_y(uv.x * TAU) * vec3(0.0, (uv.y * PI).cos(), -(uv.y * PI).sin());
    (normal, normal)
}

fn torus(uv: Vec2) -> (Vec3, Vec3) {
    let around = Quat::from_rotation_z(uv.x * TAU);
    let normal = around * vec3((uv.y * TAU).cos(), 0.0, (uv.y * TAU).sin());
    (around * Vec3::X + normal * 0.3, normal)
}

#[derive(Default)]
struct Mesh(Vec<Vertex>);

impl Mesh {
    fn add(&mut self, surface: Surface, steps: u32, pose: Affine3A, (material, color): (Material, Vec3)) {
        let corners = [Vec2::ZERO, Vec2::Y, Vec2::X, Vec2::X, Vec2::Y, Vec2::ONE];
        for cell in (0..steps * steps).map(|index| UVec2::new(index % steps, index / steps).as_vec2()) {
            self.0.extend(corners.map(|corner| {
                let uv = (cell + corner) / steps as f32;
                let (position, normal) = surface(uv);
                let (position, normal) = (pose.transform_point3(position), pose.transform_vector3(normal));
                Vertex { position, normal: normal.normalize(), uv, color, material: material as u32 }
            }));
        }
    }

    fn add_box(&mut self, pose: Affine3A, finish: (Material, Vec3)) {
        let around = (0..4).map(|turn| Affine3A::from_rotation_x(turn as f32 * FRAC_PI_2));
        for face in around.chain([FRAC_PI_2, -FRAC_PI_2].map(Affine3A::from_rotation_z)) {
            self.add(square, 1, pose * face, finish);
        }
    }
}

pub(super) fn triangles() -> Vec<Vertex> {
    let pose = |half_size: Vec3, turn: f32, at: Vec3| {
        Affine3A::from_scale_rotation_translation(half_size, Quat::from_rotation_y(turn), at)
    };
    let mut mesh = Mesh::default();
    mesh.add(
        square,
        1,
        pose(vec3(40.0, 1.0, 40.0), 0.0, -Vec3::Y),
        (Material::Floor, vec3(0.07, 0.09, 0.17)),
    );
    mesh.add(sphere, 40, pose(Vec3::ONE, 0.0, GLOBE), (Material::Mapped, Vec3::ONE));
    mesh.add(sphere, 20, pose(Vec3::splat(LAMP.y), 0.0, LAMP), (Material::Glowing, vec3(1.0, 0.48, 0.14)));
    mesh.add(
        torus,
        36,
        pose(Vec3::splat(0.8), -0.5, vec3(2.6, 1.04, -2.6)),
        (Material::Plain, vec3(0.9, 0.1, 0.2)),
    );
    mesh.add_box(pose(Vec3::splat(CRATE.y), 0.6, CRATE), (Material::Framed, vec3(0.8, 0.42, 0.15)));
    for index in -3..=3 {
        let turn = index as f32 * 0.42;
        let foot = Quat::from_rotation_y(turn) * vec3(0.0, 0.0, -7.5);
        mesh.add_box(
            pose(vec3(0.22, 1.0, 0.22), turn, foot + Vec3::Y),
            (Material::Plain, vec3(0.35, 0.38, 0.55)),
        );
        let beacon = pose(Vec3::splat(0.14), 0.0, foot + Vec3::Y * 2.14);
        mesh.add(sphere, 10, beacon, (Material::Glowing, vec3(0.15, 0.55, 1.0)));
    }
    mesh.0
}

/// Rows of sRGB pixels: seas, land and ice, under lines of latitude and longitude.
pub(super) fn map() -> Vec<u8> {
    let texel = |at: UVec2| {
        let (point, _) = sphere((at.as_vec2() + 0.5) / MAP_SIZE.as_vec2());
        let wave = |octave: i32| {
            let p = Quat::from_rotation_x(octave as f32) * point * 2.6 * 1.9f32.powi(octave);
            (p.x + 1.3 * p.y.sin()).sin() * (p.z + 1.1 * p.x.cos() + 0.7).cos() * 0.55f32.powi(octave)
        };
        let height = (0..5).map(wave).sum::<f32>() - 0.1;
        let share = |value: f32| value.clamp(0.0, 1.0);
        let sea = Color::hex(0x3fa9e0).mix(Color::hex(0x1650b8), share(-height * 3.0));
        let land = Color::hex(0xe0d59a).mix(Color::hex(0x3f9e5c), share(height * 5.0));
        let ground = sea.mix(land, share(height * 30.0));
        let ice = share((point.y.abs() + height * 0.06 - 0.92) * 60.0);
        let is_on_line = at.x.is_multiple_of(32) || at.y.is_multiple_of(32);
        ground.mix(Color::WHITE, ice.max(if is_on_line { 0.25 } else { 0.0 })).to_array()
    };
    (0..MAP_SIZE.y).flat_map(|y| (0..MAP_SIZE.x).flat_map(move |x| texel(UVec2::new(x, y)))).collect()
}
