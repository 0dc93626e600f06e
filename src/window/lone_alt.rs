//! Tells when Alt was pressed and let go with nothing in between, which enters the menu bar.
//!
//! The modifiers alone cannot tell. They are cleared before the focus goes with Alt+Tab, and a key that switches the
//! layout changes none.

use tilepane_core::input::{InputEvent, Key, KeyPress};
use winit::event::{ElementState, WindowEvent};
use winit::keyboard::{self, ModifiersState, NamedKey};

#[derive(Clone, Copy)]
enum Step {
    AltDown,
    AltUp,
    /// Whether a modifier other than Alt is held.
    OtherModifiers(bool),
    Button(ElementState),
    FocusChanged,
    /// Any other key or gesture.
    Other,
}

#[derive(Default)]
pub(super) struct LoneAlt {
    is_alone: bool,
    has_other_modifiers: bool,
    is_button_down: bool,
}

impl LoneAlt {
    pub(super) fn observe(&mut self, event: &WindowEvent) -> Option<InputEvent> {
        let step = match event {
            _ if cfg!(target_os = "macos") => return None,
            // AltGr has a name of its own. Synthetic events tell of keys that were pressed for another window.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.logical_key == keyboard::Key::Named(NamedKey::Alt) =>
            {
                match event.state {
                    _ if event.repeat => return None,
                    ElementState::Pressed => Step::AltDown,
                    ElementState::Released => Step::AltUp,
                }
            }
            WindowEvent::ModifiersChanged(held) => {
                Step::OtherModifiers(!(held.state() - ModifiersState::ALT).is_empty())
            }
            WindowEvent::MouseInput { state, .. } => Step::Button(*state),
            WindowEvent::Focused(_) => Step::FocusChanged,
            // The pointer leaves when a window manager takes Alt+click for itself.
            WindowEvent::KeyboardInput { .. }
            | WindowEvent::MouseWheel { .. }
            | WindowEvent::Touch(_)
            | WindowEvent::PinchGesture { .. }
            | WindowEvent::CursorLeft { .. }
            | WindowEvent::Moved(_) => Step::Other,
            _ => return None,
        };
        self.step(step).then(|| InputEvent::Key(KeyPress::new(Key::Alt)))
    }

    fn step(&mut self, step: Step) -> bool {
        match step {
            Step::AltDown => self.is_alone = !(self.has_other_modifiers || self.is_button_down),
            Step::AltUp => return std::mem::take(&mut self.is_alone),
            Step::OtherModifiers(any) => {
                (self.has_other_modifiers, self.is_alone) = (any, self.is_alone && !any)
            }
            Step::Button(state) => (self.is_button_down, self.is_alone) = (state.is_pressed(), false),
            Step::FocusChanged => (self.is_button_down, self.is_alone) = (false, false),
            Step::Other => self.is_alone = false,
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use ElementState::{Pressed, Released};
    use Step::*;

    use super::*;

    fn enters(steps: &[Step]) -> bool {
        let mut alt = LoneAlt::default();
        steps.iter().any(|&step| alt.step(step))
    }

    #[test]
    fn alt_counts_only_when_nothing_else_happened_while_it_was_down() {
        assert!(enters(&[AltDown, OtherModifiers(false), OtherModifiers(false), AltUp]));
        assert!(enters(&[Other, Button(Pressed), Button(Released), AltDown, AltUp]));
        assert!(!enters(&[AltDown, Other, AltUp]), "Alt+F");
        assert!(
            !enters(&[AltDown, OtherModifiers(false), FocusChanged, FocusChanged, AltUp]),
            "Alt+Tab and back"
        );
        assert!(!enters(&[FocusChanged, Other, AltUp]), "Alt+Tab from another window");
        assert!(!enters(&[AltDown, Button(Pressed), Button(Released), AltUp]), "Alt+click");
        assert!(!enters(&[Button(Pressed), AltDown, AltUp]), "Alt in a drag");
        assert!(!enters(&[Other, OtherModifiers(true), AltDown, AltUp]), "Shift+Alt switches the layout");
    }
}
