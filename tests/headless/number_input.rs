//! What a number input makes of what people type.

mod dragging;
mod empty;

use std::fmt::Debug;

use tilepane::prelude::*;
use tilepane::testing::{Harness, role};
use tilepane::widgets::{Number, NumberInput};
use tilepane::{Action, Request};

use crate::support::{assert_fresh, window};

type Adjust<T> = fn(NumberInput<T>) -> NumberInput<T>;

/// An input that has the focus, with its text selected.
fn input<T: Number>(value: T, adjust: Adjust<T>) -> Harness<'static, T> {
    let mut app = window(value, move |value, ui| {
        adjust(number_input(value)).name("Amount").width(200).show(ui);
        button("Next").margin_top(60).show(ui);
    });
    app.press(Key::Tab);
    app
}

pub(crate) fn retype<S>(app: &mut Harness<S>, text: &str) {
    app.press(Mods::COMMAND + Key::Char('a'));
    app.press(Key::Backspace);
    app.type_text(text);
}

fn error<S>(app: &mut Harness<S>) -> Option<String> {
    app.find(role(Role::Alert)).map(|alert| alert.name())
}

#[track_caller]
fn assert_reads<T: Number + Debug>(adjust: Adjust<T>, cases: &[(&str, T)]) {
    let mut app = input(T::from_f64(7.0), adjust);
    for &(text, expected) in cases {
        retype(&mut app, text);
        assert_eq!((*app.state(), error(&mut app)), (expected, None), "{text}");
        assert_eq!(app.get("Amount").value(), text);
    }
}

#[track_caller]
fn assert_refuses<T: Number + Debug>(adjust: Adjust<T>, cases: &[(&str, &str)]) {
    let start = T::from_f64(7.0);
    let mut app = input(start, adjust);
    for &(text, reason) in cases {
        app.get("Amount").assist(Action::Request(Request::SetText(text.into())));
        app.type_text("\n\t\t");
        assert_eq!((*app.state(), error(&mut app).as_deref()), (start, Some(reason)), "{text}");
        let input = app.get("Amount");
        assert_eq!((&*input.value(), &*input.description(), input.is_invalid()), (text, reason, true));
    }
}

#[test]
fn fractions_are_read_as_they_are_written_anywhere() {
    let cases = [
        ("1,5", 1.5),
        (" 2.5 ", 2.5),
        ("1 000", 1e3),
        ("1,000.5", 1000.5),
        ("2.000,5", 2000.5),
        ("1\u{202f}234,567", 1234.567),
        ("1'234.5", 1234.5),
        ("1.000.000", 1e6),
        ("12,34,567", 1234567.0),
        ("−3", -3.0),
        ("－１２．５", -12.5),
        ("١٬٢٣٤٫٥", 1234.5),
        ("\u{200e}-۴۲", -42.0),
        ("1e3", 1e3),
        ("+2,5E-2", 0.025),
        ("1.234", 1.234),
        ("0,125", 0.125),
        ("1234,567", 1234.567),
        (",5", 0.5),
        ("5.", 5.0),
        ("12 kg", 12.0),
    ];
    assert_reads::<f64>(|input| input.suffix("kg"), &cases);
}

#[test]
fn whole_numbers_keep_every_digit() {
    let cases = [
        ("9007199254740993", 9_007_199_254_740_993),
        ("-9 223 372 036 854 775 808", i64::MIN),
        ("1,000", 1000),
        ("1.5e3", 1500),
        ("12.0", 12),
        ("007", 7),
    ];
    assert_reads::<i64>(|input| input, &cases);
    assert_reads::<u64>(|input| input, &[("18446744073709551615", u64::MAX), ("-0", 0)]);
    let mut app = input(u64::MAX - 1, |input| input);
    for (key, expected) in [(Key::Up, u64::MAX), (Key::Up, u64::MAX), (Key::PageDown, u64::MAX - 10)] {
        app.press(key);
        assert_eq!((*app.state(), app.get("Amount").value()), (expected, expected.to_string()));
    }
}

