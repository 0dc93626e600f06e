//! Porter and Duff's operators and the blend modes, as the W3C's Compositing and Blending defines them.

use glam::{Vec3, Vec4};
use skrifa::color::CompositeMode::{self, *};

/// Both colours and the result are premultiplied.
pub(super) fn composite(mode: CompositeMode, source: Vec4, backdrop: Vec4) -> Vec4 {
    let (above, below) = (source.w, backdrop.w);
    let [of_source, of_backdrop] = match mode {
        Src => [1.0, 0.0],
        Dest => [0.0, 1.0],
        SrcOver => [1.0, 1.0 - above],
        DestOver => [1.0 - below, 1.0],
        SrcIn => [below, 0.0],
        DestIn => [0.0, above],
        SrcOut => [1.0 - below, 0.0],
        DestOut => [0.0, 1.0 - above],
        SrcAtop => [below, 1.0 - above],
        DestAtop => [1.0 - below, above],
        Xor => [1.0 - below, 1.0 - above],
        Plus => [1.0, 1.0],
        Clear | Unknown => [0.0, 0.0],
        _ if above * below == 0.0 => [1.0, 1.0],
        _ => {
            let [top, bottom] = [source, backdrop].map(|color| (color.truncate() / color.w).min(Vec3::ONE));
            let both = blend(mode, top, bottom).max(Vec3::ZERO).min(Vec3::ONE).extend(1.0) * (above * below);
            return source * (1.0 - below) + backdrop * (1.0 - above) + both;
        }
    };
    (source * of_source + backdrop * of_backdrop).min(Vec4::ONE)
}

fn blend(mode: CompositeMode, top: Vec3, bottom: Vec3) -> Vec3 {
    match mode {
        HslHue => with_luminosity(with_saturation(top, bottom), bottom),
        HslSaturation => with_luminosity(with_saturation(bottom, top), bottom),
        HslColor => with_luminosity(top, bottom),
        HslLuminosity => with_luminosity(bottom, top),
        _ => Vec3::from_array([0, 1, 2].map(|channel| blend_channel(mode, top[channel], bottom[channel]))),
    }
}

fn blend_channel(mode: CompositeMode, top: f32, bottom: f32) -> f32 {
    match mode {
        Screen => top + bottom - top * bottom,
        Overlay => blend_channel(HardLight, bottom, top),
        Darken => top.min(bottom),
        Lighten => top.max(bottom),
        ColorDodge if bottom == 0.0 => 0.0,
        ColorDodge => (bottom / (1.0 - top)).min(1.0),
        ColorBurn if bottom == 1.0 => 1.0,
        ColorBurn => 1.0 - ((1.0 - bottom) / top).min(1.0),
        HardLight if top <= 0.5 => 2.0 * top * bottom,
        HardLight => blend_channel(Screen, 2.0 * top - 1.0, bottom),
        SoftLight if top <= 0.5 => bottom - (1.0 - 2.0 * top) * bottom * (1.0 - bottom),
        SoftLight => {
            let lit =
                if bottom <= 0.25 { ((16.0 * bottom - 12.0) * bottom + 4.0) * bottom } else { bottom.sqrt() };
            bottom + (2.0 * top - 1.0) * (lit - bottom)
        }
        Difference => (top - bottom).abs(),
        Exclusion => top + bottom - 2.0 * top * bottom,
        _ => top * bottom,
    }
}

fn luminosity(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.3, 0.59, 0.11))
}

/// Colours that this takes out of range are drawn towards grey.
fn with_luminosity(color: Vec3, model: Vec3) -> Vec3 {
    let (grey, tint) = (luminosity(model), color - luminosity(color));
    let room = |room: f32, needed: f32| if needed > room { room / needed } else { 1.0 };
    grey + tint * room(grey, -tint.min_element()).min(room(1.0 - grey, tint.max_element()))
}

fn with_saturation(color: Vec3, model: Vec3) -> Vec3 {
    let [own, wanted] = [color, model].map(|color| color.max_element() - color.min_element());
    if own > 0.0 { (color - color.min_element()) * (wanted / own) } else { Vec3::ZERO }
}
