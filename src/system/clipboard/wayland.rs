//! Text through Wayland's core data device, for compositors without data-control, such as GNOME's and weston.
#![expect(
    unsafe_code,
    reason = "only the connection with the focus gets the clipboard, and winit lends its own only as a pointer"
)]

use std::io::ErrorKind;
use std::sync::mpsc::channel;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use raw_window_handle::RawDisplayHandle;
use tilepane_core::host::Board;

use super::content::{Content, Display, OtherKind, Outcome};

/// How long copies wait behind a read.
const PATIENCE: Duration = Duration::from_millis(200);

pub(super) struct DataDevice {
    /// A read takes its client for as long as the owner likes, so a slow one makes another. The last is the one in use.
    idle: Mutex<Vec<Client>>,
    display: Display,
}

/// The fields are dropped in this order.
struct Client {
    clipboard: smithay_clipboard::Clipboard,
    _display: Display,
}

impl Client {
    fn open(display: &Display) -> Option<Self> {
        let RawDisplayHandle::Wayland(handle) = display.display_handle().ok()?.as_raw() else { return None };
        // SAFETY: A `Display` is winit's window or its owned handle, and each keeps its one `wl_display` connected.
        // The client holds it until the clipboard has been dropped, which joins the thread that uses the pointer.
        let clipboard = unsafe { smithay_clipboard::Clipboard::new(handle.display.as_ptr()) };
        Some(Self { clipboard, _display: display.clone() })
    }
}

impl DataDevice {
    /// `None` if the display is not Wayland's.
    pub(super) fn open(display: Display) -> Option<Self> {
        Some(Self { idle: vec![Client::open(&display)?].into(), display })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Client>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn store(&self, board: Board, text: &str) {
        self.idle().last().inspect(|Client { clipboard, .. }| match board {
            Board::Clipboard => clipboard.store(text),
            Board::Primary => clipboard.store_primary(text),
        });
    }

    /// Waits for the owner, however long that takes.
    pub(super) fn load(&self, board: Board) -> Outcome {
        let mut idle = self.idle();
        let client = idle.pop().or_else(|| Client::open(&self.display)).ok_or("the display has gone")?;
        let (reply, answer) = channel();
        std::thread::Builder::new().name("clipboard".into()).spawn(move || {
            let text = if board == Board::Primary {
                client.clipboard.load_primary()
            } else {
                client.clipboard.load()
            };
            _ = reply.send((client, text));
        })?;
        let (client, text) = match answer.recv_timeout(PATIENCE) {
            Ok(answer) => answer,
            Err(_) => {
                if idle.is_empty() {
                    idle.extend(Client::open(&self.display));
                }
                drop(idle);
                let answer = answer.recv()?;
                idle = self.idle();
                answer
            }
        };
        idle.push(client);
        match text {
            Err(error) if error.kind() == ErrorKind::NotFound => Err(OtherKind.into()),
            // The other errors mostly say that it is empty, and only their wording tells them apart.
            text => Ok(text.ok().filter(|text| !text.is_empty()).map(Content::Text)),
        }
    }
}
