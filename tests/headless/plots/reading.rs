//! What the tooltip says, for data of any order, size and precision.

use tilepane::jiff::Timestamp;
use tilepane::jiff::tz::{TimeZone, offset};
use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::widgets::{Plot, TimeUnit};

use super::{RED, filling, red_pixels};
use crate::support::{assert_calm, assert_fresh, largest_difference, window};

/// All that the keyboard reads, from left to right.
fn steps<'a>(make: impl Fn() -> Plot<'a> + 'a) -> Vec<String> {
    let (mut app, mut values) = (filling(make), Vec::new());
    app.press(Key::Tab);
    loop {
        app.press(Mods::SHIFT + Key::Right);
        let value = app.get("Plot").value();
        if values.last() == Some(&value) {
            assert_calm(&mut app);
            return values;
        }
        values.push(value);
    }
}

#[test]
fn a_tooltip_of_twelve_series_shows_the_last_one() {
    // In a plot of the default height with room around it, the last series' value is drawn somewhere.
    let picture = |name: &'static str| {
        let mut app = Harness::new((), move |(), ui| {
            let first = (0..11).fold(plot(), |plot, n| plot.line(format_args!("Core {n}"), [n, n + 1, n]));
            first.line(name, [11, 12, 11]).legend(false).name("Cores").show(ui);
        })
        .size(600, 500);
        app.get("Cores").hover();
        assert!(app.get("Cores").value().contains(name));
        app.image()
    };
    assert!(picture("Core A") != picture("Core B"), "the last line of the tooltip is cut off");
}

#[test]
fn a_tooltip_that_is_larger_than_its_plot_floats_over_the_window() {
    for (count, width, height) in [(40, 400, 80), (3, 90, 60)] {
        let mut app = window((), move |(), ui| {
            let blue = |n| Series::line(format_args!("Core {n}"), [0, 1]).color(Color::BLUE);
            let last = Series::line("Last", [f64::NAN, 1.0]).color(RED).width(0);
            let lines = (0..count).map(blue).chain([last]).fold(plot(), Plot::series);
            lines.legend(false).size(width, height).show(ui);
        })
        .size(900, 600);
        let bare = app.image();
        app.move_pointer(width - 15, 20);
        let swatch = red_pixels(&mut app).into_iter().filter(|&(x, _)| x as i32 > width).count();
        assert!(swatch > 30, "{swatch}");
        assert_fresh(&mut app);
        app.move_pointer(-1, -1);
        assert_eq!(largest_difference(&bare, &app.image()), 0);
    }
}

#[test]
fn the_order_of_the_points_does_not_change_what_is_read() {
    let ascending = Vec::from_iter((0..=10).map(|x| (x, x * x)));
    let (mut descending, mut shuffled) = (ascending.clone(), ascending.clone());
    descending.reverse();
    fastrand::Rng::with_seed(1).shuffle(&mut shuffled);
    for data in [&ascending, &descending, &shuffled] {
        for (kind, is_stacked) in [(0, false), (1, true), (2, false), (2, true)] {
            let make = || {
                let pair = [("A", data), ("B", &ascending)].into_iter();
                let series =
                    pair.map(|(name, data)| [Series::line, Series::area, Series::bars][kind](name, data));
                series.fold(plot(), Plot::series).when(is_stacked, Plot::stacked)
            };
            let mut app = filling(make);
            app.move_pointer(150, 30);
            assert_eq!(app.get("Plot").value(), "3, A: 9, B: 9");
            assert_eq!(steps(make), Vec::from_iter((0..=10).map(|x| format!("{x}, A: {0}, B: {0}", x * x))));
        }
    }
}

#[test]
fn numbers_are_read_with_the_digits_that_they_were_given() {
    assert_eq!(steps(|| plot().line("A", [0.1f32, 16_777_216.0])), ["0, A: 0.1", "1, A: 16777216"]);
    assert_eq!(steps(|| plot().line("A", [1e-12, 3.5e-12])), ["0, A: 1e-12", "1, A: 3.5e-12"]);
    assert_eq!(
        steps(|| plot().line("A", [1e6 + 1e-3, 1e6 + 2e-3])),
        ["0, A: 1000000.001", "1, A: 1000000.002"]
    );
    assert_eq!(steps(|| plot().line("A", [0, u64::MAX])), ["0, A: 0", "1, A: 18446744073709551615"]);
    assert_eq!(
        steps(|| plot().line("A", (1..3).map(|tick| (1_700_000_000_000_000_000_i64 + tick, tick)))),
        ["1700000000000000001, A: 1", "1700000000000000002, A: 2"]
    );
}

#[test]
fn times_are_read_in_their_zone_and_unit() {
    let tokyo = TimeZone::fixed(offset(9));
    assert_eq!(
        steps(|| plot().x_time(tokyo.clone()).line("A", [(0, 1), (90, 2)])),
        ["1970-01-01 09:00:00, A: 1", "1970-01-01 09:01:30, A: 2"]
    );
    assert_eq!(
        steps(|| plot().x_time_in(TimeUnit::Milliseconds, TimeZone::UTC).line("A", [(-1, 1), (250, 2)])),
        ["1969-12-31 23:59:59.999, A: 1", "1970-01-01 00:00:00.25, A: 2"]
    );
    assert_eq!(
        steps(|| plot().x_time(TimeZone::UTC).bars("A", [(0, 1), (86_400, 2), (2 * 86_400, 3)]))[1],
        "1970-01-02, A: 2"
    );
    let instants = [1, 3].map(|nanosecond| (Timestamp::new(1_800_000_000, nanosecond).unwrap(), nanosecond));
    assert_eq!(
        steps(|| plot().x_time(TimeZone::UTC).line("A", instants)),
        ["2027-01-15 08:00:00.000000001, A: 1", "2027-01-15 08:00:00.000000003, A: 3"]
    );
    let berlin = TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").unwrap();
    let repeated = ["2026-10-25T00:30Z", "2026-10-25T01:30Z"].map(|at| (at.parse::<Timestamp>().unwrap(), 1));
    assert_eq!(
        steps(|| plot().x_time(berlin.clone()).line("A", repeated)),
        ["2026-10-25 02:30:00 CEST, A: 1", "2026-10-25 02:30:00 CET, A: 1"]
    );
    assert_eq!(steps(|| plot().x_time(TimeZone::UTC).line("A", [(1e30, 1)])), ["1e30, A: 1"]);
}

