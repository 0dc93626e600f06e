//! Shows the system's file dialogs, through rfd.

use std::path::PathBuf;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use tilepane_core::host::FileRequest;
use tilepane_core::warn;

/// A window that a dialog can belong to.
pub(crate) trait Parent: HasWindowHandle + HasDisplayHandle {}

impl<W: HasWindowHandle + HasDisplayHandle> Parent for W {}

/// What the user chose, which is nothing if they cancelled, or why they could not be asked.
type Choice = Pin<Box<dyn Future<Output = Result<Vec<PathBuf>, String>> + Send>>;

/// Keeps the parents of open dialogs alive, since rfd uses their raw handles on other threads.
pub(crate) struct FileDialogs {
    /// Each with a token that lives until its dialog's answer.
    parents: Vec<(Rc<dyn Parent>, Weak<()>)>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl FileDialogs {
    /// `wake` is called when it is time to [`release_parents`](Self::release_parents).
    pub(crate) fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { parents: Vec::new(), wake: Arc::new(wake) }
    }

    pub(crate) fn show(&mut self, request: FileRequest, parent: Option<Rc<dyn Parent>>) {
        let (choice, token, wake) = (ask(&request, parent.as_deref()), Arc::new(()), self.wake.clone());
        self.parents.extend(parent.map(|parent| (parent, Arc::downgrade(&token))));
        let waiting = std::thread::Builder::new().name("file dialog".into()).spawn(move || {
            match futures_lite::future::block_on(choice) {
                Ok(paths) => request.answer(paths),
                Err(cause) => {
                    warn(format_args!("cannot show the file dialog {:?}: {cause}", request.title));
                    request.fail(cause);
                }
            }
            drop(token);
            wake();
        });
        if let Err(error) = waiting {
            warn(format_args!("cannot show a file dialog: {error}"));
        }
    }

    /// Lets go of the windows whose dialogs have been answered.
    pub(crate) fn release_parents(&mut self) {
        self.parents.retain(|(_, token)| token.strong_count() > 0);
    }
}

impl Drop for FileDialogs {
    /// A dialog that is still open cannot be closed or waited for, so its parent has to stay.
    fn drop(&mut self) {
        self.release_parents();
        self.parents.drain(..).for_each(std::mem::forget);
    }
}

#[cfg(not(feature = "file-dialogs"))]
fn ask(_: &FileRequest, _: Option<&dyn Parent>) -> Choice {
    Box::pin(async { Err("the program was built without tilepane's feature `file-dialogs`".into()) })
}

#[cfg(feature = "file-dialogs")]
fn ask(wanted: &FileRequest, parent: Option<&dyn Parent>) -> Choice {
    use futures_lite::FutureExt;
    use tilepane_core::host::FileDialogKind;

    fn paths(files: impl IntoIterator<Item = rfd::FileHandle>) -> Vec<PathBuf> {
        files.into_iter().map(|file| file.path().to_owned()).collect()
    }

    let mut dialog = rfd::AsyncFileDialog::new().set_title(&wanted.title);
    for (name, extensions) in &wanted.filters {
        dialog = dialog.add_filter(name, extensions);
    }
    if let Some(name) = &wanted.file_name {
        dialog = dialog.set_file_name(name);
    }
    if let Some(parent) = parent {
        dialog = dialog.set_parent(parent);
    }
    let (kind, folder) = (wanted.kind, wanted.folder.clone());
    let open = move || {
        // zenity does not start in a folder that has gone. Looking can be slow, as on a network.
        if let Some(folder) = folder.filter(|folder| cfg!(target_os = "macos") || folder.is_dir()) {
            dialog = dialog.set_directory(folder);
        }
        let one = match kind {
            FileDialogKind::OpenFile => dialog.pick_file().boxed(),
            FileDialogKind::OpenFolder => dialog.pick_folder().boxed(),
            FileDialogKind::SaveFile => dialog.save_file().boxed(),
            FileDialogKind::OpenFiles => {
                let several = dialog.pick_files();
                return async { paths(several.await.unwrap_or_default()) }.boxed();
            }
        };
        async { paths(one.await) }.boxed()
    };
    // macOS needs the dialog to start on the main thread.
    let choice = if cfg!(target_os = "macos") { open() } else { async { open().await }.boxed() };
    #[cfg(all(unix, not(target_vendor = "apple")))]
    let choice = super::dialog_service::watch(choice);
    // Windows and macOS show the dialog in this process.
    #[cfg(not(all(unix, not(target_vendor = "apple"))))]
    let choice = async { Ok(choice.await) };
    choice.boxed()
}
