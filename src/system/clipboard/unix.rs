//! Chooses among the three ways to the clipboard on X11 and Wayland.
//!
//! Wayland's data-control protocol carries everything at any time. Without it, text goes through the windows' own
//! data device while they have the focus, and the rest through Xwayland. arboard offers what is copied, but would
//! decode a picture before its size is known, so others' content is read here.

use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use arboard::{GetExtLinux, LinuxClipboardKind, SetExtLinux};
use tilepane_core::Image;
use tilepane_core::host::Board;
use wl_clipboard_rs::paste::{self, ClipboardType, MimeType, Seat};

use super::content::{Content, Display, Failure, Outcome, get_image, get_text};
use super::wayland::DataDevice;
use super::x11::{self, Offer};

/// An owner could go on for ever.
const MOST_BYTES: usize = 1 << 30;
/// A Wayland compositor hears of a copy some time after it is made, and offers the content before it until then.
const LONGEST_ECHO: Duration = Duration::from_millis(300);

pub(super) struct Writer {
    /// On X11 the content is on offer only while this lives.
    connection: Option<arboard::Clipboard>,
    has_focus: Arc<AtomicBool>,
    reader: Reader,
}

#[derive(Clone, Default)]
pub(super) struct Reader {
    device: Option<Arc<DataDevice>>,
    /// The window through which arboard offers content on X11.
    own_window: Option<u32>,
    /// On Wayland, the text of each board's last copy and when it was made. A picture has none.
    copied: [Option<(Arc<str>, Instant)>; 2],
}

fn kind(board: Board) -> LinuxClipboardKind {
    if board == Board::Primary { LinuxClipboardKind::Primary } else { LinuxClipboardKind::Clipboard }
}

/// arboard goes by the same test.
fn has_data_control() -> bool {
    std::env::var_os("WAYLAND_DISPLAY").is_some()
        && wl_clipboard_rs::utils::is_primary_selection_supported().is_ok()
}

impl Writer {
    pub(super) fn new(has_focus: Arc<AtomicBool>) -> Self {
        Self { connection: None, has_focus, reader: Reader::default() }
    }

    pub(super) fn use_display(&mut self, display: Display) {
        if self.reader.device.is_none() && !has_data_control() {
            self.reader.device = DataDevice::open(display).map(Arc::new);
        }
    }

    fn device(&self) -> Option<&Arc<DataDevice>> {
        self.reader.device.as_ref().filter(|_| self.has_focus.load(Ordering::Relaxed))
    }

    pub(super) fn reader(&self) -> Reader {
        Reader { device: self.device().cloned(), ..self.reader.clone() }
    }

    pub(super) fn write(&mut self, board: Board, content: &Content) -> Result<(), arboard::Error> {
        let outcome = self.offer(board, content);
        if self.reader.device.is_some() || std::env::var_os("WAYLAND_DISPLAY").is_some() {
            let text = if let Content::Text(text) = content { text.as_str() } else { "" };
            self.reader.copied[board as usize] = Some((text.into(), Instant::now()));
        }
        outcome
    }

    fn offer(&mut self, board: Board, content: &Content) -> Result<(), arboard::Error> {
        if let (Some(device), Content::Text(text)) = (self.device(), content) {
            device.store(board, text);
            // There is no telling whether the compositor has a primary selection, so this program keeps its own too.
            return if board == Board::Primary { Err(arboard::Error::ClipboardNotSupported) } else { Ok(()) };
        }
        let connection =
            self.connection.take().map_or_else(arboard::Clipboard::new, Ok).inspect_err(|_| {
                // Or the next paste would give the text that was copied before.
                self.device().inspect(|device| device.store(board, ""));
            })?;
        let is_first = self.reader.own_window.is_none();
        content.offer(self.connection.insert(connection).set().clipboard(kind(board)))?;
        if is_first {
            let owner = (!has_data_control()).then(|| x11::owner(board).ok()).flatten();
            self.reader.own_window = Some(owner.unwrap_or(x11rb::NONE));
        }
        Ok(())
    }
}

impl Reader {
    /// Just after a copy, it asks again until that is what it gets.
    pub(super) fn text(&self, board: Board) -> Outcome {
        loop {
            let recent = self.copied[board as usize].as_ref().filter(|(_, at)| at.elapsed() < LONGEST_ECHO);
            let outcome = self.offered_text(board);
            let read = if let Ok(Some(Content::Text(text))) = &outcome { text.as_str() } else { "" };
            if recent.is_none_or(|(copied, _)| **copied == *read) {
                return outcome;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn offered_text(&self, board: Board) -> Outcome {
        if let Some(device) = &self.device {
            return device.load(board);
        }
        match self.fetch(board, MimeType::Text, &x11::TEXT)? {
            Offer::Bytes(bytes) => Ok(Some(Content::Text(String::from_utf8(bytes)?))),
            Offer::Own => get_text(arboard::Clipboard::new()?.get().clipboard(kind(board))),
            Offer::Nothing => Ok(None),
        }
    }

    pub(super) fn image(&self) -> Outcome {
        if self.device.is_some() && std::env::var_os("DISPLAY").is_none() {
            return Ok(None);
        }
        match self.fetch(Board::Clipboard, MimeType::Specific("image/png"), &["image/png"])? {
            Offer::Bytes(bytes) => Ok(Some(Content::Image(Image::decode(&bytes)?))),
            Offer::Own => get_image(arboard::Clipboard::new()?.get()),
            Offer::Nothing => Ok(None),
        }
    }

    /// Takes the format as Wayland and as X11 name it.
    fn fetch(&self, board: Board, mime: MimeType, targets: &[&str]) -> Result<Offer, Failure> {
        if !has_data_control() {
            return x11::read(board, targets, self.own_window, MOST_BYTES);
        }
        let selection = if board == Board::Primary { ClipboardType::Primary } else { ClipboardType::Regular };
        let pipe = match paste::get_contents(selection, Seat::Unspecified, mime) {
            Err(paste::Error::ClipboardEmpty | paste::Error::NoMimeType) => return Ok(Offer::Nothing),
            outcome => outcome?.0,
        };
        let mut bytes = Vec::new();
        if pipe.take(MOST_BYTES as u64).read_to_end(&mut bytes)? == MOST_BYTES {
            return Err("it is too large".into());
        }
        Ok(Offer::Bytes(bytes))
    }
}
