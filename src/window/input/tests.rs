//! The sequences that winit sends on each system.

use Desktop::{Mac, Wayland, Windows, X11};
use InputEvent::{Fling, Pinch, PointerLeft, PointerMoved, PointerUp, Wheel, WheelNotch};
use tilepane_core::input::PointerKind;
use winit::event::TouchPhase::{self, Cancelled, Ended, Moved, Started};
use winit::event::{DeviceId, Force, MouseScrollDelta};
use winit::keyboard::ModifiersState;

use super::*;

const DEVICE: DeviceId = DeviceId::dummy();
const ENTERED: WindowEvent = WindowEvent::CursorEntered { device_id: DEVICE };
const LEFT: WindowEvent = WindowEvent::CursorLeft { device_id: DEVICE };
const PRESS: WindowEvent =
    WindowEvent::MouseInput { device_id: DEVICE, state: ElementState::Pressed, button: MouseButton::Left };
const DOWN: InputEvent = InputEvent::PointerDown { button: PointerButton::Primary, count: 1 };
const HERE: InputEvent = PointerMoved(Vec2::new(10.0, 20.0));
const SCROLLED: InputEvent = Wheel(Vec2::new(0.0, 4.0));

fn moved(x: f64) -> WindowEvent {
    WindowEvent::CursorMoved { device_id: DEVICE, position: (x, 40.0).into() }
}

fn swipe() -> WindowEvent {
    pixels(-8.0, Moved)
}

fn translated(events: impl IntoIterator<Item = WindowEvent>) -> Vec<InputEvent> {
    on(Windows, events)
}

fn on(desktop: Desktop, events: impl IntoIterator<Item = WindowEvent>) -> Vec<InputEvent> {
    through(&mut InputTranslator::on(desktop), 10, events)
}

/// One batch of events that are `pause` milliseconds apart, at a scale of 2.
fn through(
    input: &mut InputTranslator,
    pause: u64,
    events: impl IntoIterator<Item = WindowEvent>,
) -> Vec<InputEvent> {
    let timed = events.into_iter().zip((0..).map(|index| Duration::from_millis(index * pause)));
    let mut all: Vec<_> = timed.flat_map(|(event, now)| input.translate_at(event, 2.0, now)).collect();
    all.extend(input.finish());
    all
}

fn pixels(y: f64, phase: TouchPhase) -> WindowEvent {
    WindowEvent::MouseWheel { device_id: DEVICE, delta: MouseScrollDelta::PixelDelta((0.0, y).into()), phase }
}

fn lines(y: f32) -> WindowEvent {
    WindowEvent::MouseWheel { device_id: DEVICE, delta: MouseScrollDelta::LineDelta(0.0, y), phase: Moved }
}

fn touch(phase: TouchPhase, x: f64, force: Option<f64>) -> WindowEvent {
    let (location, force) = ((x, 40.0).into(), force.map(Force::Normalized));
    WindowEvent::Touch(winit::event::Touch { device_id: DEVICE, phase, location, force, id: 7 })
}

/// Each touch's phase, x and count, and each other event.
fn summary(events: Vec<InputEvent>) -> Vec<String> {
    let describe = |event| match event {
        InputEvent::Touch(it) => format!("{:?} {} {}", it.phase, it.position.x, it.count),
        other => format!("{other:?}"),
    };
    events.into_iter().map(describe).collect()
}

#[test]
fn a_pointer_that_windows_brings_back_without_a_move_hovers_presses_and_scrolls_where_it_was() {
    assert_eq!(translated([moved(20.0), LEFT, ENTERED]), [HERE, PointerLeft, HERE]);
    assert_eq!(translated([moved(20.0), LEFT, ENTERED, PRESS]), [HERE, PointerLeft, HERE, DOWN]);
    assert_eq!(translated([moved(20.0), LEFT, PRESS]), [HERE, PointerLeft, HERE, DOWN]);
    assert_eq!(translated([moved(20.0), LEFT, swipe()]), [HERE, PointerLeft, HERE, SCROLLED]);
}

