//! The desktop's services that need no window of tilepane's own.

mod clipboard;
#[cfg(all(feature = "file-dialogs", unix, not(target_vendor = "apple")))]
mod dialog_service;
mod file_dialog;
mod paste;
#[cfg(all(unix, not(target_vendor = "apple")))]
pub(crate) mod portal;
#[cfg_attr(any(windows, target_os = "macos"), path = "settings/native.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "settings/portal.rs")]
mod settings;

pub(crate) use clipboard::{Display, SystemClipboard};
pub(crate) use file_dialog::{FileDialogs, Parent};
pub(crate) use paste::PasteQueue;
pub(crate) use settings::SettingsWatcher;
