//! The blend modes of the Compositing and Blending specification. `gpu/effects.wgsl` has the same formulas.

use tilepane_core::glam::{Vec3, Vec4};
use tilepane_core::style::Blend;

fn luminosity(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.3, 0.59, 0.11))
}

/// The colour at another luminosity, made paler if it would otherwise leave the range.
fn with_luminosity(color: Vec3, wanted: f32) -> Vec3 {
    let away = color - luminosity(color);
    let room = (wanted / (-away.min_element()).max(1e-6)).min((1.0 - wanted) / away.max_element().max(1e-6));
    wanted + away * room.min(1.0)
}

fn with_saturation_of(color: Vec3, other: Vec3) -> Vec3 {
    let saturation = |color: Vec3| color.max_element() - color.min_element();
    (color - color.min_element()) * saturation(other) / saturation(color).max(1e-6)
}

fn hard_light(back: Vec3, front: Vec3) -> Vec3 {
    Vec3::select(front.cmple(Vec3::splat(0.5)), 2.0 * back * front, 1.0 - 2.0 * (1.0 - back) * (1.0 - front))
}

/// The premultiplied colour that, drawn over `below` in the usual way, gives `above` in this mode.
pub(super) fn mixed(mode: Blend, above: Vec4, below: Vec4) -> Vec4 {
    let [front, back] = [above, below].map(|color| (color.truncate() / color.w.max(1e-6)).min(Vec3::ONE));
    let least = Vec3::splat(1e-6);
    let mixed = match mode {
        Blend::Normal => front,
        Blend::Multiply => back * front,
        Blend::Screen => back + front - back * front,
        Blend::Overlay => hard_light(front, back),
        Blend::Darken => back.min(front),
        Blend::Lighten => back.max(front),
        Blend::ColorDodge => back / (1.0 - front).max(least),
        Blend::ColorBurn => 1.0 - (1.0 - back) / front.max(least),
        Blend::HardLight => hard_light(back, front),
        Blend::SoftLight => {
            let lifted = Vec3::select(
                back.cmple(Vec3::splat(0.25)),
                ((16.0 * back - 12.0) * back + 4.0) * back,
                back.map(f32::sqrt),
            );
            back + (2.0 * front - 1.0)
                * Vec3::select(front.cmple(Vec3::splat(0.5)), back * (1.0 - back), lifted - back)
        }
        Blend::Difference => (back - front).abs(),
        Blend::Exclusion => back + front - 2.0 * back * front,
        Blend::Hue => with_luminosity(with_saturation_of(front, back), luminosity(back)),
        Blend::Saturation => with_luminosity(with_saturation_of(back, front), luminosity(back)),
        Blend::Color => with_luminosity(front, luminosity(back)),
        Blend::Luminosity => with_luminosity(back, luminosity(front)),
    };
    (front.lerp(mixed.clamp(Vec3::ZERO, Vec3::ONE), below.w).min(Vec3::ONE) * above.w).extend(above.w)
}
