//! The gallery as it is built for Windows, under Wine.

use std::path::Path;
use std::process::{Command, Stdio};

use tilepane::prelude::*;

use crate::display::Display;
use crate::process::{CPU, isolated, output};
use crate::twin::twin;

/// Ends what Wine leaves running in its prefix, which is tied to one display.
struct Server;

impl Drop for Server {
    fn drop(&mut self) {
        output(Command::new("wineserver").arg("--kill"));
    }
}

#[test]
#[ignore = "`scripts/check-platforms windows` builds the gallery for it, and runs it"]
fn the_gallery_draws_takes_input_uses_the_clipboard_and_closes() {
    let [gallery, _] = ["TILEPANE_WINDOWS_GALLERY", "WINEPREFIX"]
        .map(|name| std::env::var_os(name).unwrap_or_else(|| panic!("scripts/check-platforms sets {name}")));
    let display = Display::start();
    let (_manager, _server) = (display.start_window_manager(), Server);
    let mut wine = isolated(Path::new("wine"));
    let mut window =
        display.open(wine.arg(gallery).args(["--theme", "light"]).envs([CPU]).stdin(Stdio::null()));
    let twin = &mut twin("controls", false);
    window.expect("open under wine", twin);

    window.click(twin, "Save");
    window.expect("click under wine", twin);
    window.click(twin, "Your name");
    display.xdotool("type Ada");
    twin.type_text("Ada");
    window.expect("type under wine", twin);
    display.xdotool("key ctrl+a ctrl+x ctrl+v ctrl+v");
    twin.commit("Ada");
    window.expect("cut and paste under wine", twin);
    display.expect_clipboard("Ada");

    // Wine does not always give a restored window its focus back, on which a caret would depend.
    window.click(twin, "Save");
    window.expect("leave the input under wine", twin);
    window.tell("windowminimize --sync", "");
    window.tell("windowactivate --sync", "");
    twin.resize(900, 600);
    window.tell("windowsize", "900 600");
    twin.move_pointer(-1, -1);
    display.xdotool("mousemove 1599 999");
    window.expect("restore and resize under wine", twin);
    window.click(twin, "Dark theme");
    twin.advance(ms(500));
    window.expect("click after a restore under wine", twin);

    display.xdotool("key alt+F4");
    window.program.expect_success();
}
