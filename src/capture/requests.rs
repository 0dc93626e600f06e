//! A running view asks for a picture, its driver records that once the run has settled, and a thread rasters it.

use std::cell::RefCell;
use std::sync::mpsc::{Sender, channel};

use tilepane_core::Ui;
use tilepane_core::tree::NodeId;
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
}

#[derive(Default)]
struct Requests(RefCell<Vec<Request>>);

pub(crate) fn request(ui: &mut Ui, root: NodeId, framing: Framing) -> Task<Result<Exported, ExportError>> {
    let (reply, shot) = channel();
    ui.shared::<Requests>().0.borrow_mut().push(Request { root, framing, reply });
    // Held until the result has been sent, so that a harness waits for it.
    let loading = ui.loading();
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
    for Request { root, framing, reply } in driver.tree.shared::<Requests>().0.take() {
        // Nobody listens if the task was cancelled.
        _ = reply.send(Shot::take(driver, root, framing));
    }
}
