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
    /// How many frames have been sent.
    count: u64,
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
        (channel.latest, channel.count) = (Some(frame), channel.count + 1);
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

/// The frame of a stream that a box has got to.
#[derive(Clone)]
pub struct Playhead {
    stream: FrameStream,
    frame: Option<Image>,
    count: u64,
}

impl Playhead {
    /// The frame.
    pub fn frame(&self) -> Option<&Image> {
        self.frame.as_ref()
    }

    /// Goes to the newest frame, and says whether one had come.
    pub fn advance(&mut self) -> bool {
        let channel = self.stream.lock();
        self.frame.clone_from(&channel.latest);
        std::mem::replace(&mut self.count, channel.count) != channel.count
    }

    /// Whether it has a later frame of the same stream.
    pub fn is_ahead_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.stream.0, &other.stream.0) && self.count > other.count
    }
}

/// One box's hold on a [`FrameStream`].
pub struct Viewer {
    bell: Arc<Bell>,
    playhead: Playhead,
}

impl Viewer {
    pub(crate) fn new(stream: &FrameStream, wake_host: impl Fn() + Send + Sync + 'static) -> Self {
        let bell = Arc::new(Bell { has_rung: AtomicBool::new(false), wake_host: Box::new(wake_host) });
        let mut channel = stream.lock();
        channel.bells.retain(|bell| bell.strong_count() > 0);
        channel.bells.push(Arc::downgrade(&bell));
        Self {
            bell,
            playhead: Playhead {
                stream: stream.clone(),
                frame: channel.latest.clone(),
                count: channel.count,
            },
        }
    }

    /// The frame that the box shows.
    pub fn playhead(&self) -> &Playhead {
        &self.playhead
    }

    pub(crate) fn watches(&self, stream: &FrameStream) -> bool {
        Arc::ptr_eq(&self.playhead.stream.0, &stream.0)
    }

    /// Takes the newest frame, and says whether one had come.
    pub(crate) fn catch_up(&mut self) -> bool {
        self.bell.has_rung.swap(false, Ordering::AcqRel) && self.playhead.advance()
    }
}
