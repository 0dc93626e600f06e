//! Boxes, shadows, glyphs, images and paths, checked by their pixels.

use tilepane::prelude::*;
use tilepane::shape::{Stroke, circle, polygon, polyline};
use tilepane::testing::Harness;

use crate::support::{
    BACKENDS, ShowEmpty, assert_calm, assert_fresh, assert_near, block, inked, largest_difference, pixel,
    window,
};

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

/// The lengths of the runs of pixels that pass `test`, down the window or across it.
fn runs<S>(app: &mut Harness<S>, across: bool, test: fn([u8; 4]) -> bool) -> Vec<usize> {
    let image = app.image();
    let pixel = |at| if across { image.get_pixel(at, 20).0 } else { image.get_pixel(20, at).0 };
    let passes: Vec<bool> = (0..image.width()).map(|at| test(pixel(at))).collect();
    passes.chunk_by(|a, b| a == b).filter(|run| run[0]).map(<[bool]>::len).collect()
}

fn is_white(pixel: [u8; 4]) -> bool {
    pixel == [255; 4]
}

fn stack(across: bool) -> Element {
    if across { row() } else { column() }
}

#[test]
fn hairlines_are_as_thick_as_borders_at_any_scale_and_offset() {
    type Line = fn(&mut Ui, bool) -> Response;
    let lines: [(f32, Line); 7] = [
        (1.0, |ui, _| separator().show(ui)),
        (1.0, |ui, _| column().basis(1).background(Color::RED).own_layer().empty(ui)),
        (2.0, |ui, _| column().basis(2).background(Color::RED).empty(ui)),
        (0.5, |ui, _| column().basis(0.5).background(Color::RED).empty(ui)),
        (1.0, |ui, across| stack(across).show(ui, |ui| separator().show(ui))),
        (1.0, |ui, across| {
            if across { row().border_left(1, Color::RED) } else { row().border_top(1, Color::RED) }.empty(ui)
        }),
        (1.0, |ui, across| {
            let line = column().absolute().right(0).bottom(0).background(Color::RED);
            let line = if across { line.top(0).width(1) } else { line.left(0).height(1) };
            column().relative().basis(4).show(ui, |ui| line.empty(ui))
        }),
    ];
    for (index, (thickness, line)) in lines.into_iter().enumerate() {
        for (scale, across) in [(1.0, false), (1.25, false), (1.5, true), (1.75, false), (2.25, true)] {
            let mut app = window(10.0, |offset, ui| {
                let all = stack(across).grow(1).gap(10).padding(*offset).right_to_left(scale > 2.0);
                all.show(ui, |ui| (0..8).for_each(|_| _ = line(ui, across)));
            })
            .size(140, 140)
            .scale(scale);
            for offset in [5.0, 5.4] {
                *app.state_mut() = offset;
                let expected = ((thickness * scale) as usize).max(1);
                assert_eq!(
                    runs(&mut app, across, |p| !is_white(p)),
                    [expected; 8],
                    "line {index} at {scale}"
                );
            }
            assert_calm(&mut app);
        }
    }
}

#[test]
fn what_touches_a_hairline_leaves_no_gap() {
    fn panel(ui: &mut Ui) -> Response {
        let fill = |ui: &mut Ui| column().grow(1).background(Color::BLUE).empty(ui);
        scroll().basis(10).show(ui, |ui| column().grow(1).own_layer().show(ui, fill))
    }
    fn line(ui: &mut Ui) -> Response {
        separator().background(Color::RED).show(ui)
    }
    let views: [fn(&mut Ui); 3] = [
        |ui| (0..8).for_each(|_| _ = [panel(ui), line(ui)]),
        |ui| (0..8).for_each(|_| _ = column().show(ui, |ui| _ = [panel(ui), line(ui)])),
        |ui| _ = column().gap(1).background(Color::RED).show(ui, |ui| (0..9).for_each(|_| _ = panel(ui))),
    ];
    for (index, view) in views.into_iter().enumerate() {
        for scale in [1.25, 1.5, 1.75] {
            let mut app = window((), |(), ui| view(ui)).size(120, 120).scale(scale);
            assert_eq!(runs(&mut app, false, |p| p == [255, 0, 0, 255]), [1; 8], "view {index} at {scale}");
            assert_eq!(runs(&mut app, false, is_white).len(), 1, "view {index} at {scale}");
        }
    }
}

