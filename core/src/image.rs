use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use glam::UVec2;
use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage, imageops};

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
    /// The bytes are not a whole PNG or JPEG image.
    #[error("cannot decode the image: {0}")]
    Decode(#[from] image::ImageError),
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
pub struct Image(Arc<Pixels>);

struct Pixels {
    id: u64,
    premultiplied: RgbaImage,
    half: OnceLock<Image>,
}

impl Image {
    /// Takes rows of red, green, blue and straight alpha bytes.
    pub fn from_rgba(width: u32, height: u32, bytes: Vec<u8>) -> Result<Self, ImageError> {
        let wrong_length = ImageError::WrongLength { width, height, bytes: bytes.len() };
        let exact = u128::from(width) * u128::from(height) * 4 == bytes.len() as u128;
        RgbaImage::from_raw(width, height, bytes).filter(|_| exact).map(Self::from).ok_or(wrong_length)
    }

    /// Asks `pixel` for the colour at each `x` and `y`.
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> crate::Color) -> Self {
        RgbaImage::from_fn(width, height, |x, y| image::Rgba(pixel(x, y).to_array())).into()
    }

    /// Decodes a PNG or JPEG file's bytes, and turns a photo upright if it says that it lies on its side.
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        let reader = ImageReader::new(std::io::Cursor::new(bytes)).with_guessed_format();
        let mut decoder = reader.map_err(image::ImageError::IoError)?.into_decoder()?;
        image::Limits::default().reserve(decoder.total_bytes())?;
        let orientation = decoder.orientation()?;
        let mut decoded = DynamicImage::from_decoder(decoder)?;
        decoded.apply_orientation(orientation);
        Ok(decoded.into_rgba8().into())
    }

    /// Reads and [decodes](Self::decode) a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ImageError> {
        let path = path.as_ref();
        Self::decode(&std::fs::read(path).map_err(|source| ImageError::Read { path: path.into(), source })?)
    }

    /// The width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.0.premultiplied.dimensions().into()
    }

    /// A number that no other image has, for caches.
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// Rows of RGBA bytes, with the colours multiplied by alpha.
    pub fn premultiplied_bytes(&self) -> &[u8] {
        &self.0.premultiplied
    }

    /// The image averaged down to half its size. It is computed once.
    pub fn halved(&self) -> &Image {
        self.0.half.get_or_init(|| {
            let size = (self.size() + 1) / 2;
            Self::from_premultiplied(imageops::thumbnail(&self.0.premultiplied, size.x, size.y))
        })
    }

    fn from_premultiplied(premultiplied: RgbaImage) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self(Arc::new(Pixels {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            premultiplied,
            half: OnceLock::new(),
        }))
    }
}

impl From<RgbaImage> for Image {
    fn from(mut pixels: RgbaImage) -> Self {
        for image::Rgba([r, g, b, a]) in pixels.pixels_mut() {
            for channel in [r, g, b] {
                *channel = ((u16::from(*channel) * u16::from(*a) + 127) / 255) as u8;
            }
        }
        Self::from_premultiplied(pixels)
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.size().x, self.size().y)
    }
}
