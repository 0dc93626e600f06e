//! Tests of what the compositor shows while the view is late, against a harness whose view is not.

mod animations;
mod clicks;
mod wheel;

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

#[test]
fn a_still_window_asks_for_no_frame() {
    let mut app = open(false, page);
    let alone = Alone::of(&mut app);
    assert_eq!(alone.compositor.lock().next_frame(alone.now), None);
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
