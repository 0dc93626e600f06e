//! A running view asks for a picture, its driver records that once its images have loaded, and a thread rasters it.

use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, OnceLock};

use tilepane_core::tree::{KeptNear, Loading, NodeId, Tree};
use tilepane_core::{HostAccess, Ui};
use tilepane_widgets::Task;

use super::error::ExportError;
use super::exported::Exported;
use super::framing::Framing;
use super::shot::Shot;
use crate::driver::Driver;

pub(crate) struct ExportRequest {
    root: NodeId,
    framing: Framing,
    reply: Sender<Result<Shot, ExportError>>,
    /// The thread holds this from the shot until the result has been sent, so that a harness waits for it.
    loading: Arc<OnceLock<Loading>>,
    _images: KeptNear,
}

impl ExportRequest {
    /// The request for the host, and the task that its result ends. Dropping the request ends that with an error.
    pub(crate) fn new(
        ui: &mut Ui,
        root: NodeId,
        framing: Framing,
    ) -> (Self, Task<Result<Exported, ExportError>>) {
        let (reply, shot) = channel();
        let (loading, images) = (Arc::new(OnceLock::new()), HostAccess::of(ui).tree.keep_near(root));
        let request = Self { root, framing, reply, loading: loading.clone(), _images: images };
        let on_a_thread = |run: Box<dyn FnOnce() + Send>| {
            std::thread::spawn(move || {
                run();
                drop(loading);
            });
        };
        (
            request,
            Task::spawn_on(ui, on_a_thread, move |_| {
                shot.recv().map_err(|_| ExportError::NotShown)??.develop()
            }),
        )
    }

    /// Whether the pictures in the widget have loaded.
    pub(crate) fn is_ready(&self, tree: &Tree) -> bool {
        !tree.awaits_content(self.root)
    }

    pub(crate) fn serve(self, driver: &mut Driver) {
        self.loading.get_or_init(|| driver.tree.loading());
        drop(self.loading);
        // Nobody listens if the task was cancelled.
        _ = self.reply.send(Shot::take(driver, self.root, self.framing));
    }
}
