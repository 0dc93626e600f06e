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

#[test]
fn a_box_that_takes_input_or_has_a_role_is_named_by_the_text_that_it_shows() {
    let mut app = Harness::new(0, |clicks, ui| {
        let tile = Element::new().clickable().tooltip("Adds one");
        *clicks += u32::from(tile.show(ui, |ui| ui.set_text(&format!("{clicks} clicks"))).clicked());
        Element::new().role(Role::Alert).show(ui, |ui| ui.set_text("Careful"));
        icon(Icon::Star).clickable().tooltip("Favourite").show(ui);
    });
    app.accessibility_update();
    app.get("0 clicks").click();
    let update = app.accessibility_update().unwrap();
    assert!(update.nodes.iter().any(|(_, node)| node.label() == Some("1 clicks")));
    assert_eq!(app.get("Careful").role(), Role::Alert);
    assert_eq!(app.get("Favourite").role(), Role::Group, "an icon's glyph is no name");
}
