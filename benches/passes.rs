//! What each pass costs as the tree grows: `cargo bench --bench passes`.
//!
//! divan times whole frames. The table after it splits them into passes, which should stay level for one changed
//! label and grow in proportion for the first frame.

use std::time::Duration;

use divan::Bencher;
use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::{Backend, PassTimes};

const WIDGETS: [usize; 3] = [1000, 10_000, 100_000];
const FAN_OUT: usize = 10;

type Pass = (&'static str, fn(&PassTimes) -> Duration);
const PASSES: [Pass; 7] = [
    ("build", |times| times.build),
    ("style", |times| times.style),
    ("layout", |times| times.layout),
    ("place", |times| times.place),
    ("paint", |times| times.paint),
    ("raster", |times| times.raster),
    ("composite", |times| times.composite),
];

/// Rows of widgets in nested columns. The first widget shows `count`.
#[derive(Clone, Copy)]
struct Nest {
    widget: fn(&mut Ui, usize),
    uses_memos: bool,
}

const LABELS: Nest = Nest { widget: |ui, number| _ = label(number).show(ui), uses_memos: false };
const BUTTONS: Nest = Nest { widget: |ui, number| _ = button(number).show(ui), uses_memos: false };
const MEMOS: Nest = Nest { uses_memos: true, ..LABELS };

impl Nest {
    fn harness(self, widgets: usize) -> Harness<'static, usize> {
        let view = move |count: &mut usize, ui: &mut Ui| {
            scroll().grow(1).show(ui, |ui| self.show(ui, 0, widgets, *count));
        };
        Harness::new(0, view).backend(Backend::Cpu)
    }

    fn show(self, ui: &mut Ui, first: usize, widgets: usize, count: usize) {
        if widgets <= FAN_OUT {
            let numbers = (first..first + widgets).map(|index| if index == 0 { count } else { index });
            row().gap(4).show(ui, |ui| numbers.for_each(|number| (self.widget)(ui, number)));
            return;
        }
        column().show(ui, |ui| {
            for first in (first..first + widgets).step_by(widgets / FAN_OUT) {
                let part = |ui: &mut Ui| self.show(ui, first, widgets / FAN_OUT, count);
                if self.uses_memos { memo((first == 0).then_some(count)).show(ui, part) } else { part(ui) }
            }
        });
    }
}

/// Makes the first widget wider or narrower, which moves the rest of its row.
fn change(app: &mut Harness<usize>) -> PassTimes {
    *app.state_mut() = if *app.state() == 9 { 10 } else { 9 };
    app.times()
}

fn rerun(app: &mut Harness<usize>) -> PassTimes {
    app.state_mut();
    app.times()
}

fn redeclare(bencher: Bencher, nest: Nest, widgets: usize) {
    let mut app = nest.harness(widgets);
    rerun(&mut app);
    bencher.counter(widgets).bench_local(|| rerun(&mut app));
}

#[divan::bench(args = WIDGETS, sample_count = 30, sample_size = 1)]
fn unchanged_labels(bencher: Bencher, widgets: usize) {
    redeclare(bencher, LABELS, widgets);
}

#[divan::bench(args = WIDGETS, sample_count = 30, sample_size = 1)]
fn unchanged_buttons(bencher: Bencher, widgets: usize) {
    redeclare(bencher, BUTTONS, widgets);
}

#[divan::bench(args = WIDGETS, sample_count = 300, sample_size = 1)]
fn one_changed_label(bencher: Bencher, widgets: usize) {
    let mut app = MEMOS.harness(widgets);
    change(&mut app);
    bencher.bench_local(|| change(&mut app));
}

#[divan::bench(args = WIDGETS, sample_count = 3, sample_size = 1)]
fn first_frame(bencher: Bencher, widgets: usize) {
    bencher.counter(widgets).with_inputs(|| LABELS.harness(widgets)).bench_local_refs(|app| app.times());
}

/// A popup comes or goes beside widgets that do not change.
#[divan::bench(args = WIDGETS, sample_count = 100, sample_size = 1)]
fn one_popup(bencher: Bencher, widgets: usize) {
    let view = move |is_open: &mut bool, ui: &mut Ui| {
        let anchor = button("Open").show(ui);
        if *is_open {
            popup(&anchor).show(ui, |ui| label("Opened").show(ui));
        }
        memo(()).show(ui, |ui| scroll().grow(1).show(ui, |ui| LABELS.show(ui, 0, widgets, 0)));
    };
    let mut app = Harness::new(false, view).backend(Backend::Cpu);
    app.times();
    bencher.bench_local(|| {
        *app.state_mut() ^= true;
        app.times()
    });
}

/// Rows and columns in turn, each of which wraps and holds the next and a label.
fn wrapping(ui: &mut Ui, depth: usize, has_percentages: bool) {
    let element = if depth.is_multiple_of(2) { row() } else { column() }.wrap().padding(1);
    element.when(has_percentages, |e| e.max_width(percent(99)).max_height(percent(99))).show(ui, |ui| {
        if depth > 1 {
            wrapping(ui, depth - 1, has_percentages);
        }
        label("A few words").show(ui)
    });
}

/// The first frame, with and without percentages for the greatest sizes.
#[divan::bench(args = [false, true], sample_count = 30, sample_size = 1)]
fn wrapping_boxes_64_deep(bencher: Bencher, has_percentages: bool) {
    let open = || Harness::new((), move |(), ui| wrapping(ui, 64, has_percentages)).backend(Backend::Cpu);
    bencher.with_inputs(open).bench_local_refs(|app| app.times());
}

fn median(frames: &[PassTimes], pass: fn(&PassTimes) -> Duration) -> f64 {
    let mut times: Vec<Duration> = frames.iter().map(pass).collect();
    times.sort();
    times[times.len() / 2].as_secs_f64()
}

fn print_table(title: &str, passes: &[Pass], frames: &[Vec<PassTimes>], unit: fn(f64, usize) -> f64) {
    println!("\n{title:<36}{}", WIDGETS.map(|widgets| format!("{widgets:>10}")).concat());
    for &(name, pass) in passes {
        let cells = frames.iter().zip(WIDGETS).map(|(frames, widgets)| unit(median(frames, pass), widgets));
        println!("  {name:<34}{}", cells.map(|cell| format!("{cell:>10.1}")).collect::<String>());
    }
}

fn print_passes() {
    let sample = |nest: Nest, frames: usize, frame: fn(&mut Harness<usize>) -> PassTimes| {
        WIDGETS.map(|widgets| {
            let mut app = nest.harness(widgets);
            (0..frames).map(|_| frame(&mut app)).collect::<Vec<_>>()
        })
    };
    let each = |seconds, widgets| seconds * 1e9 / widgets as f64;
    print_table("unchanged labels, ns a widget", &PASSES[..1], &sample(LABELS, 21, rerun), each);
    print_table("unchanged buttons, ns a widget", &PASSES[..1], &sample(BUTTONS, 21, rerun), each);
    print_table("one changed label, µs", &PASSES, &sample(MEMOS, 301, change), |seconds, _| seconds * 1e6);
    print_table("first frame, ns a widget", &PASSES, &sample(LABELS, 1, |app| app.times()), each);
}

fn main() {
    divan::main();
    // A filter picks among divan's benchmarks alone.
    if std::env::args().skip(1).eq(["--bench"]) {
        print_passes();
    }
}
