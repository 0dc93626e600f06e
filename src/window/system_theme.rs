//! The light or dark setting on desktops where winit has none to report: X11 and Wayland.

use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

/// How long after the start the first frame may wait for the setting, rather than flash the wrong theme.
/// Without a portal the answer is an error, which comes at once.
const PATIENCE: Duration = Duration::from_millis(200);

pub(super) struct SystemTheme {
    /// Whether it is dark, at first and after each change. `None` where that cannot be known.
    news: Receiver<Option<bool>>,
    asked: Instant,
}

impl SystemTheme {
    /// Starts listening on another thread, which calls `wake` when there is news.
    pub(super) fn watch(wake: impl Fn() + Send + 'static) -> Self {
        let (sender, news) = channel();
        portal::watch(move |is_dark| {
            let is_heard = sender.send(is_dark).is_ok();
            wake();
            is_heard
        });
        Self { news, asked: Instant::now() }
    }

    pub(super) fn first(&self) -> Option<bool> {
        let first = self.news.recv_timeout(PATIENCE.saturating_sub(self.asked.elapsed())).ok().flatten();
        self.change().or(first)
    }

    pub(super) fn change(&self) -> Option<bool> {
        self.news.try_iter().flatten().last()
    }
}

#[cfg(not(all(unix, not(target_vendor = "apple"))))]
mod portal {
    pub(super) fn watch(_: impl Fn(Option<bool>) -> bool) {}
}

#[cfg(all(unix, not(target_vendor = "apple")))]
mod portal {
    use futures_lite::StreamExt;
    use zbus::zvariant::{OwnedValue, Value};

    const NAMESPACE: &str = "org.freedesktop.appearance";
    const KEY: &str = "color-scheme";
    const PREFER_DARK: u32 = 1;

    /// `report` says whether anyone still listens.
    pub(super) fn watch(report: impl Fn(Option<bool>) -> bool + Send + 'static) {
        let watching = std::thread::Builder::new().name("system theme".into()).spawn(move || {
            if let Err(error) = futures_lite::future::block_on(listen(&report)) {
                log::debug!("the system's light or dark setting is unknown: {error}");
            }
        });
        if let Err(error) = watching {
            log::warn!("cannot follow the system's light or dark setting: {error}");
        }
    }

    async fn listen(report: &impl Fn(Option<bool>) -> bool) -> zbus::Result<()> {
        let settings = crate::system::portal::connect("org.freedesktop.portal.Settings").await?;
        // Listening first leaves no gap for a change to fall into, and hears a portal that starts later.
        let mut changes =
            settings.receive_signal_with_args("SettingChanged", &[(0, NAMESPACE), (1, KEY)]).await?;
        // Older portals lack `ReadOne`.
        let first: zbus::Result<OwnedValue> = settings.call("Read", &(NAMESPACE, KEY)).await;
        let mut is_heard = report(first.ok().map(|value| is_dark(&value)));
        while is_heard && let Some(change) = changes.next().await {
            if let Ok((_, _, value)) = change.body().deserialize::<(&str, &str, Value)>() {
                is_heard = report(Some(is_dark(&value)));
            }
        }
        Ok(())
    }

    fn is_dark(value: &Value) -> bool {
        match value {
            // `Read` wraps its answer twice.
            Value::Value(inner) => is_dark(inner),
            _ => *value == Value::U32(PREFER_DARK),
        }
    }
}
