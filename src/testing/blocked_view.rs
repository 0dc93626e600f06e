//! Tests of what the compositor shows while the view is late, against a harness whose view is not.

use std::time::Duration;

use image::RgbaImage;
use tilepane_core::FrameStats;
use tilepane_core::glam::Vec2;
use tilepane_core::input::InputEvent::{self, PointerDown, PointerMoved, PointerUp, Wheel, WheelNotch};
use tilepane_core::input::PointerButton::Primary;
use tilepane_core::route::Ticket;
use tilepane_render::SharedCompositor;

use super::Harness;
use crate::prelude::*;
use crate::{Backend, Filter, FrameStream, Step};

const BACKENDS: &[Backend] = &[
    #[cfg(feature = "cpu")]
    Backend::Cpu,
    #[cfg(feature = "gpu")]
    Backend::Gpu,
];

/// A compositor on its own, with the input that waits for its view.
struct Alone {
    compositor: SharedCompositor,
    now: Duration,
    waiting: Vec<(InputEvent, Ticket)>,
}

impl Alone {
    fn of<S>(app: &mut Harness<S>) -> Self {
        let session = app.session_mut();
        Self { compositor: session.driver().compositor.clone(), now: session.now, waiting: Vec::new() }
    }

    fn send(&mut self, events: impl IntoIterator<Item = InputEvent>) {
        for event in events {
            let ticket = self.compositor.lock().intercept(&event, self.now);
            self.waiting.push((event, ticket));
        }
    }

    fn click(&mut self, point: Vec2) {
        self.send([PointerMoved(point), PointerDown { button: Primary, count: 1 }, PointerUp(Primary)]);
    }

    /// Draws only if the compositor asks to, as a window would.
    fn after(&mut self, milliseconds: u64) -> RgbaImage {
        self.now += Duration::from_millis(milliseconds);
        let mut compositor = self.compositor.lock();
        if compositor.next_frame(self.now).is_some_and(|due| due <= self.now) {
            compositor.draw(self.now, &mut FrameStats::default());
        }
        compositor.read_pixels().unwrap()
    }

    /// Gives the view the oldest `count` events, and a frame.
    fn resume<S>(&mut self, app: &mut Harness<S>, count: usize) {
        let session = app.session_mut();
        let count = count.min(self.waiting.len());
        self.waiting
            .drain(..count)
            .for_each(|(event, ticket)| session.driver_mut().push_intercepted(event, ticket));
        session.now = self.now;
        session.frame();
    }
}

fn open<S: 'static>(state: S, view: impl FnMut(&mut S, &mut Ui) + 'static) -> Harness<'static, S> {
    let mut app = Harness::new(state, view).size(320, 240).scale(1.25);
    app.move_pointer(150, 120);
    app
}

/// Rows that do nothing under the pointer, since a hover needs the view's thread.
fn rows(ui: &mut Ui, count: usize) {
    (0..count).for_each(|row| _ = label(format_args!("Row {row}")).height(20).shrink(0).show(ui));
}

fn page(is_faded: &mut bool, ui: &mut Ui) {
    let card = column().size(80, 30).shrink(0).background(Color::RED).transition(ms(300));
    card.opacity(if *is_faded { 0.1 } else { 1.0 }).show(ui, |ui| label("Fades").show(ui));
    scroll().height(200).show(ui, |ui| {
        for section in 0..4 {
            column().shrink(0).show(ui, |ui| {
                label(format_args!("Section {section}")).sticky().top(0).background(Color::BLUE).show(ui);
                rows(ui, 12);
            });
        }
    });
}

#[test]
fn it_scrolls_and_fades_on_another_thread_after_the_tree_is_dropped() {
    let turns = [
        Wheel(Vec2::Y * 70.5),
        WheelNotch(Vec2::Y * 240.0),
        WheelNotch(Vec2::Y * 120.0),
        Wheel(Vec2::Y * -33.0),
    ];
    for &backend in BACKENDS {
        let [mut app, mut twin] = [(); 2].map(|()| {
            let mut app = open(false, page).backend(backend);
            *app.state_mut() = true;
            app.image();
            app
        });
        let (mut alone, script) = (Alone::of(&mut app), turns.clone());
        drop(app);
        let drawing = std::thread::spawn(move || {
            script.map(|turn| {
                alone.send([turn]);
                alone.after(90)
            })
        });
        let frames = drawing.join().unwrap();
        assert!(frames.windows(2).all(|pair| pair[0] != pair[1]));
        for (index, (turn, frame)) in turns.iter().zip(frames).enumerate() {
            twin.send([turn.clone()]);
            twin.advance(ms(90));
            assert!(twin.image() == frame, "frame {index} on {backend:?}");
        }
    }
}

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

#[test]
fn a_still_window_asks_for_no_frame() {
    let mut app = open(false, page);
    let alone = Alone::of(&mut app);
    assert_eq!(alone.compositor.lock().next_frame(alone.now), None);
}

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

const ROW: f32 = 24.0;

