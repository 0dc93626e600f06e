//! Files into upright sRGB pixels.

use std::sync::{Mutex, PoisonError};

use glam::UVec2;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, RgbaImage};

use super::header::{
    Opened, area, can_allocate, check_area, explain, explain_png, format_of, png_header, too_large,
};
use super::icon::Icon;
use super::profile::{Profile, decode_inks};
use super::shrink::{shrink_png, shrink_samples};
use super::{Image, ImageError, premultiply};

const MOST_BYTES: u64 = 1 << 30;
/// The most bytes that one of a PNG's can inflate to.
const DENSEST_DEFLATE: u64 = 1032;
/// The most pixels in a byte of JPEG, where each block of 8 by 8 takes at least a bit.
const DENSEST_JPEG: u64 = 8 * 64;
/// The other formats can fill any canvas from a few bytes. Beyond this area a file has to have some substance.
const MOST_FREE_PIXELS: u64 = 8192 * 8192;
const DENSEST_OTHER: u64 = 4096;
/// Pictures that take more than this are decoded one at a time, however many threads there are.
const LARGE_BYTES: u64 = 128 << 20;
static DECODING_LARGE: Mutex<()> = Mutex::new(());

pub(super) fn measure(bytes: &[u8]) -> Result<UVec2, ImageError> {
    let upright = |bytes: &[u8], format| Opened::new(bytes, format).map(|file| file.turned(file.stored));
    match format_of(bytes)? {
        ImageFormat::Ico => {
            Icon::new(bytes)?.covering(UVec2::MAX).and_then(|(file, format)| upright(&file, format))
        }
        format => upright(bytes, format),
    }
}

pub(super) fn decode(
    bytes: &[u8],
    choose: Box<dyn FnOnce(UVec2) -> UVec2 + '_>,
) -> Result<Image, ImageError> {
    let format = format_of(bytes)?;
    if format != ImageFormat::Ico {
        return decode_as(bytes, format, choose);
    }
    let natural = measure(bytes)?;
    let wanted = choose(natural);
    let (file, format) = Icon::new(bytes)?.covering(wanted)?;
    Ok(decode_as(&file, format, Box::new(|_| wanted))?.with_natural_size(natural.as_vec2()))
}

fn decode_as(
    bytes: &[u8],
    format: ImageFormat,
    choose: Box<dyn FnOnce(UVec2) -> UVec2 + '_>,
) -> Result<Image, ImageError> {
    let png = (format == ImageFormat::Png).then(|| png_header(bytes)).transpose()?;
    if is_cut_short(bytes, format, png.as_ref()) {
        return Err(ImageError::Truncated);
    }
    let mut file = Opened::new(bytes, format)?;
    let (stored, total_bytes) = (file.stored, file.decoder.total_bytes());
    // Decoders allocate for the size that a header declares, before they find that the data is not there.
    let holds = |pixels_in_a_byte: u64| bytes.len() as u64 >= area(stored) / pixels_in_a_byte;
    match format {
        _ if total_bytes > MOST_BYTES => return Err(too_large(stored)),
        ImageFormat::Jpeg if !holds(DENSEST_JPEG) => return Err(ImageError::Truncated),
        _ if png.is_none() && area(stored) > MOST_FREE_PIXELS && !holds(DENSEST_OTHER) => {
            return Err(too_large(stored));
        }
        _ => {}
    }
    let (wanted, natural, orientation) = (file.wanted(choose), file.turned(stored), file.orientation);

    let is_large = total_bytes.max(4 * area(stored)) > LARGE_BYTES;
    let _turn = is_large.then(|| DECODING_LARGE.lock().unwrap_or_else(PoisonError::into_inner));
    let by_rows = is_large && wanted != stored && png.is_some_and(|header| !header.interlaced);
    let whole = match format {
        _ if by_rows => 0,
        // A progressive JPEG keeps two bytes for each sample besides.
        ImageFormat::Jpeg => 3 * total_bytes,
        // These decode into a buffer of their own.
        ImageFormat::WebP | ImageFormat::Gif => total_bytes + 4 * area(stored),
        _ => total_bytes,
    };
    if !can_allocate(4 * area(wanted) + whole) {
        return Err(too_large(stored));
    }
    let profile = Profile::of(bytes, format, &mut file.decoder);
    let pixels = if by_rows {
        shrink_png(bytes, wanted).map_err(explain_png)?
    } else if let Some(inks) = profile.as_ref().and_then(|profile| decode_inks(bytes, profile, wanted)) {
        return Ok(finish(inks, None, orientation, natural));
    } else {
        shrink(DynamicImage::from_decoder(file.decoder).map_err(explain)?, wanted)
    };
    Ok(finish(pixels, profile.as_ref(), orientation, natural))
}

/// Filters straight pixels down, and gives them premultiplied.
pub(super) fn shrink(pixels: DynamicImage, wanted: UVec2) -> RgbaImage {
    let size = UVec2::new(pixels.width(), pixels.height());
    let (channels, depth) = (pixels.color().channel_count(), pixels.color().bytes_per_pixel());
    if wanted.cmpge(size).all() {
        let mut pixels = pixels.into_rgba8();
        premultiply(&mut pixels);
        pixels
    } else if channels == depth {
        shrink_samples(pixels.as_bytes(), size, channels.into(), wanted.min(size))
    } else {
        shrink_samples(&pixels.into_rgba8(), size, 4, wanted.min(size))
    }
}

/// Takes premultiplied pixels as they are stored.
pub(super) fn finish(
    mut pixels: RgbaImage,
    profile: Option<&Profile>,
    orientation: Orientation,
    natural: UVec2,
) -> Image {
    profile.into_iter().for_each(|profile| profile.convert(&mut pixels));
    let mut pixels = DynamicImage::from(pixels);
    pixels.apply_orientation(orientation);
    Image::from_premultiplied(pixels.into_rgba8()).with_natural_size(natural.as_vec2())
}

/// What can be told before the decoder allocates anything.
fn is_cut_short(bytes: &[u8], format: ImageFormat, png: Option<&png::Info>) -> bool {
    match (format, png, bytes) {
        (_, Some(header), _) => {
            let size = UVec2::from(header.size());
            check_area(size).is_ok()
                && (bytes.len() as u64) < area(size) / DENSEST_DEFLATE * header.bits_per_pixel() as u64 / 8
        }
        (ImageFormat::Jpeg, ..) => !reaches_end_of_jpeg(bytes),
        // The length of the rest, of which some writers leave out the byte that makes it even.
        (ImageFormat::WebP, _, &[_, _, _, _, a, b, c, d, ref rest @ ..]) => {
            rest.len() as u64 + 1 < u32::from_le_bytes([a, b, c, d]).into()
        }
        _ => false,
    }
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
