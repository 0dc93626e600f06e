//! The ranges at rest, for data of any order, size and precision.

use std::ops::Range;

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::widgets::Plot;

use super::{RED, filling, ranges, red_pixels};
use crate::support::{assert_calm, window};

/// What y shows.
fn heights(make: impl Fn() -> Plot<'static>) -> Range<f64> {
    let mut app = window(PlotState::new(), |state, ui| _ = make().state(state).show(ui));
    assert_calm(&mut app);
    app.state().y_range().unwrap()
}

#[test]
fn the_y_axis_fits_the_points_within_a_given_x_range() {
    // With x limited to the latest readings, an old spike outside it does not flatten them.
    let mut app = Harness::new((), |(), ui| {
        let load = (0..100).map(|x| if x == 3 { 5000.0 } else { 10.0 + f64::from(x % 5) });
        plot().name("Load").x_range(60.0..99.0).line("Load", load).show(ui);
    });
    let ranges = app.get("Load").value();
    let top: f64 = ranges.rsplit(' ').next().unwrap().parse().unwrap();
    assert!(top < 100.0, "{ranges}");
}

#[test]
fn y_fits_what_is_in_view_for_every_kind_and_order() {
    let ascending = Vec::from_iter((0..100).map(|x| (x, if x == 3 || x == 98 { 5000 } else { 10 + x % 5 })));
    let (mut descending, mut shuffled) = (ascending.clone(), ascending.clone());
    descending.reverse();
    fastrand::Rng::with_seed(1).shuffle(&mut shuffled);
    for data in [&ascending, &descending, &shuffled] {
        let part = || plot().x_range(60.0..90.0);
        assert_eq!(heights(|| part().line("A", data)), 9.8..14.2);
        assert_eq!(heights(|| part().scatter("A", data)), 9.8..14.2);
        assert_eq!(heights(|| part().area("A", data)), 0.0..14.7);
        assert_eq!(heights(|| part().bars("A", data).horizontal()), 0.0..14.7);
        assert_eq!(heights(|| part().area("A", data).area("B", data).stacked()), 0.0..29.4);
        assert_eq!(heights(|| part().bars("A", data).bars("B", data).stacked()), 0.0..29.4);
        assert_eq!(heights(|| plot().x_range(99.0..).line("A", data)).end.round(), 15.0);
    }
}

#[test]
fn y_fits_a_line_that_only_passes_through_the_view() {
    assert_eq!(heights(|| plot().x_range(40.0..60.0).line("A", [(0, 0), (100, 1000)])), 390.0..610.0);
}

#[test]
fn y_fits_the_range_that_the_program_sets() {
    let mut app = window(PlotState::new(), |state, ui| {
        plot().line("A", [5000, 10, 20, 30]).state(state).show(ui);
    });
    app.state_mut().set_x_range(1.0..3.0);
    assert_eq!(app.state().y_range(), Some(9.0..31.0));
}

#[test]
fn a_series_that_is_constant_but_for_rounding_gets_a_sensible_axis() {
    // Values that differ in their last bit are drawn as the flat line that they are, on the axis of a constant.
    let ranges = |values: [f64; 3]| {
        let mut app = Harness::new((), move |(), ui| _ = plot().name("Rate").line("Rate", values).show(ui));
        app.get("Rate").value()
    };
    assert_eq!(ranges([0.3, 0.1 + 0.2, 0.3]), ranges([0.3; 3]));
}

#[test]
fn rounding_is_flat_at_every_size_and_in_single_precision() {
    for size in [1e-200, -1e-7, 7.0, -1e9 / 3.0, 1e200] {
        let near = [size, f64::next_up(size), f64::next_down(size)];
        assert_eq!(heights(|| plot().line("A", near)), heights(|| plot().line("A", [size; 3])), "{size}");
    }
    let singles = [0.3f32, 0.3f32.next_up(), 0.3];
    assert_eq!(heights(|| plot().line("A", singles)), heights(|| plot().line("A", [0.3; 3])));
    let sums = [0.3, 0.1 + 0.2, 0.3];
    assert_eq!(heights(|| plot().y_log().line("A", sums)), heights(|| plot().y_log().line("A", [0.3; 3])));
    let upright = |xs: [f64; 3]| ranges(&mut filling(move || plot().scatter("A", xs.map(|x| (x, 1)))));
    assert_eq!(upright(sums), upright([0.3; 3]));
}

#[test]
fn small_differences_that_are_real_fill_the_plot() {
    let rise = |series: fn() -> Series| {
        let rows =
            red_pixels(&mut filling(|| plot().series(series().color(RED)))).into_iter().map(|(_, y)| y);
        rows.clone().max().unwrap() - rows.min().unwrap()
    };
    assert!(rise(|| Series::line("A", [1e9, 1e9 + 1e-4])) > 200);
    assert!(rise(|| Series::line("A", [1e-300, 2e-300])) > 200);
    assert!(rise(|| Series::line("A", [-1e307, 1e307])) > 200);
    assert!(rise(|| Series::line("A", [u64::MAX - 5, u64::MAX])) > 200);
    assert!(rise(|| Series::line("A", [16_000_000f32, 16_000_001.0])) > 200);
}

