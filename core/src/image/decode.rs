//! PNG and JPEG files into upright pixels.

use std::io::{Cursor, ErrorKind};
use std::sync::{Mutex, PoisonError};

use glam::UVec2;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::{Image, ImageError, premultiply};

const MOST_PIXELS: u64 = 16_384 * 16_384;
const MOST_BYTES: u64 = 1 << 30;
/// Pictures that take more than this are decoded one at a time, however many threads there are.
const LARGE_BYTES: u64 = 128 << 20;
static DECODING_LARGE: Mutex<()> = Mutex::new(());

pub(super) fn decode(
    bytes: &[u8],
    choose: Box<dyn FnOnce(UVec2) -> UVec2 + '_>,
) -> Result<Image, ImageError> {
    let format = image::guess_format(bytes)
        .ok()
        .filter(|format| [ImageFormat::Png, ImageFormat::Jpeg].contains(format));
    let format = format.ok_or(ImageError::UnknownFormat)?;
    if format == ImageFormat::Jpeg && !reaches_end_of_jpeg(bytes) {
        return Err(ImageError::Truncated);
    }
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(explain)?;
    let stored = UVec2::from(decoder.dimensions());
    if u64::from(stored.x) * u64::from(stored.y) > MOST_PIXELS || decoder.total_bytes() > MOST_BYTES {
        return Err(ImageError::TooLarge { width: stored.x, height: stored.y });
    }
    let orientation = decoder.orientation().map_err(explain)?;
    let turned = |size: UVec2| if lies_on_its_side(orientation) { UVec2::new(size.y, size.x) } else { size };
    let wanted = turned(choose(turned(stored))).max(UVec2::ONE).min(stored);

    let is_large = decoder.total_bytes() > LARGE_BYTES;
    let _turn = is_large.then(|| DECODING_LARGE.lock().unwrap_or_else(PoisonError::into_inner));
    let mut pixels = DynamicImage::from_decoder(decoder).map_err(explain)?;
    // Before averaging, or the colours of invisible pixels would bleed into the rest.
    if pixels.color().has_alpha() {
        let mut rgba = pixels.into_rgba8();
        premultiply(&mut rgba);
        pixels = rgba.into();
    }
    if wanted != stored {
        pixels = pixels.thumbnail_exact(wanted.x, wanted.y);
    }
    pixels.apply_orientation(orientation);
    Ok(Image::from_premultiplied(pixels.into_rgba8()).with_natural_size(turned(stored).as_vec2()))
}

fn explain(error: image::ImageError) -> ImageError {
    match error {
        image::ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            ImageError::Truncated
        }
        other => other.into(),
    }
}

fn lies_on_its_side(orientation: Orientation) -> bool {
    use Orientation::*;
    matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH)
}

/// The decoder would fill in what is missing with grey, and report nothing.
fn reaches_end_of_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // The headers can hold a thumbnail, which has an end of its own.
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let [0xff, marker @ ..=0xfe, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|pair| pair == END_OF_IMAGE)
}
