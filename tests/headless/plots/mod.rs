//! Plots and pies, as a user reads and moves them.

mod fitting;
mod kinds;
mod reading;
#[cfg(feature = "serde")]
mod saving;
mod state;
mod streaming;

use tilepane::Budget;
use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot};
use tilepane::widgets::Plot;

use crate::support::{ShowEmpty, assert_calm, block, largest_difference, window};

const RED: Color = Color::RED;

fn filling<'a>(make: impl Fn() -> Plot<'a> + 'a) -> Harness<'a, ()> {
    window((), move |(), ui| _ = make().grow(1).show(ui))
}

fn diagonal() -> Plot<'static> {
    plot().line("Up", (0..=10).map(|x| (x, x))).y_range(0.0..10.0)
}

fn cloud(count: usize) -> PlotData {
    let mut rng = fastrand::Rng::with_seed(7);
    PlotData::new((0..count).map(|_| (rng.f64(), rng.f64())))
}

/// The least and the greatest x, then y. The pointer leaves, so that the value is not the tooltip.
fn ranges<S>(app: &mut Harness<S>) -> [f64; 4] {
    app.move_pointer(-1, -1);
    let value = app.get("Plot").value();
    let numbers: Vec<f64> = value.split([' ', ',']).filter_map(|word| word.parse().ok()).collect();
    numbers.try_into().expect(&value)
}

fn red_pixels<S>(app: &mut Harness<S>) -> Vec<(u32, u32)> {
    let image = app.image();
    let red = image.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 200 && pixel[1] < 150);
    red.map(|(x, y, _)| (x, y)).collect()
}

#[test]
fn the_tooltip_reads_every_series_at_the_nearest_x() {
    let mut app = filling(|| diagonal().area("Tenths", (0..=10).map(|x| 0.1 * f64::from(x))));
    app.move_pointer(142, 40);
    assert_eq!(app.get("Plot").value(), "3, Up: 3, Tenths: 0.3");
    assert_calm(&mut app);
    assert!(app.is_asleep());
}

#[test]
fn timestamps_keep_their_precision() {
    let mut app = filling(|| plot().line("Load", (0..=10).map(|tick| (1_700_000_000_000_i64 + tick, tick))));
    app.move_pointer(142, 40);
    assert_eq!(app.get("Plot").value(), "1700000000003, Load: 3");
}

#[test]
fn a_drag_pans_and_a_double_click_resets() {
    let mut app = filling(diagonal);
    app.get("Plot").drag_by(-72, 40);
    let [left, right, bottom, _] = ranges(&mut app);
    assert!(
        (left - 2.0).abs() < 0.1 && (right - 12.0).abs() < 0.1 && bottom > 1.0,
        "{left} {right} {bottom}"
    );
    assert_calm(&mut app);
    app.advance(ms(1000));
    app.get("Plot").double_click();
    assert_eq!(ranges(&mut app), [0.0, 10.0, 0.0, 10.0]);
}

#[test]
fn the_wheel_scrolls_the_page_until_the_plot_has_the_focus() {
    let mut app = window((), |(), ui| {
        scroll().grow(1).show(ui, |ui| {
            diagonal().show(ui);
            block("Below", 10, 900, RED).empty(ui)
        });
    });
    app.move_pointer(200, 100);
    app.scroll_by(0, 20);
    assert_eq!((app.get("Plot").rect().min.y, ranges(&mut app)), (-20.0, [0.0, 10.0, 0.0, 10.0]));
    app.advance(ms(1000));
    app.click_at(104, 100);
    let top = app.get("Plot").rect().min.y;
    app.scroll_by(0, -240);
    let [left, right, ..] = ranges(&mut app);
    assert!((left - 1.0).abs() < 0.1 && (right - left - 5.0).abs() < 0.01, "2 stays put: {left} {right}");
    assert_eq!(app.get("Plot").rect().min.y, top);
}

