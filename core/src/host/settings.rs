//! The user's settings for all programs.

use std::time::Duration;

use crate::Color;

/// What the user has chosen in the system's settings. A view reads it with
/// [`Ui::system_settings`](crate::Ui::system_settings).
///
/// The default is the same on every machine. It is what tests start with.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SystemSettings {
    /// Whether windows should be dark.
    pub dark: bool,
    /// Whether things should move as little as possible.
    pub reduced_motion: bool,
    /// The colour of selections and default buttons, if the system has one.
    pub accent: Option<Color>,
    /// The longest time between the two presses of a double click.
    pub double_click_time: Duration,
    /// How many lines a notch of the wheel scrolls. It can be 0, and Windows's "one screen at a time" is `u32::MAX`.
    pub wheel_lines: u32,
}

impl Default for SystemSettings {
    fn default() -> Self {
        Self {
            dark: false,
            reduced_motion: false,
            accent: None,
            double_click_time: Duration::from_millis(400),
            wheel_lines: 3,
        }
    }
}
