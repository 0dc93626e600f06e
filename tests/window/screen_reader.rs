//! Drives `screen_reader.py`, which sees the window as a screen reader does.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::desktop::Desktop;
use crate::process::{Running, eventually, expect_eventually, within_patience};

/// An AT-SPI role, and the start of a name.
pub(crate) type Target = (&'static str, &'static str);

pub(crate) const FIELD: Target = ("entry", "Your name");
pub(crate) const GREETING: Target = ("label", "Hello, ");

pub(crate) struct ScreenReader(Running);

impl ScreenReader {
    pub(crate) fn start(desktop: &Desktop) -> Self {
        // No other Python has Debian's pyatspi.
        let mut python = desktop.command("/usr/bin/python3");
        python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/window/screen_reader.py"));
        Self(Running::start(python.stdin(Stdio::piped()).stdout(Stdio::piped())))
    }

    fn ask(&mut self, request: &Value) -> Value {
        writeln!(self.0.0.stdin.as_mut().unwrap(), "{request}").unwrap();
        serde_json::from_str(&self.0.read_line()).expect("screen_reader.py should answer")
    }

    /// Runs one of the script's commands on a widget, once there is such a widget.
    #[track_caller]
    pub(crate) fn tell(&mut self, command: &str, (role, name): Target, arguments: &[u32]) -> Value {
        let request = [command, role, name].map(Value::from).into_iter();
        let request = request.chain(arguments.iter().copied().map(Value::from)).collect();
        eventually(&format!("the {role} \"{name}\""), || Some(self.ask(&request)).filter(|it| !it.is_null()))
    }

    #[track_caller]
    pub(crate) fn read(&mut self, target: Target, property: &str) -> Value {
        self.tell("describe", target, &[])[property].take()
    }

    #[track_caller]
    pub(crate) fn expect(&mut self, target: Target, property: &str, expected: impl Into<Value>) {
        let what = format!("the {property} of {target:?}");
        expect_eventually(&what, expected.into(), || self.read(target, property));
    }

    /// To within a pixel, since a box is placed from its parent's corner and not snapped as the drawn one is.
    #[track_caller]
    pub(crate) fn expect_rect(&mut self, target: Target, property: &str, expected: [i32; 4]) {
        expect_eventually(&format!("the {property} of {target:?}"), expected, || {
            let found: [i32; 4] = serde_json::from_value(self.read(target, property)).unwrap();
            if found.iter().zip(expected).all(|(found, wanted)| found.abs_diff(wanted) <= 1) {
                expected
            } else {
                found
            }
        });
    }

    pub(crate) fn has_state(&mut self, target: Target, state: &str) -> bool {
        self.read(target, "states").as_array().unwrap().contains(&state.into())
    }

    #[track_caller]
    pub(crate) fn expect_state(&mut self, target: Target, state: &str) {
        eventually(&format!("{target:?} to be {state}"), || self.has_state(target, state).then_some(()));
    }

    /// Waits for an event, which is what makes a screen reader speak.
    #[track_caller]
    pub(crate) fn expect_event(&mut self, event: &str) {
        let mut heard = Value::Null;
        let found = within_patience(|| {
            heard = self.ask(&json!(["heard"]));
            heard.as_array()?.contains(&event.into()).then_some(())
        });
        assert!(found.is_some(), "\"{event}\" is not among {heard:#}");
    }
}