#[test]
fn keys_pan_zoom_and_work_the_legend() {
    let mut app = filling(|| plot().line("Low", [0, 1]).series(Series::line("High", [0, 100]).color(RED)));
    app.press(Key::Tab);
    app.press(Key::Right);
    assert_eq!(ranges(&mut app), [0.1, 1.1, -5.0, 105.0]);
    app.press(Key::Char('-'));
    assert_eq!(ranges(&mut app), [-0.15, 1.35, -32.5, 132.5]);
    [Key::Home, Key::Tab, Key::Tab, Key::Char(' ')].into_iter().for_each(|key| app.press(key));
    assert_eq!(app.get("High").value(), "false");
    assert_eq!((ranges(&mut app), red_pixels(&mut app)), ([0.0, 1.0, -0.05, 1.05], vec![]));
    assert_calm(&mut app);
}

#[test]
fn keys_step_the_crosshair_through_the_points_in_view() {
    let mut app = filling(|| {
        let line = plot().line("Line", [5.0, f64::NAN, 7.0, 8.0]).scatter("Dots", [(1, 6), (1, 7), (1, 99)]);
        line.x_range(0.0..2.5).y_range(0.0..10.0).moves_along(&[])
    });
    app.press(Key::Tab);
    let (bare, at_rest) = (app.image(), app.get("Plot").value());
    let step = |app: &mut Harness<()>, key: Key| {
        app.press(Mods::SHIFT + key);
        app.get("Plot").value()
    };
    for value in ["0, Line: 5", "1, Dots: 6", "1, Dots: 7", "2, Line: 7", "2, Line: 7"] {
        assert_eq!(step(&mut app, Key::Right), value);
    }
    assert_eq!(step(&mut app, Key::Left), "1, Dots: 7");
    assert!(app.image() != bare);
    assert_calm(&mut app);
    app.press(Key::Escape);
    assert_eq!(largest_difference(&bare, &app.image()), 0);
    assert_eq!(step(&mut app, Key::Left), "2, Line: 7");
    app.press(Key::Tab);
    assert_eq!(app.get("Plot").value(), at_rest);
}

#[test]
fn the_crosshair_obeys_the_keys_or_the_pointer_whichever_came_last() {
    let mut app = filling(diagonal);
    app.click_at(142, 40);
    app.press(Mods::SHIFT + Key::Left);
    assert_eq!(app.get("Plot").value(), "10, Up: 10");
    app.move_pointer(143, 40);
    assert_eq!(app.get("Plot").value(), "3, Up: 3");
}

/// How many words stand clear of each other under the x axis.
fn words_under_axis<S>(app: &mut Harness<S>) -> usize {
    let image = app.image();
    let rows = image.height() - 10..image.height();
    let has_ink = |x: &u32| rows.clone().any(|y| image.get_pixel(*x, y)[0] < 200);
    let inked: Vec<u32> = (0..image.width()).filter(has_ink).collect();
    1 + inked.windows(2).filter(|pair| pair[1] - pair[0] > 6).count()
}

/// Ticks have no names, so the picture is compared with that of a plot that is told what to write.
#[test]
fn ticks_are_round_short_and_apart() {
    for (range, labels) in [
        (-0.3..0.3, "-0.3 -0.2 -0.1 0.0 0.1 0.2 0.3"),
        (0.0..3e20, "0 5e19 1e20 1.5e20 2e20 2.5e20 3e20"),
        (-7e299..9e299, "-5e299 0 5e299"),
        (0.0..1e-12, "0 2e-13 4e-13 6e-13 8e-13 1e-12"),
        (1e9..1e9 + 0.025, "1000000000.00 1000000000.01 1000000000.02"),
        (1.7e12 + 1.0..1.7e12 + 19.0, "1700000000005 1700000000010 1700000000015"),
    ] {
        let write = |value: f64| {
            let label = labels.split(' ').find(|label| label.parse() == Ok(value));
            label.map_or_else(|| "too long ".repeat(9), str::to_owned)
        };
        let mut app = filling(|| plot().x_range(range.clone())).size(480, 200);
        let mut told = filling(|| plot().x_range(range.clone()).x_format(write)).size(480, 200);
        assert_eq!(words_under_axis(&mut app), labels.split(' ').count(), "{labels}");
        assert_eq!(largest_difference(&app.image(), &told.image()), 0, "{labels}");
    }
}

