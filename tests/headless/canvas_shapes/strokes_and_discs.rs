//! The shapes that have routes of their own: small circles, lines without curves, and strokes that grow.

use super::*;
use crate::backends::assert_backends_agree;

#[test]
fn a_disc_or_a_ring_covers_its_true_area_at_any_size() {
    let centers =
        || (0..400).map(|index| vec2((index % 20) as f32 * 14.13, (index / 20) as f32 * 14.07) + 9.0);
    for radius in [0.3, 0.8, 1.5, 6.0] {
        let discs = move |p: &mut Painter| centers().for_each(|at| p.fill(circle(at, radius), Color::BLACK));
        assert_covers(400.0 * PI * radius * radius, discs);
    }
    assert_covers(400.0 * PI * 4.0, move |p| {
        centers().for_each(|at| p.stroke(circle(at, 4), 0.5, Color::BLACK))
    });
    assert_covers(PI * 100.0 * 8.0, |p| p.stroke(circle(CENTER, 50), 8, Color::BLACK));
    // These are no longer round, or too large for the formula.
    let squashed = Affine2::from_scale(vec2(1.0, 0.5));
    assert_covers(PI * 1250.0, move |p| {
        _ = circle(CENTER, 50).fill(Color::BLACK).transform(squashed).show(p)
    });
    assert_covers(PI * 10_000.0, |p| p.fill(circle(CENTER, 100), Color::BLACK));
}

#[test]
fn a_stroke_that_is_wider_than_its_circle_leaves_no_hole() {
    for (radius, width) in [(3.0, 40.0), (20.0, 40.0)] {
        let area = PI * f32::powi(radius + width / 2.0, 2);
        assert_covers(area, move |p| p.stroke(circle(CENTER, radius), width, Color::BLACK));
    }
    // This one is too large for the formula.
    for backend in BACKENDS {
        let mut app = still(backend, |p| p.stroke(circle(CENTER, 30), 160, Color::BLACK));
        let shown = [150, 190, 250, 265].map(|x| pixel(&mut app, x, 140));
        assert_eq!(shown, [Color::BLACK, Color::BLACK, Color::BLACK, Color::WHITE], "on {backend:?}");
    }
}

#[test]
fn circles_that_move_need_no_new_meshes() {
    let draw = |step: &mut f32, p: &mut Painter| {
        for index in 0..60 {
            let at = vec2((index % 10 * 41) as f32, (index / 10 * 57) as f32) + *step;
            circle(at, 2 + index % 17).fill(Color::BLUE.with_alpha(0.5)).stroke(1.5, Color::BLACK).show(p);
        }
        p.fill(circle(*step + vec2(-30.0, 150.0), 70), Color::RED);
    };
    let open = || window(0.0, |step, ui| _ = canvas().grow(1).radius(60).clip().show(ui, |p| draw(step, p)));
    assert_backends_agree("circles", open);
    for backend in BACKENDS {
        let mut app = open().backend(backend);
        assert_eq!(app.stats().paths_tessellated, 1);
        *app.state_mut() = 3.7;
        assert_eq!(app.stats().paths_tessellated, 0);
        assert_fresh(&mut app);
    }
}

#[test]
fn straight_lines_are_stroked_as_straight_curves_are() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..36 {
        let corners: Vec<_> = (0..5).map(|_| vec2(rng.f32() * 340.0, rng.f32() * 240.0) + 30.0).collect();
        let pen = Stroke::new(3.0 + rng.f32() * 20.0).cap([Cap::Butt, Cap::Round, Cap::Square][round % 3]);
        let pen = pen.join([Join::Miter, Join::Round, Join::Bevel][round / 3 % 3]);
        let [straight, curved] = [false, true].map(|has_curve| {
            let mut path = Path::new();
            if round % 2 == 0 {
                polyline(corners.clone()).trace(&mut path)
            } else {
                polygon(corners.clone()).trace(&mut path)
            }
            if has_curve {
                path.move_to(Vec2::splat(-90.0)).quad_to(vec2(-80.0, -90.0), Vec2::splat(-80.0));
            }
            still(Backend::Cpu, move |p| p.stroke(&path, pen, Color::BLACK)).image()
        });
        // The general stroker's outline overlaps itself inside each corner, where a few pixels count twice.
        let differing = crate::support::pixels_beyond(16, &straight, &curved);
        assert!(differing <= 8 * corners.len(), "{differing} pixels differ in round {round}");
    }
}

#[test]
fn a_stroke_that_grows_is_drawn_again_only_near_its_end() {
    let mut rng = fastrand::Rng::with_seed(2);
    for (backend, is_smooth) in BACKENDS.into_iter().flat_map(|backend| [(backend, false), (backend, true)]) {
        for pen in [Stroke::new(3), Stroke::round(3)] {
            let start = vec![vec2(20.0, 20.0), vec2(380.0, 280.0), vec2(380.0, 30.0)];
            let mut app = sketch(start, move |points, p| match is_smooth {
                true => p.stroke(smooth(points.iter().copied()), pen, Color::RED.with_alpha(0.7)),
                false => p.stroke(polyline(points.iter().copied()), pen, Color::RED.with_alpha(0.7)),
            })
            .scale(1.25)
            .backend(backend);
            app.state_mut().extend((0..8).map(|step| vec2(200.0 + 3.0 * step as f32, 150.0)));
            for _ in 0..12 {
                let last = *app.state().last().unwrap();
                let step = (vec2(rng.f32(), rng.f32()) - 0.5) * [0.0, 0.1, 14.0, 14.0][rng.usize(..4)];
                app.state_mut().push(last + step);
                assert!(app.stats().damaged_pixels < 60 * 60, "{:?}", app.stats());
                assert_fresh(&mut app);
            }
            app.state_mut().truncate(14);
            assert_fresh(&mut app);
        }
    }
}