#[test]
fn each_y_axis_fits_its_own_series() {
    let mut app = filling(|| plot().line("Share", [0, 1]).series(Series::line("Bytes", [100, 300]).on_y2()));
    assert_eq!(app.get("Plot").value(), "x 0 to 1, y -0.05 to 1.05, y2 90 to 310");
}

#[test]
fn a_log_axis_fits_only_what_is_positive() {
    let Range { start, end } = heights(|| plot().y_log().line("A", [0.0, 10.0, -5.0, 1000.0, f64::NAN]));
    assert!((start.log10() - 0.9).abs() < 1e-9 && (end.log10() - 3.1).abs() < 1e-9, "{start} {end}");
    assert_eq!(heights(|| plot().y_log().bars("A", [10, 1000])).start, 1.0, "the lowest bar shows");
    let [left, right, ..] = ranges(&mut filling(|| plot().x_log().line("A", [(0, 1), (10, 2), (1000, 3)])));
    assert_eq!([left, right], [10.0, 1000.0]);
}

#[test]
fn a_point_that_only_rounding_puts_outside_the_range_counts() {
    let singles = [(0.0f32, 1), (0.1, 2), (0.2, 3), (0.3, 100)];
    assert!(heights(|| plot().x_range(0.0..0.3).line("A", singles)).end > 100.0);
    let products = (0..4).map(|n| (0.1 * f64::from(n), n * n * n));
    assert!(heights(|| plot().x_range(0.0..0.3).scatter("A", products.clone())).end > 27.0);
    let near = [(0.0, 1), (0.2, 3), (0.300_001, 100)];
    assert!(heights(|| plot().x_range(0.0..0.3).line("A", near)).end < 4.0);
}

#[test]
fn the_error_of_a_long_sum_is_flat() {
    let sum: f64 = [0.1; 1000].iter().sum();
    assert_eq!(heights(|| plot().line("A", [100.0, sum, 100.0])), 90.0..110.0);
}

#[test]
fn few_bars_have_the_room_of_their_places() {
    let widths = |make: fn() -> Plot<'static>| ranges(&mut filling(make))[..2].to_vec();
    assert_eq!(
        widths(|| plot().categories(["a", "b", "c", "d", "e"]).bars("A", [(0, 1), (4, 2)])),
        [-0.5, 4.5]
    );
    assert_eq!(widths(|| plot().bars("A", [(0.001, 1)]).bars("B", [(0.002, 2)])), [0.0005, 0.0025]);
}

#[test]
fn a_log_axis_tells_the_range_that_it_shows() {
    assert_eq!(heights(|| plot().y_log().y_range(3.0..500.0).line("A", [4, 70])), 3.0..500.0);
    let mut app = window(PlotState::new(), |state, ui| {
        plot().y_log().line("A", [10, 100_000]).state(state).show(ui);
    });
    let start = app.state().y_range().unwrap().start;
    app.state_mut().set_y_range(0.0..100.0);
    assert_eq!(app.state().y_range(), Some(start..100.0));
    assert_eq!(ranges(&mut app)[3], 100.0);
}

#[test]
fn x_stays_with_the_data_while_all_of_it_is_hidden() {
    let mut app = window(PlotState::new(), |state, ui| {
        plot().follow(60).line("A", [(1_800_000_000, 1), (1_800_000_100, 2)]).state(state).show(ui);
    });
    app.state_mut().set_hidden("A", true);
    assert_eq!(app.state().x_range(), Some(1_800_000_040.0..1_800_000_100.0));
}

#[test]
fn linked_plots_fit_their_data_unless_one_is_given_a_range() {
    let shared = |plots: fn() -> [Plot<'static>; 2]| {
        let [forwards, backwards] = [[0, 1], [1, 0]].map(|order| {
            let mut app = window(PlotState::new(), move |state, ui| {
                linked_plots().state(state).show(ui, |ui| {
                    for index in order {
                        plots().into_iter().nth(index).unwrap().show(ui);
                    }
                });
            });
            assert_calm(&mut app);
            app.state().x_range().unwrap()
        });
        assert_eq!(forwards, backwards);
        forwards
    };
    fn ten() -> Plot<'static> {
        plot().line("A", [(1000, 1), (1010, 2)])
    }
    assert_eq!(shared(|| [ten(), plot().line("B", [(1005, 1)])]), 1000.0..1010.0);
    assert_eq!(shared(|| [plot(), plot().line("B", [(1000, 1)])]), 900.0..1100.0);
    assert_eq!(shared(|| [ten(), ten().x_range(1002.0..1003.0)]), 1002.0..1003.0);
    assert_eq!(shared(|| [ten().line("B", [(1020, 1)]), ten().x_range(1002.0..)]), 1002.0..1020.0);
}

#[test]
fn bars_of_either_precision_stack() {
    let mixed = || plot().stacked().bars("A", [(0.1f32, 1), (0.2, 1)]).bars("B", [(0.1f64, 1), (0.2, 1)]);
    assert_eq!(ranges(&mut filling(mixed)), [0.05, 0.25, 0.0, 2.1]);
}