#[test]
fn a_short_axis_has_two_ticks() {
    let write = |value: f64| if value == 1.5 { String::new() } else { value.to_string() };
    let mut app = filling(|| plot().y_range(1.1..1.9).y_format(write)).size(200, 110);
    let image = app.image();
    let has_ink = |y: &u32| (0..24).any(|x| image.get_pixel(x, *y)[0] < 200);
    assert!((0..90).filter(has_ink).count() > 14, "1.5 alone gives no scale");
}

#[test]
fn a_long_legend_scrolls_and_leaves_room_for_the_pie() {
    let mut app = window((), |(), ui| {
        pie((1..=60).map(|number| (format!("Slice {number}"), u8::from(number == 1)))).height(200).show(ui);
    });
    assert!(app.get("Slice 1: 1 (100%)").rect().height() > 80.0);
    assert!(app.get("Slice 60").scroll_into_view().rect().max.y <= 200.5);
    app.assert_all_named();
    assert_calm(&mut app);
}

#[test]
fn a_plot_in_a_pan_zoom_follows_the_pointer_and_keeps_its_own_input() {
    let mut app = window(Camera::new(Vec2::ZERO, 0.5), |camera, ui| {
        pan_zoom().camera(camera).grow(1).show(ui, |ui| diagonal().size(400, 300).show(ui));
    });
    app.move_pointer(71, 20);
    assert_eq!(app.get("Plot").value(), "3, Up: 3");
    app.get("Plot").drag_by(-36, 0);
    let [left, ..] = ranges(&mut app);
    assert!((left - 2.0).abs() < 0.1, "{left}");
    app.move_pointer(71, 20);
    app.scroll_by(0, -240);
    app.press(Key::Char('+'));
    assert_eq!((app.state().offset(), app.state().zoom()), (Vec2::ZERO, 0.5));
    assert_calm(&mut app);
}

#[test]
fn a_line_crosses_the_deepest_zoom() {
    let cross = || Series::area("Up", [(-1, -1), (1, 1)]).color(RED);
    let mut app = filling(|| plot().series(cross()).scatter("Far", [(-1, 1), (1, -1)]).legend(false));
    app.press(Key::Tab);
    (0..60).for_each(|_| app.press(Key::Char('+')));
    let [left, right, ..] = ranges(&mut app);
    assert!((2e-9..2.2e-9).contains(&(right - left)), "{left} {right}");
    assert!(red_pixels(&mut app).len() > 500);
    assert_calm(&mut app);
}

#[test]
fn decimation_keeps_spikes_gaps_and_lone_points() {
    let data = PlotData::new((0..200_000).map(|index| match index {
        50_001 | 130_000 => 1.0,
        100_000..160_000 => f64::NAN,
        _ => 0.0,
    }));
    let mut app = filling(|| plot().series(Series::line("Signal", &data).color(RED)));
    let red = red_pixels(&mut app);
    assert!(red.iter().any(|&(x, y)| x < 200 && y < 30), "the spike");
    let in_gap: Vec<_> = red.iter().filter(|(x, _)| (225..310).contains(x)).collect();
    assert!((1..20).contains(&in_gap.len()) && in_gap.iter().all(|(_, y)| *y < 30), "{in_gap:?}");

    app.move_pointer(90, 100);
    app.move_pointer(95, 100);
    assert_eq!((app.stats().paths_tessellated, app.stats().bulk_items_drawn), (0, 0));
    assert_calm(&mut app);
}

