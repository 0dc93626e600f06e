//! Animated GIF, WebP and PNG files.

use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame, RgbaImage};
use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::widgets::ImageData;

use crate::backends::assert_backends_agree;
use crate::support::{BACKENDS, ShowEmpty, assert_calm, block, pixel, window};

const COLORS: [Color; 3] = [Color::rgb(255, 0, 0), Color::rgb(0, 255, 0), Color::rgb(0, 0, 255)];

fn gif(repeat: Option<Repeat>, milliseconds: u32) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = GifEncoder::new(&mut file);
    repeat.into_iter().for_each(|repeat| encoder.set_repeat(repeat).unwrap());
    let frames = COLORS.map(|color| RgbaImage::from_pixel(8, 8, color.to_array().into()));
    let delay = Delay::from_numer_denom_ms(milliseconds, 1);
    encoder.encode_frames(frames.map(|pixels| Frame::from_parts(pixels, 0, 0, delay))).unwrap();
    drop(encoder);
    file
}

fn apng() -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 8, 8);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(3, 0).unwrap();
    encoder.set_frame_delay(1, 10).unwrap();
    let mut writer = encoder.write_header().unwrap();
    COLORS.iter().for_each(|color| writer.write_image_data(&color.to_array().repeat(64)).unwrap());
    writer.finish().unwrap();
    file
}

/// The picture at the top of a long page, unless the state is false.
fn page(file: Vec<u8>) -> Harness<'static, bool> {
    let data = ImageData::new(file);
    window(true, move |is_shown, ui| {
        scroll().grow(1).show(ui, |ui| {
            image(&data).name("Picture").size(40, 40).hidden(!*is_shown).show(ui);
            block("Rest", 10, 9000, Color::WHITE).empty(ui)
        });
    })
}

/// The number of the frame that shows now, and then after each tenth of a second.
fn frames(app: &mut Harness<bool>, count: usize) -> Vec<usize> {
    let step = |_| {
        let color = pixel(app, 20, 20);
        app.advance(ms(100));
        let is_close =
            |other: &Color| color.to_array().iter().zip(other.to_array()).all(|(a, b)| a.abs_diff(b) < 3);
        COLORS.iter().position(is_close).unwrap()
    };
    (0..count).map(step).collect()
}

#[test]
fn each_format_plays_without_running_the_view() {
    let webp = include_bytes!("../../fixtures/pictures/red_green_blue.webp");
    for file in [gif(Some(Repeat::Infinite), 100), apng(), webp.into()] {
        for backend in BACKENDS {
            let mut app = page(file.clone()).backend(backend);
            assert_eq!(frames(&mut app, 7), [0, 1, 2, 0, 1, 2, 0]);
            let stats = app.stats();
            assert_eq!((stats.view_runs, stats.nodes_painted, stats.layout_queries), (0, 1, 0));
            assert_calm(&mut app);
        }
        assert_backends_agree("a first frame", || page(file.clone()));
    }
}

#[test]
fn a_gif_repeats_as_often_as_it_says_and_then_sleeps() {
    for (repeat, expected) in
        [(None, [0, 1, 2, 2, 2, 2, 2]), (Some(Repeat::Finite(1)), [0, 1, 2, 0, 1, 2, 2])]
    {
        let mut app = page(gif(repeat, 100));
        assert_eq!(frames(&mut app, 7), expected);
        assert!(app.is_asleep());
    }
}

#[test]
fn frames_take_their_own_time_and_one_with_none_takes_a_tenth_of_a_second() {
    assert_eq!(frames(&mut page(gif(Some(Repeat::Infinite), 0)), 4), [0, 1, 2, 0]);
    assert_eq!(frames(&mut page(gif(Some(Repeat::Infinite), 50)), 4), [0, 2, 1, 0]);
    assert_eq!(frames(&mut page(gif(Some(Repeat::Infinite), 200)), 4), [0, 0, 1, 1]);
}

#[test]
fn an_animation_rests_while_it_is_out_of_view_or_hidden() {
    let mut app = page(gif(Some(Repeat::Infinite), 100));
    app.move_pointer(100, 100);
    app.advance(ms(100));
    app.scroll_by(0, 40);
    app.advance(ms(5000));
    assert!(app.is_asleep());
    app.scroll_by(0, -40);
    assert_eq!(frames(&mut app, 2), [1, 2]);

    *app.state_mut() = false;
    app.advance(ms(5000));
    assert!(app.is_asleep());
    *app.state_mut() = true;
    assert_eq!(frames(&mut app, 2), [0, 1]);
}

#[test]
fn reduced_motion_an_export_and_decode_give_the_first_frame() {
    let file = gif(Some(Repeat::Infinite), 100);
    let mut app = page(file.clone()).reduced_motion(true);
    assert_eq!((frames(&mut app, 3), app.is_asleep()), (vec![0, 0, 0], true));
    assert_eq!(Image::decode(&file).unwrap().premultiplied_bytes()[..4], COLORS[0].to_array());
    let data = ImageData::new(file);
    assert_eq!(
        export().view(|ui| image(&data).show(ui)).unwrap().pixels().get_pixel(4, 4).0,
        COLORS[0].to_array()
    );
}

#[test]
fn a_gif_that_is_cut_short_plays_the_frames_that_it_has() {
    let file = gif(Some(Repeat::Infinite), 100);
    assert_eq!(frames(&mut page(file[..file.len() - 8].into()), 5), [0, 1, 0, 1, 0]);
}

#[test]
fn a_box_that_is_not_playing_is_still_beside_one_that_is() {
    let data = ImageData::new(gif(Some(Repeat::Infinite), 100));
    let mut app = window([true; 2], |playing, ui| {
        playing.iter().for_each(|&plays| _ = image(&data).size(40, 40).playing(plays).show(ui));
    });
    app.state();
    app.state_mut()[1] = false;
    app.advance(ms(100));
    assert_eq!([20, 60].map(|y| pixel(&mut app, 20, y)), [COLORS[1], COLORS[0]]);
    app.state_mut()[0] = false;
    assert!(pixel(&mut app, 20, 20) == COLORS[0] && app.is_asleep());
}

#[test]
fn many_animations_play_each_at_its_own_pace() {
    let files = [gif(Some(Repeat::Infinite), 100), gif(Some(Repeat::Infinite), 200), gif(None, 50)];
    let all: Vec<_> = files.iter().cycle().take(30).map(|file| ImageData::new(file.clone())).collect();
    let mut app = window((), |(), ui| {
        _ = row().show(ui, |ui| all.iter().for_each(|it| _ = image(it).size(10, 10).show(ui)))
    });
    for expected in [[1, 0, 2], [2, 1, 2], [0, 1, 2], [1, 2, 2]] {
        app.advance(ms(100));
        let picture = app.image();
        for (index, frame) in (0..30).zip(expected.iter().cycle()) {
            assert_eq!(picture.get_pixel(10 * index + 5, 5).0, COLORS[*frame].to_array(), "{index}");
        }
        assert_eq!(app.stats().nodes_surveyed, 0);
    }
}
