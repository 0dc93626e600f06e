//! Stacks, horizontal bars, log axes and heat maps.

use tilepane::jiff::tz::TimeZone;
use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot};
use tilepane::widgets::Plot;

use super::{RED, filling, red_pixels};
use crate::backends::assert_backends_agree;
use crate::support::{assert_calm, largest_difference, pixel, window};

#[test]
fn stacked_bars_stand_on_each_other_on_both_sides_of_zero() {
    let mut app = filling(|| plot().bars("A", [2, -1]).bars("B", [4, 3]).bars("C", [-2, -2]).stacked());
    let [a, b, c, a1, b1, c1] = ["A, 0: 2", "B, 0: 4", "C, 0: -2", "A, 1: -1", "B, 1: 3", "C, 1: -2"]
        .map(|name| app.get(name).rect());
    let zero = a.max.y;
    for (edge, other) in [(b.max.y, a.min.y), (c.min.y, zero), (b1.max.y, zero), (c1.min.y, a1.max.y)] {
        assert!((edge - other).abs() <= 2.5, "{edge} does not meet {other}");
    }
    assert!(a.min.x == b.min.x && a.max.x == c.max.x && (b.height() / a.height() - 2.0).abs() < 0.1);
    app.get("A").click();
    assert!((app.get("B, 0: 4").rect().max.y - app.get("C, 0: -2").rect().min.y).abs() <= 2.5);
    assert_calm(&mut app);
}

#[test]
fn a_stacked_area_lies_on_the_line_of_one_with_other_xs() {
    for count in [3, 5000] {
        let mut app = filling(|| {
            let level = (0..count).map(|index| (10.0 * f64::from(index) / f64::from(count - 1), 2));
            let slope = plot().series(Series::area("A", [(0, 0), (10, 8)]).color(Color::BLUE));
            slope.series(Series::area("B", level).color(RED)).stacked().y_range(0.0..10.0).legend(false)
        });
        let red = red_pixels(&mut app);
        let [left, middle, right] = [60, 210, 360].map(|x| {
            let rows = Vec::from_iter(red.iter().filter(|at| at.0 == x).map(|at| at.1));
            assert!((52..=56).contains(&rows.len()), "{} of {count} at {x}", rows.len());
            rows[0]
        });
        assert!(left > middle + 80 && (left + right).abs_diff(2 * middle) <= 2, "{left} {middle} {right}");
    }
}

#[test]
fn horizontal_bars_run_down_and_grow_to_the_right() {
    let mut app = filling(|| plot().categories(["Tea", "Coffee"]).bars("Cups", [2, 4]).horizontal());
    let [tea, coffee] = ["Cups, Tea: 2", "Cups, Coffee: 4"].map(|name| app.get(name).rect());
    assert!(tea.max.y < coffee.min.y && tea.min.x == coffee.min.x);
    assert!((coffee.width() / tea.width() - 2.0).abs() < 0.05);
    app.click_at(380, tea.center().y);
    assert_eq!(app.get("Plot").value(), "Tea, Cups: 2");
    (0..2).for_each(|_| app.press(Mods::SHIFT + Key::Down));
    assert_eq!(app.get("Plot").value(), "Coffee, Cups: 4");
    assert_calm(&mut app);
}

#[test]
fn each_power_of_ten_has_the_same_room() {
    let mut app = filling(|| plot().y_log().bars("A", [10, 100, 1000]));
    let [a, b, c] = ["A, 0: 10", "A, 1: 100", "A, 2: 1000"].map(|name| app.get(name).rect().min.y);
    assert!(a - b > 50.0 && (a - b - (b - c)).abs() <= 1.0, "{a} {b} {c}");
}

#[test]
fn the_cells_of_a_heat_map_have_colours_names_and_keys() {
    let data = HeatData::from_rows([vec![0.0, 5.0, 10.0], vec![20.0, f64::NAN]]);
    let mut app = filling(|| {
        let map = HeatMap::new("Visits", &data).colors([Color::BLUE, RED]).range(..10.0);
        plot().heat_map(map).categories(["a", "b", "c"]).y_categories(["Mon", "Tue"])
    });
    for (name, color) in
        [("a, Mon, Visits: 0", Color::BLUE), ("c, Mon, Visits: 10", RED), ("a, Tue, Visits: 20", RED)]
    {
        let middle = app.get(name).rect().center();
        assert_eq!(pixel(&mut app, middle.x as u32, middle.y as u32), color, "{name}");
    }
    app.get("b, Mon, Visits: 5").hover();
    assert_eq!(app.get("Plot").value(), "b, Mon, Visits: 5");
    app.press(Key::Tab);
    [Key::Right, Key::Right, Key::Down].into_iter().for_each(|key| app.press(Mods::SHIFT + key));
    assert_eq!(app.get("Plot").value(), "b, Tue, Visits: –");
    app.assert_all_named();
    assert_calm(&mut app);
}

#[test]
fn one_odd_cell_in_a_million_shows_and_hovering_redraws_little() {
    let data = HeatData::new(1000, (0..1_000_000).map(|cell| u8::from(cell == 500_250)));
    let mut app = filling(|| plot().heat_map(HeatMap::new("A", &data).colors([Color::BLUE, RED])));
    let odd = Vec::from_iter(red_pixels(&mut app).into_iter().filter(|&(x, _)| x < 300));
    assert!((1..=4).contains(&odd.len()), "{odd:?}");
    app.move_pointer(100, 200);
    app.move_pointer(104, 200);
    assert!(app.stats().pixels_rastered < 400 * 300 / 8, "{:?}", app.stats());
    assert_calm(&mut app);
}

