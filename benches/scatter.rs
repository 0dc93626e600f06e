//! What a plot of a million dots costs: `cargo bench --bench scatter`.

use std::time::{Duration, Instant};

use tilepane::Budget;
use tilepane::prelude::*;
use tilepane::testing::Harness;

const POINTS: usize = 1_000_000;

/// A plot that fills a 1600 by 900 window, and has no points yet.
fn empty_plot(budget: Budget) -> Harness<'static, PlotData> {
    let app = Harness::new(PlotData::default(), |data, ui| {
        plot().scatter("Samples", &*data).x_range(0.0..1.0).y_range(0.0..1.0).grow(1).show(ui);
    });
    let mut app = app.size(1600, 900).progressive(budget);
    app.advance(Duration::ZERO);
    app
}

fn samples() -> PlotData {
    let mut rng = fastrand::Rng::with_seed(1);
    PlotData::new((0..POINTS).map(|_| (rng.f64(), rng.f64())))
}

/// From a move of the pointer to the composited frame. Each move puts the crosshair on another point.
#[divan::bench(sample_count = 1000, sample_size = 1)]
fn hover(bencher: divan::Bencher) {
    let mut app = empty_plot(Budget::Unlimited);
    *app.state_mut() = samples();
    app.move_pointer(800, 450);
    let mut places = (0..).map(|step| Vec2::from_angle(step as f32 / 100.0) * 350.0 + vec2(800.0, 450.0));
    bencher.bench_local(|| places.next().map(|place| app.move_pointer(place.x, place.y)));
}

/// Times each frame from the one that gets the points until all are drawn.
fn first_drawing() {
    let mut app = empty_plot(Budget::WINDOW);
    *app.state_mut() = samples();
    let mut frames = Vec::new();
    while frames.is_empty() || !app.is_asleep() {
        let start = Instant::now();
        app.advance(ms(16));
        frames.push(start.elapsed());
    }
    let longest = frames.iter().max().copied().unwrap_or_default();
    println!("first drawing: {} frames, of which the longest took {longest:.2?}", frames.len());
}

fn main() {
    first_drawing();
    divan::main();
}
