//! The event loop's side of the system's menu bar and tray.

#[cfg(all(feature = "tray", unix, not(target_vendor = "apple")))]
#[path = "status_notifier.rs"]
mod imp;
#[cfg(any(
    all(feature = "tray", windows),
    all(any(feature = "tray", feature = "native-menu"), target_os = "macos")
))]
#[path = "muda_menus.rs"]
mod imp;
#[cfg(not(any(feature = "tray", all(feature = "native-menu", target_os = "macos"))))]
#[path = "absent.rs"]
mod imp;
#[cfg(any(
    test,
    all(feature = "tray", windows),
    all(any(feature = "tray", feature = "native-menu"), target_os = "macos")
))]
mod mirror;

pub(super) use imp::{SystemMenuEvent, SystemMenus};
