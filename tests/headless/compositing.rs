//! Promotion, group opacity, the hover layer, tiles and their budget.

use tilepane::LayerReason::*;
use tilepane::TileSettings;
use tilepane::prelude::*;

use crate::support::{
    ShowEmpty, assert_fresh, assert_near, block, largest_difference, pixel, reasons, tile_bytes, window,
};

#[test]
fn each_promotion_has_its_reason() {
    type Style = fn(Element) -> Element;
    let cases: [(Style, &[_]); 14] = [
        (|e| e.sticky().top(0), &[Root, Sticky]),
        (|e| e.blur(2), &[Root, tilepane::LayerReason::Filter]),
        (|e| e.backdrop_filter([tilepane::prelude::Filter::blur(2)]), &[Root, Backdrop]),
        (|e| e.blend(tilepane::prelude::Blend::Screen), &[Root, tilepane::LayerReason::Blend]),
        (|e| e.mask(Gradient::linear(0, [(0, Color::RED), (1, Color::TRANSPARENT)])), &[Root, Mask]),
        (|e| e.reflect(Side::Below, 0), &[Root, Reflection, Reflection]),
        (|e| e.rotate_y(20).preserve_3d(), &[Root, Transform, ThreeD]),
        (|e| e, &[Root]),
        (|e| e.opacity(1).translate(0, 0).transition(ms(100)), &[Root]),
        (|e| e.opacity(0.5), &[Root, Opacity]),
        (|e| e.rotate(10), &[Root, Transform]),
        (|e| e.fixed(), &[Root, Fixed]),
        (|e| e.own_layer(), &[Root, Explicit]),
        (|e| e.enter(|s| s.opacity(0)).transition(ms(100)), &[Root, Opacity, Animation]),
    ];
    for (style, expected) in cases {
        assert_eq!(
            reasons(&window((), |(), ui| _ = style(block("Box", 50, 50, Color::RED)).empty(ui))),
            expected
        );
    }
    let scroller =
        window((), |(), ui| _ = scroll().show(ui, |ui| block("Tall", 50, 900, Color::RED).empty(ui)));
    assert_eq!(reasons(&scroller), [Root, Scroller, Scrollbar]);
}

#[test]
fn later_content_gets_a_layer_only_where_it_overlaps() {
    let mut app = window(100, |left, ui| {
        block("Faded", 50, 50, Color::RED).opacity(0.5).empty(ui);
        block("Later", 50, 50, Color::BLUE).absolute().left(*left).empty(ui);
    });
    assert_eq!(reasons(&app), [Root, Opacity]);
    assert_eq!(app.layers()[1].name, "Faded");
    *app.state_mut() = 25;
    assert_eq!((reasons(&app), pixel(&mut app, 30, 10)), (vec![Root, Opacity, Overlap], Color::BLUE));
}

#[test]
fn content_stays_above_a_layer_that_slides_under_it() {
    let mut app = window(0, |x, ui| {
        block("Slider", 50, 50, Color::RED).translate(*x, 0).empty(ui);
        block("Later", 50, 50, Color::BLUE).absolute().left(200).empty(ui);
    });
    for x in (20..=300).step_by(20) {
        *app.state_mut() = x;
        assert_eq!([pixel(&mut app, 210, 10), pixel(&mut app, 240, 10)], [Color::BLUE; 2], "at {x}");
        assert!(x < 100 || app.stats().tiles_rastered == 0, "at {x}: {:?}", app.stats());
    }
}

#[test]
fn opacity_applies_to_the_group_even_across_layers() {
    for inner_layer in [false, true] {
        let mut app = window((), |(), ui| {
            block("Group", 100, 100, Color::RED).opacity(0.5).show(ui, |ui| {
                block("Top", 50, 50, Color::BLUE).when(inner_layer, Styled::own_layer).empty(ui)
            });
        });
        assert_near(pixel(&mut app, 10, 10), Color::rgb(127, 127, 255));
        assert_near(pixel(&mut app, 80, 80), Color::rgb(255, 127, 127));
    }
}

#[test]
fn promotion_moves_a_settled_picture_by_two_levels_at_most() {
    for scale in [1.0, 1.25, 2.0] {
        let [flat, promoted] = [false, true].map(|promote| {
            window((), |(), ui| {
                column()
                    .margin(10.3)
                    .padding(7.7)
                    .gap(3.3)
                    .radius(9)
                    .clip()
                    .shadow(0, 3, 9, Color::GRAY)
                    .when(promote, Styled::own_layer)
                    .show(ui, |ui| {
                        label("Text stays as sharp in a layer").show(ui);
                        checkbox(&mut true, "Ticked").show(ui);
                        button("Button").show(ui)
                    });
            })
            .scale(scale)
            .image()
        });
        assert!(largest_difference(&flat, &promoted) <= 2, "at scale {scale}");
    }
}

