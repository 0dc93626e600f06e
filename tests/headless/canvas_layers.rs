//! The levels of a canvas, their trails, and bulks that are drawn at once or progressively.

use fastrand::Rng;
use tilepane::glam::{DAffine2, DVec2};
use tilepane::prelude::*;
use tilepane::shape::*;
use tilepane::testing::Harness;
use tilepane::{Budget, LayerReason};

use crate::backends::assert_backends_agree;
use crate::support::{BACKENDS, assert_calm, assert_fresh, inked, pixel, reasons, sketch, window};

fn scattered(count: usize) -> impl Iterator<Item = Vec2> {
    let mut rng = Rng::with_seed(7);
    (0..count).map(move |_| vec2(rng.f32() * 400.0, rng.f32() * 300.0))
}

/// Draws frames until the window sleeps, and counts them.
fn finish<S>(app: &mut Harness<S>) -> usize {
    (0..1000).take_while(|_| (!app.is_asleep()).then(|| app.advance(ms(16))).is_some()).count()
}

#[test]
fn each_level_has_a_layer_in_the_order_of_its_number() {
    for backend in BACKENDS {
        let mut app = sketch(50.0, |x, p| {
            level(7).show(p, |p| {
                circle(vec2(*x, 50.0), 10).fill(Color::RED).z_index(1).show(p);
            });
            level(2)
                .clear(Color::BLACK.with_alpha(0.5))
                .show(p, |p| p.fill(circle(vec2(50.0, 50.0), 30), Color::GREEN));
            level(7).show(p, |p| p.fill(circle(vec2(50.0, 50.0), 20), Color::BLUE));
            p.fill(Rect::new(Vec2::ZERO, vec2(200.0, 99.0)), Color::YELLOW);
        })
        .backend(backend);
        assert_eq!(reasons(&app), [LayerReason::Root, LayerReason::Level, LayerReason::Level]);
        let seen = [50, 65, 75, 150].map(|x| pixel(&mut app, x, 50));
        assert_eq!(seen, [Color::RED, Color::BLUE, Color::GREEN, Color::rgb(127, 127, 0)]);
        *app.state_mut() = 150.0;
        let stats = app.stats();
        assert_eq!((stats.tiles_rastered, stats.pixels_rastered, stats.items_layered), (1, 2 * 22 * 22, 0));
        assert_calm(&mut app);
    }
}

#[test]
fn a_trail_fades_without_the_view_and_then_the_window_sleeps() {
    for (backend, reduced) in [(Backend::Cpu, false), (Backend::Gpu, false), (Backend::Cpu, true)] {
        let mut app = sketch(20.0, |x, p| {
            level(0).trails(ms(200)).show(p, |p| {
                p.fill(circle(vec2(*x, 50.0), 10), Color::BLACK);
                p.fill(circle(vec2(300.0, 50.0), 10), Color::BLACK.with_alpha(0.5));
            });
        })
        .backend(backend)
        .reduced_motion(reduced);
        for x in [60.0, 100.0] {
            app.advance(ms(50));
            *app.state_mut() = x;
        }
        // Three fifths of the mark, times the square of the time that is left.
        let expected = if reduced { [255, 255, 0, 127] } else { [255 - 86, 255 - 153, 0, 127] };
        assert_eq!([20, 60, 100, 300].map(|x| pixel(&mut app, x, 50).r), expected);
        assert_eq!(app.is_asleep(), reduced);
        app.advance(ms(50));
        assert!(app.stats().view_runs == 0 && app.stats().damaged_pixels <= 2 * 22 * 22);
        app.lose_device();
        assert_fresh(&mut app);
        assert!(finish(&mut app) <= 10);
        assert_eq!([20, 60, 100].map(|x| pixel(&mut app, x, 50).r), [255, 255, 0]);
    }
}

