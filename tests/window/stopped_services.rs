//! The window, while the desktop's buses and their services are stopped.

use tilepane::prelude::*;

use crate::desktop::Desktop;
use crate::screen_reader::ScreenReader;
use crate::twin::twin;

/// Types, asks for a file dialog, opens a second window and closes.
fn work(desktop: &Desktop, once_open: impl FnOnce()) {
    let mut window = desktop.open_page("app");
    let twin = &mut twin("app", false);
    window.tell("windowmove --sync", "0 0");
    once_open();

    window.click(twin, "Note");
    twin.type_text("Milk");
    desktop.display.xdotool("type Milk");
    window.expect("type with the buses stopped", twin);
    for button in ["Save…", "Dark theme"] {
        window.click(twin, button);
    }
    twin.advance(ms(500));
    window.expect("draw behind a dialog that never comes", twin);
    window.click(twin, "Open in a window");
    desktop.display.find("Note");

    window.tell("windowactivate --sync", "");
    desktop.display.xdotool("key alt+F4");
    window.program.expect_success();
}

#[test]
#[cfg_attr(not(feature = "file-dialogs"), ignore = "needs the file-dialogs feature")]
fn a_program_starts_works_and_ends() {
    let desktop = Desktop::start();
    let _manager = desktop.display.start_window_manager();
    desktop.stop();
    work(&desktop, || ());
}

#[test]
#[cfg_attr(not(feature = "file-dialogs"), ignore = "needs the file-dialogs feature")]
fn a_program_that_a_screen_reader_was_listening_to_works_and_ends() {
    let desktop = Desktop::start();
    let _manager = desktop.display.start_window_manager();
    let mut reader = ScreenReader::start(&desktop);
    work(&desktop, || {
        reader.expect_state(("entry", "Note"), "editable");
        desktop.stop();
    });
}
