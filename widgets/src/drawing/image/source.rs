//! Where a picture comes from.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fmt, io};

use tilepane_core::Image;

/// What an [`image`](crate::image) shows. It is made from a reference to an [`Image`], a path, an
/// [`ImageData`] or the result of `include_bytes!`.
#[derive(Clone, Copy)]
pub struct ImageSource<'a>(pub(super) Source<'a>);

#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Pixels(&'a Image),
    Encoded(Encoded<'a>),
}

#[derive(Clone, Copy)]
pub(super) enum Encoded<'a> {
    File(&'a Path),
    Embedded(&'static [u8]),
    Data(&'a ImageData),
}

pub(super) type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;
pub(super) type Fetch = dyn Fn() -> io::Result<Bytes> + Send + Sync;

/// The bytes of a picture's file that is not on disk. Clones count as the same picture, and others never
/// do, so make one once and keep it in your state.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::{ImageData, image};
/// struct Avatar(ImageData);
///
/// impl Avatar {
///     fn new(downloaded: Vec<u8>) -> Self {
///         Self(ImageData::new(downloaded))
///     }
///
///     fn view(&self, ui: &mut Ui) {
///         image(&self.0).show(ui);
///     }
/// }
/// ```
#[derive(Clone)]
pub struct ImageData {
    id: u64,
    pub(super) fetch: Arc<Fetch>,
    /// Whether `fetch` only hands over bytes that it has, and so cannot hang.
    pub(super) is_at_hand: bool,
}

impl ImageData {
    /// Bytes that you have, such as a `Vec<u8>` or a `String` of SVG.
    pub fn new(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        let bytes: Bytes = Arc::new(bytes);
        Self { is_at_hand: true, ..Self::from_fetch(move || Ok(bytes.clone())) }
    }

    /// Bytes that `fetch` gets, from an archive or a server. It is called on a thread of its own, and again
    /// whenever the picture is needed at a size that is not in the cache.
    pub fn fetched(fetch: impl Fn() -> io::Result<Vec<u8>> + Send + Sync + 'static) -> Self {
        Self::from_fetch(move || Ok(Arc::new(fetch()?)))
    }

    fn from_fetch(fetch: impl Fn() -> io::Result<Bytes> + Send + Sync + 'static) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), fetch: Arc::new(fetch), is_at_hand: false }
    }
}

impl fmt::Debug for ImageData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ImageData({})", self.id)
    }
}

/// An [`Encoded`] that can go to another thread.
pub(super) enum Origin {
    File(PathBuf),
    Data(ImageData),
}

impl Encoded<'_> {
    /// Tells it from other pictures, without reading it.
    pub(super) fn id(self) -> u64 {
        let mut hasher = DefaultHasher::new();
        std::mem::discriminant(&self).hash(&mut hasher);
        match self {
            Self::File(path) => path.hash(&mut hasher),
            Self::Embedded(bytes) => bytes.as_ptr_range().hash(&mut hasher),
            Self::Data(data) => data.id.hash(&mut hasher),
        }
        hasher.finish()
    }

    pub(super) fn to_origin(self) -> Origin {
        match self {
            Self::File(path) => Origin::File(path.into()),
            Self::Embedded(bytes) => Origin::Data(ImageData::new(bytes)),
            Self::Data(data) => Origin::Data(data.clone()),
        }
    }
}

impl<'a> From<&'a Image> for ImageSource<'a> {
    fn from(image: &'a Image) -> Self {
        Self(Source::Pixels(image))
    }
}

impl<'a> From<&'a ImageData> for ImageSource<'a> {
    fn from(data: &'a ImageData) -> Self {
        Self(Source::Encoded(Encoded::Data(data)))
    }
}

impl From<&'static [u8]> for ImageSource<'_> {
    fn from(bytes: &'static [u8]) -> Self {
        Self(Source::Encoded(Encoded::Embedded(bytes)))
    }
}

impl<const N: usize> From<&'static [u8; N]> for ImageSource<'_> {
    fn from(bytes: &'static [u8; N]) -> Self {
        bytes.as_slice().into()
    }
}

macro_rules! paths {
    ($($path:ty),*) => {$(
        impl<'a> From<&'a $path> for ImageSource<'a> {
            fn from(path: &'a $path) -> Self {
                Self(Source::Encoded(Encoded::File(path.as_ref())))
            }
        }
    )*};
}
paths!(Path, PathBuf, str, String);
