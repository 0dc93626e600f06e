use super::*;

#[test]
fn a_popover_follows_its_anchor_and_hides_with_it() {
    let view = |(): &mut (), ui: &mut Ui| {
        scroll().height(200).show(ui, |ui| {
            rows(ui, 3);
            let anchor = label("Anchor").width(60).shrink(0).show(ui);
            popup(&anchor).background(Color::RED).show(ui, |ui| label("Note").show(ui));
            rows(ui, 30);
        });
    };
    let [mut app, mut twin] = [(); 2].map(|()| open((), view).reduced_motion(true));
    app.image();
    let mut alone = Alone::of(&mut app);
    for distance in [25.0, 200.0, -210.0] {
        alone.send([Wheel(Vec2::Y * distance)]);
        twin.scroll_by(0, distance);
        assert!(alone.after(0) == twin.image(), "after {distance}");
    }
}

#[test]
fn the_wheel_passes_a_scroller_at_its_end_and_waits_for_a_widget_that_tracks_it() {
    let view = |turned: &mut f32, ui: &mut Ui| {
        scroll().height(240).show(ui, |ui| {
            *turned += column().height(60).shrink(0).tracks_wheel().show(ui, |_| ()).wheel().y;
            scroll().height(100).shrink(0).show(ui, |ui| rows(ui, 7));
            rows(ui, 30);
        });
    };
    let [mut app, mut twin] = [(); 2].map(|()| open(0.0, view));
    let mut alone = Alone::of(&mut app);
    for point in
        [Vec2::new(100.0, 20.0), Vec2::new(100.0, 100.0), Vec2::new(101.0, 100.0), Vec2::new(102.0, 100.0)]
    {
        let events = [PointerMoved(point), Wheel(Vec2::Y * 30.0)];
        alone.send(events.clone());
        twin.send(events);
        assert!(alone.after(0) == twin.image(), "at {point}");
    }
    alone.resume(&mut app, usize::MAX);
    assert!(app.image() == twin.image());
    assert_eq!(*app.state(), 30.0);
}

#[test]
fn a_virtual_list_scrolls_as_far_as_it_is_built_and_the_rest_once_the_view_is_back() {
    let mut app = open(Vec::new(), long_list);
    app.scroll_by(0, 100.0 * ROW);
    for direction in [1.0, -1.0] {
        let (first, mut alone) = (row_at(&app.image(), 12.0), Alone::of(&mut app));
        let shown = [(); 40].map(|()| {
            alone.send([Wheel(Vec2::Y * ROW * direction)]);
            row_at(&alone.after(16), 12.0).abs_diff(first)
        });
        assert!(shown.is_sorted() && shown[3] == 4 && shown[39] < 40, "{shown:?}");
        // The view catches up in parts, and its list shifts what it has built.
        let mut last = shown[39];
        while !alone.waiting.is_empty() {
            alone.resume(&mut app, 7);
            let row = row_at(&alone.after(0), 12.0).abs_diff(first);
            assert!(std::mem::replace(&mut last, row) <= row, "it jumps back to {row}");
        }
        assert_eq!(last, 40);
    }
}

#[test]
fn a_gesture_stays_with_its_scroller_when_the_view_becomes_late() {
    let view = |(): &mut (), ui: &mut Ui| {
        scroll().height(240).show(ui, |ui| {
            rows(ui, 7);
            scroll().height(100).shrink(0).show(ui, |ui| rows(ui, 20));
            rows(ui, 30);
        });
    };
    let [mut app, mut twin] = [(); 2].map(|()| open((), view));
    app.scroll_by(0, 40);
    twin.scroll_by(0, 40);
    let mut alone = Alone::of(&mut app);
    alone.send([Wheel(Vec2::Y * 40.0)]);
    twin.scroll_by(0, 40);
    alone.resume(&mut app, usize::MAX);
    assert!(app.image() == twin.image());
}

