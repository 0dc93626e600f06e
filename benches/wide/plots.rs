//! Plots that stream, and heat maps.

use std::collections::VecDeque;

use tilepane::jiff::Timestamp;
use tilepane::jiff::tz::TimeZone;
use tilepane::prelude::*;
use tilepane::widgets::{Plot, PlotPoint};

use crate::content::*;
use crate::measure::*;
use crate::steps::*;

cases! {
    stream_lines 36000, stream_noise 36000, stream_areas 36000, stream_stacked 36000, stream_linked 36000,
    stream_queues 36000, stream_queues_stacked 36000, stream_timestamps 36000, stream_slices 36000,
    stream_dots 36000, heat_stream 576, heat_pan 1000000,
}

const NAMES: [&str; 3] = ["a", "b", "c"];

/// The height of a series' point, given how many are in view.
type Signal = fn(usize, usize, usize) -> f64;

fn wave(series: usize, index: usize, n: usize) -> f64 {
    1.5 + (index as f64 * [20.0, 34.0, 8.0][series] / n as f64).sin()
}

/// It fills the height of the plot in every column.
fn static_noise(series: usize, index: usize, _: usize) -> f64 {
    (noise(3 * index + series) % 1000) as f64
}

/// Ten a second.
fn sample(signal: Signal, series: usize, index: usize, n: usize) -> (f64, f64) {
    (1.8e9 + index as f64 / 10.0, signal(series, index, n))
}

fn timed<'a>() -> Plot<'a> {
    plot().x_time(TimeZone::UTC).grow(1)
}

fn lines(all: &[PlotData; 3], ui: &mut Ui) {
    NAMES.iter().zip(all).fold(timed(), |plot, (name, data)| plot.line(name, data)).show(ui);
}

fn areas<'a>(all: &[PlotData; 3]) -> Plot<'a> {
    NAMES.iter().zip(all).fold(timed(), |plot, (name, data)| plot.area(name, data))
}

/// Each step adds a point to three series of `n`, and drops one.
fn stream(n: usize, signal: Signal, view: fn(&[PlotData; 3], &mut Ui)) -> Cost {
    let all = [0, 1, 2].map(|series| PlotData::new((0..n).map(|index| sample(signal, series, index, n))));
    time(app(all, |all, ui| view(all, ui)), |app, step| {
        for (series, data) in app.state_mut().iter_mut().enumerate() {
            data.push(sample(signal, series, n + step, n));
            data.keep_last(n);
        }
    })
}

/// Points in each of three smooth lines.
fn stream_lines(n: usize) -> Cost {
    stream(n, wave, lines)
}

/// Points in each of three noisy lines.
fn stream_noise(n: usize) -> Cost {
    stream(n, static_noise, lines)
}

/// Points in each of three noisy areas, which overlap.
fn stream_areas(n: usize) -> Cost {
    stream(n, static_noise, |all, ui| _ = areas(all).show(ui))
}

/// Points in each of three noisy areas, which are stacked.
fn stream_stacked(n: usize) -> Cost {
    stream(n, static_noise, |all, ui| _ = areas(all).stacked().show(ui))
}

/// Points in each of three series of dots, which fill the plot.
fn stream_dots(n: usize) -> Cost {
    stream(n, static_noise, |all, ui| {
        NAMES.iter().zip(all).fold(timed(), |plot, (name, data)| plot.scatter(name, data)).show(ui);
    })
}

/// Points in each of three linked plots of a noisy area, which follow their data.
fn stream_linked(n: usize) -> Cost {
    stream(n, static_noise, |all, ui| {
        linked_plots().show(ui, |ui| {
            all.iter().for_each(|data| _ = timed().area("a", data).follow(data.len() / 10 - 1).show(ui))
        })
    })
}

/// Like [`stream`], from the program's own queues, which the plot has to copy.
fn stream_copies<P: PlotPoint>(n: usize, point: fn((f64, f64)) -> P, is_stacked: bool) -> Cost {
    let sample = |series, index| point(sample(static_noise, series, index, n));
    let all = [0, 1, 2].map(|series| VecDeque::from_iter((0..n).map(|index| sample(series, index))));
    let app = app(all, |all, ui| {
        let add = |plot: Plot<'static>, (name, queue): (_, &mut VecDeque<_>)| match is_stacked {
            true => plot.area(name, &*queue).stacked(),
            false => plot.line(name, &*queue),
        };
        NAMES.iter().zip(all).fold(timed(), add).show(ui);
    });
    time(app, |app, step| {
        for (series, queue) in app.state_mut().iter_mut().enumerate() {
            queue.pop_front();
            queue.push_back(sample(series, n + step));
        }
    })
}

/// Points in each of three noisy lines, from a `VecDeque` of pairs.
fn stream_queues(n: usize) -> Cost {
    stream_copies(n, |point| point, false)
}

/// Points in each of three noisy stacked areas, from a `VecDeque` of pairs.
fn stream_queues_stacked(n: usize) -> Cost {
    stream_copies(n, |point| point, true)
}

/// Points in each of three noisy lines, from a `VecDeque` with timestamps.
fn stream_timestamps(n: usize) -> Cost {
    stream_copies(n, |(x, y)| (Timestamp::from_millisecond((x * 1e3) as i64).unwrap(), y), false)
}

/// Lone numbers in each of three noisy lines, from a slice. Every point moves, since its x is its index.
fn stream_slices(n: usize) -> Cost {
    let all =
        [0, 1, 2].map(|series| Vec::from_iter((0..2 * n).map(|index| static_noise(series, index, n) as f32)));
    let view = |frame: usize, ui: &mut Ui| {
        let add = |plot: Plot<'static>, (name, all): (_, &Vec<f32>)| plot.line(name, &all[frame % n..][..n]);
        NAMES.iter().zip(&all).fold(plot().grow(1), add).show(ui)
    };
    time(framed(view), next_frame)
}

/// Cells of a heat map, which all change.
fn heat_stream(n: usize) -> Cost {
    let view = |frame: usize, ui: &mut Ui| {
        let data = HeatData::new(n.isqrt(), (frame..frame + n).map(|index| static_noise(0, index, n)));
        plot().heat_map(HeatMap::new("a", &data)).grow(1).show(ui)
    };
    time(framed(view), next_frame)
}

/// Cells of a heat map, which is dragged.
fn heat_pan(n: usize) -> Cost {
    let data = HeatData::new(n.isqrt(), (0..n).map(|index| static_noise(0, index, n)));
    let mut app = still(|ui| plot().heat_map(HeatMap::new("a", &data)).grow(1).show(ui));
    app.move_pointer(800, 400);
    app.pointer_down();
    time(app, |app, i| app.move_pointer(790 - i % 40 * 5, 400))
}
