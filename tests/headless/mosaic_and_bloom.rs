//! The mosaic and bloom filters, against pixels that are worked out here.

use image::RgbaImage;
use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::{BACKENDS, ShowEmpty, assert_calm, assert_near, block, pixel, window};

/// A 95 by 64 picture at (13, 7), with a dot at (35, 25) inside it, under the filters or behind them.
fn picture(filters: Vec<Filter>, is_backdrop: bool, backend: Backend) -> Harness<'static, Color> {
    let app = window(Color::RED, move |dot, ui| {
        let place = || column().absolute().left(13).top(7).size(95, 64);
        let [own, behind] =
            [!is_backdrop, is_backdrop].map(|used| filters.iter().filter(move |_| used).cloned());
        let ramp = Gradient::linear(120, [(0.0, Color::BLACK), (0.5, Color::BLUE), (1.0, Color::WHITE)]);
        place().gradient(ramp).filter(own).show(ui, |ui| {
            block("Dot", 3, 3, *dot).absolute().left(35).top(25).empty(ui);
        });
        place().backdrop_filter(behind).empty(ui);
    });
    app.backend(backend)
}

fn mean(image: &RgbaImage, xs: std::ops::Range<u32>, ys: std::ops::Range<u32>) -> Color {
    let pixels: Vec<_> = ys.flat_map(|y| xs.clone().map(move |x| image.get_pixel(x, y).0)).collect();
    let [r, g, b] = [0, 1, 2].map(|channel| {
        (pixels.iter().map(|pixel| f32::from(pixel[channel])).sum::<f32>() / pixels.len() as f32).round()
            as u8
    });
    Color::rgba(r, g, b, 255)
}

#[test]
fn a_cell_is_the_mean_of_its_pixels_and_only_it_is_redrawn() {
    for (backend, is_backdrop) in BACKENDS.into_iter().flat_map(|backend| [(backend, false), (backend, true)])
    {
        let plain = picture(Vec::new(), false, backend).image();
        let mut app = picture(vec![Filter::mosaic(10)], is_backdrop, backend);
        for (x, y, found) in app.image().enumerate_pixels().filter(|(x, y, _)| *x < 120 && *y < 80) {
            let expected = if (13..108).contains(&x) && (7..71).contains(&y) {
                let (left, top) = (x - (x - 13) % 10, y - (y - 7) % 10);
                mean(&plain, left..108.min(left + 10), top..71.min(top + 10))
            } else {
                Color::WHITE
            };
            assert_near(Color::rgba(found[0], found[1], found[2], found[3]), expected);
        }
        *app.state_mut() = Color::WHITE;
        assert_eq!(app.stats().damaged_pixels, 100);
        assert_calm(&mut app);
    }
}

#[test]
fn they_chain_in_any_order_without_stale_pixels() {
    let (mosaic, bloom, blur) = (Filter::mosaic(28), Filter::bloom(3, 0.2, 2), Filter::blur(4));
    for filters in [[mosaic, blur], [blur, mosaic], [bloom, mosaic], [mosaic, Filter::mosaic(9)]] {
        for (backend, is_backdrop) in
            BACKENDS.into_iter().flat_map(|backend| [(backend, false), (backend, true)])
        {
            let mut app = picture(filters.to_vec(), is_backdrop, backend);
            app.image();
            *app.state_mut() = Color::WHITE;
            assert_calm(&mut app);
        }
    }
}

#[test]
fn bloom_adds_the_blurred_share_above_the_threshold() {
    for backend in BACKENDS {
        let mut app = window((), |_, ui| {
            row().size(300, 100).background(Color::BLACK).filter([Filter::bloom(4, 0.6, 0.5)]).show(
                ui,
                |ui| {
                    block("Bright", 100, 100, Color::hex(0xcc6600)).empty(ui);
                    block("Dim", 100, 100, Color::hex(0x004080)).margin_left(100).empty(ui);
                },
            );
        })
        .backend(backend);
        // A brightness of 0.8 is half way from the threshold to 1, so a quarter is added.
        assert_near(pixel(&mut app, 50, 50), Color::hex(0xff8000));
        // One standard deviation from the edge, 15.9% of that is left.
        let beside = mean(&app.image(), 103..105, 50..51).to_array();
        assert!(beside[0].abs_diff(8) <= 1 && beside[1].abs_diff(4) <= 1, "{beside:?}");
        assert_eq!(pixel(&mut app, 198, 50), Color::BLACK);
        assert_eq!(pixel(&mut app, 250, 50), Color::hex(0x004080));
    }
}

#[test]
fn they_animate_without_rastering() {
    let mut app = window(0, |size, ui| {
        let filters = [Filter::mosaic(2 + *size), Filter::bloom(2 + *size, 0.5, 1)];
        column().padding(20).filter(filters).transition(ms(200)).show(ui, |ui| label("Hello").show(ui));
    });
    let before = app.image();
    *app.state_mut() = 8;
    app.advance(ms(50));
    app.stats();
    app.advance(ms(50));
    assert_eq!(app.stats().pixels_rastered, 0);
    let between = app.image();
    app.advance(ms(200));
    assert!(before != between && between != app.image());
    assert_calm(&mut app);
}

#[test]
fn cells_scroll_with_their_box() {
    for backend in BACKENDS {
        let mut app = window((), |_, ui| {
            scroll().height(200).show(ui, |ui| {
                let ramp =
                    Gradient::linear(170, [(0.0, Color::RED), (0.2, Color::BLUE), (1.0, Color::WHITE)]);
                column().size(200, 600).gradient(ramp).filter([Filter::mosaic(16)]).empty(ui)
            });
        })
        .backend(backend);
        app.move_pointer(50, 50);
        let strip =
            |app: &mut Harness<()>, top| image::imageops::crop_imm(&app.image(), 0, top, 200, 150).to_image();
        let before = strip(&mut app, 21);
        app.scroll_by(0, 21);
        assert!(strip(&mut app, 0) == before);
        assert_calm(&mut app);
    }
}

#[test]
fn a_change_anywhere_behind_a_clipped_backdrop_leaves_no_stale_pixels() {
    let (mosaic, blur) = (Filter::mosaic(14), Filter::blur(2));
    for filters in [vec![mosaic], vec![mosaic, blur], vec![blur, mosaic, Filter::bloom(2, 0.3, 1)]] {
        let mut app = window(0, move |at, ui| {
            block("Dot", 4, 4, Color::RED).absolute().left(*at).top(*at).empty(ui);
            column().absolute().left(-11).top(-9).size(58, 54).backdrop_filter(filters.clone()).empty(ui);
        })
        .size(64, 64);
        for at in (0..50).step_by(3) {
            *app.state_mut() = at;
            assert_calm(&mut app);
        }
    }
}
