//! Widgets that a user writes, starting with the `custom_widget` example.

#[path = "../../examples/custom_widget.rs"]
#[expect(dead_code, reason = "its `main` is not run here")]
mod knobs;
mod public_api;

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::{Action, Request};

use crate::support::window;

#[test]
fn a_knob_is_dragged_and_set_by_keys_and_by_a_screen_reader() {
    let mut app = Harness::new([0.5; 3], knobs::view).size(360, 160);
    app.get("Bass").drag_by(0, -50);
    app.press(Key::Tab);
    app.press(Key::Down);
    app.get("Treble").assist(Action::Request(Request::SetNumber(7.0)));
    assert_eq!(["Bass", "Middle", "Treble"].map(|name| app.get(name).value()), ["75%", "45%", "100%"]);
    assert_eq!(app.audit(), []);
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

/// A widget written with the public API alone.
struct Knob<'a>(Element, &'a mut f32);

impl Styled for Knob<'_> {
    fn element(&mut self) -> &mut Element {
        &mut self.0
    }
}

impl Knob<'_> {
    #[track_caller]
    fn show(self, ui: &mut Ui) -> Response {
        let (theme, Knob(element, angle)) = (ui.theme(), self);
        element
            .defaults(|e| e.size(40, 40).radius(20).background(theme.accent).role(Role::Slider).draggable())
            .rotate(*angle)
            .show(ui, |ui| {
                let turn = -ui.response().drag_delta().y;
                if turn != 0.0 {
                    *angle += turn;
                    ui.mark_changed();
                }
                ui.set_value(*angle);
            })
    }
}

#[test]
fn a_users_widget_works_like_a_built_in_one() {
    let mut app = window((90.0, 0), |(angle, changes), ui| {
        *changes += i32::from(Knob(column(), angle).name("Knob").size(80, 80).show(ui).changed())
    });
    app.get("Knob").drag_by(0, -30);
    assert_eq!((*app.state(), app.get("Knob").value().as_str()), ((120.0, 1), "120"));
    assert!(app.get("Knob").rect().width() > 80.0);
}