#[test]
fn what_cannot_be_taken_is_kept_and_explained() {
    let nonsense =
        ["abc", "", "-", "1e", "1 5", "1.2.3", "1,00.5", "1.5,2", "NaN", "inf", "--1", "e3", "½", "0x1"];
    assert_refuses::<f64>(|input| input, &nonsense.map(|text| (text, "Enter a number")));
    let cases = [
        ("1,000", "This could be 1000 or 1. Enter one of those"),
        ("1e99999999999999999999", "This is too far from 0"),
        ("1e-999", "This is too close to 0"),
    ];
    assert_refuses::<f64>(|input| input, &cases);
    let cases = [
        ("1,5", "Enter a whole number"),
        ("1.500", "Enter a whole number without a point, such as 1500"),
        ("256", "Enter 255 or less"),
        ("-1", "Enter 0 or more"),
    ];
    assert_refuses::<u8>(|input| input, &cases);
    let cases = [("11", "Enter a number from 0 to 10"), ("1.234", "Enter at most 2 decimals")];
    assert_refuses::<f32>(|input| input.range(0.0..=10.0).decimals(2), &cases);
}

#[test]
fn finishing_rewrites_a_number_and_escape_takes_back_a_refused_one() {
    let mut app = input(4.0, |input| input.decimals(2));
    app.type_text("-");
    assert_eq!(error(&mut app), None, "it is too early to complain");
    app.type_text("1,5\t");
    assert_eq!(app.get("Amount").value(), "-1.50");
    app.type_text("\t12x");
    assert_eq!(*app.state(), -1.5);
    assert_fresh(&mut app);
    app.press(Key::Escape);
    assert_eq!((*app.state(), &*app.get("Amount").value(), error(&mut app)), (-1.5, "-1.50", None));
    assert_fresh(&mut app);
    app.assert_all_named();
    assert!(app.warnings().is_empty());
}

#[test]
fn the_response_reports_values_and_not_keystrokes() {
    let mut app = window((1.0, Vec::new(), false), |(value, log, is_refused), ui| {
        let input = number_input(value).show(ui);
        log.extend(
            input.changed().then_some("changed").into_iter().chain(input.submitted().then_some("enter")),
        );
        *is_refused = input.is_invalid();
    });
    app.type_text("\t2.0x\n");
    assert_eq!(*app.state(), (1.0, vec!["changed"; 2], true));
    app.press(Key::Backspace);
    app.press(Key::Enter);
    assert_eq!(*app.state(), (2.0, vec!["changed", "changed", "changed", "enter"], false));
}

#[test]
fn two_inputs_convert_as_they_are_typed_in_without_touching_the_text() {
    let mut app = window(0.0, |celsius: &mut f64, ui| {
        number_input(celsius).name("Celsius").show(ui);
        let mut fahrenheit = *celsius * 1.8 + 32.0;
        if number_input(&mut fahrenheit).name("Fahrenheit").show(ui).changed() {
            *celsius = (fahrenheit - 32.0) / 1.8;
        }
    });
    app.type_text("\t100");
    assert_eq!(app.get("Fahrenheit").value(), "212");
    app.type_text("\t0,10");
    assert_eq!(app.get("Fahrenheit").value(), "0,10");
    assert!(app.get("Celsius").value().starts_with("-17.72"));
    *app.state_mut() = 10.0;
    assert_eq!(app.get("Fahrenheit").value(), "50");
}

#[test]
fn the_programs_value_is_shown_and_never_changed_unasked() {
    for (value, text, is_refused) in [(1.2345, "1.23", false), (99.0, "99.00", true), (-0.001, "0.00", false)]
    {
        let mut app = input(value, |input| input.range(-1.0..=10.0).decimals(2));
        app.type_text("\n\t");
        assert_eq!((*app.state(), &*app.get("Amount").value()), (value, text));
        assert_eq!(app.get("Amount").is_invalid(), is_refused);
    }
    let mut app = input(f64::NAN, |input| input.step(f64::NAN).range(f64::NAN..=f64::INFINITY));
    app.press(Key::Up);
    assert!(*app.state() == 1.0 && app.warnings().is_empty());
}

#[test]
fn refused_text_is_taken_once_the_range_allows_it() {
    let mut app = window((1, 5), |(value, most), ui| _ = number_input(value).at_most(*most).show(ui));
    app.type_text("\t8");
    app.state_mut().1 = 10;
    assert_eq!((error(&mut app), app.state().0), (None, 8));
}

