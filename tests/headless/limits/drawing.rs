//! Many layers, wide blurs, deep zooms and a million points.

use tilepane::prelude::*;
use tilepane::shape::{Points, points};
use tilepane::testing::Harness;
use tilepane::{LayerReason, TileSettings};

use super::cap::Cap;
use crate::support::{ShowEmpty, assert_calm, assert_near, block, pixel, sketch, tile_bytes, window};

const CAP: Cap = Cap { mebibytes: 160, seconds: 3 };

fn rows(count: usize, style: fn(Element) -> Element) -> Harness<'static, ()> {
    window((), move |(), ui| {
        scroll().show(ui, |ui| {
            for index in 0..count {
                style(row().key(index).shrink(0).height(20).background(Color::BLACK))
                    .show(ui, |ui| label(index).show(ui));
                // What is between two layers has to find its way back to the one below them.
                block("", 5, 2, Color::RED).relative().key(("rule", index)).empty(ui);
            }
        });
    })
}

#[test]
fn five_thousand_translucent_rows_stay_within_the_budgets() {
    const BUDGET: usize = 4 << 20;
    CAP.on_each_backend(|backend| {
        let tiles = TileSettings { memory_budget: BUDGET, ..TileSettings::default() };
        let mut app = rows(5000, |row| row.opacity(0.5)).tiles(tiles).backend(backend);
        app.move_pointer(200, 150);
        for _ in 0..12 {
            app.scroll_by(0, 400 * 22);
            let layers = app.layers();
            assert!(
                layers.iter().filter(|layer| layer.reasons.contains(&LayerReason::Opacity)).count() <= 32
            );
            assert!(layers.len() <= 40, "{} layers", layers.len());
            assert!(tile_bytes(&app) <= BUDGET);
            assert_near(pixel(&mut app, 200, 120), Color::rgb(127, 127, 127));
        }
        assert_calm(&mut app);
    });
}

#[test]
fn tests_for_overlap_grow_in_proportion_to_the_rows() {
    CAP.run(|| {
        let translucent = rows(5000, |row| row.opacity(0.5)).stats();
        assert!(translucent.overlap_tests <= translucent.items_layered, "{translucent:?}");
        // No budget keeps these from having a layer each.
        let [few, many] = [1000, 5000].map(|count| rows(count, |row| row.opacity(0.5).own_layer()).stats());
        assert!(few.overlap_tests > 0 && many.overlap_tests <= 6 * few.overlap_tests, "{few:?} {many:?}");
        assert!(many.overlap_tests <= 48 * many.items_layered, "{many:?}");
    });
}

#[test]
fn a_blur_counts_up_to_a_hundred_device_pixels() {
    let filters: [fn(Element, f32) -> Element; 4] = [
        |element, sigma| element.blur(sigma),
        |element, sigma| element.filter([Filter::drop_shadow(0, 0, sigma, Color::BLUE)]),
        |element, sigma| element.filter([Filter::bloom(sigma, 0, 1)]),
        |element, sigma| element.background(Color::TRANSPARENT).backdrop_filter([Filter::blur(sigma)]),
    ];
    CAP.on_each_backend(|backend| {
        // A software driver is slow at wide blurs, and the limit is applied before a back end sees it.
        for filter in filters.into_iter().take(if backend == Backend::Gpu { 1 } else { filters.len() }) {
            let mut app = window(0.0, |sigma, ui| {
                block("Behind", 40, 75, Color::BLACK).absolute().empty(ui);
                filter(block("Blurred", 80, 60, Color::GRAY), *sigma).empty(ui);
            })
            .size(100, 75)
            .scale(2)
            .backend(backend);
            let [below, at, beyond] = [40.0, 50.0, 1e9].map(|sigma| {
                *app.state_mut() = sigma;
                app.image()
            });
            assert!(below != at && at == beyond);
        }
    });
}

