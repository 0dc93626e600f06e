//! The harness's raw input.

use tilepane_core::Scalar;
use tilepane_core::glam::Vec2;
use tilepane_core::input::{Chord, Clipboard, InputEvent, Key, KeyPress, Mods, PointerButton};

use super::harness::Harness;
use super::trace::Detail;

/// A move to `point`, then `clicks` presses and releases.
pub(super) fn clicks_at(point: Vec2, button: PointerButton, clicks: u8) -> impl Iterator<Item = InputEvent> {
    let presses = (1..=clicks)
        .flat_map(move |count| [InputEvent::PointerDown { button, count }, InputEvent::PointerUp(button)]);
    [InputEvent::PointerMoved(point)].into_iter().chain(presses)
}

fn key_event(key: Key, mods: Mods) -> InputEvent {
    InputEvent::Key(KeyPress::new(mods + key))
}

impl<S> Harness<'_, S> {
    /// Presses a key for each character. `\n` is Enter and `\t` is Tab.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) {
        let session = self.act("Type {}", Detail::typed(text));
        let mods = session.mods;
        session.send(text.replace("\r\n", "\n").chars().map(|c| match c {
            '\n' | '\r' => key_event(Key::Enter, mods),
            '\t' => key_event(Key::Tab, mods),
            c => key_event(Key::Char(c), mods),
        }));
    }

    /// Presses a key, or a chord such as `Mods::COMMAND + Key::Char('a')`.
    #[track_caller]
    pub fn press(&mut self, chord: impl Into<Chord>) {
        let chord @ Chord { mods, key } = chord.into();
        let session = self.act("Press {}", Detail::Chord(chord));
        let (held, all) = (session.mods, session.mods | mods);
        session.send([InputEvent::Modifiers(all), key_event(key, all), InputEvent::Modifiers(held)]);
    }

    /// Shows `text` as what an input method is composing, with its caret at the end. An empty one cancels.
    #[track_caller]
    pub fn compose(&mut self, text: &str) {
        self.act("Compose {}", Detail::typed(text))
            .send([InputEvent::Preedit { text: text.into(), selection: text.len()..text.len() }]);
    }

    /// Ends a composition with `text`, as an input method does when a candidate is chosen.
    #[track_caller]
    pub fn commit(&mut self, text: &str) {
        self.act("Commit {}", Detail::typed(text)).send([
            InputEvent::Preedit { text: String::new(), selection: 0..0 },
            InputEvent::Commit(text.into()),
        ]);
    }

    /// Holds modifier keys down while `act` runs. If that is Alt and `act` presses nothing, letting go is [`Key::Alt`].
    #[track_caller]
    pub fn hold<R>(&mut self, mods: Mods, act: impl FnOnce(&mut Self) -> R) -> R {
        let before = self.session().mods;
        self.act("Hold {}", Detail::Mods(mods));
        self.set_mods(before | mods);
        let result = act(self);
        self.act("Let go of {}", Detail::Mods(mods));
        self.set_mods(before);
        result
    }

    fn set_mods(&mut self, mods: Mods) {
        let session = self.session_mut();
        let was_alone =
            std::mem::replace(&mut session.is_alt_alone, session.mods.is_empty() && mods == Mods::ALT);
        session.mods = mods;
        session.driver_mut().push(InputEvent::Modifiers(mods));
        if was_alone && mods.is_empty() && !cfg!(target_os = "macos") {
            session.driver_mut().push(key_event(Key::Alt, mods));
        }
        session.frame();
    }

    /// Moves the pointer.
    #[track_caller]
    pub fn move_pointer(&mut self, x: impl Scalar, y: impl Scalar) {
        let point = Vec2::new(x.to_f32(), y.to_f32());
        self.act("Move the pointer to {}", Detail::Vector(point)).send([InputEvent::PointerMoved(point)]);
    }

    /// Moves the pointer and clicks.
    #[track_caller]
    pub fn click_at(&mut self, x: impl Scalar, y: impl Scalar) {
        let point = Vec2::new(x.to_f32(), y.to_f32());
        self.act("Click at {}", Detail::Vector(point)).send(clicks_at(point, PointerButton::Primary, 1));
    }

    /// Presses the primary button where the pointer is.
    #[track_caller]
    pub fn pointer_down(&mut self) {
        self.button_down(PointerButton::Primary);
    }

    /// Releases the primary button where the pointer is.
    #[track_caller]
    pub fn pointer_up(&mut self) {
        self.button_up(PointerButton::Primary);
    }

    /// Presses any button where the pointer is.
    #[track_caller]
    pub fn button_down(&mut self, button: PointerButton) {
        self.act("Press the {} button", Detail::Button(button))
            .send([InputEvent::PointerDown { button, count: 1 }]);
    }

    /// Releases any button where the pointer is.
    #[track_caller]
    pub fn button_up(&mut self, button: PointerButton) {
        self.act("Release the {} button", Detail::Button(button)).send([InputEvent::PointerUp(button)]);
    }

    /// Turns the wheel where the pointer is. Positive `dy` reveals what is below.
    #[track_caller]
    pub fn scroll_by(&mut self, dx: impl Scalar, dy: impl Scalar) {
        let delta = Vec2::new(dx.to_f32(), dy.to_f32());
        self.act("Scroll by {}", Detail::Vector(delta)).send([InputEvent::Wheel(delta)]);
    }

    /// Turns a wheel with notches by this many logical pixels, which a scroller glides through as time advances.
    #[track_caller]
    pub fn turn_wheel(&mut self, dx: impl Scalar, dy: impl Scalar) {
        let delta = Vec2::new(dx.to_f32(), dy.to_f32());
        self.act("Turn the wheel by {}", Detail::Vector(delta)).send([InputEvent::WheelNotch(delta)]);
    }

    /// Delivers any events, all between two frames.
    #[track_caller]
    pub fn send(&mut self, events: impl IntoIterator<Item = InputEvent>) {
        let mut events = events.into_iter();
        let Some(first) = events.next() else { return self.act("Draw a frame", Detail::None).send([]) };
        let rest: Vec<_> = events.collect();
        let session = self.act("Send {}", Detail::Events(first.clone(), 1 + rest.len()));
        session.send(std::iter::once(first).chain(rest));
    }

    /// The selected text outside inputs, as it would be copied. Reading it is not an action.
    pub fn selected_text(&mut self) -> String {
        let session = self.caught_up();
        let stats = session.driver().tree.stats;
        session.driver_mut().tree.request_selected_text();
        session.frame();
        session.driver_mut().tree.stats = stats;
        session.driver_mut().tree.take_selected_text().unwrap_or_default()
    }

    /// Leaves no text selected outside inputs.
    #[track_caller]
    pub fn clear_text_selection(&mut self) {
        let session = self.act("Clear the selection of text", Detail::None);
        session.driver_mut().tree.request_selection(None);
        session.send([]);
    }

    /// The text on the harness's own clipboard, which is not the system's.
    pub fn clipboard(&mut self) -> Option<String> {
        self.session_mut().drivers.host.input.clipboard.text()
    }

    /// Puts text on that clipboard.
    pub fn set_clipboard(&mut self, text: &str) {
        self.session_mut().drivers.host.input.clipboard.set_text(text);
    }

    /// The harness's own primary selection, which selecting sets on the systems that have one.
    pub fn primary_selection(&mut self) -> Option<String> {
        self.session_mut().drivers.host.input.clipboard.primary_text()
    }

    /// Replaces it, as selecting text in another program does.
    pub fn set_primary_selection(&mut self, text: &str) {
        self.session_mut().drivers.host.input.clipboard.set_primary_text(text);
    }
}
