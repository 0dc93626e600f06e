//! The user's shaders, which only wgpu can run: the pixels go to the spare device and come back.

use std::sync::Once;

use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::IVec2;

use super::pixmap::Pixmap;
use crate::backend::EffectStep;
pub(super) use crate::gpu::{SpareGpu, read_back};

/// `corner` is where the surface starts in the window. Without a device the surface stays as it is.
pub(super) fn apply(surface: &mut Pixmap, corner: IVec2, step: &EffectStep, spare: &SpareGpu) {
    let rect = DeviceRect::new(corner, corner + surface.size());
    let area = step.bounds.intersection(rect);
    if area.is_empty() {
        return surface.pixels_mut().fill(0);
    }
    let rows = || (area.min.y..area.max.y).map(|y| area.min.with_y(y) - corner);
    let (width, stride) = (area.size().x as usize, surface.size().x as usize);
    let bytes: Vec<u8> =
        rows().flat_map(|start| surface.row(start, width)).flat_map(|pixel| pixel.to_le_bytes()).collect();
    match spare.run(|gpu| gpu.shade_pixels(step, area, &bytes)) {
        Ok(Some(shaded)) => {
            surface.pixels_mut().fill(0);
            for (start, row) in rows().zip(shaded.as_chunks().0.chunks_exact(width)) {
                let pixels = &mut surface.pixels_mut()[start.y as usize * stride + start.x as usize..];
                pixels.iter_mut().zip(row).for_each(|(pixel, bytes)| *pixel = u32::from_le_bytes(*bytes));
            }
        }
        Err(failure) if spare.draw_error().is_none() => {
            static SAID: Once = Once::new();
            SAID.call_once(|| tilepane_core::warn(format_args!("an effect is left out: {failure}")));
        }
        // The reason has been given already.
        Ok(None) | Err(_) => {}
    }
}
