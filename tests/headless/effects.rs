//! What filters and backdrops cost, and the budgets that hold under many effects.

use tilepane::TileSettings;
use tilepane::prelude::*;
use tilepane::shape::circle;
use tilepane::testing::Harness;

use crate::backends::assert_backends_agree;
use crate::support::{
    BACKENDS, ShowEmpty, assert_fresh, assert_near, block, largest_difference, pixel, tile_bytes, window,
};

const SMALL_TILES: TileSettings = TileSettings { width: 64, height: 48, memory_budget: 64 << 20 };

#[test]
fn a_caret_blinking_beside_a_blurred_panel_does_not_blur_it_again() {
    let mut app = window(String::new(), |text, ui| {
        row().align_items(Align::Start).show(ui, |ui| {
            block("Frosted", 100, 100, Color::RED.with_alpha(0.3))
                .backdrop_filter([Filter::blur(12)])
                .empty(ui);
            text_input(text).name("Field").width(120).show(ui);
            block("Blurred", 100, 100, Color::BLUE).blur(6).empty(ui);
        });
    });
    app.get("Field").click();
    let mut blinks = 0;
    for _ in 0..30 {
        app.advance(ms(100));
        if blinks > 0 {
            assert_eq!(app.stats().pixels_filtered, 0);
        }
        blinks += app.stats().frames;
    }
    assert!(blinks >= 4, "the caret blinked {blinks} times");
    assert_fresh(&mut app);
}

#[test]
fn damage_grows_by_the_reach_of_a_filter_and_no_more() {
    let damage = |filter: Filter| {
        let mut app = window(Color::RED, move |color, ui| {
            block("Panel", 400, 300, Color::WHITE).padding(100).filter([filter]).show(ui, |ui| {
                block("Dot", 10, 10, *color).empty(ui);
            });
        });
        *app.state_mut() = Color::BLUE;
        let damaged = app.stats().damaged_pixels;
        assert_fresh(&mut app);
        damaged
    };
    assert_eq!(damage(Filter::sepia(1)), 100);
    // Three sigmas to each side.
    assert!((20 * 20..=34 * 34).contains(&damage(Filter::blur(4))));
}

#[test]
fn tiles_leave_no_seams_under_blur_scale_or_perspective() {
    let styles: [fn(Element) -> Element; 3] = [
        |e| e.blur(5).rotate(12),
        |e| e.scale(1.37),
        |e| e.transform([Step::perspective(400), Step::rotate_y(25)]),
    ];
    for (style, backend) in
        styles.into_iter().flat_map(|style| [(style, Backend::Cpu), (style, Backend::Gpu)])
    {
        let [whole, cut] = [TileSettings::default(), SMALL_TILES].map(|tiles| {
            let sheet = move || style(block("Sheet", 300, 220, Color::RED.with_alpha(0.5)).margin(40));
            window((), move |(), ui| _ = sheet().empty(ui)).tiles(tiles).backend(backend).image()
        });
        assert_eq!(largest_difference(&whole, &cut), 0, "on {backend:?}");
        let middle = cut.get_pixel(190, 150);
        assert!((100..260).all(|x| (100..200).all(|y| cut.get_pixel(x, y) == middle)), "on {backend:?}");
    }
}

#[test]
fn a_backdrop_is_left_alone_by_the_blend_mode_of_its_box() {
    let mut app = window((), |(), ui| {
        block("Ground", 100, 100, Color::rgb(200, 40, 0)).show(ui, |ui| {
            column().size(50, 50).backdrop_filter([Filter::invert(1)]).blend(Blend::Multiply).empty(ui);
        });
    });
    assert_near(pixel(&mut app, 25, 25), Color::rgb(55, 215, 255));
}

#[test]
fn plain_and_hidden_tiles_hold_no_pixels() {
    let mut app = window((), |(), ui| {
        label("Covered").own_layer().name("Below").show(ui);
        block("Cover", 400, 300, Color::BLUE).fixed().top(0).left(0).empty(ui);
    });
    assert_eq!(tile_bytes(&app), 0);
    assert_eq!(pixel(&mut app, 10, 10), Color::BLUE);
}

