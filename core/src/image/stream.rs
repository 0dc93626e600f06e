//! Pictures that another thread sends, one after another.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::{Image, ImageError};

/// Carries frames from any thread to the boxes that show it. Clones share it, and only the newest frame is kept.
///
/// ```
/// # use tilepane_core::FrameStream;
/// let stream = FrameStream::new();
/// let sender = stream.clone();
/// std::thread::spawn(move || sender.send(2, 1, vec![255; 8])).join().unwrap()?;
/// assert_eq!(stream.latest().unwrap().size().to_array(), [2, 1]);
/// assert!(stream.send(2, 1, vec![255; 7]).is_err());
/// # Ok::<(), tilepane_core::ImageError>(())
/// ```
#[derive(Clone, Default)]
pub struct FrameStream(Arc<Mutex<Channel>>);

#[derive(Default)]
struct Channel {
    latest: Option<Image>,
    bells: Vec<Weak<Bell>>,
}

/// Wakes one viewer's host, once for all the frames that come before it looks.
struct Bell {
    has_rung: AtomicBool,
    wake_host: Box<dyn Fn() + Send + Sync>,
}

impl FrameStream {
    /// A stream with no frame yet.
    pub fn new() -> Self {
        Self::default()
    }

    fn lock(&self) -> MutexGuard<'_, Channel> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sends rows of red, green, blue and straight alpha bytes. It never waits for a frame to be drawn.
    ///
    /// # Errors
    /// If there are not four bytes for each pixel. The last frame then stays.
    pub fn send(&self, width: u32, height: u32, bytes: Vec<u8>) -> Result<(), ImageError> {
        Image::from_rgba(width, height, bytes).map(|frame| self.send_image(frame))
    }

    /// Sends a picture as the next frame.
    pub fn send_image(&self, frame: Image) {
        let mut channel = self.lock();
        channel.latest = Some(frame);
        let bells: Vec<_> = channel.bells.iter().filter_map(Weak::upgrade).collect();
        drop(channel);
        for bell in bells.iter().filter(|bell| !bell.has_rung.swap(true, Ordering::AcqRel)) {
            (bell.wake_host)();
        }
    }

    /// The newest frame.
    pub fn latest(&self) -> Option<Image> {
        self.lock().latest.clone()
    }

    /// Whether any view declares a box for it, so that a sender can rest while none does.
    pub fn is_watched(&self) -> bool {
        self.lock().bells.iter().any(|bell| bell.strong_count() > 0)
    }
}

impl std::fmt::Debug for FrameStream {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("FrameStream").field(&self.latest()).finish()
    }
}

/// One box's hold on a [`FrameStream`].
pub struct Viewer {
    stream: FrameStream,
    bell: Arc<Bell>,
    frame: Option<Image>,
}

impl Viewer {
    pub(crate) fn new(stream: &FrameStream, wake_host: impl Fn() + Send + Sync + 'static) -> Self {
        let bell = Arc::new(Bell { has_rung: AtomicBool::new(false), wake_host: Box::new(wake_host) });
        let mut channel = stream.lock();
        channel.bells.retain(|bell| bell.strong_count() > 0);
        channel.bells.push(Arc::downgrade(&bell));
        Self { stream: stream.clone(), bell, frame: channel.latest.clone() }
    }

    /// The frame that the box shows.
    pub fn frame(&self) -> Option<&Image> {
        self.frame.as_ref()
    }

    pub(crate) fn watches(&self, stream: &FrameStream) -> bool {
        Arc::ptr_eq(&self.stream.0, &stream.0)
    }

    /// Takes the newest frame, and says whether one had come.
    pub(crate) fn catch_up(&mut self) -> bool {
        let has_news = self.bell.has_rung.swap(false, Ordering::AcqRel);
        if has_news {
            self.frame = self.stream.latest();
        }
        has_news
    }
}
