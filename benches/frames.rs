//! Frames of the gallery with damage tracking on and off: `cargo bench --bench frames`.
//!
//! `TILEPANE_BACKEND=gpu` times the other back end. A frame without tracking is a full redraw.

#[path = "../examples/gallery/app/mod.rs"]
mod app;

use std::fmt;

use app::Gallery;
use divan::Bencher;
use tilepane::prelude::*;
use tilepane::testing::Harness;

#[derive(Clone, Copy)]
struct Setup {
    is_4k: bool,
    tracks_damage: bool,
}

const SETUPS: [Setup; 4] = [
    Setup { is_4k: false, tracks_damage: true },
    Setup { is_4k: false, tracks_damage: false },
    Setup { is_4k: true, tracks_damage: true },
    Setup { is_4k: true, tracks_damage: false },
];

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = if self.is_4k { "3840x2160" } else { "1080x720" };
        write!(f, "{size}, tracking {}", if self.tracks_damage { "on" } else { "off" })
    }
}

impl Setup {
    /// Transitions end at once, so that each action is one frame.
    fn open(self, page: &str) -> Harness<'static, Gallery> {
        let app =
            Gallery::new(page, false).harness().reduced_motion(true).damage_tracking(self.tracks_damage);
        if self.is_4k { app.size(1280, 720).scale(3) } else { app }
    }
}

/// Times an action and its opposite in turn.
fn time(bencher: Bencher, mut app: Harness<'static, Gallery>, act: impl Fn(&mut Harness<Gallery>, bool)) {
    let mut forwards = false;
    bencher.bench_local(|| {
        forwards = !forwards;
        act(&mut app, forwards);
        app.wait_for_device();
        assert_eq!(app.stats().frames, 1);
    });
}

#[divan::bench(args = SETUPS, sample_count = 40, sample_size = 1, max_time = 3)]
fn hover(bencher: Bencher, setup: Setup) {
    let mut app = setup.open("controls");
    let [a, b] = ["Forms", "Pickers"].map(|tab| app.get(named(tab).role(Role::Tab)).rect().center());
    time(bencher, app, |app, forwards| app.move_pointer(a.x, if forwards { a.y } else { b.y }));
}

#[divan::bench(args = SETUPS, sample_count = 40, sample_size = 1, max_time = 3)]
fn keystroke(bencher: Bencher, setup: Setup) {
    let mut app = setup.open("controls");
    app.get("Your name").scroll_into_view().click();
    time(bencher, app, |app, forwards| if forwards { app.type_text("m") } else { app.press(Key::Backspace) });
}

#[divan::bench(args = SETUPS, sample_count = 40, sample_size = 1, max_time = 3)]
fn scroll(bencher: Bencher, setup: Setup) {
    let mut app = setup.open("controls");
    app.move_pointer(240, 400);
    time(bencher, app, |app, forwards| app.scroll_by(0, if forwards { 40 } else { -40 }));
}

fn main() {
    divan::main();
}
