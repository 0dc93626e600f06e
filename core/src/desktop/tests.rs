use glam::{IVec2, Vec2};

use super::{Monitor, WindowPlacement};

fn window(x: i32, y: i32, width: i32, height: i32) -> WindowPlacement {
    WindowPlacement::new(width, height).at(x, y)
}

fn laptop() -> Monitor {
    Monitor::new((0, 0), (1920, 1080), 1)
}

/// To the left of the laptop, and higher.
fn dense() -> Monitor {
    Monitor::new((-3840, -400), (3840, 2160), 2)
}

#[test]
fn what_is_on_screen_stays_exactly_where_it_is() {
    let across_both = window(-400, 100, 800, 400);
    let snapped_on_windows = window(-7, 0, 960, 1040);
    for kept in [window(0, 0, 1920, 1080), window(-3000, -300, 900, 700), across_both, snapped_on_windows] {
        assert_eq!(kept.fitted(&[laptop(), dense()]), kept);
    }
    assert_eq!(snapped_on_windows.fitted(&[laptop()]), snapped_on_windows);
}

#[test]
fn a_window_of_an_unplugged_monitor_comes_to_the_middle_of_the_first_with_its_modes() {
    let away = WindowPlacement { maximized: true, ..window(-3000, -300, 900, 700) };
    assert_eq!(away.fitted(&[laptop()]), away.at(510, 190));
    assert_eq!(window(9000, 0, 900, 700).fitted(&[dense(), laptop()]), window(-2820, -20, 900, 700));
}

#[test]
fn a_window_that_hangs_over_an_edge_moves_only_along_that_axis() {
    assert_eq!(window(1700, 30, 800, 600).fitted(&[laptop()]), window(1104, 30, 800, 600));
    assert_eq!(window(5, -100, 800, 600).fitted(&[laptop()]), window(5, 64, 800, 600));
}

#[test]
fn the_gap_beside_a_shorter_monitor_is_not_screen_and_a_mirror_counts_once() {
    assert_eq!(window(-1400, -300, 800, 400).fitted(&[laptop(), dense()]), window(-1632, -300, 800, 400));
    assert_eq!(window(1520, 30, 800, 600).fitted(&[laptop(), laptop()]), window(1104, 30, 800, 600));
}

#[test]
fn a_smaller_monitor_or_a_larger_scale_shrinks_the_window() {
    let small = Monitor::new((0, 0), (1366, 768), 1);
    assert_eq!(window(100, 100, 1800, 1000).fitted(&[small]), window(16, 100, 1334, 640));
    let scaled = Monitor { scale: 2.0, ..laptop() };
    assert_eq!(window(100, 100, 800, 600).fitted(&[scaled]), window(100, 100, 800, 412));
    assert_eq!(WindowPlacement::new(1800, 700).fitted(&[small]), WindowPlacement::new(1334, 700));
    assert_eq!(WindowPlacement::new(1800, 700).fitted(&[small, laptop()]), WindowPlacement::new(1800, 700));
}

#[test]
fn without_a_usable_monitor_the_system_chooses_the_position() {
    let broken = [Monitor::new((0, 0), (0, 0), 1), Monitor { scale: f32::NAN, ..laptop() }];
    assert_eq!(window(5, 5, 300, 200).fitted(&broken), WindowPlacement::new(300, 200));
}

#[test]
fn an_owned_window_is_centred_at_its_owners_scale_and_stays_on_screen() {
    let (monitors, owned) = ([laptop(), dense()], WindowPlacement::new(400, 200));
    assert_eq!(owned.centered_on(&window(100, 100, 800, 600), &monitors), owned.at(300, 300));
    assert_eq!(owned.centered_on(&window(-3000, 0, 800, 600), &monitors), owned.at(-2600, 400));
    assert_eq!(owned.centered_on(&window(1800, 100, 800, 600), &[laptop()]), owned.at(760, 440));
    assert_eq!(owned.centered_on(&WindowPlacement::default(), &monitors), owned);
}

#[test]
fn any_numbers_end_on_screen_and_then_stay() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let mut x = rng.i32(-5000..0);
        let mut monitor = |_| {
            let (corner, size) = ((x, rng.i32(-900..900)), (rng.u32(300..4000), rng.u32(300..2200)));
            x += size.0 as i32;
            Monitor::new(corner, size, [1.0, 1.25, 1.5, 2.0][rng.usize(..4)])
        };
        let monitors: Vec<_> = (0..3).map(&mut monitor).collect();
        let mut side = || match rng.usize(..20) {
            odd @ 0..5 => [f32::NAN, f32::INFINITY, -3.0, 0.0, 1e30][odd],
            _ => rng.f32() * 3000.0 + 50.0,
        };
        let size = Vec2::new(side(), side());
        let mut place = || match rng.usize(..20) {
            odd @ 0..2 => [i32::MIN, i32::MAX][odd],
            _ => rng.i32(-4000..4000),
        };
        let given = WindowPlacement::new(size.x, size.y).at(place(), place());
        let fitted = given.fitted(&monitors);
        assert_eq!(fitted.fitted(&monitors), fitted, "{given:?} on {monitors:?}");

        let scale = fitted.monitor(&monitors).unwrap().scale;
        let (corner, size) = (fitted.position.unwrap(), (fitted.size * scale).as_ivec2());
        let inset = (size / 4 + 1).min(IVec2::splat(25));
        let (near, far) = (corner + inset, corner + size - inset);
        for point in [near, far, near.with_x(far.x), near.with_y(far.y)] {
            let shows =
                |m: &Monitor| (point.cmpge(m.position) & point.cmple(m.position + m.size.as_ivec2())).all();
            assert!(monitors.iter().any(shows), "{given:?} became {fitted:?} on {monitors:?}");
        }
    }
}
