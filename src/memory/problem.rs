use std::path::PathBuf;
use std::time::Duration;

use tilepane_core::Ui;
use tilepane_widgets::{Localized, Word, toast};

/// What went wrong with a [`Memory`](super::Memory). Nothing that was on the disk is lost in any of these.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MemoryError {
    /// The file is damaged, cannot be read, or is from a newer program. It now has another name.
    #[error("{} could not be read, and is kept as {}: {cause}", path.display(), kept_as.display())]
    SetAside {
        /// Where it was.
        path: PathBuf,
        /// Where it is.
        kept_as: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The same, but it cannot be renamed. Nothing is saved while it is in the way.
    #[error("{} could not be read: {cause}", path.display())]
    Unreadable {
        /// Where it is.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The file still holds what was last saved.
    #[error("{} could not be written: {cause}", path.display())]
    Unsaved {
        /// Where it is.
        path: PathBuf,
        /// Why.
        cause: String,
    },
}

impl MemoryError {
    /// Tells the user, in their language, with a toast that stays until they close it.
    pub fn show(&self, ui: &mut Ui) {
        let (word, file, cause) = match self {
            Self::SetAside { kept_as, cause, .. } => (Word::SavedStateSetAside, kept_as, cause),
            Self::Unreadable { path, cause } => (Word::SavedStateUnreadable, path, cause),
            Self::Unsaved { path, cause } => (Word::StateNotSaved, path, cause),
        };
        let text = ui.say(word.with("file", &*file.to_string_lossy()).with("cause", cause.as_str()));
        toast(text).danger().duration(Duration::MAX).show(ui);
    }
}
