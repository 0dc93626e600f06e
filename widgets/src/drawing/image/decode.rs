//! A file's bytes into its size or its pixels.

use tilepane_core::text::Fonts;
use tilepane_core::{AnimatedImage, Image, ImageError};

use super::flaw::Flaw;
use super::sizing::{Extent, Room};
use super::source::Bytes;
#[cfg(feature = "svg")]
use super::svg;
use crate::Word;

pub(super) const GZIP: &[u8] = &[0x1f, 0x8b];

#[derive(Clone)]
pub(super) struct Picture {
    pub(super) image: Image,
    /// With the length of the file that it holds on to.
    pub(super) animation: Option<(AnimatedImage, usize)>,
    pub(super) extent: Extent,
}

#[cfg(not(feature = "svg"))]
mod svg {
    use super::*;

    pub(super) fn measure(_: &[u8], _: &Fonts) -> Result<Extent, Flaw> {
        Err(Word::SvgLeftOut.into())
    }

    pub(super) fn raster(_: &[u8], _: Room, _: &Fonts) -> Result<(Image, Extent), Flaw> {
        Err(Word::SvgLeftOut.into())
    }
}

/// Whether it starts like XML, in any encoding, or is compressed.
pub(super) fn is_svg(file: &[u8]) -> bool {
    let text = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file).trim_ascii_start();
    let starts_with = |start: &[u8]| text.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    // Servers answer with a page when they have no picture.
    let is_page = starts_with(b"<!doctype html") || starts_with(b"<html");
    !is_page && [&b"<"[..], b"\xff\xfe<\0", b"\xfe\xff\0<", GZIP].into_iter().any(starts_with)
}

pub(super) fn measure(file: &[u8], fonts: &Fonts) -> Result<Extent, Flaw> {
    match file {
        [] => Err(Word::ImageEmpty.into()),
        _ if is_svg(file) => svg::measure(file, fonts),
        _ => Image::measure(file).map(Extent::of_pixels).map_err(explain),
    }
}

pub(super) fn decode(bytes: &Bytes, room: Room, fonts: &Fonts) -> Result<Picture, Flaw> {
    let (file, choose) = ((**bytes).as_ref(), |size| room.pixels_for(Extent::of_pixels(size)));
    if file.is_empty() {
        return Err(Word::ImageEmpty.into());
    } else if is_svg(file) {
        return svg::raster(file, room, fonts).map(|(image, extent)| Picture {
            image,
            animation: None,
            extent,
        });
    }
    let animation = AnimatedImage::decode_within(bytes.clone(), choose);
    let image = match &animation {
        Some(animation) => animation.first_frame().clone(),
        None => Image::decode_within(file, choose).map_err(explain)?,
    };
    let extent = Extent::of_pixels(image.natural_size().as_uvec2());
    Ok(Picture { image, animation: animation.map(|animation| (animation, file.len())), extent })
}

pub(super) fn explain(error: ImageError) -> Flaw {
    match error {
        ImageError::Truncated => Word::ImageCutShort.into(),
        ImageError::TooLarge { width, height } => {
            Word::ImageTooManyPixels.with("width", width as usize).with("height", height as usize).into()
        }
        ImageError::UnknownFormat => Word::ImageUnknown.into(),
        ImageError::Unsupported(format) => Word::ImageUnsupported.with("format", format).into(),
        ImageError::Decode(cause) => Flaw::damaged(cause),
        other => Word::ImageUnreadable.with("detail", other.to_string()).into(),
    }
}
