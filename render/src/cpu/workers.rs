//! Shares large drawings between threads, which sleep between them.

use std::sync::LazyLock;
use std::thread;

use rayon_core::{ThreadPool, ThreadPoolBuilder};
use tilepane_core::geometry::PixelRect;

use super::pixmap::Target;

/// Costs are counted in blended pixels. One that is filtered or shaded costs about this many.
pub(super) const SHADED: u64 = 8;
/// A thread is woken only for this much, about a millisecond, beside which waking it is cheap.
const LEAST_SHARE: u64 = 4 << 20;
const MOST_THREADS: usize = 8;
/// More bands than threads, so that one that is held up does not keep the others waiting.
const BANDS_EACH: u32 = 4;

/// Started by the first large drawing. There is none on one core, or if the system refuses the threads.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let cores = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    let pool = ThreadPoolBuilder::new().num_threads(cores).thread_name(|_| "tilepane raster".into());
    (cores > 1).then(|| pool.build().ok())?
});

fn threads_for(cost: u64) -> u32 {
    (cost / LEAST_SHARE).clamp(1, MOST_THREADS as u64) as u32
}

/// Calls `draw` for bands that together make up `area`. No pixel may depend on which band it is in.
pub(super) fn share<S: Copy + Send>(
    target: &mut Target,
    area: PixelRect<S>,
    cost: u64,
    draw: impl Fn(&mut Target, PixelRect<S>) + Sync,
) {
    share_between(threads_for(cost), BANDS_EACH, target, area, draw)
}

/// Like [`share`], with one band for each thread, for work that repeats some of the next band's.
pub(super) fn share_evenly<S: Copy + Send>(
    target: &mut Target,
    area: PixelRect<S>,
    cost: u64,
    draw: impl Fn(&mut Target, PixelRect<S>) + Sync,
) {
    share_between(threads_for(cost), 1, target, area, draw)
}

fn share_between<S: Copy + Send>(
    threads: u32,
    bands_each: u32,
    target: &mut Target,
    area: PixelRect<S>,
    draw: impl Fn(&mut Target, PixelRect<S>) + Sync,
) {
    let Some(pool) = (threads > 1 && !area.is_empty()).then(|| POOL.as_ref()).flatten() else {
        return draw(target, area);
    };
    let count = threads.min(pool.current_num_threads() as u32) * bands_each;
    let (bands, draw) = (target.bands(area, (area.size().y as u32).div_ceil(count) as i32), &draw);
    pool.in_place_scope(|scope| {
        bands.for_each(|(mut band, part)| scope.spawn(move |_| draw(&mut band, part)))
    });
}

#[cfg(test)]
mod tests {
    use tilepane_core::geometry::LayerRect;
    use tilepane_core::glam::IVec2;

    use super::super::pixmap::Pixmap;
    use super::*;

    #[test]
    fn any_number_of_threads_blends_each_pixel_once() {
        let drawn = |threads| {
            let mut pixmap = Pixmap::new(IVec2::new(50, 70));
            let area = LayerRect::new(IVec2::new(-3, 9), IVec2::new(40, 70));
            share_between(threads, BANDS_EACH, &mut pixmap.at(IVec2::new(-5, 5)), area, |target, part| {
                target.paint(part, &[], u8::MAX, |start, row| {
                    for (x, pixel) in (start.x..).zip(row) {
                        *pixel = u32::from_le_bytes([(x + 5) as u8, start.y as u8, 0, 128]);
                    }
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
