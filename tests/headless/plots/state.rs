//! The program reads and sets what the user can change, in one plot and in linked ones.

use tilepane::prelude::*;
use tilepane::testing::Harness;

use super::{diagonal, ranges};
use crate::support::{assert_calm, assert_final, window};

fn controlled() -> Harness<'static, PlotState> {
    window(PlotState::new(), |state, ui| {
        let read = state.crosshair().map(|reading| reading.x);
        label(format_args!("{:.0?} {read:?}", state.x_range())).name("Told").height(20).show(ui);
        diagonal().line("Down", (0..=10).rev()).state(state).grow(1).show(ui);
    })
}

#[test]
fn a_view_that_reads_the_state_before_the_plot_is_never_behind() {
    let mut app = controlled();
    assert_eq!(app.get("Told").value(), "Some(0..10) None");
    app.move_pointer(142, 60);
    assert_eq!(app.get("Told").value(), "Some(0..10) Some(3.0)");
    let points = &app.state().crosshair().unwrap().points;
    let read = Vec::from_iter(points.iter().map(|read| (&*read.name, read.index, read.point.y)));
    assert_eq!(read, [("Up", 3, 3.0), ("Down", 3, 7.0)]);
    app.get("Plot").drag_by(-72, 0);
    app.move_pointer(-1, -1);
    assert_eq!(app.get("Told").value(), "Some(2..12) None");
    assert!(!app.state().is_at_rest() && app.is_asleep());
    assert_final(&mut app);
}

#[test]
fn the_program_sets_the_second_y_axis_apart_from_the_first() {
    let mut app = window(PlotState::new(), |state, ui| {
        diagonal().series(Series::line("Other", [100, 300]).on_y2()).state(state).grow(1).show(ui);
    });
    app.state_mut().set_y2_range(0.0..500.0);
    assert_eq!(app.get("Plot").value(), "x 0 to 10, y 0 to 10, y2 0 to 500");
    assert_eq!(app.state().y2_range(), Some(0.0..500.0));
}

#[test]
fn the_program_sets_ranges_and_the_user_goes_on_from_them() {
    let mut app = controlled();
    app.state_mut().set_x_range(6.0..2.0);
    app.state_mut().set_y_range(-1.0..1.0);
    for bad in [1.0..1.0, f64::NAN..1.0, 0.0..f64::INFINITY] {
        app.state_mut().set_x_range(bad);
    }
    assert_eq!(ranges(&mut app), [2.0, 6.0, -1.0, 1.0]);
    app.press(Key::Tab);
    app.press(Key::Right);
    assert_eq!(app.state().x_range(), Some(2.4..6.4));
    app.state_mut().reset();
    assert_eq!(ranges(&mut app), [0.0, 10.0, 0.0, 10.0]);
}

#[test]
fn hidden_series_and_slices_are_the_programs() {
    let mut app = controlled();
    app.get("Up").click();
    assert_eq!(Vec::from_iter(app.state().hidden()), ["Up"]);
    app.state_mut().show_all();
    app.state_mut().set_hidden("Down", true);
    assert_eq!([app.get("Up").value(), app.get("Down").value()], ["true", "false"]);

    let mut app = window(PlotState::new(), |state, ui| _ = pie([("A", 1), ("B", 3)]).state(state).show(ui));
    app.state_mut().set_hidden("B", true);
    app.get("A: 1 (100%)").hover();
    assert_eq!(app.state().crosshair().unwrap().points[0].name, "A");
}

#[test]
fn a_plot_has_changed_only_when_the_user_changed_it() {
    let mut app = window((PlotState::new(), 0), |(state, changes), ui| {
        *changes += u32::from(diagonal().legend(true).state(state).show(ui).changed());
    });
    app.state_mut().0.set_x_range(1.0..2.0);
    app.click_at(200, 100);
    assert_eq!(app.state().1, 0);
    app.press(Key::Left);
    app.get("Up").click();
    assert_eq!(app.state().1, 2);
}

