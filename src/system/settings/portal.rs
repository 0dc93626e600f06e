//! The user's settings on X11 and Wayland, from the XDG desktop portal.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use futures_lite::StreamExt;
use tilepane_core::Color;
use tilepane_core::host::SystemSettings;
use zbus::zvariant::{OwnedValue, Structure, Value};

/// How long after the start the first frame may wait for the settings, rather than flash the wrong theme.
/// Without a portal the answer is an error, which comes at once.
const PATIENCE: Duration = Duration::from_millis(200);

const APPEARANCE: &str = "org.freedesktop.appearance";
const GNOME: &str = "org.gnome.desktop.interface";
const GNOME_MOUSE: &str = "org.gnome.desktop.peripherals.mouse";
const KDE: &str = "org.kde.kdeglobals.KDE";
const NAMESPACES: [&str; 4] = [APPEARANCE, GNOME, GNOME_MOUSE, KDE];

pub(crate) struct SettingsWatcher {
    /// The settings at first, and after each change.
    news: Receiver<SystemSettings>,
    asked: Instant,
}

impl SettingsWatcher {
    /// Starts listening on another thread, which calls `wake` when there is news.
    pub(crate) fn start(wake: impl Fn() + Send + 'static) -> Self {
        let (sender, news) = channel();
        let report = move |settings| sender.send(settings).inspect(|()| wake()).is_ok();
        let watching = std::thread::Builder::new().name("system settings".into()).spawn(move || {
            if let Err(error) = futures_lite::future::block_on(listen(report)) {
                log::debug!("the system's settings are unknown: {error}");
            }
        });
        if let Err(error) = watching {
            log::warn!("cannot follow the system's settings: {error}");
        }
        Self { news, asked: Instant::now() }
    }

    /// winit knows no light or dark setting here, so the one that it gives is not used.
    pub(crate) fn first(&self, _dark: bool) -> SystemSettings {
        let first = self.news.recv_timeout(PATIENCE.saturating_sub(self.asked.elapsed())).ok();
        self.change().or(first).unwrap_or_default()
    }

    pub(crate) fn change(&self) -> Option<SystemSettings> {
        self.news.try_iter().last()
    }

    /// The portal tells of each change by itself.
    pub(crate) fn ask_again(&self, _dark: bool) -> Option<SystemSettings> {
        None
    }
}

/// `report` says whether anyone still listens.
async fn listen(report: impl Fn(SystemSettings) -> bool) -> zbus::Result<()> {
    let portal = super::portal::connect("org.freedesktop.portal.Settings").await?;
    // Listening first leaves no gap for a change to fall into, and hears a portal that starts later.
    let mut changes = portal.receive_signal("SettingChanged").await?;
    let mut values = Values(portal.call("ReadAll", &(&NAMESPACES[..],)).await.unwrap_or_default());
    let mut is_heard = report(values.settings());
    while is_heard && let Some(change) = changes.next().await {
        if let Ok((namespace, key, value)) = change.body().deserialize::<(&str, String, OwnedValue)>()
            && NAMESPACES.contains(&namespace)
        {
            let old = values.settings();
            values.0.entry(namespace.into()).or_default().insert(key, value);
            is_heard = values.settings() == old || report(values.settings());
        }
    }
    Ok(())
}

/// By namespace and key.
struct Values(HashMap<String, HashMap<String, OwnedValue>>);

impl Values {
    fn get<T: TryFrom<OwnedValue>>(&self, namespace: &str, key: &str) -> Option<T> {
        self.0.get(namespace)?.get(key)?.try_clone().ok()?.try_into().ok()
    }

    /// KDE's values are the texts in its settings file.
    fn kde<T: std::str::FromStr>(&self, key: &str) -> Option<T> {
        self.get::<String>(KDE, key)?.parse().ok()
    }

    /// KDE's come before GNOME's, since only KDE has them, but GTK's portal gives GNOME's on any desktop.
    fn settings(&self) -> SystemSettings {
        let mut settings = SystemSettings::default();
        settings.dark = self.get(APPEARANCE, "color-scheme") == Some(1u32);
        let animates = self.kde("AnimationDurationFactor").map(|factor: f64| factor > 0.0);
        settings.reduced_motion = self.get(APPEARANCE, "reduced-motion") == Some(1u32)
            || animates.or(self.get(GNOME, "enable-animations")) == Some(false);
        settings.accent = self.get(APPEARANCE, "accent-color").and_then(accent);
        let millis = self.kde("DoubleClickInterval").or(self.get::<i32>(GNOME_MOUSE, "double-click"));
        if let Some(millis @ 1..) = millis {
            settings.double_click_time = Duration::from_millis(millis.unsigned_abs().into());
        }
        settings.wheel_lines = self.kde("WheelScrollLines").unwrap_or(settings.wheel_lines);
        settings
    }
}

/// A channel outside 0 to 1 means that there is none.
fn accent(color: Structure) -> Option<Color> {
    let &[Value::F64(red), Value::F64(green), Value::F64(blue)] = color.fields() else { return None };
    let byte = |channel: f64| (0.0..=1.0).contains(&channel).then(|| (channel * 255.0).round() as u8);
    Some(Color::rgb(byte(red)?, byte(green)?, byte(blue)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read<const N: usize>(entries: [(&str, &str, Value); N]) -> SystemSettings {
        let mut values = Values(HashMap::new());
        for (namespace, key, value) in entries {
            values.0.entry(namespace.into()).or_default().insert(key.into(), value.try_into().unwrap());
        }
        values.settings()
    }

    #[test]
    fn gnomes_settings_are_read() {
        let settings = read([
            (APPEARANCE, "color-scheme", 1u32.into()),
            (APPEARANCE, "accent-color", (1.0, 0.5, 0.0).into()),
            (GNOME, "enable-animations", false.into()),
            (GNOME_MOUSE, "double-click", 700.into()),
        ]);
        assert!(settings.dark && settings.reduced_motion);
        assert_eq!(settings.accent, Some(Color::rgb(255, 128, 0)));
        assert_eq!(settings.double_click_time, Duration::from_millis(700));
        assert!(read([(APPEARANCE, "reduced-motion", 1u32.into())]).reduced_motion);
    }

    #[test]
    fn kdes_settings_come_before_those_of_gtks_portal() {
        let settings = read([
            (KDE, "AnimationDurationFactor", "0".into()),
            (KDE, "DoubleClickInterval", "250".into()),
            (KDE, "WheelScrollLines", "5".into()),
            (GNOME, "enable-animations", true.into()),
            (GNOME_MOUSE, "double-click", 700.into()),
        ]);
        assert!(settings.reduced_motion);
        assert_eq!((settings.double_click_time, settings.wheel_lines), (Duration::from_millis(250), 5));
    }

    #[test]
    fn values_that_make_no_sense_leave_the_defaults() {
        let settings = read([
            (APPEARANCE, "color-scheme", "dark".into()),
            (APPEARANCE, "accent-color", (-1.0, f64::NAN, 0.0).into()),
            (KDE, "DoubleClickInterval", "soon".into()),
            (KDE, "WheelScrollLines", "-3".into()),
            (GNOME, "enable-animations", 0.into()),
            (GNOME_MOUSE, "double-click", (-5).into()),
        ]);
        assert_eq!(settings, SystemSettings::default());
        assert_eq!(read([(APPEARANCE, "accent-color", (0.5, 0.5).into())]).accent, None);
    }
}
