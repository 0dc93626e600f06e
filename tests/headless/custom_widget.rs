//! The `custom_widget` example.

#[path = "../../examples/custom_widget.rs"]
#[expect(dead_code, reason = "its `main` is not run here")]
mod knobs;

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::{Action, Request};

#[test]
fn a_knob_is_dragged_and_set_by_keys_and_by_a_screen_reader() {
    let mut app = Harness::new([0.5; 3], knobs::view).size(360, 160);
    app.get("Bass").drag_by(0, -50);
    app.press(Key::Tab);
    app.press(Key::Down);
    app.get("Treble").assist(Action::Request(Request::SetNumber(7.0)));
    assert_eq!(["Bass", "Middle", "Treble"].map(|name| app.get(name).value()), ["75%", "45%", "100%"]);
    app.snapshot("custom_widget");
}
