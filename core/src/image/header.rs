//! What a file is, and how large it says that its picture is.

use std::error::Error;
use std::io::{Cursor, ErrorKind};

use file_format::FileFormat;
use glam::UVec2;
use image::error::DecodingError;
use image::metadata::Orientation;
use image::{ImageDecoder, ImageFormat, ImageReader, Limits};

use super::ImageError;

const MOST_PIXELS: u64 = 16_384 * 16_384;
/// For a PNG's rows, and for its profile and its texts, which are compressed too.
pub(super) const MOST_PNG_BUFFERS: u64 = 16 << 20;

/// A file whose headers have been read.
pub(super) struct Opened<'a> {
    pub(super) decoder: Box<dyn ImageDecoder + 'a>,
    pub(super) stored: UVec2,
    pub(super) orientation: Orientation,
}

pub(super) fn format_of(bytes: &[u8]) -> Result<ImageFormat, ImageError> {
    use ImageFormat::*;
    if let Ok(format @ (Png | Jpeg | WebP | Gif | Bmp | Ico)) = image::guess_format(bytes) {
        return Ok(format);
    }
    let format = FileFormat::from_bytes(bytes);
    Err(match (format, format.short_name()) {
        (FileFormat::ArbitraryBinaryData | FileFormat::Empty, _) => ImageError::UnknownFormat,
        (_, Some(short)) if short != format.name() => {
            ImageError::Unsupported(format!("{short} ({})", format.name()))
        }
        _ => ImageError::Unsupported(format.name().into()),
    })
}

impl<'a> Opened<'a> {
    pub(super) fn new(bytes: &'a [u8], format: ImageFormat) -> Result<Self, ImageError> {
        let (mut reader, mut limits) =
            (ImageReader::with_format(Cursor::new(bytes), format), Limits::default());
        if format == ImageFormat::Png {
            check_area(png_header(bytes)?.size().into())?;
            limits.max_alloc = Some(MOST_PNG_BUFFERS);
        }
        reader.limits(limits);
        let mut decoder = reader.into_decoder().map_err(explain)?;
        let stored = UVec2::from(decoder.dimensions());
        check_area(stored)?;
        if format == ImageFormat::Gif {
            decoder.set_limits(frame_limits(stored))?;
        }
        let orientation = decoder.orientation().map_err(explain)?;
        Ok(Self { decoder: Box::new(decoder), stored, orientation })
    }

    /// A stored size as it is shown, or the other way round.
    pub(super) fn turned(&self, size: UVec2) -> UVec2 {
        use Orientation::*;
        match self.orientation {
            Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => UVec2::new(size.y, size.x),
            _ => size,
        }
    }

    /// The size to average the stored pixels down to, for the upright one that `choose` gives.
    pub(super) fn wanted(&self, choose: impl FnOnce(UVec2) -> UVec2) -> UVec2 {
        self.turned(choose(self.turned(self.stored))).max(UVec2::ONE).min(self.stored)
    }
}

/// Room for a canvas, a frame and their blend. A frame's own header could ask for far more than its canvas has.
pub(super) fn frame_limits(canvas: UVec2) -> Limits {
    let mut limits = Limits::default();
    limits.max_alloc = Some(3 * 4 * area(canvas) + MOST_PNG_BUFFERS);
    limits
}

pub(super) fn area(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y)
}

pub(super) fn too_large(size: UVec2) -> ImageError {
    ImageError::TooLarge { width: size.x, height: size.y }
}

pub(super) fn check_area(size: UVec2) -> Result<(), ImageError> {
    if area(size) > MOST_PIXELS { Err(too_large(size)) } else { Ok(()) }
}

/// The decoders' own allocations end the process if they fail.
pub(super) fn can_allocate(bytes: u64) -> bool {
    let mut probe = Vec::<u8>::new();
    let is_granted = usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
    // An allocation that nothing uses may be optimised away.
    std::hint::black_box(probe);
    is_granted
}

pub(super) fn png_header(bytes: &[u8]) -> Result<png::Info<'static>, ImageError> {
    png::Decoder::new(Cursor::new(bytes)).read_header_info().cloned().map_err(explain_png)
}

pub(super) fn explain_png(error: png::DecodingError) -> ImageError {
    explain(match error {
        png::DecodingError::IoError(error) => error.into(),
        other => image::ImageError::Decoding(DecodingError::new(ImageFormat::Png.into(), other)),
    })
}

pub(super) fn explain(error: image::ImageError) -> ImageError {
    let is_cut = match &error {
        image::ImageError::IoError(error) => error.kind() == ErrorKind::UnexpectedEof,
        other => matches!(
            other.source().and_then(|cause| cause.downcast_ref()),
            Some(gif::DecodingError::UnexpectedEof)
        ),
    };
    if is_cut { ImageError::Truncated } else { error.into() }
}
