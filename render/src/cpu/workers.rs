//! Shares large drawings between threads, which last only as long as the drawing.

use std::sync::{LazyLock, Mutex};
use std::thread;

use tilepane_core::geometry::PixelRect;

use super::pixmap::Target;

/// Costs are counted in blended pixels. One that is shaded on its own costs about this many.
pub(super) const SHADED: u64 = 32;
/// A thread is started only for this much, about a millisecond, beside which starting it is cheap.
const LEAST_SHARE: u64 = 4 << 20;
const MOST_THREADS: u64 = 8;
/// More bands than threads, so that one that is held up does not keep the others waiting.
const BANDS_EACH: u32 = 4;

fn threads_for(cost: u64) -> u32 {
    static CORES: LazyLock<u64> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, |cores| cores.get() as u64));
    match cost / LEAST_SHARE {
        0 | 1 => 1,
        shares => shares.min(*CORES).min(MOST_THREADS) as u32,
    }
}

/// Calls `draw` for bands that together make up `area`. No pixel may depend on which band it is in.
pub(super) fn share<S: Copy + Send>(
    target: &mut Target,
    area: PixelRect<S>,
    cost: u64,
    draw: impl Fn(&mut Target, PixelRect<S>) + Sync,
) {
    share_between(threads_for(cost), target, area, draw)
}

fn share_between<S: Copy + Send>(
    threads: u32,
    target: &mut Target,
    area: PixelRect<S>,
    draw: impl Fn(&mut Target, PixelRect<S>) + Sync,
) {
    if threads == 1 || area.is_empty() {
        return draw(target, area);
    }
    let bands = Mutex::new(target.bands(area, (area.size().y as u32).div_ceil(threads * BANDS_EACH) as i32));
    let next = || bands.lock().ok()?.next();
    let work = || std::iter::from_fn(next).for_each(|(mut band, part)| draw(&mut band, part));
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system refuses a thread, the others take its bands.
            let _ = thread::Builder::new().name("tilepane raster".into()).spawn_scoped(scope, work);
        }
        work();
    });
}

#[cfg(test)]
mod tests {
    use tilepane_core::geometry::LayerRect;
    use tilepane_core::glam::IVec2;

    use super::super::pixmap::{Pixmap, positioned};
    use super::*;

    #[test]
    fn any_number_of_threads_blends_each_pixel_once() {
        let drawn = |threads| {
            let mut pixmap = Pixmap::new(IVec2::new(50, 70));
            let area = LayerRect::new(IVec2::new(-3, 9), IVec2::new(40, 70));
            share_between(threads, &mut pixmap.at(IVec2::new(-5, 5)), area, |target, part| {
                target.paint(part, &[], u8::MAX, |start, row| {
                    positioned(start, row).for_each(|(at, pixel)| {
                        *pixel = u32::from_le_bytes([(at.x + 5) as u8, at.y as u8, 0, 128])
                    })
                })
            });
            pixmap.pixels().to_vec()
        };
        assert_eq!(drawn(1).iter().filter(|pixel| **pixel != 0).count(), 43 * 61);
        assert!([2, 3, 8].into_iter().all(|threads| drawn(threads) == drawn(1)));
    }

    #[test]
    fn small_drawings_start_no_thread() {
        assert_eq!(threads_for(400 * 400 * SHADED), 1);
    }
}
