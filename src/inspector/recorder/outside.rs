//! Overhears what the program gets from the rest of the desktop, which a test has to stand in for.

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use tilepane_core::Image;
use tilepane_core::host::{FileReply, FileRequest, SharedClipboard};
use tilepane_core::input::Clipboard;

pub(super) enum Overheard {
    Copied(String),
    Pasted(String),
    PastedPrimary(String),
    PastedPicture,
    Answer(Result<Vec<PathBuf>, String>),
}

/// Passes everything on to `T`. The recording may have ended, and then nobody listens.
pub(super) struct Tapped<T>(pub(super) T, pub(super) Sender<Overheard>);

impl Clipboard for Tapped<SharedClipboard> {
    fn text(&mut self) -> Option<String> {
        self.0.text().inspect(|text| _ = self.1.send(Overheard::Pasted(text.clone())))
    }

    fn set_text(&mut self, text: &str) {
        _ = self.1.send(Overheard::Copied(text.into()));
        self.0.set_text(text);
    }

    fn image(&mut self) -> Option<Image> {
        self.0.image().inspect(|_| _ = self.1.send(Overheard::PastedPicture))
    }

    fn set_image(&mut self, image: &Image) {
        self.0.set_image(image);
    }

    fn primary_text(&mut self) -> Option<String> {
        self.0.primary_text().inspect(|text| _ = self.1.send(Overheard::PastedPrimary(text.clone())))
    }

    fn set_primary_text(&mut self, text: &str) {
        self.0.set_primary_text(text);
    }
}

impl FileReply for Tapped<Box<dyn FileReply>> {
    fn is_wanted(&self) -> bool {
        self.0.is_wanted()
    }

    fn send(self: Box<Self>, answer: Result<Vec<PathBuf>, String>) {
        _ = self.1.send(Overheard::Answer(answer.clone()));
        self.0.send(answer);
    }
}

pub(super) fn tap_dialog(request: FileRequest, listener: &Sender<Overheard>) -> FileRequest {
    FileRequest { reply: Box::new(Tapped(request.reply, listener.clone())), ..request }
}
