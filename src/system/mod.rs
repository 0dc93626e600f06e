//! The desktop's services that need no window of tilepane's own.

mod clipboard;
pub(crate) mod file_dialog;

pub(crate) use clipboard::SystemClipboard;
