//! A running view asks for a picture, its driver records that once its images have loaded, and a thread rasters it.

use std::cell::RefCell;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, OnceLock};

use tilepane_core::Ui;
use tilepane_core::tree::{KeptNear, Loading, NodeId};
use tilepane_widgets::Task;

use super::error::ExportError;
use super::exported::Exported;
use super::framing::Framing;
use super::shot::Shot;
use crate::driver::Driver;

struct Request {
    root: NodeId,
    framing: Framing,
    reply: Sender<Result<Shot, ExportError>>,
    /// The thread holds this from the shot until the result has been sent, so that a harness waits for it.
    loading: Arc<OnceLock<Loading>>,
    _images: KeptNear,
}

#[derive(Default)]
struct Requests(RefCell<Vec<Request>>);

pub(crate) fn request(ui: &mut Ui, root: NodeId, framing: Framing) -> Task<Result<Exported, ExportError>> {
    let (reply, shot) = channel();
    let loading = Arc::new(OnceLock::new());
    let request = Request { root, framing, reply, loading: loading.clone(), _images: ui.keep_near(root) };
    ui.shared::<Requests>().0.borrow_mut().push(request);
    let on_a_thread = |run: Box<dyn FnOnce() + Send>| {
        std::thread::spawn(move || {
            run();
            drop(loading);
        });
    };
    // A window that closes first drops its requests.
    Task::spawn_on(ui, on_a_thread, move |_| shot.recv().map_err(|_| ExportError::NotShown)??.develop())
}

pub(crate) fn serve_requests(driver: &mut Driver) {
    let requests = driver.tree.shared::<Requests>();
    let ready: Vec<_> =
        requests.0.borrow_mut().extract_if(.., |it| !driver.tree.awaits_content(it.root)).collect();
    for Request { root, framing, reply, loading, .. } in ready {
        loading.get_or_init(|| driver.tree.loading());
        drop(loading);
        // Nobody listens if the task was cancelled.
        _ = reply.send(Shot::take(driver, root, framing));
    }
}