#[test]
fn a_scaled_layer_at_rest_is_as_sharp_as_larger_text() {
    let mut scaled = window((), |(), ui| {
        _ = label("Sharp").size(100, 20).margin_left(50).margin_top(10).scale(2).show(ui)
    });
    let mut larger = window((), |(), ui| _ = label("Sharp").show(ui)).size(200, 150).scale(2);
    assert!(largest_difference(&scaled.image(), &larger.image()) <= 2);
}

#[test]
fn tiles_leave_no_seams_under_rotation() {
    let mut app = window((), |(), ui| {
        _ = block("Sheet", 900, 900, Color::BLACK.with_alpha(0.5)).margin(-250).rotate(17).empty(ui)
    })
    .tiles(TileSettings { width: 50, height: 40, ..TileSettings::default() });
    assert!(app.image().pixels().all(|pixel| (127..=128).contains(&pixel.0[0])));
}

#[test]
fn a_highlight_is_a_mirror_that_rasters_nothing_below() {
    let mut app = window(true, |shown, ui| {
        if *shown {
            block("Cell", 100, 40, Color::RED)
                .margin(50)
                .highlight(|s| s.background(Color::BLUE).scale(1.5))
                .show(ui, |ui| block("Mark", 20, 20, Color::GREEN).empty(ui));
        }
    });
    let before = app.image();
    app.get("Cell").hover();
    assert_eq!((reasons(&app), app.stats().view_runs, app.stats().tiles_rastered), (vec![Root, Hover], 0, 1));
    assert_eq!([pixel(&mut app, 170, 95), pixel(&mut app, 30, 45)], [Color::BLUE, Color::GREEN]);
    app.move_pointer(300, 200);
    assert_eq!((reasons(&app), app.stats().tiles_rastered), (vec![Root], 0));
    assert!(app.image() == before);
    app.get("Cell").hover();
    *app.state_mut() = false;
    assert_eq!((reasons(&app), pixel(&mut app, 100, 70)), (vec![Root], Color::WHITE));
}

#[test]
fn tiles_are_sparse_cropped_and_kept_within_their_budget() {
    let budget = 2 << 20;
    let mut app = window((), |(), ui| {
        // Only a layer that is not on whole pixels, or is under an effect, always keeps its tiles.
        scroll().grow(1).filter([tilepane::prelude::Filter::brightness(1.001)]).show(ui, |ui| {
            // The border keeps its tiles from being one colour, which would need no pixels.
            block("Long", 200, 20_000, Color::RED).border(1, Color::BLACK).empty(ui);
            column().height(1_000_000).empty(ui);
            block("End", 30, 30, Color::BLUE).empty(ui)
        });
    })
    .tiles(TileSettings { memory_budget: budget, ..TileSettings::default() });
    let content = app.layers().into_iter().find(|layer| layer.reasons.contains(&Scroller)).unwrap();
    assert!(content.tiles == 2 && content.bytes < 400_000, "{content:?}");
    app.move_pointer(10, 10);
    let mut evicted = 0;
    for _ in 0..40 {
        app.scroll_by(0, 400);
        evicted += app.stats().tiles_evicted;
        assert!(tile_bytes(&app) <= budget);
    }
    assert!(evicted > 30);
    app.scroll_by(0, 500_000);
    assert_eq!(app.stats().tiles_rastered, 0, "empty tiles have no pixels");
    app.scroll_by(0, 1e7);
    assert_eq!(pixel(&mut app, 10, 290), Color::BLUE);
    app.scroll_by(0, -1e7);
    assert_eq!(pixel(&mut app, 10, 10), Color::RED);
}

#[test]
fn the_damage_overlay_flashes_fades_and_leaves_nothing_behind() {
    let mut app = window(false, |on, ui| {
        ui.show_damage(*on);
        block("Box", 50, 50, Color::WHITE).margin(100).hover(|s| s.background(Color::BLACK)).empty(ui);
    });
    let plain = app.image();
    *app.state_mut() = true;
    assert_ne!(pixel(&mut app, 0, 100), Color::WHITE, "the root layer is outlined");
    app.get("Box").hover();
    app.move_pointer(0, 0);
    assert_ne!(pixel(&mut app, 120, 120), Color::WHITE);
    assert_fresh(&mut app);
    app.advance(ms(1000));
    assert!(app.is_asleep() && pixel(&mut app, 120, 120) == Color::WHITE);
    *app.state_mut() = false;
    assert!(app.image() == plain);
}