#[test]
fn a_blurred_box_of_any_size_filters_only_the_window_and_its_reach() {
    // Three sigmas, and a little for filtering between the cells that so wide a blur is taken over.
    const REACH: usize = 320;
    CAP.on_each_backend(|backend| {
        let mut app = window((), |(), ui| {
            block("Vast", 1_000_000, 1_000_000, Color::BLUE)
                .absolute()
                .left(-5000)
                .top(-5000)
                .blur(1e6)
                .empty(ui);
        })
        .backend(backend);
        let (stats, surface) = (app.stats(), (400 + 2 * REACH) * (300 + 2 * REACH));
        assert!((400 * 300..=surface).contains(&stats.pixels_filtered), "{stats:?}");
        assert!(stats.pixels_rastered <= 4 * surface, "{stats:?}");
        assert!(app.image().pixels().all(|pixel| pixel.0 == Color::BLUE.to_array()));
    });
}

#[test]
fn a_layer_scaled_a_thousand_times_has_only_its_visible_tiles() {
    CAP.on_each_backend(|backend| {
        let mut app = window(1, |scale, ui| {
            let layer = column().grow(1).center().background(Color::BLUE).scale(*scale).transition(ms(100));
            layer.show(ui, |ui| label("\u{25a0}").color(Color::RED).show(ui));
        })
        .backend(backend);
        *app.state_mut() = 1000;
        for _ in 0..6 {
            app.advance(ms(20));
            assert!(tile_bytes(&app) < 24 << 20, "{:?}", app.layers());
        }
        assert_eq!(pixel(&mut app, 200, 150), Color::RED);
        assert_calm(&mut app);
    });
}

#[test]
fn a_glyph_scaled_a_thousand_times_keeps_a_sharp_edge() {
    CAP.on_each_backend(|backend| {
        let mut app = window(0, |shift, ui| {
            let letter = label("H").color(Color::BLACK).font_size(20).line_height(1).origin(0, 0);
            letter.scale(1000).translate(-*shift, -7000).show(ui);
        })
        .backend(backend);
        // Along the letter's margin, until its first stem comes into view.
        while pixel(&mut app, 399, 150) != Color::BLACK {
            assert!(*app.state() < 5000, "the stem never came");
            *app.state_mut() += 300;
            assert!(app.stats().pixels_rastered <= 2 * 2040 * 3 * 256, "{:?}", app.stats());
        }
        let image = app.image();
        let shades: Vec<u8> = (0..400).map(|x| image.get_pixel(x, 150)[0]).collect();
        assert!(shades[0] == 255 && shades.iter().filter(|shade| (1..255).contains(*shade)).count() <= 1);
    });
}

#[test]
fn a_million_points_are_compared_by_address_and_culled_in_chunks() {
    CAP.on_each_backend(|backend| {
        let lattice = (0..1_000_000).map(|index| (f64::from(index % 1000), f64::from(index / 1000)));
        let cloud = Points::new(lattice);
        let mut app = sketch(0.25, |zoom, painter| {
            let mapping = tilepane::glam::DAffine2::from_scale(tilepane::glam::DVec2::splat(*zoom));
            points(&cloud, 2, Color::BLUE).mapped(mapping).show(painter);
        })
        .backend(backend);
        assert!((1_000_000..1_100_000).contains(&app.stats().bulk_items_drawn), "{:?}", app.stats());
        assert_eq!([pixel(&mut app, 120, 120), pixel(&mut app, 300, 120)], [Color::BLUE, Color::WHITE]);

        let allocated = allocation_counter::measure(|| {
            app.state_mut();
            app.state();
        });
        let stats = app.stats();
        assert_eq!((stats.view_runs, stats.bulk_items_drawn, stats.damaged_pixels), (1, 0, 0));
        assert!(allocated.bytes_total < 10_000, "{allocated:?}");

        *app.state_mut() = 20.0;
        assert!((300..1000).contains(&app.stats().bulk_items_drawn), "{:?}", app.stats());
        assert_eq!(pixel(&mut app, 110, 110), Color::WHITE);
        assert_ne!(pixel(&mut app, 100, 100), Color::WHITE);
        assert_calm(&mut app);
    });
}
