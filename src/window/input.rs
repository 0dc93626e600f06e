//! Turns winit's events into tilepane's.

use std::time::Instant;

use tilepane_core::glam::Vec2;
use tilepane_core::host::SystemSettings;
use tilepane_core::input::{InputEvent, Mods, PointerButton};
use winit::event::{ElementState, Ime, MouseButton, MouseScrollDelta, WindowEvent};

use super::keyboard::{StrayKeys, key_press};

/// Logical pixels for each line that a wheel reports.
const WHEEL_LINE: f32 = 60.0;
const DOUBLE_CLICK_DISTANCE: f32 = 4.0;

/// Where the UI was last told that the pointer is.
#[derive(Clone, Copy, Default, PartialEq)]
enum Pointer {
    #[default]
    Unknown,
    Inside,
    Outside,
    /// It has come back since, and no move has said where.
    Returned,
}

#[derive(Default)]
pub(super) struct InputTranslator {
    settings: SystemSettings,
    mods: Mods,
    /// What the UI was last told of them, unless the window has lost the focus since.
    told_mods: Option<Mods>,
    strays: StrayKeys,
    pointer: Pointer,
    position: Vec2,
    /// The button, time, place and count of the last press.
    last_press: Option<(PointerButton, Instant, Vec2, u8)>,
}

impl InputTranslator {
    pub(super) fn set_system_settings(&mut self, settings: SystemSettings) {
        self.settings = settings;
    }

    pub(super) fn translate(
        &mut self,
        event: WindowEvent,
        scale: f32,
    ) -> impl Iterator<Item = InputEvent> + use<> {
        let event = self.convert(event, scale);
        let needs_pointer = matches!(
            event,
            Some(InputEvent::PointerDown { .. } | InputEvent::Wheel(_) | InputEvent::WheelNotch(_))
        );
        let is_away = matches!(self.pointer, Pointer::Outside | Pointer::Returned);
        (needs_pointer && is_away).then(|| self.move_to(self.position)).into_iter().chain(event)
    }

    /// Call it after a batch of events. Windows sends no move for a pointer that comes back where it left, as when
    /// another window has covered it for a while.
    pub(super) fn finish(&mut self) -> Option<InputEvent> {
        (self.pointer == Pointer::Returned).then(|| self.move_to(self.position))
    }

    fn move_to(&mut self, position: Vec2) -> InputEvent {
        (self.pointer, self.position) = (Pointer::Inside, position);
        InputEvent::PointerMoved(position)
    }

