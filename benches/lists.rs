//! What lists, sideways lists and grids cost with a scroll state: `cargo bench --bench lists`.

use tilepane::prelude::*;
use tilepane::testing::Harness;

const ITEMS: [u32; 2] = [1000, 1_000_000];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Column,
    Log,
    Sideways,
    Grid,
}

type Feed = (Vec<u32>, ScrollState<u32>);

/// Keyed items that fill an 800 by 600 window, under the pointer and under a line that says which are in view.
fn open(kind: Kind, count: u32) -> Harness<'static, Feed> {
    let mut app = Harness::new((Vec::from_iter(0..count), ScrollState::new()), move |(items, scroll), ui| {
        label(format_args!("{:?}", scroll.visible_range())).show(ui);
        let rows = list_of(items, |item| *item).scroll_state(scroll).grow(1);
        let rows = match kind {
            Kind::Column => rows,
            Kind::Log => rows.stick_to_end(),
            Kind::Sideways => rows.horizontal(),
            Kind::Grid => rows.grid(100),
        };
        rows.show(ui, |ui, item| label(*item).size(80, if kind == Kind::Grid { 80 } else { 24 }).show(ui));
    });
    app.move_pointer(400, 300);
    app
}

/// From a turn of the wheel by 60 pixels to the composited frame, there and back.
fn wheel(bencher: divan::Bencher, kind: Kind, count: u32) {
    let (mut app, way) = (open(kind, count), if kind == Kind::Sideways { Vec2::X } else { Vec2::Y });
    let mut turns = [60.0, -60.0].into_iter().flat_map(|turn| std::iter::repeat_n(way * turn, 150)).cycle();
    bencher.bench_local(|| turns.next().map(|turn| app.scroll_by(turn.x, turn.y)));
}

#[divan::bench(args = ITEMS, sample_count = 600, sample_size = 1)]
fn wheel_column(bencher: divan::Bencher, count: u32) {
    wheel(bencher, Kind::Column, count);
}

#[divan::bench(args = ITEMS, sample_count = 600, sample_size = 1)]
fn wheel_sideways(bencher: divan::Bencher, count: u32) {
    wheel(bencher, Kind::Sideways, count);
}

#[divan::bench(args = ITEMS, sample_count = 600, sample_size = 1)]
fn wheel_grid(bencher: divan::Bencher, count: u32) {
    wheel(bencher, Kind::Grid, count);
}

/// Times the frame that follows each change, and not the change.
fn frames_after(bencher: divan::Bencher, app: Harness<Feed>, change: impl Fn(&mut Feed)) {
    let app = std::cell::RefCell::new(app);
    bencher
        .with_inputs(|| change(app.borrow_mut().state_mut()))
        .bench_local_values(|()| app.borrow_mut().advance(ms(16)));
}

/// A log that follows its end gets a line, and drops its oldest.
#[divan::bench(args = ITEMS, sample_count = 200, sample_size = 1)]
fn follow(bencher: divan::Bencher, count: u32) {
    frames_after(bencher, open(Kind::Log, count), |(items, _)| {
        items.push(items[items.len() - 1] + 1);
        items.remove(0);
    });
}

/// A jump to a key half of the list away.
#[divan::bench(args = ITEMS, sample_count = 50, sample_size = 1)]
fn go_to_key(bencher: divan::Bencher, count: u32) {
    frames_after(bencher, open(Kind::Column, count), |(_, scroll)| {
        let key = (scroll.visible_range().start as u32 + count / 2) % count;
        scroll.scroll_to_key(key, ScrollAlign::Start);
    });
}

/// A scrolled list whose items have all changed places.
#[divan::bench(args = ITEMS, sample_count = 50, sample_size = 1)]
fn reorder(bencher: divan::Bencher, count: u32) {
    let mut app = open(Kind::Column, count);
    app.scroll_by(0, 2000);
    frames_after(bencher, app, |(items, _)| fastrand::Rng::with_seed(1).shuffle(items));
}

fn main() {
    divan::main();
}
