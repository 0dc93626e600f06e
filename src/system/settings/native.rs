//! The user's settings on Windows and macOS.
//!
//! They are asked for, not listened to: mundy hears of changes on Windows only if the main thread has the windows.

use std::time::Duration;

use mundy::{Interest, Preferences};
use tilepane_core::Color;
use tilepane_core::host::SystemSettings;

pub(crate) struct SettingsWatcher;

impl SettingsWatcher {
    pub(crate) fn start(_: impl Fn() + Send + 'static) -> Self {
        Self
    }

    /// `dark` is what winit says. On macOS, call it on the main thread.
    pub(crate) fn first(&self, dark: bool) -> SystemSettings {
        let interest = Interest::AccentColor | Interest::DoubleClickInterval | Interest::ReducedMotion;
        // Only Linux uses the time limit.
        let found = Preferences::once_blocking(interest, Duration::MAX).unwrap_or_default();
        let mut settings = SystemSettings::default();
        settings.dark = dark;
        settings.reduced_motion = found.reduced_motion.is_reduce();
        settings.accent = found.accent_color.0.map(|color| {
            let [red, green, blue, _] = color.to_u8_array();
            Color::rgb(red, green, blue)
        });
        settings.double_click_time = found.double_click_interval.0.unwrap_or(settings.double_click_time);
        #[cfg(windows)]
        if let Some(lines) = wheel_lines() {
            settings.wheel_lines = lines;
        }
        settings
    }

    pub(crate) fn change(&self) -> Option<SystemSettings> {
        None
    }

    pub(crate) fn ask_again(&self, dark: bool) -> Option<SystemSettings> {
        Some(self.first(dark))
    }
}

/// The setting "one screen at a time" is stored as -1, and becomes the largest number.
#[cfg(windows)]
fn wheel_lines() -> Option<u32> {
    let desktop = windows_registry::CURRENT_USER.open(r"Control Panel\Desktop").ok()?;
    let lines: i64 = desktop.get_string("WheelScrollLines").ok()?.trim().parse().ok()?;
    Some(u32::try_from(lines).unwrap_or(u32::MAX))
}
