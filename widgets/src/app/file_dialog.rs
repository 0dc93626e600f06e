//! Asking for files. A view leaves a request, and the host shows the system's dialog for it.

use std::cell::RefCell;
use std::fmt::Display;
use std::path::PathBuf;

use tilepane_core::Ui;
use tilepane_core::tree::Tree;

use crate::{Job, Task};

/// What a [`FileDialog`] asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FileDialogKind {
    /// One file that exists.
    #[default]
    OpenFile,
    /// One or more files that exist.
    OpenFiles,
    /// A folder.
    OpenFolder,
    /// A place to write a file.
    SaveFile,
}

/// The system's dialog for choosing files. Made by [`file_dialog`]. A test reads its fields.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[must_use = "a dialog does not open until `.open_file(ui)` or the like"]
pub struct FileDialog {
    /// What it asks for.
    pub kind: FileDialogKind,
    /// Its title.
    pub title: String,
    /// The kinds of file that it offers, each with its name and its extensions.
    pub filters: Vec<(String, Vec<String>)>,
    /// The folder that it starts in.
    pub folder: Option<PathBuf>,
    /// The name that it suggests.
    pub file_name: Option<String>,
}

/// The system's dialog for choosing files. Frames go on while it is open.
///
/// Open it under an event, and keep the [`Task`] in your state. If the user cancels, the task stops running
/// with no result. It also does if the dialog cannot be shown, and then has a [`failure`](Task::failure).
///
/// ```
/// # use std::path::PathBuf;
/// # use tilepane_core::{Interactive, Ui};
/// # use tilepane_widgets::{Task, button, file_dialog};
/// fn view(choosing: &mut Task<PathBuf>, folder: &mut PathBuf, ui: &mut Ui) {
///     if button("Open folder…").disabled(choosing.is_running()).show(ui).clicked() {
///         *choosing = file_dialog("Open folder").start_in(&*folder).open_folder(ui);
///     }
///     if let Some(chosen) = choosing.finished(ui) {
///         *folder = chosen;
///     }
/// }
/// ```
pub fn file_dialog(title: impl Display) -> FileDialog {
    FileDialog { title: plain(title), ..FileDialog::default() }
}

/// The system's dialogs take C strings.
fn plain(text: impl Display) -> String {
    text.to_string().replace('\0', "")
}

impl FileDialog {
    /// Offers a kind of file, as in `.filter("Images", ["png", "jpg"])`. The first is chosen at the start.
    pub fn filter(mut self, name: impl Display, extensions: impl IntoIterator<Item = impl Display>) -> Self {
        let bare = |extension| plain(extension).trim_start_matches("*.").trim_start_matches('.').to_owned();
        self.filters.push((plain(name), extensions.into_iter().map(bare).collect()));
        self
    }

    /// Sets the folder that it starts in.
    pub fn start_in(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Suggests a name to save under.
    pub fn file_name(self, name: impl Display) -> Self {
        Self { file_name: Some(plain(name)), ..self }
    }

    /// Asks for one file.
    #[must_use = "dropping the task discards the answer"]
    pub fn open_file(self, ui: &mut Ui) -> Task<PathBuf> {
        self.ask(ui, FileDialogKind::OpenFile, |paths| paths.into_iter().next())
    }

    /// Asks for one or more files.
    #[must_use = "dropping the task discards the answer"]
    pub fn open_files(self, ui: &mut Ui) -> Task<Vec<PathBuf>> {
        self.ask(ui, FileDialogKind::OpenFiles, |paths| (!paths.is_empty()).then_some(paths))
    }

    /// Asks for a folder.
    #[must_use = "dropping the task discards the answer"]
    pub fn open_folder(self, ui: &mut Ui) -> Task<PathBuf> {
        self.ask(ui, FileDialogKind::OpenFolder, |paths| paths.into_iter().next())
    }

    /// Asks where to save. It writes nothing itself.
    #[must_use = "dropping the task discards the answer"]
    pub fn save_file(self, ui: &mut Ui) -> Task<PathBuf> {
        self.ask(ui, FileDialogKind::SaveFile, |paths| paths.into_iter().next())
    }

    fn ask<T: Send + 'static>(
        self,
        ui: &mut Ui,
        kind: FileDialogKind,
        result_of: fn(Vec<PathBuf>) -> Option<T>,
    ) -> Task<T> {
        let (task, outbox) = Task::open(ui);
        let job = outbox.job.clone();
        let reply = Box::new(move |paths| {
            if let Some(result) = result_of(paths) {
                outbox.send(Ok(result));
            }
        });
        FileRequest { dialog: Self { kind, ..self }, job, reply }.submit(ui);
        task
    }
}

/// A dialog that a view has asked for. Dropping it cancels.
pub struct FileRequest {
    /// What to show.
    pub dialog: FileDialog,
    job: Job,
    reply: Box<dyn FnOnce(Vec<PathBuf>) + Send>,
}

#[derive(Default)]
struct Requests(RefCell<Vec<FileRequest>>);

impl FileRequest {
    /// Those made in a window since the last call.
    pub fn take_all(tree: &mut Tree) -> Vec<Self> {
        tree.shared::<Requests>().0.take()
    }

    /// Leaves it for the host of this window to show.
    pub fn submit(self, ui: &mut Ui) {
        ui.shared::<Requests>().0.borrow_mut().push(self);
    }

    /// Whether the view still holds its task.
    pub fn is_wanted(&self) -> bool {
        !self.job.is_cancelled()
    }

    /// Wakes the view with what the user chose. Nothing means that they cancelled.
    pub fn answer(self, paths: Vec<PathBuf>) {
        (self.reply)(paths);
    }

    /// Wakes the view with the news that the dialog could not be shown.
    pub fn fail(self, cause: impl Display) {
        self.job.fail(format!("Cannot show the file dialog: {cause}"));
    }
}
