//! The bytes of an effect's uniforms, laid out as `library.wgsl` and the user's WGSL declare them.

use bytemuck::{bytes_of, cast_slice};
use tilepane_core::geometry::{DeviceRect, invert};
use tilepane_core::glam::{DMat3, DMat4, DVec2, DVec4, Vec2};
use tilepane_core::style::{Program, UniformType};

use super::BLOCK_BYTES;
use crate::backend::EffectStep;

/// How far the eye is in front of the box's centre, in logical pixels.
const EYE_DISTANCE: f64 = 1000.0;
/// The depth buffer holds half of this on each side of the box.
const DEPTH_RANGE: f64 = 20_000.0;
/// A reach, in device pixels, that holds no sample back.
const UNLIMITED: f32 = 1e7;

/// The library's two blocks, and the user's.
pub(super) fn block_count(program: &Program) -> usize {
    2 + program.uniforms.last().map_or(0, |slot| slot.block + 1)
}

/// The same projection of x and y, which leaves z alone.
fn with_depth(m: DMat3) -> DMat4 {
    let [x, y, w] = [m.x_axis, m.y_axis, m.z_axis].map(|axis| DVec4::new(axis.x, axis.y, 0.0, axis.z));
    DMat4::from_cols(x, y, DVec4::Z, w)
}

/// From logical pixels in the box, with z towards the viewer, to the clip space of `target`.
fn model_view_projection(step: &EffectStep, target: DeviceRect) -> DMat4 {
    let size = step.size.as_dvec2();
    let eye =
        DMat4 { z_axis: (-size / 2.0).extend(EYE_DISTANCE).extend(-1.0) / EYE_DISTANCE, ..DMat4::IDENTITY };
    let to_clip = DMat3::from_translation(DVec2::new(-1.0, 1.0))
        * DMat3::from_scale(DVec2::new(2.0, -2.0) / target.size().as_dvec2())
        * DMat3::from_translation(-target.min.as_dvec2());
    let depth =
        DMat4 { z_axis: DVec4::Z / -DEPTH_RANGE, w_axis: DVec4::new(0.0, 0.0, 0.5, 1.0), ..DMat4::IDENTITY };
    depth * with_depth(to_clip * step.from_uv * DMat3::from_scale(size.recip())) * eye
}

/// Every block, for a texture that holds `layer` and one that is to hold `target`.
pub(super) fn bytes(step: &EffectStep, layer: DeviceRect, target: DeviceRect) -> Vec<u8> {
    let settings = step.effect.settings();
    let mut bytes = vec![0; block_count(&settings.program) * BLOCK_BYTES];
    let mut put = |block: usize, offset: usize, value: &[u8]| {
        bytes[block * BLOCK_BYTES + offset..][..value.len()].copy_from_slice(value)
    };
    let (pointer, hovered) = (step.pointer.unwrap_or(Vec2::splat(0.5)), f32::from(step.pointer.is_some()));
    put(0, 0, bytes_of(&[step.size.x, step.size.y, pointer.x, pointer.y, step.time, hovered, step.scale]));

    let matrices =
        [model_view_projection(step, target), with_depth(invert(&step.from_uv)), with_depth(step.from_uv)];
    let readable = layer.intersection(step.bounds);
    let reach = step.reach.map_or(Vec2::splat(UNLIMITED), |reach| reach.as_vec2());
    let place = [
        bytes_of(&matrices.map(|matrix| matrix.as_mat4().to_cols_array())),
        bytes_of(&[readable.min, readable.max, layer.min].map(|corner| corner.to_array())),
        bytes_of(&[target.min.as_vec2(), reach, settings.reach / step.size].map(|pair| pair.to_array())),
        bytes_of(&settings.cells.to_array()),
    ]
    .concat();
    put(1, 0, &place);

    for (slot, value) in settings.program.uniforms.iter().zip(&settings.values) {
        let mut put = |value: &[u8]| put(2 + slot.block, slot.offset, value);
        match slot.ty {
            UniformType::Floats(count) => put(cast_slice(&value.to_array()[..count])),
            UniformType::Signed => put(bytes_of(&(value.x.round() as i32))),
            UniformType::Unsigned => put(bytes_of(&(value.x.round() as u32))),
        }
    }
    bytes
}
