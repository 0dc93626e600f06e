//! Tells a file dialog that failed from one that was cancelled. rfd asks the XDG desktop portal and then zenity, and
//! answers both cases with nothing. It also waits for ever for a portal that has ended.

use std::path::PathBuf;
use std::time::Duration;

use futures_lite::{FutureExt, StreamExt};
use zbus::proxy::OwnerChangedStream;

use super::portal;

const INTERFACE: &str = "org.freedesktop.portal.FileChooser";
/// An answer that the portal gave as it ended comes by another connection, and may be this much later.
const LAST_WORD: Duration = Duration::from_millis(200);

/// Run it on a thread of its own.
pub(super) async fn watch(choice: impl Future<Output = Vec<PathBuf>>) -> Result<Vec<PathBuf>, String> {
    let error = match file_chooser().await {
        Ok(owners) => return async { Ok(choice.await) }.or(ended(owners)).await,
        Err(error) => error,
    };
    log::info!("no desktop portal offers a file dialog: {error}");
    match choice.await {
        paths if !paths.is_empty() || has_zenity() => Ok(paths),
        _ => Err("no desktop portal offers one, and zenity is not installed".into()),
    }
}

fn has_zenity() -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|folder| folder.join("zenity").is_file())
}

/// The changes of the portal's process, if there is one that shows file dialogs.
async fn file_chooser() -> zbus::Result<OwnerChangedStream<'static>> {
    let portal = portal::connect("org.freedesktop.DBus.Introspectable").await?;
    let owners = portal.receive_owner_changed().await?;
    // A portal has only the interfaces that the desktop implements.
    let interfaces: String = portal.call("Introspect", &()).await?;
    interfaces.contains(INTERFACE).then_some(owners).ok_or(zbus::Error::InterfaceNotFound)
}

async fn ended(mut owners: OwnerChangedStream<'static>) -> Result<Vec<PathBuf>, String> {
    // Asking may have started the portal.
    while let Some(Some(_)) = owners.next().await {}
    std::thread::sleep(LAST_WORD);
    futures_lite::future::yield_now().await;
    Err("the desktop portal has ended".into())
}
