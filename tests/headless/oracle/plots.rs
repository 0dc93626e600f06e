//! Plots of every kind, in the random trees and while their data streams.

use fastrand::Rng;
use tilepane::jiff::tz::TimeZone;
use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::widgets::Plot;

use super::{SCALES, SEEDS, fail, tile_settings};
use crate::support::seeds;

/// The `seed` decides its kind. Its data moves on with `time`.
pub(super) fn random_plot(seed: u64, time: i32) -> Plot<'static> {
    let rng = &mut Rng::with_seed(seed);
    let (count, gaps) = ([3, 12, 700][rng.usize(..3)], [0, 3][rng.usize(..2)]);
    let value = move |series: i32, x: i32| {
        let mut rng = Rng::with_seed((3 * x + series) as u64);
        if rng.u8(..50) < gaps { f64::NAN } else { rng.f64() * 10.0 - 1.0 }
    };
    let mut chart = match rng.u8(..5) {
        0 => plot().x_time(TimeZone::UTC),
        1 => plot().x_log(),
        2 => plot().follow(count / 2 + 1),
        _ => plot(),
    };
    if rng.u8(..5) == 0 {
        let columns = count.min(60);
        let cells = HeatData::new(columns as usize, (0..columns * columns).map(|cell| value(0, cell + time)));
        chart = chart.heat_map(HeatMap::new("Heat", &cells));
    }
    let kinds = [rng.u8(..4), rng.u8(..4)];
    for series in 0..3 {
        let points = (time..time + count).map(|x| (x, value(series, x)));
        let one = match kinds[series as usize / 2] {
            0 => Series::line(series, points),
            1 | 2 => Series::area(series, points),
            _ => Series::bars(series, points),
        };
        chart = chart.series(if rng.u8(..5) == 0 { one.on_y2() } else { one });
    }
    let chart = chart.when(rng.bool(), Plot::stacked).when(rng.u8(..4) == 0, Plot::horizontal);
    chart.when(rng.u8(..4) == 0, Plot::y_log)
}

/// What a plot keeps of its data between runs must leave no trace, so it is also compared with a new plot.
fn run_streams(backend: Backend, usual: u64) {
    for seed in seeds(SEEDS, usual) {
        let rng = &mut Rng::with_seed(!seed);
        let open = |state: (i32, PlotState)| {
            let app = Harness::new(state, move |(time, state), ui| {
                linked_plots().state(state).show(ui, |ui| {
                    for seed in [2 * seed, 2 * seed + 1] {
                        ui.keyed(seed, |ui| {
                            let chart = random_plot(seed, *time).legend(false).always_takes_wheel();
                            chart.height(120).show(ui)
                        });
                    }
                })
            });
            app.size(300, 240).scale(SCALES[seed as usize % 3]).tiles(tile_settings(seed)).backend(backend)
        };
        let mut app = open((0, PlotState::new()));
        for index in 0..12 {
            app.move_pointer(rng.i32(0..300), rng.i32(0..240));
            match rng.u8(..6) {
                0 => app.scroll_by(rng.i32(-30..30), rng.i32(-200..100)),
                1 => app.state_mut().1.reset(),
                _ => app.state_mut().0 += rng.i32(1..4),
            }
            let (incremental, fresh) = (app.image(), app.fresh_image());
            if incremental != fresh {
                fail(&format!("seed {seed}, step {index}"), &incremental, &fresh);
            }
        }
        app.move_pointer(-1, -1);
        let (streamed, anew) = (app.image(), open(app.state().clone()).image());
        if streamed != anew {
            fail(&format!("seed {seed}, in a new plot"), &streamed, &anew);
        }
        assert_eq!(app.warnings(), [] as [String; 0], "seed {seed}");
    }
}

#[test]
fn streaming_plots_equal_fresh_ones_on_cpu() {
    run_streams(Backend::Cpu, 40);
}

#[test]
fn streaming_plots_equal_fresh_ones_on_gpu() {
    run_streams(Backend::Gpu, 8);
}
