//! The stops of sliders and range sliders, for each type of number.

mod vertical;

use std::fmt::Debug;
use std::ops::RangeInclusive;

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::widgets::Number;
use tilepane::{Action, Request};

use crate::support::window;

/// A slider that has the focus. Its track is 200 pixels long, from x = 9.
fn single<T: Number>(value: T, limits: RangeInclusive<T>, step: Option<T>) -> Harness<'static, T> {
    let mut app = window(value, move |value, ui| {
        let slider = step.into_iter().fold(slider(value, limits.clone()), |slider, step| slider.step(step));
        slider.name("Level").width(218).show(ui);
    });
    app.press(Key::Tab);
    app
}

fn after<T: Copy>(app: &mut Harness<T>, key: Key) -> T {
    app.press(key);
    *app.state()
}

/// The arrows and the pointer find just these `stops`, with one thumb and with two.
#[track_caller]
fn assert_stops<T: Number + Debug>(step: T, stops: &[T]) {
    let (first, last) = (stops[0], stops[stops.len() - 1]);
    let mut app = single(first, first..=last, Some(step));
    stops[1..].iter().for_each(|stop| assert_eq!(after(&mut app, Key::Right), *stop));
    assert_eq!(after(&mut app, Key::Up), last);
    stops.iter().rev().skip(1).for_each(|stop| assert_eq!(after(&mut app, Key::Left), *stop));

    app.move_pointer(9, 12);
    app.pointer_down();
    let mut found: Vec<T> = (9..209)
        .step_by(2)
        .map(|x| {
            app.move_pointer(x, 12);
            *app.state()
        })
        .collect();
    found.dedup();
    assert_eq!(found, stops, "by pointer");

    let mut app = window(first..=last, move |value, ui| {
        _ = range_slider(value, first..=last).step(step).width(218).show(ui)
    });
    app.type_text("\t\t");
    for stop in stops.iter().rev().skip(1) {
        app.press(Key::Left);
        assert_eq!(*app.state(), first..=*stop);
    }
    app.press(Key::End);
    app.press(Mods::SHIFT + Key::Tab);
    for stop in &stops[1..] {
        app.press(Key::Right);
        assert_eq!(*app.state(), *stop..=last);
    }

    // Of two thumbs in one place, a drag down takes the lower.
    app.move_pointer(209, 12);
    app.pointer_down();
    let mut found: Vec<T> = (10..=209)
        .rev()
        .map(|x| {
            app.move_pointer(x, 12);
            *app.state().start()
        })
        .collect();
    found.dedup();
    found.reverse();
    assert_eq!(found, stops, "by pointer, with two thumbs");
}

#[test]
fn every_stop_is_reached_and_none_is_skipped() {
    const BIG: i64 = (1 << 60) + 1;
    assert_stops(8, &[0, 8, 16, 24, 32, 40, 48, 50]);
    assert_stops(20, &[3, 10]);
    assert_stops(100, &[i8::MIN, -28, 72, i8::MAX]);
    assert_stops(1, &[BIG, BIG + 1, BIG + 2, BIG + 3]);
    assert_stops(2, &[u64::MAX - 5, u64::MAX - 3, u64::MAX - 1, u64::MAX]);
    assert_stops(1 << 62, &[i64::MIN, -1 << 62, 0, 1 << 62, i64::MAX]);
    assert_stops(0.3, &[0.0, 0.3, 0.6, 0.9, 1.0]);
    assert_stops(0.1f32, &[-0.15, -0.05, 0.05, 0.15, 0.25]);
    assert_stops(1e-12, &[0.0, 1e-12, 2e-12, 3e-12]);
    assert_stops(1.0f32, &[16_777_216.0, 16_777_218.0, 16_777_220.0]);
}

#[test]
fn a_large_whole_number_is_stepped_by_one_and_set_exactly() {
    const START: i64 = (1 << 60) + 1;
    let mut app = single(START, i64::MIN..=i64::MAX, Some(1));
    assert_eq!([Key::Right, Key::Left, Key::Left].map(|key| after(&mut app, key) - START), [1, 0, -1]);
    let requests = [
        (Request::SetNumber(4.6), 5),
        (Request::SetText(START.to_string()), START),
        (Request::Increment, START + 1),
    ];
    for (request, meant) in requests {
        app.get("Level").assist(Action::Request(request));
        assert_eq!(*app.state(), meant);
    }
}

#[test]
fn from_between_two_stops_an_arrow_goes_to_the_one_on_its_side() {
    for (value, key, meant) in
        [(7, Key::Right, 8), (7, Key::Left, 0), (9, Key::Left, 8), (9, Key::PageUp, 16)]
    {
        assert_eq!(after(&mut single(value, 0..=50, Some(8)), key), meant, "{key:?} from {value}");
    }
    assert_eq!(after(&mut single(0.1 + 0.2, 0.0..=1.0, Some(0.1)), Key::Left), 0.2);
    assert_eq!(after(&mut single(0, RangeInclusive::new(50, 0), Some(8)), Key::Left), 2);
    assert_eq!(after(&mut single(-7, 0..=50, None), Key::Home), 0);
}

#[test]
fn without_a_step_an_arrow_goes_a_hundredth_of_the_way_and_never_sticks() {
    assert_eq!(after(&mut single(0.505, 0.0..=1.0, None), Key::Right), 0.515);
    assert_eq!(after(&mut single(1e7f32, 1e7..=1e7 + 10.0, None), Key::Right), 1e7 + 1.0);
    let moved = after(&mut single(0.0, f64::MIN..=f64::MAX, None), Key::Right);
    assert!((moved / f64::MAX - 0.02).abs() < 1e-9, "{moved}");
}
