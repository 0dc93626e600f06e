//! The clipboard, with another program at its other end.

use crate::display::Display;
use crate::process::{CPU, gallery};
use crate::twin::twin;

#[test]
fn text_travels_both_ways_between_a_field_and_xclip() {
    let display = Display::start();
    let window = display.open(gallery().envs([CPU]));
    let twin = &mut twin("controls", false);
    window.click(twin, "Your name");

    let _owner = display.copy("Zoë Ωμέγα\r\nЖук");
    display.xdotool("key ctrl+v");
    twin.commit("Zoë Ωμέγα Жук");
    window.expect("paste", twin);

    display.xdotool("key ctrl+a ctrl+x");
    display.expect_clipboard("Zoë Ωμέγα Жук");

    // The window owns the clipboard now, and must notice that it has lost it.
    let _owner = display.copy("née");
    display.xdotool("key ctrl+v ctrl+v ctrl+a ctrl+c");
    display.expect_clipboard("néenée");
}
