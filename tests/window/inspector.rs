//! The inspector as a real window.

use tilepane::prelude::*;

use crate::display::Display;
use crate::process::{CPU, GPU, gallery};
use crate::twin::twin;

#[test]
fn the_inspector_picks_a_widget_and_then_sleeps() {
    for backend in [CPU, GPU] {
        let display = Display::start();
        let main = display.open(gallery().args(["--page", "layout"]).envs([backend]));
        let twin = &mut twin("layout", false);
        main.expect("open the layout page", twin);
        twin.press(Mods::SHIFT + Key::F(12));
        display.xdotool("key shift+F12");
        let inspector = display.find("Inspector");
        inspector.tell("windowmove", "1090 0");
        main.tell("windowfocus", "");

        main.hover(twin, "Dark theme");
        main.expect("aim at a widget", twin);
        main.click(twin, "Dark theme");
        main.expect("pick it", twin);
        twin.switch_to("Inspector");
        twin.get(named("Switch “Dark theme”").role(Role::Heading));
        inspector.tell("windowmove", "0 0");
        inspector.tell("windowfocus", "");
        inspector.click(twin, "Copy the location");
        // The twin has the gallery's source through a longer path.
        let location = twin.clipboard().unwrap();
        display.expect_clipboard(&location[location.find("examples/").unwrap()..]);
        inspector.click(twin, "Frames");
        main.program.expect_asleep();

        twin.press(Key::F(12));
        display.xdotool("key F12");
        main.tell("windowfocus", "");
        main.expect("close the inspector", twin);
    }
}