#[test]
fn hovering_among_a_million_points_draws_none_of_them() {
    let data = cloud(1_000_000);
    let mut app = filling(|| plot().scatter("Samples", &data)).size(1600, 900);
    // The hover layer's textures grow once, and then have room.
    app.move_pointer(650, 350);
    app.move_pointer(700, 400);
    for step in 1..5 {
        app.move_pointer(700 + 5 * step, 400 + 3 * step);
        let stats = app.stats();
        assert_eq!((stats.bulk_items_drawn, stats.nodes_laid_out), (0, 0));
        assert!(
            stats.damaged_pixels < 1600 * 900 / 40 && stats.pixels_rastered < 1600 * 900 / 40,
            "{stats:?}"
        );
        assert!(app.get("Plot").value().contains("Samples: 0.5"));
    }
}

#[test]
fn dots_that_stream_are_whole_in_every_frame() {
    let mut app = window(cloud(20_000), |data, ui| _ = plot().scatter("Samples", &*data).grow(1).show(ui))
        .progressive(Budget::Items(2000));
    app.advance(ms(16));
    for step in 1..4 {
        app.state_mut().push((step, step));
        app.advance(ms(16));
        assert!(app.is_asleep() && app.image() == app.fresh_image());
    }
}

#[test]
fn hovering_does_not_restart_progressive_drawing() {
    let data = cloud(20_000);
    let frames = |hovers: bool| {
        let mut app = filling(|| plot().scatter("Samples", &data)).progressive(Budget::Items(2000));
        app.advance(ms(16));
        let mut frames = 0;
        while !app.is_asleep() && frames < 50 {
            if hovers {
                app.move_pointer(100 + frames, 100)
            } else {
                app.advance(ms(16))
            }
            frames += 1;
        }
        frames
    };
    assert!((5..=10).contains(&frames(false)));
    assert!(frames(true) <= frames(false));
}

#[test]
fn a_crosshair_erases_nothing() {
    let dense = PlotData::new(cloud(20_000).as_slice().iter().map(|point| point.y));
    for scale in [1.0, 1.25] {
        let mut app = filling(|| plot().x_title("Time").y_title("Level").line("Noise", &dense)).scale(scale);
        let first = app.image();
        for step in 0..20 {
            app.move_pointer(2 + step * 20, 298 - step * 15);
            app.move_pointer(45 + step * 17, 250);
            assert!(app.image() != first);
        }
        assert_calm(&mut app);
        app.move_pointer(-1, -1);
        assert_eq!(largest_difference(&first, &app.image()), 0);
    }
}

#[test]
fn bars_and_slices_have_names() {
    let mut app = window((), |(), ui| {
        plot().categories(["Q1", "Q2"]).bars("North", [4, -2]).bars("South", [2, 1]).height(150).show(ui);
        pie([("Tea", 3.0), ("Milk", 1.0), ("None", f64::NAN)]).height(150).show(ui);
    });
    let [up, beside, down] =
        ["North, Q1: 4", "South, Q1: 2", "North, Q2: -2"].map(|name| app.get(name).rect());
    assert!(up.max.x <= beside.min.x && (up.max.y - down.min.y).abs() < 2.5);
    assert!((up.height() / beside.height() - 2.0).abs() < 0.1);
    app.get("North, Q2: -2").hover();
    assert_eq!(app.get("Plot").value(), "Q2, North: -2, South: 1");
    app.get("Milk: 1 (25%)").hover();
    assert_calm(&mut app);
    app.get("Milk").click();
    app.get("Tea: 3 (100%)");
    app.assert_all_named();
    assert_calm(&mut app);
}

#[test]
fn awkward_data_and_sizes_draw_calmly() {
    let awkward: [&[(f64, f64)]; 7] = [
        &[],
        &[(3.0, 0.0)],
        &[(f64::NAN, 1.0), (1.0, f64::INFINITY)],
        &[(f64::MIN, f64::MAX), (0.0, 0.0), (f64::MAX, f64::MIN)],
        &[(0.0, 5e-324), (1e-320, 0.0)],
        &[(1e18, 7.0), (1e18 + 128.0, 7.0)],
        &[(2.0, 1.0), (0.0, 2.0), (2.0, 1.0), (1.0, -1.0)],
    ];
    for data in awkward {
        let mut app = window((), |(), ui| {
            plot().area("A", data).scatter("B", data).bars("C", data).x_range(..f64::NAN).grow(1).show(ui);
            pie(data.iter().copied()).donut().height(percent(30)).show(ui);
        });
        app.click_at(200, 80);
        for turn in [-1e6, 1e6, 1e30] {
            app.scroll_by(0, turn);
            assert_calm(&mut app);
        }
        app.resize(20, 20);
        assert_calm(&mut app);
    }
}