#[test]
fn bulk_items_have_their_true_size_and_place() {
    let dots = Points::new([(10.5, 10.5), (f64::NAN, 3.0), (1e300, 0.0)]);
    let stamped = Points::new([(1.7e12 + 5.0, 2.0)]);
    let rules = Lines::new([[(-1e9, 200.0), (1e9, 200.0)], [(200.0, 20.0), (280.0, 80.0)]]);
    for backend in BACKENDS {
        let mut app = sketch((), |(), p| {
            points(&dots, 3, Color::BLACK).marker(Marker::Square).show(p);
            let axes =
                DAffine2::from_scale(DVec2::splat(20.0)) * DAffine2::from_translation(DVec2::X * -1.7e12);
            points(&stamped, 20, Color::BLACK).mapped(axes).show(p);
            lines(&rules, 4, Color::BLACK).show(p);
        })
        .backend(backend);
        let image = app.image();
        let area = |rect: Rect| -> f32 {
            inked(&image)
                .filter(|at| rect.contains(*at))
                .map(|at| 1.0 - f32::from(image.get_pixel(at.x as u32, at.y as u32).0[0]) / 255.0)
                .sum()
        };
        let near = |center: Vec2, reach: f32| area(Rect::new(center, center).inflated(reach));
        assert_eq!((near(vec2(10.5, 10.5), 1.5), near(vec2(10.5, 10.5), 9.0)), (9.0, 9.0));
        assert!((near(vec2(100.0, 40.0), 11.0) - 314.2).abs() < 1.0);
        assert!((near(vec2(240.0, 50.0), 45.0) - 412.6).abs() < 2.0);
        assert!((area(Rect::new(vec2(0.0, 198.0), vec2(400.0, 202.0))) - 1600.0).abs() < 1.0);
    }
    let (dots, rules) = (
        Points::new(scattered(2500)),
        Lines::new(scattered(40).zip(scattered(41).skip(1)).map(|(a, b)| [a, b])),
    );
    assert_backends_agree("bulks", || {
        window((), |(), ui| {
            canvas().grow(1).radius(40).show(ui, |p| {
                points(&dots, 5.5, Color::BLUE.with_alpha(0.5)).show(p);
                lines(&rules, 0.7, Color::RED).show(p);
            });
        })
    });
}

#[test]
fn progressive_drawing_only_adds_survives_hover_and_ends_as_if_drawn_at_once() {
    let dots = &Points::new(scattered(20_000));
    for backend in BACKENDS {
        let open = |progressive| {
            sketch((None, 0), move |(item, count), p| {
                let dots =
                    points(dots, 2, Color::BLACK.with_alpha(0.4)).when(progressive, Shape::progressive);
                *item = dots.highlight(|s| s.color(Color::RED).scale(4)).show(p).item();
                text(*count, Vec2::ZERO).show(p);
            })
            .backend(backend)
            .progressive(Budget::Items(3000))
        };
        let (mut app, whole) = (open(true), open(false).image());
        assert_eq!(reasons(&app), [LayerReason::Root, LayerReason::Bulk, LayerReason::Level]);
        let mut last = app.image();
        assert!((2900..3100).contains(&app.stats().bulk_items_drawn) && !app.is_asleep());
        for _ in 0..2 {
            app.advance(ms(16));
            let next = app.image();
            assert!(
                app.stats().view_runs == 0
                    && next != last
                    && next.iter().zip(last.iter()).all(|(now, before)| now <= before)
            );
            last = next;
        }
        let at = dots.as_slice()[19_999];
        app.move_pointer(at.x, at.y);
        assert_eq!((app.state().0, pixel(&mut app, at.x as u32, at.y as u32)), (Some(19_999), Color::RED));
        app.send([tilepane::InputEvent::PointerLeft]);
        assert_eq!(finish(&mut app), 2, "seven frames in all, so neither hover began it again");
        assert!(app.image() == whole);
        app.move_pointer(at.x, at.y);
        assert!(app.stats().bulk_items_drawn == 1 && app.stats().pixels_rastered <= 16 * 16);
        app.state_mut().1 = 8;
        assert_eq!(app.stats().bulk_items_drawn, 0, "the label above has a layer of its own");
        app.lose_device();
        finish(&mut app);
        assert_calm(&mut app);
    }
}

#[test]
fn progressive_lines_keep_to_their_clip_and_old_batches_vanish() {
    let plot = Rect::new(vec2(50.0, 40.0), vec2(350.0, 240.0));
    let all: Vec<[Vec2; 2]> = scattered(6000).map(|start| [start, start + vec2(9.0, 14.0)]).collect();
    for backend in BACKENDS {
        let mut app = sketch((Lines::new(all.iter().copied()), 1.0), |(rules, zoom), p| {
            group().clip(plot).show(p, |p| {
                lines(rules, 1, Color::BLUE)
                    .mapped(DAffine2::from_scale(DVec2::splat(*zoom)))
                    .progressive()
                    .show(p)
            });
        })
        .backend(backend)
        .progressive(Budget::Items(1000));
        app.advance(ms(16));
        app.state_mut().1 = 3.0;
        while !app.is_asleep() {
            assert!(
                inked(&app.image()).all(|point| plot.contains(point)) && inked(&app.image()).count() > 100
            );
            app.advance(ms(16));
        }
        assert_fresh(&mut app);
        app.state_mut().1 = 2.0;
        assert!(!app.is_asleep());
        app.state_mut().0 = Lines::new(all[..300].iter().copied());
        assert!(app.is_asleep() && !reasons(&app).contains(&LayerReason::Bulk));
        assert!(inked(&app.image()).all(|point| plot.contains(point)));
        assert_calm(&mut app);
    }
}

