//! Drags that end where the window cannot see it.

use tilepane::InputEvent;
use tilepane::prelude::*;

use crate::display::Display;
use crate::process::{CPU, gallery};
use crate::twin::{Twin, twin};

#[test]
fn a_slider_lets_go_after_a_release_outside_the_window_or_a_loss_of_focus() {
    let display = Display::start();
    let window = display.open(gallery().envs([CPU]));
    let twin = &mut twin("controls", false);
    window.expect("open sliders", twin);
    let volume = || named("Volume").role(Role::Slider);
    let track = twin.get(volume()).rect();
    let go = |twin: &mut Twin, x: f32| {
        let (x, y) = (x.floor(), track.center().y.floor());
        twin.move_pointer(x, y);
        window.tell("mousemove --window", &format!("{x} {y}"));
    };

    go(twin, track.min.x + 0.6 * track.width());
    twin.pointer_down();
    display.xdotool("mousedown 1");
    let outside = twin.image().width() as f32 + 100.0;
    go(twin, outside);
    twin.pointer_up();
    display.xdotool("mouseup 1");
    go(twin, track.min.x + 20.0);
    assert_eq!(twin.get(volume()).value(), "100");
    window.expect("release outside and come back", twin);

    go(twin, track.max.x - 9.0);
    twin.pointer_down();
    display.xdotool("mousedown 1");
    go(twin, track.center().x);
    window.expect("drag to the middle", twin);
    twin.send([InputEvent::WindowFocus(false)]);
    display.drop_focus();
    window.expect("lose the focus", twin);
    go(twin, track.min.x + 20.0);
    twin.pointer_up();
    display.xdotool("mouseup 1");
    // A picture that differs from the last shows that the moves before it have arrived.
    window.hover(twin, "Save");
    assert_eq!(twin.get(volume()).value(), "50");
    window.expect("move on without the focus", twin);
}
