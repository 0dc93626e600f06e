//! How two pictures differ, in words and as a picture.

use image::{Rgba, RgbaImage};
use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::UVec2;

const MARK: Rgba<u8> = Rgba([255, 0, 64, 255]);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tolerance {
    pub(super) levels: u8,
    pub(super) pixels: usize,
}

pub(super) struct Difference {
    pub(super) summary: String,
    /// The new picture faded to grey, with the pixels that differ in red.
    pub(super) picture: RgbaImage,
}

/// `None` if the pictures match.
pub(super) fn compare(baseline: &RgbaImage, new: &RgbaImage, tolerance: Tolerance) -> Option<Difference> {
    if baseline == new {
        return None;
    }
    let size = UVec2::from(baseline.dimensions()).max(new.dimensions().into());
    let (mut count, mut largest, mut bounds) = (0, 0, DeviceRect::EMPTY);
    let picture = RgbaImage::from_fn(size.x, size.y, |x, y| {
        let pair = baseline.get_pixel_checked(x, y).zip(new.get_pixel_checked(x, y));
        let gap = pair.and_then(|(a, b)| a.0.into_iter().zip(b.0).map(|(a, b)| a.abs_diff(b)).max());
        if let Some((_, Rgba([r, g, b, _]))) = pair.filter(|_| gap <= Some(tolerance.levels)) {
            let faded = 170 + r / 9 + g / 9 + b / 9;
            return Rgba([faded, faded, faded, 255]);
        }
        let position = UVec2::new(x, y).as_ivec2();
        (count, largest) = (count + 1, largest.max(gap.unwrap_or(u8::MAX)));
        bounds = bounds.union(DeviceRect::new(position, position + 1));
        MARK
    });

    let (corner, last) = (bounds.min, bounds.max - 1);
    let mut summary = format!(
        "{count} of {} pixels differ, by up to {largest} of 255, within x {} to {} and y {} to {}",
        size.element_product(),
        corner.x,
        last.x,
        corner.y,
        last.y
    );
    let resized = baseline.dimensions() != new.dimensions();
    if resized {
        let (old_width, old_height) = baseline.dimensions();
        summary = format!(
            "the size changed from {old_width}x{old_height} to {}x{}, and {summary}",
            new.width(),
            new.height()
        );
    }
    (resized || count > tolerance.pixels).then_some(Difference { summary, picture })
}

pub(super) fn is_match(baseline: &RgbaImage, new: &RgbaImage, tolerance: Tolerance) -> bool {
    let is_exact = tolerance.levels == 0 && tolerance.pixels == 0;
    baseline == new || (!is_exact && compare(baseline, new, tolerance).is_none())
}