/// Each row is all of one colour, from which a test can read its index.
fn long_list(clicked: &mut Vec<usize>, ui: &mut Ui) {
    list(100_000).height(240).show(ui, |ui, index| {
        let color = Color::rgb((index % 256) as u8, (index / 256) as u8, 77);
        if column().height(ROW).background(color).clickable().show(ui, |_| ()).clicked() {
            clicked.push(index);
        }
    });
}

/// The row at this height, in a picture that has no blank.
fn row_at(picture: &RgbaImage, y: f32) -> usize {
    assert!((4..picture.height() - 4).all(|y| picture.get_pixel(150, y)[2] == 77), "a blank shows");
    let [low, high, ..] = picture.get_pixel(150, (y * 1.25) as u32).0;
    usize::from(low) + 256 * usize::from(high)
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
fn a_click_lands_on_the_row_that_was_on_screen() {
    let mut app = open(Vec::new(), long_list);
    let mut alone = Alone::of(&mut app);
    alone.send(vec![WheelNotch(Vec2::Y * 120.0); 30]);
    let midway = row_at(&alone.after(1), 100.0);
    alone.click(Vec2::new(120.0, 100.0));
    let at_the_end = row_at(&alone.after(500), 100.0);
    alone.click(Vec2::new(120.0, 100.0));
    alone.resume(&mut app, usize::MAX);
    assert!(4 < midway && midway < at_the_end);
    assert_eq!(app.state(), &[midway, at_the_end]);
}

#[derive(Default)]
struct Form {
    has_banner: bool,
    has_dialog: bool,
    pressed: Vec<&'static str>,
    level: f32,
}

fn form(form: &mut Form, ui: &mut Ui) {
    let names = [if form.has_banner { "Delete" } else { "Gone" }, "Save"];
    if form.has_banner {
        column().height(60).show(ui, |_| ());
    }
    for name in names {
        form.pressed.extend(button(name).key(name).show(ui).clicked().then_some(name));
    }
    slider(&mut form.level, 0.0..=1.0)
        .name("Level")
        .width(200)
        .margin_left(if form.has_banner { 80 } else { 0 })
        .show(ui);
    if form.has_dialog {
        form.has_dialog = !dialog("Busy").show(ui, |ui| label("Wait").show(ui)).dismissed();
    }
}

#[test]
fn a_click_lands_on_its_widget_though_the_slow_run_moves_that() {
    let mut app = open(Form::default(), form);
    let points = ["Save", "Gone", "Level"].map(|name| app.get(name).rect().center());
    let mut alone = Alone::of(&mut app);
    points.into_iter().for_each(|point| alone.click(point));
    app.state_mut().has_banner = true;
    alone.resume(&mut app, usize::MAX);
    assert_eq!(app.state().pressed, ["Save"]);
    assert!((app.state().level - 0.5).abs() < 0.01, "{}", app.state().level);
}

#[test]
fn a_click_reaches_a_button_whose_caption_the_slow_run_replaces() {
    let mut app = open((0, 0), |(version, clicks), ui| {
        let button = column().size(100, 40).clickable();
        *clicks +=
            usize::from(button.show(ui, |ui| label("Send").key(*version).size(100, 40).show(ui)).clicked());
    });
    let mut alone = Alone::of(&mut app);
    alone.click(Vec2::new(20.0, 20.0));
    app.state_mut().0 = 1;
    alone.resume(&mut app, usize::MAX);
    assert_eq!(app.state().1, 1);
}

#[test]
fn a_slider_that_makes_its_view_slow_stays_with_the_pointer() {
    let [mut app, mut twin] = [(); 2].map(|()| open(Form { level: 0.5, ..Form::default() }, form));
    let (start, mut alone) = (app.get("Level").rect().center(), Alone::of(&mut app));
    [&mut app, &mut twin]
        .into_iter()
        .for_each(|app| app.send([PointerMoved(start), PointerDown { button: Primary, count: 1 }]));
    for step in 1..12 {
        // Each move comes while the one before it waits.
        let event = PointerMoved(start + Vec2::X * 3.0 * step as f32);
        alone.send([event.clone()]);
        alone.resume(&mut app, alone.waiting.len() - 1);
        twin.send([event]);
    }
    alone.resume(&mut app, usize::MAX);
    assert_eq!(app.state().level, twin.state().level);
}

#[test]
fn a_click_does_not_reach_behind_a_dialog_that_the_slow_run_opens_nor_close_it() {
    let mut app = open(Form::default(), form);
    let (point, mut alone) = (app.get("Save").rect().center(), Alone::of(&mut app));
    alone.click(point);
    app.state_mut().has_dialog = true;
    alone.resume(&mut app, usize::MAX);
    assert!(app.state().pressed.is_empty() && app.state().has_dialog);
}

#[test]
fn commits_can_be_skipped() {
    let view = |count: &mut usize, ui: &mut Ui| {
        (0..*count % 7).for_each(|row| {
            _ = label(row * *count).key(row * 3 % 7).opacity(1.0 - (*count % 2) as f32 / 2.0).show(ui)
        });
    };
    let mut app = open(0, view);
    for count in 1..30 {
        *app.state_mut() = count;
        let session = app.session_mut();
        session.update();
        session.driver_mut().commit();
        if count % 4 == 0 {
            assert!(app.image() == app.fresh_image(), "at {count}");
        }
    }
}