#[test]
fn each_series_is_read_with_its_own_value_and_format() {
    let both = || {
        let bytes = Series::line("Bytes", [0, 4000]).on_y2();
        let stack = plot().area("A", [1, 2]).area("B", [10, -20]).stacked().series(bytes);
        stack.y_format(|y| format!("{y}%")).y2_format(|y| format!("{y} B")).y2_log()
    };
    assert_eq!(steps(both), ["0, A: 1%, B: 10%, Bytes: 0 B", "1, A: 2%, B: -20%, Bytes: 4000 B"]);
}

/// What is read where the program puts the crosshair.
fn read_at(x: f64, make: impl Fn() -> Plot<'static>) -> String {
    let mut app = window(PlotState::new(), |state, ui| _ = make().state(state).show(ui));
    app.state_mut().set_crosshair(Some(x));
    app.get("Plot").value()
}

#[test]
fn a_number_that_ends_soon_is_read_in_full() {
    assert_eq!(read_at(1.0, || plot().line("A", [0.0, 19_999.99])), "1, A: 19999.99");
    assert_eq!(read_at(1.0, || plot().line("A", [0.0f32, 19_999.99])), "1, A: 19999.99");
    assert_eq!(
        read_at(1e6, || plot().line("A", [(0.0, 0.0), (1e6 + 0.125, 2.0 / 3.0)])),
        "1000000.125, A: 0.66667"
    );
    let mut mixed = PlotData::new([0f32]);
    mixed.push(123_456_789f64);
    assert_eq!(read_at(1.0, || plot().line("A", &mixed)), "1, A: 123456789");
}

#[test]
fn a_time_is_never_read_as_a_later_second() {
    for (x, time) in [(86_399.5, "23:59:59.5"), (86_399.876_543, "23:59:59")] {
        let read = read_at(x, || plot().x_time(TimeZone::UTC).line("A", [(0.0, 1), (x, 2)]));
        assert_eq!(read, format!("1970-01-01 {time}, A: 2"));
    }
}

#[test]
fn points_at_the_ends_are_read_whatever_their_rounding() {
    assert_eq!(read_at(0.1, || plot().line("A", [(0.1f32, 1), (0.7, 2)])), "0.1, A: 1");
    assert_eq!(steps(|| plot().x_range(0.0..0.3).line("A", [(0f32, 1), (0.3, 2)])), ["0, A: 1", "0.3, A: 2"]);
    let instants =
        [0, 10].map(|second| (Timestamp::new(1_800_000_000 + second, 100_000_000).unwrap(), second));
    let read = read_at(1_800_000_000.1, || plot().x_time(TimeZone::UTC).line("A", instants));
    assert_eq!(read, "2027-01-15 08:00:00.1, A: 0");
}

#[test]
fn a_gap_is_one_in_any_order() {
    let shuffled = [(0.0, 1.0), (11.0, 3.0), (5.0, f64::NAN), (12.0, 3.0), (10.0, 3.0)];
    assert!(!read_at(4.9, || plot().bars("A", shuffled)).contains("A:"));
    assert_eq!(read_at(9.0, || plot().bars("A", shuffled)), "10, A: 3");
}

#[test]
fn a_spike_in_a_crowded_series_can_be_read() {
    let data = PlotData::new((0..100_000).map(|x| if x == 50_017 { 100 } else { 0 }));
    for (kind, is_stacked) in [(0, false), (1, true), (2, false)] {
        let series = || [Series::line, Series::area, Series::bars][kind]("A", &data).color(RED);
        let mut app = filling(|| plot().series(series()).when(is_stacked, Plot::stacked));
        let (x, _) = red_pixels(&mut app).into_iter().find(|(_, y)| *y > 40).unwrap();
        app.move_pointer(x as f32 + 0.5, 40);
        assert_eq!(app.get("Plot").value(), "50017, A: 100");
    }
}

#[test]
fn a_cell_is_not_read_with_digits_that_it_has_lost() {
    let mut app = filling(|| plot().heat_map(HeatMap::new("H", &HeatData::new(1, [u64::MAX - 2]))));
    app.get("Plot").hover();
    assert!(app.get("Plot").value().ends_with("H: 18446744073709600000"), "{}", app.get("Plot").value());
}

#[test]
fn the_ticks_of_a_small_heat_map_are_at_its_cells() {
    let cells = HeatData::new(2, [1, 2, 3, 4]);
    let ticks = std::cell::RefCell::new(Vec::new());
    let note = |value: f64| {
        ticks.borrow_mut().push(value);
        value.to_string()
    };
    filling(|| plot().heat_map(HeatMap::new("H", &cells)).x_format(note).y_format(note)).image();
    assert!(ticks.borrow().contains(&1.0) && ticks.borrow().iter().all(|tick| tick.fract() == 0.0));
}
