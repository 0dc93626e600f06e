use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;
use tilepane_core::Color;
use tilepane_core::glam::Mat3;

use super::*;
use crate::backend::BoxBlur;
use crate::cpu::blend::lanes::same_at_every_level;
use crate::cpu::blend::scale;

fn filtered(rect: DeviceRect, filter: &FilterStep, pixel: impl Fn(IVec2) -> u32) -> Pixmap {
    let mut pixels = Pixmap::new(rect.size());
    rect.cells(IVec2::ONE).zip(pixels.pixels_mut()).for_each(|(at, target)| *target = pixel(at));
    apply(&mut pixels, rect.min, std::slice::from_ref(filter), None);
    pixels
}

#[test]
fn a_part_of_a_filtered_picture_needs_only_its_reach_at_any_simd_level() {
    let noise = |at: IVec2| {
        let mut rng = Rng::with_seed((at.x / 5 * 1000 + at.y / 3) as u64);
        scale(rng.u32(..) | 0xff00_0000, rng.u8(..))
    };
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        let sigmas = [(); 2].map(|()| rng.f32() * [3.0, 12.0, 50.0][rng.usize(..3)]);
        let mut point = |range: std::ops::Range<i32>| IVec2::new(rng.i32(range.clone()), rng.i32(range));
        let blur = BoxBlur::moved(sigmas.map(BoxBlur::new), point(-50..50));
        let filter = match seed % 6 {
            0 => FilterStep::DropShadow(point(-9..9), blur, Color::BLUE),
            1 => FilterStep::Bloom { blur, threshold: 0.3, strength: 2.0 },
            2 => FilterStep::Recolor(Mat3::from_rotation_z(1.0), 0.1),
            _ => FilterStep::Blur(blur),
        };
        let corner = point(-40..40);
        let area = DeviceRect::new(corner, corner + point(1..40));
        let needed = FilterStep::spread(std::slice::from_ref(&filter), area, -1);
        let part = |rect: DeviceRect| {
            let pixels = filtered(rect, &filter, noise);
            area.cells(IVec2::ONE).map(|at| pixels.get(at - rect.min)).collect::<Vec<_>>()
        };
        assert!(same_at_every_level(|| part(needed)) == part(needed.inflated(21)), "seed {seed}");
    }
}

#[test]
fn a_blurred_edge_is_gaussian_and_grows_without_steps() {
    let rect = DeviceRect::new(IVec2::new(-700, 0), IVec2::new(700, 1));
    let edge = |sigma: f32, at: i32| {
        let filter = FilterStep::Blur([sigma, 0.0].map(BoxBlur::new));
        let pixels = filtered(rect, &filter, |point| if point.x >= at { u32::MAX } else { 0 });
        (-300..300).map(|x| (pixels.get(IVec2::X * (x + at) - rect.min) >> 24) as f32).collect::<Vec<_>>()
    };
    // The cells double at all but the last of these.
    for (sigma, at) in
        [5.0, 10.0, 20.0, 40.0, 100.0].into_iter().flat_map(|sigma| (0..16).map(move |at| (sigma, at)))
    {
        let (before, after) = (edge(sigma - 0.001, 0), edge(sigma, at));
        for (x, (before, after)) in (-300..).zip(before.into_iter().zip(after)) {
            let exact = 127.5 * (1.0 + libm::erff((x as f32 + 0.5) / sigma / std::f32::consts::SQRT_2));
            // Three boxes are up to 3 levels from a Gaussian at any resolution.
            assert!((after - exact).abs() < 4.0, "{after} for {exact} at {x}, sigma {sigma}");
            assert!((after - before).abs() <= 2.0, "from {before} to {after} at {x}, sigma {sigma}");
        }
    }
}

#[test]
fn a_blur_reads_its_source_once_and_in_strips() {
    let (rect, read) = (DeviceRect::from_size(IVec2::new(500, 400)), AtomicU64::new(0));
    let source = Picture::painted(rect, |target, area| {
        assert!(area.size().y <= 16);
        read.fetch_add(area.area(), Ordering::Relaxed);
        each_row(target, area, |_, row| row.fill(0x8001_7f33));
    });
    let blurred = source.filtered(&[FilterStep::Blur([BoxBlur::new(24.0); 2])], None).into_pixels();
    assert_eq!((read.into_inner(), blurred.get(IVec2::splat(200))), (rect.area(), 0x8001_7f33));
}
