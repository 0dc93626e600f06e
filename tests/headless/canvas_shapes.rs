//! What a canvas draws, checked by its pixels on both back ends, and what drawing it again costs.

mod strokes_and_discs;

use std::f32::consts::PI;

use tilepane::glam::Affine2;
use tilepane::prelude::*;
use tilepane::shape::*;
use tilepane::testing::Harness;

use crate::support::{
    BACKENDS, assert_calm, assert_fresh, assert_near, inked, largest_difference, pixel, sketch, window,
};

const CENTER: Vec2 = vec2(150.3, 140.6);

fn square(x: f32, y: f32, side: f32) -> Rect {
    Rect::from_origin_size(vec2(x, y), Vec2::splat(side))
}

fn still(backend: Backend, draw: impl Fn(&mut Painter) + 'static) -> Harness<'static, ()> {
    sketch((), move |(), painter| draw(painter)).backend(backend)
}

/// The area that is black, in logical pixels.
#[track_caller]
fn assert_covers(expected: f32, draw: impl Fn(&mut Painter) + Clone + 'static) {
    for (backend, scale) in [(Backend::Cpu, 1.0), (Backend::Cpu, 1.25), (Backend::Gpu, 1.25)] {
        let mut app = still(backend, draw.clone()).scale(scale);
        let area = app.image().pixels().map(|pixel| 1.0 - f32::from(pixel.0[0]) / 255.0).sum::<f32>()
            / (scale * scale);
        assert!((area / expected - 1.0).abs() < 0.006, "{area} is not {expected} on {backend:?} at {scale}");
        assert_calm(&mut app);
    }
}

#[test]
fn each_outline_covers_its_true_area() {
    assert_covers(PI * 90.0 * 40.0, |p| p.fill(ellipse(CENTER, 90, 40), Color::BLACK));
    assert_covers(PI * (6400.0 - 900.0), |p| p.fill(ring(CENTER, 30, 80), Color::BLACK));
    assert_covers(PI * (6400.0 - 900.0), |p| p.fill(sector(CENTER, 30, 80, 20, 400), Color::BLACK));
    assert_covers(PI * (6400.0 - 900.0) / 3.0, |p| p.fill(sector(CENTER, 30, 80, 20, -120), Color::BLACK));
    assert_covers(PI * 6400.0 / 4.0, |p| p.fill(sector(CENTER, 0, 80, 45, 90), Color::BLACK));
    assert_covers(PI * 80.0 * 6.0, |p| p.stroke(arc(CENTER, 80, 10, 180), 6, Color::BLACK));
    assert_covers(1e4 - (4.0 - PI) * 400.0, |p| {
        p.fill(rounded_rect(square(20.5, 20.5, 100.0), 20), Color::BLACK)
    });
    assert_covers(PI * 2500.0, |p| p.fill(rounded_rect(square(20.5, 20.5, 100.0), 999), Color::BLACK));
    // A parabola's segment is two thirds of its box.
    assert_covers(200.0 * 50.0 * 2.0 / 3.0, |p| {
        p.fill(
            |path: &mut Path| {
                _ = path.move_to(vec2(10.0, 10.0)).quad_to(vec2(110.0, 110.0), vec2(210.0, 10.0))
            },
            Color::BLACK,
        )
    });
    assert_covers(PI * 1250.0 + 1e4, |p| {
        p.fill(&Path::from_svg("m20,100 a50 50 0 0 1 100,0v100H20z").unwrap(), Color::BLACK)
    });
}

#[test]
fn the_fill_rule_decides_whether_an_inner_contour_is_a_hole() {
    for (rule, area) in [(FillRule::NonZero, 1e4), (FillRule::EvenOdd, 1e4 - 1600.0)] {
        assert_covers(area, move |p| {
            let both = |path: &mut Path| {
                [square(20.0, 20.0, 100.0), square(50.0, 50.0, 40.0)]
                    .into_iter()
                    .for_each(|part| part.trace(path))
            };
            both.fill(Color::BLACK).fill_rule(rule).show(p);
        });
    }
}

#[test]
fn caps_joins_and_dashes_add_and_take_their_areas() {
    let corner = [vec2(40.0, 40.0), vec2(140.0, 40.0), vec2(140.0, 140.0)];
    let pens = [
        (Stroke::new(40), 8000.0),
        (Stroke::new(40).join(Join::Bevel), 8000.0 - 200.0),
        (Stroke::new(40).join(Join::Round), 8000.0 - 400.0 + PI * 100.0),
        (Stroke::new(40).cap(Cap::Square), 8000.0 + 1600.0),
        (Stroke::new(40).cap(Cap::Round), 8000.0 + PI * 400.0),
        (Stroke::new(10).dashes([15, 25]), 5.0 * 150.0),
        (Stroke::new(10).dashes([15, 25]).dash_offset(5), 5.0 * 150.0),
        (Stroke::new(10).dashes([0.0, 0.0]), 2000.0),
        (Stroke::new(10).dashes([1e-6, 1e-6]), 2000.0),
    ];
    for (pen, area) in pens {
        assert_covers(area, move |p| p.stroke(polyline(corner), pen, Color::BLACK));
    }
    let dotted = Stroke::round(30).dashes([0, 45]);
    assert_covers(5.0 * PI * 225.0, move |p| p.stroke(polyline(corner), dotted, Color::BLACK));
}

#[test]
fn a_smooth_curve_passes_through_its_points_and_a_nan_is_a_gap() {
    let points = [(20.5, 100.5), (60.5, 20.5), (64.5, 90.5), (f32::NAN, 0.0), (200.5, 90.5), (260.5, 30.5)]
        .map(Vec2::from);
    let mut app = still(Backend::Cpu, move |p| p.stroke(smooth(points), Stroke::round(4), Color::BLACK));
    for point in points.into_iter().filter(|point| point.is_finite()) {
        assert_eq!(pixel(&mut app, point.x as u32, point.y as u32), Color::BLACK);
    }
    assert!(inked(&app.image()).all(|point| !(90.0..190.0).contains(&point.x) && point.y > 8.0));
}

#[test]
fn bad_svg_data_is_refused_with_its_cause() {
    let error = |data| Path::from_svg(data).unwrap_err().to_string();
    assert!(error("M0 0 L5 5 X").contains("position"), "{}", error("M0 0 L5 5 X"));
    assert!(error("M0 0 A1e300 1e300 0 1 1 5 5").contains("beyond"));
    assert_eq!(Path::from_svg(" \n").unwrap().segments(), []);
}

#[test]
fn a_gradient_lies_over_its_outline_and_turns_with_it() {
    for backend in BACKENDS {
        let mut app = still(backend, |p| {
            let ramp = || Gradient::linear(90, [(0.0, Color::BLACK), (1.0, Color::RED)]);
            p.fill(circle(vec2(70.0, 70.0), 50), ramp());
            square(200.0, 20.0, 100.0).fill(ramp()).rotate(90).show(p);
            p.stroke(line(vec2(20.0, 200.0), vec2(120.0, 200.0)), Stroke::round(10), ramp());
        });
        let quarter = Color::rgb((255.0 * 0.255) as u8, 0, 0);
        [(45, 70), (250, 45), (45, 200)]
            .into_iter()
            .for_each(|(x, y)| assert_near(pixel(&mut app, x, y), quarter));
        assert_eq!(pixel(&mut app, 22, 22), Color::WHITE);
    }
}

#[test]
fn a_shadow_is_the_shape_moved_and_blurred() {
    for backend in BACKENDS {
        let mut app = still(backend, |p| {
            _ = square(50.0, 20.0, 150.0).fill(Color::RED).shadow(0, 60, 20, Color::BLACK).show(p)
        });
        assert_eq!(pixel(&mut app, 120, 100), Color::RED);
        // The shadow's edge is at y = 230, and a standard deviation is 10.
        for (y, light) in [(219, 0.1469), (230, 0.5199), (240, 0.8531)] {
            assert!(
                (f32::from(pixel(&mut app, 120, y).g) - 255.0 * light).abs() <= 3.0,
                "at {y} on {backend:?}"
            );
        }
    }
}

#[test]
fn a_group_transforms_clips_and_fades_as_one() {
    assert_covers(PI * 3600.0 / 4.0, |p| {
        group().translate(CENTER.x, CENTER.y).rotate(30).scale(2).clip(circle(Vec2::ZERO, 30)).show(p, |p| {
            group()
                .clip(square(0.0, 0.0, 99.0))
                .show(p, |p| p.fill(square(-70.0, -70.0, 140.0), Color::BLACK))
        });
    });
    assert_covers(PI * 400.0 * 3.0, |p| {
        _ = circle(CENTER, 20)
            .fill(Color::BLACK)
            .transform(
                Affine2::from_cols_array(&[1.0, 0.0, 0.5, 1.0, -70.0, 0.0])
                    * Affine2::from_scale(vec2(1.5, 2.0))
                    * Affine2::from_translation(-CENTER / 3.0),
            )
            .show(p)
    });
    assert_covers((2e4 - 2500.0) / 2.0, |p| {
        _ = group()
            .opacity(0.5)
            .show(p, |p| [20.0, 70.0].into_iter().for_each(|at| p.fill(square(at, at, 100.0), Color::BLACK)))
    });
    assert_covers(110.0 * 110.0 / 2.0, |p| {
        _ = square(20.0, 20.0, 100.0).fill(Color::BLACK).stroke(10, Color::BLACK).opacity(0.5).show(p)
    });
}

#[test]
fn z_index_orders_the_shapes_of_a_group_and_the_group_as_a_whole() {
    let mut app = still(Backend::Cpu, |p| {
        group().z_index(1).show(p, |p| {
            square(0.0, 0.0, 10.0).fill(Color::RED).show(p);
            square(0.0, 0.0, 20.0).fill(Color::GREEN).z_index(-5).show(p)
        });
        p.fill(square(0.0, 0.0, 30.0), Color::BLUE);
    });
    assert_eq!([5, 15, 25].map(|at| pixel(&mut app, at, at)), [Color::RED, Color::GREEN, Color::BLUE]);
}

#[test]
fn a_crisp_line_has_no_grey_edge_at_any_scale() {
    for (backend, scale) in BACKENDS.into_iter().flat_map(|backend| [(backend, 1.0), (backend, 1.25)]) {
        let draw = |p: &mut Painter| {
            for y in (0..10).map(|row| 10.0 + row as f32 * 7.3) {
                line(vec2(0.0, y), vec2(80.0, y)).stroke(1, Color::BLACK).crisp().show(p);
            }
        };
        let image = still(backend, draw).scale(scale).image();
        assert!(image.pixels().all(|pixel| [0, 255].contains(&pixel.0[0])));
        assert_eq!(inked(&image).count() as f32, 10.0 * 80.0 * scale);
    }
}

fn ink_bounds<S>(app: &mut Harness<S>) -> Rect {
    inked(&app.image()).fold(Rect::NOTHING, |all, point| all.union(Rect::new(point, point)))
}

#[test]
fn text_matches_a_label_and_can_be_anchored_turned_and_cut() {
    for backend in BACKENDS {
        let labelled = crate::support::window((), |(), ui| _ = label("Tilepane 42").margin(20).show(ui))
            .backend(backend)
            .image();
        assert!(still(backend, |p| _ = text("Tilepane 42", vec2(20.0, 20.0)).show(p)).image() == labelled);
        let word = |degrees| {
            ink_bounds(&mut still(backend, move |p| {
                _ = text("HHHHHH", CENTER).anchor(0.5, 0.5).font_size(30).rotate(degrees).show(p)
            }))
        };
        let (flat, turned) = (word(0), word(90));
        assert!(
            flat.center().distance(CENTER) < 1.5 && turned.center().distance(CENTER) < 1.5,
            "{flat:?} {turned:?}"
        );
        assert!((flat.width() - turned.height()).abs() <= 2.0 && flat.width() > 100.0);
        let cut = ink_bounds(&mut still(backend, |p| {
            _ = text("A name that is far too long", Vec2::ZERO).max_width(80).show(p)
        }));
        assert!((60.0..=80.0).contains(&cut.max.x) && cut.max.y < 20.0, "{cut:?}");
    }
}

#[test]
fn a_picture_is_stretched_and_turned() {
    let halves = Image::from_fn(20, 10, |x, _| if x < 10 { Color::RED } else { Color::BLUE });
    for backend in BACKENDS {
        let halves = halves.clone();
        let mut app = still(backend, move |p| {
            picture(&halves, square(0.0, 0.0, 60.0)).show(p);
            picture(&halves, square(100.0, 100.0, 100.0)).rotate(45).show(p);
        });
        let seen = [(10, 30), (50, 30), (125, 125), (175, 175), (150, 83), (103, 103)]
            .map(|(x, y)| pixel(&mut app, x, y));
        assert_eq!(seen, [Color::RED, Color::BLUE, Color::RED, Color::BLUE, Color::RED, Color::WHITE]);
    }
}

#[test]
fn redeclaring_damages_and_tessellates_only_the_shapes_that_changed() {
    for backend in BACKENDS {
        let mut app = sketch((0..300).collect::<Vec<i32>>(), |dots, p| {
            for &dot in &*dots {
                let center = vec2((dot % 20 * 15 + 20) as f32, (dot / 20 * 15 + 20) as f32);
                ellipse(center, 9, 9).fill(Color::BLUE.with_alpha(0.6)).show(p);
                text(dot % 10, center).font_size(6).anchor(0.5, 0.5).show(p);
            }
        })
        .backend(backend);
        assert_eq!((app.stats().paths_tessellated, app.stats().texts_shaped), (300, 10));
        app.state_mut();
        assert_eq!((app.stats().nodes_painted, app.stats().damaged_pixels), (0, 0));
        // No shape has a key, and all the later ones move up in the order.
        app.state_mut().remove(3);
        assert_eq!(
            (app.stats().damaged_pixels, app.stats().paths_tessellated, app.stats().texts_shaped),
            (20 * 20, 0, 0)
        );
        assert_fresh(&mut app);
        app.state_mut().insert(0, 320);
        assert_eq!((app.stats().damaged_pixels, app.stats().paths_tessellated), (20 * 20, 1));
        assert_fresh(&mut app);
        app.state_mut().swap(10, 200);
        assert_eq!((app.stats().damaged_pixels, app.stats().paths_tessellated), (2 * 20 * 20, 0));
        assert_fresh(&mut app);
    }
}

#[test]
fn a_mesh_is_kept_while_its_shape_moves_turns_and_zooms_a_little() {
    for backend in BACKENDS {
        let mut app = sketch((0.0, 1.1), |(step, zoom), p| {
            _ = ellipse(CENTER, 40, 20)
                .fill(Color::RED)
                .translate(*step, 0)
                .rotate(*step)
                .scale(*zoom)
                .show(p)
        })
        .backend(backend);
        for (next, meshes) in [((13.7, 1.1), 0), ((50.0, 1.9), 0), ((50.0, 2.5), 1)] {
            *app.state_mut() = next;
            assert_eq!(app.stats().paths_tessellated, meshes);
            assert_fresh(&mut app);
        }
    }
}

#[test]
fn the_outlines_of_past_frames_take_no_more_memory_than_their_budget() {
    // Just past a power of two, where a vector that grew by doubling has the most room to spare.
    const CORNERS: usize = 16_400;
    let mut app = sketch(0.0, |turn, painter| {
        let corner = |index| Vec2::from_angle(*turn + 2.0 * PI * index as f32 / CORNERS as f32) * 100.0;
        painter.fill(polygon((0..CORNERS).map(|index| CENTER + corner(index))), Color::BLACK);
    })
    .backend(Backend::Cpu);
    app.image();
    let most = allocation_counter::measure(|| (0..90).for_each(|_| *app.state_mut() += 0.01)).bytes_max;
    assert!((7 << 20..14 << 20).contains(&most), "{most} bytes, for a budget of 8 MiB");
}

#[test]
fn a_path_that_is_cut_off_leaves_no_trace_in_the_one_beside_it() {
    let picture = |backend, has_neighbours: bool| {
        let view = move |(): &mut (), ui: &mut Ui| {
            // The edges are not those of llvmpipe's own tiles, where nothing spills.
            grid().columns([24; 3]).rows([24; 3]).show(ui, |ui| {
                for cell in 0..9 {
                    canvas().key(cell).size(24, 24).clip().show(ui, |painter| {
                        if cell == 4 {
                            painter.stroke(circle(Vec2::splat(12.0), 14), 1, Color::BLACK);
                        } else if has_neighbours {
                            let corners = [vec2(-40.0, -40.0), vec2(200.0, -40.0), vec2(-40.0, 200.0)];
                            painter.fill(polygon(corners), Color::WHITE);
                        }
                    });
                }
            });
        };
        window((), view).backend(backend).image()
    };
    for backend in BACKENDS {
        assert_eq!(largest_difference(&picture(backend, true), &picture(backend, false)), 0, "{backend:?}");
    }
}

#[test]
fn a_line_with_millions_of_dashes_has_them_where_it_is_seen() {
    for backend in BACKENDS {
        let [short, long] = [80.0, 1.6e6].map(|reach| {
            let mut app = still(backend, move |p| {
                group().translate(0, 50).scale(2).show(p, |p| {
                    let (from, to) = (vec2(-reach, 0.0), vec2(reach + 400.0, 0.0));
                    p.stroke(line(from, to), Stroke::new(2).dashes([4, 4]), Color::BLACK);
                });
            });
            assert_eq!([4, 12].map(|x| pixel(&mut app, x, 50)), [Color::BLACK, Color::WHITE]);
            app.image()
        });
        assert!(short == long, "{backend:?}");
    }
}

#[test]
fn a_hatching_of_over_100_000_dashes_keeps_its_gaps() {
    let mut hatching = Path::new();
    for y in (0..600).step_by(2).map(|y| y as f32 + 0.5) {
        hatching.move_to(vec2(0.0, y)).line_to(vec2(1400.0, y));
    }
    let pen = Stroke::new(1).dashes([2, 2]);
    let mut app = sketch((), |(), p| p.stroke(&hatching, pen, Color::BLACK)).size(1400, 600);
    assert_eq!([1000, 1002].map(|x| pixel(&mut app, x, 500)), [Color::BLACK, Color::WHITE]);
}
