//! Saved states of plots, as programs wrote them and as people and tools changed them.

use tilepane::prelude::*;

use super::{diagonal, ranges};
use crate::support::{largest_difference, window};

/// Users have files like this one. It must open for ever, so never edit it.
const VERSION_1: &str = include_str!("../../fixtures/plot_version_1.json");

fn load(text: &str) -> Result<PlotState, String> {
    serde_json::from_str(text).map_err(|error| error.to_string())
}

#[test]
fn version_1_opens_however_it_was_reformatted() {
    let mut usual = PlotState::new();
    usual.follow(4.0);
    usual.set_y_range(-2.5..12.0);
    usual.set_hidden("Down", true);
    let annotated = VERSION_1.replace("\"y2\"", "\"note\": [1], \"y2\"");
    let minified = VERSION_1.replace(char::is_whitespace, "");
    for text in
        [VERSION_1, &VERSION_1.replace('\n', "\r\n"), &VERSION_1.replace(".0", ""), &annotated, &minified]
    {
        assert_eq!(load(text), Ok(usual.clone()));
    }
    assert_eq!(serde_json::to_string(&usual).unwrap(), minified);

    let mut app = window(load(VERSION_1).unwrap(), |state, ui| {
        diagonal().line("Down", [0]).state(state).show(ui);
    });
    assert_eq!((ranges(&mut app), app.get("Down").value()), ([6.0, 10.0, -2.5, 12.0], "false".into()));
}

#[test]
fn what_the_user_left_comes_back_to_the_pixel() {
    let open = |state| {
        window(state, |state: &mut PlotState, ui| {
            let ticks = (0..50).map(|tick| (1_700_000_000_000_000_000_i64 + tick, 1 + tick % 7));
            let second = Series::line("B", ticks.clone()).on_y2();
            plot().line("A", ticks).series(second).y_log().always_takes_wheel().state(state).show(ui);
        })
    };
    let mut app = open(PlotState::new());
    let at_rest = app.image();
    app.move_pointer(120, 70);
    app.scroll_by(0, -300);
    app.move_pointer(-1, -1);
    let mut restored = open(load(&serde_json::to_string(app.state()).unwrap()).unwrap());
    assert!(app.image() != at_rest);
    assert_eq!(largest_difference(&app.image(), &restored.image()), 0);
}

#[test]
fn newer_and_damaged_files_are_refused_with_the_cause() {
    let edited = |from: &str, to: &str| load(&VERSION_1.replace(from, to));
    let refusals = [
        (load(r#"{"plot_version": 2, "x": []}"#), "version 2, so a newer program saved it"),
        (edited("\"plot_version\": 1,", ""), "missing field `plot_version`"),
        (load("7"), "expected a plot's state"),
        (load(&VERSION_1[..120]), "EOF while parsing"),
        (edited("12.0", "-3"), "y goes from -2.5 to -3.0"),
        (edited("12.0", "null"), "invalid type: null"),
        (edited("4.0", "0"), "x follows a length of 0.0"),
        (edited("\"at_rest\"", r#"{"latest": {"length": 1}}"#), "y2 follows the newest data"),
        (edited("at_rest", "resting"), "unknown variant `resting`"),
    ];
    for (result, cause) in refusals {
        assert!(result.as_ref().is_err_and(|error| error.contains(cause)), "{result:?} lacks {cause:?}");
    }
}
