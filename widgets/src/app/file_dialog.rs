//! Asking for files. A view leaves a request, and the host shows the system's dialog for it.

use std::fmt::Display;
use std::path::PathBuf;

use tilepane_core::Ui;
use tilepane_core::host::{FileDialogKind, FileReply, FileRequest};

use super::task::{Outbox, Task};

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
        let Self { title, filters, folder, file_name, .. } = self;
        let reply = Box::new(TaskReply { outbox, result_of });
        ui.request_files(FileRequest { kind, title, filters, folder, file_name, reply });
        task
    }
}

impl From<&FileRequest> for FileDialog {
    fn from(FileRequest { kind, title, filters, folder, file_name, .. }: &FileRequest) -> Self {
        Self {
            kind: *kind,
            title: title.clone(),
            filters: filters.clone(),
            folder: folder.clone(),
            file_name: file_name.clone(),
        }
    }
}

/// Ends a task with a dialog's answer.
struct TaskReply<T> {
    outbox: Outbox<T>,
    result_of: fn(Vec<PathBuf>) -> Option<T>,
}

impl<T: Send> FileReply for TaskReply<T> {
    fn is_wanted(&self) -> bool {
        !self.outbox.job.is_cancelled()
    }

    fn send(self: Box<Self>, answer: Result<Vec<PathBuf>, String>) {
        match answer.map(self.result_of) {
            Ok(Some(result)) => self.outbox.send(Ok(result)),
            Ok(None) => {}
            Err(cause) => self.outbox.job.fail(format!("Cannot show the file dialog: {cause}")),
        }
    }
}
