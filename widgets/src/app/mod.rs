//! Windows, file dialogs and background work.

pub(crate) mod file_dialog;
pub(crate) mod root;
pub(crate) mod task;
pub(crate) mod title_bar;
pub(crate) mod window;
