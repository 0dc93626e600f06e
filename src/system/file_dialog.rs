//! Shows the system's file dialogs, through rfd.

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use tilepane_core::warn;
use tilepane_widgets::host::FileRequest;

/// A window that a dialog can belong to.
pub(crate) trait Parent: HasWindowHandle + HasDisplayHandle {}

impl<W: HasWindowHandle + HasDisplayHandle> Parent for W {}

#[cfg(not(feature = "file-dialogs"))]
pub(crate) fn show(request: FileRequest, _: Option<&dyn Parent>) {
    warn(format_args!("{:?} is cancelled: tilepane was built without `file-dialogs`", request.dialog.title));
}

/// macOS needs the dialog to start on the main thread. Another waits for the answer.
#[cfg(feature = "file-dialogs")]
pub(crate) fn show(request: FileRequest, parent: Option<&dyn Parent>) {
    use tilepane_widgets::FileDialogKind;

    let wanted = &request.dialog;
    let mut dialog = rfd::AsyncFileDialog::new().set_title(&wanted.title);
    for (name, extensions) in &wanted.filters {
        dialog = dialog.add_filter(name, extensions);
    }
    if let Some(folder) = &wanted.folder {
        dialog = dialog.set_directory(folder);
    }
    if let Some(name) = &wanted.file_name {
        dialog = dialog.set_file_name(name);
    }
    if let Some(parent) = parent {
        dialog = dialog.set_parent(parent);
    }
    match wanted.kind {
        FileDialogKind::OpenFile => answer_with(request, dialog.pick_file(), |file| vec![file]),
        FileDialogKind::OpenFiles => answer_with(request, dialog.pick_files(), |files| files),
        FileDialogKind::OpenFolder => answer_with(request, dialog.pick_folder(), |folder| vec![folder]),
        FileDialogKind::SaveFile => answer_with(request, dialog.save_file(), |file| vec![file]),
    }
}

#[cfg(feature = "file-dialogs")]
fn answer_with<T: 'static>(
    request: FileRequest,
    choice: impl Future<Output = Option<T>> + Send + 'static,
    as_list: fn(T) -> Vec<rfd::FileHandle>,
) {
    let waiting = std::thread::Builder::new().name("file dialog".into()).spawn(move || {
        let files = futures_lite::future::block_on(choice).map(as_list).unwrap_or_default();
        request.answer(files.iter().map(|file| file.path().to_owned()).collect());
    });
    if let Err(error) = waiting {
        warn(format_args!("cannot open a file dialog: {error}"));
    }
}
