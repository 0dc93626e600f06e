//! What each system's input method and focus make of a text, from the events in the order that winit's source has them.

use tilepane_core::input::{Chord, InputEvent, Key, KeyPress};
use tilepane_core::{Interactive, Ui};
use tilepane_widgets::text_input;
use winit::event::{Ime, WindowEvent};

use super::input::InputTranslator;
use super::platform::WindowSystem::{self, Other, Wayland, X11};
use crate::Embedded;

const ENABLED: WindowEvent = WindowEvent::Ime(Ime::Enabled);
const DISABLED: WindowEvent = WindowEvent::Ime(Ime::Disabled);

fn preedit(text: &str) -> WindowEvent {
    WindowEvent::Ime(Ime::Preedit(text.into(), (!text.is_empty()).then_some((text.len(), text.len()))))
}

fn commit(text: &str) -> WindowEvent {
    WindowEvent::Ime(Ime::Commit(text.into()))
}

/// The text of a focused input after the events and then a plain key, which a composition that is left would swallow.
fn typed(system: WindowSystem, events: impl IntoIterator<Item = WindowEvent>) -> String {
    let view = |text: &mut String, ui: &mut Ui| _ = text_input(text).autofocus().show(ui);
    let (mut ui, mut input) = (Embedded::new(String::new(), view), InputTranslator::new(system));
    ui.resize(200, 50, 1);
    ui.update();
    for event in [WindowEvent::Focused(true)].into_iter().chain(events) {
        input.translate(event, 1.0).for_each(|event| _ = ui.input(event));
    }
    ui.input(InputEvent::Key(KeyPress::new(Chord::from(Key::Char('.')))));
    ui.state().clone()
}

#[test]
fn windows_turns_the_input_method_on_and_off_around_each_composition() {
    let word = [ENABLED, preedit("な"), preedit("奈"), preedit(""), commit("奈"), DISABLED];
    assert_eq!(typed(Other, word.clone().into_iter().chain(word)), "奈奈.");
    // Escape may end it with no empty text.
    assert_eq!(typed(Other, [ENABLED, preedit("な"), DISABLED]), ".");
    // In Korean one message has both a finished syllable and the start of the next.
    let korean = [
        ENABLED,
        preedit("한"),
        preedit(""),
        commit("하"),
        preedit("나"),
        preedit(""),
        commit("나"),
        DISABLED,
    ];
    assert_eq!(typed(Other, korean), "하나.");
}

#[test]
fn macos_composes_a_dead_key_and_drops_the_text_when_the_layout_changes() {
    assert_eq!(typed(Other, [ENABLED, preedit("^"), preedit(""), commit("ê")]), "ê.");
    assert_eq!(typed(Other, [ENABLED, preedit("ni"), DISABLED]), ".");
}

#[test]
fn wayland_commits_with_no_text_before_and_turns_off_when_the_focus_leaves() {
    assert_eq!(typed(Wayland, [ENABLED, preedit(""), commit("é"), preedit(""), commit("!")]), "é!.");
    let away =
        [ENABLED, preedit("ni"), DISABLED, WindowEvent::Focused(false), WindowEvent::Focused(true), ENABLED];
    assert_eq!(typed(Wayland, away), ".");
}

#[test]
fn x11_starts_and_ends_a_composition_with_an_empty_text() {
    assert_eq!(
        typed(X11, [ENABLED, preedit(""), preedit("ni"), preedit(""), preedit(""), commit("你")]),
        "你."
    );
}