#[test]
fn looks() {
    let mut app = Harness::new((), |(), ui| {
        grid().name("Sheet").columns([px(260); 3]).auto_rows(px(160)).padding(10).gap(10).show(ui, |ui| {
            let gaps = [0.1, 0.3, 0.2, f64::NAN, 0.25, f64::NAN, 0.1, 0.35, 0.3];
            plot().name("Lines").area("Gaps", gaps).line("Flat", [0.05; 9]).y_title("Share").show(ui);
            plot()
                .categories(["Tea", "Coffee with oat milk", "Juice"])
                .bars("May", [4, -2, 3])
                .bars("June", [5, 2, 1])
                .show(ui);
            pie([("Tea", 5), ("Coffee", 3), ("Juice", 2)]).show(ui);
            plot().scatter("Extremes", [(1e12, 1e-9), (3e12, 4e-9), (4e12, 2e-9)]).x_title("Metres").show(ui);
            plot()
                .line("Unsorted", [(1.7e9, 1000.001), (1.7e9 + 2.0, 1000.004), (1.7e9 + 1.0, 1000.0)])
                .show(ui);
            plot().bars("Dense", (0..2000).map(|x| (f64::from(x) / 200.0).sin())).show(ui)
        });
    })
    .size(820, 350);
    app.move_pointer(100, 50);
    app.get("Sheet").snapshot(Snapshot::matrix("widgets/plots"));
}

#[test]
fn a_narrow_plot_names_every_category() {
    let names = ["Food", "Home", "Transport", "Health", "Fun"];
    let mut app = window((), |(), ui| _ = plot().categories(names).bars("Spent", [1; 5]).width(250).show(ui));
    for name in names {
        let bar = app.get(format!("Spent, {name}: 1").as_str()).rect();
        let (image, top) = (app.image(), bar.max.y as u32 + 3);
        let is_inked = |x| (top..top + 16).any(|y| image.get_pixel(x, y)[0] < 200);
        assert!((bar.center().x as u32 - 5..bar.center().x as u32 + 5).any(is_inked), "{name}");
    }
}

#[test]
fn series_and_slices_of_one_name_hide_one_by_one() {
    let mut app = filling(|| plot().line("Load", [0, 1]).line("Load", [0, 100]));
    [Key::Tab, Key::Tab, Key::Tab, Key::Char(' ')].into_iter().for_each(|key| app.press(key));
    assert_eq!(ranges(&mut app), [0.0, 1.0, -0.05, 1.05]);

    let mut app = window((), |(), ui| _ = pie([("Other", 1), ("Rest", 1), ("Other", 3)]).show(ui));
    [Key::Tab, Key::Char(' ')].into_iter().for_each(|key| app.press(key));
    assert!(app.find("Other: 3 (75%)").is_some() && app.find("Rest: 1 (25%)").is_some());
    app.press(Key::Char(' '));
    assert!(app.find("Other: 1 (20%)").is_some());
}

#[test]
fn the_tooltip_of_many_series_stays_inside_the_plot() {
    let mut app = filling(|| {
        let lines = (0..24).fold(plot(), |plot, n| plot.series(Series::line(n, [0, 1]).color(Color::BLUE)));
        lines.series(Series::line("Last", [f64::NAN, 1.0]).color(RED)).legend(false)
    });
    let on_its_line = red_pixels(&mut app).len();
    app.move_pointer(380, 150);
    let swatch = red_pixels(&mut app).into_iter().filter(|&(x, _)| x < 370).count();
    assert!(swatch > on_its_line + 30, "{swatch} and {on_its_line}");
    assert_calm(&mut app);
}
