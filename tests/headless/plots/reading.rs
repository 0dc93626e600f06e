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