#[test]
fn awkward_data_draws_calmly_in_every_kind() {
    let awkward: [&[(f64, f64)]; 7] = [
        &[],
        &[(0.0, 0.0)],
        &[(f64::NAN, 1.0), (1.0, f64::NEG_INFINITY), (-1.0, -1.0)],
        &[(f64::MIN, f64::MAX), (0.0, 0.0), (f64::MAX, f64::MIN)],
        &[(0.0, 5e-324), (1e-320, 0.0)],
        &[(2.5e11, 7.0), (2.6e11, 7.0), (-4e11, 1.0)],
        &[(2.0, 1.0), (0.0, 2.0), (2.0, 1.0), (1.0, -1.0)],
    ];
    let kinds: [fn(Plot<'static>) -> Plot<'static>; 5] = [
        |plot| plot.stacked().horizontal(),
        |plot| plot.x_log().y_log().y2_log().stacked(),
        |plot| plot.x_time(TimeZone::UTC),
        |plot| plot.x_time(TimeZone::UTC).follow(1e-9),
        |plot| plot.x_log().x_range(-1.0..0.0).follow(1e308),
    ];
    for (data, kind) in awkward.into_iter().flat_map(|data| kinds.map(|kind| (data, kind))) {
        let cells = HeatData::new(2, data.iter().map(|point| point.1));
        let mut app = window((), |(), ui| {
            let series = plot().area("A", data).area("B", data).bars("C", data);
            kind(series.series(Series::line("D", data).on_y2())).height(150).show(ui);
            kind(plot().heat_map(HeatMap::new("E", &cells))).height(150).show(ui);
        });
        for y in [60, 220] {
            app.click_at(200, y);
            app.press(Mods::SHIFT + Key::Right);
            [-1e6, 1e30].into_iter().for_each(|turn| app.scroll_by(0, turn));
            assert_calm(&mut app);
        }
        app.resize(20, 20);
        assert_calm(&mut app);
    }
}

#[test]
fn a_heat_map_that_is_made_in_every_run_keeps_its_picture() {
    let mut app = filling(|| plot().heat_map(HeatMap::new("A", &HeatData::new(50, 0..2500))));
    let first = app.image();
    app.state_mut();
    assert_eq!((largest_difference(&first, &app.image()), app.stats().pixels_rastered), (0, 0));
}

fn sheet() -> Harness<'static, ()> {
    let wave = |count: i32, shift: f64| {
        let mut rng = fastrand::Rng::with_seed(3);
        (0..count).map(move |x| 2.0 + (f64::from(x) * 9.0 / f64::from(count) + shift).sin() + rng.f64() / 2.0)
    };
    let ripples =
        (0..200 * 100).map(|cell| (f64::from(cell % 200 - 80).hypot(f64::from(cell / 200 - 40)) / 9.0).cos());
    let (ripples, table) =
        (HeatData::new(200, ripples), HeatData::new(4, [1, 20, 300, 40, 5000, 60, 7, 800, 90, 10]));
    Harness::new((), move |(), ui| {
        let every = |seconds: f64, count: i32| {
            let points =
                wave(count, 0.0).enumerate().map(|(index, y)| (1.7985e9 + seconds * index as f64, y));
            plot().x_time(TimeZone::UTC).line("A", points)
        };
        grid().name("Sheet").columns([px(300); 3]).auto_rows(px(160)).padding(10).gap(14).show(ui, |ui| {
            every(900.0, 100)
                .series(Series::bars("B", [(1.79852e9, 300), (1.79854e9, 700)]).on_y2())
                .show(ui);
            every(4000.0, 4000).y_title("Load").show(ui);
            plot()
                .x_log()
                .y_log()
                .line("A", (1..400).map(|x| (x, x * x)))
                .scatter("B", [(3, 900), (90, 20)])
                .show(ui);
            plot()
                .area("A", [1, 3, 2, 4])
                .area("B", [(0.5, 2.0), (2.5, 1.0)])
                .area("C", [-1, -2, 1, 1])
                .stacked()
                .show(ui);
            (0..3).fold(plot().stacked(), |plot, n| plot.area(n, wave(3000, 2.0 * f64::from(n)))).show(ui);
            plot()
                .categories(["Tea", "Coffee", "Juice"])
                .bars("May", [4, -2, 3])
                .bars("June", [5, 2, 1])
                .horizontal()
                .show(ui);
            plot().heat_map(HeatMap::new("Height", &ripples).over_x(-2.0..3.0).over_y(0.0..1.0)).show(ui);
            plot()
                .heat_map(HeatMap::new("Count", &table).log())
                .y_categories(["Low", "Mid", "High"])
                .show(ui);
            (0..2).fold(plot().stacked(), |plot, n| plot.bars(n, wave(600, 2.0 * f64::from(n)))).show(ui)
        });
    })
    .size(948, 528)
}

#[test]
fn looks() {
    let mut app = sheet();
    app.move_pointer(120, 240);
    app.get("Sheet").snapshot(Snapshot::matrix("widgets/plot_kinds"));
}

#[test]
fn the_back_ends_agree() {
    for scale in [1.0, 1.25] {
        assert_backends_agree("plots", || sheet().scale(scale));
    }
}