#[test]
fn a_time_budget_always_gets_on_and_ends_the_same() {
    let dots = Points::new(scattered(3000));
    for backend in BACKENDS {
        let mut app =
            sketch((), |(), p| _ = points(&dots, 3, Color::RED.with_alpha(0.5)).progressive().show(p))
                .backend(backend)
                .progressive(Budget::Time(ms(0)));
        assert!(finish(&mut app) < 3000usize.div_ceil(256));
        assert_fresh(&mut app);
    }
}

#[test]
fn the_nearest_point_is_the_first_of_those_that_a_full_search_finds() {
    let mut rng = Rng::with_seed(3);
    for count in [0, 1, 17, 33, 5000] {
        let dots = Points::new((0..count).map(|n| {
            if n % 50 == 9 {
                DVec2::NAN
            } else {
                DVec2::new(rng.i32(0..60).into(), f64::from(rng.i32(0..40)) * 1e6)
            }
        }));
        let axes =
            DAffine2::from_scale_angle_translation(DVec2::new(5.0, -4e-6), 0.0, DVec2::new(3.0, 200.0));
        for at in scattered(200).map(Vec2::round) {
            let distances = dots
                .as_slice()
                .iter()
                .map(|&dot| axes.transform_point2(dot).distance(at.as_dvec2()))
                .enumerate();
            let expected =
                distances.filter(|(_, distance)| *distance <= 8.0).min_by(|a, b| a.1.total_cmp(&b.1));
            assert_eq!(dots.nearest(at, axes, 8.0), expected.map(|(index, _)| index));
        }
    }
}

#[test]
fn bulks_with_one_key_in_two_groups_each_keep_a_layer() {
    let dots = Points::new((0..3000).map(|n| vec2((n % 100) as f32, (n / 100) as f32)));
    let mut app = sketch(0, |shift, p| {
        for left in [0, 150] {
            let series = group().key(left).translate(left + *shift, 0);
            series.show(p, |p| points(&dots, 4, Color::BLACK).key("dots").show(p));
        }
    });
    *app.state_mut() = 5;
    assert_eq!([20, 170].map(|x| pixel(&mut app, x, 10)), [Color::BLACK; 2]);
    assert_calm(&mut app);
}

#[test]
fn any_number_of_levels_keep_their_order_and_their_clear_colours() {
    let mut app = sketch((), |(), p| {
        for number in (0..300).rev() {
            let bar = Rect::new(Vec2::X * number as f32, vec2(400.0, 10.0));
            let level =
                if number == 5 || number == 200 { level(number).clear(Color::BLUE) } else { level(number) };
            level.show(p, |p| p.fill(bar, Color::rgb(number as u8, 0, 0)));
        }
    });
    let seen = [199, 200, 255, 299].map(|x| pixel(&mut app, x, 5));
    assert_eq!(seen, [Color::BLUE, Color::rgb(200, 0, 0), Color::RED, Color::rgb(43, 0, 0)]);
    assert!(app.layers().len() <= 67);
    assert_calm(&mut app);
}

#[test]
fn a_trail_lasts_its_whole_time_however_many_frames_that_takes() {
    let mut app = sketch(0, |x, p| {
        let dot = Rect::from_origin_size(Vec2::X * *x as f32, Vec2::ONE);
        level(0).trails(ms(4000)).show(p, |p| p.fill(dot, Color::BLACK));
    });
    for x in 1..=100 {
        app.advance(ms(10));
        *app.state_mut() = x;
    }
    assert!(pixel(&mut app, 0, 0).r < 200);
    assert_calm(&mut app);
}

#[test]
fn a_trail_does_not_cut_a_shape_to_where_its_group_was() {
    let mut app = sketch(100.0, |x, p| {
        level(0).trails(ms(200)).show(p, |p| {
            let spotlight = group().clip(circle(vec2(*x, 50.0), 30));
            spotlight.show(p, |p| p.fill(Rect::new(Vec2::ZERO, vec2(400.0, 100.0)), Color::BLACK));
        });
    });
    app.advance(ms(10));
    *app.state_mut() = 300.0;
    assert_eq!(pixel(&mut app, 300, 50), Color::BLACK);
    assert!((1..255).contains(&pixel(&mut app, 100, 50).r), "it leaves a trail");
    app.advance(ms(300));
    assert_eq!([100, 300].map(|x| pixel(&mut app, x, 50)), [Color::WHITE, Color::BLACK]);
}
