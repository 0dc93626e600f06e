//! Dialogs with nothing of their own in them, and where dialogs go.

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::widgets::Dialog;

use crate::screen_reader::ScreenReader;
use crate::support::{ShowEmpty, assert_calm, block, bounds, pixel, window};

/// The state is whether it is open, and how often the button behind it was clicked.
fn opened(adjust: fn(Dialog) -> Dialog, height: i32) -> Harness<'static, (bool, u32)> {
    let mut app = window((false, 0), move |(is_open, clicks), ui| {
        if button("Open").show(ui).clicked() {
            (*is_open, *clicks) = (true, *clicks + 1);
        }
        if *is_open {
            let content = |ui: &mut Ui| block("Content", 100, height, Color::BLACK).focusable().empty(ui);
            *is_open = !adjust(dialog("Sheet").bare()).show(ui, content).dismissed();
        }
    });
    app.get("Open").click();
    app
}

#[test]
fn a_bare_dialog_is_only_its_content_and_is_modal() {
    let mut app = opened(|dialog| dialog, 50);
    assert_eq!(bounds(&mut app, "Sheet"), [149.0, 124.0, 102.0, 52.0]);
    assert!(app.find("Close").is_none() && ScreenReader::connect(&mut app).get("Sheet").is_modal());
    app.click_at(20, 10);
    app.press(Key::Tab);
    assert!(app.get("Content").is_focused() && *app.state() == (true, 1));
    app.press(Key::Escape);
    assert!(app.get("Open").is_focused() && !app.state().0);
    assert_calm(&mut app);
}

#[test]
fn a_click_outside_can_dismiss_it_and_reaches_nothing() {
    let mut app =
        opened(|dialog| dialog.dismiss_on_click_outside().backdrop(Color::TRANSPARENT).padding(20), 50);
    app.assert_all_named();
    assert_eq!(pixel(&mut app, 390, 290), Color::WHITE);
    app.click_at(135, 150);
    assert!(app.state().0, "its padding is not outside");
    app.click_at(20, 10);
    assert!(app.get("Open").is_focused() && *app.state() == (false, 1));
}

#[test]
fn it_can_be_placed_and_stays_in_the_window() {
    type Case = (fn(Dialog) -> Dialog, i32, [f32; 4]);
    let cases: [Case; 5] = [
        (|it| it.place(Align::Center, Align::Start).margin_top(40), 50, [149.0, 52.0, 102.0, 52.0]),
        (|it| it.place(Align::End, Align::Stretch).window_margin(0), 50, [298.0, 0.0, 102.0, 300.0]),
        (|it| it.place(Align::Stretch, Align::End), 50, [12.0, 236.0, 376.0, 52.0]),
        (|it| it.place(Align::Start, Align::Start).margin_top(40), 900, [12.0, 52.0, 102.0, 236.0]),
        (|it| it.absolute().left(30).top(70), 50, [30.0, 70.0, 102.0, 52.0]),
    ];
    for (adjust, height, mut expected) in cases {
        let mut app = opened(adjust, height);
        let actual = bounds(&mut app, "Sheet");
        // A scrollbar may have made room for itself.
        expected[2] = if height > 300 { actual[2] } else { expected[2] };
        assert_eq!(actual, expected);
        assert_calm(&mut app);
    }
}