#[test]
fn keys_buttons_and_a_screen_reader_step_within_the_range() {
    let mut app = input(0.1, |input| input.range(0.0..=1.0).step(0.1));
    app.press(Key::Up);
    app.get("Amount").assist(Action::Request(Request::Increment));
    assert_eq!(app.get("Amount").value(), "0.3");
    app.get("Next").click();
    app.click_at(187, 23);
    assert!(*app.state() == 0.2 && app.get("Amount").is_focused());

    app.move_pointer(187, 9);
    assert_eq!(app.stats().view_runs, 0);
    app.pointer_down();
    app.advance(ms(300));
    assert_eq!(*app.state(), 0.3);
    (0..20).for_each(|_| app.advance(ms(60)));
    assert_eq!(*app.state(), 1.0, "a held button repeats");
    app.pointer_up();
    app.get("Amount").assist(Action::Request(Request::SetNumber(0.25)));
    assert_eq!(*app.state(), 0.25);
    assert_fresh(&mut app);
    app.get("Next").click();
    app.advance(ms(1000));
    assert!(app.is_asleep() && app.warnings().is_empty());
}

#[test]
fn a_keyed_input_takes_its_text_along() {
    let mut app = window(vec![("A", 1), ("B", 2)], |items, ui| {
        items.iter_mut().for_each(|(name, value)| _ = number_input(value).key(*name).name(name).show(ui));
    });
    app.type_text("\tx");
    app.state_mut().reverse();
    assert_eq!([app.get("A").value(), app.get("B").value()], ["x", "2"]);
}

fn paste<S>(app: &mut Harness<S>, text: &str) {
    app.press(Mods::COMMAND + Key::Char('a'));
    app.set_clipboard(text);
    app.press(Mods::COMMAND + Key::Char('v'));
}

#[test]
fn a_save_shortcut_never_sees_the_first_digits_of_a_refused_number() {
    let mut app = window((80u32, None), |(quality, saved), ui| {
        number_input(quality).range(1..=100).show(ui);
        if ui.shortcut(Mods::COMMAND + Key::Char('s')) {
            *saved = Some(*quality);
        }
    });
    for (typed, saved) in [("\t25", 25), ("0", 80)] {
        app.type_text(typed);
        app.press(Mods::COMMAND + Key::Char('s'));
        assert_eq!(app.state().1, Some(saved));
    }
}

#[test]
fn nor_does_a_program_whose_window_closes_while_the_last_digit_is_composed() {
    let mut app = input(80, |input| input.range(1..=100));
    app.type_text("25");
    app.compose("０");
    app.request_close();
    assert_eq!(*app.state(), 80);
}

#[test]
fn escape_takes_back_a_good_number_and_only_then_closes_the_dialog() {
    let mut app = window((40, true), |(width, is_open), ui| {
        *is_open =
            *is_open && !dialog("Size").show(ui, |ui| number_input(width).name("Width").show(ui)).dismissed();
    });
    retype(&mut app, "75");
    assert_eq!(*app.state(), (75, true));
    app.press(Key::Escape);
    assert_eq!((*app.state(), &*app.get("Width").value()), ((40, true), "40"));
    app.type_text("1\n");
    app.press(Key::Escape);
    assert_eq!(*app.state(), (401, false));
}

#[track_caller]
fn assert_never_scolds<T: Number + Debug>(start: T, adjust: Adjust<T>, cases: &[(&str, T)]) {
    let mut app = input(start, adjust);
    for &(text, expected) in cases {
        retype(&mut app, "");
        for (at, key) in text.char_indices() {
            app.press(Key::Char(key));
            assert_eq!((error(&mut app), app.get("Amount").is_invalid()), (None, false), "{text} at {at}");
        }
        assert_eq!(*app.state(), expected, "{text}");
    }
}

#[test]
fn the_first_characters_of_a_good_number_are_not_called_wrong() {
    assert_never_scolds(2000, |input| input.range(1900..=2100), &[("1987", 1987), ("2,050", 2050)]);
    assert_never_scolds(-20, |input| input.range(-50..=-10), &[("-15", -15)]);
    assert_never_scolds(0.5, |input| input.range(0.05..=1.0), &[("0.075", 0.075)]);
    assert_never_scolds(
        0,
        |input| input,
        &[("1.500.000", 1_500_000), ("1.5e3", 1500), ("10,00,000", 1_000_000)],
    );
    let cases = [("1.234,5 EUR", 1234.5), ("1,500.25", 1500.25), ("-1 000", -1000.0)];
    assert_never_scolds(0.0, |input| input.decimals(2).suffix("EUR"), &cases);

    let mut app = input(2000, |input| input.range(1900..=2100));
    app.type_text("19\t");
    assert_eq!((*app.state(), error(&mut app).as_deref()), (2000, Some("Enter a number from 1900 to 2100")));
    app.type_text("\t2200");
    assert!(error(&mut app).is_some(), "no more digits can mend it");
}

