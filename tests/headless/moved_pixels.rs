//! Scrolling moves the window's pixels, and a still window keeps no second copy of them.

use fastrand::Rng;
use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::*;

fn rows(ui: &mut Ui, count: usize) {
    (0..count).for_each(|row| _ = label(format_args!("Row {row} of a long list")).height(20).show(ui));
}

fn framed_list(backend: Backend) -> Harness<'static, bool> {
    let view = |is_asking: &mut bool, ui: &mut Ui| {
        label("Inbox").height(40).show(ui);
        let card = scroll().grow(1).margin(10).radius(8).border(1, Color::GRAY).background(Color::WHITE);
        card.shadow(0, 2, 6, Color::BLACK.with_alpha(0.3)).show(ui, |ui| rows(ui, 300));
        if *is_asking {
            column().fixed().inset(0).background(Color::BLACK.with_alpha(0.4)).show(ui, |_| ());
        }
    };
    Harness::new(false, view).size(600, 600).backend(backend)
}

#[test]
fn scrolling_draws_only_what_comes_into_view() {
    for backend in BACKENDS {
        let mut app = framed_list(backend);
        app.move_pointer(300, 300);
        for distance in [20; 40].into_iter().chain([-7; 5]) {
            app.scroll_by(0, distance);
            let stats = app.stats();
            assert!(stats.pixels_moved > 570 * 500 && stats.damaged_pixels < 600 * 50, "{stats:?}");
            assert!(app.image() == app.fresh_image());
        }
        // A jump draws the rows again, but not the card behind them.
        app.scroll_by(0, 2000);
        assert!(
            app.stats().pixels_rastered < 600 * 650 && app.image() == app.fresh_image(),
            "{:?}",
            app.stats()
        );
        assert!(tile_bytes(&app) < 600 * 600, "{}", app.dump_layers());
    }
}

#[test]
fn a_still_window_keeps_no_textures_and_one_that_is_composited_again_does() {
    for backend in BACKENDS {
        let mut app = framed_list(backend);
        let plain = app.image();
        assert_eq!(tile_bytes(&app), 0);

        *app.state_mut() = true;
        app.state();
        assert!(tile_bytes(&app) > 100 * 500 * 4);
        *app.state_mut() = false;
        assert!(app.image() == plain && app.stats().pixels_rastered < 600 * 600 / 2, "{:?}", app.stats());

        assert!(app.is_asleep());
        app.advance(ms(5000));
        assert_eq!((tile_bytes(&app), app.stats().damaged_pixels), (0, 0));
        assert!(app.image() == plain);
    }
}

#[test]
fn the_gpu_back_end_counts_its_work_and_a_hover_needs_little() {
    let mut app =
        Harness::new((), |(), ui| _ = button("Save").show(ui)).backend(Backend::Gpu).reduced_motion(true);
    app.get("Save").hover();
    let stats = app.stats();
    assert!((1..=2).contains(&stats.gpu_passes) && (2..=6).contains(&stats.gpu_draws), "{stats:?}");
    assert!(
        (1..=2).contains(&stats.gpu_uploads) && (1..20_000).contains(&stats.gpu_upload_bytes),
        "{stats:?}"
    );
}

/// A scroller with things behind it, in it and over it, which the seed chooses.
fn surrounded(seed: u64, step: usize, ui: &mut Ui) {
    let rng = &mut Rng::with_seed(seed);
    let color = |rng: &mut Rng| Color::rgba(rng.u8(..), rng.u8(..), rng.u8(..), [255, 120][rng.usize(..2)]);
    let patch = |rng: &mut Rng, ui: &mut Ui, largest: i32| {
        let patch = column().absolute().left(rng.i32(-20..200)).top(rng.i32(-20..160));
        let patch = patch.size(rng.i32(5..largest), rng.i32(5..largest)).background(color(rng));
        let patch = patch.radius(rng.i32(0..3) * 7).border(rng.i32(0..3), color(rng));
        let patch = match rng.u8(..10) {
            0 => patch.opacity(0.5),
            1 => patch.backdrop_filter([Filter::blur(2)]),
            2 => patch.shadow(2, 3, 4, color(rng)),
            3 => patch.translate((step % 3) as f32, 0),
            4 => patch.background(Color::rgb(step as u8 * 9, 0, 0)),
            _ => patch,
        };
        patch.show(ui, |_| ());
    };
    (0..rng.u8(..3)).for_each(|_| patch(rng, ui, 400));
    let list = scroll().both_ways().grow(1).margin(rng.i32(0..3) * 6).radius(rng.i32(0..2) * 12);
    list.border(rng.i32(0..2) * 2, color(rng)).when(rng.bool(), |list| list.background(color(rng))).show(
        ui,
        |ui| {
            for section in 0..12 {
                column().relative().width(400).shrink(0).show(ui, |ui| {
                    let title = label(format_args!("Section {}", section + step / 4)).background(color(rng));
                    title.when(rng.bool(), |title| title.sticky().top(0).z_index(1)).show(ui);
                    match rng.u8(..4) {
                        0 => _ = scroll().size(90, 40).radius(6).show(ui, |ui| rows(ui, 4)),
                        1 => patch(rng, ui, 40),
                        _ => rows(ui, 3),
                    }
                });
            }
        },
    );
    (0..rng.u8(..3)).for_each(|_| patch(rng, ui, 50));
}

#[test]
fn moved_pixels_equal_fresh_ones_whatever_lies_behind_and_over_them() {
    for (backend, seeds) in [(Backend::Cpu, 0..120), (Backend::Gpu, 0..12)] {
        let (mut frames, mut moves) = (0, 0);
        for seed in seeds {
            let app = Harness::new(0, move |step, ui| surrounded(seed, *step, ui));
            let mut app = app.size(260, 220).scale([1.0, 1.25][seed as usize % 2]).backend(backend);
            let rng = &mut Rng::with_seed(seed);
            for step in 0..12 {
                app.move_pointer(180, 110);
                *app.state_mut() = step;
                let across = if rng.u8(..4) == 0 { rng.i32(-10..20) } else { 0 };
                app.scroll_by(across, rng.i32(-15..40));
                (frames, moves) = (frames + 1, moves + usize::from(app.stats().pixels_moved > 0));
                assert!(app.image() == app.fresh_image(), "{backend:?}, seed {seed}, step {step}");
            }
        }
        assert!(moves > frames / 4, "only {moves} of {frames} frames moved pixels");
    }
}

#[test]
fn a_layer_gives_up_its_textures_after_it_has_come_to_rest() {
    let mut app = Harness::new(0, |shift: &mut i32, ui: &mut Ui| {
        let page = column().grow(1).min_height(0).translate(*shift, 0).transition(ms(100));
        page.show(ui, |ui| scroll().grow(1).show(ui, |ui| rows(ui, 40)));
        label("Badge").own_layer().translate(*shift, 0).transition(ms(100)).show(ui);
    });
    *app.state_mut() = 30;
    app.advance(ms(50));
    assert!(tile_bytes(&app) > 0);
    (0..3).for_each(|_| app.advance(ms(3000)));
    assert_eq!(tile_bytes(&app), 0, "{}", app.dump_layers());
    assert_fresh(&mut app);
}
