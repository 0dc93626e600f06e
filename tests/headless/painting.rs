//! Boxes, shadows, glyphs, images and paths, checked by their pixels.

use tilepane::prelude::*;
use tilepane::shape::{Stroke, circle, polygon, polyline};

use crate::support::{ShowEmpty, assert_fresh, assert_near, block, inked, pixel, window};

#[test]
fn a_box_has_its_border_over_its_background_and_smooth_corners() {
    let mut app = window((), |(), ui| {
        _ = block("Box", 100, 100, Color::RED).border(4, Color::BLUE.with_alpha(0.5)).radius(30).empty(ui)
    });
    assert_eq!(
        [pixel(&mut app, 50, 4), pixel(&mut app, 3, 3), pixel(&mut app, 100, 50)],
        [Color::RED, Color::WHITE, Color::WHITE]
    );
    assert_near(pixel(&mut app, 50, 3), Color::rgb(127, 0, 128));
    assert!(
        app.image().pixels().filter(|pixel| (30..225).contains(&pixel.0[1])).count() > 60,
        "the corners are anti-aliased"
    );
}

#[test]
fn a_shadow_is_a_gaussian_blur_outside_its_box() {
    let mut app = window((), |(), ui| {
        _ = block("Box", 200, 100, Color::TRANSPARENT).margin(50).shadow(0, 40, 20, Color::BLACK).empty(ui)
    });
    assert_eq!(pixel(&mut app, 150, 140), Color::WHITE);
    // The shadow's edge is at y = 190, and a standard deviation is 10.
    for (y, light) in [(179, 0.1469), (190, 0.5199), (200, 0.8531), (209, 0.9744)] {
        assert!((f32::from(pixel(&mut app, 150, y).r) - 255.0 * light).abs() <= 1.5, "at {y}");
    }
}

#[test]
fn nested_rounded_clips_all_cut() {
    let mut app = window((), |(), ui| {
        column().size(100, 100).radii([40, 0, 0, 0]).clip().show(ui, |ui| {
            scroll().size(100, 100).radii([0, 40, 0, 0]).show(ui, |ui| {
                column()
                    .radii([0, 0, 40, 0])
                    .clip()
                    .show(ui, |ui| block("Fill", 100, 100, Color::RED).empty(ui))
            })
        });
    });
    let corners = [(2, 2), (97, 2), (97, 97), (2, 97)].map(|(x, y)| pixel(&mut app, x, y));
    assert_eq!(corners, [Color::WHITE, Color::WHITE, Color::WHITE, Color::RED]);
}

#[test]
fn an_image_is_exact_at_its_own_size_and_averaged_when_small() {
    let checks = Image::from_fn(128, 128, |x, y| if (x + y) % 2 == 0 { Color::BLACK } else { Color::WHITE });
    let mut app = window((), |(), ui| {
        row().align_items(Align::Start).show(ui, |ui| {
            image(&checks).show(ui);
            image(&checks).width(13).show(ui)
        });
    });
    assert_eq!([pixel(&mut app, 10, 10), pixel(&mut app, 11, 10)], [Color::BLACK, Color::WHITE]);
    (128..141).for_each(|x| assert_near(pixel(&mut app, x, 6), Color::GRAY));
}

#[test]
fn an_image_wider_than_any_texture_is_shown() {
    let strip = Image::from_fn(40_000, 2, |_, _| Color::RED);
    let mut app = window((), |(), ui| _ = image(&strip).size(40_000, 20).fit(ImageFit::Fill).show(ui));
    assert_eq!(pixel(&mut app, 200, 10), Color::RED);
}

#[test]
fn a_filled_circle_covers_its_true_area_with_soft_edges() {
    let mut app = window((), |(), ui| {
        _ = canvas().grow(1).show(ui, |painter| painter.fill(circle(vec2(130.3, 128.6), 100), Color::BLACK))
    });
    let image = app.image();
    let area: f32 = image.pixels().map(|pixel| 1.0 - f32::from(pixel.0[0]) / 255.0).sum();
    assert!((area / (std::f32::consts::PI * 1e4) - 1.0).abs() < 0.002, "{area}");
    let levels: std::collections::BTreeSet<u8> = image.pixels().map(|pixel| pixel.0[0]).collect();
    assert!(levels.len() >= 15, "{levels:?}");
}

#[test]
fn a_translucent_stroke_is_blended_once_where_it_crosses_itself() {
    let points = [vec2(20.0, 20.0), vec2(120.0, 120.0), vec2(120.0, 20.0), vec2(20.0, 120.0)];
    let mut app = window((), |(), ui| {
        _ = canvas().show(ui, |painter| {
            painter.stroke(polyline(points), Stroke::round(16), Color::BLACK.with_alpha(0.5))
        })
    });
    assert_near(pixel(&mut app, 70, 70), Color::rgb(127, 127, 127));
    assert!(app.image().pixels().all(|pixel| pixel.0[0] >= 126));
}

#[test]
fn short_thick_strokes_and_flat_triangles_have_no_spikes_and_leave_nothing() {
    let points = [vec2(100.0, 100.0), vec2(102.0, 97.0), vec2(105.0, 97.0)];
    let mut app = window(true, |shown, ui| {
        canvas().grow(1).show(ui, |painter| {
            if *shown {
                painter.stroke(polyline(points), Stroke::round(100), Color::BLACK);
                painter.fill(
                    polygon([vec2(200.0, 250.0), vec2(380.0, 250.0), vec2(290.0, 250.4)]),
                    Color::BLACK,
                );
            }
        });
    });
    let near_line = |point: Vec2| points.iter().any(|on| on.distance(point) <= 51.0);
    let image = app.image();
    assert!(inked(&image).count() > 7800);
    assert!(
        inked(&image).all(
            |point| near_line(point) || Rect::new(vec2(199.0, 249.0), vec2(381.0, 252.0)).contains(point)
        )
    );
    *app.state_mut() = false;
    assert_eq!(inked(&app.image()).count(), 0);
}

#[test]
fn moving_one_shape_damages_only_that_shape() {
    let mut app = window(50.0, |x, ui| {
        canvas().grow(1).show(ui, |painter| {
            painter.fill(circle(vec2(200.0, 150.0), 140), Color::RED);
            painter.fill(circle(vec2(*x, 150.0), 5), Color::BLUE);
            painter.stroke(circle(vec2(200.0, 150.0), 100), 3, Color::BLACK);
        });
    });
    *app.state_mut() = 100.0;
    assert_eq!(app.stats().damaged_pixels, 2 * 12 * 12);
    assert_fresh(&mut app);
}

#[test]
fn a_full_glyph_atlas_evicts_without_changing_the_picture() {
    // Each page takes over a tenth of the atlas, at a size of its own.
    let mut app = window(0, |page, ui| {
        let alphabet: String = ('!'..='~').chain('À'..='ÿ').flat_map(|c| [c, ' ']).collect();
        label(alphabet).font_size(120 - *page).line_height(0.8).show(ui);
    })
    .size(1600, 1300);
    let first = app.image();
    for page in 1..=12 {
        *app.state_mut() = page;
    }
    assert_fresh(&mut app);
    *app.state_mut() = 0;
    assert!(app.image() == first && inked(&first).count() > 100_000);
}

#[test]
fn very_large_text_is_drawn_as_outlines_of_the_same_shape() {
    let ink_at = |size: f32| {
        let mut app = window((), |(), ui| _ = label("Rg").font_size(size).line_height(1.2).show(ui));
        inked(&app.image()).count() as f32 / (size * size)
    };
    assert!((ink_at(200.0) / ink_at(120.0) - 1.0).abs() < 0.08);
}