#[test]
fn thin_boxes_side_by_side_still_tile() {
    let mut app = window((), |(), ui| {
        (0..100).for_each(|_| {
            _ = row()
                .height(1)
                .show(ui, |ui| row().grow(1).background(Color::BLACK.with_alpha(0.5)).empty(ui))
        });
    })
    .size(120, 120)
    .scale(1.25);
    assert_eq!(runs(&mut app, false, |p| (127..=128).contains(&p[0])), [125]);
}

#[test]
fn the_lines_of_splitters_and_tabs_are_one_pixel_thick() {
    for (offset, scale) in (0..4).flat_map(|offset| [(offset, 1.25), (offset, 1.75)]) {
        let mut split = window((), |(), ui| _ = splitter().grow(1).margin_left(offset).show(ui, |_, _| ()));
        split = split.size(200, 40).scale(scale);
        assert_eq!(runs(&mut split, true, |p| !is_white(p)), [1], "{offset} at {scale}");
        let mut strip = window((), |(), ui| _ = tabs(&mut 0, [(1, "")]).margin_top(offset).show(ui));
        strip = strip.size(60, 60).scale(scale);
        assert_eq!(runs(&mut strip, false, |p| !is_white(p)), [1], "{offset} at {scale}");
    }
}

#[test]
fn hairlines_keep_one_thickness_in_a_layer_that_is_scaled() {
    for (backend, zoom, expected) in [(BACKENDS[0], 0.4, 1), (BACKENDS[0], 1.3, 1), (BACKENDS[1], 1.6, 2)] {
        let mut app = window(10, |gap, ui| {
            let lines = column().gap(*gap).padding_y(5).origin(0, 0).scale(zoom);
            lines.show(ui, |ui| (0..8).for_each(|_| _ = separator().show(ui)));
        })
        .size(200, 200)
        .backend(backend);
        for gap in [10, 12] {
            *app.state_mut() = gap;
            assert_eq!(runs(&mut app, false, |p| !is_white(p)), [expected; 8], "at {zoom}");
        }
        assert_calm(&mut app);
    }
}

#[test]
fn reflections_nest_to_any_depth() {
    fn mirrored(ui: &mut Ui, depth: u32) -> Response {
        match depth {
            0 => block("Dot", 2, 30, Color::RED).empty(ui),
            _ => column().width(2 << depth).reflect(Side::Right, 0).padding_left(1).show(ui, |ui| {
                column().margin_left(-i32::from(depth > 1)).show(ui, |ui| mirrored(ui, depth - 1))
            }),
        }
    }
    for backend in BACKENDS {
        let mut app = window(0, |depth, ui| _ = mirrored(ui, *depth)).size(2100, 40).backend(backend);
        for depth in [4, 9, 6] {
            *app.state_mut() = depth;
            assert_eq!(runs(&mut app, true, |p| !is_white(p)), vec![2; 1 << depth], "{backend:?}");
            assert_calm(&mut app);
        }
    }
}

#[test]
fn a_reflection_looks_the_same_however_many_are_around_it() {
    fn inside(ui: &mut Ui, depth: u32, (color, side): (Color, Side)) -> Response {
        if depth > 0 {
            // Its own image is out of the window.
            return column()
                .reflect(Side::Below, 1000 * depth)
                .show(ui, |ui| inside(ui, depth - 1, (color, side)));
        }
        let fade = Gradient::linear(135, [(0.0, Color::TRANSPARENT), (1.0, Color::BLACK)]);
        let card = column().size(40, 30).margin(50).radius(8).reflect(side, 3).reflection_mask(fade);
        column().size(120, 100).clip().show(ui, |ui| {
            card.shrink(0).background(Color::BLUE).show(ui, |ui| block("Mark", 15, 10, color).empty(ui))
        })
    }
    for (backend, scale) in BACKENDS.into_iter().zip([1.25, 1.0]) {
        let mut apps = [0, 3, 40].map(|depth| {
            let app = window((Color::RED, Side::Below), move |look, ui| _ = inside(ui, depth, *look));
            app.size(140, 120).scale(scale).backend(backend)
        });
        for look in [(Color::RED, Side::Below), (Color::BLACK, Side::Below), (Color::BLACK, Side::Left)] {
            let [alone, nested @ ..] = apps.each_mut().map(|app| {
                *app.state_mut() = look;
                assert_calm(app);
                app.image()
            });
            assert!(nested.iter().all(|nested| largest_difference(&alone, nested) <= 2), "{backend:?}");
        }
    }
}
