//! Lists in which few rows show anything, or hold a widget that Tab stops at.

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::{assert_calm, top, window};

#[test]
fn a_list_of_mostly_empty_rows_shows_every_match() {
    let rows: [fn(&mut Ui, usize, bool); 3] = [
        |ui, index, matches| _ = matches.then(|| label(index).height(20).show(ui)),
        |ui, index, matches| _ = label(index).height(20).hidden(!matches).show(ui),
        |ui, index, matches| _ = row().show(ui, |ui| _ = matches.then(|| label(index).height(20).show(ui))),
    ];
    for show_row in rows {
        let mut app = window(1000, move |every, ui| {
            list(10_000)
                .grow(1)
                .gap(4)
                .show(ui, |ui, index| show_row(ui, index, index % *every == *every - 1));
        });
        for every in [1000, 1, 4000, 70] {
            *app.state_mut() = every;
            for nth in 0..(10_000 / every).min(12) {
                assert_eq!(top(&mut app, nth * every + every - 1), nth as f32 * 24.0, "every {every}");
            }
            assert!(app.dump().lines().count() < 100, "blank rows keep no node");
            assert_calm(&mut app);
        }
    }
}

#[test]
fn such_a_list_scrolls_through_all_its_matches() {
    let mut app = window((), |(), ui| {
        list(6000)
            .grow(1)
            .show(ui, |ui, index| _ = (index % 50 == 7).then(|| label(index).height(20).show(ui)));
    });
    app.move_pointer(100, 100);
    for (distance, steps, first) in [(100, 21, 105), (-300, 7, 0), (100_000, 1, 105)] {
        (0..steps).for_each(|_| app.scroll_by(0, distance));
        assert_eq!([top(&mut app, first * 50 + 7), top(&mut app, (first + 14) * 50 + 7)], [0.0, 280.0]);
        assert_calm(&mut app);
    }
}

#[test]
fn thousands_of_thin_rows_fill_the_view() {
    let mut app = window((), |(), ui| {
        list(100_000).grow(1).show(ui, |ui, index| column().name(index).height(0.0625).show(ui, |_| ()));
    });
    assert_eq!(top(&mut app, 4784), 299.0);
    assert_eq!(app.warnings(), [] as [String; 0]);
}

fn buttons_in(rows: &'static [usize], count: usize) -> Harness<'static, ()> {
    window((), move |(), ui| {
        button("Before").show(ui);
        list(count).name("Rows").grow(1).show(ui, |ui, index| {
            if rows.contains(&index) {
                button(format_args!("row {index}")).show(ui)
            } else {
                label(index).show(ui)
            }
        });
        button("After").show(ui);
    })
}

#[track_caller]
fn assert_tabs(app: &mut Harness<()>, mods: Mods, stops: &[&str]) {
    for &stop in stops {
        app.press(mods + Key::Tab);
        assert!(app.find(stop).is_some_and(|stop| stop.is_focused()), "{stop} in\n{}", app.dump());
        assert!((0.0..300.0).contains(&top(app, stop)), "{stop}");
    }
    assert_calm(app);
}

#[test]
fn tab_reaches_buttons_that_are_far_apart_in_a_list() {
    let stops = ["Before", "row 0", "row 100", "row 200", "After"];
    assert_tabs(&mut buttons_in(&[0, 100, 200], 300), Mods::NONE, &stops.repeat(2));
    let stops = ["After", "row 5000", "row 900", "Before"];
    assert_tabs(&mut buttons_in(&[900, 5000], 6000), Mods::SHIFT, &stops.repeat(2));
}

#[test]
fn tab_comes_into_a_scrolled_list_where_the_user_is() {
    let mut app = buttons_in(&[0, 100], 300);
    app.move_pointer(100, 100);
    (0..10).for_each(|_| app.scroll_by(0, 190));
    assert_tabs(&mut app, Mods::NONE, &["Before", "row 100", "After"]);
}

#[test]
fn tab_leaves_an_endless_list_of_plain_rows() {
    assert_tabs(&mut buttons_in(&[], usize::MAX), Mods::NONE, &["Before", "Rows", "After"]);
}
