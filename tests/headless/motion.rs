//! Springs, keyframes and smooth scrolling, which only the compositor works on.

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::{
    ShowEmpty, assert_fresh, assert_near, block, bounds, largest_difference, pixel, window,
};

/// Advances one frame, which has to show something new at no cost before the compositor.
#[track_caller]
fn composite_only<S>(app: &mut Harness<S>) {
    app.advance(ms(16));
    let stats = app.stats();
    assert_eq!([stats.view_runs, stats.nodes_laid_out, stats.nodes_painted, stats.frames], [0, 0, 0, 1]);
}

fn springy() -> Harness<'static, i32> {
    window(0, |x, ui| _ = block("Box", 40, 40, Color::RED).translate(*x, 0).spring(ms(500), 0.6).empty(ui))
}

fn spinner() -> Harness<'static, ()> {
    window((), |(), ui| {
        block("Box", 40, 40, Color::RED)
            .keyframe(0.5, |s| s.translate(100, 0).opacity(0.5).blur(3))
            .looping(ms(1000))
            .empty(ui);
    })
}

fn list() -> Harness<'static, ()> {
    window((), |(), ui| {
        scroll().show(ui, |ui| block("Tall", 50, 900, Color::RED).radius(25).empty(ui));
    })
}

#[test]
fn a_spring_overshoots_can_be_interrupted_and_comes_to_rest() {
    let mut app = springy();
    *app.state_mut() = 200;
    app.advance(ms(16));
    let mut furthest = 0.0_f32;
    for _ in 0..12 {
        app.advance(ms(16));
        assert_eq!([app.stats().view_runs, app.stats().nodes_laid_out, app.stats().nodes_painted], [0; 3]);
        furthest = furthest.max(bounds(&mut app, "Box")[0]);
    }
    assert!(furthest > 205.0, "{furthest}");
    let before = bounds(&mut app, "Box");
    *app.state_mut() = 20;
    assert_eq!(bounds(&mut app, "Box"), before);
    app.advance(ms(600));
    assert_eq!(bounds(&mut app, "Box")[0], 20.0);
    app.advance(ms(600));
    assert_eq!(app.stats().frames, 0);
}

#[test]
fn keyframes_loop_without_view_layout_paint_or_raster() {
    let mut app = spinner();
    app.advance(ms(100));
    for _ in 0..25 {
        composite_only(&mut app);
        assert_eq!(app.stats().tiles_rastered, 0);
    }
    assert_eq!(bounds(&mut app, "Box")[0], 100.0);
    app.advance(ms(3000));
    assert_eq!(bounds(&mut app, "Box")[0], 100.0);
    assert_fresh(&mut app);
}

#[test]
fn notches_of_the_wheel_glide_and_add_up() {
    let mut app = list();
    app.move_pointer(20, 100);
    app.turn_wheel(0, 100);
    composite_only(&mut app);
    composite_only(&mut app);
    assert!((-99.0..-1.0).contains(&bounds(&mut app, "Tall")[1]));
    app.turn_wheel(0, 100);
    app.advance(ms(500));
    assert_eq!(bounds(&mut app, "Tall")[1], -200.0);
}

#[test]
fn reduced_motion_jumps_to_the_end_and_stops_loops() {
    let mut app = springy().reduced_motion(true);
    *app.state_mut() = 200;
    assert_eq!(bounds(&mut app, "Box")[0], 200.0);

    let mut app = spinner().reduced_motion(true);
    app.advance(ms(500));
    assert_eq!((bounds(&mut app, "Box")[0], app.stats().frames), (0.0, 0));

    let mut app = list().reduced_motion(true);
    app.move_pointer(20, 100);
    app.turn_wheel(0, 100);
    assert_eq!(bounds(&mut app, "Tall")[1], -100.0);
}

#[test]
fn text_is_sharp_again_when_a_scale_animation_ends() {
    let open = |scale: f32| {
        window(scale, |scale, ui| _ = label("Sharp").margin(90).scale(*scale).transition(ms(100)).show(ui))
    };
    let mut app = open(1.0);
    *app.state_mut() = 1.5;
    (0..10).for_each(|_| app.advance(ms(16)));
    assert_eq!(largest_difference(&app.image(), &open(1.5).image()), 0);
}

#[test]
fn a_spring_that_chases_a_moving_target_never_stalls() {
    let mut app =
        window(0, |x, ui| _ = block("Box", 9, 9, Color::RED).translate(*x, 0).spring(ms(400), 0).empty(ui));
    let mut last = 0.0;
    for frame in 0..70 {
        *app.state_mut() += 10;
        app.advance(ms(16));
        let x = bounds(&mut app, "Box")[0];
        assert!(frame < 20 || (8.0..=12.0).contains(&(x - last)), "frame {frame} moved by {}", x - last);
        last = x;
    }
}

#[test]
fn each_value_follows_its_own_keyframes_or_else_its_transition() {
    let mut app = window((), |(), ui| {
        block("Box", 40, 40, Color::BLACK)
            .keyframe(0.5, |s| s.filter([Filter::sepia(1)]))
            .keyframe(1, |s| s.translate(100, 0))
            .keyframe(f32::NAN, |s| s.translate(900, 0))
            .looping(ms(1000))
            .enter(|s| s.opacity(0))
            .transition(ms(500))
            .easing(Easing::Linear)
            .empty(ui);
    });
    app.advance(ms(250));
    assert_eq!(bounds(&mut app, "Box")[0], 25.0);
    assert_near(pixel(&mut app, 45, 20), Color::rgb(127, 127, 127));
}

#[test]
fn a_loop_that_moves_nothing_lets_the_app_sleep() {
    let app = window((), |(), ui| {
        _ = block("Box", 9, 9, Color::RED).keyframe(0.5, |s| s).looping(ms(90)).empty(ui)
    });
    assert!(app.is_asleep());
}

#[test]
fn a_fade_styles_no_node_in_any_frame() {
    let mut app = window(1.0, |opacity, ui| {
        column().opacity(*opacity).transition(ms(100)).show(ui, |ui| label("Fades").show(ui));
    });
    *app.state_mut() = 0.2;
    app.state();
    for _ in 0..7 {
        app.advance(ms(16));
        let stats = app.stats();
        assert_eq!(
            (stats.frames, stats.nodes_styled, stats.nodes_painted, stats.tiles_rastered),
            (1, 0, 0, 0)
        );
    }
    assert!(app.is_asleep());
}

#[test]
fn a_loop_keeps_the_window_awake_only_while_it_can_be_seen() {
    let mut app = window(0, |reach, ui| {
        scroll().height(100).show(ui, |ui| {
            column().height(150).shrink(0).empty(ui);
            tilepane::widgets::spinner().shrink(0).show(ui);
            let dot = column().size(10, 10).shrink(0).background(Color::RED);
            dot.keyframe(0.5, |s| s.translate(0, -*reach)).looping(ms(500)).empty(ui);
        });
    });
    app.move_pointer(50, 50);
    assert!(app.is_asleep());
    app.scroll_by(0, 70);
    assert!(!app.is_asleep());
    app.scroll_by(0, -70);
    assert!(app.is_asleep());
    *app.state_mut() = 120;
    app.state();
    assert!(!app.is_asleep(), "it comes into view by itself");
}