#[test]
fn a_pointer_is_not_put_where_it_never_was_or_no_longer_is() {
    assert_eq!(translated([ENTERED, LEFT, ENTERED]), [PointerLeft]);
    assert_eq!(translated([moved(20.0), LEFT, ENTERED, LEFT]), [HERE, PointerLeft, PointerLeft]);
    let elsewhere = PointerMoved(Vec2::new(30.0, 20.0));
    assert_eq!(translated([moved(20.0), LEFT, ENTERED, moved(60.0)]), [HERE, PointerLeft, elsewhere]);
}

#[test]
fn modifiers_that_have_not_changed_are_told_again_only_after_the_focus_was_lost() {
    let shift = || WindowEvent::ModifiersChanged(ModifiersState::SHIFT.into());
    let told = || InputEvent::Modifiers(Mods::SHIFT);
    assert_eq!(
        translated([shift(), swipe(), shift(), swipe(), WindowEvent::Focused(false), shift()]),
        [told(), SCROLLED, SCROLLED, InputEvent::WindowFocus(false), told()]
    );
}

#[test]
fn the_move_that_macos_sends_before_each_wheel_event_is_dropped() {
    assert_eq!(translated([moved(20.0), swipe(), moved(20.0), swipe()]), [HERE, SCROLLED, SCROLLED]);
    assert_eq!(translated([moved(20.0), LEFT, ENTERED, moved(20.0)]), [HERE, PointerLeft, HERE]);
}

#[test]
fn a_notch_goes_as_far_as_each_system_s_own() {
    let down = |y| Vec2::new(0.0, y);
    assert_eq!(on(X11, [lines(-1.0), lines(0.25)]), [WheelNotch(down(60.0)), Wheel(down(-15.0))]);
    assert_eq!(on(Wayland, [lines(-2.0)]), [WheelNotch(down(120.0))]);
    assert_eq!(on(Mac, [lines(-0.1), lines(-2.5)]), [WheelNotch(down(4.0)), WheelNotch(down(100.0))]);
    assert_eq!(on(Windows, [lines(-1.0), lines(-0.5)]), [WheelNotch(down(100.0)), Wheel(down(50.0))]);
    for (setting, distance) in [(6, 200.0), (0, 0.0), (u32::MAX, 600.0)] {
        let mut input = InputTranslator::on(Windows);
        input.settings.wheel_lines = setting;
        assert_eq!(through(&mut input, 0, [lines(-1.0)]), [WheelNotch(down(distance))]);
    }
}

#[test]
fn a_touchpad_gets_momentum_only_where_the_system_adds_none() {
    let flick = || [pixels(-8.0, Started), swipe(), swipe(), pixels(0.0, Ended), pixels(0.0, Ended)];
    let [SCROLLED, SCROLLED, SCROLLED, Fling(velocity)] = on(Wayland, flick())[..] else {
        panic!("no fling")
    };
    assert_eq!(velocity.round(), Vec2::new(0.0, 400.0));
    assert_eq!(on(Mac, flick()), [SCROLLED; 3]);
    // The fingers came to rest before they lifted.
    assert_eq!(through(&mut InputTranslator::on(Wayland), 90, flick()), [SCROLLED; 3]);
}

#[test]
fn control_click_is_secondary_on_macos_even_if_the_key_comes_up_first() {
    let hold = |state: ModifiersState| WindowEvent::ModifiersChanged(state.into());
    let release = || WindowEvent::MouseInput {
        device_id: DEVICE,
        state: ElementState::Released,
        button: MouseButton::Left,
    };
    for (desktop, button) in [(Mac, PointerButton::Secondary), (Windows, PointerButton::Primary)] {
        let mut events =
            on(desktop, [hold(ModifiersState::CONTROL), PRESS, hold(ModifiersState::empty()), release()]);
        events.retain(|event| !matches!(event, InputEvent::Modifiers(_)));
        assert_eq!(events, [InputEvent::PointerDown { button, count: 1 }, PointerUp(button)]);
    }
}