#[test]
fn a_highlight_casts_no_shadow_of_its_ancestors() {
    let mut app = window((), |(), ui| {
        column().filter([Filter::drop_shadow(0, 8, 0, Color::BLACK)]).show(ui, |ui| {
            block("First", 100, 30, Color::WHITE).highlight(|s| s.background(Color::RED)).empty(ui);
            block("Second", 100, 30, Color::WHITE).empty(ui);
        });
    });
    app.move_pointer(20, 10);
    assert_eq!([pixel(&mut app, 20, 10), pixel(&mut app, 20, 34)], [Color::RED, Color::WHITE]);
}

#[test]
fn a_change_inside_nested_backdrops_leaves_no_trace() {
    let mut app = window(Color::RED, |color, ui| {
        let frosted = || column().backdrop_filter([Filter::blur(4), Filter::brightness(0.5)]);
        frosted().size(300, 200).show(ui, |ui| {
            frosted().padding(80).show(ui, |ui| block("Dot", 10, 10, color.with_alpha(0.1)).empty(ui))
        });
    });
    *app.state_mut() = Color::BLUE;
    assert_fresh(&mut app);
}

#[test]
fn a_mask_follows_the_corners_of_a_box_that_paints_nothing() {
    let mut app = window(0, |radius, ui| {
        let mask = Gradient::linear(0, [(0, Color::BLACK), (1, Color::BLACK)]);
        column()
            .size(50, 50)
            .radius(*radius)
            .mask(mask)
            .show(ui, |ui| block("Fill", 50, 50, Color::RED).empty(ui));
    });
    assert_eq!(pixel(&mut app, 1, 1), Color::RED);
    *app.state_mut() = 25;
    assert_eq!(pixel(&mut app, 1, 1), Color::WHITE);
}

/// Each kind of wide blur, over and around dots that the state recolours.
fn wide_blurs(sigma: f32) -> Harness<'static, Color> {
    window(Color::RED, move |color, ui| {
        let dot = |ui: &mut Ui| block("Dot", 21, 13, *color).margin(27).empty(ui);
        row().wrap().show(ui, |ui| {
            for filter in [
                Filter::blur(sigma),
                Filter::drop_shadow(5, 9, sigma, Color::BLUE),
                Filter::bloom(sigma, 0.2, 1),
            ] {
                block("Filtered", 111, 97, Color::GRAY).margin(7).filter([filter]).show(ui, dot);
            }
            block("Card", 90, 70, Color::YELLOW)
                .radius(14)
                .shadow(0, 9, 2.0 * sigma, Color::BLACK)
                .show(ui, dot);
            canvas().size(210, 150).show(ui, |painter| {
                circle(vec2(101.0, 67.0), 40)
                    .fill(*color)
                    .shadow(3, 5, 2.0 * sigma, Color::BLACK)
                    .show(painter);
            });
        });
        let pane = column().absolute().left(13).top(131).size(150, 140).radius(20);
        pane.backdrop_filter([Filter::blur(sigma), Filter::saturate(1.2)]).empty(ui);
    })
}

#[test]
fn wide_blurs_are_alike_on_both_back_ends_and_in_any_part() {
    for sigma in [6.0, 13.0, 45.0] {
        assert_backends_agree(&format!("sigma {sigma}"), || wide_blurs(sigma));
        for backend in BACKENDS {
            let mut app = wide_blurs(sigma).backend(backend);
            let before = app.image();
            assert!(
                before == wide_blurs(sigma).tiles(SMALL_TILES).backend(backend).image(),
                "on {backend:?}"
            );
            *app.state_mut() = Color::BLUE;
            assert!(app.image() != before);
            assert_fresh(&mut app);
        }
    }
}

#[test]
fn a_blurred_box_keeps_its_pixels_as_it_moves() {
    let mut app = window(0, |left, ui| {
        block("Blurred", 37, 90, Color::BLACK).absolute().left(100 + *left).top(100).blur(21).empty(ui);
    });
    let first = app.image();
    for left in 1..8_u32 {
        *app.state_mut() = left;
        let moved = app.image();
        assert!((0..300).all(|x| moved.get_pixel(x + left, 140) == first.get_pixel(x, 140)));
    }
}