    fn convert(&mut self, event: WindowEvent, scale: f32) -> Option<InputEvent> {
        Some(match event {
            WindowEvent::CursorMoved { position, .. } => {
                let position = Vec2::new(position.x as f32, position.y as f32) / scale;
                // macOS sends one before each wheel event, which would end the gesture.
                if (self.pointer, self.position) == (Pointer::Inside, position) {
                    return None;
                }
                self.move_to(position)
            }
            WindowEvent::CursorEntered { .. } if self.pointer == Pointer::Outside => {
                self.pointer = Pointer::Returned;
                return None;
            }
            WindowEvent::CursorLeft { .. } => {
                if self.pointer != Pointer::Unknown {
                    self.pointer = Pointer::Outside;
                }
                InputEvent::PointerLeft
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    MouseButton::Left => PointerButton::Primary,
                    MouseButton::Right => PointerButton::Secondary,
                    MouseButton::Middle => PointerButton::Middle,
                    MouseButton::Back => PointerButton::Back,
                    MouseButton::Forward => PointerButton::Forward,
                    MouseButton::Other(_) => return None,
                };
                match state {
                    ElementState::Pressed => {
                        InputEvent::PointerDown { button, count: self.count_press(button) }
                    }
                    ElementState::Released => InputEvent::PointerUp(button),
                }
            }
            WindowEvent::MouseWheel { delta, .. } => match delta {
                // X11 reports a touchpad in fractions of a line, and it is smooth already.
                MouseScrollDelta::LineDelta(x, y) if x.fract() == 0.0 && y.fract() == 0.0 => {
                    InputEvent::WheelNotch(Vec2::new(x, y) * -WHEEL_LINE)
                }
                MouseScrollDelta::LineDelta(x, y) => InputEvent::Wheel(Vec2::new(x, y) * -WHEEL_LINE),
                MouseScrollDelta::PixelDelta(delta) => {
                    InputEvent::Wheel(Vec2::new(delta.x as f32, delta.y as f32) / -scale)
                }
            },
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let is_meant = self.strays.admits(event.physical_key, event.state.is_pressed(), is_synthetic);
                InputEvent::Key(key_press(&event, self.mods).filter(|_| is_meant)?)
            }
            WindowEvent::Ime(Ime::Preedit(text, selection)) => {
                let selection = selection.map_or(text.len()..text.len(), |(start, end)| start..end);
                InputEvent::Preedit { text, selection }
            }
            WindowEvent::Ime(Ime::Disabled) => InputEvent::Preedit { text: String::new(), selection: 0..0 },
            WindowEvent::Ime(Ime::Commit(text)) => InputEvent::Commit(text),
            WindowEvent::ModifiersChanged(modifiers) => {
                let state = modifiers.state();
                self.mods.set(Mods::SHIFT, state.shift_key());
                self.mods.set(Mods::CTRL, state.control_key());
                self.mods.set(Mods::ALT, state.alt_key());
                self.mods.set(Mods::SUPER, state.super_key());
                // X11 repeats them around each notch of the wheel, which would keep the notches from merging.
                if self.told_mods.replace(self.mods) == Some(self.mods) {
                    return None;
                }
                InputEvent::Modifiers(self.mods)
            }
            WindowEvent::Focused(true) => InputEvent::WindowFocus(true),
            WindowEvent::Focused(false) => {
                self.strays.forget();
                self.told_mods = None;
                InputEvent::WindowFocus(false)
            }
            WindowEvent::CloseRequested => InputEvent::CloseRequested,
            _ => return None,
        })
    }

    fn count_press(&mut self, button: PointerButton) -> u8 {
        let now = Instant::now();
        let series = self.last_press.filter(|&(last, time, place, _)| {
            last == button
                && now - time <= self.settings.double_click_time
                && place.distance(self.position) <= DOUBLE_CLICK_DISTANCE
        });
        let count = series.map_or(1, |(.., count)| count.saturating_add(1));
        self.last_press = Some((button, now, self.position, count));
        count
    }
}

#[cfg(test)]
mod tests {
    use InputEvent::{PointerLeft, PointerMoved, Wheel};
    use winit::event::{DeviceId, TouchPhase};

    use super::*;

    const DEVICE: DeviceId = DeviceId::dummy();
    const ENTERED: WindowEvent = WindowEvent::CursorEntered { device_id: DEVICE };
    const LEFT: WindowEvent = WindowEvent::CursorLeft { device_id: DEVICE };
    const PRESS: WindowEvent = WindowEvent::MouseInput {
        device_id: DEVICE,
        state: ElementState::Pressed,
        button: MouseButton::Left,
    };
    const DOWN: InputEvent = InputEvent::PointerDown { button: PointerButton::Primary, count: 1 };
    const HERE: InputEvent = PointerMoved(Vec2::new(10.0, 20.0));
    const SCROLLED: InputEvent = Wheel(Vec2::new(0.0, 4.0));

    fn moved(x: f64) -> WindowEvent {
        WindowEvent::CursorMoved { device_id: DEVICE, position: (x, 40.0).into() }
    }

    fn swipe() -> WindowEvent {
        let delta = MouseScrollDelta::PixelDelta((0.0, -8.0).into());
        WindowEvent::MouseWheel { device_id: DEVICE, delta, phase: TouchPhase::Moved }
    }

    /// One batch of events, at a scale of 2.
    fn translated(events: impl IntoIterator<Item = WindowEvent>) -> Vec<InputEvent> {
        let mut input = InputTranslator::default();
        let mut all: Vec<_> = events.into_iter().flat_map(|event| input.translate(event, 2.0)).collect();
        all.extend(input.finish());
        all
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
        let shift = || WindowEvent::ModifiersChanged(winit::keyboard::ModifiersState::SHIFT.into());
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
}
