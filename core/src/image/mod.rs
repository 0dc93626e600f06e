mod alpha;
mod animated;
mod decode;
mod external;
mod header;
mod icon;
mod profile;
mod shrink;
mod stream;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use glam::{BVec2, UVec2, Vec2};
use image::RgbaImage;

use alpha::premultiply;
pub(crate) use alpha::unpremultiply;
pub use animated::AnimatedImage;
pub(crate) use animated::TimedFrame;
pub use external::ExternalTexture;
pub use stream::{FrameStream, Playhead, Viewer};

/// Why an [`Image`] could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// The file could not be read.
    #[error("cannot read the image {}: {source}", path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: std::io::Error,
    },
    /// The bytes start like an image, but are not a valid one.
    #[error("cannot decode the image: {0}")]
    Decode(#[from] image::ImageError),
    /// The bytes do not start like any known kind of file.
    #[error("the image is not a PNG, JPEG, WebP, GIF, BMP or ICO")]
    UnknownFormat,
    /// The bytes are a kind of file that is not read, which this names.
    #[error("the image's format, {0}, is not supported")]
    Unsupported(String),
    /// The bytes stop before the image does.
    #[error("the image is cut short")]
    Truncated,
    /// The image has more than 16,384 by 16,384 pixels, or would take more than 1 GiB to decode, or more
    /// memory than the system gives.
    #[error("the image is too large, at {width}x{height} pixels")]
    TooLarge {
        /// Its width.
        width: u32,
        /// Its height.
        height: u32,
    },
    /// The number of bytes does not match the size.
    #[error("a {width}x{height} image needs 4 bytes for each pixel, but {bytes} bytes were given")]
    WrongLength {
        /// The stated width.
        width: u32,
        /// The stated height.
        height: u32,
        /// The bytes given.
        bytes: usize,
    },
}

/// How an image fills a box of another shape, like CSS's `object-fit`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ImageFit {
    /// All of the image, as large as fits.
    #[default]
    Contain,
    /// All of the box, with the image cropped.
    Cover,
    /// All of both, with the image stretched.
    Fill,
}

/// Pixels that can be shown. Clones share them, and compare equal only to each other, so make an
/// image once and keep it in your state.
///
/// ```
/// # use tilepane_core::{Color, Image};
/// let stripes = Image::from_fn(8, 4, |x, _| if x % 2 == 0 { Color::BLACK } else { Color::WHITE });
/// assert_eq!(stripes.size().to_array(), [8, 4]);
/// ```
#[derive(Clone)]
pub struct Image {
    pixels: Arc<Pixels>,
    natural_size: Vec2,
}

struct Pixels {
    id: u64,
    premultiplied: RgbaImage,
    /// Halved across, down, and both ways.
    halves: [OnceLock<Image>; 3],
}

impl Image {
    /// Takes rows of red, green, blue and straight alpha bytes.
    ///
    /// # Errors
    /// If there are not four bytes for each pixel.
    pub fn from_rgba(width: u32, height: u32, bytes: Vec<u8>) -> Result<Self, ImageError> {
        rows_of(width, height, bytes).map(Self::from)
    }

    /// Like [`from_rgba`](Self::from_rgba), for colours that are already multiplied by alpha.
    ///
    /// # Errors
    /// If there are not four bytes for each pixel.
    pub fn from_premultiplied_rgba(width: u32, height: u32, bytes: Vec<u8>) -> Result<Self, ImageError> {
        rows_of(width, height, bytes).map(Self::from_premultiplied)
    }

