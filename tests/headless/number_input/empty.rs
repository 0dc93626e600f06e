//! Number inputs that may be left empty.

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::{Action, Request};

use super::{error, retype};
use crate::screen_reader::ScreenReader;
use crate::snapshots::sheet;
use crate::support::{assert_calm, window};

fn limit(value: Option<u32>) -> Harness<'static, (Option<u32>, u32)> {
    let mut app = window((value, 0), |(value, changes), ui| {
        *changes +=
            u32::from(number_input(value).range(5..=50).hint("Limit").suffix("kg").show(ui).changed());
    });
    app.press(Key::Tab);
    app
}

#[test]
fn empty_text_is_none_and_not_zero() {
    let mut app = limit(Some(20));
    retype(&mut app, " \n");
    assert_eq!((*app.state(), app.get("Limit").value(), error(&mut app)), ((None, 1), "".into(), None));
    app.type_text("99\n");
    assert!(app.state().0.is_none() && app.get("Limit").is_invalid());
    retype(&mut app, "7\n");
    app.press(Key::Backspace);
    assert_eq!(app.state().0, None);
    app.press(Key::Escape);
    assert_eq!((app.state().0, app.get("Limit").value()), (Some(7), "7".into()));
    app.state_mut().0 = None;
    assert_eq!(app.get("Limit").value(), "");
    assert_calm(&mut app);
}

#[test]
fn a_step_from_nothing_lands_in_range() {
    for key in [Key::Up, Key::Down] {
        let mut app = limit(None);
        app.press(key);
        assert_eq!(*app.state(), (Some(5), 1));
    }
}

#[test]
fn a_screen_reader_is_told_no_number_and_can_set_or_clear_one() {
    let mut app = limit(None);
    assert_eq!(ScreenReader::connect(&mut app).get("Limit").numeric_value(), None);
    app.get("Limit").assist(Action::Request(Request::SetText("12".into())));
    assert_eq!(ScreenReader::connect(&mut app).get("Limit").numeric_value(), Some(12.0));
    app.get("Limit").assist(Action::Request(Request::SetText(String::new())));
    assert_eq!(app.state().0, None);
}

#[test]
fn snapshots() {
    let widgets = |ui: &mut Ui| {
        number_input(&mut None::<f32>).hint("No limit").suffix("kg").show(ui);
        number_input(&mut None::<u8>).hint("Auto").disabled(true).show(ui);
        number_input(&mut Some(1.5)).draggable().without_steppers().name("X").show(ui);
    };
    sheet("number_input_empty", widgets, |_| ());
}
