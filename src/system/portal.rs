//! The XDG desktop portal, which has the settings and the file dialogs of X11 and Wayland desktops.

use std::time::Duration;

use zbus::proxy::{Builder, CacheProperties};

/// How long a portal may take to start and answer. libdbus waits as long.
const PATIENCE: Duration = Duration::from_secs(25);

/// One of its interfaces, on a new connection.
pub(crate) async fn connect(interface: &'static str) -> zbus::Result<zbus::Proxy<'static>> {
    let bus = zbus::connection::Builder::session()?.method_timeout(PATIENCE).build().await?;
    Builder::new(&bus)
        .destination("org.freedesktop.portal.Desktop")?
        .path("/org/freedesktop/portal/desktop")?
        .interface(interface)?
        .cache_properties(CacheProperties::No)
        .build()
        .await
}
