//! Times the steps of a case.

use std::time::Duration;

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::{FrameStats, PassTimes};

use crate::options::OPTIONS;

/// A case's figure, and a note on where it went.
pub(crate) struct Cost(pub f64, pub String);

#[cfg(not(unix))]
fn cpu_ms() -> f64 {
    panic!("the wide cases need the CPU clock of Unix")
}

#[cfg(unix)]
fn cpu_ms() -> f64 {
    use rustix::time::ClockId::{ProcessCPUTime, ThreadCPUTime};
    let time = rustix::time::clock_gettime(if IS_ALONE.get() { ThreadCPUTime } else { ProcessCPUTime });
    time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 / 1e6
}

thread_local! {
    /// Whether the CPU clock leaves out the other threads.
    static IS_ALONE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// One step's CPU time, and what the harness says of it.
struct Sample(f64, PassTimes, FrameStats);

fn sample<'v, S>(app: &mut Harness<'v, S>, step: impl FnOnce(&mut Harness<'v, S>)) -> Sample {
    let from = cpu_ms();
    step(app);
    app.state();
    Sample(cpu_ms() - from, app.times(), app.stats())
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2]
}

type PassTime = fn(&PassTimes) -> Duration;

fn summary(samples: &[Sample]) -> Cost {
    let passes: [(_, PassTime); _] = [
        ("route", |t| t.route),
        ("build", |t| t.build),
        ("style", |t| t.style),
        ("layout", |t| t.layout),
        ("place", |t| t.place),
        ("paint", |t| t.paint),
        ("raster", |t| t.raster),
        ("composite", |t| t.composite),
        ("describe", |t| t.describe),
    ];
    let mut passes = passes.map(|(name, of)| (name, median(samples.iter().map(|s| of(&s.1).as_secs_f64()))));
    passes.sort_by(|a, b| b.1.total_cmp(&a.1));
    let total = passes.iter().map(|pass| pass.1).sum::<f64>().max(1e-9);
    let share = |i: usize| format!("{} {:.0}%", passes[i].0, passes[i].1 / total * 100.0);
    let Sample(worst, _, stats) = samples.iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    let stats = format!("{stats:?}");
    let counters =
        stats.split([',', '{', '}']).filter(|part| part.contains(':') && !part.trim().ends_with(" 0"));
    let counters: String = counters.map(|counter| counter.replace(": ", "=")).collect();
    let note = format!("{}, {}; worst {worst:.2}:{counters}", share(0), share(1));
    Cost(median(samples.iter().map(|s| s.0)), note)
}

/// Times `step`, which gets its number. `before` runs ahead of each, untimed. The first two steps only warm up.
pub(crate) fn time_after<'v, S>(
    mut app: Harness<'v, S>,
    mut before: impl FnMut(&mut Harness<'v, S>, usize),
    mut step: impl FnMut(&mut Harness<'v, S>, usize),
) -> Cost {
    app.state();
    let (start, mut sides) = (cpu_ms(), [Vec::new(), Vec::new()]);
    for i in 0.. {
        before(&mut app, i);
        app.state();
        let sample = sample(&mut app, |app| step(app, i));
        sides[i % 2].extend((i >= 2).then_some(sample));
        let spent = cpu_ms() - start;
        if i >= 3 && OPTIONS.spin.map_or(i >= 15 || spent > 700.0, |seconds| spent > seconds * 1e3) {
            break;
        }
    }
    if OPTIONS.check {
        assert!(app.image() == app.fresh_image(), "the last frame differs from one drawn afresh");
        assert_eq!(app.warnings(), [""; 0]);
    }
    sides.iter().map(|side| summary(side)).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

/// Like [`time_after`], but counts only the view's thread, for steps that start work which no frame waits for.
pub(crate) fn time_on_thread<'v, S>(
    app: Harness<'v, S>,
    before: impl FnMut(&mut Harness<'v, S>, usize),
    step: impl FnMut(&mut Harness<'v, S>, usize),
) -> Cost {
    IS_ALONE.set(true);
    let cost = time_after(app, before, step);
    IS_ALONE.set(false);
    cost
}

pub(crate) fn time<'v, S>(app: Harness<'v, S>, step: impl FnMut(&mut Harness<'v, S>, usize)) -> Cost {
    time_after(app, |_, _| (), step)
}

/// Times the first frame of a harness, once. The bundled fonts and any device are loaded before.
pub(crate) fn time_first<S>(mut app: Harness<S>) -> Cost {
    Harness::new((), |(), ui| _ = label("warm").show(ui)).backend(OPTIONS.backend()).state();
    summary(&[sample(&mut app, |_| ())])
}

/// The name, the usual size and the function. What the size counts is in each function's comment.
pub(crate) type Case = (&'static str, usize, fn(usize) -> Cost);

macro_rules! cases {
    ($($case:ident $size:literal),* $(,)?) => {
        pub(crate) const CASES: &[crate::measure::Case] = &[$((stringify!($case), $size, $case)),*];
    };
}
pub(crate) use cases;