#[test]
fn macos_pinches_and_turns() {
    let pinch = WindowEvent::PinchGesture { device_id: DEVICE, delta: 0.25, phase: Moved };
    let turn = WindowEvent::RotationGesture { device_id: DEVICE, delta: 3.0, phase: Moved };
    assert_eq!(
        on(Mac, [moved(20.0), pinch, moved(20.0), turn]),
        [HERE, Pinch { scale: 1.25, rotation: 0.0 }, Pinch { scale: 1.0, rotation: -3.0 }]
    );
}

#[test]
fn the_pointer_that_x11_moves_with_a_finger_is_not_left_hovering() {
    let [down, onwards, up] = [Started, Moved, Ended].map(|phase| move |x| touch(phase, x, None));
    let first = [moved(20.0), down(20.0), moved(80.6), onwards(80.6), up(80.6)];
    // Then the focus comes, the pointer enters, and a second tap is made elsewhere.
    let rest = [moved(80.0), LEFT, ENTERED, moved(80.0), moved(300.0), down(300.0), up(300.0)];
    assert_eq!(
        summary(on(X11, first.into_iter().chain(rest)))[1..],
        ["Down 10 1", "Moved 40.3 1", "Up 40.3 1", "PointerLeft", "Down 150 1", "Up 150 1"]
    );
    assert_eq!(on(X11, [down(90.0), up(90.0), moved(20.0)])[2..], [HERE]);
    assert_eq!(on(X11, [down(20.0), up(20.0), moved(20.0), PRESS])[2..], [HERE, DOWN]);
}

#[test]
fn taps_and_clicks_are_counted_within_the_user_s_time() {
    let taps = || {
        [
            touch(Started, 20.0, None),
            touch(Ended, 20.0, None),
            touch(Started, 50.0, None),
            touch(Cancelled, 50.0, None),
        ]
    };
    assert_eq!(summary(on(Wayland, taps()))[2..], ["Down 25 2", "Cancelled 25 2"]);
    let hasty = || {
        let mut input = InputTranslator::on(Wayland);
        input.settings.double_click_time = Duration::from_millis(5);
        input
    };
    assert_eq!(summary(through(&mut hasty(), 10, taps()))[2], "Down 25 1");
    assert_eq!(through(&mut hasty(), 10, [PRESS, PRESS]), [DOWN, DOWN]);
}

#[test]
fn on_windows_what_hovers_first_is_a_pen() {
    let contact = |events: Vec<InputEvent>| match events.last() {
        Some(InputEvent::Touch(touch)) => (touch.kind, touch.pressure),
        other => panic!("{other:?}"),
    };
    let stroke = || [touch(Moved, 20.0, None), touch(Started, 20.0, Some(0.5))];
    assert_eq!(on(Windows, stroke())[0], HERE);
    assert_eq!(contact(on(Windows, stroke())), (PointerKind::Pen, Some(0.5)));
    assert_eq!(contact(on(Windows, [touch(Started, 20.0, None)])), (PointerKind::Finger, None));
    assert_eq!(contact(on(Wayland, stroke())).0, PointerKind::Finger);
}

#[test]
fn a_finger_does_not_move_when_the_zoom_changes_under_it() {
    let mut input = InputTranslator::on(Windows);
    let reports = [(Started, 2.0), (Moved, 4.0), (Ended, 5.0), (Started, 5.0)];
    let events =
        reports.map(|(phase, scale)| input.translate_at(touch(phase, 400.0, None), scale, Duration::ZERO));
    assert_eq!(
        summary(events.into_iter().flatten().collect()),
        ["Down 200 1", "Moved 200 1", "Up 200 1", "Down 80 1"]
    );
}
