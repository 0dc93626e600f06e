//! The desktop's services that need no window of tilepane's own.

mod clipboard;
#[cfg(all(feature = "file-dialogs", unix, not(target_vendor = "apple")))]
mod dialog_service;
mod file_dialog;
mod paste;
#[cfg(all(unix, not(target_vendor = "apple")))]
pub(crate) mod portal;

pub(crate) use clipboard::SystemClipboard;
pub(crate) use file_dialog::{FileDialogs, Parent};
pub(crate) use paste::PasteQueue;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod selection_owner;
