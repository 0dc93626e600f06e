//! PNG and JPEG files into upright pixels.

use std::io::{Cursor, ErrorKind};
use std::sync::{Mutex, PoisonError};

use glam::UVec2;
use image::error::DecodingError;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};

use super::shrink::shrink_png;
use super::{Image, ImageError, premultiply};

const MOST_PIXELS: u64 = 16_384 * 16_384;
const MOST_BYTES: u64 = 1 << 30;
/// For a PNG's rows, and for its profile and its texts, which are compressed too.
const MOST_PNG_BUFFERS: u64 = 16 << 20;
/// The most bytes that one of a PNG's can inflate to.
const DENSEST_DEFLATE: u64 = 1032;
/// The most pixels in a byte of JPEG, where each block of 8 by 8 takes at least a bit.
const DENSEST_JPEG: u64 = 8 * 64;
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
    let png = (format == ImageFormat::Png).then(|| png_header(bytes)).transpose()?;
    if let Some(header) = &png {
        let size = UVec2::from(header.size());
        check_size(size, area(size) / DENSEST_DEFLATE * header.bits_per_pixel() as u64 / 8, bytes)?;
    } else if !reaches_end_of_jpeg(bytes) {
        return Err(ImageError::Truncated);
    }
    let (mut reader, mut limits) = (ImageReader::with_format(Cursor::new(bytes), format), Limits::default());
    limits.max_alloc = png.as_ref().map_or(limits.max_alloc, |_| Some(MOST_PNG_BUFFERS));
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(explain)?;
    let stored = UVec2::from(decoder.dimensions());
    let too_large = ImageError::TooLarge { width: stored.x, height: stored.y };
    if png.is_none() {
        check_size(stored, area(stored) / DENSEST_JPEG, bytes)?;
    }
    if decoder.total_bytes() > MOST_BYTES {
        return Err(too_large);
    }
    let orientation = decoder.orientation().map_err(explain)?;
    let turned = |size: UVec2| if lies_on_its_side(orientation) { UVec2::new(size.y, size.x) } else { size };
    let wanted = turned(choose(turned(stored))).max(UVec2::ONE).min(stored);

    let is_large = decoder.total_bytes().max(4 * area(stored)) > LARGE_BYTES;
    let _turn = is_large.then(|| DECODING_LARGE.lock().unwrap_or_else(PoisonError::into_inner));
    let by_rows = is_large && wanted != stored && png.is_some_and(|header| !header.interlaced);
    // A progressive JPEG keeps two bytes for each sample besides.
    let whole = decoder.total_bytes() * if format == ImageFormat::Jpeg { 3 } else { 1 };
    if !can_allocate(4 * area(wanted) + if by_rows { 0 } else { whole }) {
        return Err(too_large);
    }
    let mut pixels = match by_rows {
        true => shrink_png(bytes, wanted).map_err(explain_png)?.into(),
        false => decode_whole(decoder, wanted)?,
    };
    pixels.apply_orientation(orientation);
    Ok(Image::from_premultiplied(pixels.into_rgba8()).with_natural_size(turned(stored).as_vec2()))
}

fn decode_whole(decoder: impl ImageDecoder, wanted: UVec2) -> Result<DynamicImage, ImageError> {
    let stored = UVec2::from(decoder.dimensions());
    let mut pixels = DynamicImage::from_decoder(decoder).map_err(explain)?;
    // Before averaging, or the colours of invisible pixels would bleed into the rest.
    if pixels.color().has_alpha() {
        let mut rgba = pixels.into_rgba8();
        premultiply(&mut rgba);
        pixels = rgba.into();
    }
    Ok(if wanted == stored { pixels } else { pixels.thumbnail_exact(wanted.x, wanted.y) })
}

fn area(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y)
}

/// Decoders allocate for the size that a header declares, before they find that the data is not there.
fn check_size(size: UVec2, least_bytes: u64, file: &[u8]) -> Result<(), ImageError> {
    if area(size) > MOST_PIXELS {
        return Err(ImageError::TooLarge { width: size.x, height: size.y });
    }
    if (file.len() as u64) < least_bytes { Err(ImageError::Truncated) } else { Ok(()) }
}

/// The decoders' own allocations end the process if they fail.
fn can_allocate(bytes: u64) -> bool {
    let mut probe = Vec::<u8>::new();
    let is_granted = usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
    // An allocation that nothing uses may be optimised away.
    std::hint::black_box(probe);
    is_granted
}

fn png_header(bytes: &[u8]) -> Result<png::Info<'static>, ImageError> {
    png::Decoder::new(Cursor::new(bytes)).read_header_info().cloned().map_err(explain_png)
}

fn explain_png(error: png::DecodingError) -> ImageError {
    explain(match error {
        png::DecodingError::IoError(error) => error.into(),
        other => image::ImageError::Decoding(DecodingError::new(ImageFormat::Png.into(), other)),
    })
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
