//! How a running view reaches its host.

use super::ui::Ui;
use crate::ExternalTexture;
use crate::host::{FileRequest, HostInput, HostOutput};
use crate::input::Clipboard;
use crate::tree::{Content, Dirty, Tree};

impl Ui<'_> {
    /// The clipboard. For a paste, by key or by command, its text is at hand, or its picture if it has no text. At
    /// other times, a program that owns it and is slow is waited for only half a second.
    pub fn clipboard(&mut self) -> &mut dyn Clipboard {
        &mut self.input.clipboard
    }

    /// Asks the host to show the system's file dialog for this window. `file_dialog` is made of this, and gives the
    /// answer as a task. Call it under an event.
    ///
    /// ```
    /// # use std::{path::PathBuf, sync::mpsc::Sender};
    /// # use tilepane_core::{Ui, host::*, tree::Waker};
    /// struct Reply(Sender<Vec<PathBuf>>, Waker);
    ///
    /// impl FileReply for Reply {
    ///     fn is_wanted(&self) -> bool {
    ///         true
    ///     }
    ///
    ///     fn send(self: Box<Self>, answer: Result<Vec<PathBuf>, String>) {
    ///         _ = self.0.send(answer.unwrap_or_default());
    ///         self.1.wake();
    ///     }
    /// }
    ///
    /// fn choose(chosen: Sender<Vec<PathBuf>>, ui: &mut Ui) {
    ///     let (kind, reply) = (FileDialogKind::OpenFiles, Box::new(Reply(chosen, ui.waker())));
    ///     let title = "Attach".into();
    ///     ui.request_files(FileRequest { kind, title, filters: vec![], folder: None, file_name: None, reply });
    /// }
    /// ```
    pub fn request_files(&mut self, request: FileRequest) {
        self.output.file_dialogs.push((self.tree.window.id, request));
    }
}

/// The host's side of a running view, for the host's own code that is called from one: viewports, exports and nested
/// UIs. The `tilepane` crate does not re-export it, so no widget can use it.
pub struct HostAccess<'a> {
    /// The tree of the window whose code is running.
    pub tree: &'a mut Tree,
    /// What the host lent to this run.
    pub input: &'a mut HostInput,
    /// What the view has asked of the host.
    pub output: &'a mut HostOutput,
}

impl<'a> HostAccess<'a> {
    /// Looks behind `ui`.
    pub fn of(ui: &'a mut Ui) -> Self {
        Self { tree: ui.tree, input: ui.input, output: ui.output }
    }

    /// Gives the enclosing box a layer to itself, with a texture over its content box.
    pub fn set_texture(self, texture: Option<ExternalTexture>) {
        let id = self.tree.claim_content();
        match &mut self.tree.nodes[id].content {
            Content::Texture(old) if *old == texture => {}
            Content::Texture(old) => {
                *old = texture;
                self.tree.mark(id, Dirty::PAINT);
            }
            _ => self.tree.replace_content(id, Content::Texture(texture)),
        }
    }
}
