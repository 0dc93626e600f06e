//! Turns winit's events into tilepane's.

mod desktop;
#[cfg(test)]
mod tests;
mod touch;
mod wheel;

use std::time::{Duration, Instant};

use tilepane_core::glam::Vec2;
use tilepane_core::host::SystemSettings;
use tilepane_core::input::{InputEvent, Mods, PointerButton};
use winit::event::{ElementState, Ime, MouseButton, WindowEvent};

use super::keyboard::{StrayKeys, key_press};
use super::platform::WindowSystem;
use desktop::Desktop;
use touch::{TouchTranslator, logical};
use wheel::WheelTranslator;

const DOUBLE_CLICK_DISTANCE: f32 = 4.0;
/// The system's pointer follows a finger to within this, since it keeps to whole pixels.
const ECHO_DISTANCE: f32 = 1.5;

/// Where the UI was last told that the pointer is.
#[derive(Clone, Copy, PartialEq)]
enum Pointer {
    Unknown,
    Inside,
    Outside,
    /// It has come back since, and no move has said where.
    Returned,
    /// A finger has been here since. The system's pointer goes along with it, and must not be left hovering there.
    Touched(Vec2),
}

pub(super) struct InputTranslator {
    settings: SystemSettings,
    desktop: Desktop,
    started: Instant,
    mods: Mods,
    /// What the UI was last told of them, unless the window has lost the focus since.
    told_mods: Option<Mods>,
    strays: StrayKeys,
    pointer: Pointer,
    position: Vec2,
    /// X11 moves the pointer just before it reports a touch, so after one a move waits for the next event.
    held_move: Option<Vec2>,
    /// The button, time, place and count of the last press.
    last_press: Option<(PointerButton, Duration, Vec2, u8)>,
    /// What the left button last went down as.
    left: PointerButton,
    touches: TouchTranslator,
    wheel: WheelTranslator,
}

impl InputTranslator {
    pub(super) fn new(system: WindowSystem) -> Self {
        Self::on(Desktop::of(system))
    }

    fn on(desktop: Desktop) -> Self {
        Self {
            settings: SystemSettings::default(),
            desktop,
            started: Instant::now(),
            mods: Mods::NONE,
            told_mods: None,
            strays: StrayKeys::default(),
            pointer: Pointer::Unknown,
            position: Vec2::ZERO,
            held_move: None,
            last_press: None,
            left: PointerButton::Primary,
            touches: TouchTranslator::default(),
            wheel: WheelTranslator::default(),
        }
    }

    pub(super) fn set_system_settings(&mut self, settings: SystemSettings) {
        self.settings = settings;
    }

    pub(super) fn translate(
        &mut self,
        event: WindowEvent,
        scale: f32,
    ) -> impl Iterator<Item = InputEvent> + use<> {
        self.translate_at(event, scale, self.started.elapsed())
    }

    fn translate_at(
        &mut self,
        event: WindowEvent,
        scale: f32,
        now: Duration,
    ) -> impl Iterator<Item = InputEvent> + use<> {
        use InputEvent::{Pinch, PointerDown, Wheel, WheelNotch};
        let held = self.held_move.take().filter(|_| !matches!(event, WindowEvent::Touch(_)));
        let held = held.map(|position| self.move_to(position));
        let [event, next] = match event {
            WindowEvent::MouseWheel { delta, phase, .. } => {
                self.wheel.translate((self.desktop, self.settings.wheel_lines), (delta, phase), scale, now)
            }
            event => [self.convert(event, scale, now), None],
        };
        let needs_pointer =
            matches!(event, Some(PointerDown { .. } | Wheel(_) | WheelNotch(_) | Pinch { .. }));
        let is_away = !matches!(self.pointer, Pointer::Inside | Pointer::Unknown);
        [held, (needs_pointer && is_away).then(|| self.move_to(self.position)), event, next]
            .into_iter()
            .flatten()
    }

    /// Call it after a batch of events. Windows sends no move for a pointer that comes back where it left, as when
    /// another window has covered it for a while.
    pub(super) fn finish(&mut self) -> Option<InputEvent> {
        let returned = (self.pointer == Pointer::Returned).then_some(self.position);
        self.held_move.take().or(returned).map(|position| self.move_to(position))
    }

    fn move_to(&mut self, position: Vec2) -> InputEvent {
        (self.pointer, self.position) = (Pointer::Inside, position);
        InputEvent::PointerMoved(position)
    }

    fn follow_cursor(&mut self, position: Vec2) -> Option<InputEvent> {
        match self.pointer {
            // macOS sends one before each wheel event, which would end the gesture.
            Pointer::Inside if self.position == position => {}
            Pointer::Touched(finger) if finger.distance(position) <= ECHO_DISTANCE => {
                self.position = position
            }
            Pointer::Touched(_) if self.desktop == Desktop::X11 => {
                (self.held_move, self.position) = (Some(position), position)
            }
            _ => return Some(self.move_to(position)),
        }
        None
    }

    fn press_or_release(
        &mut self,
        state: ElementState,
        button: MouseButton,
        now: Duration,
    ) -> Option<InputEvent> {
        if button == MouseButton::Left && state.is_pressed() {
            let is_secondary = self.desktop == Desktop::Mac && self.mods.contains(Mods::CTRL);
            self.left = if is_secondary { PointerButton::Secondary } else { PointerButton::Primary };
        }
        let button = match button {
            MouseButton::Left => self.left,
            MouseButton::Right => PointerButton::Secondary,
            MouseButton::Middle => PointerButton::Middle,
            MouseButton::Back => PointerButton::Back,
            MouseButton::Forward => PointerButton::Forward,
            MouseButton::Other(_) => return None,
        };
        Some(match state {
            ElementState::Pressed => InputEvent::PointerDown { button, count: self.count_press(button, now) },
            ElementState::Released => InputEvent::PointerUp(button),
        })
    }

    fn convert(&mut self, event: WindowEvent, scale: f32, now: Duration) -> Option<InputEvent> {
        Some(match event {
            WindowEvent::CursorMoved { position, .. } => self.follow_cursor(logical(position, scale))?,
            WindowEvent::CursorEntered { .. } if self.pointer == Pointer::Outside => {
                self.pointer = Pointer::Returned;
                return None;
            }
            WindowEvent::CursorLeft { .. } => {
                if matches!(self.pointer, Pointer::Inside | Pointer::Returned) {
                    self.pointer = Pointer::Outside;
                }
                InputEvent::PointerLeft
            }
            WindowEvent::MouseInput { state, button, .. } => self.press_or_release(state, button, now)?,
            WindowEvent::Touch(touch) => {
                let position = logical(touch.location, scale);
                match self.touches.translate(
                    (self.desktop, self.settings.double_click_time),
                    touch,
                    scale,
                    now,
                )? {
                    InputEvent::PointerMoved(_) => self.move_to(position),
                    touch => {
                        self.pointer = Pointer::Touched(position);
                        touch
                    }
                }
            }
            WindowEvent::PinchGesture { delta, .. } => {
                InputEvent::Pinch { scale: 1.0 + delta as f32, rotation: 0.0 }
            }
            // Its angles go against the clock.
            WindowEvent::RotationGesture { delta, .. } => InputEvent::Pinch { scale: 1.0, rotation: -delta },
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

    fn count_press(&mut self, button: PointerButton, now: Duration) -> u8 {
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
