//! The clipboard of Windows and macOS.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use tilepane_core::host::Board;

use super::content::{Content, Display, Outcome, get_image, get_text};

pub(super) struct Writer;
pub(super) struct Reader;

impl Writer {
    pub(super) fn new(_: Arc<AtomicBool>) -> Self {
        Self
    }

    pub(super) fn use_display(&mut self, _: Display) {}

    pub(super) fn reader(&self) -> Reader {
        Reader
    }

    pub(super) fn write(&mut self, _: Board, content: &Content) -> Result<(), arboard::Error> {
        content.offer(arboard::Clipboard::new()?.set())
    }
}

impl Reader {
    pub(super) fn text(&self, _: Board) -> Outcome {
        get_text(arboard::Clipboard::new()?.get())
    }

    /// There arboard's decoder takes at most 512 MiB.
    #[cfg(not(windows))]
    pub(super) fn image(&self) -> Outcome {
        get_image(arboard::Clipboard::new()?.get())
    }

    /// There arboard would allocate whatever a header claims.
    #[cfg(windows)]
    pub(super) fn image(&self) -> Outcome {
        use clipboard_win::formats::{CF_DIBV5, RawData};
        let bytes = |format| {
            let is_there = clipboard_win::is_format_avail(format);
            is_there.then(|| clipboard_win::get_clipboard::<Vec<u8>, _>(RawData(format))).transpose()
        };
        if let Some(png) = clipboard_win::register_format("PNG").map_or(Ok(None), |png| bytes(png.get()))? {
            return Ok(Some(Content::Image(tilepane_core::Image::decode(&png)?)));
        }
        let Some(bitmap) = bytes(CF_DIBV5)? else { return Ok(None) };
        // The width and the height follow the size of the header.
        let sides =
            bitmap.as_chunks().0.iter().skip(1).take(2).map(|&side| i32::from_le_bytes(side).unsigned_abs());
        if sides.map(u64::from).product::<u64>() > super::content::MOST_PIXELS as u64 {
            return Err("its picture is too large".into());
        }
        get_image(arboard::Clipboard::new()?.get())
    }
}
