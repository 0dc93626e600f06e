//! What a clipboard holds, and the parts of reading and writing it that all systems share.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use raw_window_handle::HasDisplayHandle;
use tilepane_core::Image;
use tilepane_core::route::Platform;

/// After this, nobody waits for a read.
pub(crate) const LONGEST_READ: Duration = Duration::from_secs(15);
/// The limit on any picture.
pub(super) const MOST_PIXELS: usize = 16_384 * 16_384;

/// A connection to the window system, which stays open for as long as this lives.
pub(crate) type Display = Arc<dyn HasDisplayHandle + Send + Sync>;
pub(super) type Failure = Box<dyn Error>;
/// `None` if the clipboard holds nothing of the kind.
pub(super) type Outcome = Result<Option<Content>, Failure>;

/// Another program has copied since this one did, but nothing that can be read.
#[derive(Debug, thiserror::Error)]
#[error("the clipboard holds something else")]
#[cfg_attr(not(all(unix, not(target_vendor = "apple"))), allow(dead_code))]
pub(super) struct OtherKind;

#[derive(Clone)]
pub(crate) enum Content {
    Text(String),
    Image(Image),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Text,
    Image,
    /// A picture only if there is no text, which then need not wait for one to be made and decoded.
    Either,
}

impl Content {
    /// Has arboard offer it to other programs.
    pub(super) fn offer(&self, set: arboard::Set) -> Result<(), arboard::Error> {
        match self {
            Self::Text(text) => set.text(for_system(text, Platform::HOST)),
            Self::Image(image) => {
                let [width, height] = image.size().to_array().map(|side| side as usize);
                set.image(arboard::ImageData { width, height, bytes: image.to_rgba().into_raw().into() })
            }
        }
    }
}

pub(super) fn get_text(get: arboard::Get) -> Outcome {
    Ok(if_there(get.text())?.map(|text| Content::Text(from_system(text, Platform::HOST))))
}

/// arboard decodes the picture before its size can be checked.
pub(super) fn get_image(get: arboard::Get) -> Outcome {
    let Some(arboard::ImageData { width, height, bytes }) = if_there(get.image())? else { return Ok(None) };
    if !(1..=MOST_PIXELS).contains(&width.saturating_mul(height)) {
        return Err(format!("a picture cannot be {width} by {height} pixels").into());
    }
    Ok(Some(Content::Image(Image::from_rgba(width as u32, height as u32, bytes.into_owned())?)))
}

fn if_there<T>(outcome: Result<T, arboard::Error>) -> Result<Option<T>, arboard::Error> {
    if matches!(outcome, Err(arboard::Error::ContentNotAvailable)) { Ok(None) } else { outcome.map(Some) }
}

/// Windows's own controls break a line only at `\r\n`.
fn for_system(text: &str, platform: Platform) -> String {
    if platform == Platform::Windows { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text.into() }
}

/// So a program gets back the lines that it copied.
fn from_system(text: String, platform: Platform) -> String {
    if platform == Platform::Windows { text.replace("\r\n", "\n") } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_on_windows_do_lines_end_in_a_carriage_return_on_the_clipboard() {
        let text = "a\nb\r\n\nc\rd";
        assert_eq!(for_system(text, Platform::Windows), "a\r\nb\r\n\r\nc\rd");
        assert_eq!(from_system("a\r\nb\r\n".into(), Platform::Windows), "a\nb\n");
        for platform in [Platform::Mac, Platform::Other] {
            assert_eq!([for_system(text, platform), from_system(text.into(), platform)], [text; 2]);
        }
    }
}