#[test]
fn a_box_that_starts_to_track_the_wheel_gets_what_a_scroller_in_it_passes_on() {
    let view = |(tracks, turned): &mut (bool, f32), ui: &mut Ui| {
        scroll().height(240).show(ui, |ui| {
            let frame = column().shrink(0).when(*tracks, |frame| frame.tracks_wheel());
            *turned += frame.show(ui, |ui| scroll().height(200).show(ui, |ui| rows(ui, 2))).wheel().y;
            rows(ui, 30);
        });
    };
    let mut app = open((false, 0.0), view);
    app.state_mut().0 = true;
    app.image();
    let mut alone = Alone::of(&mut app);
    alone.send([Wheel(Vec2::Y * 40.0)]);
    alone.resume(&mut app, usize::MAX);
    assert_eq!(app.state().1, 40.0);
}

#[test]
fn notches_and_pixel_turns_are_shown_as_on_time_whenever_the_view_catches_up() {
    for seed in 0..12 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let view = |(): &mut (), ui: &mut Ui| _ = scroll().height(240).show(ui, |ui| rows(ui, 100));
        let [mut app, mut twin] = [(); 2].map(|()| open((), view));
        let mut alone = Alone::of(&mut app);
        for step in 0..30 {
            let delta = Vec2::Y * rng.i32(-60..120) as f32;
            let turn = [Some(Wheel(delta)), Some(WheelNotch(delta)), Some(WheelNotch(delta)), None]
                .into_iter()
                .nth(rng.usize(..4))
                .flatten();
            alone.send(turn.clone());
            twin.send(turn);
            twin.advance(ms(25));
            assert!(alone.after(25) == twin.image(), "seed {seed}, step {step}");
            if rng.u8(..5) == 0 {
                alone.resume(&mut app, rng.usize(..8));
                assert!(alone.after(0) == twin.image(), "seed {seed}, after the commit of step {step}");
            }
        }
    }
}

#[test]
fn the_turns_that_have_waited_cost_no_more_runs_than_their_sum() {
    for tracks_wheel in [false, true] {
        let [many, one] = [100, 1].map(|count| {
            let mut app = open((0, 0.0), move |(runs, turned): &mut (usize, f32), ui| {
                *runs += 1;
                if tracks_wheel {
                    *turned += column().height(240).tracks_wheel().show(ui, |_| ()).wheel().y;
                } else {
                    long_list(&mut Vec::new(), ui);
                }
            });
            let mut alone = Alone::of(&mut app);
            alone.send(vec![Wheel(Vec2::Y * ROW * 300.0 / count as f32); count]);
            alone.resume(&mut app, usize::MAX);
            (*app.state(), app.image())
        });
        assert_eq!(many.0, one.0);
        assert!(many.1 == one.1);
    }
}

#[test]
fn no_distance_is_lost_in_a_long_wait() {
    for turn in [Wheel, WheelNotch] {
        let mut app = open(Vec::new(), long_list);
        let mut alone = Alone::of(&mut app);
        alone.send(vec![turn(Vec2::Y * 5.0 * ROW); 400]);
        alone.after(500);
        alone.resume(&mut app, usize::MAX);
        assert_eq!(row_at(&app.image(), 12.0), 2000);
    }
}

#[test]
fn a_long_scroller_goes_as_far_as_it_is_placed_and_the_rest_once_the_view_is_back() {
    let mut app = open((), |(), ui| {
        scroll().height(240).show(ui, |ui| {
            for index in 0..1000 {
                let color = Color::rgb((index % 256) as u8, (index / 256) as u8, 77);
                column().height(ROW).background(color).show(ui, |_| ());
            }
        });
    });
    app.image();
    let mut alone = Alone::of(&mut app);
    alone.send([Wheel(Vec2::Y * 40.0 * ROW)]);
    assert_eq!(row_at(&alone.after(0), 10.0), 40);
    alone.send([Wheel(Vec2::Y * 460.0 * ROW)]);
    assert!((40..100).contains(&row_at(&alone.after(0), 10.0)));
    alone.resume(&mut app, usize::MAX);
    assert_eq!(row_at(&app.image(), 10.0), 500);
}