#[test]
fn several_cells_are_not_one_number() {
    let mut app = input(7.0, |input| input.decimals(2).suffix("€"));
    for text in ["100\t200\t300", "12\r\n345\r\n", "1\u{2028}000", "1\u{1f}000", "1\t000 €"] {
        paste(&mut app, text);
        app.press(Mods::SHIFT + Key::Enter);
        assert_eq!(
            (*app.state(), error(&mut app).as_deref()),
            (7.0, Some("Enter only one number")),
            "{text:?}"
        );
    }
    for (text, meant) in [
        ("\u{feff}1 200\r\n", 1200.0),
        ("\t12,50 €\t\n", 12.5),
        ("1.500,25 €", 1500.25),
        ("\u{200f}3 €\u{200f}", 3.0),
    ] {
        paste(&mut app, text);
        assert_eq!((*app.state(), error(&mut app)), (meant, None), "{text:?}");
    }
}

#[test]
fn text_that_is_far_too_long_is_refused_unread() {
    let mut app = input(7.0, |input| input);
    paste(&mut app, &"0".repeat(1 << 20));
    assert_eq!((*app.state(), error(&mut app).as_deref()), (7.0, Some("This is too long to be a number")));
}

#[test]
fn a_unit_may_be_full_width_and_a_mark_before_an_exponent_is_decimal() {
    assert_reads::<i64>(|input| input.suffix("%"), &[("５０％", 50), ("1,234E+05", 123_400)]);
}

#[test]
fn a_point_before_three_digits_is_ambiguous_where_three_decimals_are_not_allowed() {
    let cases = [
        ("1.500 €", "This could be 1500 or 1.5. Enter one of those"),
        ("1.234", "Enter at most 2 decimals, or 1234 with no separator"),
    ];
    assert_refuses::<f64>(|input| input.decimals(2).suffix("€"), &cases);
    assert_reads::<f64>(
        |input| input.decimals(2),
        &[("0.500", 0.5), ("1000.500", 1000.5), ("1.500e3", 1500.0)],
    );
    assert_reads::<f64>(|input| input.decimals(3), &[("1.500", 1.5)]);
}

#[test]
fn a_number_is_taken_back_when_the_range_comes_to_refuse_it() {
    let mut app = window((1, 10), |(value, most), ui| _ = number_input(value).at_most(*most).show(ui));
    app.type_text("\t8");
    app.state_mut().1 = 5;
    assert_eq!((error(&mut app).as_deref(), app.state().0), (Some("Enter 5 or less"), 1));
}

#[test]
fn a_program_may_keep_the_number_only_once_it_is_entered() {
    let mut app = window(1, |kept, ui| {
        let mut copy = *kept;
        if number_input(&mut copy).at_most(99).show(ui).submitted() {
            *kept = copy;
        }
    });
    app.type_text("\t42\n");
    assert_eq!(*app.state(), 42);
}

#[test]
fn undo_takes_back_an_entered_number_but_never_reaches_into_another_record() {
    let mut app = input(4.0, |input| input.decimals(2));
    app.type_text("15\n");
    app.press(Mods::COMMAND + Key::Char('z'));
    assert_eq!((*app.state(), &*app.get("Amount").value()), (4.0, "4.00"));
    retype(&mut app, "15\n");
    *app.state_mut() = 115.0;
    app.press(Mods::COMMAND + Key::Char('z'));
    assert_eq!((*app.state(), &*app.get("Amount").value()), (115.0, "115.00"));
}

#[test]
fn a_program_that_takes_values_late_loses_no_digit_and_keeps_no_prefix() {
    let mut app = window((80, Vec::new()), |(kept, sent), ui| {
        let mut copy = *kept;
        if number_input(&mut copy).at_most(200).name("Amount").show(ui).changed() {
            sent.push(copy);
        }
    });
    app.type_text("\t250");
    assert_eq!(app.state().1, [2, 25, 80]);
    retype(&mut app, "12");
    for late in std::mem::take(&mut app.state_mut().1) {
        app.state_mut().0 = late;
        assert_eq!(app.get("Amount").value(), "12", "after {late}");
    }
    app.state_mut().0 = 7;
    assert_eq!(app.get("Amount").value(), "7");
}

#[test]
fn a_program_that_takes_values_at_once_may_set_one_that_was_typed_on_the_way() {
    let mut app = input(80, |input| input);
    app.type_text("123");
    *app.state_mut() = 12;
    assert_eq!(app.get("Amount").value(), "12");
}
