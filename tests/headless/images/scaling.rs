//! Pictures that are shown smaller than they are.

use image::GrayImage;
use tilepane::shape::picture;

use super::*;
use crate::support::BACKENDS;

const SIDE: u32 = 600;

/// One black pixel in each period along an axis, and white between.
fn stripe(axis: usize, period: u32) -> impl Fn(u32, u32) -> u8 {
    move |x, y| if [x, y][axis] % period == 0 { 0 } else { 255 }
}

fn stripes(axis: usize, period: u32) -> Image {
    Image::from_fn(SIDE, SIDE, |x, y| {
        [stripe(axis, period)(x, y)].map(|grey| Color::rgb(grey, grey, grey))[0]
    })
}

/// Stripes that are too fine to show have to come out as their mean.
#[track_caller]
fn assert_even(shown: &RgbaImage, area: Rect, period: u32, what: &str) {
    let inside = shown.enumerate_pixels().filter(|(x, y, _)| area.contains(vec2(*x as f32, *y as f32)));
    let greys: Vec<u8> = inside.map(|(_, _, pixel)| pixel[0]).collect();
    let (least, most) = (*greys.iter().min().unwrap(), *greys.iter().max().unwrap());
    // The filter overshoots beside a stripe, and white cannot get brighter, so the mean falls a little.
    let mean = (255 - 255 / period) as u8;
    assert!(most - least <= 32 && (least - 6..=most + 6).contains(&mean), "{what}: from {least} to {most}");
}

#[test]
fn stripes_show_no_moire_at_any_ratio() {
    for backend in BACKENDS {
        // Each period with the largest side at which it is a pixel and a fifth.
        for (period, largest) in [(2, 360), (3, 240), (5, 144), (10, 72), (24, 30)] {
            let (mut file, axis) = (Cursor::new(Vec::new()), period as usize % 2);
            let grey = GrayImage::from_fn(SIDE, SIDE, |x, y| [stripe(axis, period)(x, y)].into());
            grey.write_to(&mut file, ImageFormat::Png).unwrap();
            let (file, pixels, stream) =
                (ImageData::new(file.into_inner()), stripes(axis, period), FrameStream::new());
            stream.send_image(pixels.clone());
            let mut app = window(largest, |side, ui| {
                row().align_items(Align::Start).show(ui, |ui| {
                    image(&file).key(*side).size(*side, *side).shrink(0).show(ui);
                    image(&pixels).size(*side, *side).shrink(0).show(ui);
                    video(&stream).size(*side, *side).shrink(0).show(ui);
                    let size = [[*side, 370], [370, *side]][axis];
                    image(&pixels).fit(ImageFit::Fill).size(size[0], size[1]).shrink(0).show(ui);
                });
            })
            .size(4 * 370, 370)
            .backend(backend);
            for side in
                std::iter::successors(Some(largest), |side| Some(side * 4 / 5)).take_while(|side| *side > 12)
            {
                *app.state_mut() = side;
                let shown = app.image();
                for (place, source) in ["file", "pixels", "video", "squeezed"].into_iter().enumerate() {
                    let area =
                        Rect::from_origin_size(vec2((place * side) as f32, 0.0), Vec2::splat(side as f32));
                    let what = format!("{source} with a period of {period} at {side} on {backend:?}");
                    assert_even(&shown, area.inflated(-3.0), period, &what);
                }
            }
        }
    }
}

#[test]
fn turned_stripes_show_no_moire() {
    let pixels = stripes(0, 2);
    for backend in BACKENDS {
        for side in [40.0, 77.0, 130.0, 290.0, 305.0, 340.0] {
            let rect = Rect::new(Vec2::splat(150.0), Vec2::splat(150.0)).inflated(side / 2.0);
            let draw =
                |(): &mut (), painter: &mut Painter| _ = picture(&pixels, rect).rotate(7).show(painter);
            let shown = crate::support::sketch((), draw).backend(backend).image();
            assert_even(&shown, rect.inflated(-side / 8.0), 2, &format!("at {side} on {backend:?}"));
        }
    }
}

#[test]
fn the_back_ends_filter_a_picture_alike() {
    let mut rng = fastrand::Rng::with_seed(1);
    // Wider than a block of the gpu back end.
    let noise = Image::from_fn(1100, 200, |_, _| Color::rgba(rng.u8(..), rng.u8(..), 0, rng.u8(128..)));
    let stream = FrameStream::new();
    stream.send_image(noise.clone());
    for (width, height) in [(390, 140), (290, 31), (170, 120)] {
        let view = |(): &mut (), ui: &mut Ui| {
            image(&noise).fit(ImageFit::Fill).size(width, height).radius(20).show(ui);
            video(&stream).fit(ImageFit::Fill).size(width, height).show(ui);
        };
        assert_backends_agree("noise", || window((), view));
    }
}