#[test]
fn the_program_puts_the_crosshair_on_lines_dots_and_cells() {
    let cells = HeatData::new(4, [1, 2, 3, 4]);
    for (kind, told) in ["2, A: 3", "2, A: 3", "2, 0, A: 3"].into_iter().enumerate() {
        let mut app = window(PlotState::new(), |state, ui| {
            let all = [
                plot().line("A", 1..5),
                plot().scatter("A", 1..5),
                plot().heat_map(HeatMap::new("A", &cells)),
            ];
            all.into_iter().nth(kind).unwrap().state(state).show(ui);
        });
        app.state_mut().set_crosshair(Some(2.2));
        assert_eq!(app.get("Plot").value(), told);
        app.state_mut().set_crosshair(None);
        assert_eq!(app.state().crosshair(), None);
    }
}

/// The second plot, which is in a memo, has longer labels and more data. The flag says whether it is there.
fn linked() -> Harness<'static, (PlotState, bool)> {
    window((PlotState::new(), true), |(state, has_second), ui| {
        linked_plots().state(state).show(ui, |ui| {
            plot().name("Top").bars("A", 0..=10).height(150).show(ui);
            if *has_second {
                let bars = || plot().name("Bottom").bars("B", (0..=20).map(|x| x * 100_000)).height(150);
                memo(()).show(ui, |ui| bars().show(ui));
            }
        });
    })
}

#[test]
fn linked_plots_share_their_range_margins_and_crosshair() {
    let mut app = linked();
    let assert_aligned = |app: &mut Harness<_>| {
        let [top, bottom] = ["A, 5: 5", "B, 5: 500000"].map(|name| app.get(name).rect());
        assert_eq!((top.min.x, top.max.x), (bottom.min.x, bottom.max.x));
    };
    assert_eq!(app.state().0.x_range(), Some(-0.5..20.5));
    assert_aligned(&mut app);
    for (hovered, x) in [("A, 5: 5", 5), ("B, 9: 900000", 9)] {
        app.get(hovered).hover();
        assert_eq!(app.get("Top").value(), format!("{x}, A: {x}"));
        assert_eq!(app.get("Bottom").value(), format!("{x}, B: {x}00000"));
        assert_eq!(app.state().0.crosshair().map(|reading| reading.x), Some(x.into()));
    }
    for dragged in ["Bottom", "Top"] {
        let before = app.state().0.x_range().unwrap().start;
        app.get(dragged).drag_by(-20, 0);
        assert!(app.state().0.x_range().unwrap().start > before + 1.0);
        assert_aligned(&mut app);
    }
    app.move_pointer(-1, -1);
    app.state_mut().0.set_x_range(4.0..6.0);
    assert!(["Top", "Bottom"].iter().all(|name| app.get(*name).value().starts_with("x 4 to 6,")));
    assert_final(&mut app);
    assert_calm(&mut app);
}

#[test]
fn a_linked_plot_that_goes_takes_its_range_with_it() {
    let mut app = linked();
    app.state_mut().1 = false;
    assert_eq!(app.state().0.x_range(), Some(-0.5..10.5));
    app.state_mut().1 = true;
    assert_eq!(app.state().0.x_range(), Some(-0.5..20.5));
    assert_calm(&mut app);
}

#[test]
fn the_program_puts_the_crosshair_where_only_one_linked_plot_has_points() {
    let mut app = window(PlotState::new(), |state, ui| {
        linked_plots().state(state).show(ui, |ui| {
            plot().name("Empty").height(150).show(ui);
            diagonal().height(150).show(ui)
        });
    });
    app.state_mut().set_crosshair(Some(4.0));
    assert_eq!(app.get("Plot").value(), "4, Up: 4");
    app.state_mut().set_crosshair(None);
    assert_eq!(app.state().crosshair(), None);
}
