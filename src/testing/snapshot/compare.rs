//! How two pictures differ, in words and as a picture.

use image::RgbaImage;
use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::{IVec2, UVec2};

const MARK: [u8; 4] = [255, 0, 64, 255];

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

/// The largest difference in any channel.
pub(super) fn gap(a: [u8; 4], b: [u8; 4]) -> u8 {
    if u32::from_ne_bytes(a) == u32::from_ne_bytes(b) {
        return 0;
    }
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2])).max(a[3].abs_diff(b[3]))
}

/// `None` if the pictures match.
pub(super) fn compare(baseline: &RgbaImage, new: &RgbaImage, tolerance: Tolerance) -> Option<Difference> {
    if baseline == new {
        return None;
    }
    let size = UVec2::from(baseline.dimensions()).max(new.dimensions().into());
    let (mut count, mut largest, mut bounds) = (0, 0, DeviceRect::EMPTY);
    let mut marked = vec![MARK; size.x as usize * size.y as usize];
    let (old_width, new_width) = (baseline.width() as usize, new.width() as usize);
    let mut old_rows = baseline.as_raw().as_chunks::<4>().0.chunks(old_width.max(1));
    let mut new_rows = new.as_raw().as_chunks::<4>().0.chunks(new_width.max(1));
    // Plain loops, since tests run this unoptimised.
    for (y, row) in marked.chunks_mut(size.x.max(1) as usize).enumerate() {
        let (old, new) = (old_rows.next().unwrap_or_default(), new_rows.next().unwrap_or_default());
        let (shared, is_same) = (old.len().min(new.len()), old == new);
        let (mut x, mut first, mut end) = (0, shared, if shared < row.len() { row.len() } else { 0 });
        while x < shared {
            let gap = if is_same { 0 } else { gap(old[x], new[x]) };
            if gap <= tolerance.levels {
                let [r, g, b, _] = new[x];
                let faded = 170 + r / 9 + g / 9 + b / 9;
                row[x] = [faded, faded, faded, 255];
            } else {
                (count, largest, first, end) = (count + 1, largest.max(gap), first.min(x), end.max(x + 1));
            }
            x += 1;
        }
        if shared < row.len() {
            (count, largest) = (count + row.len() - shared, u8::MAX);
        }
        let corner = |x: usize, y: usize| IVec2::new(x as i32, y as i32);
        if first < end {
            bounds = bounds.union(DeviceRect::new(corner(first, y), corner(end, y + 1)));
        }
    }
    let picture = RgbaImage::from_raw(size.x, size.y, marked.into_flattened())?;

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