    /// Asks `pixel` for the colour at each `x` and `y`.
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> crate::Color) -> Self {
        RgbaImage::from_fn(width, height, |x, y| image::Rgba(pixel(x, y).to_array())).into()
    }

    /// Decodes the bytes of a PNG, JPEG, WebP, GIF, BMP or ICO file into sRGB, and turns a photo upright if it says
    /// that it lies on its side. An animation gives its first frame, and an icon its largest picture.
    ///
    /// # Errors
    /// If the bytes are not a whole file of such a format, or the picture is [too large](ImageError::TooLarge).
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        Self::decode_within(bytes, |size| size)
    }

    /// Like [`decode`](Self::decode), but filters the pixels down to the size that `choose` gives for the
    /// upright picture's own. That stays its [natural size](Self::natural_size).
    ///
    /// # Errors
    /// As for [`decode`](Self::decode).
    pub fn decode_within(bytes: &[u8], choose: impl FnOnce(UVec2) -> UVec2) -> Result<Self, ImageError> {
        decode::decode(bytes, Box::new(choose))
    }

    /// The size that [`decode`](Self::decode) would give, from the file's headers alone.
    ///
    /// # Errors
    /// As for [`decode`](Self::decode), as far as the headers show.
    pub fn measure(bytes: &[u8]) -> Result<UVec2, ImageError> {
        decode::measure(bytes)
    }

    /// Reads and [decodes](Self::decode) a file.
    ///
    /// # Errors
    /// If the file cannot be read or decoded.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ImageError> {
        let path = path.as_ref();
        Self::decode(&std::fs::read(path).map_err(|source| ImageError::Read { path: path.into(), source })?)
    }

    /// The width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.pixels.premultiplied.dimensions().into()
    }

    /// The size in logical pixels that it is laid out at. It starts as one for each of its own.
    pub fn natural_size(&self) -> Vec2 {
        self.natural_size
    }

    /// The same pixels with another natural size, such as half of it for a picture drawn for dense screens. A
    /// side that is negative or not finite counts as zero.
    pub fn with_natural_size(self, size: Vec2) -> Self {
        Self { natural_size: size.map(|side| if side.is_finite() { side.max(0.0) } else { 0.0 }), ..self }
    }

    /// A number that no other pixels have, for caches.
    pub fn id(&self) -> u64 {
        self.pixels.id
    }

    /// Rows of RGBA bytes, with the colours multiplied by alpha.
    pub fn premultiplied_bytes(&self) -> &[u8] {
        &self.pixels.premultiplied
    }

    /// A copy of the pixels with straight alpha, as files and other programs take them.
    pub fn to_rgba(&self) -> RgbaImage {
        let mut pixels = self.pixels.premultiplied.clone();
        unpremultiply(&mut pixels);
        pixels
    }

    /// The image filtered down to half its size. It is computed once.
    pub fn halved(&self) -> &Image {
        self.halved_along(BVec2::TRUE)
    }

    /// Like [`halved`](Self::halved), for only some axes.
    pub fn halved_along(&self, axes: BVec2) -> &Image {
        let Some(index) = axes.bitmask().checked_sub(1) else { return self };
        self.pixels.halves[index as usize].get_or_init(|| {
            let size = UVec2::select(axes, self.size().map(|side| side.div_ceil(2)), self.size());
            Self::from_premultiplied(shrink::shrink_channels(&self.pixels.premultiplied, size, true))
        })
    }

    fn from_premultiplied(premultiplied: RgbaImage) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let natural_size = UVec2::from(premultiplied.dimensions()).as_vec2();
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Self { pixels: Arc::new(Pixels { id, premultiplied, halves: Default::default() }), natural_size }
    }
}

fn rows_of(width: u32, height: u32, bytes: Vec<u8>) -> Result<RgbaImage, ImageError> {
    let wrong_length = ImageError::WrongLength { width, height, bytes: bytes.len() };
    let exact = u128::from(width) * u128::from(height) * 4 == bytes.len() as u128;
    RgbaImage::from_raw(width, height, bytes).filter(|_| exact).ok_or(wrong_length)
}

impl From<RgbaImage> for Image {
    fn from(mut pixels: RgbaImage) -> Self {
        premultiply(&mut pixels);
        Self::from_premultiplied(pixels)
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id() && self.natural_size == other.natural_size
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.size().x, self.size().y)
    }
}
