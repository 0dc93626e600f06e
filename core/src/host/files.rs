//! A request for the system's file dialog, and the way back for its answer.

use std::fmt::Display;
use std::path::PathBuf;

/// What a file dialog asks for.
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

/// Takes the answer to a [`FileRequest`], on any thread. It is dropped unanswered if the host goes first.
pub trait FileReply: Send {
    /// Whether anyone still waits for the answer. If not, the host shows no dialog.
    fn is_wanted(&self) -> bool;

    /// Takes the chosen paths, which are none if the user cancelled, or the reason that no dialog could be shown.
    fn send(self: Box<Self>, answer: Result<Vec<PathBuf>, String>);
}

/// A file dialog for the host to show. See [`Ui::request_files`](crate::Ui::request_files).
pub struct FileRequest {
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
    /// Where the answer goes.
    pub reply: Box<dyn FileReply>,
}

impl FileRequest {
    /// Replies with what the user chose. No paths means that they cancelled.
    pub fn answer(self, paths: Vec<PathBuf>) {
        self.reply.send(Ok(paths));
    }

    /// Replies that the dialog could not be shown.
    pub fn fail(self, cause: impl Display) {
        self.reply.send(Err(cause.to_string()));
    }
}
