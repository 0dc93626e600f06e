//! Boxes that slide to their new places, fold away, and move between parents.

mod folds;
mod parents;
mod random;
mod rows;

use tilepane::LayerReason;
use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::{BACKENDS, ShowEmpty, assert_calm, block, bounds, pixel, reasons, top, window};

/// Slides for 200 ms at one speed.
fn sliding<W: Styled>(widget: W) -> W {
    widget.animate_layout(ms(200)).easing(Easing::Linear)
}

fn item(id: i32) -> Element {
    sliding(block(&id.to_string(), 100, 40, Color::rgb(200, (id % 5 * 50) as u8, 0)).key(id))
}

fn items(ids: impl IntoIterator<Item = i32>) -> Harness<'static, Vec<i32>> {
    let mut app = window(Vec::from_iter(ids), |ids, ui| {
        scroll().grow(1).show(ui, |ui| ids.iter().for_each(|&id| _ = item(id).empty(ui)));
    });
    app.image();
    app
}

/// A box below a spacer of the given height.
fn pushed(make: impl Fn() -> Element + 'static) -> Harness<'static, i32> {
    let mut app = window(0, move |height, ui| {
        column().height(*height).empty(ui);
        make().empty(ui);
    });
    app.image();
    app
}

#[test]
fn neighbours_close_up_with_no_view_layout_paint_or_raster() {
    for backend in BACKENDS {
        let mut app = items(0..4).backend(backend);
        app.image();
        app.state_mut().remove(1);
        assert_eq!([top(&mut app, 0), top(&mut app, 2), top(&mut app, 3)], [0.0, 80.0, 120.0]);
        for step in 1..=4 {
            app.advance(ms(50));
            let stats = app.stats();
            assert_eq!(
                [stats.view_runs, stats.nodes_styled, stats.nodes_laid_out, stats.nodes_painted],
                [0; 4]
            );
            assert_eq!(stats.frames, 1);
            assert!(step == 4 || stats.tiles_rastered + stats.nodes_placed == 0, "{stats:?}");
            assert_eq!(top(&mut app, 2), 80.0 - 10.0 * step as f32);
            assert_calm(&mut app);
        }
        assert!(!reasons(&app).contains(&LayerReason::Animation));
        app.advance(ms(50));
        assert_eq!(app.stats().frames, 0);
    }
}

#[test]
fn neighbours_wait_for_an_exit() {
    let mut app = window(vec![0, 1, 2], |ids, ui| {
        ids.iter().for_each(|&id| _ = item(id).exit(|s| s.opacity(0)).transition(ms(100)).empty(ui));
    });
    app.image();
    app.state_mut().remove(0);
    let tops = [0, 50, 50, 100, 100].map(|time| {
        app.advance(ms(time));
        top(&mut app, 1)
    });
    assert_eq!(tops, [40.0, 40.0, 40.0, 20.0, 0.0]);
}

#[test]
fn an_interruption_keeps_the_place() {
    for easing in [Easing::Linear, Easing::Out, Easing::Spring(0.5)] {
        let mut app = pushed(move || item(0).easing(easing));
        for height in [200, 30, 120, 0] {
            let before = top(&mut app, 0);
            *app.state_mut() = height;
            assert_eq!(top(&mut app, 0), before);
            app.advance(ms(60));
            assert_ne!(top(&mut app, 0), before);
            assert_calm(&mut app);
        }
        app.advance(ms(140));
        assert_eq!(top(&mut app, 0), 0.0);
    }
}

#[test]
fn nested_boxes_move_once_and_plain_parents_are_looked_through() {
    for is_outer_animated in [true, false] {
        let mut app = window(0, move |height, ui| {
            column().height(*height).empty(ui);
            column().when(is_outer_animated, sliding).padding(10).show(ui, |ui| item(0).empty(ui));
        });
        app.image();
        *app.state_mut() = 100;
        assert_eq!(top(&mut app, 0), 10.0);
        assert_eq!(app.layers().iter().filter(|it| it.reasons.contains(&LayerReason::Animation)).count(), 1);
        app.advance(ms(100));
        assert_eq!(top(&mut app, 0), 60.0);
    }
}

#[test]
fn scrolling_resizing_rescaling_and_first_frames_do_not_animate() {
    let mut app = items(0..100);
    app.move_pointer(50, 50);
    app.scroll_by(0, 400);
    assert_eq!(top(&mut app, 10), 0.0);
    app.rescale(1.25);
    // The scroller follows what is being read.
    app.state_mut().insert(0, 100);
    assert_eq!(top(&mut app, 10), 0.0);
    app.advance(ms(50));
    assert_eq!(app.stats().frames, 0);

    let mut app = window((), |(), ui| {
        // This box finds its place in a second layout.
        let half = ui.size().y / 2.0;
        item(0).margin_top(half).empty(ui);
    });
    assert_eq!(top(&mut app, 0), 150.0);
    app.resize(400, 200);
    assert_eq!(top(&mut app, 0), 100.0);
}

#[test]
fn a_shift_of_the_offset_does_not_animate() {
    let mut app = window((0, 0.0), |(spacer, shift), ui| {
        scroll().grow(1).show(ui, |ui| {
            ui.shift_scroll(std::mem::take(shift));
            column().height(*spacer).shrink(0).empty(ui);
            (0..20).for_each(|id| _ = item(id).empty(ui));
        });
    });
    app.image();
    for (state, expected) in [((300, 300.0), 80.0), ((300, 50.0), 30.0), ((100, -220.0), 50.0)] {
        *app.state_mut() = state;
        assert_eq!(top(&mut app, 2), expected);
    }
}

#[test]
fn a_scroller_that_runs_out_of_content_slides_back() {
    let mut app = items(0..20);
    app.move_pointer(50, 50);
    app.scroll_by(0, 1000);
    app.state_mut().pop();
    assert_eq!(top(&mut app, 18), 220.0);
    app.advance(ms(100));
    assert_eq!(top(&mut app, 18), 240.0);
}

#[test]
fn hits_land_where_the_box_is_drawn() {
    let mut app = pushed(|| item(0).clickable());
    *app.state_mut() = 200;
    app.advance(ms(0));
    app.advance(ms(100));
    assert_eq!(pixel(&mut app, 50, 110), Color::rgb(200, 0, 0));
    let hits = [10, 110, 210].map(|y| app.widget_at(50, y).is_some_and(|widget| widget.name() == "0"));
    assert_eq!(hits, [false, true, false]);
}

#[test]
fn a_declared_transform_and_its_transition_add_to_the_slide() {
    let mut app = window(0, |step, ui| {
        item(0).margin_top(*step).translate(*step, 8).transition(ms(400)).empty(ui);
    });
    app.image();
    *app.state_mut() = 100;
    let places = [0, 100, 100, 200].map(|time| {
        app.advance(ms(time));
        assert_calm(&mut app);
        bounds(&mut app, "0")[..2].to_vec()
    });
    assert_eq!(places, [[0.0, 8.0], [25.0, 58.0], [50.0, 108.0], [100.0, 108.0]]);
}

#[test]
fn text_at_rest_is_as_if_it_had_never_moved() {
    let view = |height: &mut f32, ui: &mut Ui| _ = sliding(label("Sharp text")).margin_top(*height).show(ui);
    let mut app = window(0.0, view).scale(1.25);
    app.image();
    *app.state_mut() = 33.3;
    [0, 70, 200].into_iter().for_each(|time| app.advance(ms(time)));
    assert!(app.image() == window(33.3, view).scale(1.25).image());
    assert_eq!(app.layers().len(), 1);
}

#[test]
fn a_box_grows_around_its_content_without_layout() {
    let mut app = window(1, |count, ui| {
        sliding(column().name("Card").background(Color::BLUE)).show(ui, |ui| {
            (0..*count).for_each(|_| _ = block("Line", 50, 40, Color::GREEN).empty(ui));
        });
        item(0).empty(ui);
    });
    app.image();
    *app.state_mut() = 3;
    assert_eq!(bounds(&mut app, "Card")[3], 40.0);
    app.advance(ms(100));
    assert_eq!([app.stats().view_runs, app.stats().nodes_laid_out], [0; 2]);
    assert_eq!([bounds(&mut app, "Card")[3], top(&mut app, 0)], [80.0; 2]);
    assert_eq!([pixel(&mut app, 20, 70), pixel(&mut app, 200, 70)], [Color::GREEN, Color::BLUE]);
    assert_eq!([pixel(&mut app, 20, 90), pixel(&mut app, 200, 90)], [Color::rgb(200, 0, 0), Color::WHITE]);
    assert_calm(&mut app);
    app.advance(ms(100));
    *app.state_mut() = 1;
    app.advance(ms(0));
    app.advance(ms(150));
    assert_eq!([pixel(&mut app, 200, 55), pixel(&mut app, 200, 65)], [Color::BLUE, Color::WHITE]);
    assert_calm(&mut app);
}

#[test]
fn reduced_motion_jumps_and_ends_what_is_under_way() {
    let mut app = window((0, false), |(height, is_reduced), ui| {
        ui.set_reduced_motion(*is_reduced);
        item(0).margin_top(*height).empty(ui);
    });
    app.image();
    for (state, expected) in [((100, false), 0.0), ((100, true), 100.0), ((20, true), 20.0)] {
        *app.state_mut() = state;
        assert_eq!(top(&mut app, 0), expected);
    }
}

#[test]
fn a_box_that_is_shown_again_does_not_come_from_its_old_place() {
    let mut app = window((0, false), |(height, is_hidden), ui| {
        item(0).margin_top(*height).hidden(*is_hidden).empty(ui);
    });
    for state in [(0, true), (100, false)] {
        app.image();
        *app.state_mut() = state;
    }
    assert_eq!(top(&mut app, 0), 100.0);
}

#[test]
fn only_boxes_near_the_view_slide() {
    let layers = [200, 2000].map(|count| {
        let mut app = items(0..count);
        app.state_mut().remove(0);
        app.advance(ms(0));
        app.advance(ms(16));
        assert_eq!(app.stats().nodes_placed, 0);
        app.layers().len()
    });
    assert!(layers[0] == layers[1] && layers[0] < 20, "{layers:?}");
}

#[test]
fn from_right_to_left_content_stays_at_the_right_of_a_box_that_grows() {
    for (scrolls, slides) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut app = window(50, move |width, ui| {
            let card =
                sliding(row().width(*width).background(Color::RED)).when(scrolls, |e| e.overflow_scroll());
            let first = block("First", 20, 20, Color::BLUE).when(slides, sliding);
            row().right_to_left(true).show(ui, |ui| card.show(ui, |ui| first.empty(ui)));
        });
        app.image();
        for width in [250, 50] {
            *app.state_mut() = width;
            for _ in 0..5 {
                assert_eq!((bounds(&mut app, "First")[0], pixel(&mut app, 390, 10)), (380.0, Color::BLUE));
                assert_calm(&mut app);
                app.advance(ms(50));
            }
        }
    }
}
