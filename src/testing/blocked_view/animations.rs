use super::*;

/// Checks frames at these intervals, each of which must differ from the one before.
fn assert_goes_on(make: impl Fn() -> Harness<'static, ()>, intervals: &[u64]) {
    for &backend in BACKENDS {
        let [mut app, mut twin] = [(); 2].map(|()| make().backend(backend));
        let (mut last, mut alone) = (app.image(), Alone::of(&mut app));
        twin.image();
        for (index, &interval) in intervals.iter().enumerate() {
            let frame = alone.after(interval);
            twin.advance(Duration::from_millis(interval));
            assert!(frame != last, "frame {index} stands still on {backend:?}");
            assert!(frame == twin.image(), "frame {index} on {backend:?}");
            last = frame;
        }
    }
}

#[test]
fn spinners_and_keyframes_of_filters_go_on() {
    let view = |(): &mut (), ui: &mut Ui| {
        spinner().show(ui);
        let card = column().size(60, 40).background(Color::RED).looping(ms(900));
        card.keyframe(0.5, |s| s.filter([Filter::blur(4)]).translate(90, 0)).show(ui, |_| ());
    };
    assert_goes_on(|| open((), view), &[70, 130, 410, 333]);
}

#[test]
fn layout_animations_go_on() {
    let view = |(): &mut (), ui: &mut Ui| {
        let has_moved = ui.now() > Duration::ZERO;
        for side in [false, true] {
            column().size(100, 80).clip().show(ui, |ui| {
                if side == has_moved {
                    label("Card").global_key(0).animate_layout(ms(500)).show(ui);
                }
                label("Neighbour").animate_layout(ms(500)).show(ui);
            });
        }
    };
    let moved = || {
        let mut app = open((), view);
        app.advance(ms(0));
        app.advance(ms(1));
        app.state_mut();
        app
    };
    assert_goes_on(moved, &[40, 90, 130]);
}

#[test]
fn the_planes_of_a_turning_body_change_places() {
    let view = |(): &mut (), ui: &mut Ui| {
        column().size(200, 200).perspective(400).show(ui, |ui| {
            let body = column().size(100, 100).margin(50).preserve_3d().looping(ms(1000));
            body.keyframe(1, |s| s.rotate_y(360)).show(ui, |ui| {
                for (depth, color) in [(30, Color::RED), (-30, Color::BLUE)] {
                    let face = column().absolute().size(100, 100).background(color);
                    face.transform([Step::translate_z(depth)]).show(ui, |_| ());
                }
            });
        });
    };
    assert_goes_on(|| open((), view), &[100, 330, 140, 380]);
}

#[test]
fn the_caret_blinks() {
    let make = || {
        let mut text = String::from("Some text");
        let mut app =
            open((), move |(), ui| _ = text_input(&mut text).name("Field").show(ui)).reduced_motion(true);
        app.get("Field").click();
        app
    };
    assert_goes_on(make, &[510, 500, 500]);
}

#[test]
fn video_goes_on_and_an_older_commit_does_not_take_it_back() {
    let stream = FrameStream::new();
    let shown = stream.clone();
    let mut app = open((), move |(), ui| _ = video(&shown).size(100, 100).show(ui));
    let mut alone = Alone::of(&mut app);
    for red in [40, 90, 140] {
        stream.send(2, 2, [red, 0, 0, 255].repeat(4)).unwrap();
        assert_eq!(alone.after(16).get_pixel(60, 60).0, [red, 0, 0, 255]);
    }
    app.session_mut().update();
    stream.send(2, 2, [200, 0, 0, 255].repeat(4)).unwrap();
    let newest = alone.after(16);
    app.session_mut().driver_mut().draw();
    assert!(alone.after(0) == newest && newest.get_pixel(60, 60)[0] == 200);
    alone.resume(&mut app, 0);
    assert!(app.image() == newest && app.fresh_image() == newest);
}
