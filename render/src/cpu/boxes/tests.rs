use fastrand::Rng;
use tilepane_core::Color;
use tilepane_core::geometry::Sides;

use super::*;
use crate::cpu::blend::lanes::same_at_every_level;
use crate::cpu::pixmap::Pixmap;

const CANVAS: LayerRect = LayerRect::from_size(IVec2::new(150, 120));

fn drawn(mut draw: impl FnMut(&mut Pen), parts: &[LayerRect], clips: &[ClipShape]) -> Vec<u32> {
    let mut pixels = Pixmap::new(CANVAS.size());
    pixels.pixels_mut().fill(0x8040_2010);
    for &area in parts.iter().filter(|part| !part.is_empty()) {
        draw(&mut Pen { target: &mut pixels.at(IVec2::ZERO), area, clips });
    }
    pixels.into_memory()
}

fn outline(min: IVec2, size: IVec2, radius: f32) -> Outline {
    Outline::new(LayerRect::new(min, min + size), [Vec2::splat(radius); 4])
}

fn point(rng: &mut Rng, range: Range<i32>) -> IVec2 {
    IVec2::new(rng.i32(range.clone()), rng.i32(range))
}

fn check(rng: &mut Rng, shape: impl Shape) {
    let (inside, clip) = (point(rng, 0..60), ClipShape::upright(outline(IVec2::ONE, CANVAS.max - 9, 50.0)));
    let inside = LayerRect::new(inside, inside + point(rng, 1..60));
    let (parts, clips) = ([&CANVAS.without(inside)[..], &[inside]].concat(), &[clip][..rng.usize(..2)]);
    let every_pixel = |pen: &mut Pen| {
        let shader = shape.shader(0..CANVAS.max.x);
        pen.target.paint(CANVAS, clips, u8::MAX, |start, row| shader(start.y, row))
    };
    let expected = same_at_every_level(|| drawn(every_pixel, &[CANVAS], clips));
    let mut boxes = Boxes::default();
    assert!(drawn(|pen| boxes.shape(pen, shape), &parts, clips) == expected);
    assert!(drawn(|pen| shade(pen, shape, pen.area), &parts, clips) == expected);
}

#[test]
fn kept_and_stretched_corners_equal_shading_every_pixel() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let (min, largest) = (point(rng, -20..50), [0.0, 6.0, 40.0][rng.usize(..3)]);
        let radii = [(); 4].map(|()| Vec2::new(rng.f32(), rng.f32()) * largest);
        let outer = Outline::new(LayerRect::new(min, min + point(rng, 1..130)), radii);
        let [fill, color] = [(); 2].map(|()| Color::rgba(rng.u8(..), rng.u8(..), 9, rng.u8(..)));
        let border = Sides { left: if rng.bool() { color } else { Color::RED }, ..Sides::all(color) };
        let inner = outer.inset(Sides { top: rng.i32(0..9), ..Sides::all(rng.i32(0..4)) });
        check(rng, Frame { outer, inner, fill, border });
        let outline = outer.inflated(rng.i32(-8..8)).translated(point(rng, -9..9));
        let (sigma, inset) = (rng.f32() * [0.3, 4.0, 60.0][rng.usize(..3)], rng.bool());
        check(rng, Shadow { outline, sigma, hole: outer, inset, color });
    }
}

#[test]
fn shadows_of_any_place_and_size_share_their_corners_within_a_budget() {
    let mut boxes = Boxes::default();
    let mut bytes_after = |min: i32, side: i32, sigma: f32| {
        let hole = outline(IVec2::splat(min), IVec2::splat(side), 8.0);
        let shadow = Shadow { outline: hole, sigma, hole, inset: false, color: Color::BLACK };
        drawn(|pen| boxes.shadow(pen, shadow), &[CANVAS], &[]);
        boxes.0.bytes()
    };
    let one = bytes_after(10, 60, 4.0);
    assert!((1..65 * 65 * 4 + 256).contains(&one));
    assert_eq!(
        [bytes_after(-7, 100, 4.0), bytes_after(30, 1_000_000, 4.0), bytes_after(0, 900, 160.0)],
        [one; 3]
    );
    assert!((0..100).all(|step| bytes_after(0, 200, 8.0 + step as f32 / 100.0) < BUDGET * 9 / 8));
}

#[test]
fn a_shadow_is_close_to_the_gaussian_blur_of_its_box() {
    let outline = outline(IVec2::splat(30), IVec2::new(90, 60), 12.0);
    let frame =
        Frame { outer: outline, inner: outline, fill: Color::BLACK, border: Sides::all(Color::BLACK) };
    let alphas = |shader: &dyn Fn(i32, &mut [u32])| -> Vec<(IVec2, f32)> {
        let mut pixels = vec![0; CANVAS.area() as usize];
        (0..).zip(pixels.chunks_mut(CANVAS.max.x as usize)).for_each(|(y, row)| shader(y, row));
        CANVAS.cells(IVec2::ONE).zip(pixels.into_iter().map(|pixel| (pixel >> 24) as f32)).collect()
    };
    let sharp = alphas(&frame.shader(0..CANVAS.max.x));
    for sigma in [4.0, 8.0, 24.0, 80.0] {
        let shadow =
            Shadow { outline, sigma, hole: LayerRect::EMPTY.into(), inset: false, color: Color::BLACK };
        for &(at, alpha) in alphas(&shadow.shader(0..CANVAS.max.x)).iter().step_by(61) {
            let weight = |from: IVec2| (-(from.distance_squared(at) as f32) / (2.0 * sigma * sigma)).exp();
            let sum: f32 = sharp.iter().map(|&(from, alpha)| alpha * weight(from)).sum();
            let exact = sum / (std::f32::consts::TAU * sigma * sigma);
            assert!((alpha - exact).abs() < 3.0, "{alpha} for {exact} at {at}, sigma {sigma}");
        }
    }
}
